/* sweep.c: a moving polygon first meets a cell where a corner of one reaches a side of the other.
 * The polygon's corners follow arcs past the cell; as the polygon sees it, the cell's corners
 * follow arcs the other way. So every test is whether an arc comes within some distance of a
 * segment. */
#include "common/sweep.h"

/* A size such as 0.9 m at 0.1 m a cell should end on a cell's edge, but rounding may put it a hair
 * beyond. So a cell counts as this much smaller on each side. */
#define HALF_CELL (0.5 - 1e-9)

/* Far less than that, but more than any rounding: what lands exactly on a corner is a hit. */
#define CONTACT_SLACK 1e-11

/* In degrees. The centre of a slighter turn is too far off to compute with. */
#define LEAST_ARC 0.05

enum { MARKED = 1, CROSSING = 2 };

/* The way of one point: an arc of at most a quarter turn, or a segment if `sense` is 0. */
typedef struct trail {
    gmi_vector from, to, centre;
    double sense;
} trail;

static bool point_near_segment(gmi_vector point, gmi_vector a, gmi_vector b, double reach) {
    gmi_vector along = gmi_minus(b, a);
    gmi_vector offset = gmi_minus(point, a);
    double share = gmi_dot(offset, along);
    double whole = gmi_dot(along, along);
    if (share > 0) offset = gmi_minus(offset, gmi_scaled(along, share < whole ? share / whole : 1));
    return gmi_dot(offset, offset) <= reach * reach;
}

static bool line_parts(gmi_vector a, gmi_vector b, gmi_vector p, gmi_vector q) {
    gmi_vector along = gmi_minus(b, a);
    double first = gmi_cross(along, gmi_minus(p, a));
    double second = gmi_cross(along, gmi_minus(q, a));
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool in_sector(const trail *arc, gmi_vector from_centre) {
    return arc->sense * gmi_cross(gmi_minus(arc->from, arc->centre), from_centre) >= 0 &&
           arc->sense * gmi_cross(from_centre, gmi_minus(arc->to, arc->centre)) >= 0;
}

/* Leaves out the arc's two ends. */
static bool arc_near_segment(const trail *arc, gmi_vector a, gmi_vector b, double reach) {
    double radius = gmi_norm(gmi_minus(arc->from, arc->centre));
    gmi_vector ends[2] = {gmi_minus(a, arc->centre), gmi_minus(b, arc->centre)};
    for (int i = 0; i < 2; i++)
        if (in_sector(arc, ends[i]) && fabs(gmi_norm(ends[i]) - radius) <= reach) return true;
    double length = gmi_norm(gmi_minus(b, a));
    if (length == 0) return false;
    gmi_vector unit = gmi_scaled(gmi_minus(b, a), 1 / length);
    double height = fabs(gmi_cross(unit, ends[0]));
    if (height > radius + reach) return false;
    double half_chord = height < radius ? sqrt((radius - height) * (radius + height)) : 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        double along = sign * half_chord - gmi_dot(ends[0], unit);
        if (along >= 0 && along <= length &&
            in_sector(arc, gmi_plus(ends[0], gmi_scaled(unit, along))))
            return true;
    }
    return false;
}

static bool trail_near_segment(const trail *way, gmi_vector a, gmi_vector b, double reach) {
    if (point_near_segment(way->from, a, b, reach) || point_near_segment(way->to, a, b, reach))
        return true;
    if (way->sense != 0) return arc_near_segment(way, a, b, reach);
    return point_near_segment(a, way->from, way->to, reach) ||
           point_near_segment(b, way->from, way->to, reach) ||
           (line_parts(a, b, way->from, way->to) && line_parts(way->from, way->to, a, b));
}

static gmi_vector corner_of_cell(gm_cell cell, int corner) {
    return (gmi_vector){cell.x + ((corner + 1) & 2 ? HALF_CELL : -HALF_CELL),
                        cell.y + (corner & 2 ? HALF_CELL : -HALF_CELL)};
}

static bool trail_near_cell(const trail *way, gm_cell cell, double reach) {
    if (fabs(way->from.x - cell.x) <= HALF_CELL && fabs(way->from.y - cell.y) <= HALF_CELL)
        return true;
    for (int side = 0; side < 4; side++)
        if (trail_near_segment(way, corner_of_cell(cell, side), corner_of_cell(cell, side + 1),
                               reach))
            return true;
    return false;
}

