/* labels.h: what a search of tiles has found, as answers read it.
 *
 * Invariant: a label that is not unreached is a seed's 0, or at least the label of some node before
 * it plus the weight of the way between. On a cheapest plan they are equal. */
#ifndef GMI_SEARCH_LABELS_H
#define GMI_SEARCH_LABELS_H

#include "cache/cache.h"
#include "graph/marks.h"
#include "search/task.h"

#include <math.h>

/* Labels hang on the cache's tiles, so a cache holds one set of them for each direction. */
typedef struct gmi_labels {
    const gmi_network *net;
    const gmi_block_grid *grid;
    uint32_t stamp; /* a tile with another has no labels, so a new search clears nothing */
    gmi_lane lane;
    double limit;                  /* a label above it counts as unreached */
    GMI_ARRAY(gmi_tile *) touched; /* the tiles that have labels, by their `order` */
    gmi_mark_list marks;
    GMI_ARRAY(double) extras;  /* the sheets of marks */
    double dearest_seed;       /* in units */
    bool has_seeds, has_goals; /* that fit */

    /* For writing; a saved copy has none of these. */
    gmi_lowered *lowered;
    const gmi_kernel_set *kernels;
    gmi_pool pool;
    int32_t tile_lanes;
} gmi_labels;

/* ---- Reading ---- */

static inline size_t gmi_lane_bytes(gmi_lane lane) {
    return (size_t)2 << lane;
}

static inline double gmi_lane_unreached(gmi_lane lane) {
    if (lane == GMI_LANE_DOUBLE) return INFINITY;
    return lane == GMI_LANE_16 ? GMI_UNREACHED_16 : GMI_UNREACHED_32;
}

/* The tile of a position, or NULL if it has no labels. */
static inline const gmi_tile *gmi_labels_tile(const gmi_labels *labels, int32_t x, int32_t y,
                                              gmi_layer layer) {
    if (layer) return NULL;
    gmi_block *block = gmi_blocks_find(labels->grid, x >> 6, y >> 6);
    const gmi_tile *tile = block ? gmi_block_tile(block, x >> 4, y >> 4) : NULL;
    return tile && tile->stamp == labels->stamp ? tile : NULL;
}

static inline size_t gmi_node_lane(gmi_node node) {
    return gmi_lane_at(node.x, node.y, node.plane);
}

/* The layer of a tile that has labels. */
static inline gmi_layer gmi_tile_layer(const gmi_labels *labels, const gmi_tile *tile) {
    (void)labels;
    (void)tile;
    return 0;
}

/* The node behind one lane of a tile's sheets. */
static inline gmi_node gmi_tile_node(const gmi_labels *labels, const gmi_tile *tile, int32_t lane) {
    return (gmi_node){tile->x * GMI_SIDE + lane % GMI_SIDE,
                      tile->y * GMI_SIDE + lane / GMI_SIDE % GMI_SIDE, lane / GMI_SHEET,
                      gmi_tile_layer(labels, tile)};
}

/* It may be above the limit, as the unreached always are. */
static inline double gmi_tile_label(const gmi_tile *tile, gmi_lane lane, gmi_node node) {
    size_t at = gmi_node_lane(node);
    return lane == GMI_LANE_16   ? ((const uint16_t *)tile->labels)[at]
           : lane == GMI_LANE_32 ? ((const int32_t *)tile->labels)[at]
                                 : ((const double *)tile->labels)[at];
}

GMI_INLINE void gmi_set_label(gmi_tile *tile, gmi_lane lane, size_t at, double units) {
    if (lane == GMI_LANE_16)
        ((uint16_t *)tile->labels)[at] = (uint16_t)units;
    else if (lane == GMI_LANE_32)
        ((int32_t *)tile->labels)[at] = (int32_t)units;
    else
        ((double *)tile->labels)[at] = units;
}

static inline const gmi_mark *gmi_labels_mark(const gmi_labels *labels, uint32_t number) {
    return number ? &labels->marks.items[number - 1] : NULL;
}

/* The units that beginning or ending at a marked position adds. */
static inline double gmi_mark_extra(const gmi_labels *labels, const gmi_mark *mark, int32_t x,
                                    int32_t y) {
    return mark->sheet ? labels->extras.items[gmi_lane_at(x, y, (int32_t)mark->sheet - 1)]
                       : mark->extra;
}

/* The positions of a mark that count in one row of a tile that lists it. */
static inline uint32_t gmi_mark_row(const gmi_labels *labels, const gmi_tile *tile,
                                    const gmi_mark *mark, int row) {
    (void)labels;
    (void)tile;
    return mark->rows[row];
}

/* The label of a placement where a plan may end, or infinity. */
static inline double gmi_labels_at_end(const gmi_labels *labels, gmi_node node) {
    const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y, node.layer);
    if (!tile) return INFINITY;
    int32_t mask = labels->net->reverse ? GMI_NONE : labels->net->pose_masks[node.plane].end;
    double label = gmi_tile_label(tile, labels->lane, node);
    return label <= labels->limit && gmi_tile_allows(tile, mask, node.x, node.y) ? label : INFINITY;
}

/* The highest label that was reached, in lanes of whole numbers. Not for a saved copy. */
double gmi_labels_highest(const gmi_labels *labels);

/* ---- Writing ---- */

/* The narrowest lanes, from `narrowest` on, that hold a few of the task's heaviest steps. */
gmi_lane gmi_lane_for(const gmi_graph *graph, const gmi_task *task, gmi_lane narrowest);

/* Forgets all labels, and marks the task's goals and then its seeds, which get no labels yet. Each
 * tile will have `tile_lanes` labels. False if there is no memory. */
bool gmi_labels_begin(gmi_labels *labels, gmi_cache *cache, const gmi_task *task, gmi_lane lane,
                      int32_t tile_lanes);
void gmi_labels_release(const gm_allocator *allocator, gmi_labels *labels);

/* The marking that gmi_labels_begin ends with. */
bool gmi_mark_task(gmi_labels *labels, const gmi_task *task);

/* The tile at a position on the map, with labels. NULL if there is no memory. */
gmi_tile *gmi_labels_touch(gmi_labels *labels, int32_t x, int32_t y, gmi_layer layer);

/* Room for one tile's labels, all unreached. NULL if there is no memory. */
GMI_INLINE void *gmi_labels_take(gmi_labels *labels) {
    void *room = gmi_pool_take(labels->grid->allocator, &labels->pool,
                               (size_t)labels->tile_lanes * gmi_lane_bytes(labels->lane));
    if (room) labels->kernels->by_lane[labels->lane]->clear(room, labels->tile_lanes);
    return room;
}

/* Gives a tile without labels some that were taken. False if there is no memory. */
GMI_INLINE bool gmi_labels_attach(gmi_labels *labels, gmi_tile *tile, void *room) {
    tile->labels = room;
    tile->pending = 0;
    tile->key = GMI_NO_KEY;
    tile->stamp = labels->stamp;
    tile->order = (uint32_t)labels->touched.count;
    tile->first_mark = 0;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    return GMI_PUSH(labels->grid->allocator, labels->touched, tile);
}

#endif
