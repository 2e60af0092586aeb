/* targets.h: which instruction sets this build has kernels for. */
#ifndef GMI_KERNEL_TARGETS_H
#define GMI_KERNEL_TARGETS_H

#include "kernel/kernel.h"

/* Vectors are GNU C's. Define GM_NO_SIMD to build without them, or GM_NO_AVX512 without the widest.
 */
#if defined(__GNUC__) && (__GNUC__ >= 9 || defined(__clang__)) && !defined(GM_NO_SIMD)
#if defined(__SSE2__)
#define GMI_HAS_SSE2 1
#define GMI_PORTABLE_NAME "sse2"
/* On Windows, GCC does not align its stack for AVX. */
#if !defined(_WIN32)
#define GMI_HAS_AVX 1
#define GMI_AVX2_TARGET __attribute__((target("avx2,bmi,bmi2")))
#if !defined(GM_NO_AVX512)
#define GMI_HAS_AVX512 1
#endif
#endif
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#define GMI_HAS_NEON 1
#define GMI_PORTABLE_NAME "neon"
#elif defined(__wasm_simd128__)
#define GMI_HAS_WASM_SIMD 1
#define GMI_PORTABLE_NAME "simd128"
#endif
#endif

#ifndef GMI_PORTABLE_NAME
#define GMI_PORTABLE_NAME "scalar"
#endif

/* For each pair of rows of a folded sheet, or of a transposed one: the bit of a mask that each lane
 * stands for. */
extern const uint16_t gmi_folded_bits[2][GMI_SIDE / 2][2 * GMI_SIDE];
/* The same for each pair of rows of a sheet that is not folded. */
extern const uint16_t gmi_row_bits[GMI_SIDE / 2][2 * GMI_SIDE];

extern const gmi_kernel_set gmi_portable_kernels;
extern const gmi_kernel gmi_kernel_portable_16, gmi_kernel_portable_32, gmi_kernel_portable_64;
extern const gmi_kernel gmi_kernel_avx2_16, gmi_kernel_avx2_32, gmi_kernel_avx2_64;
extern const gmi_kernel gmi_kernel_avx512_16, gmi_kernel_avx512_32, gmi_kernel_avx512_64;

#endif
