/* engine.c: decides whether jump point search applies, sets it up, and reads its plan back.
 *
 * Tiles are the faster on crowded ground. The search declines if the blocks on the way are crowded,
 * and gives up if it has spent about as much on crowded ground as tiles would need in all.
 *
 * It searches the bare map first, and again among the query's hindrances only if they bar that
 * plan. Each of the two searches keeps its own points and fans. */
#include "bound/usual.h"
#include "search/jumps/hindrances.h"
#include "search/jumps/jumps.h"

#include <math.h>

enum {
    MOST_GOALS = 1024,
    MOST_LINKS = 4096,
    FEW_HINDRANCES = 64,      /* more would bar too many plans of the bare map */
    EXPANSIONS_PER_WORK = 32, /* about as long as a visit to a tile */
    REACH_PER_WORK = 32,
    KEYS_PER_STEP = 1,
    /* Crowded expansions. Tiles need a visit for every few steps, even on open ground. */
    LEAST_ALLOWANCE = 256,
    ALLOWANCE_PER_STEP = 4,
    LEAST_REACH = 1 << 16, /* beyond this and the map's area, scans have cost what a flood would */
    REACH_PER_EXPANSION = 16,
    WORK_PER_PROBED = 8,
    JUMP_PROBE_GROWTH = 16
};

typedef struct jumps_state {
    gmi_jumps bare, hindered;
    gmi_jumps *active;
} jumps_state;

static bool terrain_is_varied(const gmi_points *points) {
    if (points->stepper.edges[0].price == GMI_NONE) return false;
    gmi_usual_ground usual = gmi_usual_ground_of(points->graph->scene);
    return usual.cells * 8 < usual.free_cells * 7;
}

static bool way_is_crowded(gmi_points *points, const gmi_task *task) {
    enum { SAMPLES = 3 };
    gm_place from = task->seeds.items[0];
    gm_place to = task->goals.items[0];
    int32_t crowded = 0;
    int32_t speckled = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        gm_cell cell = {from.x + (to.x - from.x) * i / (SAMPLES - 1),
                        from.y + (to.y - from.y) * i / (SAMPLES - 1)};
        const gmi_point_block *block = gmi_block_at(points, gmi_locate(points, cell));
        crowded += block->is_crowded;
        speckled += block->is_speckled;
    }
    return crowded == SAMPLES || 2 * speckled > SAMPLES;
}

/* A scan runs on to the walls however near the goal is, where tiles keep to the way. */
static bool scans_overshoot(gmi_points *points, const gmi_task *task) {
    enum { NEAR = 400, FREE_STEPS = 256, STEPS_PER_STEP = 5 };
    gm_cell from = {task->seeds.items[0].x, task->seeds.items[0].y};
    gm_cell to = {task->goals.items[0].x, task->goals.items[0].y};
    int32_t distance = abs(to.x - from.x) + abs(to.y - from.y);
    if (distance > NEAR || gmi_scan_reaches(points, from, to)) return false;
    int32_t steps = 0;
    for (int direction = 0; direction < GMI_DIRECTIONS;
         direction += points->stepper.has_diagonals ? 2 : 4)
        steps += gmi_scan_ray(points, from, direction, GMI_FAN_CROSSINGS).steps;
    return steps * (points->stepper.has_diagonals ? 1 : 4) > FREE_STEPS + STEPS_PER_STEP * distance;
}

static const char *why_not_jumps(gmi_jumps *jumps, gmi_workspace *space, const gmi_task *task) {
    gmi_points *points = &jumps->points;
    const char *why_not = gmi_why_not_stepping(points, &space->cache, task);
    if (why_not) return why_not;
    if (task->each_goal) return "every goal is to be found";
    if (points->graph->departures.count > MOST_LINKS) return "the map has many links";
    if (gmi_count_ends(points->graph, &task->seeds, GMI_MOST_SEEDS) > GMI_MOST_SEEDS ||
        gmi_count_ends(points->graph, &task->goals, MOST_GOALS) > MOST_GOALS)
        return "there are many starts or goals";
    if (space->tuning.jumps_avoid_crowds && terrain_is_varied(points)) return "the terrain varies";
    /* For lack of memory it applies, and then fails to begin: the choice must not depend on it. */
    if (!gmi_points_open(points, &space->cache) || !space->tuning.jumps_avoid_crowds) return NULL;
    if (way_is_crowded(points, task)) return "the ground is crowded";
    return scans_overshoot(points, task) ? "the goal is near, on wide open ground" : NULL;
}

