/* Which fast path each built-in piece takes, and that odd ground does not throw it off. A change
 * here loses no answer, but may lose most of the speed. */
#include "stage.h"

#include "api/planner.h"
#include "dice.h"
#include "program/program.h"

#include <stdio.h>

static const char *engine_of(stage *on) {
    return gmi_engine_at(gmi_planner_search(on->planner)->choice.engine)->name;
}

/* The quickest way that the tiles have to settle the piece's first plane. */
static const char *kernel_path_of(stage *on) {
    gmi_cache *cache = &gmi_planner_search(on->planner)->space.cache;
    const gmi_graph *graph = &gmi_cache_lower(cache, false)->graph;
    gmi_pace pace = {0};
    gmi_compiled compiled = {0};
    assert_true(gmi_pace_find(&pace, graph) && gmi_compile(&compiled, graph, &pace));
    const char *path = "general";
    for (size_t i = 0; i < compiled.ops.count; i++) {
        const gmi_op *op = &compiled.ops.items[i];
        if (op->kind == GMI_OP_CLOSE_FOLDED && op->target == 0) path = "folded";
        if (op->sweeps[0] == GMI_SWEEP_KING && op->target == 0) path = "king";
        if (op->kind == GMI_OP_CLOSE_HEADINGS) path = "headings";
        if (op->kind == GMI_OP_CLOSE_RIDES) path = "rides";
    }
    static const char *const visits[] = {NULL, "cross", "domino", "knight", "robot"};
    if (compiled.program.visit != GMI_VISIT_PROGRAM) path = visits[compiled.program.visit];
    gmi_compiled_release(cache->scene.allocator, &compiled);
    gmi_pace_release(cache->scene.allocator, &pace);
    return path;
}

static const char *engine_toward(stage *on, int32_t x, int32_t y) {
    on->goal = gm_at(x, y);
    assert_true(status_of(on) >= GM_OK);
    return engine_of(on);
}

TEST(each_built_in_piece_keeps_to_its_paths) {
    /* The engine for a near goal, for a far one and for a field, and the kernel's path. */
    static const char *const expected[] = {
        "walker: bitboard jumps tiles cross", "octile: jumps jumps tiles king",
        "king: bitboard jumps tiles king",    "knight: bitboard tiles tiles knight",
        "rook: rays rays rays rides",         "bishop: rays rays rays folded",
        "queen: rays rays rays rides",        "domino: bitboard tiles tiles domino",
        "log: bitboard tiles tiles folded",   "roller: bitboard tiles tiles general",
        "robot: bitboard tiles tiles robot",  "ice: slides slides tiles rides",
        "hex: tiles tiles tiles king"};
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(expected); i++) {
        char name[16];
        char found[80];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(expected[i], ":"), expected[i]);
        stage *on = stage_new(winding_map(200), name);
        on->start = gm_at(2, 20);
        const char *near = engine_toward(on, 5, 26);
        const char *far = engine_toward(on, 194, 150);
        gm_field_free(field_of(on, false));
        snprintf(found, sizeof found, "%s: %s %s %s %s", name, near, far, engine_of(on),
                 kernel_path_of(on));
        if (strcmp(found, expected[i]) != 0) print_error("%s, not %s\n", found, expected[i]);
        wrong += strcmp(found, expected[i]) != 0;
        stage_free(on);
    }
    assert_int_equal(wrong, 0);
}

TEST(a_walker_that_digs_is_a_cross_too) {
    stage *on = stage_new(winding_map(200), "piece digger\nsymmetry all\ncounter digs 0..3\n"
                                            "terrain any-wall 1\n"
                                            "move walk by 1,0 onto not any-wall\n"
                                            "move dig by 1,0 onto any-wall then digs += 1\n");
    on->start = gm_at(2, 20);
    assert_string_equal(engine_toward(on, 194, 150), "tiles");
    assert_string_equal(kernel_path_of(on), "cross");
    stage_free(on);
}

static void add_odd_corner(gm_map *map) {
    paint(map, (gm_rect){50, 58, 1, 1}, (gm_kind){NULL, 5, GM_NO_DIRECTION});
    paint(map, (gm_rect){52, 58, 1, 1}, (gm_kind){NULL, 1, GM_WEST});
    assert_ok(gm_map_add_fence(map, (gm_fence){{54, 58}, {55, 58}}, NULL));
    assert_ok(gm_map_add_link(map, (gm_link){{56, 58}, {58, 58}, 1}, NULL));
}

