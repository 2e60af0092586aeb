/* cross.h: a whole visit in registers, for a program that is a cross. Part of body.h. It gives the
 * labels and keys that the program would.
 *
 * Sides count north, west, east, south, so the opposite of one is 3 minus it. */

/* A program, and what is constant in one copy of the visit. */
typedef struct cross_form {
    const gmi_program *program;
    gmi_cross_kind kind;
    bool priced;
} cross_form;

KERNEL_INLINE const uint16_t *step_mask(cross_form form, const gmi_tile *tile, int side) {
    return tile->masks + (form.kind == GMI_CROSS_PLAIN ? 0 : form.program->cross.steps[side].mask);
}

KERNEL_INLINE const uint8_t *step_prices(cross_form form, const gmi_tile *tile, int side,
                                         int transposed) {
    int32_t price = form.kind == GMI_CROSS_PLAIN ? 0 : form.program->cross.steps[side].price;
    return (const uint8_t *)tile->prices + (2 * price + transposed) * GMI_SHEET;
}

KERNEL_INLINE int32_t strips_of_plane(cross_form form, int plane) {
    return form.kind == GMI_CROSS_OUTBOX ? form.program->planes[plane].strips : GMI_SHEET;
}

/* The folded weights of the step toward `side` in the first row of each pair, and of the opposite
 * step in the second. */
KERNEL_INLINE void fold_steps(lane_pair *weights, cross_form form, const gmi_tile *tile, int side) {
    bool transposed = side == 1 || side == 2;
    int other = form.kind == GMI_CROSS_UNEVEN ? 3 - side : side;
    EACH_PAIR {
        weights[q] = pair_splat(1);
        if (!form.priced) continue;
        weights[q] = pair_mirror(
            pair_of_bytes(step_prices(form, tile, side, transposed) + q * GMI_SIDE,
                          step_prices(form, tile, other, transposed) + LAST_ROW - q * GMI_SIDE));
        if (transposed) weights[q] = pair_cross(weights[q]);
    }
    open_halves(weights, step_mask(form, tile, side) + !transposed * GMI_SIDE,
                step_mask(form, tile, other) + !transposed * GMI_SIDE, transposed);
}

/* Leaves the tile's outer rows and columns in `borders`. */
KERNEL_INLINE void settle_cross(cross_form form, gmi_tile *tile, lane_row *borders) {
    lane_value *labels = tile->labels;
    lane_value *strips = labels + strips_of_plane(form, 0);
    bool uneven = form.kind == GMI_CROSS_UNEVEN;
    lane_pair weights[4][FOLDED_PAIRS];
    fold_steps(weights[0], form, tile, 0);
    if (uneven) {
        UNROLLED for (int side = 1; side < 4; side++) fold_steps(weights[side], form, tile, side);
    } else {
        transpose_pairs(weights[1], weights[0]);
    }

    lane_pair pairs[FOLDED_PAIRS];
    lane_pair sides = fold_rows(strips, strips + GMI_SIDE, true);
    fold_sheet(pairs, labels, false);
    close_pairs(pairs, &sides, (folded_steps){weights[uneven ? 3 : 0], weights[0], false},
                (folded_steps){weights[uneven ? 2 : 1], weights[1], false});
    unfold_sheet(labels, pairs);
    sides = unfold_rows(strips, strips + GMI_SIDE, sides, true);
    lane_pair ends = pair_mirror(pairs[0]);
    borders[0] = pair_half(ends, false);
    borders[1] = pair_half(sides, false);
    borders[2] = pair_half(sides, true);
    borders[3] = pair_half(ends, true);
}

/* What a row of the outbox has, after one step from the settled first plane. */
KERNEL_INLINE lane_row outbox_row(const gmi_weight *weight, const gmi_tile *tile, int row) {
    const lane_value *own = (const lane_value *)tile->labels + row * GMI_SIDE;
    lane_row from = row_min(row_shift(row_load(own), 1), row_shift(row_load(own), -1));
    if (row > 0) from = row_min(from, row_load(own - GMI_SIDE));
    if (row < GMI_SIDE - 1) from = row_min(from, row_load(own + GMI_SIDE));
    lane_row units = row_open(row_splat(units_of(weight)), tile->masks[weight->mask + row]);
    return row_min(row_load(own + GMI_SHEET), row_add(from, units));
}

/* Also leaves the sheet in the scratch, from where it is pushed into the next layer. */
KERNEL_INLINE void settle_outbox(const gmi_scratch *scratch, gmi_tile *tile) {
    const gmi_plane *plane = &scratch->program->planes[1];
    const gmi_weight weight = scratch->program->cross.outbox;
    lane_value *strips = (lane_value *)tile->labels + plane->strips;
    lane_pair pairs[FOLDED_PAIRS];
    EACH_PAIR pairs[q] = q ? pair_splat(UNREACHED) : fold_rows(strips, strips + GMI_SIDE, true);
    transpose_pairs(pairs, pairs);
    EACH_PAIR pairs[q] =
        pair_min(pairs[q], pair_mirror(pair_join(outbox_row(&weight, tile, q),
                                                 outbox_row(&weight, tile, GMI_SIDE - 1 - q))));
    unfold_sheet((lane_value *)tile->labels + GMI_SHEET, pairs);
    unfold_sheet((lane_value *)scratch->sheets + plane->sheet, pairs);
    transpose_pairs(pairs, pairs);
    unfold_rows(strips, strips + GMI_SIDE, pairs[0], true);
}

