/* core.c: finds the widest disc that every move carries along its chord. */
#include "bound/core.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_RADIUS = 15,
    LONGEST_CHORD = 256,
    STRAIGHT_COST = 5,
    DIAGONAL_COST = 7,
    LEAP_COST = 11
};

static int32_t half_width(int32_t radius, int32_t y) {
    int32_t half = 0;
    while ((half + 1) * (half + 1) + y * y <= radius * radius) half++;
    return half;
}

static bool holds_disc(const gmi_shape *cells, gm_cell centre, int32_t radius) {
    int32_t rows = 0;
    for (const gmi_run *run = cells->items; run < cells->items + cells->count; run++) {
        if (abs(run->y - centre.y) > radius) continue;
        int32_t half = half_width(radius, run->y - centre.y);
        rows += run->first <= centre.x - half && run->last >= centre.x + half;
    }
    return rows == 2 * radius + 1;
}

static gm_cell chord_cell(int32_t dx, int32_t dy, int32_t step, int32_t steps) {
    return (gm_cell){(int32_t)floor((double)step * dx / steps + 0.5),
                     (int32_t)floor((double)step * dy / steps + 0.5)};
}

/* What the core pays for one move, or 0 if it has no such move. A single cell would leap walls. */
static int32_t core_move_cost(int32_t dx, int32_t dy, int32_t radius) {
    int32_t square = dx * dx + dy * dy;
    if (square == 5) return radius ? LEAP_COST : 0;
    return square == 1 ? STRAIGHT_COST : square == 2 ? DIAGONAL_COST : 0;
}

/* Narrows *radius, to -1 at worst, until the move carries the disc. False if there is no memory. */
static bool fit_disc(const gmi_graph *graph, const gm_move *move, gmi_shape scratch[2],
                     int32_t *radius) {
    const gm_allocator *allocator = graph->scene->allocator;
    const gm_cell origin = {0, 0};
    gmi_shape *used = &scratch[0];
    if (!gmi_shape_of_cells(allocator, used, move->clear, move->clear_count) ||
        !gmi_shape_of_cells(allocator, &scratch[1], move->priced, move->priced_count) ||
        !gmi_shape_join(allocator, used, &scratch[1], origin) ||
        !gmi_shape_join(allocator, used, &graph->bodies[move->from].shape, origin) ||
        !gmi_shape_join(allocator, used, &graph->bodies[move->to].shape,
                        (gm_cell){move->dx, move->dy}))
        return false;
    int32_t steps = gmi_max(gmi_max(abs(move->dx), abs(move->dy)), 1);
    if (move->kind != GM_PLAIN || steps > LONGEST_CHORD) *radius = -1;
    for (int32_t i = 0; i <= steps && *radius >= 0; i++) {
        gm_cell at = chord_cell(move->dx, move->dy, i, steps);
        while (*radius >= 0 && !holds_disc(used, at, *radius)) --*radius;
    }
    return true;
}

/* What the core pays to follow an edge's chord, two cells at a time where it can. */
static int32_t chord_cost(const gmi_edge *edge, int32_t radius) {
    int32_t steps = gmi_max(abs(edge->dx), abs(edge->dy));
    int32_t total = 0;
    for (int32_t done = 0; done < steps;) {
        gm_cell from = chord_cell(edge->dx, edge->dy, done, steps);
        int32_t cost = 0;
        for (int32_t next = gmi_min(done + 2, steps); !cost; next--) {
            gm_cell to = chord_cell(edge->dx, edge->dy, next, steps);
            cost = core_move_cost(to.x - from.x, to.y - from.y, radius);
            done = next;
        }
        total += cost;
    }
    return total;
}

static double units_of_core(const gmi_network *net, int32_t radius) {
    double units = INFINITY;
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
         edge++)
        if (edge->dx || edge->dy) units = fmin(units, edge->least / chord_cost(edge, radius));
    return units;
}

/* The core may go wherever the piece opens a cell, in any pose, and pays no terrain. */
static gm_status describe_core(gm_builder *builder, const gm_piece *piece, int32_t radius) {
    gm_cell cells[(2 * WIDEST_RADIUS + 1) * (2 * WIDEST_RADIUS + 1)];
    gm_pose pose = gm_pose_defaults();
    pose.name = "core";
    pose.cells = cells;
    pose.anchored = true;
    for (int32_t y = -radius; y <= radius; y++)
        for (int32_t x = -half_width(radius, y); x <= half_width(radius, y); x++)
            cells[pose.cell_count++] = (gm_cell){x, y};
    gm_status status = gm_builder_add_pose(builder, &pose, NULL);
    for (int way = 0; way < 25 && status == GM_OK; way++) {
        gm_move move = gm_move_defaults();
        move.name = "step";
        move.dx = way % 5 - 2;
        move.dy = way / 5 - 2;
        move.cost = core_move_cost(move.dx, move.dy, radius);
        move.flat = true;
        if (move.cost > 0) status = gm_builder_add_move(builder, &move, NULL);
    }
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; status == GM_OK && (rule = gm_piece_terrain(piece, i)); i++)
        if (rule->cost != GM_WALL)
            status = gm_builder_add_terrain(builder,
                                            (gm_terrain_rule){rule->symbol, 1, GM_ANY_POSE}, NULL);
    return status;
}

bool gmi_core_find(gmi_core *core, const gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    *core = (gmi_core){NULL, 0};
    /* A chord may cross a fence or an arrow that its move does not. */
    if (graph->net.layered || graph->features.fences || graph->features.arrows ||
        graph->departures.count)
        return true;
    gmi_shape scratch[2] = {{0}};
    int32_t radius = WIDEST_RADIUS;
    bool fitted = true;
    const gm_move *move = NULL;
    for (size_t i = 0; fitted && radius >= 0 && (move = gm_piece_move(graph->net.piece, i)); i++)
        fitted = fit_disc(graph, move, scratch, &radius);
    for (int i = 0; i < 2; i++) gmi_release(allocator, scratch[i].items);
    if (!fitted || radius < 0) return fitted;
    core->units = units_of_core(&graph->net, radius);
    if (core->units == 0 || isinf(core->units)) return true;

    gm_builder *builder = NULL;
    gm_status status = gm_builder_new("core", GM_SYMMETRY_NONE, allocator, &builder, NULL);
    if (status == GM_OK) status = describe_core(builder, graph->net.piece, radius);
    if (status == GM_OK) status = gm_builder_finish(builder, &core->piece, NULL);
    gm_builder_free(builder);
    return status != GM_NO_MEMORY;
}
