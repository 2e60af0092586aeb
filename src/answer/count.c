/* count.c: counts the cheapest plans, depth first from the goals along ways that lose nothing.
 *
 * Two moves between the same placements make one plan, so each placement lists its distinct
 * predecessors, looking through the hidden planes of rides. A placement that is met again while it
 * is still open lies on a free cycle. */
#include "answer/answers.h"

enum { PLACEMENTS_IN_A_UNIT_OF_WORK = 16 };

typedef struct tally {
    gm_count plans;
    bool is_closed;
} tally;

/* A placement whose predecessors, from `first` on in the pending list, are being summed. */
typedef struct frame {
    uint32_t tally;
    size_t first;
} frame;

typedef struct counter {
    const gm_allocator *allocator;
    const gmi_labels *labels;
    double slack; /* sums of doubles that are equal in truth may differ by rounding */
    gmi_table numbers, listed;
    GMI_ARRAY(tally) tallies; /* the first is the total */
    GMI_ARRAY(frame) frames;
    GMI_ARRAY(gmi_labelled) pending, hidden;
} counter;

static void add_plans(gm_count *sum, gm_count more) {
    if (more.kind == GM_COUNT_OVERFLOW || more.plans > UINT64_MAX - sum->plans)
        sum->kind = GM_COUNT_OVERFLOW;
    sum->plans += more.plans;
}

static bool list_once(counter *job, gmi_labelled stage) {
    uint32_t *listed = gmi_table_at(job->allocator, &job->listed, gmi_labelled_key(&stage));
    if (!listed) return false;
    if (*listed) return true;
    *listed = 1;
    return stage.node.plane < job->labels->net->poses
               ? GMI_PUSH(job->allocator, job->pending, stage)
               : GMI_PUSH(job->allocator, job->hidden, stage);
}

static bool open_frame(counter *job, uint64_t plans) {
    gmi_table_empty(&job->listed);
    frame opened = {(uint32_t)job->tallies.count, job->pending.count};
    return job->tallies.count < UINT32_MAX && GMI_PUSH(job->allocator, job->frames, opened) &&
           GMI_PUSH(job->allocator, job->tallies, (tally){{GM_COUNT_EXACT, plans}, false});
}

static bool open_placement(counter *job, gmi_labelled stage) {
    if (!open_frame(job, gmi_is_seed(job->labels, &stage))) return false;
    for (;; stage = job->hidden.items[--job->hidden.count]) {
        gmi_incoming way;
        for (gmi_incoming_cursor cursor = {0};
             gmi_next_incoming(job->labels, &stage, stage.label * job->slack, &cursor, &way);) {
            /* Only the slack let a way that costs something stay level. */
            if (way.units > 0 && way.from.label >= stage.label &&
                way.from.label + way.units > stage.label)
                continue;
            if (!list_once(job, way.from)) return false;
        }
        if (!job->hidden.count) return true;
    }
}

static bool open_goals(counter *job, double best) {
    const gmi_labels *labels = job->labels;
    if (!open_frame(job, 0)) return false;
    for (size_t i = 0; i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        for (const gmi_mark *mark = gmi_labels_mark(labels, tile->first_mark); mark;
             mark = gmi_labels_mark(labels, mark->next)) {
            for (int at = 0; mark->goal != GMI_SEED && at < GMI_SHEET; at++) {
                int x = at % GMI_SIDE;
                int y = at / GMI_SIDE;
                if (!(gmi_mark_row(labels, tile, mark, y) >> x & 1)) continue;
                gmi_labelled goal = gmi_labelled_at(
                    labels, gmi_tile_node(labels, tile, mark->pose * GMI_SHEET + at));
                double units = goal.label + gmi_mark_extra(labels, mark, x, y);
                if (units <= best * job->slack && !list_once(job, goal)) return false;
            }
        }
    }
    return true;
}

static gm_status sum_frames(counter *job, gmi_budget *budget, gm_count *count) {
    for (uint64_t turn = 0;; turn++) {
        if (turn % PLACEMENTS_IN_A_UNIT_OF_WORK == 0 && gmi_budget_spend(budget, 1) != GM_OK)
            return GM_CANCELLED;
        frame top = job->frames.items[job->frames.count - 1];
        tally *sum = &job->tallies.items[top.tally];
        if (job->pending.count == top.first) {
            sum->is_closed = true;
            /* Only a free cycle could still outrank an overflow. */
            bool decided =
                sum->plans.kind == GM_COUNT_OVERFLOW && !job->labels->net->has_free_moves;
            *count = sum->plans;
            if (--job->frames.count == 0 || decided) return GM_OK;
            add_plans(&job->tallies.items[job->frames.items[job->frames.count - 1].tally].plans,
                      sum->plans);
            continue;
        }
        gmi_labelled next = job->pending.items[--job->pending.count];
        uint32_t *number = gmi_table_at(job->allocator, &job->numbers, gmi_labelled_key(&next));
        if (!number) return GM_NO_MEMORY;
        if (!*number) {
            *number = (uint32_t)job->tallies.count;
            if (!open_placement(job, next)) return GM_NO_MEMORY;
        } else if (job->tallies.items[*number].is_closed) {
            add_plans(&sum->plans, job->tallies.items[*number].plans);
        } else if (job->labels->net->has_free_moves) {
            count->kind = GM_COUNT_INFINITE;
            return GM_OK;
        }
    }
}

gm_status gmi_count_plans(const gmi_result *result, gmi_budget *budget, gm_count *count) {
    counter job = {.allocator = result->graph->scene->allocator, .labels = result->labels};
    job.slack = result->graph->net.scale.whole ? 1 : 1 + 1e-13;
    gm_status status =
        open_goals(&job, result->bests[0].units) ? sum_frames(&job, budget, count) : GM_NO_MEMORY;
    if (status != GM_OK) count->kind = GM_COUNT_EXACT;
    if (status != GM_OK || count->kind != GM_COUNT_EXACT) count->plans = 0;
    gmi_table_release(job.allocator, &job.numbers);
    gmi_table_release(job.allocator, &job.listed);
    gmi_release(job.allocator, job.tallies.items);
    gmi_release(job.allocator, job.frames.items);
    gmi_release(job.allocator, job.pending.items);
    gmi_release(job.allocator, job.hidden.items);
    return status;
}