/* The row of a neighbour that a border leads into, in a plane's sheet or in the transposed one. */
typedef struct cross_exit {
    int transposed, row;
    int32_t target; /* in its labels */
} cross_exit;

KERNEL_INLINE cross_exit exit_at_side(cross_form form, int plane, int side) {
    int transposed = side == 1 || side == 2;
    int row = side < 2 ? GMI_SIDE - 1 : 0;
    return (cross_exit){transposed, row,
                        transposed ? strips_of_plane(form, plane) + (side == 1) * GMI_SIDE
                                   : plane * GMI_SHEET + row * GMI_SIDE};
}

KERNEL_INLINE const uint8_t *prices_at_exit(cross_form form, const gmi_tile *tile, int side) {
    cross_exit exit = exit_at_side(form, 0, side);
    return step_prices(form, tile, side, exit.transposed) + exit.row * GMI_SIDE;
}

/* The neighbours' rows can arrive from memory while the tile settles. */
KERNEL_INLINE void fetch_neighbours(cross_form form, const gmi_neighbour *neighbours) {
    UNROLLED for (int side = 0; side < 4; side++) {
        const lane_value *labels = neighbours[side].labels;
        GMI_PREFETCH(labels + exit_at_side(form, 0, side).target);
        GMI_PREFETCH(step_mask(form, neighbours[side].tile, side));
        if (form.priced) GMI_PREFETCH(prices_at_exit(form, neighbours[side].tile, side));
        if (form.kind != GMI_CROSS_OUTBOX) continue;
        GMI_PREFETCH(labels + exit_at_side(form, 1, side).target);
        GMI_PREFETCH(neighbours[side].tile->masks + form.program->cross.outbox.mask);
    }
}

/* Lowers a neighbour's rows from a border. `fallen` is as for lower_exit_row. */
KERNEL_INLINE bool push_border(cross_form form, lane_row border, const gmi_neighbour *next,
                               int side, lane_row *fallen) {
    cross_exit exit = exit_at_side(form, 0, side);
    int word = exit.transposed * GMI_SIDE + exit.row;
    lane_value *labels = next->labels;
    lane_row weight =
        form.priced ? row_of_bytes(prices_at_exit(form, next->tile, side)) : row_splat(1);
    weight = row_open(weight, step_mask(form, next->tile, side)[word]);
    bool fell = lower_exit_row(labels + exit.target, row_add(border, weight), fallen);
    if (form.kind != GMI_CROSS_OUTBOX) return fell;
    const gmi_weight *outbox = &form.program->cross.outbox;
    lane_row boxed;
    weight = row_open(row_splat(units_of(outbox)), next->tile->masks[outbox->mask + word]);
    fell |= lower_exit_row(labels + exit_at_side(form, 1, side).target, row_add(border, weight),
                           &boxed);
    *fallen = row_min(*fallen, boxed);
    return fell;
}

KERNEL_INLINE uint32_t visit_cross_as(const gmi_scratch *scratch, gmi_tile *tile,
                                      gmi_neighbour *neighbours, const gmi_heuristic *heuristic,
                                      gmi_cross_kind kind, bool priced) {
    cross_form form = {scratch->program, kind, priced};
    lane_row borders[4];
    fetch_neighbours(form, neighbours);
    settle_cross(form, tile, borders);
    if (kind == GMI_CROSS_OUTBOX) settle_outbox(scratch, tile);
    int32_t corner[2] = {tile->x * GMI_SIDE, tile->y * GMI_SIDE};
    lane_row ways[2] = {ways_along(heuristic, 0, corner[0]), ways_along(heuristic, 1, corner[1])};
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        cross_exit exit = exit_at_side(form, 0, side);
        const gmi_tile *next = neighbours[side].tile;
        lane_row fallen;
        woken |= (uint32_t)push_border(form, borders[side], &neighbours[side], side, &fallen)
                 << side;

        lane_value aside = way_across(heuristic, !exit.transposed,
                                      corner[!exit.transposed] + (exit.row ? -1 : GMI_SIDE));
        lane_row left =
            row_times(row_add(ways[exit.transposed], row_splat(aside)), heuristic->whole_pace);
        left = row_min(row_add(left, row_splat(heuristic->whole_base)),
                       row_splat(heuristic->whole_cap));
        left = left_by_landmarks(left, heuristic, next, exit.target);
        neighbours[side].key = row_least(row_add(fallen, left));
        neighbours[side].wakes = 0;
    }
    return woken;
}

KERNEL_FUNCTION uint32_t visit_cross(const gmi_scratch *scratch, gmi_tile *tile,
                                     gmi_neighbour *neighbours, const gmi_heuristic *heuristic) {
    const gmi_cross_steps *cross = &scratch->program->cross;
    assert(scratch->program->visit == GMI_VISIT_CROSS);
    if (cross->kind == GMI_CROSS_OUTBOX)
        return visit_cross_as(scratch, tile, neighbours, heuristic, GMI_CROSS_OUTBOX, false);
    if (cross->kind == GMI_CROSS_UNEVEN)
        return visit_cross_as(scratch, tile, neighbours, heuristic, GMI_CROSS_UNEVEN, true);
    return cross->steps[0].price < 0
               ? visit_cross_as(scratch, tile, neighbours, heuristic, GMI_CROSS_PLAIN, false)
               : visit_cross_as(scratch, tile, neighbours, heuristic, GMI_CROSS_PLAIN, true);
}
