/* hand.h: the searches that one would write and tune for a single piece. They find the cost alone,
 * so gridmove, which also reads the plan back, has the more to do. */
#ifndef BENCH_HAND_H
#define BENCH_HAND_H

#include "../work/grid.h"

/* TERRAIN is the walker on cells of cost 1 to 9. The ROBOT pays 2 for a turn. */
typedef enum piece_id { ROOK, DOMINO, WALKER, TERRAIN, ROBOT, KNIGHT, OCTILE, PIECES } piece_id;

/* GUIDED is A*, and BLIND a queue or Dijkstra's search. WHOLE is blind and never stops early. */
typedef enum method { GUIDED, BLIND, WHOLE } method;

typedef struct hand hand;

hand *hand_new(const grid *g, piece_id piece);
void hand_free(hand *h);

/* The cost from `from`, in the first pose, to covering `to`; or -1. */
double hand_search(hand *h, method how, gm_cell from, gm_cell to);

/* After a WHOLE search: the cost of covering a cell, or -1. */
double hand_cost(const hand *h, gm_cell cell);

/* After a WHOLE search: whether it reached the cell in the first pose. */
bool hand_stood_at(const hand *h, gm_cell cell);

#endif
