/* rules.c: a picture shows layers, counters, heights, curves and metres. */
#include "studio.h"

#include <stdlib.h>
#include <string.h>

enum { BLUE = 0x1565c8, RED = 0xdc4a1a };

static void assert_says(const gm_scene *scene, const char *words, bool wanted) {
    svg *read = read_svg(scene);
    if ((strstr(read->text, words) != NULL) != wanted) fail_msg("'%s' in %s", words, read->text);
    free(read);
}

static gm_map *floors_of(const char *rows, size_t count) {
    gm_map *floor = map_of(rows);
    const gm_map *floors[16];
    for (size_t i = 0; i < count; i++) floors[i] = floor;
    gm_map *map;
    assert_int_equal(gm_map_from_layers(floors, count, false, NULL, &map, NULL), GM_OK);
    gm_map_free(floor);
    return map;
}

static void a_counter_is_tagged_where_it_changes(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of("...~...\n"), "flag key\ntouch ~ then key = 1\nmove go by 1,0\n");
    studio_add_plan(&s);
    assert_says(&s.scene, "|~|", true);
    assert_says(&s.scene, "|key=1|", true);
    assert_says(&s.scene, "|key=0|", true);
    s.scene.area = (gm_rect){4, 0, 3, 1};
    assert_says(&s.scene, "key=", false);
    studio_close(&s);
}

static void layers_lie_side_by_side_unless_the_plan_enters_too_many(void **state) {
    (void)state;
    for (int32_t top = 1; top <= 8; top += 7) {
        studio s;
        studio_open(&s, floors_of("...\n", 9), "move go by 1,0\nmove up by 0,0,1\n");
        s.query.goal_layers = &top;
        studio_add_plan(&s);
        assert_says(&s.scene, "|layer 1 of 9|", top == 1);
        assert_says(&s.scene, "|to layer 1|", top == 1);
        assert_says(&s.scene, "with the route in all", top == 8);
        s.scene.layer = 5;
        assert_says(&s.scene, "|layer 5 of 9|", true);
        assert_says(&s.scene, "goal", false);
        s.scene.layer = 9;
        gm_picture *picture;
        assert_int_equal(gm_draw(&s.scene, GM_SVG, NULL, &picture, NULL), GM_BAD_INPUT);
        studio_close(&s);
    }
}

static void heights_are_written_and_keyed(void **state) {
    (void)state;
    gm_scene scene = gm_scene_defaults();
    gm_map *map = map_of("...\n");
    scene.map = map;
    assert_says(&scene, "height", false);
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, 3, 1};
    patch.heights = (const double[]){-4, 7.5, 30};
    assert_int_equal(gm_map_paste(map, &patch, NULL), GM_OK);
    assert_says(&scene, "|-4|7.5|30|", true);
    assert_says(&scene, "|height|-4|", true);
    gm_map_free(map);
}

static void axes_are_in_metres_where_there_is_a_resolution(void **state) {
    (void)state;
    gm_scene scene = gm_scene_defaults();
    gm_map *map = map_of("....\n....\n");
    scene.map = map;
    scene.resolution = 0.5;
    scene.origin_x = -1;
    scene.origin_y = 7;
    assert_says(&scene, "|-1 m||0 m||1 m||7 m||8 m|", true);
    gm_map_free(map);
}

/* The pixel at a point in cells, on a map of 80 pixels a cell whose corner is 33,36. */
static uint32_t colour_at(const gm_scene *scene, double x, double y) {
    bitmap b = read_png(scene);
    uint32_t colour = pixel_at(&b, (int)(66 + (x + 0.5) * 80), (int)(72 + (y + 0.5) * 80));
    free(b.rgb);
    return colour;
}

static void an_arc_is_drawn_as_an_arc(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of(".....\n.....\n.....\n.....\n.....\n"),
                "pose e facing east\npose s facing south\n"
                "move right e -> s by 4,4 curve 2.828427,1.171573,315\n");
    studio_add_plan(&s);
    assert_int_equal(colour_at(&s.scene, 1.531, 0.304), BLUE); /* a quarter of the way round */
    assert_int_not_equal(colour_at(&s.scene, 2, 2), BLUE);
    assert_says(&s.scene, "reversing", false);
    studio_close(&s);
}

static void reversing_is_a_hollow_red_line(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of("...\n"), "pose w facing west\nmove back by 2,0\n");
    studio_add_plan(&s);
    assert_int_equal(colour_at(&s.scene, 1, 0), 0xffffff);
    assert_int_equal(colour_at(&s.scene, 1, 0.05), RED);
    assert_says(&s.scene, "reversing", true);
    studio_close(&s);
}

static void waypoints_must_be_the_plans(void **state) {
    (void)state;
    studio s;
    studio_open(&s, map_of("..\n..\n"), "walker");
    studio_add_plan(&s);
    size_t waypoints[] = {0, 2};
    s.scene.waypoints = waypoints;
    s.scene.waypoint_count = 2;
    assert_says(&s.scene, "waypoint", true);
    waypoints[1] = 3;
    gm_picture *picture;
    assert_int_equal(gm_draw(&s.scene, GM_SVG, NULL, &picture, NULL), GM_BAD_INPUT);
    studio_close(&s);
}

/* Of two hexagons side by side, or one above the other, the shifted one lies further on. */
static void each_stagger_shifts_its_own_cells(void **state) {
    (void)state;
    const char *pieces[] = {"hex", "hex:even-rows", "hex:odd-columns", "hex:even-columns"};
    for (int i = 0; i < 4; i++) {
        studio s;
        studio_open(&s, map_of("#.\n..\n"), pieces[i]);
        s.scene.query = NULL;
        bool shifted = i % 2 == 1, columns = i >= 2;
        uint32_t corner = colour_at(&s.scene, columns ? 0.08 : -0.25, columns ? -0.25 : 0.08);
        uint32_t further = colour_at(&s.scene, columns ? 0.08 : 0.75, columns ? 0.75 : 0.08);
        assert_int_equal(shifted ? further : corner, 0x334052);
        assert_int_not_equal(shifted ? corner : further, 0x334052);
        studio_close(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_is_tagged_where_it_changes),
        cmocka_unit_test(layers_lie_side_by_side_unless_the_plan_enters_too_many),
        cmocka_unit_test(heights_are_written_and_keyed),
        cmocka_unit_test(axes_are_in_metres_where_there_is_a_resolution),
        cmocka_unit_test(an_arc_is_drawn_as_an_arc),
        cmocka_unit_test(reversing_is_a_hollow_red_line),
        cmocka_unit_test(waypoints_must_be_the_plans),
        cmocka_unit_test(each_stagger_shifts_its_own_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
