/* trial_ties.c: checks that, of all the cheapest plans, the one given strays least. */
#include "trial_parts.h"

#include <math.h>

enum { MOST_STATES_WITH_TIES = 30000 };

/* The line is between the ends of some cheapest plan, so it is known only if they all agree. */
static bool has_one_line(const trial *run, const gm_query *query, double best,
                         const gm_place *line) {
    for (int32_t i = 0; i < run->game->states; i++) {
        double units = run->from_starts[i];
        if (units > best) continue;
        gm_place at = rules_spot(run->game, i).place;
        bool ends[2] = {oracle_is_start(run->game, query, i),
                        units + oracle_goal_units(run->game, query, i) == best};
        for (int end = 0; end < 2; end++)
            if (ends[end] && (at.x != line[end].x || at.y != line[end].y)) return false;
    }
    return true;
}

static bool strays_least(trial *run, const gm_query *query, double best, const gm_plan *plan) {
    size_t length = gm_plan_length(plan);
    const gm_place ends[2] = {gm_plan_start(plan), gm_plan_state(plan, length).place};
    const gm_place *line = query->ties == GM_TIES_LINE ? ends : NULL;
    if (line && !has_one_line(run, query, best, line)) return true;
    double straying = 0;
    for (size_t i = 0; i < length; i++)
        straying += oracle_straying(run->piece, line, gm_plan_state(plan, i).place,
                                    gm_plan_moves(plan)[i].move, gm_plan_moves(plan)[i].to);
    double least = oracle_least_straying(run->game, query, run->from_starts, best, line);
    run->totals->checked[line ? TOPIC_NEAR_THE_LINE : TOPIC_LEAST_REVERSING]++;
    /* The library orders its sums as floats. */
    if (fabs(straying - least) <= 1e-5 * least) return true;
    log_plan(run, plan);
    return trial_fail(run, "the plan strays by %.9g, but the least is %.9g", straying, least);
}

bool check_ties(trial *run) {
    gm_query query;
    if (!ask_directly(run, &query) || run->game->states > MOST_STATES_WITH_TIES ||
        run->game->precision != PRICES_DECIMAL)
        return true;
    bool by_reversing = oracle_reverses_freely(run->piece) && dice_percent(run->rolls, 60);
    query.ties = by_reversing ? GM_TIES_RUNS : GM_TIES_LINE;
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    if (expected.status != GM_OK || expected.units > 1e12) return true;
    gm_plan *plan = NULL;
    gm_planner *planner = trial_begin(run, "solve (ties)", run->favourite, &query);
    gm_status status = gm_planner_solve(planner, &query, &plan, &run->error);
    bool right = check_answer(run, &query, expected, status, plan) &&
                 strays_least(run, &query, expected.units, plan);
    gm_plan_free(plan);
    return right;
}
