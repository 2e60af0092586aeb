/* links.h: lower bounds for plans that take links.
 *
 * The links' ends and the goals make a small graph, in which every other way costs what the pace
 * says. A search of it, backward from the goals, bounds what is left from the start of each link.
 */
#ifndef GMI_BOUND_LINKS_H
#define GMI_BOUND_LINKS_H

#include "bound/pace.h"
#include "kernel/kernel.h"

/* The least that the pace asks for the way between two boxes. */
GMI_INLINE double gmi_pace_between(const gmi_heuristic *heuristic, const gmi_target *a,
                                   const gmi_target *b) {
    double gap[2];
    for (int axis = 0; axis < 2; axis++) {
        double before = b->low[axis] - a->high[axis];
        double after = a->low[axis] - b->high[axis];
        double apart = before > after ? before : after;
        gap[axis] = apart > 0 ? apart : 0;
    }
    double least = 0;
    for (int32_t f = 0; f < heuristic->facets; f++) {
        double bound = heuristic->pace[f][0] * gap[0] + heuristic->pace[f][1] * gap[1];
        least = bound > least ? bound : least;
    }
    return least;
}

/* The heuristic has its paces, and the goals as its one target. This adds a target for each link
 * that may be a short cut, and sets `beyond_targets` for those that there is no room for. */
void gmi_links_aim(gmi_heuristic *heuristic, const gmi_graph *graph, const gmi_pace *pace);

/* No plan that takes a link weighs less from the last link on. The work follows the number of
 * links near the heuristic's first target, and it looks no further than `enough`. */
double gmi_links_least(const gmi_heuristic *heuristic, const gmi_graph *graph, const gmi_pace *pace,
                       double enough);

#endif
