/* lower.h: what the parts of lowering share. */
#ifndef GMI_GRAPH_LOWER_H
#define GMI_GRAPH_LOWER_H

#include "graph/graph.h"

/* Any failure to allocate sets the predicates' `failed`. */
typedef struct gmi_lowering {
    gmi_graph *graph;
    gmi_predicates *predicates;
    int32_t index; /* of the move in hand */
    const gm_move *move;
    const gmi_move_rules *rules;
    gmi_shape clear;  /* its clear and priced cells */
    gmi_shape passed; /* its priced cells and those along its curve, whose arrows it obeys */
    gmi_shape used, pairs;
} gmi_lowering;

/* Some steps of a move, perhaps none, from one plane to another. */
typedef struct gmi_leg {
    int32_t from, to, steps;
} gmi_leg;

/* How many steps a move can take on this map. */
typedef struct gmi_lengths {
    int32_t least, most;
    bool direct, unlimited;
} gmi_lengths;

/* ---- steps.c: each gmi_require_* adds to the predicate that is open ---- */

/* Makes a move the one in hand. */
void gmi_take_move(gmi_lowering *job, int32_t index);

/* Writes the predicates of a pose into its body, all but `unforced`. */
void gmi_lower_pose(gmi_lowering *job, int32_t pose);

/* Some steps of a move. */
typedef struct gmi_steps {
    int32_t pose;
    gm_cell at; /* before the first */
    int32_t count;
    bool begins; /* the first is the move's first, which `while` does not bind */
    /* The placement after each step must fit, or else the one before: the other is known to. */
    bool arrives;
} gmi_steps;

/* These three are read in the layer after the move's shift. */
void gmi_require_steps(gmi_lowering *job, gmi_steps steps);
void gmi_require_landing(gmi_lowering *job, gm_cell at, bool may_go_on);
void gmi_require_while(gmi_lowering *job, gm_cell at, bool holds);

/* What the move asks of the state that it begins in, `forced` and stops aside. */
void gmi_require_beginning(gmi_lowering *job, gm_cell at);

void gmi_require_untouched(gmi_lowering *job, int32_t pose, gm_cell at);

/* ---- moves.c ---- */

gmi_lengths gmi_lengths_of(const gmi_graph *graph, const gm_move *move);

/* Whether a move goes through a transient plane. Those must be lowered last. */
bool gmi_move_is_transient(const gmi_graph *graph, int32_t index);

/* Adds the edges of the move in hand. */
void gmi_lower_move(gmi_lowering *job);

/* The plane of an outbox, or GMI_NONE if there is none yet. */
int32_t gmi_outbox_plane(const gmi_network *net, int32_t pose, int32_t shift);

/* The number of the mask that keeps a predicate; GMI_NONE for GMI_NONE. */
int32_t gmi_lower_mask(gmi_graph *graph, int32_t predicate);

/* ---- links.c ---- */

/* False if there is no memory. */
bool gmi_lower_links(gmi_graph *graph);

/* ---- weights.c ---- */

/* Sets the units and the price of the edge of a leg that begins at `start`. */
void gmi_weigh_leg(gmi_lowering *job, gmi_leg leg, gm_cell start, bool lands, gmi_edge *edge);

/* ---- forced.c ---- */

/* The predicate of where no forced move from a pose is legal. */
int32_t gmi_lower_unforced(gmi_lowering *job, int32_t pose);

#endif
