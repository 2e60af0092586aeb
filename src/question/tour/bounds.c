/* bounds.c: what a tour must cost at least, and what a greedy one costs. */
#include "question/tour/legs.h"

/* A row of `least` has a column for each visit, then these. */
enum { TO_NEXT_VIA, TO_GOALS, FURTHER_COLUMNS };

static double *least_from(const gmi_tour *tour, int32_t from) {
    return tour->least + (size_t)from * (size_t)(tour->visits + FURTHER_COLUMNS);
}

/* The via that follows a via or the starts directly; GMI_TOUR_END after the last, or a visit. */
static int32_t via_after(const gmi_tour *tour, int32_t from) {
    int32_t next = from == tour->waypoints ? tour->visits : from + 1;
    return from >= tour->visits && next < tour->waypoints ? next : GMI_TOUR_END;
}

/* A plan with no goal ends with its last waypoint, and one that may end short of its goal, or is
 * asked about each, is bounded by no way to it. */
static bool is_bound_for_goals(const gmi_tour *tour) {
    return !gmi_task_floods(&tour->whole) && !tour->whole.keeps_range && !tour->whole.each_goal;
}

static gmi_task task_to_several(gmi_tour *tour, const gmi_state_places *list, double limit) {
    gmi_task task = gmi_tour_task(tour, 0, limit);
    task.goals.items = list->places.items;
    task.goals.zs = list->zs.items;
    task.goals.count = list->places.count;
    task.each_goal = true;
    return task;
}

gm_status gmi_tour_check_fits(gmi_tour *tour, gmi_budget *budget) {
    const gmi_result *result = &tour->route->search.result;
    for (; tour->turn < 1U + is_bound_for_goals(tour); tour->turn++) {
        gmi_task task = tour->turn ? gmi_tour_task(tour, GMI_TOUR_END, 0)
                                   : task_to_several(tour, &tour->all, 0);
        gm_status status = gmi_tour_run_task(tour, &task, budget);
        if (status != GM_OK) return status;
        for (int32_t i = 0; !tour->turn && i < tour->waypoints; i++)
            if (!result->bests[i].fits) return GM_GOAL_BLOCKED;
        if (tour->turn && !result->goal_fits) return GM_GOAL_BLOCKED;
    }
    return GM_OK;
}

/* Makes `seeds` every placement that meets a waypoint. */
static bool seed_waypoint(gmi_tour *tour, int32_t waypoint) {
    const gmi_graph *graph = tour->route->search.result.graph;
    gmi_places places = gmi_tour_task(tour, waypoint, 0).goals;
    for (int32_t pose = 0; pose < graph->net.poses; pose++) {
        gm_rect box = gmi_place_box(graph, &places, 0, pose);
        for (int32_t y = box.y; y < box.y + box.height; y++) {
            for (int32_t x = box.x; x < box.x + box.width; x += 64) {
                uint64_t bits = 0;
                gmi_place_rows(graph, &places, 0, pose, (gm_cell){x, y}, 1, &bits);
                for (bits &= gmi_bit_span(0, box.x + box.width - 1 - x); bits; bits &= bits - 1)
                    if (!gmi_state_places_add(tour->allocator, &tour->seeds,
                                              (gm_place){x + gmi_lowest_bit(bits), y, pose},
                                              places.zs[0], 0, 0))
                        return false;
            }
        }
    }
    return true;
}

static bool list_next_waypoints(gmi_tour *tour, int32_t from) {
    gmi_state_places_empty(&tour->goals);
    for (int32_t i = 0; i <= tour->visits; i++) {
        int32_t next = i < tour->visits ? i : via_after(tour, from);
        if (next != GMI_TOUR_END &&
            !gmi_state_places_add(tour->allocator, &tour->goals, tour->all.places.items[next],
                                  tour->all.zs.items[next], 0, 0))
            return false;
    }
    return true;
}

/* Fills the columns of the waypoints in a row of `least`, or else the column of the goals. */
static gm_status measure_from(gmi_tour *tour, int32_t from, bool to_goals, gmi_budget *budget) {
    gmi_route *route = tour->route;
    gmi_task task = {0};
    if (!tour->is_searching) {
        gmi_state_places_empty(&tour->seeds);
        if ((from < tour->waypoints && !seed_waypoint(tour, from)) ||
            !list_next_waypoints(tour, from))
            return GM_NO_MEMORY;
        bool may_be_last = from < tour->visits || from == tour->waypoints - 1;
        if (to_goals ? !may_be_last || !is_bound_for_goals(tour) : !tour->goals.places.count)
            return GM_OK;
        task = to_goals ? gmi_tour_task(tour, GMI_TOUR_END, tour->limit)
                        : task_to_several(tour, &tour->goals, tour->limit);
        if (to_goals) task.want = GMI_WANT_COST;
    }
    gm_status status = gmi_tour_run_task(tour, &task, budget);
    double *least = least_from(tour, from) + (to_goals ? tour->visits + TO_GOALS : 0);
    for (size_t i = 0; status == GM_OK && i < (to_goals ? 1 : tour->goals.places.count); i++) {
        bool met = route->search.result.bests[i].units < INFINITY;
        least[i] = met ? gmi_result_cost(&route->search.result, i, &route->trace) : INFINITY;
        if (least[i] < 0) return GM_NO_MEMORY;
    }
    return status;
}

