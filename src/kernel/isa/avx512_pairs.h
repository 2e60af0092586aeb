/* avx512_pairs.h: what pairs.h does, with a pair of rows of 16-bit lanes in one register. */

typedef __m512i lane_pair;

KERNEL_INLINE lane_pair pair_join(lane_row first, lane_row second) {
    return _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)first.part[0]),
                              (__m256i)second.part[0], 1);
}

KERNEL_INLINE lane_row pair_half(lane_pair pair, bool second) {
    return (lane_row){{(lane_vector)(second ? _mm512_extracti64x4_epi64(pair, 1)
                                            : _mm512_castsi512_si256(pair))}};
}

KERNEL_INLINE lane_pair pair_splat(lane_value value) {
    return _mm512_set1_epi16((short)value);
}

KERNEL_INLINE lane_pair pair_load(const lane_value *from) {
    return _mm512_loadu_si512(from);
}

KERNEL_INLINE void pair_store(lane_value *to, lane_pair pair) {
    _mm512_storeu_si512(to, pair);
}

KERNEL_INLINE lane_pair pair_min(lane_pair a, lane_pair b) {
    return _mm512_min_epu16(a, b);
}

KERNEL_INLINE lane_pair pair_add(lane_pair a, lane_pair b) {
    return _mm512_adds_epu16(a, b);
}

KERNEL_INLINE lane_pair pair_bar(lane_pair pair, lane_pair barrier) {
    return pair | barrier;
}

KERNEL_INLINE lane_pair pair_open(lane_pair pair, uint16_t first, uint16_t second) {
    return _mm512_mask_mov_epi16(pair_splat(UNREACHED), first | (uint32_t)second << 16, pair);
}

typedef __m512i pair_changes;

KERNEL_INLINE void note_changes(pair_changes *changes, lane_pair old, lane_pair pair) {
    *changes = _mm512_ternarylogic_epi32(*changes, old, pair, 0xF6);
}

KERNEL_INLINE bool any_changes(pair_changes changes) {
    return _mm512_test_epi32_mask(changes, changes) != 0;
}

KERNEL_INLINE lane_pair pair_mirror(lane_pair pair) {
    return _mm512_shuffle_epi8(pair, _mm512_set4_epi64(0x0100030205040706, 0x09080B0A0D0C0F0E,
                                                       0x0F0E0D0C0B0A0908, 0x0706050403020100));
}

KERNEL_INLINE lane_pair pair_swap(lane_pair pair, bool transposed) {
    return transposed ? _mm512_shuffle_i64x2(pair, pair, 0xB1)
                      : _mm512_shuffle_i64x2(pair, pair, 0x4E);
}

KERNEL_INLINE lane_pair pair_cross(lane_pair pair) {
    return _mm512_shuffle_i64x2(pair, pair, 0xD8);
}

KERNEL_INLINE lane_pair pair_pick(lane_pair first, lane_pair second) {
    return _mm512_mask_blend_epi64(0xCC, first, second);
}

KERNEL_INLINE void transpose_pairs(lane_pair *to, const lane_pair *from) {
    lane_pair zipped[FOLDED_PAIRS];
    UNROLLED for (int round = 0; round < 3; round++, from = to) {
        EACH_PAIR zipped[q] = q % 2 ? _mm512_unpackhi_epi16(from[q / 2], from[q / 2 + 4])
                                    : _mm512_unpacklo_epi16(from[q / 2], from[q / 2 + 4]);
        EACH_PAIR to[q] = zipped[q];
    }
}

KERNEL_INLINE lane_pair pair_subtract(lane_pair a, lane_pair b) {
    return _mm512_subs_epu16(a, b);
}

KERNEL_INLINE lane_pair pair_open_where(lane_pair pair, lane_pair bits, lane_pair bit) {
    return _mm512_mask_mov_epi16(pair, _mm512_testn_epi16_mask(bits, bit), pair_splat(UNREACHED));
}

KERNEL_INLINE lane_pair pair_of_bytes(const uint8_t *first, const uint8_t *second) {
    return _mm512_cvtepu8_epi16(V_GATHER(first, second - first));
}
