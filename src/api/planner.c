/* planner.c: the public questions. Each checks its query, runs one search, and reads the answer. */
#include "api/planner.h"

#include "answer/answers.h"
#include "api/query.h"

/* The calls whose searches differ. */
typedef enum call { NO_CALL, PLAN_CALL, COSTS_CALL, FIELD_CALL, COUNT_CALL, WHY_CALL } call;

struct gm_planner {
    gm_allocator allocator;
    gmi_search search;
    gmi_trace trace;
    gmi_cell_list obstacles;
    call paused;
    gmi_kept_query kept;
    gm_query query; /* of the call in hand */
    gmi_budget budget;
};

gmi_search *gmi_planner_search(gm_planner *planner) {
    return &planner->search;
}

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
    made->trace.allocator = &made->allocator;
    if (!gmi_search_init(&made->search, map, piece, kernels, &made->allocator)) {
        gm_planner_free(made);
        return GMI_NO_MEMORY(error);
    }
    *planner = made;
    return GM_OK;
}

void gm_planner_free(gm_planner *planner) {
    if (!planner) return;
    gm_allocator allocator = planner->allocator;
    gmi_search_release(&planner->search);
    gmi_trace_release(&planner->trace);
    gmi_release(&allocator, planner->obstacles.items);
    gmi_release(&allocator, planner->kept.numbers.items);
    gmi_release(&allocator, planner);
}

/* Puts a status in words, unless whatever returned it has. */
static gm_status explain(gm_status status, gm_error *error) {
    static const char *const reasons[] = {
        [GM_NEAREST] = "no goal can be met; the plan gets as near as possible",
        [GM_START_BLOCKED] = "the piece does not fit at the start",
        [GM_GOAL_BLOCKED] = "the piece does not fit anywhere that meets the goal",
        [GM_UNREACHABLE] = "no plan reaches the goal",
        [GM_OVER_LIMIT] = "no plan is within the cost limit",
        [GM_PAUSED] = "the work limit is spent; repeat the call to go on",
        [GM_CANCELLED] = "the search was cancelled"};
    if (status == GM_NO_MEMORY) return GMI_NO_MEMORY(error);
    return status > GM_OK && error ? GMI_FAIL(error, status, "%s", reasons[status]) : status;
}

static gm_status begin_search(gm_planner *planner, call kind, gmi_want want) {
    const gm_query *query = &planner->query;
    if (query->work_limit) {
        if (!gmi_query_keep(&planner->allocator, &planner->kept, query)) return GM_NO_MEMORY;
        query = &planner->kept.query;
    }

    gmi_task task = gmi_task_of(&planner->search, query, query->nearest ? GMI_WANT_LABELS : want);
    task.each_goal = kind == COSTS_CALL;
    task.keeps_ties = kind == COUNT_CALL;
    task.keeps_range = query->nearest;

    return gmi_search_begin(&planner->search, query, &task);
}

/* Begins or resumes the search for a call. GM_OK once it is over, whatever it found. */
static gm_status search_for(gm_planner *planner, const gm_query *given, call kind, gmi_want want,
                            gm_error *error) {
    if (!planner) return GMI_FAIL(error, GM_BAD_INPUT, "the planner is NULL");
    gmi_search *search = &planner->search;
    gm_query *query = &planner->query;
    gm_status status =
        gmi_query_read(gmi_search_scene(search), given,
                       kind == FIELD_CALL ? GMI_ONE_END : GMI_BOTH_ENDS, query, error);
    if (status != GM_OK) return status;
    query->nearest &= kind == PLAN_CALL;
    if (kind == COUNT_CALL || kind == WHY_CALL) query->work_limit = 0;

    bool resumes = planner->paused == kind && gmi_search_is_current(search) &&
                   gmi_queries_equal(query, &planner->kept.query);
    planner->budget = gmi_budget_of(query);
    if (!resumes) status = begin_search(planner, kind, want);
    /* gm_planner_solve may finish what gm_planner_cost began, and the other way round. */
    if (resumes && search->task.want != GMI_WANT_LABELS) search->task.want = want;
    if (status == GM_OK) status = gmi_search_run(search, &planner->budget);
    planner->paused = status == GM_PAUSED ? kind : NO_CALL;
    return status;
}

/* With GM_NEAREST, *nearest is where the plan ends. */
static gm_status search_for_plan(gm_planner *planner, const gm_query *query, gmi_want want,
                                 gmi_node *nearest, gm_error *error) {
    gm_status status = search_for(planner, query, PLAN_CALL, want, error);
    if (status != GM_OK) return status;
    status = gmi_result_status(&planner->search.result);
    if (status == GM_OK || !planner->query.nearest) return status;
    gm_status found = gmi_find_nearest(&planner->search.result, nearest);
    return found == GM_UNREACHABLE ? status : found;
}

gm_status gm_planner_solve(gm_planner *planner, const gm_query *query, gm_plan **plan,
                           gm_error *error) {
    if (!plan) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plan is NULL");
    *plan = NULL;
    gmi_node nearest = {0};
    gm_status status = search_for_plan(planner, query, GMI_WANT_PATH, &nearest, error);
    if (status != GM_OK && status != GM_NEAREST) return explain(status, error);
    *plan = status == GM_OK
                ? gmi_plan_of_result(&planner->trace, &planner->search.result)
                : gmi_plan_of_labels(&planner->trace, planner->search.result.labels, nearest);
    return explain(*plan ? status : GM_NO_MEMORY, error);
}

