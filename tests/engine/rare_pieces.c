/* Pieces at the engine's inner thresholds, which random ones seldom hit, with the oracle as judge.
 */
#include "stage.h"
#include "trial.h"

static void try_scenes(page *text, int scenes) {
    gm_piece *piece = piece_from(text->text);
    record totals = {0};
    for (int i = 0; i < scenes; i++) {
        dice rolls = dice_seeded(text->length * 100 + (size_t)i);
        if (!trial_run_piece(&rolls, piece, USUAL_EFFORT, NULL, &totals))
            fail_msg("scene %d: %s, for\n%s", i, totals.failure, text->text);
    }
    gm_piece_free(piece);
    free(text->text);
}

/* Moves of different costs need an op each, and a word tracks 64 ops. */
TEST(programs_of_about_64_ops) {
    for (int moves = 56; moves <= 70; moves++) {
        page text = {0};
        put(&text, "move down by 0,1\nmove up by 0,-1\n");
        for (int i = 0; i < moves; i++)
            put(&text, "move leap by %d,%d cost %d\n", i % 15 - 7,
                i / 15 % 2 ? -3 - i / 30 : 3 + i / 30, 2 + i);
        try_scenes(&text, 3);
    }
}

/* Each leap is the fastest in its own direction, so the estimate has more facets than it keeps. */
TEST(a_fan_of_leaps_at_one_speed) {
    page text = {0};
    put(&text, "move west by -1,0 cost 2\nmove north by 0,-1 cost 2\n");
    for (int i = 0; i < 64; i++)
        put(&text, "move leap by %d,%d cost %.9f\n", 1 + i % 8, 1 + i / 8,
            hypot(1 + i % 8, 1 + (i >> 3)));
    try_scenes(&text, 12);
}

TEST(footprints_about_one_and_two_words_wide) {
    static const int widths[] = {63, 64, 65, 127, 128, 129, 130};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        page text = {0};
        put(&text, "pose bar\n");
        for (int x = 0; x < widths[i]; x++) put(&text, "o");
        put(&text, "\nmove a by 1,0\nmove b by -1,0\nmove c by 0,1\nmove d by 0,-1\n");
        try_scenes(&text, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_of_about_64_ops),
        cmocka_unit_test(a_fan_of_leaps_at_one_speed),
        cmocka_unit_test(footprints_about_one_and_two_words_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
