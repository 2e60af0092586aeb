/* svg.c: writes a figure as SVG.
 *
 * It uses no ids, styles or scripts, so that many pictures can sit inline in one page, and the
 * animation plays inside an <img>. */
#include "output/output.h"

#include <math.h>
#include <stdio.h>

enum { MOST_VECTOR_RUNS = 6000 }; /* beyond this a mosaic is smaller as an embedded PNG */

static void put_number(gmi_buffer *out, const char *before, double value) {
    gmi_buffer_put(out, before);
    gmi_buffer_put(out, gmi_print_rounded(value, 2).text);
}

static void open_attribute(gmi_buffer *out, const char *name) {
    gmi_buffer_put(out, " ");
    gmi_buffer_put(out, name);
    gmi_buffer_put(out, "=\"");
}

static void put_attribute(gmi_buffer *out, const char *name, double value) {
    open_attribute(out, name);
    put_number(out, "", value);
    gmi_buffer_put(out, "\"");
}

static void put_colour(gmi_buffer *out, const char *name, gmd_colour colour) {
    if (!colour) return;
    char text[32];
    (void)snprintf(text, sizeof text, " %s=\"#%06x\"", name, (unsigned)(colour >> 8));
    gmi_buffer_put(out, text);
    if ((colour & 0xff) == 0xff) return;
    (void)snprintf(text, sizeof text, "%s-opacity", name);
    put_attribute(out, text, (colour & 0xff) / 255.0);
}

static void put_escaped(gmi_buffer *out, const char *text) {
    while (*text) {
        const char *letter = text;
        uint32_t code = gmd_next_character(&text);
        if (code == '<' || code == '>' || code == '&' || code == GMI_REPLACEMENT) {
            put_number(out, "&#", code);
            gmi_buffer_put(out, ";");
        } else {
            gmi_buffer_add(out, letter, (size_t)(text - letter));
        }
    }
}

/* Opens an <svg> that shows this box of the figure and clips to it. */
static void open_viewport(gmi_buffer *out, gmd_box box) {
    put_attribute(out, "width", box.width);
    put_attribute(out, "height", box.height);
    put_number(out, " viewBox=\"", box.x);
    put_number(out, " ", box.y);
    put_number(out, " ", box.width);
    put_number(out, " ", box.height);
    gmi_buffer_put(out, "\">\n");
}

/* Steps are relative, which is shorter, and between rounded points, so that no error builds up. */
static void put_path(gmi_buffer *out, const gmd_shape *shape, const gmd_vertex *vertices) {
    gmi_buffer_put(out, "<path");
    put_colour(out, "fill", shape->style.fill);
    put_colour(out, "stroke", shape->style.stroke);
    if (shape->style.stroke) put_attribute(out, "stroke-width", shape->style.width);
    open_attribute(out, "d");
    gmd_point pen = {0, 0}, start = pen;
    for (size_t i = 0; i < shape->count; i++) {
        gmd_point at = {round(vertices[i].at.x * 20) / 20, round(vertices[i].at.y * 20) / 20};
        gmd_point step = gmd_toward(pen, at);
        bool starts = vertices[i].starts, ends = i + 1 == shape->count || vertices[i + 1].starts;
        if (starts || (step.x != 0 && step.y != 0)) {
            put_number(out, starts ? "m" : "l", step.x);
            put_number(out, " ", step.y);
        } else {
            put_number(out, step.y == 0 ? "h" : "v", step.x + step.y);
        }
        pen = at;
        if (starts) start = at;
        if (starts && ends) gmi_buffer_put(out, "h.01h-.01"); /* some viewers drop an empty line */
        if (ends && shape->style.fill) {
            gmi_buffer_put(out, "z");
            pen = start;
        }
    }
    gmi_buffer_put(out, "\"/>\n");
}

static void put_text(gmi_buffer *out, const gmd_shape *shape, const char *text) {
    gmi_buffer_put(out, "<text");
    put_attribute(out, "x", shape->at.x);
    put_attribute(out, "y", shape->at.y);
    put_attribute(out, "font-size", shape->font.size);
    put_colour(out, "fill", shape->font.colour);
    if (shape->font.bold) gmi_buffer_put(out, " font-weight=\"600\"");
    if (shape->font.align == GMD_CENTRE) gmi_buffer_put(out, " text-anchor=\"middle\"");
    if (shape->font.align == GMD_RIGHT) gmi_buffer_put(out, " text-anchor=\"end\"");
    gmi_buffer_put(out, ">");
    put_escaped(out, text);
    gmi_buffer_put(out, "</text>\n");
}

