/* check.c: holds a plan to its query.
 *
 * Nothing in this folder uses the graph or the searches, so that a fault in them cannot hide
 * behind the same fault here. */
#include "base/error.h"
#include "check/replay.h"

typedef struct plan_audit {
    gmi_plan_terms terms;
    gmi_replay replay;
    gm_state start;
    const gm_state *states; /* after each move, or NULL */
    const gm_plan_move *moves;
    size_t count;
    double cost, start_cost;
} plan_audit;

static const char *name_of_pose(const plan_audit *audit, gm_place place) {
    return gm_piece_pose(audit->terms.piece, (size_t)place.pose)->name;
}

static gm_status audit_start(plan_audit *audit, gm_error *error) {
    const gmi_plan_terms *terms = &audit->terms;
    gm_state start = audit->start;
    if (start.place.pose == GM_BARE) start.place.pose = 0;
    if (!start.counters) start.counters = terms->query.counters;
    gm_status status = gmi_replay_start(&audit->replay, start, error);
    if (status) return status;
    if (gmi_has_starts(terms) || terms->query.counters) {
        gmi_tally wanted = gmi_tally_of(terms->piece, terms->query.counters);
        const gmi_tally *held = &audit->replay.readings.items[0].now.tally;
        int32_t other = gmi_tally_differs(&wanted, held);
        if (other >= 0)
            return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the plan begins with '%s' at %d, not %d",
                            gm_piece_counter(terms->piece, (size_t)other)->name, held->of[other],
                            wanted.of[other]);
    }
    if (gmi_has_starts(terms))
        audit->start_cost = gmi_cost_to_start(terms, start.place, start.layer);
    if (audit->start_cost >= 0) return GM_OK;
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the plan begins at " GMI_CELL ":%s, which is no start",
                    start.place.x, start.place.y, name_of_pose(audit, start.place));
}

/* With one such cost anywhere, no answer is promised to be exact. */
static bool has_inexact_costs(const gmi_plan_terms *terms) {
    const gm_map *map = terms->map;
    const gm_query *query = &terms->query;
    gmi_spread costs = map->own_spread;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(terms->piece, i)) != NULL; i++) {
        gmi_spread_add(&costs, move->cost);
        gmi_spread_add(&costs, move->climb);
        gmi_spread_add(&costs, move->descend);
        costs.inexact |= move->climb + move->descend > 0 && map->height_spread.inexact;
    }
    for (size_t i = 0; gm_piece_terrain(terms->piece, i); i++)
        gmi_spread_add(&costs, gm_piece_terrain(terms->piece, i)->cost);
    for (int32_t kind = 0; kind < map->kind_limit; kind++)
        if (map->counts[kind]) gmi_spread_add(&costs, map->kinds[kind].cost);
    for (size_t i = 0; i < map->links.count; i++) gmi_spread_add(&costs, map->links.items[i].cost);
    for (size_t i = 0; query->start_costs && i < query->start_count; i++)
        gmi_spread_add(&costs, query->start_costs[i]);
    for (size_t i = 0; query->goal_costs && i < query->goal_count; i++)
        gmi_spread_add(&costs, query->goal_costs[i]);
    return costs.inexact;
}

static gm_status audit_total(const plan_audit *audit, gmi_bill bill, double end_cost,
                             gm_error *error) {
    gmi_bill_charge(&bill, audit->start_cost, 1);
    gmi_bill_charge(&bill, end_cost, 1);
    bill.rounded = has_inexact_costs(&audit->terms);
    if (!gmi_bill_matches(&bill, audit->cost))
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the moves %scost %s in all, not %s",
                        audit->start_cost + end_cost > 0 ? "and the ends " : "",
                        gmi_bill_text(&bill).text, gmi_print_exact(audit->cost).text);
    if (!gmi_bill_is_too_large(&bill)) return GM_OK;
    return GMI_FAIL(error, GM_TOO_LARGE,
                    "the moves are legal, but their total cannot be checked exactly: %s is more "
                    "than 2^53 times the finest cost in it",
                    gmi_bill_text(&bill).text);
}

static gm_status audit_errands(const gm_query *query, gmi_errands errands, gm_error *error) {
    if (errands.vias < query->via_count)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the plan does not rest at the via " GMI_CELL "%s",
                        query->via[errands.vias].x, query->via[errands.vias].y,
                        errands.vias ? " after those before it" : "");
    for (size_t i = 0; i < query->visit_count; i++)
        if (!(errands.visits >> i & 1))
            return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the plan does not visit " GMI_CELL,
                            query->visits[i].x, query->visits[i].y);
    return GM_OK;
}

