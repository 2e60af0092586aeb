/* paint.c: paints a figure into pixels, with smooth edges.
 *
 * Each fill or stroke first marks how much of each pixel it covers, and is then blended once, so
 * that a translucent path does not darken where it crosses itself.
 * Invariant: between shapes, `cover` is all zeros. */
#include "figure/font.h"
#include "output/output.h"

#include <math.h>

enum { SCANS = 8 }; /* for each row of pixels, when filling */

typedef struct span {
    int32_t from, to; /* `to` is excluded */
} span;

typedef struct canvas {
    gmd_image image;
    float *cover; /* a row has two spare columns, for edges on or past the right of the clip */
    span clip_x, clip_y;
    span dirty_x, dirty_y;
} canvas;

static span clamped(double from, double to, span limits) {
    return (span){(int32_t)fmin(fmax(floor(from), limits.from), limits.to),
                  (int32_t)fmin(fmax(ceil(to), limits.from), limits.to)};
}

static float *cover_row(const canvas *on, int32_t y) {
    return on->cover + (size_t)y * ((size_t)on->image.width + 2);
}

static gmd_point in_pixels(gmd_point at) {
    return (gmd_point){at.x * GMD_DENSITY, at.y * GMD_DENSITY};
}

static void blend(const canvas *on, int32_t x, int32_t y, gmd_colour colour, float share) {
    uint8_t *pixel = on->image.pixels + 3 * ((size_t)y * (size_t)on->image.width + (size_t)x);
    int alpha = (int)(share * (float)(colour & 0xff));
    for (int i = 0; i < 3; i++) {
        int ink = (int)(colour >> (24 - 8 * i) & 0xff);
        pixel[i] = (uint8_t)((ink * alpha + pixel[i] * (255 - alpha) + 127) / 255);
    }
}

/* A fill leaves in `cover` the change in winding at each pixel, which a running sum undoes. */
static void blend_cover(const canvas *on, gmd_colour colour, bool summed) {
    for (int32_t y = on->dirty_y.from; y < on->dirty_y.to; y++) {
        float *row = cover_row(on, y), sum = 0;
        for (int32_t x = on->dirty_x.from; x < on->dirty_x.to; x++) {
            sum = summed ? sum + row[x] : row[x];
            float share = fabsf(sum);
            if (share > 0.004F) blend(on, x, y, colour, share > 0.996F ? 1 : share);
            row[x] = 0;
        }
        row[on->dirty_x.to] = row[on->dirty_x.to + 1] = 0;
    }
}

static void cover_edge(const canvas *on, gmd_point a, gmd_point b) {
    span scans = clamped(ceil(fmin(a.y, b.y) * SCANS - 0.5), fmax(a.y, b.y) * SCANS - 0.5,
                         (span){on->dirty_y.from * SCANS, on->dirty_y.to * SCANS});
    float winding = (a.y < b.y ? 1.0F : -1.0F) / SCANS;
    for (int32_t scan = scans.from; scan < scans.to; scan++) {
        double x = a.x + (b.x - a.x) * ((scan + 0.5) / SCANS - a.y) / (b.y - a.y);
        x = fmin(fmax(x, on->dirty_x.from), on->dirty_x.to);
        float *at = cover_row(on, scan / SCANS) + (int32_t)x, part = (float)(x - floor(x));
        at[0] += winding * (1 - part);
        at[1] += winding * part;
    }
}

static void cover_line(const canvas *on, gmd_point a, gmd_point b, double radius) {
    gmd_point along = gmd_toward(a, b);
    double reach = radius + 0.5, squared = fmax(along.x * along.x + along.y * along.y, 1e-12);
    span rows = clamped(fmin(a.y, b.y) - reach, fmax(a.y, b.y) + reach, on->dirty_y);
    for (int32_t y = rows.from; y < rows.to; y++) {
        double dy = y + 0.5 - a.y, x0 = a.x, x1 = b.x;
        if (along.y != 0) { /* only the stretch near this row */
            x0 = a.x + along.x * fmin(fmax((dy - reach) / along.y, 0), 1);
            x1 = a.x + along.x * fmin(fmax((dy + reach) / along.y, 0), 1);
        }
        span columns = clamped(fmin(x0, x1) - reach, fmax(x0, x1) + reach, on->dirty_x);
        float *row = cover_row(on, y);
        for (int32_t x = columns.from; x < columns.to; x++) {
            double dx = x + 0.5 - a.x;
            double nearest = fmin(fmax((dx * along.x + dy * along.y) / squared, 0), 1);
            double off_x = dx - nearest * along.x, off_y = dy - nearest * along.y;
            double inside = reach - sqrt(off_x * off_x + off_y * off_y);
            row[x] = fmaxf(row[x], (float)fmin(inside, fmin(2 * radius, 1)));
        }
    }
}

