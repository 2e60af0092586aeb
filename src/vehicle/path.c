/* path.c: a plan's curve, as points close together. */
#include "base/error.h"
#include "common/motion.h"
#include "piece/angle.h"

#define MOST_PATH_TURN 4.99 /* degrees: still under 5 once the yaws are rounded for print */
enum { MOST_PATH_POINTS = 1 << 26 };

typedef struct path_writer {
    double step;
    gm_path_point *points;
    size_t capacity, count;
    gm_path_point next; /* has the move and the layer of the points to come */
} path_writer;

static void write_path_point(path_writer *writer, gm_curve_point at) {
    writer->next.x = at.x;
    writer->next.y = at.y;
    writer->next.angle = gmi_plain_angle(at.angle);
    if (writer->count < writer->capacity) writer->points[writer->count] = writer->next;
    if (writer->count++ == 1 && writer->capacity) writer->points[0].reverse = writer->next.reverse;
}

/* False if there would be too many points. */
static bool write_stretch(path_writer *writer, gm_curve_point from, gm_curve_point to,
                          bool straight) {
    double turn = gmi_motion_turn(from, to);
    gmi_vector chord = gmi_minus(gmi_position(to), gmi_position(from));
    double length = straight ? gmi_norm(chord) : gmi_motion_length(from, to);
    double parts = ceil(fmax(length / writer->step, fabs(turn) / MOST_PATH_TURN) * (1 - 1e-12));
    if (length > 0) parts = fmax(parts, 1);
    if (parts + (double)writer->count > MOST_PATH_POINTS) return false;
    size_t count = (size_t)parts;
    if (count)
        writer->next.reverse = gmi_dot(chord, gmi_ahead(from.angle + turn / 2)) < -0.1 * length;
    size_t part = 1;
    for (; part < count && writer->count < writer->capacity; part++)
        write_path_point(
            writer, (straight ? gmi_straight_at : gmi_motion_at)(from, to, (double)part / parts));
    if (count) {
        writer->count += count - part;
        write_path_point(writer, to);
    }
    return true;
}

static bool write_path_move(path_writer *writer, const gm_move *move, gm_curve_point from,
                            gm_curve_point to) {
    gm_curve_point last = from;
    for (size_t i = 0; i < move->curve_count; i++) {
        gm_curve_point next = {from.x + move->curve[i].x, from.y + move->curve[i].y,
                               move->curve[i].angle};
        if (!write_stretch(writer, last, next, false)) return false;
        last = next;
    }
    return write_stretch(writer, last, to, !move->curve_count);
}

/* A pose with no angle faces the way that it goes, or else as before. */
static double path_angle(const gm_pose *pose, gm_place from, gm_place to, double before) {
    if (pose->has_angle) return pose->angle;
    if (from.x == to.x && from.y == to.y) return before;
    return atan2(from.y - to.y, to.x - from.x) / GMI_DEGREE;
}

static gm_status check_path_piece(const gm_plan *plan, const gm_piece *piece, gm_error *error) {
    const gm_plan_move *moves = gm_plan_moves(plan);
    bool fits = gm_piece_pose(piece, (size_t)gm_plan_start(plan).pose);
    for (size_t i = 0; fits && i < gm_plan_length(plan); i++) {
        const gm_move *move = gm_piece_move(piece, (size_t)moves[i].move);
        fits = gm_piece_pose(piece, (size_t)moves[i].to.pose) &&
               (moves[i].move == GM_LINK || (move && move->to == moves[i].to.pose));
    }
    return fits ? GM_OK : GMI_FAIL(error, GM_BAD_INPUT, "the plan is not one of this piece");
}

static bool write_plan_curve(path_writer *writer, const gm_plan *plan, const gm_piece *piece) {
    const gm_plan_move *moves = gm_plan_moves(plan);
    size_t length = gm_plan_length(plan);
    gm_place place = gm_plan_start(plan);
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    gm_curve_point from = {place.x, place.y,
                           path_angle(pose, place, length ? moves->to : place, 0)};
    writer->next.layer = gm_plan_state(plan, 0).layer;
    write_path_point(writer, from);
    for (size_t i = 0; i < length; place = moves[i++].to) {
        pose = gm_piece_pose(piece, (size_t)moves[i].to.pose);
        gm_curve_point to = {moves[i].to.x, moves[i].to.y,
                             path_angle(pose, place, moves[i].to, from.angle)};
        int32_t layer = gm_plan_state(plan, i + 1).layer;
        writer->next.moves = i + 1;
        if (moves[i].move != GM_LINK) {
            /* With no heading of its own, it turns before it sets off. */
            gm_curve_point facing = {from.x, from.y, pose->has_angle ? from.angle : to.angle};
            if (!write_stretch(writer, from, facing, true) ||
                !write_path_move(writer, gm_piece_move(piece, (size_t)moves[i].move), facing, to))
                return false;
        }
        if (moves[i].move == GM_LINK || layer != writer->next.layer) {
            writer->next.layer = layer;
            writer->next.reverse = false;
            write_path_point(writer, to);
        }
        from = to;
    }
    return true;
}

gm_status gm_plan_path(const gm_plan *plan, const gm_piece *piece, double step,
                       gm_path_point *points, size_t point_size, size_t capacity, size_t *count,
                       gm_error *error) {
    if (count) *count = 0;
    if (!plan || !piece || !count)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the plan, the piece or the place for the count is NULL");
    if (point_size != sizeof *points)
        return GMI_FAIL(error, GM_BAD_INPUT, "point_size must be sizeof(gm_path_point)");
    if (!(step > 0)) return GMI_FAIL(error, GM_BAD_INPUT, "a path's step must be above 0");
    gm_status status = check_path_piece(plan, piece, error);
    if (status) return status;
    path_writer writer = {.step = step, .points = points, .capacity = points ? capacity : 0};
    if (!write_plan_curve(&writer, plan, piece))
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "the path would pass the limit of %d points: take a longer step",
                        MOST_PATH_POINTS);
    *count = writer.count;
    return GM_OK;
}
