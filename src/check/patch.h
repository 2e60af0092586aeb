/* patch.h: a footprint or a move's clear cells, laid at a position and read a run at a time, so
 * that a large vehicle costs about its height and not its area. */
#ifndef GMI_CHECK_PATCH_H
#define GMI_CHECK_PATCH_H

#include "check/lookup.h"

typedef struct gmi_cell_patch {
    gm_cell origin;
    const gm_cell *cells; /* distinct, in reading order, counted from the origin */
    size_t count;
} gmi_cell_patch;

/* Side-by-side cells of one row of the map. */
typedef struct gmi_patch_run {
    int32_t y, first, last;
} gmi_patch_run;

gmi_cell_patch gmi_patch_under(const gm_piece *piece, gm_place place);

/* Takes the first run off the patch. False if it is empty. */
bool gmi_patch_take_run(gmi_cell_patch *patch, gmi_patch_run *run);

bool gmi_patch_has(gmi_cell_patch patch, gm_cell cell);

/* The least |dx| + |dy| from the patch to a cell. */
int32_t gmi_patch_distance(gmi_cell_patch patch, gm_cell cell);

/* The key of a cell of the map. Keys rise in reading order, and take 40 bits. */
static inline uint64_t gmi_cell_key(int32_t x, int32_t y) {
    return (uint64_t)y * GM_MAX_SIDE + (uint64_t)x;
}

/* Finds a cell of the patch, which is inside the map, among `cells`, listed by gmi_cell_key. */
bool gmi_patch_meets(gmi_cell_patch patch, gmi_lookup cells, gm_cell *met);

#endif
