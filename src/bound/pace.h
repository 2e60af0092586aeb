/* pace.h: the least that a piece pays to cover a distance, whatever the walls. */
#ifndef GMI_BOUND_PACE_H
#define GMI_BOUND_PACE_H

#include "graph/graph.h"

enum { GMI_FACETS = 4 };

/* Index 0 is x, and 1 is y. */
typedef struct gmi_pose_pace {
    double anchor[2]; /* the point, counted from the position, that distances are measured from */
    /* The least that turns on the spot weigh before the piece can move along an axis, backward or
     * onward. The facets leave them out. */
    double turning[2][2];
} gmi_pose_pace;

/* No plan covers dx, dy for less than across * |dx| + down * |dy| units, for any facet. All zeros
 * is an empty one. */
typedef struct gmi_pace {
    int32_t facets;
    double across[GMI_FACETS], down[GMI_FACETS];
    bool centred;    /* an anchor is the middle of the pose's box, not its origin */
    bool alternates; /* every edge weighs 1 and has an odd dx + dy, and there are no links */
    /* How much further east odd rows count as lying, and how much further south odd columns. On
     * hexagons one of them is half a cell either way. */
    double stagger[2];
    gmi_pose_pace *poses;
    double least_anchor[2], most_anchor[2], most_turning; /* over the poses */
} gmi_pace;

/* A reverse graph gets no facets. False if there is no memory. */
bool gmi_pace_find(gmi_pace *pace, const gmi_graph *graph);
void gmi_pace_release(const gm_allocator *allocator, gmi_pace *pace);

#endif
