/* moves.c: a move as edges.
 *
 * A plain move is one edge, and a ride of a few lengths is an edge for each. A longer ride enters a
 * hidden plane with its first steps and is paid on leaving, since the landing sets the price. With
 * no limit, it goes on within that plane. A plane cannot count, so a limit becomes a chain of
 * planes, each reached by a jump of 1, 2, 4... steps or by none. */
#include "graph/lower.h"

#include <stdlib.h>

enum { MOST_DIRECT_LENGTHS = 8 };

/* Some steps of a move, perhaps none, from one plane to another. */
typedef struct leg {
    int32_t from, to, steps;
} leg;

int32_t gmi_steps_on_map(const gmi_graph *graph, const gm_move *move) {
    int32_t across = move->dx ? (graph->net.width - 1) / abs(move->dx) : INT32_MAX;
    int32_t down = move->dy ? (graph->net.height - 1) / abs(move->dy) : INT32_MAX;
    return gmi_min(across, down);
}

int32_t gmi_lower_mask(gmi_graph *graph, int32_t predicate) {
    if (predicate == GMI_NONE) return GMI_NONE;
    gmi_predicate *kept = &graph->predicates.list.items[predicate];
    if (kept->mask != GMI_NONE) return kept->mask;
    graph->predicates.failed |=
        !GMI_PUSH(graph->predicates.allocator, graph->mask_predicates, predicate);
    graph->reach = gmi_max(graph->reach, kept->reach);
    return kept->mask = graph->net.mask_count++;
}

static int32_t lower_price(gmi_graph *graph, gmi_part steps) {
    for (size_t i = 0; i < graph->prices.count; i++)
        if (!memcmp(&graph->prices.items[i].steps, &steps, sizeof steps)) return (int32_t)i;
    graph->predicates.failed |=
        !GMI_PUSH(graph->predicates.allocator, graph->prices, (gmi_price){steps});
    int32_t across = abs(steps.at.x) + steps.count * abs(steps.stride.x);
    int32_t down = abs(steps.at.y) + steps.count * abs(steps.stride.y);
    graph->reach = gmi_max(graph->reach, gmi_max(across, down) +
                                             graph->predicates.list.items[steps.predicate].reach);
    return graph->net.price_count++;
}

/* `start` is where the leg begins, counted from where its mask is read. */
static int32_t mask_of_leg(gmi_lowering *job, leg way, gm_cell start) {
    gmi_graph *graph = job->graph;
    const gm_move *move = job->move;
    bool reverse = graph->net.reverse;
    gmi_terms terms = {.rows = move->rows};
    if (move->rows != GM_ALL_ROWS && start.y % 2)
        terms.rows = move->rows == GM_EVEN_ROWS ? GM_ODD_ROWS : GM_EVEN_ROWS;
    if (move->kind == GM_SLIDE && !way.steps) {
        gmi_lower_steps(job, move->to, start, 1, true, &terms);
        terms.parts[GMI_PART_UNLESS] =
            (gmi_part){gmi_predicates_close(&graph->predicates, NULL), 1, {0, 0}, {0, 0}};
    }
    int32_t left = reverse ? way.to : way.from;
    if (graph->features.stops && left < graph->net.poses) {
        gm_cell end = {way.steps * move->dx, way.steps * move->dy};
        terms.parts[GMI_PART_LEAVE] =
            (gmi_part){graph->bodies[left].leave, 1, reverse ? end : start, {0, 0}};
    }
    int32_t pose = way.from < graph->net.poses ? way.from : move->to;
    if (way.steps) gmi_lower_steps(job, pose, start, way.steps, !reverse, &terms);
    return gmi_lower_mask(graph, gmi_predicates_close(&graph->predicates, &terms));
}

