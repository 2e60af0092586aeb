/* traps.c: the states of a whole flood from which no goal can be reached.
 *
 * A walk back from the goals, along every edge and not only the cheapest, marks the others. */
#include "answer/answers.h"
#include "answer/previous.h"

#include <float.h>
#include <stdlib.h>

typedef struct trap_search {
    const gm_allocator *allocator;
    const gmi_labels *labels;
    uint16_t *escapes; /* a bit for each kept node of each tile, set if it leads to a goal */
    GMI_ARRAY(gmi_labelled) pending;
} trap_search;

static uint16_t *escape_row(const trap_search *job, const gmi_labelled *at) {
    size_t first = (size_t)at->tile->order * (size_t)job->labels->net->kept_planes * GMI_SIDE;
    return &job->escapes[first + gmi_node_lane(at->node) / GMI_SIDE];
}

static bool escapes(const trap_search *job, const gmi_labelled *at) {
    return *escape_row(job, at) >> (at->node.x & 15) & 1;
}

static bool mark_escape(trap_search *job, const gmi_labelled *at) {
    if (at->label > job->labels->limit || escapes(job, at)) return true;
    *escape_row(job, at) |= (uint16_t)(1U << (at->node.x & 15));
    return GMI_PUSH(job->allocator, job->pending, *at);
}

static gm_status mark_escapes(trap_search *job, gmi_budget *budget) {
    gmi_labelled at;
    double extra = 0;
    for (gmi_goal_cursor cursor = {0}; gmi_next_goal(job->labels, &cursor, &at, &extra);)
        if (!mark_escape(job, &at)) return GM_NO_MEMORY;
    for (uint64_t turn = 0; job->pending.count; turn++) {
        if (gmi_spend_on_state(budget, turn) != GM_OK) return GM_CANCELLED;
        at = job->pending.items[--job->pending.count];
        gmi_incoming way;
        for (gmi_incoming_cursor cursor = {0};
             gmi_next_incoming(job->labels, &at, DBL_MAX, &cursor, &way);)
            if (!mark_escape(job, &way.from)) return GM_NO_MEMORY;
    }
    return GM_OK;
}

static int compare_traps(const void *left, const void *right) {
    const gmi_labelled *a = left;
    const gmi_labelled *b = right;
    return a->label != b->label ? GMI_COMPARE(a->label, b->label)
                                : GMI_COMPARE(gmi_labelled_key(a), gmi_labelled_key(b));
}

static void keep_cheapest_traps(trap_search *job, size_t most) {
    if (!job->pending.count) return;
    qsort(job->pending.items, job->pending.count, sizeof(gmi_labelled), compare_traps);
    if (job->pending.count > most) job->pending.count = most;
}

static gm_status gather_traps(trap_search *job, double limit, size_t most, gmi_budget *budget,
                              size_t *count) {
    const gmi_labels *labels = job->labels;
    for (size_t i = 0; i < labels->touched.count; i++) {
        if (gmi_budget_spend(budget, 1) != GM_OK) return GM_CANCELLED;
        gmi_labelled at = {.tile = labels->touched.items[i]};
        for (int32_t lane = 0; lane < labels->net->poses * GMI_SHEET; lane++) {
            at.node = gmi_tile_node(labels, at.tile, lane);
            at.label = gmi_tile_label(at.tile, labels->lane, at.node);
            if (at.label > limit || escapes(job, &at)) continue;
            ++*count;
            if (most && !GMI_PUSH(job->allocator, job->pending, at)) return GM_NO_MEMORY;
        }
        if (job->pending.count / 2 > most) keep_cheapest_traps(job, most);
    }
    keep_cheapest_traps(job, most);
    return GM_OK;
}

static bool write_traps(const trap_search *job, gmi_state_list *traps) {
    const gmi_network *net = job->labels->net;
    size_t count = job->pending.count;
    size_t each = (size_t)net->counters.count;
    if (!GMI_RESERVE(job->allocator, traps->states, count) ||
        !GMI_RESERVE(job->allocator, traps->counters, count * each))
        return false;
    for (size_t i = 0; i < count; i++)
        traps->states.items[i] = gmi_state_of(net, job->pending.items[i].node,
                                              each ? traps->counters.items + i * each : NULL);
    return true;
}

gm_status gmi_find_traps(const gmi_result *result, double max_cost, size_t most, gmi_budget *budget,
                         gmi_state_list *traps, size_t *count) {
    const gmi_labels *labels = result->labels;
    trap_search job = {.allocator = result->graph->scene->allocator, .labels = labels};
    job.escapes =
        gmi_allocate_zeroed(job.allocator, labels->touched.count,
                            (size_t)labels->net->kept_planes * GMI_SIDE * sizeof(uint16_t));
    double limit = fmin(labels->limit, gmi_scale_limit(&labels->net->scale, max_cost));
    gm_status status = job.escapes ? mark_escapes(&job, budget) : GM_NO_MEMORY;
    if (status == GM_OK) status = gather_traps(&job, limit, most, budget, count);
    if (status == GM_OK && !write_traps(&job, traps)) status = GM_NO_MEMORY;
    if (status != GM_OK) *count = 0;
    gmi_release(job.allocator, job.escapes);
    gmi_release(job.allocator, job.pending.items);
    return status;
}
