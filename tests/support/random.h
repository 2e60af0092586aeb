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

/* A piece with counters, ground, heights, prices or layers, and at most MOST_TALLIES. */
gm_piece *random_ruled_piece(dice *rolls);

/* A walker, a king or an octile piece, perhaps with a larger square body. */
gm_piece *random_stepper(dice *rolls);

/* A piece without counters that has long rides, mostly such as the lines take. */
gm_piece *random_rider(dice *rolls, bool ruled);

/* ---- Worlds ---- */

/* Each makes a world that suits the piece, and takes the oracle about `effort` steps to search at
 * most. A `worldly` one may have fences, arrows, links and symbols for terrain rules, and a ruled
 * one also layers and heights. */
world *random_world(dice *rolls, const gm_piece *piece, bool worldly, int effort);
world *random_ruled_world(dice *rolls, const gm_piece *piece, int effort);

/* Walls on level ground, `side` cells across at least, perhaps with a few things that are neither.
 */
world *random_level_world(dice *rolls, const gm_piece *piece, int side, int effort);

/* Rooms or a maze, at least `side` cells each way, which a hierarchy can index. */
world *random_tidy_world(dice *rolls, int side);

gm_cell random_cell(dice *rolls, const world *land);
int32_t random_layer(dice *rolls, const world *land);               /* or GM_EVERY_LAYER */
bool random_fence(dice *rolls, const world *land, gm_fence *fence); /* false in a 1x1 world */
world_link random_link(dice *rolls, const world *land);
void random_heights(dice *rolls, double *heights, int32_t width, int32_t height);

/* ---- Questions ---- */

/* What a question may hold. */
enum {
    ASKS_MARKS = 1,   /* blockers, allies and stops, and more often a limit or a range */
    ASKS_STATES = 2,  /* layers and starting values */
    ASKS_ENDS = 4,    /* costs at the ends, and grids of them */
    ASKS_ERRANDS = 8, /* via and visits */
    ASKS_RANGES = 16, /* metrics, sight and tolerance */
    ASKS_UNITS = 32,
    ASKS_TIES = 64
};

/* The three stages of a question; each needs the oracle's view of those before. `asked` starts as
 * zeros, and is released with question_release. */
void random_marks(dice *rolls, const world *land, unsigned asks, question *asked);
void random_starts(dice *rolls, const rules *game, unsigned asks, question *asked);
void random_goals(dice *rolls, rules *game, const double *from_starts, unsigned asks,
                  question *asked);
void question_release(question *asked);

#endif
