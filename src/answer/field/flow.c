/* flow.c: the move at every cell of a field, and the start or goal that it leads to.
 *
 * A cell's move is the first that a walk down the labels would take. Where that is a plain step, it
 * is found for a whole tile at once, by comparing the tile with itself shifted along each edge.
 * Any other cell gets the walk itself. */
#include "answer/field/field.h"

#include <stdlib.h>

/* In place of a step: the state is unreached, or it is a seed or needs the walk. */
enum { NO_WAY = UINT8_MAX - 1, NO_STEP, END_UNKNOWN = -2 };

/* What has been worked out for one pose of one tile. */
typedef struct flow_sheet {
    uint8_t steps[GMI_SHEET]; /* an index among the edges into the pose */
    /* Only if ends are wanted. A state's root is the last on its way that lies in this sheet, and
     * only roots have their end noted. */
    uint8_t roots[GMI_SHEET];
    int32_t ends[GMI_SHEET];
} flow_sheet;

/* A move down the labels, from a cell. */
typedef struct flow_move {
    gm_cell by;
    int32_t move;
} flow_move;

typedef struct flow_job {
    const gm_field *field;
    const gmi_labels *labels;
    bool keeps_ends;
    flow_sheet **sheets; /* by a tile's order, and then by pose */
    flow_move *moves;    /* by pose, and then by step */
    gmi_pool pool;
    gmi_trace trace;
    GMI_ARRAY(int32_t *) unknown; /* the ends along the plan in hand */
} flow_job;

/* The tiles that an edge into a tile comes from: in two rows of two, the top-left one first. */
static void find_sources(const flow_job *job, const gmi_tile *tile, const gmi_edge *edge,
                         const gmi_tile *sources[4]) {
    gmi_node corner = gmi_tile_node(job->labels, tile, 0);
    for (int i = 0; i < 4; i++)
        sources[i] = gmi_labels_tile(job->labels, corner.x - edge->dx + i % 2 * (GMI_SIDE - 1),
                                     corner.y - edge->dy + i / 2 * (GMI_SIDE - 1), corner.layer);
}

