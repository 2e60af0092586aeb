/* Every bad argument to a planner, a plan or a field is refused in words, and harms nothing. */
#include "stage.h"

typedef enum query_call { SOLVE, COST, COSTS, COUNT, WHY, FIELD, QUERY_CALLS } query_call;

/* Also checks that the outputs are cleared. Only for calls that fail. */
static gm_status ask(query_call call, gm_planner *planner, const gm_query *query, gm_error *error) {
    gm_plan *plan = call == SOLVE ? (gm_plan *)error : NULL;
    gm_field *field = call == FIELD ? (gm_field *)error : NULL;
    const gm_cell *walls = call == WHY ? (gm_cell *)error : NULL;
    double cost = 0;
    size_t count = 0;
    gm_count plans;
    gm_status status = call == SOLVE   ? gm_planner_solve(planner, query, &plan, error)
                       : call == COST  ? gm_planner_cost(planner, query, &cost, error)
                       : call == COSTS ? gm_planner_costs(planner, query, &cost, error)
                       : call == COUNT ? gm_planner_count(planner, query, &plans, error)
                       : call == WHY   ? gm_planner_why(planner, query, &walls, &count, error)
                                       : gm_planner_field(planner, query, &field, error);
    assert_true(!plan && !field && !walls);
    if (call == COST) assert_exactly(cost, -1);
    return status;
}

static void assert_bad_query(stage *on, gm_query query, const char *words) {
    gm_error error;
    for (query_call call = SOLVE; call < QUERY_CALLS; call++) {
        if (call == FIELD) *(strstr(words, "goal") ? &query.start_count : &query.goal_count) = 0;
        assert_refused(ask(call, on->planner, &query, &error), GM_BAD_INPUT, words);
        assert_int_equal(ask(call, on->planner, &query, NULL), GM_BAD_INPUT);
    }
    assert_exactly(cost_of(on), 3);
}

#define assert_bad(member, value, words)                                                           \
    do {                                                                                           \
        gm_query query = on->query;                                                                \
        query.member = (value);                                                                    \
        assert_bad_query(on, query, words);                                                        \
    } while (0)

TEST(every_call_refuses_every_bad_query) {
    static const gm_place places[] = {{3, 0, 0}, {0, INT32_MIN, 0}, {0, 0, 1}, {0, 0, -3}};
    static const gm_cell outside = {0, 2};
    stage *on = stage_new(open_map(3, 2), "walker");
    on->query.blockers = on->query.allies = on->query.stops = &outside;
    assert_bad(size, 0, "defaults");
    assert_bad(size, sizeof(gm_query) + sizeof(size_t), "defaults");
    assert_bad(starts, NULL, "start list");
    assert_bad(goals, NULL, "goal list");
    assert_bad(starts, &places[0], "start 3,0 is outside");
    assert_bad(goals, &places[1], "goal 0,-2147483648 is outside");
    assert_bad(starts, &places[2], "start 0,0 has pose 1");
    assert_bad(goals, &places[3], "goal 0,0 has pose -3");
    assert_bad(blocker_count, 1, "blocker 0,2 is outside");
    assert_bad(ally_count, 1, "ally 0,2 is outside");
    assert_bad(stop_count, 1, "stop 0,2 is outside");
    assert_bad(max_cost, NAN, "max_cost");
    assert_bad(within, -1, "within");
    stage_free(on);
}

TEST(a_query_needs_its_ends) {
    stage *on = stage_new(open_map(3, 2), "walker");
    gm_error error;
    gm_query empty = gm_query_defaults();
    gm_query endless = on->query;
    gm_query vast = on->query;
    endless.goal_count = 0;
    vast.start_count = SIZE_MAX;
    for (query_call call = SOLVE; call < FIELD; call++) {
        assert_refused(ask(call, on->planner, &empty, &error), GM_BAD_INPUT, "no start");
        assert_refused(ask(call, on->planner, &endless, &error), GM_BAD_INPUT, "no goal");
        assert_refused(ask(call, on->planner, &vast, &error), GM_TOO_LARGE, "limit");
    }
    assert_refused(ask(FIELD, on->planner, &empty, &error), GM_BAD_INPUT, "starts or goals");
    assert_refused(ask(FIELD, on->planner, &on->query, &error), GM_BAD_INPUT, "not both");
    stage_free(on);
}

