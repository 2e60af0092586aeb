/* Failed allocations in maps, pieces, plans and fields without rules. */
#include "tour.h"

enum { WIDTH = 70, HEIGHT = 20 };

static const gm_place STARTS[] = {{0, 0, GM_BARE}, {2, 2, GM_ANY_POSE}};
static const gm_place GOALS[] = {{WIDTH - 1, HEIGHT - 1, GM_BARE}, {WIDTH - 1, 0, GM_BARE}};
static const gm_cell MARKS[] = {{5, 9}, {25, 9}, {66, 9}};

static gm_status make_map(tour *t) {
    static const gm_kind kinds[] = {
        {".", 1, 0}, {"#", GM_WALL, 0}, {"~", 3000, 0}, {">", 1, GM_EAST}};
    uint8_t cells[WIDTH * HEIGHT];
    double costs[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        bool is_wall = x % 20 == 10 && (x == 30 ? i / WIDTH > 4 : i / WIDTH < HEIGHT - 5);
        cells[i] = is_wall ? 1 : t->ground == WALLS ? 0 : i % 97 == 7 ? 3 : x > 15 ? 2 : 0;
        costs[i] = is_wall ? GM_WALL : 1 + i % 300;
    }
    const gm_allocator *from = &t->allocator;
    gm_status status =
        t->ground == WALLS
            ? gm_map_from_walls(cells, WIDTH, HEIGHT, WIDTH, from, &t->map, &t->error)
        : t->ground == KINDS
            ? gm_map_from_kinds(cells, WIDTH, HEIGHT, WIDTH, kinds, 4, from, &t->map, &t->error)
            : gm_map_from_costs(costs, WIDTH, HEIGHT, WIDTH, from, &t->map, &t->error);
    return made(status, t->map);
}

static gm_status make_builder(tour *t) {
    if (t->piece_source) return GM_OK;
    gm_status status =
        gm_builder_new("cart", GM_SYMMETRY_ALL, &t->allocator, &t->builder, &t->error);
    return made(status, t->builder);
}

static gm_status add_pose(tour *t) {
    gm_pose pose = gm_pose_defaults();
    pose.name = "square";
    pose.cells = (const gm_cell[]){{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    pose.cell_count = 4;
    return t->builder ? gm_builder_add_pose(t->builder, &pose, &t->error) : GM_OK;
}

static gm_status add_move(tour *t) {
    gm_move move = gm_move_defaults();
    move.name = "roll";
    move.dx = 1;
    move.clear = &(const gm_cell){1, 1};
    move.clear_count = 1;
    return t->builder ? gm_builder_add_move(t->builder, &move, &t->error) : GM_OK;
}

static gm_status add_terrain(tour *t) {
    gm_terrain_rule rule = {"~", 2, 0};
    return t->builder ? gm_builder_add_terrain(t->builder, rule, &t->error) : GM_OK;
}

static gm_status check(tour *t) {
    return gm_plan_check(t->map, t->piece, &t->query, gm_plan_start(t->plan),
                         gm_plan_moves(t->plan), gm_plan_length(t->plan), gm_plan_cost(t->plan),
                         NULL, &t->error);
}

static gm_status field_next(tour *t) {
    gm_plan_move move;
    gm_status status = gm_field_next(t->field, STARTS[0], &move, &t->error);
    t->answer = move.cost;
    return status;
}

static gm_status add_fence(tour *t) {
    return t->worldly ? gm_map_add_fence(t->map, (gm_fence){{3, 3}, {3, 4}}, &t->error) : GM_OK;
}

static gm_status add_link(tour *t) {
    gm_link link = {{4, 4}, {22, 4}, 2};
    gm_status status = t->worldly ? gm_map_add_link(t->map, link, &t->error) : GM_OK;
    t->answer = (double)gm_map_links(t->map, NULL, 0);
    return status;
}

static gm_status add_marks(tour *t) {
    t->query.blockers = &MARKS[0];
    t->query.allies = &MARKS[1];
    t->query.stops = &MARKS[2];
    t->query.blocker_count = t->query.ally_count = t->query.stop_count = t->worldly;
    return GM_OK;
}

static gm_status close_the_way(tour *t) {
    int64_t before = gm_map_wall_count(t->map);
    gm_status status = gm_map_set_cells(t->map, (gm_rect){56, 0, 2, HEIGHT}, WALL, &t->error);
    assert_int_equal(gm_map_wall_count(t->map) - before, status == GM_OK ? 2 * HEIGHT : 0);
    return status;
}

static const tour_step STEPS[] = {{make_map, false},
                                  {make_builder, false},
                                  {add_pose, false},
                                  {add_move, false},
                                  {add_terrain, false},
                                  {make_piece, false},
                                  {make_planner, false},
                                  {solve, true},
                                  {cost_in_slices, true},
                                  {matrix_row, true},
                                  {field_from_starts, true},
                                  {prepare, true},
                                  {use_landmarks, true},
                                  {solve, true},
                                  {add_fence, false},
                                  {add_link, false},
                                  {solve, false},
                                  {add_marks, false},
                                  {count, true},
                                  {solve, false},
                                  {check, true},
                                  {field_to_goals, false},
                                  {field_plan, true},
                                  {field_next, true},
                                  {close_the_way, false},
                                  {why, true},
                                  {nearest, true},
                                  {NULL, false}};

static void sweep(const char *piece, ground kind, bool worldly) {
    tour t = {.piece_source = piece, .ground = kind, .worldly = worldly};
    t.query = gm_query_between(STARTS, GOALS);
    t.query.start_count = t.query.goal_count = 2;
    (void)sweep_tour(t, STEPS, 0);
}

TEST(a_rider_on_bits) {
    sweep("rook", WALLS, false);
    sweep("rook", WALLS, true);
}

TEST(a_built_piece_in_a_full_world) {
    sweep(NULL, KINDS, true);
}

TEST(a_piece_with_poses_and_sums_that_outgrow_16_bits) {
    sweep("domino", KINDS, false);
}

TEST(a_stepper_on_level_ground) {
    sweep("octile", WALLS, false);
    sweep("walker", WALLS, true);
}

TEST(a_slider) {
    sweep("ice", WALLS, false);
    sweep("symmetry all\nmove skid by 1,0 slide\nmove step by 1,0 cost 3", WALLS, true);
}

TEST(a_limited_ride_and_a_far_jump_on_wide_prices) {
    sweep("move go by 1,0 ride 1..12 per step\nmove down by 0,1\nmove up by 0,-1\nmove hop by 18,0",
          OWN_COSTS, true);
}

TEST(a_limited_ride_along_lines) {
    sweep("symmetry all\nmove go by 1,0 ride 2..40", OWN_COSTS, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_on_bits),
        cmocka_unit_test(a_built_piece_in_a_full_world),
        cmocka_unit_test(a_piece_with_poses_and_sums_that_outgrow_16_bits),
        cmocka_unit_test(a_stepper_on_level_ground),
        cmocka_unit_test(a_slider),
        cmocka_unit_test(a_limited_ride_along_lines),
        cmocka_unit_test(a_limited_ride_and_a_far_jump_on_wide_prices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
