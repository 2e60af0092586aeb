/* board.c: lays out the picture of a map, and stacks its layers. */
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

enum { LARGEST_CELL = 40, SMALLEST_HEX = 8, NARROWEST = 340, AXIS = 16 };

/* A cell takes a whole number of a PNG's pixels, or a pixel takes a whole number of cells. */
static double cell_size(gm_rect area) {
    double pixels = GMD_WIDEST * GMD_DENSITY / fmax(area.width, area.height);
    pixels = pixels >= 1 ? floor(pixels) : 1 / ceil(1 / pixels);
    return pixels >= 16 ? fmin(floor(pixels / GMD_DENSITY), LARGEST_CELL) : pixels / GMD_DENSITY;
}

/* The least of 1, 2, 5, 10, ... cells that leaves room for a label. */
static int32_t label_spacing(double cell, double room) {
    for (int32_t power = 1;; power *= 10) {
        if (power * cell >= room) return power;
        if (2 * power * cell >= room) return 2 * power;
        if (5 * power * cell >= room) return 5 * power;
    }
}

static const gmd_font axis_font = {10, GMD_FAINT_INK, GMD_CENTRE, false};

static double label_width(int32_t largest) {
    return 6.5 * snprintf(NULL, 0, "%d", (int)largest);
}

static void draw_axes(const gmd_view *view) {
    gm_rect area = view->area;
    int32_t right = area.x + area.width, bottom = area.y + area.height;
    double room = view->cell >= 24 ? label_width(right) + 4 : 50;
    int32_t every = label_spacing(view->cell, room);
    for (int32_t x = (area.x + every - 1) / every * every; x < right; x += every) {
        gmd_point at = {gmd_centre(view, x, area.y).x, view->corner.y - 6};
        gmd_text(view->figure, at, axis_font, gmi_print_rounded(x, 0).text, INFINITY);
    }
    gmd_font font = axis_font;
    font.align = GMD_RIGHT;
    for (int32_t y = (area.y + every - 1) / every * every; y < bottom; y += every) {
        gmd_point at = {view->corner.x - 6, gmd_centre(view, area.x, y).y + 3.5};
        gmd_text(view->figure, at, font, gmi_print_rounded(y, 0).text, INFINITY);
    }
}

gm_status gmd_draw_board(gmd_stage *stage, gmd_figure *figure, gm_error *error) {
    const gm_scene *scene = &stage->scene;
    gmd_view *view = &stage->view;
    *view = (gmd_view){.figure = figure, .area = scene->area, .cell = cell_size(scene->area)};
    view->hex = view->cell >= SMALLEST_HEX && gmd_moves_on_hexes(scene->piece);
    view->corner.x = GMD_MARGIN + ceil(label_width(scene->area.y + scene->area.height - 1)) + 6;
    double width = view->corner.x + gmd_view_box(view).width + GMD_MARGIN;
    figure->width = ceil(fmax(fmax(width, NARROWEST), gmd_title_room(scene->title)));
    view->corner.y = gmd_draw_title(figure, scene->title) + AXIS;
    gmd_box box = gmd_view_box(view);
    figure->window = (gmd_box){box.x, box.y, fmax(box.width, 0.5), fmax(box.height, 0.5)};
    draw_axes(view);

    figure->clipping = true;
    gm_status status = gmd_draw_ground(stage, error);
    if (status != GM_OK) return status;
    gmd_draw_fixtures(stage);
    if (scene->plan) gmd_draw_plan(stage);
    figure->clipping = false;
    if (!view->hex) {
        gmd_path(figure, (gmd_style){gmd_faded(GMD_WHITE, 0), GMD_WALL_GREY, 1});
        gmd_rectangle(figure, (gmd_box){box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1});
    }
    gmd_draw_marks(stage);
    if (scene->plan && scene->animate) gmd_animate_plan(stage);
    figure->height = ceil(gmd_draw_key(stage, box.y + box.height) + GMD_MARGIN);
    return GM_OK;
}
