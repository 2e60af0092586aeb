#include "output/marks.h"

#include "base/fail.h"

#include <stdlib.h>

static void mark_cells(const marker *pen, mark kind, const gm_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) pen->visit(pen->context, kind, cells[i].x, cells[i].y);
}

/* With no one pose to go by, only the position is marked. */
static void mark_footprint(const marker *pen, mark kind, const gm_piece *piece, gm_place place) {
    if (!piece || place.pose < 0) {
        pen->visit(pen->context, kind, place.x, place.y);
        return;
    }
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    for (size_t i = 0; i < pose->cell_count; i++)
        pen->visit(pen->context, kind, place.x + pose->cells[i].x, place.y + pose->cells[i].y);
}

static void mark_move(const marker *pen, const gm_piece *piece, gm_place from,
                      const gm_plan_move *made) {
    const gm_move *move = made->move == GM_LINK ? NULL : gm_piece_move(piece, (size_t)made->move);
    if (move && move->kind != GM_PLAIN) {
        int32_t steps =
            move->dx ? (made->to.x - from.x) / move->dx : (made->to.y - from.y) / move->dy;
        for (int32_t i = 1; i < steps; i++) {
            gm_place passed = {from.x + i * move->dx, from.y + i * move->dy, move->to};
            pen->visit(pen->context, MARK_CROSSED, passed.x, passed.y);
            if (pen->with_trail) mark_footprint(pen, MARK_COVERED, piece, passed);
        }
    }
    pen->visit(pen->context, MARK_LANDING, made->to.x, made->to.y);
    if (pen->with_trail) mark_footprint(pen, MARK_COVERED, piece, made->to);
}

static bool meets(const gm_piece *piece, gm_place end, gm_place goal) {
    if (goal.pose != GM_BARE)
        return goal.x == end.x && goal.y == end.y && (goal.pose < 0 || goal.pose == end.pose);
    const gm_pose *pose = gm_piece_pose(piece, (size_t)end.pose);
    for (size_t i = 0; i < pose->cell_count; i++)
        if (end.x + pose->cells[i].x == goal.x && end.y + pose->cells[i].y == goal.y) return true;
    return false;
}

static void mark_plan(const marker *pen, const gm_scene *scene) {
    gm_place at = gm_plan_start(scene->plan);
    mark_footprint(pen, MARK_START, scene->piece, at);
    const gm_plan_move *moves = gm_plan_moves(scene->plan);
    for (size_t i = 0; i < gm_plan_length(scene->plan); i++) {
        mark_move(pen, scene->piece, at, &moves[i]);
        at = moves[i].to;
    }
    bool on_goal = false;
    for (size_t i = 0; i < scene->query->goal_count && !on_goal; i++)
        on_goal = meets(scene->piece, at, scene->query->goals[i]);
    mark_footprint(pen, on_goal ? MARK_GOAL : MARK_NEAREST, scene->piece, at);
}

static void mark_links(const marker *pen, const gm_map *map) {
    size_t count = gm_map_links(map, NULL, 0);
    gm_link *links = allocate(count, sizeof *links);
    gm_map_links(map, links, count);
    for (size_t i = 0; i < count; i++) {
        mark_cells(pen, MARK_LINK, &links[i].from, 1);
        mark_cells(pen, MARK_LINK, &links[i].to, 1);
    }
    free(links);
}

void visit_marks(const gm_scene *scene, const marker *pen) {
    const gm_query *query = scene->query;
    mark_links(pen, scene->map);
    mark_cells(pen, MARK_STOP, query->stops, query->stop_count);
    mark_cells(pen, MARK_ALLY, query->allies, query->ally_count);
    mark_cells(pen, MARK_BLOCKER, query->blockers, query->blocker_count);
    mark_cells(pen, MARK_OBSTACLE, scene->obstacles, scene->obstacle_count);
    for (size_t i = 0; i < query->start_count; i++) {
        gm_place start = query->starts[i];
        if (start.pose == GM_BARE) start.pose = 0;
        mark_footprint(pen, MARK_START, scene->plan ? NULL : scene->piece, start);
    }
    for (size_t i = 0; i < query->goal_count; i++)
        mark_footprint(pen, MARK_GOAL, scene->piece, query->goals[i]);
    if (scene->plan) mark_plan(pen, scene);
}
