/* contract.h: builds a contraction hierarchy over a graph whose edges are all two-way.
 *
 * Nodes are taken out one by one, the least important first. Where a cheapest way led through one,
 * a *shortcut* joins its neighbours. The order is a node's *rank*. Between any two nodes, some
 * cheapest way then only climbs in rank and then only descends. */
#ifndef GMI_SEARCH_HIERARCHY_CONTRACT_H
#define GMI_SEARCH_HIERARCHY_CONTRACT_H

#include "base/heap.h"
#include "search/hierarchy/hierarchy.h"

typedef struct gmi_road {
    uint32_t to, weight;
    uint32_t middle; /* the node that a shortcut passes, or see GMI_FROM_HERE */
} gmi_road;

typedef struct gmi_junction {
    size_t first; /* of its roads. Once it is taken out, they all lead up */
    uint32_t count, capacity;
    uint32_t level; /* the longest chain of nodes taken out below it */
    uint32_t rank;
} gmi_junction;

/* What a witness search knows of a node. */
typedef struct gmi_witness_mark {
    uint32_t distance; /* UINT32_MAX between searches */
    uint32_t needed;   /* a way this cheap spares a shortcut; 0 if none is sought */
} gmi_witness_mark;

typedef struct gmi_contraction {
    const gm_allocator *allocator;
    uint32_t count, ranked;
    gmi_junction *nodes;
    GMI_ARRAY(gmi_road) roads;
    size_t road_ends; /* twice the roads, with those of the nodes that were taken out */
    uint64_t work;    /* roads looked at so far */
    bool is_too_far;  /* some road weighs GMI_TOO_FAR, and the result is of no use */

    gmi_heap order; /* a priority, then a node */
    uint32_t queued;
    gmi_witness_mark *marks;
    gmi_heap frontier;
    GMI_ARRAY(uint32_t) touched;
    GMI_ARRAY(gmi_road) shortcuts; /* each with its other end in `middle` */
} gmi_contraction;

/* Release it even if this fails. These functions return false if there is no memory. */
bool gmi_contraction_init(gmi_contraction *job, const gm_allocator *allocator, uint32_t count);
void gmi_contraction_release(gmi_contraction *job);

/* Adds a road both ways, or makes the one that is there cheaper. */
bool gmi_contraction_join(gmi_contraction *job, uint32_t from, gmi_road road);

/* Does a little of the work. It is all done when `ranked` is `count`. */
bool gmi_contraction_step(gmi_contraction *job);

#endif
