/* primitives.h: a vehicle's headings, and the curves that it can drive forward between cells. */
#ifndef GMI_VEHICLE_PRIMITIVES_H
#define GMI_VEHICLE_PRIMITIVES_H

#include "common/motion.h"

/* Each points at a cell nearby, so that driving straight goes from centre to centre. */
typedef struct gmi_bearing {
    gm_cell step;
    double angle;
} gmi_bearing;

/* One of 4, 8, 16 or 32, counted clockwise from east. The index may be any whole number. */
gmi_bearing gmi_bearing_of(int32_t headings, int32_t index);

typedef struct gmi_primitive {
    int32_t turn; /* in headings, clockwise */
    gm_cell end;
    gm_curve_point joint;  /* where its two parts meet, or the middle of a lone arc */
    double straight, bent; /* the lengths of its line and its arcs */
} gmi_primitive;

/* The shortest arc and line that turn by a quarter turn or less, at no less than `radius`. */
gmi_primitive gmi_turn_primitive(int32_t headings, int32_t from, int32_t turn, double radius);

/* The shortest pair of arcs that shift by about a cell to the right (1) or left (-1). */
gmi_primitive gmi_shift_primitive(int32_t headings, int32_t from, int32_t side, double radius);

#endif
