/* Each question, where the answer is known by hand. */
#include "stage.h"

/* From the top left to the bottom right. */
TEST(each_piece_finds_its_known_cost) {
    static const struct {
        const char *piece, *rows;
        double cost;
    } known[] = {
        {"walker", "./", 0},
        {"walker", ".#.../.#.#./...#./", 10},
        {"walker", ".~./", 4},
        {"walker", ".~~./.~~./..../", 5},
        {"walker", ".>./", 2},
        {"rook", ".#.../.#.#./...#./", 5},
        {"king", "...../...../...../", 4},
        {"knight", ".../.../.../", 4},
        {"knight", ".##/##./", 1},
        {"bishop", "...../...../...../", 3},
        {"queen", "..../..../..../..../", 1},
        {"robot", ".../.../", 4},
        {"domino", "../../", 1},
        {"ice", "..../..../..../", 2},
        {"move east by 1,0 cost 0", "..../", 0},
        {"move east by 1,0 ride 2..3", "......../", 3},
        {"move east by 1,0 ride per step", "..~./", 5},
        {"move east by 1,0 cost 0.1", "..../", 0.3},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        stage *on = stage_new(map_from(known[i].rows, NULL), known[i].piece);
        if (cost_of(on) != known[i].cost)
            fail_msg("%s on %s costs %.17g", known[i].piece, known[i].rows, cost_of(on));
        stage_free(on);
    }
}

TEST(each_lack_of_a_plan_has_its_own_status_and_the_planner_stays_usable) {
    static const struct {
        gm_cell start, goal;
        double max_cost;
        gm_status status;
        const char *words;
    } asked[] = {{{0, 0}, {3, 0}, -1, GM_UNREACHABLE, "no plan reaches"},
                 {{2, 0}, {0, 0}, -1, GM_START_BLOCKED, "the start"},
                 {{0, 0}, {2, 1}, -1, GM_GOAL_BLOCKED, "meets the goal"},
                 {{0, 0}, {1, 1}, 1.5, GM_OVER_LIMIT, "cost limit"}};
    static const char *const pieces[] = {"walker", "rook"};
    for (int i = 0; i < 2 * COUNT_OF(asked); i++) {
        stage *on = stage_new(map_from("..#./..#./", NULL), pieces[i % 2]);
        gm_error error;
        gm_plan *plan = (gm_plan *)&error;
        on->start = gm_at(asked[i / 2].start.x, asked[i / 2].start.y);
        on->goal = gm_at(asked[i / 2].goal.x, asked[i / 2].goal.y);
        on->query.max_cost = asked[i / 2].max_cost;
        assert_refused(gm_planner_solve(on->planner, &on->query, &plan, &error),
                       asked[i / 2].status, asked[i / 2].words);
        assert_null(plan);
        on->start = gm_at(0, 0);
        on->goal = gm_at(1, 1);
        on->query.max_cost = 2;
        assert_exactly(cost_of(on), 2);
        stage_free(on);
    }
}

TEST(sums_are_exact_past_16_and_32_bits) {
    static const double prices[] = {1, 163, 255, 256, 65535, 5368709, 4294967297, 1e13 + 1};
    for (int i = 0; i < COUNT_OF(prices); i++) {
        stage *on = stage_new(open_map(403, 1), "walker");
        paint(on->map, (gm_rect){1, 0, 401, 1}, (gm_kind){NULL, prices[i], 0});
        assert_exactly(cost_of(on), 401 * prices[i] + 1);
        gm_field *field = field_of(on, true);
        for (int32_t x = 0; x <= 401; x++)
            assert_exactly(gm_field_cost(field, gm_at(x, 0)), (401 - x) * prices[i] + 1);
        gm_field_free(field);
        stage_free(on);
    }
    stage *on = stage_new(open_map(70000, 1), "walker");
    assert_exactly(cost_of(on), 69999);
    stage_free(on);
}

TEST(a_huge_cost_leaves_small_ones_exact) {
    stage *on = stage_new(open_map(31, 1), "piece mixed\n"
                                           "move creep by 1,0 cost 0.002\n"
                                           "move back by -1,0 cost 1000000000000000 flat\n");
    on->query.max_cost = 0.06;
    assert_exactly(cost_of(on), 0.06);
    stage_free(on);
    on = stage_new(open_map(31, 1), "piece mixed\nmove creep by 1,0 cost 0.002\n");
    assert_ok(gm_map_add_link(on->map, (gm_link){{5, 0}, {0, 0}, 1e15}, NULL));
    assert_exactly(cost_of(on), 0.06);
    stage_free(on);
}