TEST(odd_ground_matters_only_to_a_plan_that_touches_it) {
    static const char *const pieces[][2] = {{"rook", "rays"}, {"domino", "bitboard"}};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = stage_new(open_map(60, 60), pieces[i][0]);
        on->goal = (gm_place){12, 0, 0};
        double plain = cost_of(on);
        add_odd_corner(on->map);
        assert_exactly(cost_of(on), plain);
        assert_string_equal(engine_of(on), pieces[i][1]);
        assert_ok(gm_map_add_fence(on->map, (gm_fence){{5, 0}, {6, 0}}, NULL));
        assert_true(cost_of(on) > plain);
        assert_string_equal(engine_of(on), "tiles");
        stage_free(on);
    }
}

/* Counted at the usual price, with nothing taken off, the detour would never be tried. */
TEST(a_few_cheap_cells_beside_the_way_are_found) {
    static const char *const pieces[][2] = {{"walker", "jumps"}, {"robot:turn=0.5", "tiles"}};
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        stage *on = stage_new(open_map(500, 40), pieces[i][0]);
        paint(on->map, (gm_rect){0, 0, 500, 40}, (gm_kind){NULL, 10, GM_NO_DIRECTION});
        gmi_planner_search(on->planner)->space.tuning.jumps_avoid_crowds = false;
        on->start = gm_at(0, 14);
        on->goal = gm_at(499, 14);
        assert_exactly(cost_of(on), 4990);
        paint(on->map, (gm_rect){200, 17, 14, 1}, (gm_kind){NULL, 1, GM_NO_DIRECTION});
        assert_true(cost_of(on) <= 4990 + 6 * 10 - 14 * 9 + 4 * 5);
        assert_string_equal(engine_of(on), pieces[i][1]);
        stage_free(on);
    }
}

TEST(thinly_scattered_walls_are_left_to_the_tiles) {
    stage *on = stage_new(open_map(600, 600), "octile");
    dice rolls = dice_seeded(1);
    for (int32_t i = 0; i < 1000; i++) {
        int32_t cell = (int32_t)dice_below(&rolls, 460 * 460);
        paint(on->map, (gm_rect){70 + cell % 460, 70 + cell / 460, 1, 1}, WALL);
    }
    paint(on->map, (gm_rect){540, 10, 1, 590}, WALL);
    on->start = gm_at(0, 599);
    char why[1000];
    assert_string_equal(engine_toward(on, 599, 599), "tiles");
    gmi_choice_describe(&gmi_planner_search(on->planner)->choice, why, sizeof why);
    assert_non_null(strstr(why, "jumps: it gave up"));
    on->start = gm_at(100, 100);
    assert_string_equal(engine_toward(on, 599, 599), "tiles");
    gmi_choice_describe(&gmi_planner_search(on->planner)->choice, why, sizeof why);
    assert_non_null(strstr(why, "jumps: the ground is crowded"));
    stage_free(on);
}

TEST(rays_take_a_link_of_whole_moves_and_hand_on_any_other) {
    stage *on = stage_new(winding_map(200), "rook");
    assert_ok(gm_map_add_link(on->map, (gm_link){{0, 50}, {199, 50}, 7.5}, NULL));
    assert_exactly(cost_of(on), 9.5);
    assert_string_equal(engine_of(on), "tiles");
    assert_ok(gm_map_add_link(on->map, (gm_link){{0, 60}, {199, 60}, 5}, NULL));
    assert_exactly(cost_of(on), 7);
    assert_string_equal(engine_of(on), "rays");
    stage_free(on);
}

TEST(the_bitboard_widens_its_window_and_then_hands_on) {
    stage *on = stage_new(open_map(300, 300), "robot");
    on->start = gm_at(148, 150);
    on->goal = gm_at(152, 150);
    paint(on->map, (gm_rect){150, 140, 1, 21}, WALL);
    assert_exactly(cost_of(on), 4 + 22 + 3);
    assert_string_equal(engine_of(on), "bitboard");
    paint(on->map, (gm_rect){150, 50, 1, 201}, WALL);
    assert_exactly(cost_of(on), 4 + 202 + 3);
    assert_string_equal(engine_of(on), "tiles");
    stage_free(on);
}

