/* axes.c: the numbers above a map and to its left, in cells or in metres. */
#include "figure/font.h"
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

static const gmd_font axis_font = {10, GMD_FAINT_INK, GMD_CENTRE, false};

/* Along one side of the view, the centre of cell i is at `first + i * step`. */
typedef struct axis {
    double first, step;
    int32_t from, cells;
    bool metres;
} axis;

static axis axis_of(const gm_scene *scene, bool across) {
    gm_rect area = scene->area;
    axis side = {0, 1, across ? area.x : area.y, across ? area.width : area.height,
                 scene->resolution > 0};
    if (!side.metres) return side;
    bool upward = !across && !scene->y_down;
    side.step = upward ? -scene->resolution : scene->resolution;
    side.first = (across ? scene->origin_x : scene->origin_y) + side.step / 2;
    if (upward) side.first += gm_map_height(scene->map) * scene->resolution;
    return side;
}

/* The least and the greatest value that the view has. */
static gmd_range extent_of(axis side) {
    double edge = side.metres ? 0.5 : 0;
    double a = side.first + (side.from - edge) * side.step;
    double b = side.first + (side.from + side.cells - 1 + edge) * side.step;
    return (gmd_range){fmin(a, b), fmax(a, b)};
}

/* The least of 1, 2, 5, 10, ... or a power of ten times those, that is at least `least`. */
static double round_spacing(double least) {
    double power = pow(10, floor(log10(least) + 1e-9));
    if (power >= least * (1 - 1e-9)) return power;
    if (2 * power >= least) return 2 * power;
    return 5 * power >= least ? 5 * power : 10 * power;
}

static gmi_numeral label_of(axis side, double value) {
    gmi_numeral label;
    (void)snprintf(label.text, sizeof label.text, "%.24s%s", gmi_print_rounded(value, 6).text,
                   side.metres ? " m" : "");
    return label;
}

static double spacing_of(const gm_scene *scene, double cell) {
    if (scene->resolution > 0) return round_spacing(fmax(60 / cell, 1) * scene->resolution);
    int digits = snprintf(NULL, 0, "%d", (int)(scene->area.x + scene->area.width));
    return round_spacing(fmax((cell >= 24 ? 6.5 * digits + 4 : 50) / cell, 1));
}

/* Writes the values that get a label, and returns how many. */
enum { MOST_TICKS = 128 };
static int ticks_of(axis side, double spacing, double values[MOST_TICKS]) {
    gmd_range extent = extent_of(side);
    double first = ceil(extent.low / spacing - 1e-9);
    int count = 0;
    for (; count < MOST_TICKS && first + count <= extent.high / spacing + 1e-9; count++)
        values[count] = (first + count) * spacing;
    return count;
}

double gmd_axis_room(const gm_scene *scene, double cell) {
    axis side = axis_of(scene, false);
    double values[MOST_TICKS];
    double widest = 0;
    for (int i = ticks_of(side, spacing_of(scene, cell), values); i--;)
        widest = fmax(widest, gmd_text_width(label_of(side, values[i]).text, axis_font));
    return ceil(widest) + 7;
}

static void draw_axis(const gmd_stage *stage, bool across) {
    const gmd_view *view = &stage->view;
    axis side = axis_of(&stage->scene, across);
    gmd_font font = axis_font;
    if (!across) font.align = GMD_RIGHT;
    double values[MOST_TICKS];
    int count = ticks_of(side, spacing_of(&stage->scene, view->cell), values);
    gmd_point origin = gmd_centre(view, view->area.x, view->area.y);
    gmd_point two_on = gmd_centre(view, (int64_t)view->area.x + 2, (int64_t)view->area.y + 2);
    for (int i = 0; i < count; i++) {
        double cells = (values[i] - side.first) / side.step - side.from;
        gmd_point on = gmd_between(origin, two_on, cells / 2);
        gmd_point edge =
            across ? (gmd_point){on.x, view->corner.y} : (gmd_point){view->corner.x, on.y};
        gmd_text(view->figure, gmd_offset(edge, across ? 0 : -6, across ? -6 : 3.5), font,
                 label_of(side, values[i]).text, INFINITY);
        if (!side.metres) continue;
        gmd_path(view->figure, (gmd_style){0, GMD_FAINT_INK, 1});
        gmd_segment(view->figure, edge, gmd_offset(edge, across ? 0 : -3.5, across ? -3.5 : 0));
    }
}

void gmd_draw_axes(const gmd_stage *stage) {
    draw_axis(stage, true);
    draw_axis(stage, false);
}
