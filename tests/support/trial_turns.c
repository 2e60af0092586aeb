/* trial_turns.c: checks what a game asks: a turn's walk, a smooth line, a heading kept, and
 * searches that go on while the world changes. */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>

/* ---- One turn's walk ---- */

/* How many moves of the whole plan the advance should take, or -1 if rounding may decide. */
static long longest_beginning(const trial *run, const gm_plan *whole, double advance) {
    const rules *game = run->game;
    double scale = game->move_scale * game->terrain_scale;
    bool decimal = game->precision == PRICES_DECIMAL;
    double units = 0;
    long longest = 0;
    for (size_t i = 1; i <= gm_plan_length(whole); i++) {
        double more = gm_plan_moves(whole)[i - 1].cost * scale;
        units += decimal ? round(more) : more;
        if ((!decimal || units > 1e11) && fabs(units / scale - advance) < 3e-6 * advance) return -1;
        if (units / scale > advance) break;
        if (!rules_on_ally(game, rules_state_of(game, gm_plan_state(whole, i)))) longest = (long)i;
    }
    return longest;
}

static bool check_beginning(trial *run, const gm_query *query, const gm_plan *whole,
                            gm_status status, const gm_plan *part) {
    long expected = longest_beginning(run, whole, query->advance);
    if (expected < 0) return true;
    bool arrives = (size_t)expected == gm_plan_length(whole);
    if (!expect_status(run, arrives ? GM_OK : GM_PARTIAL, status)) return false;
    replayed seen = {0, 0};
    if (!check_plan(run, query, part, arrives ? ENDS_AT_GOAL : ENDS_ANYWHERE, &seen)) return false;
    if (gm_plan_length(part) != (size_t)expected ||
        seen.end != rules_state_of(run->game, gm_plan_state(whole, (size_t)expected)))
        return trial_fail(run, "expected the first %ld moves of the whole plan, got %zu", expected,
                          gm_plan_length(part));
    run->totals->checked[TOPIC_PARTIAL] += !arrives;
    gm_state start = gm_plan_state(part, 0);
    if (start.layer == 0 && gm_plan_check(run->map, run->piece, query, start.place,
                                          gm_plan_moves(part), gm_plan_length(part),
                                          gm_plan_cost(part), NULL, &run->error) == GM_ILLEGAL_PLAN)
        return trial_fail(run, "the checker refuses a part: %s", run->error.message);
    return expect_cost(run, rules_cost(run->game, seen.units), gm_plan_cost(part)) &&
           expect_cost(run, gm_plan_cost(whole), gm_plan_cost(part) + gm_plan_remaining(part));
}

bool check_advance(trial *run) {
    gm_query query = run->asked.query;
    query.nearest = false;
    gm_plan *whole = NULL;
    gm_plan *part = NULL;
    gm_planner *planner = trial_begin(run, "solve (whole)", run->favourite, &query);
    gm_status status = gm_planner_solve(planner, &query, &whole, &run->error);
    bool right = check_answer(run, &query, oracle_answer(run->game, &query, run->from_starts),
                              status, whole);
    if (right && whole) {
        query.advance = fmin(gm_plan_cost(whole) * dice_below(run->rolls, 12) / 10, GM_MAX_COST);
        if (dice_percent(run->rolls, 60)) query.advance = floor(query.advance);
        if (dice_percent(run->rolls, 25)) query.work_limit = run->work_limit;
        trial_begin(run, "solve (advance)", run->favourite, &query);
        status = solve_to_the_end(run, planner, &query, &part);
        right = check_beginning(run, &query, whole, status, part);
        if (!right) log_plan(run, whole);
    }
    gm_plan_free(whole);
    gm_plan_free(part);
    return right;
}

/* ---- Straight lines ---- */

/* The dearest terrain that the footprint meets along a line, or infinity for a wall. If `on_cells`,
 * only the points of the line that are whole positions count. */
