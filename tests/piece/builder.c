/* Pieces from plain calls. */
#include "fixtures.h"
#include "random.h"

#include <math.h>

static gm_builder *new_builder(gm_symmetry symmetry) {
    gm_builder *builder = NULL;
    assert_int_equal(gm_builder_new("made", symmetry, NULL, &builder, NULL), GM_OK);
    return builder;
}

static gm_piece *finished(gm_builder *builder) {
    gm_piece *piece = NULL;
    assert_int_equal(gm_builder_finish(builder, &piece, NULL), GM_OK);
    gm_builder_free(builder);
    return piece;
}

TEST(calls_make_what_a_file_makes) {
    gm_builder *builder = new_builder(GM_SYMMETRY_ALL);
    gm_move move = gm_move_defaults();
    move.name = "go";
    move.dx = 1;
    move.kind = GM_RIDE;
    assert_int_equal(gm_builder_add_move(builder, &move, NULL), GM_OK);
    assert_same_piece(finished(builder), piece_named("rook", 0));
}

TEST(cells_are_sorted_and_repeats_dropped) {
    enum { SIDE = 12, CELLS = SIDE * SIDE };
    gm_cell cells[2 * CELLS];
    for (int i = 0; i < 2 * CELLS; i++) cells[i] = (gm_cell){i * 7 % CELLS / SIDE, i * 7 % SIDE};
    gm_builder *builder = new_builder(GM_SYMMETRY_NONE);
    gm_pose pose = gm_pose_defaults();
    pose.cells = cells;
    pose.cell_count = sizeof cells / sizeof *cells;
    assert_int_equal(gm_builder_add_pose(builder, &pose, NULL), GM_OK);
    gm_piece *piece = finished(builder);
    const gm_pose *kept = gm_piece_pose(piece, 0);
    assert_int_equal(kept->cell_count, CELLS);
    for (int i = 0; i < CELLS; i++) assert_int_equal(kept->cells[i].y * SIDE + kept->cells[i].x, i);
    gm_piece_free(piece);
}

TEST(a_refused_call_changes_nothing) {
    gm_builder *builder = new_builder(GM_SYMMETRY_NONE);
    gm_pose poses[5];
    gm_move moves[8];
    for (int i = 0; i < 5; i++) poses[i] = gm_pose_defaults();
    for (int i = 0; i < 8; i++) moves[i] = gm_move_defaults();
    poses[0].size = 0;
    poses[1].facing = (gm_direction)9;
    poses[2].cell_count = poses[3].cell_count = poses[4].cell_count = 1;
    poses[3].cells = poses[4].cells = &(gm_cell){1, 1};
    poses[4].anchored = true;
    moves[0].to = 1;
    moves[1].cost = NAN;
    moves[2].kind = (gm_move_kind)3;
    moves[3].rows = (gm_rows)5;
    moves[4].clear_count = 1;
    moves[5].name = "two words";
    moves[6].kind = moves[7].kind = GM_RIDE;
    moves[6].dx = moves[7].dx = 1;
    moves[6].min_steps = 0;
    moves[7].max_steps = -1;
    for (const gm_pose *pose = poses; pose < poses + COUNT_OF(poses); pose++)
        assert_int_equal(gm_builder_add_pose(builder, pose, NULL), GM_BAD_INPUT);
    for (const gm_move *move = moves; move < moves + COUNT_OF(moves); move++)
        assert_int_equal(gm_builder_add_move(builder, move, NULL), GM_BAD_INPUT);
    static const gm_terrain_rule prices[] = {
        {NULL, 1, 0}, {"", 1, 0}, {"\n", 1, 0}, {"~", -1, 0}, {"~", 1, 1}};
    for (const gm_terrain_rule *rule = prices; rule < prices + COUNT_OF(prices); rule++)
        assert_int_equal(gm_builder_add_terrain(builder, *rule, NULL), GM_BAD_INPUT);
    assert_same_piece(finished(builder), piece_from("piece empty"));
}

TEST(awkward_symbols_and_costs_survive_the_text) {
    static const gm_terrain_rule prices[] = {
        {"#", 1.0 / 3, GM_ANY_POSE}, {"'", 1e-300, 0},         {" ", 1e15, 0}, {"a' b", GM_WALL, 0},
        {"\"x\"", 0.1, 0},           {"\xE2\x96\x88", 2.5, 0}, {",", 3, 0},    {"->", 4, 0}};
    gm_builder *builder = new_builder(GM_SYMMETRY_NONE);
    for (const gm_terrain_rule *rule = prices; rule < prices + COUNT_OF(prices); rule++)
        assert_int_equal(gm_builder_add_terrain(builder, *rule, NULL), GM_OK);
    gm_piece *piece = finished(builder);
    gm_piece *again = piece_from(gm_piece_text(piece));
    for (int i = 0; i < COUNT_OF(prices); i++)
        assert_true(gm_piece_terrain(again, i)->cost == prices[i].cost);
    assert_same_piece(piece, again);
}

TEST(the_text_of_any_piece_makes_it_again) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        dice rolls = dice_seeded(seed);
        assert_text_makes_it_again(random_piece(&rolls, true));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_make_what_a_file_makes),
        cmocka_unit_test(cells_are_sorted_and_repeats_dropped),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(awkward_symbols_and_costs_survive_the_text),
        cmocka_unit_test(the_text_of_any_piece_makes_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
