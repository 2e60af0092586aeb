/* x86.c: the kernels for AVX2 and for AVX-512. wrappers.h says what each macro must do. */
#include "kernel/targets.h"

#ifdef GMI_HAS_AVX
#include <immintrin.h>

#define V_BYTES 32
#define V_PAIR(call, a, b) call((__m256i)(a), (__m256i)(b))
#define V_MIN_16(a, b) V_PAIR(_mm256_min_epu16, a, b)
#define V_MIN_32(a, b) V_PAIR(_mm256_min_epi32, a, b)
#define V_MIN_64(a, b) _mm256_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm256_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm256_max_ps(a, b)
#define V_ADD_16(a, b) V_PAIR(_mm256_adds_epu16, a, b)
#define V_SUBTRACT_16(a, b) V_PAIR(_mm256_subs_epu16, a, b)
#define V_ANY(a) (!V_PAIR(_mm256_testz_si256, a, a))
#define V_ZIP_LOW(bits, a, b) V_PAIR(_mm256_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_PAIR(_mm256_unpackhi_epi##bits, a, b)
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

#define V_ISA avx2
#define V_TARGET GMI_AVX2_TARGET
#define LANE_BITS 16
#include "kernel/body.h"
#define LANE_BITS 32
#include "kernel/body.h"
#define LANE_BITS 64
#include "kernel/body.h"
#undef V_ISA
#undef V_TARGET

/* A row of 16-bit lanes is still 256 bits. */
#define V_ISA avx512
#define V_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")))
#define V_BAR_16(a, bits) _mm256_mask_mov_epi16(_mm256_set1_epi16(-1), bits, (__m256i)(a))
#define V_WHOLE_QUADS 1
#define LANE_BITS 16
#include "kernel/body.h"

#include "kernel/wrappers.h"
#define V_BYTES 64
#define V_PAIR(call, a, b) call((__m512i)(a), (__m512i)(b))
#define V_MIN_32(a, b) V_PAIR(_mm512_min_epi32, a, b)
#define V_MIN_64(a, b) _mm512_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm512_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm512_max_ps(a, b)
#define V_ANY(a) (V_PAIR(_mm512_test_epi32_mask, a, a) != 0)
#define V_ZIP_LOW(bits, a, b) V_PAIR(_mm512_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_PAIR(_mm512_unpackhi_epi##bits, a, b)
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
#define LANE_BITS 32
#include "kernel/body.h"
#define LANE_BITS 64
#include "kernel/body.h"

#include "kernel/wrappers.h"
#undef V_ISA
#undef V_TARGET

const gmi_kernel_set gmi_avx2_kernels = {"avx2",
                                         {&kernel_avx2_16, &kernel_avx2_32, &kernel_avx2_64}};
const gmi_kernel_set gmi_avx512_kernels = {
    "avx512", {&kernel_avx512_16, &kernel_avx512_32, &kernel_avx512_64}};
#endif
