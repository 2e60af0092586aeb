/* ops.h: the sweeps that close a plane, and blends. Each says whether a label fell. Part of body.h.
 *
 * A sweep runs down and up at once, since one chain alone would wait on its own latency. */

KERNEL_INLINE bool sweep_straight(lane_value *sheet, const lane_value *down, bool goes_down,
                                  const lane_value *up, bool goes_up) {
    bits_vector fell = {0};
    lane_row above = row_load(sheet);
    lane_row below = row_load(sheet + LAST_ROW);
    UNROLLED_ROWS for (int at = GMI_SIDE; at <= LAST_ROW; at += GMI_SIDE) {
        int back = LAST_ROW - at;
        if (goes_down) above = row_lower(sheet + at, row_add(above, row_load(down + at)), &fell);
        if (goes_up) below = row_lower(sheet + back, row_add(below, row_load(up + back)), &fell);
    }
    return V_ANY(fell);
}

KERNEL_INLINE lane_row king_step(lane_row from, const lane_value *straight, const lane_value *left,
                                 const lane_value *right) {
    lane_row aslant = row_min(row_add(row_shift(from, 1), row_load(left)),
                              row_add(row_shift(from, -1), row_load(right)));
    return row_min(row_add(from, row_load(straight)), aslant);
}

KERNEL_INLINE bool sweep_king(lane_value *sheet, const lane_value *weight_table,
                              const int32_t *weights) {
    const lane_value *way[6];
    for (int i = 0; i < 6; i++) way[i] = weight_table + weights[i];
    bits_vector fell = {0};
    lane_row above = row_load(sheet);
    lane_row below = row_load(sheet + LAST_ROW);
    for (int at = GMI_SIDE; at <= LAST_ROW; at += GMI_SIDE) {
        int back = LAST_ROW - at;
        above =
            row_lower(sheet + at, king_step(above, way[0] + at, way[2] + at, way[4] + at), &fell);
        below = row_lower(sheet + back,
                          king_step(below, way[1] + back, way[3] + back, way[5] + back), &fell);
    }
    return V_ANY(fell);
}

/* The leaps into the row after `from`. Those that cross two rows wait a turn in `waiting`. */
KERNEL_INLINE lane_row knight_step(lane_row from, lane_row *waiting, const lane_value *weight) {
    lane_row best = row_min(row_min(row_shift(from, 2), row_shift(from, -2)), *waiting);
    *waiting = row_min(row_shift(from, 1), row_shift(from, -1));
    return row_add(best, row_load(weight));
}

KERNEL_INLINE bool sweep_knight(lane_value *sheet, const lane_value *weight) {
    bits_vector fell = {0};
    lane_row above = row_load(sheet);
    lane_row below = row_load(sheet + LAST_ROW);
    lane_row falling = row_splat(UNREACHED);
    lane_row rising = falling;
    for (int at = GMI_SIDE; at <= LAST_ROW; at += GMI_SIDE) {
        int back = LAST_ROW - at;
        above = row_lower(sheet + at, knight_step(above, &falling, weight + at), &fell);
        below = row_lower(sheet + back, knight_step(below, &rising, weight + back), &fell);
    }
    return V_ANY(fell);
}

KERNEL_FUNCTION bool sweep_sheet(gmi_sweep kind, lane_value *sheet, const lane_value *weight_table,
                                 const int32_t *weights) {
    const lane_value *down = weight_table + weights[0];
    const lane_value *up = weight_table + weights[1];
    switch (kind) {
    case GMI_SWEEP_DOWN:
        return sweep_straight(sheet, down, true, up, false);
    case GMI_SWEEP_UP:
        return sweep_straight(sheet, down, false, up, true);
    case GMI_SWEEP_BOTH:
        return sweep_straight(sheet, down, true, up, true);
    case GMI_SWEEP_KING:
        return sweep_king(sheet, weight_table, weights);
    case GMI_SWEEP_KNIGHT:
        return sweep_knight(sheet, down);
    default:
        return false;
    }
}

/* Lowers a transposed sheet's outer rows to the tile's strips, or else the other way. */
KERNEL_INLINE bool trade_strips(lane_value *transposed, lane_value *strip, int32_t columns,
                                bool taking) {
    bits_vector fell = {0};
    for (int32_t i = 0; i < 2 * columns; i++, strip += GMI_SIDE) {
        lane_value *edge = transposed + (i % 2 ? LAST_ROW - i / 2 * GMI_SIDE : i / 2 * GMI_SIDE);
        if (taking)
            row_lower(edge, row_load(strip), &fell);
        else
            row_store(strip, row_load(edge));
    }
    return V_ANY(fell);
}

/* Sweeps a plane's sheet and its transposed sheet by turns, until both are quiet and equal. A
 * straight sweep leaves nothing for itself to do, and a knight's takes every leap either way round.
 */
KERNEL_INLINE bool close_plane(const gmi_op *op, const gmi_plane *plane, lane_value *sheets,
                               const lane_value *weight_table, lane_value *labels) {
    lane_value *sheet = sheets + plane->sheet;
    bool fell = sweep_sheet(op->sweeps[0], sheet, weight_table, op->weights);
    if (!plane->columns) return fell;
    lane_value *transposed = sheets + plane->transposed;
    transpose_sheet(transposed, sheet);
    bool fell_across = trade_strips(transposed, labels + plane->strips, plane->columns, true);
    fell_across |= sweep_sheet(op->sweeps[1], transposed, weight_table, op->across);
    bool any = fell || fell_across;
    while (fell_across || (fell && op->sweeps[0] == GMI_SWEEP_KING)) {
        if (fell_across) transpose_sheet(sheet, transposed);
        fell = sweep_sheet(op->sweeps[0], sheet, weight_table, op->weights);
        if (!fell) break;
        transpose_sheet(transposed, sheet);
        fell_across = sweep_sheet(op->sweeps[1], transposed, weight_table, op->across);
    }
    trade_strips(transposed, labels + plane->strips, plane->columns, false);
    return any;
}

/* A source is read at its offset. Lanes that wrap round from another row are barred, and the rows
 * around a sheet are unreached. */
KERNEL_INLINE bool blend_sheets(lane_value *sheets, const gmi_op *op,
                                const lane_value *weight_table, int count) {
    const lane_value *weights[2] = {weight_table + op->weights[0], weight_table + op->weights[1]};
    const lane_value *sources[4];
    lane_pair edges[4];
    UNROLLED for (int i = 0; i < count; i++) {
        sources[i] = sheets + op->sources[i];
        edges[i] = pair_open(pair_splat(0), op->lanes[i], op->lanes[i]);
    }
    lane_value *target = sheets + op->target;
    pair_changes changes = {0};
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += 2 * GMI_SIDE) {
        lane_pair old = pair_load(target + at);
        lane_pair best = old;
        UNROLLED for (int i = 0; i < count; i += 2) {
            lane_pair from = pair_bar(pair_load(sources[i] + at), edges[i]);
            if (count > 1)
                from = pair_min(from, pair_bar(pair_load(sources[i + 1] + at), edges[i + 1]));
            best = pair_min(best, pair_add(from, pair_load(weights[i / 2] + at)));
        }
        note_changes(&changes, old, best);
        pair_store(target + at, best);
    }
    return any_changes(changes);
}
