/* steps.c: when a placement fits and when a step is legal, as checks. */
#include "graph/lower.h"

#include <stdlib.h>

static const gm_cell nowhere = {0, 0};

/* A pose at a position. */
typedef struct stance {
    int32_t pose;
    gm_cell at;
} stance;

static void use_shape(gmi_lowering *job, const gmi_shape *shape, gm_cell at) {
    gmi_predicates *predicates = &job->graph->predicates;
    predicates->failed |= !gmi_shape_join(predicates->allocator, &job->used, shape, at);
}

static void use_stance(gmi_lowering *job, stance piece) {
    use_shape(job, &job->graph->bodies[piece.pose].shape, piece.at);
}

static void require_no_fence_in_used(gmi_lowering *job, gm_cell sweep) {
    gmi_predicates *predicates = &job->graph->predicates;
    for (int south = 0; south < 2 && job->graph->features.fences; south++) {
        predicates->failed |=
            !gmi_shape_pairs(predicates->allocator, &job->pairs, &job->used, south);
        gmi_predicates_require(predicates, GMI_BITMAP_NO_FENCE + south, &job->pairs, sweep);
    }
}

static void require_fit(gmi_lowering *job, stance piece, gm_cell sweep) {
    job->used.count = 0;
    use_stance(job, piece);
    gmi_predicates_require(&job->graph->predicates,
                           GMI_BITMAP_NO_WALL + job->graph->scene->cost_table_of[piece.pose],
                           &job->used, sweep);
}

void gmi_lower_pose(gmi_lowering *job, int32_t pose) {
    gmi_graph *graph = job->graph;
    gmi_body *body = &graph->bodies[pose];
    for (int ends = 0; ends <= graph->features.allies; ends++) {
        require_fit(job, (stance){pose, nowhere}, nowhere);
        require_no_fence_in_used(job, nowhere);
        if (ends)
            gmi_predicates_require(&graph->predicates, GMI_BITMAP_NO_ALLY, &body->shape, nowhere);
        body->end = gmi_predicates_close(&graph->predicates, NULL);
        if (!ends) body->fit = body->end;
    }
    body->leave = GMI_NONE;
    if (!graph->features.stops) return;
    gmi_terms terms = {.exempts_seeds = true, .seed_pose = pose};
    terms.seed_predicate = graph->net.reverse ? body->end : body->fit;
    gmi_predicates_require(&graph->predicates, GMI_BITMAP_NO_STOP, &body->shape, nowhere);
    body->leave = gmi_predicates_close(&graph->predicates, &terms);
}

/* The cells that a step sweeps go with both footprints where one cost table prices them all. Steps
 * that use the same cells then have the same predicate. */
static void require_no_walls(gmi_lowering *job, stance before, stance after, bool arrives,
                             gm_cell sweep) {
    const gmi_graph *graph = job->graph;
    const uint8_t *cost_tables = graph->scene->cost_table_of;
    stance needed = arrives ? after : before;
    bool stays = before.at.x == after.at.x && before.at.y == after.at.y &&
                 graph->bodies[before.pose].fit == graph->bodies[after.pose].fit;
    if (!stays && (!job->clear.count || cost_tables[needed.pose])) require_fit(job, needed, sweep);
    if (!job->clear.count) return;
    job->used.count = 0;
    use_shape(job, &job->clear, before.at);
    if (!cost_tables[before.pose]) use_stance(job, before);
    if (!cost_tables[after.pose]) use_stance(job, after);
    gmi_predicates_require(&job->graph->predicates, GMI_BITMAP_NO_WALL, &job->used, sweep);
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

static void require_step(gmi_lowering *job, stance before, bool arrives, gm_cell sweep) {
    gmi_graph *graph = job->graph;
    const gm_move *move = job->move;
    stance after = {move->to, {before.at.x + move->dx, before.at.y + move->dy}};
    require_no_walls(job, before, after, arrives, sweep);
    if (!graph->features.fences && !graph->features.arrows) return;
    job->used.count = 0;
    use_stance(job, before);
    use_stance(job, after);
    for (uint32_t arrows = opposed_arrows(graph, before, after) & graph->features.arrows; arrows;
         arrows &= arrows - 1)
        gmi_predicates_require(&graph->predicates, GMI_BITMAP_NO_ARROW + gmi_lowest_bit(arrows),
                               &job->used, sweep);
    use_shape(job, &job->clear, before.at);
    require_no_fence_in_used(job, sweep);
}

void gmi_lower_steps(gmi_lowering *job, int32_t pose, gm_cell at, int32_t steps, bool arrives,
                     gmi_terms *terms) {
    const gm_move *move = job->move;
    gm_cell stride = {move->dx, move->dy};
    stance second = {move->to, {at.x + stride.x, at.y + stride.y}};
    gm_cell sweep = nowhere;
    if (steps > 1 && abs(stride.x) + abs(stride.y) > 1) {
        require_step(job, (stance){move->to, nowhere}, arrives, nowhere);
        int32_t predicate = gmi_predicates_close(&job->graph->predicates, NULL);
        terms->parts[GMI_PART_STEPS] = (gmi_part){predicate, steps - 1, second.at, stride};
    } else if (steps > 1 && pose != move->to) {
        require_step(job, second, arrives,
                     (gm_cell){(steps - 2) * stride.x, (steps - 2) * stride.y});
    } else {
        sweep = (gm_cell){(steps - 1) * stride.x, (steps - 1) * stride.y};
    }
    require_step(job, (stance){pose, at}, arrives, sweep);
}