/* One stretch of a curve, as it moves the plane. */
typedef struct sweep_step {
    gmi_vector from, to;      /* of the pivot */
    gmi_vector before, after; /* its headings */
    gmi_vector back;          /* turns `after` into `before` */
    gmi_vector centre;
    double sense, bulge; /* `bulge` is how far an arc may stray from its chord, per length */
    double reach;        /* a gap this small is a contact */
} sweep_step;

/* With `body` NULL, the cells near a trail. Otherwise the trail is a side of that body, at the
 * start of its step, and they are the cells with a corner that comes near it. */
static bool meets_cell(const trail *way, const sweep_step *body, gm_cell cell, double reach) {
    if (!body) return trail_near_cell(way, cell, reach);
    for (int i = 0; i < 4; i++) {
        gmi_vector corner = corner_of_cell(cell, i);
        gmi_vector seen = gmi_plus(body->from, gmi_turned(gmi_minus(corner, body->to), body->back));
        trail passing = {corner, seen, body->centre, -body->sense};
        if (trail_near_segment(&passing, way->from, way->to, reach)) return true;
    }
    return false;
}

/* Whole numbers from `low` to `high`, among `count` from `first` on. */
typedef struct whole_range {
    int32_t first, last;
} whole_range;

static whole_range wholes_between(double low, double high, int32_t first, int32_t count) {
    double last = (double)first + count - 1;
    return (whole_range){(int32_t)(low < first  ? first
                                   : low > last ? last + 1
                                                : ceil(low)),
                         (int32_t)(high > last    ? last
                                   : high < first ? first - 1
                                                  : floor(high))};
}

/* Tries the cells within `stray` of the trail's chord, and `reach` more. */
static void mark_along(gmi_canvas *canvas, const trail *way, const sweep_step *body, double reach,
                       double stray) {
    double pad = stray + reach + 0.501;
    gmi_vector top = way->from.y < way->to.y ? way->from : way->to;
    gmi_vector bottom = way->from.y < way->to.y ? way->to : way->from;
    double drop = bottom.y - top.y;
    gm_rect area = canvas->area;
    whole_range rows = wholes_between(top.y - pad, bottom.y + pad, area.y, area.height);
    for (int32_t y = rows.first; y <= rows.last; y++) {
        double a = y - pad > top.y && drop > 0 ? (y - pad - top.y) / drop : 0;
        double b = y + pad < bottom.y && drop > 0 ? (y + pad - top.y) / drop : 1;
        a = top.x + a * (bottom.x - top.x);
        b = top.x + b * (bottom.x - top.x);
        whole_range row =
            wholes_between((a < b ? a : b) - pad, (a < b ? b : a) + pad, area.x, area.width);
        for (int32_t x = row.first; x <= row.last; x++) {
            uint8_t *mark = gmi_canvas_at(canvas, x, y);
            if (!(*mark & MARKED) && meets_cell(way, body, (gm_cell){x, y}, reach)) *mark |= MARKED;
        }
    }
}

static gmi_vector placed_corner(gmi_figure figure, size_t i, gmi_vector pivot, gmi_vector ahead) {
    return gmi_plus(pivot, gmi_turned(figure.corners[i % figure.count], ahead));
}

/* A cell's centre is inside if an odd number of sides cross its row to its left. */
static void mark_inside(gmi_canvas *canvas, gmi_figure figure, gmi_vector pivot, gmi_vector ahead) {
    gm_rect area = canvas->area;
    double reach = gmi_figure_reach(figure) + 1;
    whole_range rows = wholes_between(pivot.y - reach, pivot.y + reach, area.y, area.height);
    whole_range row = wholes_between(pivot.x - reach, pivot.x + reach, area.x, area.width);
    for (size_t i = 0; i < figure.count; i++) {
        gmi_vector a = placed_corner(figure, i, pivot, ahead);
        gmi_vector b = placed_corner(figure, i + 1, pivot, ahead);
        whole_range crossed = wholes_between(fmin(a.y, b.y), fmax(a.y, b.y), area.y, area.height);
        for (int32_t y = crossed.first; y <= crossed.last; y++) {
            if ((a.y <= y) == (b.y <= y)) continue;
            double at = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
            int32_t x = wholes_between(at, at, area.x, area.width).first;
            if (x <= row.last) *gmi_canvas_at(canvas, x, y) ^= CROSSING;
        }
    }
    for (int32_t y = rows.first; y <= rows.last; y++) {
        bool inside = false;
        for (int32_t x = row.first; x <= row.last; x++) {
            uint8_t *mark = gmi_canvas_at(canvas, x, y);
            inside ^= (*mark & CROSSING) != 0;
            *mark = (*mark & MARKED) | inside;
        }
    }
}

