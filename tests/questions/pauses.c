/* pauses.c: the work before and after a search is paid for too, and pausing it changes nothing. */
#include "../engine/stage.h"

/* Solves the stage's query a slice at a time, and counts the calls. */
static gm_plan *plan_in_slices(stage *on, uint64_t slice, long *calls) {
    gm_query query = on->query;
    query.work_limit = slice;
    gm_plan *plan = NULL;
    for (*calls = 1; gm_planner_solve(on->planner, &query, &plan, NULL) == GM_PAUSED;) ++*calls;
    assert_non_null(plan);
    return plan;
}

static void a_long_plan_is_read_back_over_many_calls(void **state) {
    (void)state;
    const char *pieces[] = {"walker", "king", "domino", "robot"};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = stage_new(winding_map(400), pieces[i]);
        long calls = 0;
        gm_plan *paced = plan_in_slices(on, 16, &calls);
        gm_plan *whole = plan_of(on);
        size_t length = gm_plan_length(whole);
        assert_true(length > 10000);
        assert_true(calls > work_of(on, 16) / 16 + (long)length / 300);
        assert_int_equal(gm_plan_length(paced), length);
        assert_exactly(gm_plan_cost(paced), gm_plan_cost(whole));
        assert_memory_equal(gm_plan_moves(paced), gm_plan_moves(whole),
                            length * sizeof(gm_plan_move));
        gm_plan_free(paced);
        gm_plan_free(whole);
        stage_free(on);
    }
}

static void wide_goals_take_work_even_if_the_start_is_one(void **state) {
    (void)state;
    enum { SIDE = 512, TILES = SIDE * SIDE / 256 };
    double *grid = must_allocate((size_t)SIDE * SIDE, sizeof *grid);
    for (int by_grid = 0; by_grid < 2; by_grid++) {
        stage *on = stage_new(open_map(SIDE, SIDE), "robot");
        on->query.within = 2 * SIDE;
        on->query.goal_count = !by_grid;
        on->query.goal_grid = by_grid ? grid : NULL;
        long calls = 0;
        gm_plan *plan = plan_in_slices(on, 16, &calls);
        assert_exactly(gm_plan_cost(plan), 0);
        assert_true(calls > TILES / 16);
        gm_plan_free(plan);
        stage_free(on);
    }
    free(grid);
}

static void a_cost_over_the_limit_is_found_in_a_later_call(void **state) {
    (void)state;
    stage *on = stage_new(open_map(100, 100), "walker");
    double *grid = must_allocate((size_t)100 * 100, sizeof *grid);
    grid[9007] = 2e15;
    on->query.goal_grid = grid;
    on->query.work_limit = 1;
    gm_error error;
    double cost = 0;
    assert_int_equal(status_of(on), GM_PAUSED);
    while (gm_planner_cost(on->planner, &on->query, &cost, &error) == GM_PAUSED) continue;
    assert_int_equal(error.status, GM_TOO_LARGE);
    assert_mentions(error.message, "ending at 7,90");
    free(grid);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_plan_is_read_back_over_many_calls),
        cmocka_unit_test(wide_goals_take_work_even_if_the_start_is_one),
        cmocka_unit_test(a_cost_over_the_limit_is_found_in_a_later_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