/* They all begin in one tile, so that the room there runs out again and again. */
TEST(links_that_join_many_are_taken_in_without_lowering_again) {
    enum { SIDE = 128, ADDED = 700 };
    stage *on = stage_new(open_map(SIDE, SIDE), "walker");
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        gm_cell cell = {i % SIDE, i / SIDE};
        assert_ok(gm_map_add_link(on->map, (gm_link){cell, cell, 1}, NULL));
    }
    assert_exactly(cost_of(on), 2 * (SIDE - 1));
    const gmi_lowered *lowered = &gmi_planner_search(on->planner)->space.cache.lowered[0];
    uint64_t version = lowered->version;
    for (int32_t i = 0; i < ADDED; i++) {
        on->start = gm_at(i % 16, i / 16 % 16);
        on->goal = gm_at(SIDE - 1 - i % 50, SIDE - 1 - i / 50);
        gm_link link = {{on->start.x, on->start.y}, {on->goal.x, on->goal.y}, 1};
        assert_ok(gm_map_add_link(on->map, link, NULL));
        assert_exactly(cost_of(on), 1);
    }
    assert_true(lowered->version - version <= 1);
    for (int32_t i = 0; i < ADDED; i += 7) {
        on->start = gm_at(i % 16, i / 16 % 16);
        on->goal = gm_at(SIDE - 1 - i % 50, SIDE - 1 - i / 50);
        assert_exactly(cost_of(on), 1);
    }
    stage_free(on);
}

static bool second_time(void *calls) {
    return ++*(int *)calls > 1;
}

TEST(a_long_search_of_slides_can_be_cancelled) {
    stage *on = stage_new(open_map(600, 600), "ice");
    dice rolls = dice_seeded(1);
    for (int32_t i = 0; i < 30000; i++) {
        int32_t cell = (int32_t)dice_below(&rolls, 600 * 600);
        paint(on->map, (gm_rect){cell % 600, cell / 600, 1, 1}, WALL);
    }
    paint(on->map, (gm_rect){100, 100, 3, 3}, GROUND);
    on->start = gm_at(101, 101);
    paint(on->map, (gm_rect){299, 299, 3, 3}, GROUND);
    on->goal = gm_at(300, 300); /* nothing stops a slide there */
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    assert_string_equal(engine_of(on), "slides");
    int calls = 0;
    on->query.cancel = second_time;
    on->query.cancel_context = &calls;
    assert_int_equal(status_of(on), GM_CANCELLED);
    stage_free(on);
}

TEST(a_skater_on_enough_ice_is_searched_as_slides) {
    enum { SIDE = 150 };
    stage *on = stage_new(open_map(SIDE, SIDE),
                          "piece skater\nsymmetry all\nmove go by 1,0 slide while ~\n");
    assert_string_equal(engine_toward(on, 90, 90), "tiles");
    dice rolls = dice_seeded(1);
    for (int32_t i = 1; i < SIDE * SIDE; i++) {
        gm_rect cell = {i % SIDE, i / SIDE, 1, 1};
        if (dice_percent(&rolls, cell.y < SIDE / 2 ? 90 : 30))
            paint(on->map, cell,
                  dice_percent(&rolls, 8) ? WALL : (gm_kind){"~", 1, GM_NO_DIRECTION});
    }
    gm_field *field = field_of(on, false);
    for (int i = 0; i < 100; i++) {
        int32_t cell = (int32_t)dice_below(&rolls, SIDE * SIDE);
        assert_string_equal(engine_toward(on, cell % SIDE, cell / SIDE), "slides");
        double cost = 0;
        gm_planner_cost(on->planner, &on->query, &cost, NULL);
        assert_exactly(cost, gm_field_cost(field, on->goal));
    }
    gm_field_free(field);
    stage_free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_piece_keeps_to_its_paths),
        cmocka_unit_test(a_walker_that_digs_is_a_cross_too),
        cmocka_unit_test(odd_ground_matters_only_to_a_plan_that_touches_it),
        cmocka_unit_test(a_few_cheap_cells_beside_the_way_are_found),
        cmocka_unit_test(thinly_scattered_walls_are_left_to_the_tiles),
        cmocka_unit_test(a_skater_on_enough_ice_is_searched_as_slides),
        cmocka_unit_test(rays_take_a_link_of_whole_moves_and_hand_on_any_other),
        cmocka_unit_test(the_bitboard_widens_its_window_and_then_hands_on),
        cmocka_unit_test(links_that_join_many_are_taken_in_without_lowering_again),
        cmocka_unit_test(a_long_search_of_slides_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
