#include "geometry.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>

#define WHOLE_TURN 6.283185307179586

typedef struct polygon {
    double points[64][2];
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
    body made = {cell / 1e3,
                 length / 1e3,
                 width / 1e3,
                 margin / 1e3,
                 ahead * grain / 1e3,
                 left * grain / 1e3,
                 .turns_on_the_spot = true};
    (void)snprintf(made.name, sizeof made.name,
                   "vehicle:%gx%gm,margin=%gm,pivot=%gm:%gm,headings=%d,reverse=%s,sideways=%s",
                   made.length, made.width, made.margin, made.pivot_ahead, made.pivot_left,
                   headings, reverses ? "yes" : "no", sidesteps ? "yes" : "no");
    return made;
}

/* Corners at rising angles about the centre never cross. */
static void make_polygon(dice *rolls, body *made, char *text, size_t size) {
    made->corner_count = dice_between(rolls, 4, 8);
    int used = 0;
    for (int i = 0; i < made->corner_count; i++) {
        double angle = (i + dice_below(rolls, 80) / 100.0) * WHOLE_TURN / made->corner_count;
        double out = dice_between(rolls, 20, 100) / 200.0;
        double *corner = made->corners[i];
        corner[0] = round(out * made->length * cos(angle) * 1e4) / 1e4;
        corner[1] = round(out * made->width * sin(angle) * 1e4) / 1e4;
        used += snprintf(text + used, size - (size_t)used, "%s[%g, %g]%s", i ? ", " : "[",
                         corner[0], corner[1], i + 1 == made->corner_count ? "]" : "");
    }
}

body random_steerer(dice *rolls) {
    body made = random_body(rolls);
    char form[200];
    made.length += made.resolution;
    made.width += made.resolution;
    (void)snprintf(form, sizeof form, "%gx%gm", made.length, made.width);
    if (dice_percent(rolls, 25)) {
        made.is_round = true;
        made.length = made.width;
        made.pivot_ahead = made.pivot_left;
        (void)snprintf(form, sizeof form, "round:%gm", made.width);
    } else if (dice_percent(rolls, 40)) {
        made.pivot_ahead = made.pivot_left = 0;
        make_polygon(rolls, &made, form, sizeof form);
    }
    bool steers = dice_percent(rolls, 85);
    made.radius = steers ? made.resolution * dice_between(rolls, 10, 90) / 10 : 0;
    made.turns_on_the_spot = !steers || dice_percent(rolls, 20);
    int headings = steers ? 4 << dice_below(rolls, 4) : 16 << dice_below(rolls, 2);
    char radius[40] = "";
    if (steers) (void)snprintf(radius, sizeof radius, ",radius=%.9g", made.radius);
    (void)snprintf(
        made.name, sizeof made.name, "vehicle:%s,margin=%g,pivot=%g:%g,headings=%d,reverse=%s%s%s",
        form, made.margin, made.pivot_ahead, made.pivot_left, headings,
        dice_percent(rolls, 70) ? "yes" : "no", radius, made.turns_on_the_spot ? ",turn=9" : "");
    return made;
}

int body_reach(const body *vehicle) {
    return 2 + (int)(hypot(vehicle->length / 2 + fabs(vehicle->pivot_ahead) + vehicle->margin,
                           vehicle->width / 2 + fabs(vehicle->pivot_left) + vehicle->margin) /
                     vehicle->resolution);
}

static double angle_of(const gm_piece *piece, gm_place place) {
    return -gm_piece_pose(piece, (size_t)place.pose)->angle * WHOLE_TURN / 360;
}

attitude attitude_between(const gm_piece *piece, gm_place from, gm_place to, double share) {
    double turn = remainder(angle_of(piece, to) - angle_of(piece, from), WHOLE_TURN);
    return (attitude){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                      angle_of(piece, from) + turn * share};
}

attitude attitude_on_arc(attitude from, attitude to, double share) {
    double turn = remainder(to.angle - from.angle, WHOLE_TURN);
    double complex way = to.x - from.x + I * (to.y - from.y);
    way *= fabs(turn) < 1e-6 ? share : (cexp(I * turn * share) - 1) / (cexp(I * turn) - 1);
    return (attitude){from.x + creal(way), from.y + cimag(way), from.angle + turn * share};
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

static double area_in_cell(polygon shape) {
    for (int side = 0; side < 4 && shape.count; side++)
        clip(&shape, side / 2, side % 2 ? 1 : -1, 0.5 - 1e-7);
    double area = 0;
    for (int i = 1; i + 1 < shape.count; i++) {
        const double *a = shape.points[0];
        const double *b = shape.points[i];
        const double *c = shape.points[i + 1];
        area += (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    }
    return fabs(area) / 2;
}

static double gap_to_cell(const double *a, const double *b, double share) {
    return hypot(fmax(fabs(a[0] + (b[0] - a[0]) * share) - 0.5, 0),
                 fmax(fabs(a[1] + (b[1] - a[1]) * share) - 0.5, 0));
}

/* The distance to a square is convex along a segment, so a search by thirds finds the least. */
static bool side_is_within(const double *a, const double *b, double distance) {
    if (gap_to_cell(a, b, 0.5) > distance + hypot(b[0] - a[0], b[1] - a[1]) / 2) return false;
    double low = 0;
    double high = 1;
    while (high - low > 1e-5) {
        double third = (high - low) / 3;
        if (gap_to_cell(a, b, low + third) < gap_to_cell(a, b, high - third))
            high -= third;
        else
            low += third;
    }
    return gap_to_cell(a, b, low) < distance - 1e-7;
}

bool body_touches(const body *vehicle, attitude at, double slack, gm_cell cell) {
    static const int corners[4][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    double grown = vehicle->margin + slack * vehicle->resolution;
    double cosine = cos(at.angle) / vehicle->resolution;
    double sine = sin(at.angle) / vehicle->resolution;
    bool is_box = !vehicle->is_round && !vehicle->corner_count;
    polygon shape = {.count = is_box ? 4 : vehicle->is_round ? 1 : vehicle->corner_count};
    for (int i = 0; i < shape.count; i++) {
        double ahead =
            is_box ? corners[i][0] * (vehicle->length / 2 + grown) : vehicle->corners[i][0];
        double left =
            is_box ? corners[i][1] * (vehicle->width / 2 + grown) : vehicle->corners[i][1];
        ahead -= vehicle->pivot_ahead;
        left -= vehicle->pivot_left;
        shape.points[i][0] = at.x - cell.x + ahead * cosine + left * sine;
        shape.points[i][1] = at.y - cell.y + ahead * sine - left * cosine;
    }
    if (area_in_cell(shape) > (is_box ? 0 : 1e-12)) return true;
    if (vehicle->is_round) grown += vehicle->width / 2;
    for (int i = 0; i < shape.count && !is_box && grown > 0; i++)
        if (side_is_within(shape.points[i], shape.points[(i + 1) % shape.count],
                           grown / vehicle->resolution))
            return true;
    return false;
}
