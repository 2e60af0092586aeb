#include "geometry.h"

#include <math.h>
#include <stdio.h>

#define WHOLE_TURN 6.283185307179586

typedef struct polygon {
    double points[16][2];
    int count;
} polygon;

body random_body(dice *rolls) {
    static const int millimetres[] = {30, 50, 100, 250};
    int cell = DICE_PICK(rolls, millimetres);
    int grain = dice_percent(rolls, 50) ? cell / 2 : 1;
    int length = grain * dice_between(rolls, 1, 10 * cell / grain);
    int width = grain * dice_between(rolls, 1, 6 * cell / grain);
    int margin = dice_percent(rolls, 50) ? grain * dice_between(rolls, 0, cell / grain) : 0;
    int ahead = dice_percent(rolls, 50) ? dice_between(rolls, -length, length) / grain / 2 : 0;
    int left = dice_percent(rolls, 30) ? dice_between(rolls, -width, width) / grain / 2 : 0;
    int headings = dice_percent(rolls, 50) ? 8 : 4;
    bool reverses = dice_percent(rolls, 70);
    bool sidesteps = dice_percent(rolls, 40);
    body made = {cell / 1e3,          length / 1e3,       width / 1e3, margin / 1e3,
                 ahead * grain / 1e3, left * grain / 1e3, ""};
    (void)snprintf(made.name, sizeof made.name,
                   "vehicle:%gx%gm,margin=%gm,pivot=%gm:%gm,headings=%d,reverse=%s,sideways=%s",
                   made.length, made.width, made.margin, made.pivot_ahead, made.pivot_left,
                   headings, reverses ? "yes" : "no", sidesteps ? "yes" : "no");
    return made;
}

int body_reach(const body *vehicle) {
    return 2 + (int)(hypot(vehicle->length / 2 + fabs(vehicle->pivot_ahead) + vehicle->margin,
                           vehicle->width / 2 + fabs(vehicle->pivot_left) + vehicle->margin) /
                     vehicle->resolution);
}

static double angle_of(const gm_piece *piece, gm_place place) {
    return ((int)gm_piece_pose(piece, (size_t)place.pose)->facing - GM_EAST) * WHOLE_TURN / 8;
}

attitude attitude_between(const gm_piece *piece, gm_place from, gm_place to, double share) {
    double turn = remainder(angle_of(piece, to) - angle_of(piece, from), WHOLE_TURN);
    return (attitude){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                      angle_of(piece, from) + turn * share};
}

/* Keeps the part where `sign` times the coordinate is at most `limit`. */
static void clip(polygon *shape, int axis, double sign, double limit) {
    polygon kept = {.count = 0};
    for (int i = 0; i < shape->count; i++) {
        const double *a = shape->points[i];
        const double *b = shape->points[(i + 1) % shape->count];
        double a_over = sign * a[axis] - limit;
        double b_over = sign * b[axis] - limit;
        for (int crossing = 0; crossing < 2; crossing++) {
            if (crossing ? (a_over > 0) == (b_over > 0) : a_over > 0) continue;
            double share = crossing ? a_over / (a_over - b_over) : 0;
            kept.points[kept.count][0] = a[0] + (b[0] - a[0]) * share;
            kept.points[kept.count++][1] = a[1] + (b[1] - a[1]) * share;
        }
    }
    *shape = kept;
}

bool body_touches(const body *vehicle, attitude at, double slack, gm_cell cell) {
    static const int corners[4][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    double grown = vehicle->margin + slack * vehicle->resolution;
    double cosine = cos(at.angle) / vehicle->resolution;
    double sine = sin(at.angle) / vehicle->resolution;
    polygon shape = {.count = 4};
    for (int i = 0; i < 4; i++) {
        double ahead = corners[i][0] * (vehicle->length / 2 + grown) - vehicle->pivot_ahead;
        double left = corners[i][1] * (vehicle->width / 2 + grown) - vehicle->pivot_left;
        shape.points[i][0] = at.x - cell.x + ahead * cosine + left * sine;
        shape.points[i][1] = at.y - cell.y + ahead * sine - left * cosine;
    }
    for (int side = 0; side < 4 && shape.count; side++)
        clip(&shape, side / 2, side % 2 ? 1 : -1, 0.5 - 1e-7);
    return shape.count > 0;
}
