/* cache.h: keeps a piece's graphs, and their masks and prices, up to date with a map.
 *
 * An edit or a moved blocker invalidates only the blocks near it. The piece is lowered again only
 * if the scale, the links or the features in play have changed. */
#ifndef GMI_CACHE_CACHE_H
#define GMI_CACHE_CACHE_H

#include "cache/contexts.h"

/* The graph of one direction, and what has been evaluated of it. */
typedef struct gmi_lowered {
    gmi_graph graph;
    gmi_block_grid tiles;
    gmi_contexts contexts; /* in place of `tiles`, if the graph is layered */
    /* Whatever is derived from the graph notes these, to see when it is stale. Neither is 0. */
    uint64_t version;      /* changes whenever the piece is lowered */
    uint64_t mask_version; /* changes whenever masks and prices lose their meaning */
    bool is_valid;         /* lowering has succeeded */
    bool is_current;       /* with the scale and the links as they are */
} gmi_lowered;

/* A piece is lowered forward and in reverse, and then both ways again as a compact graph. */
enum { GMI_COMPACT = 2, GMI_LOWERINGS = 4 };

/* It points into itself, and must not be moved. */
typedef struct gmi_cache {
    gmi_scene scene;
    const gmi_kernel_set *kernels;
    gmi_scale scale;
    gmi_spread extras;
    gmi_link_costs link_costs;
    bool has_scale;
    uint64_t version, link_version; /* of the map, when it was last looked at */
    gmi_cell_list incoming;
    gm_rect spared; /* around the placements that units' stops last spared */
    gmi_lowered lowered[GMI_LOWERINGS];
    gmi_block_grid *first_watched;
} gmi_cache;

/* What one query lays over the map. The cells are copied; `unstopped` is borrowed. */
typedef struct gmi_overlay_set {
    const gm_cell *cells[GMI_OVERLAYS];
    size_t counts[GMI_OVERLAYS];
    const int32_t *zs[GMI_OVERLAYS]; /* each NULL, or a floor or GMI_EVERY_Z for each cell */
    const gm_units *units;           /* or NULL */
    gmi_mover mover;
    gmi_places unstopped;
    uint32_t unstopped_values;
    gmi_spread extras; /* costs, beside the piece's and the map's, that the scale must count */
} gmi_overlay_set;

/* Release the cache even if this fails. */
bool gmi_cache_init(gmi_cache *cache, const gm_map *map, const gm_piece *piece,
                    const gmi_kernel_set *kernels, const gm_allocator *allocator);
void gmi_cache_release(gmi_cache *cache);

/* Catches up with the map's edits and takes on the overlays. False if there is no memory. */
bool gmi_cache_update(gmi_cache *cache, const gmi_overlay_set *overlays);

/* Gives up whole units until the next update, for sums that they cannot tell apart. */
void gmi_cache_use_doubles(gmi_cache *cache);

/* The graph of one direction, up to date. NULL if there is no memory. */
gmi_lowered *gmi_cache_lower(gmi_cache *cache, bool reverse);
gmi_lowered *gmi_cache_lower_compact(gmi_cache *cache, bool reverse);

/* Gives an engine's own empty grid the map's size, and from then on invalidates its blocks along
 * with the forward graph's. The engine drops them when `mask_version` changes, and releases the
 * grid. False if there is no memory. */
bool gmi_cache_watch(gmi_cache *cache, gmi_block_grid *grid);

/* The tile at x, y, which are counted in tiles and on the map. NULL if there is no memory. */
GMI_INLINE gmi_tile *gmi_cache_tile(gmi_lowered *lowered, const gmi_kernel_set *kernels, int32_t x,
                                    int32_t y) {
    gmi_block_grid *grid = &lowered->tiles;
    gmi_block *block = gmi_blocks_near(grid->blocks, grid->area.width, x >> 2, y >> 2);
    if (!block) block = gmi_tile_block_fill(grid, &lowered->graph, kernels, 0, x >> 2, y >> 2);
    return block ? gmi_block_tile(block, x, y) : NULL;
}

#endif
