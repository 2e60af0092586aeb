/* program.c: turns the edges within a tile into ops.
 *
 * A plane's own short edges become the sweeps that close it, which follow a chain of them across
 * the tile at once. Every other edge is a blend, which takes one step a round. */
#include "program/program.h"

#include <stdlib.h>

typedef struct compiler {
    gmi_compiled *out;
    const gmi_network *net;
    const gm_allocator *allocator;
    bool *swept; /* for each edge: some op has it */
    bool has_headings, has_rides;
    bool failed;
} compiler;

void gmi_compiled_release(const gm_allocator *allocator, gmi_compiled *compiled) {
    void *blocks[] = {compiled->planes.items,    compiled->ops.items,
                      compiled->weights.items,   compiled->exits.items,
                      compiled->exit_rows.items, compiled->exit_edges.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) gmi_release(allocator, blocks[i]);
}

/* The offset of an edge's weight in a weight table. A weight seldom recurs after many others. */
static int32_t weight_offset(compiler *job, const gmi_edge *edge, bool transposed, bool folded) {
    enum { LOOK_BACK = 256 };
    if (!edge) return 0;
    gmi_weight weight = gmi_weight_of(edge, transposed);
    weight.folded = folded;
    size_t count = job->out->weights.count;
    for (size_t i = count; i && count - i < LOOK_BACK; i--) {
        const gmi_weight *known = &job->out->weights.items[i - 1];
        if (known->mask == weight.mask && known->price == weight.price &&
            known->units == weight.units && known->transposed == transposed &&
            known->folded == folded)
            return (int32_t)i * GMI_SHEET;
    }
    job->failed |= !GMI_PUSH(job->allocator, job->out->weights, weight);
    return (int32_t)(count + 1) * GMI_SHEET;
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
            if (abs((x - 2) * (y - 2)) == 2 && !gmi_weigh_alike(own->by[y][x], model)) return false;
    return true;
}

static gmi_sweep straight_sweep(const gmi_edge *down, const gmi_edge *up) {
    if (!down) return up ? GMI_SWEEP_UP : GMI_SWEEP_NONE;
    return up ? GMI_SWEEP_BOTH : GMI_SWEEP_DOWN;
}

static gmi_op close_by_leaps(compiler *job, const own_edges *own) {
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++)
            if (abs(x * y) == 2) take_edge(job, own, x, y);
    return (gmi_op){.kind = GMI_OP_CLOSE,
                    .sweeps = {GMI_SWEEP_KNIGHT, GMI_SWEEP_KNIGHT},
                    .weights = {weight_offset(job, own->by[0][1], false, false)},
                    .across = {weight_offset(job, own->by[0][1], true, false)}};
}

static gmi_op close_by_steps(compiler *job, const own_edges *own, int32_t columns) {
    static const int sideways[3] = {0, -1, 1};
    const gmi_edge *steps[6];
    for (int i = 0; i < 6; i++) steps[i] = take_edge(job, own, sideways[i / 2], i % 2 ? -1 : 1);
    const gmi_edge *across[2] = {take_edge(job, own, 1, 0), take_edge(job, own, -1, 0)};
    bool slants = steps[2] || steps[3] || steps[4] || steps[5];
    gmi_op op = {.sweeps = {slants ? GMI_SWEEP_KING : straight_sweep(steps[0], steps[1]),
                            straight_sweep(across[0], across[1])}};
    bool folds = columns == 1 && !slants && !job->has_headings &&
                 (op.sweeps[0] == GMI_SWEEP_NONE ||
                  (gmi_weigh_alike(steps[0], steps[1]) && gmi_weigh_alike(across[0], across[1])));
    op.kind = folds ? GMI_OP_CLOSE_FOLDED : GMI_OP_CLOSE;
    for (int i = 0; i < 6; i++) op.weights[i] = weight_offset(job, steps[i], false, folds);
    for (int i = 0; i < 2; i++) op.across[i] = weight_offset(job, across[i], true, folds);
    return op;
}

static gmi_op closing_op(compiler *job, int32_t plane) {
    const gmi_network *net = job->net;
    own_edges own = {0};
    for (uint32_t i = net->first_edge.items[plane]; i < net->first_edge.items[plane + 1]; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from == plane && abs(edge->dx) <= 2 && abs(edge->dy) <= 2)
            own.by[edge->dy + 2][edge->dx + 2] = edge;
    }
    gmi_op op = own.by[0][1] && leaps_as_knight(&own)
                    ? close_by_leaps(job, &own)
                    : close_by_steps(job, &own, job->out->planes.items[plane].columns);
    op.target = plane;
    return op;
}

