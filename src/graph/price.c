/* price.c: evaluates a price for 64x64 positions.
 *
 * A position where the edge is illegal may get any price that is in range: nothing reads it. */
#include "graph/windows.h"

GMI_INLINE void add_values(gmi_values into, gmi_values more, int32_t count) {
    if (into.narrow) {
        uint16_t *restrict to = into.first;
        const uint16_t *restrict from = more.first;
        for (int32_t i = 0; i < count; i++) to[i] = (uint16_t)(to[i] + from[i]);
    } else {
        double *restrict to = into.first;
        const double *restrict from = more.first;
        for (int32_t i = 0; i < count; i++) to[i] += from[i];
    }
}

static void sum_landings(const gmi_pricing *square, const gmi_price *price, gmi_layer layer,
                         gmi_values sums) {
    const gmi_graph *graph = square->graph;
    gmi_source source = {graph, graph->scene->terrain.table_of[price->pose], layer};
    gmi_values next = {gmi_scratch_square(graph, 1), sums.narrow};
    gm_cell corner = {square->corner.x + price->at.x, square->corner.y + price->at.y};
    for (int32_t i = 0; i < price->fares; i++) {
        gmi_highest_under(&source, price->pose, corner, i ? next : sums);
        if (i) add_values(sums, next, GMI_BLOCK_CELLS);
        corner = (gm_cell){corner.x + price->stride.x, corner.y + price->stride.y};
    }
}

static bool box_has(gm_rect box, gm_cell cell) {
    return (uint32_t)(cell.x - box.x) < (uint32_t)box.width &&
           (uint32_t)(cell.y - box.y) < (uint32_t)box.height;
}

/* The cells within the graph's `priced_box` are read from one window, which all prices share. */
static void join_priced_cells(gmi_pricing *square, const gmi_price *price, gmi_layer layer,
                              gmi_values joined) {
    const gmi_graph *graph = square->graph;
    const gm_move *move = gm_piece_move(graph->net.piece, (size_t)price->priced_move);
    gmi_source source = {graph, 0, layer};
    gm_rect box = graph->priced_box;
    gm_rect area = gmi_window_area(square->corner, box);
    gmi_values window = {gmi_scratch_square(graph, GMI_SQUARES), joined.narrow};
    if (!square->has_terrain || square->terrain_shift != price->shift)
        gmi_load_values(&source, area, window);
    square->has_terrain = true;
    square->terrain_shift = price->shift;
    memset(joined.first, 0, GMI_BLOCK_CELLS * (joined.narrow ? sizeof(uint16_t) : sizeof(double)));
    for (size_t i = 0; i < move->priced_count; i++) {
        gm_cell cell = {price->at.x + move->priced[i].x, price->at.y + move->priced[i].y};
        gmi_values from = {gmi_scratch_square(graph, 1), joined.narrow};
        size_t stride = GMI_BLOCK;
        if (box_has(box, cell)) {
            stride = (size_t)area.width;
            from = gmi_values_from(window,
                                   (size_t)(cell.y - box.y) * stride + (size_t)(cell.x - box.x));
        } else {
            gmi_load_values(&source,
                            gmi_window_area(square->corner, (gm_rect){cell.x, cell.y, 1, 1}), from);
        }
        for (size_t row = 0; row < GMI_BLOCK; row++) {
            gmi_values into = gmi_values_from(joined, row * GMI_BLOCK);
            if (move->pricing == GM_PRICE_MEAN)
                add_values(into, gmi_values_from(from, row * stride), GMI_BLOCK);
            else
                gmi_take_higher(into, into, gmi_values_from(from, row * stride), GMI_BLOCK);
        }
    }
}

/* Turns the terrain in `sums`, or the lack of any, into the whole weight of the edge. */
static void add_slopes(const gmi_pricing *square, const gmi_price *price, gmi_layer layer,
                       gmi_values sums) {
    const gmi_graph *graph = square->graph;
    const gmi_scale *scale = &graph->net.scale;
    const gm_move *move = gm_piece_move(graph->net.piece, (size_t)price->slope_move);
    bool has_terrain = price->pose != GMI_NONE || price->priced_move != GMI_NONE;
    double units = gmi_fare_units(scale, move);
    double *weights = gmi_scratch_square(graph, 1);
    for (int cell = 0; cell < GMI_BLOCK_CELLS; cell++)
        weights[cell] = units * (!has_terrain  ? price->fares
                                 : sums.narrow ? ((const uint16_t *)sums.first)[cell]
                                               : ((const double *)sums.first)[cell]);
    double up = gmi_scale_slope(scale, move->climb);
    double down = gmi_scale_slope(scale, move->descend);
    double per_height = scale->whole ? 1000 / (double)scale->height_factor : 1;
    /* Adding and taking away this much rounds to a whole number. */
    double rounding = scale->whole ? 0x1.8p52 : 0;
    gm_cell corner = {square->corner.x + price->slope_at.x, square->corner.y + price->slope_at.y};
    for (int32_t step = 0; step < price->slope_steps; step++) {
        const double *gains =
            gmi_step_gains(graph, move, step ? move->to : price->slope_pose, layer, corner);
        for (int cell = 0; cell < GMI_BLOCK_CELLS; cell++) {
            double gain = (gains[cell] * per_height + rounding) - rounding;
            double climbing = gain * up;
            double descending = -gain * down;
            weights[cell] += climbing > descending ? climbing : descending;
        }
        corner = (gm_cell){corner.x + move->dx, corner.y + move->dy};
    }
    double most = graph->heaviest;
    if (sums.narrow && most > UINT16_MAX) most = UINT16_MAX;
    for (int cell = 0; cell < GMI_BLOCK_CELLS; cell++)
        weights[cell] = weights[cell] < most ? weights[cell] : most;
    if (!sums.narrow) memcpy(sums.first, weights, GMI_BLOCK_CELLS * sizeof *weights);
    for (int cell = 0; sums.narrow && cell < GMI_BLOCK_CELLS; cell++)
        ((uint16_t *)sums.first)[cell] = (uint16_t)(int32_t)weights[cell];
}

const void *gmi_price_rows(gmi_pricing *square, int32_t index) {
    const gmi_graph *graph = square->graph;
    const gmi_price *price = &graph->prices.items[index];
    gmi_values sums = {gmi_scratch_square(graph, 0), !graph->net.wide_prices};
    gmi_layer layer = square->layer;
    if (!gmi_scene_shift(graph->scene, price->shift, &layer))
        return memset(sums.first, 0, GMI_BLOCK_CELLS * gmi_price_size(&graph->net));
    if (price->pose != GMI_NONE) sum_landings(square, price, layer, sums);
    if (price->priced_move != GMI_NONE) join_priced_cells(square, price, layer, sums);
    if (price->slope_move != GMI_NONE) add_slopes(square, price, layer, sums);
    if (gmi_price_size(&graph->net) > 1) return sums.first;
    const uint16_t *restrict narrow = sums.first;
    uint8_t *restrict bytes = (uint8_t *)gmi_scratch_square(graph, 1);
    for (int cell = 0; cell < GMI_BLOCK_CELLS; cell++) bytes[cell] = (uint8_t)narrow[cell];
    return bytes;
}
