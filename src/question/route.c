/* route.c: takes a search through its phases. */
#include "question/route.h"

bool gmi_route_init(gmi_route *route, const gm_map *map, const gm_piece *piece,
                    const gmi_kernel_set *kernels, const gm_allocator *allocator) {
    route->trace.allocator = route->nearest.goals.allocator = route->ties.lister.allocator =
        route->straightener.allocator = allocator;
    route->reverses_freely = gmi_reverses_freely(piece);
    return gmi_search_init(&route->search, map, piece, kernels, allocator);
}

void gmi_route_release(gmi_route *route) {
    gmi_search_release(&route->search);
    gmi_trace_release(&route->trace);
    gmi_nearest_release(&route->nearest);
    gmi_ties_release(&route->ties);
    gmi_straightener_release(&route->straightener);
}

gm_status gmi_route_begin(gmi_route *route, const gm_query *query, gmi_task task) {
    route->query = query;
    route->phase = GMI_SEARCHING;
    route->wants_path = task.want == GMI_WANT_PATH;
    route->seeks_nearest = task.keeps_range;
    route->breaks_ties = task.keeps_ties =
        route->wants_path && (query->ties == GM_TIES_LINE || route->reverses_freely);
    if (task.keeps_ties || task.keeps_range || gmi_task_floods(&task)) task.want = GMI_WANT_LABELS;
    return gmi_search_begin(&route->search, query, &task);
}

/* Where the plan ends, or NULL for a cheapest goal. */
static const gmi_node *end_of_route(const gmi_route *route) {
    return route->status == GM_NEAREST ? &route->nearest.node : NULL;
}

static gm_status begin_reading(gmi_route *route) {
    const gmi_result *result = &route->search.result;
    const gmi_node *end = end_of_route(route);
    gmi_trace *trace = &route->trace;
    if (!route->wants_path) {
        route->cost =
            end ? gmi_labels_cost(result->labels, *end, trace) : gmi_result_cost(result, 0, trace);
        return route->cost >= 0 ? GM_OK : GM_NO_MEMORY;
    }
    route->phase = GMI_READING;
    if (result->labels)
        gmi_walk_begin(&route->walk, trace, result->labels, end ? *end : result->bests[0].node);
    return GM_OK;
}

static gm_status read_route(gmi_route *route, gmi_budget *budget) {
    const gmi_result *result = &route->search.result;
    const gmi_node *end = end_of_route(route);
    gm_status status = result->labels ? gmi_walk_on(&route->walk, budget) : GM_OK;
    if (status != GM_OK) return status;
    if (result->labels && !end) gmi_add_goal_cost(result, 0, &route->trace.path);
    route->path = result->labels ? &route->trace.path : result->path;
    route->cost = route->path->cost;
    route->phase = route->breaks_ties ? GMI_BREAKING_TIES : GMI_STRAIGHTENING;
    route->straightener.done = 0;
    if (!route->breaks_ties) return GM_OK;
    gmi_node last = gmi_path_node(route->path, route->path->moves.count);
    const gm_cell line[2] = {{route->path->start.x, route->path->start.y}, {last.x, last.y}};
    return gmi_ties_begin(&route->ties, result, end,
                          route->query->ties == GM_TIES_LINE ? line : NULL)
               ? GM_OK
               : GM_NO_MEMORY;
}

static gm_status search_route(gmi_route *route, gmi_budget *budget) {
    const gmi_result *result = &route->search.result;
    gm_status status = gmi_search_run(&route->search, budget);
    if (status != GM_OK) return status;
    route->status = gmi_result_status(result);
    if (route->status == GM_OK) return begin_reading(route);
    if (!route->seeks_nearest) return GM_OK;
    route->phase = GMI_FINDING_NEAREST;
    return gmi_nearest_begin(&route->nearest, result, &route->sought, route->query->keep_heading)
               ? GM_OK
               : GM_NO_MEMORY;
}

static gm_status find_nearest_route(gmi_route *route, gmi_budget *budget) {
    gm_status status = gmi_nearest_run(&route->nearest, budget);
    if (status != GM_NEAREST) return status == GM_UNREACHABLE ? GM_OK : status;
    route->status = GM_NEAREST;
    return begin_reading(route);
}

gm_status gmi_route_run(gmi_route *route, gmi_budget *budget) {
    gm_status status = route->phase == GMI_SEARCHING ? search_route(route, budget) : GM_OK;
    if (status == GM_OK && route->phase == GMI_FINDING_NEAREST)
        status = find_nearest_route(route, budget);
    if (status == GM_OK && route->phase == GMI_READING) status = read_route(route, budget);
    if (status == GM_OK && route->phase == GMI_STRAIGHTENING)
        status =
            gmi_straighten(&route->straightener, &route->search.space.cache, budget, &route->path);
    /* With ties kept there are labels, so the path is the trace's own. */
    if (status == GM_OK && route->phase == GMI_BREAKING_TIES)
        status = gmi_ties_run(&route->ties, budget, &route->trace.path);
    return status == GM_OK ? route->status : status;
}
