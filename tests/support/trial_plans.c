/* trial_plans.c: checks single queries, and replays their plans. */
#include "trial_parts.h"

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

bool check_move(trial *run, int32_t *placement, const gm_plan_move *move) {
    rules *game = run->game;
    int32_t to = rules_placement(game, move->to);
    rules_landings(game, *placement);
    for (size_t i = 0; i < game->landing_count; i++) {
        landing way = game->landings[i];
        if (way.placement != to || way.move != move->move) continue;
        if (!rules_agree(game, rules_cost(game, way.units), move->cost)) continue;
        const char *name =
            way.move == GM_LINK ? "link" : gm_piece_move(run->piece, (size_t)way.move)->name;
        *placement = to;
        return (move->name && strcmp(move->name, name) == 0) ||
               trial_fail(run, "move %d is not called %s", way.move, name);
    }
    gm_place from = rules_place(game, *placement);
    return trial_fail(run, "move %d does not lead from %d,%d:%d to %d,%d:%d for %.17g", move->move,
                      from.x, from.y, from.pose, move->to.x, move->to.y, move->to.pose, move->cost);
}

static bool replay(trial *run, const gm_query *query, const gm_plan *plan, int32_t *at) {
    const gm_plan_move *moves = gm_plan_moves(plan);
    *at = rules_placement(run->game, gm_plan_start(plan));
    if (*at < 0 || !oracle_is_start(run->game, query, *at))
        return trial_fail(run, "the plan does not begin at a start that fits");
    double sum = 0;
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        if (!oracle_may_leave(run->game, query, *at))
            return trial_fail(run, "move %zu of the plan leaves a stop", i);
        if (!check_move(run, at, &moves[i])) return false;
        sum += moves[i].cost;
    }
    if (!rules_agree(run->game, sum, gm_plan_cost(plan)))
        return trial_fail(run, "moves add up to %.17g, not %.17g", sum, gm_plan_cost(plan));
    if (query->goal_count && !oracle_meets_goal(run->game, query, *at))
        return trial_fail(run, "the plan does not end at a goal");
    if (rules_on_ally(run->game, *at)) return trial_fail(run, "the plan ends on an ally");
    gm_status status = gm_plan_check(run->map, run->piece, query, gm_plan_start(plan), moves,
                                     gm_plan_length(plan), gm_plan_cost(plan), NULL, &run->error);
    if (!run->game->corners_are_fenced && strstr(run->error.message, "a fence")) return true;
    return status == GM_OK || (sum > 9e9 && strstr(run->error.message, "the moves ")) ||
           trial_fail(run, "gm_plan_check refuses a legal plan: %s", run->error.message);
}

bool check_plan(trial *run, const gm_query *query, const gm_plan *plan, int32_t *end) {
    if (!plan) return trial_fail(run, "there is no plan");
    if (replay(run, query, plan, end)) return true;
    log_plan(run, plan);
    return false;
}

static bool check_answer(trial *run, answer expected, gm_status status, const gm_plan *plan) {
    if (!expect_status(run, expected.status, status)) {
        trial_note(run, "expected cost %.17g\n", expected.cost);
        log_plan(run, plan);
        return false;
    }
    if (expected.cost < 0) return !plan || trial_fail(run, "a plan came with no answer");
    gm_query query = run->asked.query;
    if (status == GM_NEAREST) query.goal_count = 0;
    int32_t end = -1;
    if (!check_plan(run, &query, plan, &end)) return false;
    int64_t distance = oracle_goal_distance(run->game, &run->asked.query, end);
    if (status == GM_NEAREST && distance != expected.distance)
        trial_fail(run, "expected to end at squared distance %ld, got %ld", (long)expected.distance,
                   (long)distance);
    else if (expect_cost(run, expected.cost, gm_plan_cost(plan)))
        return true;
    log_plan(run, plan);
    return false;
}

static gm_status solve_to_the_end(trial *run, gm_planner *planner, const gm_query *query,
                                  gm_plan **plan) {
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
    bool right = same ? expect_status(run, expected.status, status)
                      : check_answer(run, expected, status, plan);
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
    if (!expect_status(run, GM_OK,
                       gm_planner_new(run->map, run->piece, NULL, &planner, &run->error)))
        return false;
    gm_status status = gm_planner_use(planner, run->landmarks, &run->error);
    if (status == GM_OK) status = gm_planner_solve(planner, &run->asked.query, plan, &run->error);
    gm_planner_free(planner);
    return check_answer(run, expected, status, *plan);
}

static void tally_answer(trial *run, answer expected) {
    long *checked = run->totals->checked;
    checked[TOPIC_FOUND + expected.status]++;
    checked[TOPIC_PAST_16_BITS] += expected.cost > UINT16_MAX;
    checked[TOPIC_PAST_32_BITS] += expected.cost > UINT32_MAX;
    if (run->landmarks) checked[run->landmarks_stale ? TOPIC_STALE_LANDMARKS : TOPIC_LANDMARKS]++;
}

bool check_solve(trial *run) {
    answer expected = oracle_answer(run->game, &run->asked.query, run->from_starts);
    bool paced = dice_percent(run->rolls, 25) || run->left_paused;
    gm_plan *model = NULL;
    bool right = check_new_planner(run, expected, &model);
    for (int kernel = 0; right && kernel < run->kernels; kernel++) {
        gm_query query = run->asked.query;
        if (paced && kernel == run->favourite) query.work_limit = run->work_limit;
        right = check_same_plan(run, trial_begin(run, "solve", kernel, &query), &query, expected,
                                model);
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
    return expect_status(run, expected.status, status) && expect_cost(run, expected.cost, cost);
}

bool check_matrix_row(trial *run) {
    gm_query query = run->asked.query;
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
        single.nearest = false;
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
    bool cancels = dice_percent(run->rolls, 40);
    query.work_limit = cancels ? 0 : run->work_limit;
    query.cancel = cancels ? cancel_when_counted_out : NULL;
    query.cancel_context = cancels ? &calls_left : NULL;
    gm_planner *planner = trial_begin(run, cancels ? "solve (cancelled)" : "solve (abandoned)",
                                      run->favourite, &query);
    gm_plan *plan = NULL;
    gm_status status = gm_planner_solve(planner, &query, &plan, &run->error);
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    if (calls_left < 0) expected = (answer){.status = GM_CANCELLED, .cost = -1};
    if (status == GM_PAUSED && !cancels) expected = (answer){.status = GM_PAUSED, .cost = -1};
    run->totals->checked[TOPIC_CANCELLED] += status == GM_CANCELLED;
    run->left_paused = !cancels;
    bool right = check_answer(run, expected, status, plan);
    gm_plan_free(plan);
    return right;
}
