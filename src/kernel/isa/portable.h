/* portable.h: the wrappers that every CPU of the build's architecture runs: vectors of 128 bits
 * where it has them, else plain C. body.h says what each must do. */
#define V_TARGET

#if defined(GMI_HAS_SSE2)
#include <emmintrin.h>
#define V_BYTES 16
#define V_CALL(call, a, b) call((__m128i)(a), (__m128i)(b))
#define V_MIN_16(a, b) V_CALL(_mm_sub_epi16, a, V_CALL(_mm_subs_epu16, a, b))
#define V_MIN_32(a, b) ((a) ^ (((a) ^ (b)) & ((a) > (b))))
#define V_MIN_64(a, b) _mm_min_pd(a, b)
#define V_MIN_FLOAT(a, b) _mm_min_ps(a, b)
#define V_MAX_FLOAT(a, b) _mm_max_ps(a, b)
#define V_ADD_16(a, b) V_CALL(_mm_adds_epu16, a, b)
#define V_SUBTRACT_16(a, b) V_CALL(_mm_subs_epu16, a, b)
#define V_MIRROR_16(a)                                                                             \
    _mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)(a), 0x1B), 0x1B), 0x4E)
#define V_ANY(a) (_mm_movemask_epi8(V_CALL(_mm_cmpeq_epi8, a, _mm_setzero_si128())) != 0xFFFF)
#define V_ZIP_LOW(bits, a, b) V_CALL(_mm_unpacklo_epi##bits, a, b)
#define V_ZIP_HIGH(bits, a, b) V_CALL(_mm_unpackhi_epi##bits, a, b)
#define V_SKIP(low, high, bytes)                                                                   \
    _mm_or_si128(_mm_srli_si128((__m128i)(low), bytes),                                            \
                 _mm_slli_si128((__m128i)(high), 16 - (bytes)))

#elif defined(GMI_HAS_NEON)
#include <arm_neon.h>
#define V_BYTES 16
#define V_MIN_16(a, b) vminq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define V_MIN_32(a, b) vminq_s32((int32x4_t)(a), (int32x4_t)(b))
#define V_MIN_64(a, b) vminq_f64((float64x2_t)(a), (float64x2_t)(b))
#define V_MIN_FLOAT(a, b) vminq_f32((float32x4_t)(a), (float32x4_t)(b))
#define V_MAX_FLOAT(a, b) vmaxq_f32((float32x4_t)(a), (float32x4_t)(b))
#define V_ADD_16(a, b) vqaddq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define V_SUBTRACT_16(a, b) vqsubq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define V_ANY(a) (vmaxvq_u32((uint32x4_t)(a)) != 0)
#define V_CALL(call, a, b) call(a, b)
#define V_AS_16(a) ((uint16x8_t)(a))
#define V_AS_32(a) ((uint32x4_t)(a))
#define V_AS_64(a) ((uint64x2_t)(a))
#define V_ZIP_LOW(bits, a, b) vzip1q_u##bits(V_AS_##bits(a), V_AS_##bits(b))
#define V_ZIP_HIGH(bits, a, b) vzip2q_u##bits(V_AS_##bits(a), V_AS_##bits(b))
#define V_SKIP(low, high, bytes)                                                                   \
    ((bytes) == 16 ? (uint8x16_t)(high)                                                            \
                   : vextq_u8((uint8x16_t)(low), (uint8x16_t)(high), (bytes) % 16))

#elif defined(GMI_HAS_WASM_SIMD)
#include <wasm_simd128.h>
#define V_BYTES 16
#define V_CALL(call, a, b) call((v128_t)(a), (v128_t)(b))
#define V_MIN_16(a, b) V_CALL(wasm_u16x8_min, a, b)
#define V_MIN_32(a, b) V_CALL(wasm_i32x4_min, a, b)
#define V_MIN_64(a, b) V_CALL(wasm_f64x2_pmin, a, b)
#define V_MIN_FLOAT(a, b) V_CALL(wasm_f32x4_pmin, a, b)
#define V_MAX_FLOAT(a, b) V_CALL(wasm_f32x4_pmax, a, b)
#define V_ADD_16(a, b) V_CALL(wasm_u16x8_add_sat, a, b)
#define V_SUBTRACT_16(a, b) V_CALL(wasm_u16x8_sub_sat, a, b)
#define V_ANY(a) wasm_v128_any_true((v128_t)(a))
#define V_ZIP_16(a, b, n) __builtin_shufflevector(a, b, V_ZIP_4(n, 8), V_ZIP_4((n) + 2, 8))
#define V_ZIP_32(a, b, n) __builtin_shufflevector(a, b, V_ZIP_4(n, 4))
#define V_ZIP_64(a, b, n) __builtin_shufflevector(a, b, n, (n) + 2)
#define V_ZIP_4(n, lanes) (n), (n) + (lanes), (n) + 1, (n) + 1 + (lanes)
#define V_ZIP_LOW(bits, a, b) V_ZIP_##bits(a, b, 0)
#define V_ZIP_HIGH(bits, a, b) V_ZIP_##bits(a, b, 64 / (bits))
#define V_FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define V_SKIP(low, high, bytes)                                                                   \
    __builtin_shufflevector((__u8x16)(low), (__u8x16)(high), V_FOUR_FROM(bytes),                   \
                            V_FOUR_FROM((bytes) + 4), V_FOUR_FROM((bytes) + 8),                    \
                            V_FOUR_FROM((bytes) + 12))

#else
#define V_BYTES 0
#define V_CALL(call, a, b) call(a, b)
#define V_MIN_16(a, b) ((a) < (b) ? (a) : (b))
#define V_MIN_32(a, b) V_MIN_16(a, b)
#define V_MIN_64(a, b) V_MIN_16(a, b)
#define V_MIN_FLOAT(a, b) V_MIN_16(a, b)
#define V_MAX_FLOAT(a, b) ((a) > (b) ? (a) : (b))
#define V_ADD_16(a, b) V_MIN_16((a) + (b), GMI_UNREACHED_16)
#define V_ANY(a) ((a) != 0)
#endif

#if V_BYTES
#define V_BACK(low, high, bytes) V_SKIP(low, high, 16 - (bytes))
#ifndef V_MIRROR_16
#define V_MIRROR_16(a) SHUFFLE(a, a, 7, 6, 5, 4, 3, 2, 1, 0)
#endif
#endif
