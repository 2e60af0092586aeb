/* Each rule that a plan can break, on a map small enough to see, and what is said about it. */
#include "../piece/fixtures.h"

#include <math.h>

/* `message` is NULL for a legal plan. */
static void assert_verdict(gm_status status, const gm_error *error, const char *message) {
    if (!message && status) fail_msg("refused: %s", error->message);
    if (!message) return;
    assert_int_equal(status, GM_ILLEGAL_PLAN);
    assert_mentions(error->message, message);
}

typedef struct one_move {
    const char *piece, *rows; /* the piece is a name, or a file if it has a space */
    gm_plan_move move;        /* from 1,0 */
    const char *message;
} one_move;

static const one_move single_moves[] = {
    {"walker", "..~/", {"step", {2, 0, 0}, 0, 3}, NULL},
    {"walker", "..~/", {"step", {2, 0, 0}, 0, 1}, "move 1: 'step' to 2,0 costs 3, not 1"},
    {"walker", ".../", {"step", {2, 0, 0}, 0, NAN}, "not NaN"},
    {"walker", "..#/", {"step", {2, 0, 0}, 0, 1}, "meets the wall at 2,0"},
    {"walker", ".#./", {"step", {2, 0, 0}, 0, 1}, "the start does not fit"},
    {"walker", ">../", {"step", {0, 0, 0}, 0, 1}, "against the arrow at 0,0"},
    {"walker", ".../", {"hop", {2, 0, 0}, 0, 1}, "has no move 'hop'"},
    {"walker", ".../", {NULL, {2, 0, 0}, 0, 1}, "no name"},
    {"walker", ".../", {"step", {2, 0, 1}, 0, 1}, "pose 1"},
    {"walker", ".../", {"step", {INT32_MIN, 0, 0}, 0, 1}, "outside the map"},
    {"walker", "..../", {"step", {3, 0, 0}, 0, 1}, "no 'step' goes from 1,0:default to 3,0"},
    {"walker", "..../", {"link", {3, 0, 0}, 0, 1}, "no 'link' goes"},
    {"octile", ".../.../", {"diagonal", {2, 1, 0}, 0, 1.414214}, NULL},
    {"octile", ".../.../", {"diagonal", {2, 1, 0}, 0, 1.414}, "costs 1.41421356"},
    {"octile", "..#/.../", {"diagonal", {2, 1, 0}, 0, 1.414214}, "the wall at 2,0"},
    {"knight", "#.##/###./", {"jump", {3, 1, 0}, 0, 1}, NULL},
    {"rook", "..#./", {"go", {3, 0, 0}, 0, 1}, "the wall at 2,0"},
    {"rook:limit=2", "...../", {"go", {4, 0, 0}, 0, 1}, "no 'go' goes"},
    {"ice", "...../", {"slide", {3, 0, 0}, 0, 1}, "nothing stops it"},
    {"ice", "....#/", {"slide", {3, 0, 0}, 0, 1}, NULL},
    {"hex", ".../.../", {"southeast", {2, 1, 0}, 0, 1}, "does not exist from the row"},
    {"domino", ".../", {"shift", {2, 0, 0}, 0, 1}, "leaves the map at 3,0"},
    {"move m by 1,0 ride cost 2 per step", "..~./", {"m", {3, 0, 0}, 0, 8}, NULL},
    {"move m by 1,0 cost 2 flat", "..~/", {"m", {2, 0, 0}, 0, 2}, NULL},
    {"move m by 1,0\nmove m by 1,0 cost 5", ".../", {"m", {2, 0, 0}, 0, 5}, NULL},
    {"move m by 1,0\nterrain '#' 7", "..#/", {"m", {2, 0, 0}, 0, 7}, NULL},
    {"move m by 1,0\nterrain ~ wall for default\nterrain ~ 2",
     "..~/",
     {"m", {2, 0, 0}, 0, 2},
     "the wall at 2,0"},
    {"hex:odd-columns", ".../.../", {"southeast", {2, 0, 0}, 0, 1}, "from the column of 1,0"},
    {"raster", "..~/", {"step", {2, 0, 0}, 0, 2}, NULL},
    {"move m by -1,0 price max 1,0", "..>/", {"m", {0, 0, 0}, 0, 1}, "against the arrow at 2,0"},
    {"move m by -1,0 curve 0.6,0,0", "..>/", {"m", {0, 0, 0}, 0, 1}, "against the arrow at 2,0"},
    {"move m by -1,0 clear 1,0", "..>/", {"m", {0, 0, 0}, 0, 1}, NULL},
    {"move m by 1,0,1", ".../", {"m", {2, 0, 0}, 0, 1}, "has no layer to go to"},
    {"move m by 1,0 rise 1..", ".../", {"m", {2, 0, 0}, 0, 1}, "limits of its 'rise'"},
    {"move m by 1,0 from ~", ".../", {"m", {2, 0, 0}, 0, 1}, "cannot set off from the ground"},
    {"move m by 1,0 onto not .",
     ".../",
     {"m", {2, 0, 0}, 0, 1},
     "cannot land on the ground at 2,0"},
    {"move m by 1,0 slide while ~", "..~../", {"m", {3, 0, 0}, 0, 1}, NULL},
    {"move m by 1,0 ride while ~", "..~../", {"m", {4, 0, 0}, 0, 1}, "past the ground at 3,0"},
    {"flag f\nmove m by 1,0 if f", ".../", {"m", {2, 0, 0}, 0, 1}, "its 'if' fails on 'f'"},
    {"flag f\nmove m by 1,0 then f -= 1", ".../", {"m", {2, 0, 0}, 0, 1}, "the range of 'f'"},
    {"flag f\nmove m by 1,0 then f = 1\nterrain any-wall 4 if f",
     "..#/",
     {"m", {2, 0, 0}, 0, 4},
     NULL},
    {"flag f\nmove m by 1,0\ntouch ~ then f = 1\nterrain ~ wall if f",
     "..~/",
     {"m", {2, 0, 0}, 0, 3},
     "makes a wall under the piece, at 2,0"},
    {"move m by 1,0\nmove belt by -1,0 forced",
     ".../",
     {"m", {2, 0, 0}, 0, 1},
     "where 'belt' is forced"},
    {"move m by 1,0\nmove belt by -1,0 forced", "#../", {"m", {2, 0, 0}, 0, 1}, NULL},
};