static bool jumps_apply(void *state, gmi_workspace *space, const gmi_task *task,
                        const char **why_not) {
    jumps_state *own = state;
    size_t hindrances = gmi_count_hindrances(&space->cache.scene);
    own->bare.points.grid.is_bare = true;
    own->bare.hindered = hindrances ? &own->hindered.points : NULL;
    own->active = hindrances <= FEW_HINDRANCES ? &own->bare : &own->hindered;
    *why_not = why_not_jumps(own->active, space, task);
    return !*why_not;
}

/* Empties the fans if they are stale or mostly dead, or if a count is about to come round. */
static bool refresh_fans(gmi_jumps *jumps) {
    enum { FEW_JUMPS = 1 << 16 };
    gmi_points *points = &jumps->points;
    gmi_fans *fans = &jumps->fans;
    if (gmi_points_era(points) > UINT32_MAX) {
        gmi_blocks_drop(&points->grid);
        points->grid.retirements = jumps->generation = 0;
    }
    if (++jumps->search && jumps->generation == points->generation &&
        fans->dead_jumps <= fans->jumps.count / 4 * 3 + FEW_JUMPS)
        return true;
    jumps->search = 1;
    jumps->generation = 0;
    if (!gmi_fans_empty(points->allocator, fans)) return false;
    jumps->generation = points->generation;
    return true;
}

static bool refresh_pace(gmi_jumps *jumps) {
    const gmi_points *points = &jumps->points;
    jumps->has_links = points->graph->departures.count > 0;
    if (!jumps->has_links || jumps->pace_version == points->version) return true;
    if (!gmi_pace_find(&jumps->pace, points->graph)) return false;
    jumps->pace_version = points->version;
    return true;
}

static void aim_jumps(gmi_jumps *jumps) {
    const gmi_stepper *stepper = &jumps->points.stepper;
    const gmi_graph *graph = jumps->points.graph;
    jumps->low = jumps->high = jumps->goals.items[0];
    for (size_t i = 1; i < jumps->goals.count; i++) {
        gm_cell goal = jumps->goals.items[i];
        jumps->low = (gm_cell){gmi_min(jumps->low.x, goal.x), gmi_min(jumps->low.y, goal.y)};
        jumps->high = (gm_cell){gmi_max(jumps->high.x, goal.x), gmi_max(jumps->high.y, goal.y)};
    }
    gm_cell from = jumps->seeds.items[0];
    jumps->reach = (uint64_t)abs(jumps->low.x - from.x) + (uint64_t)abs(jumps->low.y - from.y);
    gmi_reckoning reckoning = gmi_reckoning_for(graph, jumps->reach);
    double price = reckoning.price;
    jumps->savings = reckoning.savings;
    jumps->straight = stepper->straight * price;
    jumps->slant = (stepper->diagonal - stepper->straight) * price;
    jumps->keys_per_unit = KEYS_PER_STEP / jumps->straight;
    if (!jumps->has_links) return;
    gmi_aim aim = {.graph = graph, .pace = &jumps->pace, .goals = &jumps->task->goals};
    gmi_heuristic_aim(&jumps->heuristic, &aim);
}

static bool list_jump_ends(gmi_jumps *jumps, const gmi_places *places, gmi_cell_list *cells) {
    if (!gmi_list_ends(&jumps->points, places, 0, places->count, cells)) return false;
    return !jumps->hindered ||
           !gmi_hindrance_is_near(jumps->points.graph, cells->items, cells->count) ||
           gmi_list_ends(jumps->hindered, places, 0, places->count, cells);
}

static gm_status begin_search_of_jumps(gmi_jumps *jumps, gmi_workspace *space,
                                       const gmi_task *task) {
    gmi_points *points = &jumps->points;
    jumps->task = task;
    jumps->space = space;
    if (jumps->hindered && !(gmi_points_adopt(jumps->hindered, &space->cache) &&
                             gmi_points_open(jumps->hindered, &space->cache)))
        return GM_NO_MEMORY;
    if (!points->grid.blocks || !refresh_fans(jumps) || !refresh_pace(jumps) ||
        !list_jump_ends(jumps, &task->seeds, &jumps->seeds) ||
        !list_jump_ends(jumps, &task->goals, &jumps->goals))
        return GM_NO_MEMORY;
    if (!jumps->seeds.count) return GM_START_BLOCKED;
    jumps->last = 0;
    jumps->expansions = jumps->crowded_expansions = jumps->wide_jumps = 0;
    jumps->keys_overflowed = jumps->is_over = jumps->gave_up = false;
    jumps->route.count = 0;
    jumps->reach = jumps->paid = 0;
    if (!jumps->goals.count) return GM_OK;
    double limit = gmi_scale_limit(&points->graph->net.scale, task->max_cost);
    jumps->ceiling = limit < INFINITY ? nextafter(limit, INFINITY) : limit;
    jumps->probe_due = space->tuning.first_probe / JUMP_PROBE_GROWTH + 1;
    aim_jumps(jumps);
    jumps->allowance = LEAST_ALLOWANCE + ALLOWANCE_PER_STEP * jumps->reach;
    return gmi_jumps_seed(jumps) ? GM_OK : GM_NO_MEMORY;
}

