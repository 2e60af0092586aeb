/* trial_insight.c: checks the count of cheapest plans, and the walls that are in the way. */
#include "trial_parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Showing that no wall is spare takes a search for each. */
enum { MOST_STATES_TO_EXPLAIN = 3000, MOST_WALLS_TO_PUT_BACK = 10 };

bool check_count(trial *run) {
    gm_query query;
    if (!ask_directly(run, &query)) return true;
    answer expected = oracle_answer(run->game, &query, run->from_starts);
    gm_count plans = {GM_COUNT_EXACT, 0};
    bool known = expected.status != GM_OK ||
                 oracle_count(run->game, &query, run->from_starts, expected.units, &plans);
    gm_count got = {GM_COUNT_EXACT, 12345};
    query.nearest = run->asked.query.nearest; /* it is not read */
    gm_planner *planner = trial_begin(run, "count", run->favourite, &query);
    gm_status status = gm_planner_count(planner, &query, &got, &run->error);
    if (!expect_answer(run, expected, status)) return false;
    if (!known)
        return got.kind != GM_COUNT_EXACT || got.plans > 0 || trial_fail(run, "counted no plans");
    if (got.kind != plans.kind || (plans.kind == GM_COUNT_EXACT && got.plans != plans.plans))
        return trial_fail(run, "expected %" PRIu64 " plans (kind %d), got %" PRIu64 " (kind %d)",
                          plans.plans, (int)plans.kind, got.plans, (int)got.kind);
    long *checked = run->totals->checked;
    checked[TOPIC_COUNT] += plans.kind == GM_COUNT_EXACT;
    checked[TOPIC_COUNT_INFINITE] += plans.kind == GM_COUNT_INFINITE;
    checked[TOPIC_COUNT_OVERFLOW] += plans.kind == GM_COUNT_OVERFLOW;
    return true;
}

typedef enum outcome { NO_PLAN, PLAN, TOO_CLOSE_TO_CALL } outcome;

static outcome outcome_without(trial *run, const int32_t *walls, size_t count) {
    gm_query query = run->asked.query;
    query.nearest = false;
    rules *game = rules_new(run->land, run->piece, &run->asked, walls, count);
    double *units = oracle_from_starts(game, &query);
    outcome result = oracle_answer(game, &query, units).status == GM_OK ? PLAN : NO_PLAN;
    if (oracle_limit_is_delicate(game, &query, units)) result = TOO_CLOSE_TO_CALL;
    free(units);
    rules_free(game);
    return result;
}

static int32_t *list_walls(const trial *run, size_t *count) {
    int32_t *walls = must_allocate((size_t)run->game->volume, sizeof *walls);
    *count = 0;
    for (int32_t cell = 0; cell < run->game->volume; cell++)
        if (rules_is_wall(run->game, cell)) walls[(*count)++] = cell;
    return walls;
}

static bool check_hopeless(trial *run) {
    size_t count = 0;
    int32_t *walls = list_walls(run, &count);
    outcome result = outcome_without(run, walls, count);
    free(walls);
    run->totals->checked[TOPIC_WHY_HOPELESS]++;
    return result != PLAN || trial_fail(run, "got unreachable, but with no walls there is a plan");
}

static bool check_no_single_wall_would_do(trial *run) {
    size_t count = 0;
    int32_t *walls = list_walls(run, &count);
    bool right = true;
    for (size_t i = 0; right && i < count && count * run->game->states < 40000; i++)
        if (outcome_without(run, &walls[i], 1) == PLAN)
            right = trial_fail(run, "several walls are blamed, but cell %d would do", walls[i]);
    free(walls);
    return right;
}

static bool check_obstacles(trial *run, const int32_t *walls, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!rules_is_wall(run->game, walls[i]))
            return trial_fail(run, "obstacle %zu is no wall", i);
    if (outcome_without(run, walls, count) == NO_PLAN)
        return trial_fail(run, "there is still no plan without the %zu walls", count);
    int32_t *others = must_allocate(count, sizeof *others);
    bool right = true;
    for (size_t i = 0; right && i < count; i += 1 + count / MOST_WALLS_TO_PUT_BACK) {
        memcpy(others, walls, count * sizeof *others);
        others[i] = others[count - 1];
        if (outcome_without(run, others, count - 1) == PLAN)
            right = trial_fail(run, "obstacle %zu is spare", i);
    }
    free(others);
    run->totals->checked[TOPIC_WHY]++;
    return right && (count < 2 || check_no_single_wall_would_do(run));
}

static bool slides(const gm_piece *piece) {
    for (size_t i = 0; i < gm_piece_move_count(piece); i++)
        if (gm_piece_move(piece, i)->kind == GM_SLIDE) return true;
    return false;
}

/* Whether removing a wall could take a plan away, for all that the tests can tell. */
static bool may_need_walls(const gm_piece *piece) {
    bool may = gm_piece_touch(piece, 0) != NULL;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)) != NULL; i++)
        may |= move->forced || move->from_ground.count || move->onto_ground.count ||
               move->while_ground.count;
    for (size_t i = 0; gm_piece_terrain(piece, i); i++)
        may |= gm_piece_terrain_condition(piece, i).count > 0;
    return may;
}

bool check_why(trial *run) {
    const gm_query *query = &run->asked.query;
    if (run->game->states > MOST_STATES_TO_EXPLAIN / oracle_errand_count(query)) return true;
    const gm_cell *walls = NULL;
    size_t count = 12345;
    gm_planner *planner = trial_begin(run, "why", run->favourite, query);
    gm_status status = gm_planner_why(planner, query, &walls, &count, &run->error);
    if (slides(run->piece) || (status == GM_BAD_INPUT && may_need_walls(run->piece)))
        return expect_status(run, GM_BAD_INPUT, status);
    if (oracle_answer(run->game, query, run->from_starts).status == GM_OK)
        return expect_status(run, GM_OK, status) &&
               (count == 0 || trial_fail(run, "%zu walls are blamed, but there is a plan", count));
    if (status == GM_UNREACHABLE) return check_hopeless(run);
    if (!expect_status(run, GM_OK, status)) return false;
    const int32_t *layers = gm_planner_why_layers(planner);
    int32_t *cells = must_allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = world_index(run->land, walls[i].x, walls[i].y, layer_in(layers, i, 0));
        trial_note(run, "  obstacle %d,%d,%d\n", walls[i].x, walls[i].y, layer_in(layers, i, 0));
    }
    bool right = check_obstacles(run, cells, count);
    free(cells);
    return right;
}