/* Sets `steps` to `index` where the edge is allowed, and is what the label fell by. */
static void mark_steps(const flow_job *job, const gmi_tile *tile, const gmi_edge *edge,
                       uint8_t index, uint8_t *restrict steps) {
    static const uint16_t columns[GMI_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const gmi_tile *tiles[4];
    uint16_t allowed[GMI_SHEET];
    find_sources(job, tile, edge, tiles);
    for (int row = 0; row < GMI_SIDE; row++) {
        uint16_t bits =
            edge->mask < 0 ? UINT16_MAX : tile->masks[edge->mask * GMI_MASK_WORDS + row];
        for (int x = 0; x < GMI_SIDE; x++) allowed[row * GMI_SIDE + x] = bits & columns[x];
    }
    GMI_WITH_LABEL_TYPE(job->labels->lane, {
        label pairs[GMI_SIDE][2 * GMI_SIDE];
        label sources[GMI_SHEET];
        label weights[GMI_SHEET];
        for (int row = 0, y = -edge->dy & 15; row < GMI_SIDE; row++, y++) {
            for (int side = 0; side < 2; side++) {
                const gmi_tile *from = tiles[y / GMI_SIDE * 2 + side];
                label *half = &pairs[row][side * GMI_SIDE];
                if (from)
                    memcpy(half, (const label *)from->labels + gmi_lane_at(0, y, edge->from),
                           GMI_SIDE * sizeof(label));
                else
                    gmi_clear_labels(job->labels->lane, half, GMI_SIDE);
            }
        }
        for (int row = 0; row < GMI_SIDE; row++)
            memcpy(&sources[row * GMI_SIDE], &pairs[row][-edge->dx & 15], GMI_SIDE * sizeof(label));
        for (int at = 0; at < GMI_SHEET; at++) weights[at] = (label)edge->units;
        for (int at = 0; edge->price >= 0 && at < GMI_SHEET; at++)
            weights[at] = (label)gmi_tile_weight(tile, job->labels->net, edge, at, at / GMI_SIDE);
        const label *own = (const label *)tile->labels + edge->to * GMI_SHEET;
        for (int at = 0; at < GMI_SHEET; at++) {
            bool is_tight = (sources[at] < own[at]) &
                            ((label)(own[at] - sources[at]) == weights[at]) & (allowed[at] != 0);
            steps[at] = is_tight ? index : steps[at];
        }
    });
}

static void mark_seeds_and_unreached(const gmi_labels *labels, const gmi_tile *tile, int32_t pose,
                                     uint8_t *restrict steps) {
    GMI_WITH_LABEL_TYPE(labels->lane, {
        const label *own = (const label *)tile->labels + pose * GMI_SHEET;
        label limit = (label)labels->limit;
        for (int at = 0; at < GMI_SHEET; at++) steps[at] = own[at] > limit ? NO_WAY : steps[at];
    });
    for (int32_t at = 0; tile->first_mark && at < GMI_SHEET; at++) {
        gmi_node node = gmi_tile_node(labels, tile, pose * GMI_SHEET + at);
        gmi_labelled state = {node, tile, gmi_tile_label(tile, labels->lane, node)};
        if (steps[at] != NO_WAY && gmi_is_seed(labels, &state)) steps[at] = NO_STEP;
    }
}

/* Only the edges before the first that is no plain step can be trusted to be the walk's choice.
 * Returns how many those are. */
static size_t find_first_steps(const flow_job *job, const gmi_tile *tile, int32_t pose,
                               uint8_t *steps) {
    const gmi_network *net = job->labels->net;
    const gmi_edge *edges = &net->edges.items[net->first_edge.items[pose]];
    size_t count = net->first_edge.items[pose + 1] - net->first_edge.items[pose];
    if (net->has_free_moves || job->labels->lane == GMI_LANE_DOUBLE || net->counters.count)
        count = 0;
    size_t plain = 0;
    while (plain < count && plain < NO_WAY && edges[plain].from < net->poses) plain++;
    memset(steps, NO_STEP, GMI_SHEET);
    for (size_t step = plain; step--;) mark_steps(job, tile, &edges[step], (uint8_t)step, steps);
    mark_seeds_and_unreached(job->labels, tile, pose, steps);
    return plain;
}

/* The move of every step into a pose, and none for the other codes. */
static const flow_move *moves_into(flow_job *job, int32_t pose) {
    return job->moves + (size_t)pose * (NO_STEP + 1);
}

static void list_flow_moves(flow_job *job) {
    const gmi_network *net = job->labels->net;
    flow_move *next = job->moves;
    for (const uint32_t *first = net->first_edge.items; first < net->first_edge.items + net->poses;
         first++) {
        for (uint32_t step = 0; step <= NO_STEP; step++) {
            const gmi_edge *edge = step < NO_WAY && first[0] + step < first[1]
                                       ? &net->edges.items[first[0] + step]
                                       : NULL;
            *next++ = edge ? (flow_move){{-edge->dx, -edge->dy}, edge->move}
                           : (flow_move){{0, 0}, GM_NO_MOVE};
        }
    }
}

/* By pointer jumping, in place and in both directions by turns, which takes few passes. */
static void find_roots(const gmi_network *net, int32_t pose, size_t step_count, flow_sheet *sheet) {
    uint8_t *roots = sheet->roots;
    for (int at = 0; at < GMI_SHEET; at++) {
        roots[at] = (uint8_t)at;
        sheet->ends[at] = END_UNKNOWN + (sheet->steps[at] == NO_WAY);
    }
    for (size_t step = 0; step < step_count; step++) {
        const gmi_edge *edge = &net->edges.items[net->first_edge.items[pose] + step];
        if (edge->from != pose || abs(edge->dx) >= GMI_SIDE || abs(edge->dy) >= GMI_SIDE) continue;
        uint8_t code = (uint8_t)step;
        uint8_t dx = (uint8_t)edge->dx;
        uint8_t dy = (uint8_t)edge->dy;
        for (int at = 0; at < GMI_SHEET; at++) {
            uint8_t x = (uint8_t)((roots[at] & 15) - dx);
            uint8_t y = (uint8_t)((roots[at] >> 4) - dy);
            bool stays = (sheet->steps[at] == code) & ((x | y) < GMI_SIDE);
            roots[at] = stays ? (uint8_t)(y << 4 | x) : roots[at];
        }
    }
    uint8_t before[GMI_SHEET];
    int flip = 0;
    do {
        memcpy(before, roots, sizeof before);
        for (int i = 0; i < GMI_SHEET; i++) roots[i ^ flip] = roots[roots[roots[i ^ flip]]];
        flip ^= GMI_SHEET - 1;
    } while (memcmp(before, roots, sizeof before) != 0);
}

GMI_INLINE flow_sheet *sheet_of(flow_job *job, const gmi_tile *tile, int32_t pose) {
    flow_sheet **sheet =
        &job->sheets[(size_t)tile->order * (size_t)job->labels->net->poses + (size_t)pose];
    if (GMI_LIKELY(*sheet)) return *sheet;
    *sheet = gmi_pool_take(&job->field->allocator, &job->pool,
                           job->keeps_ends ? sizeof **sheet : sizeof(*sheet)->steps);
    if (!*sheet) return NULL;
    size_t step_count = find_first_steps(job, tile, pose, (*sheet)->steps);
    if (job->keeps_ends) find_roots(job->labels->net, pose, step_count, *sheet);
    return *sheet;
}

static bool walk_one_move(flow_job *job, gmi_labelled *at, int32_t *move) {
    const gmi_path *path = &job->trace.path;
    if (!gmi_trace_back(&job->trace, job->labels, at->node, false)) return false;
    *move = path->moves.items[0].move;
    *at = gmi_labelled_at(job->labels,
                          job->labels->net->reverse ? gmi_path_node(path, 1) : path->start);
    return true;
}

/* Takes one move down the labels from a state that is no seed. False if there is no memory. */
GMI_INLINE bool flow_on(flow_job *job, const flow_sheet *sheet, gmi_labelled *at, int32_t *move) {
    const gmi_network *net = job->labels->net;
    uint8_t step = sheet->steps[gmi_lane_at(at->node.x, at->node.y, 0)];
    if (step == NO_STEP) return walk_one_move(job, at, move);
    const gmi_edge *edge = &net->edges.items[net->first_edge.items[at->node.plane] + step];
    gmi_node node = {at->node.x - edge->dx, at->node.y - edge->dy, edge->from, at->node.layer};
    const gmi_tile *tile = gmi_tile_near(job->labels, at, node);
    *at = (gmi_labelled){node, tile, gmi_tile_label(tile, job->labels->lane, node)};
    *move = edge->move;
    return true;
}

static int32_t end_at_seed(const gm_field *field, const gmi_labelled *seed) {
    const gmi_labels *labels = &field->saved.labels;
    size_t place =
        gmi_mark_place(labels, gmi_seed_behind(labels, seed), seed->node.x, seed->node.y);
    if (place < field->listed_ends) return (int32_t)place;
    size_t row =
        (size_t)gmi_layer_z(seed->node.layer) * (size_t)labels->net->height + (size_t)seed->node.y;
    return (int32_t)(place + row * (size_t)labels->net->width + (size_t)seed->node.x);
}

bool gmi_field_end(const gm_field *field, gmi_node node, int32_t *end) {
    const gmi_labels *labels = &field->saved.labels;
    gmi_trace trace = {.allocator = &field->allocator};
    bool traced = gmi_trace_back(&trace, labels, node, true);
    if (traced) {
        gmi_labelled seed =
            gmi_labelled_at(labels, gmi_path_node(&trace.path, trace.path.moves.count));
        *end = end_at_seed(field, &seed);
    }
    gmi_trace_release(&trace);
    return traced;
}

/* Goes from root to root until one whose end is known, and gives that end to all on the way. */
static bool follow_to_end(flow_job *job, gmi_labelled at, int32_t *end) {
    for (job->unknown.count = 0;;) {
        flow_sheet *sheet = sheet_of(job, at.tile, at.node.plane);
        if (!sheet) return false;
        uint8_t root = sheet->roots[gmi_lane_at(at.node.x, at.node.y, 0)];
        int32_t *known = &sheet->ends[root];
        at.node = gmi_tile_node(job->labels, at.tile, at.node.plane * GMI_SHEET + root);
        at.label = gmi_tile_label(at.tile, job->labels->lane, at.node);
        if (*known == END_UNKNOWN && gmi_is_seed(job->labels, &at))
            *known = end_at_seed(job->field, &at);
        *end = *known;
        if (*end != END_UNKNOWN) break;
        int32_t move = 0;
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        if (!GMI_PUSH(&job->field->allocator, job->unknown, known) ||
            !flow_on(job, sheet, &at, &move))
            return false;
    }
    for (size_t i = 0; i < job->unknown.count; i++) *job->unknown.items[i] = *end;
    return true;
}

/* Writes all that is asked of one cell, the long way. */
static bool write_flow(flow_job *job, const gm_field_arrays *arrays, gm_cell cell) {
    ptrdiff_t index = (cell.y - arrays->area.y) * arrays->stride + (cell.x - arrays->area.x);
    gmi_labelled at =
        gmi_field_find(job->field, (gm_place){cell.x, cell.y, arrays->pose}, arrays->layer, NULL);
    bool is_reached = at.label < INFINITY;
    int32_t end = is_reached ? 0 : -1;
    int32_t move = GM_NO_MOVE;
    if (is_reached && job->keeps_ends && !follow_to_end(job, at, &end)) return false;
    if (is_reached && (arrays->moves || arrays->neighbours) && !gmi_is_seed(job->labels, &at)) {
        const flow_sheet *sheet = sheet_of(job, at.tile, at.node.plane);
        if (!sheet || !flow_on(job, sheet, &at, &move)) return false;
        cell = (gm_cell){at.node.x, at.node.y};
    }
    if (arrays->moves) arrays->moves[index] = move;
    if (arrays->neighbours) arrays->neighbours[index] = cell;
    if (arrays->ends) arrays->ends[index] = end;
    return true;
}

/* The first pose with the least label, at each position of a tile. */
static void find_best_poses(const gmi_labels *labels, const gmi_tile *tile, gmi_pose_range poses,
                            uint8_t *restrict best) {
    memset(best, poses.first, GMI_SHEET);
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

/* Notes the end at every root of a sheet. */
static bool find_ends(flow_job *job, const gmi_tile *tile, int32_t pose, const flow_sheet *sheet) {
    uint8_t unknown[GMI_SHEET + 1];
    int count = 0;
    for (int at = 0; at < GMI_SHEET; at++) {
        unknown[count] = (uint8_t)at;
        count += (sheet->roots[at] == at) & (sheet->ends[at] == END_UNKNOWN);
    }
    for (int32_t i = 0, end = 0; i < count; i++)
        if (!follow_to_end(
                job,
                (gmi_labelled){gmi_tile_node(job->labels, tile, pose * GMI_SHEET + unknown[i]),
                               tile, 0},
                &end))
            return false;
    return true;
}

/* Writes `count` cells of a row from a sheet, but for those that have no plain step. */
GMI_INLINE void write_flow_run(flow_job *job, const gm_field_arrays *arrays,
                               const flow_sheet *sheet, gm_place first, int32_t count) {
    ptrdiff_t index = (first.y - arrays->area.y) * arrays->stride + (first.x - arrays->area.x);
    size_t at = gmi_lane_at(first.x, first.y, 0);
    const uint8_t *restrict steps = sheet->steps + at;
    const flow_move *restrict moves = moves_into(job, first.pose);
    for (int32_t i = 0, *into = arrays->moves; into && i < count; i++)
        into[index + i] = moves[steps[i]].move;
    gm_cell *restrict cells = arrays->neighbours;
    for (int32_t i = 0; cells && i < count; i++)
        cells[index + i] =
            (gm_cell){first.x + i + moves[steps[i]].by.x, first.y + moves[steps[i]].by.y};
    for (int32_t i = 0, *into = arrays->ends; into && i < count; i++)
        into[index + i] =
            job->keeps_ends ? sheet->ends[sheet->roots[at + (size_t)i]] : -(steps[i] == NO_WAY);
}

/* For a part of a tile that holds all the states behind its cells. */
static bool write_flow_of_tile(flow_job *job, const gm_field_arrays *arrays, const gmi_tile *tile,
                               gm_rect part) {
    gmi_pose_range poses = gmi_poses_named(job->field, arrays->pose);
    const flow_sheet *sheets[GM_MAX_POSES];
    uint8_t best[GMI_SHEET];
    bool needs_walks = false;
    find_best_poses(job->labels, tile, poses, best);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        sheets[pose] = sheet_of(job, tile, pose);
        if (!sheets[pose] || (job->keeps_ends && !find_ends(job, tile, pose, sheets[pose])))
            return false;
        needs_walks |= memchr(sheets[pose]->steps, NO_STEP, GMI_SHEET) != NULL;
    }
    bool has_one_pose = poses.end == poses.first + 1;
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        if (has_one_pose)
            write_flow_run(job, arrays, sheets[poses.first], (gm_place){part.x, y, poses.first},
                           part.width);
        for (int32_t x = part.x; (needs_walks || !has_one_pose) && x < part.x + part.width; x++) {
            size_t at = gmi_lane_at(x, y, 0);
            if (!has_one_pose)
                write_flow_run(job, arrays, sheets[best[at]], (gm_place){x, y, best[at]}, 1);
            if (sheets[best[at]]->steps[at] == NO_STEP && !write_flow(job, arrays, (gm_cell){x, y}))
                return false;
        }
    }
    return true;
}

