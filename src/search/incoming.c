/* incoming.c: lists the ways into a node. */
#include "search/incoming.h"

static bool way_by_arc(const gmi_labels *labels, const gmi_labelled *to, const gmi_arc *arc,
                       const gmi_pose_masks *masks, double most, gmi_incoming *way) {
    gmi_node node = {arc->from.x, arc->from.y,
                     labels->net->reverse ? masks->link_plane : masks->plane, to->node.layer};
    if (!gmi_arc_leads(arc->to_z, arc->from_z, &node.layer)) return false;
    gmi_labelled from = gmi_labelled_at(labels, node);
    if (!from.tile || from.label + arc->units > most ||
        !gmi_tile_allows(from.tile, masks->leave, node.x, node.y) ||
        !gmi_tile_allows(to->tile, masks->enter, to->node.x, to->node.y))
        return false;
    from.node.plane = gmi_plane_unseeded(labels->net, node.plane);
    *way = (gmi_incoming){from, NULL, GM_LINK, arc->units, arc->is_root};
    return true;
}

/* The pose in which links bring the search to a plane, or GMI_NONE. */
static int32_t pose_of_links(const gmi_network *net, int32_t plane) {
    size_t outbox = (size_t)(plane - net->poses);
    int32_t pose = plane < net->poses             ? plane
                   : outbox < net->outboxes.count ? net->outboxes.items[outbox].pose
                                                  : GMI_NONE;
    return pose != GMI_NONE && plane == (net->reverse ? pose : net->pose_masks[pose].link_plane)
               ? pose
               : GMI_NONE;
}

/* The number of the layer that a node in an outbox leads to; negative if the search found none. */
static int32_t layer_beyond(const gmi_labels *labels, const gmi_tile *tile, gmi_node node) {
    const gmi_network *net = labels->net;
    size_t outbox = (size_t)(node.plane - net->poses);
    if (!gmi_tile_allows(tile, net->outboxes.items[outbox].untouched, node.x, node.y))
        return (int32_t)gmi_table_find(&labels->touches, gmi_node_key(tile, node)) - 1;
    return labels->layers.shifted
        .items[(size_t)gmi_layer_number(tile) * net->outboxes.count + outbox];
}

/* `node` is at the other end of a crossing, in the layer with that number. */
static bool way_by_crossing(const gmi_labels *labels, gmi_node node, int32_t layer, double most,
                            gmi_incoming *way) {
    const gmi_tile *tile = gmi_layered_find(labels, layer, node.x >> 4, node.y >> 4);
    if (!tile || gmi_tile_label(tile, labels->lane, node) > fmin(most, labels->limit)) return false;
    node.layer = gmi_tile_layer(labels, tile);
    *way = (gmi_incoming){
        {node, tile, gmi_tile_label(tile, labels->lane, node)}, NULL, GM_NO_MOVE, 0, false};
    return true;
}

/* Forward, a pose is reached from its layer's sources. In reverse, an outbox from where it leads.
 */
static bool next_crossing(const gmi_labels *labels, const gmi_labelled *to, double most,
                          gmi_incoming_cursor *cursor, gmi_incoming *way) {
    const gmi_network *net = labels->net;
    const gmi_layers *layers = &labels->layers;
    gmi_node node = to->node;
    if (net->reverse) {
        size_t outbox = (size_t)(node.plane - net->poses);
        cursor->has_crossed = true;
        if (outbox >= net->outboxes.count) return false;
        int32_t pose = net->outboxes.items[outbox].pose;
        for (int32_t i = pose; i < gmi_resting_planes(net); i += net->poses) {
            node.plane = net->pose_masks[i].plane;
            if (!way_by_crossing(labels, node, layer_beyond(labels, to->tile, to->node), most,
                                 way) ||
                !gmi_tile_allows(way->from.tile, net->pose_masks[i].unstopped, node.x, node.y))
                continue;
            way->from.node.plane = pose;
            return true;
        }
        return false;
    }
    int32_t own = gmi_layer_number(to->tile);
    while ((cursor->source = cursor->source ? layers->sources.items[cursor->source - 1].next
                                            : layers->list.items[own].first_source)) {
        const gmi_layer_source *source = &layers->sources.items[cursor->source - 1];
        node.plane = net->poses + source->outbox;
        if (net->outboxes.items[source->outbox].pose == to->node.plane &&
            way_by_crossing(labels, node, source->layer, most, way) &&
            layer_beyond(labels, way->from.tile, node) == own)
            return true;
    }
    cursor->has_crossed = true;
    return false;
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
        bool may_repeat = !within->repeats || *steps < within->repeats;
        *steps =
            may_repeat && gmi_tile_allows(at.tile, within->mask, node.x, node.y) ? *steps + 1 : -1;
        if (gmi_incoming_by_edge(labels, &at, in, onward, most, way)) return true;
    }
    return false;
}

