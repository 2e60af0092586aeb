/* flow.h: what is worked out, a sheet at a time, while a field's moves and ends are read.
 *
 * A state's move is the first that a walk down the labels would take. Mostly that is a plain step,
 * which steps.c finds for a whole sheet at once. Any other state gets the walk itself. */
#ifndef GMI_ANSWER_FIELD_FLOW_H
#define GMI_ANSWER_FIELD_FLOW_H

#include "answer/field/field.h"

/* A step is an index among the edges into a pose, or one of these. */
enum { GMI_AT_SEED = UINT8_MAX - 2, GMI_NO_STEP, GMI_NEEDS_WALK, GMI_STEP_CODES };

/* An end is an index, -1 where there is no way, or this. */
enum { GMI_END_UNKNOWN = -2 };

/* One pose of one tile. */
typedef struct gmi_flow_sheet {
    uint8_t steps[GMI_SHEET];
    /* There is room for the rest only if the flow keeps ends. */
    int32_t ends[GMI_SHEET];
    int32_t common; /* the end of all its reached states, if they are known to share one */
} gmi_flow_sheet;

typedef struct gmi_flow {
    const gm_field *field;
    const gmi_labels *labels;
    bool keeps_ends;
    gmi_flow_sheet **sheets; /* by a tile's order, and then by pose; NULL until needed */
    gmi_pool pool;
    gmi_trace trace;
    GMI_ARRAY(int32_t *) unknown; /* the ends along the plan in hand */
    uint8_t diagonals[GMI_SHEET]; /* the positions of a sheet, from one corner to the other */
} gmi_flow;

static inline size_t gmi_flow_sheet_bytes(const gmi_flow *flow) {
    return flow->keeps_ends ? sizeof(gmi_flow_sheet) : offsetof(gmi_flow_sheet, ends);
}

static inline gmi_flow_sheet **gmi_flow_slot(const gmi_flow *flow, const gmi_tile *tile,
                                             int32_t pose) {
    return &flow->sheets[(size_t)tile->order * (size_t)flow->labels->net->poses + (size_t)pose];
}

static inline const gmi_edge *gmi_edges_into(const gmi_network *net, int32_t pose) {
    return &net->edges.items[net->first_edge.items[pose]];
}

/* ---- steps.c ---- */

/* How many of the first edges into a pose are steps. */
int32_t gmi_count_steps(const gmi_network *net, int32_t pose);

/* The tiles that an edge into a tile comes from, in two rows of two. Those that it does not, or
 * that have no labels, are NULL. */
void gmi_find_step_sources(const gmi_labels *labels, const gmi_tile *tile, const gmi_edge *edge,
                           const gmi_tile *sources[4]);

/* A sheet with its steps, and with no end known. NULL if there is no memory. */
gmi_flow_sheet *gmi_make_flow_sheet(gmi_flow *flow, const gmi_tile *tile, int32_t pose);

GMI_INLINE gmi_flow_sheet *gmi_flow_sheet_of(gmi_flow *flow, const gmi_tile *tile, int32_t pose) {
    gmi_flow_sheet **sheet = gmi_flow_slot(flow, tile, pose);
    if (!*sheet) *sheet = gmi_make_flow_sheet(flow, tile, pose);
    return *sheet;
}

/* Takes the move of a reached state that is no seed. It leaves the label as it was. False if there
 * is no memory. */
GMI_INLINE bool gmi_flow_on(gmi_flow *flow, uint8_t step, gmi_labelled *at, int32_t *move) {
    const gmi_network *net = flow->labels->net;
    if (step == GMI_NEEDS_WALK) {
        const gmi_path *path = &flow->trace.path;
        if (!gmi_trace_back(&flow->trace, flow->labels, at->node, false)) return false;
        *move = path->moves.items[0].move;
        at->node = net->reverse ? gmi_path_node(path, 1) : path->start;
        at->tile = gmi_labels_tile(flow->labels, at->node.x, at->node.y, at->node.layer);
        return true;
    }
    const gmi_edge *edge = &gmi_edges_into(net, at->node.plane)[step];
    gmi_node node = {at->node.x - edge->dx, at->node.y - edge->dy, edge->from, at->node.layer};
    at->tile = gmi_tile_near(flow->labels, at, node);
    at->node = node;
    *move = edge->move;
    return true;
}

/* ---- ends.c; each is false if there is no memory ---- */

/* The end of one reached state. */
bool gmi_follow_to_end(gmi_flow *flow, gmi_labelled at, int32_t *end);

void gmi_list_diagonals(gmi_flow *flow);

/* Notes every end of a sheet, once the diagonals are listed. It is quickest once the sheets nearer
 * the seeds have theirs. */
bool gmi_find_ends(gmi_flow *flow, const gmi_tile *tile, int32_t pose);

#endif
