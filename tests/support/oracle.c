#include "oracle.h"

#include "ledger.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED_MOVES = 1500000 };

/* ---- Starts and goals ---- */

static bool is_at(gm_place place, gm_place wanted) {
    return place.x == wanted.x && place.y == wanted.y &&
           (wanted.pose == GM_ANY_POSE || wanted.pose == place.pose);
}

bool oracle_is_start(const rules *game, const gm_query *query, int32_t placement) {
    if (game->terrain[placement] == 0) return false;
    gm_place place = rules_place(game, placement);
    for (size_t i = 0; i < query->start_count; i++) {
        gm_place start = query->starts[i];
        if (start.pose == GM_BARE) start.pose = 0;
        if (is_at(place, start)) return true;
    }
    return false;
}

static bool covers_near(const gm_pose *pose, gm_place place, gm_place goal, int32_t within) {
    for (size_t i = 0; i < pose->cell_count; i++) {
        gm_cell cell = pose->cells[i];
        if (abs(place.x + cell.x - goal.x) + abs(place.y + cell.y - goal.y) <= within) return true;
    }
    return false;
}

bool oracle_meets_goal(const rules *game, const gm_query *query, int32_t placement) {
    if (game->terrain[placement] == 0) return false;
    gm_place place = rules_place(game, placement);
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)place.pose);
    for (size_t i = 0; i < query->goal_count; i++) {
        gm_place goal = query->goals[i];
        if (goal.pose == GM_BARE ? covers_near(pose, place, goal, query->within)
                                 : is_at(place, goal))
            return !rules_on_ally(game, placement);
    }
    return false;
}

bool oracle_may_leave(const rules *game, const gm_query *query, int32_t placement) {
    return !query->stop_count || !rules_on_stop(game, placement) ||
           oracle_is_start(game, query, placement);
}

int64_t oracle_goal_distance(const rules *game, const gm_query *query, int32_t placement) {
    gm_place place = rules_place(game, placement);
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)place.pose);
    int64_t least = INT64_MAX;
    for (size_t goal = 0; goal < query->goal_count; goal++)
        for (size_t i = 0; i < pose->cell_count; i++) {
            int64_t dx = place.x + pose->cells[i].x - query->goals[goal].x;
            int64_t dy = place.y + pose->cells[i].y - query->goals[goal].y;
            if (dx * dx + dy * dy < least) least = dx * dx + dy * dy;
        }
    return least;
}

typedef bool placement_test(const rules *game, const gm_query *query, int32_t placement);

static bool any_placement(const rules *game, const gm_query *query, placement_test *test) {
    for (int32_t placement = 0; placement < game->placements; placement++)
        if (test(game, query, placement)) return true;
    return false;
}

bool oracle_any_start_fits(const rules *game, const gm_query *query) {
    return any_placement(game, query, oracle_is_start);
}

bool oracle_any_goal_fits(const rules *game, const gm_query *query) {
    return any_placement(game, query, oracle_meets_goal);
}

/* ---- Dijkstra ---- */

typedef struct waiting {
    double units;
    int32_t placement;
} waiting;

typedef struct frontier {
    double *units;
    waiting *heap;
    size_t count, capacity;
} frontier;

static void offer(frontier *search, int32_t placement, double units) {
    if (units >= search->units[placement]) return;
    search->units[placement] = units;
    if (search->count == search->capacity) {
        search->capacity = search->capacity * 2 + 64;
        search->heap = must_resize(search->heap, search->capacity, sizeof(waiting));
    }
    size_t at = search->count++;
    for (; at && search->heap[(at - 1) / 2].units > units; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = (waiting){units, placement};
}

/* The next placement whose cost is final, or -1. */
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
        if (top.units == search->units[top.placement]) return top.placement;
    }
    return -1;
}

static frontier seed_search(const rules *game, const gm_query *query, placement_test *is_seed) {
    frontier search = {must_allocate((size_t)game->placements, sizeof(double)), NULL, 0, 0};
    for (int32_t placement = 0; placement < game->placements; placement++) {
        search.units[placement] = INFINITY;
        if (is_seed(game, query, placement)) offer(&search, placement, 0);
    }
    return search;
}

double *oracle_from_starts(rules *game, const gm_query *query) {
    frontier search = seed_search(game, query, oracle_is_start);
    for (int32_t from = settle_next(&search); from >= 0; from = settle_next(&search)) {
        if (!oracle_may_leave(game, query, from)) continue;
        rules_landings(game, from);
        for (size_t i = 0; i < game->landing_count; i++)
            offer(&search, game->landings[i].placement,
                  search.units[from] + game->landings[i].units);
    }
    free(search.heap);
    return search.units;
}

/* A move, in the list of those that land on one placement. Index 0 ends a list. */
typedef struct arrival {
    int32_t from, next;
    double units;
} arrival;

