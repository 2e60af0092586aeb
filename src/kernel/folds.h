/* folds.h: closes a sheet of 16-bit labels under straight steps, in registers. Part of body.h.
 *
 * Steps along a column are cheap, as they go from one vector to the next. Steps along a row need
 * the sheet transposed, and a vector unit shuffles quickly only within 128 bits, which is 8 labels.
 * So the sheet is folded along both its centre lines, which lays its four quarters on each other:
 *
 *      x 0 .. 7   8 .. 15               a        b        c        d
 *   y 0 +--------+--------+          +--------+--------+--------+--------+
 *       | a  --> | <--  b |  pair 0  | row 0  | row 0  | row 15 | row 15 |
 *     7 | v      |      v |          |  ...   |  ...   |  ...   |  ...   |
 *       +--------+--------+  pair 7  | row 7  | row 7  | row 8  | row 8  |
 *     8 | ^      |      ^ |          +--------+--------+--------+--------+
 *    15 | c  --> | <--  d |           x 0..7   x 15..8  x 0..7   x 15..8
 *       +--------+--------+
 *
 * Each quarter runs from its corner of the tile to the centre. Transposing the four 8x8 squares in
 * place turns pair i into the columns i and 15 - i, and no label leaves its 128 bits. A sweep goes
 * from pair 0 to pair 7, which is inward from two opposite sides, crosses the centre line, and goes
 * back out. */

KERNEL_INLINE lane_pair fold_rows(const lane_value *first, const lane_value *second,
                                  bool transposed) {
    lane_pair pair = pair_mirror(pair_join(row_load(first), row_load(second)));
    return transposed ? pair_cross(pair) : pair;
}

KERNEL_INLINE lane_pair unfold_rows(lane_value *first, lane_value *second, lane_pair pair,
                                    bool transposed) {
    pair = pair_mirror(transposed ? pair_cross(pair) : pair);
    row_store(first, pair_half(pair, false));
    row_store(second, pair_half(pair, true));
    return pair;
}

KERNEL_INLINE void fold_sheet(lane_pair *pairs, const lane_value *sheet, bool transposed) {
    EACH_PAIR pairs[q] =
        fold_rows(sheet + q * GMI_SIDE, sheet + LAST_ROW - q * GMI_SIDE, transposed);
}

KERNEL_INLINE void unfold_sheet(lane_value *sheet, const lane_pair *pairs) {
    EACH_PAIR unfold_rows(sheet + q * GMI_SIDE, sheet + LAST_ROW - q * GMI_SIDE, pairs[q], false);
}

/* Bars folded weights by two masks: one for the first row of each pair, and one for the second.
 * They are given the other way round, a word for each lane. */
KERNEL_INLINE void open_halves(lane_pair *weights, const uint16_t *first, const uint16_t *second,
                               bool transposed) {
    lane_pair bits = fold_rows(first, second, transposed);
    EACH_PAIR weights[q] =
        pair_open_where(weights[q], bits, pair_load(gmi_folded_bits[transposed][q]));
}

KERNEL_INLINE void open_folded(lane_pair *weights, const uint16_t *across, bool transposed) {
    open_halves(weights, across, across, transposed);
}

/* Folded weights: of the steps toward the centre line, and of those away from it. */
typedef struct folded_steps {
    const lane_pair *onward, *back;
    bool by_side; /* a constant: they are of the steps rightward and leftward instead */
} folded_steps;

KERNEL_INLINE void step_pair(lane_pair *pairs, int to, lane_pair from, folded_steps steps,
                             bool inward) {
    lane_pair weight = !steps.by_side ? (inward ? steps.onward : steps.back)[to]
                       : inward       ? pair_pick(steps.onward[to], steps.back[to])
                                      : pair_pick(steps.back[to], steps.onward[to]);
    pairs[to] = pair_min(pairs[to], pair_add(from, weight));
}

