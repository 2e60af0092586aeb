/* engine.c: answers from a prepared hierarchy: one plan, or the cost of each goal. */
#include "search/hierarchy/climb.h"
#include "search/jumps/scan.h"

enum {
    MOST_START_POSITIONS = 64,
    MOST_GOAL_POSITIONS = 256,
    /* With more goals than one for so many free cells, a flood is the faster. */
    CELLS_PER_GOAL = 256,
    CELLS_PER_GOAL_WITHOUT_DIAGONALS = 1024,
    FEW_GOALS = 32
};

typedef struct hierarchy_state {
    gmi_points points;
    const gmi_hierarchy *index;
    const gmi_task *task;
    gmi_climb climbs[2];
    gmi_descent descent;
    bool has_row;
    GMI_ARRAY(uint32_t) row; /* the weight of the way to each corner */
    size_t answered;
    GMI_ARRAY(gmi_best) bests;
    GMI_ARRAY(double) costs;
    gmi_path path;
} hierarchy_state;

static const char *why_not_hierarchy(hierarchy_state *own, gmi_workspace *space,
                                     const gmi_task *task) {
    if (!space->hierarchy) return "none is prepared for the map as it is";
    const char *why_not = gmi_why_not_stepping(&own->points, &space->cache, task);
    if (why_not) return why_not;
    const gmi_graph *graph = own->points.graph;
    if (!graph->net.scale.whole) return "the sums must be taken in floating point";
    size_t most = MOST_GOAL_POSITIONS;
    if (task->each_goal) {
        const gm_map *map = graph->scene->map;
        int64_t cells = (int64_t)map->width * map->height - gm_map_wall_count(map);
        most = FEW_GOALS + (size_t)cells / (own->points.stepper.has_diagonals
                                                ? CELLS_PER_GOAL
                                                : CELLS_PER_GOAL_WITHOUT_DIAGONALS);
    }
    if (gmi_count_ends(graph, &task->seeds, MOST_START_POSITIONS) > MOST_START_POSITIONS ||
        gmi_count_ends(graph, &task->goals, most) > most)
        return "there are many starts or goals";
    return NULL;
}

static bool hierarchy_applies(void *state, gmi_workspace *space, const gmi_task *task,
                              const char **why_not) {
    *why_not = why_not_hierarchy(state, space, task);
    return !*why_not;
}

static gm_status begin_hierarchy(void *state, gmi_workspace *space, const gmi_task *task) {
    hierarchy_state *own = state;
    gmi_points *points = &own->points;
    gmi_climb *ahead = &own->climbs[0];
    own->index = space->hierarchy;
    own->task = task;
    own->answered = 0;
    own->bests.count = task->each_goal ? task->goals.count : 1;
    gm_cell ends[2] = {{task->seeds.items[0].x, task->seeds.items[0].y},
                       {task->goals.items[0].x, task->goals.items[0].y}};
    gmi_climb_prefetch(own->index, points->stepper.has_diagonals, ends);
    if (!gmi_points_open(points, &space->cache) ||
        !GMI_RESERVE(points->allocator, own->bests, own->bests.count) ||
        !GMI_RESERVE(points->allocator, own->costs, own->bests.count) ||
        !gmi_climb_reset(points->allocator, ahead, own->index) ||
        !gmi_list_ends(points, &task->seeds, 0, task->seeds.count, &ahead->ends))
        return GM_NO_MEMORY;
    gmi_climb_from_ends(ahead, own->index, points->stepper.has_diagonals, false);
    if (!ahead->ends.count) return GM_START_BLOCKED;
    own->has_row = task->each_goal && gmi_row_pays(own->index, task->goals.count);
    if (!own->has_row) return GM_OK;
    if (!GMI_RESERVE(points->allocator, own->row, (size_t)own->index->count + 1))
        return GM_NO_MEMORY;
    gmi_row_fill(own->row.items, ahead, own->index);
    return GM_OK;
}

/* The least weight of a way that passes no corner, or UINT32_MAX. Sets its ends. */
static uint32_t best_direct_way(hierarchy_state *own, gmi_waypoint ends[2]) {
    const gmi_cell_list *starts = &own->climbs[0].ends;
    const gmi_cell_list *goals = &own->climbs[1].ends;
    uint32_t best = UINT32_MAX;
    for (const gm_cell *from = starts->items; from < starts->items + starts->count; from++) {
        for (const gm_cell *to = goals->items; to < goals->items + goals->count; to++) {
            uint32_t weight = gmi_open_weight(own->index, *from, *to);
            if (weight >= best || !gmi_scan_reaches(&own->points, *from, *to)) continue;
            best = weight;
            ends[0].cell = *from;
            ends[1].cell = *to;
        }
    }
    return best;
}

