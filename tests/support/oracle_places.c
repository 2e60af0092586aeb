/* oracle_places.c: which states a query's places stand for. */
#include "oracle.h"

#include <math.h>
#include <stdlib.h>

static bool is_in(int32_t wanted_layer, spot at) {
    return wanted_layer == GM_EVERY_LAYER || wanted_layer == at.layer;
}

static double units_in_grid(const rules *game, const double *grid, spot at) {
    double cost = grid ? grid[world_index(game->land, at.place.x, at.place.y, at.layer)] : -1;
    return cost >= 0 ? rules_units(game, cost) : INFINITY;
}

double oracle_start_units(const rules *game, const gm_query *query, int32_t state) {
    if (game->terrain[state] == 0) return INFINITY;
    spot at = rules_spot(game, state);
    double least = units_in_grid(game, query->start_grid, at);
    for (size_t i = 0; i < query->start_count; i++) {
        gm_place start = query->starts[i];
        if (start.pose == GM_BARE) start.pose = 0;
        if (start.x == at.place.x && start.y == at.place.y &&
            (start.pose == GM_ANY_POSE || start.pose == at.place.pose) &&
            is_in(layer_in(query->start_layers, i, 0), at))
            least = fmin(least, query->start_costs ? rules_units(game, query->start_costs[i]) : 0);
    }
    bool has_values = isinf(least) || at.tally == tallies_find(&game->tallies, query->counters);
    return has_values ? least : INFINITY;
}

bool oracle_is_start(const rules *game, const gm_query *query, int32_t state) {
    return !isinf(oracle_start_units(game, query, state));
}

static bool is_near(gm_metric metric, int32_t within, gm_cell a, gm_cell b) {
    int32_t dx = a.x - b.x;
    int32_t dy = a.y - b.y;
    if (metric == GM_MANHATTAN) return abs(dx) + abs(dy) <= within;
    if (metric == GM_EUCLID) return dx * dx + dy * dy <= within * within;
    if (metric == GM_HEX) dx -= a.y / 2 - b.y / 2; /* to axial coordinates */
    return abs(dx) <= within && abs(dy) <= within && (metric != GM_HEX || abs(dx + dy) <= within);
}

static bool is_about_at(const rules *game, const gm_query *query, gm_place place, gm_place goal) {
    int32_t dx = place.x - goal.x;
    int32_t dy = place.y - goal.y;
    if (dx * dx + dy * dy > query->tolerance * query->tolerance) return false;
    if (goal.pose == GM_ANY_POSE || goal.pose == place.pose) return true;
    const gm_pose *held = gm_piece_pose(game->piece, (size_t)place.pose);
    const gm_pose *wanted = gm_piece_pose(game->piece, (size_t)goal.pose);
    double apart = fabs(held->angle - wanted->angle);
    return held->has_angle && wanted->has_angle && query->angle_tolerance > 0 &&
           fmin(apart, 360 - apart) <= query->angle_tolerance;
}

static bool meets(const rules *game, const gm_query *query, spot at, gm_place goal, int32_t layer,
                  int32_t within) {
    if (!is_in(layer, at) || !world_has(game->land, goal.x, goal.y)) return false;
    if (goal.pose != GM_BARE) return is_about_at(game, query, at.place, goal);
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)at.place.pose);
    for (size_t i = 0; i < pose->cell_count; i++) {
        gm_cell cell = {at.place.x + pose->cells[i].x, at.place.y + pose->cells[i].y};
        if (is_near(query->metric, within, cell, (gm_cell){goal.x, goal.y}) &&
            (!query->sight || world_sees(game->cleared ? game->cleared : game->land, cell,
                                         (gm_cell){goal.x, goal.y}, at.layer)))
            return true;
    }
    return false;
}

static double units_of_arriving(const rules *game, const gm_query *query, int32_t state) {
    if (game->terrain[state] == 0) return INFINITY;
    spot at = rules_spot(game, state);
    double least = has_goals(query) ? units_in_grid(game, query->goal_grid, at) : 0;
    for (size_t i = 0; i < query->goal_count; i++)
        if (meets(game, query, at, query->goals[i], layer_in(query->goal_layers, i, GM_EVERY_LAYER),
                  query->within))
            least = fmin(least, query->goal_costs ? rules_units(game, query->goal_costs[i]) : 0);
    return isinf(least) || rules_on_ally(game, state) ? INFINITY : least;
}

