/* vehicle.h: a rectangle that drives and turns on the spot, from its description to a piece. */
#ifndef GMI_PIECE_VEHICLE_H
#define GMI_PIECE_VEHICLE_H

#include "piece/builder.h"
#include "piece/sweep.h"

typedef struct gmi_vehicle {
    gmi_hull hull; /* with its margin, about its pivot */
    int headings;  /* 4 or 8 */
    /* The cost of one cell's length each way, or 0 if it cannot go that way. */
    double forward, back, sideways;
    double quarter_turn;
} gmi_vehicle;

/* Reads what follows "vehicle:". `resolution` is the metres in a cell, or 0. */
gm_status gmi_vehicle_read(gmi_word description, double resolution, gmi_vehicle *vehicle,
                           gm_error *error);

/* Adds its poses and moves to an empty builder, and sets the symmetry. */
gm_status gmi_vehicle_declare(const gmi_vehicle *vehicle, gm_builder *builder, gm_error *error);

#endif
