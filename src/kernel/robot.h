/* robot.h: a whole visit for a program that is a robot. Part of body.h. It gives the labels and
 * keys that the program would.
 *
 * It is headings.h on folded sheets. There, the two headings of an axis are one that leads inward,
 * to the centre line, and one that leads outward. */

typedef struct robot_axis {
    lane_pair inward[FOLDED_PAIRS], outward[FOLDED_PAIRS];
    lane_pair steps[FOLDED_PAIRS]; /* their weights */
} robot_axis;

/* Turns into an axis from the lesser of the other's headings, if that is given, and steps along it.
 * A transposed axis keeps only its outer columns from one call to the next. */
KERNEL_INLINE void drive_axis(robot_axis *axis, const lane_pair *other, lane_pair turn,
                              bool transposed) {
    lane_pair last = pair_splat(UNREACHED);
    UNROLLED for (int i = 0; i < 2 * FOLDED_PAIRS; i++) {
        int q = i < FOLDED_PAIRS ? i : 2 * FOLDED_PAIRS - 1 - i;
        lane_pair *own = &(i < FOLDED_PAIRS ? axis->inward : axis->outward)[q];
        if (i == FOLDED_PAIRS) last = pair_swap(last, transposed);
        lane_pair best = !other                 ? *own
                         : transposed && q != 0 ? pair_add(other[q], turn)
                                                : pair_min(*own, pair_add(other[q], turn));
        last = *own = i ? pair_min(best, pair_add(last, axis->steps[q])) : best;
    }
}

KERNEL_INLINE void settle_robot(const gmi_robot *robot, const gmi_tile *tile) {
    lane_value *labels = tile->labels;
    lane_value *south = labels + robot->sheets[0];
    lane_value *north = labels + robot->sheets[1];
    lane_value *east = labels + robot->strips[0];
    lane_value *west = labels + robot->strips[1];
    robot_axis down, across;
    EACH_PAIR {
        int at = q * GMI_SIDE;
        down.inward[q] = fold_rows(south + at, north + LAST_ROW - at, false);
        down.outward[q] = fold_rows(north + at, south + LAST_ROW - at, false);
        down.steps[q] = across.steps[q] = pair_splat(1);
    }
    open_folded(down.steps, tile->masks + robot->mask + GMI_SIDE, false);
    open_folded(across.steps, tile->masks + robot->mask, true);
    across.inward[0] = fold_rows(east, west + GMI_SIDE, true);
    across.outward[0] = fold_rows(west, east + GMI_SIDE, true);

    const lane_pair turn = pair_splat(robot->turn_units);
    lane_pair least[FOLDED_PAIRS];
    lane_pair other[FOLDED_PAIRS];
    drive_axis(&down, NULL, turn, false);
    EACH_PAIR least[q] = pair_min(down.inward[q], down.outward[q]);
    for (bool fell = true; fell;) {
        transpose_pairs(other, least);
        drive_axis(&across, other, turn, true);
        EACH_PAIR other[q] = pair_min(across.inward[q], across.outward[q]);
        transpose_pairs(other, other);
        drive_axis(&down, other, turn, false);
        pair_changes changes = {0};
        EACH_PAIR {
            lane_pair lesser = pair_min(down.inward[q], down.outward[q]);
            note_changes(&changes, least[q], lesser);
            least[q] = lesser;
        }
        fell = any_changes(changes);
    }

    EACH_PAIR {
        int at = q * GMI_SIDE;
        unfold_rows(south + at, north + LAST_ROW - at, down.inward[q], false);
        unfold_rows(north + at, south + LAST_ROW - at, down.outward[q], false);
    }
    unfold_rows(east, west + GMI_SIDE, across.inward[0], true);
    unfold_rows(west, east + GMI_SIDE, across.outward[0], true);
    EACH_HALF {
        lane_value *sheet = labels + robot->sheets[2 + h];
        EACH_PAIR other[q] = h ? pair_pick(across.outward[q], across.inward[q])
                               : pair_pick(across.inward[q], across.outward[q]);
        transpose_pairs(other, other);
        EACH_PAIR { /* A seed there may have left lower labels. */
            lane_value *first = sheet + q * GMI_SIDE;
            lane_value *second = sheet + LAST_ROW - q * GMI_SIDE;
            lane_pair best =
                pair_min(pair_mirror(other[q]), pair_join(row_load(first), row_load(second)));
            row_store(first, pair_half(best, false));
            row_store(second, pair_half(best, true));
        }
    }
}

/* What is left from a row that begins at x, y and runs along an axis, for a robot that faces across
 * it. It must turn once unless the box is straight ahead, and twice if it is behind. */
KERNEL_INLINE lane_row robot_left(const gmi_robot *robot, const half_box *box, int32_t x, int32_t y,
                                  int axis, bool faces_back) {
    lane_row aside = halves_to_box(box, axis, 2 * (axis ? y : x), true);
    lane_row at = row_splat((lane_value)(2 * (axis ? x : y)));
    lane_row before = row_subtract(box->low[!axis], at);
    lane_row beyond = row_subtract(at, box->high[!axis]);
    lane_row turns =
        row_max(row_min(aside, row_splat(1)), row_min(faces_back ? before : beyond, row_splat(2)));
    return row_add(row_divide(row_add(aside, row_add(before, beyond)), 2),
                   row_times(turns, robot->turn_units));
}

KERNEL_FUNCTION uint32_t visit_robot(const gmi_scratch *scratch, gmi_tile *tile,
                                     gmi_neighbour *neighbours, const gmi_heuristic *heuristic) {
    const gmi_robot robot = scratch->program->robot;
    /* By side, as for a cross: where the heading that leaves by it enters a tile, and leaves. */
    const int32_t entries[4] = {robot.sheets[1] + LAST_ROW, robot.strips[1] + GMI_SIDE,
                                robot.strips[0], robot.sheets[0]};
    const int32_t borders[4] = {robot.sheets[1], robot.strips[1], robot.strips[0] + GMI_SIDE,
                                robot.sheets[0] + LAST_ROW};
    UNROLLED for (int side = 0; side < 4; side++) {
        GMI_PREFETCH((lane_value *)neighbours[side].labels + entries[side]);
        GMI_PREFETCH(neighbours[side].tile->masks + robot.mask);
    }
    if (tile->pending) settle_tile(scratch, tile); /* only a seed or a link lowers the inside */
    settle_robot(&robot, tile);

    const half_box box = half_box_of(heuristic);
    int32_t x = tile->x * GMI_SIDE;
    int32_t y = tile->y * GMI_SIDE;
    uint32_t woken = 0;
    UNROLLED for (int side = 0; side < 4; side++) {
        int axis = side == 1 || side == 2;
        int32_t beyond = side < 2 ? -1 : GMI_SIDE;
        border_push push = begin_push(&neighbours[side], heuristic);
        uint16_t open = push.next->tile->masks[robot.mask + axis * GMI_SIDE + (beyond & 15)];
        push_row(&push, entries[side],
                 row_add(row_load((lane_value *)tile->labels + borders[side]),
                         row_open(row_splat(1), open)),
                 robot_left(&robot, &box, x + axis * beyond, y + !axis * beyond, axis, side < 2));
        woken |= end_push(&push, 0) << side;
    }
    return woken;
}
