/* incoming.h: the edges and links by which a node got its label. Every answer walks down these. */
#ifndef GMI_SEARCH_INCOMING_H
#define GMI_SEARCH_INCOMING_H

#include "search/labels.h"

/* A node that has a label. */
typedef struct gmi_labelled {
    gmi_node node;
    const gmi_tile *tile;
    double label;
} gmi_labelled;

typedef struct gmi_incoming {
    gmi_labelled from;
    const gmi_edge *edge; /* NULL for a link, or for a crossing between layers */
    int32_t move;         /* its index, GM_LINK, or GM_NO_MOVE for a crossing */
    double units;
    bool is_root;
} gmi_incoming;

static inline gmi_labelled gmi_labelled_at(const gmi_labels *labels, gmi_node node) {
    const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y, node.layer);
    return (gmi_labelled){node, tile, tile ? gmi_tile_label(tile, labels->lane, node) : INFINITY};
}

static inline uint64_t gmi_labelled_key(const gmi_labelled *at) {
    return gmi_node_key(at->tile, at->node);
}

GMI_INLINE const gmi_tile *gmi_tile_near(const gmi_labels *labels, const gmi_labelled *near,
                                         gmi_node node) {
    bool same_tile = !(((node.x ^ near->node.x) | (node.y ^ near->node.y)) >> 4);
    return same_tile ? near->tile : gmi_labels_tile(labels, node.x, node.y, node.layer);
}

/* Whether an edge from a kept plane leads to the node for no more than `most`, which is its label
 * or a hair above. `onward` is paid after it. */
GMI_INLINE bool gmi_incoming_by_edge(const gmi_labels *labels, const gmi_labelled *to,
                                     const gmi_edge *edge, double onward, double most,
                                     gmi_incoming *way) {
    gmi_node node = {to->node.x - edge->dx, to->node.y - edge->dy, edge->from, to->node.layer};
    const gmi_tile *tile = gmi_tile_near(labels, to, node);
    if (!tile) return false;
    double label = gmi_tile_label(tile, labels->lane, node);
    double units = gmi_tile_weight(to->tile, labels->net, edge, to->node.x, to->node.y) + onward;
    if (label + units > most || !gmi_tile_allows(to->tile, edge->mask, to->node.x, to->node.y))
        return false;
    node.plane = gmi_plane_unseeded(labels->net, node.plane);
    *way = (gmi_incoming){{node, tile, label}, edge, edge->move, units, edge->is_root};
    return true;
}

/* How far a list of ways has got. It starts at all zeros. */
typedef struct gmi_incoming_cursor {
    size_t index;
    int32_t steps;    /* back along a transient plane */
    uint32_t source;  /* the last of the layer's that was tried, as an index plus 1 */
    bool has_crossed; /* no crossing is left */
} gmi_incoming_cursor;

/* Finds the next such way: an edge, a link, a crossing between layers, or a whole ride through a
 * transient plane. */
bool gmi_next_incoming(const gmi_labels *labels, const gmi_labelled *to, double most,
                       gmi_incoming_cursor *cursor, gmi_incoming *way);

/* The ride that a node's hint names, if that comes from a lower label and none of the plain edges
 * that gmi_next_incoming would try first does as well. The labels must have hints. */
bool gmi_incoming_by_hint(const gmi_labels *labels, const gmi_labelled *to, gmi_incoming *way);

/* The mark of the seed that gave a node its label, or NULL. */
const gmi_mark *gmi_seed_behind(const gmi_labels *labels, const gmi_labelled *at);

static inline bool gmi_is_seed(const gmi_labels *labels, const gmi_labelled *at) {
    return at->label <= labels->dearest_seed && gmi_seed_behind(labels, at);
}

#endif
