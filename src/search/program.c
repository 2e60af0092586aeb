/* program.c: turns the edges within a tile into ops.
 *
 * A plane's own short edges become sweeps, which follow a chain of them across the tile at once.
 * Every other edge is a blend, which takes one step a round. */
#include "search/program.h"

#include <stdlib.h>

#define BARRED INT32_MIN /* in place of a weight, until their count is known */

typedef struct compiler {
    gmi_compiled *out;
    const gmi_network *net;
    const gm_allocator *allocator;
    bool *swept;           /* for each edge: some op has it */
    gmi_op *sweeps;        /* for each plane, on its sheet and flipped; a target of -1 for none */
    uint64_t *strip_wakes; /* for each plane */
    bool failed;
} compiler;

void gmi_compiled_release(const gm_allocator *allocator, gmi_compiled *compiled) {
    void *blocks[] = {compiled->planes.items, compiled->ops.items,   compiled->weights.items,
                      compiled->exits.items,  compiled->gates.items, compiled->taps.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) gmi_release(allocator, blocks[i]);
}

static bool weigh_alike(const gmi_edge *a, const gmi_edge *b) {
    return a->mask == b->mask && a->price == b->price && a->units == b->units;
}

/* The offset of an edge's weight in a bank. A weight seldom recurs after many others. */
static int32_t weight_offset(compiler *job, const gmi_edge *edge, bool flipped) {
    enum { LOOK_BACK = 256 };
    if (!edge) return BARRED;
    gmi_weight weight = gmi_weight_of(edge, flipped);
    size_t count = job->out->weights.count;
    for (size_t i = count; i-- && count - i <= LOOK_BACK;) {
        const gmi_weight *known = &job->out->weights.items[i];
        if (known->mask == weight.mask && known->price == weight.price &&
            known->units == weight.units && known->flipped == flipped)
            return (int32_t)i * GMI_SHEET;
    }
    job->failed |= !GMI_PUSH(job->allocator, job->out->weights, weight);
    return (int32_t)count * GMI_SHEET;
}

static bool stays_in_tile(const gmi_edge *edge) {
    bool idle = edge->from == edge->to && !edge->dx && !edge->dy;
    return !idle && abs(edge->dx) < GMI_SIDE && abs(edge->dy) < GMI_SIDE;
}

/* A plane's own edges of up to two cells either way, by dy + 2 and dx + 2. */
typedef struct own_edges {
    const gmi_edge *by[5][5];
} own_edges;

static const gmi_edge *take_edge(compiler *job, const own_edges *own, int dx, int dy) {
    const gmi_edge *edge = own->by[dy + 2][dx + 2];
    if (edge) job->swept[edge - job->net->edges.items] = true;
    return edge;
}

static bool leaps_as_knight(const own_edges *own) {
    const gmi_edge *model = own->by[0][1];
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++)
            if (abs((x - 2) * (y - 2)) == 2 &&
                !(own->by[y][x] && weigh_alike(own->by[y][x], model)))
                return false;
    return true;
}

static void choose_straight_sweep(compiler *job, gmi_op *op, const gmi_edge *down,
                                  const gmi_edge *up, bool flipped) {
    if (!down && !up) return;
    op->kind = !up ? GMI_OP_DOWN : !down ? GMI_OP_UP : GMI_OP_BOTH;
    op->target = 0;
    op->weights[0] = weight_offset(job, down, flipped);
    op->weights[1] = weight_offset(job, up, flipped);
}

static void choose_sweeps(compiler *job, int32_t plane) {
    const gmi_network *net = job->net;
    own_edges own = {0};
    for (uint32_t i = net->first_edge.items[plane]; i < net->first_edge.items[plane + 1]; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from == plane && abs(edge->dx) <= 2 && abs(edge->dy) <= 2)
            own.by[edge->dy + 2][edge->dx + 2] = edge;
    }
    gmi_op *ops = &job->sweeps[2 * plane];
    ops[0] = ops[1] = (gmi_op){.target = -1};
    if (own.by[0][1] && leaps_as_knight(&own)) {
        for (int y = -2; y <= 2; y++)
            for (int x = -2; x <= 2; x++)
                if (abs(x * y) == 2) take_edge(job, &own, x, y);
        for (int flipped = 0; flipped < 2; flipped++)
            ops[flipped] = (gmi_op){.kind = GMI_OP_KNIGHT,
                                    .weights = {weight_offset(job, own.by[0][1], flipped)}};
        return;
    }
    if (own.by[1][1] || own.by[1][3] || own.by[3][1] || own.by[3][3]) {
        static const int sideways[3] = {0, -1, 1};
        ops[0] = (gmi_op){.kind = GMI_OP_KING};
        for (int i = 0; i < 6; i++)
            ops[0].weights[i] =
                weight_offset(job, take_edge(job, &own, sideways[i / 2], i % 2 ? -1 : 1), false);
    } else {
        choose_straight_sweep(job, &ops[0], take_edge(job, &own, 0, 1), take_edge(job, &own, 0, -1),
                              false);
    }
    choose_straight_sweep(job, &ops[1], take_edge(job, &own, 1, 0), take_edge(job, &own, -1, 0),
                          true);
}