TEST(each_rule_of_a_move_is_enforced) {
    for (const one_move *each = single_moves; each < single_moves + COUNT_OF(single_moves);
         each++) {
        gm_map *map = map_from(each->rows, NULL);
        gm_piece *piece =
            strchr(each->piece, ' ') ? piece_from(each->piece) : piece_named(each->piece, 0);
        gm_error error = {0};
        gm_status status = gm_plan_check(map, piece, NULL, gm_at(1, 0), &each->move, 1,
                                         each->move.cost, NULL, &error);
        assert_verdict(status, &error, each->message);
        gm_piece_free(piece);
        gm_map_free(map);
    }
}

static const gm_plan_move two_steps[] = {{"step", {1, 0, 0}, 0, 1}, {"step", {2, 0, 0}, 0, 1}};
static const gm_cell row[] = {{0, 0}, {1, 0}, {2, 0}, {9, 0}};

static gm_status check_two_steps(const gm_map *map, gm_query query, double cost, size_t *bad,
                                 gm_error *error) {
    gm_piece *piece = piece_named("walker", 0);
    gm_status status =
        gm_plan_check(map, piece, &query, gm_at(0, 0), two_steps, 2, cost, bad, error);
    gm_piece_free(piece);
    return status;
}

static void assert_two_steps(const gm_map *map, gm_query query, double cost, size_t bad_move,
                             const char *message) {
    size_t bad = 99;
    gm_error error = {0};
    assert_verdict(check_two_steps(map, query, cost, &bad, &error), &error, message);
    if (message) assert_int_equal(bad, bad_move);
}

