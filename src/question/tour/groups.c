/* groups.c: expands the groups of a tour, in the order that they were made.
 *
 * A group is made from those with one waypoint fewer, so it is complete before its turn comes. With
 * several visits the same few states come up in many groups; the legs from those are searched once,
 * a state at a time, and remembered. */
#include "question/tour/legs.h"

enum { FEW_ARRIVALS_FOR_A_VISIT = 8 };

static uint64_t pair_key(uint32_t high, int32_t low) {
    return (uint64_t)high << 32 | (uint32_t)low;
}

const gmi_arrival *gmi_tour_arrival(const gmi_tour *tour, uint32_t group, gmi_node node) {
    uint64_t key = pair_key(group, gmi_node_set_find(&tour->states, node));
    return &tour->arrivals.items[gmi_table_find(&tour->arrival_numbers, key) - 1];
}

bool gmi_tour_seed_group(gmi_tour *tour, uint32_t group) {
    gmi_state_places_empty(&tour->seeds);
    for (uint32_t link = tour->groups.items[group].first_arrival; link;) {
        const gmi_arrival *arrival = &tour->arrivals.items[link - 1];
        if (!gmi_tour_add_seed(tour, tour->states.nodes.items[arrival->state], arrival->cost))
            return false;
        link = arrival->next;
    }
    return true;
}

/* Offers the group that follows the one in hand an arrival. */
static bool arrive(gmi_tour *tour, gmi_tour_group after, gmi_arrival arrival) {
    uint32_t *number =
        gmi_table_at(tour->allocator, &tour->group_numbers, pair_key(after.visited, after.via));
    if (!number || (!*number && !GMI_PUSH(tour->allocator, tour->groups, after))) return false;
    if (!*number) *number = (uint32_t)tour->groups.count - 1;
    gmi_tour_group *group = &tour->groups.items[*number];
    uint32_t *link =
        gmi_table_at(tour->allocator, &tour->arrival_numbers, pair_key(*number, arrival.state));
    if (!link) return false;
    arrival.parent = tour->group;
    arrival.next = *link ? tour->arrivals.items[*link - 1].next : group->first_arrival;
    if (*link) {
        if (arrival.cost < tour->arrivals.items[*link - 1].cost)
            tour->arrivals.items[*link - 1] = arrival;
        return true;
    }
    if (tour->arrivals.count == UINT32_MAX || !GMI_PUSH(tour->allocator, tour->arrivals, arrival))
        return false;
    *link = group->first_arrival = (uint32_t)tour->arrivals.count;
    group->size++;
    return true;
}

/* Searches from `seeds`, and adds to `leg_arrivals` each state at the waypoint within the limit. */
static gm_status search_leg(gmi_tour *tour, int32_t waypoint, double limit, gmi_budget *budget) {
    gmi_route *route = tour->route;
    gmi_task task = {0};
    if (!tour->is_searching) task = gmi_tour_task(tour, waypoint, limit);
    task.keeps_going = true;
    gm_status status = gmi_tour_run_task(tour, &task, budget);
    if (status != GM_OK) return status;
    const gmi_labels *labels = route->search.result.labels;
    gmi_labelled goal;
    double extra = 0;
    for (gmi_goal_cursor cursor = {0}; gmi_next_goal(labels, &cursor, &goal, &extra);) {
        double cost = gmi_labels_cost(labels, goal.node, &route->trace);
        gmi_arrival arrival = {.state = gmi_node_set_add(tour->allocator, &tour->states, goal.node),
                               .waypoint = waypoint,
                               .cost = gmi_tidy_cost(tour->paid + cost)};
        if (cost < 0 || arrival.state < 0 ||
            !GMI_PUSH(tour->allocator, tour->leg_arrivals, arrival))
            return GM_NO_MEMORY;
    }
    return GM_OK;
}

static gm_status arrive_by_leg(gmi_tour *tour, gmi_tour_group after, gmi_known_leg leg, double paid,
                               double limit) {
    for (size_t i = leg.first; i < leg.first + leg.count; i++) {
        gmi_arrival arrival = tour->leg_arrivals.items[i];
        arrival.cost = gmi_tidy_cost(arrival.cost + paid);
        if (arrival.cost <= limit && !arrive(tour, after, arrival)) return GM_NO_MEMORY;
    }
    return GM_OK;
}

static bool may_arrive(const gmi_tour *tour, const gmi_arrival *from, int32_t waypoint,
                       double limit) {
    double least = from->cost + gmi_tour_least_leg(tour, from->waypoint, waypoint);
    return least <= limit && least < INFINITY;
}

