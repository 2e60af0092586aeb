/* The shadows cast from a cell, against the line of sight to each cell in turn. */
#include "../piece/fixtures.h"
#include "dice.h"
#include "map/view.h"

enum { MOST_SIDE = 90 };

/* Returns how many cells are seen. */
static int compare_view(gmi_view *view, const gm_map *map, gm_cell eye, int32_t reach) {
    int seen = 0;
    gmi_view_cast(view, map, eye, 0);
    for (gm_cell at = {0, -1}; at.y <= map->height; at.y++) {
        for (at.x = -1; at.x <= map->width; at.x++) {
            bool sees = abs(at.x - eye.x) <= reach && abs(at.y - eye.y) <= reach &&
                        gm_map_sees(map, at, eye, 0);
            int shift = (at.x * 7 + at.y) & 63;
            if (sees != (gmi_view_row(view, (gm_cell){at.x - shift, at.y}) >> shift & 1))
                fail_msg("from %d,%d on %dx%d, %d,%d is %s", eye.x, eye.y, map->width, map->height,
                         at.x, at.y, sees ? "seen" : "hidden");
            seen += sees;
        }
    }
    return seen;
}

TEST(a_view_holds_exactly_the_cells_that_see_its_eye) {
    static const int per_thousand[] = {0, 3, 10, 30, 100, 300, 600};
    static uint8_t walls[MOST_SIDE * MOST_SIDE];
    gm_allocator allocator = gmi_allocator_or_default(NULL);
    int seen = 0;
    for (uint64_t seed = 0; seed < 1500 / THINNING; seed++) {
        dice rolls = dice_seeded(seed);
        int width = dice_between(&rolls, 1, seed % 5 ? MOST_SIDE : 3);
        int height = dice_between(&rolls, 1, seed % 7 ? MOST_SIDE : 3);
        int density = DICE_PICK(&rolls, per_thousand);
        for (int i = 0; i < width * height; i++) walls[i] = dice_below(&rolls, 1000) < density;
        gm_map *map = NULL;
        gmi_view view = {0};
        int32_t reach = seed % 3 ? INT32_MAX : dice_below(&rolls, 40);
        assert_int_equal(gm_map_from_walls(walls, width, height, width, NULL, &map, NULL), GM_OK);
        assert_true(gmi_view_reserve(&view, &allocator, map, reach));
        for (int i = 0; i < 3; i++) {
            gm_cell eye = {dice_below(&rolls, width), 0};
            eye.y = dice_below(&rolls, height);
            seen += compare_view(&view, map, eye, reach);
        }
        gmi_view_release(&view, &allocator);
        gm_map_free(map);
    }
    assert_true(seen > 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_holds_exactly_the_cells_that_see_its_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
