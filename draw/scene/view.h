/* view.h: where cells lie in a figure, square or hexagonal, and how a piece looks on them. */
#ifndef GMD_SCENE_VIEW_H
#define GMD_SCENE_VIEW_H

#include "common/layout.h"
#include "scene/theme.h"

typedef struct gmd_view {
    gmd_figure *figure;
    gm_rect area;
    gmd_point corner; /* of the area */
    double cell;      /* from one centre to the next */
    gmi_stagger hex;
    int32_t layer;
} gmd_view;

gmd_box gmd_view_box(const gmd_view *view);
gmd_point gmd_centre(const gmd_view *view, int64_t x, int64_t y);
/* Whether a point is in the view's box, or at most `margin` outside it. */
bool gmd_in_view(const gmd_view *view, gmd_point at, double margin);

/* These add to the open path. Each shape is drawn `inset` inside its cells. */
void gmd_cell_shape(const gmd_view *view, int64_t x, int64_t y, double inset);

typedef struct gmd_patch {
    const gm_cell *cells;
    size_t count;
    gm_place at; /* the cells are counted from this position */
} gmd_patch;

/* The outline of the union of some patches. */
void gmd_outline(const gmd_view *view, const gmd_patch *patches, size_t count, double inset);
gm_rect gmd_cell_bounds(const gm_cell *cells, size_t count);

void gmd_grid_lines(const gmd_view *view);

/* The point that stands for a placement: its origin if that turns with it, else its middle. */
gmd_point gmd_anchor(const gmd_view *view, const gm_piece *piece, gm_place place);

typedef enum gmd_look { GMD_SOLID, GMD_GHOST, GMD_HOLLOW } gmd_look;

/* A placement's footprint, and the way it faces. */
void gmd_body(const gmd_view *view, const gm_piece *piece, gm_place place, gmd_colour colour,
              gmd_look look);

gmd_point gmd_heading(double angle); /* of length 1 */

/* The points of a move's curve between its ends, if it starts at `from`. */
size_t gmd_curve_points(const gm_move *move);
gmd_point gmd_on_move(const gmd_view *view, const gm_piece *piece, const gm_move *move,
                      gm_place from, size_t index);

#endif