static arrival *list_arrivals(rules *game, int32_t *first) {
    arrival *arrivals = must_allocate(1, sizeof *arrivals);
    size_t count = 1;
    size_t capacity = 1;
    for (int32_t from = 0; from < game->placements && count < MOST_LISTED_MOVES; from++) {
        if (game->terrain[from] == 0) continue;
        rules_landings(game, from);
        if (count + game->landing_count > capacity) {
            capacity = 2 * (count + game->landing_count);
            arrivals = must_resize(arrivals, capacity, sizeof *arrivals);
        }
        for (size_t i = 0; i < game->landing_count; i++) {
            landing move = game->landings[i];
            arrivals[count] = (arrival){from, first[move.placement], move.units};
            first[move.placement] = (int32_t)count++;
        }
    }
    if (count < MOST_LISTED_MOVES) return arrivals;
    free(arrivals);
    return NULL;
}

double *oracle_to_goals(rules *game, const gm_query *query) {
    int32_t *first = must_allocate((size_t)game->placements, sizeof *first);
    arrival *arrivals = list_arrivals(game, first);
    frontier search = {0};
    if (arrivals) search = seed_search(game, query, oracle_meets_goal);
    for (int32_t to = settle_next(&search); arrivals && to >= 0; to = settle_next(&search)) {
        /* A plan may begin or end on a stop, but not go on from one. */
        if (rules_on_stop(game, to) && !oracle_meets_goal(game, query, to)) continue;
        for (int32_t i = first[to]; i; i = arrivals[i].next)
            offer(&search, arrivals[i].from, search.units[to] + arrivals[i].units);
    }
    free(search.heap);
    free(arrivals);
    free(first);
    return search.units;
}

/* ---- Reading a search ---- */

bool oracle_within_limit(const rules *game, const gm_query *query, double units) {
    return !isinf(units) && (query->max_cost < 0 || rules_cost(game, units) <= query->max_cost);
}

bool oracle_limit_is_delicate(const rules *game, const gm_query *query, const double *units) {
    for (int32_t i = 0; query->max_cost > 0 && i < game->placements; i++) {
        if (game->precision == PRICES_DECIMAL && units[i] < 1e11) continue;
        if (fabs(rules_cost(game, units[i]) - query->max_cost) < 3e-6 * query->max_cost)
            return true;
    }
    return false;
}

static void find_nearest(const rules *game, const gm_query *query, const double *units,
                         answer *best) {
    for (int32_t i = 0; i < game->placements; i++) {
        if (!oracle_within_limit(game, query, units[i]) || rules_on_ally(game, i)) continue;
        int64_t distance = oracle_goal_distance(game, query, i);
        if (distance < best->distance || (distance == best->distance && units[i] < best->units))
            *best = (answer){GM_NEAREST, rules_cost(game, units[i]), units[i], distance};
    }
}

answer oracle_answer(const rules *game, const gm_query *query, const double *from_starts) {
    answer best = {GM_START_BLOCKED, -1, INFINITY, INT64_MAX};
    if (!oracle_any_start_fits(game, query)) return best;
    for (int32_t i = 0; i < game->placements; i++)
        if (from_starts[i] < best.units && oracle_within_limit(game, query, from_starts[i]) &&
            oracle_meets_goal(game, query, i))
            best = (answer){GM_OK, rules_cost(game, from_starts[i]), from_starts[i], 0};
    if (best.status == GM_OK) return best;
    best.status = query->max_cost < 0 ? GM_UNREACHABLE : GM_OVER_LIMIT;
    if (!oracle_any_goal_fits(game, query)) best.status = GM_GOAL_BLOCKED;
    if (query->nearest) find_nearest(game, query, from_starts, &best);
    return best;
}

double *oracle_field(const rules *game, const gm_query *query, const double *units, int32_t pose) {
    static const gm_cell origin = {0, 0};
    bool from_starts = query->start_count > 0;
    bool by_cover = from_starts && pose == GM_BARE;
    double *costs = must_allocate((size_t)game->cells, sizeof *costs);
    for (int32_t cell = 0; cell < game->cells; cell++) costs[cell] = -1;
    for (int32_t placement = 0; placement < game->placements; placement++) {
        if (!oracle_within_limit(game, query, units[placement])) continue;
        gm_place place = rules_place(game, placement);
        if (pose >= 0 && pose != place.pose) continue;
        if (from_starts && query->ally_count && rules_on_ally(game, placement)) continue;
        const gm_pose *shape = gm_piece_pose(game->piece, (size_t)place.pose);
        const gm_cell *cells = by_cover ? shape->cells : &origin;
        double cost = rules_cost(game, units[placement]);
        for (size_t i = 0; i < (by_cover ? shape->cell_count : 1); i++) {
            double *held =
                &costs[(place.y + cells[i].y) * game->land->width + place.x + cells[i].x];
            if (*held < 0 || cost < *held) *held = cost;
        }
    }
    return costs;
}
