/* successors.h: the legal moves from one state, read off the cache with no search. */
#ifndef GMI_SEARCH_SUCCESSORS_H
#define GMI_SEARCH_SUCCESSORS_H

#include "cache/cache.h"

typedef struct gmi_successor {
    gmi_node node; /* where it lands, after any touch */
    int32_t move;  /* its index, or GM_LINK */
    bool is_root;
    double units;
} gmi_successor;

/* The result, and scratch that can be used again. All zeros is an empty one. */
typedef struct gmi_successors {
    GMI_ARRAY(gmi_successor) list;
    GMI_ARRAY(gmi_successor) hidden; /* parts of rides, still to follow */
    gmi_table seen;
} gmi_successors;

/* Lists each move and link from a state that fits, once for each landing. The cache must be up to
 * date, as after gmi_search_begin. With `reverse`, which needs a piece without counters on one
 * floor, it lists those that lead to the state. False if there is no memory. */
bool gmi_list_successors(gmi_successors *found, gmi_cache *cache, gmi_node state, bool reverse);

void gmi_successors_release(gmi_successors *found, const gm_allocator *allocator);

#endif