TEST(a_plan_is_held_to_its_query) {
    gm_map *map = map_from("...../", NULL);
    gm_place places[] = {gm_at(0, 0), gm_at(2, 0), gm_at(4, 0), {2, 0, GM_ANY_POSE}};
    assert_two_steps(map, gm_query_between(&places[0], &places[1]), 2, 0, NULL);
    assert_two_steps(map, gm_query_between(&places[0], &places[3]), 2, 0, NULL);
    assert_two_steps(map, gm_query_between(&places[0], &places[1]), 3, 2, "cost 2 in all, not 3");
    assert_two_steps(map, gm_query_between(&places[2], &places[1]), 2, 2, "no start");
    gm_query query = gm_query_between(&places[0], &places[2]);
    query.within = 1;
    assert_two_steps(map, query, 2, 2, "meets no goal");
    query.within = 2;
    assert_two_steps(map, query, 2, 0, NULL);

    query.stops = &row[0];
    query.allies = &row[1];
    query.stop_count = query.ally_count = 1;
    assert_two_steps(map, query, 2, 0, NULL);
    query.ally_count = 2;
    assert_two_steps(map, query, 2, 2, "ends on the ally at 2,0");
    query.stop_count = 2;
    assert_two_steps(map, query, 2, 1, "move 2: no move may leave the stop at 1,0");
    query.blockers = &row[1];
    query.blocker_count = 1;
    assert_two_steps(map, query, 2, 0, "the blocker at 1,0");

    assert_int_equal(gm_map_add_fence(map, (gm_fence){{2, 0}, {1, 0}}, NULL), GM_OK);
    assert_two_steps(map, gm_query_defaults(), 2, 1, "a fence beside 1,0");
    gm_map_free(map);
}

TEST(a_plan_is_held_to_its_ends_errands_and_advance) {
    gm_map *map = map_from("...../", NULL);
    gm_place places[] = {gm_at(0, 0), gm_at(2, 0), gm_at(1, 0), gm_at(4, 0)};
    gm_query query = gm_query_between(&places[0], &places[1]);
    query.start_costs = &(double){0.5};
    query.goal_costs = &(double){4};
    assert_two_steps(map, query, 6.5, 0, NULL);
    assert_two_steps(map, query, 2, 2, "the moves and the ends cost 6.5 in all");
    query.via = &places[1];
    query.via_count = 2;
    assert_two_steps(map, query, 6.5, 2, "does not rest at the via 1,0 after those before it");
    query.visits = &places[1];
    query.visit_count = 2;
    query.via_count = 0;
    assert_two_steps(map, query, 6.5, 0, NULL);
    query.visit_count = 3;
    assert_two_steps(map, query, 6.5, 2, "does not visit 4,0");
    query.advance = 2;
    assert_two_steps(map, query, 2.5, 0, NULL);
    query.advance = 1.999;
    assert_two_steps(map, query, 2.5, 2, "may advance only 1.999");
    gm_map_free(map);
}

TEST(units_block_and_hold_all_but_the_one_that_moves) {
    gm_map *map = map_from("...../...../", NULL);
    gm_units *units = NULL;
    gm_unit unit = gm_unit_defaults();
    assert_int_equal(gm_units_new(map, NULL, &units, NULL), GM_OK);
    assert_int_equal(gm_units_put(units, 0, &unit, NULL), GM_OK);
    unit.place = gm_at(2, 0);
    assert_int_equal(gm_units_put(units, 1, &unit, NULL), GM_OK);
    gm_query query = gm_query_defaults();
    query.units = units;
    query.unit = 0;
    assert_two_steps(map, query, 2, 2, "ends on the ally at 2,0");
    unit.team = 1;
    assert_int_equal(gm_units_put(units, 1, &unit, NULL), GM_OK);
    assert_two_steps(map, query, 2, 1, "the blocker at 2,0");
    unit.place = gm_at(1, 1);
    unit.control = 1;
    assert_int_equal(gm_units_put(units, 1, &unit, NULL), GM_OK);
    assert_two_steps(map, query, 2, 1, "the stop at 1,0");
    query.unit = 7;
    assert_int_equal(check_two_steps(map, query, 2, NULL, NULL), GM_BAD_INPUT);
    gm_units_free(units);
    gm_map_free(map);
}

