/* trial_fields.c: checks fields, cell by cell against the oracle and here and there against single
 * queries. */
#include "trial_parts.h"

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

static bool check_every_cell(survey *view, int32_t pose, const double *expected) {
    trial *run = view->run;
    int32_t width = run->land->width;
    gm_rect bounds = gm_field_bounds(view->field);
    double *got = must_allocate((size_t)run->game->cells, sizeof *got);
    gm_rect whole = {0, 0, width, run->land->height};
    bool right =
        expect_status(run, GM_OK, gm_field_read(view->field, whole, pose, got, width, &run->error));
    for (int32_t i = 0; right && i < run->game->cells; i++) {
        gm_place place = {i % width, i / width, pose};
        if (!rules_agree(run->game, expected[i], got[i]))
            right = trial_fail(run, "at %d,%d in pose %d: expected %.17g, got %.17g", place.x,
                               place.y, pose, expected[i], got[i]);
        else if (got[i] >= 0 && !inside(bounds, place.x, place.y))
            right = trial_fail(run, "%d,%d has a cost but is out of bounds", place.x, place.y);
        else if (i % 7 == 0 && gm_field_cost(view->field, place) != got[i])
            right = trial_fail(run, "gm_field_cost and gm_field_read differ at %d,%d in pose %d",
                               place.x, place.y, pose);
    }
    free(got);
    return right;
}

static bool follow_next_moves(survey *view, gm_place place, double expected) {
    trial *run = view->run;
    int32_t at = rules_placement(run->game, place);
    double sum = 0;
    for (int32_t moves = 0; moves <= run->game->placements; moves++) {
        gm_plan_move move;
        if (!expect_status(run, GM_OK, gm_field_next(view->field, place, &move, &run->error)))
            return false;
        if (oracle_meets_goal(run->game, &view->query, at) != !move.name)
            return trial_fail(run, "gm_field_next is wrong about a goal at %d,%d", place.x,
                              place.y);
        if (!move.name) return expect_cost(run, expected, sum);
        if (moves > 0 && rules_on_stop(run->game, at))
            return trial_fail(run, "gm_field_next leads onto the stop at %d,%d", place.x, place.y);
        if (!check_move(run, &at, &move)) return false;
        sum += move.cost;
        place = move.to;
    }
    return trial_fail(run, "gm_field_next goes round in circles");
}

static bool check_single_query(survey *view, const gm_query *single, double expected) {
    double cost = -2;
    trial *run = view->run;
    gm_planner *planner = trial_begin(run, "cost (of a place in a field)", run->favourite, single);
    gm_planner_cost(planner, single, &cost, &run->error);
    return expect_cost(run, expected, cost);
}

static bool check_place(survey *view, gm_place place, double expected) {
    trial *run = view->run;
    gm_query single = view->query;
    gm_place end = place;
    single.work_limit = 0;
    if (view->to_goals) {
        if (end.pose == GM_BARE) end.pose = GM_ANY_POSE;
        single.starts = &end;
        single.start_count = 1;
    } else {
        single.goals = &end;
        single.goal_count = 1;
        single.within = 0;
    }
    trial_note(run, "  gm_field_plan at %d,%d in pose %d\n", place.x, place.y, place.pose);
    gm_plan *plan = NULL;
    gm_status status = gm_field_plan(view->field, place, &plan, &run->error);
    bool right = expect_status(run, expected < 0 ? GM_UNREACHABLE : GM_OK, status);
    int32_t last = -1;
    if (right && expected >= 0)
        right = check_plan(run, &single, plan, &last) &&
                expect_cost(run, expected, gm_plan_cost(plan)) &&
                (!view->to_goals || !view->thorough ||
                 follow_next_moves(view, gm_plan_start(plan), expected));
    view->hash = hash_plan(view->hash, plan);
    gm_plan_free(plan);
    return right && (!view->thorough || check_single_query(view, &single, expected));
}

static bool check_pose(survey *view, int32_t pose) {
    trial *run = view->run;
    double *expected = oracle_field(run->game, &view->query, view->units, pose);
    bool right = check_every_cell(view, pose, expected);
    const char *call = run->call;
    const char *kernel = run->kernel;
    for (int i = 0; right && i < PLACES_TO_SAMPLE; i++) {
        int32_t cell = dice_below(&view->samples, run->game->cells);
        for (int left = i ? 30 : 0; left && expected[cell] < 0; left--)
            cell = dice_below(&view->samples, run->game->cells);
        gm_place place = {cell % run->land->width, cell / run->land->width, pose};
        right = check_place(view, place, expected[cell]);
        run->call = call;
        run->kernel = kernel;
    }
    free(expected);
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
    bool right = expect_status(run, expected, status);
    if (right && expected == GM_OK)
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
        survey view = {run, query, units, NULL, query.goal_count > 0, samples, 0, favourite};
        if (paced && favourite) view.query.work_limit = run->work_limit;
        if (!check_kernel(&view, kernel, expected)) return false;
        if (kernel > 0 && view.hash != hash)
            return trial_fail(run, "its plans are cheapest, but not the first kernel's");
        hash = view.hash;
    }
    run->totals->signature = hash_plan(run->totals->signature ^ hash, NULL);
    run->totals->checked[query.goal_count ? TOPIC_FIELD_TO : TOPIC_FIELD_FROM]++;
    return true;
}

bool check_field_from_starts(trial *run) {
    gm_query query = run->asked.query;
    query.goal_count = 0;
    bool fits = oracle_any_start_fits(run->game, &query);
    return check_field(run, query, run->from_starts, fits ? GM_OK : GM_START_BLOCKED);
}

bool check_field_to_goals(trial *run) {
    gm_query query = run->asked.query;
    query.start_count = 0;
    double *units = oracle_to_goals(run->game, &query);
    bool fits = oracle_any_goal_fits(run->game, &query);
    bool right = !units || check_field(run, query, units, fits ? GM_OK : GM_GOAL_BLOCKED);
    free(units);
    return right;
}
