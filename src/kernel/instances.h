/* instances.h: builds the one kernel for each type of lane, over the wrappers of an instruction
 * set. It has no guard, and undefines the wrappers, so that all sets can share one source file.
 *
 *   V_ISA, V_TARGET, V_BYTES     a name, a function attribute, and a vector's size (0 for none)
 *   V_MIN_16, _32, _64, _FLOAT   and V_MAX_FLOAT: lane by lane; 16 is unsigned, 64 is double
 *   V_ADD_16                     saturates
 *   V_ANY                        is any bit set?
 *   V_ZIP_LOW, V_ZIP_HIGH        interleave two vectors' lanes, within each 128 bits
 *   V_SKIP(low, high, bytes)     a vector of the pair, from `bytes` in
 *   V_BACK(low, high, bytes)     a vector of the pair, to `bytes` before the end
 * And, where C's own way is slow or too narrow:
 *   V_GATHER(from, stride)       128 bits from each of the places `stride` lanes apart
 *   V_WIDEN_BYTES_16, _32        a vector of lanes from bytes
 *   V_WIDEN_16                   a vector of 32-bit lanes from 16-bit ones */

#define LANE_BITS 16
#include "kernel/body.h"
#define LANE_BITS 32
#include "kernel/body.h" // NOLINT(readability-duplicate-include)
#define LANE_BITS 64
#include "kernel/body.h" // NOLINT(readability-duplicate-include)

#undef V_ISA
#undef V_TARGET
#undef V_BYTES
#undef V_PAIR
#undef V_MIN_16
#undef V_MIN_32
#undef V_MIN_64
#undef V_MIN_FLOAT
#undef V_MAX_FLOAT
#undef V_ADD_16
#undef V_ANY
#undef V_ZIP_LOW
#undef V_ZIP_HIGH
#undef V_SKIP
#undef V_BACK
#undef V_GATHER
#undef V_WIDEN_BYTES_16
#undef V_WIDEN_BYTES_32
#undef V_WIDEN_16
