/* Which engine serves a task, and that tuning changes the code that runs but never a cost. */
#include "stage.h"

#include "api/planner.h"

static const char *choice_of(stage *on) {
    static char text[400];
    gmi_choice_describe(&gmi_planner_search(on->planner)->choice, text, sizeof text);
    return text;
}

static void the_chooser_says_why_it_passed_an_engine_over(void **state) {
    (void)state;
    stage *on = stage_new(winding_map(200), "rook");
    double cost = cost_of(on);
    assert_memory_equal(choice_of(on), "rays", 4);
    gmi_planner_search(on->planner)->space.tuning.skipped_engines = UINT32_MAX;
    assert_exactly(cost_of(on), cost);
    assert_memory_equal(choice_of(on), "tiles", 5);
    assert_mentions(choice_of(on), "not rays: it is switched off");
    stage_free(on);
}

static void wider_lanes_and_an_early_probe_keep_the_cost(void **state) {
    (void)state;
    stage *on = stage_new(winding_map(200), "robot");
    gmi_search *search = gmi_planner_search(on->planner);
    double cost = cost_of(on);
    search->space.tuning.skipped_engines = UINT32_MAX;
    search->space.tuning.first_probe = search->space.tuning.probe_share = 1;
    for (int lane = 0; lane < GMI_LANES; lane++) {
        search->space.tuning.narrowest_lane = (gmi_lane)lane;
        assert_exactly(cost_of(on), cost);
        assert_int_equal(search->result.labels->lane, lane);
    }
    assert_true(search->space.labels[1].touched.count > 0);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chooser_says_why_it_passed_an_engine_over),
        cmocka_unit_test(wider_lanes_and_an_early_probe_keep_the_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
