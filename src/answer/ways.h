/* ways.h: the edges and links by which a node got its label. Every answer walks down these. */
#ifndef GMI_ANSWER_WAYS_H
#define GMI_ANSWER_WAYS_H

#include "search/labels.h"

/* A node that has a label. */
typedef struct gmi_stage {
    gmi_node node;
    const gmi_tile *tile;
    double label;
} gmi_stage;

typedef struct gmi_way {
    gmi_stage from;
    const gmi_edge *edge; /* NULL for a link */
    double units;
    bool is_root;
} gmi_way;

static inline gmi_stage gmi_stage_at(const gmi_labels *labels, gmi_node node) {
    const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y);
    return (gmi_stage){node, tile, tile ? gmi_tile_label(tile, labels->lane, node) : INFINITY};
}

static inline uint64_t gmi_node_key(gmi_node node) {
    return (uint64_t)node.plane << 40 | (uint64_t)node.y << 20 | (uint64_t)node.x;
}

/* Whether the edge leads to the stage for no more than `most`, its label or a hair above. */
GMI_INLINE bool gmi_way_by_edge(const gmi_labels *labels, const gmi_stage *to, const gmi_edge *edge,
                                double most, gmi_way *way) {
    gmi_node node = {to->node.x - edge->dx, to->node.y - edge->dy, edge->from};
    bool same_tile = !(((node.x ^ to->node.x) | (node.y ^ to->node.y)) >> 4);
    const gmi_tile *tile = same_tile ? to->tile : gmi_labels_tile(labels, node.x, node.y);
    if (!tile) return false;
    double label = gmi_tile_label(tile, labels->lane, node);
    double units = gmi_tile_weight(to->tile, labels->net, edge, to->node.x, to->node.y);
    if (label + units > most || !gmi_tile_allows(to->tile, edge->mask, to->node.x, to->node.y))
        return false;
    *way = (gmi_way){{node, tile, label}, edge, units, edge->is_root};
    return true;
}

/* Finds the next such way, by an edge or a link. `cursor` starts at 0. */
bool gmi_next_way(const gmi_labels *labels, const gmi_stage *to, double most, size_t *cursor,
                  gmi_way *way);

bool gmi_is_seed(const gmi_labels *labels, const gmi_stage *stage);

#endif
