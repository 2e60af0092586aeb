/* atlas.h: what a search keeps about a map, in blocks of 64x64 positions that are made as they are
 * needed. An edit retires the blocks near it, whose memory then serves for the next ones. */
#ifndef GMI_SEARCH_ATLAS_H
#define GMI_SEARCH_ATLAS_H

#include "base/memory.h"

/* Begins every block. */
typedef struct gmi_block {
    struct gmi_block *next, *next_retired;
    void *allocation;
    size_t index;
} gmi_block;

/* All zeros is one that covers nothing. Its blocks are all of one size. */
typedef struct gmi_atlas {
    const gm_allocator *allocator;
    gm_rect area;       /* counted in blocks, with a rim that stays empty */
    gmi_block **blocks; /* NULL where there is none */
    gmi_block *first, *first_retired;
} gmi_atlas;

/* `cells` is what it must cover. False if there is no memory. */
bool gmi_atlas_init(gmi_atlas *atlas, const gm_allocator *allocator, gm_rect cells);
void gmi_atlas_release(gmi_atlas *atlas);
void gmi_atlas_drop_blocks(gmi_atlas *atlas);

/* Retires the blocks within `reach` of some cells. The atlas must cover 0,0. */
void gmi_atlas_spoil(gmi_atlas *atlas, gm_rect cells, int32_t reach);

/* The block at x, y, which the atlas must cover. If there was none, it has `bytes`, of which the
 * first `zeroed` are 0. NULL if there is no memory. */
gmi_block *gmi_atlas_claim(gmi_atlas *atlas, int32_t x, int32_t y, size_t bytes, size_t zeroed);

/* NULL if there is none. */
static inline gmi_block *gmi_atlas_block(const gmi_atlas *atlas, int32_t x, int32_t y) {
    uint32_t across = (uint32_t)(x - atlas->area.x);
    uint32_t down = (uint32_t)(y - atlas->area.y);
    if (across >= (uint32_t)atlas->area.width || down >= (uint32_t)atlas->area.height) return NULL;
    return atlas->blocks[down * (uint32_t)atlas->area.width + across];
}

/* For an atlas that covers 0,0: the same without tests, for a block in it or on its rim. */
static inline gmi_block *gmi_atlas_near(gmi_block *const *blocks, int32_t width, int32_t x,
                                        int32_t y) {
    return blocks[(y + 1) * width + x + 1];
}

/* Rounds an address up to a cache line; allow GMI_LINE more bytes for it. */
enum { GMI_LINE = 64 };
static inline void *gmi_line_up(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (GMI_LINE - 1));
}

#endif
