/* flow.c: writes the move at every cell of a field, and the start or goal that it leads to. */
#include "answer/field/flow.h"

#include "base/box.h"

/* The caller's arrays are written in long rows, which memory serves far faster than squares. */
enum { STRIP_TILES = 32 };

typedef struct flow_move {
    uint64_t by; /* see cell_as_word */
    int32_t move;
} flow_move;

/* The part of one tile that is being written. */
typedef struct flow_part {
    gm_rect area;
    const gmi_tile *tile; /* NULL unless it holds all the states behind its cells */
    bool needs_walks;
    uint8_t best[GMI_SHEET]; /* the first pose with the least label */
} flow_part;

typedef struct flow_writer {
    gmi_flow flow;
    const gm_field_arrays *arrays;
    gmi_pose_range poses;
    bool is_direct;   /* the states behind a cell all lie at that cell */
    flow_move *moves; /* by pose, and then by step */
    flow_part strip[STRIP_TILES];
} flow_writer;

/* Such words add as cells do. One that stands for a cell on the map has that cell's bytes. */
static uint64_t cell_as_word(int64_t x, int64_t y) {
    const gm_cell axes[2] = {{1, 0}, {0, 1}};
    uint64_t words[2];
    memcpy(words, axes, sizeof words);
    return (uint64_t)x * words[0] + (uint64_t)y * words[1];
}

static void list_flow_moves(flow_writer *job) {
    const gmi_network *net = job->flow.labels->net;
    for (int32_t pose = job->poses.first; pose < job->poses.end; pose++) {
        flow_move *moves = job->moves + (size_t)pose * GMI_STEP_CODES;
        const gmi_edge *edges = gmi_edges_into(net, pose);
        for (int32_t step = gmi_count_steps(net, pose); step--;)
            moves[step] =
                (flow_move){cell_as_word(-edges[step].dx, -edges[step].dy), edges[step].move};
        for (int code = GMI_AT_SEED; code < GMI_STEP_CODES; code++)
            moves[code] = (flow_move){0, GM_NO_MOVE};
    }
}

/* Writes all that is asked of one cell, the long way. */
static bool write_flow_cell(flow_writer *job, gm_cell cell) {
    const gm_field_arrays *arrays = job->arrays;
    gmi_flow *flow = &job->flow;
    ptrdiff_t index = (cell.y - arrays->area.y) * arrays->stride + (cell.x - arrays->area.x);
    gmi_labelled at =
        gmi_field_find(flow->field, (gm_place){cell.x, cell.y, arrays->pose}, arrays->layer, NULL);
    bool is_reached = at.label < INFINITY;
    int32_t end = is_reached ? 0 : -1;
    int32_t move = GM_NO_MOVE;
    if (is_reached && flow->keeps_ends && !gmi_follow_to_end(flow, at, &end)) return false;
    if (is_reached && (arrays->moves || arrays->neighbours) && !gmi_is_seed(flow->labels, &at)) {
        const gmi_flow_sheet *sheet = gmi_flow_sheet_of(flow, at.tile, at.node.plane);
        if (!sheet ||
            !gmi_flow_on(flow, sheet->steps[gmi_lane_at(at.node.x, at.node.y, 0)], &at, &move))
            return false;
        cell = (gm_cell){at.node.x, at.node.y};
    }
    if (arrays->moves) arrays->moves[index] = move;
    if (arrays->neighbours) arrays->neighbours[index] = cell;
    if (arrays->ends) arrays->ends[index] = end;
    return true;
}

static void find_best_poses(const gmi_labels *labels, const gmi_tile *tile, gmi_pose_range poses,
                            uint8_t *restrict best) {
    memset(best, poses.first, GMI_SHEET);
    if (poses.end == poses.first + 1) return;
    GMI_WITH_LABEL_TYPE(labels->lane, {
        label least[GMI_SHEET];
        memcpy(least, (const label *)tile->labels + poses.first * GMI_SHEET, sizeof least);
        for (int32_t pose = poses.first + 1; pose < poses.end; pose++) {
            const label *own = (const label *)tile->labels + pose * GMI_SHEET;
            for (int at = 0; at < GMI_SHEET; at++) {
                best[at] = own[at] < least[at] ? (uint8_t)pose : best[at];
                least[at] = own[at] < least[at] ? own[at] : least[at];
            }
        }
    });
}

