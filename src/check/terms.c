#include "check/terms.h"

#include "base/error.h"
#include "units/units.h"

#include <math.h>
#include <stdlib.h>

/* ---- Reading the query ---- */

typedef struct cells_in_layers {
    const gm_cell *cells;
    const int32_t *layers;
    size_t count;
} cells_in_layers;

typedef struct places_in_layers {
    const gm_place *places;
    const int32_t *layers;
    const double *costs;
    size_t count;
} places_in_layers;

static int32_t layer_of_item(const int32_t *layers, size_t index, int32_t otherwise) {
    return layers ? layers[index] : otherwise;
}

static uint64_t key_of_listed_cell(const void *items, size_t index) {
    const cells_in_layers *list = items;
    return gmi_cell_key(list->cells[index].x, list->cells[index].y,
                        layer_of_item(list->layers, index, GM_EVERY_LAYER));
}

static gm_status read_marks(gmi_plan_terms *terms, gm_contact contact, cells_in_layers list,
                            const char *what, gm_error *error) {
    if (list.count && !list.cells)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s is counted, but its list is NULL", what);
    for (size_t i = 0; i < list.count; i++) {
        gm_status status =
            gmi_map_check_cell(terms->map, list.cells[i].x, list.cells[i].y, what, error);
        if (!status && list.layers)
            status = gmi_map_check_layer(terms->map, list.layers[i], what, error);
        if (status) return status;
    }
    bool kept = gmi_lookup_fill(&terms->marks[contact], &terms->map->allocator, list.count,
                                key_of_listed_cell, &list);
    return kept ? GM_OK : GMI_NO_MEMORY(error);
}

static gm_status read_places(const gmi_plan_terms *terms, places_in_layers list, bool anywhere,
                             const char *what, gm_error *error) {
    if (list.count && !list.places)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s is counted, but its list is NULL", what);
    for (size_t i = 0; i < list.count; i++) {
        gm_place place = list.places[i];
        gm_status status =
            anywhere ? GM_OK : gmi_map_check_cell(terms->map, place.x, place.y, what, error);
        if (!status && list.layers)
            status = gmi_map_check_layer(terms->map, list.layers[i], what, error);
        if (status) return status;
        if (place.pose < GM_ANY_POSE || place.pose >= (int32_t)gm_piece_pose_count(terms->piece))
            return GMI_FAIL(error, GM_BAD_INPUT, "%s is in pose %d, which the piece does not have",
                            what, place.pose);
        if (list.costs && !(list.costs[i] >= 0 && list.costs[i] <= GM_MAX_COST))
            return GMI_FAIL(error, GM_BAD_INPUT, "%s must have a cost from 0 to 1e15", what);
    }
    return GM_OK;
}

static gm_status read_settings_of_query(const gmi_plan_terms *terms, gm_error *error) {
    const gm_query *query = &terms->query;
    if (query->within < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "within is %d: it must be 0 or more", query->within);
    if (!(query->tolerance >= 0 && query->angle_tolerance >= 0) || isnan(query->advance))
        return GMI_FAIL(error, GM_BAD_INPUT, "a tolerance or an advance must be 0 or more");
    if ((unsigned)query->metric > GM_HEX)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_metric", (int)query->metric);
    if (query->visit_count > GM_MAX_VISITS)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many places to visit: the limit is %d",
                        GM_MAX_VISITS);
    gmi_tally tally = gmi_tally_of(terms->piece, query->counters);
    int32_t wrong = gmi_tally_out_of_range(terms->piece, &tally);
    if (wrong >= 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "the starting value %d is out of range for '%s'",
                        tally.of[wrong], gm_piece_counter(terms->piece, (size_t)wrong)->name);
    const gm_units *units = query->units;
    if (!units) return GM_OK;
    if (units->width != terms->map->width || units->height != terms->map->height ||
        units->layers != terms->map->layers)
        return GMI_FAIL(error, GM_BAD_INPUT, "the units were made for a map of another size");
    if ((unsigned)query->friends > GM_STOP || (unsigned)query->enemies > GM_STOP)
        return GMI_FAIL(error, GM_BAD_INPUT, "friends or enemies is not a gm_contact");
    if (query->unit != GM_NO_UNIT && !gmi_units_find(units, query->unit))
        return GMI_FAIL(error, GM_BAD_INPUT, "there is no unit %d", query->unit);
    return GM_OK;
}

