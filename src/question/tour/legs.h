/* legs.h: what the files of a tour share. Waypoints are numbered: the visits, then the via. */
#ifndef GMI_QUESTION_TOUR_LEGS_H
#define GMI_QUESTION_TOUR_LEGS_H

#include "answer/node_set.h"
#include "question/state_places.h"
#include "question/tour/tour.h"

/* A state in which a waypoint is met, and the least that getting there costs. */
typedef struct gmi_arrival {
    int32_t state; /* its number in `states` */
    int32_t waypoint;
    uint32_t parent; /* the group that it came from */
    uint32_t next;   /* in its own group: an index plus 1, or 0 */
    double cost;
} gmi_arrival;

/* The first has done nothing, and stands for the query's starts. */
typedef struct gmi_tour_group {
    int32_t via;      /* how many are done */
    uint32_t visited; /* a bit for each */
    uint32_t first_arrival, size;
} gmi_tour_group;

/* The arrivals at one waypoint from one state, as far as `limit`, in `leg_arrivals`. */
typedef struct gmi_known_leg {
    size_t first, count;
    double limit;
} gmi_known_leg;

struct gmi_tour {
    const gm_allocator *allocator;
    gmi_route *route;
    const gm_query *query;
    gmi_task whole;
    int32_t visits, waypoints;
    gmi_state_places all;          /* the waypoints */
    gmi_state_places seeds, goals; /* of the search in hand */

    size_t phase, turn; /* and how far the phase has got */
    bool is_searching;

    /* Lower bounds. A piece with counters has none, and these stay NULL. */
    double *least; /* from each waypoint, then the starts: to each visit, the next via, the goals */
    double *chain; /* for the via from each on, and then the goals */
    double *table; /* by the visits done and the last of them: for the other visits and the goals */
    double limit;  /* no plan worth finding costs more */

    gmi_tour_group guess; /* how far the greedy tour has got */
    gmi_arrival guessed;

    gmi_node_set states;
    GMI_ARRAY(gmi_arrival) arrivals;
    GMI_ARRAY(gmi_tour_group) groups;
    gmi_table group_numbers, arrival_numbers;
    GMI_ARRAY(gmi_known_leg) legs;
    GMI_ARRAY(gmi_arrival) leg_arrivals;
    gmi_table leg_numbers;
    uint32_t group, arrival; /* in hand; the arrival as an index plus 1, or 0 before the first */
    int32_t choice;          /* of the next waypoint: a visit or, after those, the next via */
    double paid;             /* what the costs of `seeds` leave out */

    gmi_path backward; /* the legs so far, last move first, with the state that they begin at */
};

enum { GMI_TOUR_END = -1 }; /* in place of a waypoint: the query's goals */

/* A limit that a tour of this cost is sure to keep, however its legs were rounded. */
static inline double gmi_tour_loosen(double cost) {
    return cost * (1 + 2e-6);
}

/* ---- legs.c ---- */

bool gmi_tour_add_seed(gmi_tour *tour, gmi_node node, double cost);

/* The task that goes from `seeds`, or from the query's starts if there are none, to a waypoint. It
 * takes the least cost out of the seeds, into `paid`; `limit` counts that too. */
gmi_task gmi_tour_task(gmi_tour *tour, int32_t waypoint, double limit);

/* Runs the search for a task, having begun it unless it is under way. As gmi_search_run. */
gm_status gmi_tour_run_task(gmi_tour *tour, const gmi_task *task, gmi_budget *budget);

/* The waypoint that a choice means for a group, or GMI_TOUR_END if it is done already. */
static inline int32_t gmi_tour_waypoint(const gmi_tour *tour, gmi_tour_group group,
                                        int32_t choice) {
    if (choice < tour->visits) return group.visited >> choice & 1 ? GMI_TOUR_END : choice;
    return tour->visits + group.via < tour->waypoints ? tour->visits + group.via : GMI_TOUR_END;
}

static inline gmi_tour_group gmi_tour_after(const gmi_tour *tour, gmi_tour_group group,
                                            int32_t waypoint) {
    bool is_visit = waypoint < tour->visits;
    return (gmi_tour_group){group.via + !is_visit, group.visited | (is_visit ? 1U << waypoint : 0),
                            0, 0};
}

/* ---- bounds.c: each phase returns GM_OK once it is over, and else as gmi_tour_search ---- */

gm_status gmi_tour_check_fits(gmi_tour *tour, gmi_budget *budget);
gm_status gmi_tour_measure(gmi_tour *tour, gmi_budget *budget);
gm_status gmi_tour_tabulate(gmi_tour *tour, gmi_budget *budget);
gm_status gmi_tour_guess(gmi_tour *tour, gmi_budget *budget);

/* Lower bounds: on a leg from a waypoint, or from the starts for `waypoints`; and on all that is
 * left for a group that has just met one. */
double gmi_tour_least_leg(const gmi_tour *tour, int32_t from, int32_t to);
double gmi_tour_least_rest(const gmi_tour *tour, gmi_tour_group group, int32_t last);

/* ---- groups.c ---- */

/* GM_OK with `group` the one that has done everything. */
gm_status gmi_tour_expand(gmi_tour *tour, gmi_budget *budget);

/* Makes `seeds` all the arrivals of a group. */
bool gmi_tour_seed_group(gmi_tour *tour, uint32_t group);

/* A group's arrival in a state, which it must have. */
const gmi_arrival *gmi_tour_arrival(const gmi_tour *tour, uint32_t group, gmi_node node);

#endif
