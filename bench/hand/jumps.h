/* jumps.h: jump point search for the octile piece, as one would write it for a single fixed map:
 * rays read 64 cells at a time, and cells on a diagonal are never queued. It finds the cost alone.
 */
#ifndef BENCH_HAND_JUMPS_H
#define BENCH_HAND_JUMPS_H

#include "../work/grid.h"

typedef struct jumper jumper;

/* Every free cell counts as level ground. */
jumper *jumper_new(const grid *g);
void jumper_free(jumper *self);

/* Both cells must be free. Gives -1 if there is no plan. */
double jumper_cost(jumper *self, gm_cell from, gm_cell to);

#endif
