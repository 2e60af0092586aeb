/* The built-in pieces, their parameters, and blocks. */
#include "fixtures.h"

TEST(each_built_in_has_its_poses_and_moves) {
    static const struct {
        const char *name;
        size_t poses, moves;
    } expected[] = {{"bishop", 1, 4},  {"domino", 2, 16}, {"hex", 1, 10},   {"hiker", 1, 8},
                    {"ice", 1, 4},     {"king", 1, 8},    {"knight", 1, 8}, {"log", 2, 10},
                    {"octile", 1, 8},  {"queen", 1, 8},   {"raster", 1, 8}, {"robot", 4, 12},
                    {"roller", 3, 12}, {"rook", 1, 4},    {"walker", 1, 4}};
    size_t count = sizeof expected / sizeof *expected;
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(gm_builtin_name(i), expected[i].name);
        gm_piece *piece = piece_named(expected[i].name, 0);
        assert_string_equal(gm_piece_name(piece), expected[i].name);
        assert_int_equal(gm_piece_pose_count(piece), expected[i].poses);
        assert_int_equal(gm_piece_move_count(piece), expected[i].moves);
        assert_null(gm_piece_warning(piece, 0));
        assert_text_makes_it_again(piece);
    }
    assert_null(gm_builtin_name(count));
}

