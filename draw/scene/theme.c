#include "scene/theme.h"

#include <math.h>

gmd_colour gmd_faded(gmd_colour colour, double opacity) {
    return (colour & ~0xffU) | (gmd_colour)lround(opacity * 255);
}

gmd_colour gmd_mixed(gmd_colour from, gmd_colour to, double share) {
    gmd_colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double channel = (from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share;
        mixed |= (gmd_colour)lround(channel) << shift;
    }
    return mixed;
}

/* Yellow to blue survives red-green colour blindness. It stops short of the walls' darkness. */
gmd_colour gmd_heat(double share) {
    static const gmd_colour stops[] = {0xfdee73ffU, 0xb5e06cffU, 0x62c990ffU,
                                       0x2fa8a8ffU, 0x3582bbffU, 0x5559b8ffU};
    const int last = sizeof stops / sizeof *stops - 1;
    int below = (int)fmin(share * last, last - 1);
    return gmd_mixed(stops[below], stops[below + 1], share * last - below);
}

gmd_colour gmd_terrain(double share) {
    return gmd_mixed(GMD_FLOOR, 0x8fa672ffU, share);
}

gmd_colour gmd_altitude(double share) {
    return share < 0.5 ? gmd_mixed(GMD_FLOOR, 0xe6cb9cffU, 2 * share)
                       : gmd_mixed(0xe6cb9cffU, 0xc48f5dffU, 2 * share - 1);
}

gmd_colour gmd_tint(size_t index) {
    static const gmd_colour tints[GMD_TINTS] = {0xcde8f9ffU, 0xfbe7a6ffU, 0xf6d3e2ffU,
                                                0xcfeed6ffU, 0xdfd7f7ffU, 0xfbd9c0ffU};
    return tints[index % GMD_TINTS];
}

typedef enum form { NONE, DOT, SQUARE, DIAMOND, CROSS, PLUS, BAR, CHEVRON } form;

/* Radius and line width are shares of the icon's size. */
typedef struct layer {
    form form;
    double radius;
    gmd_style style;
} layer;

enum { LAYERS = 4 };

static const struct icon_design {
    const char *label;
    gmd_colour colour;
    layer layers[LAYERS];
} designs[GMD_ICON_COUNT] = {
    {"start", GMD_BLUE, {{DOT, 0, {0, GMD_WHITE, 0.9}}, {DOT, 0, {0, GMD_BLUE, 0.7}}}},
    {"goal",
     GMD_GREEN,
     {{DOT, 0, {0, GMD_WHITE, 1}},
      {DOT, 0, {0, GMD_GREEN, 0.86}},
      {DOT, 0, {0, GMD_WHITE, 0.56}},
      {DOT, 0, {0, GMD_GREEN, 0.3}}}},
    {"on the way",
     GMD_GREEN,
     {{DIAMOND, 0.46, {GMD_GREEN, GMD_WHITE, 0.08}}, {DOT, 0, {0, GMD_WHITE, 0.26}}}},
    {"route", GMD_BLUE, {{BAR, 0.42, {0, GMD_BLUE, 0.18}}}},
    {"reversing", GMD_RED, {{BAR, 0.36, {0, GMD_RED, 0.32}}, {BAR, 0.36, {0, GMD_WHITE, 0.1}}}},
    {"waypoint", GMD_INK, {{SQUARE, 0.26, {GMD_WHITE, GMD_INK, 0.13}}}},
    {"footprint", GMD_BLUE, {{SQUARE, 0.38, {0x1565c824U, 0x1565c890U, 0.07}}}},
    {"swept by a turn", GMD_SWEPT, {{SQUARE, 0.42, {GMD_SWEPT, 0, 0}}}},
    {"wall in the way",
     GMD_RED,
     {{SQUARE, 0.42, {GMD_RED, GMD_RED, 0.14}}, {CROSS, 0.2, {0, GMD_WHITE, 0.12}}}},
    {"blocker",
     GMD_INK,
     {{SQUARE, 0.3, {GMD_INK, GMD_INK, 0.2}}, {BAR, 0.18, {0, GMD_WHITE, 0.13}}}},
    {"ally",
     GMD_SKY,
     {{DOT, 0, {0, GMD_WHITE, 0.84}},
      {DOT, 0, {0, GMD_SKY, 0.74}},
      {PLUS, 0.17, {0, GMD_INK, 0.1}}}},
    {"stop", GMD_RED, {{DIAMOND, 0.36, {0xffffffb0U, GMD_RED, 0.1}}}},
    {"one-way", GMD_FAINT_INK, {{CHEVRON, 0.24, {0, GMD_FAINT_INK, 0.1}}}},
    {"fence", GMD_BROWN, {{BAR, 0.42, {0, GMD_BROWN, 0.2}}}},
    {"link",
     GMD_PURPLE,
     {{BAR, 0.36, {0, GMD_PURPLE, 0.1}}, {CHEVRON, 0.24, {0, GMD_PURPLE, 0.1}}}},
    {"out of reach", GMD_FLOOR, {{SQUARE, 0.42, {GMD_FLOOR, 0x33405250U, 0.06}}}},
};

const char *gmd_icon_label(gmd_icon icon) {
    return designs[icon].label;
}

static void add_form(gmd_figure *figure, form kind, gmd_point at, double r) {
    if (kind == DOT) gmd_move_to(figure, at);
    if (kind == SQUARE) gmd_rectangle(figure, (gmd_box){at.x - r, at.y - r, 2 * r, 2 * r});
    if (kind == DIAMOND) gmd_polygon(figure, at, r, 4, 0);
    if (kind == CHEVRON) gmd_chevron(figure, at, (gmd_point){1, 0}, r);
    if (kind == BAR || kind == PLUS) gmd_polygon(figure, at, r, 2, 0);
    if (kind == PLUS) gmd_polygon(figure, at, r, 2, 0.25);
    if (kind == CROSS) {
        gmd_segment(figure, gmd_offset(at, -r, -r), gmd_offset(at, r, r));
        gmd_segment(figure, gmd_offset(at, -r, r), gmd_offset(at, r, -r));
    }
}

void gmd_icons(gmd_figure *figure, gmd_icon icon, const gmd_point *points, size_t count,
               double size) {
    const layer speck[LAYERS] = {{DOT, 0, {0, designs[icon].colour, 1}}};
    const layer *layers = size < 7 ? speck : designs[icon].layers;
    for (int i = 0; i < LAYERS && layers[i].form != NONE; i++) {
        gmd_style style = layers[i].style;
        style.width *= size;
        gmd_path(figure, style);
        for (size_t k = 0; k < count; k++)
            add_form(figure, layers[i].form, points[k], layers[i].radius * size);
    }
}
