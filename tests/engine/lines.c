/* The search of lines: when it is chosen, what it takes, and maps too large for the oracle. */
#include "../steppers/engines.h"

#include "dice.h"

#include <stdio.h>

static const char *rider(const char *rides) {
    static char text[200];
    snprintf(text, sizeof text, "piece rider\nsymmetry all\n%s\n", rides);
    return text;
}

/* Costs from 1 to 9, whole or not, and so many walls in a thousand cells. The corners are free. */
static gm_map *rough_map(int32_t width, int32_t height, bool whole, int walls) {
    size_t count = (size_t)width * (size_t)height;
    double *costs = must_allocate(count, sizeof *costs);
    dice rolls = dice_seeded(7);
    for (size_t i = 0; i < count; i++) {
        costs[i] = whole ? dice_between(&rolls, 1, 9) : 1 + dice_below(&rolls, 80000) / 9973.0;
        if (i && i + 1 < count && dice_below(&rolls, 1000) < walls) costs[i] = GM_WALL;
    }
    gm_map *map = NULL;
    assert_ok(gm_map_from_costs(costs, width, height, width, NULL, &map, NULL));
    free(costs);
    return map;
}

static void assert_engine(stage *on, const char *name) {
    assert_string_equal(gmi_engine_at(gmi_planner_search(on->planner)->choice.engine)->name, name);
}

static double *costs_of_field(stage *on, bool to_goal) {
    gm_rect all = {0, 0, gm_map_width(on->map), gm_map_height(on->map)};
    double *costs = must_allocate((size_t)all.width * (size_t)all.height, sizeof *costs);
    gm_field *field = field_of(on, to_goal);
    assert_ok(gm_field_read(field, all, GM_BARE, costs, all.width, NULL));
    gm_field_free(field);
    return costs;
}

TEST(long_rays_and_long_limits_go_to_the_lines) {
    static const struct {
        const char *piece;
        bool whole;
        int walls;
        const char *engine;
    } cases[] = {{"queen", false, 0, "lines"},
                 {"queen", false, 150, "tiles"},
                 {"queen", true, 0, "tiles"},
                 {"rook", false, 0, "tiles"},
                 {"rook:limit=200", true, 0, "lines"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        stage *on = stage_new(rough_map(256, 256, cases[i].whole, cases[i].walls), cases[i].piece);
        gm_field_free(field_of(on, false));
        assert_engine(on, cases[i].engine);
        stage_free(on);
    }
}

/* The maps have several blocks each way, so that rays skip whole blocks and begin in far ones. */
TEST(lines_and_tiles_find_the_same_fields) {
    static const char *const rides[] = {"move a by 1,0 ride\nmove b by 1,1 ride cost 2",
                                        "move a by 1,0 ride 2..150", "move a by 1,1 ride 70..200",
                                        "move a by 2,1 ride 1..40",
                                        "move a by 1,0 ride 3..30 cost 1 per step"};
    enum { WIDTH = 290, HEIGHT = 210 };
    for (int i = 0; i < 2 * COUNT_OF(rides); i++) {
        stage *on = stage_new(rough_map(WIDTH, HEIGHT, true, 2), rider(rides[i / 2]));
        tuning_of(on)->patience_with_tiles = 0;
        double *found = costs_of_field(on, i % 2);
        assert_engine(on, "lines");
        tuning_of(on)->skipped_engines = UINT32_MAX;
        double *expected = costs_of_field(on, i % 2);
        assert_engine(on, "tiles");
        assert_memory_equal(found, expected, sizeof(double[WIDTH * HEIGHT]));
        free(found);
        free(expected);
        stage_free(on);
    }
}

TEST(a_limit_beyond_16_bits_is_kept) {
    enum { LENGTH = 200002 };
    stage *on = stage_new(open_map(LENGTH, 1), rider("move a by 1,0 ride 2..100000"));
    for (int to_goal = 0; to_goal < 2; to_goal++) {
        double *costs = costs_of_field(on, to_goal);
        assert_engine(on, "lines");
        for (int32_t far = 2; far < LENGTH; far++)
            assert_exactly(costs[to_goal ? LENGTH - 1 - far : far], ceil(far / 100000.0));
        free(costs);
    }
    stage_free(on);
}

TEST(the_parts_of_a_ride_that_pays_for_each_step_are_joined) {
    stage *on = stage_new(open_map(251, 1), rider("move a by 1,0 ride 1..100 cost 2 per step"));
    tuning_of(on)->patience_with_tiles = 0;
    gm_plan *plan = plan_of(on);
    assert_engine(on, "lines");
    assert_exactly(gm_plan_cost(plan), 500);
    assert_int_equal(gm_plan_length(plan), 3);
    gm_plan_free(plan);
    stage_free(on);
}

TEST(sums_that_outgrow_32_bits_start_again_in_doubles) {
    stage *on = stage_new(open_map(401, 1), rider("move a by 1,0 ride 1..10 cost 100000001\n"
                                                  "move b by 1,1"));
    tuning_of(on)->patience_with_tiles = 0;
    assert_exactly(cost_of(on), 4000000040.0);
    assert_engine(on, "lines");
    assert_int_equal(gmi_planner_search(on->planner)->result.labels->lane, GMI_LANE_DOUBLE);
    stage_free(on);
}

TEST(a_long_limit_takes_few_bytes_for_each_cell) {
    enum { SIDE = 512 };
    stage *on = stage_new(rough_map(SIDE, SIDE, true, 0), rider("move a by 1,0 ride 2..400"));
    gm_field *field = field_of(on, false);
    assert_true(on->book.live_bytes < 64 * SIDE * SIDE);
    gm_field_free(field);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_rays_and_long_limits_go_to_the_lines),
        cmocka_unit_test(lines_and_tiles_find_the_same_fields),
        cmocka_unit_test(a_limit_beyond_16_bits_is_kept),
        cmocka_unit_test(the_parts_of_a_ride_that_pays_for_each_step_are_joined),
        cmocka_unit_test(sums_that_outgrow_32_bits_start_again_in_doubles),
        cmocka_unit_test(a_long_limit_takes_few_bytes_for_each_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
