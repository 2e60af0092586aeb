/* Messages, as written and for a caller that counts rows first. */
#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static void assert_reads(gm_error error, const char *x_first, const char *rows_first) {
    assert_string_equal(error.message, x_first);
    for (int turn = 0; turn < 2; turn++) {
        gm_error_rows_first(&error);
        assert_string_equal(error.message, rows_first);
    }
}

static void only_marked_cells_and_sizes_turn(void **state) {
    (void)state;
    gm_error error;
    gmi_describe(&error, GM_BAD_INPUT, 0, 0, "%s by %d,%d: " GMI_SIZE " at " GMI_CELL ":" GMI_CELL,
                 "\0011,2 3x4", 5, 6, 640, 480, -3, 7, 10, 0);
    assert_reads(error, "\0011,2 3x4 by 5,6: 640x480 at -3,7:10,0",
                 "\0011,2 3x4 by 5,6: 480x640 at (7, -3):(0, 10)");
    gmi_describe(&error, GM_BAD_INPUT, 0, 0, GMI_CELL_TEXT ", 9" GMI_IF_X_FIRST " (x first)",
                 "1,2,3");
    assert_reads(error, "1,2,3, 9 (x first)", "(3, 2, 1), 9");
}

static void a_prefix_keeps_the_marks(void **state) {
    (void)state;
    gm_error error;
    gmi_describe(&error, GM_BAD_INPUT, 0, 0, "a wall at " GMI_CELL, 3, 7);
    gmi_prefix(&error, "from " GMI_CELL ": ", 1, 2);
    gmi_prefix(&error, "move %d: ", 12);
    assert_reads(error, "move 12: from 1,2: a wall at 3,7",
                 "move 12: from (2, 1): a wall at (7, 3)");
}

static void another_writer_leaves_no_marks(void **state) {
    (void)state;
    gm_error error;
    gmi_describe(&error, GM_BAD_INPUT, 0, 0, "at " GMI_CELL, 3, 7);
    (void)snprintf(error.message, sizeof error.message, "by 3,7");
    assert_reads(error, "by 3,7", "by 3,7");
    gm_error_rows_first(NULL);
}

static void a_long_message_is_cut_short(void **state) {
    (void)state;
    for (int width = 960; width < 1040; width++) {
        gm_error error;
        gmi_describe(&error, GM_BAD_INPUT, 0, 0, GMI_CELL "%*s" GMI_CELL, 1, 2, width, "", 30, 40);
        gmi_prefix(&error, "at ");
        gm_error_rows_first(&error);
        assert_memory_equal(error.message, "at (2, 1) ", 10);
        assert_in_range(strlen(error.message), 960, sizeof error.message - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_marked_cells_and_sizes_turn),
                                       cmocka_unit_test(a_prefix_keeps_the_marks),
                                       cmocka_unit_test(another_writer_leaves_no_marks),
                                       cmocka_unit_test(a_long_message_is_cut_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
