/* tile_block.c: cuts a block's masks and prices into tiles, each with its transpose. */
#include "cache/tile_block.h"

#include "cache/stamps.h"

enum { TILES_IN_BLOCK = GMI_BLOCK_TILES * GMI_BLOCK_TILES };

/* A mask of a whole block, by row within a tile and then by row of tiles. In memory, that is a
 * sheet of 16-bit words with a column for each tile, and the same row of every tile lies side by
 * side. */
typedef struct tile_words {
    uint64_t of[GMI_SIDE * GMI_BLOCK_TILES];
} tile_words;

GMI_INLINE void swap_bit_corners(tile_words *words, int half, uint64_t low) {
    for (int top = 0; top < GMI_SIDE; top += 2 * half) {
        uint64_t *upper = words->of + top * GMI_BLOCK_TILES;
        uint64_t *lower = upper + half * GMI_BLOCK_TILES;
        for (int i = 0; i < half * GMI_BLOCK_TILES; i++) {
            uint64_t differing = (upper[i] >> half ^ lower[i]) & low;
            upper[i] ^= differing << half;
            lower[i] ^= differing;
        }
    }
}

static void transpose_bit_squares(tile_words *words) {
    swap_bit_corners(words, 8, 0x00FF00FF00FF00FFU);
    swap_bit_corners(words, 4, 0x0F0F0F0F0F0F0F0FU);
    swap_bit_corners(words, 2, 0x3333333333333333U);
    swap_bit_corners(words, 1, 0x5555555555555555U);
}

static void deal_words(const gmi_kernel *kernel, const tile_words *words, uint16_t *masks,
                       size_t stride) {
    const uint64_t quarters = 0x0003000200010000U;
    uint16_t first_quarter = 0; /* in memory: 3 on a big-endian CPU */
    uint16_t by_tile[TILES_IN_BLOCK][GMI_SIDE];
    memcpy(&first_quarter, &quarters, sizeof first_quarter);
    kernel->transpose(by_tile, words);
    for (int i = 0; i < TILES_IN_BLOCK; i++)
        memcpy(masks + (size_t)(i ^ first_quarter) * stride, by_tile[i], sizeof by_tile[i]);
}

static void fill_masks(const gmi_graph *graph, gmi_layer layer, gm_cell corner,
                       const gmi_kernel *kernel, uint16_t *masks) {
    size_t stride = (size_t)graph->net.mask_count * GMI_MASK_WORDS;
    for (int32_t mask = 0; mask < graph->net.mask_count; mask++) {
        uint64_t rows[GMI_BLOCK];
        tile_words words;
        gmi_predicate_rows_in(graph, graph->mask_predicates.items[mask], layer, corner, rows);
        for (int row = 0; row < GMI_SIDE; row++)
            for (int y = 0; y < GMI_BLOCK_TILES; y++)
                words.of[row * GMI_BLOCK_TILES + y] = rows[y * GMI_SIDE + row];
        deal_words(kernel, &words, masks + mask * GMI_MASK_WORDS, stride);
        transpose_bit_squares(&words);
        deal_words(kernel, &words, masks + mask * GMI_MASK_WORDS + GMI_SIDE, stride);
    }
}

/* The copies are only read, so it does not matter that they point into the originals. */
static void fill_masks_without_units(const gmi_graph *graph, gmi_layer layer, gm_cell corner,
                                     const gmi_kernel *kernel, uint16_t *masks) {
    gmi_scene scene = *graph->scene;
    gmi_graph bare = *graph;
    scene.units.all.count = 0;
    bare.scene = &scene;
    fill_masks(&bare, layer, corner, kernel, masks);
}

static void place_tiles(gmi_tile_block *block, const gmi_graph *graph, gm_cell corner,
                        const uint16_t *masks) {
    size_t stride = (size_t)graph->net.mask_count * GMI_MASK_WORDS;
    for (int i = 0; i < TILES_IN_BLOCK; i++) {
        gmi_tile *tile = &block->tiles[i];
        int x = i % GMI_BLOCK_TILES;
        int y = i / GMI_BLOCK_TILES;
        tile->x = corner.x / GMI_SIDE + x;
        tile->y = corner.y / GMI_SIDE + y;
        tile->number =
            (uint32_t)(tile->y * ((graph->net.width + GMI_SIDE - 1) / GMI_SIDE) + tile->x);
        tile->masks = masks + i * stride;
    }
}

static void deal_wide_prices(const double *rows, double *sheet) {
    for (int y = 0; y < GMI_SIDE; y++)
        memcpy(sheet + y * GMI_SIDE, rows + y * GMI_BLOCK, GMI_SIDE * sizeof *sheet);
}

