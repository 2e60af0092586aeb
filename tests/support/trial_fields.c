/* trial_fields.c: checks fields, cell by cell against the oracle and here and there against single
 * queries. */
#include "trial_parts.h"

#include <math.h>
#include <stdlib.h>

enum { PLACES_TO_SAMPLE = 4 };

typedef struct survey {
    trial *run;
    gm_query query;
    const double *units;
    const gm_field *field;
    bool to_goals;
    dice samples; /* the same for every kernel, so that their plans can be compared */
    uint64_t hash;
    bool thorough;
} survey;

static bool inside(gm_rect area, int32_t x, int32_t y) {
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

static gm_state state_at(const survey *view, int32_t cell, int32_t pose) {
    const rules *game = view->run->game;
    int32_t width = game->land->width;
    return (gm_state){{cell % width, cell % game->cells / width, pose}, cell / game->cells, NULL};
}

static gm_status read_every_layer(const survey *view, int32_t pose, double *costs) {
    trial *run = view->run;
    gm_field_arrays arrays = gm_field_arrays_defaults();
    arrays.area = (gm_rect){0, 0, run->land->width, run->land->height};
    arrays.pose = pose;
    gm_status status =
        gm_field_read(view->field, arrays.area, pose, costs, run->land->width, &run->error);
    for (arrays.layer = 1; status == GM_OK && arrays.layer < run->land->layers; arrays.layer++) {
        arrays.costs = costs + arrays.layer * run->game->cells;
        status = gm_field_read_arrays(view->field, &arrays, &run->error);
    }
    return status;
}

static bool check_every_cell(survey *view, int32_t pose, const double *expected) {
    trial *run = view->run;
    gm_rect bounds = gm_field_bounds(view->field);
    double *got = must_allocate((size_t)run->game->volume, sizeof *got);
    bool right = expect_status(run, GM_OK, read_every_layer(view, pose, got));
    for (int32_t i = 0; right && i < run->game->volume; i++) {
        gm_state at = state_at(view, i, pose);
        gm_place place = at.place;
        if (!rules_agree(run->game, expected[i], got[i]))
            right = trial_fail(run, "at %d,%d,%d in pose %d: expected %.17g, got %.17g", place.x,
                               place.y, at.layer, pose, expected[i], got[i]);
        else if (got[i] >= 0 && !inside(bounds, place.x, place.y))
            right = trial_fail(run, "%d,%d has a cost but is out of bounds", place.x, place.y);
        else if (i % 7 == 0 && got[i] != (at.layer ? gm_field_state_cost(view->field, at)
                                                   : gm_field_cost(view->field, place)))
            right = trial_fail(run, "one cost and the whole reading differ at %d,%d,%d in pose %d",
                               place.x, place.y, at.layer, pose);
    }
    free(got);
    return right;
}

/* In a field to goals, only the states that the starting values can lead to are promised. */
static bool check_states_of_plan(survey *view, const gm_plan *plan) {
    trial *run = view->run;
    for (size_t i = 0; i <= gm_plan_length(plan); i += 1 + i / 4) {
        gm_state state = gm_plan_state(plan, i);
        int32_t number = rules_state_of(run->game, state);
        double units = view->units[number];
        if (!oracle_within_limit(run->game, &view->query, units) ||
            (!view->to_goals && rules_on_ally(run->game, number)))
            units = INFINITY;
        if (!expect_cost(run, rules_cost(run->game, units),
                         gm_field_state_cost(view->field, state)))
            return false;
    }
    return true;
}

static gm_status next_move(survey *view, int32_t from, gm_plan_move *move, gm_plan **plan) {
    trial *run = view->run;
    gm_state state = rules_public_state(run->game, from);
    if (run->game->states == run->game->cells * run->game->poses)
        return gm_field_next(view->field, state.place, move, &run->error);
    gm_status status = gm_field_state_plan(view->field, state, 1, plan, &run->error);
    *move = *plan && gm_plan_length(*plan) ? *gm_plan_moves(*plan) : (gm_plan_move){0};
    return status == GM_PARTIAL ? GM_OK : status;
}

static bool follow_next_moves(survey *view, gm_state start, double expected) {
    trial *run = view->run;
    replayed seen = {rules_state_of(run->game, start), 0};
    for (int32_t moves = 0; moves <= run->game->states; moves++) {
        gm_plan_move move = {0};
        gm_plan *plan = NULL;
        gm_place place = rules_spot(run->game, seen.end).place;
        bool right = expect_status(run, GM_OK, next_move(view, seen.end, &move, &plan));
        double arrival = oracle_goal_units(run->game, &view->query, seen.end);
        bool held = moves > 0 && rules_on_stop(run->game, seen.end);
        bool ends = !move.name || (held && !isinf(arrival));
        gm_state to = plan && !ends ? gm_plan_state(plan, 1) : start;
        if (right && (ends ? isinf(arrival) : arrival == 0))
            right =
                trial_fail(run, "the next move is wrong about a goal at %d,%d", place.x, place.y);
        else if (right && ends)
            right = expect_cost(run, expected, rules_cost(run->game, seen.units + arrival));
        else if (right && held)
            right = trial_fail(run, "the next move leads onto the stop at %d,%d", place.x, place.y);
        else if (right)
            right = check_move(run, &move, plan ? &to : NULL, &seen);
        gm_plan_free(plan);
        if (!right || ends) return right;
    }
    return trial_fail(run, "the next moves go round in circles");
}

/* Several ends may be equally near, so the one that the arrays name need not be the plan's. */
static bool is_nearest_end(const survey *view, int32_t index, gm_query single, double cost) {
    const gm_query *all = &view->query;
    bool goals = view->to_goals;
    int32_t listed = (int32_t)(goals ? all->goal_count : all->start_count);
    const double *grid = goals ? all->goal_grid : all->start_grid;
    const double *costs = goals ? all->goal_costs : all->start_costs;
    if (index < 0 || index >= listed + (grid ? view->run->game->volume : 0)) return false;
    gm_state end = state_at(view, index < listed ? 0 : index - listed, GM_ANY_POSE);
    if (index < listed) {
        end.place = (goals ? all->goals : all->starts)[index];
        end.layer = layer_in(goals ? all->goal_layers : all->start_layers, (size_t)index,
                             goals ? GM_EVERY_LAYER : 0);
    } else if (goals) {
        single.tolerance = 0;
    }
    double price = index >= listed ? grid[index - listed] : costs ? costs[index] : 0;
    single = goals ? without_goals(single) : without_starts(single);
    *(goals ? &single.goals : &single.starts) = &end.place;
    *(goals ? &single.goal_layers : &single.start_layers) = &end.layer;
    *(goals ? &single.goal_costs : &single.start_costs) = &price;
    *(goals ? &single.goal_count : &single.start_count) = 1;
    double got = -1;
    (void)gm_planner_cost(view->run->planners[0], &single, &got, NULL);
    return rules_agree(view->run->game, cost, got);
}

/* Reads a window about the place, since whole areas are not worked out a cell at a time. */
static bool check_arrays(survey *view, gm_state at, const gm_query *single, const gm_plan *plan) {
    enum { SIDE = 24, MOST_STATES_WITH_FREE_MOVES = 2000 };
    trial *run = view->run;
    /* Each cell may then search all that free moves reach. */
    for (size_t i = 0;
         run->game->states > MOST_STATES_WITH_FREE_MOVES && gm_piece_move(run->piece, i); i++)
        if (gm_piece_move(run->piece, i)->cost == 0) return true;
    int32_t moves[SIDE * SIDE];
    int32_t ends[SIDE * SIDE];
    gm_cell neighbours[SIDE * SIDE];
    gm_field_arrays arrays = gm_field_arrays_defaults();
    gm_rect area = {at.place.x / SIDE * SIDE, at.place.y / SIDE * SIDE, SIDE, SIDE};
    if (area.width > run->land->width - area.x) area.width = run->land->width - area.x;
    if (area.height > run->land->height - area.y) area.height = run->land->height - area.y;
    arrays.area = area;
    arrays.stride = SIDE;
    arrays.layer = at.layer;
    arrays.pose = at.place.pose;
    arrays.moves = moves;
    arrays.neighbours = neighbours;
    arrays.ends = ends;
    if (!expect_status(run, GM_OK, gm_field_read_arrays(view->field, &arrays, &run->error)))
        return false;
    int32_t index = at.place.y % SIDE * SIDE + at.place.x % SIDE;
    size_t length = plan ? gm_plan_length(plan) : 0;
    int32_t move = length ? gm_plan_moves(plan)[view->to_goals ? 0 : length - 1].move : GM_NO_MOVE;
    gm_place other = length ? gm_plan_state(plan, view->to_goals ? 1 : length - 1).place : at.place;
    run->totals->checked[TOPIC_ARRAYS]++;
    if (moves[index] != move || neighbours[index].x != other.x || neighbours[index].y != other.y)
        return trial_fail(run, "the arrays have move %d and %d,%d, but the plan %d and %d,%d",
                          moves[index], neighbours[index].x, neighbours[index].y, move, other.x,
                          other.y);
    /* No single query ignores `goal if`, or may leave a stop that is another start. */
    if (plan && !view->to_goals &&
        (gm_piece_goal(run->piece).count || single->stop_count || single->units))
        return ends[index] >= 0 || trial_fail(run, "the arrays name no end");
    return (plan ? is_nearest_end(view, ends[index], *single, gm_plan_cost(plan))
                 : ends[index] == -1) ||
           trial_fail(run, "the arrays name the end %d, which is not the nearest", ends[index]);
}

static bool check_single_query(survey *view, const gm_query *single, double expected) {
    double cost = -2;
    trial *run = view->run;
    gm_planner *planner = trial_begin(run, "cost (of a place in a field)", run->favourite, single);
    gm_status status = gm_planner_cost(planner, single, &cost, &run->error);
    return (status >= GM_OK || expect_status(run, GM_OK, status)) &&
           expect_cost(run, expected, cost);
}

static bool check_place(survey *view, gm_state at, double expected) {
    trial *run = view->run;
    gm_query single = view->query;
    gm_place end = at.place;
    single.work_limit = 0;
    if (view->to_goals) {
        if (end.pose == GM_BARE) end.pose = GM_ANY_POSE;
        single.starts = &end;
        single.start_layers = &at.layer;
        single.start_count = 1;
    } else {
        single.goals = &end;
        single.goal_layers = &at.layer;
        single.goal_count = 1;
        single.within = 0;
        single.tolerance = single.angle_tolerance = 0;
    }
    /* A field from starts pays no heed to `goal if`. */
    bool arrives = view->to_goals || !gm_piece_goal(run->piece).count;
    trial_note(run, "  plan at %d,%d,%d in pose %d\n", end.x, end.y, at.layer, at.place.pose);
    gm_plan *plan = NULL;
    gm_status status = at.layer ? gm_field_state_plan(view->field, at, SIZE_MAX, &plan, &run->error)
                                : gm_field_plan(view->field, at.place, &plan, &run->error);
    bool right = expect_status(run, expected < 0 ? GM_UNREACHABLE : GM_OK, status);
    replayed seen = {0, 0};
    if (right && expected >= 0)
        right = check_plan(run, &single, plan, arrives ? ENDS_AT_GOAL : ENDS_AT_REST, &seen) &&
                expect_cost(run, expected, gm_plan_cost(plan)) &&
                check_states_of_plan(view, plan) &&
                (!view->to_goals || !view->thorough ||
                 follow_next_moves(view, gm_plan_state(plan, 0), expected));
    if (right && view->thorough && run->kind != SCENE_PLAIN)
        right = check_arrays(view, at, &single, plan);
    view->hash = hash_plan(view->hash, plan);
    gm_plan_free(plan);
    return right && (!view->thorough || !arrives || check_single_query(view, &single, expected));
}

static bool check_pose(survey *view, int32_t pose) {
    trial *run = view->run;
    double *expected = oracle_field(run->game, &view->query, view->units, pose);
    bool right = check_every_cell(view, pose, expected);
    const char *call = run->call;
    const char *kernel = run->kernel;
    for (int i = 0; right && i < PLACES_TO_SAMPLE; i++) {
        int32_t cell = dice_below(&view->samples, run->game->volume);
        for (int left = i ? 30 : 0; left && expected[cell] < 0; left--)
            cell = dice_below(&view->samples, run->game->volume);
        right = check_place(view, state_at(view, cell, pose), expected[cell]);
        run->call = call;
        run->kernel = kernel;
    }
    free(expected);
    return right;
}

/* With counters, it may be too dear to tell that no goal could be met. */
static bool expect_field(trial *run, gm_status expected, gm_status got) {
    bool may_miss = expected == GM_GOAL_BLOCKED && gm_piece_counter_count(run->piece);
    return expect_status(run, may_miss && got == GM_OK ? GM_OK : expected, got);
}

bool check_field_costs(trial *run, const gm_query *query, gm_status status, const gm_field *field) {
    rules *game = run->game;
    bool to_goals = has_goals(query);
    bool fits = to_goals ? oracle_any_goal_fits(game, query) : oracle_any_start_fits(game, query);
    if (!expect_field(run, fits ? GM_OK : to_goals ? GM_GOAL_BLOCKED : GM_START_BLOCKED, status))
        return false;
    double *units = !field     ? NULL
                    : to_goals ? oracle_to_goals(game, query)
                               : oracle_from_starts(game, query);
    survey view = {.run = run, .query = *query, .field = field};
    double *expected = units && !oracle_limit_is_delicate(game, query, units)
                           ? oracle_field(game, query, units, GM_ANY_POSE)
                           : NULL;
    bool right = !expected || check_every_cell(&view, GM_ANY_POSE, expected);
    free(expected);
    free(units);
    return right;
}

static bool check_kernel(survey *view, int kernel, gm_status expected) {
    trial *run = view->run;
    gm_planner *planner = trial_begin(run, "field", kernel, &view->query);
    gm_field *field = NULL;
    long pauses = 0;
    gm_status status = GM_PAUSED;
    do status = gm_planner_field(planner, &view->query, &field, &run->error);
    while (keeps_pausing(run, status, &pauses));
    view->field = field;
    int32_t pose = dice_between(&view->samples, -1, run->game->poses - 1);
    bool right = expect_field(run, expected, status);
    if (right && status == GM_OK)
        right = check_pose(view, GM_BARE) && check_pose(view, pose < 0 ? GM_ANY_POSE : pose);
    gm_field_free(field);
    return right;
}

static bool check_field(trial *run, gm_query query, const double *units, gm_status expected) {
    query.nearest = false;
    if (oracle_limit_is_delicate(run->game, &query, units)) query.max_cost = -1;
    bool paced = dice_percent(run->rolls, 25);
    dice samples = dice_split(run->rolls);
    uint64_t hash = 0;
    for (int kernel = 0; kernel < run->kernels; kernel++) {
        bool favourite = kernel == run->favourite;
        survey view = {run, query, units, NULL, has_goals(&query), samples, 0, favourite};
        if (paced && favourite) view.query.work_limit = run->work_limit;
        if (!check_kernel(&view, kernel, expected)) return false;
        if (kernel > 0 && view.hash != hash)
            return trial_fail(run, "its plans are cheapest, but not the first kernel's");
        hash = view.hash;
    }
    run->totals->signature = hash_plan(run->totals->signature ^ hash, NULL);
    run->totals->checked[has_goals(&query) ? TOPIC_FIELD_TO : TOPIC_FIELD_FROM]++;
    return true;
}

bool check_field_from_starts(trial *run) {
    gm_query query = without_errands(without_goals(run->asked.query));
    bool fits = oracle_any_start_fits(run->game, &query);
    return check_field(run, query, run->from_starts, fits ? GM_OK : GM_START_BLOCKED);
}

bool check_field_to_goals(trial *run) {
    gm_query query = without_errands(without_starts(run->asked.query));
    if (!has_goals(&query) || is_for_a_crowd(&query)) return true;
    double *units = oracle_to_goals(run->game, &query);
    bool fits = oracle_any_goal_fits(run->game, &query);
    bool right = !units || check_field(run, query, units, fits ? GM_OK : GM_GOAL_BLOCKED);
    free(units);
    return right;
}
