/* Takes a tour of the whole API again and again, failing its first allocation, then its second, and
 * so on. Each step must give GM_NO_MEMORY or the answer that it gives when nothing fails. */
#include "../engine/stage.h"

enum { WIDTH = 70, HEIGHT = 20 };

typedef enum ground { WALLS, KINDS, OWN_COSTS } ground;

typedef struct tour {
    const char *piece_source; /* a name, a file if it has a space, or NULL for the builder */
    ground ground;
    bool worldly;

    ledger book;
    gm_allocator allocator;
    gm_error error;
    gm_map *map;
    gm_builder *builder;
    gm_piece *piece;
    gm_planner *planner;
    gm_landmarks *landmarks;
    gm_field *field;
    gm_plan *plan;
    gm_query query;
    double answer; /* of the last step */
} tour;

static const gm_place STARTS[] = {{0, 0, GM_BARE}, {2, 2, GM_ANY_POSE}};
static const gm_place GOALS[] = {{WIDTH - 1, HEIGHT - 1, GM_BARE}, {WIDTH - 1, 0, GM_BARE}};
static const gm_cell MARKS[] = {{5, 9}, {25, 9}, {66, 9}};

/* A call that fails must leave its output NULL. */
static gm_status made(gm_status status, const void *object) {
    if (status < GM_OK) assert_null(object);
    return status;
}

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

static gm_status make_piece(tour *t) {
    const char *source = t->piece_source;
    gm_status status =
        !source ? gm_builder_finish(t->builder, &t->piece, &t->error)
        : strchr(source, ' ')
            ? gm_piece_parse(source, strlen(source), &t->allocator, &t->piece, &t->error)
            : gm_piece_named(source, 1, &t->allocator, &t->piece, &t->error);
    if (status == GM_OK) t->answer = (double)strlen(gm_piece_text(t->piece));
    return made(status, t->piece);
}

static gm_status make_planner(tour *t) {
    gm_planner_options options = gm_planner_defaults();
    options.allocator = &t->allocator;
    gm_status status = gm_planner_new(t->map, t->piece, &options, &t->planner, &t->error);
    return made(status, t->planner);
}

static gm_status solve(tour *t) {
    gm_plan_free(t->plan);
    gm_status status = gm_planner_solve(t->planner, &t->query, &t->plan, &t->error);
    t->answer = gm_plan_cost(t->plan);
    return made(status, t->plan);
}

static gm_status check(tour *t) {
    return gm_plan_check(t->map, t->piece, &t->query, gm_plan_start(t->plan),
                         gm_plan_moves(t->plan), gm_plan_length(t->plan), gm_plan_cost(t->plan),
                         NULL, &t->error);
}

static gm_status cost_in_slices(tour *t) {
    gm_query query = t->query;
    query.work_limit = 2;
    gm_status status = GM_PAUSED;
    while (status == GM_PAUSED) status = gm_planner_cost(t->planner, &query, &t->answer, &t->error);
    return status;
}

static gm_status matrix_row(tour *t) {
    double costs[COUNT_OF(GOALS)] = {0};
    gm_status status = gm_planner_costs(t->planner, &t->query, costs, &t->error);
    t->answer = costs[0] + 2 * costs[1];
    return status;
}

static gm_status count(tour *t) {
    gm_count counted;
    gm_status status = gm_planner_count(t->planner, &t->query, &counted, &t->error);
    t->answer = (double)counted.plans + counted.kind;
    return status;
}

static gm_status why(tour *t) {
    const gm_cell *walls = NULL;
    size_t wall_count = 0;
    gm_status status = gm_planner_why(t->planner, &t->query, &walls, &wall_count, &t->error);
    t->answer = (double)wall_count;
    return made(status, walls);
}

static gm_status nearest(tour *t) {
    t->query.nearest = true;
    gm_status status = solve(t);
    t->query.nearest = false;
    return status;
}

static gm_status make_field(tour *t, bool to_goals) {
    gm_query query = t->query;
    *(to_goals ? &query.start_count : &query.goal_count) = 0;
    gm_field_free(t->field);
    gm_status status = gm_planner_field(t->planner, &query, &t->field, &t->error);
    t->answer = gm_field_cost(t->field, to_goals ? STARTS[0] : GOALS[0]);
    return made(status, t->field);
}

static gm_status field_from_starts(tour *t) {
    return make_field(t, false);
}

static gm_status field_to_goals(tour *t) {
    return make_field(t, true);
}

static gm_status field_plan(tour *t) {
    gm_plan_free(t->plan);
    gm_status status = gm_field_plan(t->field, STARTS[0], &t->plan, &t->error);
    t->answer = gm_plan_cost(t->plan);
    return made(status, t->plan);
}

static gm_status field_next(tour *t) {
    gm_plan_move move;
    gm_status status = gm_field_next(t->field, STARTS[0], &move, &t->error);
    t->answer = move.cost;
    return status;
}

