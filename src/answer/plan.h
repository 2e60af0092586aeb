/* plan.h: turns paths into plans. */
#ifndef GMI_ANSWER_PLAN_H
#define GMI_ANSWER_PLAN_H

#include "search/trace.h"

/* The state after so many moves. */
static inline gmi_node gmi_path_node(const gmi_path *path, size_t moves) {
    if (!moves) return path->start;
    gm_place to = path->moves.items[moves - 1].to;
    return (gmi_node){to.x, to.y, to.pose, path->layers.count ? path->layers.items[moves - 1] : 0};
}

/* Adds a move that lands at a node. False if there is no memory. */
static inline bool gmi_path_append(const gm_allocator *allocator, gmi_path *path, gm_plan_move move,
                                   gmi_node to) {
    move.to = (gm_place){to.x, to.y, to.plane};
    return GMI_PUSH(allocator, path->layers, to.layer) && GMI_PUSH(allocator, path->moves, move);
}

/* A sum of costs, less the rounding of doubles: if it is that near a whole number of millionths,
 * as sums of decimal costs are, then that number. */
double gmi_tidy_cost(double cost);

/* `counters` has room for the piece's, and the state points to it. */
gm_state gmi_state_of(const gmi_network *net, gmi_node node, int32_t *counters);

/* Refuses a caller's values, if there are any, unless each is in its counter's range. */
gm_status gmi_check_counters(const gm_piece *piece, const int32_t *counters, gm_error *error);

const gm_piece *gmi_plan_piece(const gm_plan *plan);

/* These return NULL if there is no memory. The second makes a plan of the first `length` moves,
 * which cost `cost`, and leaves the rest as remaining. */
gm_plan *gmi_plan_of_path(const gm_allocator *allocator, const gmi_network *net,
                          const gmi_path *path);
gm_plan *gmi_plan_of_part(const gm_allocator *allocator, const gmi_network *net,
                          const gmi_path *path, size_t length, double cost);

/* The same in two steps, of which the second may give GM_PAUSED or GM_CANCELLED. */
gm_plan *gmi_plan_begin(const gm_allocator *allocator, const gmi_network *net, const gmi_path *path,
                        size_t length, double cost);
gm_status gmi_plan_fill(gm_plan *plan, const gmi_network *net, const gmi_path *path,
                        gmi_budget *budget);

/* Frees *count plans, and sets that and each of them to nothing. */
void gmi_free_plans(gm_plan **plans, size_t *count);

#endif
