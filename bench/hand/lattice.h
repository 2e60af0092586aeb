/* lattice.h: a lattice A* as SBPL and Nav2 have it, for a piece whose moves are priced by the
 * dearest cell on their centre line. Its heuristic is a Dijkstra search from the goal over the
 * cells alone, which goes on only as far as it is asked. It checks the body only near walls. */
#ifndef BENCH_HAND_LATTICE_H
#define BENCH_HAND_LATTICE_H

#include "../work/base.h"

typedef struct lattice lattice;

/* The body must be a rectangle, and the cost of a move at least its length. */
lattice *lattice_new(const gm_map *map, const gm_piece *piece);
void lattice_free(lattice *self);

/* The start must fit. Gives -1 if there is no plan. */
double lattice_cost(lattice *self, gm_place start, gm_place goal);

#endif
