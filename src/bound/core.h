/* core.h: a simple piece that can follow every plan of a lattice, and never pays more.
 *
 * The core is a disc about the origin that steps to its eight neighbours and leaps as a knight, for
 * 5, 7 and 11, which measures a line in any direction to within 2%. If the cells that each move
 * uses hold the disc all along the move's chord, any plan gives a walk of the core. Its field then
 * bounds what is left of a plan, and unlike the pace it knows the walls.
 *
 * Where every move pays for the highest terrain along its centre line, the core may walk that line
 * in place of the chord, and pay for each cell that it leaves. Then it knows the terrain too, and
 * an arc carries a wider disc. */
#ifndef GMI_BOUND_CORE_H
#define GMI_BOUND_CORE_H

#include "graph/graph.h"

typedef struct gmi_core {
    gm_piece *piece; /* NULL if the graph has no core */
    double units;    /* that a plan weighs at least, for each 1 that the core pays */
} gmi_core;

/* False if there is no memory. Release the piece with gm_piece_free. */
bool gmi_core_find(gmi_core *core, const gmi_graph *graph);

#endif