static void put_base64(gmi_buffer *out, const uint8_t *bytes, size_t length) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++) bits = bits << 8 | (i < length ? bytes[i] : 0U);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 4 && at + i <= length; i++)
            group[i] = alphabet[bits >> (18 - 6 * i) & 63];
        gmi_buffer_add(out, group, sizeof group);
    }
}

static void put_mosaic_image(gmi_buffer *out, const gmd_mosaic *mosaic) {
    gmi_buffer png = {.memory = out->memory};
    gmd_write_png(&(gmd_image){mosaic->tiles, mosaic->columns, mosaic->rows, mosaic->palette},
                  &png);
    gmi_buffer_put(out, "<image");
    put_attribute(out, "width", mosaic->columns);
    put_attribute(out, "height", mosaic->rows);
    if (mosaic->side >= 1) gmi_buffer_put(out, " image-rendering=\"optimizeSpeed\"");
    gmi_buffer_put(out, " xlink:href=\"data:image/png;base64,");
    put_base64(out, png.items, png.length);
    gmi_buffer_put(out, "\"/>\n");
    gmi_buffer_free(&png);
}

/* A run of tiles is a line one tile thick. */
static void put_runs_of(gmi_buffer *out, const gmd_mosaic *mosaic, int index) {
    gmi_buffer_put(out, "<path");
    put_colour(out, "stroke", mosaic->palette[index]);
    gmi_buffer_put(out, " d=\"M0 .5");
    gm_cell pen = {0, 0};
    for (int32_t y = 0; y < mosaic->rows; y++) {
        const uint8_t *row = mosaic->tiles + (size_t)y * (size_t)mosaic->columns;
        for (int32_t x = 0; x < mosaic->columns; x++) {
            if (row[x] != index) continue;
            put_number(out, "m", x - pen.x);
            put_number(out, " ", y - pen.y);
            pen = (gm_cell){x, y};
            while (pen.x < mosaic->columns && row[pen.x] == index) pen.x++;
            put_number(out, "h", pen.x - x);
            x = pen.x;
        }
    }
    gmi_buffer_put(out, "\"/>\n");
}

static void put_mosaic(gmi_buffer *out, const gmd_mosaic *mosaic) {
    put_number(out, "<g transform=\"translate(", mosaic->corner.x);
    put_number(out, " ", mosaic->corner.y);
    gmi_buffer_put(out, ") scale(");
    gmi_buffer_put(out, gmi_print_rounded(mosaic->side, 6).text);
    gmi_buffer_put(out, ")\" stroke-linecap=\"butt\" shape-rendering=\"crispEdges\">\n");
    if (gmd_has_png() && gmd_mosaic_runs(mosaic) > MOST_VECTOR_RUNS) {
        put_mosaic_image(out, mosaic);
    } else {
        bool used[256] = {false};
        size_t count = (size_t)mosaic->columns * (size_t)mosaic->rows;
        for (size_t i = 0; i < count; i++) used[mosaic->tiles[i]] = true;
        for (int index = 0; index < 256; index++)
            if (used[index]) put_runs_of(out, mosaic, index);
    }
    gmi_buffer_put(out, "</g>\n");
}

typedef enum track { POSITION, ANGLE, PRESENCE } track;

static bool on_track(const gmd_frame *frames, size_t i, track kind, int32_t actor) {
    if (kind != PRESENCE || i == 0) return true;
    return (frames[i].actor == actor) != (frames[i - 1].actor == actor);
}