gm_status gmi_tour_measure(gmi_tour *tour, gmi_budget *budget) {
    size_t rows = (size_t)tour->waypoints + 1;
    if (gm_piece_counter_count(gmi_search_scene(&tour->route->search)->piece)) return GM_OK;
    if (!tour->least)
        tour->least = gmi_allocate_zeroed(
            tour->allocator, rows, (size_t)(tour->visits + FURTHER_COLUMNS) * sizeof(double));
    if (!tour->least) return GM_NO_MEMORY;
    for (; tour->turn < 2 * rows; tour->turn++) {
        gm_status status = measure_from(tour, (int32_t)(tour->turn / 2), tour->turn % 2, budget);
        if (status != GM_OK) return status;
    }
    return GM_OK;
}

double gmi_tour_least_leg(const gmi_tour *tour, int32_t from, int32_t to) {
    if (!tour->least) return 0;
    if (to < tour->visits)
        return least_from(tour, from)[to == GMI_TOUR_END ? tour->visits + TO_GOALS : to];
    return to == via_after(tour, from) ? least_from(tour, from)[tour->visits + TO_NEXT_VIA] : 0;
}

/* The least for the visits that are left, and then the goals. `table` has all larger sets. */
static double least_for_visits(const gmi_tour *tour, uint32_t visited, int32_t last) {
    const double *legs = least_from(tour, last);
    uint32_t left = ~visited & ((1U << tour->visits) - 1);
    double least = left ? INFINITY : legs[tour->visits + TO_GOALS];
    for (; left; left &= left - 1) {
        int next = gmi_lowest_bit(left);
        double cost =
            legs[next] +
            tour->table[(size_t)(visited | 1U << next) * (size_t)tour->visits + (size_t)next];
        if (cost < least) least = cost;
    }
    return least;
}

gm_status gmi_tour_tabulate(gmi_tour *tour, gmi_budget *budget) {
    size_t sets = (size_t)1 << tour->visits;
    int32_t via = tour->waypoints - tour->visits;
    if (!tour->least) return GM_OK;
    if (!tour->table) {
        tour->chain = gmi_allocate_zeroed(tour->allocator, (size_t)via + 1, sizeof(double));
        tour->table = gmi_allocate(tour->allocator, sets, (size_t)tour->visits * sizeof(double));
        if (!tour->chain || !tour->table) return GM_NO_MEMORY;
        for (int32_t i = via - 1, from = tour->waypoints - 1; i >= 0; i--, from--)
            tour->chain[i] =
                tour->chain[i + 1] + gmi_tour_least_leg(tour, from, via_after(tour, from));
    }
    for (; tour->turn < sets; tour->turn++) {
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        uint32_t visited = (uint32_t)(sets - 1 - tour->turn);
        for (uint32_t lasts = visited; lasts; lasts &= lasts - 1)
            tour->table[(size_t)visited * (size_t)tour->visits + (size_t)gmi_lowest_bit(lasts)] =
                least_for_visits(tour, visited, gmi_lowest_bit(lasts));
    }
    return GM_OK;
}

double gmi_tour_least_rest(const gmi_tour *tour, gmi_tour_group group, int32_t last) {
    if (!tour->least) return 0;
    double visits = last < tour->visits
                        ? tour->table[(size_t)group.visited * (size_t)tour->visits + (size_t)last]
                        : least_for_visits(tour, group.visited, last);
    int32_t next = gmi_tour_waypoint(tour, group, tour->visits);
    double via =
        next == GMI_TOUR_END ? 0 : gmi_tour_least_leg(tour, last, next) + tour->chain[group.via];
    return fmax(visits, via);
}

static int32_t most_promising(const gmi_tour *tour) {
    int32_t best = GMI_TOUR_END;
    double least = INFINITY;
    for (int32_t choice = 0; choice <= tour->visits; choice++) {
        int32_t next = gmi_tour_waypoint(tour, tour->guess, choice);
        if (next == GMI_TOUR_END) continue;
        double cost = gmi_tour_least_leg(tour, tour->guessed.waypoint, next) +
                      gmi_tour_least_rest(tour, gmi_tour_after(tour, tour->guess, next), next);
        if (best != GMI_TOUR_END && cost >= least) continue;
        best = next;
        least = cost;
    }
    return best;
}

/* A greedy tour that gets stuck leaves the limit as it was. */
gm_status gmi_tour_guess(gmi_tour *tour, gmi_budget *budget) {
    gmi_route *route = tour->route;
    if (tour->whole.keeps_range || tour->whole.each_goal) return GM_OK;
    for (;;) {
        int32_t next = most_promising(tour);
        if (next == GMI_TOUR_END && gmi_task_floods(&tour->whole)) break;
        gmi_task task = {0};
        if (!tour->is_searching) {
            gmi_state_places_empty(&tour->seeds);
            if (tour->guessed.waypoint < tour->waypoints &&
                !gmi_tour_add_seed(tour, tour->states.nodes.items[tour->guessed.state],
                                   tour->guessed.cost))
                return GM_NO_MEMORY;
            task = gmi_tour_task(tour, next, tour->limit);
            task.want = GMI_WANT_PATH;
        }
        gm_status status = gmi_tour_run_task(tour, &task, budget);
        if (status != GM_OK || gmi_result_status(&route->search.result) != GM_OK) return status;
        const gmi_path *path = gmi_result_path(&route->search.result, 0, &route->trace);
        if (!path) return GM_NO_MEMORY;
        tour->guessed.cost += path->cost;
        if (next == GMI_TOUR_END) break;
        tour->guessed.waypoint = next;
        tour->guessed.state = gmi_node_set_add(tour->allocator, &tour->states,
                                               gmi_path_node(path, path->moves.count));
        if (tour->guessed.state < 0) return GM_NO_MEMORY;
        tour->guess = gmi_tour_after(tour, tour->guess, next);
    }
    tour->limit = fmin(tour->limit, gmi_tour_loosen(tour->guessed.cost));
    return GM_OK;
}
