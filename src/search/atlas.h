/* atlas.h: what a search keeps about a map, in blocks of 64x64 positions that are made as they are
 * needed. An edit makes the blocks near it stale, and they are filled again when next used. */
#ifndef GMI_SEARCH_ATLAS_H
#define GMI_SEARCH_ATLAS_H

#include "base/memory.h"

/* Begins every block. */
typedef struct gmi_block {
    struct gmi_block *next;
    void *allocation;
    size_t index;
    bool fresh;
} gmi_block;

/* All zeros is one that covers nothing. */
typedef struct gmi_atlas {
    const gm_allocator *allocator;
    gm_rect area; /* counted in blocks */
    gmi_block **blocks;
    gmi_block *first;
} gmi_atlas;

/* `cells` is what it must cover. False if there is no memory. */
bool gmi_atlas_init(gmi_atlas *atlas, const gm_allocator *allocator, gm_rect cells);
void gmi_atlas_release(gmi_atlas *atlas);
void gmi_atlas_drop_blocks(gmi_atlas *atlas);

/* Makes stale the blocks within `reach` of some cells. The atlas must begin at 0,0. */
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

/* Rounds an address up to a cache line; allow GMI_LINE more bytes for it. */
enum { GMI_LINE = 64 };
static inline void *gmi_line_up(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (GMI_LINE - 1));
}

#endif
