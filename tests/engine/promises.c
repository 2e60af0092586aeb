/* What a planner promises besides the cost: about memory, work, pauses and the shape of plans. */
#include "stage.h"

static const char *const PIECES[] = {"walker", "octile", "rook",   "queen", "rook:limit=20",
                                     "knight", "robot",  "domino", "ice"};

static void assert_same_plan(const gm_plan *a, const gm_plan *b) {
    assert_int_equal(gm_plan_length(a), gm_plan_length(b));
    for (size_t i = 0; i < gm_plan_length(a); i++)
        assert_memory_equal(&gm_plan_moves(a)[i].to, &gm_plan_moves(b)[i].to, sizeof(gm_place));
}

TEST(a_repeated_query_allocates_nothing_but_its_plan) {
    for (int i = 0; i < COUNT_OF(PIECES); i++) {
        stage *on = stage_new(winding_map(100), PIECES[i]);
        gm_plan_free(plan_of(on));
        assert_ok(status_of(on));
        size_t before = on->book.calls;
        assert_ok(status_of(on));
        assert_int_equal(on->book.calls, before);
        gm_plan_free(plan_of(on));
        assert_int_equal(on->book.calls, before + 1);
        stage_free(on);
    }
}

TEST(a_plan_in_the_open_keeps_its_direction) {
    static const char *const pieces[] = {"walker", "octile"};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = stage_new(open_map(90, 50), pieces[i]);
        gm_plan *plan = plan_of(on);
        const gm_plan_move *moves = gm_plan_moves(plan);
        int turns = 0;
        for (size_t at = 1; at < gm_plan_length(plan); at++)
            turns += moves[at].move != moves[at - 1].move;
        assert_int_equal(turns, 1);
        gm_plan_free(plan);
        stage_free(on);
    }
}

TEST(plans_and_fields_outlive_later_calls_the_planner_and_the_map) {
    stage *on = stage_new(winding_map(40), "domino");
    gm_plan *plan = plan_of(on);
    gm_field *field = field_of(on, false);
    paint(on->map, (gm_rect){0, 0, 40, 40}, GROUND);
    assert_true(cost_of(on) < gm_plan_cost(plan));
    gm_field_free(field_of(on, false));
    gm_planner_free(on->planner);
    gm_map_free(on->map);
    on->planner = NULL;
    on->map = winding_map(40);

    gm_plan *from_field = NULL;
    assert_legal(on, &on->query, plan);
    assert_ok(gm_field_plan(field, on->goal, &from_field, NULL));
    gm_field_free(field);
    assert_legal(on, &on->query, from_field);
    assert_exactly(gm_plan_cost(from_field), gm_plan_cost(plan));
    gm_plan_free(from_field);
    gm_plan_free(plan);
    stage_free(on);
}

TEST(a_search_in_slices_gives_the_same_plan) {
    for (int i = 0; i < COUNT_OF(PIECES); i++) {
        stage *on = stage_new(winding_map(100), PIECES[i]);
        gm_plan *whole = plan_of(on);
        gm_plan *sliced = NULL;
        int pauses = 0;
        on->query.work_limit = 1;
        while (gm_planner_solve(on->planner, &on->query, &sliced, NULL) == GM_PAUSED)
            assert_in_range(++pauses, 1, 100000);
        assert_true(pauses > 5);
        assert_same_plan(whole, sliced);
        gm_plan_free(whole);
        gm_plan_free(sliced);
        stage_free(on);
    }
}

TEST(a_paused_search_is_dropped_after_an_edit_or_for_another_query) {
    stage *on = stage_new(open_map(400, 1), "move east by 1,0");
    on->query.work_limit = 3;
    assert_int_equal(status_of(on), GM_PAUSED);
    on->start.x = 390; /* the list is the same, but not what it holds */
    assert_exactly(cost_of(on), 9);
    on->start.x = 0;
    assert_int_equal(status_of(on), GM_PAUSED);
    paint(on->map, (gm_rect){1, 0, 1, 1}, WALL);
    on->query.work_limit = 1000;
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    stage_free(on);
}

static bool count_down(void *calls_left) {
    return --*(int *)calls_left < 0;
}

TEST(cancelling_stops_a_search_at_once_or_midway) {
    for (int i = 0; i < COUNT_OF(PIECES); i++) {
        /* These cross the map in so few moves that they are done too soon. */
        if (!strcmp(PIECES[i], "knight") || !strcmp(PIECES[i], "ice")) continue;
        stage *on = stage_new(winding_map(500), PIECES[i]);
        double cost = cost_of(on);
        for (int allowed = 0; allowed < 2; allowed++) {
            int calls_left = allowed;
            on->query.cancel = count_down;
            on->query.cancel_context = &calls_left;
            assert_int_equal(status_of(on), GM_CANCELLED);
            assert_int_equal(calls_left, -1);
        }
        on->query.cancel = NULL;
        assert_exactly(cost_of(on), cost);
        stage_free(on);
    }
}