static const gmi_tile *direct_tile(const flow_writer *job, gm_rect area) {
    return job->is_direct
               ? gmi_field_tile(job->flow.field, area.x, area.y, job->arrays->layer, NULL)
               : NULL;
}

static bool ready_flow_part(flow_writer *job, flow_part *part) {
    part->tile = direct_tile(job, part->area);
    part->needs_walks = !part->tile;
    if (!part->tile) return true;
    find_best_poses(job->flow.labels, part->tile, job->poses, part->best);
    for (int32_t pose = job->poses.first; pose < job->poses.end; pose++) {
        const gmi_flow_sheet *sheet = gmi_flow_sheet_of(&job->flow, part->tile, pose);
        if (!sheet) return false;
        part->needs_walks |= (job->arrays->moves || job->arrays->neighbours) &&
                             memchr(sheet->steps, GMI_NEEDS_WALK, GMI_SHEET);
    }
    return true;
}

/* It works on copies, which a compiler can see do not overlap, and so turns into vector code. */
GMI_INLINE void write_common_end(const uint8_t *steps, int32_t common, int32_t *ends,
                                 int32_t count) {
    int8_t missing[GMI_SIDE];
    int32_t row[GMI_SIDE];
    for (int32_t i = 0; i < count; i++) missing[i] = (int8_t) - (steps[i] == GMI_NO_STEP);
    for (int32_t i = 0; i < count; i++) row[i] = common | missing[i];
    memcpy(ends, row, (size_t)count * sizeof *row);
}

/* Writes `count` cells of a row from a sheet, but for the moves that need a walk. */
GMI_INLINE void write_flow_run(const flow_writer *job, const gmi_tile *tile, gm_place first,
                               int32_t count) {
    const gm_field_arrays *arrays = job->arrays;
    const gmi_flow_sheet *sheet = *gmi_flow_slot(&job->flow, tile, first.pose);
    ptrdiff_t index = (first.y - arrays->area.y) * arrays->stride + (first.x - arrays->area.x);
    size_t at = gmi_lane_at(first.x, first.y, 0);
    const uint8_t *steps = sheet->steps + at;
    const flow_move *moves = job->moves + (size_t)first.pose * GMI_STEP_CODES;
    for (int32_t i = 0, *into = arrays->moves; into && i < count; i++)
        into[index + i] = moves[steps[i]].move;
    gm_cell *cells = arrays->neighbours;
    for (int32_t i = 0; cells && i < count; i++) {
        uint64_t cell = cell_as_word(first.x, first.y) + cell_as_word(i, 0) + moves[steps[i]].by;
        memcpy(&cells[index + i], &cell, sizeof cell);
    }
    if (!arrays->ends) return;
    int32_t *restrict ends = arrays->ends + index;
    int32_t common = job->flow.keeps_ends ? sheet->common : 0;
    if (common == GMI_END_UNKNOWN)
        memcpy(ends, sheet->ends + at, (size_t)count * sizeof *ends);
    else
        write_common_end(steps, common, ends, count);
}

static bool write_flow_row(flow_writer *job, const flow_part *part, int32_t y) {
    gm_rect area = part->area;
    if (part->tile && area.width == GMI_SIDE && job->poses.end == job->poses.first + 1)
        write_flow_run(job, part->tile, (gm_place){area.x, y, job->poses.first}, GMI_SIDE);
    else
        for (int32_t x = area.x; part->tile && x < area.x + area.width; x++)
            write_flow_run(job, part->tile, (gm_place){x, y, part->best[gmi_lane_at(x, y, 0)]}, 1);
    for (int32_t x = area.x; part->needs_walks && x < area.x + area.width; x++) {
        size_t at = gmi_lane_at(x, y, 0);
        bool is_written =
            part->tile &&
            (*gmi_flow_slot(&job->flow, part->tile, part->best[at]))->steps[at] != GMI_NEEDS_WALK;
        if (!is_written && !write_flow_cell(job, (gm_cell){x, y})) return false;
    }
    return true;
}

