/* shape.h: sets of cells as runs, so that work on a footprint follows its outline, not its area. */
#ifndef GMI_GRAPH_SHAPE_H
#define GMI_GRAPH_SHAPE_H

#include "common/memory.h"

typedef struct gmi_run {
    int32_t y, first, last;
} gmi_run;

/* In reading order, and no two runs touch. All zeros is the empty shape. */
typedef GMI_ARRAY(gmi_run) gmi_shape;

/* These return false if there is no memory. */

/* `cells` are distinct and in reading order. */
bool gmi_shape_of_cells(const gm_allocator *allocator, gmi_shape *shape, const gm_cell *cells,
                        size_t count);

/* Adds another shape, moved by `at`. */
bool gmi_shape_join(const gm_allocator *allocator, gmi_shape *shape, const gmi_shape *other,
                    gm_cell at);

/* The cells of `whole` whose neighbour to the south, or else to the east, is in it too. */
bool gmi_shape_pairs(const gm_allocator *allocator, gmi_shape *pairs, const gmi_shape *whole,
                     bool south);

/* The shape must not be empty. */
gm_rect gmi_shape_box(const gmi_shape *shape);

#endif