void gmi_mark_figure(gmi_canvas *canvas, gmi_figure figure, gm_curve_point at) {
    gmi_vector ahead = gmi_ahead(at.angle);
    mark_inside(canvas, figure, gmi_position(at), ahead);
    for (size_t i = 0; i < figure.count; i++) {
        trail side = {.from = placed_corner(figure, i, gmi_position(at), ahead),
                      .to = placed_corner(figure, i + 1, gmi_position(at), ahead)};
        mark_along(canvas, &side, NULL, figure.radius + CONTACT_SLACK, 0);
    }
}

static sweep_step sweep_step_between(gmi_figure figure, gm_curve_point from, gm_curve_point to) {
    double turn = gmi_motion_turn(from, to);
    sweep_step made = {.from = gmi_position(from),
                       .to = gmi_position(to),
                       .before = gmi_ahead(from.angle),
                       .after = gmi_ahead(to.angle),
                       .back = gmi_ahead(-turn),
                       .bulge = fabs(turn) * GMI_DEGREE / 7,
                       .reach = figure.radius + CONTACT_SLACK};
    gmi_vector chord = gmi_minus(made.to, made.from);
    if (fabs(turn) < LEAST_ARC) {
        double swing = (gmi_figure_reach(figure) + gmi_norm(chord) + 2) * fabs(turn) * GMI_DEGREE;
        made.reach += made.bulge * (gmi_norm(chord) + swing);
        return made;
    }
    gmi_vector half = gmi_ahead(turn / 2);
    gmi_vector aside = gmi_scaled((gmi_vector){-chord.y, chord.x}, half.x / half.y);
    made.centre = gmi_plus(made.from, gmi_scaled(gmi_plus(chord, aside), 0.5));
    made.sense = turn > 0 ? -1 : 1;
    made.reach += gmi_norm(aside) * 1e-14;
    return made;
}

static void mark_sweep_step(gmi_canvas *canvas, gmi_figure figure, gm_curve_point from,
                            gm_curve_point to) {
    sweep_step body = sweep_step_between(figure, from, to);
    for (size_t i = 0; i < figure.count; i++) {
        trail way = {placed_corner(figure, i, body.from, body.before),
                     placed_corner(figure, i, body.to, body.after), body.centre, body.sense};
        double travel = gmi_norm(gmi_minus(way.to, way.from));
        mark_along(canvas, &way, NULL, body.reach, travel * body.bulge);
        if (figure.count == 1) break;
        trail side = {.from = way.from, .to = placed_corner(figure, i + 1, body.from, body.before)};
        gmi_vector side_end = placed_corner(figure, i + 1, body.to, body.after);
        travel = fmax(travel, gmi_norm(gmi_minus(side_end, side.to)));
        mark_along(canvas, &side, &body, body.reach, travel);
    }
}

/* Short steps keep the cells to try few. The pivot of a move with no curve goes straight while it
 * turns, which no one centre does: arcs of a degree stand in, widened by all that they stray. */
static void mark_stretch(gmi_canvas *canvas, gmi_figure figure, gm_curve_point from,
                         gm_curve_point to, bool straight) {
    double turn = fabs(gmi_motion_turn(from, to));
    double length = gmi_norm(gmi_minus(gmi_position(to), gmi_position(from)));
    straight = straight && length > 0;
    int32_t parts = (int32_t)ceil(fmax(fmax(turn / (straight ? 1 : 15), length / 8), 1));
    if (straight) figure.radius += length / parts * (turn / parts * GMI_DEGREE) / 7;
    gm_curve_point last = from;
    for (int32_t part = 1; part <= parts; part++) {
        double share = (double)part / parts;
        gm_curve_point next = part == parts ? to
                              : straight    ? gmi_straight_at(from, to, share)
                                            : gmi_motion_at(from, to, share);
        mark_sweep_step(canvas, figure, last, next);
        last = next;
    }
}

