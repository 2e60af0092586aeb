/* stage.h: a map, a piece and a planner, with short ways to ask and to assert. */
#ifndef TESTS_ENGINE_STAGE_H
#define TESTS_ENGINE_STAGE_H

#include "../piece/fixtures.h"

#include <math.h>

#define assert_ok(call) assert_int_equal(call, GM_OK)

/* cmocka's own compares floats, and within a tolerance. */
#define assert_exactly(got, expected)                                                              \
    do {                                                                                           \
        double value = (got);                                                                      \
        if (value != (double)(expected))                                                           \
            fail_msg("%s is %.17g, not %.17g", #got, value, (double)(expected));                   \
    } while (0)

/* The call must fill `error`, a variable of the caller's. */
#define assert_refused(call, expected, words)                                                      \
    do {                                                                                           \
        error = (gm_error){0};                                                                     \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(error.status, expected);                                                  \
        assert_mentions(error.message, words);                                                     \
    } while (0)

static const gm_kind GROUND = {".", 1, GM_NO_DIRECTION};
static const gm_kind WALL = {"#", GM_WALL, GM_NO_DIRECTION};

static inline gm_map *open_map(int32_t width, int32_t height) {
    uint8_t *row = must_allocate((size_t)width, 1);
    gm_map *map = NULL;
    assert_ok(gm_map_from_walls(row, width, height, 0, NULL, &map, NULL));
    free(row);
    return map;
}

static inline void paint(gm_map *map, gm_rect area, gm_kind kind) {
    assert_ok(gm_map_set_cells(map, area, kind, NULL));
}

/* Walls from the top and the bottom by turns, so that the way across winds. */
static inline gm_map *winding_map(int32_t side) {
    gm_map *map = open_map(side, side);
    for (int32_t x = 9; x < side - 5; x += 10)
        paint(map, (gm_rect){x, x / 10 % 2 * 4, 1, side - 4}, WALL);
    return map;
}

typedef struct stage {
    gm_map *map;
    gm_piece *piece;
    gm_planner *planner;
    ledger book; /* of the planner */
    gm_place start, goal;
    gm_query query; /* between those two */
} stage;

/* Takes the map. The piece is a name, or a file if it has a space. */
static inline stage *stage_new(gm_map *map, const char *piece) {
    stage *on = must_allocate(1, sizeof *on);
    on->map = map;
    on->piece = strchr(piece, ' ') ? piece_from(piece) : piece_named(piece, 0);
    gm_allocator allocator = ledger_allocator(&on->book);
    gm_planner_options options = gm_planner_defaults();
    options.allocator = &allocator;
    assert_ok(gm_planner_new(map, on->piece, &options, &on->planner, NULL));
    on->start = gm_at(0, 0);
    on->goal = gm_at(gm_map_width(map) - 1, gm_map_height(map) - 1);
    on->query = gm_query_between(&on->start, &on->goal);
    return on;
}

static inline void stage_free(stage *on) {
    gm_planner_free(on->planner);
    gm_piece_free(on->piece);
    gm_map_free(on->map);
    assert_int_equal(on->book.live_blocks, 0);
    free(on);
}

static inline gm_status status_of(stage *on) {
    double cost = 0;
    return gm_planner_cost(on->planner, &on->query, &cost, NULL);
}

static inline void assert_legal(const stage *on, const gm_query *query, const gm_plan *plan) {
    gm_error error;
    if (gm_plan_check(on->map, on->piece, query, gm_plan_start(plan), gm_plan_moves(plan),
                      gm_plan_length(plan), gm_plan_cost(plan), NULL, &error))
        fail_msg("%s", error.message);
}

static inline gm_plan *plan_of(stage *on) {
    gm_plan *plan = NULL;
    assert_ok(gm_planner_solve(on->planner, &on->query, &plan, NULL));
    assert_legal(on, &on->query, plan);
    return plan;
}

static inline double cost_of(stage *on) {
    gm_plan *plan = plan_of(on);
    double cost = gm_plan_cost(plan);
    gm_plan_free(plan);
    return cost;
}

/* From the stage's start, or to its goal. */
static inline gm_field *field_of(stage *on, bool to_goal) {
    gm_query query = on->query;
    *(to_goal ? &query.start_count : &query.goal_count) = 0;
    gm_field *field = NULL;
    assert_ok(gm_planner_field(on->planner, &query, &field, NULL));
    return field;
}

/* How many units of work the stage's query takes, to the next `slice`. */
static inline long work_of(stage *on, uint64_t slice) {
    gm_query query = on->query;
    query.work_limit = slice;
    double cost = 0;
    long slices = 1;
    while (gm_planner_cost(on->planner, &query, &cost, NULL) == GM_PAUSED) slices++;
    return slices * (long)slice;
}

#endif
