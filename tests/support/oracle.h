/* oracle.h: the right answer to each question, by a plain Dijkstra over `rules`.
 *
 * Searches return the units of every placement, infinity where there is no way; the caller frees
 * them. They ignore max_cost, which the functions that read them apply. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "rules.h"

typedef struct answer {
    gm_status status;
    double cost;      /* -1 without a plan */
    double units;     /* the same, before scaling */
    int64_t distance; /* for GM_NEAREST: squared, from the nearest covered cell to a goal's */
} answer;

bool oracle_is_start(const rules *game, const gm_query *query, int32_t placement);
bool oracle_meets_goal(const rules *game, const gm_query *query, int32_t placement);
bool oracle_may_leave(const rules *game, const gm_query *query, int32_t placement);
int64_t oracle_goal_distance(const rules *game, const gm_query *query, int32_t placement);
bool oracle_any_start_fits(const rules *game, const gm_query *query);
bool oracle_any_goal_fits(const rules *game, const gm_query *query);

double *oracle_from_starts(rules *game, const gm_query *query);

/* It lists every move first, so it gives up and returns NULL if there are millions. */
double *oracle_to_goals(rules *game, const gm_query *query);

bool oracle_within_limit(const rules *game, const gm_query *query, double units);

/* Whether some cost is so near max_cost that rounding may put it on either side. */
bool oracle_limit_is_delicate(const rules *game, const gm_query *query, const double *units);

answer oracle_answer(const rules *game, const gm_query *query, const double *from_starts);

/* What a field should hold for every cell, in a pose, GM_BARE or GM_ANY_POSE. */
double *oracle_field(const rules *game, const gm_query *query, const double *units, int32_t pose);

/* Counts the cheapest plans, which cost `best` units. False where ties cannot be told for sure. */
bool oracle_count(rules *game, const gm_query *query, const double *from_starts, double best,
                  gm_count *count);

#endif
