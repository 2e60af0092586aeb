/* heuristic.h: the one place where lower bounds are combined into a search's heuristic.
 *
 * The result is a gmi_heuristic, which kernels evaluate for a row at a time and
 * gmi_heuristic_at for one position. */
#ifndef GMI_BOUND_HEURISTIC_H
#define GMI_BOUND_HEURISTIC_H

#include "bound/landmarks.h"
#include "bound/pace.h"

/* What a heuristic is made from. */
typedef struct gmi_aim {
    const gmi_graph *graph;
    const gmi_pace *pace;
    const gm_landmarks *landmarks; /* that hold, or NULL */
    const gmi_places *goals;
    const gmi_mark_list *marks; /* of the seeds and the goals; read for landmarks and parity */
    bool whole;                 /* labels are whole numbers */
    const gm_place *seed; /* optional: one of them, if the caller takes `savings` off its keys */
} gmi_aim;

/* False if it proves that no goal is met. An all-zero heuristic estimates 0 everywhere. */
bool gmi_heuristic_aim(gmi_heuristic *heuristic, const gmi_aim *aim);

/* False if no plan that takes a link weighs less than so many units. */
bool gmi_links_may_beat(const gmi_aim *aim, double units);

/* Sets the 16-bit form that a cross reads. False if the heuristic has none. */
bool gmi_heuristic_narrow(gmi_heuristic *heuristic, const gmi_network *net);

/* Sets the box in half cells. False unless the heuristic has just these facets or none, and no
 * links have a part in it. */
bool gmi_heuristic_halve(gmi_heuristic *heuristic, const gmi_network *net,
                         const double paces[GMI_KEY_FACETS][2]);

/* Sharpens what kernels read for some positions, and spoils it for all others. It changes nothing
 * unless `target_count` is above 1, which only links bring about. */
void gmi_heuristic_focus(gmi_heuristic *heuristic, const gmi_pace *pace, gm_rect positions);

/* A lower bound on the units from a position to a goal, by the pace and the links. */
double gmi_heuristic_at(const gmi_heuristic *heuristic, const gmi_pace *pace, int32_t x, int32_t y,
                        int32_t pose);

/* Where every move costs 1 and changes the colour of a chessboard's square, a plan's cost is even
 * or odd by its ends alone. Returns 0 or 1 for that, or GMI_NONE. */
int32_t gmi_parity_of_plans(const gmi_aim *aim);

#endif