/* Places the sheets in the scratch, between rows that stay unreached, and the strips in a tile. */
static void lay_out_planes(compiler *job) {
    const gmi_network *net = job->net;
    gmi_plane *planes = job->out->planes.items;
    int32_t guard = 1;
    for (int32_t i = 0; i < net->planes; i++)
        planes[i] = (gmi_plane){.flipped = job->sweeps[2 * i + 1].target};
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (stays_in_tile(edge)) guard = gmi_max(guard, abs(edge->dy) + 1);
        if (!gmi_uses_strips(edge)) continue;
        planes[edge->from].flipped = planes[edge->to].flipped = 0;
        planes[edge->to].leading = gmi_max(planes[edge->to].leading, edge->dx);
        planes[edge->to].trailing = gmi_max(planes[edge->to].trailing, -edge->dx);
    }
    gmi_program *program = &job->out->program;
    program->sheet_lanes = guard * GMI_SIDE;
    program->tile_lanes = net->planes * GMI_SHEET;
    for (int32_t i = 0; i < net->planes; i++) {
        gmi_plane *plane = &planes[i];
        plane->sheet = program->sheet_lanes;
        program->sheet_lanes += GMI_SHEET + guard * GMI_SIDE;
        if (plane->flipped < 0) continue;
        plane->flipped = program->sheet_lanes;
        program->sheet_lanes += GMI_SHEET + guard * GMI_SIDE;
        plane->flips_last = job->sweeps[2 * i + 1].target < 0;
        plane->strips = program->tile_lanes;
        program->tile_lanes += (plane->leading + plane->trailing) * GMI_SIDE;
    }
}

/* Until the ops are wired, `wakes` holds the plane that one changes. Returns the op's bit. */
static uint64_t add_op(compiler *job, gmi_op op, int32_t plane) {
    size_t index = job->out->ops.count;
    op.wakes = (uint64_t)plane;
    job->failed |= !GMI_PUSH(job->allocator, job->out->ops, op);
    return index < GMI_TRACKED_OPS ? (uint64_t)1 << index : 0;
}

static void add_blends(compiler *job, int32_t plane) {
    const gmi_network *net = job->net;
    gmi_plane *planes = job->out->planes.items;
    uint32_t end = net->first_edge.items[plane + 1];
    for (uint32_t first = net->first_edge.items[plane]; first < end; first++) {
        const gmi_edge *model = &net->edges.items[first];
        if (job->swept[first] || !stays_in_tile(model)) continue;
        gmi_op op = {.target = planes[plane].sheet, .weights = {weight_offset(job, model, false)}};
        int32_t sources[4];
        int count = 0;
        for (uint32_t i = first; i < end && count < 4; i++) {
            const gmi_edge *edge = &net->edges.items[i];
            if (job->swept[i] || !stays_in_tile(edge) || !weigh_alike(edge, model)) continue;
            job->swept[i] = true;
            op.sources[count] = planes[edge->from].sheet - edge->dy * GMI_SIDE - edge->dx;
            op.lanes[count] = gmi_lanes_within(edge->dx);
            sources[count++] = edge->from;
        }
        if (count == 3) op.sources[3] = op.target; /* with no lanes */
        op.kind = count == 1 ? GMI_OP_BLEND_1 : count == 2 ? GMI_OP_BLEND_2 : GMI_OP_BLEND_4;
        uint64_t bit = add_op(job, op, plane);
        while (count) planes[sources[--count]].readers |= bit;
    }
}

/* A plane sweeps right after its blends, so that the next plane's blends see the result. */
static void add_sheet_ops(compiler *job) {
    for (int sweeps = 1; sweeps >= 0; sweeps--) {
        for (int32_t i = 0; i < job->net->planes; i++) {
            gmi_plane *plane = &job->out->planes.items[i];
            gmi_op sweep = job->sweeps[2 * i];
            if ((sweep.target == 0) != sweeps) continue;
            add_blends(job, i);
            sweep.target = plane->sheet;
            if (sweeps) plane->readers |= add_op(job, sweep, i);
        }
    }
}

