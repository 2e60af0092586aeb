/* Counters, ground, heights, prices, angles and curves: in files, in the builder, under symmetry.
 */
#include "fixtures.h"
#include "random.h"

#include <math.h>

#define COUNTED "counter n 0..3\nflag f\n"

static const mistake mistakes[] = {
    {"counter", 1, 8, "the counter's name"},
    {"counter n", 1, 10, "the counter's range"},
    {"counter n 3", 1, 11, "the counter's range"},
    {"counter n 0..", 1, 11, "the counter's range"},
    {"counter n 2..1", 1, 11, "goes up"},
    {"counter n 0..3 start 4", 1, 22, "4 is out of range for 'n', which is 0..3"},
    {"counter n 0..3 start 1 start 1", 1, 24, "says 'start' twice"},
    {"counter n 0..3 wraps clamps", 1, 22, "not both"},
    {"counter n 0..3 wrap", 1, 16, "did you mean 'wraps'?"},
    {"flag f start 2", 1, 14, "out of range"},
    {"flag f\ncounter f 0..2", 2, 9, "already a counter"},
    {"flag and", 1, 6, "is a keyword"},
    {"flag cost", 1, 6, "is a keyword"},
    {"move m by 1,0 if key", 1, 18, "declares no 'counter' or 'flag'"},
    {"flag keys\nmove m by 1,0 if key", 2, 18, "did you mean 'keys'?"},
    {COUNTED "move m by 1,0 if", 3, 17, "a counter's name"},
    {COUNTED "move m by 1,0 if f and", 3, 23, "a counter's name"},
    {COUNTED "move m by 1,0 if f or n", 3, 20, "only by 'and'"},
    {COUNTED "move m by 1,0 if n == 1", 3, 20, "=, !=, <, <=, > or >="},
    {COUNTED "move m by 1,0 if n < 1.5", 3, 22, "a whole number"},
    {COUNTED "move m by 1,0 if n>4", 3, 20, "out of range"},
    {COUNTED "move m by 1,0 if not n = 1", 3, 24, "'not' takes only a name"},
    {COUNTED "move m by 1,0 if f if n", 3, 20, "says 'if' twice"},
    {COUNTED "move m by 1,0 then n", 3, 21, "=, += or -="},
    {COUNTED "move m by 1,0 then f = 2", 3, 24, "out of range"},
    {COUNTED "move m by 1,0 then toggle n", 3, 27, "only a flag"},
    {"move m by 1,0 while ~", 1, 15, "only a ride or a slide"},
    {"move m by 1,0 onto", 1, 19, "a map's symbol"},
    {"move m by 1,0 onto a,,b", 1, 22, "a comma goes in quotes"},
    {"move m by 1,0 onto #", 1, 20, "'#' starts a comment"},
    {"move m by 1,0 onto a b", 1, 22, "or the end of the line, not 'b'"},
    {"move m by 1,0 rise 1", 1, 20, "a range of heights"},
    {"move m by 1,0 rise ..", 1, 20, "a range of heights"},
    {"move m by 1,0 rise 0...5", 1, 20, "a range of heights"},
    {"move m by 1,0 rise 1..-1", 1, 20, "goes up"},
    {"move m by 1,0 climb -1", 1, 21, "0 or more"},
    {"move m by 1,0 price 0,0", 1, 21, "max or mean"},
    {"move m by 1,0 price max", 1, 24, "whole numbers"},
    {"move m by 1,0 price max 0,0 ride", 1, 15, "only a plain move"},
    {"move m by 1,0,1 slide", 1, 1, "only a plain move can change layer"},
    {"move m by 1,0,", 1, 15, "layers"},
    {"move m by 1,0 curve 0.5,0", 1, 26, "X,Y,DEGREES"},
    {"pose a angle east", 1, 14, "degrees"},
    {"symmetry all\npose a angle 10\npose b angle 370", 3, 1, "look alike"},
    {COUNTED "touch k", 3, 8, "'then' and some effects"},
    {COUNTED "touch not k then f = 1", 3, 7, "takes no 'not'"},
    {COUNTED "touch k for flat then f = 1", 3, 13, "unknown pose"},
    {COUNTED "terrain D wall then f = 1", 3, 16, "'for', 'if' or the end"},
    {COUNTED "goal f", 3, 6, "'if' and a condition"},
    {COUNTED "goal if f\ngoal if n", 4, 1, "line 3 is another"},
};

TEST(a_mistake_gets_its_line_column_and_cause) {
    for (int i = 0; i < COUNT_OF(mistakes); i++) assert_mistake(mistakes[i]);
}

TEST(blanks_and_order_mean_nothing) {
    assert_same_piece(
        piece_from("move m by 1,0,-1 then a-b-=1 and a-b=-1 if a-b>=-1 onto a , b\n"
                   "counter a-b -1..1 clamps start 0"),
        piece_from("counter a-b -1..1 start 0 clamps\n"
                   "move m by 1 , 0 , -1 onto a,b if a-b >= -1 then a-b += -1 and a-b = -1"));
}

