/* safety.c: strange text, odd scenes and failing memory never give a broken picture. */
#include "studio.h"

#include "ledger.h"

#include <stdlib.h>
#include <string.h>

static void expect_title(const char *title, const char *shown) {
    gm_map *map = map_of(".\n");
    gm_scene scene = gm_scene_defaults();
    scene.map = map;
    scene.title = "plain";
    svg *plain = read_svg(&scene);
    scene.title = title;
    svg *read = read_svg(&scene);
    assert_string_equal(read->elements, plain->elements);
    assert_memory_equal(read->text, shown, strlen(shown));
    free(read_png(&scene).rgb);
    free(plain);
    free(read);
    gm_map_free(map);
}

static void markup_in_a_title_stays_text(void **state) {
    (void)state;
    const char *titles[] = {"</title></text><script>alert(1)</script>", "a & b &amp; \"c\" ]]>",
                            "<!-- %s%n", "Gr\xc3\xb6\xc3\x9f \xe5\x9c\xb0\xe5\x9b\xb3"};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) expect_title(titles[i], titles[i]);
}

static void bytes_that_xml_forbids_are_replaced(void **state) {
    (void)state;
    const char *titles[] = {"x\x01",     "x\x1b[2J",      "x\xff",         "x\xc3",
                            "x\xc0\xbc", "x\xed\xa0\x80", "x\xef\xbf\xbf", "x\xf4\x90\x80\x80"};
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        expect_title(titles[i], "x\xef\xbf\xbd");
}

static void markup_in_a_piece_stays_text(void **state) {
    (void)state;
    const char *text = "piece p\nmove go by 1,0\nterrain <b>&\" 2\n";
    gm_piece *piece;
    assert_int_equal(gm_piece_parse(text, strlen(text), NULL, &piece, NULL), GM_OK);
    gm_scene scene = gm_scene_defaults();
    scene.piece = piece;
    svg *read = read_svg(&scene);
    assert_non_null(strstr(read->text, "terrain <b>&\" 2"));
    free(read);
    gm_piece_free(piece);
}

static void expect_refusal(gm_scene scene, const char *cause) {
    gm_picture *picture;
    gm_error error;
    assert_int_equal(gm_draw(&scene, GM_SVG, NULL, &picture, &error), GM_BAD_INPUT);
    assert_null(picture);
    assert_non_null(strstr(error.message, cause));
}

static void a_scene_that_makes_no_sense_is_refused_with_its_cause(void **state) {
    (void)state;
    expect_refusal((gm_scene){0}, "gm_scene_defaults");
    expect_refusal(gm_scene_defaults(), "a map or a piece");
    studio s, other;
    studio_open(&s, map_of("..\n..\n"), "robot");
    studio_open(&other, map_of(".\n"), "walker");
    studio_add_plan(&s);
    gm_scene scene = s.scene;
    scene.piece = NULL;
    expect_refusal(scene, "needs its piece");
    scene.piece = other.piece;
    expect_refusal(scene, "another piece");
    scene = s.scene;
    scene.area = (gm_rect){2, 0, 1, 1};
    expect_refusal(scene, "outside the map");
    s.goal.pose = 4;
    expect_refusal(s.scene, "pose");
    studio_close(&s);
    studio_close(&other);
}

static void far_places_and_thin_maps_are_drawn(void **state) {
    (void)state;
    const gm_cell sizes[] = {{1, 1}, {50000, 1}, {1, 50000}};
    const gm_cell far[] = {{INT32_MAX, INT32_MIN}, {-1, INT32_MAX}};
    const gm_place places[] = {{INT32_MIN, INT32_MAX, 0}, {INT32_MAX, 0, GM_BARE}};
    uint8_t *walls = must_allocate(50000, 1);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        gm_map *map;
        assert_int_equal(
            gm_map_from_walls(walls, sizes[i].x, sizes[i].y, sizes[i].x, NULL, &map, NULL), GM_OK);
        studio s;
        studio_open(&s, map, "robot");
        studio_add_plan(&s);
        s.query.starts = s.query.goals = places;
        s.query.blockers = s.scene.obstacles = far;
        s.query.start_count = s.query.goal_count = s.query.blocker_count = s.scene.obstacle_count =
            2;
        s.query.within = INT32_MAX;
        s.scene.animate = true;
        free(read_svg(&s.scene));
        free(read_png(&s.scene).rgb);
        studio_close(&s);
    }
    free(walls);
}

static void fail_each_allocation(const gm_scene *scene, gm_picture_format format) {
    for (size_t call = 1;; call++) {
        for (int for_good = 0; for_good < 2; for_good++) {
            ledger book = {.fail_at = call, .keep_failing = for_good};
            gm_allocator allocator = ledger_allocator(&book);
            gm_picture *picture;
            gm_status status = gm_draw(scene, format, &allocator, &picture, NULL);
            assert_int_equal(status, book.refusals ? GM_NO_MEMORY : GM_OK);
            assert_true((picture != NULL) == (status == GM_OK));
            gm_picture_free(picture);
            assert_int_equal(book.live_blocks, 0);
            if (book.refusals) continue;
            assert_true(call > 3);
            return;
        }
    }
}

static void a_failed_allocation_is_a_clean_error(void **state) {
    (void)state;
    const char *pieces[] = {"domino", "hex"};
    for (int i = 0; i < 2; i++) {
        gm_map *map = map_of("...~\n..>.\n#...\n");
        assert_int_equal(gm_map_add_fence(map, (gm_fence){{1, 2}, {2, 2}}, NULL), GM_OK);
        assert_int_equal(gm_map_add_link(map, (gm_link){{0, 0}, {3, 0}, 50}, NULL), GM_OK);
        studio s;
        studio_open(&s, map, pieces[i]);
        studio_add_plan(&s);
        studio_add_field(&s);
        s.query.allies = s.query.stops = s.scene.obstacles = &(gm_cell){0, 2};
        s.query.ally_count = s.query.stop_count = s.scene.obstacle_count = 1;
        s.scene.title = "everything";
        s.scene.animate = true;
        fail_each_allocation(&s.scene, GM_SVG);
        if (i == 0) fail_each_allocation(&s.scene, GM_PNG);
        gm_scene sheet = gm_scene_defaults();
        sheet.piece = s.piece;
        fail_each_allocation(&sheet, GM_SVG);
        studio_close(&s);
    }
}

static void a_failed_allocation_in_an_embedded_image_is_a_clean_error(void **state) {
    (void)state;
    uint8_t walls[101 * 101];
    for (size_t i = 0; i < sizeof walls; i++) walls[i] = i % 2;
    gm_map *map;
    assert_int_equal(gm_map_from_walls(walls, 101, 101, 101, NULL, &map, NULL), GM_OK);
    gm_scene scene = gm_scene_defaults();
    scene.map = map;
    svg *read = read_svg(&scene);
    assert_non_null(strstr(read->elements, "|image|"));
    fail_each_allocation(&scene, GM_SVG);
    free(read);
    gm_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_in_a_title_stays_text),
        cmocka_unit_test(bytes_that_xml_forbids_are_replaced),
        cmocka_unit_test(markup_in_a_piece_stays_text),
        cmocka_unit_test(a_scene_that_makes_no_sense_is_refused_with_its_cause),
        cmocka_unit_test(far_places_and_thin_maps_are_drawn),
        cmocka_unit_test(a_failed_allocation_is_a_clean_error),
        cmocka_unit_test(a_failed_allocation_in_an_embedded_image_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