TEST(a_name_with_parameters_stands_for_a_file) {
    static const char *const cases[][2] = {
        {"rook:limit=3", "symmetry all\nmove go by 1,0 ride 1..3"},
        {"queen: limit = 2,", "symmetry all\nmove go by 1,0 ride 1..2\nmove go by 1,1 ride 1..2"},
        {"king:diagonal=sqrt2", "symmetry all\nmove step by 1,0\nmove step by 1,1 cost sqrt2"},
        {"robot:turn=0.5", "symmetry all\npose east facing east\npose south facing south\n"
                           "pose west facing west\npose north facing north\n"
                           "move forward east -> east by 1,0\n"
                           "move left/right east -> north by 0,0 cost 0.5"},
        {"hiker:slope=50%,climb=2,descend=0.5,cell=10,diagonal=1.5",
         "symmetry all\nmove step by 1,0 cost 10 rise -5..5 climb 2 descend 0.5\n"
         "move diagonal by 1,1 clear 1,0 0,1 cost 15 rise -7.0710678118654755..7.0710678118654755 "
         "climb 2 descend 0.5"},
        {"block:2x3", "pose default\noo\noo\noo\nmove shift by 1,0\nmove shift by 0,1\n"
                      "move shift by -1,0\nmove shift by 0,-1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_same_piece(piece_named(cases[i][0], 0), piece_from(cases[i][1]));
        assert_text_makes_it_again(piece_named(cases[i][0], 0));
    }
    assert_listing_has(piece_named("domino:turn=0", 0), "vertical>horizontal 0,0 clear 1,1 cost 0");
    assert_listing_has(piece_named("log:turn=3", 0), "shift horizontal>horizontal 1,0\n");
}

TEST(a_hiker_measures_in_the_map_s_metres) {
    assert_same_piece(piece_named("hiker", 30), piece_named("hiker:cell=30", 0));
    assert_same_piece(piece_named("hiker:cell=1", 30), piece_named("hiker:slope=45deg", 0));
    assert_listing_has(piece_named("hiker:slope=0.2", 30), "1,0 cost 30 rise -6..6 climb 8\n");
    assert_same_piece(piece_named("walker", 30), piece_named("walker", 0));
}

/* Each layout's neighbours of a cell are those whose centres are nearest. */
TEST(hexagons_may_be_staggered_in_four_ways) {
    static const char *const names[] = {"hex:even-rows", "hex:odd-rows", "hex:even-columns",
                                        "hex:odd-columns"};
    for (int layout = 0; layout < 4; layout++) {
        gm_piece *piece = piece_named(names[layout], 0);
        bool columns = layout >= 2;
        for (int parity = 0; parity < 2; parity++) {
            int neighbours = 0;
            const gm_move *move = NULL;
            for (size_t i = 0; (move = gm_piece_move(piece, i)) != NULL; i++) {
                if (move->rows && (int)move->rows != GM_EVEN_ROWS + 2 * columns + parity) continue;
                int across = columns ? move->dx : move->dy;
                int shift = across == 0 ? 0 : parity == layout % 2 ? -1 : 1;
                int halves = 2 * (columns ? move->dy : move->dx) + shift;
                assert_int_equal(halves * halves + 3 * across * across, 4);
                assert_int_equal(strstr(move->name, "east") != NULL,
                                 (columns ? across : halves) > 0);
                assert_int_equal(strstr(move->name, "south") != NULL,
                                 (columns ? halves : across) > 0);
                neighbours++;
            }
            assert_int_equal(neighbours, 6);
        }
        assert_text_makes_it_again(piece);
    }
}

TEST(a_bad_name_says_what_was_expected) {
    static const refusal cases[] = {
        {"", GM_BAD_INPUT, "unknown piece ''"},
        {"knigth", GM_BAD_INPUT, "did you mean 'knight'?"},
        {"vehicel:3x1", GM_BAD_INPUT, "did you mean 'vehicle'?"},
        {"rook:limt=3", GM_BAD_INPUT, "did you mean 'limit'?"},
        {"rook:turn=3", GM_BAD_INPUT, "rook has no parameter 'turn': expected limit"},
        {"knight:diagonal=3", GM_BAD_INPUT, "nor any other"},
        {"hex:odd-colums", GM_BAD_INPUT, "did you mean 'odd-columns'?"},
        {"hiker:slope=90deg", GM_BAD_INPUT, "'slope' must be"},
        {"hiker:slope=30", GM_BAD_INPUT, "30% or 17deg"},
        {"hiker:cell=0", GM_BAD_INPUT, "above 0"},
        {"hiker:cell=1e15", GM_TOO_LARGE, "the limit is"},
        {"rook:limit", GM_BAD_INPUT, "needs a value"},
        {"rook:limit=0", GM_BAD_INPUT, "1 or more"},
        {"rook:limit=1.5", GM_BAD_INPUT, "whole number"},
        {"rook:limit=1,limit=2", GM_BAD_INPUT, "twice"},
        {"rook:limit=4294967297", GM_TOO_LARGE, "the limit is"},
        {"robot:turn=-1", GM_BAD_INPUT, "0 or more"},
        {"robot:turn=1,5", GM_BAD_INPUT, "no parameter '5'"},
        {"robot:turn=1e16", GM_TOO_LARGE, "the limit is"},
        {"block", GM_BAD_INPUT, "block:2x3"},
        {"block:0x3", GM_BAD_INPUT, "block:2x3"},
        {"block:2x3x4", GM_BAD_INPUT, "block:2x3"},
        {"block:2x3,turn=1", GM_BAD_INPUT, "no parameter 'turn'"},
        {"block:257x1", GM_TOO_LARGE, "256 cells across"},
    };
    for (const refusal *wrong = cases; wrong < cases + COUNT_OF(cases); wrong++)
        assert_name_refused(*wrong, 0);
}

TEST(running_out_of_memory_anywhere_is_clean) {
    static const char *const names[] = {"domino", "robot:turn=2", "block:9x9",
                                        "vehicle:9x5,headings=8,sideways=yes"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        for (ledger book = {.fail_at = 1};; book = (ledger){.fail_at = book.fail_at + 1}) {
            gm_allocator allocator = ledger_allocator(&book);
            gm_piece *piece = NULL;
            gm_status status = gm_piece_named(names[i], 0, &allocator, &piece, NULL);
            assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
            assert_int_equal(piece != NULL, status == GM_OK);
            gm_piece_free(piece);
            assert_int_equal(book.live_blocks, 0);
            if (status == GM_OK) break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_has_its_poses_and_moves),
        cmocka_unit_test(a_name_with_parameters_stands_for_a_file),
        cmocka_unit_test(a_hiker_measures_in_the_map_s_metres),
        cmocka_unit_test(hexagons_may_be_staggered_in_four_ways),
        cmocka_unit_test(a_bad_name_says_what_was_expected),
        cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
