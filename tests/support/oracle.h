/* oracle.h: the right answer to each question, by a plain Dijkstra over `rules`.
 *
 * Searches return the units of every state, infinity where there is no way; the caller frees
 * them. They ignore max_cost, which the functions that read them apply. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "rules.h"

typedef struct answer {
    gm_status status;
    gm_status or_else; /* as right, where the manual leaves a choice; otherwise the same */
    double cost;       /* -1 without a plan */
    double units;      /* the same, before scaling */
    int64_t distance;  /* for GM_NEAREST: squared, from the nearest covered cell to a goal's */
} answer;

/* ---- Starts and goals ---- */

/* What it costs to start or end in a state, or infinity if the query does not allow it. Without
 * goals, a plan may end wherever `goal if` holds. */
double oracle_start_units(const rules *game, const gm_query *query, int32_t state);
double oracle_goal_units(const rules *game, const gm_query *query, int32_t state);
bool oracle_is_start(const rules *game, const gm_query *query, int32_t state);
bool oracle_meets_goal(const rules *game, const gm_query *query, int32_t state);
bool oracle_may_leave(const rules *game, const gm_query *query, int32_t state);
int64_t oracle_goal_distance(const rules *game, const gm_query *query, int32_t state);

/* The next state that is not in a row far from all starts, or all goals; game->states for none. */
int32_t oracle_next_start(const rules *game, const gm_query *query, int32_t after);
int32_t oracle_next_goal(const rules *game, const gm_query *query, int32_t after);
bool oracle_any_start_fits(const rules *game, const gm_query *query);

/* Whether the goals, and each via and visit, could be met but for `goal if`. */
bool oracle_any_goal_fits(const rules *game, const gm_query *query);

/* Progress through the query's via and visits is a number below oracle_errand_count. It starts at
 * 0, and the highest means that all are met. */
int32_t oracle_errand_count(const gm_query *query);
int32_t oracle_errands_after(const rules *game, const gm_query *query, int32_t errands,
                             int32_t state);

/* ---- Searches ---- */

/* It ignores via and visits. */
double *oracle_from_starts(rules *game, const gm_query *query);

/* It lists every move first, so it gives up and returns NULL if there are millions. If the query
 * has no starts, any state may be one. */
double *oracle_to_goals(rules *game, const gm_query *query);

bool oracle_within_limit(const rules *game, const gm_query *query, double units);

/* Whether some cost is so near max_cost that rounding may put it on either side. */
bool oracle_limit_is_delicate(rules *game, const gm_query *query, const double *units);

answer oracle_answer(rules *game, const gm_query *query, const double *from_starts);

/* What a field should hold for every cell of every layer, in a pose, GM_BARE or GM_ANY_POSE. */
double *oracle_field(const rules *game, const gm_query *query, const double *units, int32_t pose);

/* Counts the cheapest plans, which cost `best` units. False where ties cannot be told for sure. */
bool oracle_count(rules *game, const gm_query *query, const double *from_starts, double best,
                  gm_count *count);

/* ---- Ties ---- */

bool oracle_reverses_freely(const gm_piece *piece);

/* What a move adds to a plan's straying: for reversing, and for landing off the line, if there is
 * one. */
double oracle_straying(const gm_piece *piece, const gm_place *line, gm_place from, int32_t move,
                       gm_place to);

/* Of the plans that cost `best` units, which must be exact. */
double oracle_least_straying(rules *game, const gm_query *query, const double *from_starts,
                             double best, const gm_place *line);

static inline bool has_starts(const gm_query *query) {
    return query->start_count || query->start_grid;
}

static inline bool has_goals(const gm_query *query) {
    return query->goal_count || query->goal_grid;
}

static inline gm_query without_starts(gm_query query) {
    query.start_count = 0;
    query.start_grid = query.start_costs = NULL;
    query.start_layers = NULL;
    return query;
}

static inline gm_query without_goals(gm_query query) {
    query.goal_count = 0;
    query.goal_grid = query.goal_costs = NULL;
    query.goal_layers = NULL;
    return query;
}

static inline gm_query without_errands(gm_query query) {
    query.via_count = query.visit_count = 0;
    return query;
}

#endif
