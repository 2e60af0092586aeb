/* cross.h: a whole visit in registers, for a piece of one plane that steps in four directions at
 * one unit, times the price. Part of body.h. It gives the labels and keys that the program would.
 */

/* Leaves the tile's outer rows and columns in `borders`: north, west, east, south. */
KERNEL_INLINE void settle_cross(gmi_tile *tile, bool priced, lane_row *borders) {
    lane_value *labels = tile->labels;
    lane_value *strips = labels + GMI_SHEET;
    const uint8_t *prices = tile->prices;
    lane_pair weights[2][FOLDED_PAIRS];
    EACH_PAIR weights[0][q] =
        priced ? pair_mirror(pair_of_bytes(prices + q * GMI_SIDE, prices + LAST_ROW - q * GMI_SIDE))
               : pair_splat(1);
    open_folded(weights[0], tile->masks + GMI_SIDE, false);
    transpose_pairs(weights[1], weights[0]);

    lane_pair pairs[FOLDED_PAIRS];
    lane_pair sides = fold_rows(strips, strips + GMI_SIDE, true);
    fold_sheet(pairs, labels, false);
    close_pairs(pairs, &sides, weights[0], (folded_steps){weights[1], weights[1], true});
    unfold_sheet(labels, pairs);
    sides = unfold_rows(strips, strips + GMI_SIDE, sides, true);
    lane_pair ends = pair_mirror(pairs[0]);
    borders[0] = pair_half(ends, false);
    borders[1] = pair_half(sides, false);
    borders[2] = pair_half(sides, true);
    borders[3] = pair_half(ends, true);
}

KERNEL_INLINE uint32_t visit_cross_as(gmi_tile *tile, gmi_neighbour *neighbours,
                                      const gmi_heuristic *heuristic, bool priced) {
    lane_row borders[4];
    settle_cross(tile, priced, borders);
    int32_t corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    lane_row ways[2] = {ways_along(heuristic, 0, corner[0]), ways_along(heuristic, 1, corner[1])};
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        int transposed = side == 1 || side == 2;
        int row = side < 2 ? GMI_SIDE - 1 : 0;
        int32_t target = transposed ? GMI_SHEET + (side == 1) * GMI_SIDE : row * GMI_SIDE;
        const gmi_tile *next = neighbours[side].tile;
        lane_row weight = row_splat(1);
        if (priced) {
            const uint8_t *prices = (const uint8_t *)next->prices + transposed * GMI_SHEET;
            weight = row_of_bytes(prices + row * GMI_SIDE);
        }
        weight = row_open(weight, next->masks[transposed * GMI_SIDE + row]);
        lane_row fallen;
        woken |= (uint32_t)lower_exit_row((lane_value *)neighbours[side].labels + target,
                                          row_add(borders[side], weight), &fallen)
                 << side;

        lane_value aside =
            way_across(heuristic, !transposed, corner[!transposed] + (row ? -1 : GMI_SIDE));
        lane_row left =
            row_times(row_add(ways[transposed], row_splat(aside)), heuristic->whole_pace);
        left = row_min(row_add(left, row_splat(heuristic->whole_base)),
                       row_splat(heuristic->whole_cap));
        for (int32_t i = 0; i < heuristic->landmark_count; i++) {
            const gmi_landmark *landmark = &heuristic->landmarks[i];
            lane_row at = row_load(gmi_potentials(landmark, next) + target);
            lane_row bound = row_outside(at, landmark->low, landmark->high);
            left = row_add(row_subtract(bound, left), left);
        }
        neighbours[side].key = row_least(row_add(fallen, left));
        neighbours[side].wakes = 0;
    }
    return woken;
}

KERNEL_FUNCTION uint32_t visit_cross(const gmi_scratch *scratch, gmi_tile *tile,
                                     gmi_neighbour *neighbours, const gmi_heuristic *heuristic) {
    assert(scratch->program->is_cross);
    return scratch->program->weights->price < 0 ? visit_cross_as(tile, neighbours, heuristic, false)
                                                : visit_cross_as(tile, neighbours, heuristic, true);
}
