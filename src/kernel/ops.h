/* ops.h: sweeps and blends over one sheet. Each says whether a label fell. Part of body.h.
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

KERNEL_FUNCTION bool sweep_king(lane_value *sheet, const lane_value *bank, const int32_t *weights) {
    const lane_value *way[6];
    for (int i = 0; i < 6; i++) way[i] = bank + weights[i];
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

/* `waiting` holds the leaps from the row before `from`, and is given those from `from`. */
KERNEL_INLINE lane_row knight_step(lane_row from, lane_row *waiting, const lane_value *weight) {
    lane_row best = row_min(row_min(row_shift(from, 2), row_shift(from, -2)), *waiting);
    *waiting = row_min(row_shift(from, 1), row_shift(from, -1));
    return row_add(best, row_load(weight));
}

KERNEL_FUNCTION bool sweep_knight(lane_value *sheet, const lane_value *weight) {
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

/* A source is read at its offset. Lanes that wrap round from another row are barred, and the rows
 * around a sheet are unreached. */
KERNEL_INLINE bool blend_sheets(lane_value *sheets, const gmi_op *op, const lane_value *weight,
                                int count) {
    const lane_value *sources[4];
    lane_row edges[4];
    UNROLLED for (int i = 0; i < count; i++) {
        sources[i] = sheets + op->sources[i];
        edges[i] = row_barrier(op->lanes[i]);
    }
    lane_value *target = sheets + op->target;
    bits_vector fell = {0};
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += GMI_SIDE) {
        lane_row best = row_bar(row_load(sources[0] + at), edges[0]);
        UNROLLED for (int i = 1; i < count; i++) best =
            row_min(best, row_bar(row_load(sources[i] + at), edges[i]));
        row_lower(target + at, row_add(best, row_load(weight + at)), &fell);
    }
    return V_ANY(fell);
}
