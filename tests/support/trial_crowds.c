/* trial_crowds.c: checks the field of a crowd whose friends are in each other's way.
 *
 * Every unit hinders that field. At a friend's own place it has the cheapest plan that, once clear
 * of that friend's cells, does not come back to them. */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STATES_IN_A_CROWD = 20000 };

/* One friend, and the world as that one sees it. */
typedef struct member {
    trial *run;
    const rules *shared;
    const double *shared_units;
    gm_query query;
    int32_t state;
} member;

/* The oracle's units, after landing in a state, for going on or ending there. */
static double units_onward(const member *one, int32_t state, const double *own) {
    const rules *game = one->run->game;
    bool overlaps = one->shared->terrain[state] == 0;
    /* A field has one cost for a stop. Where going on is cheaper than ending, no way out lands. */
    if (rules_on_stop(game, state) &&
        (overlaps || oracle_goal_units(game, &one->query, state) != one->shared_units[state]))
        return INFINITY;
    return overlaps ? own[state] : one->shared_units[state];
}

/* The states that fit only without the friend are few, so Bellman-Ford will do. */
static double units_of_way_out(const member *one) {
    rules *game = one->run->game;
    double *own = must_allocate((size_t)game->states, sizeof *own);
    for (int32_t i = 0; i < game->states; i++) own[i] = INFINITY;
    for (bool fell = true; fell;) {
        fell = false;
        for (int32_t i = 0; i < game->states; i++) {
            if (game->terrain[i] == 0 || one->shared->terrain[i] > 0) continue;
            rules_landings(game, i);
            for (size_t k = 0; k < game->landing_count; k++) {
                const landing *way = &game->landings[k];
                double units = way->units + units_onward(one, way->state, own);
                fell |= units < own[i];
                own[i] = fmin(own[i], units);
            }
        }
    }
    double units = own[one->state];
    free(own);
    return units;
}

/* In the shared field, such a piece may come to rest against the place that it has left. */
static bool may_need_a_wall(const rules *game) {
    bool slides = false;
    for (size_t i = 0; gm_piece_move(game->piece, i); i++)
        slides |= gm_piece_move(game->piece, i)->kind == GM_SLIDE;
    return slides || game->has_forced;
}

static bool check_way_out(const member *one, const gm_field *field) {
    trial *run = one->run;
    gm_state state = rules_public_state(run->game, one->state);
    double cost = rules_cost(run->game, units_of_way_out(one));
    trial_note(run, "  way out of unit %d\n", one->query.unit);
    if (!expect_cost(run, cost, gm_field_state_cost(field, state))) return false;
    if (cost < 0 || may_need_a_wall(run->game)) return true;
    gm_plan *plan = NULL;
    replayed seen = {0, 0};
    run->totals->checked[TOPIC_WAY_OUT]++;
    bool right = expect_status(run, GM_OK,
                               gm_field_state_plan(field, state, SIZE_MAX, &plan, &run->error)) &&
                 check_plan(run, &one->query, plan, ENDS_AT_GOAL, &seen) &&
                 expect_cost(run, cost, gm_plan_cost(plan));
    gm_plan_free(plan);
    return right;
}

static bool check_member(trial *run, const question *crowd, const double *units,
                         const gm_field *field, int32_t id) {
    const gm_unit *unit = &crowd->units[id];
    question own = *crowd;
    own.query.unit = id;
    own.query.starts = &unit->place;
    own.query.start_layers = &unit->layer;
    own.query.start_count = 1;
    rules *shared = run->game;
    run->game = rules_new(run->land, run->piece, &own, NULL, 0);
    member one = {
        run, shared, units, own.query,
        rules_state_of(run->game, (gm_state){unit->place, unit->layer, own.query.counters})};
    bool right = one.state < 0 || shared->terrain[one.state] > 0 || check_way_out(&one, field);
    rules_free(run->game);
    run->game = shared;
    return right;
}

/* Wherever the piece fits among all the units, the field is the usual one. */
static bool check_shared_states(trial *run, const question *crowd, const double *units,
                                const gm_field *field) {
    const rules *game = run->game;
    int32_t placements = game->volume * game->poses;
    int32_t first = tallies_find(&game->tallies, crowd->query.counters) * placements;
    for (int32_t i = first; i < first + placements; i++)
        if (game->terrain[i] > 0 &&
            !expect_cost(run, rules_cost(game, units[i]),
                         gm_field_state_cost(field, rules_public_state(game, i))))
            return false;
    return true;
}

static bool check_crowds_field(trial *run, const question *crowd, const double *units) {
    gm_field *field = NULL;
    gm_query query = crowd->query;
    if (dice_percent(run->rolls, 25)) query.work_limit = run->work_limit;
    gm_planner *planner = trial_begin(run, "field (of a crowd)", run->favourite, &query);
    long pauses = 0;
    gm_status status = GM_PAUSED;
    do status = gm_planner_field(planner, &query, &field, &run->error);
    while (keeps_pausing(run, status, &pauses));
    bool right = expect_status(run, GM_OK, status) && check_shared_states(run, crowd, units, field);
    for (int32_t id = 0; right && id < MOST_UNITS; id++)
        if (crowd->units[id].size && crowd->units[id].piece && crowd->units[id].team == query.team)
            right = check_member(run, crowd, units, field, id);
    gm_field_free(field);
    return right;
}

bool check_crowd(trial *run) {
    question crowd = run->asked;
    gm_query *query = &crowd.query;
    *query = without_errands(without_starts(*query));
    if (!run->units || !has_goals(query) || run->game->states > MOST_STATES_IN_A_CROWD) return true;
    query->units = run->units;
    query->unit = GM_NO_UNIT;
    query->friends = GM_BLOCK;
    query->nearest = false;
    query->max_cost = -1;
    for (int32_t id = 0; id < MOST_UNITS; id++)
        if (crowd.units[id].size && crowd.units[id].piece) query->team = crowd.units[id].team;
    rules *present = run->game;
    run->game = rules_new(run->land, run->piece, &crowd, NULL, 0);
    double *units =
        oracle_any_goal_fits(run->game, query) ? oracle_to_goals(run->game, query) : NULL;
    bool right = !units || check_crowds_field(run, &crowd, units);
    free(units);
    rules_free(run->game);
    run->game = present;
    return right;
}
