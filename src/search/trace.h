/* trace.h: reads a plan back by walking down the labels to a seed. */
#ifndef GMI_SEARCH_TRACE_H
#define GMI_SEARCH_TRACE_H

#include "base/table.h"
#include "search/incoming.h"
#include "search/result.h"

/* A way that the search across a plateau has taken. */
typedef struct gmi_footstep {
    gmi_incoming way;
    uint32_t link; /* the footstep before it; on the chosen path, the one after */
} gmi_footstep;

/* The result, and scratch that can be used again. Start from all zeros and an allocator. */
typedef struct gmi_trace {
    const gm_allocator *allocator;
    gmi_path path;
    GMI_ARRAY(gmi_footstep) footsteps;
    gmi_table visited;
} gmi_trace;

/* Sets the trace's path to the plan between a seed and a placement that has a label. In reverse
 * labels it may stop after the first move. False if there is no memory. */
bool gmi_trace_back(gmi_trace *trace, const gmi_labels *labels, gmi_node from, bool whole_plan);

/* The walk for a whole plan, for a caller that may pause. */
typedef struct gmi_walk {
    gmi_trace *trace;
    const gmi_labels *labels;
    gmi_node from;
    bool has_plateaus;
    gmi_labelled at;
    const gmi_edge *last; /* that the walk took, crossings aside */
    uint32_t footstep;    /* the next on the way across a plateau, or 0 */
    size_t length;        /* so far; the moves that the path lacks were only counted */
    size_t reversed;
    double total, root_units;
} gmi_walk;

void gmi_walk_begin(gmi_walk *walk, gmi_trace *trace, const gmi_labels *labels, gmi_node from);

/* GM_OK with the trace's path set; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_walk_on(gmi_walk *walk, gmi_budget *budget);

/* Adds what ending there costs to the path that was walked from a goal. */
void gmi_add_goal_cost(const gmi_result *result, size_t goal, gmi_path *path);

/* The plan to a goal that was met. It lasts as long as the result and the trace do. NULL if there
 * is no memory. */
const gmi_path *gmi_result_path(const gmi_result *result, size_t goal, gmi_trace *trace);

/* The cost of that plan, without reading it back if that can be helped; negative if there is no
 * memory. */
double gmi_result_cost(const gmi_result *result, size_t goal, gmi_trace *trace);

/* The same for a placement that has a label. */
double gmi_labels_cost(const gmi_labels *labels, gmi_node node, gmi_trace *trace);

void gmi_trace_release(gmi_trace *trace);

#endif
