/* borders.h: what the whole visits of the domino, knight and robot share. Part of body.h.
 *
 * A push through a program's exits branches on each row that falls, and ranks it in floats. A whole
 * visit knows its rows and its pace, so it ranks them all in 16 bits, and gets the same keys. */

/* The heuristic's box, in half cells. */
typedef struct half_box {
    lane_row low[2], high[2];
} half_box;

KERNEL_INLINE half_box half_box_of(const gmi_heuristic *heuristic) {
    half_box box;
    EACH_HALF box.low[h] = row_splat(heuristic->half_low[h]);
    EACH_HALF box.high[h] = row_splat(heuristic->half_high[h]);
    return box;
}

/* The half cells to the box along an axis: from `first`, or if `runs` from 16 cells that begin
 * there. */
KERNEL_INLINE lane_row halves_to_box(const half_box *box, int axis, int32_t first, bool runs) {
    static const lane_value steps[GMI_SIDE] = {0,  2,  4,  6,  8,  10, 12, 14,
                                               16, 18, 20, 22, 24, 26, 28, 30};
    lane_row at = row_splat((lane_value)first);
    if (runs) at = row_add(at, row_load(steps));
    return row_add(row_subtract(box->low[axis], at), row_subtract(at, box->high[axis]));
}

KERNEL_INLINE lane_row row_max(lane_row a, lane_row b) {
    return row_add(row_subtract(a, b), b);
}

/* Rounds up. No lane may be near the top of its range. */
KERNEL_INLINE lane_row row_divide(lane_row row, lane_value divisor) {
    EACH_PART row.part[p] = (row.part[p] + (lane_value)(divisor - 1)) / divisor;
    return row;
}

/* Raises what is left from a row of a tile's labels to what the landmarks know. */
KERNEL_INLINE lane_row left_by_landmarks(lane_row left, const gmi_heuristic *heuristic,
                                         const gmi_tile *tile, int32_t target) {
    for (int32_t i = 0; i < heuristic->landmark_count; i++) {
        const gmi_landmark *landmark = &heuristic->landmarks[i];
        lane_row at = row_load(gmi_potentials(landmark, tile) + target);
        left = row_max(row_outside(at, landmark->low, landmark->high), left);
    }
    return left;
}

/* A push into one neighbour, row by row. */
typedef struct border_push {
    gmi_neighbour *next;
    const gmi_heuristic *heuristic;
    lane_row keys;
    bits_vector fell;
} border_push;

KERNEL_INLINE border_push begin_push(gmi_neighbour *next, const gmi_heuristic *heuristic) {
    return (border_push){next, heuristic, row_splat(UNREACHED), {0}};
}

KERNEL_INLINE void push_row(border_push *push, int32_t target, lane_row candidate, lane_row left) {
    lane_value *stored = (lane_value *)push->next->labels + target;
    lane_row old = row_load(stored);
    lane_row row = row_lower(stored, candidate, &push->fell);
    EACH_PART row.part[p] |= (lane_vector)(row.part[p] == old.part[p]);
    left = left_by_landmarks(left, push->heuristic, push->next->tile, target);
    push->keys = row_min(push->keys, row_add(row, left));
}

/* 1 if any label fell, else 0. */
KERNEL_INLINE uint32_t end_push(const border_push *push, uint64_t wakes) {
    push->next->key = row_least(push->keys);
    push->next->wakes = wakes;
    return V_ANY(push->fell);
}

/* What the tile beside a row gets of it, when each lane takes the one `by` further on. */
KERNEL_INLINE lane_row row_spill(lane_row row, int by) {
    lane_vector outside = vector_splat(UNREACHED);
    lane_vector first = row.part[0];
    lane_vector last = row.part[ROW_PARTS - 1];
    lane_row spilt = row_splat(UNREACHED);
    spilt.part[by > 0 ? ROW_PARTS - 1 : 0] = (lane_vector)(by == 1    ? V_SKIP(outside, first, 2)
                                                           : by == 2  ? V_SKIP(outside, first, 4)
                                                           : by == -1 ? V_BACK(last, outside, 2)
                                                                      : V_BACK(last, outside, 4));
    return spilt;
}
