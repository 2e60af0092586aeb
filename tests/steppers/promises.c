/* What the jumps and the hierarchy promise beside the right cost. */
#include "dice.h"
#include "engines.h"

#include "search/hierarchy/hierarchy.h"

static const char *const STEPPERS[] = {"walker", "octile", "king"};

/* One cell in so many is a wall, but for the corners. */
static gm_map *speckled_map(int32_t side, int one_in) {
    dice rolls = dice_seeded(1);
    gm_map *map = open_map(side, side);
    for (int32_t i = 0; i < side * side; i++)
        if (!dice_below(&rolls, one_in)) paint(map, (gm_rect){i % side, i / side, 1, 1}, WALL);
    paint(map, (gm_rect){0, 0, 3, 3}, GROUND);
    paint(map, (gm_rect){side - 3, side - 3, 3, 3}, GROUND);
    return map;
}

/* Rooms of 7x7, with a door somewhere in each wall. */
static gm_map *rooms_map(int32_t side) {
    dice rolls = dice_seeded(1);
    gm_map *map = open_map(side, side);
    for (int32_t line = 7; line < side - 1; line += 8) {
        paint(map, (gm_rect){line, 0, 1, side}, WALL);
        paint(map, (gm_rect){0, line, side, 1}, WALL);
    }
    for (int32_t line = 7; line < side - 1; line += 8) {
        for (int32_t room = 0; room < side; room += 8) {
            paint(map, (gm_rect){line, room + dice_below(&rolls, 7), 1, 1}, GROUND);
            paint(map, (gm_rect){room + dice_below(&rolls, 7), line, 1, 1}, GROUND);
        }
    }
    return map;
}

static stage *stepper_stage(gm_map *map, const char *piece) {
    stage *on = stage_new(map, piece);
    skip_other_engines(on);
    return on;
}

TEST(jumps_take_steppers_among_walls_and_leave_the_rest_to_tiles) {
    static const char *const others[] = {
        "knight", "robot", "hex", "piece dear\nsymmetry all\nmove a by 1,0\nmove b by 1,1 cost 2"};
    for (int i = 0; i < COUNT_OF(STEPPERS); i++) {
        for (int is_noise = 0; is_noise < 2; is_noise++) {
            stage *on =
                stepper_stage(is_noise ? speckled_map(200, 8) : winding_map(200), STEPPERS[i]);
            cost_of(on);
            assert_true(was_served_by(on, is_noise ? "tiles" : "jumps"));
            stage_free(on);
        }
    }
    for (int i = 0; i < COUNT_OF(others); i++) {
        stage *on = stepper_stage(winding_map(100), others[i]);
        cost_of(on);
        assert_true(was_served_by(on, "tiles"));
        stage_free(on);
    }
}

TEST(odd_ground_far_from_the_route_adds_little_work) {
    stage *on = stepper_stage(winding_map(200), "octile");
    on->goal = gm_at(100, 100);
    double cost = cost_of(on);
    long work = work_of(on, 1);
    paint(on->map, (gm_rect){170, 50, 8, 30}, (gm_kind){"~", 3, GM_NO_DIRECTION});
    paint(on->map, (gm_rect){185, 20, 1, 1}, (gm_kind){">", 1, GM_EAST});
    assert_ok(gm_map_add_fence(on->map, (gm_fence){{192, 7}, {193, 7}}, NULL));
    assert_ok(gm_map_add_link(on->map, (gm_link){{195, 195}, {181, 3}, 1}, NULL));
    assert_exactly(cost_of(on), cost);
    assert_true(was_served_by(on, "jumps"));
    assert_in_range(work_of(on, 1), 1, 2 * work);
    stage_free(on);
}

TEST(a_link_that_comes_and_goes_leaves_the_rest_of_the_map_known) {
    stage *on = stepper_stage(winding_map(200), "octile");
    double cost = cost_of(on);
    size_t bytes = on->book.total_bytes;
    assert_ok(gm_map_add_link(on->map, (gm_link){{4, 100}, {194, 100}, 1}, NULL));
    assert_true(cost_of(on) < 210);
    assert_ok(gm_map_remove_links(on->map, (gm_cell){4, 100}, (gm_cell){194, 100}, NULL));
    assert_int_equal(status_of(on), GM_OK);
    assert_in_range(on->book.total_bytes - bytes, 0, 60000); /* a block takes 12,000 */
    assert_exactly(cost_of(on), cost);
    stage_free(on);
}

TEST(terrain_that_varies_everywhere_goes_straight_to_tiles) {
    stage *on = stepper_stage(winding_map(200), "walker");
    paint(on->map, (gm_rect){0, 0, 9, 200}, (gm_kind){"", 2, GM_NO_DIRECTION});
    cost_of(on);
    assert_true(was_served_by(on, "jumps"));
    for (int32_t x = 10; x < 190; x += 10)
        paint(on->map, (gm_rect){x, 0, 9, 100}, (gm_kind){"", 2 + x % 7, GM_NO_DIRECTION});
    cost_of(on);
    assert_true(was_served_by(on, "tiles") && !some_engine_gave_up(on));
    stage_free(on);
}

