/* looks.c: a picture shows what its scene holds, in the right place. */
#include "studio.h"

#include "ledger.h"

#include <stdlib.h>
#include <string.h>

enum { CELL = 80 }; /* pixels, on a small map */
enum { WALL = 0x334052, FLOOR = 0xf3f4f6, BLUE = 0x1565c8, GREEN = 0x00875f, RED = 0xdc4a1a };

/* The colour of a cell, away from the marks at its middle. The map is found by its dark frame. */
static uint32_t colour_of(const bitmap *b, int x, int y) {
    for (int top = 0; top < b->height; top++)
        for (int left = 0; left < b->width; left++)
            if (pixel_at(b, left, top) == WALL)
                return pixel_at(b, left + x * CELL + CELL / 4, top + y * CELL + CELL / 5);
    fail_msg("the picture has no frame");
    return 0;
}

static bool is_amber(uint32_t colour) {
    return colour >> 16 > 0xf0 && (colour & 0xff) < 0xa0;
}

static double lightness(uint32_t colour) {
    return 0.2126 * (colour >> 16) + 0.7152 * (colour >> 8 & 0xff) + 0.0722 * (colour & 0xff);
}

static void a_plan_shows_its_ends_and_what_its_turn_sweeps(void **state) {
    (void)state;
    studio s;
    studio_open(&s,
                map_of("......\n"
                       "####..\n"
                       ".####.\n"
                       "#####.\n"
                       "#####.\n"),
                "domino");
    studio_add_plan(&s);
    bitmap b = read_png(&s.scene);
    assert_int_equal(colour_of(&b, 0, 0), BLUE);
    assert_int_equal(colour_of(&b, 1, 0), BLUE);
    assert_int_equal(colour_of(&b, 5, 3), GREEN);
    assert_int_equal(colour_of(&b, 3, 1), WALL);
    assert_int_equal(colour_of(&b, 0, 2), FLOOR);
    assert_true(is_amber(colour_of(&b, 4, 1)));
    svg *read = read_svg(&s.scene);
    assert_non_null(strstr(read->text, "swept by a turn"));
    assert_null(strstr(read->text, "terrain"));
    assert_null(strstr(read->elements, "animate"));
    free(read);
    free(b.rgb);
    studio_close(&s);
}

static void an_animation_lands_on_each_cell_of_the_plan(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of("..\n#.\n"), "walker");
    studio_add_plan(&s);
    s.scene.animate = true;
    free(read_svg(&s.scene));
    gm_picture *picture;
    assert_int_equal(gm_draw(&s.scene, GM_SVG, NULL, &picture, NULL), GM_OK);
    /* Cells are 40 across, from 33,36, and the piece rests at each end. */
    assert_non_null(strstr(gm_picture_bytes(picture), "values=\"53 56;53 56;93 56;93 96;93 96\""));
    gm_picture_free(picture);
    studio_close(&s);
}

static void heat_darkens_with_cost_so_that_it_reads_without_hue(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of("..........#.\n"), "walker");
    studio_add_field(&s);
    s.scene.query = NULL;
    bitmap b = read_png(&s.scene);
    for (int x = 1; x < 10; x++)
        assert_true(lightness(colour_of(&b, x, 0)) < lightness(colour_of(&b, x - 1, 0)));
    svg *read = read_svg(&s.scene);
    assert_non_null(strstr(read->text, "cost|0|"));
    assert_non_null(strstr(read->text, "out of reach"));
    free(read);
    free(b.rgb);
    studio_close(&s);
}

static void walls_in_the_way_are_marked_and_no_others(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of(".#.\n###\n##.\n"), "walker");
    s.goal = gm_at(2, 0);
    assert_int_equal(
        gm_planner_why(s.planner, &s.query, &s.scene.obstacles, &s.scene.obstacle_count, NULL),
        GM_OK);
    bitmap b = read_png(&s.scene);
    assert_int_equal(colour_of(&b, 1, 0), RED);
    assert_int_equal(colour_of(&b, 1, 1), WALL);
    free(b.rgb);
    studio_close(&s);
}

static void an_area_shows_its_own_cells_and_numbers(void **state) {
    (void)state;
    gm_map *map = map_of("#####\n###.#\n#####\n");
    gm_scene scene = gm_scene_defaults();
    scene.map = map;
    scene.area = (gm_rect){3, 1, 100, 100};
    bitmap b = read_png(&scene);
    assert_int_equal(colour_of(&b, 0, 0), FLOOR);
    assert_int_equal(colour_of(&b, 1, 0), WALL);
    svg *read = read_svg(&scene);
    assert_non_null(strstr(read->text, "|3|4|1|2|"));
    free(read);
    free(b.rgb);
    gm_map_free(map);
}

static void a_sheet_names_every_pose_and_move_of_every_built_in(void **state) {
    (void)state;
    for (size_t i = 0; gm_builtin_name(i); i++) {
        gm_piece *piece;
        assert_int_equal(gm_piece_named(gm_builtin_name(i), 0, NULL, &piece, NULL), GM_OK);
        gm_scene scene = gm_scene_defaults();
        scene.piece = piece;
        svg *read = read_svg(&scene);
        size_t cards = 0;
        for (const char *at = read->text; (at = strstr(at, "|cost ")) != NULL; at++) cards++;
        assert_int_equal(cards, gm_piece_move_count(piece));
        for (size_t k = 0; k < gm_piece_pose_count(piece); k++)
            assert_non_null(strstr(read->text, gm_piece_pose(piece, k)->name));
        free(read);
        gm_piece_free(piece);
    }
}

/* Random walls are the hardest thing to compress. */
static void a_noisy_map_of_2000_by_2000_stays_under_two_megabytes(void **state) {
    (void)state;
    enum { SIDE = 2000 };
    uint8_t *walls = must_allocate(SIDE, SIDE);
    uint32_t dice = 1;
    for (int i = 2 * SIDE; i < (SIDE - 2) * SIDE; i++) {
        dice = dice * 1664525 + 1013904223;
        walls[i] = dice >> 30 == 0;
    }
    gm_map *map;
    assert_int_equal(gm_map_from_walls(walls, SIDE, SIDE, SIDE, NULL, &map, NULL), GM_OK);
    studio s;
    studio_open(&s, map, "walker");
    studio_add_plan(&s);
    studio_add_field(&s);
    s.scene.animate = true;
    svg *read = read_svg(&s.scene);
    bitmap b = read_png(&s.scene);
    assert_in_range(read->bytes, 100000, 2000000);
    assert_in_range(b.bytes, 100000, 2000000);
    assert_in_range(b.width, SIDE, SIDE + 200);
    free(read);
    free(b.rgb);
    free(walls);
    studio_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_shows_its_ends_and_what_its_turn_sweeps),
        cmocka_unit_test(an_animation_lands_on_each_cell_of_the_plan),
        cmocka_unit_test(heat_darkens_with_cost_so_that_it_reads_without_hue),
        cmocka_unit_test(walls_in_the_way_are_marked_and_no_others),
        cmocka_unit_test(an_area_shows_its_own_cells_and_numbers),
        cmocka_unit_test(a_sheet_names_every_pose_and_move_of_every_built_in),
        cmocka_unit_test(a_noisy_map_of_2000_by_2000_stays_under_two_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
