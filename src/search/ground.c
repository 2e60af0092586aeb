/* ground.c: cuts a block's masks and prices into tiles, each with its transpose. */
#include "search/ground.h"

enum { TILES_IN_BLOCK = GMI_BLOCK_TILES * GMI_BLOCK_TILES };

GMI_INLINE void swap_bit_corners(uint64_t *rows, int half, uint64_t low) {
    for (int top = 0; top < GMI_BLOCK; top += 2 * half) {
        for (int row = top; row < top + half; row++) {
            uint64_t differing = (rows[row] >> half ^ rows[row + half]) & low;
            rows[row] ^= differing << half;
            rows[row + half] ^= differing;
        }
    }
}

static void flip_bit_squares(uint64_t rows[GMI_BLOCK]) {
    swap_bit_corners(rows, 8, 0x00FF00FF00FF00FFU);
    swap_bit_corners(rows, 4, 0x0F0F0F0F0F0F0F0FU);
    swap_bit_corners(rows, 2, 0x3333333333333333U);
    swap_bit_corners(rows, 1, 0x5555555555555555U);
}

static void deal_rows(const uint64_t *restrict rows, uint16_t *restrict words, size_t tile_words) {
    for (int y = 0; y < GMI_BLOCK_TILES; y++, rows += GMI_SIDE)
        for (int x = 0; x < GMI_BLOCK_TILES; x++, words += tile_words)
            for (int row = 0; row < GMI_SIDE; row++)
                words[row] = (uint16_t)(rows[row] >> x * GMI_SIDE);
}

static void fill_masks(gmi_tile_block *block, const gmi_graph *graph, gm_cell corner,
                       uint16_t *words) {
    size_t tile_words = (size_t)graph->net.mask_count * GMI_MASK_WORDS;
    uint64_t full[GMI_BLOCK_TILES] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    for (int32_t mask = 0; mask < graph->net.mask_count; mask++) {
        uint64_t rows[GMI_BLOCK];
        gmi_graph_rule_rows(graph, graph->mask_rules.items[mask], corner.x, corner.y, rows);
        for (int y = 0; y < GMI_BLOCK_TILES; y++)
            for (int row = 0; row < GMI_SIDE; row++) full[y] &= rows[y * GMI_SIDE + row];
        deal_rows(rows, words + mask * GMI_MASK_WORDS, tile_words);
        flip_bit_squares(rows);
        deal_rows(rows, words + mask * GMI_MASK_WORDS + GMI_SIDE, tile_words);
    }
    for (int i = 0; i < TILES_IN_BLOCK; i++) {
        gmi_tile *tile = &block->tiles[i];
        int x = i % GMI_BLOCK_TILES;
        int y = i / GMI_BLOCK_TILES;
        tile->x = corner.x / GMI_SIDE + x;
        tile->y = corner.y / GMI_SIDE + y;
        tile->number =
            (uint32_t)(tile->y * ((graph->net.width + GMI_SIDE - 1) / GMI_SIDE) + tile->x);
        tile->masks = words + i * tile_words;
        tile->is_open = !graph->net.price_count && (uint16_t)(full[y] >> x * GMI_SIDE) == 0xFFFF;
    }
}

static void deal_prices(const char *rows, size_t size, char *sheet) {
    for (size_t row = 0; row < GMI_SIDE; row++)
        memcpy(sheet + row * GMI_SIDE * size, rows + row * GMI_BLOCK * size, GMI_SIDE * size);
    if (size > 1) return;
    for (int x = 0; x < GMI_SIDE; x++)
        for (int y = 0; y < GMI_SIDE; y++)
            sheet[GMI_SHEET + x * GMI_SIDE + y] = rows[y * GMI_BLOCK + x];
}

static void fill_prices(gmi_tile_block *block, gmi_graph *graph, gm_cell corner, char *memory) {
    const gmi_network *net = &graph->net;
    size_t bytes = gmi_price_bytes(net);
    size_t tile_bytes = bytes * (size_t)net->price_count;
    for (int32_t price = 0; price < net->price_count; price++) {
        const char *rows = gmi_graph_price_rows(graph, price, corner.x, corner.y);
        for (size_t i = 0; i < TILES_IN_BLOCK; i++) {
            gmi_tile *tile = &block->tiles[i];
            if (tile->x * GMI_SIDE >= net->width || tile->y * GMI_SIDE >= net->height) continue;
            size_t first = (i / GMI_BLOCK_TILES * GMI_BLOCK + i % GMI_BLOCK_TILES) * GMI_SIDE;
            char *sheet = memory + i * tile_bytes + (size_t)price * bytes;
            tile->prices = memory + i * tile_bytes;
            if (net->wide_prices)
                deal_prices(rows + first * sizeof(double), sizeof(double), sheet);
            else
                deal_prices(rows + first, 1, sheet);
        }
    }
}

gmi_block *gmi_ground_fill(gmi_atlas *atlas, gmi_graph *graph, int32_t x, int32_t y) {
    const gmi_network *net = &graph->net;
    uint64_t mask_bytes =
        (uint64_t)net->mask_count * TILES_IN_BLOCK * GMI_MASK_WORDS * sizeof(uint16_t);
    uint64_t price_bytes = (uint64_t)net->price_count * TILES_IN_BLOCK * gmi_price_bytes(net);
    if (mask_bytes + price_bytes > SIZE_MAX / 2) return NULL;
    size_t bytes = sizeof(gmi_tile_block) + (size_t)(mask_bytes + price_bytes);
    gmi_tile_block *block =
        (gmi_tile_block *)gmi_atlas_claim(atlas, x, y, bytes, sizeof(gmi_tile_block));
    if (!block) return NULL;
    gm_cell corner = {x * GMI_BLOCK, y * GMI_BLOCK};
    fill_masks(block, graph, corner, (uint16_t *)(block + 1));
    fill_prices(block, graph, corner, (char *)(block + 1) + mask_bytes);
    return &block->head;
}