static void put_track(gmi_buffer *out, const gmd_figure *figure, track kind, int32_t actor) {
    static const char *const openings[] = {
        "<animateTransform attributeName=\"transform\" type=\"translate\"",
        "<animateTransform attributeName=\"transform\" type=\"rotate\"",
        "<animate attributeName=\"opacity\" calcMode=\"discrete\""};
    const gmd_frame *frames = figure->frames.items;
    size_t count = GMI_BUFFER_COUNT(figure->frames, gmd_frame);
    double seconds = frames[count - 1].seconds;
    gmi_buffer_put(out, openings[kind]);
    put_number(out, " repeatCount=\"indefinite\" dur=\"", seconds);
    gmi_buffer_put(out, "s\" keyTimes=\"0");
    for (size_t i = 1; i < count; i++) {
        if (!on_track(frames, i, kind, actor)) continue;
        gmi_buffer_put(out, ";");
        gmi_buffer_put(out, gmi_print_rounded(frames[i].seconds / seconds, 5).text);
    }
    gmi_buffer_put(out, "\" values=\"");
    for (size_t i = 0; i < count; i++) {
        if (!on_track(frames, i, kind, actor)) continue;
        double values[] = {frames[i].at.x, frames[i].degrees, frames[i].actor == actor};
        put_number(out, i ? ";" : "", values[kind]);
        if (kind == POSITION) put_number(out, " ", frames[i].at.y);
    }
    gmi_buffer_put(out, "\"/>\n");
}

/* A viewer that does not animate shows no actor. */
static void put_actors(gmi_buffer *out, const gmd_figure *figure) {
    gmi_buffer_put(out, "<g>");
    put_track(out, figure, POSITION, GMD_STILL);
    gmi_buffer_put(out, "<g>");
    put_track(out, figure, ANGLE, GMD_STILL);
    const gmd_shape *shapes = figure->shapes.items;
    int32_t actor = GMD_STILL;
    for (size_t i = 0; i < GMI_BUFFER_COUNT(figure->shapes, gmd_shape); i++) {
        if (shapes[i].actor == GMD_STILL || shapes[i].count == 0) continue;
        if (shapes[i].actor != actor) {
            gmi_buffer_put(out, actor == GMD_STILL ? "<g opacity=\"0\">" : "</g><g opacity=\"0\">");
            actor = shapes[i].actor;
            put_track(out, figure, PRESENCE, actor);
        }
        put_path(out, &shapes[i], (const gmd_vertex *)figure->vertices.items + shapes[i].first);
    }
    gmi_buffer_put(out, actor == GMD_STILL ? "</g></g>\n" : "</g></g></g>\n");
}

static void set_window(gmi_buffer *out, const gmd_figure *figure, int32_t *window, int32_t wanted) {
    if (*window == wanted) return;
    if (*window != GMD_UNCLIPPED) gmi_buffer_put(out, "</svg>\n");
    *window = wanted;
    if (wanted == GMD_UNCLIPPED) return;
    gmi_buffer_put(out, "<svg");
    put_attribute(out, "x", figure->windows[wanted].x);
    put_attribute(out, "y", figure->windows[wanted].y);
    open_viewport(out, figure->windows[wanted]);
}

void gmd_write_svg(const gmd_figure *figure, gmi_buffer *out) {
    gmi_buffer_put(out, "<svg xmlns=\"http://www.w3.org/2000/svg\""
                        " xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" fill=\"none\""
                        " stroke-linecap=\"round\" stroke-linejoin=\"round\""
                        " font-family=\"system-ui, Helvetica, Arial, sans-serif\"");
    open_viewport(out, (gmd_box){0, 0, figure->width, figure->height});
    if (figure->title.length) {
        gmi_buffer_put(out, "<title>");
        put_escaped(out, figure->title.items);
        gmi_buffer_put(out, "</title>\n");
    }
    gmi_buffer_put(out, "<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#ffffff\"/>\n");

    int32_t window = GMD_UNCLIPPED, actors_window = GMD_UNCLIPPED;
    for (size_t i = 0; i < GMI_BUFFER_COUNT(figure->shapes, gmd_shape); i++) {
        const gmd_shape *shape = (const gmd_shape *)figure->shapes.items + i;
        if (shape->actor != GMD_STILL) {
            actors_window = shape->window;
            continue;
        }
        set_window(out, figure, &window, shape->window);
        if (shape->kind == GMD_PATH && shape->count)
            put_path(out, shape, (const gmd_vertex *)figure->vertices.items + shape->first);
        if (shape->kind == GMD_TEXT) put_text(out, shape, figure->letters.bytes + shape->first);
        if (shape->kind == GMD_MOSAIC) put_mosaic(out, &figure->mosaics[shape->first]);
    }
    if (figure->frames.length) {
        set_window(out, figure, &window, actors_window);
        put_actors(out, figure);
    }
    set_window(out, figure, &window, GMD_UNCLIPPED);
    gmi_buffer_put(out, "</svg>\n");
}
