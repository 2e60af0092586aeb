/* trace.c: the walk down the labels. It keeps to the last edge while that serves, so that a plan
 * has long straight runs rather than a staircase.
 *
 * Free moves make plateaus of equal labels, on which a walk could circle. There we search breadth
 * first for the nearest way down. Each step along it then leaves a shorter one, so asking for one
 * move at a time cannot circle either. */
#include "search/trace.h"

#include <stdlib.h>

void gmi_trace_release(gmi_trace *trace) {
    gmi_path_release(trace->allocator, &trace->path);
    gmi_release(trace->allocator, trace->footsteps.items);
    gmi_table_release(trace->allocator, &trace->visited);
}

/* Turns the links round along the path that ends with the last footstep. */
static void choose_last_path(gmi_walk *walker) {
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

static bool cross_plateau(gmi_walk *walker, const gmi_labelled *start) {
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

GMI_INLINE bool choose_way(gmi_walk *walker, const gmi_labelled *at, gmi_incoming *way) {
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

void gmi_walk_begin(gmi_walk *walk, gmi_trace *trace, const gmi_labels *labels, gmi_node from) {
    /* Among doubles, a small weight can vanish in a large sum. */
    bool has_plateaus = labels->net->has_free_moves || labels->lane == GMI_LANE_DOUBLE;
    gmi_labelled at = gmi_labelled_at(labels, from);
    *walk = (gmi_walk){trace, labels, from, has_plateaus, at, .total = at.label};
    trace->path.moves.count = trace->path.layers.count = 0;
}

static int32_t steps_of_edge(const gmi_network *net, const gmi_edge *edge) {
    const gm_move *move = gm_piece_move(net->piece, (size_t)edge->move);
    return abs(move->dx ? edge->dx / move->dx : edge->dy / move->dy);
}

/* In a compact graph, an edge may be only a part of a ride. This takes the further parts that
 * fit in the same move, and adds their units. False if there is no memory. */
static bool join_parts_of_ride(gmi_walk *walk, const gmi_edge *first, gmi_labelled *at,
                               double *units) {
    int32_t steps = steps_of_edge(walk->labels->net, first);
    while (!gmi_is_seed(walk->labels, at)) {
        gmi_walk ahead = *walk;
        gmi_incoming way;
        if (!choose_way(&ahead, at, &way)) return false;
        if (way.move != first->move) break;
        steps += steps_of_edge(walk->labels->net, way.edge);
        if (steps > first->repeats) break;
        *walk = ahead;
        walk->last = way.edge;
        *at = way.from;
        *units += way.units;
    }
    return true;
}

/* Goes down by `most` moves, or to the end. GM_OK there; else GM_PAUSED or GM_NO_MEMORY. */
static gm_status walk_down(gmi_walk *walk, size_t most, bool writes) {
    gmi_walk walker = *walk;
    gmi_trace *trace = walker.trace;
    const gmi_network *net = walker.labels->net;
    gmi_labelled at = walker.at;
    gm_plan_move move = {.move = INT32_MIN};
    double move_units = 0;
    gmi_incoming way = {0};
    for (; most && !gmi_is_seed(walker.labels, &at); most--, walker.length++) {
        gmi_node rest = at.node;
        double units = 0;
        int32_t index = GM_NO_MOVE;
        bool is_root = false;
        do {
            if (!choose_way(&walker, &at, &way)) return GM_NO_MEMORY;
            units += way.units;
            at = way.from;
            if (way.move == GM_NO_MOVE) continue;
            walker.last = way.edge;
            index = way.move;
            is_root = way.is_root;
        } while (at.node.plane >= net->poses);
        if (way.edge && way.edge->repeats && !join_parts_of_ride(&walker, way.edge, &at, &units))
            return GM_NO_MEMORY;
        if (!writes) continue;

        if (index != move.move || units != move_units || index == GM_LINK) {
            move = gmi_path_move(net, index, units, is_root);
            move_units = units;
        }
        move.to = place_of_node(net->reverse ? at.node : rest);
        if (!GMI_PUSH(trace->allocator, trace->path.moves, move) ||
            (net->layered && !GMI_PUSH(trace->allocator, trace->path.layers,
                                       net->reverse ? at.node.layer : rest.layer)))
            return GM_NO_MEMORY;
        walker.root_units += is_root ? units : 0;
    }
    walker.at = at;
    *walk = walker;
    return most ? GM_OK : GM_PAUSED;
}

static void end_walk(const gmi_walk *walk) {
    const gmi_network *net = walk->labels->net;
    walk->trace->path.start = net->reverse ? walk->from : walk->at.node;
    walk->trace->path.cost =
        gmi_scale_sum(&net->scale, walk->total - walk->root_units, walk->root_units);
}

bool gmi_trace_back(gmi_trace *trace, const gmi_labels *labels, gmi_node from, bool whole_plan) {
    gmi_walk walk;
    gmi_walk_begin(&walk, trace, labels, from);
    if (walk_down(&walk, whole_plan ? SIZE_MAX : 1, true) == GM_NO_MEMORY) return false;
    if (!labels->net->reverse) gmi_path_reverse_moves(&trace->path);
    end_walk(&walk);
    return true;
}

/* A long path cannot grow within a budget. So once it is full, the rest is counted, and the walk
 * begins again with room for all. */
gm_status gmi_walk_on(gmi_walk *walk, gmi_budget *budget) {
    enum { STRIDE = 16 * GMI_MOVES_IN_A_UNIT };
    gmi_path *path = &walk->trace->path;
    for (gm_status went = walk->reversed ? GM_OK : GM_PAUSED; went == GM_PAUSED;) {
        size_t before = walk->length;
        bool writes = before == path->moves.count &&
                      (before < GMI_LONG_PATH || before + STRIDE <= path->moves.capacity ||
                       !gmi_budget_is_limited(budget));
        gm_status status = gmi_budget_spend(budget, before ? STRIDE / GMI_MOVES_IN_A_UNIT : 1);
        if (status != GM_OK) return status;
        went = walk_down(walk, STRIDE, writes);
        if (went == GM_NO_MEMORY) return went;
        if (went != GM_OK || walk->length == path->moves.count) continue;
        if (!gmi_path_make_room(walk->trace->allocator, path, walk->length + STRIDE,
                                walk->labels->net->layered))
            return GM_NO_MEMORY;
        gmi_walk_begin(walk, walk->trace, walk->labels, walk->from);
        went = GM_PAUSED;
    }
    for (; !walk->labels->net->reverse && 2 * walk->reversed < walk->length;
         walk->reversed += STRIDE) {
        gm_status status = walk->reversed ? gmi_budget_spend(budget, 2) : GM_OK;
        if (status != GM_OK) return status;
        gmi_path_reverse_part(path, walk->reversed, walk->reversed + STRIDE);
    }
    end_walk(walk);
    return GM_OK;
}

double gmi_labels_cost(const gmi_labels *labels, gmi_node node, gmi_trace *trace) {
    double units = gmi_labelled_at(labels, node).label;
    if (!gmi_scale_is_ambiguous(&labels->net->scale, units))
        return gmi_scale_cost(&labels->net->scale, units);
    return gmi_trace_back(trace, labels, node, true) ? trace->path.cost : -1;
}

void gmi_add_goal_cost(const gmi_result *result, size_t goal, gmi_path *path) {
    const gmi_scale *scale = &result->labels->net->scale;
    const gmi_best *best = &result->bests[goal];
    double extra = best->units - gmi_labelled_at(result->labels, best->node).label;
    if (extra > 0)
        path->cost = gmi_scale_is_ambiguous(scale, best->units)
                         ? path->cost + gmi_scale_sum(scale, extra, 0)
                         : gmi_scale_cost(scale, best->units);
}

const gmi_path *gmi_result_path(const gmi_result *result, size_t goal, gmi_trace *trace) {
    if (!result->labels) return result->path;
    if (!gmi_trace_back(trace, result->labels, result->bests[goal].node, true)) return NULL;
    gmi_add_goal_cost(result, goal, &trace->path);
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
