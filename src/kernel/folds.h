/* folds.h: closes a sheet of 16-bit labels under straight steps, in registers. Part of body.h.
 *
 * Folded, a sheet is eight quads: its quarters are mirrored about the centre, so that quad i holds
 * the rows i and 15 - i, each from both ends inward. Transposing the four 8x8 squares in place then
 * gives the columns i and 15 - i, interleaved, and no lane ever leaves its 128 bits. */

/* ---- Wrappers. A quad's quarters are a, b, c, d. ---- */

#ifdef V_WHOLE_QUADS
/* Turns b and d round. */
KERNEL_INLINE lane_quad quad_mirror(lane_quad quad) {
    return _mm512_shuffle_epi8(quad, _mm512_set4_epi64(0x0100030205040706, 0x09080B0A0D0C0F0E,
                                                       0x0F0E0D0C0B0A0908, 0x0706050403020100));
}

/* c d a b, or if transposed b a d c: the two rows or columns trade places. */
KERNEL_INLINE lane_quad quad_swap(lane_quad quad, bool transposed) {
    return transposed ? _mm512_shuffle_i64x2(quad, quad, 0xB1)
                      : _mm512_shuffle_i64x2(quad, quad, 0x4E);
}

/* a c b d: two columns come to lie as two rows do, and back. */
KERNEL_INLINE lane_quad quad_cross(lane_quad quad) {
    return _mm512_shuffle_i64x2(quad, quad, 0xD8);
}

/* The first column of one transposed quad, and the second of another. */
KERNEL_INLINE lane_quad quad_pick(lane_quad first, lane_quad second) {
    return _mm512_mask_blend_epi64(0xCC, first, second);
}

KERNEL_INLINE void transpose_quads(lane_quad *to, const lane_quad *from) {
    lane_quad zipped[FOLDED_QUADS];
    UNROLLED for (int round = 0; round < 3; round++, from = to) {
        EACH_QUAD zipped[q] = q % 2 ? _mm512_unpackhi_epi16(from[q / 2], from[q / 2 + 4])
                                    : _mm512_unpacklo_epi16(from[q / 2], from[q / 2 + 4]);
        EACH_QUAD to[q] = zipped[q];
    }
}

KERNEL_INLINE lane_quad quad_subtract(lane_quad a, lane_quad b) {
    return _mm512_subs_epu16(a, b);
}

/* Unreached in the lanes where `bits` lacks `bit`. */
KERNEL_INLINE lane_quad quad_open_where(lane_quad quad, lane_quad bits, lane_quad bit) {
    return _mm512_mask_mov_epi16(quad, _mm512_testn_epi16_mask(bits, bit), quad_splat(UNREACHED));
}

KERNEL_INLINE lane_quad quad_of_bytes(const uint8_t *first, const uint8_t *second) {
    return _mm512_cvtepu8_epi16(V_GATHER(first, second - first));
}

#else
KERNEL_INLINE lane_quad quad_mirror(lane_quad quad) {
    EACH_HALF {
        lane_vector *last = &quad.half[h].part[ROW_PARTS - 1];
#if V_BYTES == 32
        *last = SHUFFLE(*last, *last, EIGHT_FROM(0), 15, 14, 13, 12, 11, 10, 9, 8);
#else
        *last = (lane_vector)V_REVERSE_16(*last);
#endif
    }
    return quad;
}

/* Spelled out for AVX2, since GCC would swap halves with an instruction that is slow on AMD. */
KERNEL_INLINE lane_row row_of_halves(lane_row a, int from_a, lane_row b, int from_b) {
#if V_BYTES == 32
    __m256i x = (__m256i)a.part[0];
    __m256i y = (__m256i)b.part[0];
    if (from_a)
        return (lane_row){{(lane_vector)(from_b ? _mm256_permute2x128_si256(x, y, 0x31)
                                                : _mm256_permute2x128_si256(x, y, 0x21))}};
    return (lane_row){{(lane_vector)(from_b ? _mm256_blend_epi32(x, y, 0xF0)
                                            : _mm256_permute2x128_si256(x, y, 0x20))}};
#else
    return (lane_row){{a.part[from_a], b.part[from_b]}};
#endif
}

KERNEL_INLINE lane_quad quad_swap(lane_quad quad, bool transposed) {
    if (!transposed) return quad_join(quad.half[1], quad.half[0]);
    EACH_HALF quad.half[h] = row_of_halves(quad.half[h], 1, quad.half[h], 0);
    return quad;
}

KERNEL_INLINE lane_quad quad_cross(lane_quad quad) {
    return quad_join(row_of_halves(quad.half[0], 0, quad.half[1], 0),
                     row_of_halves(quad.half[0], 1, quad.half[1], 1));
}

KERNEL_INLINE lane_quad quad_pick(lane_quad first, lane_quad second) {
    EACH_HALF first.half[h] = row_of_halves(first.half[h], 0, second.half[h], 1);
    return first;
}

/* Eight vectors at a time, which is as many as the registers hold. */
KERNEL_INLINE void transpose_quads(lane_quad *to, const lane_quad *from) {
    EACH_HALF EACH_PART {
        lane_vector rows[FOLDED_QUADS];
        EACH_QUAD rows[q] = from[q].half[h].part[p];
        transpose_squares(rows);
        EACH_QUAD to[q].half[h].part[p] = rows[q];
    }
}

KERNEL_INLINE lane_quad quad_subtract(lane_quad a, lane_quad b) {
    return quad_join(row_subtract(a.half[0], b.half[0]), row_subtract(a.half[1], b.half[1]));
}

