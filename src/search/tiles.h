/* tiles.h: the main search. It is A* over tiles: take the tile with the least key, settle it, push
 * its border into its neighbours, and stop when no waiting tile can beat the goal.
 *
 * The lanes, the order of visits and so the plan depend on the inputs alone. */
#ifndef GMI_SEARCH_TILES_H
#define GMI_SEARCH_TILES_H

#include "base/heap.h"
#include "search/landmarks.h"
#include "search/pool.h"
#include "search/program.h"
#include "search/task.h"

typedef struct gmi_best {
    double units; /* infinity until the goal is met */
    gmi_node node;
    bool fits;
} gmi_best;

typedef struct gmi_tiles {
    gmi_graph *graph;
    const gmi_kernel_set *kernels;
    gmi_compiled compiled;
    bool is_compiled;
    gmi_scratch scratches[GMI_LANES];
    void *scratch_memory[GMI_LANES];
    void *zeros; /* the masks and prices of `beyond` */
    gmi_pool pool;

    gmi_task task;
    const gmi_kernel *kernel;
    gmi_labels labels;
    gmi_estimate estimate;
    gmi_heap waiting;
    const gm_landmarks *landmarks;   /* that hold, or NULL */
    void *spares[GMI_EXITS_AT_ONCE]; /* unreached labels, lent to a tile until one of them falls */
    gmi_tile beyond;                 /* stands for every tile off the map */
    bool crosses;                    /* the kernel's `cross` serves */
    uint64_t parity_mask, parity;    /* 1 and the parity of every plan's cost, if there is one */
    /* Among equal keys the newest tile goes first, which follows one cheapest way to its end. Where
     * keys tie without the labels being final, that would redo much, and the oldest does. */
    bool oldest_first;
    int32_t tile_lanes;
    size_t tile_bytes;
    uint64_t last_key;         /* a tile with a higher one cannot matter */
    GMI_ARRAY(gmi_best) bests; /* one, or one for each goal */
    size_t unmet;              /* of those that fit */
    bool goal_fits;
    uint64_t visits;
} gmi_tiles;

void gmi_tiles_init(gmi_tiles *tiles, gmi_graph *graph, const gmi_kernel_set *kernels);
void gmi_tiles_release(gmi_tiles *tiles);

/* After the graph was lowered again. `keeps_masks` says that they mean what they did. */
void gmi_tiles_forget(gmi_tiles *tiles, bool keeps_masks);

/* GM_OK, GM_START_BLOCKED if no seed fits, or GM_NO_MEMORY. */
gm_status gmi_tiles_begin(gmi_tiles *tiles, const gmi_task *task);

/* GM_OK once the search is over, whatever it found; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_tiles_run(gmi_tiles *tiles, gmi_effort *effort);

/* The highest label that was reached, in lanes of whole numbers. */
double gmi_tiles_highest(const gmi_tiles *tiles);

/* ---- Shared by setting a search up and running it ---- */

/* Begins the task again, in these lanes. */
gm_status gmi_tiles_seed(gmi_tiles *tiles, gmi_lane lane);

/* Sets the estimate, once the goals and seeds are marked. False if it proves that no goal is met.
 */
bool gmi_tiles_aim(gmi_tiles *tiles);

/* The tile at a position on the map, with labels. NULL if there is no memory. */
gmi_tile *gmi_tiles_touch(gmi_tiles *tiles, int32_t x, int32_t y);

/* Lowers a label and queues its tile. False if there is no memory. */
bool gmi_tiles_offer(gmi_tiles *tiles, gmi_tile *tile, gmi_node node, double units);

GMI_INLINE bool gmi_tiles_replace_spare(gmi_tiles *tiles, int index) {
    void *labels = gmi_pool_take(tiles->graph->scene->allocator, &tiles->pool, tiles->tile_bytes);
    if (labels) tiles->kernel->clear(labels, tiles->tile_lanes);
    tiles->spares[index] = labels;
    return labels != NULL;
}

static inline uint64_t gmi_key_of(gmi_lane lane, double units) {
    if (lane == GMI_LANE_DOUBLE) return gmi_key_of_double(units);
    return units < 0x1p39 ? (uint64_t)units : (uint64_t)1 << 39;
}

#endif
