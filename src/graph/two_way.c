/* two_way.c: finds out whether every edge of a graph can be undone. */
#include "graph/graph.h"

/* With no mask of its own, an edge is legal wherever the piece fits at both ends. */
static const gmi_predicate *own_predicate(const gmi_graph *graph, const gmi_edge *edge) {
    if (edge->mask < 0 || edge->mask == graph->net.pose_masks[edge->to].fit) return NULL;
    return &graph->predicates.list.items[graph->mask_predicates.items[edge->mask]];
}

static bool are_twin_edges(const gmi_graph *graph, const gmi_edge *there, const gmi_edge *back) {

    if (back->from != there->to || back->dx != -there->dx || back->dy != -there->dy ||
        back->units != there->units)
        return false;
    const gmi_predicate *ours = own_predicate(graph, there);
    const gmi_predicate *theirs = own_predicate(graph, back);
    if (!ours || !theirs) return ours == theirs;
    if (ours->count != theirs->count || ours->term_count || theirs->term_count) return false;
    for (size_t i = 0; i < ours->count; i++) {
        gmi_check check = graph->predicates.checks.items[ours->first + i];
        check.area.x += there->dx;
        check.area.y += there->dy;
        if (memcmp(&check, &graph->predicates.checks.items[theirs->first + i], sizeof check) != 0)
            return false;
    }
    return true;
}

bool gmi_graph_is_two_way(const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    if (net->planes > net->poses || net->price_count || net->arrivals.count) return false;
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
         edge++) {
        uint32_t back = net->first_edge.items[edge->from];
        uint32_t end = net->first_edge.items[edge->from + 1];
        while (back < end && !are_twin_edges(graph, edge, &net->edges.items[back])) back++;
        if (back == end) return false;
    }
    return true;
}