/* False if there is no memory. */
static bool climb_from_goals(hierarchy_state *own, gmi_meeting *meeting) {
    if (!gmi_climb_reset(own->points.allocator, &own->climbs[1], own->index)) return false;
    gmi_climb_from_ends(&own->climbs[1], own->index, own->points.stepper.has_diagonals, true);
    *meeting = gmi_climbs_meet(own->climbs, own->index);
    return true;
}

/* A row gives only the weight of a meeting, which may not tell the true cost. */
static bool read_meeting(hierarchy_state *own, gmi_meeting meeting, double units) {
    gmi_points *points = &own->points;
    const gmi_scale *scale = &points->graph->net.scale;
    bool wants_route = own->task->want == GMI_WANT_PATH;
    if (!wants_route && !gmi_scale_is_ambiguous(scale, units)) {
        own->path.cost = gmi_scale_cost(scale, units);
        return true;
    }
    if (own->has_row && !climb_from_goals(own, &meeting)) return false;
    if (!gmi_descend(&own->descent, points->allocator, own->index, own->climbs, meeting,
                     wants_route))
        return false;
    if (wants_route) return gmi_route_follow(points, &own->descent.route, true, &own->path);
    const gmi_stepper *stepper = &points->stepper;
    double slanting =
        stepper->has_diagonals ? stepper->diagonal * (double)own->descent.diagonals : 0;
    double roots =
        stepper->edges[1].is_root * slanting + stepper->edges[0].is_root * (units - slanting);
    own->path.cost = gmi_scale_sum(scale, units - roots, roots);
    return true;
}

/* Finds the way to the ends of the second climb, and sets the path. False if there is no memory. */
static bool answer_goal(hierarchy_state *own, gmi_best *best) {
    gmi_points *points = &own->points;
    const gmi_hierarchy *index = own->index;
    gmi_climb *back = &own->climbs[1];
    *best = (gmi_best){.units = INFINITY, .fits = back->ends.count > 0};
    if (!best->fits) return true;
    gmi_waypoint ends[2] = {{{0, 0}, GMI_DIRECTLY}, {{0, 0}, GMI_DIRECTLY}};
    uint32_t direct = best_direct_way(own, ends);
    gmi_meeting meeting = {UINT32_MAX, {0, 0}};
    if (direct == UINT32_MAX || own->climbs[0].ends.count > 1 || back->ends.count > 1) {
        if (own->has_row)
            meeting.weight =
                gmi_row_weight(own->row.items, index, points->stepper.has_diagonals, &back->ends);
        else if (!climb_from_goals(own, &meeting))
            return false;
    }
    uint32_t weight = direct < meeting.weight ? direct : meeting.weight;
    double units = points->stepper.straight / index->straight * weight;
    if (weight == UINT32_MAX ||
        units > gmi_scale_limit(&points->graph->net.scale, own->task->max_cost))
        return true;
    best->units = units;
    if (weight < direct) return read_meeting(own, meeting, units);
    return gmi_route_follow(points, &(gmi_jump_route){ends, 2, 2}, own->task->want == GMI_WANT_PATH,
                            &own->path);
}

static gm_status run_hierarchy(void *state, gmi_budget *budget, gmi_result *result) {
    hierarchy_state *own = state;
    const gmi_places *goals = &own->task->goals;
    size_t each = own->task->each_goal ? 1 : goals->count;
    for (; own->answered < own->bests.count; own->answered++) {
        gm_status status = gmi_budget_spend(budget, GMI_WORK_PER_ANSWER);
        if (status != GM_OK) return status;
        if (!gmi_list_ends(&own->points, goals, own->answered, each, &own->climbs[1].ends) ||
            !answer_goal(own, &own->bests.items[own->answered]) || own->points.failed)
            return GM_NO_MEMORY;
        own->costs.items[own->answered] = own->path.cost;
    }
    for (size_t i = 0; i < own->bests.count; i++) result->goal_fits |= own->bests.items[i].fits;
    result->bests = own->bests.items;
    result->costs = own->costs.items;
    result->path = &own->path;
    result->work = GMI_WORK_PER_ANSWER * own->bests.count;
    return GM_OK;
}

static void release_hierarchy(void *state, const gm_allocator *allocator) {
    hierarchy_state *own = state;
    gmi_points_release(&own->points);
    for (int side = 0; side < 2; side++) gmi_climb_release(allocator, &own->climbs[side]);
    gmi_path_release(allocator, &own->path);
    gmi_release(allocator, own->descent.hops.items);
    gmi_release(allocator, own->descent.route.items);
    gmi_release(allocator, own->row.items);
    gmi_release(allocator, own->bests.items);
    gmi_release(allocator, own->costs.items);
}

const gmi_engine gmi_hierarchy_engine = {"hierarchy",       sizeof(hierarchy_state),
                                         hierarchy_applies, begin_hierarchy,
                                         run_hierarchy,     release_hierarchy};
