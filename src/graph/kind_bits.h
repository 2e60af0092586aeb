/* kind_bits.h: a bit plane for each kind of cell that a piece names or that has an arrow.
 *
 * Any set of kinds is then the map's `open` plane, corrected by a few of these. They are filled
 * for 64x64 cells at a time, when first read. */
#ifndef GMI_GRAPH_KIND_BITS_H
#define GMI_GRAPH_KIND_BITS_H

#include "graph/terrain.h"

enum { GMI_MOST_KIND_PLANES = 32 };

/* All zeros is an empty one. */
typedef struct gmi_kind_bits {
    bool serves; /* false if there are too many such kinds, or some are mixed */
    int32_t count;
    uint8_t kinds[GMI_MOST_KIND_PLANES];
    int32_t others[2];    /* some other kind that is a wall, and some that is not; or GMI_NONE */
    int32_t across, down; /* blocks in one floor */
    uint64_t *blocks;     /* 0 until one is filled; then bit 32, and a bit for each plane it uses */
    uint64_t *rows;       /* by block, then plane */
} gmi_kind_bits;

/* Follows gmi_terrain_update. False if there is no memory. */
bool gmi_kind_bits_update(gmi_kind_bits *bits, const gmi_terrain *terrain,
                          const gm_allocator *allocator);
void gmi_kind_bits_release(gmi_kind_bits *bits, const gm_allocator *allocator);

/* Forgets the blocks of some cells, on every floor. */
void gmi_kind_bits_invalidate(gmi_kind_bits *bits, const gm_map *map, gm_rect cells);

/* 64 cells from column x on, in `count` rows from y on. The rows are on the map, and so are some
 * of the columns. */
typedef struct gmi_reading {
    int32_t x, y, z, count;
    uint64_t *rows;
} gmi_reading;

/* A bit for each plane that may have cells in a reading. */
uint32_t gmi_kind_bits_near(const gmi_kind_bits *bits, const gm_map *map, gmi_reading part);

/* Inverts the cells that are in some of the planes that gmi_kind_bits_near gave. */
void gmi_kind_bits_invert(const gmi_kind_bits *bits, uint32_t planes, gmi_reading part);

#endif
