/* rules.h: where a piece fits and how it may move, worked out a cell at a time.
 *
 * This is half of the oracle. It follows the manual word for word and shares nothing with the
 * engine. Placements are numbered (pose * height + y) * width + x.
 *
 * Costs are in units: where every price has at most three decimals they are whole numbers, so that
 * sums and ties are exact. */
#ifndef TESTS_RULES_H
#define TESTS_RULES_H

#include "world.h"

typedef enum precision {
    PRICES_DECIMAL, /* three decimals at most */
    PRICES_SQRT2,   /* whole numbers, and moves of sqrt2 */
    PRICES_FLOAT
} precision;

typedef struct landing {
    int32_t placement;
    int32_t move; /* or GM_LINK */
    double units;
} landing;

typedef struct rules {
    const world *land;
    const gm_piece *piece;
    int32_t cells, poses, placements;
    precision precision;
    double move_scale, terrain_scale; /* their product is the units in a cost of 1 */
    double *prices;                   /* a plane for each pose, then one for `clear`; 0 is a wall */
    uint8_t *marks;                   /* for each cell */
    bool has_arrows, corners_are_fenced;
    double *terrain;   /* under each placement; 0 where it does not fit */
    uint8_t *verdicts; /* on the steps tried so far */
    landing *landings; /* what rules_landings found last */
    size_t landing_count, landing_capacity;
} rules;

/* `query` brings blockers, allies and stops. The `razed` cells become plain ground. */
rules *rules_new(const world *land, const gm_piece *piece, const gm_query *query,
                 const gm_cell *razed, size_t razed_count);
void rules_free(rules *game);

/* The number of a placement that fits, else -1. */
int32_t rules_placement(const rules *game, gm_place place);
gm_place rules_place(const rules *game, int32_t placement);

/* Whether the cell is a wall to any part of the piece. */
bool rules_is_wall(const rules *game, gm_cell cell);
bool rules_on_ally(const rules *game, int32_t placement);
bool rules_on_stop(const rules *game, int32_t placement);

/* Lists every move and link from a placement in game->landings. Stops are the caller's affair. */
void rules_landings(rules *game, int32_t placement);

/* The cost that some units stand for, or -1 for infinity. */
double rules_cost(const rules *game, double units);

/* Whether a cost from the library is as near the true one as is promised. */
bool rules_agree(const rules *game, double expected, double got);

#endif
