/* tallies.h: every combination of values that a piece's effects could give its counters. */
#ifndef TESTS_TALLIES_H
#define TESTS_TALLIES_H

#include <gridmove/gridmove.h>

enum { MOST_TALLIES = 32 };

typedef struct tallies {
    const gm_piece *piece;
    int32_t count;
    int32_t values[MOST_TALLIES][GM_MAX_COUNTERS]; /* the first are the piece's starting ones */
} tallies;

/* False if there are too many. */
bool tallies_list(tallies *all, const gm_piece *piece);

/* The index of some values, or -1. NULL stands for the first. */
int32_t tallies_find(const tallies *all, const int32_t *values);

bool tallies_pass(const tallies *all, int32_t tally, gm_condition condition);

/* The index after the effects, or -1 if they are illegal. */
int32_t tallies_after(const tallies *all, int32_t tally, gm_effects effects);

#endif
