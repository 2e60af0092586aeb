/* trial_plans.c: checks single queries, and replays their plans. */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return (hash ^ (hash >> 29)) + 1;
}

static uint64_t mix_stop(uint64_t hash, gm_place place, double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return mix(mix(mix(mix(hash, (uint64_t)place.x), (uint64_t)place.y), (uint64_t)place.pose),
               bits);
}

uint64_t hash_plan(uint64_t hash, const gm_plan *plan) {
    if (!plan) return mix(hash, 0);
    hash = mix_stop(hash, gm_plan_start(plan), gm_plan_cost(plan));
    const gm_plan_move *moves = gm_plan_moves(plan);
    for (size_t i = 0; i < gm_plan_length(plan); i++)
        hash = mix(mix_stop(hash, moves[i].to, moves[i].cost), (uint64_t)moves[i].move);
    return hash;
}

bool check_move(trial *run, const gm_plan_move *move, const gm_state *to, replayed *seen) {
    rules *game = run->game;
    rules_landings(game, seen->end);
    for (size_t i = 0; i < game->landing_count; i++) {
        landing way = game->landings[i];
        gm_place place = rules_spot(game, way.state).place;
        if (way.move != move->move || memcmp(&place, &move->to, sizeof place) != 0 ||
            (to && rules_state_of(game, *to) != way.state) ||
            !rules_agree(game, rules_cost(game, way.units), move->cost))
            continue;
        const char *name =
            way.move == GM_LINK ? "link" : gm_piece_move(run->piece, (size_t)way.move)->name;
        *seen = (replayed){way.state, seen->units + way.units};
        return (move->name && strcmp(move->name, name) == 0) ||
               trial_fail(run, "move %d is not called %s", way.move, name);
    }
    gm_place from = rules_spot(game, seen->end).place;
    return trial_fail(run, "move %d does not lead from %d,%d:%d to %d,%d:%d for %.17g", move->move,
                      from.x, from.y, from.pose, move->to.x, move->to.y, move->to.pose, move->cost);
}

static bool ask_the_checker(trial *run, gm_query query, const gm_plan *plan, ending how) {
    size_t length = gm_plan_length(plan);
    if (how == ENDS_AT_REST) query = without_errands(without_goals(query));
    query.nearest = how == ENDS_AT_REST;
    gm_state *states = must_allocate(length + 1, sizeof *states);
    for (size_t i = 0; i <= length; i++) states[i] = gm_plan_state(plan, i);
    gm_status status =
        gm_plan_check_states(run->map, run->piece, &query, states, gm_plan_moves(plan), length,
                             gm_plan_cost(plan), NULL, &run->error);
    if (status == GM_OK && states[0].layer == 0 && length < 50)
        status = gm_plan_check(run->map, run->piece, &query, states[0].place, gm_plan_moves(plan),
                               length, gm_plan_cost(plan), NULL, &run->error);
    free(states);
    if (status == GM_ILLEGAL_PLAN)
        return trial_fail(run, "the checker refuses a legal plan: %s", run->error.message);
    return expect_status(run, GM_OK, status);
}

static bool replay(trial *run, const gm_query *query, const gm_plan *plan, ending how,
                   replayed *seen) {
    rules *game = run->game;
    gm_place start = gm_plan_start(plan);
    gm_state state = gm_plan_state(plan, 0);
    int32_t first = rules_state_of(game, state);
    if (first < 0 || !oracle_is_start(game, query, first) ||
        memcmp(&start, &state.place, sizeof start) != 0)
        return trial_fail(run, "the plan does not begin at a start that fits");
    *seen = (replayed){first, oracle_start_units(game, query, first)};
    int32_t errands = oracle_errands_after(game, query, 0, first);
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        state = gm_plan_state(plan, i + 1);
        if (!oracle_may_leave(game, query, seen->end))
            return trial_fail(run, "move %zu of the plan leaves a stop", i);
        if (!check_move(run, &gm_plan_moves(plan)[i], &state, seen)) return false;
        errands = oracle_errands_after(game, query, errands, seen->end);
    }
    run->totals->checked[TOPIC_COUNTERS_CHANGED] +=
        rules_spot(game, first).tally != rules_spot(game, seen->end).tally;
    run->totals->checked[TOPIC_LAYER_CHANGED] += rules_spot(game, first).layer != state.layer;
    if (how == ENDS_ANYWHERE) return true;
    if (how == ENDS_AT_GOAL) seen->units += oracle_goal_units(game, query, seen->end);
    if (isinf(seen->units)) return trial_fail(run, "the plan does not end at a goal");
    if (how == ENDS_AT_GOAL && errands + 1 != oracle_errand_count(query))
        return trial_fail(run, "the plan misses a via or a visit");
    if (rules_on_ally(game, seen->end)) return trial_fail(run, "the plan ends on an ally");
    if (!rules_agree(game, rules_cost(game, seen->units), gm_plan_cost(plan)))
        return trial_fail(run, "the plan adds up to %.17g, not %.17g",
                          rules_cost(game, seen->units), gm_plan_cost(plan));
    return game->land != run->land || ask_the_checker(run, *query, plan, how);
}

