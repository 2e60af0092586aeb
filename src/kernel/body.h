/* body.h: one kernel, for the instruction set and the LANE_BITS in force. It has no guard. */
#include "kernel/names.h"

/* Where a row is several vectors, a loop over rows is long enough as it is. */
#if V_BYTES * 8 >= LANE_BITS * 16
#define UNROLLED_ROWS UNROLLED
#else
#define UNROLLED_ROWS
#endif

#include "kernel/rows.h"

#include "kernel/ops.h"

#include "kernel/settle.h"

#include "kernel/push.h"

static const gmi_kernel INSTANCE(kernel) = {prepare_scratch, clear_labels, settle_tile, push_exit,
                                            highest_label};

#undef LANE_BITS
#undef UNREACHED
#undef UNROLLED_ROWS
