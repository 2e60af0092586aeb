/* quads.h: arithmetic on two rows at once, which are the four quarters of an AVX-512 register in
 * 16-bit lanes. Part of body.h. */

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

KERNEL_INLINE lane_quad quad_splat(lane_value value) {
    return _mm512_set1_epi16((short)value);
}

KERNEL_INLINE lane_quad quad_load(const lane_value *from) {
    return _mm512_loadu_si512(from);
}

KERNEL_INLINE void quad_store(lane_value *to, lane_quad quad) {
    _mm512_storeu_si512(to, quad);
}

KERNEL_INLINE lane_quad quad_min(lane_quad a, lane_quad b) {
    return _mm512_min_epu16(a, b);
}

KERNEL_INLINE lane_quad quad_add(lane_quad a, lane_quad b) {
    return _mm512_adds_epu16(a, b);
}

KERNEL_INLINE lane_quad quad_bar(lane_quad quad, lane_quad barrier) {
    return quad | barrier;
}

KERNEL_INLINE lane_quad quad_open(lane_quad quad, uint16_t first, uint16_t second) {
    return _mm512_mask_mov_epi16(quad_splat(UNREACHED), first | (uint32_t)second << 16, quad);
}

typedef __m512i quad_changes;

KERNEL_INLINE void note_changes(quad_changes *changes, lane_quad old, lane_quad quad) {
    *changes = _mm512_ternarylogic_epi32(*changes, old, quad, 0xF6);
}

KERNEL_INLINE bool any_changes(quad_changes changes) {
    return _mm512_test_epi32_mask(changes, changes) != 0;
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

KERNEL_INLINE lane_quad quad_splat(lane_value value) {
    return quad_join(row_splat(value), row_splat(value));
}

KERNEL_INLINE lane_quad quad_load(const lane_value *from) {
    return quad_join(row_load(from), row_load(from + GMI_SIDE));
}

KERNEL_INLINE void quad_store(lane_value *to, lane_quad quad) {
    EACH_HALF row_store(to + h * GMI_SIDE, quad.half[h]);
}

KERNEL_INLINE lane_quad quad_min(lane_quad a, lane_quad b) {
    return quad_join(row_min(a.half[0], b.half[0]), row_min(a.half[1], b.half[1]));
}

KERNEL_INLINE lane_quad quad_add(lane_quad a, lane_quad b) {
    return quad_join(row_add(a.half[0], b.half[0]), row_add(a.half[1], b.half[1]));
}

KERNEL_INLINE lane_quad quad_bar(lane_quad quad, lane_quad barrier) {
    return quad_join(row_bar(quad.half[0], barrier.half[0]),
                     row_bar(quad.half[1], barrier.half[1]));
}

KERNEL_INLINE lane_quad quad_open(lane_quad quad, uint16_t first, uint16_t second) {
    return quad_join(row_open(quad.half[0], first), row_open(quad.half[1], second));
}

typedef bits_vector quad_changes;

KERNEL_INLINE void note_changes(quad_changes *changes, lane_quad old, lane_quad quad) {
    EACH_HALF note_row_changes(changes, old.half[h], quad.half[h]);
}

KERNEL_INLINE bool any_changes(quad_changes changes) {
    return V_ANY(changes);
}
#endif