static void find_dirty(canvas *on, const gmd_vertex *vertices, size_t count, double reach) {
    gmd_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        gmd_point at = in_pixels(vertices[i].at);
        low = (gmd_point){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (gmd_point){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    on->dirty_x = clamped(low.x - reach, high.x + reach, on->clip_x);
    on->dirty_y = clamped(low.y - reach, high.y + reach, on->clip_y);
}

static void paint_path(canvas *on, const gmd_figure *figure, const gmd_shape *shape) {
    if (shape->count == 0) return;
    const gmd_vertex *vertices = (const gmd_vertex *)figure->vertices.items + shape->first;
    gmd_style style = shape->style;
    double radius = style.width * GMD_DENSITY / 2;
    find_dirty(on, vertices, shape->count, radius + 1);
    for (int filling = 1; filling >= 0; filling--) {
        gmd_colour colour = filling ? style.fill : style.stroke;
        if (!colour) continue;
        for (size_t i = 0, first = 0; i < shape->count; i++) {
            if (vertices[i].starts) first = i;
            bool last = i + 1 == shape->count || vertices[i + 1].starts;
            size_t end = style.fill ? first : i;
            gmd_point a = in_pixels(vertices[i].at), b = in_pixels(vertices[last ? end : i + 1].at);
            if (filling)
                cover_edge(on, a, b);
            else
                cover_line(on, a, b, radius);
        }
        blend_cover(on, colour, filling);
    }
}

static void paint_text(canvas *on, const gmd_figure *figure, const gmd_shape *shape) {
    gmd_figure traced = gmd_figure_in(figure->memory);
    const char *text = (const char *)figure->letters.items + shape->first;
    gmd_trace_text(&traced, shape->at, shape->font, text);
    if (!figure->memory->failed) paint_path(on, &traced, traced.shapes.items);
    gmd_figure_free(&traced);
}

static void paint_mosaic(const canvas *on, const gmd_mosaic *mosaic) {
    gmd_point corner = in_pixels(mosaic->corner);
    double side = mosaic->side * GMD_DENSITY;
    span columns = clamped(corner.x, corner.x + side * mosaic->columns, on->clip_x);
    span rows = clamped(corner.y, corner.y + side * mosaic->rows, on->clip_y);
    for (int32_t y = rows.from; y < rows.to; y++) {
        size_t row = (size_t)fmin((y + 0.5 - corner.y) / side, mosaic->rows - 1);
        const uint8_t *tiles = mosaic->tiles + row * (size_t)mosaic->columns;
        for (int32_t x = columns.from; x < columns.to; x++) {
            size_t column = (size_t)fmin((x + 0.5 - corner.x) / side, mosaic->columns - 1);
            blend(on, x, y, mosaic->palette[tiles[column]], 1);
        }
    }
}

static void paint_shape(canvas *on, const gmd_figure *figure, const gmd_shape *shape) {
    on->clip_x = (span){0, on->image.width};
    on->clip_y = (span){0, on->image.height};
    if (shape->clipped) {
        gmd_box box = figure->window;
        on->clip_x = clamped(box.x * GMD_DENSITY, (box.x + box.width) * GMD_DENSITY, on->clip_x);
        on->clip_y = clamped(box.y * GMD_DENSITY, (box.y + box.height) * GMD_DENSITY, on->clip_y);
    }
    if (shape->kind == GMD_PATH) paint_path(on, figure, shape);
    if (shape->kind == GMD_TEXT) paint_text(on, figure, shape);
    if (shape->kind == GMD_MOSAIC) paint_mosaic(on, &figure->mosaic);
}

gmd_image gmd_paint(const gmd_figure *figure) {
    canvas on = {.image = {.width = (int32_t)ceil(figure->width * GMD_DENSITY),
                           .height = (int32_t)ceil(figure->height * GMD_DENSITY)}};
    size_t width = (size_t)on.image.width, height = (size_t)on.image.height;
    on.cover = gmi_memory_take(figure->memory, height, (width + 2) * sizeof *on.cover);
    if (on.cover) on.image.pixels = gmi_memory_take(figure->memory, height, width * 3);
    if (on.image.pixels) {
        for (int32_t y = 0; y < on.image.height; y++)
            for (int32_t x = 0; x < on.image.width; x++) blend(&on, x, y, figure->paper, 1);
        const gmd_shape *shapes = figure->shapes.items;
        for (size_t i = 0; i < GMI_BUFFER_COUNT(figure->shapes, gmd_shape); i++)
            if (shapes[i].actor == GMD_STILL) paint_shape(&on, figure, &shapes[i]);
    }
    gmi_release(&figure->memory->allocator, on.cover);
    return on.image;
}
