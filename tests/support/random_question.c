/* random_question.c: places chosen blindly are mostly blocked or out of reach, so most of ours are
 * drawn from what the oracle says fits and can be reached. */
#include "ledger.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STATES_WITH_ERRANDS = 30000 };

/* Rolls no dice for what may not be asked. */
static bool asks_for(dice *rolls, unsigned asks, unsigned what, int chance) {
    return (asks & what) && dice_percent(rolls, chance);
}

static size_t scatter_marks(dice *rolls, const world *land, unsigned asks, mark_list *marks,
                            const int32_t **layers) {
    if (!(asks & ASKS_MARKS) || dice_percent(rolls, 60)) return 0;
    int room = land->width * land->height / 6 + 1;
    int count = dice_between(rolls, 1, room < MOST_MARKS ? room : MOST_MARKS);
    for (int i = 0; i < count; i++) {
        marks->cells[i] = random_cell(rolls, land);
        marks->layers[i] = random_layer(rolls, land);
    }
    if (asks_for(rolls, asks, ASKS_STATES, 70)) *layers = marks->layers;
    return (size_t)count;
}

void random_marks(dice *rolls, const world *land, unsigned asks, question *asked) {
    static const double end_steps[] = {1, 1, 1, 0.5, 0.001, 7, 30000, 1e9, 0.12345};
    gm_query *query = &asked->query;
    *query = gm_query_defaults();
    query->starts = asked->starts.places;
    query->goals = asked->goals.places;
    query->via = asked->via.places;
    query->visits = asked->visits.places;
    query->blockers = asked->blockers.cells;
    query->allies = asked->allies.cells;
    query->stops = asked->stops.cells;
    query->blocker_count =
        scatter_marks(rolls, land, asks, &asked->blockers, &query->blocker_layers);
    query->ally_count = scatter_marks(rolls, land, asks, &asked->allies, &query->ally_layers);
    query->stop_count = scatter_marks(rolls, land, asks, &asked->stops, &query->stop_layers);
    asked->end_step = asks_for(rolls, asks, ASKS_ENDS, 35) ? DICE_PICK(rolls, end_steps) : 0;
}

void question_release(question *asked) {
    free(asked->starts.grid);
    free(asked->goals.grid);
}

static size_t random_place_count(dice *rolls) {
    return dice_percent(rolls, 70) ? 1 : (size_t)dice_between(rolls, 2, MOST_PLACES);
}

static void set_place(dice *rolls, const rules *game, int32_t state, int bare_chance,
                      place_list *list, size_t index) {
    spot at = rules_spot(game, state);
    if (dice_percent(rolls, bare_chance))
        at.place.pose = GM_BARE;
    else if (dice_percent(rolls, 30))
        at.place.pose = GM_ANY_POSE;
    list->places[index] = at.place;
    bool everywhere = game->land->layers > 1 && dice_percent(rolls, 15);
    list->layers[index] = everywhere ? GM_EVERY_LAYER : at.layer;
}

/* Now and then, moves a place onto a stop or an ally. */
static void land_on_marks(dice *rolls, const question *asked, gm_place *place) {
    for (int allies = 0; allies < 2; allies++) {
        size_t count = allies ? asked->query.ally_count : asked->query.stop_count;
        if (!count || dice_percent(rolls, 88)) continue;
        gm_cell cell =
            (allies ? &asked->allies : &asked->stops)->cells[dice_below(rolls, (int)count)];
        *place = (gm_place){cell.x, cell.y, place->pose};
    }
}

/* By way of thousandths, so that a decimal step gives the double that is nearest to a decimal. */
static double random_end_cost(dice *rolls, double step) {
    int times = dice_below(rolls, dice_percent(rolls, 70) ? 6 : 60);
    return step == 0.001 ? times / 1000.0 : step * times;
}

static void random_end_costs(dice *rolls, const rules *game, double step, place_list *list,
                             size_t *count, const double **costs, const double **grid) {
    *costs = *grid = NULL;
    if (step == 0) return;
    for (size_t i = 0; i < *count; i++) list->costs[i] = random_end_cost(rolls, step);
    if (dice_percent(rolls, 70)) *costs = list->costs;
    if (dice_percent(rolls, 75)) return;
    if (!list->grid) list->grid = must_allocate((size_t)game->volume, sizeof *list->grid);
    int one_in = dice_percent(rolls, 30) ? 1 : dice_between(rolls, 2, 200);
    dice details = dice_split(rolls);
    for (int32_t i = 0; i < game->volume; i++) {
        list->grid[i] = dice_percent(&details, 50) ? -1 : INFINITY;
        if (dice_below(&details, one_in) == 0) list->grid[i] = random_end_cost(&details, step);
    }
    *grid = list->grid;
    if (dice_percent(rolls, 50)) *count = 0;
}

void random_starts(dice *rolls, const rules *game, unsigned asks, question *asked) {
    gm_query *query = &asked->query;
    int32_t tally =
        asks_for(rolls, asks, ASKS_STATES, 25) ? dice_below(rolls, game->tallies.count) : 0;
    memcpy(asked->counters, game->tallies.values[tally], sizeof asked->counters);
    query->counters = tally ? asked->counters : NULL;
    query->start_layers = asks_for(rolls, asks, ASKS_STATES, 80) ? asked->starts.layers : NULL;
    query->start_count = random_place_count(rolls);
    int32_t placements = game->volume * game->poses;
    for (size_t i = 0; i < query->start_count; i++) {
        int32_t state = tally * placements + dice_below(rolls, placements);
        dice retries = dice_split(rolls);
        for (int left = dice_percent(rolls, 96) ? 60 : 0; left && !game->terrain[state]; left--)
            state = tally * placements + dice_below(&retries, placements);
        set_place(rolls, game, state, rules_spot(game, state).place.pose == 0 ? 60 : 5,
                  &asked->starts, i);
        land_on_marks(rolls, asked, &asked->starts.places[i]);
    }
    random_end_costs(rolls, game, asked->end_step, &asked->starts, &query->start_count,
                     &query->start_costs, &query->start_grid);
}