gm_status gmi_plan_terms_open(gmi_plan_terms *terms, const gm_map *map, const gm_piece *piece,
                              const gm_query *query, gm_error *error) {
    *terms = (gmi_plan_terms){.map = map, .piece = piece, .query = gm_query_defaults()};
    if (!query) return GM_OK;
    gm_query *ours = &terms->query;
    gm_status status = gmi_read_sized(ours, sizeof *ours, query, "gm_query", error);
    if (!status) status = read_settings_of_query(terms, error);
    static const char *const place_names[] = {"the start", "the goal", "the via", "the visit"};
    const places_in_layers places[] = {
        {ours->starts, ours->start_layers, ours->start_costs, ours->start_count},
        {ours->goals, ours->goal_layers, ours->goal_costs, ours->goal_count},
        {ours->via, ours->via_layers, NULL, ours->via_count},
        {ours->visits, ours->visit_layers, NULL, ours->visit_count}};
    for (int i = 0; i < 4 && !status; i++)
        status = read_places(terms, places[i], i == 1 && ours->lenient, place_names[i], error);
    static const char *const mark_names[] = {"the blocker", "the ally", "the stop"};
    const cells_in_layers marks[] = {{ours->blockers, ours->blocker_layers, ours->blocker_count},
                                     {ours->allies, ours->ally_layers, ours->ally_count},
                                     {ours->stops, ours->stop_layers, ours->stop_count}};
    for (int i = GM_BLOCK; i <= GM_STOP && !status; i++)
        status = read_marks(terms, (gm_contact)i, marks[i], mark_names[i], error);
    return status;
}

void gmi_plan_terms_close(gmi_plan_terms *terms) {
    for (int i = GM_BLOCK; i <= GM_STOP; i++)
        gmi_release(&terms->map->allocator, terms->marks[i].entries);
}

/* ---- Blockers, allies and stops ---- */

static bool finds_unit(const gm_query *query, gm_contact contact, gmi_region region, int32_t layer,
                       gm_cell *met) {
    gmi_mover mover = gmi_mover_of(query);
    for (gmi_region_run run; gmi_region_take_run(&region, &run);) {
        for (int32_t x = run.first; x <= run.last; x += 64) {
            uint64_t vacant = UINT64_MAX;
            gmi_units_clear_rows(query->units, &mover, contact, (gm_cell){x, run.y}, layer, 1,
                                 &vacant);
            uint64_t taken = ~vacant & gmi_bit_span(0, run.last - x);
            if (!taken) continue;
            *met = (gm_cell){x + gmi_lowest_bit(taken), run.y};
            return true;
        }
    }
    return false;
}

bool gmi_finds_contact(const gmi_plan_terms *terms, gm_contact contact, gmi_region region,
                       int32_t layer, gm_cell *met) {
    return gmi_region_meets(region, terms->marks[contact], GM_EVERY_LAYER, met) ||
           gmi_region_meets(region, terms->marks[contact], layer, met) ||
           (terms->query.units && finds_unit(&terms->query, contact, region, layer, met));
}

/* ---- Starts and goals ---- */

bool gmi_has_starts(const gmi_plan_terms *terms) {
    return terms->query.start_count || terms->query.start_grid;
}

bool gmi_has_goals(const gmi_plan_terms *terms) {
    return terms->query.goal_count || terms->query.goal_grid;
}

static bool is_in_layer(int32_t wanted, int32_t layer) {
    return wanted == GM_EVERY_LAYER || wanted == layer;
}

static double cost_in_grid(const gm_map *map, const double *grid, gm_place place, int32_t layer) {
    double cost = grid ? grid[gmi_map_index_in(map, place.x, place.y, layer)] : -1;
    return cost >= 0 && isfinite(cost) ? cost : -1;
}

static double cheaper_end(double least, const double *costs, size_t index) {
    double cost = costs ? costs[index] : 0;
    return least < 0 || cost < least ? cost : least;
}

double gmi_cost_to_start(const gmi_plan_terms *terms, gm_place place, int32_t layer) {
    const gm_query *query = &terms->query;
    double least = cost_in_grid(terms->map, query->start_grid, place, layer);
    for (size_t i = 0; i < query->start_count; i++) {
        gm_place start = query->starts[i];
        if (start.x == place.x && start.y == place.y &&
            (start.pose == GM_ANY_POSE || gmi_max(start.pose, 0) == place.pose) &&
            is_in_layer(layer_of_item(query->start_layers, i, 0), layer))
            least = cheaper_end(least, query->start_costs, i);
    }
    return least;
}