/* Masks are kept in squares of 64, and an edit in one matters to its neighbours. */
TEST(an_edit_is_seen_from_as_far_as_the_piece_reaches) {
    static const char *const pieces[] = {"block:40x1", "move hop by 1,0 clear 70,0",
                                         "move hop by 1,0 clear -70,0"};
    static const int32_t walls[] = {130, 165, 25};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = stage_new(open_map(300, 1), pieces[i]);
        on->start = gm_at(80, 0);
        on->goal = (gm_place){100, 0, 0};
        assert_exactly(cost_of(on), 20);
        paint(on->map, (gm_rect){walls[i], 0, 1, 1}, WALL);
        assert_int_not_equal(status_of(on), GM_OK);
        paint(on->map, (gm_rect){walls[i], 0, 1, 1}, GROUND);
        assert_exactly(cost_of(on), 20);
        stage_free(on);
    }
}

TEST(an_edit_is_seen_after_more_edits_than_the_map_logs) {
    stage *on = stage_new(open_map(400, 1), "walker");
    on->goal.x = 100;
    assert_exactly(cost_of(on), 100);
    paint(on->map, (gm_rect){50, 0, 1, 1}, WALL);
    for (int i = 0; i < 3000; i++) paint(on->map, (gm_rect){399, 0, 1, 1}, i % 2 ? GROUND : WALL);
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    stage_free(on);
}

TEST(a_short_query_takes_no_more_work_on_a_large_map) {
    for (int i = 0; i < COUNT_OF(PIECES); i++) {
        if (!strcmp(PIECES[i], "ice")) continue; /* it cannot stop nearby */
        long work[2];
        for (int large = 0; large < 2; large++) {
            stage *on = stage_new(open_map(256 << 3 * large, 256 << 3 * large), PIECES[i]);
            on->start = gm_at(100, 100);
            on->goal = gm_at(112, 100);
            work[large] = work_of(on, 1);
            stage_free(on);
        }
        assert_in_range(work[1], 1, 2 * work[0]);
    }
}

/* The goal is walled in on a board that is otherwise open, and `nearest` searches all the rest. */
TEST(a_ride_does_not_cost_its_length_at_every_cell) {
    static const char *const riders[] = {"rook", "rook:limit=50", "queen"};
    for (int i = 0; i < COUNT_OF(riders); i++) {
        long work[2];
        for (int large = 0; large < 2; large++) {
            int32_t side = 160 << 2 * large;
            stage *on = stage_new(open_map(side, side), riders[i]);
            paint(on->map, (gm_rect){side - 1, side - 1, 1, 1}, WALL);
            on->query.nearest = true;
            work[large] = work_of(on, 10);
            stage_free(on);
        }
        assert_in_range(work[1], work[0], 2 * 16 * work[0]);
    }
}

/* A room of 20x20 round the goal, far from the start on a map of 16,384 tiles. */
static stage *sealed_room(const char *piece) {
    stage *on = stage_new(open_map(2048, 2048), piece);
    paint(on->map, (gm_rect){1990, 1990, 26, 26}, WALL);
    paint(on->map, (gm_rect){1993, 1993, 20, 20}, GROUND);
    on->goal = gm_at(2000, 2000);
    return on;
}

TEST(a_goal_in_a_sealed_room_is_given_up_before_the_map_is_flooded) {
    static const char *const pieces[] = {"walker", "robot", "domino"};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = sealed_room(pieces[i]);
        assert_int_equal(status_of(on), GM_UNREACHABLE);
        assert_in_range(work_of(on, 7), 1, 16384 / 2);
        stage_free(on);
    }
}

TEST(a_sealed_room_is_still_entered_by_a_dear_link_from_near_or_far) {
    for (int32_t far = 0; far <= 900; far += 900) {
        stage *on = sealed_room("walker");
        assert_ok(gm_map_add_link(on->map, (gm_link){{far, 0}, {2001, 2000}, 5000}, NULL));
        assert_exactly(cost_of(on), far + 5001);
        stage_free(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_query_allocates_nothing_but_its_plan),
        cmocka_unit_test(a_plan_in_the_open_keeps_its_direction),
        cmocka_unit_test(plans_and_fields_outlive_later_calls_the_planner_and_the_map),
        cmocka_unit_test(a_search_in_slices_gives_the_same_plan),
        cmocka_unit_test(a_paused_search_is_dropped_after_an_edit_or_for_another_query),
        cmocka_unit_test(cancelling_stops_a_search_at_once_or_midway),
        cmocka_unit_test(an_edit_is_seen_from_as_far_as_the_piece_reaches),
        cmocka_unit_test(an_edit_is_seen_after_more_edits_than_the_map_logs),
        cmocka_unit_test(a_short_query_takes_no_more_work_on_a_large_map),
        cmocka_unit_test(a_ride_does_not_cost_its_length_at_every_cell),
        cmocka_unit_test(a_goal_in_a_sealed_room_is_given_up_before_the_map_is_flooded),
        cmocka_unit_test(a_sealed_room_is_still_entered_by_a_dear_link_from_near_or_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
