/* rules_parts.h: what rules.c, which lays out the board, shares with rules_moves.c. */
#ifndef TESTS_RULES_PARTS_H
#define TESTS_RULES_PARTS_H

#include "rules.h"

#include <math.h>

enum { ALLY = 1, STOP = 2, FENCE_EAST = 4, FENCE_SOUTH = 8, USED = 16, RAZED = 32 };

/* Some cells of one layer of the map, counted from an origin. */
typedef struct patch {
    spot origin;
    const gm_cell *cells;
    size_t count;
} patch;

static inline patch footprint(const rules *game, spot at) {
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)at.place.pose);
    return (patch){at, pose->cells, pose->cell_count};
}

static inline int32_t cell_of_patch(const rules *game, patch part, size_t index) {
    return world_index(game->land, part.origin.place.x + part.cells[index].x,
                       part.origin.place.y + part.cells[index].y, part.origin.layer);
}

static inline int32_t state_number(const rules *game, spot at) {
    return (at.tally * game->poses + at.place.pose) * game->volume +
           world_index(game->land, at.place.x, at.place.y, at.layer);
}

static inline double scaled(double cost, double scale) {
    return scale == 1 ? cost : round(cost * scale);
}

bool symbol_matches(const char *symbol, gm_kind cell);

/* The highest price in a patch, or 0 if it has a wall. `pose` is game->poses for clear cells. */
double highest_price(const rules *game, patch part, int32_t pose);

/* Whether a fence of a layer parts two cells of the patches, whatever their own layers. */
bool spans_fence(rules *game, const patch *patches, int count, int32_t layer);

#endif
