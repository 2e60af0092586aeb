/* spans.c: an edge leads into up to four tiles, and has a span for each. */
#include "program/spans.h"

void gmi_span_table_release(gmi_span_table *spans, const gm_allocator *allocator) {
    gmi_release(allocator, spans->list.items);
    gmi_release(allocator, spans->planes.items);
}

static bool cut_edge(gmi_span_table *spans, const gmi_graph *graph, const gmi_edge *edge,
                     bool own) {
    /* An edge without a mask stays on the spot, where the piece fits. */
    gmi_edge masked = *edge;
    if (masked.mask == GMI_NONE) masked.mask = graph->net.pose_masks[edge->to].fit;
    for (int32_t y = edge->dy >> 4; y <= (edge->dy + GMI_SIDE - 1) >> 4; y++) {
        for (int32_t x = edge->dx >> 4; x <= (edge->dx + GMI_SIDE - 1) >> 4; x++) {
            gm_cell shift = {edge->dx - x * GMI_SIDE, edge->dy - y * GMI_SIDE};
            gmi_span span = {x,
                             y,
                             edge->to,
                             shift.y,
                             -shift.y * GMI_SIDE - shift.x,
                             gmi_lanes_within(shift.x),
                             gmi_weight_of(&masked, false),
                             edge->price < 0 ? edge->units : edge->least};
            if (own == (!x && !y && edge->from == edge->to) &&
                !GMI_PUSH(graph->scene->allocator, spans->list, span))
                return false;
        }
    }
    return true;
}

bool gmi_cut_spans(gmi_span_table *spans, const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    spans->list.count = 0;
    if (!GMI_RESERVE(graph->scene->allocator, spans->planes, (size_t)net->planes) ||
        !GMI_RESERVE(graph->scene->allocator, spans->list, 1))
        return false;
    for (int32_t plane = 0; plane < net->planes; plane++) {
        gmi_plane_spans *range = &spans->planes.items[plane];
        range->first = spans->list.count;
        for (int own = 1; own >= 0; own--) {
            range->own_end = spans->list.count;
            for (size_t i = 0; i < net->edges.count; i++)
                if (net->edges.items[i].from == plane &&
                    !cut_edge(spans, graph, &net->edges.items[i], own))
                    return false;
        }
        range->end = spans->list.count;
    }
    return true;
}