TEST(a_limited_ride_goes_exactly_as_far_as_its_limit) {
    static const int limits[] = {1, 2, 7, 8, 9, 16, 63, 64, 65, 100, 1000, 2047, 2999, 3000};
    enum { LENGTH = 3000 };
    for (int i = 0; i < 2 * COUNT_OF(limits); i++) {
        int limit = limits[i / 2];
        char piece[80];
        snprintf(piece, sizeof piece, "symmetry all\nmove go by 1,0 ride 1..%d", limit);
        stage *on = stage_new(i % 2 ? open_map(1, LENGTH + 1) : open_map(LENGTH + 1, 1), piece);
        gm_field *field = field_of(on, false);
        for (int32_t far = 0; far <= LENGTH; far++) {
            int rides = (far + limit - 1) / limit;
            on->goal = i % 2 ? gm_at(0, far) : gm_at(far, 0);
            assert_exactly(gm_field_cost(field, on->goal), rides);
            if (far == limit || far == limit + 1 || far == LENGTH)
                assert_exactly(cost_of(on), rides);
        }
        gm_field_free(field);
        stage_free(on);
    }
}

TEST(clear_cells_count_however_far_apart) {
    for (int i = 0; i < 4; i++) {
        bool upright = i % 2;
        int32_t wall = i / 2 ? 605 : 5;
        stage *on = upright ? stage_new(open_map(1, 700), "move hop by 0,1 clear 0,-300 0,300")
                            : stage_new(open_map(700, 1), "move hop by 1,0 clear -300,0 300,0");
        on->start = gm_at(!upright * 300, upright * 300);
        on->goal = gm_at(!upright * 306, upright * 306);
        assert_exactly(cost_of(on), 6);
        paint(on->map, (gm_rect){!upright * wall, upright * wall, 1, 1}, WALL);
        assert_int_equal(status_of(on), GM_UNREACHABLE);
        stage_free(on);
    }
}

TEST(near_enough_stops_short_and_nearest_gets_close) {
    stage *on = stage_new(map_from("....#../", NULL), "walker");
    on->query.within = 3;
    assert_exactly(cost_of(on), 3);
    on->query.within = INT32_MAX;
    assert_exactly(cost_of(on), 0);
    on->query.within = 2;
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    gm_plan *plan = NULL;
    on->query.nearest = true;
    on->query.max_cost = 2;
    assert_int_equal(gm_planner_solve(on->planner, &on->query, &plan, NULL), GM_NEAREST);
    assert_int_equal(gm_plan_length(plan), 2);
    assert_int_equal(gm_plan_moves(plan)[1].to.x, 2);
    gm_plan_free(plan);
    stage_free(on);
}

TEST(blockers_allies_and_stops_last_for_one_query) {
    stage *on = stage_new(open_map(4, 1), "walker");
    const gm_cell second = {1, 0};
    on->query.blockers = on->query.allies = on->query.stops = &second;
    on->query.blocker_count = 1;
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    on->query.blocker_count = 0;
    on->query.ally_count = 1;
    assert_exactly(cost_of(on), 3);
    on->goal = gm_at(1, 0);
    assert_int_equal(status_of(on), GM_GOAL_BLOCKED);
    on->query.ally_count = 0;
    on->query.stop_count = 1;
    assert_exactly(cost_of(on), 1);
    on->goal = gm_at(3, 0);
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    on->start = gm_at(1, 0);
    assert_exactly(cost_of(on), 2);
    stage_free(on);
}

TEST(a_link_behind_the_start_beats_the_straight_way) {
    stage *on = stage_new(open_map(300, 1), "walker");
    on->start = gm_at(100, 0);
    assert_exactly(cost_of(on), 199);
    assert_ok(gm_map_add_link(on->map, (gm_link){{40, 0}, {298, 0}, 0.5}, NULL));
    assert_exactly(cost_of(on), 61.5);
    assert_ok(gm_map_add_fence(on->map, (gm_fence){{63, 0}, {64, 0}}, NULL));
    assert_exactly(cost_of(on), 199);
    stage_free(on);
}

TEST(a_row_of_a_matrix_has_each_goal_alone) {
    stage *on = stage_new(map_from("..~#./", NULL), "walker");
    const gm_place goals[] = {gm_at(2, 0), gm_at(4, 0), gm_at(0, 0), gm_at(3, 0)};
    const double expected[] = {4, -1, 0, -1};
    double costs[4];
    on->query.goals = goals;
    on->query.goal_count = 4;
    assert_ok(gm_planner_costs(on->planner, &on->query, costs, NULL));
    assert_memory_equal(costs, expected, sizeof costs);
    stage_free(on);
}

static gm_count count_across(int32_t side, const char *piece) {
    stage *on = stage_new(open_map(side, side), piece);
    gm_count count;
    assert_ok(gm_planner_count(on->planner, &on->query, &count, NULL));
    stage_free(on);
    return count;
}

