/* flow.c: the move at every cell of a field, and the start or goal that it leads to.
 *
 * A cell's move is the first that a walk down the labels would take. Where that is a plain step, it
 * is found for a whole tile at once, by comparing the tile with itself shifted along each edge.
 * Any other cell gets the walk itself. */
#include "answer/field/field.h"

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

typedef struct flow_job {
    const gm_field *field;
    const gmi_labels *labels;
    bool keeps_ends;
    flow_sheet **sheets; /* by a tile's order, and then by pose */
    gmi_pool pool;
    gmi_trace trace;
    GMI_ARRAY(int32_t *) unknown; /* the ends along the plan in hand */
} flow_job;

/* The labels that an edge into a tile comes from. */
static void gather_sources(const flow_job *job, const gmi_tile *tile, const gmi_edge *edge,
                           void *sheet) {
    gmi_lane lane = job->labels->lane;
    size_t bytes = gmi_lane_bytes(lane);
    gmi_node corner = gmi_tile_node(job->labels, tile, 0);
    int32_t x = corner.x - edge->dx;
    const gmi_tile *sources[2] = {NULL, NULL};
    for (int32_t row = 0, y = corner.y - edge->dy; row < GMI_SIDE; row++, y++) {
        union {
            uint16_t narrow[2][GMI_SIDE];
            int32_t wide[2][GMI_SIDE];
        } pair;
        for (int side = 0; side < 1 + ((x & 15) != 0); side++) {
            if (!row || !(y & 15))
                sources[side] = gmi_labels_tile(job->labels, x + side * GMI_SIDE, y, corner.layer);
            const char *from = sources[side] ? (char *)sources[side]->labels +
                                                   gmi_lane_at(0, y, edge->from) * bytes
                                             : NULL;
            if (!from)
                gmi_clear_labels(lane, (char *)&pair + side * GMI_SIDE * bytes, GMI_SIDE);
            else if (lane == GMI_LANE_16)
                memcpy(pair.narrow[side], from, sizeof pair.narrow[0]);
            else
                memcpy(pair.wide[side], from, sizeof pair.wide[0]);
        }
        if (lane == GMI_LANE_16)
            memcpy((uint16_t *)sheet + row * GMI_SIDE, (char *)&pair + (x & 15) * bytes,
                   sizeof pair.narrow[0]);
        else
            memcpy((int32_t *)sheet + row * GMI_SIDE, (char *)&pair + (x & 15) * bytes,
                   sizeof pair.wide[0]);
    }
}

/* Sets `steps` to `index` where the edge is allowed, and is what the label fell by. */
#define MARK_TIGHT_STEPS(type)                                                                     \
    do {                                                                                           \
        type sources[GMI_SHEET];                                                                   \
        type weights[GMI_SHEET];                                                                   \
        const type *own = (const type *)tile->labels + edge->to * GMI_SHEET;                       \
        gather_sources(job, tile, edge, sources);                                                  \
        for (int at = 0; at < GMI_SHEET; at++) weights[at] = (type)edge->units;                    \
        for (int at = 0; edge->price >= 0 && at < GMI_SHEET; at++)                                 \
            weights[at] = (type)gmi_tile_weight(tile, job->labels->net, edge, at, at / GMI_SIDE);  \
        for (int at = 0; at < GMI_SHEET; at++) {                                                   \
            bool is_tight = (sources[at] < own[at]) &                                              \
                            ((type)(own[at] - sources[at]) == weights[at]) & (allowed[at] != 0);   \
            steps[at] = is_tight ? index : steps[at];                                              \
        }                                                                                          \
    } while (0)

