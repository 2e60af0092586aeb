#include "common/motion.h"

/* Taylor's series, within an eighth of a turn of an axis. */
gmi_vector gmi_ahead(double angle) {
    double turned = remainder(angle, 360);
    double rest = remainder(turned, 90);
    double x = rest * GMI_DEGREE;
    double sine = 1;
    double cosine = 1;
    for (int term = 18; term > 0; term -= 2) {
        sine = 1 - sine * x * x / (term * (term + 1));
        cosine = 1 - cosine * x * x / (term * (term - 1));
    }
    gmi_vector ahead = {cosine, -sine * x};
    for (int quarters = (int)round((turned - rest) / 90) + 4; quarters % 4; quarters--)
        ahead = (gmi_vector){ahead.y, -ahead.x};
    return ahead;
}

/* The chord of an arc over its length. */
static double chord_share(double turn) {
    return fabs(turn) < 1e-9 ? 1 : -gmi_ahead(turn / 2).y / (turn / 2 * GMI_DEGREE);
}

double gmi_motion_length(gm_curve_point from, gm_curve_point to) {
    return gmi_norm(gmi_minus(gmi_position(to), gmi_position(from))) /
           chord_share(gmi_motion_turn(from, to));
}

gm_curve_point gmi_motion_at(gm_curve_point from, gm_curve_point to, double share) {
    double turn = gmi_motion_turn(from, to);
    gmi_vector chord = gmi_minus(gmi_position(to), gmi_position(from));
    gmi_vector part = gmi_scaled(gmi_turned(chord, gmi_ahead((share - 1) * turn / 2)),
                                 share * chord_share(share * turn) / chord_share(turn));
    return (gm_curve_point){from.x + part.x, from.y + part.y, from.angle + share * turn};
}

gm_curve_point gmi_straight_at(gm_curve_point from, gm_curve_point to, double share) {
    return (gm_curve_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                            from.angle + share * gmi_motion_turn(from, to)};
}
