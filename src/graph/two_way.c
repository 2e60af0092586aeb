/* two_way.c: finds out whether every edge of a graph can be undone. */
#include "graph/graph.h"

/* Whether a predicate has this very check. */
static bool has_check(const gmi_graph *graph, int32_t index, gmi_check check) {
    if (index == GMI_NONE) return false;
    const gmi_predicate *predicate = &graph->predicates.list.items[index];
    for (size_t i = 0; i < predicate->count; i++)
        if (!memcmp(&graph->predicates.checks.items[predicate->first + i], &check, sizeof check))
            return true;
    return false;
}

static int32_t predicate_of_edge(const gmi_graph *graph, const gmi_edge *edge) {
    return edge->mask == GMI_NONE ? GMI_NONE : graph->mask_predicates.items[edge->mask];
}

/* Whether `back` asks nothing but that the piece fits where `there` began, and what `there` asks.
 */
static bool edge_undoes(const gmi_graph *graph, const gmi_edge *back, const gmi_edge *there) {
    if (back->from != there->to || back->dx != -there->dx || back->dy != -there->dy ||
        back->units != there->units)
        return false;
    if (back->mask == GMI_NONE) return true;
    const gmi_predicate *asked = &graph->predicates.list.items[predicate_of_edge(graph, back)];
    for (size_t i = 0; i < asked->count; i++) {
        gmi_check check = graph->predicates.checks.items[asked->first + i];
        if (has_check(graph, graph->bodies[back->to].fit, check)) continue;
        check.area.x += back->dx;
        check.area.y += back->dy;
        if (!has_check(graph, predicate_of_edge(graph, there), check)) return false;
    }
    return !asked->term_count;
}

bool gmi_graph_is_two_way(const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    if (net->planes > net->poses || net->price_count || net->arrivals.count) return false;
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
         edge++) {
        uint32_t back = net->first_edge.items[edge->from];
        uint32_t end = net->first_edge.items[edge->from + 1];
        while (back < end && !edge_undoes(graph, &net->edges.items[back], edge)) back++;
        if (back == end) return false;
    }
    return true;
}
