/* solver.h: answers a whole query for a plan, its cost, or a row of a matrix. It may pause. */
#ifndef GMI_QUESTION_SOLVER_H
#define GMI_QUESTION_SOLVER_H

#include "question/state_places.h"
#include "question/tour/tour.h"

typedef enum gmi_solver_phase { GMI_TOURING, GMI_ON_LAST_LEG, GMI_JOINING_LEGS } gmi_solver_phase;

/* Start from all zeros and gmi_route_init. */
typedef struct gmi_solver {
    gmi_route route;
    gmi_tour *tour; /* NULL unless the query has waypoints */
    const gm_query *query;
    gmi_state_places goals_on_map;
    gmi_solver_phase phase;
    gm_status status;
    double paid; /* before the last leg, beyond what that counts */

    /* Of an answer that is GM_OK, GM_NEAREST or GM_PARTIAL: the whole path, if one was wanted, and
     * the moves and the cost of the part that is the answer. */
    const gmi_path *path;
    size_t length;
    double cost;
} gmi_solver;

void gmi_solver_release(gmi_solver *solver);

/* The task for the plans of a valid query that has starts, waypoints aside. */
gmi_task gmi_plan_task(const gmi_search *search, const gm_query *query, gmi_want want);

/* The query is valid, and borrowed. With GMI_WANT_LABELS the answer is a row of a matrix. As
 * gmi_search_begin. */
gm_status gmi_solver_begin(gmi_solver *solver, const gm_query *query, gmi_want want);

/* The status of the answer, which for a row is GM_OK unless all of it is -1; or GM_PAUSED,
 * GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_solver_run(gmi_solver *solver, gmi_budget *budget);

/* Writes a row that is GM_OK. False if there is no memory. */
bool gmi_solver_read_row(gmi_solver *solver, double *costs);

#endif