void gmi_mark_move(gmi_canvas *canvas, gmi_figure figure, const gm_move *move, double from_angle,
                   double to_angle) {
    gm_curve_point last = {0, 0, from_angle};
    gm_curve_point end = {move->dx, move->dy, to_angle};
    gmi_mark_figure(canvas, figure, last);
    gmi_mark_figure(canvas, figure, end);
    for (size_t i = 0; i < move->curve_count; last = move->curve[i++])
        mark_stretch(canvas, figure, last, move->curve[i], false);
    mark_stretch(canvas, figure, last, end, !move->curve_count);
}

gmi_figure gmi_point_figure(void) {
    static const gmi_vector pivot = {0, 0};
    return (gmi_figure){&pivot, 1, 0};
}

double gmi_figure_reach(gmi_figure figure) {
    double reach = 0;
    for (size_t i = 0; i < figure.count; i++) reach = fmax(reach, gmi_norm(figure.corners[i]));
    return reach + figure.radius;
}

const char *gmi_tidy_polygon(gmi_vector *corners, size_t *count) {
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (!kept || gmi_norm(gmi_minus(corners[i], corners[kept - 1])) > 0)
            corners[kept++] = corners[i];
    if (kept > 1 && gmi_norm(gmi_minus(corners[0], corners[kept - 1])) == 0) kept--;
    *count = kept;
    if (kept < 3) return "needs at least three different corners";
    double area = 0;
    for (size_t i = 0; i < kept; i++) {
        trail side = {.from = corners[i], .to = corners[(i + 1) % kept]};
        area += gmi_cross(gmi_minus(side.from, corners[0]), gmi_minus(side.to, corners[0]));
        for (size_t j = i + 2; j < kept - !i; j++)
            if (trail_near_segment(&side, corners[j], corners[(j + 1) % kept], CONTACT_SLACK))
                return "crosses itself: list its corners in order around it";
    }
    return fabs(area) > 1e-9 ? NULL : "has no area: its corners lie on one line";
}

bool gmi_canvas_reset(gmi_canvas *canvas, gm_rect area) {
    if ((int64_t)area.width * area.height > GM_MAX_CELLS) return false;
    size_t count = (size_t)area.width * (size_t)area.height;
    if (!GMI_RESERVE(canvas->allocator, canvas->marks, count + 1)) return false;
    memset(canvas->marks.items, 0, count);
    canvas->area = area;
    return true;
}

bool gmi_canvas_around(gmi_canvas *canvas, gmi_figure figure, const gm_move *move) {
    gmi_vector end = {move->dx, move->dy};
    gmi_vector low = {fmin(end.x, 0), fmin(end.y, 0)};
    gmi_vector high = {fmax(end.x, 0), fmax(end.y, 0)};
    gmi_vector last = {0, 0};
    double longest = 0; /* no arc strays from its chord by more than half of it */
    for (size_t i = 0; move->curve_count && i <= move->curve_count; i++) {
        gmi_vector next = i < move->curve_count ? gmi_position(move->curve[i]) : end;
        low = (gmi_vector){fmin(low.x, next.x), fmin(low.y, next.y)};
        high = (gmi_vector){fmax(high.x, next.x), fmax(high.y, next.y)};
        longest = fmax(longest, gmi_norm(gmi_minus(next, last)));
        last = next;
    }
    double pad = ceil(gmi_figure_reach(figure) + longest / 2) + 2;
    return gmi_canvas_reset(canvas, (gm_rect){(int32_t)(low.x - pad), (int32_t)(low.y - pad),
                                              (int32_t)(high.x - low.x + 2 * pad) + 2,
                                              (int32_t)(high.y - low.y + 2 * pad) + 2});
}

void gmi_canvas_release(gmi_canvas *canvas) {
    gmi_release(canvas->allocator, canvas->marks.items);
}

size_t gmi_canvas_list(const gmi_canvas *canvas, gm_cell *cells, size_t capacity) {
    gm_rect area = canvas->area;
    size_t count = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = gmi_canvas_at(canvas, area.x, y);
        const uint8_t *first = memchr(row, MARKED, (size_t)area.width);
        for (int32_t x = first ? (int32_t)(first - row) : area.width; x < area.width; x++)
            if (row[x] && count++ < capacity) cells[count - 1] = (gm_cell){area.x + x, y};
    }
    return count;
}
