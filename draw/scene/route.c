/* route.c: a plan at rest: what its turns sweep, its footprints, and its line.
 *
 * A plan may have millions of moves, so each of these is thinned to a budget. */
#include "scene/scene.h"

#include <math.h>

enum { MOST_CORNERS = 40000, MOST_FOOTPRINTS = 1000, MOST_SWEEPS = 2000, MOST_WAYPOINTS = 1000 };

typedef struct route {
    gmd_stage *stage;
    const gmd_view *view;
    const gm_piece *piece;
    const gm_plan *plan;
    size_t length;
    gmd_point *anchors; /* length + 1 of them */
    double span;        /* of the largest pose, in units */
} route;

static gm_place place_after(const route *line, size_t moves) {
    return gm_plan_state(line->plan, moves).place;
}

static bool is_large(const route *line) {
    return line->span > 3.5 * line->view->cell;
}

static bool in_panel(const route *line, size_t moves) {
    return gmd_shows_layer(line->stage, gm_plan_state(line->plan, moves).layer);
}

static const gm_pose *pose_after(const route *line, size_t moves) {
    return gm_piece_pose(line->piece, (size_t)place_after(line, moves).pose);
}

/* The move at an index, if it is drawn in this panel: the one where it lands. A link has its own
 * arrow. */
static const gm_move *move_at(const route *line, size_t index) {
    int32_t move = gm_plan_moves(line->plan)[index].move;
    return move == GM_LINK || !in_panel(line, index + 1) ? NULL
                                                         : gm_piece_move(line->piece, (size_t)move);
}

/* The move at an index, if it is a turn that can be seen. Tipping over sweeps nothing. */
static const gm_move *turn_at(const route *line, size_t index) {
    const gm_move *move = move_at(line, index);
    if (!move || !gmd_in_view(line->view, line->anchors[index], 2 * line->span)) return NULL;
    bool on_the_spot = move->dx == 0 && move->dy == 0;
    return move->from != move->to && (move->clear_count || on_the_spot) ? move : NULL;
}

/* Whether the move goes against the way that the piece faces, before it and after. */
static bool reverses(const route *line, const gm_move *move) {
    for (int after = 0; after < 2; after++) {
        const gm_pose *pose = gm_piece_pose(line->piece, (size_t)(after ? move->to : move->from));
        gmd_point ahead = gmd_heading(pose->angle);
        if (!pose->has_angle || ahead.x * move->dx + ahead.y * move->dy > -0.1) return false;
    }
    return true;
}

static void draw_sweeps(const route *line) {
    size_t turns = 0;
    for (size_t i = 0; i < line->length; i++) turns += turn_at(line, i) != NULL;
    if (turns == 0 || turns > MOST_SWEEPS) return;
    line->stage->shown[GMD_ICON_SWEEP] = true;
    gmd_path(line->view->figure, (gmd_style){GMD_SWEPT, 0, 0});
    for (size_t i = 0; i < line->length; i++) {
        const gm_move *turn = turn_at(line, i);
        if (!turn) continue;
        const gm_pose *before = pose_after(line, i), *after = pose_after(line, i + 1);
        gm_place from = place_after(line, i);
        gm_place to = {from.x + turn->dx, from.y + turn->dy, turn->to};
        gmd_patch swept[] = {{turn->clear, turn->clear_count, from},
                             {before->cells, before->cell_count, from},
                             {after->cells, after->cell_count, to}};
        gmd_outline(line->view, swept, 3, 0);
    }
}

static gm_rect covered(const route *line, size_t moves) {
    const gm_pose *pose = pose_after(line, moves);
    gm_place place = place_after(line, moves);
    gm_rect box = gmd_cell_bounds(pose->cells, pose->cell_count);
    return (gm_rect){box.x + place.x, box.y + place.y, box.width, box.height};
}

static bool apart(gm_rect a, gm_rect b, int32_t gap) {
    return a.x >= b.x + b.width + gap || b.x >= a.x + a.width + gap ||
           a.y >= b.y + b.height + gap || b.y >= a.y + a.height + gap;
}

/* The number of moves after which the piece next ends a turn, or else the plan. */
static size_t next_turn(const route *line, size_t moves) {
    while (moves < line->length && !turn_at(line, moves - 1)) moves++;
    return moves;
}

/* Footprints that overlap cannot be told apart, so each waits until it is clear of the last. A
 * large piece is shown at its turns, which matter most, and the other footprints make way. */
