/* random.h: random prices, pieces, worlds and questions, leaning toward the awkward ones. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include "dice.h"
#include "oracle.h"

/* ---- Prices ---- */

typedef enum price_range {
    RANGE_ONE,
    RANGE_SMALL,
    RANGE_WITH_ZERO,
    RANGE_DECIMAL, /* some below 1 */
    RANGE_SQRT2,
    RANGE_FLOAT,
    RANGE_16_BITS, /* a few of them add up to more */
    RANGE_32_BITS,
    RANGE_HUGE
} price_range;

price_range random_range(dice *rolls);
double random_price(dice *rolls, price_range range);
double random_terrain(dice *rolls, price_range range); /* never 0 */

/* ---- Pieces ---- */

/* A `worldly` piece may have terrain rules and moves for some rows only. */
gm_piece *random_piece(dice *rolls, bool worldly);

/* ---- Worlds ---- */

/* A world that suits the piece, and takes the oracle about `effort` steps to search at most. A
 * `worldly` one may have fences, arrows, links and symbols for terrain rules. */
world *random_world(dice *rolls, const gm_piece *piece, bool worldly, int effort);
gm_cell random_cell(dice *rolls, const world *land);
bool random_fence(dice *rolls, const world *land, gm_fence *fence); /* false in a 1x1 world */
gm_link random_link(dice *rolls, const world *land);

/* ---- Questions ---- */

enum { MOST_PLACES = 6, MOST_MARKS = 24 };

/* A query and the lists that it points to. */
typedef struct question {
    gm_query query;
    gm_place starts[MOST_PLACES], goals[MOST_PLACES];
    gm_cell blockers[MOST_MARKS], allies[MOST_MARKS], stops[MOST_MARKS];
} question;

/* The three stages of a question; each needs the oracle's view of those before. */
void random_marks(dice *rolls, const world *land, bool worldly, question *asked);
void random_starts(dice *rolls, const rules *game, question *asked);
void random_goals(dice *rolls, const rules *game, const double *from_starts, bool worldly,
                  question *asked);

#endif
