/* Layers, heights, pasted windows, inflation and mirrors, against plain arrays. */
#include "../engine/stage.h"
#include "map/mirror.h"

enum { WIDTH = 70, HEIGHT = 9, LAYERS = 2, CELLS = WIDTH * HEIGHT * LAYERS };

typedef struct model {
    gm_kind cells[CELLS];
    double heights[CELLS];
    gm_inflation inflation;
} model;

static gm_map *stacked_map(const gm_allocator *allocator) {
    gm_map *flat = open_map(WIDTH, HEIGHT);
    gm_map *map = NULL;
    assert_ok(
        gm_map_from_layers((const gm_map *[]){flat, flat}, LAYERS, true, allocator, &map, NULL));
    gm_map_free(flat);
    return map;
}

static double inflated_cost(const model *plain, int x, int y, int z) {
    const gm_inflation *how = &plain->inflation;
    double cost = plain->cells[(z * HEIGHT + y) * WIDTH + x].cost;
    double nearest = INFINITY;
    for (int row = 0; how->radius > 0 && row < HEIGHT; row++)
        for (int column = x > 8 ? x - 8 : 0; column < WIDTH && column <= x + 8; column++)
            if (plain->cells[(z * HEIGHT + row) * WIDTH + column].cost == GM_WALL)
                nearest = fmin(nearest, hypot(column - x, row - y));
    if (nearest > how->radius) return cost;
    double level = floor(252 * exp(-how->decay * fmax(nearest - how->inscribed, 0)));
    return cost * (1 + how->weight * level / 252);
}

static void assert_holds(const gm_map *map, const model *plain) {
    int64_t walls = 0;
    for (int i = 0; i < CELLS; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH % HEIGHT;
        int z = i / WIDTH / HEIGHT;
        gm_kind got = gm_map_cell_in(map, x, y, z);
        assert_string_equal(got.symbol, plain->cells[i].symbol);
        assert_int_equal(got.arrow, plain->cells[i].arrow);
        assert_true(fabs(got.cost - inflated_cost(plain, x, y, z)) <=
                    (plain->inflation.radius > 0 ? 0.00051 : 0));
        assert_exactly(gm_map_elevation(map, x, y, z), plain->heights[i]);
        uint64_t word = gmi_map_open_plane(map, z)[(size_t)y * map->row_words + (size_t)x / 64];
        assert_int_equal(word >> x % 64 & 1, got.cost != GM_WALL);
        walls += got.cost == GM_WALL;
    }
    assert_int_equal(gm_map_wall_count(map), walls);
}

static void paste_by_hand(model *plain, const gm_patch *patch) {
    for (int z = 0; z < LAYERS; z++) {
        for (int i = 0; i < patch->area.width * patch->area.height; i++) {
            int at = (z * HEIGHT + patch->area.y + i / patch->area.width) * WIDTH + patch->area.x +
                     i % patch->area.width;
            if ((patch->layer >= 0 && patch->layer != z) || (patch->mask && !patch->mask[i]))
                continue;
            if (patch->heights) plain->heights[at] = patch->heights[i];
            if (patch->spare_walls && plain->cells[at].cost == GM_WALL) continue;
            gm_kind kind = patch->costs ? (gm_kind){"", patch->costs[i], GM_NO_DIRECTION}
                                        : patch->kinds[patch->cells ? patch->cells[i] : 0];
            if (patch->keep_symbols)
                plain->cells[at].cost = kind.cost;
            else
                plain->cells[at] = kind;
        }
    }
}

static gm_status paste_at_random(dice *rolls, gm_map *map, model *plain, int prices) {
    static const gm_kind kinds[] = {{".", 1, GM_NO_DIRECTION},
                                    {"#", GM_WALL, GM_NO_DIRECTION},
                                    {">", 2, GM_EAST},
                                    {"", 1.5, 0}};
    uint8_t cells[CELLS];
    uint8_t mask[CELLS];
    double costs[CELLS];
    gm_patch patch = gm_patch_defaults();
    patch.area.x = dice_below(rolls, WIDTH);
    patch.area.y = dice_below(rolls, HEIGHT);
    patch.area.width = dice_between(rolls, 0, WIDTH - patch.area.x);
    patch.area.height = dice_between(rolls, 1, HEIGHT - patch.area.y);
    for (int i = 0; i < patch.area.width * patch.area.height; i++) {
        cells[i] = (uint8_t)(dice_percent(rolls, 80) ? 0 : dice_below(rolls, 4));
        mask[i] = dice_percent(rolls, 60);
        costs[i] = dice_below(rolls, prices) / 4.0;
    }
    if (dice_percent(rolls, 50)) {
        patch.costs = costs;
    } else {
        patch.cells = dice_percent(rolls, 70) ? cells : NULL;
        patch.kinds = patch.cells ? kinds : kinds + dice_below(rolls, 4);
        patch.kind_count = patch.cells ? 4 : 1;
    }
    if (dice_percent(rolls, 30)) patch.mask = mask;
    if (dice_percent(rolls, 20)) patch.heights = costs;
    patch.layer = dice_between(rolls, GM_EVERY_LAYER, LAYERS - 1);
    patch.spare_walls = dice_percent(rolls, 30);
    patch.keep_symbols = dice_percent(rolls, 30);
    gm_status status = gm_map_paste(map, &patch, NULL);
    if (status == GM_OK) paste_by_hand(plain, &patch);
    return status;
}