TEST(counts_are_binomials_until_they_overflow) {
    assert_int_equal(count_across(3, "walker").plans, 6);
    assert_int_equal(count_across(34, "walker").plans, 7219428434016265740U); /* 66 choose 33 */
    assert_int_equal(count_across(35, "walker").kind, GM_COUNT_OVERFLOW);
    assert_int_equal(count_across(40, "rook").plans, 2);
    assert_int_equal(count_across(3, "symmetry all\nmove go by 1,0 cost 0").kind,
                     GM_COUNT_INFINITE);
}

TEST(why_names_the_corner_that_stops_a_turn) {
    stage *on = stage_new(map_from("../#./", NULL), "domino");
    const gm_cell *walls = NULL;
    size_t count = 0;
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    assert_ok(gm_planner_why(on->planner, &on->query, &walls, &count, NULL));
    assert_int_equal(count, 1);
    assert_memory_equal(walls, (&(gm_cell){0, 1}), sizeof *walls);
    stage_free(on);
}

TEST(a_field_to_goals_follows_arrows_forward) {
    stage *on = stage_new(map_from(".>~./", NULL), "walker");
    on->start = on->goal = gm_at(2, 0);
    const double expected[2][4] = {{-1, -1, 0, 1}, {4, 3, 0, 3}};
    for (int to_goal = 0; to_goal < 2; to_goal++) {
        gm_field *field = field_of(on, to_goal);
        double costs[4];
        assert_ok(gm_field_read(field, (gm_rect){0, 0, 4, 1}, GM_BARE, costs, 4, NULL));
        assert_memory_equal(costs, expected[to_goal], sizeof costs);
        gm_field_free(field);
    }
    stage_free(on);
}

TEST(a_long_row_of_far_goals_has_their_true_sums_of_sqrt2) {
    enum { WIDTH = 4000, HEIGHT = 20, GOALS = 2000 };
    static gm_place goals[GOALS];
    static double costs[GOALS];
    stage *on = stage_new(open_map(WIDTH, HEIGHT), "octile");
    for (int i = 0; i < GOALS; i++) goals[i] = gm_at(WIDTH - 1 - i, i % HEIGHT);
    gm_place start = gm_at(0, 0);
    gm_query query = gm_query_between(&start, goals);
    query.goal_count = GOALS;
    assert_ok(gm_planner_costs(on->planner, &query, costs, NULL));
    for (int i = 0; i < GOALS; i++)
        assert_true(fabs(costs[i] - (goals[i].x + (sqrt(2) - 1) * goals[i].y)) < 1e-8);
    stage_free(on);
}

TEST(a_huge_rate_of_climbing_leaves_small_costs_exact) {
    static const double heights[] = {0, 1000, 1000, 1000};
    gm_map *map = open_map(4, 1);
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, 4, 1};
    patch.heights = heights;
    assert_ok(gm_map_paste(map, &patch, NULL));
    stage *on = stage_new(
        map, "move step by 1,0 climb 100000000000\nmove leap by 2,0 cost 3 climb 100000000000\n");
    gm_count count;
    assert_exactly(cost_of(on), 1e14 + 3);
    assert_ok(gm_planner_count(on->planner, &on->query, &count, NULL));
    assert_int_equal(count.plans, 1);
    stage_free(on);
}

TEST(a_goal_is_not_blocked_if_other_values_would_let_the_piece_fit) {
    stage *on =
        stage_new(open_map(4, 1), "flag key\nterrain . wall if not key\nmove step by 1,0\n");
    gm_field *field = field_of(on, true);
    assert_exactly(gm_field_cost(field, on->start), -1);
    gm_field_free(field);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_finds_its_known_cost),
        cmocka_unit_test(each_lack_of_a_plan_has_its_own_status_and_the_planner_stays_usable),
        cmocka_unit_test(sums_are_exact_past_16_and_32_bits),
        cmocka_unit_test(a_huge_cost_leaves_small_ones_exact),
        cmocka_unit_test(a_limited_ride_goes_exactly_as_far_as_its_limit),
        cmocka_unit_test(clear_cells_count_however_far_apart),
        cmocka_unit_test(near_enough_stops_short_and_nearest_gets_close),
        cmocka_unit_test(blockers_allies_and_stops_last_for_one_query),
        cmocka_unit_test(a_link_behind_the_start_beats_the_straight_way),
        cmocka_unit_test(a_row_of_a_matrix_has_each_goal_alone),
        cmocka_unit_test(a_long_row_of_far_goals_has_their_true_sums_of_sqrt2),
        cmocka_unit_test(a_huge_rate_of_climbing_leaves_small_costs_exact),
        cmocka_unit_test(a_goal_is_not_blocked_if_other_values_would_let_the_piece_fit),
        cmocka_unit_test(counts_are_binomials_until_they_overflow),
        cmocka_unit_test(why_names_the_corner_that_stops_a_turn),
        cmocka_unit_test(a_field_to_goals_follows_arrows_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
