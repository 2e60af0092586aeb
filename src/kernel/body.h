/* body.h: one kernel, for the instruction set and the LANE_BITS in force. It has no guard. */
#include "kernel/names.h"

/* Where a row is several vectors, a loop over rows is long enough as it is. */
#if V_BYTES * 8 >= LANE_BITS * 16
#define UNROLLED_ROWS UNROLLED
#else
#define UNROLLED_ROWS
#endif

#define CAN_FOLD (LANE_BITS == 16 && V_BYTES)

/* Each part leans on those before it. */
// clang-format off
#include "kernel/rows.h"
#include "kernel/quads.h"
#if CAN_FOLD
#include "kernel/folds.h"
#endif
#include "kernel/ops.h"
#include "kernel/headings.h"
#include "kernel/rides.h"
#include "kernel/settle.h"
#include "kernel/keys.h"
#include "kernel/push.h"
#if CAN_FOLD
#include "kernel/cross.h"
#endif
// clang-format on

static const gmi_kernel INSTANCE(kernel) = {
    .prepare = prepare_scratch,
    .clear = clear_labels,
    .transpose = transpose_sheet,
    .settle = settle_tile,
    .push = push_exits,
#if LANE_BITS < 64
    .highest = highest_label,
#endif
#if CAN_FOLD
    .cross = visit_cross,
#endif
};

#undef LANE_BITS
#undef UNREACHED
#undef UNROLLED_ROWS