static gm_status prepare(tour *t) {
    gm_status status = gm_planner_prepare(t->planner, 1000000000, NULL, &t->landmarks, &t->error);
    return made(status, t->landmarks);
}

static gm_status use_landmarks(tour *t) {
    return gm_planner_use(t->planner, t->landmarks, &t->error);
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

/* No later step needs what an optional one makes. */
static const struct {
    gm_status (*take)(tour *t);
    bool optional;
} STEPS[] = {{make_map, false},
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
             {add_marks, false},
             {count, true},
             {solve, false},
             {check, true},
             {field_to_goals, false},
             {field_plan, true},
             {field_next, true},
             {close_the_way, false},
             {why, true},
             {nearest, true}};

typedef enum reaction {
    REPEAT,       /* one allocation fails, and the call is made again */
    GO_ON,        /* the same, but an optional step is left out, so another call comes next */
    REPEAT_TWICE, /* every allocation fails until the call has failed twice */
    GIVE_UP,      /* every allocation fails, and all is freed */
    REACTIONS
} reaction;

typedef struct outcome {
    gm_status status;
    double answer;
} outcome;

static gm_status take_step(tour *t, int step, reaction how) {
    for (int failures = 1;; failures++) {
        size_t refusals = t->book.refusals;
        t->error = (gm_error){0};
        t->answer = 0;
        gm_status status = STEPS[step].take(t);
        if (status != GM_NO_MEMORY) return status;
        if (t->book.refusals == refusals || t->error.status != status)
            fail_msg("step %d, allocation %zu: no cause, or no error", step, t->book.fail_at);
        assert_mentions(t->error.message, "memory");
        if (how == GIVE_UP || (how == GO_ON && STEPS[step].optional)) return status;
        if (failures == 2) t->book.fail_at = 0;
    }
}

/* With `fail_at` 0, it fills `expected`. Returns the number of allocations. */
static size_t take_tour(tour t, size_t fail_at, reaction how, outcome *expected) {
    t.book = (ledger){.fail_at = fail_at, .keep_failing = how >= REPEAT_TWICE};
    t.allocator = ledger_allocator(&t.book);
    t.query = gm_query_between(STARTS, GOALS);
    t.query.start_count = t.query.goal_count = 2;
    for (int step = 0; step < COUNT_OF(STEPS); step++) {
        gm_status status = take_step(&t, step, how);
        if (!fail_at) expected[step] = (outcome){status, t.answer};
        if (status == GM_NO_MEMORY && how == GIVE_UP) break;
        if (status == GM_NO_MEMORY) continue;
        if (status < GM_OK && STEPS[step].take != why) fail_msg("%d: %s", step, t.error.message);
        if (status != expected[step].status || t.answer != expected[step].answer)
            fail_msg("step %d, allocation %zu, reaction %d: %s %g, not %s %g", step, fail_at, how,
                     gm_status_name(status), t.answer, gm_status_name(expected[step].status),
                     expected[step].answer);
    }
    gm_plan_free(t.plan);
    gm_field_free(t.field);
    gm_planner_free(t.planner);
    gm_landmarks_free(t.landmarks);
    gm_piece_free(t.piece);
    gm_builder_free(t.builder);
    gm_map_free(t.map);
    if (t.book.live_blocks) fail_msg("allocation %zu, reaction %d: a leak", fail_at, how);
    assert_int_equal(t.book.refusals > 0, fail_at > 0);
    return t.book.calls;
}

static void sweep(const char *piece, ground kind, bool worldly) {
    tour t = {.piece_source = piece, .ground = kind, .worldly = worldly};
    outcome expected[COUNT_OF(STEPS)];
    size_t allocations = take_tour(t, 0, REPEAT, expected);
    for (size_t fail_at = 1; fail_at <= allocations; fail_at++)
        for (reaction how = REPEAT; how < REACTIONS; how++)
            /* Sanitizers are slow, so there the reactions take turns. */
            if (!SANITIZED || how == fail_at % REACTIONS) take_tour(t, fail_at, how, expected);
}

TEST(a_rider_on_bits) {
    sweep("rook", WALLS, false);
}

TEST(a_built_piece_in_a_full_world) {
    sweep(NULL, KINDS, true);
}

TEST(a_piece_with_poses_and_sums_that_outgrow_16_bits) {
    sweep("domino", KINDS, false);
}

TEST(a_slider) {
    sweep("symmetry all\nmove skid by 1,0 slide\nmove step by 1,0 cost 3", WALLS, true);
}

TEST(a_limited_ride_and_a_far_jump_on_wide_prices) {
    sweep("move go by 1,0 ride 1..12 per step\nmove down by 0,1\nmove up by 0,-1\nmove hop by 18,0",
          OWN_COSTS, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_on_bits),
        cmocka_unit_test(a_built_piece_in_a_full_world),
        cmocka_unit_test(a_piece_with_poses_and_sums_that_outgrow_16_bits),
        cmocka_unit_test(a_slider),
        cmocka_unit_test(a_limited_ride_and_a_far_jump_on_wide_prices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
