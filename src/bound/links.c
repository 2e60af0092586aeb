/* links.c: searches the small graph of the links' ends. */
#include "bound/links.h"

#include <math.h>

/* With more links than this, reading them all would cost more than a short query does. */
enum { MOST_SEARCHED_LINKS = 256 };

/* The box around the anchors of all poses at one end of a link. */
static gmi_target link_end(const gmi_pace *pace, gm_cell end, double units) {
    return (gmi_target){{end.x + pace->least_anchor[0], end.y + pace->least_anchor[1]},
                        {end.x + pace->most_anchor[0], end.y + pace->most_anchor[1]},
                        units};
}

static double through_link(const gmi_heuristic *heuristic, const gmi_pace *pace, const gmi_arc *arc,
                           const gmi_target *target) {
    gmi_target end = link_end(pace, arc->to, 0);
    return arc->units + gmi_pace_between(heuristic, &end, target) + target->units;
}

/* The least over the links that end within some cells of the goals, a row of tiles at a time. */
static double least_within(const gmi_heuristic *heuristic, const gmi_network *net,
                           const gmi_pace *pace, int32_t radius) {
    const gmi_target *goals = heuristic->targets;
    const gmi_arc *arcs = net->arrivals.items;
    int32_t low[2];
    int32_t high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = gmi_max((int32_t)(goals->low[axis] - pace->most_anchor[axis]) - radius - 1, 0);
        high[axis] = (int32_t)(goals->high[axis] - pace->least_anchor[axis]) + radius + 1;
    }
    double least = INFINITY;
    for (int32_t y = low[1] & -GMI_SIDE; y <= high[1] && y < net->height; y += GMI_SIDE) {
        uint64_t last = gmi_cell_order((gm_cell){high[0], y + GMI_SIDE - 1});
        for (size_t i = gmi_arcs_from(arcs, net->arrivals.count, true, (gm_cell){low[0], y});
             i < net->arrivals.count && gmi_cell_order(arcs[i].to) <= last; i++)
            least = fmin(least, through_link(heuristic, pace, &arcs[i], goals));
    }
    return least;
}

double gmi_links_least(const gmi_heuristic *heuristic, const gmi_graph *graph, const gmi_pace *pace,
                       double enough) {
    const gmi_network *net = &graph->net;
    double per_cell[2] = {0, 0};
    for (int32_t f = 0; f < heuristic->facets; f++)
        for (int axis = 0; axis < 2; axis++)
            per_cell[axis] = fmax(per_cell[axis], heuristic->pace[f][axis]);
    double slowest = fmin(per_cell[0], per_cell[1]);
    if (!net->arrivals.count) return INFINITY;
    if (slowest == 0) return 0;
    for (int32_t radius = 1;; radius *= 4) {
        double inside = least_within(heuristic, net, pace, radius);
        double outside = radius > net->width + net->height ? INFINITY : slowest * radius;
        if (inside <= outside || outside >= enough) return fmin(inside, outside);
    }
}

/* A link that is no quicker than walking from its furthest anchor changes no bound. */
static bool is_short_cut(const gmi_heuristic *heuristic, const gmi_pace *pace,
                         const gmi_target *start) {
    double walk = gmi_pace_between(heuristic, start, heuristic->targets) + pace->most_turning;
    for (int axis = 0; axis < 2; axis++)
        for (int32_t f = 0; f < heuristic->facets; f++)
            walk += heuristic->pace[f][axis] * (start->high[axis] - start->low[axis]);
    return start->units < walk;
}

void gmi_links_aim(gmi_heuristic *heuristic, const gmi_graph *graph, const gmi_pace *pace) {
    const gmi_arc *arcs = graph->net.arrivals.items;
    size_t count = graph->net.arrivals.count;
    if (count > MOST_SEARCHED_LINKS) {
        heuristic->beyond_targets = gmi_links_least(heuristic, graph, pace, INFINITY);
        return;
    }
    /* Dijkstra's search. The links before `open` are not final; `left` is from their starts. */
    const gmi_arc *links[MOST_SEARCHED_LINKS];
    double left[MOST_SEARCHED_LINKS];
    for (size_t i = 0; i < count; i++) {
        links[i] = &arcs[i];
        left[i] = through_link(heuristic, pace, &arcs[i], heuristic->targets);
    }
    for (size_t open = count; open--;) {
        size_t best = 0;
        for (size_t i = 1; i <= open; i++) best = left[i] < left[best] ? i : best;
        gmi_target start = link_end(pace, links[best]->from, left[best]);
        links[best] = links[open];
        left[best] = left[open];
        if (!is_short_cut(heuristic, pace, &start)) continue;
        if (heuristic->target_count == GMI_KEY_TARGETS) {
            heuristic->beyond_targets = start.units;
            return;
        }
        heuristic->targets[heuristic->target_count++] = start;
        for (size_t i = 0; i < open; i++) {
            double way = through_link(heuristic, pace, links[i], &start);
            left[i] = way < left[i] ? way : left[i];
        }
    }
}