bool check_plan(trial *run, const gm_query *query, const gm_plan *plan, ending how,
                replayed *seen) {
    if (!plan) return trial_fail(run, "there is no plan");
    if (replay(run, query, plan, how, seen)) return true;
    log_plan(run, plan);
    return false;
}

bool check_answer(trial *run, const gm_query *query, answer expected, gm_status status,
                  const gm_plan *plan) {
    if (!expect_answer(run, expected, status)) {
        trial_note(run, "expected cost %.17g\n", expected.cost);
        log_plan(run, plan);
        return false;
    }
    if (expected.cost < 0) return !plan || trial_fail(run, "a plan came with no answer");
    replayed seen = {0, 0};
    if (!check_plan(run, query, plan, status == GM_NEAREST ? ENDS_AT_REST : ENDS_AT_GOAL, &seen))
        return false;
    int64_t distance = oracle_goal_distance(run->game, query, seen.end);
    bool exact = run->game->precision == PRICES_DECIMAL && seen.units < 0x1p53;
    if (status == GM_NEAREST && distance != expected.distance)
        trial_fail(run, "expected to end at squared distance %ld, got %ld", (long)expected.distance,
                   (long)distance);
    else if (exact && seen.units != expected.units)
        trial_fail(run, "the plan takes %.17g units, but %.17g will do", seen.units,
                   expected.units);
    else if (expect_cost(run, expected.cost, gm_plan_cost(plan)))
        return true;
    log_plan(run, plan);
    return false;
}

gm_status solve_to_the_end(trial *run, gm_planner *planner, const gm_query *query, gm_plan **plan) {
    long pauses = 0;
    gm_status status = GM_PAUSED;
    do status = gm_planner_solve(planner, query, plan, &run->error);
    while (keeps_pausing(run, status, &pauses));
    return status;
}

static bool check_same_plan(trial *run, gm_planner *planner, const gm_query *query, answer expected,
                            const gm_plan *model) {
    gm_plan *plan = NULL;
    gm_status status = solve_to_the_end(run, planner, query, &plan);
    bool same = hash_plan(0, plan) == hash_plan(0, model);
    bool right = same ? expect_answer(run, expected, status)
                      : check_answer(run, query, expected, status, plan);
    if (right && !same) {
        right = trial_fail(run, "the plan is cheapest, but not the one that a new planner gives");
        log_plan(run, model);
        log_plan(run, plan);
    }
    gm_plan_free(plan);
    return right;
}

static bool check_new_planner(trial *run, answer expected, gm_plan **plan) {
    gm_planner *planner = NULL;
    trial_begin(run, "solve (new planner)", 0, &run->asked.query);
    if (!expect_status(run, GM_OK, trial_planner(run, NULL, &planner))) return false;
    gm_status status = gm_planner_use(planner, run->landmarks, &run->error);
    if (status == GM_OK) status = gm_planner_solve(planner, &run->asked.query, plan, &run->error);

    gm_planner_free(planner);
    return check_answer(run, &run->asked.query, expected, status, *plan);
}

static void tally_answer(trial *run, answer expected) {
    long *checked = run->totals->checked;
    checked[TOPIC_FOUND + expected.status]++;
    checked[TOPIC_PAST_16_BITS] += expected.cost > UINT16_MAX;
    checked[TOPIC_PAST_32_BITS] += expected.cost > UINT32_MAX;
    if (expected.status == GM_OK) {
        checked[TOPIC_END_COSTS] += run->asked.end_step > 0;
        checked[TOPIC_ERRANDS] += oracle_errand_count(&run->asked.query) > 1;
        checked[TOPIC_UNITS] += run->asked.query.units != NULL;
    }
    if (run->landmarks) checked[run->landmarks_stale ? TOPIC_STALE_LANDMARKS : TOPIC_LANDMARKS]++;
}

