/* vehicle.h: a body that drives, steers or turns on the spot, from its description to a piece. */
#ifndef GMI_VEHICLE_VEHICLE_H
#define GMI_VEHICLE_VEHICLE_H

#include "common/sweep.h"
#include "piece/builder.h"

enum { GMI_MAX_CORNERS = 128 };

/* A gmi_figure that holds its own corners, in cells from the pivot. */
typedef struct gmi_outline {
    gmi_vector corners[GMI_MAX_CORNERS];
    size_t count;
    double radius;
} gmi_outline;

static inline gmi_figure gmi_figure_of(const gmi_outline *body) {
    return (gmi_figure){body->corners, body->count, body->radius};
}

typedef struct gmi_vehicle {
    gmi_outline bare, padded; /* without its margin, and with it */
    int32_t headings;         /* 4, 8, 16 or 32 */
    double radius;            /* of its tightest arc, in cells; 0 if it does not steer */
    /* The cost of one cell's length each way, or 0 if it cannot go that way. */
    double forward, back, sideways;
    double quarter_turn; /* negative if it cannot turn on the spot */
    bool leaves;         /* it may start with a wall inside its margin */
} gmi_vehicle;

/* Reads what follows "vehicle:"; with `body_only`, no key but those that shape the body.
 * `resolution` is the metres in a cell, or 0. */
gm_status gmi_vehicle_read(gmi_word description, double resolution, bool body_only,
                           gmi_vehicle *vehicle, gm_error *error);

/* Adds the poses and moves of what follows "vehicle:" to an empty builder, and sets the symmetry.
 */
gm_status gmi_vehicle_declare(gmi_word description, double resolution, gm_builder *builder,
                              gm_error *error);

#endif
