#include "oracle.h"

#include "ledger.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED_MOVES = 1500000 };

/* ---- Dijkstra ---- */

typedef struct waiting {
    double units;
    int32_t state;
} waiting;

typedef struct frontier {
    double *units;
    waiting *heap;
    size_t count, capacity;
} frontier;

static void offer(frontier *search, int32_t state, double units) {
    if (units >= search->units[state]) return;
    search->units[state] = units;
    if (search->count == search->capacity) {
        search->capacity = search->capacity * 2 + 64;
        search->heap = must_resize(search->heap, search->capacity, sizeof(waiting));
    }
    size_t at = search->count++;
    for (; at && search->heap[(at - 1) / 2].units > units; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = (waiting){units, state};
}

/* The next state whose cost is final, or -1. */
static int32_t settle_next(frontier *search) {
    waiting *heap = search->heap;
    while (search->count) {
        waiting top = heap[0];
        waiting last = heap[--search->count];
        size_t at = 0;
        for (size_t child = 1; child < search->count; at = child, child = 2 * at + 1) {
            if (child + 1 < search->count && heap[child + 1].units < heap[child].units) child++;
            if (heap[child].units >= last.units) break;
            heap[at] = heap[child];
        }
        heap[at] = last;
        if (top.units == search->units[top.state]) return top.state;
    }
    return -1;
}

static frontier empty_search(int32_t states) {
    frontier search = {must_allocate((size_t)states, sizeof(double)), NULL, 0, 0};
    for (int32_t state = 0; state < states; state++) search.units[state] = INFINITY;
    return search;
}

/* The units of every state, for each stage of the errands in turn. */
static double *search_with_errands(rules *game, const gm_query *query) {
    int32_t states = game->states;
    int32_t stages = oracle_errand_count(query);
    frontier search = empty_search(states * stages);
    for (int32_t state = -1; (state = oracle_next_start(game, query, state)) < states;)
        offer(&search, oracle_errands_after(game, query, 0, state) * states + state,
              oracle_start_units(game, query, state));
    for (int32_t from = settle_next(&search); from >= 0; from = settle_next(&search)) {
        if (!oracle_may_leave(game, query, from % states)) continue;
        rules_landings(game, from % states);
        for (size_t i = 0; i < game->landing_count; i++) {
            landing move = game->landings[i];
            int32_t errands =
                stages > 1 ? oracle_errands_after(game, query, from / states, move.state) : 0;
            offer(&search, errands * states + move.state, search.units[from] + move.units);
        }
    }
    free(search.heap);
    return search.units;
}

double *oracle_from_starts(rules *game, const gm_query *query) {
    gm_query direct = without_errands(*query);
    return search_with_errands(game, &direct);
}

/* A move, in the list of those that land on one state. Index 0 ends a list. */
typedef struct arrival {
    int32_t from, next;
    double units;
} arrival;

static arrival *list_arrivals(rules *game, int32_t *first) {
    arrival *arrivals = must_allocate(1, sizeof *arrivals);
    size_t count = 1;
    size_t capacity = 1;
    for (int32_t from = 0; from < game->states && count < MOST_LISTED_MOVES; from++) {
        if (game->terrain[from] == 0) continue;
        rules_landings(game, from);
        if (count + game->landing_count > capacity) {
            capacity = 2 * (count + game->landing_count);
            arrivals = must_resize(arrivals, capacity, sizeof *arrivals);
        }
        for (size_t i = 0; i < game->landing_count; i++) {
            landing move = game->landings[i];
            arrivals[count] = (arrival){from, first[move.state], move.units};
            first[move.state] = (int32_t)count++;
        }
    }
    if (count < MOST_LISTED_MOVES) return arrivals;
    free(arrivals);
    return NULL;
}

static void offer_arrivals(const rules *game, const gm_query *query, frontier *search,
                           const arrival *arrivals, int32_t first, double units) {
    for (int32_t i = first; i; i = arrivals[i].next)
        if (!has_starts(query) || oracle_may_leave(game, query, arrivals[i].from))
            offer(search, arrivals[i].from, units + arrivals[i].units);
}

double *oracle_to_goals(rules *game, const gm_query *query) {
    int32_t *first = must_allocate((size_t)game->states, sizeof *first);
    arrival *arrivals = list_arrivals(game, first);
    frontier search = arrivals ? empty_search(game->states) : (frontier){0};
    /* A plan may begin or end on a stop, but not go on from one. */
    for (int32_t goal = 0; arrivals && goal < game->states; goal++) {
        double units = oracle_goal_units(game, query, goal);
        offer(&search, goal, units);
        if (!isinf(units) && !oracle_may_leave(game, query, goal))
            offer_arrivals(game, query, &search, arrivals, first[goal], units);
    }
    for (int32_t to = settle_next(&search); arrivals && to >= 0; to = settle_next(&search))
        if (oracle_may_leave(game, query, to))
            offer_arrivals(game, query, &search, arrivals, first[to], search.units[to]);
    free(search.heap);
    free(arrivals);
    free(first);
    return search.units;
}

/* ---- Reading a search ---- */

bool oracle_within_limit(const rules *game, const gm_query *query, double units) {
    return !isinf(units) && (query->max_cost < 0 || rules_cost(game, units) <= query->max_cost);
}

static double units_of_best_plan(rules *game, const gm_query *query, const double *from_starts) {
    size_t last_stage = (size_t)oracle_errand_count(query) - 1;
    double *stages = last_stage ? search_with_errands(game, query) : NULL;
    const double *units = stages ? stages + last_stage * game->states : from_starts;
    double best = INFINITY;
    for (int32_t i = -1; (i = oracle_next_goal(game, query, i)) < game->states;)
        if (units[i] < best) best = fmin(best, units[i] + oracle_goal_units(game, query, i));
    free(stages);
    return best;
}

static bool is_delicate(const rules *game, const gm_query *query, double units) {
    return (game->precision != PRICES_DECIMAL || units >= 1e11) &&
           fabs(rules_cost(game, units) - query->max_cost) < 3e-6 * query->max_cost;
}

bool oracle_limit_is_delicate(rules *game, const gm_query *query, const double *units) {
    if (query->max_cost <= 0) return false;
    for (int32_t i = 0; i < game->states; i++)
        if (is_delicate(game, query, units[i])) return true;
    return has_starts(query) && is_delicate(game, query, units_of_best_plan(game, query, units));
}

static void find_nearest(const rules *game, const gm_query *query, const double *units,
                         answer *best) {
    for (int32_t i = 0; i < game->states; i++) {
        if (!oracle_within_limit(game, query, units[i]) || rules_on_ally(game, i)) continue;
        int64_t distance = oracle_goal_distance(game, query, i);
        if (distance < best->distance || (distance == best->distance && units[i] < best->units))
            *best =
                (answer){GM_NEAREST, GM_NEAREST, rules_cost(game, units[i]), units[i], distance};
    }
}

answer oracle_answer(rules *game, const gm_query *query, const double *from_starts) {
    answer best = {GM_START_BLOCKED, GM_START_BLOCKED, -1, INFINITY, INT64_MAX};
    if (!oracle_any_start_fits(game, query)) return best;
    double units = units_of_best_plan(game, query, from_starts);
    if (oracle_within_limit(game, query, units))
        return (answer){GM_OK, GM_OK, rules_cost(game, units), units, 0};
    best.status = best.or_else = query->max_cost < 0 ? GM_UNREACHABLE : GM_OVER_LIMIT;
    if (!oracle_any_goal_fits(game, query)) best.status = GM_GOAL_BLOCKED;
    if (!gm_piece_counter_count(game->piece)) best.or_else = best.status;
    if (query->nearest) find_nearest(game, query, from_starts, &best);
    return best;
}

double *oracle_field(const rules *game, const gm_query *query, const double *units, int32_t pose) {
    static const gm_cell origin = {0, 0};
    bool from_starts = has_starts(query);
    bool by_cover = from_starts && pose == GM_BARE;
    int32_t starting_tally = tallies_find(&game->tallies, query->counters);
    double *costs = must_allocate((size_t)game->volume, sizeof *costs);
    for (int32_t cell = 0; cell < game->volume; cell++) costs[cell] = -1;
    for (int32_t state = 0; state < game->states; state++) {
        if (!oracle_within_limit(game, query, units[state])) continue;
        spot at = rules_spot(game, state);
        if (pose >= 0 && pose != at.place.pose) continue;
        if (from_starts ? rules_on_ally(game, state) : at.tally != starting_tally) continue;
        const gm_pose *shape = gm_piece_pose(game->piece, (size_t)at.place.pose);
        const gm_cell *cells = by_cover ? shape->cells : &origin;
        double cost = rules_cost(game, units[state]);
        for (size_t i = 0; i < (by_cover ? shape->cell_count : 1); i++) {
            double *held = &costs[world_index(game->land, at.place.x + cells[i].x,
                                              at.place.y + cells[i].y, at.layer)];
            if (*held < 0 || cost < *held) *held = cost;
        }
    }
    return costs;
}
