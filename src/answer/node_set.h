/* node_set.h: numbers nodes as they are met, from 0. */
#ifndef GMI_ANSWER_NODE_SET_H
#define GMI_ANSWER_NODE_SET_H

#include "base/table.h"
#include "graph/graph.h"

/* All zeros is an empty one. */
typedef struct gmi_node_set {
    GMI_ARRAY(gmi_node) nodes;
    gmi_table numbers; /* by a hash of the node; one that finds it taken tries the next key */
} gmi_node_set;

static inline bool gmi_nodes_equal(gmi_node a, gmi_node b) {
    return a.x == b.x && a.y == b.y && a.plane == b.plane && a.layer == b.layer;
}

/* The node's number, or -1 if it is not in the set. */
int32_t gmi_node_set_find(const gmi_node_set *set, gmi_node node);

/* The node's number, which is the count so far if it is new. -1 if there is no memory. */
int32_t gmi_node_set_add(const gm_allocator *allocator, gmi_node_set *set, gmi_node node);

void gmi_node_set_empty(gmi_node_set *set);
void gmi_node_set_release(const gm_allocator *allocator, gmi_node_set *set);

#endif
