/* The engine works at each limit, and one more is refused by name before memory is taken for it.
 * The limits of the piece language alone are in tests/piece/limits.c. */
#include "../engine/stage.h"

#include <sys/resource.h>

/* Sanitizers reserve far more address space than any cap, and would make a huge map slow. */
static int cap_memory(void **state __attribute__((unused))) {
    struct rlimit cap;
    if (SANITIZED || getrlimit(RLIMIT_AS, &cap)) return 0;
    cap.rlim_cur = 1 << 30;
    return setrlimit(RLIMIT_AS, &cap);
}

TEST(a_map_of_the_most_cells_can_be_crossed) {
    if (SANITIZED || sizeof(void *) < 8) skip();
    stage *on = stage_new(open_map(32768, 32768), "walker");
    on->start = gm_at(32000, 32000);
    assert_exactly(cost_of(on), 2 * 767);
    paint(on->map, (gm_rect){32767, 32767, 1, 1}, WALL);
    assert_int_equal(status_of(on), GM_GOAL_BLOCKED);
    stage_free(on);
}

TEST(a_map_of_the_longest_side_can_be_crossed) {
    for (int i = 0; i < 4; i++) {
        gm_map *map = i % 2 ? open_map(GM_MAX_SIDE, 1) : open_map(1, GM_MAX_SIDE);
        stage *on = stage_new(map, i / 2 ? "rook" : "walker");
        assert_exactly(cost_of(on), i / 2 ? 1 : GM_MAX_SIDE - 1);
        stage_free(on);
    }
}

TEST(a_larger_map_is_refused_without_taking_memory) {
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    const uint8_t cell = 0;
    const double cost = 1;
    gm_map *map = NULL;
    gm_error error;
    assert_refused(gm_map_from_walls(&cell, GM_MAX_SIDE + 1, 1, 0, &allocator, &map, &error),
                   GM_TOO_LARGE, "1048576 cells a side");
    assert_refused(gm_map_from_costs(&cost, INT32_MAX, INT32_MAX, 0, &allocator, &map, &error),
                   GM_TOO_LARGE, "1048576 cells a side");
    assert_refused(gm_map_from_kinds(&cell, 32768, 32769, 0, &GROUND, 1, &allocator, &map, &error),
                   GM_TOO_LARGE, "1073741824 cells");
    assert_int_equal(book.calls, 0);
}

TEST(a_map_that_does_not_fit_in_memory_is_a_clean_error) {
    if (SANITIZED) skip();
    static const uint8_t row[32768];
    gm_map *map = NULL;
    gm_error error;
    assert_refused(gm_map_from_walls(row, 32768, 32768, 0, NULL, &map, &error), GM_NO_MEMORY,
                   "memory");
}

static void assert_too_large(const char *text, const char *words) {
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    gm_piece *piece = NULL;
    gm_error error;
    assert_refused(gm_piece_parse(text, strlen(text), &allocator, &piece, &error), GM_TOO_LARGE,
                   words);
    assert_in_range(book.peak_bytes, 0, 16 << 20);
}

/* A wheel that goes one cell east for each whole turn. */
TEST(a_piece_may_use_the_most_poses) {
    page text = {0};
    for (int i = 0; i < GM_MAX_POSES; i++) put(&text, "pose p%d\n", i);
    for (int i = 0; i < GM_MAX_POSES; i++)
        put(&text, "move turn p%d -> p%d by %d,0\n", i, (i + 1) % GM_MAX_POSES, i == 0);
    stage *on = stage_new(open_map(40, 1), text.text);
    on->goal.pose = GM_MAX_POSES - 1;
    assert_exactly(cost_of(on), 39 * GM_MAX_POSES - 1);
    gm_field *field = field_of(on, true);
    assert_exactly(gm_field_cost(field, (gm_place){39, 0, 1}), GM_MAX_POSES - 2);
    gm_field_free(field);
    stage_free(on);
    put(&text, "pose extra\n");
    assert_too_large(text.text, "the limit is 256");
    free(text.text);
}

/* It leaps up to 64 cells east, and up to 63 south as well. */
TEST(a_piece_may_use_the_most_moves) {
    page text = {0};
    for (int i = 0; i < GM_MAX_MOVES; i++) put(&text, "move leap by %d,%d\n", 1 + i % 64, i / 64);
    stage *on = stage_new(open_map(130, 128), text.text);
    on->goal = gm_at(128, 126);
    assert_exactly(cost_of(on), 2);
    on->goal = gm_at(128, 127);
    assert_exactly(cost_of(on), 3);
    stage_free(on);
    put(&text, "move extra by -1,0\n");
    assert_too_large(text.text, "4096");
    free(text.text);
}

/* To pass under a peg, the block must go 5 down. */
TEST(a_piece_may_have_the_widest_footprint) {
    stage *on = stage_new(open_map(600, 261), "block:256x256");
    paint(on->map, (gm_rect){300, 4, 1, 1}, WALL);
    on->goal = (gm_place){344, 0, 0};
    assert_exactly(cost_of(on), 344 + 2 * 5);
    paint(on->map, (gm_rect){555, 260, 1, 1}, WALL);
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    stage_free(on);
    assert_name_refused((refusal){"block:257x1", GM_TOO_LARGE, "256"}, 0);
    assert_name_refused((refusal){"vehicle:9000x9000m", GM_TOO_LARGE, "256"}, 0.05);
}

TEST(a_move_may_have_the_longest_offset_and_the_highest_cost) {
    stage *on =
        stage_new(open_map(2 * GM_MAX_OFFSET + 1, 1), "move leap by 32768,0 cost 1000000000000000");
    paint(on->map, (gm_rect){GM_MAX_OFFSET, 0, 1, 1}, (gm_kind){NULL, GM_MAX_COST, 0});
    assert_exactly(cost_of(on), GM_MAX_COST * GM_MAX_COST + GM_MAX_COST);
    stage_free(on);
    assert_too_large("move leap by 32769,0", "32768");
}

int main(void) {
    const struct CMUnitTest roomy[] = {cmocka_unit_test(a_map_of_the_most_cells_can_be_crossed)};
    const struct CMUnitTest capped[] = {
        cmocka_unit_test(a_map_of_the_longest_side_can_be_crossed),
        cmocka_unit_test(a_larger_map_is_refused_without_taking_memory),
        cmocka_unit_test(a_map_that_does_not_fit_in_memory_is_a_clean_error),
        cmocka_unit_test(a_piece_may_use_the_most_poses),
        cmocka_unit_test(a_piece_may_use_the_most_moves),
        cmocka_unit_test(a_piece_may_have_the_widest_footprint),
        cmocka_unit_test(a_move_may_have_the_longest_offset_and_the_highest_cost),
    };
    int failures = cmocka_run_group_tests(roomy, NULL, NULL);
    return failures + cmocka_run_group_tests(capped, cap_memory, NULL);
}
