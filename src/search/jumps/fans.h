/* fans.h: the jump points that searches have met, and what each reaches directly.
 *
 * A *fan* is what a scan finds from one jump point, given the way in. It is kept until something
 * in its box changes, so a search on known ground scans only from its start. A kept fan is exactly
 * what a new scan would find, so earlier queries change no answer and no count of work.
 *
 * In narrow places most jump points have one way on, or none. So each fan has a *long* form, whose
 * jumps run through such points to the next choice. A search reads that unless the goal is near. */
#ifndef GMI_SEARCH_JUMPS_FANS_H
#define GMI_SEARCH_JUMPS_FANS_H

#include "base/table.h"
#include "search/jumps/route.h"
#include "search/jumps/scan.h"

/* On open ground a scan would run to the edge of the map, however short the plan. */
enum { GMI_FAN_CROSSINGS = 8 };

/* Index 0 of the nodes and of the fans stands for none. Then come nodes for the seeds of a search,
 * and the one fan that they take turns with; those are never found by position. */
enum { GMI_MOST_SEEDS = 64, GMI_SEED_FAN = 1, GMI_EXPANDED = 1 << 30 };

typedef struct gmi_jump_node {
    double label;
    gm_cell cell;
    uint32_t search; /* whose label it is */
    uint32_t parent; /* a node, or 0 for a seed */
    uint32_t fan;    /* for the way in that gave the label, plus GMI_EXPANDED once it is */
    uint32_t first_fan;
} gmi_jump_node;

/* A long fan is followed by its short one. Nodes and jumps name the long one. */
typedef struct gmi_fan {
    gm_cell low, high;
    uint32_t first; /* of its jumps */
    uint32_t era;   /* of the points, when it was last known to hold; 0 until it is scanned */
    uint32_t next;  /* of the same node */
    uint16_t count;
    uint8_t way_in;
    bool has_links : 1, is_crowded : 1;
    bool is_wide : 1; /* it sees very many corners, as among scattered walls */
    bool skips : 1;   /* a long fan with jumps of its own; else it shares the short one's */
} gmi_fan;

typedef struct gmi_jump {
    uint32_t node, fan;
    double units;
} gmi_jump;

/* All zeros is an empty one. */
typedef struct gmi_fans {
    gmi_table index; /* from a position to its node */
    GMI_ARRAY(gmi_jump_node) nodes;
    GMI_ARRAY(gmi_fan) list;
    GMI_ARRAY(gmi_jump) jumps;
    size_t dead_jumps; /* of fans that were scanned again */
    gmi_scan scan;
} gmi_fans;

void gmi_fans_release(const gm_allocator *allocator, gmi_fans *fans);

/* Call it before the first search too. False if there is no memory. */
bool gmi_fans_empty(const gm_allocator *allocator, gmi_fans *fans);

/* Sets the node and the fan of `jump`, making them if need be. False if there is no memory. */
bool gmi_fans_find(const gm_allocator *allocator, gmi_fans *fans, gmi_sighting point,
                   gmi_jump *jump);

/* Makes a short fan hold in the present era; that of the seeds, only until the next call. The
 * arrays may move. False if there is no memory. */
bool gmi_fans_renew(gmi_fans *fans, gmi_points *points, gm_cell cell, uint32_t index);

/* Gives a fan the `count` jumps that lie just past the end of the list, in place of `old` ones. */
void gmi_fans_keep(gmi_fans *fans, gmi_fan *fan, uint32_t old_first, uint32_t old_count);

/* As gmi_fans_renew, for a long fan. */
bool gmi_fans_lengthen(gmi_fans *fans, gmi_points *points, gm_cell cell, uint32_t index);

/* Adds to a route, last first, the points that a long jump from one node to another has skipped.
 * False if there is no memory. */
bool gmi_fans_unskip(gmi_fans *fans, gmi_points *points, uint32_t from, uint32_t to,
                     gmi_jump_route *route);

#endif
