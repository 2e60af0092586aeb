/* scene.h: the layers of a picture, each of which adds to the figure. The scene has been checked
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
    gmd_view view;
    size_t most_runs; /* that the mosaic may have */
    /* What the layers drew, for the key. */
    bool shown[GMD_ICON_COUNT];
    gmd_range terrain, heat;
} gmd_stage;

gm_status gmd_draw_board(gmd_stage *stage, gmd_figure *figure, gm_error *error);
void gmd_draw_sheet(const gm_scene *scene, gmd_figure *figure);

/* A board's layers, from the bottom. */
gm_status gmd_draw_ground(gmd_stage *stage, gm_error *error);
void gmd_draw_fixtures(gmd_stage *stage);
void gmd_draw_plan(gmd_stage *stage);
void gmd_draw_marks(gmd_stage *stage);
void gmd_animate_plan(const gmd_stage *stage);

/* Writes the title, if any, and returns the height that it and the top margin take. */
double gmd_draw_title(gmd_figure *figure, const char *title);
/* How wide a figure must be for that title. */
double gmd_title_room(const char *title);
/* Writes the key from `top` down, and returns where it ends. */
double gmd_draw_key(const gmd_stage *stage, double top);

/* Where the plan is after this many moves. */
gm_place gmd_plan_place(const gm_plan *plan, size_t moves);

#endif
