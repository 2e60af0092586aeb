/* tables.c: constants that the kernels load. If GCC saw the values, it would build each vector from
 * scalars. */
#include "kernel/targets.h"

#define EIGHT_OF(bit) (bit), (bit), (bit), (bit), (bit), (bit), (bit), (bit)
#define ROW_BITS(q)                                                                                \
    { EIGHT_OF(1 << (q)), EIGHT_OF(1 << (q)), EIGHT_OF(0x8000 >> (q)), EIGHT_OF(0x8000 >> (q)) }
#define COLUMN_BITS(q)                                                                             \
    { EIGHT_OF(1 << (q)), EIGHT_OF(0x8000 >> (q)), EIGHT_OF(1 << (q)), EIGHT_OF(0x8000 >> (q)) }
#define PLAIN_BITS(q)                                                                              \
    {                                                                                              \
        EIGHT_OF(1 << 2 * (q)), EIGHT_OF(1 << 2 * (q)), EIGHT_OF(2 << 2 * (q)),                    \
            EIGHT_OF(2 << 2 * (q))                                                                 \
    }
#define FOR_EACH_PAIR(bits)                                                                        \
    { bits(0), bits(1), bits(2), bits(3), bits(4), bits(5), bits(6), bits(7) }

_Alignas(64) const uint16_t gmi_folded_bits[2][GMI_SIDE / 2][2 * GMI_SIDE] = {
    FOR_EACH_PAIR(ROW_BITS), FOR_EACH_PAIR(COLUMN_BITS)};
_Alignas(64) const uint16_t gmi_row_bits[GMI_SIDE / 2][2 * GMI_SIDE] = FOR_EACH_PAIR(PLAIN_BITS);
