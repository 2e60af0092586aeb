/* core.c: finds the widest disc that every move carries along its chord. */
#include "bound/core.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_RADIUS = 15,
    LONGEST_CHORD = 256,
    MOST_PRICED_CELLS = 128,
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

/* The least that the core pays, at a terrain of 1, to follow a move by stepping only from its
 * priced cells, with the disc in `used` all the way. 0 if it cannot. */
static int32_t line_cost(const gm_move *move, const gmi_shape *used, int32_t radius) {
    gm_cell cells[MOST_PRICED_CELLS + 1] = {{move->dx, move->dy}};
    int32_t costs[MOST_PRICED_CELLS + 1] = {0}; /* from each to the end */
    size_t count = holds_disc(used, cells[0], radius);
    for (size_t i = 0; count && i < move->priced_count; i++) {
        cells[count] = move->priced[i];
        costs[count] = INT32_MAX;
        count += holds_disc(used, move->priced[i], radius);
    }
    for (size_t done = 0; done < count && costs[done] < INT32_MAX; done++) {
        gm_cell at = cells[done];
        if (!at.x && !at.y) return costs[done];
        for (size_t i = done + 1; i < count; i++) { /* and the nearest moves up to be the next */
            gm_cell cell = cells[i];
            int32_t step = core_move_cost(at.x - cell.x, at.y - cell.y, radius);
            int32_t cost = step ? gmi_min(costs[i], costs[done] + step) : costs[i];
            size_t place = cost < costs[done + 1] ? done + 1 : i;
            cells[i] = cells[place];
            costs[i] = costs[place];
            cells[place] = cell;
            costs[place] = cost;
        }
    }
    return 0;
}

/* The cells that a move uses go to scratch[0]. False if there is no memory. */
static bool gather_used(const gmi_graph *graph, const gm_move *move, gmi_shape scratch[2]) {
    const gm_allocator *allocator = graph->scene->allocator;
    const gm_cell origin = {0, 0};
    gmi_shape *used = &scratch[0];
    return gmi_shape_of_cells(allocator, used, move->clear, move->clear_count) &&
           gmi_shape_of_cells(allocator, &scratch[1], move->priced, move->priced_count) &&
           gmi_shape_join(allocator, used, &scratch[1], origin) &&
           gmi_shape_join(allocator, used, &graph->bodies[move->from].shape, origin) &&
           gmi_shape_join(allocator, used, &graph->bodies[move->to].shape,
                          (gm_cell){move->dx, move->dy});
}

/* Narrows *radius, to -1 at worst, until the move carries the disc along its chord. */
static void fit_disc(const gm_move *move, const gmi_shape *used, int32_t *radius) {
    int32_t steps = gmi_max(gmi_max(abs(move->dx), abs(move->dy)), 1);
    if (move->kind != GM_PLAIN || steps > LONGEST_CHORD) *radius = -1;
    for (int32_t i = 0; i <= steps && *radius >= 0; i++) {
        gm_cell at = chord_cell(move->dx, move->dy, i, steps);
        while (*radius >= 0 && !holds_disc(used, at, *radius)) --*radius;
    }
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

/* How a core follows the moves. A radius below 0 says that it cannot. */
typedef struct core_form {
    int32_t radius;
    double units;
    bool pays_terrain;
} core_form;

/* These two return false if there is no memory. */
static bool follow_chords(const gmi_graph *graph, gmi_shape scratch[2], core_form *form) {
    *form = (core_form){WIDEST_RADIUS, 0, false};
    const gm_move *move = NULL;
    for (size_t i = 0; form->radius >= 0 && (move = gm_piece_move(graph->net.piece, i)); i++) {
        if (!gather_used(graph, move, scratch)) return false;
        fit_disc(move, scratch, &form->radius);
    }
    if (form->radius >= 0) form->units = units_of_core(&graph->net, form->radius);
    return true;
}

static bool follow_centre_lines(const gmi_graph *graph, gmi_shape scratch[2], core_form *form) {
    const gmi_network *net = &graph->net;
    const gmi_terrain *terrain = &graph->scene->terrain;
    bool pays = net->price_count > 0;
    bool may = terrain->table_count == 1 && net->planes == net->poses;
    double least_terrain = pays ? terrain->spread.least : 1;
    *form = (core_form){may ? WIDEST_RADIUS : -1, INFINITY, pays};
    for (size_t i = 0; form->radius >= 0 && i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        const gm_move *move = gm_piece_move(net->piece, (size_t)edge->move);
        if (!edge->dx && !edge->dy) continue;
        if (move->kind != GM_PLAIN || move->flat || move->pricing != GM_PRICE_MAX ||
            move->priced_count > MOST_PRICED_CELLS) {
            form->radius = -1;
            break;
        }
        if (!gather_used(graph, move, scratch)) return false;
        int32_t cost = line_cost(move, scratch, form->radius);
        if (cost) {
            form->units = fmin(form->units, edge->least / (least_terrain * cost));
        } else { /* begin again, with a narrower disc */
            *form = (core_form){form->radius - 1, INFINITY, pays};
            i = SIZE_MAX;
        }
    }
    return true;
}

/* The core may go wherever the piece opens a cell, in any pose. */
static gm_status describe_core(gm_builder *builder, const gm_piece *piece, core_form form) {
    const int32_t radius = form.radius;
    const gm_cell centre = {0, 0};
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
        move.flat = !form.pays_terrain;
        move.pricing = form.pays_terrain ? GM_PRICE_MAX : GM_PRICE_LANDING;
        move.priced = form.pays_terrain ? &centre : NULL;
        move.priced_count = form.pays_terrain;
        if (move.cost > 0) status = gm_builder_add_move(builder, &move, NULL);
    }
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; status == GM_OK && (rule = gm_piece_terrain(piece, i)); i++)
        if (rule->cost != GM_WALL)
            status = gm_builder_add_terrain(
                builder,
                (gm_terrain_rule){rule->symbol, form.pays_terrain ? rule->cost : 1, GM_ANY_POSE},
                NULL);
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
    core_form form;
    core_form lines;
    bool fitted =
        follow_chords(graph, scratch, &form) && follow_centre_lines(graph, scratch, &lines);
    if (fitted && lines.radius >= 0 &&
        (lines.pays_terrain || (lines.radius > form.radius && lines.units >= form.units)))
        form = lines;
    for (int i = 0; i < 2; i++) gmi_release(allocator, scratch[i].items);
    if (!fitted || form.radius < 0) return fitted;
    core->units = form.units;
    if (core->units == 0 || isinf(core->units)) return true;

    gm_builder *builder = NULL;
    gm_status status = gm_builder_new("core", GM_SYMMETRY_NONE, allocator, &builder, NULL);
    if (status == GM_OK) status = describe_core(builder, graph->net.piece, form);
    if (status == GM_OK) status = gm_builder_finish(builder, &core->piece, NULL);
    gm_builder_free(builder);
    return status != GM_NO_MEMORY;
}
