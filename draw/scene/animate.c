/* animate.c: a plan in motion. Each pose is an actor, and each move leads to a frame. */
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_MOVES = 2000 }; /* a longer plan is sampled */

#define PAUSE 0.8        /* seconds, at each end */
#define MOVE_SECONDS 0.3 /* for a move of one cell, unless the plan would then drag */
#define LONGEST_PLAY 14.0

static int in_reading_order(const void *left, const void *right) {
    const gm_cell *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

/* Whether a quarter turn, clockwise for +1, gives the other pose's shape. */
static bool turns_into(const gm_pose *from, const gm_pose *to, int way) {
    if (from->cell_count != to->cell_count) return false;
    gm_rect a = gmd_cell_bounds(from->cells, from->cell_count);
    gm_rect b = gmd_cell_bounds(to->cells, to->cell_count);
    for (size_t i = 0; i < from->cell_count; i++) {
        int32_t x = from->cells[i].x - a.x, y = from->cells[i].y - a.y;
        gm_cell turned = way > 0 ? (gm_cell){b.x + a.height - 1 - y, b.y + x}
                                 : (gm_cell){b.x + y, b.y + a.width - 1 - x};
        if (!bsearch(&turned, to->cells, to->cell_count, sizeof turned, in_reading_order))
            return false;
    }
    return true;
}

/* How far a move turns the piece. Where a shape could have turned either way, it swings through
 * the cells that the move keeps clear. A change of shape that is no turn happens on landing. */
static double degrees_turned(const gmd_stage *stage, gm_place from, const gm_plan_move *step) {
    const gm_piece *piece = stage->scene.piece;
    if (from.pose == step->to.pose || step->move == GM_LINK) return 0;
    const gm_pose *before = gm_piece_pose(piece, (size_t)from.pose);
    const gm_pose *after = gm_piece_pose(piece, (size_t)step->to.pose);
    if (before->has_angle && after->has_angle) return remainder(before->angle - after->angle, 360);
    bool clockwise = turns_into(before, after, 1), anticlockwise = turns_into(before, after, -1);
    if (!clockwise || !anticlockwise) return 90.0 * (clockwise - anticlockwise);

    const gm_move *move = gm_piece_move(piece, (size_t)step->move);
    gmd_point start = gmd_anchor(&stage->view, piece, from);
    gmd_point chord = gmd_toward(start, gmd_anchor(&stage->view, piece, step->to));
    double bulge = 0;
    for (const gm_cell *cell = move->clear; cell != move->clear + move->clear_count; cell++) {
        gmd_point off =
            gmd_toward(start, gmd_centre(&stage->view, from.x + cell->x, from.y + cell->y));
        bulge += off.x * chord.y - off.y * chord.x;
    }
    return bulge < -1e-6 ? -90 : 90;
}

/* In the panel of its layer, or else in the first. */
static gmd_point anchor_after(const gmd_stage *stage, size_t moves) {
    gm_state state = gm_plan_state(stage->scene.plan, moves);
    size_t panel = stage->panel_count - 1;
    while (panel && stage->panels[panel].layer != state.layer) panel--;
    return gmd_anchor(&stage->panels[panel], stage->scene.piece, state.place);
}

static void add_frame(gmd_figure *figure, gmd_frame frame) {
    gmi_buffer_add(&figure->frames, &frame, sizeof frame);
}

/* A piece that swings round a point moves along an arc, not along its chord. */
static gmd_frame halfway(gmd_frame from, gmd_frame to) {
    gmd_point chord = gmd_toward(from.at, to.at), middle = gmd_between(from.at, to.at, 0.5);
    double bulge = tan(to.degrees * GMD_PI / 180 / 4) / 2;
    return (gmd_frame){(from.seconds + to.seconds) / 2,
                       gmd_offset(middle, chord.y * bulge, -chord.x * bulge), to.degrees / 2,
                       to.actor};
}

/* Times are in moves of one cell, until fit_time makes them seconds. */
static double add_moves(const gmd_stage *stage, gmd_frame now) {
    const gmd_view *view = &stage->view;
    const gm_plan *plan = stage->scene.plan;
    size_t length = gm_plan_length(plan), stride = length / MOST_MOVES + 1;
    for (size_t done = 0; done < length;) {
        size_t next = length - done > stride ? done + stride : length;
        const gm_plan_move *step = &gm_plan_moves(plan)[next - 1];
        gmd_point at = anchor_after(stage, next);
        double degrees =
            stride == 1 ? degrees_turned(stage, gm_plan_state(plan, done).place, step) : 0;
        const gm_pose *pose = gm_piece_pose(stage->scene.piece, (size_t)now.actor);
        double turning = fabs(degrees) / 90 * sqrt((double)pose->cell_count);
        double moving = step->move == GM_LINK ? 0 : pow(gmd_distance(now.at, at) / view->cell, 0.7);
        gmd_frame before = now;
        now = (gmd_frame){now.seconds + fmax(fmax(moving, turning), 0.7), at, degrees, now.actor};
        if (degrees != 0 && moving > 0) add_frame(view->figure, halfway(before, now));
        add_frame(view->figure, now);
        if (step->to.pose != now.actor) {
            now = (gmd_frame){now.seconds, at, 0, step->to.pose};
            add_frame(view->figure, now);
        }
        done = next;
    }
    add_frame(view->figure, now);
    return now.seconds;
}

static void fit_time(gmd_frame *frames, size_t count, double moves) {
    double scale = fmin(MOVE_SECONDS, LONGEST_PLAY / moves);
    for (size_t i = 1; i < count; i++) frames[i].seconds = PAUSE + frames[i].seconds * scale;
    frames[count - 1].seconds += PAUSE;
}

static void draw_actor(const gmd_stage *stage, int32_t pose) {
    gmd_view view = stage->view;
    gm_place place = {0, 0, pose};
    gmd_point anchor = gmd_anchor(&view, stage->scene.piece, place);
    view.corner = gmd_offset(view.corner, -anchor.x, -anchor.y);
    view.figure->actor = pose;
    view.figure->window = stage->panel_count == 1 ? 0 : GMD_UNCLIPPED;
    gmd_body(&view, stage->scene.piece, place, GMD_RED, GMD_SOLID);
    if (view.cell < 8) { /* the body alone may be too small to follow */
        gmd_path(view.figure, (gmd_style){0, GMD_RED, 8});
        gmd_move_to(view.figure, (gmd_point){0, 0});
    }
    view.figure->actor = GMD_STILL;
    view.figure->window = GMD_UNCLIPPED;
}

void gmd_animate_plan(const gmd_stage *stage) {
    gmd_figure *figure = stage->view.figure;
    if (gm_plan_length(stage->scene.plan) == 0) return;
    gm_place start = gm_plan_start(stage->scene.plan);
    gmd_frame first = {0, anchor_after(stage, 0), 0, start.pose};
    add_frame(figure, first);
    add_frame(figure, first);
    double moves = add_moves(stage, first);
    if (figure->memory->failed) return;

    gmd_frame *frames = figure->frames.items;
    size_t count = GMI_BUFFER_COUNT(figure->frames, gmd_frame);
    fit_time(frames, count, moves);
    bool drawn[GM_MAX_POSES] = {false};
    for (size_t i = 0; i < count; i++) {
        if (!drawn[frames[i].actor]) draw_actor(stage, frames[i].actor);
        drawn[frames[i].actor] = true;
    }
}
