#include "studio.h"

#include "ledger.h"

#include <expat.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gm_map *map_of(const char *rows) {
    gm_kind kinds[128] = {['.'] = {".", 1, GM_NO_DIRECTION},
                          ['#'] = {"#", GM_WALL, GM_NO_DIRECTION},
                          ['~'] = {"~", 3, GM_NO_DIRECTION},
                          ['>'] = {">", 1, GM_EAST}};
    int32_t width = (int32_t)strcspn(rows, "\n"), height = (int32_t)strlen(rows) / (width + 1);
    gm_map *map;
    assert_int_equal(gm_map_from_kinds((const uint8_t *)rows, width, height, width + 1, kinds, 128,
                                       NULL, &map, NULL),
                     GM_OK);
    return map;
}

void studio_open(studio *s, gm_map *map, const char *piece) {
    *s = (studio){.map = map, .start = gm_at(0, 0), .scene = gm_scene_defaults()};
    s->goal = gm_at(gm_map_width(map) - 1, gm_map_height(map) - 1);
    s->query = gm_query_between(&s->start, &s->goal);
    assert_int_equal(strchr(piece, '\n')
                         ? gm_piece_parse(piece, strlen(piece), NULL, &s->piece, NULL)
                         : gm_piece_named(piece, 0, NULL, &s->piece, NULL),
                     GM_OK);
    assert_int_equal(gm_planner_new(map, s->piece, NULL, &s->planner, NULL), GM_OK);
    s->scene.map = map;
    s->scene.piece = s->piece;
    s->scene.query = &s->query;
}

void studio_add_plan(studio *s) {
    assert_int_equal(gm_planner_solve(s->planner, &s->query, &s->plan, NULL), GM_OK);
    s->scene.plan = s->plan;
}

void studio_add_field(studio *s) {
    gm_query from_start = s->query;
    from_start.goal_count = 0;
    assert_int_equal(gm_planner_field(s->planner, &from_start, &s->field, NULL), GM_OK);
    s->scene.field = s->field;
}

void studio_close(studio *s) {
    gm_field_free(s->field);
    gm_plan_free(s->plan);
    gm_planner_free(s->planner);
    gm_piece_free(s->piece);
    gm_map_free(s->map);
}

static void append(char *to, size_t size, const char *text, int length) {
    size_t used = strlen(to);
    assert_true(used + (size_t)length < size);
    snprintf(to + used, size - used, "%.*s", length, text);
}

static void on_text(void *context, const char *text, int length) {
    svg *read = context;
    if (length != 1 || *text != '\n') append(read->text, sizeof read->text, text, length);
}

static void on_element(void *context, const char *name, const char **attributes) {
    svg *read = context;
    append(read->elements, sizeof read->elements, name, (int)strlen(name));
    append(read->elements, sizeof read->elements, "|", 1);
    for (; *attributes; attributes += 2) {
        if (!strcmp(*attributes, "xlink:href")) continue;
        assert_null(strstr(attributes[1], "nan"));
        assert_null(strstr(attributes[1], "inf"));
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    on_text(context, "|", 1);
}

svg *read_svg(const gm_scene *scene) {
    gm_picture *picture;
    assert_int_equal(gm_draw(scene, GM_SVG, NULL, &picture, NULL), GM_OK);
    svg *read = must_allocate(1, sizeof *read);
    read->bytes = gm_picture_length(picture);
    assert_int_equal(strlen(gm_picture_bytes(picture)), read->bytes);
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, read);
    XML_SetElementHandler(parser, on_element, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    assert_int_equal(XML_Parse(parser, gm_picture_bytes(picture), (int)read->bytes, 1),
                     XML_STATUS_OK);
    XML_ParserFree(parser);
    gm_picture_free(picture);
    return read;
}

bitmap read_png(const gm_scene *scene) {
    gm_picture *picture;
    assert_int_equal(gm_draw(scene, GM_PNG, NULL, &picture, NULL), GM_OK);
    png_image image = {.version = PNG_IMAGE_VERSION};
    size_t bytes = gm_picture_length(picture);
    assert_true(png_image_begin_read_from_memory(&image, gm_picture_bytes(picture), bytes));
    image.format = PNG_FORMAT_RGB;
    bitmap read = {must_allocate((size_t)image.width * image.height, 3), (int)image.width,
                   (int)image.height, bytes};
    assert_true(png_image_finish_read(&image, NULL, read.rgb, 0, NULL));
    gm_picture_free(picture);
    return read;
}

uint32_t pixel_at(const bitmap *b, int x, int y) {
    assert_true(x >= 0 && x < b->width && y >= 0 && y < b->height);
    const uint8_t *pixel = b->rgb + 3 * ((size_t)y * (size_t)b->width + (size_t)x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}
