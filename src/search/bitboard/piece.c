/* piece.c: decides whether a piece suits the bitboard, and writes its moves in each frame. */
#include "search/bitboard/bitboard.h"

#include <stdlib.h>

enum { MOST_UNITS = 16 };

/* In half cells, from the position. */
static gm_cell middle_of(gm_rect box) {
    return (gm_cell){2 * box.x + box.width - 1, 2 * box.y + box.height - 1};
}

static bool is_near(gm_cell half_cells) {
    return abs(half_cells.x) < 2 * GMI_BOARD_REACH && abs(half_cells.y) < 2 * GMI_BOARD_REACH;
}

/* A pose must cover a cell in each row of its box, or its stencil could straddle a margin. */
static bool read_pose(const gm_pose *pose, gm_rect *box) {
    gm_cell low = pose->cells[0];
    gm_cell high = low;
    for (const gm_cell *cell = pose->cells; cell < pose->cells + pose->cell_count; cell++) {
        if (cell->y > high.y + 1) return false;
        low.x = gmi_min(low.x, cell->x);
        high = (gm_cell){gmi_max(high.x, cell->x), cell->y};
    }
    *box = (gm_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    return low.x <= 0 && low.y <= 0 && high.x >= 0 && high.y >= 0 &&
           is_near((gm_cell){box->width - 1, box->height - 1});
}

/* Whether all that a move uses lies within reach of the piece's middle, before it and after. */
static bool stays_near(const gmi_board_piece *own, const gm_move *move, gm_cell shift) {
    gm_rect from = own->boxes[move->from];
    gm_rect to = own->boxes[move->to];
    gm_cell middle = middle_of(from);
    for (size_t i = 0; i < move->clear_count; i++) {
        gm_cell way = {2 * move->clear[i].x - middle.x, 2 * move->clear[i].y - middle.y};
        if (!is_near(way) || !is_near((gm_cell){way.x - shift.x, way.y - shift.y})) return false;
    }
    return is_near((gm_cell){abs(shift.x) + gmi_max(from.width, to.width) - 1,
                             abs(shift.y) + gmi_max(from.height, to.height) - 1});
}

static void note_speed(gmi_board_piece *own, gm_cell shift, int32_t units) {
    int32_t ways[3] = {abs(shift.x), abs(shift.y), abs(shift.x) + abs(shift.y)};
    for (int i = 0; i < 3; i++)
        if (ways[i] > units * own->speeds[i]) own->speeds[i] = (double)ways[i] / units;
    if (own->credit * ways[2] > 2 * units) own->credit = 2 * units / ways[2];
    own->cheapest = gmi_min(own->cheapest, units);
    own->dearest = gmi_max(own->dearest, units);
}

const char *gmi_board_piece_read(gmi_board_piece *own, const gmi_scene *scene,
                                 const gmi_scale *scale) {
    const gm_piece *piece = scene->piece;
    size_t poses = gm_piece_pose_count(piece);
    size_t moves = gm_piece_move_count(piece);
    if (scene->book.has_rules || gm_piece_terrain(piece, 0)) return "the piece has rules";
    if (poses > GMI_BOARD_POSES || moves > GMI_BOARD_STEPS) return "the piece has many moves";
    if (!scale->whole || scale->has_roots) return "the costs are no small whole numbers";
    own->piece = piece;
    own->pose_count = (int32_t)poses;
    own->step_count = (int32_t)moves;
    own->credit = own->cheapest = MOST_UNITS;
    own->speeds[0] = own->speeds[1] = own->speeds[2] = own->dearest = 0;
    for (int i = 0; i < 4; i++) own->frames[i].is_made = false;
    own->has_even_side = false;
    for (size_t i = 0; i < poses; i++) {
        if (!read_pose(gm_piece_pose(piece, i), &own->boxes[i])) return "the piece is large";
        own->has_even_side |= own->boxes[i].width % 2 == 0 || own->boxes[i].height % 2 == 0;
    }

    const gm_move *last = NULL;
    double units = 0;
    for (size_t i = 0; i < moves; i++) {
        const gm_move *move = gm_piece_move(piece, i);
        if (move->kind != GM_PLAIN || move->rows != GM_ALL_ROWS) return "a move is no simple step";
        if (!last || move->cost != last->cost || move->flat != last->flat)
            units = gmi_scale_units(scale, move->cost, move->flat) *
                    (move->flat ? 1 : scale->least_price);
        if (units < 1 || units > MOST_UNITS) return "the costs are no small whole numbers";
        gm_cell from = middle_of(own->boxes[move->from]);
        gm_cell to = middle_of(own->boxes[move->to]);
        gm_cell shift = {2 * move->dx + to.x - from.x, 2 * move->dy + to.y - from.y};
        if (!stays_near(own, move, shift)) return "a move is long";
        own->units[i] = (int32_t)units;
        note_speed(own, shift, own->units[i]);
        last = move;
    }
    if (own->speeds[0] == 0 || own->speeds[1] == 0) return "the piece keeps to one line";
    for (int i = 0; i < 3; i++) own->paces[i] = 1 / own->speeds[i];
    return NULL;
}

/* ---- Frames ---- */

static gmi_stencil stencil_of(gmi_board_frame *frame, const gm_cell *cells, size_t count,
                              gm_cell anchor) {
    gmi_stencil stencil = 0;
    for (size_t i = 0; i < count; i++) {
        gm_cell at = {cells[i].x - anchor.x,
                      (frame->flipped ? -cells[i].y : cells[i].y) - anchor.y};
        frame->overhang = gmi_max(frame->overhang, gmi_max(abs(at.x), abs(at.y)));
        stencil |= (uint64_t)1 << (8 * (at.y + GMI_BOARD_REACH) + at.x + GMI_BOARD_REACH);
    }
    return stencil;
}

static void place_pose(const gmi_board_piece *own, gmi_board_frame *frame, int32_t index) {
    const gm_pose *pose = gm_piece_pose(own->piece, (size_t)index);
    gm_cell middle = middle_of(own->boxes[index]);
    if (frame->flipped) middle.y = -middle.y;
    gm_cell anchor = {(middle.x - (middle.x & 1)) / 2, (middle.y - (middle.y & 1)) / 2};
    frame->poses[index] =
        (gmi_board_pose){anchor, (middle.x & 1) + (middle.y & 1),
                         stencil_of(frame, pose->cells, pose->cell_count, anchor)};
}

static gmi_board_step step_of_move(const gmi_board_piece *own, gmi_board_frame *frame,
                                   int32_t index) {
    const gm_move *move = gm_piece_move(own->piece, (size_t)index);
    int32_t poses[2] = {move->from, move->to};
    /* The anchors before the move and after it, counted from the position before. */
    gm_cell anchors[2] = {frame->poses[move->from].anchor, frame->poses[move->to].anchor};
    anchors[1].x += move->dx;
    anchors[1].y += frame->flipped ? -move->dy : move->dy;
    int to = !frame->reverse;
    gm_cell shift = {anchors[to].x - anchors[!to].x, anchors[to].y - anchors[!to].y};
    frame->reach = gmi_max(frame->reach, gmi_max(abs(shift.x), abs(shift.y)));

    /* With both bodies in it, the turns that sweep the same cells share a stencil. */
    gmi_stencil stencil = frame->poses[poses[to]].body;
    if (move->clear_count) {
        const gm_pose *left = gm_piece_pose(own->piece, (size_t)poses[!to]);
        gm_cell anchor = frame->poses[poses[!to]].anchor;
        stencil |= stencil_of(frame, move->clear, move->clear_count, anchors[to]) |
                   stencil_of(frame, left->cells, left->cell_count,
                              (gm_cell){anchor.x + shift.x, anchor.y + shift.y});
    }
    int32_t known = 0;
    while (known < frame->stencil_count && frame->stencils[known] != stencil) known++;
    frame->stencils[known] = stencil;
    frame->stencil_count += known == frame->stencil_count;

    int32_t progress =
        2 * (shift.x + shift.y) + frame->poses[poses[to]].past - frame->poses[poses[!to]].past;
    return (gmi_board_step){(int8_t)poses[!to],
                            (int8_t)poses[to],
                            (int8_t)shift.x,
                            (int8_t)shift.y,

                            (uint8_t)known,
                            (int16_t)(2 * own->units[index] - frame->credit * progress),
                            0};
}

static void add_sweep(const gmi_board_piece *own, gmi_board_frame *frame, int32_t pose) {
    uint8_t nowhere = (uint8_t)frame->stencil_count;
    gmi_board_sweep sweep = {(uint8_t)pose, nowhere, nowhere, (uint8_t)frame->other_count, 0};
    bool is_needed = false;
    for (int32_t i = 0; i < own->step_count; i++) {
        const gmi_board_step *step = &frame->steps[i];
        if (step->slack || step->to != pose) continue;
        bool is_unit = step->from == pose && step->dx + step->dy == 1;
        is_needed = true;
        if (is_unit && step->dx)
            sweep.east = step->stencil;
        else if (is_unit && sweep.south == nowhere)
            sweep.south = step->stencil;
        else
            frame->others[frame->other_count++] = (uint8_t)i;
    }
    sweep.others_end = (uint8_t)frame->other_count;
    if (is_needed) frame->sweeps[frame->sweep_count++] = sweep;
}

/* False if a sweep cannot follow the steps without slack: a pose has more ways along a row than one
 * step east, or some poses lead round to each other within a row. */
static bool plan_sweeps(const gmi_board_piece *own, gmi_board_frame *frame) {
    uint32_t awaited[GMI_BOARD_POSES] = {0};
    uint32_t runs_east = 0;
    for (const gmi_board_step *step = frame->steps; step < frame->steps + own->step_count; step++) {
        if (step->slack || step->dy) continue;
        if (step->from == step->to && step->dx == 1 && !(runs_east >> step->to & 1))
            runs_east |= 1U << step->to;
        else
            awaited[step->to] |= 1U << step->from;
    }
    for (uint32_t left = (1U << own->pose_count) - 1; left;) {
        int32_t pose = 0;
        while (pose < own->pose_count && (!(left >> pose & 1) || awaited[pose] & left)) pose++;
        if (pose == own->pose_count) return false;
        left ^= 1U << pose;
        add_sweep(own, frame, pose);
    }
    return true;
}

static void plan_gathering(const gmi_board_piece *own, gmi_board_frame *frame) {
    uint8_t count = 0;
    frame->quantum = 0;
    for (int32_t pose = 0; pose < own->pose_count; pose++) {
        for (int32_t i = 0; i < own->step_count; i++) {
            int32_t slack = frame->steps[i].slack;
            if (!slack || frame->steps[i].to != pose) continue;
            frame->gathered[count++] = (uint8_t)i;
            if (slack != frame->quantum)
                frame->quantum = (int32_t)gmi_gcd((uint64_t)slack, (uint64_t)frame->quantum);
        }
        frame->gathered_ends[pose] = count;
    }
    frame->quantum = gmi_max(frame->quantum, 1);
    for (gmi_board_step *step = frame->steps; step < frame->steps + own->step_count; step++)
        step->delay = (int16_t)(step->slack / frame->quantum);
}

const gmi_board_frame *gmi_board_frame_of(gmi_board_piece *own, bool reverse, bool flipped) {
    if (!own->credit) reverse = flipped = false;
    gmi_board_frame *frame = &own->frames[2 * reverse + flipped];
    if (frame->is_made) return frame;
    *frame = (gmi_board_frame){
        .is_made = true, .reverse = reverse, .flipped = flipped, .credit = own->credit};
    for (int32_t i = 0; i < own->pose_count; i++) place_pose(own, frame, i);
    for (int32_t i = 0; i < own->step_count; i++) frame->steps[i] = step_of_move(own, frame, i);
    if (!plan_sweeps(own, frame)) {
        frame->credit = frame->sweep_count = frame->other_count = 0;
        for (int32_t i = 0; i < own->step_count; i++)
            frame->steps[i].slack = (int16_t)(2 * own->units[i]);
    }
    plan_gathering(own, frame);
    frame->reach = gmi_max(frame->reach, frame->overhang);
    frame->rows_for_slack = frame->credit ? 0.25 / frame->credit : own->speeds[1] / 4;
    return frame;
}
