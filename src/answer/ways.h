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

GMI_INLINE const gmi_tile *gmi_tile_near(const gmi_labels *labels, const gmi_stage *near,
                                         gmi_node node) {
    bool same_tile = !(((node.x ^ near->node.x) | (node.y ^ near->node.y)) >> 4);
    return same_tile ? near->tile : gmi_labels_tile(labels, node.x, node.y);
}

/* Whether an edge from a kept plane leads to the stage for no more than `most`, which is its label
 * or a hair above. `onward` is paid after it. */
GMI_INLINE bool gmi_way_by_edge(const gmi_labels *labels, const gmi_stage *to, const gmi_edge *edge,
                                double onward, double most, gmi_way *way) {
    gmi_node node = {to->node.x - edge->dx, to->node.y - edge->dy, edge->from};
    const gmi_tile *tile = gmi_tile_near(labels, to, node);
    if (!tile) return false;
    double label = gmi_tile_label(tile, labels->lane, node);
    double units = gmi_tile_weight(to->tile, labels->net, edge, to->node.x, to->node.y) + onward;
    if (label + units > most || !gmi_tile_allows(to->tile, edge->mask, to->node.x, to->node.y))
        return false;
    *way = (gmi_way){{node, tile, label}, edge, units, edge->is_root};
    return true;
}

/* How far a list of ways has got. It starts at all zeros. */
typedef struct gmi_way_cursor {
    size_t index;
    int32_t steps; /* back along a passing plane */
} gmi_way_cursor;

/* Finds the next such way: an edge, a link, or a whole ride through a passing plane. */
bool gmi_next_way(const gmi_labels *labels, const gmi_stage *to, double most,
                  gmi_way_cursor *cursor, gmi_way *way);

bool gmi_is_seed(const gmi_labels *labels, const gmi_stage *stage);

#endif