/* Inward from both sides, across the middle, and outward. */
KERNEL_INLINE void sweep_pairs(lane_pair *pairs, folded_steps steps, bool transposed) {
    enum { MIDDLE = FOLDED_PAIRS - 1 };
    UNROLLED for (int q = 1; q <= MIDDLE; q++) step_pair(pairs, q, pairs[q - 1], steps, true);
    step_pair(pairs, MIDDLE, pair_swap(pairs[MIDDLE], transposed), steps, false);
    UNROLLED for (int q = MIDDLE - 1; q >= 0; q--) step_pair(pairs, q, pairs[q + 1], steps, false);
}

/* Whether a sweep of the rows would lower a label. Unlike that sweep, this has no long chain. */
KERNEL_INLINE bool would_fall(const lane_pair *pairs, folded_steps steps) {
    lane_pair excess = pair_splat(0);
    EACH_PAIR {
        lane_pair inner = q + 1 < FOLDED_PAIRS ? pairs[q + 1] : pair_swap(pairs[q], false);
        bool alike = steps.onward == steps.back;
        lane_pair best =
            pair_add(q && alike ? pair_min(pairs[q - 1], inner) : inner, steps.back[q]);
        if (q && !alike) best = pair_min(best, pair_add(pairs[q - 1], steps.onward[q]));
        excess = pair_add(excess, pair_subtract(pairs[q], best));
    }
    pair_changes changes = {0};
    note_changes(&changes, pair_splat(0), excess);
    return any_changes(changes);
}

/* Sweeps the rows and then the columns, taking in the outermost strips on the way. Leaves the first
 * and last column in `sides`. */
KERNEL_INLINE void sweep_both_ways(lane_pair *pairs, lane_pair *sides, folded_steps down,
                                   folded_steps across) {
    if (down.onward) sweep_pairs(pairs, down, false);
    transpose_pairs(pairs, pairs);
    pairs[0] = pair_min(pairs[0], *sides);
    sweep_pairs(pairs, across, true);
    *sides = pairs[0];
    transpose_pairs(pairs, pairs);
}

/* The same, until the sheet is quiet. */
KERNEL_INLINE void close_pairs(lane_pair *pairs, lane_pair *sides, folded_steps down,
                               folded_steps across) {
    do {
        sweep_both_ways(pairs, sides, down, across);
    } while (down.onward && would_fall(pairs, down));
}

KERNEL_INLINE bool close_folded_as(const gmi_op *op, const gmi_plane *plane, lane_value *sheets,
                                   const lane_value *weight_table, lane_value *labels, bool both) {
    const lane_pair *down = both ? (const lane_pair *)(weight_table + op->weights[0]) : NULL;
    folded_steps across = {(const lane_pair *)(weight_table + op->across[0]),
                           (const lane_pair *)(weight_table + op->across[!both]), !both};
    assert(plane->columns == 1);
    lane_value *strips = labels + plane->strips;
    lane_pair sides = fold_rows(strips, strips + GMI_SIDE, true);
    lane_pair pairs[FOLDED_PAIRS];
    fold_sheet(pairs, sheets + plane->sheet, false);
    close_pairs(pairs, &sides, (folded_steps){down, down, false}, across);
    pair_changes changes = {0};
    EACH_PAIR {
        lane_value *first = sheets + plane->sheet + q * GMI_SIDE;
        lane_value *second = sheets + plane->sheet + LAST_ROW - q * GMI_SIDE;
        lane_pair old = pair_join(row_load(first), row_load(second));
        note_changes(&changes, old, unfold_rows(first, second, pairs[q], false));
    }
    unfold_rows(sheets + plane->transposed, sheets + plane->transposed + LAST_ROW, sides, true);
    unfold_rows(strips, strips + GMI_SIDE, sides, true);
    return any_changes(changes);
}

KERNEL_FUNCTION bool close_folded(const gmi_op *op, const gmi_plane *plane, lane_value *sheets,
                                  const lane_value *weight_table, lane_value *labels) {
    return op->sweeps[0] == GMI_SWEEP_NONE
               ? close_folded_as(op, plane, sheets, weight_table, labels, false)
               : close_folded_as(op, plane, sheets, weight_table, labels, true);
}