bool check_solve(trial *run) {
    answer expected = oracle_answer(run->game, &run->asked.query, run->from_starts);
    bool paced = dice_percent(run->rolls, run->kind >= SCENE_LEVEL ? 60 : 25) || run->left_paused;
    gm_plan *model = NULL;
    bool right = check_new_planner(run, expected, &model);
    for (int kernel = 0; right && kernel < run->kernels; kernel++) {
        gm_query query = run->asked.query;
        if (paced && kernel == run->favourite) query.work_limit = run->work_limit;
        gm_planner *planner = trial_begin(run, "solve", kernel, &query);
        long resumed = run->totals->checked[TOPIC_RESUMED];
        right = check_same_plan(run, planner, &query, expected, model);
        if (right && model && kernel == run->favourite)
            tally_engines(run, planner, run->totals->checked[TOPIC_RESUMED] > resumed);
    }
    run->left_paused = false;
    run->totals->signature = hash_plan(run->totals->signature, model);
    tally_answer(run, expected);
    gm_plan_free(model);
    return right;
}

bool check_cost(trial *run) {
    gm_query query = run->asked.query;
    if (dice_percent(run->rolls, 25)) query.work_limit = run->work_limit;
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    gm_planner *planner = trial_begin(run, "cost", run->favourite, &query);
    double cost = -2;
    long pauses = 0;
    gm_status status = GM_PAUSED;
    do status = gm_planner_cost(planner, &query, &cost, &run->error);
    while (keeps_pausing(run, status, &pauses));
    return expect_answer(run, expected, status) && expect_cost(run, expected.cost, cost);
}

bool check_matrix_row(trial *run) {
    gm_query query = without_errands(run->asked.query);
    query.goal_grid = NULL;
    if (!query.goal_count) return true;
    if (dice_percent(run->rolls, 25)) query.work_limit = run->work_limit;
    gm_planner *planner = trial_begin(run, "costs", run->favourite, &query);
    double costs[MOST_PLACES] = {0};
    long pauses = 0;
    gm_status status = GM_PAUSED;
    do status = gm_planner_costs(planner, &query, costs, &run->error);
    while (keeps_pausing(run, status, &pauses));
    if (!expect_status(run, GM_OK, status)) return false;
    for (size_t i = 0; i < query.goal_count; i++) {
        gm_query single = query;
        single.goals = &query.goals[i];
        single.goal_count = 1;
        if (query.goal_layers) single.goal_layers = &query.goal_layers[i];
        if (query.goal_costs) single.goal_costs = &query.goal_costs[i];
        single.nearest = false;
        if (oracle_limit_is_delicate(run->game, &single, run->from_starts)) continue;
        double expected = oracle_answer(run->game, &single, run->from_starts).cost;
        if (!rules_agree(run->game, expected, costs[i]))
            return trial_fail(run, "goal %zu: expected %.17g, got %.17g", i, expected, costs[i]);
    }
    run->totals->checked[TOPIC_MATRIX_ROW]++;
    return true;
}

static bool cancel_when_counted_out(void *context) {
    int *calls_left = context;
    return --*calls_left < 0;
}

/* Whatever is asked next must not be misled by the search that this leaves behind. */
bool interrupt_a_search(trial *run) {
    gm_query query = run->asked.query;
    int calls_left = dice_below(run->rolls, 2);
    /* A grid must stay as it is while a search is paused, and ours are filled anew. */
    bool cancels = dice_percent(run->rolls, 40) || query.start_grid || query.goal_grid;
    query.work_limit = cancels ? 0 : run->work_limit;
    query.cancel = cancels ? cancel_when_counted_out : NULL;
    query.cancel_context = cancels ? &calls_left : NULL;
    gm_planner *planner = trial_begin(run, cancels ? "solve (cancelled)" : "solve (abandoned)",
                                      run->favourite, &query);
    gm_plan *plan = NULL;
    gm_status status = gm_planner_solve(planner, &query, &plan, &run->error);
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    if (calls_left < 0)
        expected = (answer){.status = GM_CANCELLED, .or_else = GM_CANCELLED, .cost = -1};
    if (status == GM_PAUSED && !cancels)
        expected = (answer){.status = GM_PAUSED, .or_else = GM_PAUSED, .cost = -1};
    run->totals->checked[TOPIC_CANCELLED] += status == GM_CANCELLED;
    run->left_paused = !cancels;
    bool right = check_answer(run, &query, expected, status, plan);
    gm_plan_free(plan);
    return right;
}