static double dearest_along(const rules *game, spot from, gm_place to, bool on_cells) {
    const gm_pose *pose = gm_piece_pose(game->piece, (size_t)from.place.pose);
    int32_t dx = to.x - from.place.x;
    int32_t dy = to.y - from.place.y;
    int32_t parts = (on_cells ? 1 : 4) * (abs(dx) > abs(dy) ? abs(dx) : abs(dy));
    double dearest = 0;
    for (int32_t part = 0; part <= parts; part++) {
        double x = from.place.x + (parts ? (double)(dx * part) / parts : 0);
        double y = from.place.y + (parts ? (double)(dy * part) / parts : 0);
        if (on_cells && (x != floor(x) || y != floor(y))) continue;
        for (size_t i = 0; i < 4 * pose->cell_count; i++) {
            gm_cell cell = {pose->cells[i / 4].x + (int32_t)(i & 1 ? ceil(x) : floor(x)),
                            pose->cells[i / 4].y + (int32_t)(i & 2 ? ceil(y) : floor(y))};
            double price = rules_price(game, from, cell);
            if (price == GM_WALL && !on_cells) return INFINITY;
            dearest = fmax(dearest, price);
        }
    }
    return dearest;
}

static bool check_shortcut(trial *run, const gm_plan *plan, size_t first, size_t last) {
    const rules *game = run->game;
    spot from = rules_spot(game, rules_state_of(game, gm_plan_state(plan, first)));
    double crossed = game->terrain[rules_state(game, from)];
    for (size_t i = first + 1; i <= last; i++) {
        spot at = rules_spot(game, rules_state_of(game, gm_plan_state(plan, i)));
        if (at.layer != from.layer) return trial_fail(run, "a line passes over a change of layer");
        crossed = fmax(crossed, dearest_along(game, at, gm_plan_state(plan, i - 1).place, true));
    }
    /* Poses of one footprint may price the ground differently, and the line may be in any. */
    for (size_t i = first; i <= last; i++) {
        from.place.pose = gm_plan_state(plan, i).place.pose;
        if (dearest_along(game, from, gm_plan_state(plan, last).place, false) <= crossed)
            return true;
    }
    return trial_fail(run, "the line from state %zu to %zu meets a wall or dearer terrain", first,
                      last);
}

bool check_smooth(trial *run) {
    const gm_query *query = &run->asked.query;
    gm_plan *plan = NULL;
    gm_planner *planner = trial_begin(run, "smooth", run->favourite, query);
    (void)gm_planner_solve(planner, query, &plan, &run->error);
    if (!plan) return true;
    size_t length = gm_plan_length(plan);
    size_t *waypoints = must_allocate(length + 1, sizeof *waypoints);
    size_t count = 0;
    bool right = expect_status(
        run, GM_OK, gm_planner_smooth(planner, query, plan, waypoints, &count, &run->error));
    if (right && (!count || count > length + 1 || waypoints[0] || waypoints[count - 1] != length))
        right = trial_fail(run, "the waypoints do not run from the start to the end");
    for (size_t i = 1; right && i < count; i++) {
        if (waypoints[i] <= waypoints[i - 1]) right = trial_fail(run, "the waypoints go backward");
        if (right && waypoints[i] > waypoints[i - 1] + 1)
            right = check_shortcut(run, plan, waypoints[i - 1], waypoints[i]);
    }
    run->totals->checked[TOPIC_SMOOTHED] += count <= length;
    if (!right) log_plan(run, plan);
    free(waypoints);
    gm_plan_free(plan);
    return right;
}

/* ---- Keeping the heading ---- */

static double turn_between(const gm_piece *piece, int32_t a, int32_t b) {
    const gm_pose *first = gm_piece_pose(piece, (size_t)a);
    const gm_pose *second = gm_piece_pose(piece, (size_t)b);
    double apart = fabs(first->angle - second->angle);
    return a == b ? 0 : first->has_angle && second->has_angle ? fmin(apart, 360 - apart) : 180;
}

