/* The search of lattices gives the costs of the search of tiles, and legal plans. */
#include "stage.h"

#include "api/planner.h"

static gm_status solve_on(stage *on, uint32_t skipped_engines, const char *engine, double *cost) {
    gmi_search *search = gmi_planner_search(on->planner);
    search->space.tuning.skipped_engines = skipped_engines;
    search->space.tuning.first_probe = 8;
    search->space.tuning.probe_share = 2;
    gm_plan *plan = NULL;
    gm_status status = GM_PAUSED;
    while (status == GM_PAUSED) status = gm_planner_solve(on->planner, &on->query, &plan, NULL);
    assert_string_equal(gmi_engine_at(search->choice.engine)->name, engine);
    if (plan)
        assert_ok(gm_plan_check(on->map, on->piece, &on->query, gm_plan_start(plan),
                                gm_plan_moves(plan), gm_plan_length(plan), gm_plan_cost(plan), NULL,
                                NULL));
    *cost = gm_plan_cost(plan);
    gm_plan_free(plan);
    return status;
}

static void a_steering_vehicle_pays_what_it_does_on_tiles(void **state) {
    (void)state;
    gm_map *map = open_map(120, 90);
    paint(map, (gm_rect){38, 0, 2, 60}, WALL);
    paint(map, (gm_rect){78, 30, 2, 60}, WALL);
    paint(map, (gm_rect){45, 20, 25, 30}, (gm_kind){"~", 3, GM_NO_DIRECTION});
    stage *on = stage_new(map, "vehicle:7x5,radius=6");
    int found = 0;
    for (int32_t i = 0; i < 8; i++) {
        on->start = (gm_place){12 + i, 15 + 7 * i, 5 * i % 16};
        on->goal = (gm_place){105 - 8 * i, 72, i % 3 ? 3 * i % 16 : GM_BARE};
        on->query.work_limit = (uint64_t)(i % 2) * 7;
        on->query.within = i == 3 ? 9 : 0;
        if (i == 7) paint(map, (gm_rect){38, 60, 2, 30}, WALL);
        double costs[2];
        gm_status status = solve_on(on, 0, "lattice", &costs[0]);
        assert_int_equal(solve_on(on, UINT32_MAX, "tiles", &costs[1]), status);
        assert_exactly(costs[0], costs[1]);
        assert_true(i < 7 || status == GM_UNREACHABLE);
        found += status == GM_OK;
    }
    assert_true(found >= 6);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steering_vehicle_pays_what_it_does_on_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
