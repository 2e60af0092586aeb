/* avx2.c: the kernels for x86 with AVX2. instances.h says what each wrapper must do. */
#include "kernel/targets.h"

#ifdef GMI_HAS_AVX2
#include <immintrin.h>

#define V_ISA avx2
#define V_BYTES 32
#define V_TARGET __attribute__((target("avx2")))
#define V_PAIR(call, a, b) call((__m256i)(a), (__m256i)(b))
#define V_MIN_16(a, b) V_PAIR(_mm256_min_epu16, a, b)
#define V_MIN_32(a, b) V_PAIR(_mm256_min_epi32, a, b)
#define V_MIN_64(a, b) _mm256_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm256_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm256_max_ps(a, b)
#define V_ADD_16(a, b) V_PAIR(_mm256_adds_epu16, a, b)
#define V_ANY(a) (!V_PAIR(_mm256_testz_si256, a, a))
#define V_ZIP_LOW(bits, a, b) V_PAIR(_mm256_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_PAIR(_mm256_unpackhi_epi##bits, a, b)
#define V_GATHER(from, stride)                                                                     \
    _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)(from))),      \
                            _mm_loadu_si128((const __m128i *)((from) + (stride))), 1)
#define V_MIDDLE(low, high) _mm256_permute2x128_si256((__m256i)(low), (__m256i)(high), 0x21)
#define V_SKIP(low, high, bytes) _mm256_alignr_epi8(V_MIDDLE(low, high), (__m256i)(low), bytes)
#define V_BACK(low, high, bytes)                                                                   \
    _mm256_alignr_epi8((__m256i)(high), V_MIDDLE(low, high), 16 - (bytes))
#define V_WIDEN_BYTES_16(from) _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(from)))
#define V_WIDEN_BYTES_32(from) _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(from)))
#define V_WIDEN_16(from) _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(from)))

#include "kernel/instances.h"

const gmi_kernel_set gmi_avx2_kernels = {"avx2",
                                         {&kernel_avx2_16, &kernel_avx2_32, &kernel_avx2_64}};
#endif
