/* body.h: one kernel. Each file in instances/ compiles it for one instruction set and one type of
 * lane, having defined KERNEL_NAME and LANE_BITS, and included the set's wrappers from isa/. Only
 * those hold intrinsics. They define:
 *
 *   V_TARGET, V_BYTES            a function attribute, and a vector's size (0 for none)
 *   V_MIN_16, _32, _64, _FLOAT   and V_MAX_FLOAT: lane by lane; 16 is unsigned, 64 is double
 *   V_ADD_16, V_SUBTRACT_16      saturate
 *   V_ANY                        is any bit set?
 *   V_ZIP_LOW, V_ZIP_HIGH        interleave two vectors' lanes, within each 128 bits
 *   V_SKIP(low, high, bytes)     a vector of the two, from `bytes` in
 *   V_BACK(low, high, bytes)     a vector of the two, to `bytes` before the end
 *   V_MIRROR_16                  reverses a vector's last 8 lanes
 * And, where C's own way is slow or too narrow:
 *   V_GATHER(from, stride)       128 bits from each of the places `stride` lanes apart
 *   V_HALVES(a, i, b, j)         half i of one vector, then half j of another
 *   V_WIDEN_BYTES_16, _32        a vector of lanes from bytes
 *   V_WIDEN_16                   a vector of 32-bit lanes from 16-bit ones
 *   V_LEAST_16                   the least lane
 *   V_BAR_16, _32(vector, bits)  unreached in the lanes whose bits are clear
 *   V_WHOLE_PAIRS                a register holds two rows
 *
 * These headers have no guards, so that the one-file build can repeat them for each instance. */
#include <assert.h>
#include <math.h>

#define GMI_PASTE_NOW(a, b) a##b
#define GMI_PASTE(a, b) GMI_PASTE_NOW(a, b)
#define BY_LANE(name) GMI_PASTE(name, LANE_BITS)
#define ZIP_OF_WIDTH(half, bits, a, b) V_ZIP_##half(bits, a, b)
#define ZIP(half, a, b) ZIP_OF_WIDTH(half, LANE_BITS, a, b)

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lane_vector){__VA_ARGS__})
#endif

#define KERNEL_INLINE V_TARGET GMI_INLINE
#define KERNEL_FUNCTION V_TARGET static

#define VECTOR_LANES ((int)(sizeof(lane_vector) / sizeof(lane_value)))
#define ROW_PARTS (GMI_SIDE / VECTOR_LANES)
#define SQUARE (128 / LANE_BITS)
#define FOLDED_PAIRS 8
#define LAST_ROW (GMI_SHEET - GMI_SIDE)

#if defined(__GNUC__) && (__GNUC__ >= 8 || defined(__clang__)) && !defined(GM_SMALL_CODE)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif
#define EACH_HALF UNROLLED for (int h = 0; h < 2; h++)
#define EACH_PAIR UNROLLED for (int q = 0; q < FOLDED_PAIRS; q++)
#define EACH_PART UNROLLED for (int p = 0; p < ROW_PARTS; p++)

/* Where a row is several vectors, a loop over rows is long enough as it is. */
#if V_BYTES * 8 >= LANE_BITS * 16
#define UNROLLED_ROWS UNROLLED
#else
#define UNROLLED_ROWS
#endif

#define CAN_FOLD (LANE_BITS == 16 && V_BYTES)

/* Each part uses those before it. */
// clang-format off
#include "kernel/rows.h"
#ifdef V_WHOLE_PAIRS
#include "kernel/isa/avx512_pairs.h"
#else
#include "kernel/pairs.h"
#endif
#if CAN_FOLD
#include "kernel/folds.h"
#endif
#include "kernel/ops.h"
#include "kernel/headings.h"
#include "kernel/rides.h"
#include "kernel/settle.h"
#include "kernel/keys.h"
#include "kernel/push.h"
#if LANE_BITS >= 32
#include "kernel/spans.h"
#endif
#if CAN_FOLD
#include "kernel/borders.h"
#include "kernel/cross.h"
#include "kernel/domino.h"
#include "kernel/knight.h"
#include "kernel/robot.h"
#endif
// clang-format on

const gmi_kernel KERNEL_NAME = {
    .prepare = prepare_scratch,
    .clear = clear_labels,
    .transpose = transpose_sheet,
    .settle = settle_tile,
    .push = push_exits,
#if LANE_BITS >= 32
    .close_spans = close_own_spans,
    .relax_span = relax_one_span,
#endif
#if LANE_BITS < 64
    .highest = highest_label,
#endif
#if CAN_FOLD
    .visits = {[GMI_VISIT_CROSS] = visit_cross,
               [GMI_VISIT_DOMINO] = visit_domino,
               [GMI_VISIT_KNIGHT] = visit_knight,
               [GMI_VISIT_ROBOT] = visit_robot},
#endif
};
