/* Maps from memory, and edits to them. */
#include "../engine/stage.h"

static double cost_at(const gm_map *map, int32_t x, int32_t y) {
    return gm_map_cell(map, x, y).cost;
}

TEST(any_byte_but_zero_is_a_wall_at_every_width) {
    enum { STRIDE = 140 };
    uint8_t walls[2 * STRIDE];
    for (int i = 0; i < 2 * STRIDE; i++) walls[i] = i % 3 ? 0 : (uint8_t)(1 + i % 255);
    for (int32_t width = 1; width <= STRIDE; width++) {
        gm_map *map = NULL;
        int64_t count = 0;
        assert_ok(gm_map_from_walls(walls, width, 2, STRIDE, NULL, &map, NULL));
        for (int i = 0; i < 2 * width; i++) {
            bool is_wall = walls[i / width * STRIDE + i % width];
            assert_string_equal(gm_map_cell(map, i % width, i / width).symbol, is_wall ? "#" : ".");
            assert_exactly(cost_at(map, i % width, i / width), !is_wall);
            count += is_wall;
        }
        assert_int_equal(gm_map_wall_count(map), count);
        assert_int_equal(gm_map_width(map), width);
        assert_int_equal(gm_map_height(map), 2);
        gm_map_free(map);
    }
}

TEST(a_negative_stride_reads_rows_upward_and_the_rows_are_copied) {
    double costs[] = {1, 2, NAN, INFINITY, 0.5, NAN};
    gm_map *map = NULL;
    assert_ok(gm_map_from_costs(costs + 3, 2, 2, -3, NULL, &map, NULL));
    costs[0] = 9;
    assert_exactly(cost_at(map, 0, 0), GM_WALL);
    assert_exactly(cost_at(map, 1, 0), 0.5);
    assert_exactly(cost_at(map, 0, 1), 1);
    assert_string_equal(gm_map_cell(map, 1, 1).symbol, "");
    assert_int_equal(gm_map_wall_count(map), 1);
    gm_map_free(map);
}

TEST(plain_costs_need_no_kinds_in_a_new_map_or_in_edits) {
    enum { CELLS = 4 * GM_MAX_KINDS };
    double costs[CELLS];
    for (int i = 0; i < CELLS; i++) costs[i] = i + 1;
    costs[0] = 7;
    gm_map *maps[2] = {NULL, open_map(CELLS, 1)};
    assert_ok(gm_map_from_costs(costs, CELLS, 1, 0, NULL, &maps[0], NULL));
    for (int i = 0; i < CELLS; i++)
        paint(maps[1], (gm_rect){i, 0, 1, 1}, (gm_kind){0, costs[i], 0});
    for (int which = 0; which < 2; which++) {
        for (int i = 0; i < CELLS; i++) assert_exactly(cost_at(maps[which], i, 0), costs[i]);
        stage *on = stage_new(maps[which], "walker");
        assert_exactly(cost_of(on), CELLS * (CELLS + 1.0) / 2 - 1);
        paint(on->map, (gm_rect){5, 0, 1, 1}, WALL);
        assert_int_equal(status_of(on), GM_UNREACHABLE);
        stage_free(on);
    }
}

TEST(only_the_kinds_that_occur_are_read) {
    char symbol[] = "ford";
    const gm_kind kinds[] = {{NULL, NAN, 0}, {symbol, 2, GM_WEST}, {NULL, INFINITY, 0}};
    gm_map *map = NULL;
    assert_ok(gm_map_from_kinds((const uint8_t[]){1, 2}, 2, 1, 2, kinds, 3, NULL, &map, NULL));
    symbol[0] = 'l';
    assert_string_equal(gm_map_cell(map, 0, 0).symbol, "ford");
    assert_int_equal(gm_map_cell(map, 0, 0).arrow, GM_WEST);
    assert_string_equal(gm_map_cell(map, 1, 0).symbol, "");
    assert_exactly(cost_at(map, 1, 0), GM_WALL);
    gm_map_free(map);
}

TEST(the_outside_is_a_wall) {
    static const gm_cell outside[] = {{-1, 0}, {0, -1}, {3, 0}, {0, 2}, {INT32_MIN, INT32_MAX}};
    gm_map *map = open_map(3, 2);
    for (int i = 0; i < COUNT_OF(outside); i++)
        assert_exactly(cost_at(map, outside[i].x, outside[i].y), GM_WALL);
    assert_int_equal(gm_map_wall_count(map), 0);
    gm_map_free(map);
}

