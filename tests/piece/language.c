/* What a piece file may say, and what is said about one that is wrong. */
#include "fixtures.h"

#define PLAIN "piece p\npose a\n oo\nmove m by 1,0 clear 0,1 cost 2\n"

TEST(the_same_file_may_be_saved_in_many_ways) {
    static const char *const forms[] = {
        "piece p\r\npose a\r\n oo\r\nmove m by 1,0 clear 0,1 cost 2\r\n",
        "piece p\rpose a\r oo\rmove m by 1,0 clear 0,1 cost 2",
        ("\xEF\xBB\xBF" PLAIN),
        (PLAIN "\n\n\x1A"),
        "\tpiece\tp \n\npose a # wide\n\n....\n.oo. # body\n\nmove m by 1,0 clear 0,1 cost 2#",
        "move m a->a by +1 , 0 cost 2.0 clear 0,1 0,1\npose a\noo",
        ("pose\xC2\xA0"
         "a\noo\nmove m by 1,0 clear 0,1 cost 20e-1 # caf\xE9"),
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        assert_same_piece(piece_from(forms[i]), piece_from(PLAIN));
        assert_text_makes_it_again(piece_from(forms[i]));
    }
}

static const mistake mistakes[] = {
    {"", 1, 1, "is empty"},
    {"\xFF\xFEp", 1, 1, "UTF-16"},
    {"piece p\nmvoe m by 1,0", 2, 1, "did you mean 'move'?"},
    {"piece p\npiece q", 2, 1, "line 1 is another"},
    {"piece two words", 1, 11, "the end of the line"},
    {"piece", 1, 6, "the piece's name"},
    {"piece a.b", 1, 7, "cannot name a piece"},
    {"piece \x1B[2J", 1, 7, "'\\x1B[2J'"},
    {"symmetry rotat", 1, 10, "did you mean 'rotate'?"},
    {"pose any", 1, 6, "reserved"},
    {"move a/link by 1,0", 1, 6, "reserved"},
    {"pose a\npose a", 2, 6, "already a pose"},
    {"pose a facing up", 1, 15, "north"},
    {"oo", 1, 1, "'pose NAME' above"},
    {"pose a\n oxo", 2, 3, "'o', '.' or '@'"},
    {"pose a\n @o@", 2, 4, "second '@'"},
    {"pose a\n o o", 2, 4, "without spaces"},
    {"pose a\n ..", 1, 1, "covers no cell"},
    {"move by 1,0", 1, 1, "name before 'by'"},
    {"pose a\nmove a -> a by 1,0", 2, 1, "name before 'a ->'"},
    {"move m 1,0", 1, 8, "'by'"},
    {"move m by 1 0", 1, 13, "a comma"},
    {"move m by 1.5,0", 1, 11, "whole numbers"},
    {"move m by 1,", 1, 13, "the line ends"},
    {"move m by 1,0 clear", 1, 20, "whole numbers"},
    {"move m by 1,0 rdie", 1, 15, "did you mean 'ride'?"},
    {"move m by 1,0 ride 3", 1, 20, "a range"},
    {"move m by 1,0 ride 0..2", 1, 20, "starts at 1"},
    {"move m by 1,0 ride 3..2", 1, 20, "goes up"},
    {"move m by 1,0 ride slide", 1, 20, "not both"},
    {"move m by 0,0 slide", 1, 1, "other than 0,0"},
    {"move m by 1,0 cost 1 cost 2", 1, 22, "twice"},
    {"move m by 1,0 cost -1", 1, 20, "0 or more"},
    {"move m by 1,0 cost nan", 1, 20, "a cost"},
    {"move m by 1,0 cost 1,5", 1, 21, "no comma"},
    {"move m by 1,0 cost 1 per cell", 1, 26, "'step'"},
    {"move m by 1,0 ride on odd-rows", 1, 1, "only a plain move"},
    {"symmetry all\nmove m by 1,0 on odd-rows", 2, 1, "cannot be turned"},
    {"pose a\npose b\nmove m by 1,0", 3, 8, "FROM -> TO"},
    {"pose wide\nmove m wide -> wied by 1,0", 2, 16, "did you mean 'wide'?"},
    {"pose a\npose b\noo\nmove m a -> b by 1,0 ride", 4, 1, "same picture"},
    {"symmetry all\npose a\npose b", 3, 1, "look alike"},
    {"symmetry rotate\npose a\noo\npose a-r90", 2, 1, "has that name"},
    {"terrain # 2", 1, 9, "'#' starts a comment"},
    {"terrain ~ 0", 1, 11, "above 0"},
    {"terrain \xC3\xA9 2 for b", 1, 17, "unknown pose 'b'"},
};

