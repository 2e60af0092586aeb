/* check.c: holds a plan to its query.
 *
 * Nothing in this folder uses the graph or the searches, so that a fault in them cannot hide
 * behind the same fault here. */
#include "base/error.h"
#include "check/replay.h"
#include "piece/number.h"

typedef struct plan_audit {
    const gm_map *map;
    const gm_piece *piece;
    gm_query query;
    gm_place start;
    gmi_lookup blockers, allies, stops;
    gmi_replay replay;
    gm_error *error;
} plan_audit;

/* ---- The query ---- */

static uint64_t key_of_listed_cell(const void *cells, size_t index) {
    gm_cell cell = ((const gm_cell *)cells)[index];
    return gmi_cell_key(cell.x, cell.y);
}

static gm_status audit_cells(const plan_audit *audit, const gm_cell *cells, size_t count,
                             const char *what, gmi_lookup *lookup) {
    if (count && !cells)
        return GMI_FAIL(audit->error, GM_BAD_INPUT, "%s is counted, but its list is NULL", what);
    for (size_t i = 0; i < count; i++) {
        gm_status status =
            gmi_map_check_cell(audit->map, cells[i].x, cells[i].y, what, audit->error);
        if (status) return status;
    }
    bool kept = gmi_lookup_fill(lookup, &audit->map->allocator, count, key_of_listed_cell, cells);
    return kept ? GM_OK : GMI_NO_MEMORY(audit->error);
}

static gm_status audit_places(const plan_audit *audit, const gm_place *places, size_t count,
                              const char *what) {
    if (count && !places)
        return GMI_FAIL(audit->error, GM_BAD_INPUT, "%s is counted, but its list is NULL", what);
    for (size_t i = 0; i < count; i++) {
        gm_place place = places[i];
        gm_status status = gmi_map_check_cell(audit->map, place.x, place.y, what, audit->error);
        if (status) return status;
        if (place.pose < GM_ANY_POSE || place.pose >= (int32_t)gm_piece_pose_count(audit->piece))
            return GMI_FAIL(audit->error, GM_BAD_INPUT,
                            "%s is in pose %d, which the piece does not have", what, place.pose);
    }
    return GM_OK;
}

static gm_status audit_query(plan_audit *audit, const gm_query *given) {
    gm_query *query = &audit->query;
    gm_status status = gmi_read_sized(query, sizeof *query, given, "gm_query", audit->error);
    if (!status && query->within < 0)
        status = GMI_FAIL(audit->error, GM_BAD_INPUT, "within is %d: it must be 0 or more",
                          query->within);
    if (!status) status = audit_places(audit, query->starts, query->start_count, "the start");
    if (!status) status = audit_places(audit, query->goals, query->goal_count, "the goal");
    if (!status)
        status = audit_cells(audit, query->blockers, query->blocker_count, "the blocker",
                             &audit->blockers);
    if (!status)
        status = audit_cells(audit, query->allies, query->ally_count, "the ally", &audit->allies);
    if (!status)
        status = audit_cells(audit, query->stops, query->stop_count, "the stop", &audit->stops);
    return status;
}

/* A bare `pattern` is read as a start is. */
static bool place_answers_to(gm_place place, gm_place pattern) {
    return place.x == pattern.x && place.y == pattern.y &&
           (pattern.pose == GM_ANY_POSE || place.pose == gmi_max(pattern.pose, 0));
}

static bool is_listed_start(const plan_audit *audit, gm_place place) {
    for (size_t i = 0; i < audit->query.start_count; i++)
        if (place_answers_to(place, audit->query.starts[i])) return true;
    return false;
}

static bool meets_listed_goal(const plan_audit *audit, gm_place place) {
    gmi_cell_patch body = gmi_patch_under(audit->piece, place);
    for (size_t i = 0; i < audit->query.goal_count; i++) {
        gm_place goal = audit->query.goals[i];
        if (goal.pose == GM_BARE
                ? gmi_patch_distance(body, (gm_cell){goal.x, goal.y}) <= audit->query.within
                : place_answers_to(place, goal))
            return true;
    }
    return false;
}

