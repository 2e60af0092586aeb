/* sweep.h: which cells a rectangle overlaps, at rest and while it turns.
 *
 * Lengths are in cells, from the centre of cell 0,0, with y downward. The answers are exact, not
 * sampled, and use no function of libm that may round differently from one machine to another. */
#ifndef GMI_PIECE_SWEEP_H
#define GMI_PIECE_SWEEP_H

#include <gridmove/gridmove.h>

/* A rectangle in its own frame: axis 0 points ahead, and axis 1 to its right. */
typedef struct gmi_hull {
    double low[2], high[2];
} gmi_hull;

/* No cell that the hull can overlap, in any heading, has a larger coordinate. */
int32_t gmi_hull_reach(gmi_hull hull);

/* A cell that only shares an edge or a corner with the hull is not overlapped. */
bool gmi_hull_overlaps(gmi_hull hull, gm_direction heading, gm_cell cell);

/* Whether it comes to overlap a cell that it did not overlap at first, while it turns clockwise by
 * a quarter turn or less. */
bool gmi_hull_turns_into(gmi_hull hull, gm_direction from, gm_direction to, gm_cell cell);

/* The step to the neighbour in a direction. */
gm_cell gmi_step_toward(gm_direction direction);

#endif
