/* quads.h: wrappers for four vectors of 128 bits side by side, in 16-bit lanes. Part of body.h.
 *
 * Folded, a sheet is eight quads: its quarters are mirrored about the centre, so that quad i holds
 * the rows i and 15 - i, each from both ends inward. Transposing the four 8x8 squares in place then
 * gives the columns i and 15 - i, and no lane ever leaves its 128 bits. */

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lane_vector){__VA_ARGS__})
#endif

#ifdef V_WHOLE_QUADS
typedef __m512i lane_quad;

KERNEL_INLINE lane_quad quad_join(lane_row first, lane_row second) {
    return _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)first.part[0]),
                              (__m256i)second.part[0], 1);
}

KERNEL_INLINE lane_row quad_half(lane_quad quad, bool second) {
    return (lane_row){{(lane_vector)(second ? _mm512_extracti64x4_epi64(quad, 1)
                                            : _mm512_castsi512_si256(quad))}};
}

KERNEL_INLINE lane_quad quad_mirror(lane_quad quad) {
    const int64_t kept[2] = {0x0706050403020100, 0x0F0E0D0C0B0A0908};
    const int64_t turned[2] = {0x09080B0A0D0C0F0E, 0x0100030205040706};
    return _mm512_shuffle_epi8(quad, _mm512_set4_epi64(turned[1], turned[0], kept[1], kept[0]));
}

KERNEL_INLINE lane_quad quad_swap(lane_quad quad, bool flipped) {
    return flipped ? _mm512_shuffle_i64x2(quad, quad, 0xB1)
                   : _mm512_shuffle_i64x2(quad, quad, 0x4E);
}

KERNEL_INLINE lane_quad quad_cross(lane_quad quad) {
    return _mm512_shuffle_i64x2(quad, quad, 0xD8);
}

KERNEL_INLINE lane_quad quad_zip(lane_quad a, lane_quad b, bool high) {
    return high ? _mm512_unpackhi_epi16(a, b) : _mm512_unpacklo_epi16(a, b);
}

KERNEL_INLINE lane_quad quad_step(lane_quad to, lane_quad from, lane_quad weight) {
    return _mm512_min_epu16(to, _mm512_adds_epu16(from, weight));
}

KERNEL_INLINE lane_quad quad_bar(lane_quad quad, lane_quad bits, lane_quad bit) {
    return _mm512_mask_mov_epi16(quad, _mm512_testn_epi16_mask(bits, bit), _mm512_set1_epi16(-1));
}

KERNEL_INLINE lane_quad quad_of_prices(const uint8_t *first, const uint8_t *second,
                                       lane_value units) {
    return _mm512_mullo_epi16(_mm512_cvtepu8_epi16(V_GATHER(first, second - first)),
                              _mm512_set1_epi16((short)units));
}

KERNEL_INLINE bool quads_differ(const lane_quad *a, const lane_quad *b) {
    lane_quad differing[2] = {a[0] ^ b[0], a[1] ^ b[1]};
    UNROLLED for (int i = 2; i < 8; i++) differing[i % 2] =
        _mm512_ternarylogic_epi32(differing[i % 2], a[i], b[i], 0xF6);
    return _mm512_test_epi32_mask(differing[0] | differing[1], _mm512_set1_epi32(-1)) != 0;
}

#else
typedef struct lane_quad {
    lane_row half[2];
} lane_quad;

KERNEL_INLINE lane_quad quad_join(lane_row first, lane_row second) {
    return (lane_quad){{first, second}};
}

KERNEL_INLINE lane_row quad_half(lane_quad quad, bool second) {
    return quad.half[second];
}

/* Turns the second half of each row round. */
KERNEL_INLINE lane_quad quad_mirror(lane_quad quad) {
    EACH_HALF {
        lane_vector *last = &quad.half[h].part[ROW_PARTS - 1];
#if V_BYTES == 32
        *last = SHUFFLE(*last, *last, 0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8);
#else
        *last = SHUFFLE(*last, *last, 3, 2, 1, 0, 4, 5, 6, 7);
        *last = SHUFFLE(*last, *last, 0, 1, 2, 3, 7, 6, 5, 4);
        *last = (lane_vector)V_SKIP(*last, *last, 8);
#endif
    }
    return quad;
}

/* The first halves of two rows, or the second of one and the first of the other, and so on. */
KERNEL_INLINE lane_row row_of_halves(lane_row a, int from_a, lane_row b, int from_b) {
#if V_BYTES == 32
    lane_vector x = a.part[0];
    lane_vector y = b.part[0];
#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
    return (lane_row){{!from_a   ? SHUFFLE(x, y, EIGHT_FROM(0), EIGHT_FROM(16))
                       : !from_b ? SHUFFLE(x, y, EIGHT_FROM(8), EIGHT_FROM(16))
                                 : SHUFFLE(x, y, EIGHT_FROM(8), EIGHT_FROM(24))}};
#else
    return (lane_row){{a.part[from_a], b.part[from_b]}};
#endif
}

/* Trades the two rows of a folded quad, or its two columns. */
KERNEL_INLINE lane_quad quad_swap(lane_quad quad, bool flipped) {
    if (!flipped) return quad_join(quad.half[1], quad.half[0]);
    EACH_HALF quad.half[h] = row_of_halves(quad.half[h], 1, quad.half[h], 0);
    return quad;
}

/* Trades the middle two vectors, so that two columns lie as two rows do. */
KERNEL_INLINE lane_quad quad_cross(lane_quad quad) {
    return quad_join(row_of_halves(quad.half[0], 0, quad.half[1], 0),
                     row_of_halves(quad.half[0], 1, quad.half[1], 1));
}

KERNEL_INLINE lane_quad quad_zip(lane_quad a, lane_quad b, bool high) {
    EACH_HALF EACH_PART a.half[h].part[p] =
        high ? (lane_vector)ZIP(HIGH, a.half[h].part[p], b.half[h].part[p])
             : (lane_vector)ZIP(LOW, a.half[h].part[p], b.half[h].part[p]);
    return a;
}

KERNEL_INLINE lane_quad quad_step(lane_quad to, lane_quad from, lane_quad weight) {
    EACH_HALF to.half[h] = row_min(to.half[h], row_add(from.half[h], weight.half[h]));
    return to;
}

/* Unreached in the lanes where `bits` lacks `bit`. */
KERNEL_INLINE lane_quad quad_bar(lane_quad quad, lane_quad bits, lane_quad bit) {
    EACH_HALF EACH_PART quad.half[h].part[p] |=
        (lane_vector)((bits.half[h].part[p] & bit.half[h].part[p]) == 0);
    return quad;
}

KERNEL_INLINE lane_quad quad_of_prices(const uint8_t *first, const uint8_t *second,
                                       lane_value units) {
    return quad_join(row_times(row_of_bytes(first), units), row_times(row_of_bytes(second), units));
}

KERNEL_INLINE bool quads_differ(const lane_quad *a, const lane_quad *b) {
    lane_vector differing = {0};
    UNROLLED for (int i = 0; i < 8; i++) EACH_HALF EACH_PART differing |=
        a[i].half[h].part[p] ^ b[i].half[h].part[p];
    return V_ANY(differing);
}
#endif
