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

/* Swaps each of the moves from `low` up to `end` with its mirror image, but none twice. */
static inline void gmi_path_reverse_part(gmi_path *path, size_t low, size_t end) {
    for (size_t high = path->moves.count - low; low < end && low + 1 < high; low++) {
        gm_plan_move move = path->moves.items[low];
        path->moves.items[low] = path->moves.items[--high];
        path->moves.items[high] = move;
        if (!path->layers.count) continue;
        gmi_layer layer = path->layers.items[low];
        path->layers.items[low] = path->layers.items[high];
        path->layers.items[high] = layer;
    }
}

static inline void gmi_path_reverse_moves(gmi_path *path) {
    gmi_path_reverse_part(path, 0, path->moves.count);
}

/* Writing so many moves is a unit of work. Moving a path of the second length takes long. */
enum { GMI_MOVES_IN_A_UNIT = 16, GMI_LONG_PATH = 8192 };

/* Empties a path, and makes room for so many moves without moving the old ones. False if there is
 * no memory. */
static inline bool gmi_path_make_room(const gm_allocator *allocator, gmi_path *path, size_t moves,
                                      bool layered) {
    if (moves > path->moves.capacity) {
        gmi_path_release(allocator, path);
        *path = (gmi_path){.start = path->start, .cost = path->cost};
    }
    path->moves.count = path->layers.count = 0;
    return GMI_RESERVE(allocator, path->moves, moves) &&
           (!layered || GMI_RESERVE(allocator, path->layers, moves));
}

/* A move of the piece, or GM_LINK, that weighed so many units. Its landing is left to set. */
static inline gm_plan_move gmi_path_move(const gmi_network *net, int32_t move, double units,
                                         bool is_root) {
    const char *name = move == GM_LINK ? "link" : gm_piece_move(net->piece, (size_t)move)->name;
    double cost = gmi_scale_sum(&net->scale, is_root ? 0 : units, is_root ? units : 0);
    return (gm_plan_move){name, {0, 0, 0}, move, cost};
}

#endif