static gm_status inflate_at_random(dice *rolls, gm_map *map, model *plain) {
    gm_inflation how = gm_inflation_defaults();
    how.radius = dice_below(rolls, 16) / 2.0;
    how.inscribed = how.radius * dice_below(rolls, 3) / 4;
    how.decay = dice_below(rolls, 10) / 10.0;
    gm_status status = gm_map_inflate(map, &how, NULL);
    if (status == GM_OK) plain->inflation = how;
    return status;
}

TEST(every_edit_happens_whole_or_not_at_all_and_a_mirror_follows) {
    int failures = 0;
    int merged = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        dice rolls = dice_seeded(seed);
        ledger book = {0};
        gm_allocator allocator = ledger_allocator(&book);
        gm_map *map = stacked_map(&allocator);
        model *plain = must_allocate(1, sizeof *plain);
        for (int i = 0; i < CELLS; i++) plain->cells[i] = GROUND;
        gmi_mirror mirror = {0};
        for (int edit = 0; edit < 40; edit++) {
            book.fail_at =
                dice_percent(&rolls, 30) ? book.calls + 1 + (size_t)dice_below(&rolls, 12) : 0;
            book.refusals = 0;
            gm_status status = seed % 3 && dice_percent(&rolls, 15)
                                   ? inflate_at_random(&rolls, map, plain)
                                   : paste_at_random(&rolls, map, plain, seed % 2 ? 3000 : 30);
            assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
            failures += status != GM_OK;
            assert_holds(map, plain);
            book.fail_at = 0;
            if (gmi_mirror_update(&mirror, map, 300, &allocator) != GM_OK) continue;
            assert_int_equal(mirror.map->version, map->version);
            assert_holds(mirror.map, plain);
        }
        assert_true(mirror.map->version > 0);
        merged += map->own_costs != NULL;
        gmi_mirror_release(&mirror);
        gm_map_free(map);
        free(plain);
        assert_int_equal(book.live_blocks, 0);
    }
    assert_true(failures > 50 && merged > 5);
}

TEST(inflation_is_redone_only_near_an_edit_and_a_planner_follows) {
    stage *on = stage_new(open_map(200, 1), "walker");
    gm_inflation how = gm_inflation_defaults();
    how.radius = 2;
    how.decay = 0;
    on->goal.x = 99;
    assert_ok(gm_map_inflate(on->map, &how, NULL));
    assert_exactly(cost_of(on), 99);
    paint(on->map, (gm_rect){100, 0, 1, 1}, WALL);
    gm_rect changed = on->map->edits[on->map->version - 1];
    assert_true(changed.x == 98 && changed.width == 5);
    assert_exactly(cost_of(on), 97 + 2 * 3);
    paint(on->map, (gm_rect){100, 0, 1, 1}, GROUND);
    assert_exactly(cost_of(on), 99);
    stage_free(on);
}

TEST(a_cell_that_keeps_its_symbol_through_many_costs_obeys_its_rule_and_its_arrow) {
    enum { MANY = 600 };
    stage *on = stage_new(open_map(MANY + 1, 1), "terrain ~ 2\nsymmetry all\nmove step by 1,0\n");
    paint(on->map, (gm_rect){1, 0, MANY / 2, 1}, (gm_kind){"~", 1, GM_NO_DIRECTION});
    paint(on->map, (gm_rect){1 + MANY / 2, 0, MANY / 2, 1}, (gm_kind){">", 1, GM_EAST});
    double costs[MANY];
    double expected = 0;
    for (int i = 0; i < MANY; i++) {
        costs[i] = 3 + i;
        expected += i < MANY / 2 ? 2 : costs[i];
    }
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){1, 0, MANY, 1};
    patch.costs = costs;
    patch.keep_symbols = true;
    assert_ok(gm_map_paste(on->map, &patch, NULL));
    assert_exactly(cost_of(on), expected);
    on->start = gm_at(MANY, 0);
    on->goal = gm_at(MANY - 1, 0);
    assert_int_equal(status_of(on), GM_UNREACHABLE);
    stage_free(on);
}

