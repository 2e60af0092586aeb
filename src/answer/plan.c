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

gm_plan *gmi_plan_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node) {
    if (!gmi_trace_back(trace, labels, node, true)) return NULL;
    size_t length = trace->moves.count;
    gm_plan *plan = allocate_plan(trace->allocator, length);
    if (!plan) return NULL;
    bool reverse = labels->net->reverse;
    plan->cost = trace->cost;
    plan->start = reverse ? (gm_place){node.x, node.y, node.plane} : trace->end;
    for (size_t i = 0; i < length; i++)
        plan->moves[i] = trace->moves.items[reverse ? i : length - 1 - i];
    return plan;
}

static double cost_of_rides(const gmi_bits *bits, size_t count) {
    double units = bits->units * (double)count;
    return gmi_scale_sum(&bits->graph->net.scale, bits->is_root ? 0 : units,
                         bits->is_root ? units : 0);
}

gm_plan *gmi_plan_of_search(gmi_trace *trace, gmi_search *search) {
    const gmi_tiles *tiles = search->tiles;
    if (tiles) return gmi_plan_of_labels(trace, &tiles->labels, tiles->bests.items[0].node);
    gm_plan *plan = allocate_plan(trace->allocator, gmi_bits_length(&search->bits));
    if (!plan) return NULL;
    plan->cost = cost_of_rides(&search->bits, plan->length);
    plan->start = gmi_bits_trace(&search->bits, plan->moves);
    double each = cost_of_rides(&search->bits, 1);
    for (gm_plan_move *move = plan->moves; move < plan->moves + plan->length; move++) {
        move->name = gm_piece_move(search->scene.piece, (size_t)move->move)->name;
        move->cost = each;
    }
    return plan;
}

double gmi_cost_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node) {
    double units = gmi_stage_at(labels, node).label;
    if (!gmi_scale_is_ambiguous(&labels->net->scale, units))
        return gmi_scale_cost(&labels->net->scale, units);
    return gmi_trace_back(trace, labels, node, true) ? trace->cost : -1;
}

double gmi_cost_of_search(gmi_trace *trace, const gmi_search *search) {
    const gmi_tiles *tiles = search->tiles;
    return tiles ? gmi_cost_of_labels(trace, &tiles->labels, tiles->bests.items[0].node)
                 : cost_of_rides(&search->bits, gmi_bits_length(&search->bits));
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