TEST(a_king_needs_one_way_round_the_corner) {
    gm_map *map = map_from("../../", NULL);
    gm_piece *king = piece_named("king", 0);
    const gm_plan_move step = {"step", {1, 1, 0}, 0, 1};
    static const gm_fence fences[] = {{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{0, 1}, {1, 1}}};
    for (int i = 0; i < COUNT_OF(fences); i++) {
        gm_error error = {0};
        assert_int_equal(gm_map_add_fence(map, fences[i], NULL), GM_OK);
        assert_verdict(gm_plan_check(map, king, NULL, gm_at(0, 0), &step, 1, 1, NULL, &error),
                       &error, i < 2 ? NULL : "crosses a fence");
    }
    gm_piece_free(king);
    gm_map_free(map);
}

TEST(claimed_values_must_be_right_and_unclaimed_ones_are_worked_out) {
    gm_map *map = map_from("...../", NULL);
    gm_piece *piece = piece_from("counter n 0..9\ngoal if n = 3\nmove step by 1,0 then n += 1\n"
                                 "move step by 1,0 then n += 2");
    gm_place ends[] = {gm_at(0, 0), gm_at(2, 0)};
    gm_query query = gm_query_between(&ends[0], &ends[1]);
    static const struct {
        int32_t values[3], last_layer;
        const char *message;
    } claims[] = {{{0, 2, 3}, 0, NULL},
                  {{0, 1, 2}, 0, "ends with 'n' at 2, so the piece's 'goal if' does not hold"},
                  {{0, 3, 3}, 0, "move 1: 'step' leaves 'n' at 1, not 3"},
                  {{1, 2, 3}, 0, "begins with 'n' at 1, not 0"},
                  {{10, 2, 3}, 0, "out of range"},
                  {{0, 2, 3}, 1, "lands in layer 0, not 1"}};
    gm_error error = {0};
    for (int i = 0; i < COUNT_OF(claims); i++) {
        gm_state states[3];
        for (int x = 0; x < 3; x++) states[x] = (gm_state){{x, 0, 0}, 0, &claims[i].values[x]};
        states[2].layer = claims[i].last_layer;
        assert_verdict(
            gm_plan_check_states(map, piece, &query, states, two_steps, 2, 2, NULL, &error), &error,
            claims[i].message);
    }
    assert_verdict(gm_plan_check(map, piece, &query, ends[0], two_steps, 2, 2, NULL, &error),
                   &error, NULL);
    query.counters = &(int32_t){2};
    assert_verdict(gm_plan_check(map, piece, &query, ends[0], two_steps, 2, 2, NULL, &error),
                   &error, "'goal if'");
    gm_piece_free(piece);
    gm_map_free(map);
}

TEST(a_huge_total_is_checked_exactly_or_refused) {
    static const struct {
        double costs[2], claim;
        gm_status status;
    } sums[] = {{{1e12, 1.001}, 1000000000001.001, GM_OK},
                {{1e12, 1.001}, 1000000000001, GM_ILLEGAL_PLAN},
                {{1e13, 1.001}, 10000000000001.001, GM_TOO_LARGE},
                {{1e15, 1}, 1e15 + 1, GM_OK},
                {{1e15, 1}, 1e15, GM_ILLEGAL_PLAN},
                {{1e15, 1e15}, 2e15, GM_OK}};
    gm_piece *piece = piece_named("walker", 0);
    for (int i = 0; i < COUNT_OF(sums); i++) {
        const double costs[] = {1, sums[i].costs[0], sums[i].costs[1]};
        const gm_plan_move moves[] = {{"step", {1, 0, 0}, 0, costs[1]},
                                      {"step", {2, 0, 0}, 0, costs[2]}};
        gm_map *map = NULL;
        assert_int_equal(gm_map_from_costs(costs, 3, 1, 3, NULL, &map, NULL), GM_OK);
        assert_int_equal(
            gm_plan_check(map, piece, NULL, gm_at(0, 0), moves, 2, sums[i].claim, NULL, NULL),
            sums[i].status);
        gm_map_free(map);
    }
    gm_piece_free(piece);
}