TEST(a_fence_in_every_layer_is_listed_once_however_it_got_there) {
    gm_map *map = stacked_map(NULL);
    gm_fence fence = {{64, 3}, {65, 3}};
    gm_fence listed[2];
    int32_t layers[2];
    assert_ok(gm_map_add_fence_in(map, fence, 1, NULL));
    assert_true(gm_map_fence_layers(map, layers, 2) == 1 && layers[0] == 1);
    assert_ok(gm_map_add_fence_in(map, fence, 0, NULL));
    assert_true(gm_map_fence_layers(map, layers, 2) == 1 && layers[0] == GM_EVERY_LAYER);
    assert_ok(gm_map_remove_fence_in(map, fence, 1, NULL));
    assert_true(gm_map_fence_layers(map, layers, 2) == 1 && layers[0] == 0);
    assert_true(gm_map_fences(map, listed, 2) == 1 && listed[0].b.x == 65);
    assert_ok(gm_map_remove_fence(map, fence, NULL));
    assert_int_equal(gm_map_fences(map, NULL, 0), 0);
    gm_map_free(map);
}

TEST(stacked_maps_keep_their_fences_links_and_heights_in_their_own_layers) {
    gm_map *flat = open_map(WIDTH, HEIGHT);
    gm_map *two = stacked_map(NULL);
    gm_link link = {{0, 0}, {5, 5}, 2};
    gm_patch hill = gm_patch_defaults();
    hill.area = (gm_rect){3, 4, 1, 1};
    hill.heights = &(double){-2.5};
    assert_ok(gm_map_paste(flat, &hill, NULL));
    assert_ok(gm_map_add_link(flat, link, NULL));
    assert_ok(gm_map_add_link_in(two, link, 1, 0, NULL));
    assert_ok(gm_map_add_fence(two, (gm_fence){{1, 1}, {1, 2}}, NULL));
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        gm_allocator allocator = ledger_allocator(&book);
        gm_map *map = NULL;
        gm_status status =
            gm_map_from_layers((const gm_map *[]){two, flat}, 2, false, &allocator, &map, NULL);
        assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
        if (map) {
            book.fail_at = 0;
            int32_t links[2][2];
            int32_t fences[2];
            assert_true(gm_map_layers(map) == 3 && !gm_map_wraps(map));
            assert_true(gm_map_elevation(map, 3, 4, 2) == -2.5 &&
                        gm_map_elevation(map, 3, 4, 1) == 0);
            assert_true(gm_map_fence_layers(map, fences, 2) == 2 && fences[0] == 0 &&
                        fences[1] == 1);
            assert_int_equal(gm_map_link_layers(map, links, 2), 2);
            assert_true(links[0][0] == 1 && links[0][1] == 0 && links[1][0] == 2 &&
                        links[1][1] == 2);
            assert_ok(gm_map_remove_links_in(map, link.from, link.to, 1, 0, NULL));
            assert_true(gm_map_link_layers(map, links, 2) == 1 && links[0][0] == 2);
        }
        gm_map_free(map);
        assert_int_equal(book.live_blocks, 0);
        if (!status) break;
    }
    gm_map_free(flat);
    gm_map_free(two);
}

TEST(bad_layers_patches_and_inflations_are_refused_by_name) {
    gm_map *map = stacked_map(NULL);
    gm_map *small = open_map(2, 2);
    gm_map *made = NULL;
    gm_error error;
    assert_refused(
        gm_map_from_layers((const gm_map *[]){map, small}, 2, false, NULL, &made, &error),
        GM_BAD_INPUT, "layer 2 is 2x2, but layer 0 is 70x9");
    assert_refused(gm_map_add_fence_in(map, (gm_fence){{0, 0}, {1, 0}}, 2, &error), GM_BAD_INPUT,
                   "layers are 0 to 1");
    assert_refused(gm_map_add_link_in(map, (gm_link){{0, 0}, {1, 0}, 1}, 0, GM_EVERY_LAYER, &error),
                   GM_BAD_INPUT, "both or neither");
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){4, 5, 2, 1};
    patch.costs = (const double[]){2, -1};
    assert_refused(gm_map_paste(map, &patch, &error), GM_BAD_INPUT, "cell 5,5: a terrain cost");
    patch.heights = (const double[]){NAN, 0};
    assert_refused(gm_map_paste(map, &patch, &error), GM_BAD_INPUT, "cell 4,5: a height");
    assert_true(gm_map_cell(map, 4, 5).cost == 1 && !gm_map_has_heights(map));
    gm_inflation how = gm_inflation_defaults();
    how.radius = -1;
    assert_refused(gm_map_inflate(map, &how, &error), GM_BAD_INPUT, "radius");
    how.radius = 2000;
    assert_refused(gm_map_inflate(map, &how, &error), GM_TOO_LARGE, "1024");
    gm_map_free(map);
    gm_map_free(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edit_happens_whole_or_not_at_all_and_a_mirror_follows),
        cmocka_unit_test(inflation_is_redone_only_near_an_edit_and_a_planner_follows),
        cmocka_unit_test(
            a_cell_that_keeps_its_symbol_through_many_costs_obeys_its_rule_and_its_arrow),
        cmocka_unit_test(a_fence_in_every_layer_is_listed_once_however_it_got_there),
        cmocka_unit_test(stacked_maps_keep_their_fences_links_and_heights_in_their_own_layers),
        cmocka_unit_test(bad_layers_patches_and_inflations_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
