/* tile_block.h: a block of 4x4 tiles, with their masks and prices. */
#ifndef GMI_CACHE_TILE_BLOCK_H
#define GMI_CACHE_TILE_BLOCK_H

#include "cache/blocks.h"
#include "graph/graph.h"
#include "kernel/kernel.h"

enum { GMI_BLOCK_TILES = GMI_BLOCK / GMI_SIDE };

/* The tiles' masks and prices follow it and then, if units are stamped on them, which are near, and
 * the masks without them.
 */
typedef struct gmi_tile_block {
    gmi_block head;
    _Alignas(GMI_LINE) gmi_tile tiles[GMI_BLOCK_TILES * GMI_BLOCK_TILES];
} gmi_tile_block;

static inline size_t gmi_tile_count(const gm_map *map) {
    return (size_t)((map->width + GMI_SIDE - 1) / GMI_SIDE) *
           (size_t)((map->height + GMI_SIDE - 1) / GMI_SIDE);
}

/* Of one price in one tile. */
static inline size_t gmi_price_bytes(const gmi_network *net) {
    return GMI_SHEET * (net->wide_prices ? sizeof(double) : 2 * gmi_price_size(net));
}

/* x and y are counted in tiles. */
static inline gmi_tile *gmi_block_tile(gmi_block *block, int32_t x, int32_t y) {
    return &((gmi_tile_block *)block)->tiles[(y & 3) * GMI_BLOCK_TILES + (x & 3)];
}

/* Where a position of a plane lies among a tile's sheets. */
static inline size_t gmi_lane_at(int32_t x, int32_t y, int32_t plane) {
    return (size_t)plane * GMI_SHEET + (size_t)(y & 15) * GMI_SIDE + (size_t)(x & 15);
}

static inline bool gmi_tile_allows(const gmi_tile *tile, int32_t mask, int32_t x, int32_t y) {
    return mask < 0 || (tile->masks[mask * GMI_MASK_WORDS + (y & 15)] >> (x & 15) & 1);
}

/* What an edge weighs on arriving at a position of the tile. */
static inline double gmi_tile_weight(const gmi_tile *tile, const gmi_network *net,
                                     const gmi_edge *edge, int32_t x, int32_t y) {
    if (edge->price < 0) return edge->units;
    size_t at = gmi_lane_at(x, y, net->wide_prices ? edge->price : 2 * edge->price);
    return edge->units * (net->wide_prices    ? ((const double *)tile->prices)[at]
                          : net->short_prices ? ((const uint16_t *)tile->prices)[at]
                                              : ((const uint8_t *)tile->prices)[at]);
}

/* Makes the block at x, y. One that was shelved keeps all that units do not bear on. NULL if there
 * is no memory. */
gmi_block *gmi_tile_block_fill(gmi_block_grid *grid, const gmi_graph *graph,
                               const gmi_kernel_set *kernels, gmi_layer layer, int32_t x,
                               int32_t y);

#endif
