/* blocks.h: what a search keeps about a map, in blocks of 64x64 positions that are made as they
 * are needed. An edit retires the blocks near it, whose memory then serves for the next ones.
 * A block that needs only mending is shelved: it cannot be found, until it is claimed again. */
#ifndef GMI_CACHE_BLOCKS_H
#define GMI_CACHE_BLOCKS_H

#include "base/pool.h"

/* Begins every block. */
typedef struct gmi_block {
    struct gmi_block *next, *next_retired, *next_claimed;
    void *allocation;
    size_t index;
    bool is_listed; /* among the claimed */
} gmi_block;

/* All zeros is one that covers nothing. Its blocks are all of one size. */
typedef struct gmi_block_grid {
    const gm_allocator *allocator;
    gm_rect area;       /* counted in blocks, with a rim that stays empty */
    gmi_block **blocks; /* NULL where there is none */
    gmi_block **kept;   /* the same, and the shelved */
    gmi_block *first, *first_retired;
    gmi_block *first_claimed;            /* since all were last shelved */
    struct gmi_block_grid *next_watched; /* see gmi_cache_watch */
    /* Set before it is made: a block speaks only for the positions this far inside its 64x64, so
     * blocks lie closer together by twice as much. */
    int32_t overlap;
    bool is_bare;         /* set before it is made: only edits invalidate it, and no overlay does */
    uint64_t retirements; /* counts the blocks that were invalidated */
} gmi_block_grid;

/* `cells` is what it must cover. False if there is no memory. */
bool gmi_blocks_init(gmi_block_grid *grid, const gm_allocator *allocator, gm_rect cells);
void gmi_blocks_release(gmi_block_grid *grid);
void gmi_blocks_drop(gmi_block_grid *grid);

typedef enum gmi_staleness { GMI_RETIRE, GMI_SHELVE } gmi_staleness;

/* Retires or shelves the blocks within `reach` of some cells. The block grid must cover 0,0. */
void gmi_blocks_outdate(gmi_block_grid *grid, gm_rect cells, int32_t reach, gmi_staleness how);

static inline void gmi_blocks_invalidate(gmi_block_grid *grid, gm_rect cells, int32_t reach) {
    gmi_blocks_outdate(grid, cells, reach, GMI_RETIRE);
}

/* Claims the block at x, y, which the block grid must cover, if it is shelved. Else NULL. */
gmi_block *gmi_blocks_unshelve(gmi_block_grid *grid, int32_t x, int32_t y);

/* The block at x, y, which the block grid must cover. If there was none, it has `bytes`, of which
 * the first `zeroed` are 0. NULL if there is no memory. */
gmi_block *gmi_blocks_claim(gmi_block_grid *grid, int32_t x, int32_t y, size_t bytes,
                            size_t zeroed);

/* NULL if there is none. */
static inline gmi_block *gmi_blocks_find(const gmi_block_grid *grid, int32_t x, int32_t y) {
    uint32_t across = (uint32_t)(x - grid->area.x);
    uint32_t down = (uint32_t)(y - grid->area.y);
    if (across >= (uint32_t)grid->area.width || down >= (uint32_t)grid->area.height) return NULL;
    return grid->blocks[down * (uint32_t)grid->area.width + across];
}

/* For a block grid that covers 0,0: the same without tests, for a block in it or on its rim. */
static inline gmi_block *gmi_blocks_near(gmi_block *const *blocks, int32_t width, int32_t x,
                                         int32_t y) {
    return blocks[(y + 1) * width + x + 1];
}

#endif
