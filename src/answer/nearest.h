/* nearest.h: among all that a search kept, the state with a covered cell closest to a goal's. */
#ifndef GMI_ANSWER_NEAREST_H
#define GMI_ANSWER_NEAREST_H

#include "answer/goal_tree.h"
#include "base/heap.h"
#include "search/result.h"

/* Start from all zeros and the tree's allocator. */
typedef struct gmi_nearest {
    gmi_goal_tree goals;
    const gmi_result *result;
    gm_rect body;     /* a box around all poses */
    gmi_heap waiting; /* tiles, by a distance that none of their states can beat */
    size_t queued;
    gmi_nearness nearness;
    double label;
    gmi_node node;
} gmi_nearest;

/* False if there is no memory. */
bool gmi_nearest_begin(gmi_nearest *nearest, const gmi_result *result, const gmi_places *goals,
                       bool keep_heading);

/* GM_NEAREST with `node` set, or GM_UNREACHABLE if a plan may end at no state; or GM_PAUSED,
 * GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_nearest_run(gmi_nearest *nearest, gmi_budget *budget);

void gmi_nearest_release(gmi_nearest *nearest);

#endif
