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

/* The row of a neighbour that a border leads into, in its sheet or in the transposed one. */
typedef struct cross_exit {
    int transposed, row;
    int32_t target; /* in its labels */
} cross_exit;

KERNEL_INLINE cross_exit exit_at_side(int side) {
    int transposed = side == 1 || side == 2;
    int row = side < 2 ? GMI_SIDE - 1 : 0;
    return (cross_exit){transposed, row,
                        transposed ? GMI_SHEET + (side == 1) * GMI_SIDE : row * GMI_SIDE};
}

KERNEL_INLINE const uint8_t *prices_at_exit(const gmi_tile *tile, cross_exit exit) {
    return (const uint8_t *)tile->prices + exit.transposed * GMI_SHEET + exit.row * GMI_SIDE;
}

/* The neighbours' rows can arrive from memory while the tile settles. */
KERNEL_INLINE void fetch_neighbours(const gmi_neighbour *neighbours, bool priced) {
    UNROLLED for (int side = 0; side < 4; side++) {
        cross_exit exit = exit_at_side(side);
        GMI_PREFETCH((const lane_value *)neighbours[side].labels + exit.target);
        GMI_PREFETCH(neighbours[side].tile->masks);
        if (priced) GMI_PREFETCH(prices_at_exit(neighbours[side].tile, exit));
    }
}

KERNEL_INLINE uint32_t visit_cross_as(gmi_tile *tile, gmi_neighbour *neighbours,
                                      const gmi_heuristic *heuristic, bool priced) {
    lane_row borders[4];
    fetch_neighbours(neighbours, priced);
    settle_cross(tile, priced, borders);
    int32_t corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    lane_row ways[2] = {ways_along(heuristic, 0, corner[0]), ways_along(heuristic, 1, corner[1])};
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        cross_exit exit = exit_at_side(side);
        const gmi_tile *next = neighbours[side].tile;
        lane_row weight = priced ? row_of_bytes(prices_at_exit(next, exit)) : row_splat(1);
        weight = row_open(weight, next->masks[exit.transposed * GMI_SIDE + exit.row]);
        lane_row fallen;
        woken |= (uint32_t)lower_exit_row((lane_value *)neighbours[side].labels + exit.target,
                                          row_add(borders[side], weight), &fallen)
                 << side;

        lane_value aside = way_across(heuristic, !exit.transposed,
                                      corner[!exit.transposed] + (exit.row ? -1 : GMI_SIDE));
        lane_row left =
            row_times(row_add(ways[exit.transposed], row_splat(aside)), heuristic->whole_pace);
        left = row_min(row_add(left, row_splat(heuristic->whole_base)),
                       row_splat(heuristic->whole_cap));
        for (int32_t i = 0; i < heuristic->landmark_count; i++) {
            const gmi_landmark *landmark = &heuristic->landmarks[i];
            lane_row at = row_load(gmi_potentials(landmark, next) + exit.target);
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
