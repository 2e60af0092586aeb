#include "figure/figure.h"

#include "figure/font.h"

#include <math.h>

gmd_figure gmd_figure_in(gmi_memory *memory) {
    gmi_buffer empty = {.memory = memory};
    return (gmd_figure){.memory = memory,
                        .shapes = empty,
                        .vertices = empty,
                        .letters = empty,
                        .frames = empty,
                        .title = empty,
                        .window = GMD_UNCLIPPED,
                        .actor = GMD_STILL};
}

void gmd_figure_free(gmd_figure *figure) {
    for (size_t i = 0; i < GMD_MOST_PANELS; i++)
        gmi_release(&figure->memory->allocator, figure->mosaics[i].tiles);
    gmi_buffer_free(&figure->shapes);
    gmi_buffer_free(&figure->vertices);
    gmi_buffer_free(&figure->letters);
    gmi_buffer_free(&figure->frames);
    gmi_buffer_free(&figure->title);
}

static void add_shape(gmd_figure *figure, gmd_shape shape) {
    shape.window = figure->window;
    shape.actor = figure->actor;
    gmi_buffer_add(&figure->shapes, &shape, sizeof shape);
}

void gmd_path(gmd_figure *figure, gmd_style style) {
    size_t first = GMI_BUFFER_COUNT(figure->vertices, gmd_vertex);
    add_shape(figure, (gmd_shape){.kind = GMD_PATH, .first = first, .style = style});
}

static void add_vertex(gmd_figure *figure, gmd_vertex vertex) {
    gmi_buffer_add(&figure->vertices, &vertex, sizeof vertex);
    if (figure->memory->failed) return;
    gmd_shape *shapes = figure->shapes.items;
    shapes[GMI_BUFFER_COUNT(figure->shapes, gmd_shape) - 1].count++;
}

void gmd_move_to(gmd_figure *figure, gmd_point at) {
    add_vertex(figure, (gmd_vertex){at, true});
}

void gmd_line_to(gmd_figure *figure, gmd_point at) {
    add_vertex(figure, (gmd_vertex){at, false});
}

void gmd_segment(gmd_figure *figure, gmd_point from, gmd_point to) {
    gmd_move_to(figure, from);
    gmd_line_to(figure, to);
}

void gmd_rectangle(gmd_figure *figure, gmd_box box) {
    gmd_point corner = {box.x, box.y};
    gmd_segment(figure, corner, gmd_offset(corner, box.width, 0));
    gmd_line_to(figure, gmd_offset(corner, box.width, box.height));
    gmd_line_to(figure, gmd_offset(corner, 0, box.height));
}

void gmd_polygon(gmd_figure *figure, gmd_point centre, double radius, int corners, double turn) {
    for (int i = 0; i < corners; i++) {
        double angle = 2 * GMD_PI * (turn + (double)i / corners);
        gmd_point corner = gmd_offset(centre, radius * cos(angle), radius * sin(angle));
        add_vertex(figure, (gmd_vertex){corner, i == 0});
    }
}

void gmd_chevron(gmd_figure *figure, gmd_point centre, gmd_point toward, double size) {
    double length = hypot(toward.x, toward.y);
    if (length == 0) return;
    double dx = toward.x / length * size, dy = toward.y / length * size;
    gmd_point back = gmd_offset(centre, -dx / 2, -dy / 2);
    gmd_segment(figure, gmd_offset(back, dy, -dx), gmd_offset(centre, dx / 2, dy / 2));
    gmd_line_to(figure, gmd_offset(back, -dy, dx));
}

void gmd_text(gmd_figure *figure, gmd_point at, gmd_font font, const char *text, double room) {
    size_t first = figure->letters.length;
    bool cut = gmd_text_width(text, font) > room;
    if (cut) room -= gmd_text_width("...", font);
    while (*text) {
        const char *letter = text;
        room -= gmd_advance(gmd_next_character(&text), font);
        if (cut && room < 0) break;
        gmi_buffer_add(&figure->letters, letter, (size_t)(text - letter));
    }
    if (cut) gmi_buffer_put(&figure->letters, "...");
    gmi_buffer_add(&figure->letters, "", 1);
    add_shape(figure, (gmd_shape){.kind = GMD_TEXT, .first = first, .font = font, .at = at});
}

void gmd_place_mosaic(gmd_figure *figure, size_t index) {
    add_shape(figure, (gmd_shape){.kind = GMD_MOSAIC, .first = index});
}

size_t gmd_mosaic_runs(const gmd_mosaic *mosaic) {
    size_t runs = 0;
    const uint8_t *tile = mosaic->tiles;
    for (int32_t y = 0; y < mosaic->rows; y++)
        for (int32_t x = 0; x < mosaic->columns; x++, tile++) runs += x == 0 || *tile != tile[-1];
    return runs;
}

double gmd_distance(gmd_point a, gmd_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

gmd_point gmd_on_curve(gmd_point from, gmd_point pull, gmd_point to, double share) {
    return gmd_between(gmd_between(from, pull, share), gmd_between(pull, to, share), share);
}
