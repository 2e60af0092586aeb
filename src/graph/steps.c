/* steps.c: when a placement fits and when a step is legal, as checks and terms. */
#include "graph/lower.h"
#include "graph/windows.h"

#include <math.h>
#include <stdlib.h>

static const gm_cell nowhere = {0, 0};

/* A pose at a position. */
typedef struct stance {
    int32_t pose;
    gm_cell at;
} stance;

static void join_shape(gmi_lowering *job, gmi_shape *into, const gmi_shape *shape, gm_cell at) {
    job->predicates->failed |= !gmi_shape_join(job->predicates->allocator, into, shape, at);
}

static const gmi_shape *shape_of(const gmi_lowering *job, int32_t pose) {
    return &job->graph->bodies[pose].shape;
}

static void use_stance(gmi_lowering *job, stance piece) {
    join_shape(job, &job->used, shape_of(job, piece.pose), piece.at);
}

void gmi_take_move(gmi_lowering *job, int32_t index) {
    const gm_allocator *allocator = job->predicates->allocator;
    const gm_move *move = gm_piece_move(job->graph->net.piece, (size_t)index);
    job->index = index;
    job->move = move;
    job->rules = &job->graph->scene->book.moves[index];
    job->predicates->failed |=
        !gmi_shape_of_cells(allocator, &job->clear, move->clear, move->clear_count) ||
        !gmi_shape_of_cells(allocator, &job->passed, move->priced, move->priced_count);
    join_shape(job, &job->clear, &job->passed, nowhere);
    for (size_t i = 0; job->graph->features.arrows && i < move->curve_count; i++) {
        gmi_run run = {0, 0, 0};
        gm_cell nearest = {(int32_t)floor(move->curve[i].x + 0.5),
                           (int32_t)floor(move->curve[i].y + 0.5)};
        join_shape(job, &job->passed, &(gmi_shape){&run, 1, 1}, nearest);
    }
}

static void require_under(gmi_lowering *job, int32_t bitmap, stance piece, gm_cell sweep) {
    gmi_require_shape(job->predicates, bitmap, shape_of(job, piece.pose), piece.at, sweep);
}

static void require_ground(gmi_lowering *job, int32_t set, bool negated, stance piece,
                           gm_cell sweep) {
    if (set != GMI_NONE) require_under(job, GMI_BITMAP_IN_SET + 2 * set + negated, piece, sweep);
}

static void require_no_fence_in(gmi_lowering *job, int32_t bitmap, const gmi_shape *cells,
                                gm_cell sweep) {
    for (int south = 0; south < 2 && job->graph->features.fences; south++) {
        job->predicates->failed |=
            !gmi_shape_pairs(job->predicates->allocator, &job->pairs, cells, south);
        gmi_require_shape(job->predicates, bitmap + south, &job->pairs, nowhere, sweep);
    }
}

static void require_room(gmi_lowering *job, stance piece, gm_cell sweep) {
    require_under(job, GMI_BITMAP_NO_WALL + job->graph->scene->terrain.table_of[piece.pose], piece,
                  sweep);
}

void gmi_require_untouched(gmi_lowering *job, int32_t pose, gm_cell at) {
    int32_t bitmap = GMI_BITMAP_NO_TOUCH + (job->graph->scene->book.has_posed_touches ? pose : 0);
    if (job->graph->bodies[pose].touches) require_under(job, bitmap, (stance){pose, at}, nowhere);
}

/* A stop holds a placement that covers it, unless that is one of the spared and may rest there. */
static int32_t lower_unstopped(gmi_lowering *job, int32_t pose) {
    gmi_predicates *predicates = job->predicates;
    const gmi_body *body = &job->graph->bodies[pose];
    gmi_draft unstopped = gmi_predicates_open(predicates);
    gmi_draft stopped = gmi_predicates_open(predicates);
    gmi_draft part = gmi_predicates_open(predicates);
    require_under(job, GMI_BITMAP_NO_STOP, (stance){pose, nowhere}, nowhere);
    int32_t off_stops = gmi_predicates_close(predicates, part);
    gmi_require_term(predicates, (gmi_term){.kind = GMI_TERM_UNSTOPPED, .index = pose});
    gmi_require_holds(predicates, job->graph->net.reverse ? body->end : body->fit, nowhere);
    int32_t spared = gmi_predicates_close(predicates, part);
    gmi_require_fails(predicates, off_stops, nowhere);
    gmi_require_fails(predicates, spared, nowhere);
    gmi_require_fails(predicates, gmi_predicates_close(predicates, stopped), nowhere);
    return gmi_predicates_close(predicates, unstopped);
}

