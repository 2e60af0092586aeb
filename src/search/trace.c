/* trace.c: the walk down the labels. It keeps to the last edge while that serves, so that a plan
 * has long straight runs rather than a staircase.
 *
 * Free moves make plateaus of equal labels, on which a walk could circle. There we search breadth
 * first for the nearest way down. Each step along it then leaves a shorter one, so asking for one
 * move at a time cannot circle either. */
#include "search/trace.h"

typedef struct walk {
    gmi_trace *trace;
    const gmi_labels *labels;
    bool has_plateaus;
    const gmi_edge *last; /* that the walk took, crossings aside */
    uint32_t footstep;    /* the next on the way across a plateau, or 0 */
} walk;

void gmi_trace_release(gmi_trace *trace) {
    gmi_path_release(trace->allocator, &trace->path);
    gmi_release(trace->allocator, trace->footsteps.items);
    gmi_table_release(trace->allocator, &trace->visited);
}

/* Turns the links round along the path that ends with the last footstep. */
static void choose_last_path(walk *walker) {
    gmi_footstep *footsteps = walker->trace->footsteps.items;
    uint32_t after = 0;
    for (uint32_t at = (uint32_t)walker->trace->footsteps.count - 1; at;) {
        uint32_t before = footsteps[at].link;
        footsteps[at].link = after;
        after = at;
        at = before;
    }
    walker->footstep = after;
}

static bool cross_plateau(walk *walker, const gmi_labelled *start) {
    gmi_trace *trace = walker->trace;
    gmi_table_empty(&trace->visited);
    trace->footsteps.count = 0;
    if (!GMI_PUSH(trace->allocator, trace->footsteps, (gmi_footstep){.way.from = *start}))
        return false;
    for (uint32_t at = 0; at < trace->footsteps.count; at++) {
        gmi_labelled here = trace->footsteps.items[at].way.from;
        gmi_incoming way;
        for (gmi_incoming_cursor cursor = {0};
             gmi_next_incoming(walker->labels, &here, here.label, &cursor, &way);) {
            bool leaves = way.from.label < here.label || gmi_is_seed(walker->labels, &way.from);
            if (!leaves) {
                uint32_t *seen =
                    gmi_table_at(trace->allocator, &trace->visited, gmi_labelled_key(&way.from));
                if (!seen) return false;
                if (*seen) continue;
                *seen = 1;
            }
            if (!GMI_PUSH(trace->allocator, trace->footsteps, (gmi_footstep){way, at}))
                return false;
            if (!leaves) continue;
            choose_last_path(walker);
            return true;
        }
    }
    return false; /* The invariant of labels rules this out. */
}

GMI_INLINE bool choose_way(walk *walker, const gmi_labelled *at, gmi_incoming *way) {
    const gmi_edge *last = walker->last;
    if (!walker->footstep) {
        if (last && last->to == at->node.plane &&
            gmi_incoming_by_edge(walker->labels, at, last, 0, at->label, way) &&
            (!walker->has_plateaus || way->from.label < at->label))
            return true;
        if (walker->labels->has_hints && gmi_incoming_by_hint(walker->labels, at, way)) return true;
        gmi_incoming_cursor cursor = {0};
        if (!walker->has_plateaus)
            return gmi_next_incoming(walker->labels, at, at->label, &cursor, way);
        while (gmi_next_incoming(walker->labels, at, at->label, &cursor, way))
            if (way->from.label < at->label) return true;
        if (!cross_plateau(walker, at)) return false;
    }
    const gmi_footstep *footstep = &walker->trace->footsteps.items[walker->footstep];
    *way = footstep->way;
    walker->footstep = footstep->link;
    return true;
}

static gm_place place_of_node(gmi_node node) {
    return (gm_place){node.x, node.y, node.plane};
}

bool gmi_trace_back(gmi_trace *trace, const gmi_labels *labels, gmi_node from, bool whole_plan) {
    const gmi_network *net = labels->net;
    /* Among doubles, a small weight can vanish in a large sum. */
    walk walker = {trace, labels, net->has_free_moves || labels->lane == GMI_LANE_DOUBLE, NULL, 0};
    gmi_labelled at = gmi_labelled_at(labels, from);
    double total = at.label;
    double root_units = 0;
    gm_plan_move move = {.move = INT32_MIN};
    double move_units = 0;
    gmi_incoming way = {0};
    trace->path.moves.count = trace->path.layers.count = 0;
    while ((whole_plan || !trace->path.moves.count) && !gmi_is_seed(labels, &at)) {
        gmi_node rest = at.node;
        double units = 0;
        int32_t index = GM_NO_MOVE;
        bool is_root = false;
        do {
            if (!choose_way(&walker, &at, &way)) return false;
            units += way.units;
            at = way.from;
            if (way.move == GM_NO_MOVE) continue;
            walker.last = way.edge;
            index = way.move;
            is_root = way.is_root;
        } while (at.node.plane >= net->poses);

        if (index != move.move || units != move_units || index == GM_LINK) {
            move = gmi_path_move(net, index, units, is_root);
            move_units = units;
        }
        move.to = place_of_node(net->reverse ? at.node : rest);
        if (!GMI_PUSH(trace->allocator, trace->path.moves, move)) return false;
        if (net->layered && !GMI_PUSH(trace->allocator, trace->path.layers,
                                      net->reverse ? at.node.layer : rest.layer))
            return false;
        root_units += is_root ? units : 0;
    }
    if (!net->reverse) gmi_path_reverse_moves(&trace->path);
    trace->path.start = net->reverse ? from : at.node;
    trace->path.cost = gmi_scale_sum(&net->scale, total - root_units, root_units);
    return true;
}

double gmi_labels_cost(const gmi_labels *labels, gmi_node node, gmi_trace *trace) {
    double units = gmi_labelled_at(labels, node).label;
    if (!gmi_scale_is_ambiguous(&labels->net->scale, units))
        return gmi_scale_cost(&labels->net->scale, units);
    return gmi_trace_back(trace, labels, node, true) ? trace->path.cost : -1;
}

const gmi_path *gmi_result_path(const gmi_result *result, size_t goal, gmi_trace *trace) {
    const gmi_labels *labels = result->labels;
    const gmi_best *best = &result->bests[goal];
    if (!labels) return result->path;
    if (!gmi_trace_back(trace, labels, best->node, true)) return NULL;
    double extra = best->units - gmi_labelled_at(labels, best->node).label;
    if (extra > 0) {
        const gmi_scale *scale = &labels->net->scale;
        trace->path.cost = gmi_scale_is_ambiguous(scale, best->units)
                               ? trace->path.cost + gmi_scale_sum(scale, extra, 0)
                               : gmi_scale_cost(scale, best->units);
    }
    return &trace->path;
}

double gmi_result_cost(const gmi_result *result, size_t goal, gmi_trace *trace) {
    const gmi_scale *scale = &result->graph->net.scale;
    double units = result->bests[goal].units;
    if (result->costs) return result->costs[goal];
    if (result->labels && !gmi_scale_is_ambiguous(scale, units))
        return gmi_scale_cost(scale, units);
    const gmi_path *path = gmi_result_path(result, goal, trace);
    return path ? path->cost : -1;
}
