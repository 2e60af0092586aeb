/* jumps.h: jump point search, for a piece that steps to its neighbours.
 *
 * It is A* over the jump points. The queue orders nodes only to within a step, so a label may fall
 * after its node was expanded, and the node is then expanded again. The search ends when no node
 * that waits can beat the best plan. */
#ifndef GMI_SEARCH_JUMPS_JUMPS_H
#define GMI_SEARCH_JUMPS_JUMPS_H

#include "bound/heuristic.h"
#include "search/engine.h"
#include "search/jumps/buckets.h"
#include "search/jumps/fans.h"
#include "search/jumps/route.h"

extern const gmi_engine gmi_jumps_engine;

typedef struct gmi_jumps {
    gmi_points points;
    gmi_fans fans;
    uint64_t
        generation; /* of the points that the fans were scanned on; 0 if they are to be emptied */
    gmi_pace pace;  /* found only for a graph with links */
    uint64_t pace_version;
    uint32_t search;

    /* For a search of the bare map in a query with hindrances: the points that heed them. */
    gmi_points *hindered;
    const gmi_task *task;
    gmi_workspace *space;
    gmi_cell_list seeds, goals;
    gm_cell low, high;      /* of a box around the goals */
    double straight, slant; /* what a step is reckoned to weigh, and what a diagonal adds to it */
    double savings;         /* the most that cheaper ground can take off a whole plan at those */
    bool has_links;
    gmi_heuristic heuristic; /* read only where there are links */

    gmi_buckets queue;
    double first_key, keys_per_unit;
    bool keys_overflowed;
    double ceiling; /* only a plan that weighs less is of use */
    uint32_t last;  /* the node from which the best plan goes directly to `goal`, or 0 */
    gm_cell goal;

    uint64_t
        reach;     /* the sides of the boxes of all fans expanded, which is what scans would cost */
    uint64_t paid; /* in the units of a budget */
    bool is_over, gave_up;
    uint64_t expansions, crowded_expansions;
    uint64_t wide_jumps; /* of the wide fans that were expanded */
    uint64_t allowance;  /* of crowded expansions, and of those */
    uint64_t probe_due;  /* in work */
    gmi_table probed;
    gmi_cell_list probe_cells;

    gmi_best best;
    gmi_jump_route route;
    uint32_t unread; /* the node that the route is to go back to next, or 0 */
    gmi_route_cursor cursor;
    gmi_path path;
} gmi_jumps;

/* Queues the seeds. False if there is no memory. */
bool gmi_jumps_seed(gmi_jumps *jumps);

/* Expands up to `count` nodes. GM_OK if the search is over; else GM_PAUSED or GM_NO_MEMORY. */
gm_status gmi_jumps_advance(gmi_jumps *jumps, uint32_t count);

/* Whether a search that is over may have left out a cheaper plan, for lack of keys. */
bool gmi_jumps_ran_out_of_keys(const gmi_jumps *jumps);

/* Walks back from the goals over at most `most` positions. GM_UNREACHABLE if that shows them to be
 * sealed off from the seeds; else GM_OK or GM_NO_MEMORY. */
gm_status gmi_jumps_probe(gmi_jumps *jumps, size_t most);

#endif
