/* plain.h: Dijkstra's search for a square body that steps, cell by cell and with no cleverness. */
#ifndef TESTS_STEPPERS_PLAIN_H
#define TESTS_STEPPERS_PLAIN_H

#include <gridmove/gridmove.h>

typedef struct plain_piece {
    int side;
    double diagonal; /* its cost; 0 for a piece that has none */
    bool cuts_corners;
} plain_piece;

/* The text of the same piece. It lasts until the next call. */
const char *plain_piece_text(plain_piece piece);

/* The least cost to each position from the query's starts, or infinity. It obeys walls, costs,
 * links, arrows, blockers and stops, but no fences. Release it with free. */
double *plain_costs(const gm_map *map, plain_piece piece, const gm_query *query);

/* The least of those where the piece covers a cell within so many of `goal`. */
double plain_cost_to(const gm_map *map, plain_piece piece, const double *costs, gm_place goal,
                     int within);

#endif
