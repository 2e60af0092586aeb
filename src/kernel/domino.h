/* domino.h: a whole visit for a program that is a domino. Part of body.h. It gives the labels and
 * keys that the program would.
 *
 * Each plane is closed under its steps as a cross is. A pivot needs a free square of 2x2, and leads
 * from either of the two flat placements in that to either of the upright ones, or back:
 *
 *     flat[x, y]       a a      upright[x, y]       c d
 *     flat[x, y + 1]   b b      upright[x + 1, y]   c d
 *
 * So one mask of squares, and one sum for each, serves all eight pivots. */

/* A plane in hand. */
typedef struct domino_plane {
    lane_pair down[FOLDED_PAIRS], across[FOLDED_PAIRS]; /* its weights */
    lane_pair pairs[FOLDED_PAIRS], sides;
} domino_plane;

KERNEL_INLINE void open_domino_plane(domino_plane *plane, const uint16_t *mask,
                                     const lane_value *strips) {
    EACH_PAIR plane->down[q] = plane->across[q] = pair_splat(1);
    open_folded(plane->down, mask + GMI_SIDE, false);
    open_folded(plane->across, mask, true);
    plane->sides = fold_rows(strips, strips + GMI_SIDE, true);
}

KERNEL_INLINE void sweep_domino_plane(domino_plane *plane, lane_value *sheet) {
    fold_sheet(plane->pairs, sheet, false);
    sweep_both_ways(plane->pairs, &plane->sides, (folded_steps){plane->down, plane->down, false},
                    (folded_steps){plane->across, plane->across, false});
    unfold_sheet(sheet, plane->pairs);
}

KERNEL_INLINE bool domino_plane_would_fall(const domino_plane *plane) {
    return would_fall(plane->pairs, (folded_steps){plane->down, plane->down, false});
}

/* The lesser of each lane and the one `by` further on. */
KERNEL_INLINE lane_row row_or_beside(lane_row row, int by) {
    return row_min(row, row_shift(row, by));
}

KERNEL_INLINE void pivot_upright(lane_value *restrict upright, const lane_value *restrict flat,
                                 const lane_value *restrict squares) {
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += GMI_SIDE) {
        lane_row from = row_load(flat + at);
        if (at < LAST_ROW) from = row_min(from, row_load(flat + at + GMI_SIDE));
        lane_row through = row_or_beside(row_add(from, row_load(squares + at)), -1);
        row_store(upright + at, row_min(row_load(upright + at), through));
    }
}

KERNEL_INLINE bool pivot_flat(lane_value *restrict flat, const lane_value *restrict upright,
                              const lane_value *restrict squares) {
    bits_vector fell = {0};
    lane_row above = row_splat(UNREACHED);
    UNROLLED_ROWS for (int at = 0; at < GMI_SHEET; at += GMI_SIDE) {
        lane_row through =
            row_add(row_or_beside(row_load(upright + at), 1), row_load(squares + at));
        row_lower(flat + at, row_min(above, through), &fell);
        above = through;
    }
    return V_ANY(fell);
}

KERNEL_INLINE void settle_domino(const gmi_domino *domino, const gmi_tile *tile) {
    lane_value *labels = tile->labels;
    lane_value *flat = labels + domino->sheets[GMI_FLAT];
    lane_value *upright = labels + domino->sheets[GMI_UPRIGHT];
    domino_plane planes[2];
    _Alignas(64) lane_value squares[GMI_SHEET];
    spread_columns(squares, tile->masks + domino->square + GMI_SIDE, domino->pivot_units);
    EACH_HALF open_domino_plane(&planes[h], tile->masks + domino->steps[h],
                                labels + domino->strips[h]);
    do {
        sweep_domino_plane(&planes[GMI_FLAT], flat);
        pivot_upright(upright, flat, squares);
        sweep_domino_plane(&planes[GMI_UPRIGHT], upright);
    } while (pivot_flat(flat, upright, squares) || domino_plane_would_fall(&planes[GMI_FLAT]) ||
             domino_plane_would_fall(&planes[GMI_UPRIGHT]));
    EACH_HALF unfold_rows(labels + domino->strips[h], labels + domino->strips[h] + GMI_SIDE,
                          planes[h].sides, true);
}

