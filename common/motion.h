/* motion.h: how a rigid body goes from one point of a curve to the next.
 *
 * Lengths are in cells, with y downward, and angles in degrees from east toward north. Between two
 * points the body turns evenly, the short way, about one fixed centre; if it does not turn, it goes
 * straight. So a few points give an arc exactly.
 *
 * Pieces must be the same on every machine, so no function of libm that may round differently is
 * used here. */
#ifndef GMI_COMMON_MOTION_H
#define GMI_COMMON_MOTION_H

#include <gridmove/gridmove.h>

#include <math.h>

#define GMI_PI 3.14159265358979323846
#define GMI_DEGREE (GMI_PI / 180)

typedef struct gmi_vector {
    double x, y;
} gmi_vector;

static inline gmi_vector gmi_plus(gmi_vector a, gmi_vector b) {
    return (gmi_vector){a.x + b.x, a.y + b.y};
}

static inline gmi_vector gmi_minus(gmi_vector a, gmi_vector b) {
    return (gmi_vector){a.x - b.x, a.y - b.y};
}

static inline gmi_vector gmi_scaled(gmi_vector a, double by) {
    return (gmi_vector){a.x * by, a.y * by};
}

static inline double gmi_dot(gmi_vector a, gmi_vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double gmi_cross(gmi_vector a, gmi_vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double gmi_norm(gmi_vector a) {
    return sqrt(gmi_dot(a, a));
}

/* Turns a vector as far as east must turn to become the unit vector `ahead`. */
static inline gmi_vector gmi_turned(gmi_vector a, gmi_vector ahead) {
    return (gmi_vector){a.x * ahead.x - a.y * ahead.y, a.x * ahead.y + a.y * ahead.x};
}

static inline gmi_vector gmi_position(gm_curve_point point) {
    return (gmi_vector){point.x, point.y};
}

/* From -180 to 180; positive is to the left. */
static inline double gmi_motion_turn(gm_curve_point from, gm_curve_point to) {
    return remainder(to.angle - from.angle, 360);
}

/* The unit vector of a heading. */
gmi_vector gmi_ahead(double angle);

/* How far the pivot travels. */
double gmi_motion_length(gm_curve_point from, gm_curve_point to);

/* Where the body is after a share, from 0 to 1, of the way. */
gm_curve_point gmi_motion_at(gm_curve_point from, gm_curve_point to, double share);

/* The same for a move with no curve, whose pivot goes straight however it turns. */
gm_curve_point gmi_straight_at(gm_curve_point from, gm_curve_point to, double share);

#endif