gm_status gm_planner_cost(gm_planner *planner, const gm_query *query, double *cost,
                          gm_error *error) {
    if (!cost) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the cost is NULL");
    *cost = -1;
    gmi_node nearest = {0};
    gm_status status = search_for_plan(planner, query, GMI_WANT_COST, &nearest, error);
    if (status != GM_OK && status != GM_NEAREST) return explain(status, error);
    *cost = status == GM_OK
                ? gmi_result_cost(&planner->search.result, 0, &planner->trace)
                : gmi_labels_cost(planner->search.result.labels, nearest, &planner->trace);
    return explain(*cost >= 0 ? status : GM_NO_MEMORY, error);
}

gm_status gm_planner_costs(gm_planner *planner, const gm_query *query, double *costs,
                           gm_error *error) {
    if (!costs) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the costs is NULL");
    gm_status status = search_for(planner, query, COSTS_CALL, GMI_WANT_LABELS, error);
    if (status != GM_OK && status != GM_START_BLOCKED) return explain(status, error);
    const gmi_result *result = &planner->search.result;
    for (size_t i = 0; i < planner->query.goal_count; i++) {
        bool met = status == GM_OK && result->bests[i].units < INFINITY;
        costs[i] = met ? gmi_result_cost(result, i, &planner->trace) : -1;
        if (met && costs[i] < 0) return GMI_NO_MEMORY(error);
    }
    return GM_OK;
}

gm_status gm_planner_count(gm_planner *planner, const gm_query *query, gm_count *count,
                           gm_error *error) {
    if (!count) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the count is NULL");
    *count = (gm_count){GM_COUNT_EXACT, 0};
    gm_status status = search_for(planner, query, COUNT_CALL, GMI_WANT_LABELS, error);
    if (status == GM_OK) status = gmi_result_status(&planner->search.result);
    if (status == GM_OK) status = gmi_count_plans(&planner->search.result, &planner->budget, count);
    return explain(status, error);
}

gm_status gm_planner_why(gm_planner *planner, const gm_query *query, const gm_cell **walls,
                         size_t *count, gm_error *error) {
    if (walls) *walls = NULL;
    if (count) *count = 0;
    if (!walls || !count)
        return GMI_FAIL(error, GM_BAD_INPUT, "the place for the walls or their count is NULL");
    const gm_move *slide =
        planner ? gmi_first_slide(gmi_search_scene(&planner->search)->piece) : NULL;
    if (slide)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "no wall can be blamed for a piece that slides, since it needs walls to "
                        "stop: the move '%s' does",
                        slide->name);
    gm_status status = search_for(planner, query, WHY_CALL, GMI_WANT_COST, error);
    if (status == GM_OK) status = gmi_result_status(&planner->search.result);
    if (status <= GM_OK || status == GM_CANCELLED) return explain(status, error);
    status = gmi_find_obstacles(&planner->search, &planner->query, &planner->obstacles, error);
    if (status == GM_UNREACHABLE)
        return GMI_FAIL(error, status, "there would be no plan even without walls");
    if (status != GM_OK) return explain(status, error);
    *walls = planner->obstacles.items;
    *count = planner->obstacles.count;
    return GM_OK;
}

gm_status gm_planner_field(gm_planner *planner, const gm_query *query, gm_field **field,
                           gm_error *error) {
    if (!field) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the field is NULL");
    *field = NULL;
    gm_status status = search_for(planner, query, FIELD_CALL, GMI_WANT_LABELS, error);
    if (status == GM_START_BLOCKED && planner->query.goal_count) status = GM_GOAL_BLOCKED;
    if (status != GM_OK) return explain(status, error);
    *field = gmi_field_of(&planner->search.result);
    return *field ? GM_OK : GMI_NO_MEMORY(error);
}

gm_status gm_planner_prepare(gm_planner *planner, uint64_t queries, const gm_query *sample,
                             gm_landmarks **landmarks, gm_error *error) {
    if (landmarks) *landmarks = NULL;
    if (!planner || !landmarks)
        return GMI_FAIL(error, GM_BAD_INPUT, "the planner or the place for the landmarks is NULL");
    gmi_search *search = &planner->search;
    gm_status status = sample ? gmi_query_read(gmi_search_scene(search), sample, GMI_ANY_ENDS,
                                               &planner->query, error)
                              : GM_OK;
    if (status != GM_OK) return status;
    const gm_landmarks *borrowed = search->landmarks;
    search->landmarks = NULL;
    planner->paused = NO_CALL;
    status = gmi_prepare(search, queries, sample ? &planner->query : NULL, landmarks);
    search->landmarks = borrowed;
    return explain(status, error);
}

gm_status gm_planner_use(gm_planner *planner, const gm_landmarks *landmarks, gm_error *error) {
    if (!planner) return GMI_FAIL(error, GM_BAD_INPUT, "the planner is NULL");
    const gmi_scene *scene = gmi_search_scene(&planner->search);
    if (landmarks && (landmarks->map != scene->map || landmarks->piece != scene->piece))
        return GMI_FAIL(error, GM_BAD_INPUT, "the landmarks are for another map or piece");
    planner->search.landmarks = landmarks;
    planner->paused = NO_CALL;
    return GM_OK;
}
