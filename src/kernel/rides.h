/* rides.h: closes a piece's one pose under its straight steps, rides and slides together. Part of
 * body.h.
 *
 * Separate ops would take a round for each landing. Here a pass down a sheet carries the ride's
 * transient plane along in a register, and lands it on the way:
 *
 *     riding[row] = min(riding[row - 1] + within, resting[row - 1] + enter)
 *     resting[row] = min(resting[row], resting[row - 1] + step, riding[row] + land) */

/* `opposites` leads down the sheet and up it. `entries` are the rows where each ride comes into the
 * tile, and `leaving` are given those where it goes out. */
KERNEL_FUNCTION bool ride_both_ways(lane_value *sheet, const gmi_ride *opposites,
                                    const lane_value *weight_table,
                                    const lane_value *const *entries, lane_value *const *leaving) {
    bits_vector fell = {0};
    lane_row riding[2];
    lane_row resting[2];
    const lane_value *enter[2], *within[2], *land[2], *step[2];
    EACH_HALF {
        int at = h ? LAST_ROW : 0;
        enter[h] = weight_table + opposites[h].enter;
        within[h] = weight_table + opposites[h].within;
        land[h] = weight_table + opposites[h].land;
        step[h] = weight_table + opposites[h].step;
        riding[h] = row_load(entries[h]);
        resting[h] = row_lower(sheet + at, row_add(riding[h], row_load(land[h] + at)), &fell);
    }
    UNROLLED_ROWS for (int row = 1; row < GMI_SIDE; row++) EACH_HALF {
        int at = (h ? GMI_SIDE - 1 - row : row) * GMI_SIDE;
        riding[h] = row_min(row_add(riding[h], row_load(within[h] + at)),
                            row_add(resting[h], row_load(enter[h] + at)));
        if (LANE_BITS == 32) riding[h] = row_min(riding[h], row_splat(UNREACHED));
        lane_row best = row_min(row_add(resting[h], row_load(step[h] + at)),
                                row_add(riding[h], row_load(land[h] + at)));
        resting[h] = row_lower(sheet + at, best, &fell);
    }
    EACH_HALF row_store(leaving[h], riding[h]);
    return V_ANY(fell);
}

/* The planes of sideways rides get only the last row of their transposed sheets, which is all that
 * exits read; those of the others likewise. */
KERNEL_FUNCTION bool close_rides(const gmi_program *program, lane_value *sheets,
                                 const lane_value *weight_table, lane_value *labels) {
    const gmi_ride *rides = program->rides;
    const gmi_plane *pose = program->planes;
    const lane_value *entries[GMI_HEADINGS];
    lane_value *leaving[GMI_HEADINGS];
    for (int i = 0; i < GMI_HEADINGS; i++) {
        const gmi_plane *plane = &program->planes[rides[i].plane];
        entries[i] = labels + (i < 2 ? plane->entry : plane->strips + i % 2 * GMI_SIDE);
        leaving[i] = sheets + (i < 2 ? plane->sheet : plane->transposed) + (i % 2 ? 0 : LAST_ROW);
    }
    lane_value *upright = sheets + pose->sheet;
    lane_value *transposed = sheets + pose->transposed;
    bool fell = ride_both_ways(upright, rides, weight_table, entries, leaving);
    transpose_sheet(transposed, upright);
    bool fell_across = trade_strips(transposed, labels + pose->strips, pose->columns, true);
    fell_across |= ride_both_ways(transposed, rides + 2, weight_table, entries + 2, leaving + 2);
    bool any = fell || fell_across;
    while (fell || fell_across) {
        if (fell_across) transpose_sheet(upright, transposed);
        fell = ride_both_ways(upright, rides, weight_table, entries, leaving);
        if (fell) transpose_sheet(transposed, upright);
        if (fell || fell_across)
            fell_across =
                ride_both_ways(transposed, rides + 2, weight_table, entries + 2, leaving + 2);
    }
    trade_strips(transposed, labels + pose->strips, pose->columns, false);
    return any;
}
