/* pairs.h: arithmetic on two rows at once. Part of body.h. */

typedef struct lane_pair {
    lane_row half[2];
} lane_pair;

KERNEL_INLINE lane_pair pair_join(lane_row first, lane_row second) {
    return (lane_pair){{first, second}};
}

KERNEL_INLINE lane_row pair_half(lane_pair pair, bool second) {
    return pair.half[second];
}

KERNEL_INLINE lane_pair pair_splat(lane_value value) {
    return pair_join(row_splat(value), row_splat(value));
}

KERNEL_INLINE lane_pair pair_load(const lane_value *from) {
    return pair_join(row_load(from), row_load(from + GMI_SIDE));
}

KERNEL_INLINE void pair_store(lane_value *to, lane_pair pair) {
    EACH_HALF row_store(to + h * GMI_SIDE, pair.half[h]);
}

KERNEL_INLINE lane_pair pair_min(lane_pair a, lane_pair b) {
    return pair_join(row_min(a.half[0], b.half[0]), row_min(a.half[1], b.half[1]));
}

KERNEL_INLINE lane_pair pair_add(lane_pair a, lane_pair b) {
    return pair_join(row_add(a.half[0], b.half[0]), row_add(a.half[1], b.half[1]));
}

KERNEL_INLINE lane_pair pair_bar(lane_pair pair, lane_pair barrier) {
    return pair_join(row_bar(pair.half[0], barrier.half[0]),
                     row_bar(pair.half[1], barrier.half[1]));
}

KERNEL_INLINE lane_pair pair_open(lane_pair pair, uint16_t first, uint16_t second) {
    return pair_join(row_open(pair.half[0], first), row_open(pair.half[1], second));
}

typedef bits_vector pair_changes;

KERNEL_INLINE void note_changes(pair_changes *changes, lane_pair old, lane_pair pair) {
    EACH_HALF note_row_changes(changes, old.half[h], pair.half[h]);
}

KERNEL_INLINE bool any_changes(pair_changes changes) {
    return V_ANY(changes);
}

#if CAN_FOLD
/* ---- For folds.h. The first row's halves are a and b, and the second's are c and d. ---- */

/* Reverses b and d. */
KERNEL_INLINE lane_pair pair_mirror(lane_pair pair) {
    EACH_HALF {
        lane_vector *last = &pair.half[h].part[ROW_PARTS - 1];
        *last = (lane_vector)V_MIRROR_16(*last);
    }
    return pair;
}

/* One half of a row, then one half of another. */
KERNEL_INLINE lane_row row_of_halves(lane_row a, int from_a, lane_row b, int from_b) {
#ifdef V_HALVES
    return (lane_row){{(lane_vector)V_HALVES(a.part[0], from_a, b.part[0], from_b)}};
#else
    return (lane_row){{a.part[from_a], b.part[from_b]}};
#endif
}

/* c d a b, or if transposed b a d c: the two rows or columns trade places. */
KERNEL_INLINE lane_pair pair_swap(lane_pair pair, bool transposed) {
    if (!transposed) return pair_join(pair.half[1], pair.half[0]);
    EACH_HALF pair.half[h] = row_of_halves(pair.half[h], 1, pair.half[h], 0);
    return pair;
}

/* a c b d: two columns come to lie as two rows do, and back. */
KERNEL_INLINE lane_pair pair_cross(lane_pair pair) {
    return pair_join(row_of_halves(pair.half[0], 0, pair.half[1], 0),
                     row_of_halves(pair.half[0], 1, pair.half[1], 1));
}

/* The first column of one transposed pair, and the second of another. */
KERNEL_INLINE lane_pair pair_pick(lane_pair first, lane_pair second) {
    EACH_HALF first.half[h] = row_of_halves(first.half[h], 0, second.half[h], 1);
    return first;
}

/* Eight vectors at a time, which is as many as the registers hold. */
KERNEL_INLINE void transpose_pairs(lane_pair *to, const lane_pair *from) {
    EACH_HALF EACH_PART {
        lane_vector rows[FOLDED_PAIRS];
        EACH_PAIR rows[q] = from[q].half[h].part[p];
        transpose_squares(rows);
        EACH_PAIR to[q].half[h].part[p] = rows[q];
    }
}

KERNEL_INLINE lane_pair pair_subtract(lane_pair a, lane_pair b) {
    return pair_join(row_subtract(a.half[0], b.half[0]), row_subtract(a.half[1], b.half[1]));
}

/* Unreached in the lanes where `bits` lacks `bit`. */
KERNEL_INLINE lane_pair pair_open_where(lane_pair pair, lane_pair bits, lane_pair bit) {
    EACH_HALF EACH_PART pair.half[h].part[p] |=
        (lane_vector)((bits.half[h].part[p] & bit.half[h].part[p]) == 0);
    return pair;
}

KERNEL_INLINE lane_pair pair_of_bytes(const uint8_t *first, const uint8_t *second) {
    return pair_join(row_of_bytes(first), row_of_bytes(second));
}
#endif