TEST(on_open_ground_a_plan_is_two_straight_runs_within_its_box) {
    for (int i = 0; i < 2 * COUNT_OF(STEPPERS); i++) {
        stage *on = stepper_stage(open_map(900, 400), STEPPERS[i / 2]);
        gm_landmarks *index = i % 2 ? prepare_stage(on) : NULL;
        on->start = gm_at(880, 100);
        on->goal = gm_at(20, 130);
        gm_plan *plan = plan_of(on);
        const gm_plan_move *moves = gm_plan_moves(plan);
        int turns = 0;
        for (size_t at = 1; at < gm_plan_length(plan); at++) {
            turns += moves[at].move != moves[at - 1].move;
            assert_in_range(moves[at].to.y, 100, 130);
        }
        assert_int_equal(turns, 1);
        gm_plan_free(plan);
        gm_landmarks_free(index);
        stage_free(on);
    }
}

TEST(a_search_that_runs_into_a_crowd_is_handed_to_tiles) {
    for (int i = 0; i < COUNT_OF(STEPPERS); i++) {
        stage *on = stepper_stage(speckled_map(300, 8), STEPPERS[i]);
        paint(on->map, (gm_rect){0, 0, 70, 70}, GROUND);
        paint(on->map, (gm_rect){240, 240, 60, 60}, GROUND);
        paint(on->map, (gm_rect){280, 9, 1, 291}, WALL);
        double cost = cost_of(on);
        assert_true(some_engine_gave_up(on));
        assert_true(work_of(on, 3) > 3);
        tuning_of(on)->jumps_avoid_crowds = false;
        assert_exactly(cost_of(on), cost);
        assert_true(was_served_by(on, "jumps"));
        stage_free(on);
    }
}

TEST(a_cost_too_great_for_the_queue_is_left_to_tiles) {
    stage *on = stepper_stage(open_map(100, 20), "walker");
    paint(on->map, (gm_rect){50, 0, 1, 20}, (gm_kind){"", 1e12, GM_NO_DIRECTION});
    tuning_of(on)->jumps_avoid_crowds = false;
    assert_exactly(cost_of(on), 1e12 + 117);
    assert_true(some_engine_gave_up(on));
    stage_free(on);
}

/* Past 985 diagonals or 1393 straight steps, a label no longer tells how many of each it holds. */
TEST(a_long_prepared_plan_has_its_true_cost) {
    for (int core = 0; core < 2; core++) {
        stage *on = stepper_stage(winding_map(500), "octile");
        double expected = cost_of(on);
        double cost = 0;
        tuning_of(on)->core_share = core;
        gm_landmarks *index = prepare_stage(on);
        assert_exactly(cost_of(on), expected);
        assert_ok(gm_planner_cost(on->planner, &on->query, &cost, NULL));
        assert_true(was_served_by(on, "hierarchy") && expected > 20000);
        assert_exactly(cost, expected);
        gm_place goals[30];
        double row[30];
        for (int i = 0; i < 30; i++) goals[i] = on->goal;
        on->query.goals = goals;
        on->query.goal_count = 30;
        assert_ok(gm_planner_costs(on->planner, &on->query, row, NULL));
        assert_true(was_served_by(on, "hierarchy"));
        assert_exactly(row[29], expected);
        gm_landmarks_free(index);
        stage_free(on);
    }
}

TEST(fences_are_obeyed) {
    dice rolls = dice_seeded(2);
    for (int i = 0; i < COUNT_OF(STEPPERS); i++) {
        stage *on = stepper_stage(speckled_map(70, 30), STEPPERS[i]);
        for (int fence = 0; fence < 900; fence++) {
            gm_cell at = {dice_below(&rolls, 69), 0};
            at.y = dice_below(&rolls, 69);
            gm_cell beside = {at.x + fence % 2, at.y + 1 - fence % 2};
            assert_ok(gm_map_add_fence(on->map, (gm_fence){at, beside}, NULL));
        }
        tuning_of(on)->index_bytes_per_cell = 1000;
        tuning_of(on)->jumps_avoid_crowds = false;
        gm_landmarks *index = prepare_stage(on);
        gm_field *field = field_of(on, false);
        for (int at = 0; at < 70 * 70; at += 7) {
            on->goal = gm_at(at % 70, at / 70);
            if (status_of(on) == GM_OK)
                assert_exactly(cost_of(on), gm_field_cost(field, on->goal));
            else
                assert_exactly(gm_field_cost(field, on->goal), -1);
            assert_false(was_served_by(on, "tiles"));
        }
        gm_field_free(field);
        gm_landmarks_free(index);
        stage_free(on);
    }
}

TEST(the_index_takes_at_most_64_bytes_a_free_cell) {
    for (int i = 0; i < COUNT_OF(STEPPERS); i++) {
        stage *on = stepper_stage(rooms_map(160), STEPPERS[i]);
        gm_landmarks *index = prepare_stage(on);
        assert_true(index && index->hierarchy);
        size_t with_index = on->book.live_bytes;
        gm_landmarks_free(index);
        assert_in_range(with_index - on->book.live_bytes, 1,
                        64 * (160 * 160 - gm_map_wall_count(on->map)));
        stage_free(on);
    }
}

