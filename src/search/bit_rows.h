/* bit_rows.h: turns a tile's rows of bits into a word for each position, and back. Loops over
 * words become vector code. */
#ifndef GMI_SEARCH_BIT_ROWS_H
#define GMI_SEARCH_BIT_ROWS_H

#include "base/bits.h"
#include "kernel/kernel.h"

/* A word is 0 where the bit is. */
static inline void gmi_spread_rows(const uint16_t *restrict rows, uint16_t *restrict words) {
    static const uint16_t columns[GMI_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int row = 0; row < GMI_SIDE; row++)
        for (int x = 0; x < GMI_SIDE; x++) words[row * GMI_SIDE + x] = rows[row] & columns[x];
}

/* Each byte is 0 or 1. False if all are 0. */
static inline bool gmi_gather_rows(const uint8_t *bytes, uint16_t *rows) {
    const uint64_t to_top_byte = 0x0102040810204080U;
    uint32_t any = 0;
    for (int row = 0; row < GMI_SIDE; row++, bytes += GMI_SIDE)
        any |= rows[row] = (uint16_t)(gmi_load_word(bytes) * to_top_byte >> 56 |
                                      gmi_load_word(bytes + 8) * to_top_byte >> 56 << 8);
    return any != 0;
}

#endif
