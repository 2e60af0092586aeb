/* ways.c: lists the ways into a node. */
#include "answer/ways.h"

static bool way_by_arc(const gmi_labels *labels, const gmi_stage *to, const gmi_arc *arc,
                       double most, gmi_way *way) {
    gmi_stage from = gmi_stage_at(labels, (gmi_node){arc->from.x, arc->from.y, to->node.plane});
    int32_t leave = labels->net->pose_masks[to->node.plane].leave;
    if (from.label + arc->units > most ||
        !gmi_tile_allows(from.tile, leave, arc->from.x, arc->from.y))
        return false;
    *way = (gmi_way){from, NULL, arc->units, arc->is_root};
    return true;
}

bool gmi_next_way(const gmi_labels *labels, const gmi_stage *to, double most, size_t *cursor,
                  gmi_way *way) {
    const gmi_network *net = labels->net;
    size_t first = net->first_edge.items[to->node.plane];
    size_t edges = net->first_edge.items[to->node.plane + 1] - first;
    while (*cursor < edges)
        if (gmi_way_by_edge(labels, to, &net->edges.items[first + (*cursor)++], most, way))
            return true;
    if (to->node.plane >= net->poses) return false;

    gm_cell end = {to->node.x, to->node.y};
    size_t at =
        gmi_arcs_from(net->arrivals.items, net->arrivals.count, true, end) + *cursor - edges;
    for (; at < net->arrivals.count; at++) {
        const gmi_arc *arc = &net->arrivals.items[at];
        if (arc->to.x != end.x || arc->to.y != end.y) break;
        ++*cursor;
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