TEST(nothing_is_built_that_would_not_pay) {
    stage *on = stepper_stage(winding_map(300), "octile");
    gm_landmarks *index = NULL;
    assert_ok(gm_planner_prepare(on->planner, 100, NULL, &index, NULL));
    assert_null(index);
    gm_query blocked = gm_query_defaults();
    blocked.blockers = &(gm_cell){5, 5};
    blocked.blocker_count = 1;
    assert_ok(gm_planner_prepare(on->planner, 1000000000, &blocked, &index, NULL));
    assert_null(index);
    stage_free(on);
}

typedef struct watcher {
    double done, cancel_from;
    int calls;
} watcher;

static void note_progress(void *context, double done) {
    watcher *seen = context;
    assert_true(done > seen->done && done <= 1);
    seen->done = done;
    seen->calls++;
}

static bool has_seen_enough(void *context) {
    const watcher *seen = context;
    return seen->done >= seen->cancel_from;
}

TEST(preparing_tells_its_progress_and_can_be_cancelled_at_any_stage) {
    static const double moments[] = {0, 0.1, 0.5, 0.96, 2};
    stage *on = stepper_stage(rooms_map(160), "octile");
    for (int i = 0; i < COUNT_OF(moments); i++) {
        watcher seen = {.cancel_from = moments[i]};
        gm_query sample = gm_query_defaults();
        gm_landmarks *index = NULL;
        sample.progress = note_progress;
        sample.cancel = has_seen_enough;
        sample.cancel_context = &seen;
        gm_status status = gm_planner_prepare(on->planner, 1000000000, &sample, &index, NULL);
        assert_int_equal(status, moments[i] < 1 ? GM_CANCELLED : GM_OK);
        assert_true(index ? seen.done == 1 && seen.calls > 20 : seen.done < moments[i] + 0.2);
        gm_landmarks_free(index);
    }
    stage_free(on);
}

/* Each step gives GM_NO_MEMORY or the right answer, and the next try then succeeds. */
static void ask_despite_failures(stage *on, double expected) {
    gm_plan *plan = NULL;
    double row = 0;
    gm_status status = gm_planner_solve(on->planner, &on->query, &plan, NULL);
    if (status == GM_NO_MEMORY) status = gm_planner_solve(on->planner, &on->query, &plan, NULL);
    assert_ok(status);
    assert_exactly(gm_plan_cost(plan), expected);
    gm_plan_free(plan);
    status = gm_planner_costs(on->planner, &on->query, &row, NULL);
    if (status != GM_NO_MEMORY) assert_exactly(row, expected);
}

TEST(any_allocation_may_fail) {
    double costs[2] = {0};
    for (size_t failing = 0, refusals = 1; refusals || failing == 1; failing++) {
        stage *on = stepper_stage(winding_map(70), "octile");
        gm_landmarks *index = NULL;
        tuning_of(on)->first_probe = 1;
        tuning_of(on)->core_share = 0.5;
        on->book.fail_at = failing ? on->book.calls + failing : 0;
        if (!failing) costs[0] = cost_of(on);
        ask_despite_failures(on, costs[0]);
        gm_status status = gm_planner_prepare(on->planner, 1000000000, NULL, &index, NULL);
        assert_true(index ? status == GM_OK : status == GM_NO_MEMORY);
        assert_ok(gm_planner_use(on->planner, index, NULL));
        ask_despite_failures(on, costs[0]);
        assert_ok(gm_map_add_link(on->map, (gm_link){{12, 30}, {55, 30}, 2}, NULL));
        paint(on->map, (gm_rect){60, 0, 5, 70}, (gm_kind){"~", 3, GM_NO_DIRECTION});
        if (!failing) costs[1] = cost_of(on);
        ask_despite_failures(on, costs[1]);
        refusals = on->book.refusals;
        gm_landmarks_free(index);
        stage_free(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_take_steppers_among_walls_and_leave_the_rest_to_tiles),
        cmocka_unit_test(odd_ground_far_from_the_route_adds_little_work),
        cmocka_unit_test(a_link_that_comes_and_goes_leaves_the_rest_of_the_map_known),
        cmocka_unit_test(terrain_that_varies_everywhere_goes_straight_to_tiles),
        cmocka_unit_test(on_open_ground_a_plan_is_two_straight_runs_within_its_box),
        cmocka_unit_test(a_search_that_runs_into_a_crowd_is_handed_to_tiles),
        cmocka_unit_test(a_cost_too_great_for_the_queue_is_left_to_tiles),
        cmocka_unit_test(a_long_prepared_plan_has_its_true_cost),
        cmocka_unit_test(fences_are_obeyed),
        cmocka_unit_test(the_index_takes_at_most_64_bytes_a_free_cell),
        cmocka_unit_test(nothing_is_built_that_would_not_pay),
        cmocka_unit_test(preparing_tells_its_progress_and_can_be_cancelled_at_any_stage),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
