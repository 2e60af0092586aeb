/* tour.c: takes a tour through its phases, and joins its legs. */
#include "question/tour/legs.h"

static bool list_waypoints(gmi_tour *tour, const gm_place *places, const int32_t *layers,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!gmi_state_places_add(tour->allocator, &tour->all, places[i],
                                  layers ? layers[i] : GM_EVERY_LAYER, 0, 0))
            return false;
    return true;
}

gmi_tour *gmi_tour_new(gmi_route *route, const gm_query *query, const gmi_task *task) {
    const gm_allocator *allocator = route->trace.allocator;
    gmi_tour *tour = gmi_allocate(allocator, 1, sizeof *tour);
    if (!tour) return NULL;
    *tour = (gmi_tour){.allocator = allocator,
                       .route = route,
                       .query = query,
                       .whole = *task,
                       .visits = (int32_t)query->visit_count,
                       .waypoints = (int32_t)(query->visit_count + query->via_count),
                       .limit = task->max_cost < 0 ? INFINITY : gmi_tour_loosen(task->max_cost)};
    tour->guessed.waypoint = tour->waypoints;
    if (list_waypoints(tour, query->visits, query->visit_layers, query->visit_count) &&
        list_waypoints(tour, query->via, query->via_layers, query->via_count))
        return tour;
    gmi_tour_free(tour);
    return NULL;
}

void gmi_tour_free(gmi_tour *tour) {
    if (!tour) return;
    const gm_allocator *allocator = tour->allocator;
    gmi_state_places_release(allocator, &tour->all);
    gmi_state_places_release(allocator, &tour->seeds);
    gmi_state_places_release(allocator, &tour->goals);
    void *blocks[] = {tour->least,
                      tour->chain,
                      tour->table,
                      tour->arrivals.items,
                      tour->groups.items,
                      tour->legs.items,
                      tour->leg_arrivals.items};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) gmi_release(allocator, blocks[i]);
    gmi_table_release(allocator, &tour->group_numbers);
    gmi_table_release(allocator, &tour->arrival_numbers);
    gmi_table_release(allocator, &tour->leg_numbers);
    gmi_node_set_release(allocator, &tour->states);
    gmi_path_release(allocator, &tour->backward);
    gmi_release(allocator, tour);
}

/* Makes the task's one goal a state. */
static bool aim_at_state(gmi_tour *tour, gmi_node node, gmi_task *task) {
    gmi_state_places *goals = &tour->goals;
    gmi_state_places_empty(goals);
    if (!gmi_state_places_add(tour->allocator, goals, (gm_place){node.x, node.y, node.plane},
                              gmi_layer_z(node.layer), gmi_layer_values(node.layer), 0))
        return false;
    task->goals = (gmi_places){.items = goals->places.items,
                               .zs = goals->zs.items,
                               .values = goals->values.items,
                               .count = 1,
                               .are_goals = true,
                               .unconditional = true};
    return true;
}

gm_status gmi_tour_search(gmi_tour *tour, gmi_budget *budget, gmi_task *last, double *paid) {
    static gm_status (*const phases[])(gmi_tour *, gmi_budget *) = {
        gmi_tour_check_fits, gmi_tour_measure, gmi_tour_tabulate, gmi_tour_guess, gmi_tour_expand};
    for (; tour->phase < sizeof phases / sizeof phases[0]; tour->phase++, tour->turn = 0) {
        gm_status status = phases[tour->phase](tour, budget);
        if (status != GM_OK) return status;
    }
    if (!gmi_tour_seed_group(tour, tour->group)) return GM_NO_MEMORY;
    double limit = tour->whole.max_cost < 0 ? INFINITY : tour->whole.max_cost;
    gmi_task leg = gmi_tour_task(tour, GMI_TOUR_END, limit);
    if (tour->paid > limit * (1 + 1e-12)) return GM_OVER_LIMIT;
    *paid = tour->paid;
    *last = tour->whole;
    last->seeds = leg.seeds;
    last->max_cost = leg.max_cost;
    if (!gmi_task_floods(last) || last->keeps_range || last->each_goal) return GM_OK;
    /* With no goal, the last leg is no move at all from the cheapest of those states. */
    size_t cheapest = 0;
    while (tour->seeds.costs.items[cheapest] > 0) cheapest++;
    gm_place end = tour->seeds.places.items[cheapest];
    gmi_layer layer =
        gmi_layer_of(tour->seeds.zs.items[cheapest], tour->seeds.values.items[cheapest]);
    return aim_at_state(tour, (gmi_node){end.x, end.y, end.pose, layer}, last) ? GM_OK
                                                                               : GM_NO_MEMORY;
}

static bool put_leg_before(gmi_tour *tour, const gmi_path *leg) {
    for (size_t i = leg->moves.count; i; i--)
        if (!gmi_path_append(tour->allocator, &tour->backward, leg->moves.items[i - 1],
                             gmi_path_node(leg, i)))
            return false;
    tour->backward.start = leg->start;
    return true;
}

bool gmi_tour_take_last_leg(gmi_tour *tour, const gmi_path *leg) {
    tour->backward.cost = gmi_tidy_cost(tour->paid + leg->cost);
    return put_leg_before(tour, leg);
}

static gm_status begin_leg_before(gmi_tour *tour) {
    const gmi_arrival *arrival = gmi_tour_arrival(tour, tour->group, tour->backward.start);
    tour->group = arrival->parent;
    if (!gmi_tour_seed_group(tour, tour->group)) return GM_NO_MEMORY;
    gmi_task task = gmi_tour_task(tour, arrival->waypoint, INFINITY);
    task.want = GMI_WANT_PATH;
    return aim_at_state(tour, tour->backward.start, &task)
               ? gmi_route_begin(tour->route, tour->query, task)
               : GM_NO_MEMORY;
}

gm_status gmi_tour_join_legs(gmi_tour *tour, gmi_budget *budget, const gmi_path **path) {
    while (tour->group || tour->is_searching) {
        gm_status status = tour->is_searching ? GM_OK : begin_leg_before(tour);
        if (status == GM_OK) status = gmi_route_run(tour->route, budget);
        tour->is_searching = status == GM_PAUSED;
        if (status != GM_OK) return status;
        if (!put_leg_before(tour, tour->route->path)) return GM_NO_MEMORY;
    }
    gmi_path_reverse_moves(&tour->backward);
    *path = &tour->backward;
    return GM_OK;
}
