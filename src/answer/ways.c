/* ways.c: lists the ways into a node. */
#include "answer/ways.h"

static bool way_by_arc(const gmi_labels *labels, const gmi_stage *to, const gmi_arc *arc,
                       double most, gmi_way *way) {
    gmi_stage from = gmi_stage_at(labels, (gmi_node){arc->from.x, arc->from.y, to->node.plane});
    int32_t leave = labels->net->pose_masks[to->node.plane].leave;
    if (!from.tile || from.label + arc->units > most ||
        !gmi_tile_allows(from.tile, leave, arc->from.x, arc->from.y))
        return false;
    *way = (gmi_way){from, NULL, arc->units, arc->is_root};
    return true;
}

/* Walks back along a passing plane to the next place where it was entered for little enough. */
static bool way_by_ride(const gmi_labels *labels, const gmi_stage *to, const gmi_edge *out,
                        double most, int32_t *steps, gmi_way *way) {
    const gmi_network *net = labels->net;
    if (!gmi_tile_allows(to->tile, out->mask, to->node.x, to->node.y)) return false;
    const gmi_edge *pair = &net->edges.items[net->first_edge.items[out->from]];
    const gmi_edge *within = &pair[pair->from != out->from];
    const gmi_edge *in = &pair[pair->from == out->from];
    double onward = gmi_tile_weight(to->tile, net, out, to->node.x, to->node.y);
    for (gmi_stage at = *to; *steps >= 0;) {
        gmi_node node = {to->node.x - out->dx - *steps * within->dx,
                         to->node.y - out->dy - *steps * within->dy, out->from};
        at = (gmi_stage){node, gmi_tile_near(labels, &at, node), 0};
        if (!at.tile) return false;
        *steps = gmi_tile_allows(at.tile, within->mask, node.x, node.y) ? *steps + 1 : -1;
        if (gmi_way_by_edge(labels, &at, in, onward, most, way)) return true;
    }
    return false;
}

bool gmi_next_way(const gmi_labels *labels, const gmi_stage *to, double most,
                  gmi_way_cursor *cursor, gmi_way *way) {
    const gmi_network *net = labels->net;
    size_t first = net->first_edge.items[to->node.plane];
    size_t edges = net->first_edge.items[to->node.plane + 1] - first;
    while (cursor->index < edges) {
        const gmi_edge *edge = &net->edges.items[first + cursor->index];
        bool passes = edge->from >= net->kept_planes;
        if (passes && way_by_ride(labels, to, edge, most, &cursor->steps, way)) return true;
        *cursor = (gmi_way_cursor){cursor->index + 1, 0};
        if (!passes && gmi_way_by_edge(labels, to, edge, 0, most, way)) return true;
    }
    if (to->node.plane >= net->poses) return false;

    gm_cell end = {to->node.x, to->node.y};
    size_t at =
        gmi_arcs_from(net->arrivals.items, net->arrivals.count, true, end) + cursor->index - edges;
    for (; at < net->arrivals.count; at++) {
        const gmi_arc *arc = &net->arrivals.items[at];
        if (arc->to.x != end.x || arc->to.y != end.y) break;
        cursor->index++;
        if (way_by_arc(labels, to, arc, most, way)) return true;
    }
    return false;
}

bool gmi_is_seed(const gmi_labels *labels, const gmi_stage *stage) {
    if (stage->label != 0) return false;
    gmi_node node = stage->node;
    for (const gmi_mark *mark = gmi_labels_mark(labels, stage->tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next))
        if (mark->goal == GMI_SEED && mark->pose == node.plane &&
            (mark->rows[node.y & 15] >> (node.x & 15) & 1))
            return true;
    return false;
}
