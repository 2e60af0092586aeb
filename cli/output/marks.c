#include "output/marks.h"

#include "base/fail.h"

#include <stdlib.h>

static bool in_layer(const marker *pen, int32_t layer) {
    return pen->layer < 0 || layer < 0 || layer == pen->layer;
}

/* `layers` may be NULL, for every layer. */
static void mark_cells(const marker *pen, mark kind, const gm_cell *cells, const int32_t *layers,
                       size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!layers || in_layer(pen, layers[i]))
            pen->visit(pen->context, kind, cells[i].x, cells[i].y);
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

static void mark_places(const marker *pen, mark kind, const gm_piece *piece, const gm_place *places,
                        const int32_t *layers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gm_place place = places[i];
        int32_t unsaid = kind == MARK_START ? 0 : GM_EVERY_LAYER;
        if (kind == MARK_START && place.pose == GM_BARE) place.pose = 0;
        if (in_layer(pen, layers ? layers[i] : unsaid)) mark_footprint(pen, kind, piece, place);
    }
}

static void mark_plan(const marker *pen, const gm_scene *scene) {
    const gm_plan *plan = scene->plan;
    gm_state at = gm_plan_state(plan, 0);
    mark_places(pen, MARK_START, scene->piece, &at.place, &at.layer, 1);
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        gm_place from = at.place;
        at = gm_plan_state(plan, i + 1);
        if (in_layer(pen, at.layer)) mark_move(pen, scene->piece, from, &gm_plan_moves(plan)[i]);
    }
    for (size_t i = 0; i < scene->waypoint_count; i++) {
        gm_state waypoint = gm_plan_state(plan, scene->waypoints[i]);
        mark_places(pen, MARK_WAYPOINT, NULL, &waypoint.place, &waypoint.layer, 1);
    }
    const gm_query *query = scene->query;
    bool on_goal = false;
    for (size_t i = 0; i < query->goal_count && !on_goal; i++)
        on_goal =
            meets(scene->piece, at.place, query->goals[i]) &&
            (!query->goal_layers || query->goal_layers[i] < 0 || query->goal_layers[i] == at.layer);
    mark_places(pen, on_goal ? MARK_GOAL : MARK_NEAREST, scene->piece, &at.place, &at.layer, 1);
}

static void mark_links(const marker *pen, const gm_map *map) {
    size_t count = gm_map_links(map, NULL, 0);
    gm_link *links = allocate(count, sizeof *links);
    int32_t(*layers)[2] = allocate(count, sizeof *layers);
    gm_map_links(map, links, count);
    gm_map_link_layers(map, layers, count);
    for (size_t i = 0; i < count; i++)
        mark_cells(pen, MARK_LINK, (gm_cell[]){links[i].from, links[i].to}, layers[i], 2);
    free(links);
    free(layers);
}

void visit_marks(const gm_scene *scene, const marker *pen) {
    const gm_query *query = scene->query;
    const gm_piece *piece = scene->piece;
    mark_links(pen, scene->map);
    mark_cells(pen, MARK_STOP, query->stops, query->stop_layers, query->stop_count);
    mark_cells(pen, MARK_ALLY, query->allies, query->ally_layers, query->ally_count);
    mark_cells(pen, MARK_BLOCKER, query->blockers, query->blocker_layers, query->blocker_count);
    mark_cells(pen, MARK_OBSTACLE, scene->obstacles, scene->obstacle_layers, scene->obstacle_count);
    mark_places(pen, MARK_START, scene->plan ? NULL : piece, query->starts, query->start_layers,
                query->start_count);
    mark_places(pen, MARK_VIA, piece, query->via, query->via_layers, query->via_count);
    mark_places(pen, MARK_VIA, piece, query->visits, query->visit_layers, query->visit_count);
    mark_places(pen, MARK_GOAL, piece, query->goals, query->goal_layers, query->goal_count);
    if (scene->plan) mark_plan(pen, scene);
}
