/* Each limit can be reached, and one more is refused by name. */
#include "fixtures.h"

static void assert_limit(void (*write)(page *, int), int limit, const char *message) {
    for (int size = limit; size <= limit + 1; size++) {
        page out = {0};
        write(&out, size);
        gm_piece *piece = NULL;
        gm_error error = {0};
        gm_status status = gm_piece_parse(out.text, out.length, NULL, &piece, &error);
        assert_int_equal(status, size == limit ? GM_OK : GM_TOO_LARGE);
        if (status) assert_mentions(error.message, message);
        assert_int_equal(error.line > 0, status != GM_OK);
        gm_piece_free(piece);
        free(out.text);
    }
}

static void write_poses(page *out, int count) {
    for (int i = 0; i < count; i++) put(out, "pose p%d\n", i);
}

/* Bars of different lengths, each of which symmetry also stands on end. */
static void write_turned_poses(page *out, int count) {
    put(out, "symmetry rotate\n");
    for (int i = 0; i < count; i++) {
        put(out, "pose p%d\n", i);
        for (int x = 0; x < i + 2; x++) put(out, "o");
        put(out, "\n");
    }
}

static void write_moves(page *out, int count) {
    for (int i = 0; i < count; i++) put(out, "move m by %d,1\n", i + 2);
}

static void write_turned_moves(page *out, int count) {
    put(out, "symmetry all\n");
    write_moves(out, count);
}

static void write_picture(page *out, int width, int height) {
    put(out, "pose p\n");
    for (int i = 1; i <= width * height; i++) put(out, i % width ? "o" : "o\n");
}

static void write_wide_pose(page *out, int width) {
    write_picture(out, width, GM_MAX_FOOTPRINT);
}

static void write_tall_pose(page *out, int height) {
    write_picture(out, 1, height);
}

static void write_far_move(page *out, int distance) {
    put(out, "move m by 0,%d", -distance);
}

static void write_long_name(page *out, int length) {
    put(out, "piece %0*d", length, 0);
}

static void write_long_symbol(page *out, int length) {
    put(out, "terrain '%0*d' 2", length, 0);
}

static void write_rules(page *out, int count) {
    for (int i = 0; i < count; i++) put(out, "terrain %d 2\n", i);
}

static void write_flags(page *out, int count) {
    for (int i = 0; i < count; i++) put(out, "flag f%d\n", i);
}

static void write_touches(page *out, int count) {
    write_flags(out, 1);
    for (int i = 0; i < count; i++) put(out, "touch k then toggle f0\n");
}

static void write_long_set(page *out, int count) {
    put(out, "flag f\ngoal if f\nmove m by 1,0 onto a");
    for (int i = 2; i < count; i++) put(out, ",%d", i);
}

static void write_long_curve(page *out, int eighth) {
    put(out, "symmetry all\nmove m by 2,1 curve");
    for (int i = 0; i < eighth; i++) put(out, " 1,0.5,20");
}

TEST(counters_and_curves) {
    assert_limit(write_flags, GM_MAX_COUNTERS, "too many counters and flags: the limit is 32");
    assert_limit(write_touches, 4096, "too many touch rules: the limit is 4096");
    assert_limit(write_long_set, 65536, "the limit is 65536 in all rules");
    assert_limit(write_long_curve, 262144 / 8, "the limit is 262144 in all moves");
}

TEST(poses) {
    assert_limit(write_poses, GM_MAX_POSES, "too many poses: the limit is 256");
    assert_limit(write_turned_poses, GM_MAX_POSES / 2, "too many poses: the limit is 256");
}

TEST(moves) {
    assert_limit(write_moves, GM_MAX_MOVES, "too many moves: the limit is 4096");
    assert_limit(write_turned_moves, GM_MAX_MOVES / 8, "too many moves: the limit is 4096");
    assert_limit(write_far_move, GM_MAX_OFFSET, "the limit is 32768 cells");
}

TEST(footprints) {
    assert_limit(write_wide_pose, GM_MAX_FOOTPRINT, "the limit is 256 cells across");
    assert_limit(write_tall_pose, GM_MAX_FOOTPRINT, "the limit is 256 cells across");
    assert_text_makes_it_again(piece_named("block:256x256", 0));
}

TEST(words_and_rules) {
    assert_limit(write_long_name, 255, "the limit is 255 bytes");
    assert_limit(write_long_symbol, GM_MAX_SYMBOL, "the limit is 31 bytes");
    assert_limit(write_rules, 4096, "too many terrain rules: the limit is 4096");
}

TEST(a_picture_far_past_the_limit_takes_little_memory) {
    page out = {0};
    write_picture(&out, 1000, 1000);
    ledger book = {0};
    gm_allocator allocator = ledger_allocator(&book);
    gm_piece *piece = NULL;
    assert_int_equal(gm_piece_parse(out.text, out.length, &allocator, &piece, NULL), GM_TOO_LARGE);
    assert_in_range(book.peak_bytes, 1, 2 << 20);
    free(out.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses),
        cmocka_unit_test(moves),
        cmocka_unit_test(counters_and_curves),
        cmocka_unit_test(footprints),
        cmocka_unit_test(words_and_rules),
        cmocka_unit_test(a_picture_far_past_the_limit_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