TEST(a_bad_query_is_an_error_and_no_verdict) {
    gm_map *map = map_from("...../", NULL);
    gm_query queries[11];
    for (int i = 0; i < COUNT_OF(queries); i++) queries[i] = gm_query_defaults();
    queries[0].size = 0;
    queries[1].within = -1;
    queries[2].goal_count = queries[3].start_count = 1;
    queries[3].starts = &(gm_place){0, 0, 1};
    queries[4].stop_count = queries[5].stop_count = 1;
    queries[5].stops = &row[3];
    queries[6].metric = (gm_metric)9;
    queries[7].tolerance = NAN;
    queries[8].via_count = queries[9].goal_count = queries[10].goal_count = 1;
    const gm_place place = gm_at(2, 0);
    queries[9].goals = queries[10].goals = &place;
    queries[9].goal_layers = &(int32_t){1};
    queries[10].goal_costs = &(double){-1};
    for (const gm_query *query = queries; query < queries + COUNT_OF(queries); query++)
        assert_int_equal(check_two_steps(map, *query, 2, NULL, NULL), GM_BAD_INPUT);
    assert_int_equal(check_two_steps(NULL, gm_query_defaults(), 2, NULL, NULL), GM_BAD_INPUT);
    gm_map_free(map);
}

TEST(running_out_of_memory_anywhere_is_clean) {
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    gm_map *map = map_from("...../", &allocator);
    assert_int_equal(gm_map_add_link(map, (gm_link){{0, 0}, {4, 0}, 1}, NULL), GM_OK);
    gm_query query = gm_query_defaults();
    query.stops = query.allies = row;
    query.stop_count = query.ally_count = 1;
    size_t blocks = book.live_blocks;
    for (size_t call = 1; book.refusals == call - 1; call++) {
        book.fail_at = book.calls + call;
        gm_status status = check_two_steps(map, query, 2, NULL, NULL);
        assert_int_equal(status, book.refusals == call ? GM_NO_MEMORY : GM_OK);
        assert_int_equal(book.live_blocks, blocks);
    }
    assert_true(book.refusals > 0);
    gm_map_free(map);
}

TEST(half_a_million_moves_cannot_hide_a_thousandth) {
    enum { MOVES = 500000 };
    gm_map *map = map_from("../", NULL);
    gm_piece *piece = piece_from("symmetry all\nmove step by 1,0 cost 0.1");
    gm_plan_move *moves = must_allocate(MOVES, sizeof *moves);
    for (int i = 0; i < MOVES; i++) moves[i] = (gm_plan_move){"step", {1 - i % 2, 0, 0}, 0, 0.1};
    gm_error error = {0};
    assert_verdict(gm_plan_check(map, piece, NULL, gm_at(0, 0), moves, MOVES, 50000, NULL, &error),
                   &error, NULL);
    assert_verdict(
        gm_plan_check(map, piece, NULL, gm_at(0, 0), moves, MOVES, 50000.001, NULL, &error), &error,
        "cost 50000 in all, not 50000.001");
    free(moves);
    gm_piece_free(piece);
    gm_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_of_a_move_is_enforced),
        cmocka_unit_test(a_plan_is_held_to_its_query),
        cmocka_unit_test(a_plan_is_held_to_its_ends_errands_and_advance),
        cmocka_unit_test(units_block_and_hold_all_but_the_one_that_moves),
        cmocka_unit_test(a_king_needs_one_way_round_the_corner),
        cmocka_unit_test(claimed_values_must_be_right_and_unclaimed_ones_are_worked_out),
        cmocka_unit_test(a_huge_total_is_checked_exactly_or_refused),
        cmocka_unit_test(a_bad_query_is_an_error_and_no_verdict),
        cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
        cmocka_unit_test(half_a_million_moves_cannot_hide_a_thousandth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