/* Places the sheets in the scratch, between rows that stay unreached, and the strips in a tile. */
static void lay_out_planes(compiler *job) {
    const gmi_network *net = job->net;
    gmi_plane *planes = memset(job->out->planes.items, 0, (size_t)net->planes * sizeof *planes);
    int32_t guard = 2;
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (stays_in_tile(edge)) guard = gmi_max(guard, (abs(edge->dy) + 2) & -2);
        if (edge->to >= net->kept_planes && edge->dy) {
            planes[edge->to].entry = 1;
            planes[edge->to].entry_row = edge->dy > 0 ? 0 : GMI_SHEET - GMI_SIDE;
        }
        if (!gmi_uses_strips(edge)) continue;
        planes[edge->from].columns = gmi_max(planes[edge->from].columns, abs(edge->dx));
        planes[edge->to].columns = gmi_max(planes[edge->to].columns, abs(edge->dx));
    }
    gmi_program *program = &job->out->program;
    program->sheet_lanes = guard * GMI_SIDE;
    program->tile_lanes = net->kept_planes * GMI_SHEET;
    for (gmi_plane *plane = planes; plane < planes + net->planes; plane++) {
        plane->sheet = program->sheet_lanes;
        program->sheet_lanes += GMI_SHEET + guard * GMI_SIDE;
        if (!plane->columns) continue;
        plane->transposed = program->sheet_lanes;
        program->sheet_lanes += GMI_SHEET + guard * GMI_SIDE;
        plane->strips = program->tile_lanes;
        program->tile_lanes += 2 * plane->columns * GMI_SIDE;
    }
    for (gmi_plane *plane = planes; plane < planes + net->planes; plane++) {
        if (!plane->entry) continue;
        plane->entry = program->tile_lanes;
        program->tile_lanes += GMI_SIDE;
    }
    program->tile_lanes += program->tile_lanes & GMI_SIDE; /* kernels clear two rows at a time */
}

/* Until the ops are wired, `wakes` holds the plane that one changes. Returns the op's bit. */
static uint64_t add_op(compiler *job, gmi_op op, int32_t plane) {
    size_t index = job->out->ops.count;
    op.wakes = (uint64_t)plane;
    job->failed |= !GMI_PUSH(job->allocator, job->out->ops, op);
    return index < GMI_TRACKED_OPS ? (uint64_t)1 << index : 0;
}

/* The next edge into a plane that no op has, and that weighs as `model` does if that is given. */
static const gmi_edge *next_to_blend(compiler *job, uint32_t *first, uint32_t end,
                                     const gmi_edge *model) {
    for (; *first < end; ++*first) {
        const gmi_edge *edge = &job->net->edges.items[*first];
        if (job->swept[*first] || !stays_in_tile(edge) || (model && !gmi_weigh_alike(edge, model)))
            continue;
        job->swept[*first] = true;
        return edge;
    }
    return NULL;
}

static void add_blends(compiler *job, int32_t plane) {
    gmi_plane *planes = job->out->planes.items;
    uint32_t first = job->net->first_edge.items[plane];
    uint32_t end = job->net->first_edge.items[plane + 1];
    for (;;) {
        const gmi_edge *edges[4] = {0};
        gmi_op op = {.target = planes[plane].sheet};
        for (int i = 0; i < 4 && (edges[i] = next_to_blend(job, &first, end, NULL)); i += 2) {
            uint32_t later = first;
            edges[i + 1] = next_to_blend(job, &later, end, edges[i]);
            op.weights[i / 2] = weight_offset(job, edges[i], false, false);
        }
        if (!edges[0]) return;
        op.kind = edges[2] ? GMI_OP_BLEND_4 : edges[1] ? GMI_OP_BLEND_2 : GMI_OP_BLEND_1;
        for (int i = 0; i < 4; i++) {
            const gmi_edge *edge = edges[i] ? edges[i] : edges[0];
            op.sources[i] = planes[edge->from].sheet - edge->dy * GMI_SIDE - edge->dx;
            op.lanes[i] = edges[i] ? gmi_lanes_within(edge->dx) : 0;
        }
        uint64_t bit = add_op(job, op, plane);
        if (plane >= job->net->kept_planes) job->out->program.first_ops |= bit;
        for (int i = 0; i < 4; i++)
            if (edges[i]) planes[edges[i]->from].readers |= bit;
    }
}

/* Takes the turns between headings, which no blend then has. */
static void take_headings(compiler *job) {
    gmi_heading_edges found[GMI_HEADINGS];
    job->has_headings = gmi_find_headings(job->net, found);
    for (int i = 0; job->has_headings && i < GMI_HEADINGS; i++) {
        const gmi_heading_edges *edges = &found[i];
        bool transposed = edges->onward->dx != 0;
        gmi_heading *heading = &job->out->program.headings[i];
        heading->plane = edges->plane;
        heading->onward = weight_offset(job, edges->onward, transposed, false);
        heading->back = weight_offset(job, edges->back, transposed, false);
        heading->turn = weight_offset(job, edges->turns[0], transposed, false);
        for (int from = 0; from < 2; from++)
            job->swept[edges->turns[from] - job->net->edges.items] = true;
    }
}