TEST(the_new_keywords_may_still_name_poses_moves_and_symbols) {
    assert_listing_has(
        piece_from("piece touch\npose if\npose angle facing east\nterrain if 2 for if\n"
                   "move from if -> angle by 1,0 from from onto cost"),
        "from if>angle 1,0 from [from] onto [cost]\nterrain [if] 2 pose 0\n");
}

TEST(counters_may_fill_32_bits_and_no_more) {
    gm_piece_free(piece_from("counter n -2147483648..2147483647"));
    gm_piece_free(piece_from("counter a 1..3\ncounter b 1..1431655765"));
    static const char text[] = "counter a 1..3\ncounter b 0..1431655765";
    gm_piece *piece = NULL;
    gm_error error;
    assert_int_equal(gm_piece_parse(text, strlen(text), NULL, &piece, &error), GM_TOO_LARGE);
    assert_mentions(error.message, "leaves 'b' room for 1431655765");
    assert_int_equal(error.line, 2);
}

TEST(images_that_differ_only_in_a_rule_are_all_kept) {
    static const char *const clauses[] = {"if f",   "then f = 1", "from a",  "onto a",
                                          "forced", "rise ..1",   "climb 1", "price max 0,0"};
    for (int i = 0; i < COUNT_OF(clauses); i++) {
        page text = {0};
        put(&text, "symmetry all\nflag f\nmove a by 1,0\nmove b by 1,0 %s", clauses[i]);
        gm_piece *piece = piece_from(text.text);
        assert_int_equal(gm_piece_move_count(piece), 8);
        gm_piece_free(piece);
        free(text.text);
    }
}

TEST(counters_symbols_and_headings_are_found) {
    gm_piece *piece = piece_from(COUNTED "pose a\npose b angle 350\npose c facing north\n"
                                         "terrain any-wall 2\nterrain z 2\ntouch z,k then f = 1");
    int32_t index = -1;
    gm_error error;
    assert_int_equal(gm_piece_find_counter(piece, "f", &index, NULL), GM_OK);
    assert_int_equal(index, 1);
    assert_int_equal(gm_piece_find_counter(piece, "g", &index, &error), GM_BAD_INPUT);
    assert_mentions(error.message, "expected n or f");
    assert_string_equal(gm_piece_symbol(piece, 0), "k");
    assert_string_equal(gm_piece_symbol(piece, 1), "z");
    assert_null(gm_piece_symbol(piece, 2));
    static const double angles[] = {0, 39, 41, -200, 745};
    static const int32_t poses[] = {1, 1, 2, 2, 1};
    for (int i = 0; i < COUNT_OF(angles); i++) {
        assert_int_equal(gm_piece_find_heading(piece, angles[i], &index, NULL), GM_OK);
        assert_int_equal(index, poses[i]);
    }
    assert_int_equal(gm_piece_find_heading(piece, NAN, &index, NULL), GM_BAD_INPUT);
    gm_piece_free(piece);
    piece = piece_named("walker", 0);
    assert_int_equal(gm_piece_find_heading(piece, 0, &index, &error), GM_BAD_INPUT);
    assert_mentions(error.message, "has no heading");
    gm_piece_free(piece);
}

/* Declares all that a piece has after its symmetry, so that the text is the writer's. */
static gm_status rebuild(const gm_piece *piece, const gm_allocator *allocator, gm_piece **copy) {
    gm_builder *builder = NULL;
    *copy = NULL;
    gm_status status = gm_builder_new("copy", GM_SYMMETRY_NONE, allocator, &builder, NULL);
    for (size_t i = 0; !status && gm_piece_pose(piece, i); i++)
        status = gm_builder_add_pose(builder, gm_piece_pose(piece, i), NULL);
    for (size_t i = 0; !status && gm_piece_counter(piece, i); i++)
        status = gm_builder_add_counter(builder, gm_piece_counter(piece, i), NULL);
    for (size_t i = 0; !status && gm_piece_move(piece, i); i++)
        status = gm_builder_add_move(builder, gm_piece_move(piece, i), NULL);
    for (size_t i = 0; !status && gm_piece_terrain(piece, i); i++)
        status = gm_builder_add_terrain_if(builder, *gm_piece_terrain(piece, i),
                                           gm_piece_terrain_condition(piece, i), NULL);
    for (size_t i = 0; !status && gm_piece_touch(piece, i); i++)
        status = gm_builder_add_touch(builder, gm_piece_touch(piece, i), NULL);
    if (!status) status = gm_builder_set_goal(builder, gm_piece_goal(piece), NULL);
    if (!status) status = gm_builder_finish(builder, copy, NULL);
    gm_builder_free(builder);
    return status;
}

static void assert_rebuilt(gm_piece *piece) {
    gm_piece *copy = NULL;
    assert_int_equal(rebuild(piece, NULL, &copy), GM_OK);
    assert_same_piece(piece_from(gm_piece_text(copy)), piece);
    gm_piece_free(copy);
}