static gm_status begin_jumps(void *state, gmi_workspace *space, const gmi_task *task) {
    jumps_state *own = state;
    return begin_search_of_jumps(own->active, space, task);
}

/* GM_OK, GM_UNREACHABLE if hindrances bar it, or as a search. */
static gm_status find_jump_route(gmi_jumps *jumps, gmi_budget *budget) {
    enum { WAYPOINTS_AT_ONCE = 64, WAYPOINTS_IN_A_UNIT = 8 };
    gmi_points *points = &jumps->points;
    gmi_fans *fans = &jumps->fans;
    gmi_jump_route *route = &jumps->route;
    if (route->count && !jumps->unread) return GM_OK;
    if (!route->count) {
        jumps->unread = jumps->last;
        jumps->cursor = (gmi_route_cursor){0};
        if (!GMI_PUSH(points->allocator, *route, (gmi_waypoint){jumps->goal, GMI_DIRECTLY}))
            return GM_NO_MEMORY;
    }
    for (size_t paid = route->count; jumps->unread;) {
        gmi_jump_node node = fans->nodes.items[jumps->unread];
        bool by_link = fans->list.items[node.fan & ~GMI_EXPANDED].way_in == GMI_NO_DIRECTION;
        gmi_waypoint waypoint = {node.cell, by_link ? GMI_BY_LINK : GMI_DIRECTLY};
        if (!GMI_PUSH(points->allocator, *route, waypoint) ||
            (!by_link && !gmi_fans_unskip(fans, points, node.parent, jumps->unread, route)))
            return GM_NO_MEMORY;
        jumps->unread = node.parent;
        if (!jumps->unread || route->count - paid < WAYPOINTS_AT_ONCE) continue;
        gm_status status = gmi_budget_spend(budget, (route->count - paid) / WAYPOINTS_IN_A_UNIT);
        if (status != GM_OK) return status;
        paid = route->count;
    }
    gmi_route_reverse(route->items, route->count);
    if (!jumps->hindered || gmi_route_is_open(jumps->hindered, route)) return GM_OK;
    return jumps->hindered->failed ? GM_NO_MEMORY : GM_UNREACHABLE;
}

static gm_status write_jump_path(gmi_jumps *jumps, gmi_budget *budget) {
    const gmi_scale *scale = &jumps->points.graph->net.scale;
    bool label_will_do = jumps->task->want == GMI_WANT_COST && scale->whole &&
                         !gmi_scale_is_ambiguous(scale, jumps->ceiling);
    gm_status status = jumps->hindered || !label_will_do ? find_jump_route(jumps, budget) : GM_OK;
    if (label_will_do) jumps->path.cost = gmi_scale_cost(scale, jumps->ceiling);
    if (status != GM_OK || label_will_do) return status;
    return gmi_route_follow_on(&jumps->points, &jumps->route, jumps->task->want == GMI_WANT_PATH,
                               &jumps->path, &jumps->cursor, budget);
}

/* Counted as if no fan had been kept, so that earlier queries change nothing. */
static uint64_t jumps_work(const gmi_jumps *jumps) {
    return 1 + jumps->expansions / EXPANSIONS_PER_WORK + jumps->reach / REACH_PER_WORK;
}

static gm_status pay_for_jumps(gmi_jumps *jumps, gmi_budget *budget) {
    uint64_t owed = jumps_work(jumps);
    while (jumps->paid < owed) {
        uint64_t work = owed - jumps->paid;
        if (work > budget->work_left) work = budget->work_left;
        gm_status status = gmi_budget_spend(budget, work);
        if (status != GM_OK) return status;
        jumps->paid += work;
    }
    return GM_OK;
}

