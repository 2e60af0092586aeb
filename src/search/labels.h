/* labels.h: what a search of tiles has found, as answers read it.
 *
 * Invariant: a label that is not unreached is a seed's 0, or at least the label of some node before
 * it plus the weight of the way between. On a cheapest plan they are equal. */
#ifndef GMI_SEARCH_LABELS_H
#define GMI_SEARCH_LABELS_H

#include "graph/graph.h"
#include "kernel/kernel.h"
#include "search/atlas.h"

#include <math.h>

enum { GMI_BLOCK_TILES = GMI_BLOCK / GMI_SIDE, GMI_SEED = -1 };

typedef struct gmi_node {
    int32_t x, y, plane;
} gmi_node;

/* The tiles' masks and prices follow it. */
typedef struct gmi_tile_block {
    gmi_block head;
    _Alignas(GMI_LINE) gmi_tile tiles[GMI_BLOCK_TILES * GMI_BLOCK_TILES];
} gmi_tile_block;

/* The seeds, or the placements that meet a goal, in one pose of one tile. */
typedef struct gmi_mark {
    uint32_t next; /* as a tile's first_mark: an index plus 1, or 0 */
    int32_t pose;
    int32_t goal; /* an index, or GMI_SEED */
    uint16_t rows[GMI_SIDE];
} gmi_mark;

typedef struct gmi_labels {
    const gmi_network *net;
    gmi_atlas atlas;
    uint32_t stamp; /* a tile with another has no labels, so a new search clears nothing */
    gmi_lane lane;
    double limit; /* a label above it counts as unreached */
    GMI_ARRAY(gmi_tile *) touched;
    GMI_ARRAY(gmi_mark) marks;
} gmi_labels;

static inline size_t gmi_lane_bytes(gmi_lane lane) {
    return (size_t)2 << lane;
}

static inline double gmi_lane_unreached(gmi_lane lane) {
    if (lane == GMI_LANE_DOUBLE) return INFINITY;
    return lane == GMI_LANE_16 ? GMI_UNREACHED_16 : GMI_UNREACHED_32;
}

static inline size_t gmi_tile_count(const gm_map *map) {
    return (size_t)((map->width + GMI_SIDE - 1) / GMI_SIDE) *
           (size_t)((map->height + GMI_SIDE - 1) / GMI_SIDE);
}

/* Of one price in one tile. */
static inline size_t gmi_price_bytes(const gmi_network *net) {
    return GMI_SHEET * (net->wide_prices ? sizeof(double) : 2);
}

/* x and y are counted in tiles. */
static inline gmi_tile *gmi_block_tile(gmi_block *block, int32_t x, int32_t y) {
    return &((gmi_tile_block *)block)->tiles[(y & 3) * GMI_BLOCK_TILES + (x & 3)];
}

/* The tile of a position, or NULL if it has no labels. */
static inline const gmi_tile *gmi_labels_tile(const gmi_labels *labels, int32_t x, int32_t y) {
    gmi_block *block = gmi_atlas_block(&labels->atlas, x >> 6, y >> 6);
    const gmi_tile *tile = block ? gmi_block_tile(block, x >> 4, y >> 4) : NULL;
    return tile && tile->stamp == labels->stamp ? tile : NULL;
}

static inline size_t gmi_node_lane(gmi_node node) {
    return (size_t)node.plane * GMI_SHEET + (size_t)(node.y & 15) * GMI_SIDE +
           (size_t)(node.x & 15);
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

static inline bool gmi_tile_allows(const gmi_tile *tile, int32_t mask, int32_t x, int32_t y) {
    return mask < 0 || (tile->masks[mask * GMI_MASK_WORDS + (y & 15)] >> (x & 15) & 1);
}

/* What an edge weighs on arriving at a position of the tile. */
static inline double gmi_tile_weight(const gmi_tile *tile, const gmi_network *net,
                                     const gmi_edge *edge, int32_t x, int32_t y) {
    if (edge->price < 0) return edge->units;
    gmi_node node = {x, y, net->wide_prices ? edge->price : 2 * edge->price};
    return edge->units * (net->wide_prices ? ((const double *)tile->prices)[gmi_node_lane(node)]
                                           : ((const uint8_t *)tile->prices)[gmi_node_lane(node)]);
}

static inline const gmi_mark *gmi_labels_mark(const gmi_labels *labels, uint32_t number) {
    return number ? &labels->marks.items[number - 1] : NULL;
}

/* The label of a placement where a plan may end, or infinity. */
static inline double gmi_labels_at_end(const gmi_labels *labels, gmi_node node) {
    const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y);
    if (!tile) return INFINITY;
    int32_t mask = labels->net->reverse ? GMI_NONE : labels->net->pose_masks[node.plane].end;
    double label = gmi_tile_label(tile, labels->lane, node);
    return label <= labels->limit && gmi_tile_allows(tile, mask, node.x, node.y) ? label : INFINITY;
}

#endif