static void deal_short_prices(const gmi_kernel *kernel, const uint16_t *rows, uint16_t *sheets) {
    for (int y = 0; y < GMI_SIDE; y++)
        memcpy(sheets + y * GMI_SIDE, rows + y * GMI_BLOCK, GMI_SIDE * sizeof *sheets);
    kernel->transpose(sheets + GMI_SHEET, sheets);
}

static void deal_narrow_prices(const gmi_kernel *kernel, const uint8_t *rows, uint8_t *sheets) {
    uint16_t upright[GMI_SHEET];
    uint16_t transposed[GMI_SHEET];
    for (int y = 0; y < GMI_SIDE; y++)
        memcpy(sheets + y * GMI_SIDE, rows + y * GMI_BLOCK, GMI_SIDE);
    for (int i = 0; i < GMI_SHEET; i++) upright[i] = sheets[i];
    kernel->transpose(transposed, upright);
    for (int i = 0; i < GMI_SHEET; i++) sheets[GMI_SHEET + i] = (uint8_t)transposed[i];
}

static void fill_prices(gmi_tile_block *block, const gmi_graph *graph, gmi_layer layer,
                        gm_cell corner, const gmi_kernel *kernel, char *memory) {
    const gmi_network *net = &graph->net;
    size_t bytes = gmi_price_bytes(net);
    size_t tile_bytes = bytes * (size_t)net->price_count;
    gmi_pricing square = {.graph = graph, .layer = layer, .corner = corner};
    for (int32_t price = 0; price < net->price_count; price++) {
        const void *rows = gmi_price_rows(&square, price);
        for (size_t i = 0; i < TILES_IN_BLOCK; i++) {
            gmi_tile *tile = &block->tiles[i];
            if (tile->x * GMI_SIDE >= net->width || tile->y * GMI_SIDE >= net->height) continue;
            size_t first = (i / GMI_BLOCK_TILES * GMI_BLOCK + i % GMI_BLOCK_TILES) * GMI_SIDE;
            void *sheet = memory + i * tile_bytes + (size_t)price * bytes;
            tile->prices = memory + i * tile_bytes;
            if (net->wide_prices)
                deal_wide_prices((const double *)rows + first, sheet);
            else if (net->short_prices)
                deal_short_prices(kernel, (const uint16_t *)rows + first, sheet);
            else
                deal_narrow_prices(kernel, (const uint8_t *)rows + first, sheet);
        }
    }
}

gmi_block *gmi_tile_block_fill(gmi_block_grid *grid, const gmi_graph *graph,
                               const gmi_kernel_set *kernels, gmi_layer layer, int32_t x,
                               int32_t y) {
    const gmi_network *net = &graph->net;
    uint64_t mask_bytes =
        (uint64_t)net->mask_count * TILES_IN_BLOCK * GMI_MASK_WORDS * sizeof(uint16_t);
    uint64_t price_bytes = (uint64_t)net->price_count * TILES_IN_BLOCK * gmi_price_bytes(net);
    if (2 * mask_bytes + price_bytes > SIZE_MAX / 2) return NULL;
    bool stamps = gmi_takes_stamps(graph);
    size_t bytes = sizeof(gmi_tile_block) + (size_t)(mask_bytes + price_bytes) +
                   (stamps ? (size_t)mask_bytes + sizeof(gmi_units_memo) : 0);
    gmi_tile_block *block = (gmi_tile_block *)gmi_blocks_unshelve(grid, x, y);
    bool is_new = !block;
    if (is_new) block = (gmi_tile_block *)gmi_blocks_claim(grid, x, y, bytes, sizeof *block);
    if (!block) return NULL;
    gm_cell corner = {x * GMI_BLOCK, y * GMI_BLOCK};
    const gmi_kernel *kernel = kernels->by_lane[GMI_LANE_16];
    uint16_t *masks = (uint16_t *)(block + 1);
    char *prices = (char *)masks + mask_bytes;
    if (is_new) {
        place_tiles(block, graph, corner, masks);
        fill_prices(block, graph, layer, corner, kernel, prices);
    }
    if (!stamps) {
        fill_masks(graph, layer, corner, kernel, masks);
        return &block->head;
    }
    gmi_units_memo *nearby = (gmi_units_memo *)(prices + price_bytes);
    uint16_t *bare = (uint16_t *)(nearby + 1);
    if (is_new) {
        *nearby = (gmi_units_memo){0};
        fill_masks_without_units(graph, layer, corner, kernel, bare);
    }
    memcpy(masks, bare, (size_t)mask_bytes);
    gmi_stamp_units(graph, gmi_layer_z(layer), corner, nearby, masks);
    return &block->head;
}
