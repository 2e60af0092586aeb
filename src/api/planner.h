/* planner.h: what a planner holds, for the files of this folder and for tests. */
#ifndef GMI_API_PLANNER_H
#define GMI_API_PLANNER_H

#include "answer/answers.h"
#include "api/query.h"
#include "question/questions.h"

/* The calls that may pause, and whose searches differ. */
typedef enum gmi_call { GMI_NO_CALL, GMI_PLAN_CALL, GMI_COSTS_CALL, GMI_FIELD_CALL } gmi_call;

struct gm_planner {
    gm_allocator allocator;
    gmi_solver solver;
    gm_query query; /* of the call in hand */
    gmi_budget budget;

    gmi_call paused;
    bool is_scanning; /* it paused in its grids, before any search began */
    gmi_kept_query kept;
    gm_plan *plan; /* that a paused call has begun to make, and the status that it will have */
    gm_status plan_status;
    gm_field *field;  /* likewise */
    size_t next_unit; /* whose way out of that field is still to find */

    /* What calls hand out until the next. */
    gmi_obstacles obstacles;
    gmi_state_list traps;
    GMI_ARRAY(char) engine;

    /* For searches over frames. */
    struct gmi_worker *idle_workers;
    struct gmi_snapshot *snapshots;
};

/* The search behind a planner: `space.tuning` to set, and `choice` to read after a query. */
static inline gmi_search *gmi_planner_search(gm_planner *planner) {
    return &planner->solver.route.search;
}

/* Ends any paused search, and reads a query into the planner for a call that cannot pause. */
gm_status gmi_planner_read(gm_planner *planner, const gm_query *query, uint32_t needs,
                           gm_error *error);

/* Puts a search's status in words. */
gm_status gmi_explain(gm_status status, gm_error *error);

/* Releases the idle workers and the snapshots. */
void gmi_frames_release(gm_planner *planner);

#endif
