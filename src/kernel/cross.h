/* cross.h: a whole visit in registers, for a piece of one plane that steps in four directions at
 * one weight. Part of body.h. It gives the labels and keys that the program would. */

KERNEL_INLINE lane_quad fold_rows(const lane_value *first, const lane_value *second) {
    return quad_mirror(quad_join(row_load(first), row_load(second)));
}

KERNEL_INLINE void flip_quads(lane_quad *to, const lane_quad *from) {
    lane_quad zipped[FOLDED_QUADS];
    UNROLLED for (int round = 0; round < 3; round++, from = to) {
        UNROLLED for (int i = 0; i < FOLDED_QUADS; i++) zipped[i] =
            quad_zip(from[i / 2], from[i / 2 + FOLDED_QUADS / 2], i % 2);
        UNROLLED for (int i = 0; i < FOLDED_QUADS; i++) to[i] = zipped[i];
    }
}

/* Inward from both sides, across the middle, and outward. Says whether a label fell. */
KERNEL_INLINE bool sweep_quads(lane_quad *quads, const lane_quad *weights, bool flipped) {
    enum { MIDDLE = FOLDED_QUADS - 1 };
    lane_quad before[FOLDED_QUADS];
    UNROLLED for (int i = 0; i <= MIDDLE; i++) before[i] = quads[i];
    UNROLLED for (int i = 1; i <= MIDDLE; i++) quads[i] =
        quad_step(quads[i], quads[i - 1], weights[i]);
    quads[MIDDLE] = quad_step(quads[MIDDLE], quad_swap(quads[MIDDLE], flipped), weights[MIDDLE]);
    UNROLLED for (int i = MIDDLE - 1; i >= 0; i--) quads[i] =
        quad_step(quads[i], quads[i + 1], weights[i]);
    return quads_differ(before, quads);
}

KERNEL_INLINE void fold_weights(lane_quad *weights, const gmi_tile *tile, lane_value units,
                                bool priced) {
    lane_quad columns = fold_rows(tile->masks + GMI_SIDE, tile->masks + GMI_SIDE);
    const uint8_t *prices = tile->prices;
    UNROLLED for (int i = 0; i < FOLDED_QUADS; i++) {
        lane_quad each = priced
                             ? quad_mirror(quad_of_prices(prices + i * GMI_SIDE,
                                                          prices + LAST_ROW - i * GMI_SIDE, units))
                             : quad_join(row_splat(units), row_splat(units));
        lane_quad bit = quad_join(row_splat((lane_value)(1 << i)), row_splat(0x8000 >> i));
        weights[i] = quad_bar(each, columns, bit);
    }
}

/* Leaves the tile's first and last rows and columns in `borders`: north, west, east, south. */
KERNEL_INLINE void settle_cross(gmi_tile *tile, lane_value units, bool priced, lane_row *borders) {
    lane_value *labels = tile->labels;
    lane_value *last_column = labels + GMI_SHEET;
    lane_value *first_column = last_column + GMI_SIDE;
    lane_quad weights[2][FOLDED_QUADS];
    lane_quad quads[FOLDED_QUADS];
    UNROLLED for (int i = 0; i < FOLDED_QUADS; i++) quads[i] =
        fold_rows(labels + i * GMI_SIDE, labels + LAST_ROW - i * GMI_SIDE);
    fold_weights(weights[0], tile, units, priced);
    flip_quads(weights[1], weights[0]);

    lane_quad sides = quad_cross(fold_rows(first_column, last_column));
    sweep_quads(quads, weights[0], false);
    flip_quads(quads, quads);
    quads[0] = quad_step(quads[0], sides, quad_join(row_splat(0), row_splat(0)));
    sweep_quads(quads, weights[1], true);
    for (bool fell = true;;) {
        sides = quads[0];
        flip_quads(quads, quads);
        if (!fell || !sweep_quads(quads, weights[0], false)) break;
        flip_quads(quads, quads);
        fell = sweep_quads(quads, weights[1], true);
    }

    UNROLLED for (int i = FOLDED_QUADS - 1; i >= 0; i--) {
        lane_quad rows = quad_mirror(quads[i]);
        row_store(labels + i * GMI_SIDE, borders[0] = quad_half(rows, false));
        row_store(labels + LAST_ROW - i * GMI_SIDE, borders[3] = quad_half(rows, true));
    }
    sides = quad_mirror(quad_cross(sides));
    row_store(first_column, borders[1] = quad_half(sides, false));
    row_store(last_column, borders[2] = quad_half(sides, true));
}