TEST(a_query_from_an_older_header_gets_the_defaults) {
    stage *on = stage_new(open_map(3, 2), "walker");
    on->query.size = offsetof(gm_query, max_cost);
    on->query.max_cost = 0;
    assert_exactly(cost_of(on), 3);
    stage_free(on);
}

#define assert_null_refused(call) assert_refused(call, GM_BAD_INPUT, "NULL")

TEST(null_is_refused_wherever_something_is_needed) {
    stage *on = stage_new(open_map(3, 2), "walker");
    gm_planner *planner = on->planner;
    gm_landmarks *landmarks = NULL;
    const gm_cell *walls = NULL;
    size_t count = 0;
    gm_error error;
    for (query_call call = SOLVE; call < QUERY_CALLS; call++) {
        assert_null_refused(ask(call, NULL, &on->query, &error));
        assert_null_refused(ask(call, planner, NULL, &error));
    }
    assert_null_refused(gm_planner_solve(planner, &on->query, NULL, &error));
    assert_null_refused(gm_planner_cost(planner, &on->query, NULL, &error));
    assert_null_refused(gm_planner_costs(planner, &on->query, NULL, &error));
    assert_null_refused(gm_planner_count(planner, &on->query, NULL, &error));
    assert_null_refused(gm_planner_why(planner, &on->query, NULL, &count, &error));
    assert_null_refused(gm_planner_why(planner, &on->query, &walls, NULL, &error));
    assert_null_refused(gm_planner_field(planner, &on->query, NULL, &error));
    assert_null_refused(gm_planner_prepare(NULL, 1, NULL, &landmarks, &error));
    assert_null_refused(gm_planner_prepare(planner, 1, NULL, NULL, &error));
    assert_null_refused(gm_planner_use(NULL, NULL, &error));
    assert_null_refused(gm_plan_check(NULL, on->piece, NULL, on->start, NULL, 0, 0, NULL, &error));
    assert_null_refused(gm_plan_check(on->map, NULL, NULL, on->start, NULL, 0, 0, NULL, &error));
    assert_null_refused(gm_planner_new(on->map, on->piece, NULL, NULL, &error));
    assert_null_refused(gm_planner_new(NULL, on->piece, NULL, &planner, &error));
    assert_null_refused(gm_planner_new(on->map, NULL, NULL, &planner, &error));
    assert_null(planner);
    stage_free(on);
}

TEST(null_is_an_empty_object_and_may_be_freed) {
    assert_int_equal(gm_map_width(NULL) + gm_map_height(NULL) + gm_map_wall_count(NULL), 0);
    assert_int_equal(gm_map_fences(NULL, NULL, 0) + gm_map_links(NULL, NULL, 0), 0);
    assert_exactly(gm_map_cell(NULL, 0, 0).cost, GM_WALL);
    assert_int_equal(gm_plan_length(NULL), 0);
    assert_exactly(gm_plan_cost(NULL), -1);
    assert_exactly(gm_field_cost(NULL, gm_at(0, 0)), -1);
    assert_int_equal(gm_field_bounds(NULL).width, 0);
    gm_map_free(NULL);
    gm_piece_free(NULL);
    gm_builder_free(NULL);
    gm_planner_free(NULL);
    gm_plan_free(NULL);
    gm_field_free(NULL);
    gm_landmarks_free(NULL);
}

TEST(bad_options_are_refused) {
    stage *on = stage_new(open_map(3, 2), "ice");
    gm_planner_options options = gm_planner_defaults();
    gm_planner *planner = NULL;
    gm_error error;
    options.kernel = "abacus";
    assert_refused(gm_planner_new(on->map, on->piece, &options, &planner, &error), GM_BAD_INPUT,
                   gm_kernel_name(0));
    options.size = 0;
    assert_refused(gm_planner_new(on->map, on->piece, &options, &planner, &error), GM_BAD_INPUT,
                   "defaults");
    assert_refused(ask(WHY, on->planner, &on->query, &error), GM_BAD_INPUT, "slides");
    stage_free(on);
}

