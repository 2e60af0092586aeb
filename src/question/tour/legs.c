/* legs.c: the searches of a tour, each from some states to one waypoint. */
#include "question/tour/legs.h"

bool gmi_tour_add_seed(gmi_tour *tour, gmi_node node, double cost) {
    return gmi_state_places_add(tour->allocator, &tour->seeds,
                                (gm_place){node.x, node.y, node.plane}, gmi_layer_z(node.layer),
                                gmi_layer_values(node.layer), cost);
}

/* Seeds that all cost the same then have no costs, which lets the fastest engines take them. */
static gmi_places places_of_seeds(gmi_tour *tour) {
    const gmi_state_places *seeds = &tour->seeds;
    double *costs = seeds->costs.items;
    double least = INFINITY;
    bool differ = false;
    for (size_t i = 0; i < seeds->costs.count; i++) least = fmin(least, costs[i]);
    for (size_t i = 0; i < seeds->costs.count; i++) {
        costs[i] = gmi_tidy_cost(costs[i] - least);
        differ |= costs[i] > 0;
    }
    tour->paid = least;
    return (gmi_places){.items = seeds->places.items,
                        .count = seeds->places.count,
                        .costs = differ ? costs : NULL,
                        .zs = seeds->zs.items,
                        .values = seeds->values.items};
}

gmi_task gmi_tour_task(gmi_tour *tour, int32_t waypoint, double limit) {
    gmi_task task = {.seeds = tour->whole.seeds,
                     .goals = tour->whole.goals,
                     .start_values = tour->whole.start_values,
                     .want = GMI_WANT_LABELS};
    tour->paid = 0;
    if (tour->seeds.places.count) task.seeds = places_of_seeds(tour);
    if (waypoint != GMI_TOUR_END)
        task.goals = (gmi_places){.items = tour->all.places.items + waypoint,
                                  .zs = tour->all.zs.items + waypoint,
                                  .count = 1,
                                  .are_goals = true,
                                  .unconditional = true,
                                  .tolerance = task.goals.tolerance,
                                  .angle_tolerance = task.goals.angle_tolerance};
    task.max_cost = limit < INFINITY ? fmax(gmi_tidy_cost(limit - tour->paid), 0) : -1;
    return task;
}

gm_status gmi_tour_run_task(gmi_tour *tour, const gmi_task *task, gmi_budget *budget) {
    gmi_search *search = &tour->route->search;
    gm_status status = tour->is_searching ? GM_OK : gmi_search_begin(search, tour->query, task);
    if (status == GM_OK) status = gmi_search_run(search, budget);
    tour->is_searching = status == GM_PAUSED;
    return status;
}
