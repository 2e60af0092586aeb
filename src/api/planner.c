/* planner.c: planners, and the public questions that may pause. */
#include "api/planner.h"

const char *gm_kernel_name(size_t index) {
    const gmi_kernel_set *kernels = gmi_kernel_set_at(index);
    return kernels ? kernels->name : NULL;
}

static gm_status choose_kernels(const char *name, const gmi_kernel_set **kernels, gm_error *error) {
    for (size_t i = 0; (*kernels = gmi_kernel_set_at(i)); i++)
        if (!name || !strcmp(name, (*kernels)->name)) return GM_OK;
    const char *second = gm_kernel_name(1);
    return GMI_FAIL(error, GM_BAD_INPUT, "this CPU has no kernel of that name; it has %s%s%s",
                    gm_kernel_name(0), second ? ", " : "", second ? second : "");
}

gm_status gm_planner_new(const gm_map *map, const gm_piece *piece,
                         const gm_planner_options *options, gm_planner **planner, gm_error *error) {
    if (planner) *planner = NULL;
    if (!map || !piece || !planner)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the map, the piece or the place for the planner is NULL");
    gm_planner_options chosen = gm_planner_defaults();
    const gmi_kernel_set *kernels = NULL;
    gm_status status =
        options ? gmi_read_sized(&chosen, sizeof chosen, options, "gm_planner_options", error)
                : GM_OK;
    if (status == GM_OK) status = choose_kernels(chosen.kernel, &kernels, error);
    if (status != GM_OK) return status;

    gm_allocator allocator = gmi_allocator_or_default(chosen.allocator);
    gm_planner *made = gmi_allocate_zeroed(&allocator, 1, sizeof *made);
    if (!made) return GMI_NO_MEMORY(error);
    made->allocator = allocator;
    if (!gmi_route_init(&made->solver.route, map, piece, kernels, &made->allocator)) {
        gm_planner_free(made);
        return GMI_NO_MEMORY(error);
    }
    *planner = made;
    return GM_OK;
}

void gm_planner_free(gm_planner *planner) {
    if (!planner) return;
    gm_allocator allocator = planner->allocator;
    gmi_frames_release(planner);
    gmi_solver_release(&planner->solver);
    gm_plan_free(planner->plan);
    gm_field_free(planner->field);
    void *blocks[] = {planner->kept.words.items,
                      planner->obstacles.cells.items,
                      planner->obstacles.layers.items,
                      planner->traps.states.items,
                      planner->traps.counters.items,
                      planner->engine.items,
                      planner};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++)
        gmi_release(&allocator, blocks[i]);
}

gm_status gmi_explain(gm_status status, gm_error *error) {
    static const char *const reasons[] = {
        [GM_NEAREST] = "no goal can be met; the plan gets as near as possible",
        [GM_START_BLOCKED] = "the piece does not fit at the start",
        [GM_GOAL_BLOCKED] = "the piece does not fit anywhere that meets the goal",
        [GM_UNREACHABLE] = "no plan reaches the goal",
        [GM_OVER_LIMIT] = "no plan is within the cost limit",
        [GM_PAUSED] = "the work limit is spent; repeat the call to go on",
        [GM_CANCELLED] = "the search was cancelled",
        [GM_PARTIAL] = "the plan is one turn's part of a longer one"};
    if (status == GM_NO_MEMORY) return GMI_NO_MEMORY(error);
    if (status == GM_TOO_LARGE)
        return GMI_FAIL(
            error, status,
            "the costs are too far apart to add exactly: a plan costs over 2^53 times their finest "
            "step. Round the small costs, or make the dearest cells walls");
    return status > GM_OK && error ? GMI_FAIL(error, status, "%s", reasons[status]) : status;
}

static void end_pause(gm_planner *planner) {
    planner->paused = GMI_NO_CALL;
    planner->is_scanning = false;
    if (planner->field) gm_field_free(planner->field);
    if (planner->plan) gm_plan_free(planner->plan);
    planner->field = NULL;
    planner->plan = NULL;
}

/* Checks the grids of the query in hand, and learns their costs. It may pause. */
static gm_status scan_grids(gm_planner *planner, gm_error *error) {
    gmi_search *search = gmi_planner_search(planner);
    const gm_map *map = gmi_search_scene(search)->map;
    for (int end = 0; end < 2; end++) {
        gmi_grid_scan *scan = &search->scans[end];
        gm_status status =
            gmi_scan_grid(scan, map, end ? planner->query.goal_grid : planner->query.start_grid,
                          &planner->budget);
        if (status == GM_TOO_LARGE)
            return GMI_FAIL(error, status,
                            "the cost of %s at " GMI_CELL " is over the limit of 1e15",
                            end ? "ending" : "starting", (int)(scan->done % (size_t)map->width),
                            (int)(scan->done / (size_t)map->width % (size_t)map->height));
        if (status != GM_OK) return gmi_explain(status, error);
    }
    return GM_OK;
}

