/* visits.c: recognises the domino, the knight and the robot, whose whole visits the kernel has. */
#include "program/program.h"

#include <stdlib.h>

static bool is_knight(const gmi_network *net) {
    uint32_t leaps = 0;
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->mask != 0 || edge->units != 1 || abs(edge->dx) > 2 || abs(edge->dy) > 2 ||
            abs(edge->dx * edge->dy) != 2)
            return false;
        leaps |= 1U << (5 * (edge->dy + 2) + edge->dx + 2);
    }
    return gmi_count_bits(leaps) == 8;
}

static const gmi_edge *edge_between(const gmi_network *net, int32_t from, int32_t to, int32_t dx,
                                    int32_t dy) {
    for (uint32_t i = net->first_edge.items[to]; i < net->first_edge.items[to + 1]; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from == from && edge->dx == dx && edge->dy == dy && edge->mask >= 0) return edge;
    }
    return NULL;
}

/* Whether an edge weighs at each position what `model` does at the one `by` further on. */
static bool weighs_as_moved(const gmi_graph *graph, const gmi_edge *edge, const gmi_edge *model,
                            gm_cell by) {
    if (!edge || !model || edge->units != model->units) return false;
    const gmi_predicates *all = &graph->predicates;
    const gmi_predicate *own = &all->list.items[graph->mask_predicates.items[edge->mask]];
    const gmi_predicate *other = &all->list.items[graph->mask_predicates.items[model->mask]];
    if (own->term_count || other->term_count || own->count != other->count) return false;
    for (size_t i = 0; i < own->count; i++) {
        gmi_check check = all->checks.items[own->first + i];
        gmi_check moved = all->checks.items[other->first + i];
        if (check.bitmap != moved.bitmap || check.area.x != moved.area.x + by.x ||
            check.area.y != moved.area.y + by.y || check.area.width != moved.area.width ||
            check.area.height != moved.area.height)
            return false;
    }
    return true;
}

/* The poses' boxes matter only to the heuristic, which counts from their middles. */
static bool find_domino(const gmi_graph *graph, const gmi_plane *planes, int32_t flat,
                        gmi_domino *found) {
    const gmi_network *net = &graph->net;
    int32_t upright = 1 - flat;
    const gmi_edge *pivot = edge_between(net, flat, upright, 0, 0);
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = i % 2;
        int32_t y = i / 2;
        if (!weighs_as_moved(graph, edge_between(net, flat, upright, x, -y), pivot,
                             (gm_cell){-x, 0}) ||
            !weighs_as_moved(graph, edge_between(net, upright, flat, -x, y), pivot,
                             (gm_cell){0, -y}))
            return false;
    }
    for (int32_t i = 0; i < 2; i++) {
        int32_t plane = i ? upright : flat;
        gm_rect box = graph->bodies[plane].box;
        const gmi_edge *step = edge_between(net, plane, plane, 1, 0);
        if (box.x || box.y || box.width != 2 - i || box.height != 1 + i ||
            !gmi_weigh_alike(step, edge_between(net, plane, plane, -1, 0)) ||
            !gmi_weigh_alike(step, edge_between(net, plane, plane, 0, 1)) ||
            !gmi_weigh_alike(step, edge_between(net, plane, plane, 0, -1)) || step->units != 1)
            return false;
        found->sheets[i] = plane * GMI_SHEET;
        found->strips[i] = planes[plane].strips;
        found->steps[i] = step->mask * GMI_MASK_WORDS;
    }
    found->square = pivot->mask * GMI_MASK_WORDS;
    found->square_above = edge_between(net, upright, flat, 0, 1)->mask * GMI_MASK_WORDS;
    found->square_before = edge_between(net, flat, upright, 1, 0)->mask * GMI_MASK_WORDS;
    found->pivot_units = (uint16_t)(pivot->units < GMI_UNREACHED_16 ? pivot->units : 0);
    return true;
}

static bool find_robot(const gmi_network *net, const gmi_plane *planes, gmi_robot *found) {
    enum { DEAREST_TURN = 4096 }; /* the heuristic counts two in full */
    gmi_heading_edges headings[GMI_HEADINGS];
    if (net->edges.count != 3 * GMI_HEADINGS || !gmi_find_headings(net, headings)) return false;
    const gmi_edge *step = headings->onward;
    const gmi_edge *turn = headings->turns[0];
    if (step->mask < 0 || step->units != 1 || turn->mask >= 0 || turn->units > DEAREST_TURN)
        return false;
    for (int i = 0; i < GMI_HEADINGS; i++) {
        if (!gmi_weigh_alike(headings[i].onward, step) ||
            !gmi_weigh_alike(headings[i].turns[0], turn))
            return false;
        found->sheets[i] = headings[i].plane * GMI_SHEET;
        found->strips[i % 2] = planes[headings[i].plane].strips;
    }
    found->mask = step->mask * GMI_MASK_WORDS;
    found->turn_units = (uint16_t)turn->units;
    return true;
}

gmi_visit_kind gmi_find_visit(const gmi_graph *graph, const gmi_plane *planes,
                              gmi_program *program) {
    const gmi_network *net = &graph->net;
    if (gmi_find_cross(net, &program->cross)) return GMI_VISIT_CROSS;
    if (net->has_rules || net->price_count || net->planes != net->poses) return GMI_VISIT_PROGRAM;
    if (find_robot(net, planes, &program->robot)) return GMI_VISIT_ROBOT;
    if (net->edges.count != 8 * (size_t)net->planes) return GMI_VISIT_PROGRAM;
    if (net->planes == 1 && is_knight(net)) return GMI_VISIT_KNIGHT;
    for (int32_t flat = 0; net->planes == 2 && flat < 2; flat++)
        if (find_domino(graph, planes, flat, &program->domino)) return GMI_VISIT_DOMINO;
    return GMI_VISIT_PROGRAM;
}
