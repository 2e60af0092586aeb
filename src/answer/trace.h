/* trace.h: reads a plan back by walking down the labels to a seed. */
#ifndef GMI_ANSWER_TRACE_H
#define GMI_ANSWER_TRACE_H

#include "answer/ways.h"
#include "base/table.h"

/* A way that the search across a plateau has taken. */
typedef struct gmi_footstep {
    gmi_way way;
    uint32_t link; /* the footstep before it; on the chosen path, the one after */
} gmi_footstep;

/* The result, and scratch that can be used again. Start from all zeros and an allocator. */
typedef struct gmi_trace {
    const gm_allocator *allocator;
    GMI_ARRAY(gm_plan_move) moves; /* in the order of the walk */
    gm_place end;
    double cost;
    GMI_ARRAY(gmi_footstep) footsteps;
    gmi_table visited;
} gmi_trace;

/* Walks from a placement that has a label, all the way or for one move. False if there is no
 * memory. In forward labels the moves come last first; in reverse ones, as the piece makes them. */
bool gmi_trace_back(gmi_trace *trace, const gmi_labels *labels, gmi_node from, bool whole_plan);

void gmi_trace_release(gmi_trace *trace);

#endif
