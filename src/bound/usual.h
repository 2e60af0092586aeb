/* usual.h: a lower bound for a map on which a few cells are cheaper than the rest.
 *
 * The pace counts every step at the cheapest terrain, so one cheap cell would blunt it everywhere.
 * But a cheapest plan reaches no node twice. It weighs at least what the pace makes of it at the
 * usual terrain, less all that the cheaper cells could save. */
#ifndef GMI_BOUND_USUAL_H
#define GMI_BOUND_USUAL_H

#include "graph/graph.h"

/* The cost that most free cells have for the first pose. */
typedef struct gmi_usual_ground {
    double cost;
    uint64_t cells, free_cells;
    uint64_t cheaper_cells; /* with all that have costs of their own */
} gmi_usual_ground;

/* It reads only the map's counts of its kinds. */
gmi_usual_ground gmi_usual_ground_of(const gmi_scene *scene);

/* The price to count steps at, and the units to take off the sum. */
typedef struct gmi_reckoning {
    double price, savings;
} gmi_reckoning;

/* For a plan of about so many steps. It is the least price and no savings, unless that is worse. */
gmi_reckoning gmi_reckoning_for(const gmi_graph *graph, uint64_t steps);

#endif