void gmi_lower_pose(gmi_lowering *job, int32_t pose) {
    gmi_graph *graph = job->graph;
    gmi_body *body = &graph->bodies[pose];
    gmi_draft draft = gmi_predicates_open(job->predicates);
    for (int ends = 0; ends <= graph->features.allies; ends++) {
        require_room(job, (stance){pose, nowhere}, nowhere);
        require_no_fence_in(job, GMI_BITMAP_NO_FENCE, &body->shape, nowhere);
        if (ends) require_under(job, GMI_BITMAP_NO_ALLY, (stance){pose, nowhere}, nowhere);
        body->end = gmi_predicates_close(job->predicates, draft);
        if (!ends) body->fit = body->end;
    }
    gmi_require_untouched(job, pose, nowhere);
    body->untouched = gmi_predicates_close(job->predicates, draft);
    body->unstopped = body->spared = graph->features.stops ? lower_unstopped(job, pose) : GMI_NONE;
    if (!graph->features.seed_planes || !graph->net.reverse) return;
    require_under(job, GMI_BITMAP_NO_STOP, (stance){pose, nowhere}, nowhere);
    body->unstopped = gmi_predicates_close(job->predicates, draft);
}

/* The cells that a step sweeps go with both footprints where one cost table prices them all. Steps
 * that use the same cells then have the same predicate. After a shift, though, the piece need no
 * longer fit where it was. */
static void require_no_walls(gmi_lowering *job, stance before, stance after, bool arrives,
                             gm_cell sweep) {
    const gmi_graph *graph = job->graph;
    const uint16_t *tables = graph->scene->terrain.table_of;
    bool shifts = job->rules->shift != 0;
    stance needed = arrives ? after : before;
    bool stays = !shifts && before.at.x == after.at.x && before.at.y == after.at.y &&
                 graph->bodies[before.pose].fit == graph->bodies[after.pose].fit;
    if (!stays && (!job->clear.count || tables[needed.pose])) require_room(job, needed, sweep);
    if (!job->clear.count) return;
    job->used.count = 0;
    join_shape(job, &job->used, &job->clear, before.at);
    if (!tables[before.pose] && !shifts) use_stance(job, before);
    if (!tables[after.pose]) use_stance(job, after);
    gmi_require_shape(job->predicates, GMI_BITMAP_NO_WALL, &job->used, nowhere, sweep);
}

/* The directions of the arrows that the shift of the piece's mean goes against. */
static uint32_t opposed_arrows(const gmi_graph *graph, stance before, stance after) {
    int64_t from = (int64_t)gm_piece_pose(graph->net.piece, (size_t)before.pose)->cell_count;
    int64_t to = (int64_t)gm_piece_pose(graph->net.piece, (size_t)after.pose)->cell_count;
    gm_cell was = graph->bodies[before.pose].sum;
    gm_cell is = graph->bodies[after.pose].sum;
    int64_t east = (after.at.x - before.at.x) * from * to + is.x * from - was.x * to;
    int64_t south = (after.at.y - before.at.y) * from * to + is.y * from - was.y * to;
    return (uint32_t)((east > 0) << GM_WEST | (east < 0) << GM_EAST | (south > 0) << GM_NORTH |
                      (south < 0) << GM_SOUTH);
}

/* Of the arrows that a step opposes, none may be among the used cells. */
static void require_no_arrow_in_used(gmi_lowering *job, stance before, stance after,
                                     gm_cell sweep) {
    uint32_t arrows = opposed_arrows(job->graph, before, after) & job->graph->features.arrows;
    for (; arrows; arrows &= arrows - 1)
        gmi_require_shape(job->predicates, GMI_BITMAP_NO_ARROW + gmi_lowest_bit(arrows), &job->used,
                          nowhere, sweep);
}

static bool same_shape(const gmi_shape *a, const gmi_shape *b) {
    return a->count == b->count && !memcmp(a->items, b->items, a->count * sizeof *a->items);
}

static void require_no_fences(gmi_lowering *job, stance before, stance after, gm_cell sweep) {
    const gm_move *move = job->move;
    int32_t bitmap = move->dz ? GMI_BITMAP_NO_SHARED_FENCE : GMI_BITMAP_NO_FENCE;
    job->used.count = 0;
    use_stance(job, before);
    use_stance(job, after);
    join_shape(job, &job->used, &job->clear, before.at);
    require_no_fence_in(job, bitmap, &job->used, sweep);
    if (move->dz) gmi_require_holds(job->predicates, job->graph->bodies[after.pose].fit, after.at);
    if (abs(move->dx) != 1 || abs(move->dy) != 1 ||
        !same_shape(shape_of(job, before.pose), shape_of(job, after.pose)))
        return;
    stance corner = {after.pose,
                     {gmi_min(before.at.x, after.at.x), gmi_min(before.at.y, after.at.y)}};
    require_under(job, bitmap + (move->dx == move->dy ? GMI_FENCE_FALLING : GMI_FENCE_RISING),
                  corner, sweep);
}

