/* questions.c: the public questions that never pause. */
#include "api/planner.h"

/* Searches for the cheapest plans and keeps them all, or with `everything` all that can be reached.
 * The status is gm_planner_solve's. */
static gm_status search_widely(gm_planner *planner, bool everything) {
    gmi_search *search = gmi_planner_search(planner);
    gmi_task task = gmi_plan_task(search, &planner->query, GMI_WANT_LABELS);
    task.keeps_ties = true;
    task.keeps_range = task.keeps_going = everything;
    if (everything) task.max_cost = -1;
    gm_status status = gmi_search_begin(search, &planner->query, &task);
    if (status == GM_OK) status = gmi_search_run(search, &planner->budget);
    return status == GM_OK ? gmi_result_status(&search->result) : status;
}

gm_status gm_planner_count(gm_planner *planner, const gm_query *query, gm_count *count,
                           gm_error *error) {
    if (!count) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the count is NULL");
    *count = (gm_count){GM_COUNT_EXACT, 0};
    gm_status status = gmi_planner_read(planner, query, GMI_NEEDS_STARTS | GMI_NEEDS_GOALS, error);
    if (status != GM_OK) return status;
    status = search_widely(planner, false);
    if (status == GM_OK)
        status = gmi_count_plans(&gmi_planner_search(planner)->result, &planner->budget, count);
    return gmi_explain(status, error);
}

static gm_status clear_plans(gm_plan **plans, size_t capacity, size_t *count, gm_error *error) {
    if (count) *count = 0;
    if (!count || (capacity && !plans))
        return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plans or their count is NULL");
    if (capacity) plans[0] = NULL;
    return GM_OK;
}

gm_status gm_planner_plans(gm_planner *planner, const gm_query *query, gm_plan **plans,
                           size_t capacity, size_t *count, gm_error *error) {
    gm_status status = clear_plans(plans, capacity, count, error);
    if (status == GM_OK)
        status = gmi_planner_read(planner, query, GMI_NEEDS_STARTS | GMI_NEEDS_GOALS, error);
    if (status != GM_OK) return status;
    const gmi_result *result = &gmi_planner_search(planner)->result;
    status = search_widely(planner, false);
    if (status != GM_OK) return gmi_explain(status, error);
    double cost = gmi_result_cost(result, 0, &planner->solver.route.trace);
    status = cost < 0 ? GM_NO_MEMORY
                      : gmi_list_plans(result, cost, &planner->budget, plans, capacity, count);
    return gmi_explain(status, error);
}

gm_status gm_planner_moves(gm_planner *planner, const gm_query *query, gm_plan **moves,
                           size_t capacity, size_t *count, gm_error *error) {
    gm_status status = clear_plans(moves, capacity, count, error);
    if (status == GM_OK)
        status = gmi_planner_read(
            planner, query, GMI_NEEDS_STARTS | GMI_TAKES_WAYPOINTS | GMI_TAKES_FAR_GOALS, error);
    if (status != GM_OK) return status;
    if (planner->query.start_grid)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the legal moves are from a list of starts, not from a grid");
    return gmi_explain(
        gmi_list_moves(gmi_planner_search(planner), &planner->query, moves, capacity, count),
        error);
}

gm_status gm_planner_traps(gm_planner *planner, const gm_query *query, size_t most,
                           const gm_state **traps, size_t *count, gm_error *error) {
    if (traps) *traps = NULL;
    if (count) *count = 0;
    if (!traps || !count)
        return GMI_FAIL(error, GM_BAD_INPUT, "the place for the traps or their count is NULL");
    gm_status status = gmi_planner_read(planner, query, GMI_NEEDS_STARTS | GMI_NEEDS_GOALS, error);
    if (status != GM_OK) return status;
    status = search_widely(planner, true);
    if (status == GM_OK || status == GM_GOAL_BLOCKED || status == GM_UNREACHABLE)
        status = gmi_find_traps(&gmi_planner_search(planner)->result, planner->query.max_cost, most,
                                &planner->budget, &planner->traps, count);
    if (status == GM_OK) *traps = planner->traps.states.items;
    return gmi_explain(status, error);
}

gm_status gm_planner_why(gm_planner *planner, const gm_query *query, const gm_cell **walls,
                         size_t *count, gm_error *error) {
    if (walls) *walls = NULL;
    if (count) *count = 0;
    if (!walls || !count)
        return GMI_FAIL(error, GM_BAD_INPUT, "the place for the walls or their count is NULL");
    gm_status status = gmi_planner_read(
        planner, query,
        GMI_NEEDS_STARTS | GMI_NEEDS_GOALS | GMI_TAKES_WAYPOINTS | GMI_TAKES_FAR_GOALS, error);
    if (status != GM_OK) return status;
    const gmi_search *search = gmi_planner_search(planner);
    status =
        gmi_check_blamable(gmi_search_scene(search)->map, gmi_search_scene(search)->piece, error);
    if (status != GM_OK) return status;

    planner->obstacles.cells.count = planner->obstacles.layers.count = 0;
    planner->query.ties = GM_TIES_RUNS;
    status = gmi_solver_begin(&planner->solver, &planner->query, GMI_WANT_COST);
    if (status == GM_OK) status = gmi_solver_run(&planner->solver, &planner->budget);
    if (status <= GM_OK || status == GM_CANCELLED) return gmi_explain(status, error);
    status = gmi_find_obstacles(search, &planner->query, &planner->obstacles, error);
    if (status == GM_UNREACHABLE)
        return GMI_FAIL(error, status, "there would be no plan even without walls");
    if (status != GM_OK) return gmi_explain(status, error);
    *walls = planner->obstacles.cells.items;
    *count = planner->obstacles.cells.count;
    return GM_OK;
}

const int32_t *gm_planner_why_layers(const gm_planner *planner) {
    return planner ? planner->obstacles.layers.items : NULL;
}

static bool lies_on_map(const gmi_scene *scene, const gm_plan *plan) {
    if (gmi_plan_piece(plan) != scene->piece) return false;
    for (size_t i = 0; i <= gm_plan_length(plan); i++) {
        gm_state state = gm_plan_state(plan, i);
        const gm_pose *pose = gm_piece_pose(scene->piece, (size_t)state.place.pose);
        if (state.layer >= scene->map->layers ||
            !gmi_map_has(scene->map, state.place.x, state.place.y))
            return false;
        for (const gm_cell *cell = pose->cells; cell < pose->cells + pose->cell_count; cell++)
            if (!gmi_map_has(scene->map, state.place.x + cell->x, state.place.y + cell->y))
                return false;
    }
    return true;
}

gm_status gm_planner_smooth(gm_planner *planner, const gm_query *query, const gm_plan *plan,
                            size_t *waypoints, size_t *count, gm_error *error) {
    if (count) *count = 0;
    if (!plan || !waypoints || !count)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the plan, or the place for the waypoints or their count, is NULL");
    gm_query plain = gm_query_defaults();
    gm_status status = gmi_planner_read(planner, query ? query : &plain,
                                        GMI_TAKES_WAYPOINTS | GMI_TAKES_FAR_GOALS, error);
    if (status != GM_OK) return status;
    gmi_search *search = gmi_planner_search(planner);
    if (!lies_on_map(gmi_search_scene(search), plan))
        return GMI_FAIL(error, GM_BAD_INPUT, "the plan is for another map or piece");
    return gmi_explain(gmi_smooth(search, &planner->query, plan, waypoints, count), error);
}
