/* knight.h: a whole visit for a program that is a knight. Part of body.h. It gives the labels and
 * keys that the program would.
 *
 * A tile's `pending` only says whether its sheet has changed, and not just its strips. */

/* Leaves the transposed sheet in `transposed`. */
KERNEL_INLINE void settle_knight(gmi_tile *tile, lane_value *transposed) {
    lane_value *sheet = tile->labels;
    _Alignas(64) lane_value weights[2][GMI_SHEET];
    EACH_HALF spread_columns(weights[h], tile->masks + !h * GMI_SIDE, 1);
    if (tile->pending) sweep_knight(sheet, weights[0]);
    tile->pending = 0;
    transpose_sheet(transposed, sheet);
    bool fell = trade_strips(transposed, sheet + GMI_SHEET, 2, true);
    while (sweep_knight(transposed, weights[1]) || fell) {
        transpose_sheet(sheet, transposed);
        if (!sweep_knight(sheet, weights[0])) break;
        transpose_sheet(transposed, sheet);
        fell = false;
    }
    trade_strips(transposed, sheet + GMI_SHEET, 2, false);
}

/* What is left from a row, which begins at x, y and runs along an axis. */
KERNEL_INLINE lane_row knight_left(const half_box *box, int32_t x, int32_t y, int axis) {
    lane_row across = halves_to_box(box, 0, 2 * x, axis == 0);
    lane_row down = halves_to_box(box, 1, 2 * y, axis == 1);
    return row_max(row_divide(row_max(across, down), 4), row_divide(row_add(across, down), 6));
}

/* The leaps from a row that go `by` lanes aside, into the tile that lies `aside` along it. */
KERNEL_INLINE lane_row leaps_from(lane_row row, int by, int aside) {
    return aside ? row_spill(row, -aside * by) : row_min(row_shift(row, by), row_shift(row, -by));
}

/* Where the row `depth` in from the border of the neighbour at dx, dy lies among its labels. */
KERNEL_INLINE int32_t knight_target(int dx, int dy, int depth) {
    if (!dy) return GMI_SHEET + (2 * depth + (dx < 0)) * GMI_SIDE;
    return (dy < 0 ? GMI_SIDE - 1 - depth : depth) * GMI_SIDE;
}

KERNEL_FUNCTION uint32_t visit_knight(const gmi_scratch *scratch, gmi_tile *tile,
                                      gmi_neighbour *neighbours, const gmi_heuristic *heuristic) {
    static const int exits[8][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                    {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    UNROLLED for (int i = 0; i < 8; i++) {
        GMI_PREFETCH((lane_value *)neighbours[i].labels +
                     knight_target(exits[i][0], exits[i][1], 0));
        GMI_PREFETCH(neighbours[i].tile->masks);
    }
    lane_value *transposed = (lane_value *)scratch->sheets + scratch->program->planes->transposed;
    settle_knight(tile, transposed);

    const half_box box = half_box_of(heuristic);
    int32_t x = tile->x * GMI_SIDE;
    int32_t y = tile->y * GMI_SIDE;
    uint32_t woken = 0;
    UNROLLED for (int i = 0; i < 8; i++) {
        int dx = exits[i][0];
        int dy = exits[i][1];
        int axis = !dy;
        bool back = (axis ? dx : dy) < 0;
        int aside = axis ? 0 : dx;
        const lane_value *sheet = axis ? transposed : (const lane_value *)tile->labels;
        lane_row outer = row_load(sheet + (back ? 0 : LAST_ROW));
        lane_row inner = row_load(sheet + (back ? GMI_SIDE : LAST_ROW - GMI_SIDE));
        border_push push = begin_push(&neighbours[i], heuristic);
        UNROLLED for (int depth = 0; depth < 2; depth++) {
            lane_row best = depth
                                ? leaps_from(outer, 1, aside)
                                : row_min(leaps_from(outer, 2, aside), leaps_from(inner, 1, aside));
            int row = back ? GMI_SIDE - 1 - depth : depth;
            lane_row weight = row_open(row_splat(1), push.next->tile->masks[axis * GMI_SIDE + row]);
            push_row(&push, knight_target(dx, dy, depth), row_add(best, weight),
                     knight_left(&box, x + dx * GMI_SIDE + axis * row,
                                 y + dy * GMI_SIDE + !axis * row, axis));
        }
        woken |= end_push(&push, !axis) << i;
    }
    return woken;
}
