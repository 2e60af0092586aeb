#include "piece/sweep.h"

#include "piece/number.h"

#include <math.h>

/* A size such as 0.9 m at 0.1 m a cell should end on a cell's edge, but rounding may put it a hair
 * beyond. So an overlap counts from this depth, in cells. */
#define LEAST_OVERLAP 1e-9

/* Far less than that, but more than any rounding: what lands exactly on a corner is a hit. */
#define CORNER_SLACK 1e-11

typedef struct plane_point {
    double x, y;
} plane_point;

gm_cell gmi_step_toward(gm_direction direction) {
    static const gm_cell steps[] = {{0, 0}, {0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    return steps[direction];
}

static plane_point unit_toward(gm_direction direction) {
    gm_cell step = gmi_step_toward(direction);
    double scale = step.x && step.y ? GMI_SQRT2 / 2 : 1;
    return (plane_point){step.x * scale, step.y * scale};
}

static plane_point out_of_frame(plane_point point, plane_point ahead) {
    return (plane_point){point.x * ahead.x - point.y * ahead.y,
                         point.x * ahead.y + point.y * ahead.x};
}

static plane_point into_frame(plane_point point, plane_point ahead) {
    return out_of_frame(point, (plane_point){ahead.x, -ahead.y});
}

static plane_point hull_corner(gmi_hull hull, int corner) {
    return (plane_point){corner & 1 ? hull.high[0] : hull.low[0],
                         corner & 2 ? hull.high[1] : hull.low[1]};
}

static gmi_hull hull_of_cell(gm_cell cell) {
    double half = 0.5 - LEAST_OVERLAP;
    return (gmi_hull){{cell.x - half, cell.y - half}, {cell.x + half, cell.y + half}};
}

static double hull_radius_squared(gmi_hull hull) {
    double x = fmax(-hull.low[0], hull.high[0]);
    double y = fmax(-hull.low[1], hull.high[1]);
    return x * x + y * y;
}

int32_t gmi_hull_reach(gmi_hull hull) {
    return (int32_t)sqrt(hull_radius_squared(hull)) + 1;
}

/* Whether a side of `fixed` has all of `turned` beyond it. */
static bool side_separates(gmi_hull fixed, gmi_hull turned, plane_point ahead) {
    unsigned beyond_for_all = 15;
    for (int corner = 0; corner < 4; corner++) {
        plane_point at = out_of_frame(hull_corner(turned, corner), ahead);
        beyond_for_all &= (at.x < fixed.low[0] ? 1U : 0) | (at.x > fixed.high[0] ? 2U : 0) |
                          (at.y < fixed.low[1] ? 4U : 0) | (at.y > fixed.high[1] ? 8U : 0);
    }
    return beyond_for_all != 0;
}

bool gmi_hull_overlaps(gmi_hull hull, gm_direction heading, gm_cell cell) {
    plane_point ahead = unit_toward(heading);
    gmi_hull square = hull_of_cell(cell);
    return !side_separates(square, hull, ahead) &&
           !side_separates(hull, square, (plane_point){ahead.x, -ahead.y});
}

static bool lies_clockwise_of(plane_point point, plane_point other) {
    return other.x * point.y - other.y * point.x >= -CORNER_SLACK;
}

/* Whether the short arc about 0,0, clockwise from one point to another, meets a side of a box. */
static bool arc_meets_side(plane_point from, plane_point to, gmi_hull box) {
    double radius_squared = from.x * from.x + from.y * from.y;
    for (int side = 0; side < 4; side++) {
        int axis = side & 1;
        double level = side & 2 ? box.high[axis] : box.low[axis];
        if (level * level > radius_squared) continue;
        double half_chord = sqrt(radius_squared - level * level);
        for (int sign = -1; sign <= 1; sign += 2) {
            double along = sign * half_chord;
            plane_point hit = axis ? (plane_point){along, level} : (plane_point){level, along};
            if (along >= box.low[!axis] - CORNER_SLACK && along <= box.high[!axis] + CORNER_SLACK &&
                lies_clockwise_of(hit, from) && lies_clockwise_of(to, hit))
                return true;
        }
    }
    return false;
}

/* Two rectangles first meet where a corner of one reaches a side of the other. The hull's corners
 * go clockwise past the cell; as the hull sees it, the cell's corners go the other way. */
bool gmi_hull_turns_into(gmi_hull hull, gm_direction from, gm_direction to, gm_cell cell) {
    gmi_hull square = hull_of_cell(cell);
    double near_x = fmax(0, fabs((double)cell.x) - 0.5);
    double near_y = fmax(0, fabs((double)cell.y) - 0.5);
    if (near_x * near_x + near_y * near_y > hull_radius_squared(hull)) return false;
    plane_point before = unit_toward(from);
    plane_point after = unit_toward(to);
    for (int corner = 0; corner < 4; corner++) {
        plane_point ours = hull_corner(hull, corner);
        plane_point theirs = hull_corner(square, corner);
        if (arc_meets_side(out_of_frame(ours, before), out_of_frame(ours, after), square) ||
            arc_meets_side(into_frame(theirs, after), into_frame(theirs, before), hull))
            return true;
    }
    return false;
}
