/* key.c: the words around a picture: its title, and a key to just what it shows. */
#include "figure/font.h"
#include "scene/scene.h"

#include <math.h>

enum { ROW = 24, ICON = 16, GAP = 18, RAMP = 120, RAMP_STEPS = 40 };

static const gmd_font title_font = {17, GMD_INK, GMD_LEFT, true};
static const gmd_font key_font = {12, GMD_FAINT_INK, GMD_LEFT, false};

double gmd_title_room(const char *title) {
    if (!title) return 0;
    return ceil(fmin(gmd_text_width(title, title_font), GMD_WIDEST)) + 2 * GMD_MARGIN;
}

double gmd_draw_title(gmd_figure *figure, const char *title) {
    if (!title || !*title) return GMD_MARGIN;
    gmi_buffer_put(&figure->title, title);
    gmd_text(figure, (gmd_point){GMD_MARGIN, GMD_MARGIN + 14}, title_font, title,
             figure->width - 2 * GMD_MARGIN);
    return GMD_MARGIN + 28;
}

/* Entries flow like words. The pen is at the middle of a row's height. */
typedef struct flow {
    gmd_figure *figure;
    gmd_point pen;
    double left;
} flow;

static void make_room(flow *key, double width) {
    if (key->pen.x + width > key->figure->width - GMD_MARGIN)
        key->pen = (gmd_point){key->left, key->pen.y + ROW};
}

static void write_words(flow *key, const char *text, double space_after) {
    gmd_text(key->figure, gmd_offset(key->pen, 0, 4), key_font, text, INFINITY);
    key->pen.x += gmd_text_width(text, key_font) + space_after;
}

static void write_ramp(flow *key, const char *label, gmd_range range, gmd_colour (*ramp)(double)) {
    gmi_numeral low = gmd_cost_text(range.low), high = gmd_cost_text(range.high);
    make_room(key, gmd_text_width(label, key_font) + gmd_text_width(low.text, key_font) +
                       gmd_text_width(high.text, key_font) + RAMP + 20);
    write_words(key, label, 8);
    write_words(key, low.text, 6);
    for (int i = 0; i < RAMP_STEPS; i++) { /* each reaches the end, so that no seam shows */
        double from = (double)RAMP * i / RAMP_STEPS;
        double share = range.high > range.low ? i / (RAMP_STEPS - 1.0) : 0;
        gmd_path(key->figure, (gmd_style){ramp(share), 0, 0});
        gmd_rectangle(key->figure,
                      (gmd_box){round(key->pen.x) + from, round(key->pen.y) - 6, RAMP - from, 12});
    }
    key->pen.x += RAMP + 6;
    write_words(key, high.text, GAP);
}

double gmd_draw_key(const gmd_stage *stage, double top) {
    /* The pen starts at the end of a row above, so that an empty key takes no room. */
    flow key = {stage->view.figure, {INFINITY, top - 2}, stage->panels[0].corner.x};
    if (stage->heat.low <= stage->heat.high) write_ramp(&key, "cost", stage->heat, gmd_heat);
    bool terrain_seen = !stage->scene.field || stage->shown[GMD_ICON_UNREACHED];
    if (terrain_seen && stage->terrain.low < stage->terrain.high)
        write_ramp(&key, "terrain", stage->terrain, gmd_terrain);
    if (terrain_seen && stage->heights.low < stage->heights.high)
        write_ramp(&key, "height", stage->heights, gmd_altitude);
    for (gmd_icon icon = GMD_ICON_START; icon < GMD_ICON_COUNT; icon++) {
        if (!stage->shown[icon]) continue;
        make_room(&key, ICON + 5 + gmd_text_width(gmd_icon_label(icon), key_font));
        gmd_point centre = gmd_offset(key.pen, ICON / 2.0, 0);
        gmd_icons(key.figure, icon, &centre, 1, ICON);
        key.pen.x += ICON + 5;
        write_words(&key, gmd_icon_label(icon), GAP);
    }
    return key.pen.y + 2;
}
