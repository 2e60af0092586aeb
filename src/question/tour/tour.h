/* tour.h: plans that must rest at some waypoints on the way: the `via` in order, and the `visits`
 * in any order.
 *
 * The cheapest way to a waypoint is not always the best one to go on from, since the pose and the
 * counters carry over. So a tour keeps every state in which a waypoint may be met, with its cost,
 * in a group for each set of waypoints done. Groups are expanded in order, each by searches from
 * all its states at once.
 *
 * Two bounds keep that small. The cost of a greedy tour limits every search from above. From below,
 * the least cost between each two waypoints gives a Held-Karp table of what the rest must cost. */
#ifndef GMI_QUESTION_TOUR_TOUR_H
#define GMI_QUESTION_TOUR_TOUR_H

#include "question/route.h"

typedef struct gmi_tour gmi_tour;

static inline bool gmi_has_waypoints(const gm_query *query) {
    return query->via_count || query->visit_count;
}

/* `task` is the whole plan's; the route and the query are borrowed. NULL if there is no memory. */
gmi_tour *gmi_tour_new(gmi_route *route, const gm_query *query, const gmi_task *task);
void gmi_tour_free(gmi_tour *tour);

/* Finds the states in which all waypoints are done. GM_OK with *last the task that goes on from
 * them, and *paid what their costs leave out. Otherwise the whole plan's status, or GM_PAUSED,
 * GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_tour_search(gmi_tour *tour, gmi_budget *budget, gmi_task *last, double *paid);

/* Takes the path that the last task gave. False if there is no memory. */
bool gmi_tour_take_last_leg(gmi_tour *tour, const gmi_path *leg);

/* Finds the legs before it. GM_OK with *path the whole; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY.
 */
gm_status gmi_tour_join_legs(gmi_tour *tour, gmi_budget *budget, const gmi_path **path);

#endif