static gm_status expand_at_once(gmi_tour *tour, gmi_tour_group after, int32_t waypoint,
                                double limit, gmi_budget *budget) {
    if (!tour->is_searching) {
        gmi_state_places_empty(&tour->seeds);
        for (uint32_t link = tour->groups.items[tour->group].first_arrival; link;) {
            const gmi_arrival *from = &tour->arrivals.items[link - 1];
            if (may_arrive(tour, from, waypoint, limit) &&
                !gmi_tour_add_seed(tour, tour->states.nodes.items[from->state], from->cost))
                return GM_NO_MEMORY;
            link = from->next;
        }
        gmi_arrival starts = {.waypoint = tour->waypoints};
        if (tour->group ? !tour->seeds.places.count : !may_arrive(tour, &starts, waypoint, limit))
            return GM_OK;
    }
    gmi_known_leg leg = {tour->leg_arrivals.count, 0, limit};
    gm_status status = search_leg(tour, waypoint, limit, budget);
    leg.count = tour->leg_arrivals.count - leg.first;
    tour->leg_arrivals.count = leg.first;
    return status == GM_OK ? arrive_by_leg(tour, after, leg, 0, limit) : status;
}

static gm_status expand_arrival(gmi_tour *tour, gmi_tour_group after, int32_t waypoint,
                                double limit, gmi_budget *budget) {
    gmi_arrival from = tour->arrivals.items[tour->arrival - 1];
    if (!may_arrive(tour, &from, waypoint, limit)) return GM_OK;
    uint32_t *number =
        gmi_table_at(tour->allocator, &tour->leg_numbers, pair_key((uint32_t)waypoint, from.state));
    if (!number || (!*number && !GMI_PUSH(tour->allocator, tour->legs, (gmi_known_leg){0, 0, -1})))
        return GM_NO_MEMORY;
    if (!*number) *number = (uint32_t)tour->legs.count;
    gmi_known_leg *known = &tour->legs.items[*number - 1];
    if (known->limit < limit - from.cost) {
        /* Searching half as far again as last time keeps the repeats few. */
        gmi_known_leg leg = {tour->leg_arrivals.count, 0,
                             fmax(limit - from.cost, 1.5 * known->limit)};
        if (!tour->is_searching) gmi_state_places_empty(&tour->seeds);
        if (!tour->is_searching &&
            !gmi_tour_add_seed(tour, tour->states.nodes.items[from.state], 0))
            return GM_NO_MEMORY;
        gm_status status = search_leg(tour, waypoint, leg.limit, budget);
        if (status != GM_OK) return status;
        leg.count = tour->leg_arrivals.count - leg.first;
        *known = leg;
    }
    return arrive_by_leg(tour, after, *known, from.cost, limit);
}

static gm_status expand_toward(gmi_tour *tour, int32_t waypoint, gmi_budget *budget) {
    gmi_tour_group group = tour->groups.items[tour->group];
    gmi_tour_group after = gmi_tour_after(tour, group, waypoint);
    double rest = gmi_tour_least_rest(tour, after, waypoint);
    if (rest == INFINITY) return GM_OK;
    double limit = tour->limit - rest;
    if (!tour->group || tour->visits < 2 ||
        group.size > (uint32_t)tour->visits * FEW_ARRIVALS_FOR_A_VISIT)
        return expand_at_once(tour, after, waypoint, limit, budget);
    if (!tour->arrival) tour->arrival = group.first_arrival;
    for (; tour->arrival; tour->arrival = tour->arrivals.items[tour->arrival - 1].next) {
        gm_status status = expand_arrival(tour, after, waypoint, limit, budget);
        if (status != GM_OK) return status;
    }
    return GM_OK;
}

gm_status gmi_tour_expand(gmi_tour *tour, gmi_budget *budget) {
    if (!tour->groups.count && !GMI_PUSH(tour->allocator, tour->groups, (gmi_tour_group){0}))
        return GM_NO_MEMORY;
    for (; tour->group < tour->groups.count; tour->group++, tour->choice = 0) {
        gmi_tour_group group = tour->groups.items[tour->group];
        if (group.visited + 1 == 1U << tour->visits && tour->visits + group.via == tour->waypoints)
            return GM_OK;
        for (; tour->choice <= tour->visits; tour->choice++) {
            int32_t waypoint = gmi_tour_waypoint(tour, group, tour->choice);
            if (waypoint == GMI_TOUR_END) continue;
            gm_status status = expand_toward(tour, waypoint, budget);
            if (status != GM_OK) return status;
        }
        gm_status status = gmi_budget_spend(budget, 1 + (uint64_t)tour->visits);
        if (status != GM_OK) return status;
    }
    return tour->whole.max_cost < 0 ? GM_UNREACHABLE : GM_OVER_LIMIT;
}