bool gmi_incoming_by_hint(const gmi_labels *labels, const gmi_labelled *to, gmi_incoming *way) {
    const gmi_network *net = labels->net;
    uint32_t hint = *gmi_hint_at(labels, to->tile, gmi_node_lane(to->node));
    if (!hint) return false;
    int32_t plane = net->kept_planes + (int32_t)(hint >> GMI_HINT_STEP_BITS);
    int32_t steps = (int32_t)(hint & ((1 << GMI_HINT_STEP_BITS) - 1)) - 1;
    const gmi_edge *out = &net->edges.items[net->first_edge.items[to->node.plane]];
    for (; out->from < net->poses; out++)
        if (gmi_incoming_by_edge(labels, to, out, 0, to->label, way)) return false;
    while (out->from != plane) out++;
    const gmi_edge *pair = &net->edges.items[net->first_edge.items[plane]];
    const gmi_edge *within = &pair[pair->from != plane];
    gmi_node node = {to->node.x - out->dx - steps * within->dx,
                     to->node.y - out->dy - steps * within->dy, plane, to->node.layer};
    gmi_labelled entry = {node, gmi_tile_near(labels, to, node), 0};
    double onward = gmi_tile_weight(to->tile, net, out, to->node.x, to->node.y);
    return entry.tile &&
           gmi_incoming_by_edge(labels, &entry, &pair[pair->from == plane], onward, to->label,
                                way) &&
           way->from.label < to->label;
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
        *cursor = (gmi_incoming_cursor){.index = cursor->index + 1};
        if (!passes && gmi_incoming_by_edge(labels, to, edge, 0, most, way)) return true;
    }
    if (net->layered && !cursor->has_crossed && next_crossing(labels, to, most, cursor, way))
        return true;
    int32_t pose = net->arrivals.count ? pose_of_links(net, to->node.plane) : GMI_NONE;
    if (pose == GMI_NONE) return false;

    gm_cell end = {to->node.x, to->node.y};
    size_t at =
        gmi_arcs_from(net->arrivals.items, net->arrivals.count, true, end) + cursor->index - edges;
    for (; at < net->arrivals.count; at++) {
        const gmi_arc *arc = &net->arrivals.items[at];
        if (arc->to.x != end.x || arc->to.y != end.y) break;
        cursor->index++;
        for (int32_t i = pose; i < gmi_resting_planes(net); i += net->poses)
            if (way_by_arc(labels, to, arc, &net->pose_masks[i], most, way)) return true;
    }
    return false;
}

const gmi_mark *gmi_seed_behind(const gmi_labels *labels, const gmi_labelled *at) {
    gmi_node node = at->node;
    for (const gmi_mark *mark = gmi_labels_mark(labels, at->tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next))
        if (mark->goal == GMI_SEED && mark->pose == node.plane &&
            (gmi_mark_row(labels, at->tile, mark, node.y & 15) >> (node.x & 15) & 1) &&
            (mark->is_sifted || gmi_mark_extra(labels, mark, node.x, node.y) == at->label))
            return mark;
    return NULL;
}
