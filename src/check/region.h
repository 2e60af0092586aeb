/* region.h: a footprint or a move's clear cells, laid at a position and read a run at a time, so
 * that a large vehicle costs about its height and not its area. */
#ifndef GMI_CHECK_REGION_H
#define GMI_CHECK_REGION_H

#include "check/lookup.h"

typedef struct gmi_region {
    gm_cell origin;
    const gm_cell *cells; /* distinct, in reading order, counted from the origin */
    size_t count;
} gmi_region;

/* Side-by-side cells of one row of the map. */
typedef struct gmi_region_run {
    int32_t y, first, last;
} gmi_region_run;

gmi_region gmi_region_under(const gm_piece *piece, gm_place place);

/* Takes the first run off the region. False if it is empty. */
bool gmi_region_take_run(gmi_region *region, gmi_region_run *run);

bool gmi_region_has(gmi_region region, gm_cell cell);

/* The key of a cell of the map, in a layer or GM_EVERY_LAYER. Keys rise along a row. */
static inline uint64_t gmi_cell_key(int32_t x, int32_t y, int32_t layer) {
    return ((uint64_t)(layer + 1) * GM_MAX_SIDE + (uint64_t)y) * GM_MAX_SIDE + (uint64_t)x;
}

/* Finds a cell of the region, which is inside the map, among `cells`, listed by gmi_cell_key. */
bool gmi_region_meets(gmi_region region, gmi_lookup cells, int32_t layer, gm_cell *met);

#endif
