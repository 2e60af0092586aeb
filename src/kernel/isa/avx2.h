/* avx2.h: the wrappers for vectors of 256 bits. body.h says what each must do. */
#include <immintrin.h>

#ifndef V_TARGET
#define V_TARGET GMI_AVX2_TARGET
#endif
#define V_BYTES 32
#define V_CALL(call, a, b) call((__m256i)(a), (__m256i)(b))
#define V_MIN_16(a, b) V_CALL(_mm256_min_epu16, a, b)
#define V_MIN_32(a, b) V_CALL(_mm256_min_epi32, a, b)
#define V_MIN_64(a, b) _mm256_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm256_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm256_max_ps(a, b)
#define V_ADD_16(a, b) V_CALL(_mm256_adds_epu16, a, b)
#define V_SUBTRACT_16(a, b) V_CALL(_mm256_subs_epu16, a, b)
#define V_ANY(a) (!V_CALL(_mm256_testz_si256, a, a))
#define V_ZIP_LOW(bits, a, b) V_CALL(_mm256_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_CALL(_mm256_unpackhi_epi##bits, a, b)
#define LOAD_128(from) _mm_loadu_si128((const __m128i *)(from))
#define V_GATHER(from, stride)                                                                     \
    _mm256_inserti128_si256(_mm256_castsi128_si256(LOAD_128(from)), LOAD_128((from) + (stride)), 1)
#define MIDDLE_OF(low, high) _mm256_permute2x128_si256((__m256i)(low), (__m256i)(high), 0x21)
#define V_SKIP(low, high, bytes) _mm256_alignr_epi8(MIDDLE_OF(low, high), (__m256i)(low), bytes)
#define V_BACK(low, high, bytes)                                                                   \
    _mm256_alignr_epi8((__m256i)(high), MIDDLE_OF(low, high), 16 - (bytes))
#define V_WIDEN_BYTES_16(from) _mm256_cvtepu8_epi16(LOAD_128(from))
#define V_WIDEN_BYTES_32(from) _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(from)))
#define V_WIDEN_16(from) _mm256_cvtepu16_epi32(LOAD_128(from))
#define V_LEAST_16(a)                                                                              \
    (uint16_t) _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(                                   \
        _mm256_castsi256_si128((__m256i)(a)), _mm256_extracti128_si256((__m256i)(a), 1))))
#define V_MIRROR_16(a) SHUFFLE(a, a, 0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8)
/* Left to itself, GCC would swap halves with an instruction that is slow on AMD. */
#define HALVES_OF(a, b, which) _mm256_permute2x128_si256((__m256i)(a), (__m256i)(b), which)
#define V_HALVES(a, from_a, b, from_b)                                                             \
    ((from_a) ? ((from_b) ? HALVES_OF(a, b, 0x31) : HALVES_OF(a, b, 0x21))                         \
              : ((from_b) ? _mm256_blend_epi32((__m256i)(a), (__m256i)(b), 0xF0)                   \
                          : HALVES_OF(a, b, 0x20)))
