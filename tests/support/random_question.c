/* random_question.c: places chosen blindly are mostly blocked or out of reach, so most of ours are
 * drawn from what the oracle says fits and can be reached. */
#include "random.h"

#include <math.h>

static size_t scatter_marks(dice *rolls, const world *land, bool worldly, gm_cell *cells) {
    if (!worldly || dice_percent(rolls, 60)) return 0;
    int room = land->width * land->height / 6 + 1;
    int count = dice_between(rolls, 1, room < MOST_MARKS ? room : MOST_MARKS);
    for (int i = 0; i < count; i++) cells[i] = random_cell(rolls, land);
    return (size_t)count;
}

void random_marks(dice *rolls, const world *land, bool worldly, question *asked) {
    gm_query *query = &asked->query;
    *query = gm_query_defaults();
    query->starts = asked->starts;
    query->goals = asked->goals;
    query->blockers = asked->blockers;
    query->allies = asked->allies;
    query->stops = asked->stops;
    query->blocker_count = scatter_marks(rolls, land, worldly, asked->blockers);
    query->ally_count = scatter_marks(rolls, land, worldly, asked->allies);
    query->stop_count = scatter_marks(rolls, land, worldly, asked->stops);
}

static size_t random_place_count(dice *rolls) {
    return dice_percent(rolls, 70) ? 1 : (size_t)dice_between(rolls, 2, MOST_PLACES);
}

static gm_place loosen_pose(dice *rolls, gm_place place, int bare_chance) {
    if (dice_percent(rolls, bare_chance))
        place.pose = GM_BARE;
    else if (dice_percent(rolls, 30))
        place.pose = GM_ANY_POSE;
    return place;
}

/* Now and then, moves a place onto one of the cells. */
static void land_on(dice *rolls, gm_place *place, const gm_cell *cells, size_t count) {
    if (!count || dice_percent(rolls, 88)) return;
    gm_cell cell = cells[dice_below(rolls, (int)count)];
    *place = (gm_place){cell.x, cell.y, place->pose};
}

void random_starts(dice *rolls, const rules *game, question *asked) {
    asked->query.start_count = random_place_count(rolls);
    for (size_t i = 0; i < asked->query.start_count; i++) {
        int32_t placement = dice_below(rolls, game->placements);
        dice retries = dice_split(rolls);
        for (int left = dice_percent(rolls, 96) ? 60 : 0; left && !game->terrain[placement]; left--)
            placement = dice_below(&retries, game->placements);
        gm_place place = rules_place(game, placement);
        asked->starts[i] = loosen_pose(rolls, place, place.pose == 0 ? 60 : 5);
        land_on(rolls, &asked->starts[i], asked->stops, asked->query.stop_count);
        land_on(rolls, &asked->starts[i], asked->allies, asked->query.ally_count);
    }
}

/* The dearest of a few reachable placements, or any placement if we come upon none. */
static int32_t random_reached(dice *rolls, const rules *game, const double *units) {
    int wanted = dice_percent(rolls, 50) ? 1 : 8;
    int32_t best = dice_below(rolls, game->placements);
    dice retries = dice_split(rolls);
    for (int left = 300; left && wanted; left--) {
        int32_t other = dice_below(&retries, game->placements);
        if (isinf(units[other])) continue;
        if (isinf(units[best]) || units[other] > units[best]) best = other;
        wanted--;
    }
    return best;
}

static double random_limit(dice *rolls, const rules *game, const gm_query *query,
                           const double *units) {
    /* Exactly the cost of the plan, or of some other placement, or a little off. */
    double cost = oracle_answer(game, query, units).cost;
    if (cost < 0 || dice_percent(rolls, 50))
        cost = rules_cost(game, units[random_reached(rolls, game, units)]);
    if (cost < 0) return dice_below(rolls, 20);
    static const double factors[] = {0, 0.5, 0.9999, 1.0001, 1.5};
    if (game->precision != PRICES_DECIMAL || dice_percent(rolls, 40))
        cost *= DICE_PICK(rolls, factors);
    return fmin(cost, GM_MAX_COST);
}

void random_goals(dice *rolls, const rules *game, const double *from_starts, bool worldly,
                  question *asked) {
    gm_query *query = &asked->query;
    query->goal_count = random_place_count(rolls);
    for (size_t i = 0; i < query->goal_count; i++) {
        int32_t placement = dice_percent(rolls, 78) ? random_reached(rolls, game, from_starts)
                                                    : dice_below(rolls, game->placements);
        asked->goals[i] = loosen_pose(rolls, rules_place(game, placement), 55);
        land_on(rolls, &asked->goals[i], asked->stops, query->stop_count);
        land_on(rolls, &asked->goals[i], asked->allies, query->ally_count);
    }
    query->within = 0;
    query->max_cost = -1;
    query->nearest = dice_percent(rolls, worldly ? 35 : 8);
    if (dice_percent(rolls, worldly ? 25 : 6))
        query->within = dice_between(rolls, 1, dice_percent(rolls, 80) ? 4 : 40);
    if (dice_percent(rolls, worldly ? 30 : 12))
        query->max_cost = random_limit(rolls, game, query, from_starts);
    if (oracle_limit_is_delicate(game, query, from_starts)) query->max_cost = -1;
}
