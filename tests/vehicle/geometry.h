/* geometry.h: the true rectangle of a vehicle, in metres, by sines and polygon clipping. It shares
 * neither code nor method with the library. */
#ifndef TESTS_VEHICLE_GEOMETRY_H
#define TESTS_VEHICLE_GEOMETRY_H

#include "dice.h"

#include <gridmove/gridmove.h>

typedef struct body {
    double resolution, length, width, margin, pivot_ahead, pivot_left;
    char name[200];
} body;

/* The pivot's place, in cells, and the heading, in radians clockwise from east. */
typedef struct attitude {
    double x, y, angle;
} attitude;

/* At most about 12 cells long. Many have edges that fall exactly on those of cells. */
body random_body(dice *rolls);

/* No cell farther than this from the position, on either axis, can be touched. */
int body_reach(const body *vehicle);

/* A share, from 0 to 1, of the way through a move; a turn takes the short way. */
attitude attitude_between(const gm_piece *piece, gm_place from, gm_place to, double share);

/* Whether the body, grown on every side by `slack` cells, has some area in common with a cell. */
bool body_touches(const body *vehicle, attitude at, double slack, gm_cell cell);

#endif