/* With a sweep, the same step at every position along it. */
static void require_step(gmi_lowering *job, stance before, gmi_steps steps, gm_cell sweep) {
    gmi_graph *graph = job->graph;
    const gm_move *move = job->move;
    stance after = {move->to, {before.at.x + move->dx, before.at.y + move->dy}};
    require_no_walls(job, before, after, steps.arrives, sweep);
    if (!steps.begins)
        require_ground(job, job->rules->while_set, move->while_ground.negated, before, sweep);
    if (graph->features.fences) require_no_fences(job, before, after, sweep);
    if (graph->features.arrows) {
        job->used.count = 0;
        if (!move->dz) use_stance(job, before);
        use_stance(job, after);
        join_shape(job, &job->used, &job->passed, before.at);
        require_no_arrow_in_used(job, before, after, sweep);
    }
    if (!gmi_limits_rise(move)) return;
    if (graph->features.heights)
        gmi_require_term(job->predicates,
                         (gmi_term){GMI_TERM_RISE, job->index, before.pose, 1, before.at, nowhere});
    else if (!gmi_rise_allows(move, 0))
        gmi_require_fails(job->predicates, GMI_NONE, nowhere);
}

void gmi_require_steps(gmi_lowering *job, gmi_steps steps) {
    const gm_move *move = job->move;
    gm_cell stride = {move->dx, move->dy};
    stance second = {move->to, {steps.at.x + stride.x, steps.at.y + stride.y}};
    gmi_steps later = {.arrives = steps.arrives};
    gm_cell sweep = nowhere;
    if (steps.count > 1 && (abs(stride.x) + abs(stride.y) > 1 || gmi_limits_rise(move))) {
        gmi_draft draft = gmi_predicates_open(job->predicates);
        require_step(job, (stance){move->to, nowhere}, later, nowhere);
        int32_t each = gmi_predicates_close(job->predicates, draft);
        gmi_require_term(job->predicates,
                         (gmi_term){GMI_TERM_HOLDS, each, 0, steps.count - 1, second.at, stride});
    } else if (steps.count > 1 && (steps.pose != move->to || job->rules->while_set != GMI_NONE)) {
        require_step(job, second, later,
                     (gm_cell){(steps.count - 2) * stride.x, (steps.count - 2) * stride.y});
    } else {
        sweep = (gm_cell){(steps.count - 1) * stride.x, (steps.count - 1) * stride.y};
    }
    require_step(job, (stance){steps.pose, steps.at}, steps, sweep);
}

void gmi_require_landing(gmi_lowering *job, gm_cell at, bool may_go_on) {
    const gm_move *move = job->move;
    require_ground(job, job->rules->onto_set, move->onto_ground.negated, (stance){move->to, at},
                   nowhere);
    if (move->kind != GM_SLIDE || !may_go_on) return;
    gmi_draft next = gmi_predicates_open(job->predicates);
    gmi_require_steps(job, (gmi_steps){move->to, at, 1, false, true});
    gmi_require_fails(job->predicates, gmi_predicates_close(job->predicates, next), nowhere);
}

void gmi_require_while(gmi_lowering *job, gm_cell at, bool holds) {
    stance piece = {job->move->to, holds ? at : nowhere};
    gmi_draft draft = gmi_predicates_open(job->predicates);
    require_ground(job, job->rules->while_set, job->move->while_ground.negated, piece, nowhere);
    if (!holds)
        gmi_require_fails(job->predicates, gmi_predicates_close(job->predicates, draft), at);
}

void gmi_require_beginning(gmi_lowering *job, gm_cell at) {
    const gm_move *move = job->move;
    stance before = {move->from, at};
    require_ground(job, job->rules->from_set, move->from_ground.negated, before, nowhere);
    if (job->rules->condition != GMI_NONE)
        gmi_require_term(job->predicates,
                         (gmi_term){.kind = GMI_TERM_CONDITION, .index = job->rules->condition});
    if (move->rows != GM_ALL_ROWS) {
        bool by_rows = move->rows == GM_EVEN_ROWS || move->rows == GM_ODD_ROWS;
        gm_cell parity = {by_rows ? 0 : at.x & 1, by_rows ? at.y & 1 : 0};
        gmi_require_term(job->predicates,
                         (gmi_term){.kind = GMI_TERM_PARITY, .index = move->rows, .at = parity});
    }
    if (!move->dz || !job->graph->features.arrows) return;
    job->used.count = 0;
    use_stance(job, before);
    require_no_arrow_in_used(job, before, (stance){move->to, {at.x + move->dx, at.y + move->dy}},
                             nowhere);
}