static int32_t take_weight(compiler *job, const gmi_edge *edge, bool transposed) {
    if (edge) job->swept[edge - job->net->edges.items] = true;
    return weight_offset(job, edge, transposed, false);
}

/* Takes the edges of the straight rides, which no other op then has. */
static void take_rides(compiler *job) {
    gmi_ride_edges found[GMI_HEADINGS];
    job->has_rides = gmi_find_rides(job->net, found);
    for (int i = 0; job->has_rides && i < GMI_HEADINGS; i++) {
        gmi_ride *ride = &job->out->program.rides[i];
        ride->plane = found[i].enter->to;
        ride->enter = take_weight(job, found[i].enter, i >= 2);
        ride->within = take_weight(job, found[i].within, i >= 2);
        ride->land = take_weight(job, found[i].land, i >= 2);
        ride->step = take_weight(job, found[i].step, i >= 2);
    }
}

static bool is_plane_of_ride(const compiler *job, int32_t plane) {
    for (int i = 0; job->has_rides && i < GMI_HEADINGS; i++)
        if (job->out->program.rides[i].plane == plane) return true;
    return false;
}

/* It comes last, and every visit runs it. It leaves nothing for the closing ops to do. */
static void add_headings_op(compiler *job) {
    gmi_compiled *out = job->out;
    uint64_t blends = 0;
    for (size_t i = 0; i < out->ops.count; i++)
        blends |= (uint64_t)(out->ops.items[i].kind < GMI_OP_CLOSE) << i;
    uint64_t bit = add_op(job, (gmi_op){.kind = GMI_OP_CLOSE_HEADINGS}, 0);
    if (job->failed) return;
    for (size_t i = 0; i < out->ops.count; i++) out->ops.items[i].wakes |= bit;
    out->ops.items[out->ops.count - 1].wakes = blends;
    out->program.first_ops = bit;
}

/* A plane closes right after its blends, so that the next plane's blends see the result. */
static void add_ops(compiler *job) {
    gmi_compiled *out = job->out;
    take_headings(job);
    take_rides(job);
    for (int32_t index = 0; index < job->net->planes; index++) {
        gmi_plane *plane = &out->planes.items[index];
        if (is_plane_of_ride(job, index)) continue;
        gmi_op closing = job->has_rides && !index ? (gmi_op){.kind = GMI_OP_CLOSE_RIDES}
                                                  : closing_op(job, index);
        add_blends(job, index);
        if (!plane->columns && (job->has_headings || closing.sweeps[0] == GMI_SWEEP_NONE)) continue;
        uint64_t bit = add_op(job, closing, index);
        plane->readers |= bit;
        if (plane->columns || index >= job->net->kept_planes) out->program.first_ops |= bit;
    }
    for (size_t i = 0; i < out->ops.count; i++) {
        gmi_op *op = &out->ops.items[i];
        op->wakes = out->planes.items[op->wakes].readers;
        if (op->kind >= GMI_OP_CLOSE && i < GMI_TRACKED_OPS) op->wakes &= ~((uint64_t)1 << i);
    }
    if (job->has_headings) add_headings_op(job);
    /* A blend that comes first has sources that have yet to close, so the first round leaves it for
     * last. */
    out->program.first_op = out->ops.count && out->ops.items[0].kind < GMI_OP_CLOSE;
}

bool gmi_compile(gmi_compiled *compiled, const gmi_graph *graph, const gmi_pace *pace) {
    const gmi_network *net = &graph->net;
    compiler job = {.out = compiled, .net = net, .allocator = graph->scene->allocator};
    size_t planes = (size_t)net->planes;
    job.swept = gmi_allocate_zeroed(job.allocator, net->edges.count, sizeof *job.swept);
    job.failed = !job.swept || !GMI_RESERVE(job.allocator, compiled->planes, planes);
    compiled->ops.count = compiled->weights.count = 0;
    gmi_program *program = &compiled->program;
    *program = (gmi_program){.plane_count = net->planes,
                             .kept_planes = net->kept_planes,
                             .has_prices = net->price_count > 0,
                             .short_prices = net->short_prices,
                             .wide_prices = net->wide_prices};
    if (!job.failed) {
        lay_out_planes(&job);
        program->visit = gmi_find_visit(graph, compiled->planes.items, program);
        add_ops(&job);
        job.failed = job.failed || !gmi_compile_exits(compiled, graph, pace);
    }
    program->planes = compiled->planes.items;
    program->ops = compiled->ops.items;
    program->op_count = (int32_t)compiled->ops.count;
    program->weights = compiled->weights.items;
    program->weight_count = (int32_t)compiled->weights.count;
    gmi_release(job.allocator, job.swept);
    return !job.failed;
}
