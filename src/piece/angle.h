/* angle.h: headings, in degrees from east toward north. */
#ifndef GMI_PIECE_ANGLE_H
#define GMI_PIECE_ANGLE_H

#include <gridmove/gridmove.h>

#include <math.h>

/* The same heading, from 0 up to 360. */
static inline double gmi_plain_angle(double angle) {
    angle = fmod(angle, 360);
    if (angle < 0) angle += 360;
    return angle > 0 && angle < 360 ? angle : 0;
}

/* From 0 to 180. */
static inline double gmi_angle_between(double a, double b) {
    return fabs(remainder(a - b, 360));
}

/* Turning a decimal angle rounds it, so headings this close are one. */
static inline bool gmi_same_angle(double a, double b) {
    return gmi_angle_between(a, b) < 1e-6;
}

static inline double gmi_angle_of_facing(gm_direction facing) {
    return (double)((8 + GM_EAST - (int)facing) % 8 * 45);
}

/* Whether a pose has an angle that its facing does not give. */
static inline bool gmi_has_own_angle(const gm_pose *pose) {
    return pose->has_angle && (!pose->facing || pose->angle != gmi_angle_of_facing(pose->facing));
}

#endif