TEST(landmarks_serve_only_their_own_map_and_piece) {
    stage *on = stage_new(winding_map(200), "walker");
    stage *other = stage_new(winding_map(200), "walker");
    gm_landmarks *landmarks = NULL;
    gm_error error;
    on->goal.x = 200;
    assert_refused(gm_planner_prepare(on->planner, 1000000000, &on->query, &landmarks, &error),
                   GM_BAD_INPUT, "outside");
    assert_ok(gm_planner_prepare(on->planner, 1000000000, NULL, &landmarks, NULL));
    assert_non_null(landmarks);
    assert_refused(gm_planner_use(other->planner, landmarks, &error), GM_BAD_INPUT, "another map");
    gm_landmarks_free(landmarks);
    stage_free(other);
    stage_free(on);
}

TEST(a_field_refuses_places_that_it_cannot_have) {
    static const gm_rect areas[] = {
        {-1, 0, 1, 1}, {0, 0, 5, 1}, {0, 0, 1, -1}, {1, 0, INT32_MAX, 1}};
    stage *on = stage_new(map_from("..#./", NULL), "walker");
    gm_field *field = field_of(on, false);
    gm_plan *plan = NULL;
    gm_plan_move move;
    gm_rect cell = {0, 0, 1, 1};
    double cost = 0;
    gm_error error;
    for (int i = 0; i < COUNT_OF(areas); i++)
        assert_refused(gm_field_read(field, areas[i], 0, &cost, 1, &error), GM_BAD_INPUT,
                       "not within the map");
    assert_refused(gm_field_read(field, cell, 1, &cost, 1, &error), GM_BAD_INPUT, "no pose 1");
    assert_refused(gm_field_plan(field, gm_at(4, 0), &plan, &error), GM_BAD_INPUT, "outside");
    assert_refused(gm_field_plan(field, gm_at(3, 0), &plan, &error), GM_UNREACHABLE, "3,0");
    assert_refused(gm_field_next(field, gm_at(1, 0), &move, &error), GM_BAD_INPUT, "to goals");
    assert_null_refused(gm_field_read(field, cell, 0, NULL, 1, &error));
    assert_null_refused(gm_field_read(NULL, cell, 0, &cost, 1, &error));
    assert_null_refused(gm_field_plan(field, on->start, NULL, &error));
    assert_null_refused(gm_field_plan(NULL, on->start, &plan, &error));
    assert_null_refused(gm_field_next(field, on->start, NULL, &error));
    assert_null_refused(gm_field_next(NULL, on->start, &move, &error));
    assert_exactly(gm_field_cost(field, gm_at(INT32_MIN, INT32_MAX)), -1);
    assert_exactly(gm_field_cost(field, (gm_place){0, 0, GM_MAX_POSES}), -1);
    assert_exactly(gm_field_cost(field, gm_at(1, 0)), 1);
    gm_field_free(field);
    stage_free(on);
}

TEST(every_status_has_its_name) {
    page names = {0};
    for (int status = GM_NO_MEMORY - 1; status <= GM_ILLEGAL_PLAN + 1; status++)
        put(&names, "%s ", gm_status_name((gm_status)status));
    assert_string_equal(names.text, "unknown no_memory too_large bad_input found nearest "
                                    "start_blocked goal_blocked unreachable over_limit paused "
                                    "cancelled illegal_plan partial ");
    assert_string_equal(gm_version(), GM_VERSION);
    free(names.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_refuses_every_bad_query),
        cmocka_unit_test(a_query_needs_its_ends),
        cmocka_unit_test(a_query_from_an_older_header_gets_the_defaults),
        cmocka_unit_test(null_is_refused_wherever_something_is_needed),
        cmocka_unit_test(null_is_an_empty_object_and_may_be_freed),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(landmarks_serve_only_their_own_map_and_piece),
        cmocka_unit_test(a_field_refuses_places_that_it_cannot_have),
        cmocka_unit_test(every_status_has_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