double oracle_goal_units(const rules *game, const gm_query *query, int32_t state) {
    int32_t tally = state / game->volume / game->poses;
    bool holds = tallies_pass(&game->tallies, tally, gm_piece_goal(game->piece));
    return holds ? units_of_arriving(game, query, state) : INFINITY;
}

bool oracle_meets_goal(const rules *game, const gm_query *query, int32_t state) {
    return !isinf(oracle_goal_units(game, query, state));
}

bool oracle_may_leave(const rules *game, const gm_query *query, int32_t state) {
    return (!query->stop_count && !query->units) || !rules_on_stop(game, state) ||
           oracle_is_start(game, query, state);
}

int64_t oracle_goal_distance(const rules *game, const gm_query *query, int32_t state) {
    spot at = rules_spot(game, state);
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)at.place.pose);
    int64_t least = INT64_MAX;
    for (size_t goal = 0; goal < query->goal_count; goal++) {
        int32_t layer = layer_in(query->goal_layers, goal, GM_EVERY_LAYER);
        int64_t dz = layer == GM_EVERY_LAYER ? 0 : layer - at.layer;
        for (size_t i = 0; i < pose->cell_count; i++) {
            int64_t dx = at.place.x + pose->cells[i].x - query->goals[goal].x;
            int64_t dy = at.place.y + pose->cells[i].y - query->goals[goal].y;
            if (dx * dx + dy * dy + dz * dz < least) least = dx * dx + dy * dy + dz * dz;
        }
    }
    return least;
}

static int32_t skip_far_rows(const rules *game, const gm_place *places, size_t count, double reach,
                             int32_t state) {
    for (; state < game->states && count && state % game->land->width == 0;
         state += game->land->width)
        for (size_t i = 0; i < count; i++)
            if (abs(rules_spot(game, state).place.y - places[i].y) <= reach) return state;
    return state;
}

int32_t oracle_next_start(const rules *game, const gm_query *query, int32_t after) {
    return skip_far_rows(game, query->starts, query->start_grid ? 0 : query->start_count, 0,
                         after + 1);
}

int32_t oracle_next_goal(const rules *game, const gm_query *query, int32_t after) {
    return skip_far_rows(game, query->goals, query->goal_grid ? 0 : query->goal_count,
                         query->within + query->tolerance + game->tallest, after + 1);
}

bool oracle_any_start_fits(const rules *game, const gm_query *query) {
    for (int32_t state = -1; (state = oracle_next_start(game, query, state)) < game->states;)
        if (oracle_is_start(game, query, state)) return true;
    return false;
}

/* The visits come first, then the via. */
static bool meets_errand(const rules *game, const gm_query *query, size_t index, int32_t state) {
    bool is_via = index >= query->visit_count;
    if (is_via) index -= query->visit_count;
    return game->terrain[state] > 0 &&
           meets(game, query, rules_spot(game, state), (is_via ? query->via : query->visits)[index],
                 layer_in(is_via ? query->via_layers : query->visit_layers, index, GM_EVERY_LAYER),
                 0) &&
           !rules_on_ally(game, state);
}

bool oracle_any_goal_fits(const rules *game, const gm_query *query) {
    for (size_t i = 0; i < query->visit_count + query->via_count; i++) {
        int32_t state = 0;
        while (state < game->states && !meets_errand(game, query, i, state)) state++;
        if (state == game->states) return false;
    }
    for (int32_t state = -1; (state = oracle_next_goal(game, query, state)) < game->states;)
        if (!isinf(units_of_arriving(game, query, state))) return true;
    return false;
}

int32_t oracle_errand_count(const gm_query *query) {
    return (int32_t)(query->via_count + 1) << query->visit_count;
}

int32_t oracle_errands_after(const rules *game, const gm_query *query, int32_t errands,
                             int32_t state) {
    size_t visits = query->visit_count;
    for (size_t i = 0; i < visits; i++) errands |= meets_errand(game, query, i, state) << i;
    while ((size_t)(errands >> visits) < query->via_count &&
           meets_errand(game, query, visits + (size_t)(errands >> visits), state))
        errands += 1 << visits;
    return errands;
}
