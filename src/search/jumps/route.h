/* route.h: what the engines of steppers share: the positions at the ends of a task, and the plan
 * through a list of waypoints. */
#ifndef GMI_SEARCH_JUMPS_ROUTE_H
#define GMI_SEARCH_JUMPS_ROUTE_H

#include "search/jumps/points.h"
#include "search/result.h"

/* Why a task is not for these engines, or NULL. Each place is taken as a few positions. */
const char *gmi_why_not_stepping(gmi_points *points, gmi_cache *cache, const gmi_task *task);

/* How many positions the places may stand for, or some number above `most`. */
size_t gmi_count_ends(const gmi_graph *graph, const gmi_places *places, size_t most);

/* Lists the positions of `count` places from `first` on where the piece fits and, for goals, may
 * end. False if there is no memory. */
bool gmi_list_ends(gmi_points *points, const gmi_places *places, size_t first, size_t count,
                   gmi_cell_list *cells);

/* How a waypoint is reached from the one before. */
typedef enum gmi_approach {
    GMI_DIRECTLY,   /* as gmi_legs_between says */
    GMI_IN_REVERSE, /* along the way that it gives from this waypoint back */
    GMI_BY_LINK     /* the cheapest one */
} gmi_approach;

typedef struct gmi_waypoint {
    gm_cell cell;
    gmi_approach approach;
} gmi_waypoint;

typedef GMI_ARRAY(gmi_waypoint) gmi_jump_route;

void gmi_route_reverse(gmi_waypoint *waypoints, size_t count);

/* Sets the cost of the path from the first waypoint through the rest, and its moves if they are
 * wanted. False if there is no memory. */
bool gmi_route_follow(gmi_points *points, const gmi_jump_route *route, bool wants_moves,
                      gmi_path *path);

/* How far that has got, for a caller that may pause. Start from all zeros. */
typedef struct gmi_route_cursor {
    size_t followed; /* of the waypoints */
    double units[2]; /* plain, and standing for multiples of sqrt2 */
} gmi_route_cursor;

/* GM_OK, or GM_PAUSED if it is to be called again; GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_route_follow_on(gmi_points *points, const gmi_jump_route *route, bool wants_moves,
                              gmi_path *path, gmi_route_cursor *cursor, gmi_budget *budget);

#endif
