/* route.c: a plan at rest: what its turns sweep, its footprints, and its line.
 *
 * A plan may have millions of moves, so each of these is thinned to a budget. */
#include "scene/scene.h"

#include <math.h>

enum { MOST_CORNERS = 40000, MOST_FOOTPRINTS = 1000, MOST_SWEEPS = 2000 };

typedef struct route {
    gmd_stage *stage;
    const gmd_view *view;
    const gm_piece *piece;
    const gm_plan *plan;
    size_t length;
    gmd_point *anchors; /* length + 1 of them */
    double span;        /* of the largest pose, in units */
} route;

gm_place gmd_plan_place(const gm_plan *plan, size_t moves) {
    return moves ? gm_plan_moves(plan)[moves - 1].to : gm_plan_start(plan);
}

static const gm_pose *pose_after(const route *line, size_t moves) {
    return gm_piece_pose(line->piece, (size_t)gmd_plan_place(line->plan, moves).pose);
}

static bool is_link(const route *line, size_t index) {
    return gm_plan_moves(line->plan)[index].move == GM_LINK;
}

/* The move at an index, if it is a turn that can be seen. Tipping over sweeps nothing. */
static const gm_move *turn_at(const route *line, size_t index) {
    if (is_link(line, index) || !gmd_in_view(line->view, line->anchors[index], 2 * line->span))
        return NULL;
    const gm_move *move = gm_piece_move(line->piece, (size_t)gm_plan_moves(line->plan)[index].move);
    bool on_the_spot = move->dx == 0 && move->dy == 0;
    return move->from != move->to && (move->clear_count || on_the_spot) ? move : NULL;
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
        gm_place from = gmd_plan_place(line->plan, i);
        gm_place to = {from.x + turn->dx, from.y + turn->dy, turn->to};
        gmd_patch swept[] = {{turn->clear, turn->clear_count, from},
                             {before->cells, before->cell_count, from},
                             {after->cells, after->cell_count, to}};
        gmd_outline(line->view, swept, 3, 0);
    }
}

static gm_rect covered(const route *line, size_t moves) {
    const gm_pose *pose = pose_after(line, moves);
    gm_place place = gmd_plan_place(line->plan, moves);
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
    bool large = line->span > 3.5 * line->view->cell;
    size_t count = 0, turn = 0;
    for (size_t i = 1; i < line->length; i++) {
        if (!gmd_in_view(line->view, line->anchors[i], line->span)) continue;
        gm_rect here = covered(line, i);
        if (large && turn < i) turn = next_turn(line, i);
        if (!apart(here, last, gap) && !(turn == i && apart(here, last, 0))) continue;
        if (!apart(here, end, 0)) continue;
        if (turn > i && !apart(here, covered(line, turn), gap)) continue;
        last = here;
        count++;
        bool turning = turn_at(line, i - 1) || turn_at(line, i); /* blue over amber is mud */
        if (drawing)
            gmd_body(line->view, line->piece, gmd_plan_place(line->plan, i), GMD_BLUE,
                     turning ? GMD_HOLLOW : GMD_GHOST);
    }
    return count;
}

static void draw_footprints(const route *line) {
    if (line->span < 8) return;
    int32_t gap = (int32_t)(line->span / line->view->cell / 4);
    while (space_footprints(line, gap, false) > MOST_FOOTPRINTS) gap = 2 * gap + 1;
    line->stage->shown[GMD_ICON_FOOTPRINT] = space_footprints(line, gap, true) > 0;
}

static bool straight_on(gmd_point a, gmd_point b, gmd_point c) {
    gmd_point in = gmd_toward(a, b), out = gmd_toward(b, c);
    return fabs(in.x * out.y - in.y * out.x) < 1e-9 && in.x * out.x + in.y * out.y > 0;
}

/* The line, without corners closer together than `detail`. It breaks at a link, which has its
 * own arrow, and where it is out of sight. */
static size_t trace_line(const route *line, double detail, bool drawing) {
    const gmd_point *at = line->anchors;
    gmd_point pen = at[0];
    bool down = false;
    size_t corners = 0;
    for (size_t i = 0; i < line->length; i++) {
        bool near = gmd_in_view(line->view, at[i], gmd_distance(at[i], at[i + 1]));
        bool shown = near && !is_link(line, i), last = i + 1 == line->length;
        if (shown && !down) pen = at[i];
        if (drawing && shown != down)
            (shown ? gmd_move_to : gmd_line_to)(line->view->figure, at[i]);
        down = shown;
        if (!shown) continue;
        if (!last &&
            (gmd_distance(pen, at[i + 1]) <= detail || straight_on(pen, at[i + 1], at[i + 2])))
            continue;
        pen = at[i + 1];
        corners++;
        if (drawing) gmd_line_to(line->view->figure, pen);
    }
    return corners;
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
        if (since < spacing || step == 0 || is_link(line, i) || !gmd_in_view(line->view, middle, 0))
            continue;
        gmd_chevron(line->view->figure, middle, gmd_toward(at[i], at[i + 1]), 1.8 * width);
        since = 0;
    }
}

static void draw_line(const route *line) {
    gmd_figure *figure = line->view->figure;
    double cell = line->view->cell, detail = 0;
    while (trace_line(line, detail, false) > MOST_CORNERS) detail = 1.5 * detail + 1;
    bool tangled = trace_line(line, detail, false) > MOST_CORNERS / 20 && cell < 4;
    double width = tangled ? 1 : fmax(cell * 0.085, 3);
    if (!tangled) {
        gmd_path(figure, (gmd_style){0, gmd_faded(GMD_WHITE, 0.85), width + 2});
        trace_line(line, detail, true);
    }
    gmd_path(figure, (gmd_style){0, GMD_BLUE, width});
    line->stage->shown[GMD_ICON_ROUTE] = trace_line(line, detail, true) > 0;
    if (cell < 14) return;
    if (!pose_after(line, 0)->facing) draw_direction(line, width * 0.8);
    gmd_path(figure, (gmd_style){0, GMD_BLUE, width * 2.2});
    for (size_t i = 1; i <= line->length && !pose_after(line, 0)->facing; i++)
        if (gmd_in_view(line->view, line->anchors[i], 0)) gmd_move_to(figure, line->anchors[i]);
}

/* A pose's anchor lies at the same offset from every position with the same row parity. */
static void find_anchors(route *line) {
    gmd_point offsets[GM_MAX_POSES][2];
    for (size_t i = 0; i < gm_piece_pose_count(line->piece); i++) {
        const gm_pose *pose = gm_piece_pose(line->piece, i);
        gm_rect box = gmd_cell_bounds(pose->cells, pose->cell_count);
        line->span = fmax(line->span, fmax(box.width, box.height) * line->view->cell);
        for (int32_t row = 0; row < 2; row++)
            offsets[i][row] =
                gmd_toward(gmd_centre(line->view, 0, row),
                           gmd_anchor(line->view, line->piece, (gm_place){0, row, (int32_t)i}));
    }
    for (size_t i = 0; i <= line->length; i++) {
        gm_place place = gmd_plan_place(line->plan, i);
        gmd_point offset = offsets[place.pose][place.y % 2 != 0];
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
    draw_line(&line);
    gmd_body(line.view, line.piece, gm_plan_start(plan), GMD_BLUE, GMD_SOLID);
    gmd_body(line.view, line.piece, gmd_plan_place(plan, line.length), GMD_GREEN, GMD_SOLID);
    gmi_release(&memory->allocator, line.anchors);
}