bool check_kept_heading(trial *run) {
    rules *game = run->game;
    gm_query query = without_errands(run->asked.query);
    if (!query.goal_count || query.goals[0].pose < 0) return true;
    query.goal_count = 1;
    query.goal_grid = NULL;
    query.nearest = query.keep_heading = true;
    if (oracle_limit_is_delicate(game, &query, run->from_starts)) return true;
    answer expected = oracle_answer(game, &query, run->from_starts);
    double least_turn = INFINITY;
    for (int32_t i = 0; expected.status == GM_NEAREST && i < game->states; i++) {
        double units = run->from_starts[i];
        if (!oracle_within_limit(game, &query, units) || rules_on_ally(game, i) ||
            oracle_goal_distance(game, &query, i) != expected.distance)
            continue;
        double turn = turn_between(run->piece, rules_spot(game, i).place.pose, query.goals[0].pose);
        if (turn > least_turn || (turn == least_turn && units >= expected.units)) continue;
        least_turn = turn;
        expected.units = units;
        expected.cost = rules_cost(game, units);
    }
    gm_plan *plan = NULL;
    gm_planner *planner = trial_begin(run, "solve (keep the heading)", run->favourite, &query);
    gm_status status = gm_planner_solve(planner, &query, &plan, &run->error);
    bool right = check_answer(run, &query, expected, status, plan);
    run->totals->checked[TOPIC_HEADING_KEPT] += least_turn == 0;
    gm_plan_free(plan);
    return right;
}

/* ---- Goals that a game cannot rule out ---- */

bool check_lenient(trial *run) {
    gm_query query = run->asked.query;
    gm_place goals[MOST_PLACES];
    query.lenient = true;
    query.goals = goals;
    if (dice_percent(run->rolls, 15)) query = without_errands(without_goals(query));
    for (size_t i = 0; i < query.goal_count; i++) {
        goals[i] = run->asked.query.goals[i];
        if (dice_percent(run->rolls, 40)) continue;
        int32_t *axis = dice_percent(run->rolls, 50) ? &goals[i].x : &goals[i].y;
        int32_t side = axis == &goals[i].x ? run->land->width : run->land->height;
        int32_t beyond = dice_below(run->rolls, dice_percent(run->rolls, 70) ? 3 : 20000);
        *axis = dice_percent(run->rolls, 50) ? -1 - beyond : side + beyond;
        run->totals->checked[TOPIC_LENIENT]++;
    }
    query.nearest = dice_percent(run->rolls, 50) && query.goal_count && !query.goal_grid &&
                    oracle_errand_count(&query) == 1;
    if (oracle_limit_is_delicate(run->game, &query, run->from_starts)) return true;
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    if (expected.status != GM_START_BLOCKED && !has_goals(&query) &&
        oracle_errand_count(&query) == 1 && !gm_piece_goal(run->piece).count)
        expected = (answer){.status = GM_GOAL_BLOCKED, .or_else = GM_GOAL_BLOCKED, .cost = -1};
    gm_plan *plan = NULL;
    gm_planner *planner = trial_begin(run, "solve", run->favourite, &query);
    gm_status status = gm_planner_solve(planner, &query, &plan, &run->error);
    bool right = check_answer(run, &query, expected, status, plan);
    gm_plan_free(plan);
    return right;
}

/* ---- Searches over frames ---- */

enum { SEARCHES = 2, SECOND = 1, MOST_STATES_IN_A_FIELD = 10000, MOST_MOMENTS = 4 };

typedef struct frames {
    question asked; /* as it was when the searches were made */
    gm_search *searches[SEARCHES];
    bool wants_field; /* the second does, for this query */
    gm_query field_query;
    world *moments[MOST_MOMENTS];
    int moment_count;
} frames;

static bool is_right_plan(trial *run, const gm_query *query, gm_status status,
                          const gm_plan *plan) {
    double *units = oracle_from_starts(run->game, query);
    bool right = oracle_limit_is_delicate(run->game, query, units) ||
                 check_answer(run, query, oracle_answer(run->game, query, units), status, plan);
    free(units);
    return right;
}