static bool is_within_range(gm_metric metric, int64_t range, gm_cell a, gm_cell b) {
    int64_t dx = (int64_t)a.x - b.x;
    int64_t dy = (int64_t)a.y - b.y;
    if (llabs(dy) > range) return false;
    if (metric == GM_MANHATTAN) return llabs(dx) + llabs(dy) <= range;
    if (metric == GM_CHEBYSHEV) return llabs(dx) <= range;
    if (metric == GM_EUCLID) return llabs(dx) <= range && dx * dx + dy * dy <= range * range;
    /* In half cells across, a step to another row covers one, and a step along a row two. */
    int64_t halves = llabs(2 * dx + (a.y & 1) - (b.y & 1));
    return halves + llabs(dy) <= 2 * range;
}

static bool covers_cell_near(const gmi_plan_terms *terms, gm_place place, int32_t layer,
                             gm_cell target, int32_t within) {
    gmi_region body = gmi_region_under(terms->piece, place);
    if (within == 0) return gmi_region_has(body, target);
    for (gmi_region_run run; gmi_region_take_run(&body, &run);) {
        gm_cell cell = {gmi_max(run.first, gmi_min(run.last, target.x)), run.y};
        if (!is_within_range(terms->query.metric, within, cell, target)) continue;
        if (!terms->query.sight) return true;
        for (cell.x = run.first; cell.x <= run.last; cell.x++)
            if (is_within_range(terms->query.metric, within, cell, target) &&
                gm_map_sees(terms->map, cell, target, layer))
                return true;
    }
    return false;
}

static bool meets_place(const gmi_plan_terms *terms, gm_place place, int32_t layer, gm_place goal,
                        int32_t within) {
    const gm_query *query = &terms->query;
    const double slack = 1e-9; /* a tolerance in metres seldom divides into whole cells exactly */
    if (!gmi_map_has(terms->map, goal.x, goal.y)) return false;
    if (goal.pose == GM_BARE)
        return covers_cell_near(terms, place, layer, (gm_cell){goal.x, goal.y}, within);
    if (hypot(place.x - goal.x, place.y - goal.y) > query->tolerance + slack) return false;
    if (goal.pose == GM_ANY_POSE || goal.pose == place.pose) return true;
    const gm_pose *wanted = gm_piece_pose(terms->piece, (size_t)goal.pose);
    const gm_pose *held = gm_piece_pose(terms->piece, (size_t)place.pose);
    return query->angle_tolerance > 0 && wanted->has_angle && held->has_angle &&
           fabs(remainder(wanted->angle - held->angle, 360)) <= query->angle_tolerance + slack;
}

double gmi_cost_to_end(const gmi_plan_terms *terms, gm_place place, int32_t layer) {
    const gm_query *query = &terms->query;
    double least = cost_in_grid(terms->map, query->goal_grid, place, layer);
    for (size_t i = 0; i < query->goal_count; i++)
        if (is_in_layer(layer_of_item(query->goal_layers, i, GM_EVERY_LAYER), layer) &&
            meets_place(terms, place, layer, query->goals[i], query->within))
            least = cheaper_end(least, query->goal_costs, i);
    return least;
}

void gmi_run_errands(const gmi_plan_terms *terms, gm_place place, int32_t layer,
                     gmi_errands *errands) {
    const gm_query *query = &terms->query;
    gm_cell ally = {0, 0};
    if ((!query->via_count && !query->visit_count) ||
        gmi_finds_contact(terms, GM_PASS, gmi_region_under(terms->piece, place), layer, &ally))
        return;
    while (errands->vias < query->via_count &&
           is_in_layer(layer_of_item(query->via_layers, errands->vias, GM_EVERY_LAYER), layer) &&
           meets_place(terms, place, layer, query->via[errands->vias], 0))
        errands->vias++;
    for (size_t i = 0; i < query->visit_count; i++)
        if (is_in_layer(layer_of_item(query->visit_layers, i, GM_EVERY_LAYER), layer) &&
            meets_place(terms, place, layer, query->visits[i], 0))
            errands->visits |= 1U << i;
}