static bool tiles_would_be_faster(const gmi_jumps *jumps) {
    const gmi_network *net = &jumps->points.graph->net;
    uint64_t elsewhere = jumps->expansions - jumps->crowded_expansions;
    uint64_t area = (uint64_t)net->width * (uint64_t)net->height;
    return jumps->crowded_expansions + jumps->wide_jumps > jumps->allowance + 2 * elsewhere ||
           jumps->reach + REACH_PER_EXPANSION * jumps->expansions > LEAST_REACH + area;
}

/* Now and then, decides whether to give up or to probe. GM_PAUSED if the search goes on. */
static gm_status review_jumps(gmi_jumps *jumps) {
    const gmi_tuning *tuning = &jumps->space->tuning;
    jumps->gave_up = jumps->expansions > tuning->jump_expansions ||
                     (tuning->jumps_avoid_crowds && tiles_would_be_faster(jumps));
    if (jumps->gave_up) return GM_OK;
    if (jumps->last || jumps_work(jumps) < jumps->probe_due) return GM_PAUSED;
    jumps->probe_due *= JUMP_PROBE_GROWTH;
    gm_status status =
        gmi_jumps_probe(jumps, jumps->goals.count + jumps_work(jumps) / WORK_PER_PROBED);
    return status == GM_OK ? GM_PAUSED : status == GM_UNREACHABLE ? GM_OK : status;
}

/* Reviews fall at fixed counts of expansions, so that pausing cannot change the plan. */
static gm_status search_jumps(gmi_jumps *jumps, gmi_budget *budget) {
    for (;;) {
        gm_status status = pay_for_jumps(jumps, budget);
        if (status != GM_OK || jumps->is_over) return status;
        uint32_t count = EXPANSIONS_PER_WORK - (uint32_t)(jumps->expansions % EXPANSIONS_PER_WORK);
        status = gmi_jumps_advance(jumps, budget->work_left < count ? 1 : count);
        if (status == GM_OK) jumps->gave_up = gmi_jumps_ran_out_of_keys(jumps);
        if (status == GM_PAUSED && jumps->expansions % EXPANSIONS_PER_WORK == 0)
            status = review_jumps(jumps);
        if (status == GM_NO_MEMORY) return status;
        jumps->is_over = status == GM_OK;
    }
}

/* As an engine runs, or GM_UNREACHABLE if hindrances bar the plan. */
static gm_status run_search_of_jumps(gmi_jumps *jumps, gmi_budget *budget, gmi_result *result) {
    bool goal_fits = jumps->goals.count > 0;
    gm_status status = goal_fits ? search_jumps(jumps, budget) : GM_OK;
    if (jumps->points.failed) return GM_NO_MEMORY;
    result->gave_up = jumps->gave_up;
    if (status != GM_OK || result->gave_up) return status;
    jumps->best = (gmi_best){.units = jumps->last ? jumps->ceiling : INFINITY, .fits = goal_fits};
    result->bests = &jumps->best;
    result->goal_fits = goal_fits;
    result->work = jumps->expansions / EXPANSIONS_PER_WORK + 1;
    if (!jumps->last) return GM_OK;
    result->path = &jumps->path;
    return write_jump_path(jumps, budget);
}

static gm_status run_jumps(void *state, gmi_budget *budget, gmi_result *result) {
    jumps_state *own = state;
    gm_status status = run_search_of_jumps(own->active, budget, result);
    if (status != GM_UNREACHABLE) return status;
    result->path = NULL;
    own->active = &own->hindered;
    status = begin_search_of_jumps(own->active, own->bare.space, own->bare.task);
    return status == GM_OK ? run_search_of_jumps(own->active, budget, result) : status;
}

static void release_search_of_jumps(gmi_jumps *jumps, const gm_allocator *allocator) {
    gmi_points_release(&jumps->points);
    gmi_fans_release(allocator, &jumps->fans);
    gmi_pace_release(allocator, &jumps->pace);
    gmi_table_release(allocator, &jumps->probed);
    gmi_path_release(allocator, &jumps->path);
    gmi_release(allocator, jumps->seeds.items);
    gmi_release(allocator, jumps->goals.items);
    gmi_release(allocator, jumps->queue.items.items);
    gmi_release(allocator, jumps->queue.later.items);
    gmi_release(allocator, jumps->probe_cells.items);
    gmi_release(allocator, jumps->route.items);
}

static void release_jumps(void *state, const gm_allocator *allocator) {
    jumps_state *own = state;
    release_search_of_jumps(&own->bare, allocator);
    release_search_of_jumps(&own->hindered, allocator);
}

const gmi_engine gmi_jumps_engine = {"jumps",     sizeof(jumps_state), jumps_apply,
                                     begin_jumps, run_jumps,           release_jumps};