TEST(a_mistake_gets_its_line_column_and_cause) {
    for (int i = 0; i < COUNT_OF(mistakes); i++) assert_mistake(mistakes[i]);
}

TEST(a_zero_byte_does_not_end_the_file_silently) {
    static const char text[] = "move m by 1,0\n# \0\nmove n by 0,1";
    gm_piece *piece = NULL;
    gm_error error;
    assert_int_equal(gm_piece_parse(text, sizeof text - 1, NULL, &piece, &error), GM_BAD_INPUT);
    assert_int_equal(error.line, 2);
    assert_mentions(error.message, "zero byte");
}

TEST(what_is_legal_but_unlikely_to_be_meant_gets_a_warning) {
    static const char *const cases[][2] = {
        {"symmetry all\npose a\noo\nmove m by 1,0", "line 2: no moves lead to the pose 'a-r90'"},
        {"pose a\n o##\nmove m by 1,0", "line 2: '##' is a comment"},
        {"symmetry rotate\nmove left/right by 1,0", "line 2: there is no move 'right'"},
        {"piece p", "no moves"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        gm_piece *piece = piece_from(cases[i][0]);
        assert_mentions(gm_piece_warning(piece, 0), cases[i][1]);
        assert_null(gm_piece_warning(piece, 1));
        gm_piece_free(piece);
    }
}

TEST(mirror_images_are_named_after_the_first_turn_that_makes_them) {
    static const char *const names[] = {"l",   "l-r90", "l-r180", "l-r270",
                                        "l-m", "l-m90", "l-m180", "l-m270"};
    static const char text[] = "symmetry all\npose l\no.\no.\noo\nmove m by 1,0";
    gm_piece *piece = piece_from(text);
    assert_int_equal(gm_piece_pose_count(piece), 8);
    for (size_t i = 0; i < 8; i++) assert_string_equal(gm_piece_pose(piece, i)->name, names[i]);
    assert_listing_has(piece, "pose l-r90 facing 0: 0,0 1,0 2,0 0,1\n");
    assert_listing_has(piece_from(text), "pose l-m facing 0: 1,0 1,1 0,2 1,2\n");
}

TEST(a_pose_is_found_by_its_name) {
    gm_piece *piece = piece_named("robot", 0);
    int32_t pose = 0;
    gm_error error;
    assert_int_equal(gm_piece_find_pose(piece, "west", &pose, NULL), GM_OK);
    assert_int_equal(pose, 2);
    assert_int_equal(gm_piece_find_pose(piece, "any", &pose, NULL), GM_OK);
    assert_int_equal(pose, GM_ANY_POSE);
    assert_int_equal(gm_piece_find_pose(piece, "North", &pose, &error), GM_BAD_INPUT);
    assert_mentions(error.message, "did you mean 'north'?");
    gm_piece_free(piece);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_file_may_be_saved_in_many_ways),
        cmocka_unit_test(a_mistake_gets_its_line_column_and_cause),
        cmocka_unit_test(a_zero_byte_does_not_end_the_file_silently),
        cmocka_unit_test(what_is_legal_but_unlikely_to_be_meant_gets_a_warning),
        cmocka_unit_test(mirror_images_are_named_after_the_first_turn_that_makes_them),
        cmocka_unit_test(a_pose_is_found_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
