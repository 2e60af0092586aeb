/* bits.h: word-sized bit tricks and small integer helpers. */
#ifndef GMI_BASE_BITS_H
#define GMI_BASE_BITS_H

#include <stdint.h>
#include <string.h>

/* Sanitized builds define GM_SMALL_CODE: inlined, unrolled and instrumented, the kernels would take
 * minutes to compile. */
#if defined(__GNUC__) && !defined(GM_SMALL_CODE)
#define GMI_INLINE static inline __attribute__((always_inline))
#define GMI_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define GMI_PREFETCH(address) __builtin_prefetch(address)
#else
#define GMI_INLINE static inline
#define GMI_LIKELY(condition) (condition)
#define GMI_PREFETCH(address) (void)(address)
#endif

/* `word` must not be 0. */
GMI_INLINE int gmi_lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    int index = 0;
    for (; !(word & 1); word >>= 1) index++;
    return index;
#endif
}

GMI_INLINE int gmi_count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* `word` must not be 0. */
GMI_INLINE int gmi_highest_bit(uint64_t word) {
#if defined(__GNUC__)
    return 63 - __builtin_clzll(word);
#else
    int index = 0;
    while (word >>= 1) index++;
    return index;
#endif
}

/* The bits from `first` to `last`, of which any outside 0..63 are left out. */
GMI_INLINE uint64_t gmi_bit_span(int64_t first, int64_t last) {
    if (first > 63 || last < 0 || first > last) return 0;
    return (UINT64_MAX << (first < 0 ? 0 : first)) & (UINT64_MAX >> (last > 63 ? 0 : 63 - last));
}

/* Eight bytes as a word, the first one lowest, on any byte order. */
GMI_INLINE uint64_t gmi_load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

GMI_INLINE void gmi_swap_corners(uint64_t *rows, int half, uint64_t low) {
    for (int top = 0; top < 64; top += 2 * half) {
        for (int y = top; y < top + half; y++) {
            uint64_t differing = (rows[y] >> half ^ rows[y + half]) & low;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
}

/* Transposes 64 rows of 64 bits. */
static inline void gmi_transpose_block(uint64_t *rows) {
    gmi_swap_corners(rows, 32, 0x00000000FFFFFFFFU);
    gmi_swap_corners(rows, 16, 0x0000FFFF0000FFFFU);
    gmi_swap_corners(rows, 8, 0x00FF00FF00FF00FFU);
    gmi_swap_corners(rows, 4, 0x0F0F0F0F0F0F0F0FU);
    gmi_swap_corners(rows, 2, 0x3333333333333333U);
    gmi_swap_corners(rows, 1, 0x5555555555555555U);
}

GMI_INLINE int32_t gmi_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

GMI_INLINE int32_t gmi_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* For qsort's comparisons. */
#define GMI_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline uint64_t gmi_gcd(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
