/* incoming.c: lists the ways into a node. */
#include "search/incoming.h"

static bool way_by_arc(const gmi_labels *labels, const gmi_labelled *to, const gmi_arc *arc,
                       double most, gmi_incoming *way) {
    gmi_labelled from = gmi_labelled_at(
        labels, (gmi_node){arc->from.x, arc->from.y, to->node.plane, to->node.layer});
    int32_t leave = labels->net->pose_masks[to->node.plane].leave;
    if (!from.tile || from.label + arc->units > most ||
        !gmi_tile_allows(from.tile, leave, arc->from.x, arc->from.y))
        return false;
    *way = (gmi_incoming){from, NULL, arc->units, arc->is_root};
    return true;
}

/* Walks back along a transient plane to the next place where it was entered for little enough. */
static bool way_by_ride(const gmi_labels *labels, const gmi_labelled *to, const gmi_edge *out,
                        double most, int32_t *steps, gmi_incoming *way) {
    const gmi_network *net = labels->net;
    if (!gmi_tile_allows(to->tile, out->mask, to->node.x, to->node.y)) return false;
    const gmi_edge *pair = &net->edges.items[net->first_edge.items[out->from]];
    const gmi_edge *within = &pair[pair->from != out->from];
    const gmi_edge *in = &pair[pair->from == out->from];
    double onward = gmi_tile_weight(to->tile, net, out, to->node.x, to->node.y);
    for (gmi_labelled at = *to; *steps >= 0;) {
        gmi_node node = {to->node.x - out->dx - *steps * within->dx,
                         to->node.y - out->dy - *steps * within->dy, out->from, to->node.layer};
        at = (gmi_labelled){node, gmi_tile_near(labels, &at, node), 0};
        if (!at.tile) return false;
        *steps = gmi_tile_allows(at.tile, within->mask, node.x, node.y) ? *steps + 1 : -1;
        if (gmi_incoming_by_edge(labels, &at, in, onward, most, way)) return true;
    }
    return false;
}

bool gmi_next_incoming(const gmi_labels *labels, const gmi_labelled *to, double most,
                       gmi_incoming_cursor *cursor, gmi_incoming *way) {
    const gmi_network *net = labels->net;
    size_t first = net->first_edge.items[to->node.plane];
    size_t edges = net->first_edge.items[to->node.plane + 1] - first;
    while (cursor->index < edges) {
        const gmi_edge *edge = &net->edges.items[first + cursor->index];
        bool passes = edge->from >= net->kept_planes;
        if (passes && way_by_ride(labels, to, edge, most, &cursor->steps, way)) return true;
        *cursor = (gmi_incoming_cursor){cursor->index + 1, 0};
        if (!passes && gmi_incoming_by_edge(labels, to, edge, 0, most, way)) return true;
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

const gmi_mark *gmi_seed_behind(const gmi_labels *labels, const gmi_labelled *at) {
    gmi_node node = at->node;
    for (const gmi_mark *mark = gmi_labels_mark(labels, at->tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next))
        if (mark->goal == GMI_SEED && mark->pose == node.plane &&
            (gmi_mark_row(labels, at->tile, mark, node.y & 15) >> (node.x & 15) & 1) &&
            gmi_mark_extra(labels, mark, node.x, node.y) == at->label)
            return mark;
    return NULL;
}