static bool is_idempotent(const gmi_op *op) {
    return op->kind == GMI_OP_DOWN || op->kind == GMI_OP_UP || op->kind == GMI_OP_BOTH;
}

static void add_flipped_ops(compiler *job, int32_t index) {
    gmi_compiled *out = job->out;
    gmi_plane *plane = &out->planes.items[index];
    gmi_op sweep = job->sweeps[2 * index + 1];
    bool sweeps = sweep.target == 0;
    if (!sweeps && !plane->leading && !plane->trailing) return;
    sweep.target = plane->flipped;
    uint64_t out_bit = add_op(job, (gmi_op){.kind = GMI_OP_FLIP_OUT, .target = index}, index);
    uint64_t sweep_bit = sweeps ? add_op(job, sweep, index) : 0;
    uint64_t back_bit = add_op(job, (gmi_op){.kind = GMI_OP_FLIP_BACK, .target = index}, index);
    if (job->failed) return;
    gmi_op *last = &out->ops.items[out->ops.count - 1];
    last->wakes = plane->readers;
    last[-1 - sweeps].wakes = sweep_bit;
    job->strip_wakes[index] = out_bit | back_bit;
    if (!sweeps) return;
    last[-1].wakes = back_bit | (is_idempotent(&sweep) ? 0 : sweep_bit);
    plane->readers |= out_bit;
    out->program.first_ops |= out_bit;
}

static void add_ops(compiler *job) {
    gmi_compiled *out = job->out;
    add_sheet_ops(job);
    size_t sheet_ops = out->ops.count;
    for (int32_t plane = 0; plane < job->net->planes; plane++) add_flipped_ops(job, plane);
    for (size_t i = 0; i < out->ops.count; i++) {
        gmi_op *op = &out->ops.items[i];
        for (int w = 0; w < 6; w++)
            if (op->weights[w] == BARRED) op->weights[w] = (int32_t)out->weights.count * GMI_SHEET;
        if (i >= sheet_ops) continue;
        op->wakes = out->planes.items[op->wakes].readers;
        if (is_idempotent(op) && i < GMI_TRACKED_OPS) op->wakes &= ~((uint64_t)1 << i);
    }
}

static bool is_cross(const gmi_network *net) {
    if (net->planes > 1 || net->edges.count != 4 || net->wide_prices) return false;
    uint32_t steps = 0;
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + 4; edge++)
        if (abs(edge->dx) + abs(edge->dy) == 1 && edge->mask == 0 && edge->price <= 0 &&
            weigh_alike(edge, net->edges.items))
            steps |= 1U << (edge->dx ? 1 + edge->dx : 2 + edge->dy);
    return steps == 15;
}

bool gmi_compile(gmi_compiled *compiled, const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    compiler job = {.out = compiled, .net = net, .allocator = graph->scene->allocator};
    size_t planes = (size_t)net->planes;
    job.swept = gmi_allocate_zeroed(job.allocator, net->edges.count, sizeof *job.swept);
    job.sweeps = gmi_allocate(job.allocator, 2 * planes, sizeof *job.sweeps);
    job.strip_wakes = gmi_allocate_zeroed(job.allocator, planes, sizeof *job.strip_wakes);
    job.failed = !job.swept || !job.sweeps || !job.strip_wakes ||
                 !GMI_RESERVE(job.allocator, compiled->planes, planes);
    compiled->ops.count = compiled->weights.count = 0;
    gmi_program *program = &compiled->program;
    *program = (gmi_program){.plane_count = net->planes,
                             .has_prices = net->price_count > 0,
                             .wide_prices = net->wide_prices,
                             .is_cross = is_cross(net)};
    if (!job.failed) {
        for (int32_t plane = 0; plane < net->planes; plane++) choose_sweeps(&job, plane);
        lay_out_planes(&job);
        add_ops(&job);
        job.failed = job.failed || !gmi_compile_exits(compiled, graph, job.strip_wakes);
    }
    program->planes = compiled->planes.items;
    program->ops = compiled->ops.items;
    program->op_count = (int32_t)compiled->ops.count;
    program->weights = compiled->weights.items;
    program->weight_count = (int32_t)compiled->weights.count;
    gmi_release(job.allocator, job.swept);
    gmi_release(job.allocator, job.sweeps);
    gmi_release(job.allocator, job.strip_wakes);
    return !job.failed;
}
