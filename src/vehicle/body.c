#include "vehicle/body.h"

enum { MOST_SWEPT_REACH = 2048 }; /* so that the canvas of one move stays small */

gmi_sweeper gmi_sweeper_for(gm_builder *builder, gm_error *error) {
    return (gmi_sweeper){.builder = builder,
                         .error = error,
                         .canvas = {.allocator = &builder->declared.arena.allocator}};
}

void gmi_sweeper_release(gmi_sweeper *sweeper) {
    gmi_canvas_release(&sweeper->canvas);
    gmi_release(sweeper->canvas.allocator, sweeper->cells.items);
    gmi_release(sweeper->canvas.allocator, sweeper->centre_line.items);
}

gm_status gmi_open_inscribed(gmi_sweeper *sweeper) {
    gm_terrain_rule as_dearest_cell = {"inscribed", 3, GM_ANY_POSE};
    return gm_builder_add_terrain(sweeper->builder, as_dearest_cell, sweeper->error);
}

/* The list is left with room for `spare` more. */
static bool list_marks(const gmi_canvas *canvas, gmi_cell_list *list, size_t spare) {
    list->count = gmi_canvas_list(canvas, list->items, list->capacity);
    if (list->count + spare <= list->capacity) return true;
    if (!GMI_RESERVE(canvas->allocator, *list, list->count + spare)) return false;
    (void)gmi_canvas_list(canvas, list->items, list->capacity);
    return true;
}

gm_status gmi_add_swept_pose(gmi_sweeper *sweeper, gm_pose pose, gmi_figure figure) {
    gm_move at_rest = gm_move_defaults();
    if (!gmi_canvas_around(&sweeper->canvas, figure, &at_rest))
        return GMI_NO_MEMORY(sweeper->error);
    gmi_mark_figure(&sweeper->canvas, figure, (gm_curve_point){0, 0, pose.angle});
    *gmi_canvas_at(&sweeper->canvas, 0, 0) = 1;
    if (!list_marks(&sweeper->canvas, &sweeper->cells, 0)) return GMI_NO_MEMORY(sweeper->error);
    pose.anchored = true;
    pose.cells = sweeper->cells.items;
    pose.cell_count = sweeper->cells.count;
    return gm_builder_add_pose(sweeper->builder, &pose, sweeper->error);
}

static gm_status check_swept_reach(const gm_move *move, gm_error *error) {
    double reach = fmax(fabs((double)move->dx), fabs((double)move->dy));
    for (size_t i = 0; i < move->curve_count; i++)
        reach = fmax(reach, fmax(fabs(move->curve[i].x), fabs(move->curve[i].y)));
    if (reach <= MOST_SWEPT_REACH) return GM_OK;
    return GMI_FAIL(error, GM_TOO_LARGE,
                    "the move '%s' goes too far for a body to follow: the limit is %d cells",
                    move->name, MOST_SWEPT_REACH);
}

static void unmark_footprint(gmi_canvas *canvas, const gm_pose *pose, int32_t x, int32_t y) {
    for (size_t i = 0; i < pose->cell_count; i++)
        *gmi_canvas_at(canvas, x + pose->cells[i].x, y + pose->cells[i].y) = 0;
}

gm_status gmi_add_swept_move(gmi_sweeper *sweeper, gm_move move, gmi_figure figure) {
    gmi_canvas *canvas = &sweeper->canvas;
    const gm_pose *from = &sweeper->builder->declared.poses.items[move.from];
    const gm_pose *to = &sweeper->builder->declared.poses.items[move.to];
    gm_status status = check_swept_reach(&move, sweeper->error);
    if (status) return status;
    if (move.pricing != GM_PRICE_LANDING && !move.priced_count) {
        if (!gmi_canvas_around(canvas, gmi_point_figure(), &move))
            return GMI_NO_MEMORY(sweeper->error);
        gmi_mark_move(canvas, gmi_point_figure(), &move, from->angle, to->angle);
        if (!list_marks(canvas, &sweeper->centre_line, 0)) return GMI_NO_MEMORY(sweeper->error);
        move.priced = sweeper->centre_line.items;
        move.priced_count = sweeper->centre_line.count;
    }
    if (!gmi_canvas_around(canvas, figure, &move)) return GMI_NO_MEMORY(sweeper->error);
    gmi_mark_move(canvas, figure, &move, from->angle, to->angle);
    unmark_footprint(canvas, from, 0, 0);
    unmark_footprint(canvas, to, move.dx, move.dy);
    gmi_cell_list *clear = &sweeper->cells;
    if (!list_marks(canvas, clear, move.clear_count)) return GMI_NO_MEMORY(sweeper->error);
    for (size_t i = 0; i < move.clear_count; i++) clear->items[clear->count++] = move.clear[i];
    move.clear = clear->items;
    move.clear_count = clear->count;
    return gm_builder_add_move(sweeper->builder, &move, sweeper->error);
}

/* ---- A body for a piece that exists ---- */

static gm_status copy_piece_rules(const gm_piece *piece, gm_builder *builder, gm_error *error) {
    gm_status status = GM_OK;
    for (size_t i = 0; !status && i < piece->counters.count; i++)
        status = gm_builder_add_counter(builder, gm_piece_counter(piece, i), error);
    for (size_t i = 0; !status && gm_piece_terrain(piece, i); i++)
        status = gm_builder_add_terrain_if(builder, *gm_piece_terrain(piece, i),
                                           gm_piece_terrain_condition(piece, i), error);
    for (size_t i = 0; !status && gm_piece_touch(piece, i); i++)
        status = gm_builder_add_touch(builder, gm_piece_touch(piece, i), error);
    if (!status && piece->goal.count) status = gm_builder_set_goal(builder, piece->goal, error);
    return status;
}

static gm_status declare_with_body(const gm_piece *piece, gmi_figure figure, gmi_sweeper *sweeper) {
    gm_status status = gmi_open_inscribed(sweeper);
    for (size_t i = 0; !status && i < piece->poses.count; i++) {
        const gm_pose *pose = gm_piece_pose(piece, i);
        status = pose->has_angle
                     ? gmi_add_swept_pose(sweeper, *pose, figure)
                     : GMI_FAIL(sweeper->error, GM_BAD_INPUT,
                                "a body needs a heading, but the pose '%s' of the piece '%s' has "
                                "no facing or angle",
                                pose->name, piece->name);
    }
    if (!status) status = copy_piece_rules(piece, sweeper->builder, sweeper->error);
    for (size_t i = 0; !status && i < piece->moves.count; i++)
        status = gmi_add_swept_move(sweeper, *gm_piece_move(piece, i), figure);
    return status;
}

gm_status gm_piece_with_body(const gm_piece *piece, const char *body, double resolution,
                             const gm_allocator *allocator, gm_piece **bodied, gm_error *error) {
    if (bodied) *bodied = NULL;
    if (!piece || !body || !bodied)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the piece, the body or the place for the new piece is NULL");
    gmi_vehicle vehicle;
    gm_builder *builder = NULL;
    gm_status status = gmi_vehicle_read(gmi_word_of(body), resolution, true, &vehicle, error);
    if (!status) status = gm_builder_new(piece->name, GM_SYMMETRY_NONE, allocator, &builder, error);
    if (status) return status;
    gmi_sweeper sweeper = gmi_sweeper_for(builder, error);
    status = declare_with_body(piece, gmi_figure_of(&vehicle.padded), &sweeper);
    gmi_sweeper_release(&sweeper);
    if (!status) status = gm_builder_finish(builder, bodied, error);
    gm_builder_free(builder);
    return status;
}