/* Reads a call's query. Unless that resumes a paused search, it ends any, and leaves *fresh the
 * query to begin one with. It may itself pause. */
static gm_status read_call(gm_planner *planner, const gm_query *given, gmi_call call,
                           uint32_t needs, const gm_query **fresh, gm_error *error) {
    if (!planner) return GMI_FAIL(error, GM_BAD_INPUT, "the planner is NULL");
    gmi_search *search = gmi_planner_search(planner);
    const gmi_scene *scene = gmi_search_scene(search);
    gm_query *query = &planner->query;
    gm_status status = gmi_query_read(scene, given, needs, query, error);
    if (status != GM_OK) return status;
    query->nearest &= call == GMI_PLAN_CALL;
    if (call != GMI_PLAN_CALL) query->advance = -1;
    if (call == GMI_NO_CALL) query->work_limit = 0;
    planner->budget = gmi_budget_of(query);
    bool resumes = call != GMI_NO_CALL && planner->paused == call &&
                   (planner->is_scanning || gmi_search_is_current(search)) &&
                   gmi_query_is_kept(scene, &planner->kept, query);
    if (resumes && !planner->is_scanning) return GM_OK;
    end_pause(planner);
    if (!resumes && query->work_limit && !gmi_query_keep(scene, &planner->kept, query))
        return GMI_NO_MEMORY(error);
    if (query->start_grid || query->goal_grid) {
        if (!resumes) memset(search->scans, 0, sizeof search->scans);
        status = scan_grids(planner, error);
        planner->is_scanning = status == GM_PAUSED;
        if (planner->is_scanning) planner->paused = call;
        if (status != GM_OK) return status;
    }
    *fresh = query->work_limit ? &planner->kept.query : query;
    return GM_OK;
}

gm_status gmi_planner_read(gm_planner *planner, const gm_query *query, uint32_t needs,
                           gm_error *error) {
    const gm_query *fresh = NULL;
    return read_call(planner, query, GMI_NO_CALL, needs, &fresh, error);
}

/* Begins or resumes the solver, and puts its status in words. */
static gm_status run_solver(gm_planner *planner, const gm_query *query, gmi_want want,
                            gm_error *error) {
    gmi_call call = want == GMI_WANT_LABELS ? GMI_COSTS_CALL : GMI_PLAN_CALL;
    uint32_t needs = GMI_NEEDS_STARTS | GMI_NEEDS_GOALS | GMI_TAKES_WAYPOINTS |
                     (call == GMI_PLAN_CALL ? GMI_TAKES_FAR_GOALS : 0);
    const gm_query *fresh = NULL;
    gm_status status = read_call(planner, query, call, needs, &fresh, error);
    if (status != GM_OK) return status;
    /* gm_planner_solve may finish what gm_planner_cost began. */
    if (fresh)
        status =
            gmi_solver_begin(&planner->solver, fresh,
                             want == GMI_WANT_COST && fresh->work_limit ? GMI_WANT_PATH : want);
    if (status == GM_OK)
        status = planner->plan ? planner->plan_status
                               : gmi_solver_run(&planner->solver, &planner->budget);
    planner->paused = status == GM_PAUSED ? call : GMI_NO_CALL;
    return status == GM_OK ? GM_OK : gmi_explain(status, error);
}

static bool has_plan(gm_status status) {
    return status == GM_OK || status == GM_NEAREST || status == GM_PARTIAL;
}

gm_status gm_planner_solve(gm_planner *planner, const gm_query *query, gm_plan **plan,
                           gm_error *error) {
    if (!plan) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plan is NULL");
    *plan = NULL;
    gm_status status = run_solver(planner, query, GMI_WANT_PATH, error);
    if (!has_plan(status)) return status;
    const gmi_solver *solver = &planner->solver;
    const gmi_network *net = &solver->route.search.result.graph->net;
    if (!planner->plan)
        planner->plan =
            gmi_plan_begin(&planner->allocator, net, solver->path, solver->length, solver->cost);
    if (!planner->plan) return GMI_NO_MEMORY(error);
    planner->plan_status = status;
    gm_status filled = gmi_plan_fill(planner->plan, net, solver->path, &planner->budget);
    if (filled == GM_PAUSED) planner->paused = GMI_PLAN_CALL;
    if (filled != GM_OK) return gmi_explain(filled, error);
    *plan = planner->plan;
    planner->plan = NULL;
    return status;
}

gm_status gm_planner_cost(gm_planner *planner, const gm_query *query, double *cost,
                          gm_error *error) {
    if (!cost) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the cost is NULL");
    gm_status status = run_solver(planner, query, GMI_WANT_COST, error);
    *cost = has_plan(status) ? planner->solver.cost : -1;
    return status;
}

