/* solver.c: a tour of the waypoints if there are any, a route to the goals, and one turn of that.
 */
#include "question/solver.h"

void gmi_solver_release(gmi_solver *solver) {
    gmi_tour_free(solver->tour);
    gmi_state_places_release(solver->route.trace.allocator, &solver->goals_on_map);
    gmi_route_release(&solver->route);
}

static gm_status begin_last_leg(gmi_solver *solver, const gmi_task *task) {
    solver->phase = GMI_ON_LAST_LEG;
    return task->each_goal ? gmi_search_begin(&solver->route.search, solver->query, task)
                           : gmi_route_begin(&solver->route, solver->query, *task);
}

gmi_task gmi_plan_task(const gmi_search *search, const gm_query *query, gmi_want want) {
    gmi_task task = gmi_task_of(search, query, want);
    task.goals.everywhere =
        gmi_task_floods(&task) && gm_piece_goal(gmi_search_scene(search)->piece).count;
    task.keeps_states = false;
    /* Only a lenient query can have nowhere to end. Its starts must still be looked at. */
    if (gmi_task_floods(&task) && !gmi_has_waypoints(query)) task.max_cost = 0;
    return task;
}

/* Takes out the goals that lie off the map, as a lenient query's may. */
static bool keep_goals_on_map(gmi_solver *solver, gmi_places *goals) {
    const gmi_scene *scene = gmi_search_scene(&solver->route.search);
    gmi_state_places *kept = &solver->goals_on_map;
    gmi_state_places_empty(kept);
    for (size_t i = 0; i < goals->count; i++)
        if (gmi_map_has(scene->map, goals->items[i].x, goals->items[i].y) &&
            !gmi_state_places_add(scene->allocator, kept, goals->items[i], gmi_place_z(goals, i), 0,
                                  goals->costs ? goals->costs[i] : 0))
            return false;
    goals->items = kept->places.items;
    goals->count = kept->places.count;
    if (goals->zs) goals->zs = kept->zs.items;
    if (goals->costs) goals->costs = kept->costs.items;
    return true;
}

gm_status gmi_solver_begin(gmi_solver *solver, const gm_query *query, gmi_want want) {
    gmi_task task =
        gmi_plan_task(&solver->route.search, query,
                      want == GMI_WANT_COST && query->advance >= 0 ? GMI_WANT_PATH : want);
    bool has_goals = query->goal_count || query->goal_grid;
    task.each_goal = task.costs_suffice = want == GMI_WANT_LABELS;
    task.keeps_range = query->nearest && has_goals;
    if (task.keeps_range) solver->route.sought = task.goals;
    if (solver->tour) gmi_tour_free(solver->tour);
    solver->tour = NULL;
    solver->query = query;
    solver->paid = 0;
    if (query->lenient && !task.each_goal && !keep_goals_on_map(solver, &task.goals))
        return GM_NO_MEMORY;
    bool is_hopeless = has_goals && gmi_task_floods(&task) && !task.keeps_range;
    if (is_hopeless) task.max_cost = 0;
    if (!gmi_has_waypoints(query) || is_hopeless) return begin_last_leg(solver, &task);
    solver->phase = GMI_TOURING;
    solver->tour = gmi_tour_new(&solver->route, query, &task);
    return solver->tour ? GM_OK : GM_NO_MEMORY;
}

static gm_status run_last_leg(gmi_solver *solver, gmi_budget *budget) {
    gmi_route *route = &solver->route;
    gm_status status = solver->status = gmi_route_run(route, budget);
    if (status != GM_OK && status != GM_NEAREST) return status;
    solver->cost = solver->tour ? gmi_tidy_cost(solver->paid + route->cost) : route->cost;
    solver->path = route->wants_path ? route->path : NULL;
    if (!solver->tour || !route->wants_path) return GM_OK;
    solver->phase = GMI_JOINING_LEGS;
    return gmi_tour_take_last_leg(solver->tour, route->path) ? GM_OK : GM_NO_MEMORY;
}

/* Cuts the answer down to one turn's walk. */
static gm_status cut_to_one_turn(gmi_solver *solver) {
    const gmi_path *path = solver->path;
    double allowed = solver->query->advance * (1 + 1e-12);
    double spent = 0;
    size_t length = 0;
    for (; length < path->moves.count &&
           gmi_tidy_cost(spent + path->moves.items[length].cost) <= allowed;
         length++)
        spent += path->moves.items[length].cost;
    if (length == path->moves.count) return solver->status;
    const gmi_lowered *lowered = gmi_cache_lower(&solver->route.search.space.cache, false);
    if (!lowered) return GM_NO_MEMORY;
    const gmi_graph *graph = &lowered->graph;
    while (length && !gmi_body_is_clear(graph, GMI_BITMAP_NO_ALLY, gmi_path_node(path, length)))
        length--;

    gmi_places starts = gmi_task_of(&solver->route.search, solver->query, GMI_WANT_COST).seeds;
    solver->cost = gmi_places_cost_at(graph, &starts, path->start);
    for (size_t i = 0; i < length; i++) solver->cost += path->moves.items[i].cost;
    solver->cost = gmi_tidy_cost(solver->cost);
    solver->length = length;
    return GM_PARTIAL;
}

gm_status gmi_solver_run(gmi_solver *solver, gmi_budget *budget) {
    gm_status status = GM_OK;
    if (solver->phase == GMI_TOURING) {
        gmi_task last;
        status = gmi_tour_search(solver->tour, budget, &last, &solver->paid);
        if (status == GM_OK) status = begin_last_leg(solver, &last);
    }
    if (status != GM_OK) return status;
    if (solver->route.search.task.each_goal) return gmi_search_run(&solver->route.search, budget);
    if (solver->phase == GMI_ON_LAST_LEG) status = run_last_leg(solver, budget);
    if (status == GM_OK && solver->phase == GMI_JOINING_LEGS)
        status = gmi_tour_join_legs(solver->tour, budget, &solver->path);
    if (status != GM_OK) return status;
    solver->length = solver->path ? solver->path->moves.count : 0;
    return solver->path && solver->query->advance >= 0 ? cut_to_one_turn(solver) : solver->status;
}

bool gmi_solver_read_row(gmi_solver *solver, double *costs) {
    const gmi_result *result = &solver->route.search.result;
    for (size_t i = 0; i < solver->query->goal_count; i++) {
        costs[i] = -1;
        if (result->bests[i].units == INFINITY) continue;
        costs[i] = gmi_result_cost(result, i, &solver->route.trace);
        if (costs[i] < 0) return false;
        if (solver->tour) costs[i] = gmi_tidy_cost(solver->paid + costs[i]);
    }
    return true;
}