static void mark_steps(const flow_job *job, const gmi_tile *tile, const gmi_edge *edge,
                       uint8_t index, uint8_t *restrict steps) {
    static const uint16_t columns[GMI_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t allowed[GMI_SHEET];
    for (int row = 0; row < GMI_SIDE; row++) {
        uint16_t bits =
            edge->mask < 0 ? UINT16_MAX : tile->masks[edge->mask * GMI_MASK_WORDS + row];
        for (int x = 0; x < GMI_SIDE; x++) allowed[row * GMI_SIDE + x] = bits & columns[x];
    }
    if (job->labels->lane == GMI_LANE_16)
        MARK_TIGHT_STEPS(uint16_t);
    else
        MARK_TIGHT_STEPS(int32_t);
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

/* Only the edges before the first that is no plain step can be trusted to be the walk's choice. */
static void find_first_steps(const flow_job *job, const gmi_tile *tile, int32_t pose,
                             uint8_t *steps) {
    const gmi_network *net = job->labels->net;
    const gmi_edge *edges = &net->edges.items[net->first_edge.items[pose]];
    size_t count = net->first_edge.items[pose + 1] - net->first_edge.items[pose];
    if (net->has_free_moves || job->labels->lane == GMI_LANE_DOUBLE || net->counters.count)
        count = 0;
    size_t plain = 0;
    while (plain < count && plain < NO_WAY && edges[plain].from < net->poses) plain++;
    memset(steps, NO_STEP, GMI_SHEET);
    while (plain--) mark_steps(job, tile, &edges[plain], (uint8_t)plain, steps);
    mark_seeds_and_unreached(job->labels, tile, pose, steps);
}

static const gmi_edge *edge_of_step(const gmi_network *net, int32_t pose, uint8_t step) {
    static const gmi_edge none = {.move = GM_NO_MOVE};
    /* Walls come unpredictably, so this must not branch. */
    const gmi_edge *choices[2] = {&none, &net->edges.items[net->first_edge.items[pose]]};
    return choices[step < NO_WAY] + (step < NO_WAY) * step;
}

/* By pointer jumping: each pass at least doubles the steps that a root stands for. */
static void find_roots(const gmi_network *net, int32_t pose, flow_sheet *sheet) {
    uint8_t *roots = sheet->roots;
    for (int at = 0; at < GMI_SHEET; at++) {
        const gmi_edge *edge = edge_of_step(net, pose, sheet->steps[at]);
        uint32_t x = (uint32_t)(at % GMI_SIDE - edge->dx);
        uint32_t y = (uint32_t)(at / GMI_SIDE - edge->dy);
        int stays = ((x | y) < GMI_SIDE) & (edge->from == pose);
        roots[at] = (uint8_t)(at + stays * ((int)(y * GMI_SIDE + x) - at));
        sheet->ends[at] = END_UNKNOWN + (sheet->steps[at] == NO_WAY);
    }
    for (int changed = 1; changed;) {
        uint8_t further[GMI_SHEET];
        for (int at = 0; at < GMI_SHEET; at++) further[at] = roots[roots[roots[at]]];
        changed = memcmp(further, roots, sizeof further);
        memcpy(roots, further, sizeof further);
    }
}

GMI_INLINE flow_sheet *sheet_of(flow_job *job, const gmi_tile *tile, int32_t pose) {
    flow_sheet **sheet =
        &job->sheets[(size_t)tile->order * (size_t)job->labels->net->poses + (size_t)pose];
    if (GMI_LIKELY(*sheet)) return *sheet;
    *sheet = gmi_pool_take(&job->field->allocator, &job->pool,
                           job->keeps_ends ? sizeof **sheet : sizeof(*sheet)->steps);
    if (!*sheet) return NULL;
    find_first_steps(job, tile, pose, (*sheet)->steps);
    if (job->keeps_ends) find_roots(job->labels->net, pose, *sheet);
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
    const gmi_edge *edge = edge_of_step(net, at->node.plane, step);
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

/* For a part of a tile that holds all the states behind its cells. */
static bool write_flow_of_tile(flow_job *job, const gm_field_arrays *given, const gmi_tile *tile,
                               gm_rect part) {
    const gm_field_arrays arrays = *given;
    const gmi_network *net = job->labels->net;
    gmi_pose_range poses = gmi_poses_named(job->field, arrays.pose);
    const flow_sheet *sheets[GM_MAX_POSES];
    uint8_t best[GMI_SHEET];
    find_best_poses(job->labels, tile, poses, best);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        sheets[pose] = sheet_of(job, tile, pose);
        if (!sheets[pose]) return false;
    }
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        ptrdiff_t index = (y - arrays.area.y) * arrays.stride + (part.x - arrays.area.x);
        size_t at = gmi_lane_at(part.x, y, 0);
        for (int32_t x = part.x; x < part.x + part.width; x++, index++, at++) {
            const flow_sheet *sheet = sheets[best[at]];
            uint8_t step = sheet->steps[at];
            int32_t end = job->keeps_ends ? sheet->ends[sheet->roots[at]] : -(step == NO_WAY);
            const gmi_edge *edge = edge_of_step(net, best[at], step);
            if (arrays.moves) arrays.moves[index] = edge->move;
            if (arrays.neighbours) arrays.neighbours[index] = (gm_cell){x - edge->dx, y - edge->dy};
            if (arrays.ends) arrays.ends[index] = end;
            if ((step == NO_STEP || end == END_UNKNOWN) && !write_flow(job, given, (gm_cell){x, y}))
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
    bool done = job.sheets != NULL;
    gm_rect all = arrays->area;
    for (gm_rect part = all; done && part.y < all.y + all.height; part.y += part.height) {
        part.height = gmi_min(GMI_SIDE - part.y % GMI_SIDE, all.y + all.height - part.y);
        for (part.x = all.x; done && part.x < all.x + all.width; part.x += part.width) {
            part.width = gmi_min(GMI_SIDE - part.x % GMI_SIDE, all.x + all.width - part.x);
            done = write_flow_part(&job, arrays, part, direct);
        }
    }
    gmi_release(&field->allocator, (void *)job.sheets);
    gmi_release(&field->allocator, (void *)job.unknown.items);
    gmi_pool_release(&field->allocator, &job.pool);
    gmi_trace_release(&job.trace);
    return done;
}
