/* rules.h: where a piece fits and how it may move, worked out a cell at a time.
 *
 * This is half of the oracle. It follows the manual word for word and shares nothing with the
 * engine. States are numbered by tally, then pose, then layer, then in reading order.
 *
 * Costs are in units: where every price has at most three decimals they are whole numbers, so that
 * sums and ties are exact. */
#ifndef TESTS_RULES_H
#define TESTS_RULES_H

#include "question.h"
#include "tallies.h"
#include "world.h"

typedef enum precision {
    PRICES_DECIMAL, /* three decimals at most */
    PRICES_SQRT2,   /* whole numbers, and moves of sqrt2 */
    PRICES_FLOAT
} precision;

/* A state, taken apart. */
typedef struct spot {
    gm_place place;
    int32_t layer, tally;
} spot;

typedef struct landing {
    int32_t state;
    int32_t move; /* or GM_LINK */
    double units;
} landing;

typedef struct rules {
    const world *land;
    world *cleared; /* a copy without the razed walls, for sight; NULL if there are none */
    const gm_piece *piece;
    tallies tallies;
    int32_t cells, volume, poses, states; /* `cells` are those of one layer */
    precision precision;
    double move_scale, terrain_scale; /* their product is the units in a cost of 1 */
    double *prices; /* for each tally, a plane for each pose, then one for `clear`; 0 is a wall */
    uint8_t *marks; /* for each cell, then a layer of the fences that are in every layer */
    bool has_arrows, has_forced;
    size_t touches;
    int32_t tallest;   /* no covered cell is more rows from its position */
    double *terrain;   /* under each state; 0 where it does not fit */
    uint8_t *verdicts; /* on the steps tried so far */
    landing *landings; /* what rules_landings found last */
    size_t landing_count, landing_capacity;
} rules;

/* `asked` brings blockers, allies, stops and units. The `razed` cells, given by world_index, become
 * plain ground. The piece has at most MOST_TALLIES. */
rules *rules_new(const world *land, const gm_piece *piece, const question *asked,
                 const int32_t *razed, size_t razed_count);
void rules_free(rules *game);

/* The number of a state that fits, else -1. */
int32_t rules_state(const rules *game, spot at);
int32_t rules_state_of(const rules *game, gm_state state);
spot rules_spot(const rules *game, int32_t state);
gm_state rules_public_state(const rules *game, int32_t state);

/* Whether the cell is ever a wall to any part of the piece. */
bool rules_is_wall(const rules *game, int32_t cell);

/* What a cell costs under the footprint of a state, in terrain units; 0 for a wall. */
double rules_price(const rules *game, spot under, gm_cell cell);
bool rules_on_ally(const rules *game, int32_t state);
bool rules_on_stop(const rules *game, int32_t state);

/* Lists every move and link from a state in game->landings. Stops are the caller's affair. */
void rules_landings(rules *game, int32_t state);

/* The units of a link or an end. */
double rules_units(const rules *game, double cost);

/* The cost that some units stand for, or -1 for infinity. */
double rules_cost(const rules *game, double units);

/* Whether a cost from the library is as near the true one as is promised. */
bool rules_agree(const rules *game, double expected, double got);

#endif
