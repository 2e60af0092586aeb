/* lower.h: what the parts of lowering share. */
#ifndef GMI_GRAPH_LOWER_H
#define GMI_GRAPH_LOWER_H

#include "graph/graph.h"

/* Any failure to allocate sets the predicates' `failed`. */
typedef struct gmi_lowering {
    gmi_graph *graph;
    const gm_move *move;
    gmi_shape clear; /* of that move */
    gmi_shape used, pairs;
} gmi_lowering;

/* Writes the predicates of a pose into its body. */
void gmi_lower_pose(gmi_lowering *job, int32_t pose);

/* Adds the checks for some steps of the move, from `pose` at `at`, to the predicate being written.
 * `arrives` asks for the placement after each step to fit, or else the one before: the other is
 * known to. What checks cannot say goes into `terms`. */
void gmi_lower_steps(gmi_lowering *job, int32_t pose, gm_cell at, int32_t steps, bool arrives,
                     gmi_terms *terms);

/* Whether a move goes through a transient plane. Those must be lowered last. */
bool gmi_move_is_transient(const gmi_graph *graph, const gm_move *move);

/* Adds the edges of job->move. */
void gmi_lower_move(gmi_lowering *job, int32_t index);

/* The number of the mask that keeps a predicate; GMI_NONE for GMI_NONE. */
int32_t gmi_lower_mask(gmi_graph *graph, int32_t predicate);

#endif
