/* Pieces at the engine's inner thresholds, which random ones seldom hit, with the oracle as judge.
 */
#include "stage.h"
#include "trial.h"

static void try_scenes(page *text, int scenes) {
    gm_piece *piece = piece_from(text->text);
    record totals = {0};
    for (int i = 0; i < scenes; i += THINNING) {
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

/* Four headings close together. Each of these adds to such a piece, or just spoils it. */
TEST(pieces_that_turn_on_the_spot) {
    static const char *const extras[] = {
        "",
        "move about e -> w by 0,0 cost 1\nmove about s -> n by 0,0 cost 0\n",
        "move back e -> e by -1,0 cost 3\nmove back n -> n by 0,1 cost 0.5\n",
        "move back w -> w by 1,0\nmove back s -> s by 0,-1 clear 1,0\n",
        "move spin e -> s by 0,0 clear 1,1 cost 1\n",
        "move dash e -> e by 1,0 clear 0,1 cost 0.5\n",
        "move drift e -> e by 0,1 cost 4\n"};
    static const char *const poses[] = {"e", "s", "w", "n"};
    static const gm_cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 2 * COUNT_OF(extras); i++) {
        page text = {0};
        put(&text, "pose s facing south\npose w facing west\npose e facing east\n");
        put(&text, "pose n facing north\n%s", i % 2 ? "@o\n" : "");
        for (int way = 0; way < 4; way++) {
            const char *pose = poses[way];
            put(&text, "move go %s -> %s by %d,%d cost %d\n", pose, pose, steps[way].x,
                steps[way].y, 1 + i % 2 * way);
            for (int from = way + 1; from < way + 4; from += 2)
                put(&text, "move turn %s -> %s by 0,0 cost %d\n", poses[from % 4], pose, 2 + way);
        }
        put(&text, "%s", extras[i / 2]);
        try_scenes(&text, 6);
    }
}

static const char *const hexes[] = {"hex", "hex:even-rows", "hex:odd-columns", "hex:even-columns"};

/* Some get a move that takes no notice of the stagger, or that is for the other kind of layout. */
TEST(hexagons_in_every_layout) {
    static const char *const extras[] = {"", "move hop by 1,3 cost 3\n",
                                         "move run by 0,1 ride 1..3 cost 3\n",
                                         "move hop by -1,-1 on odd-columns cost 2\n"};
    for (int i = 0; i < COUNT_OF(hexes) * COUNT_OF(extras); i++) {
        gm_piece *hex = piece_named(hexes[i % COUNT_OF(hexes)], 0);
        page text = {0};
        put(&text, "%s%s", gm_piece_text(hex), extras[i / COUNT_OF(hexes)]);
        gm_piece_free(hex);
        try_scenes(&text, 5);
    }
}

TEST(hexagons_make_straight_for_the_goal) {
    for (int i = 0; i < COUNT_OF(hexes) * 4; i++) {
        stage *on = stage_new(open_map(640, 640), hexes[i / 4]);
        on->start = gm_at(20 + i % 2, 30 + i % 2);
        on->goal = gm_at(600 + i / 2 % 2, 590 + i / 2 % 2);
        gm_field *field = field_of(on, false);
        assert_exactly(cost_of(on), gm_field_cost(field, on->goal));
        assert_in_range(work_of(on, 1), 36, 250); /* of 1,600 tiles */
        gm_field_free(field);
        stage_free(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_of_about_64_ops),
        cmocka_unit_test(a_fan_of_leaps_at_one_speed),
        cmocka_unit_test(footprints_about_one_and_two_words_wide),
        cmocka_unit_test(pieces_that_turn_on_the_spot),
        cmocka_unit_test(hexagons_in_every_layout),
        cmocka_unit_test(hexagons_make_straight_for_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
