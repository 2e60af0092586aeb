/* result.h: what a search has found. Every engine gives this, and answers read nothing else.
 *
 * It holds labels to walk down or, from an engine that has none, one ready path. It lasts until
 * the next search begins. */
#ifndef GMI_SEARCH_RESULT_H
#define GMI_SEARCH_RESULT_H

#include "search/labels.h"
#include "search/path.h"

/* The cheapest way found to meet a goal. */
typedef struct gmi_best {
    double units;  /* with the goal's extra; infinity until the goal is met */
    gmi_node node; /* where; an engine without labels need not say */
    bool fits;     /* some placement that fits meets the goal */
} gmi_best;

typedef struct gmi_result {
    const gmi_graph *graph; /* without labels it may be stale, but for its scene and piece */
    const gmi_task *task;
    const gmi_best *bests; /* one, or with `each_goal` one for each */
    bool goal_fits;
    bool gave_up;             /* the engine hands the task on, and the rest means nothing */
    uint64_t work;            /* in the units of a budget */
    const gmi_labels *labels; /* never NULL for GMI_WANT_LABELS */
    /* Without labels, if the goal was met: its cost, and for GMI_WANT_PATH the rest. */
    const gmi_path *path;
    const double *costs; /* if `costs_suffice` and there are no labels: of each goal that was met */
} gmi_result;

/* Of a search for one plan: GM_OK, GM_GOAL_BLOCKED, GM_UNREACHABLE or GM_OVER_LIMIT. */
static inline gm_status gmi_result_status(const gmi_result *result) {
    if (result->bests[0].units < INFINITY) return GM_OK;
    if (!result->goal_fits) return GM_GOAL_BLOCKED;
    return result->task->max_cost < 0 ? GM_UNREACHABLE : GM_OVER_LIMIT;
}

#endif