static void add_leg(gmi_lowering *job, int32_t index, leg way) {
    gmi_graph *graph = job->graph;
    const gmi_scale *scale = &graph->net.scale;
    const gm_move *move = job->move;
    if (graph->predicates.failed) return;
    gm_cell shift = {way.steps * move->dx, way.steps * move->dy};
    gmi_edge edge = {way.from, way.to, shift.x, shift.y, GMI_NONE, GMI_NONE, index, false, 0};
    gm_cell start = {-shift.x, -shift.y};
    if (graph->net.reverse) {
        edge = (gmi_edge){way.to, way.from, start.x, start.y, GMI_NONE, GMI_NONE, index, false, 0};
        start = (gm_cell){0, 0};
    }
    edge.mask = mask_of_leg(job, way, start);

    int32_t fares = move->per_step ? way.steps : way.to < graph->net.poses;
    edge.is_root = gmi_scale_is_root(scale, move->cost);
    edge.units = fares ? gmi_scale_units(scale, move->cost, move->flat) : 0;
    double dearest = fares;
    if (scale->priced && !move->flat && move->cost > 0 && fares) {
        gm_cell stride = {fares > 1 ? -move->dx : 0, fares > 1 ? -move->dy : 0};
        gm_cell landing = {start.x + shift.x, start.y + shift.y};
        edge.price =
            lower_price(graph, (gmi_part){graph->bodies[move->to].fit, fares, landing, stride});
        dearest *= scale->most_price;
        graph->net.wide_prices |= !scale->whole || dearest > UINT8_MAX;
    }
    if (edge.units * dearest > graph->heaviest) graph->heaviest = edge.units * dearest;
    if (edge.price == GMI_NONE) edge.units *= fares;
    graph->predicates.failed |= !GMI_PUSH(graph->predicates.allocator, graph->net.edges, edge);
}

static int32_t add_hidden_plane(gmi_lowering *job) {
    gmi_graph *graph = job->graph;
    graph->predicates.failed |=
        !GMI_PUSH(graph->predicates.allocator, graph->plane_poses, job->move->to);
    return graph->net.planes++;
}

/* How many steps a move can take on this map. */
typedef struct lengths {
    int32_t least, most;
    bool direct, unlimited;
} lengths;

static lengths lengths_of(const gmi_graph *graph, const gm_move *move) {
    int32_t room = gmi_steps_on_map(graph, move);
    int32_t limit = move->kind == GM_PLAIN ? 1 : move->kind == GM_RIDE ? move->max_steps : 0;
    lengths found = {move->kind == GM_RIDE ? move->min_steps : 1,
                     limit ? gmi_min(limit, room) : room, false, !limit || limit >= room};
    found.direct = found.least > room || (limit && found.most - found.least < MOST_DIRECT_LENGTHS);
    return found;
}

bool gmi_move_is_transient(const gmi_graph *graph, const gm_move *move) {
    lengths steps = lengths_of(graph, move);
    return !steps.direct && steps.unlimited && steps.least == 1 && !move->per_step &&
           abs(move->dx) <= 1 && abs(move->dy) <= 1;
}

void gmi_lower_move(gmi_lowering *job, int32_t index) {
    const gm_move *move = job->move;
    lengths steps = lengths_of(job->graph, move);
    job->graph->net.has_free_moves |= move->cost == 0;
    if (steps.direct) {
        for (int32_t length = steps.most; length >= steps.least; length--)
            add_leg(job, index, (leg){move->from, move->to, length});
        return;
    }

    int32_t plane = add_hidden_plane(job);
    int32_t spare = steps.unlimited ? 0 : steps.most - steps.least;
    if (steps.unlimited) add_leg(job, index, (leg){plane, plane, 1});
    add_leg(job, index, (leg){move->from, plane, steps.least});
    for (int32_t covered = 0; covered < spare;) {
        int32_t jump = gmi_min(covered + 1, spare - covered);
        int32_t next = add_hidden_plane(job);
        add_leg(job, index, (leg){plane, next, jump});
        add_leg(job, index, (leg){plane, next, 0});
        covered += jump;
        plane = next;
    }
    add_leg(job, index, (leg){plane, move->to, 0});
}