/* `part` lies in one tile. With `direct`, the states behind a cell all lie at that cell. */
static bool write_flow_part(flow_job *job, const gm_field_arrays *arrays, gm_rect part,
                            bool direct) {
    const gmi_tile *tile =
        direct ? gmi_field_tile(job->field, part.x, part.y, arrays->layer, NULL) : NULL;
    if (tile) return write_flow_of_tile(job, arrays, tile, part);
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++)
            if (!write_flow(job, arrays, (gm_cell){x, y})) return false;
    return true;
}

bool gmi_read_flow(const gm_field *field, const gm_field_arrays *arrays) {
    const gmi_labels *labels = &field->saved.labels;
    flow_job job = {.field = field,
                    .labels = labels,
                    .keeps_ends = arrays->ends && !field->has_one_end,
                    .trace.allocator = &field->allocator};
    job.sheets = gmi_allocate_zeroed(&field->allocator, labels->touched.count,
                                     (size_t)labels->net->poses * sizeof(void *));
    bool direct = !field->has_allies && !field->takes_any_values &&
                  (arrays->pose != GM_BARE || (field->body.width == 1 && field->body.height == 1));
    job.moves = gmi_allocate(&field->allocator, (size_t)labels->net->poses,
                             (NO_STEP + 1) * sizeof(flow_move));
    bool done = job.sheets && job.moves;
    if (done) list_flow_moves(&job);
    gm_rect all = arrays->area;
    for (gm_rect part = all; done && part.y < all.y + all.height; part.y += part.height) {
        part.height = gmi_min(GMI_SIDE - part.y % GMI_SIDE, all.y + all.height - part.y);
        for (part.x = all.x; done && part.x < all.x + all.width; part.x += part.width) {
            part.width = gmi_min(GMI_SIDE - part.x % GMI_SIDE, all.x + all.width - part.x);
            done = write_flow_part(&job, arrays, part, direct);
        }
    }
    gmi_release(&field->allocator, (void *)job.sheets);
    gmi_release(&field->allocator, job.moves);
    gmi_release(&field->allocator, (void *)job.unknown.items);
    gmi_pool_release(&field->allocator, &job.pool);
    gmi_trace_release(&job.trace);
    return done;
}
