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

TEST(a_bad_query_is_an_error_and_no_verdict) {
    gm_map *map = map_from("...../", NULL);
    gm_query queries[6];
    for (int i = 0; i < 6; i++) queries[i] = gm_query_defaults();
    queries[0].size = 0;
    queries[1].within = -1;
    queries[2].goal_count = queries[3].start_count = 1;
    queries[3].starts = &(gm_place){0, 0, 1};
    queries[4].stop_count = queries[5].stop_count = 1;
    queries[5].stops = &row[3];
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
        cmocka_unit_test(a_bad_query_is_an_error_and_no_verdict),
        cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
        cmocka_unit_test(half_a_million_moves_cannot_hide_a_thousandth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