/* The strip whose first tile has this corner. */
static bool write_flow_strip(flow_writer *job, gm_cell corner) {
    gm_rect all = job->arrays->area;
    flow_part *end = job->strip;
    for (; end < job->strip + STRIP_TILES && corner.x < all.x + all.width; corner.x += GMI_SIDE) {
        end->area = gmi_box_within((gm_rect){corner.x, corner.y, GMI_SIDE, GMI_SIDE}, all);
        if (!ready_flow_part(job, end++)) return false;
    }
    gm_rect rows = job->strip->area;
    for (int32_t y = rows.y; y < rows.y + rows.height; y++)
        for (const flow_part *part = job->strip; part < end; part++)
            if (!write_flow_row(job, part, y)) return false;
    return true;
}

/* The search reached the tiles roughly in the order of their labels. */
static bool find_all_ends(flow_writer *job) {
    const gmi_labels *labels = job->flow.labels;
    gmi_list_diagonals(&job->flow);
    for (size_t i = 0; job->is_direct && i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        gm_rect area = {tile->x * GMI_SIDE, tile->y * GMI_SIDE, GMI_SIDE, GMI_SIDE};
        if (!gmi_box_within(area, job->arrays->area).width || tile != direct_tile(job, area))
            continue;
        for (int32_t pose = job->poses.first; pose < job->poses.end; pose++)
            if (!gmi_find_ends(&job->flow, tile, pose)) return false;
    }
    return true;
}

static bool write_flow(flow_writer *job) {
    gm_rect all = job->arrays->area;
    /* One block of memory is cheaper than many, for the sheets that are sure to be needed. */
    size_t tiles = (size_t)(all.width / GMI_SIDE) * (size_t)(all.height / GMI_SIDE);
    if (tiles > job->flow.labels->touched.count) tiles = job->flow.labels->touched.count;
    if (tiles && !gmi_pool_advance(&job->flow.field->allocator, &job->flow.pool,
                                   tiles * gmi_flow_sheet_bytes(&job->flow)))
        return false;
    list_flow_moves(job);
    if (job->flow.keeps_ends && !find_all_ends(job)) return false;
    for (int32_t y = all.y & -GMI_SIDE; y < all.y + all.height; y += GMI_SIDE)
        for (int32_t x = all.x & -GMI_SIDE; x < all.x + all.width; x += STRIP_TILES * GMI_SIDE)
            if (!write_flow_strip(job, (gm_cell){x, y})) return false;
    return true;
}

bool gmi_read_flow(const gm_field *field, const gm_field_arrays *arrays) {
    const gm_allocator *allocator = &field->allocator;
    const gmi_labels *labels = &field->saved.labels;
    size_t poses = (size_t)labels->net->poses;
    flow_writer job = {.flow = {.field = field,
                                .labels = labels,
                                .keeps_ends = arrays->ends && !field->has_one_end,
                                .sheets = gmi_allocate_zeroed(allocator, labels->touched.count,
                                                              poses * sizeof(void *)),
                                .trace.allocator = allocator},
                       .arrays = arrays,
                       .poses = gmi_poses_named(field, arrays->pose),
                       .is_direct = !field->has_allies && !field->takes_any_values &&
                                    (arrays->pose != GM_BARE ||
                                     (field->body.width == 1 && field->body.height == 1))};
    job.moves = gmi_allocate(allocator, poses, GMI_STEP_CODES * sizeof *job.moves);
    bool done = job.flow.sheets && job.moves && write_flow(&job);
    gmi_release(allocator, job.moves);
    gmi_release(allocator, (void *)job.flow.sheets);
    gmi_release(allocator, (void *)job.flow.unknown.items);
    gmi_pool_release(allocator, &job.flow.pool);
    gmi_trace_release(&job.flow.trace);
    return done;
}