/* The dearest of a few reachable states, or any state if we come upon none. */
static int32_t random_reached(dice *rolls, const rules *game, const double *units) {
    int wanted = dice_percent(rolls, 50) ? 1 : 8;
    int32_t best = dice_below(rolls, game->states);
    dice retries = dice_split(rolls);
    for (int left = 300 * game->tallies.count; left && wanted; left--) {
        int32_t other = dice_below(&retries, game->states);
        if (isinf(units[other])) continue;
        if (isinf(units[best]) || units[other] > units[best]) best = other;
        wanted--;
    }
    return best;
}

static double random_limit(dice *rolls, rules *game, const gm_query *query, const double *units) {
    /* Exactly the cost of the plan, or of some other state, or a little off. */
    double cost = oracle_answer(game, query, units).cost;
    if (cost < 0 || dice_percent(rolls, 50))
        cost = rules_cost(game, units[random_reached(rolls, game, units)]);
    if (cost < 0) return dice_below(rolls, 20);
    static const double factors[] = {0, 0.5, 0.9999, 1.0001, 1.5};
    if (game->precision != PRICES_DECIMAL || dice_percent(rolls, 40))
        cost *= DICE_PICK(rolls, factors);
    return fmin(cost, GM_MAX_COST);
}

static void random_targets(dice *rolls, const rules *game, const double *from_starts,
                           int reached_chance, const question *asked, place_list *list,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        int32_t state = dice_percent(rolls, reached_chance)
                            ? random_reached(rolls, game, from_starts)
                            : dice_below(rolls, game->states);
        set_place(rolls, game, state, 55, list, i);
        land_on_marks(rolls, asked, &list->places[i]);
    }
}

static void random_errands(dice *rolls, const rules *game, const double *from_starts, unsigned asks,
                           question *asked) {
    gm_query *query = &asked->query;
    *query = without_errands(*query);
    if (!asks_for(rolls, asks, ASKS_ERRANDS, 25)) return;
    int which = dice_below(rolls, 5);
    query->via_count = which < 3 ? (size_t)dice_between(rolls, 1, 3) : 0;
    query->visit_count = which > 1 ? (size_t)dice_between(rolls, 1, 4) : 0;
    random_targets(rolls, game, from_starts, 96, asked, &asked->via, query->via_count);
    random_targets(rolls, game, from_starts, 96, asked, &asked->visits, query->visit_count);
    query->via_layers = asks_for(rolls, asks, ASKS_STATES, 70) ? asked->via.layers : NULL;
    query->visit_layers = asks_for(rolls, asks, ASKS_STATES, 70) ? asked->visits.layers : NULL;
    if (game->states > MOST_STATES_WITH_ERRANDS / oracle_errand_count(query))
        *query = without_errands(*query);
}

static void random_ranges(dice *rolls, unsigned asks, gm_query *query) {
    static const double tolerances[] = {0.5, 1, 1.5, 2, 3.2, 5, 17.5};
    static const double angles[] = {10, 25, 45, 90, 100, 180};
    if (!query->within && asks_for(rolls, asks, ASKS_RANGES, 15))
        query->within = dice_between(rolls, 1, 9);
    query->metric = asks & ASKS_RANGES ? (gm_metric)dice_below(rolls, GM_HEX + 1) : GM_MANHATTAN;
    query->sight = asks_for(rolls, asks, ASKS_RANGES, query->within ? 50 : 5);
    query->tolerance = asks_for(rolls, asks, ASKS_RANGES, 20) ? DICE_PICK(rolls, tolerances) : 0;
    query->angle_tolerance = asks_for(rolls, asks, ASKS_RANGES, 20) ? DICE_PICK(rolls, angles) : 0;
}

void random_goals(dice *rolls, rules *game, const double *from_starts, unsigned asks,
                  question *asked) {
    gm_query *query = &asked->query;
    bool worldly = asks & ASKS_MARKS;
    query->goal_count = random_place_count(rolls);
    random_targets(rolls, game, from_starts, 78, asked, &asked->goals, query->goal_count);
    query->goal_layers = asks_for(rolls, asks, ASKS_STATES, 70) ? asked->goals.layers : NULL;
    random_end_costs(rolls, game, asked->end_step, &asked->goals, &query->goal_count,
                     &query->goal_costs, &query->goal_grid);
    random_errands(rolls, game, from_starts, asks, asked);
    if ((query->visit_count || gm_piece_goal(game->piece).count) && dice_percent(rolls, 25))
        *query = without_goals(*query);
    query->ties = asks_for(rolls, asks, ASKS_TIES, 30) ? GM_TIES_LINE : GM_TIES_RUNS;
    query->within = 0;
    query->max_cost = -1;
    query->nearest = dice_percent(rolls, worldly ? 35 : 8) && query->goal_count &&
                     !query->goal_grid && oracle_errand_count(query) == 1;
    if (dice_percent(rolls, worldly ? 25 : 6))
        query->within = dice_between(rolls, 1, dice_percent(rolls, 80) ? 4 : 40);
    random_ranges(rolls, asks, query);
    if (dice_percent(rolls, worldly ? 30 : 12))
        query->max_cost = random_limit(rolls, game, query, from_starts);
    if (oracle_limit_is_delicate(game, query, from_starts)) query->max_cost = -1;
}