/* What is left from a row of a plane, which begins at x, y and runs along an axis. A placement's
 * middle lies half a cell along its length. */
KERNEL_INLINE lane_row domino_left(const half_box *box, int plane, int32_t x, int32_t y, int axis) {
    return row_divide(row_add(halves_to_box(box, 0, 2 * x + (plane == GMI_FLAT), axis == 0),
                              halves_to_box(box, 1, 2 * y + (plane == GMI_UPRIGHT), axis == 1)),
                      2);
}

/* Sides count as for a cross. Where a border lies among a tile's labels. */
KERNEL_INLINE int32_t domino_border(const gmi_domino *domino, int plane, int side) {
    return side == 1 || side == 2 ? domino->strips[plane] + (side == 2) * GMI_SIDE
                                  : domino->sheets[plane] + (side == 3) * LAST_ROW;
}

KERNEL_FUNCTION uint32_t visit_domino(const gmi_scratch *scratch, gmi_tile *tile,
                                      gmi_neighbour *neighbours, const gmi_heuristic *heuristic) {
    enum { NORTH, NORTHEAST, WEST, EAST, SOUTHWEST, SOUTH, LAST = GMI_SIDE - 1 };
    static const int exits[4] = {NORTH, WEST, EAST, SOUTH};
    const gmi_domino domino = scratch->program->domino;
    UNROLLED for (int side = 0; side < 4; side++) EACH_HALF {
        const gmi_neighbour *next = &neighbours[exits[side]];
        GMI_PREFETCH((lane_value *)next->labels + domino_border(&domino, h, 3 - side));
        GMI_PREFETCH(next->tile->masks + domino.steps[h]);
    }
    settle_domino(&domino, tile);

    const lane_value *labels = tile->labels;
    const uint16_t *square = tile->masks + domino.square;
    const uint16_t squares[4] = {tile->masks[domino.square_above],
                                 tile->masks[domino.square_before + GMI_SIDE],
                                 square[GMI_SIDE + LAST], square[LAST]};
    const half_box box = half_box_of(heuristic);
    int32_t x = tile->x * GMI_SIDE;
    int32_t y = tile->y * GMI_SIDE;
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        /* To the north and the east it is the flat plane that pivots out of the tile. */
        int from = side % 2 ? GMI_UPRIGHT : GMI_FLAT;
        int axis = side == 1 || side == 2;
        lane_row pivots = row_load(labels + domino_border(&domino, from, side));
        if (side >= 2) pivots = row_or_beside(pivots, 1);
        pivots = row_add(pivots, row_open(row_splat(domino.pivot_units), squares[side]));
        border_push push = begin_push(&neighbours[exits[side]], heuristic);
        int32_t beyond = side < 2 ? -1 : GMI_SIDE;
        EACH_HALF {
            uint16_t open =
                push.next->tile->masks[domino.steps[h] + axis * GMI_SIDE + (side < 2) * LAST];
            lane_row best = row_add(row_load(labels + domino_border(&domino, h, side)),
                                    row_open(row_splat(1), open));
            if (h != from) best = row_min(best, side < 2 ? row_or_beside(pivots, -1) : pivots);
            push_row(&push, domino_border(&domino, h, 3 - side), best,
                     domino_left(&box, h, x + axis * beyond, y + !axis * beyond, axis));
        }
        woken |= end_push(&push, 0) << exits[side];
        if (side >= 2) continue;

        int corner = side ? SOUTHWEST : NORTHEAST;
        lane_row last = row_spill(pivots, -1);
        push = begin_push(&neighbours[corner], heuristic);
        push_row(&push, domino_border(&domino, !from, side ? 0 : 3),
                 side ? row_spill(last, 1) : last,
                 domino_left(&box, !from, x + (side ? -GMI_SIDE : GMI_SIDE),
                             y + (side ? GMI_SIDE : -1), 0));
        woken |= end_push(&push, 0) << corner;
    }
    return woken;
}
