/* route.c: turns places into positions, and waypoints into moves. */
#include "search/jumps/route.h"

const char *gmi_why_not_stepping(gmi_points *points, gmi_cache *cache, const gmi_task *task) {
    if ((task->want == GMI_WANT_LABELS && !task->costs_suffice) || task->seeds.are_goals ||
        gmi_task_floods(task))
        return "the question needs labels";
    if (gmi_task_has_extras(task)) return "starts or goals have costs";
    if (task->seeds.everywhere || task->goals.everywhere) return "there are many starts or goals";
    return gmi_points_adopt(points, cache) ? NULL
                                           : "the piece does not just step to its neighbours";
}

size_t gmi_count_ends(const gmi_graph *graph, const gmi_places *places, size_t most) {
    uint64_t count = 0;
    for (size_t i = 0; i < places->count && count <= most; i++) {
        gm_rect box = gmi_place_box(graph, places, i, 0);
        count += box.width > 0 && box.height > 0 ? (uint64_t)box.width * (uint64_t)box.height : 1;
    }
    return count <= most ? (size_t)count : most + 1;
}

static bool list_row(gmi_points *points, const gmi_places *places, size_t index, gm_cell first,
                     gmi_cell_list *cells) {
    uint64_t row = 0;
    gmi_place_rows(points->graph, places, index, 0, first, 1, &row);
    for (; row; row &= row - 1) {
        gm_cell cell = {first.x + gmi_lowest_bit(row), first.y};
        if (cell.x >= points->graph->net.width) break;
        gmi_location where = gmi_locate(points, cell);
        const gmi_point_block *block = gmi_block_at(points, where);
        if (gmi_bit_at(places->are_goals ? block->ends : block->fits, where) &&
            !GMI_PUSH(points->allocator, *cells, cell))
            return false;
    }
    return true;
}

bool gmi_list_ends(gmi_points *points, const gmi_places *places, size_t first, size_t count,
                   gmi_cell_list *cells) {
    cells->count = 0;
    for (size_t i = first; i < first + count; i++) {
        gm_rect box = gmi_place_box(points->graph, places, i, 0);
        for (int32_t y = box.y; y < box.y + box.height; y++)
            for (int32_t x = box.x; x < box.x + box.width; x += 64)
                if (!list_row(points, places, i, (gm_cell){x, y}, cells)) return false;
    }
    return !points->failed;
}

void gmi_route_reverse(gmi_waypoint *waypoints, size_t count) {
    for (size_t low = 0; low + 1 < count; low++) {
        gmi_waypoint waypoint = waypoints[low];
        waypoints[low] = waypoints[--count];
        waypoints[count] = waypoint;
    }
}

typedef struct follower {
    gmi_points *points;
    gmi_path *path; /* NULL if only the cost is wanted */
    gm_cell at;
    double *units; /* a cursor's */
} follower;

static bool repeat_move(follower *job, const gmi_edge *edge, double units, int32_t count) {
    gmi_path *path = job->path;
    gm_cell from = job->at;
    job->units[edge->is_root] += units * count;
    job->at = (gm_cell){from.x + edge->dx * count, from.y + edge->dy * count};
    if (!path || !count) return true;
    if (!GMI_RESERVE(job->points->allocator, path->moves, path->moves.count + (size_t)count))
        return false;
    gm_plan_move move = gmi_path_move(&job->points->graph->net, edge->move, units, edge->is_root);
    gm_plan_move *moves = path->moves.items + path->moves.count;
    for (int32_t i = 0; i < count; i++) {
        moves[i] = move;
        moves[i].to.x = from.x + edge->dx * (i + 1);
        moves[i].to.y = from.y + edge->dy * (i + 1);
    }
    path->moves.count += (size_t)count;
    return true;
}

static bool follow_link(follower *job, gm_cell to) {
    const gmi_graph *graph = job->points->graph;
    const gmi_arc *arc = graph->departures.items;
    /* Links with the same ends are in order of weight. */
    arc += gmi_arcs_from(arc, graph->departures.count, false, job->at);
    while (arc->to.x != to.x || arc->to.y != to.y) arc++;
    gmi_edge edge = {
        .dx = to.x - job->at.x, .dy = to.y - job->at.y, .move = GM_LINK, .is_root = arc->is_root};
    return repeat_move(job, &edge, arc->units, 1);
}

static bool follow_legs(follower *job, gmi_waypoint to) {
    const gmi_stepper *stepper = &job->points->stepper;
    gmi_legs legs = gmi_legs_between(stepper, job->at, to.cell);
    double price = gmi_points_price(job->points, to.cell);
    for (int i = 0; i < 2; i++) {
        int leg = to.approach == GMI_IN_REVERSE ? 1 - i : i;
        const gmi_edge *edge = &stepper->edges[legs.directions[leg]];
        if (!repeat_move(job, edge, edge->units * price, legs.steps[leg])) return false;
    }
    return true;
}

static size_t count_route_moves(const gmi_stepper *stepper, const gmi_jump_route *route) {
    size_t moves = 0;
    for (const gmi_waypoint *to = route->items + 1; to < route->items + route->count; to++) {
        gmi_legs legs = gmi_legs_between(stepper, to[-1].cell, to->cell);
        moves += to->approach == GMI_BY_LINK ? 1 : (size_t)(legs.steps[0] + legs.steps[1]);
    }
    return moves;
}

gm_status gmi_route_follow_on(gmi_points *points, const gmi_jump_route *route, bool wants_moves,
                              gmi_path *path, gmi_route_cursor *cursor, gmi_budget *budget) {
    follower job = {points, wants_moves ? path : NULL, route->items[cursor->followed].cell,
                    cursor->units};
    if (!cursor->followed) {
        path->start = (gmi_node){.x = job.at.x, .y = job.at.y};
        bool counts = wants_moves && gmi_budget_is_limited(budget);
        if (!gmi_path_make_room(points->allocator, path,
                                counts ? count_route_moves(&points->stepper, route) : 0, false))
            return GM_NO_MEMORY;
    }
    for (size_t paid = path->moves.count; cursor->followed + 1 < route->count;) {
        gmi_waypoint to = route->items[++cursor->followed];
        if (!(to.approach == GMI_BY_LINK ? follow_link(&job, to.cell) : follow_legs(&job, to)))
            return GM_NO_MEMORY;
        if (path->moves.count - paid < 16 * GMI_MOVES_IN_A_UNIT) continue;
        gm_status status =
            gmi_budget_spend(budget, (path->moves.count - paid) / GMI_MOVES_IN_A_UNIT);
        if (status != GM_OK) return status;
        paid = path->moves.count;
    }
    path->cost = gmi_scale_sum(&points->graph->net.scale, job.units[0], job.units[1]);
    return points->failed ? GM_NO_MEMORY : GM_OK;
}

bool gmi_route_follow(gmi_points *points, const gmi_jump_route *route, bool wants_moves,
                      gmi_path *path) {
    gmi_route_cursor cursor = {0};
    gmi_budget unlimited = {.work_left = UINT64_MAX};
    return gmi_route_follow_on(points, route, wants_moves, path, &cursor, &unlimited) == GM_OK;
}
