/* geometry.h: the true body of a vehicle, in metres, by sines and polygon clipping. It shares
 * neither code nor method with the library. */
#ifndef TESTS_VEHICLE_GEOMETRY_H
#define TESTS_VEHICLE_GEOMETRY_H

#include "dice.h"

#include <gridmove/gridmove.h>

typedef struct body {
    double resolution, length, width, margin, pivot_ahead, pivot_left;
    char name[400];
    double radius;        /* of its tightest arc; 0 if it does not steer */
    double corners[8][2]; /* ahead and left, if it is a polygon; `length` and `width` bound it */
    int corner_count;
    bool is_round, turns_on_the_spot;
} body;

/* The pivot's place, in cells, and the heading, in radians clockwise from east. */
typedef struct attitude {
    double x, y, angle;
} attitude;

/* At most about 12 cells long. Many have edges that fall exactly on those of cells. */
body random_body(dice *rolls);

/* A rectangle, a disc or a polygon that may be concave, with a radius or 16 or 32 headings. */
body random_steerer(dice *rolls);

/* No cell farther than this from the position, on either axis, can be touched. */
int body_reach(const body *vehicle);

/* A share, from 0 to 1, of the way through a move; a turn takes the short way. */
attitude attitude_between(const gm_piece *piece, gm_place from, gm_place to, double share);

/* A share, from 0 to 1, of the way from one attitude to another about one fixed centre. */
attitude attitude_on_arc(attitude from, attitude to, double share);

/* Whether the body, grown on every side by `slack` cells, has some area in common with a cell. */
bool body_touches(const body *vehicle, attitude at, double slack, gm_cell cell);

#endif
