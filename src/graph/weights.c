/* weights.c: what an edge weighs, as units and a price. */
#include "graph/lower.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PRICED_REACH = 64 }; /* a cell further off is loaded on its own */

static int32_t reach_of_cell(gm_cell at, gm_cell stride, int32_t count) {
    return gmi_max(abs(at.x) + count * abs(stride.x), abs(at.y) + count * abs(stride.y));
}

static void note_priced_cells(gmi_graph *graph, const gm_move *move, gm_cell start) {
    gm_rect *box = &graph->priced_box;
    for (size_t i = 0; i < move->priced_count; i++) {
        gm_cell cell = {start.x + move->priced[i].x, start.y + move->priced[i].y};
        int32_t reach = gmi_max(abs(cell.x), abs(cell.y));
        graph->reach = gmi_max(graph->reach, reach + 1);
        if (reach > MOST_PRICED_REACH) continue;
        gm_cell end = {gmi_max(box->x + box->width, cell.x + 1),
                       gmi_max(box->y + box->height, cell.y + 1)};
        gm_cell corner = {gmi_min(box->x, cell.x), gmi_min(box->y, cell.y)};
        *box = (gm_rect){corner.x, corner.y, end.x - corner.x, end.y - corner.y};
    }
}

/* The first move with the same priced cells, so that those which differ only in pose share. */
static int32_t first_priced_alike(const gmi_lowering *job) {
    const gm_move *move = job->move;
    for (size_t i = 0; i < job->graph->prices.count; i++) {
        int32_t index = job->graph->prices.items[i].priced_move;
        const gm_move *other =
            index == GMI_NONE ? NULL : gm_piece_move(job->graph->net.piece, (size_t)index);
        if (other && other->pricing == move->pricing && other->priced_count == move->priced_count &&
            !memcmp(other->priced, move->priced, move->priced_count * sizeof(gm_cell)))
            return index;
    }
    return job->index;
}

/* Gives a price its terrain. Returns how many cells' worth it may reach. */
static double price_terrain(gmi_lowering *job, gmi_leg leg, gm_cell start, gmi_price *price) {
    gmi_graph *graph = job->graph;
    const gm_move *move = job->move;
    if (move->priced_count) {
        price->priced_move = first_priced_alike(job);
        price->at = start;
        note_priced_cells(graph, move, start);
        return move->pricing == GM_PRICE_MEAN ? (double)move->priced_count : 1;
    }
    int32_t fit = graph->bodies[move->to].fit;
    for (price->pose = 0; graph->bodies[price->pose].fit != fit;) price->pose++;
    price->at = (gm_cell){start.x + leg.steps * move->dx, start.y + leg.steps * move->dy};
    if (price->fares > 1) price->stride = (gm_cell){-move->dx, -move->dy};
    graph->reach = gmi_max(graph->reach, reach_of_cell(price->at, price->stride, price->fares) +
                                             graph->predicates.list.items[fit].reach);
    return price->fares;
}

/* Gives a price its slope. Returns the most that this adds. */
static double price_slope(gmi_lowering *job, gmi_leg leg, gm_cell start, gmi_price *price) {
    gmi_graph *graph = job->graph;
    const gmi_scale *scale = &graph->net.scale;
    const gm_move *move = job->move;
    price->slope_move = job->index;
    price->slope_pose = leg.from < graph->net.poses ? leg.from : move->to;
    price->slope_steps = leg.steps;
    price->slope_at = start;
    graph->has_slopes = true;
    double per_height = scale->whole ? 1000 / (double)scale->height_factor : 1;
    double up = ceil(fmin(scale->most_gain, fmax(move->max_rise, 0)) * per_height + 1e-6);
    double down = ceil(fmin(scale->most_gain, fmax(-move->min_rise, 0)) * per_height + 1e-6);
    return leg.steps * fmax(up * gmi_scale_slope(scale, move->climb),
                            down * gmi_scale_slope(scale, move->descend));
}

static int32_t keep_price(gmi_graph *graph, const gmi_price *price) {
    for (size_t i = 0; i < graph->prices.count; i++)
        if (!memcmp(&graph->prices.items[i], price, sizeof *price)) return (int32_t)i;
    graph->predicates.failed |= !GMI_PUSH(graph->predicates.allocator, graph->prices, *price);
    return graph->net.price_count++;
}

void gmi_weigh_leg(gmi_lowering *job, gmi_leg leg, gm_cell start, bool lands, gmi_edge *edge) {
    gmi_graph *graph = job->graph;
    gmi_network *net = &graph->net;
    const gmi_scale *scale = &net->scale;
    const gm_move *move = job->move;
    gmi_price price = {.shift = job->rules->shift,
                       .pose = GMI_NONE,
                       .priced_move = GMI_NONE,
                       .fares = move->per_step ? leg.steps : lands,
                       .slope_move = GMI_NONE};
    bool pays_terrain = scale->priced && !move->flat && move->cost > 0 && price.fares;
    bool pays_slope = scale->most_gain > 0 && gmi_pays_slope(move) && leg.steps;
    double cells = pays_terrain ? price_terrain(job, leg, start, &price) : price.fares;
    double dearest = cells * (pays_terrain ? scale->most_price : 1);
    edge->is_root = gmi_scale_is_root(scale, move->cost);
    edge->units = price.fares ? gmi_fare_units(scale, move) : 0;
    edge->least = edge->units * cells * (pays_terrain ? scale->least_price : 1);
    if (pays_slope) {
        dearest = edge->units * dearest + price_slope(job, leg, start, &price);
        edge->units = 1;
    }
    graph->heaviest = fmax(graph->heaviest, edge->units * dearest);
    if (!pays_terrain && !pays_slope) {
        edge->units *= price.fares;
        return;
    }
    edge->price = keep_price(graph, &price);
    net->wide_prices |= !scale->whole || dearest > UINT16_MAX;
    net->short_prices = !net->wide_prices && (net->short_prices || dearest > UINT8_MAX);
}
