/* Failed allocations with rules, layers, heights and units, and in the further questions. */
#include "tour.h"

enum { WIDTH = 19, HEIGHT = 6, CELLS = WIDTH * HEIGHT };

static const gm_place STARTS[] = {{0, 0, GM_BARE}, {1, 2, GM_ANY_POSE}};
static const gm_place GOALS[] = {{WIDTH - 1, HEIGHT - 1, GM_BARE}, {WIDTH - 1, 0, GM_BARE}};
static const gm_place ERRANDS[] = {{5, 5, GM_BARE}, {15, 3, GM_BARE}, {3, 0, GM_ANY_POSE}};
static const gm_kind KIND_LIST[] = {
    {".", 1, 0}, {"#", GM_WALL, 0}, {"~", 2, 0}, {"k", 1, 0}, {"D", 1, 0}};

/* A wall across, with a door in it and the key before it. A worldly map has two such floors. */
static gm_status make_map(tour *t) {
    uint8_t cells[CELLS] = {0};
    for (int i = 0; i < CELLS; i++)
        cells[i] = i % WIDTH == 10 ? 1 : t->ground != WALLS && i % 7 == 3 ? 2 : 0;
    cells[4 * WIDTH + 2] = 3;
    cells[2 * WIDTH + 10] = 4;
    gm_map *floor = NULL;
    gm_status status = gm_map_from_kinds(cells, WIDTH, HEIGHT, WIDTH, KIND_LIST,
                                         COUNT_OF(KIND_LIST), &t->allocator, &floor, &t->error);
    if (status == GM_OK)
        status = gm_map_from_layers((const gm_map *[]){floor, floor}, 1 + t->worldly, false,
                                    &t->allocator, &t->map, &t->error);
    gm_map_free(floor);
    return made(status, t->map);
}

static gm_status raise_ground(tour *t) {
    double heights[CELLS];
    for (int i = 0; i < CELLS; i++) heights[i] = floor(i % WIDTH / 4.0);
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, WIDTH, HEIGHT};
    patch.heights = heights;
    gm_status status = gm_map_paste(t->map, &patch, &t->error);
    assert_int_equal(gm_map_has_heights(t->map), status == GM_OK);
    return status;
}

static gm_status add_stairs(tour *t) {
    gm_link link = {{12, 4}, {14, 4}, 2};
    return t->worldly ? gm_map_add_link_in(t->map, link, 0, 1, &t->error) : GM_OK;
}

static gm_status add_fence(tour *t) {
    return gm_map_add_fence_in(t->map, (gm_fence){{3, 3}, {3, 4}}, 0, &t->error);
}

static gm_status make_units(tour *t) {
    gm_status status = gm_units_new(t->map, &t->allocator, &t->units, &t->error);
    t->query.units = t->units;
    return made(status, t->units);
}

static gm_status put_unit(tour *t) {
    gm_unit unit = gm_unit_defaults();
    unit.piece = t->piece;
    unit.place = gm_at(13, 0);
    unit.team = unit.control = 1;
    return gm_units_put(t->units, 4, &unit, &t->error);
}

static gm_status check_states(tour *t) {
    gm_state states[4 * CELLS];
    for (size_t i = 0; i <= gm_plan_length(t->plan); i++) states[i] = gm_plan_state(t->plan, i);
    return gm_plan_check_states(t->map, t->piece, &t->query, states, gm_plan_moves(t->plan),
                                gm_plan_length(t->plan), gm_plan_cost(t->plan), NULL, &t->error);
}

static gm_status smooth(tour *t) {
    size_t waypoints[4 * CELLS];
    size_t found = 0;
    gm_status status =
        gm_planner_smooth(t->planner, &t->query, t->plan, waypoints, &found, &t->error);
    t->answer = (double)found;
    return status;
}

static gm_status solve_for(tour *t, gm_query query) {
    gm_query usual = t->query;
    t->query = query;
    gm_status status = solve(t);
    t->query = usual;
    return status;
}

static gm_status run_errands(tour *t) {
    gm_query query = t->query;
    query.via = ERRANDS;
    query.via_count = 1;
    query.visits = ERRANDS + 1;
    query.visit_count = 2;
    return solve_for(t, query);
}

static gm_status take_a_turn(tour *t) {
    gm_query query = t->query;
    query.sight = true;
    query.advance = 9;
    query.within = 3;
    query.ties = GM_TIES_LINE;
    return solve_for(t, query);
}

static gm_status end_anywhere_at_a_price(tour *t) {
    double grid[2 * CELLS];
    for (int i = 0; i < 2 * CELLS; i++) grid[i] = 3.5 * (WIDTH - i % WIDTH);
    gm_query query = t->query;
    query.goal_grid = grid;
    query.start_costs = (const double[]){0.25, 2};
    return solve_for(t, query);
}