KERNEL_INLINE lane_row row_subtract(lane_row a, lane_row b) {
    EACH_PART a.part[p] = (lane_vector)V_SUBTRACT_16(a.part[p], b.part[p]);
    return a;
}

KERNEL_INLINE lane_value row_least(lane_row row) {
#ifdef V_LEAST_16
    return V_LEAST_16(row.part[0]);
#else
    lane_vector least = (lane_vector)V_MIN_16(row.part[0], row.part[1]);
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 8));
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 4));
    least = (lane_vector)V_MIN_16(least, (lane_vector)V_SKIP(least, least, 2));
    return least[0];
#endif
}

/* The way from each of 16 positions to the estimate's box, along one axis. */
KERNEL_INLINE lane_row ways_along(const gmi_estimate *estimate, int axis, int32_t first) {
    static const lane_value steps[GMI_SIDE] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    lane_row at = row_add(row_splat((lane_value)first), row_load(steps));
    return row_add(row_subtract(row_splat(estimate->whole_low[axis]), at),
                   row_subtract(at, row_splat(estimate->whole_high[axis])));
}

KERNEL_INLINE lane_value way_across(const gmi_estimate *estimate, int axis, int32_t at) {
    return (lane_value)gmi_max(
        gmi_max(estimate->whole_low[axis] - at, at - estimate->whole_high[axis]), 0);
}

KERNEL_INLINE uint32_t visit_cross_as(const gmi_scratch *scratch, gmi_tile *tile,
                                      gmi_neighbour *neighbours, const gmi_estimate *estimate,
                                      bool priced) {
    lane_value units = units_of(scratch->program->weights);
    lane_row borders[4];
    settle_cross(tile, units, priced, borders);
    int32_t corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    lane_row ways[2] = {ways_along(estimate, 0, corner[0]), ways_along(estimate, 1, corner[1])};
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        int flipped = side == 1 || side == 2;
        int row = side < 2 ? GMI_SIDE - 1 : 0;
        int32_t target = flipped ? GMI_SHEET + (side - 1) * GMI_SIDE : row * GMI_SIDE;
        const gmi_tile *next = neighbours[side].tile;
        lane_row weight = row_splat(units);
        if (priced) {
            const uint8_t *prices = (const uint8_t *)next->prices + flipped * GMI_SHEET;
            weight = row_times(row_of_bytes(prices + row * GMI_SIDE), units);
        }
        weight = row_open(weight, next->masks[flipped * GMI_SIDE + row]);
        lane_row fallen;
        woken |= (uint32_t)lower_gate((lane_value *)neighbours[side].labels + target,
                                      row_add(borders[side], weight), &fallen)
                 << side;

        lane_value aside = way_across(estimate, !flipped, corner[!flipped] + (row ? -1 : GMI_SIDE));
        lane_row left = row_times(row_add(ways[flipped], row_splat(aside)), estimate->whole_pace);
        for (int32_t i = 0; i < estimate->landmark_count; i++) {
            const gmi_landmark *landmark = &estimate->landmarks[i];
            lane_row bound = row_subtract(row_splat(landmark->at_goal),
                                          row_load(gmi_potentials(landmark, next) + target));
            left = row_add(row_subtract(bound, left), left);
        }
        neighbours[side].key = row_least(row_add(fallen, left));
    }
    return woken;
}

KERNEL_FUNCTION uint32_t visit_cross(const gmi_scratch *scratch, gmi_tile *tile,
                                     gmi_neighbour *neighbours, const gmi_estimate *estimate) {
    return scratch->program->weights->price < 0
               ? visit_cross_as(scratch, tile, neighbours, estimate, false)
               : visit_cross_as(scratch, tile, neighbours, estimate, true);
}
