/* plan.c: plans, and their public accessors. */
#include "answer/plan.h"

struct gm_plan {
    gm_allocator allocator;
    double cost;
    gm_place start;
    size_t length;
    gm_plan_move moves[];
};

static gm_plan *allocate_plan(const gm_allocator *allocator, size_t length) {
    if (length > (SIZE_MAX - sizeof(gm_plan)) / sizeof(gm_plan_move)) return NULL;
    gm_plan *plan = gmi_allocate(allocator, 1, sizeof(gm_plan) + length * sizeof(gm_plan_move));
    if (plan) *plan = (gm_plan){.allocator = *allocator, .length = length};
    return plan;
}

static gm_plan *plan_of_path(const gm_allocator *allocator, const gmi_path *path) {
    gm_plan *plan = path ? allocate_plan(allocator, path->moves.count) : NULL;
    if (!plan) return NULL;
    plan->cost = path->cost;
    plan->start = (gm_place){path->start.x, path->start.y, path->start.plane};
    if (plan->length) memcpy(plan->moves, path->moves.items, plan->length * sizeof *plan->moves);
    return plan;
}

gm_plan *gmi_plan_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node) {
    return gmi_trace_back(trace, labels, node, true) ? plan_of_path(trace->allocator, &trace->path)
                                                     : NULL;
}

gm_plan *gmi_plan_of_result(gmi_trace *trace, const gmi_result *result) {
    return plan_of_path(trace->allocator, gmi_result_path(result, 0, trace));
}

double gm_plan_cost(const gm_plan *plan) {
    return plan ? plan->cost : -1;
}

gm_place gm_plan_start(const gm_plan *plan) {
    return plan ? plan->start : (gm_place){-1, -1, GM_BARE};
}

size_t gm_plan_length(const gm_plan *plan) {
    return plan ? plan->length : 0;
}

const gm_plan_move *gm_plan_moves(const gm_plan *plan) {
    return plan ? plan->moves : NULL;
}

void gm_plan_free(gm_plan *plan) {
    if (!plan) return;
    gm_allocator allocator = plan->allocator;
    gmi_release(&allocator, plan);
}
