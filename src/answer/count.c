/* count.c: counts the cheapest plans, depth first from the goals.
 *
 * Two moves between the same states make one plan. A state that is met again while it is still open
 * lies on a free cycle. */
#include "answer/answers.h"
#include "answer/previous.h"

typedef struct plan_tally {
    gm_count plans;
    bool is_closed;
} plan_tally;

/* A state whose predecessors, from `first` on in the lister's list, are being summed. */
typedef struct count_frame {
    uint32_t tally;
    size_t first;
} count_frame;

typedef struct plan_counter {
    gmi_lister lister;
    gmi_table numbers;
    GMI_ARRAY(plan_tally) tallies; /* the first is the total */
    GMI_ARRAY(count_frame) frames;
} plan_counter;

static void add_plans(gm_count *sum, gm_count more) {
    if (more.kind == GM_COUNT_OVERFLOW || more.plans > UINT64_MAX - sum->plans)
        sum->kind = GM_COUNT_OVERFLOW;
    sum->plans += more.plans;
}

static bool open_frame(plan_counter *job, uint64_t plans) {
    const gm_allocator *allocator = job->lister.allocator;
    count_frame opened = {(uint32_t)job->tallies.count, job->lister.found.count};
    return job->tallies.count < UINT32_MAX && GMI_PUSH(allocator, job->frames, opened) &&
           GMI_PUSH(allocator, job->tallies, (plan_tally){{GM_COUNT_EXACT, plans}, false});
}

static gm_status sum_frames(plan_counter *job, gmi_budget *budget, gm_count *count) {
    gmi_lister *lister = &job->lister;
    bool has_free_moves = lister->labels->net->has_free_moves;
    for (uint64_t turn = 0;; turn++) {
        if (gmi_spend_on_state(budget, turn) != GM_OK) return GM_CANCELLED;
        count_frame top = job->frames.items[job->frames.count - 1];
        plan_tally *sum = &job->tallies.items[top.tally];
        if (lister->found.count == top.first) {
            sum->is_closed = true;
            /* Only a free cycle could still outrank an overflow. */
            bool decided = sum->plans.kind == GM_COUNT_OVERFLOW && !has_free_moves;
            *count = sum->plans;
            if (--job->frames.count == 0 || decided) return GM_OK;
            add_plans(&job->tallies.items[job->frames.items[job->frames.count - 1].tally].plans,
                      sum->plans);
            continue;
        }
        gmi_labelled next = lister->found.items[--lister->found.count].state;
        uint32_t *number = gmi_table_at(lister->allocator, &job->numbers, gmi_labelled_key(&next));
        if (!number) return GM_NO_MEMORY;
        if (!*number) {
            *number = (uint32_t)job->tallies.count;
            if (!open_frame(job, gmi_is_seed(lister->labels, &next)) ||
                !gmi_list_previous(lister, next))
                return GM_NO_MEMORY;
        } else if (job->tallies.items[*number].is_closed) {
            add_plans(&sum->plans, job->tallies.items[*number].plans);
        } else if (has_free_moves) {
            count->kind = GM_COUNT_INFINITE;
            return GM_OK;
        }
    }
}

gm_status gmi_count_plans(const gmi_result *result, gmi_budget *budget, gm_count *count) {
    const gm_allocator *allocator = result->graph->scene->allocator;
    plan_counter job = {.lister = {.allocator = allocator, .labels = result->labels}};
    gm_status status =
        open_frame(&job, 0) && gmi_list_cheapest_goals(&job.lister, result->bests[0].units)
            ? sum_frames(&job, budget, count)
            : GM_NO_MEMORY;
    if (status != GM_OK) count->kind = GM_COUNT_EXACT;
    if (status != GM_OK || count->kind != GM_COUNT_EXACT) count->plans = 0;
    gmi_lister_release(&job.lister);
    gmi_table_release(allocator, &job.numbers);
    gmi_release(allocator, job.tallies.items);
    gmi_release(allocator, job.frames.items);
    return status;
}