static size_t space_footprints(const route *line, int32_t gap, bool drawing) {
    gm_rect last = covered(line, 0), end = covered(line, line->length);
    bool large = is_large(line);
    size_t count = 0, turn = 0;
    for (size_t i = 1; i < line->length; i++) {
        if (!in_panel(line, i) || !gmd_in_view(line->view, line->anchors[i], line->span)) continue;
        gm_rect here = covered(line, i);
        if (large && turn < i) turn = next_turn(line, i);
        if (!apart(here, last, gap) && !(turn == i && apart(here, last, 0))) continue;
        if (!apart(here, end, 0)) continue;
        if (turn > i && !apart(here, covered(line, turn), gap)) continue;
        last = here;
        count++;
        bool turning = turn_at(line, i - 1) || turn_at(line, i); /* blue over amber is mud */
        if (drawing)
            gmd_body(line->view, line->piece, place_after(line, i), GMD_BLUE,
                     turning ? GMD_HOLLOW : GMD_GHOST);
    }
    return count;
}

static void draw_footprints(const route *line) {
    bool hilly = line->stage->heights.low < line->stage->heights.high;
    if (line->span < 8 || (hilly && line->span <= line->view->cell))
        return; /* they hide its shade */
    int32_t gap = (int32_t)(line->span / line->view->cell / 4);
    while (space_footprints(line, gap, false) > MOST_FOOTPRINTS) gap = 2 * gap + 1;
    line->stage->shown[GMD_ICON_FOOTPRINT] |= space_footprints(line, gap, true) > 0;
}

static bool straight_on(gmd_point a, gmd_point b, gmd_point c) {
    gmd_point in = gmd_toward(a, b), out = gmd_toward(b, c);
    return fabs(in.x * out.y - in.y * out.x) < 1e-9 && in.x * out.x + in.y * out.y > 0;
}

typedef struct pen {
    const gmd_view *view;
    double detail; /* corners closer together than this are left out */
    bool drawing, down;
    gmd_point at, held; /* the last corner, and the point after it that may yet be one */
    size_t corners;
} pen;

static void turn_corner(pen *with) {
    if (gmd_distance(with->at, with->held) == 0) return;
    with->at = with->held;
    with->corners++;
    if (with->drawing) gmd_line_to(with->view->figure, with->at);
}

static void pen_to(pen *with, gmd_point to) {
    if (gmd_distance(with->at, with->held) > with->detail && !straight_on(with->at, with->held, to))
        turn_corner(with);
    with->held = to;
}

/* Traces the moves that go forward, or those in reverse, and returns how many corners that takes.
 * The line breaks at any other move, and where it is out of sight. */
static size_t trace_line(const route *line, bool reverse, double detail, bool drawing) {
    const gmd_point *at = line->anchors;
    pen with = {.view = line->view, .detail = detail, .drawing = drawing};
    for (size_t i = 0; i < line->length; i++) {
        const gm_move *move = move_at(line, i);
        bool shown = move && gmd_in_view(line->view, at[i], gmd_distance(at[i], at[i + 1])) &&
                     reverses(line, move) == reverse;
        if (!shown && with.down) turn_corner(&with);
        if (shown && !with.down) {
            with.at = with.held = at[i];
            if (drawing) gmd_move_to(line->view->figure, at[i]);
        }
        with.down = shown;
        if (!shown) continue;
        /* A curve is the origin's, which the line follows only in an anchored pose. */
        const gm_pose *pose = pose_after(line, i);
        for (size_t k = 0; k < gmd_curve_points(move) && (pose->anchored || pose->cell_count == 1);
             k++)
            pen_to(&with, gmd_on_move(line->view, line->piece, move, place_after(line, i), k));
        pen_to(&with, at[i + 1]);
    }
    if (with.down) turn_corner(&with);
    return with.corners;
}

static size_t count_corners(const route *line, double detail) {
    return trace_line(line, false, detail, false) + trace_line(line, true, detail, false);
}

/* Chevrons along the line, each in the middle of a move, show which way it runs. */
static void draw_direction(const route *line, double width) {
    const gmd_point *at = line->anchors;
    double spacing = fmax(3.5 * line->view->cell, fmax(110, 2.5 * line->span)), since = spacing / 2;
    gmd_path(line->view->figure, (gmd_style){0, GMD_BLUE, width});
    for (size_t i = 0; i < line->length; i++) {
        double step = gmd_distance(at[i], at[i + 1]);
        gmd_point middle = gmd_between(at[i], at[i + 1], 0.5);
        since += step;
        if (since < spacing || step == 0 || !move_at(line, i) ||
            !gmd_in_view(line->view, middle, 0))
            continue;
        gmd_chevron(line->view->figure, middle, gmd_toward(at[i], at[i + 1]), 1.8 * width);
        since = 0;
    }
}