TEST(bad_rows_are_refused_by_name) {
    const uint8_t cells[] = {0, 0, 0, 1};
    gm_error error;
    gm_map *map = (gm_map *)&error;
    assert_refused(gm_map_from_walls(cells, 0, 2, 2, NULL, &map, &error), GM_BAD_INPUT, "0x2");
    assert_null(map);
    assert_refused(gm_map_from_walls(cells, 2, -1, 2, NULL, &map, &error), GM_BAD_INPUT, "2x-1");
    assert_refused(gm_map_from_walls(NULL, 2, 2, 2, NULL, &map, &error), GM_BAD_INPUT, "NULL");
    assert_refused(gm_map_from_walls(cells, 2, 2, 2, NULL, NULL, &error), GM_BAD_INPUT, "NULL");
    assert_refused(gm_map_from_costs((const double[]){1, -1}, 2, 1, 2, NULL, &map, &error),
                   GM_BAD_INPUT, "cell 1,0: a terrain cost is negative");
    assert_refused(gm_map_from_costs((const double[]){1, NAN}, 1, 2, 1, NULL, &map, &error),
                   GM_BAD_INPUT, "cell 0,1: a terrain cost is NaN");
    assert_refused(gm_map_from_costs((const double[]){2e15}, 1, 1, 1, NULL, &map, &error),
                   GM_TOO_LARGE, "1e15");
    assert_refused(gm_map_from_kinds(cells, 2, 2, 2, &GROUND, 1, NULL, &map, &error), GM_BAD_INPUT,
                   "cell 1,1: kind 1");
    assert_refused(gm_map_from_kinds(cells, 2, 2, 2, NULL, 2, NULL, &map, &error), GM_BAD_INPUT,
                   "NULL");
    assert_refused(gm_map_from_kinds(cells, 1, 1, 1, &GROUND, 257, NULL, &map, &error),
                   GM_TOO_LARGE, "256");
    assert_int_equal(gm_map_from_kinds(cells, 2, 2, 2, &GROUND, 1, NULL, &map, NULL), GM_BAD_INPUT);
    assert_null(map);
}

TEST(an_edit_changes_its_rectangle_alone) {
    gm_map *map = open_map(130, 4);
    paint(map, (gm_rect){60, 1, 69, 2}, WALL);
    paint(map, (gm_rect){64, 2, 1, 1}, GROUND);
    paint(map, (gm_rect){3, 3, 0, 1}, WALL);
    for (int32_t y = 0; y < 4; y++)
        for (int32_t x = 0; x < 130; x++)
            assert_exactly(cost_at(map, x, y),
                           x < 60 || x == 129 || y % 3 == 0 || (x == 64 && y == 2));
    assert_int_equal(gm_map_wall_count(map), 137);
    gm_map_free(map);
}

TEST(a_kind_that_is_gone_makes_room_for_another) {
    gm_map *map = open_map(GM_MAX_KINDS + 1, 1);
    gm_error error;
    for (int i = 1; i < GM_MAX_KINDS; i++) {
        const char symbol[] = {(char)('a' + i / 16), (char)('a' + i % 16), 0};
        paint(map, (gm_rect){i, 0, 1, 1}, (gm_kind){symbol, i, 0});
    }
    assert_refused(gm_map_set_cells(map, (gm_rect){0, 0, 1, 1}, WALL, &error), GM_TOO_LARGE,
                   "256 kinds");
    assert_exactly(cost_at(map, 0, 0), 1);
    paint(map, (gm_rect){9, 0, 1, 1}, GROUND);
    paint(map, (gm_rect){0, 0, 1, 1}, WALL);
    assert_int_equal(gm_map_wall_count(map), 1);
    assert_exactly(cost_at(map, 10, 0), 10);
    gm_map_free(map);
}

TEST(a_fence_is_the_same_from_either_side) {
    gm_map *map = open_map(70, 3);
    const gm_fence expected[] = {{{63, 0}, {64, 0}}, {{65, 1}, {65, 2}}};
    gm_fence fences[3] = {0};
    assert_ok(gm_map_add_fence(map, (gm_fence){{65, 2}, {65, 1}}, NULL));
    assert_ok(gm_map_add_fence(map, expected[1], NULL));
    assert_ok(gm_map_add_fence(map, expected[0], NULL));
    assert_int_equal(gm_map_fences(map, NULL, 0), 2);
    assert_int_equal(gm_map_fences(map, fences, 1), 2);
    assert_int_equal(fences[1].a.x, 0);
    assert_int_equal(gm_map_fences(map, fences, 3), 2);
    assert_memory_equal(fences, expected, sizeof expected);
    for (int twice = 0; twice < 2; twice++)
        assert_ok(gm_map_remove_fence(map, (gm_fence){{64, 0}, {63, 0}}, NULL));
    assert_int_equal(gm_map_fences(map, fences, 3), 1);
    assert_memory_equal(fences, expected + 1, sizeof *expected);
    gm_map_free(map);
}

TEST(removing_links_spares_those_that_go_the_other_way) {
    gm_map *map = open_map(3, 3);
    const gm_link links[] = {{{0, 0}, {2, 1}, 1}, {{2, 1}, {0, 0}, 0}, {{0, 0}, {2, 1}, 5}};
    gm_link left[2] = {0};
    for (int i = 0; i < COUNT_OF(links); i++) assert_ok(gm_map_add_link(map, links[i], NULL));
    assert_int_equal(gm_map_links(map, left, 2), 3);
    assert_ok(gm_map_remove_links(map, links[0].from, links[0].to, NULL));
    assert_int_equal(gm_map_links(map, left, 2), 1);
    assert_memory_equal(left, links + 1, sizeof *left);
    gm_map_free(map);
}