/* What one search has ended with. */
typedef struct outcome {
    bool is_field;
    gm_status status;
    gm_plan *plan;
    gm_field *field;
} outcome;

/* Only the verdict on the last moment that is tried is reported. */
static bool is_right_for_a_moment(trial *run, const frames *game, outcome got) {
    rules *present = run->game;
    FILE *log = run->log;
    gm_error error = run->error;
    bool right = false;
    for (int i = game->moment_count - 1; i >= 0 && !right && !run->refused; i--) {
        run->log = i ? NULL : log;
        run->error = error;
        run->game = rules_new(game->moments[i], run->piece, &game->asked, NULL, 0);
        right = got.is_field ? check_field_costs(run, &game->field_query, got.status, got.field)
                             : is_right_plan(run, &game->asked.query, got.status, got.plan);
        rules_free(run->game);
    }
    run->game = present;
    run->log = log;
    return right;
}

static bool play_frame(trial *run, frames *game, int index, long *pauses) {
    outcome got = {.is_field = game->wants_field && index == SECOND};
    trial_begin(run, got.is_field ? "search (for a field)" : "search", run->favourite, NULL);
    got.status = got.is_field ? gm_search_field(game->searches[index], &got.field, &run->error)
                              : gm_search_solve(game->searches[index], &got.plan, &run->error);
    if (keeps_pausing(run, got.status, pauses)) return true;
    bool right = is_right_for_a_moment(run, game, got);
    run->totals->checked[got.is_field ? TOPIC_FIELD_OVER_EDITS : TOPIC_SEARCH_OVER_EDITS] +=
        game->moment_count > 1;
    gm_plan_free(got.plan);
    gm_field_free(got.field);
    gm_search_free(game->searches[index]);
    game->searches[index] = NULL;
    return right;
}

static bool change_between_frames(trial *run, frames *game) {
    double cost = 0;
    if (dice_percent(run->rolls, 15))
        (void)gm_planner_cost(run->planners[run->favourite], &run->asked.query, &cost, NULL);
    if (run->units && dice_percent(run->rolls, 30) && !move_a_unit(run)) return false;
    if (game->moment_count == MOST_MOMENTS || dice_percent(run->rolls, 60)) return true;
    bool right = edit_at_random(run);
    game->moments[game->moment_count++] = world_copy(run->land);
    return right;
}

bool check_searches(trial *run) {
    frames game = {.asked = run->asked, .moments = {world_copy(run->land)}, .moment_count = 1};
    game.asked.query.work_limit = run->work_limit;
    gm_query direct = without_errands(game.asked.query);
    bool to_goals = has_goals(&direct) && !is_for_a_crowd(&direct) && dice_percent(run->rolls, 40);
    game.wants_field = run->game->states <= MOST_STATES_IN_A_FIELD && dice_percent(run->rolls, 40);
    game.field_query = to_goals ? without_starts(direct) : without_goals(direct);
    gm_planner *planner = trial_begin(run, "search", run->favourite, &game.asked.query);
    bool right = true;
    for (int i = 0; right && i < SEARCHES; i++)
        right = expect_status(
            run, GM_OK,
            gm_search_new(planner,
                          game.wants_field && i == SECOND ? &game.field_query : &game.asked.query,
                          &game.searches[i], &run->error));
    long pauses = 0;
    for (int frame = 0; right && (game.searches[0] || game.searches[1]); frame++) {
        if (frame < 12) right = change_between_frames(run, &game);
        int index = dice_below(run->rolls, SEARCHES);
        if (right) right = play_frame(run, &game, game.searches[index] ? index : !index, &pauses);
    }
    for (int i = 0; i < SEARCHES; i++) gm_search_free(game.searches[i]);
    for (int i = 0; i < game.moment_count; i++) world_free(game.moments[i]);
    consult_oracle(run, false);
    return right;
}