static const char awkward[] =
    "symmetry all\ncounter n -2147483648..2147483647 start 0\npose a facing east angle 10\n"
    "move m by 1,0 from 'not' onto not 'not',',','a,b','''',' ',->,\" then n -= 2147483648\n"
    "move c by 1,1 curve 0.1,1e-20,-30 rise -1e-12..1e14 price mean 0,0\n"
    "touch 'not' for a if n then n = 5\nterrain not 2 if n < 0\ngoal if not n";

TEST(the_builder_makes_and_writes_whatever_a_file_can_say) {
    assert_rebuilt(piece_from(awkward));
    for (uint64_t seed = 0; seed < 1000; seed++) {
        dice rolls = dice_seeded(seed);
        assert_rebuilt(random_ruled_piece(&rolls));
    }
}

TEST(running_out_of_memory_anywhere_is_clean) {
    for (ledger book = {.fail_at = 1};; book = (ledger){.fail_at = book.fail_at + 1}) {
        gm_allocator allocator = ledger_allocator(&book);
        gm_piece *piece = NULL;
        gm_piece *copy = NULL;
        gm_status status = gm_piece_parse(awkward, strlen(awkward), &allocator, &piece, NULL);
        if (!status) status = rebuild(piece, &allocator, &copy);
        assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
        gm_piece_free(piece);
        gm_piece_free(copy);
        assert_int_equal(book.live_blocks, 0);
        if (status == GM_OK) break;
    }
}

TEST(a_refused_call_changes_nothing) {
    static const gm_test tests[] = {{1, GM_EQUAL, 0}, {0, (gm_comparison)6, 0}, {0, GM_LESS, 2}};
    static const gm_effect effects[] = {{-1, GM_SET, 0}, {0, (gm_change)3, 0}, {0, GM_SET, 1}};
    static const char *const symbols[] = {"k", NULL};
    gm_builder *builder = NULL;
    assert_int_equal(gm_builder_new(NULL, GM_SYMMETRY_NONE, NULL, &builder, NULL), GM_OK);
    gm_counter counters[5];
    for (int i = 0; i < 5; i++)
        counters[i] = (gm_counter){sizeof *counters, "f", 0, 1, 0, GM_REFUSES};
    counters[0].name = NULL;
    counters[1].min = 2;
    counters[2].start = 2;
    counters[3].overflow = (gm_overflow)3;
    for (int i = 0; i < 5; i++)
        assert_int_equal(gm_builder_add_counter(builder, &counters[i], NULL),
                         i < 4 ? GM_BAD_INPUT : GM_OK);
    gm_move moves[12];
    for (int i = 0; i < 12; i++) moves[i] = gm_move_defaults();
    for (int i = 0; i < 3; i++) {
        moves[i].condition = (gm_condition){&tests[i], 1};
        assert_int_equal(gm_builder_set_goal(builder, moves[i].condition, NULL), GM_BAD_INPUT);
    }
    moves[3].effects = (gm_effects){&effects[0], 1};
    moves[4].effects = (gm_effects){&effects[1], 1};
    moves[5].effects.count = moves[6].curve_count = 1;
    moves[7].onto_ground = (gm_ground){symbols, 2, false};
    moves[8].while_ground = (gm_ground){symbols, 1, false};
    moves[9].min_rise = NAN;
    moves[10].pricing = GM_PRICE_MEAN;
    moves[11].curve = &(gm_curve_point){0, INFINITY, 0};
    moves[11].curve_count = 1;
    for (int i = 0; i < 12; i++)
        assert_int_equal(gm_builder_add_move(builder, &moves[i], NULL), GM_BAD_INPUT);
    for (int i = 0; i < 4; i++) {
        gm_touch touch = gm_touch_defaults();
        touch.ground = (gm_ground){symbols, i != 0, i == 1};
        touch.effects = (gm_effects){&effects[2], i != 2};
        touch.pose = i == 3;
        assert_int_equal(gm_builder_add_touch(builder, &touch, NULL), GM_BAD_INPUT);
    }
    gm_piece *piece = NULL;
    assert_int_equal(gm_builder_finish(builder, &piece, NULL), GM_OK);
    gm_builder_free(builder);
    assert_same_piece(piece, piece_from("flag f"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_gets_its_line_column_and_cause),
        cmocka_unit_test(blanks_and_order_mean_nothing),
        cmocka_unit_test(the_new_keywords_may_still_name_poses_moves_and_symbols),
        cmocka_unit_test(counters_may_fill_32_bits_and_no_more),
        cmocka_unit_test(images_that_differ_only_in_a_rule_are_all_kept),
        cmocka_unit_test(counters_symbols_and_headings_are_found),
        cmocka_unit_test(the_builder_makes_and_writes_whatever_a_file_can_say),
        cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
        cmocka_unit_test(a_refused_call_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
