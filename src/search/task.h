/* task.h: what a search is asked, and how long it may run. */
#ifndef GMI_SEARCH_TASK_H
#define GMI_SEARCH_TASK_H

#include "graph/scene.h"

/* The places are borrowed until the search ends. */
typedef struct gmi_task {
    gmi_places seeds; /* a search from goals runs in reverse, and has no goals of its own */
    gmi_places goals;
    double max_cost;
    bool each_goal;   /* find the cost of every goal, not of the cheapest */
    bool keeps_ties;  /* label every node of every cheapest plan */
    bool keeps_range; /* if no goal is met, label everything within max_cost */
    bool is_painted;  /* its labels come from elsewhere, so tiles need no strips */
} gmi_task;

typedef struct gmi_effort {
    uint64_t work_left;
    uint64_t until_asking; /* the work before `cancel` is next called */
    bool (*cancel)(void *context);
    void *cancel_context;
} gmi_effort;

static inline gmi_effort gmi_effort_of(const gm_query *query) {
    return (gmi_effort){query->work_limit ? query->work_limit : UINT64_MAX, 0, query->cancel,
                        query->cancel_context};
}

/* GM_OK if some more work may be done, else GM_PAUSED or GM_CANCELLED. */
static inline gm_status gmi_effort_spend(gmi_effort *effort, uint64_t work) {
    enum { WORK_BETWEEN_ASKING = 256 };
    if (!effort->work_left) return GM_PAUSED;
    effort->work_left -= work < effort->work_left ? work : effort->work_left;
    if (!effort->cancel) return GM_OK;
    if (effort->until_asking >= work) {
        effort->until_asking -= work;
        return GM_OK;
    }
    effort->until_asking = WORK_BETWEEN_ASKING;
    return effort->cancel(effort->cancel_context) ? GM_CANCELLED : GM_OK;
}

#endif
