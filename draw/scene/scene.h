/* scene.h: the parts of a picture, each of which adds to the figure. The scene has been checked
 * by the time that they see it. */
#ifndef GMD_SCENE_SCENE_H
#define GMD_SCENE_SCENE_H

#include "scene/view.h"

#include <gridmove/draw.h>

enum { GMD_MARGIN = 20, GMD_WIDEST = 1024 }; /* the most units across a map, either way */

typedef struct gmd_range {
    double low, high; /* empty if low > high */
} gmd_range;

typedef struct gmd_stage {
    gm_scene scene; /* its area lies inside the map and is not empty */
    gm_query query;
    gmd_view panels[GMD_MOST_PANELS];
    size_t panel_count;
    bool merged;      /* the one panel has the marks and the route of every layer */
    gmd_view view;    /* of the panel that is being drawn */
    size_t most_runs; /* that the mosaic may have */
    /* What the parts drew, for the key. */
    bool shown[GMD_ICON_COUNT];
    gmd_range terrain, heights, heat;
} gmd_stage;

gm_status gmd_draw_board(gmd_stage *stage, gmd_figure *figure, gm_error *error);
void gmd_draw_sheet(const gm_scene *scene, gmd_figure *figure);

/* Whether what is in this layer, or GM_EVERY_LAYER, belongs in the current panel. */
bool gmd_shows_layer(const gmd_stage *stage, int32_t layer);

/* How much room the numbers to the left of a panel take. */
double gmd_axis_room(const gm_scene *scene, double cell);
void gmd_draw_axes(const gmd_stage *stage);

/* Finds the ranges of the colours, which the panels share. */
gm_status gmd_measure_ground(gmd_stage *stage, gm_error *error);

/* A panel's parts, from the bottom. */
gm_status gmd_draw_ground(gmd_stage *stage, size_t panel, gm_error *error);
void gmd_draw_fixtures(gmd_stage *stage);
void gmd_draw_plan(gmd_stage *stage);
void gmd_draw_marks(gmd_stage *stage);
void gmd_draw_symbols(const gmd_stage *stage);
void gmd_draw_changes(const gmd_stage *stage);

void gmd_animate_plan(const gmd_stage *stage);

/* Writes the title, if any, and returns the height that it and the top margin take. */
double gmd_draw_title(gmd_figure *figure, const char *title);
/* How wide a figure must be for that title. */
double gmd_title_room(const char *title);
/* Writes the key from `top` down, and returns where it ends. */
double gmd_draw_key(const gmd_stage *stage, double top);

#endif
