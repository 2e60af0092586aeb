/* sweep.h: which cells a shape overlaps, at rest and in motion. The answers are worked out from the
 * arcs of the corners, not sampled. A cell that only shares an edge or a corner is not overlapped.
 */
#ifndef GMI_COMMON_SWEEP_H
#define GMI_COMMON_SWEEP_H

#include "common/memory.h"
#include "common/motion.h"

/* All within `radius` of a polygon, or of one point. Its x is ahead, and its y to the right. */
typedef struct gmi_figure {
    const gmi_vector *corners;
    size_t count;
    double radius;
} gmi_figure;

/* The pivot alone. */
gmi_figure gmi_point_figure(void);

/* How far from the pivot it reaches. */
double gmi_figure_reach(gmi_figure figure);

/* Drops repeated corners, such as a last that closes the ring. Returns what is wrong with the
 * polygon, as words that follow "the polygon", or NULL. */
const char *gmi_tidy_polygon(gmi_vector *corners, size_t *count);

/* A window of cells, of which some are marked. All zeros but `allocator` is an empty one. */
typedef struct gmi_canvas {
    const gm_allocator *allocator;
    gm_rect area;
    GMI_ARRAY(uint8_t) marks;
} gmi_canvas;

/* Each moves the window and clears it: to an area, or around all that a figure passes on a move
 * from 0,0. False if there is no memory. */
bool gmi_canvas_reset(gmi_canvas *canvas, gm_rect area);
bool gmi_canvas_around(gmi_canvas *canvas, gmi_figure figure, const gm_move *move);
void gmi_canvas_release(gmi_canvas *canvas);

/* The cell must be in the window. */
static inline uint8_t *gmi_canvas_at(const gmi_canvas *canvas, int32_t x, int32_t y) {
    return &canvas->marks.items[(size_t)(y - canvas->area.y) * (size_t)canvas->area.width +
                                (size_t)(x - canvas->area.x)];
}

/* Writes up to `capacity` marked cells in reading order, and returns how many there are. */
size_t gmi_canvas_list(const gmi_canvas *canvas, gm_cell *cells, size_t capacity);

void gmi_mark_figure(gmi_canvas *canvas, gmi_figure figure, gm_curve_point at);

/* Marks all that a figure passes over in one step of a move from 0,0, with both ends. */
void gmi_mark_move(gmi_canvas *canvas, gmi_figure figure, const gm_move *move, double from_angle,
                   double to_angle);

#endif
