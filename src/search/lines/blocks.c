/* blocks.c: makes a block for the search of lines: its tiles' labels, and each ride's bits. */
#include "search/lines/lines.h"

enum { EFFORT_OF_A_TILE = 768, EFFORT_OF_A_RIDES_BITS = 1024 };

static uint64_t reversed_word(uint64_t word) {
    uint64_t low = UINT64_MAX;
    for (int half = 32; half; half /= 2) {
        low ^= low << half;
        word = (word & low) << half | (word >> half & low);
    }
    return word;
}

/* Evaluates a mask from `corner` on, in the order of gmi_line_spot_of. */
static void turn_mask(const gmi_graph *graph, const gmi_line_ride *ride, int32_t mask,
                      gm_cell corner, uint64_t words[GMI_BLOCK]) {
    uint64_t rows[GMI_BLOCK];
    if (mask == GMI_NONE) {
        memset(words, 255, sizeof rows);
        return;
    }
    gmi_predicate_rows(graph, graph->mask_predicates.items[mask], corner.x, corner.y, rows);
    if (ride->leaps || !ride->step.y) {
        bool reverses = !ride->leaps && ride->step.x < 0;
        for (int y = 0; y < GMI_BLOCK; y++) words[y] = reverses ? reversed_word(rows[y]) : rows[y];
        return;
    }
    for (int y = 0; y < GMI_BLOCK; y++) {
        gmi_line_spot first = gmi_line_spot_of(ride, 0, y);
        words[first.bit] = rows[y] << first.word | rows[y] >> ((64 - first.word) & 63);
    }
    gmi_transpose_block(words);
}

static void fill_line_bits(const gmi_graph *graph, const gmi_line_ride *ride, gm_cell corner,
                           gmi_line_bits *bits) {
    gm_cell hidden = {corner.x - ride->land->dx, corner.y - ride->land->dy};
    turn_mask(graph, ride, ride->enter->mask, hidden, bits->enters);
    turn_mask(graph, ride, ride->within->mask, hidden, bits->passes);
    turn_mask(graph, ride, ride->land->mask, corner, bits->lands);
    memset(bits->uncovered, 255, sizeof bits->uncovered);
}

static bool link_leaves(const gmi_graph *graph, gm_cell corner) {
    const gmi_arc *arcs = graph->departures.items;
    size_t arc = gmi_arcs_from(arcs, graph->departures.count, false, corner);
    return arc < graph->departures.count && (arcs[arc].from.x & -GMI_SIDE) == corner.x &&
           (arcs[arc].from.y & -GMI_SIDE) == corner.y;
}

static bool label_tiles(gmi_lines *lines, gmi_line_block *block, gm_cell corner) {
    const gmi_graph *graph = &lines->lowered->graph;

    for (int i = 0; i < GMI_BLOCK_TILES * GMI_BLOCK_TILES; i++) {
        gm_cell at = {corner.x + i % GMI_BLOCK_TILES * GMI_SIDE,
                      corner.y + i / GMI_BLOCK_TILES * GMI_SIDE};
        if (at.x >= graph->net.width || at.y >= graph->net.height) continue;
        if (!gmi_labels_touch(lines->labels, at.x, at.y, 0)) return false;
        block->linked |= (uint32_t)link_leaves(graph, at) << i;
        lines->effort += EFFORT_OF_A_TILE;
    }
    block->tiles = gmi_blocks_find(&lines->lowered->tiles, corner.x >> 6, corner.y >> 6);
    return true;
}

gmi_line_block *gmi_lines_fill_block(gmi_lines *lines, int32_t x, int32_t y) {
    const gmi_graph *graph = &lines->lowered->graph;
    gm_cell corner = {x & -GMI_BLOCK, y & -GMI_BLOCK};
    if (lines->failed || x < 0 || y < 0 || corner.x >= graph->net.width ||
        corner.y >= graph->net.height)
        return NULL;
    size_t skip_bytes = lines->skip_count * sizeof(uint16_t);
    size_t bytes = sizeof(gmi_line_block) + lines->rides.count * sizeof(gmi_line_bits) + skip_bytes;
    gmi_line_block *block =
        (gmi_line_block *)gmi_blocks_claim(&lines->grid, x >> 6, y >> 6, bytes, sizeof *block);
    if (!block) {
        lines->failed = true;
        return NULL;
    }
    memset(gmi_line_skips(lines, block), 0, skip_bytes);
    for (size_t i = 0; i < lines->rides.count; i++)
        fill_line_bits(graph, &lines->rides.items[i], corner, &block->bits[i]);
    lines->effort += lines->rides.count * EFFORT_OF_A_RIDES_BITS;
    if (label_tiles(lines, block, corner)) return block;
    lines->failed = true;
    gmi_blocks_invalidate(&lines->grid, (gm_rect){corner.x, corner.y, 1, 1}, 0);
    return NULL;
}