TEST(a_bad_edit_is_refused_by_name_and_leaves_the_map_as_it_was) {
    static const struct {
        gm_rect area;
        gm_kind kind;
        gm_status status;
        const char *words;
    } cells[] = {
        {{0, 0, 4, 2}, {"", -1, 0}, GM_BAD_INPUT, "negative"},
        {{0, 0, 4, 2}, {"", NAN, 0}, GM_BAD_INPUT, "NaN"},
        {{0, 0, 4, 2}, {"", 2e15, 0}, GM_TOO_LARGE, "1e15"},
        {{0, 0, 4, 2}, {"", 2, GM_NORTHEAST}, GM_BAD_INPUT, "arrow"},
        {{0, 0, 4, 2}, {"a symbol of all thirty-two bytes", 2, 0}, GM_TOO_LARGE, "31"},
        {{-1, 0, 2, 2}, {"", 2, 0}, GM_BAD_INPUT, "-1,0 is outside"},
        {{1, 3, 1, 1}, {"", 2, 0}, GM_BAD_INPUT, "the column comes first"},
        {{1, 0, -1, 2}, {"", 2, 0}, GM_BAD_INPUT, "negative size"},
        {{1, 0, 4, 2}, {"", 2, 0}, GM_BAD_INPUT, "4x2 at 1,0 reaches outside"},
        {{1, 1, 1, INT32_MAX}, {"", 2, 0}, GM_BAD_INPUT, "reaches outside"},
    };
    static const struct {
        gm_link link;
        gm_status status;
        const char *words;
    } links[] = {{{{0, 0}, {4, 1}, 0}, GM_BAD_INPUT, "4,1 is outside"},
                 {{{0, -1}, {3, 1}, 0}, GM_BAD_INPUT, "0,-1 is outside"},
                 {{{0, 0}, {3, 1}, -1}, GM_BAD_INPUT, "0,0:3,1 is negative"},
                 {{{0, 0}, {3, 1}, NAN}, GM_BAD_INPUT, "NaN"},
                 {{{0, 0}, {3, 1}, INFINITY}, GM_TOO_LARGE, "1e15"}};
    static const gm_fence apart[] = {{{0, 0}, {1, 1}}, {{0, 0}, {2, 0}}, {{1, 1}, {1, 1}}};
    stage *on = stage_new(open_map(4, 2), "walker");
    gm_map *map = on->map;
    gm_error error;
    for (int i = 0; i < COUNT_OF(cells); i++)
        assert_refused(gm_map_set_cells(map, cells[i].area, cells[i].kind, &error), cells[i].status,
                       cells[i].words);
    for (int i = 0; i < COUNT_OF(links); i++)
        assert_refused(gm_map_add_link(map, links[i].link, &error), links[i].status,
                       links[i].words);
    for (int i = 0; i < COUNT_OF(apart); i++) {
        assert_refused(gm_map_add_fence(map, apart[i], &error), GM_BAD_INPUT, "not neighbours");
        assert_refused(gm_map_remove_fence(map, apart[i], &error), GM_BAD_INPUT, "not neighbours");
    }
    assert_refused(gm_map_add_fence(map, (gm_fence){{3, 0}, {4, 0}}, &error), GM_BAD_INPUT, "4,0");
    assert_refused(gm_map_remove_links(map, (gm_cell){0, 0}, (gm_cell){0, 2}, &error), GM_BAD_INPUT,
                   "0,2 is outside");
    assert_refused(gm_map_set_cells(NULL, cells[0].area, WALL, &error), GM_BAD_INPUT, "NULL");
    assert_refused(gm_map_add_fence(NULL, apart[0], &error), GM_BAD_INPUT, "NULL");
    assert_refused(gm_map_add_link(NULL, links[0].link, &error), GM_BAD_INPUT, "NULL");

    for (int i = 0; i < 8; i++) assert_exactly(cost_at(map, i % 4, i / 4), 1);
    assert_int_equal(gm_map_fences(map, NULL, 0) + gm_map_links(map, NULL, 0), 0);
    assert_exactly(cost_of(on), 4);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_byte_but_zero_is_a_wall_at_every_width),
        cmocka_unit_test(a_negative_stride_reads_rows_upward_and_the_rows_are_copied),
        cmocka_unit_test(plain_costs_need_no_kinds_in_a_new_map_or_in_edits),
        cmocka_unit_test(only_the_kinds_that_occur_are_read),
        cmocka_unit_test(the_outside_is_a_wall),
        cmocka_unit_test(bad_rows_are_refused_by_name),
        cmocka_unit_test(an_edit_changes_its_rectangle_alone),
        cmocka_unit_test(a_kind_that_is_gone_makes_room_for_another),
        cmocka_unit_test(a_fence_is_the_same_from_either_side),
        cmocka_unit_test(removing_links_spares_those_that_go_the_other_way),
        cmocka_unit_test(a_bad_edit_is_refused_by_name_and_leaves_the_map_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
