/* tiles.h: the main search. It is A* over tiles: take the tile with the least key, settle it, push
 * its border into its neighbours, and stop when no waiting tile can beat the goal.
 *
 * The lanes, the order of visits and so the plan depend on the inputs alone. */
#ifndef GMI_SEARCH_TILES_TILES_H
#define GMI_SEARCH_TILES_TILES_H

#include "base/heap.h"
#include "bound/heuristic.h"
#include "program/program.h"
#include "search/engine.h"

extern const gmi_engine gmi_tiles_engine;

typedef enum gmi_tiles_stage {
    GMI_TILES_READY,
    GMI_TILES_MARKING,
    GMI_TILES_SEEDING
} gmi_tiles_stage;

/* The search of one direction. All zeros is an idle one. */
typedef struct gmi_tiles {
    gmi_workspace *space;
    const gm_allocator *allocator;
    gmi_lowered *lowered;
    gmi_labels *labels;

    /* Derived from the graph. */
    uint64_t version;     /* of the lowering that these were made from */
    int32_t longest_edge; /* along either axis */
    gmi_pace pace;
    gmi_compiled compiled;
    gmi_scratch scratches[GMI_LANES];
    void *scratch_memory[GMI_LANES];
    void *zeros;     /* the masks and prices of `beyond` */
    gmi_tile beyond; /* stands for every tile off the map */

    gmi_task task;
    const gmi_kernel *kernel;
    gmi_heuristic heuristic;
    gmi_heap waiting;
    void *spares[GMI_EXITS_AT_ONCE]; /* unreached labels, lent to a tile until one of them falls */
    bool prunes;                     /* a tile that better layers dominate is not visited */
    int32_t pruning_credit;
    gmi_whole_visit *visit;       /* or NULL, if the program is to be run */
    uint64_t parity_mask, parity; /* 1 and the parity of every plan's cost, if there is one */
    /* Among equal keys the newest tile goes first, which follows one cheapest way to its end. Where
     * keys tie without the labels being final, that would redo much, and the oldest does. */
    bool oldest_first;
    double limit;              /* in units, of a plan with its extras */
    uint64_t last_key;         /* a tile with a higher one cannot matter */
    GMI_ARRAY(gmi_best) bests; /* one, or one for each goal */
    size_t unmet;              /* of those that fit */
    uint64_t visits;
    gmi_tiles_stage stage;
    size_t offered; /* the marks whose seeds have their labels */
} gmi_tiles;

/* ---- begin.c ---- */

void gmi_tiles_release(gmi_tiles *tiles, const gm_allocator *allocator);

/* GM_OK, GM_START_BLOCKED if no seed fits, or GM_NO_MEMORY. Many ends take long to
 * set up, so most of that is left to gmi_tiles_run_widening, which may then give any of those. */
gm_status gmi_tiles_begin(gmi_tiles *tiles, gmi_workspace *space, const gmi_task *task);

/* Begins the task again, in these lanes. */
gm_status gmi_tiles_restart(gmi_tiles *tiles, gmi_lane lane);

/* As gmi_tiles_run, but it begins again in wider lanes whenever sums outgrow them. */
gm_status gmi_tiles_run_widening(gmi_tiles *tiles, gmi_budget *budget);

/* The same, but it also pauses once the search has made so many visits in all. */
gm_status gmi_tiles_run_until(gmi_tiles *tiles, gmi_budget *budget, uint64_t visits);

/* ---- run.c ---- */

/* Lowers a label and queues its tile; at least `left` remains from there. False if there is no
 * memory. */
bool gmi_tiles_offer(gmi_tiles *tiles, gmi_tile *tile, gmi_node node, double units, double left);

/* GM_OK once no waiting tile can matter; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_tiles_run(gmi_tiles *tiles, gmi_budget *budget);

/* Whether a sum that was too large for the lanes may have mattered to a run that is over. */
bool gmi_tiles_outgrew_lanes(const gmi_tiles *tiles);

/* ---- prune.c ---- */

/* Whether layers with better counters have reached every node of the tile as cheaply. Those nodes
 * have been visited, or wait to be, or are dominated in turn; so this tile can add nothing. */
bool gmi_tile_is_dominated(gmi_tiles *tiles, const gmi_tile *tile);

/* ---- layered.c ---- */

/* False if there is no memory. */
bool gmi_visit_layered(gmi_tiles *tiles, gmi_tile *tile);

static inline uint64_t gmi_key_of(gmi_lane lane, double units) {
    if (lane == GMI_LANE_DOUBLE) return gmi_key_of_double(units);
    return units < 0x1p39 ? (uint64_t)units : (uint64_t)1 << 39;
}

#endif
