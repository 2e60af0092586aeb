/* points.h: where a stepper's jump points are, as bits, worked out from the masks block by block.
 *
 * Whether a position is a jump point depends on its eight neighbours. So a block is evaluated for
 * 64x64 positions and speaks for the inner 62x62, and needs no other block.
 *
 * Invariant: a position that is no jump point has the same price as all its neighbours that fit. So
 * every step between two jump points has the price of the last. */
#ifndef GMI_SEARCH_JUMPS_POINTS_H
#define GMI_SEARCH_JUMPS_POINTS_H

#include "cache/cache.h"
#include "search/jumps/stepper.h"

enum { GMI_INNER = GMI_BLOCK - 2 };
#define GMI_INNER_BITS (UINT64_MAX >> 2 << 1)

/* Bit x of word y, unless told otherwise. All zeros is a block of walls. */
typedef struct gmi_point_block {
    gmi_block head;
    uint64_t era;      /* in which it was filled */
    double price;      /* of every position that fits; 0 if they differ, and then they follow it */
    int32_t obstacles; /* about how many can be passed on either side; it may be below 0 */
    bool is_crowded;   /* with so many that tiles are the faster */
    bool is_speckled;  /* open but for small ones, so that a scan runs far and sees many */
    /* For the straight directions, what a ray runs through: it may enter, and meets no jump point.
     * South and north are transposed. */
    uint64_t passes[GMI_DIRECTIONS / 2][GMI_BLOCK];
    uint64_t jumps[GMI_DIRECTIONS][GMI_BLOCK];  /* the jump points, by the way in */
    uint64_t enters[GMI_DIRECTIONS][GMI_BLOCK]; /* a step in that direction may arrive here */
    uint64_t fits[GMI_BLOCK], ends[GMI_BLOCK];
    uint64_t links[GMI_BLOCK]; /* some link may be taken from here */
} gmi_point_block;

/* All zeros is one that has adopted no graph. */
typedef struct gmi_points {
    const gm_allocator *allocator;
    gmi_graph *graph;
    uint64_t version, mask_version; /* of the graph */
    uint64_t generation;            /* changes whenever every block is dropped */
    bool is_stepper;
    gmi_stepper stepper;
    gmi_block_grid grid;
    bool failed; /* there was no memory for a block, which then read as walls */
} gmi_points;

/* Follows the cache's forward graph, and returns whether that is a stepper's. */
bool gmi_points_adopt(gmi_points *points, gmi_cache *cache);

/* Call this before reading, and look at `failed` afterwards. False if there is no memory. */
bool gmi_points_open(gmi_points *points, gmi_cache *cache);
void gmi_points_release(gmi_points *points);

/* A number above 0 that grows whenever a change invalidates a block. */
GMI_INLINE uint64_t gmi_points_era(const gmi_points *points) {
    return points->grid.retirements + 1;
}

/* Whether all that a scan within a box has read is still as it was in an era. */
bool gmi_points_stand(const gmi_points *points, gm_cell low, gm_cell high, uint64_t era);

const gmi_point_block *gmi_points_fill(gmi_points *points, gmi_block *const *slot);

/* A position, as its block and its place in that: x and y run from 1 to GMI_INNER. */
typedef struct gmi_location {
    gmi_block *const *slot;
    int32_t x, y;
} gmi_location;

/* The position may be one step off the map. */
GMI_INLINE gmi_location gmi_locate(const gmi_points *points, gm_cell cell) {
    uint32_t x = (uint32_t)(cell.x + GMI_INNER);
    uint32_t y = (uint32_t)(cell.y + GMI_INNER);
    uint32_t index = y / GMI_INNER * (uint32_t)points->grid.area.width + x / GMI_INNER;
    return (gmi_location){points->grid.blocks + index, (int32_t)(x % GMI_INNER) + 1,
                          (int32_t)(y % GMI_INNER) + 1};
}

GMI_INLINE const gmi_point_block *gmi_block_at(gmi_points *points, gmi_location where) {
    return GMI_LIKELY(*where.slot) ? (const gmi_point_block *)*where.slot
                                   : gmi_points_fill(points, where.slot);
}

GMI_INLINE bool gmi_bit_at(const uint64_t *rows, gmi_location where) {
    return rows[where.y] >> where.x & 1;
}

/* The directions in which a search goes on from a position, given the way in. */
unsigned gmi_points_ways_out(gmi_points *points, gm_cell cell, int way_in);

/* The price of arriving at a position that fits; 1 for a piece that pays none. */
double gmi_points_price(gmi_points *points, gm_cell cell);

#endif
