/* hindrances.h: whether a query's blockers, allies, stops and units touch a plan.
 *
 * They only bar moves. So a cheapest plan on the bare map that they leave legal is a cheapest one
 * among them too, and the jump points and fans of the bare map outlast every move of a unit. */
#ifndef GMI_SEARCH_JUMPS_HINDRANCES_H
#define GMI_SEARCH_JUMPS_HINDRANCES_H

#include "search/jumps/route.h"

/* The cells of all overlays, and the units. */
size_t gmi_count_hindrances(const gmi_scene *scene);

/* Whether any lies within reach of the box around some positions. */
bool gmi_hindrance_is_near(const gmi_graph *graph, const gm_cell *positions, size_t count);

/* Whether every step of a route is legal by points that heed the hindrances. It reads their blocks
 * only where one is near. */
bool gmi_route_is_open(gmi_points *hindered, const gmi_jump_route *route);

#endif
