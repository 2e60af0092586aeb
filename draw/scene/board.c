/* board.c: lays out the picture of a map, with a panel for each layer that is shown. */
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

enum { LARGEST_CELL = 40, SMALLEST_HEX = 8, NARROWEST = 340, AXIS = 16, CAPTION = 22, GAP = 18 };

static const gmd_font caption_font = {12, GMD_INK, GMD_LEFT, true};

/* A cell takes a whole number of a PNG's pixels, or a pixel takes a whole number of cells. */
static double cell_size(double columns, double rows) {
    double pixels = GMD_WIDEST * GMD_DENSITY / fmax(columns, rows);
    pixels = pixels >= 1 ? floor(pixels) : 1 / ceil(1 / pixels);
    return pixels >= 16 ? fmin(floor(pixels / GMD_DENSITY), LARGEST_CELL) : pixels / GMD_DENSITY;
}

static void choose_layers(gmd_stage *stage) {
    const gm_scene *scene = &stage->scene;
    int32_t layers[GMD_MOST_PANELS] = {scene->layer};
    stage->panel_count = 1;
    if (scene->layer == GM_EVERY_LAYER)
        stage->panel_count = gmi_layers_to_show(scene->map, scene->plan, layers, GMD_MOST_PANELS);
    stage->merged = stage->panel_count == 0;
    if (stage->merged) layers[stage->panel_count++] = gm_plan_state(scene->plan, 0).layer;
    for (size_t i = 0; i < stage->panel_count; i++) stage->panels[i].layer = layers[i];
}

/* Returns how many panels stand in a row: the most that leave the cells as large as they can be. */
static size_t choose_cell(const gmd_stage *stage, gmd_view *view) {
    size_t best = 1;
    for (size_t columns = 1; columns <= stage->panel_count; columns++) {
        size_t rows = (stage->panel_count + columns - 1) / columns;
        double cell =
            cell_size((double)columns * view->area.width, (double)rows * view->area.height);
        if (cell < view->cell) continue;
        view->cell = cell;
        best = columns;
    }
    return best;
}

static void lay_out(gmd_stage *stage, gmd_figure *figure) {
    const gm_scene *scene = &stage->scene;
    gmd_view view = {.figure = figure, .area = scene->area};
    size_t columns = choose_cell(stage, &view);
    if (view.cell >= SMALLEST_HEX)
        view.hex = scene->layout ? (gmi_stagger)scene->layout : gmi_piece_stagger(scene->piece);
    gmd_box box = gmd_view_box(&view);
    double left = gmd_axis_room(scene, view.cell);
    double above = AXIS + (gm_map_layers(scene->map) > 1 ? CAPTION : 0);
    gmd_point pitch = {ceil(left + box.width + GAP), ceil(above + box.height + GAP)};
    if (stage->panel_count > 1) pitch.x = fmax(pitch.x, 110);
    double width = 2 * GMD_MARGIN + (double)(columns - 1) * pitch.x + left + box.width;
    figure->width = ceil(fmax(fmax(width, NARROWEST), gmd_title_room(scene->title)));
    gmd_point first = {GMD_MARGIN + left, gmd_draw_title(figure, scene->title) + above};
    for (size_t i = 0; i < stage->panel_count; i++) {
        size_t row = i / columns;
        view.corner = gmd_offset(first, (double)(i % columns) * pitch.x, (double)row * pitch.y);
        view.layer = stage->panels[i].layer;
        stage->panels[i] = view;
        figure->windows[i] =
            (gmd_box){view.corner.x, view.corner.y, fmax(box.width, 0.5), fmax(box.height, 0.5)};
    }
}

static void draw_caption(const gmd_stage *stage) {
    int layers = (int)gm_map_layers(stage->scene.map);
    if (layers == 1) return;
    char text[96];
    int length = snprintf(text, sizeof text, "layer %d", (int)stage->view.layer);
    if (stage->panel_count < (size_t)layers)
        (void)snprintf(text + length, sizeof text - (size_t)length, " of %d%s", layers,
                       stage->merged ? ", with the route in all" : "");
    gmd_text(stage->view.figure, gmd_offset(stage->view.corner, 0, -AXIS - 7), caption_font, text,
             INFINITY);
}

static gm_status draw_panel(gmd_stage *stage, size_t index, gm_error *error) {
    stage->view = stage->panels[index];
    gmd_figure *figure = stage->view.figure;
    draw_caption(stage);
    gmd_draw_axes(stage);
    figure->window = (int32_t)index;
    gm_status status = gmd_draw_ground(stage, index, error);
    if (status != GM_OK) return status;
    gmd_draw_fixtures(stage);
    if (stage->scene.plan) gmd_draw_plan(stage);
    figure->window = GMD_UNCLIPPED;
    if (!stage->view.hex) {
        gmd_box box = gmd_view_box(&stage->view);
        gmd_path(figure, (gmd_style){gmd_faded(GMD_WHITE, 0), GMD_WALL_GREY, 1});
        gmd_rectangle(figure, (gmd_box){box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1});
    }
    gmd_draw_marks(stage);
    gmd_draw_symbols(stage);
    if (stage->scene.plan) gmd_draw_changes(stage);
    return GM_OK;
}

gm_status gmd_draw_board(gmd_stage *stage, gmd_figure *figure, gm_error *error) {
    choose_layers(stage);
    lay_out(stage, figure);
    gm_status status = gmd_measure_ground(stage, error);
    for (size_t i = 0; i < stage->panel_count && status == GM_OK; i++)
        status = draw_panel(stage, i, error);
    if (status != GM_OK) return status;
    if (stage->scene.plan && stage->scene.animate) gmd_animate_plan(stage);
    gmd_box last = gmd_view_box(&stage->view);
    figure->height = ceil(gmd_draw_key(stage, last.y + last.height) + GMD_MARGIN);
    return GM_OK;
}

bool gmd_shows_layer(const gmd_stage *stage, int32_t layer) {
    return stage->merged || layer == GM_EVERY_LAYER || layer == stage->view.layer;
}
