#include "vehicle/primitives.h"

#include "piece/angle.h"

gmi_bearing gmi_bearing_of(int32_t headings, int32_t index) {
    /* A quarter turn's worth, with the angles clockwise. The 16 are those of Nav2's lattices. */
    static const gmi_bearing of_16[] = {
        {{1, 0}, 0}, {{2, 1}, 26.565051177077989}, {{1, 1}, 45}, {{1, 2}, 63.434948822922011}};
    static const gmi_bearing of_32[] = {{{1, 0}, 0},
                                        {{5, 1}, 11.309932474020213},
                                        {{5, 2}, 21.801409486351812},
                                        {{3, 2}, 33.690067525979787},
                                        {{1, 1}, 45},
                                        {{2, 3}, 56.309932474020213},
                                        {{2, 5}, 68.198590513648188},
                                        {{1, 5}, 78.690067525979787}};
    int32_t per_quarter = headings / 4;
    index = (index % headings + headings) % headings;
    int32_t within = index % per_quarter;
    gmi_bearing heading = headings == 32 ? of_32[within] : of_16[within * 16 / headings];
    for (int32_t quarters = index / per_quarter; quarters > 0; quarters--)
        heading = (gmi_bearing){{-heading.step.y, heading.step.x}, heading.angle + 90};
    heading.angle = gmi_plain_angle(-heading.angle);
    return heading;
}

static gmi_vector vector_to(gm_cell cell) {
    return (gmi_vector){cell.x, cell.y};
}

static gmi_vector unit_along(gm_cell step) {
    return gmi_scaled(vector_to(step), 1 / gmi_norm(vector_to(step)));
}

static gm_curve_point facing_at(gmi_vector at, double angle) {
    return (gm_curve_point){at.x, at.y, angle};
}

/* The line out of the start and the line into the end meet at a corner, with a leg to each. An arc
 * rounds that corner, as widely as the shorter leg allows, and the rest of the longer is straight.
 */
gmi_primitive gmi_turn_primitive(int32_t headings, int32_t from, int32_t turn, double radius) {
    gmi_bearing first = gmi_bearing_of(headings, from);
    gmi_bearing last = gmi_bearing_of(headings, from + turn);
    gmi_vector out = unit_along(first.step);
    gmi_vector in = unit_along(last.step);
    double sine = gmi_cross(out, in);
    double half_tangent = fabs(sine) / (1 + gmi_dot(out, in));
    double least_leg = radius * half_tangent - 1e-9;

    /* Whole steps along both lines always end on a cell, so the best is within a step of each. */
    gmi_vector ideal = gmi_scaled(gmi_plus(out, in), least_leg);
    int32_t spread =
        2 + (int32_t)(gmi_norm(vector_to(first.step)) + gmi_norm(vector_to(last.step)));
    gmi_primitive best = {.turn = turn};
    double legs[2] = {INFINITY, INFINITY};
    for (int32_t y = (int32_t)ideal.y - spread; y <= (int32_t)ideal.y + spread; y++) {
        for (int32_t x = (int32_t)ideal.x - spread; x <= (int32_t)ideal.x + spread; x++) {
            double before = gmi_cross((gmi_vector){x, y}, in) / sine;
            double after = gmi_cross(out, (gmi_vector){x, y}) / sine;
            if (fmin(before, after) < least_leg || before + after > legs[0] + legs[1] - 1e-9)
                continue;
            legs[0] = before;
            legs[1] = after;
            best.end = (gm_cell){x, y};
        }
    }

    gm_curve_point start = {0, 0, first.angle};
    gm_curve_point end = {best.end.x, best.end.y, last.angle};
    best.straight = fabs(legs[0] - legs[1]);
    best.bent =
        fmin(legs[0], legs[1]) / half_tangent * fabs(gmi_motion_turn(start, end)) * GMI_DEGREE;
    if (best.straight < 1e-9) {
        best.straight = 0;
        best.joint = gmi_motion_at(start, end, 0.5);
    } else if (legs[0] > legs[1]) {
        best.joint = facing_at(gmi_scaled(out, best.straight), first.angle);
    } else {
        best.joint =
            facing_at(gmi_minus(vector_to(best.end), gmi_scaled(in, best.straight)), last.angle);
    }
    return best;
}

/* In degrees, for a tangent from 0 to 1, by Newton's method: libm's may differ between machines. */
static double angle_of_tangent(double tangent) {
    double angle = 45 * tangent;
    for (int round = 0; round < 5; round++)
        angle += gmi_cross((gmi_vector){1, -tangent}, gmi_ahead(angle)) /
                 sqrt(1 + tangent * tangent) / GMI_DEGREE;
    return angle;
}

gmi_primitive gmi_shift_primitive(int32_t headings, int32_t from, int32_t side, double radius) {
    gmi_bearing heading = gmi_bearing_of(headings, from);
    gmi_vector out = unit_along(heading.step);
    double pitch = gmi_norm(vector_to(heading.step));
    double aside = floor(pitch) / pitch; /* lines of cells along the heading are 1 / pitch apart */
    double least_ahead = sqrt(aside * (4 * radius - aside)) - 1e-9;

    gmi_vector ideal = gmi_scaled(out, least_ahead);
    int32_t spread = 3 + (int32_t)pitch;
    gmi_primitive best = {0};
    double ahead = INFINITY;
    for (int32_t y = (int32_t)ideal.y - spread; y <= (int32_t)ideal.y + spread; y++) {
        for (int32_t x = (int32_t)ideal.x - spread; x <= (int32_t)ideal.x + spread; x++) {
            double along = gmi_dot(out, (gmi_vector){x, y});
            if (heading.step.x * y - heading.step.y * x != side * (int32_t)pitch ||
                along < least_ahead || along > ahead)
                continue;
            ahead = along;
            best.end = (gm_cell){x, y};
        }
    }
    best.joint = facing_at(gmi_scaled(vector_to(best.end), 0.5),
                           heading.angle - side * 2 * angle_of_tangent(aside / ahead));
    best.bent = 2 * gmi_motion_length((gm_curve_point){0, 0, heading.angle}, best.joint);
    return best;
}