/* ---- The plan ---- */

static gm_status audit_start(plan_audit *audit) {
    gm_place start = audit->start;
    gm_status status = gmi_replay_start(&audit->replay, start, audit->error);
    if (status || !audit->query.start_count || is_listed_start(audit, start)) return status;
    return GMI_FAIL(audit->error, GM_ILLEGAL_PLAN, "the plan begins at %d,%d:%s, which is no start",
                    start.x, start.y, gm_piece_pose(audit->piece, (size_t)start.pose)->name);
}

static gm_status audit_move(plan_audit *audit, const gm_plan_move *move, gm_error *cause) {
    gm_place at = audit->replay.at.place;
    gm_cell stop = {0, 0};
    if (gmi_patch_meets(gmi_patch_under(audit->piece, at), audit->stops, &stop) &&
        !place_answers_to(at, audit->start) && !is_listed_start(audit, at))
        return GMI_FAIL(cause, GM_ILLEGAL_PLAN, "no move may leave the stop at %d,%d", stop.x,
                        stop.y);
    return gmi_replay_move(&audit->replay, move, cause);
}

static gm_status audit_end(const plan_audit *audit, double cost) {
    gm_place end = audit->replay.at.place;
    gm_cell ally = {0, 0};
    if (gmi_patch_meets(gmi_patch_under(audit->piece, end), audit->allies, &ally))
        return GMI_FAIL(audit->error, GM_ILLEGAL_PLAN, "the plan ends on the ally at %d,%d", ally.x,
                        ally.y);
    if (audit->query.goal_count && !meets_listed_goal(audit, end))
        return GMI_FAIL(audit->error, GM_ILLEGAL_PLAN,
                        "the plan ends at %d,%d:%s, which meets no goal", end.x, end.y,
                        gm_piece_pose(audit->piece, (size_t)end.pose)->name);
    if (gmi_bill_matches(&audit->replay.bill, cost)) return GM_OK;
    return GMI_FAIL(audit->error, GM_ILLEGAL_PLAN, "the moves cost %s in all, not %s",
                    gmi_bill_text(&audit->replay.bill).text, gmi_decimal_of(cost).text);
}

static gm_status audit_plan(plan_audit *audit, const gm_plan_move *moves, size_t count, double cost,
                            size_t *bad_move) {
    if (!gmi_replay_open(&audit->replay, audit->map, audit->piece, audit->blockers))
        return GMI_NO_MEMORY(audit->error);
    gm_status status = audit_start(audit);
    if (status) return status;
    gm_error cause;
    for (size_t i = 0; i < count; i++) {
        if (audit_move(audit, &moves[i], &cause) == GM_OK) continue;
        if (bad_move) *bad_move = i;
        return GMI_FAIL(audit->error, GM_ILLEGAL_PLAN, "move %zu: %.900s", i + 1, cause.message);
    }
    return audit_end(audit, cost);
}

gm_status gm_plan_check(const gm_map *map, const gm_piece *piece, const gm_query *query,
                        gm_place start, const gm_plan_move *moves, size_t count, double cost,
                        size_t *bad_move, gm_error *error) {
    if (bad_move) *bad_move = count;
    if (!map || !piece || (count && !moves))
        return GMI_FAIL(error, GM_BAD_INPUT, "the map, the piece or the moves are NULL");
    if (start.pose == GM_BARE) start.pose = 0;
    plan_audit audit = {
        .map = map, .piece = piece, .query = gm_query_defaults(), .start = start, .error = error};
    gm_status status = query ? audit_query(&audit, query) : GM_OK;
    if (!status) status = audit_plan(&audit, moves, count, cost, bad_move);
    gmi_replay_close(&audit.replay);
    gmi_release(&map->allocator, audit.blockers.entries);
    gmi_release(&map->allocator, audit.allies.entries);
    gmi_release(&map->allocator, audit.stops.entries);
    return status;
}
