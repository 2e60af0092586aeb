/* trial_puzzles.c: checks what a puzzle's designer asks: several plans, the legal moves, and traps.
 */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PLANS = 6, MOST_TRAPS = 8, MOST_MOVES = 400 };

static bool visit_same_states(const rules *game, const gm_plan *a, const gm_plan *b) {
    if (gm_plan_length(a) != gm_plan_length(b)) return false;
    for (size_t i = 0; i <= gm_plan_length(a); i++)
        if (rules_state_of(game, gm_plan_state(a, i)) != rules_state_of(game, gm_plan_state(b, i)))
            return false;
    return true;
}

bool check_plans(trial *run) {
    gm_query query;
    if (!ask_directly(run, &query)) return true;
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    gm_plan *plans[MOST_PLANS] = {NULL};
    size_t wanted = (size_t)dice_between(run->rolls, 1, MOST_PLANS);
    size_t count = 12345;
    gm_planner *planner = trial_begin(run, "plans", run->favourite, &query);
    gm_status status = gm_planner_plans(planner, &query, plans, wanted, &count, &run->error);
    bool right = expect_answer(run, expected, status);
    gm_count all = {GM_COUNT_EXACT, 0};
    bool known = expected.status != GM_OK ||
                 oracle_count(run->game, &query, run->from_starts, expected.units, &all);
    size_t due = all.kind == GM_COUNT_EXACT && all.plans < wanted ? (size_t)all.plans : wanted;
    if (all.kind == GM_COUNT_INFINITE) known = false; /* no plan need go round a free cycle */
    if (right && (known ? count != due : count < 1 || count > wanted))
        right = trial_fail(run, "expected %zu plans, got %zu", due, count);
    for (size_t i = 0; right && i < count; i++) {
        right = check_answer(run, &query, expected, status, plans[i]);
        for (size_t j = 0; right && j < i; j++)
            if (visit_same_states(run->game, plans[i], plans[j]))
                right = trial_fail(run, "plans %zu and %zu are the same", j, i);
    }
    run->totals->checked[TOPIC_PLANS] += right && count > 1;
    for (size_t i = 0; i < wanted; i++) gm_plan_free(plans[i]);
    return right;
}

static bool check_none_is_missing(trial *run, const gm_query *query, gm_plan *const *moves,
                                  size_t count) {
    rules *game = run->game;
    for (int32_t start = 0; start < game->states; start++) {
        if (!oracle_is_start(game, query, start)) continue;
        rules_landings(game, start);
        for (size_t at = 0; at < (size_t)game->landing_count; at++) {
            const landing *way = &game->landings[at];
            bool listed = rules_on_ally(game, way->state);
            for (size_t i = 0; i < count && !listed; i++)
                listed = rules_state_of(game, gm_plan_state(moves[i], 0)) == start &&
                         rules_state_of(game, gm_plan_state(moves[i], 1)) == way->state;
            gm_place to = rules_spot(game, way->state).place;
            if (!listed)
                return trial_fail(run, "move %d to %d,%d is not listed", way->move, to.x, to.y);
        }
    }
    return true;
}

bool check_moves(trial *run) {
    gm_query query = without_errands(run->asked.query);
    if (query.start_grid) return true;
    query.max_cost = -1;
    gm_plan *moves[MOST_MOVES] = {NULL};
    size_t count = 0;
    gm_planner *planner = trial_begin(run, "moves", run->favourite, &query);
    gm_status status = gm_planner_moves(planner, &query, moves, MOST_MOVES, &count, &run->error);
    bool fits = oracle_any_start_fits(run->game, &query);
    bool right = expect_status(run, fits ? GM_OK : GM_START_BLOCKED, status);
    for (size_t i = 0; right && i < count && i < MOST_MOVES; i++) {
        replayed seen = {0, 0};
        right = check_plan(run, &query, moves[i], ENDS_ANYWHERE, &seen) &&
                (gm_plan_length(moves[i]) == 1 || trial_fail(run, "a move is no single move"));
    }
    if (right && count <= MOST_MOVES) right = check_none_is_missing(run, &query, moves, count);
    run->totals->checked[TOPIC_MOVES] += count > 0;
    for (size_t i = 0; i < MOST_MOVES; i++) gm_plan_free(moves[i]);
    return right;
}

/* `traps` has the units of reaching each trap, and infinity for every other state. */
static bool check_cheapest_traps(trial *run, double *traps, const gm_state *listed, size_t count) {
    double dearest = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t state = rules_state_of(run->game, listed[i]);
        if (state < 0 || isinf(traps[state]))
            return trial_fail(run, "%d,%d is no trap, or is listed twice", listed[i].place.x,
                              listed[i].place.y);
        dearest = fmax(dearest, traps[state]);
        traps[state] = INFINITY;
    }
    for (int32_t state = 0; state < run->game->states; state++)
        if (traps[state] < dearest * (1 - 3e-6))
            return trial_fail(run, "a trap that is cheaper to reach is not listed");
    return true;
}

bool check_traps(trial *run) {
    rules *game = run->game;
    gm_query query;
    if (!ask_directly(run, &query)) return true;
    query.max_cost = -1;
    double *traps = oracle_to_goals(game, &query);
    if (!traps) return true;
    size_t expected = 0;
    for (int32_t state = 0; state < game->states; state++) {
        traps[state] = isinf(traps[state]) ? run->from_starts[state] : INFINITY;
        expected += !isinf(traps[state]);
    }
    const gm_state *listed = NULL;
    size_t most = (size_t)dice_below(run->rolls, MOST_TRAPS);
    size_t count = 0;
    gm_planner *planner = trial_begin(run, "traps", run->favourite, &query);
    gm_status status = gm_planner_traps(planner, &query, most, &listed, &count, &run->error);
    bool fits = oracle_any_start_fits(game, &query);
    bool right = expect_status(run, fits ? GM_OK : GM_START_BLOCKED, status);
    if (right && count != expected)
        right = trial_fail(run, "expected %zu traps, got %zu", expected, count);
    right = right && check_cheapest_traps(run, traps, listed, count < most ? count : most);
    run->totals->checked[TOPIC_TRAPS] += count > 0;
    free(traps);
    return right;
}