gm_status gm_planner_costs(gm_planner *planner, const gm_query *query, double *costs,
                           gm_error *error) {
    if (!costs) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the costs is NULL");
    gm_status status = run_solver(planner, query, GMI_WANT_LABELS, error);
    if (status == GM_OK)
        return gmi_solver_read_row(&planner->solver, costs) ? GM_OK : GMI_NO_MEMORY(error);
    if (status < GM_OK || status == GM_PAUSED || status == GM_CANCELLED) return status;
    for (size_t i = 0; i < planner->query.goal_count; i++) costs[i] = -1;
    return GM_OK;
}

static gm_status begin_flood(gm_planner *planner, const gm_query *query) {
    gmi_search *search = gmi_planner_search(planner);
    gmi_task task = gmi_task_of(search, query, GMI_WANT_LABELS);
    planner->next_unit = 0;
    if (!gmi_places_any(&task.seeds)) return GM_GOAL_BLOCKED;
    return gmi_search_begin(search, query, &task);
}

static gm_status make_field(gm_planner *planner) {
    gmi_search *search = gmi_planner_search(planner);
    gm_status status = planner->field ? GM_OK : gmi_search_run(search, &planner->budget);
    if (status != GM_OK) return status;
    if (!planner->field) planner->field = gmi_field_begin(&search->result);
    if (!planner->field) return GM_NO_MEMORY;
    /* The ways out are found by further searches, so they begin only once the labels are saved. */
    if (!planner->next_unit)
        status = gmi_field_fill(planner->field, &search->result, &planner->budget);
    return status == GM_OK ? gmi_find_ways_out(search, &planner->query, planner->field,
                                               &planner->next_unit, &planner->budget)
                           : status;
}

gm_status gm_planner_field(gm_planner *planner, const gm_query *query, gm_field **field,
                           gm_error *error) {
    if (!field) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the field is NULL");
    *field = NULL;
    const gm_query *fresh = NULL;
    gm_status status = read_call(planner, query, GMI_FIELD_CALL, GMI_NEEDS_ONE_END, &fresh, error);
    if (status != GM_OK) return status;
    if (fresh) status = begin_flood(planner, fresh);
    if (status == GM_OK) status = make_field(planner);
    if (status == GM_START_BLOCKED && gmi_planner_search(planner)->task.seeds.are_goals)
        status = GM_GOAL_BLOCKED;
    if (status == GM_OK) {
        *field = planner->field;
        planner->field = NULL;
    }
    if (status == GM_PAUSED)
        planner->paused = GMI_FIELD_CALL;
    else
        end_pause(planner);
    return gmi_explain(status, error);
}

const char *gm_planner_engine(gm_planner *planner) {
    enum { LONGEST_LINE = 512 };
    if (!planner || !gmi_planner_search(planner)->result.graph) return "none yet";
    if (!GMI_RESERVE(&planner->allocator, planner->engine, LONGEST_LINE))
        return gmi_engine_at(gmi_planner_search(planner)->choice.engine)->name;
    gmi_choice_describe(&gmi_planner_search(planner)->choice, planner->engine.items, LONGEST_LINE);
    return planner->engine.items;
}

gm_status gm_planner_prepare(gm_planner *planner, uint64_t queries, const gm_query *sample,
                             gm_landmarks **landmarks, gm_error *error) {
    if (landmarks) *landmarks = NULL;
    if (!planner || !landmarks)
        return GMI_FAIL(error, GM_BAD_INPUT, "the planner or the place for the landmarks is NULL");
    gmi_search *search = gmi_planner_search(planner);
    gm_status status =
        sample ? gmi_planner_read(planner, sample, GMI_TAKES_WAYPOINTS, error) : GM_OK;
    if (status != GM_OK) return status;
    const gm_landmarks *borrowed = search->landmarks;
    search->landmarks = NULL;
    end_pause(planner);
    status = gmi_prepare(search, queries, sample ? &planner->query : NULL, landmarks);
    search->landmarks = borrowed;
    return gmi_explain(status, error);
}

gm_status gm_planner_use(gm_planner *planner, const gm_landmarks *landmarks, gm_error *error) {
    if (!planner) return GMI_FAIL(error, GM_BAD_INPUT, "the planner is NULL");
    const gmi_scene *scene = gmi_search_scene(gmi_planner_search(planner));
    if (landmarks && (landmarks->map != scene->map || landmarks->piece != scene->piece))
        return GMI_FAIL(error, GM_BAD_INPUT, "the landmarks are for another map or piece");
    gmi_planner_search(planner)->landmarks = landmarks;
    end_pause(planner);
    return GM_OK;
}