static gm_status audit_arrival(const plan_audit *audit, const gmi_plan_reading *reading,
                               gm_error *error) {
    const gmi_plan_terms *terms = &audit->terms;
    const gm_query *query = &terms->query;
    gmi_stance end = reading->now.stance;
    gm_status status = audit_errands(query, reading->errands, error);
    if (status) return status;
    double end_cost = gmi_has_goals(terms) ? gmi_cost_to_end(terms, end.place, end.layer) : 0;
    if (end_cost < 0)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN,
                        "the plan ends at " GMI_CELL ":%s, which meets no goal", end.place.x,
                        end.place.y, name_of_pose(audit, end.place));
    bool must_arrive =
        gmi_has_goals(terms) || query->visit_count || (gmi_has_starts(terms) && !query->nearest);
    int32_t unmet = gmi_tally_fails(&reading->now.tally, gm_piece_goal(terms->piece));
    if (must_arrive && unmet >= 0)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN,
                        "the plan ends with '%s' at %d, so the piece's 'goal if' does not hold",
                        gm_piece_counter(terms->piece, (size_t)unmet)->name,
                        reading->now.tally.of[unmet]);
    return audit_total(audit, reading->bill, end_cost, error);
}

static gm_status audit_end(const plan_audit *audit, const gmi_plan_reading *reading,
                           gm_error *error) {
    const gmi_plan_terms *terms = &audit->terms;
    const gm_query *query = &terms->query;
    gmi_stance end = reading->now.stance;
    gm_cell ally = {0, 0};
    bool on_ally = gmi_finds_contact(terms, GM_PASS, gmi_region_under(terms->piece, end.place),
                                     end.layer, &ally);
    /* A piece that cannot advance stays where it is, even on an ally. */
    if (on_ally && (audit->count || query->advance < 0))
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the plan ends on the ally at " GMI_CELL, ally.x,
                        ally.y);
    if (query->advance < 0) return audit_arrival(audit, reading, error);
    if (reading->bill.sum > query->advance && !gmi_bill_matches(&reading->bill, query->advance))
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the moves cost %s, but may advance only %s",
                        gmi_bill_text(&reading->bill).text, gmi_print_exact(query->advance).text);
    if (!on_ally && audit_arrival(audit, reading, NULL) == GM_OK) return GM_OK;
    return audit_total(audit, reading->bill, 0, error);
}

static gm_status audit_plan(plan_audit *audit, size_t *bad_move, gm_error *error) {
    if (!gmi_replay_open(&audit->replay, &audit->terms)) return GMI_NO_MEMORY(error);
    gm_status status = audit_start(audit, error);
    if (status) return status;
    for (size_t i = 0; i < audit->count; i++) {
        status = gmi_replay_move(&audit->replay, &audit->moves[i],
                                 audit->states ? &audit->states[i] : NULL, error);
        if (status == GM_OK) continue;
        if (status == GM_ILLEGAL_PLAN && bad_move) *bad_move = i;
        if (status != GM_NO_MEMORY) gmi_prefix(error, "move %zu: ", i + 1);
        return status;
    }
    const gmi_plan_readings *readings = &audit->replay.readings;
    for (size_t i = 1; i < readings->count; i++)
        if (audit_end(audit, &readings->items[i], NULL) == GM_OK) return GM_OK;
    return audit_end(audit, &readings->items[0], error);
}

static gm_status run_audit(const gm_map *map, const gm_piece *piece, const gm_query *query,
                           plan_audit *audit, size_t *bad_move, gm_error *error) {
    if (!map || !piece || (audit->count && !audit->moves))
        return GMI_FAIL(error, GM_BAD_INPUT, "the map, the piece or the moves are NULL");
    gm_status status = gmi_plan_terms_open(&audit->terms, map, piece, query, error);
    if (!status) status = audit_plan(audit, bad_move, error);
    gmi_replay_close(&audit->replay);
    gmi_plan_terms_close(&audit->terms);
    return status;
}

gm_status gm_plan_check(const gm_map *map, const gm_piece *piece, const gm_query *query,
                        gm_place start, const gm_plan_move *moves, size_t count, double cost,
                        size_t *bad_move, gm_error *error) {
    if (bad_move) *bad_move = count;
    plan_audit audit = {.start = {start, 0, NULL}, .moves = moves, .count = count, .cost = cost};
    return run_audit(map, piece, query, &audit, bad_move, error);
}

gm_status gm_plan_check_states(const gm_map *map, const gm_piece *piece, const gm_query *query,
                               const gm_state *states, const gm_plan_move *moves, size_t count,
                               double cost, size_t *bad_move, gm_error *error) {
    if (bad_move) *bad_move = count;
    if (!states) return GMI_FAIL(error, GM_BAD_INPUT, "the states are NULL");
    plan_audit audit = {
        .start = states[0], .states = states + 1, .moves = moves, .count = count, .cost = cost};
    return run_audit(map, piece, query, &audit, bad_move, error);
}
