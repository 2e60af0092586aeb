/* cells.h: sets of cells, kept distinct and in reading order so that equal sets have equal bytes.
 */
#ifndef GMI_PIECE_CELLS_H
#define GMI_PIECE_CELLS_H

#include "common/memory.h"

typedef GMI_ARRAY(gm_cell) gmi_cell_list;

/* The bounding box of at least one cell, none farther than 2^30 from 0,0. */
gm_rect gmi_cells_bounds(const gm_cell *cells, size_t count);

/* Sorts and drops repeats, in linear time; returns how many remain. `spare` holds `count`. */
size_t gmi_cells_sort(gm_cell *cells, size_t count, gm_cell *spare);

bool gmi_cells_equal(const gm_cell *a, size_t a_count, const gm_cell *b, size_t b_count);
uint64_t gmi_cells_hash(const gm_cell *cells, size_t count);

/* Whether every coordinate is from -limit to limit. */
bool gmi_cells_within(const gm_cell *cells, size_t count, int32_t limit);

#endif
