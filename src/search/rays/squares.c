/* squares.c: fills a block of squares with where the piece fits. */
#include "search/rays/rays.h"

GMI_INLINE void swap_byte_corners(uint64_t *rows, int half, uint64_t low) {
    for (int top = 0; top < GMI_BLOCK; top += 2 * half) {
        for (int row = top; row < top + half; row++) {
            uint64_t differing = (rows[row] >> 8 * half ^ rows[row + half]) & low;
            rows[row] ^= differing << 8 * half;
            rows[row + half] ^= differing;
        }
    }
}

/* Eight rows of 64 become eight squares, by transposing their bytes. */
static void rows_to_squares(uint64_t rows[GMI_BLOCK]) {
    swap_byte_corners(rows, 4, 0x00000000FFFFFFFFU);
    swap_byte_corners(rows, 2, 0x0000FFFF0000FFFFU);
    swap_byte_corners(rows, 1, 0x00FF00FF00FF00FFU);
}

gmi_square *gmi_rays_fill_square(gmi_rays *rays, int32_t x, int32_t y) {
    gmi_block_grid *grid = &rays->grid;
    if (x < 0 || y < 0 || x >> 3 >= grid->area.width - 2 || y >> 3 >= grid->area.height - 2)
        return &rays->outside;
    gmi_square_block *block = (gmi_square_block *)gmi_blocks_claim(
        grid, x >> 3, y >> 3, sizeof *block, offsetof(gmi_square_block, squares));
    rays->failed |= !block;
    if (!block) return &rays->outside;
    uint64_t rows[GMI_BLOCK];
    gmi_predicate_rows(rays->graph, rays->graph->bodies[0].fit, (x >> 3) * GMI_BLOCK,
                       (y >> 3) * GMI_BLOCK, rows);
    rows_to_squares(rows);
    for (int i = 0; i < 64; i++) block->squares[i] = (gmi_square){.unseen = {rows[i], rows[i]}};
    memcpy(block->fits, rows, sizeof rows);
    return gmi_block_square(&block->head, x, y);
}
