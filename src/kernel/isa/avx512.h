/* avx512.h: the wrappers for vectors of 512 bits. body.h says what each must do. */
#define V_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")))

#if LANE_BITS == 16
/* A row is still 256 bits, and a pair of rows fills a register. */
#include "kernel/isa/avx2.h"
#define V_BAR_16(a, bits) _mm256_mask_mov_epi16(_mm256_set1_epi16(-1), bits, (__m256i)(a))
#define V_WHOLE_PAIRS 1

#else
#include <immintrin.h>

#define LOAD_128(from) _mm_loadu_si128((const __m128i *)(from))
#define V_BYTES 64
#define V_CALL(call, a, b) call((__m512i)(a), (__m512i)(b))
#define V_MIN_32(a, b) V_CALL(_mm512_min_epi32, a, b)
#define V_MIN_64(a, b) _mm512_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm512_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm512_max_ps(a, b)
#define V_ANY(a) (V_CALL(_mm512_test_epi32_mask, a, a) != 0)
#define V_ZIP_LOW(bits, a, b) V_CALL(_mm512_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_CALL(_mm512_unpackhi_epi##bits, a, b)
#define GATHER_ONE(into, from, stride, i)                                                          \
    _mm512_inserti32x4(into, LOAD_128((from) + (i) * (stride)), i)
#define V_GATHER(from, stride)                                                                     \
    GATHER_ONE(GATHER_ONE(GATHER_ONE(_mm512_castsi128_si512(LOAD_128(from)), from, stride, 1),     \
                          from, stride, 2),                                                        \
               from, stride, 3)
#define V_SKIP(low, high, bytes) _mm512_alignr_epi32((__m512i)(high), (__m512i)(low), (bytes) / 4)
#define V_BACK(low, high, bytes) V_SKIP(low, high, 64 - (bytes))
#define V_WIDEN_BYTES_32(from) _mm512_cvtepu8_epi32(LOAD_128(from))
#define V_WIDEN_16(from) _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)(from)))
#define V_BAR_32(a, bits)                                                                          \
    _mm512_mask_mov_epi32(_mm512_set1_epi32(GMI_UNREACHED_32), bits, (__m512i)(a))
#endif