static void stroke_line(const route *line, bool reverse, double detail, gmd_colour colour,
                        double width) {
    gmd_path(line->view->figure, (gmd_style){0, colour, width});
    if (trace_line(line, reverse, detail, true))
        line->stage->shown[reverse ? GMD_ICON_REVERSE : GMD_ICON_ROUTE] = true;
}

/* Reversing is a wide, hollow line, so that it shows even where the piece retraces its way. */
static void draw_line(const route *line) {
    gmd_figure *figure = line->view->figure;
    double cell = line->view->cell, detail = 0;
    while (count_corners(line, detail) > MOST_CORNERS) detail = 1.5 * detail + 1;
    bool tangled = count_corners(line, detail) > MOST_CORNERS / 10 && cell < 4;
    double width = tangled ? 1 : fmax(cell * 0.085, 3);
    if (!tangled) stroke_line(line, false, detail, gmd_faded(GMD_WHITE, 0.85), width + 2);
    stroke_line(line, true, detail, GMD_RED, width * 1.8);
    stroke_line(line, true, detail, GMD_WHITE, width * 0.6);
    stroke_line(line, false, detail, GMD_BLUE, width);
    if (cell < 14 || pose_after(line, 0)->has_angle) return;
    draw_direction(line, width * 0.8);
    gmd_path(figure, (gmd_style){0, GMD_BLUE, width * 2.2});
    for (size_t i = 1; i <= line->length; i++)
        if (in_panel(line, i) && gmd_in_view(line->view, line->anchors[i], 0))
            gmd_move_to(figure, line->anchors[i]);
}

static void draw_waypoints(const route *line) {
    const gm_scene *scene = &line->stage->scene;
    gmd_figure *figure = line->view->figure;
    if (scene->waypoint_count == 0 || scene->waypoint_count > MOST_WAYPOINTS) return;
    gmd_point points[MOST_WAYPOINTS];
    size_t count = 0;
    gmd_path(figure, (gmd_style){0, GMD_INK, 1.6});
    for (size_t i = 0; i < scene->waypoint_count; i++) {
        size_t moves = scene->waypoints[i];
        if (!in_panel(line, moves)) continue;
        bool joined =
            i && in_panel(line, scene->waypoints[i - 1]) && moves && move_at(line, moves - 1);
        points[count] = line->anchors[moves];
        (joined ? gmd_line_to : gmd_move_to)(figure, points[count++]);
    }
    gmd_icons(figure, GMD_ICON_WAYPOINT, points, count, fmax(line->view->cell * 0.45, 13));
    line->stage->shown[GMD_ICON_WAYPOINT] = true;
}

/* A pose's anchor lies at the same offset from every position whose x and y have the same parities.
 */
static void find_anchors(route *line) {
    gmd_point offsets[GM_MAX_POSES][4];
    for (size_t i = 0; i < gm_piece_pose_count(line->piece); i++) {
        const gm_pose *pose = gm_piece_pose(line->piece, i);
        gm_rect box = gmd_cell_bounds(pose->cells, pose->cell_count);
        line->span = fmax(line->span, fmax(box.width, box.height) * line->view->cell);
        for (int32_t k = 0; k < 4; k++)
            offsets[i][k] = gmd_toward(
                gmd_centre(line->view, k % 2, k / 2),
                gmd_anchor(line->view, line->piece, (gm_place){k % 2, k / 2, (int32_t)i}));
    }
    for (size_t i = 0; i <= line->length; i++) {
        gm_place place = place_after(line, i);
        gmd_point offset = offsets[place.pose][(place.x % 2 != 0) + 2 * (place.y % 2 != 0)];
        line->anchors[i] = gmd_offset(gmd_centre(line->view, place.x, place.y), offset.x, offset.y);
    }
}

void gmd_draw_plan(gmd_stage *stage) {
    const gm_plan *plan = stage->scene.plan;
    gmi_memory *memory = stage->view.figure->memory;
    route line = {stage, &stage->view, stage->scene.piece, plan, gm_plan_length(plan), NULL, 0};
    line.anchors = gmi_memory_take(memory, line.length + 1, sizeof *line.anchors);
    if (!line.anchors) return;
    find_anchors(&line);
    if (line.span >= 4) draw_sweeps(&line);
    draw_footprints(&line);
    if (!is_large(&line)) draw_line(&line);
    if (in_panel(&line, 0))
        gmd_body(line.view, line.piece, gm_plan_start(plan), GMD_BLUE, GMD_SOLID);
    if (in_panel(&line, line.length))
        gmd_body(line.view, line.piece, place_after(&line, line.length), GMD_GREEN, GMD_SOLID);
    if (is_large(&line)) draw_line(&line); /* its body would hide the end of a manoeuvre */
    draw_waypoints(&line);
    gmi_release(&memory->allocator, line.anchors);
}
