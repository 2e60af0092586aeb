/* contexts.h: masks and prices for a layered graph, shared among layers that agree.
 *
 * Masks see a layer only through its floor and through which conditions hold, before and after each
 * shift. Layers that agree on all that have one context, however their counters differ. */
#ifndef GMI_CACHE_CONTEXTS_H
#define GMI_CACHE_CONTEXTS_H

#include "cache/tile_block.h"

typedef struct gmi_context {
    gmi_block_grid tiles;
    gmi_layer layer; /* any one that has this context */
} gmi_context;

/* All zeros is an empty one. */
typedef struct gmi_contexts {
    GMI_ARRAY(gmi_context) list;
    GMI_ARRAY(uint64_t) signatures; /* of each context, all of one length */
    gmi_table index;
} gmi_contexts;

/* The index of a layer's context, or GMI_NONE if there is no memory. */
int32_t gmi_context_of(gmi_contexts *contexts, const gmi_graph *graph, gmi_layer layer);

void gmi_contexts_invalidate(gmi_contexts *contexts, gm_rect cells, int32_t reach,
                             gmi_staleness how);
void gmi_contexts_release(gmi_contexts *contexts, const gm_allocator *allocator);

/* The tile at x, y, which are counted in tiles and on the map. NULL if there is no memory. */
GMI_INLINE const gmi_tile *gmi_context_tile(gmi_context *context, const gmi_graph *graph,
                                            const gmi_kernel_set *kernels, int32_t x, int32_t y) {
    gmi_block_grid *grid = &context->tiles;
    gmi_block *block = gmi_blocks_near(grid->blocks, grid->area.width, x >> 2, y >> 2);
    if (!block) block = gmi_tile_block_fill(grid, graph, kernels, context->layer, x >> 2, y >> 2);
    return block ? gmi_block_tile(block, x, y) : NULL;
}

#endif