static gm_status list_of(tour *t, gm_status (*list)(gm_planner *, const gm_query *, gm_plan **,
                                                    size_t, size_t *, gm_error *)) {
    gm_plan *plans[3] = {NULL};
    size_t found = 0;
    gm_status status = list(t->planner, &t->query, plans, COUNT_OF(plans), &found, &t->error);
    t->answer = (double)found;
    for (int i = 0; i < COUNT_OF(plans); i++) {
        (void)made(status, plans[i]);
        gm_plan_free(plans[i]);
    }
    return status;
}

static gm_status list_plans(tour *t) {
    return list_of(t, gm_planner_plans);
}

static gm_status list_moves(tour *t) {
    return list_of(t, gm_planner_moves);
}

static gm_status list_traps(tour *t) {
    const gm_state *traps = NULL;
    size_t found = 0;
    gm_status status = gm_planner_traps(t->planner, &t->query, 5, &traps, &found, &t->error);
    t->answer = (double)found;
    return made(status, traps);
}

static gm_status read_arrays(tour *t) {
    double costs[CELLS] = {0};
    int32_t moves[CELLS] = {0};
    int32_t ends[CELLS] = {0};
    gm_field_arrays arrays = gm_field_arrays_defaults();
    arrays.area = (gm_rect){0, 0, WIDTH, HEIGHT};
    arrays.costs = costs;
    arrays.moves = moves;
    arrays.ends = ends;
    gm_status status = gm_field_read_arrays(t->field, &arrays, &t->error);
    for (int i = 0; i < CELLS; i++) t->answer += costs[i] + moves[i] + ends[i];
    return status;
}

static gm_status search_over_frames(tour *t) {
    gm_query query = t->query;
    query.work_limit = 2;
    gm_search_free(t->search);
    gm_status status = gm_search_new(t->planner, &query, &t->search, &t->error);
    if (status != GM_OK) return made(status, t->search);
    gm_plan_free(t->plan);
    do status = gm_search_solve(t->search, &t->plan, &t->error);
    while (status == GM_PAUSED);
    t->answer = gm_plan_cost(t->plan);
    return made(status, t->plan);
}

static gm_status brick_up_the_goals(tour *t) {
    return gm_map_set_cells(t->map, (gm_rect){WIDTH - 3, 0, 2, HEIGHT}, WALL, &t->error);
}

static const tour_step SETTING_UP[] = {{make_map, false},     {make_piece, false},
                                       {make_planner, false}, {raise_ground, false},
                                       {add_stairs, false},   {add_fence, false}};

/* A sweep takes the square of its tour's length, so these follow the setting up one at a time. */
static const tour_step LEGS[][5] = {
    {{solve, false}, {check_states, true}, {smooth, true}},
    {{cost_in_slices, true}, {matrix_row, true}, {list_moves, true}},
    {{count, true}, {list_plans, true}},
    {{list_traps, true}, {solve, true}},
    {{run_errands, true}},
    {{take_a_turn, true}, {end_anywhere_at_a_price, true}},
    {{make_units, false}, {put_unit, false}, {search_over_frames, true}, {solve, true}},
    {{field_from_starts, false}, {read_arrays, true}},
    {{field_to_goals, false}, {read_arrays, true}, {field_plan, true}},
    {{brick_up_the_goals, false}, {why, true}, {nearest, true}}};

static void sweep(const char *piece, ground kind, bool floors) {
    tour t = {.piece_source = piece, .ground = kind, .worldly = floors};
    t.query = gm_query_between(STARTS, GOALS);
    t.query.start_count = t.query.goal_count = 2;
    tour_step steps[MOST_STEPS] = {{NULL, false}};
    memcpy(steps, SETTING_UP, sizeof SETTING_UP);
    size_t swept = sweep_tour(t, steps, 0);
    for (int leg = 0; leg < COUNT_OF(LEGS); leg++) {
        memcpy(steps + COUNT_OF(SETTING_UP), LEGS[leg], sizeof LEGS[leg]);
        assert_true(sweep_tour(t, steps, swept) > swept);
    }
}

TEST(a_plain_piece) {
    sweep("octile", WALLS, false);
}

TEST(a_piece_with_counters_on_two_floors) {
    sweep("symmetry all\nflag key\ncounter leaps 0..1 start 1\nterrain D wall if not key\n"
          "touch k then key = 1\nmove step by 1,0\nmove up by 0,0,1 from ~\n"
          "move leap by 1,1 then leaps -= 1",
          KINDS, true);
}

TEST(a_piece_that_minds_ground_heights_and_prices) {
    sweep("symmetry all\nmove step by 1,0 rise ..1 climb 2 price mean 0,0 1,0\n"
          "move skid by 1,1 slide while ~ descend 1\nmove belt by 1,0 from k forced fixed",
          KINDS, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_piece),
        cmocka_unit_test(a_piece_with_counters_on_two_floors),
        cmocka_unit_test(a_piece_that_minds_ground_heights_and_prices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
