/* path.h: the moves of one plan, as an engine or a walk down the labels leaves them. */
#ifndef GMI_SEARCH_PATH_H
#define GMI_SEARCH_PATH_H

#include "graph/graph.h"

/* All zeros is an empty one. */
typedef struct gmi_path {
    gmi_node start;
    GMI_ARRAY(gm_plan_move) moves;
    GMI_ARRAY(gmi_layer) layers; /* where each move lands; empty if the graph has only layer 0 */
    double cost;                 /* with the extras of its ends */
} gmi_path;

static inline void gmi_path_release(const gm_allocator *allocator, gmi_path *path) {
    gmi_release(allocator, path->moves.items);
    gmi_release(allocator, path->layers.items);
}

static inline void gmi_path_reverse_moves(gmi_path *path) {
    for (size_t low = 0, high = path->moves.count; low + 1 < high; low++) {
        gm_plan_move move = path->moves.items[low];
        path->moves.items[low] = path->moves.items[--high];
        path->moves.items[high] = move;
        if (!path->layers.count) continue;
        gmi_layer layer = path->layers.items[low];
        path->layers.items[low] = path->layers.items[high];
        path->layers.items[high] = layer;
    }
}

/* A move of the piece, or GM_LINK, that weighed so many units. Its landing is left to set. */
static inline gm_plan_move gmi_path_move(const gmi_network *net, int32_t move, double units,
                                         bool is_root) {
    const char *name = move == GM_LINK ? "link" : gm_piece_move(net->piece, (size_t)move)->name;
    double cost = gmi_scale_sum(&net->scale, is_root ? 0 : units, is_root ? units : 0);
    return (gm_plan_move){name, {0, 0, 0}, move, cost};
}

#endif