KERNEL_INLINE lane_quad quad_open_where(lane_quad quad, lane_quad bits, lane_quad bit) {
    EACH_HALF EACH_PART quad.half[h].part[p] |=
        (lane_vector)((bits.half[h].part[p] & bit.half[h].part[p]) == 0);
    return quad;
}

KERNEL_INLINE lane_quad quad_of_bytes(const uint8_t *first, const uint8_t *second) {
    return quad_join(row_of_bytes(first), row_of_bytes(second));
}
#endif

/* ---- Folding ---- */

KERNEL_INLINE lane_quad fold_rows(const lane_value *first, const lane_value *second,
                                  bool transposed) {
    lane_quad quad = quad_mirror(quad_join(row_load(first), row_load(second)));
    return transposed ? quad_cross(quad) : quad;
}

KERNEL_INLINE lane_quad unfold_rows(lane_value *first, lane_value *second, lane_quad quad,
                                    bool transposed) {
    quad = quad_mirror(transposed ? quad_cross(quad) : quad);
    row_store(first, quad_half(quad, false));
    row_store(second, quad_half(quad, true));
    return quad;
}

KERNEL_INLINE void fold_sheet(lane_quad *quads, const lane_value *sheet, bool transposed) {
    EACH_QUAD quads[q] =
        fold_rows(sheet + q * GMI_SIDE, sheet + LAST_ROW - q * GMI_SIDE, transposed);
}

KERNEL_INLINE void unfold_sheet(lane_value *sheet, const lane_quad *quads) {
    EACH_QUAD unfold_rows(sheet + q * GMI_SIDE, sheet + LAST_ROW - q * GMI_SIDE, quads[q], false);
}

/* Bars folded weights by a mask. `across` is the mask the other way round, a word for each lane. */
KERNEL_INLINE void open_folded(lane_quad *weights, const uint16_t *across, bool transposed) {
    lane_quad bits = fold_rows(across, across, transposed);
    EACH_QUAD weights[q] =
        quad_open_where(weights[q], bits, quad_load(gmi_folded_bits[transposed][q]));
}

/* Folded weights: of the step rightward, and of the step leftward. Down and up are always alike. */
typedef struct folded_steps {
    const lane_quad *onward, *back;
    bool alike; /* a constant, so that picking costs nothing then */
} folded_steps;

KERNEL_INLINE void step_quad(lane_quad *quads, int to, lane_quad from, folded_steps steps,
                             bool inward) {
    lane_quad weight = steps.alike ? steps.onward[to]
                       : inward    ? quad_pick(steps.onward[to], steps.back[to])
                                   : quad_pick(steps.back[to], steps.onward[to]);
    quads[to] = quad_min(quads[to], quad_add(from, weight));
}

/* Inward from both sides, across the middle, and outward. */
KERNEL_INLINE void sweep_quads(lane_quad *quads, folded_steps steps, bool transposed) {
    enum { MIDDLE = FOLDED_QUADS - 1 };
    UNROLLED for (int q = 1; q <= MIDDLE; q++) step_quad(quads, q, quads[q - 1], steps, true);
    step_quad(quads, MIDDLE, quad_swap(quads[MIDDLE], transposed), steps, false);
    UNROLLED for (int q = MIDDLE - 1; q >= 0; q--) step_quad(quads, q, quads[q + 1], steps, false);
}

/* Whether a sweep of the rows would lower a label. Unlike that sweep, this has no long chain. */
KERNEL_INLINE bool would_fall(const lane_quad *quads, const lane_quad *weights) {
    lane_quad excess = quad_splat(0);
    EACH_QUAD {
        lane_quad inner = q + 1 < FOLDED_QUADS ? quads[q + 1] : quad_swap(quads[q], false);
        lane_quad from = q ? quad_min(quads[q - 1], inner) : inner;
        excess = quad_add(excess, quad_subtract(quads[q], quad_add(from, weights[q])));
    }
    quad_changes changes = {0};
    note_changes(&changes, quad_splat(0), excess);
    return any_changes(changes);
}

/* Sweeps both ways by turns until the sheet is quiet, taking in the outermost strips on the way.
 * Leaves the first and last column in `sides`. */
KERNEL_INLINE void close_quads(lane_quad *quads, lane_quad *sides, const lane_quad *down,
                               folded_steps across) {
    do {
        if (down) sweep_quads(quads, (folded_steps){down, down, true}, false);
        transpose_quads(quads, quads);
        quads[0] = quad_min(quads[0], *sides);
        sweep_quads(quads, across, true);
        *sides = quads[0];
        transpose_quads(quads, quads);
    } while (down && would_fall(quads, down));
}

KERNEL_INLINE bool close_folded_as(const gmi_op *op, const gmi_plane *plane, lane_value *sheets,
                                   const lane_value *weight_table, lane_value *labels, bool both) {
    const lane_quad *down = (const lane_quad *)(weight_table + op->weights[0]);
    folded_steps across = {(const lane_quad *)(weight_table + op->across[0]),
                           (const lane_quad *)(weight_table + op->across[1]), both};
    lane_value *strips = labels + plane->strips;
    lane_quad sides = fold_rows(strips, strips + GMI_SIDE, true);
    lane_quad quads[FOLDED_QUADS];
    fold_sheet(quads, sheets + plane->sheet, false);
    close_quads(quads, &sides, both ? down : NULL, across);
    quad_changes changes = {0};
    EACH_QUAD {
        lane_value *first = sheets + plane->sheet + q * GMI_SIDE;
        lane_value *second = sheets + plane->sheet + LAST_ROW - q * GMI_SIDE;
        lane_quad old = quad_join(row_load(first), row_load(second));
        note_changes(&changes, old, unfold_rows(first, second, quads[q], false));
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
