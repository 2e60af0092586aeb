/* task.h: what a search is asked, and how long it may run. */
#ifndef GMI_SEARCH_TASK_H
#define GMI_SEARCH_TASK_H

#include "graph/scene.h"

/* What must be readable from the result. Each asks more than the one before. */
typedef enum gmi_want { GMI_WANT_COST, GMI_WANT_PATH, GMI_WANT_LABELS } gmi_want;

/* The places are borrowed until the result has been read. */
typedef struct gmi_task {
    gmi_places seeds;      /* a search from goals runs in reverse, and has no goals of its own */
    gmi_places goals;      /* with none, the search is a flood */
    uint32_t start_values; /* the packed counters at a start that gives none of its own */
    double max_cost;       /* negative for no limit */
    gmi_want want;
    bool each_goal;    /* find the cost of every goal, not of the cheapest */
    bool keeps_ties;   /* label every node of every cheapest plan */
    bool keeps_range;  /* if no goal is met, label everything within max_cost */
    bool keeps_going;  /* label all that a plan within max_cost may pass, even once a goal is met */
    bool keeps_states; /* label a state even if one with better counters got there as cheaply */
    bool costs_suffice; /* with `each_goal`: their costs will do in place of labels */
} gmi_task;

static inline bool gmi_task_floods(const gmi_task *task) {
    return !gmi_places_any(&task->goals);
}

static inline bool gmi_task_has_extras(const gmi_task *task) {
    return gmi_places_have_costs(&task->seeds) || gmi_places_have_costs(&task->goals);
}

typedef struct gmi_budget {
    uint64_t work_left;
    uint64_t until_asking; /* the work before `cancel` is next called */
    bool (*cancel)(void *context);
    void *cancel_context;
} gmi_budget;

/* What a search may do as it begins, before it has a budget. The rest waits for its first run. */
enum { GMI_WORK_TO_BEGIN = 256 };

static inline gmi_budget gmi_budget_of(const gm_query *query) {
    return (gmi_budget){query->work_limit ? query->work_limit : UINT64_MAX, 0, query->cancel,
                        query->cancel_context};
}

static inline bool gmi_budget_is_limited(const gmi_budget *budget) {
    return budget->work_left < UINT64_MAX / 2;
}

/* GM_OK if some more work may be done, else GM_PAUSED or GM_CANCELLED. */
static inline gm_status gmi_budget_spend(gmi_budget *budget, uint64_t work) {
    enum { WORK_BETWEEN_ASKING = 256 };
    if (!budget->work_left) return GM_PAUSED;
    budget->work_left -= work < budget->work_left ? work : budget->work_left;
    if (!budget->cancel) return GM_OK;
    if (budget->until_asking >= work) {
        budget->until_asking -= work;
        return GM_OK;
    }
    budget->until_asking = WORK_BETWEEN_ASKING;
    return budget->cancel(budget->cancel_context) ? GM_CANCELLED : GM_OK;
}

#endif
