/* headings.h: closes the four planes of a piece that steps as it faces and turns on the spot. Part
 * of body.h.
 *
 * Closing each plane alone would transpose it to and fro for every turn. Here the planes that step
 * sideways stay transposed, and only the lesser of each axis is transposed, for the other axis.
 * Their transposed sheets are made anew from their strips and from turns. Whatever else lowers
 * their sheets wakes their own closing ops, which leave the result in the strips. */

/* `opposites` is two headings, whose onward steps lead down the first sheet and up the second.
 * Where `strips` is given, the sheets are transposed ones, and what they held is ignored. */
KERNEL_INLINE void turn_and_step(const gmi_heading *opposites, lane_value *const *sheets,
                                 const lane_value *turning, const lane_value *weight_table,
                                 const lane_value *const *strips) {
    lane_value *first = sheets[0];
    lane_value *second = sheets[1];
    const lane_value *steps[2] = {weight_table + opposites[0].onward,
                                  weight_table + opposites[1].onward};
    const lane_value *turns[2] = {weight_table + opposites[0].turn,
                                  weight_table + opposites[1].turn};
    lane_row last[2] = {row_splat(UNREACHED), row_splat(UNREACHED)};
    UNROLLED_ROWS for (int row = 0; row < GMI_SIDE; row++) EACH_HALF {
        int at = (h ? GMI_SIDE - 1 - row : row) * GMI_SIDE;
        lane_value *stored = (h ? second : first) + at;
        lane_row best = row_add(row_load(turning + at), row_load(turns[h] + at));
        if (!strips)
            best = row_min(best, row_load(stored));
        else if (at == 0 || at == LAST_ROW)
            best = row_min(best, row_load(strips[h] + (at ? GMI_SIDE : 0)));
        else if (LANE_BITS == 32)
            best = row_min(best, row_splat(UNREACHED));
        last[h] = row ? row_min(best, row_add(last[h], row_load(steps[h] + at))) : best;
        row_store(stored, last[h]);
    }
    if (opposites[0].back)
        sweep_straight(first, weight_table, false, weight_table + opposites[0].back, true);
    if (opposites[1].back)
        sweep_straight(second, weight_table + opposites[1].back, true, weight_table, false);
}

/* Sets `lesser` to the lesser of two sheets. If `watching`, says whether that changed it. */
KERNEL_INLINE bool take_lesser(lane_value *lesser, const lane_value *first,
                               const lane_value *second, bool watching) {
    pair_changes changes = {0};
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += 2 * GMI_SIDE) {
        lane_pair best = pair_min(pair_load(first + at), pair_load(second + at));
        if (watching) note_changes(&changes, pair_load(lesser + at), best);
        pair_store(lesser + at, best);
    }
    return watching && any_changes(changes);
}

KERNEL_FUNCTION void close_headings(const gmi_program *program, lane_value *sheets,
                                    const lane_value *weight_table, lane_value *labels) {
    const gmi_heading *headings = program->headings;
    const gmi_plane *planes[4];
    for (int i = 0; i < 4; i++) planes[i] = &program->planes[headings[i].plane];
    lane_value *const upright[2] = {sheets + planes[0]->sheet, sheets + planes[1]->sheet};
    lane_value *const sideways[2] = {sheets + planes[2]->sheet, sheets + planes[3]->sheet};
    lane_value *const transposed[2] = {sheets + planes[2]->transposed,
                                       sheets + planes[3]->transposed};
    const lane_value *const strips[2] = {labels + planes[2]->strips, labels + planes[3]->strips};
    _Alignas(64) lane_value upright_least[GMI_SHEET];
    _Alignas(64) lane_value transposed_least[GMI_SHEET];
    _Alignas(64) lane_value turning[GMI_SHEET];

    take_lesser(turning, sideways[0], sideways[1], false);
    turn_and_step(headings, upright, turning, weight_table, NULL);
    take_lesser(upright_least, upright[0], upright[1], false);
    do {
        transpose_sheet(turning, upright_least);
        turn_and_step(headings + 2, transposed, turning, weight_table, strips);
        take_lesser(transposed_least, transposed[0], transposed[1], false);
        transpose_sheet(turning, transposed_least);
        turn_and_step(headings, upright, turning, weight_table, NULL);
    } while (take_lesser(upright_least, upright[0], upright[1], true));

    for (int i = 0; i < 2; i++) {
        transpose_sheet(turning, transposed[i]);
        take_lesser(sideways[i], sideways[i], turning, false);
        trade_strips(transposed[i], labels + planes[2 + i]->strips, 1, false);
    }
}
