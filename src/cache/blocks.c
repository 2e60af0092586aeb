/* blocks.c: makes, retires and drops blocks. */
#include "cache/blocks.h"

#include "graph/predicate.h"

bool gmi_blocks_init(gmi_block_grid *grid, const gm_allocator *allocator, gm_rect cells) {
    int32_t side = GMI_BLOCK - 2 * grid->overlap;
    gm_rect area = {cells.x / side - 1, cells.y / side - 1, 0, 0};
    area.width = (cells.x + cells.width + side - 1) / side + 1 - area.x;
    area.height = (cells.y + cells.height + side - 1) / side + 1 - area.y;
    size_t count = (size_t)area.width * (size_t)area.height;
    gmi_block **blocks = gmi_allocate_zeroed(allocator, count, 2 * sizeof(void *));
    if (blocks)
        *grid = (gmi_block_grid){allocator,
                                 area,
                                 blocks,
                                 blocks + count,
                                 .next_watched = grid->next_watched,
                                 .overlap = grid->overlap,
                                 .is_bare = grid->is_bare};
    return blocks != NULL;
}

void gmi_blocks_drop(gmi_block_grid *grid) {
    grid->first_retired = grid->first_claimed = NULL;
    while (grid->first) {
        gmi_block *block = grid->first;
        grid->first = block->next;
        grid->blocks[block->index] = grid->kept[block->index] = NULL;
        gmi_release(grid->allocator, block->allocation);
    }
}

void gmi_blocks_release(gmi_block_grid *grid) {
    gmi_blocks_drop(grid);
    gmi_release(grid->allocator, (void *)grid->blocks);
}

static size_t block_index(const gmi_block_grid *grid, int32_t x, int32_t y) {
    return (size_t)(y - grid->area.y) * (size_t)grid->area.width + (size_t)(x - grid->area.x);
}

static void invalidate_block(gmi_block_grid *grid, gmi_block *block, gmi_staleness how) {
    if (!block || grid->kept[block->index] != block) return;
    grid->blocks[block->index] = NULL;
    if (how == GMI_SHELVE) return;
    grid->kept[block->index] = NULL;
    block->next_retired = grid->first_retired;
    grid->first_retired = block;
    grid->retirements++;
}

void gmi_blocks_outdate(gmi_block_grid *grid, gm_rect cells, int32_t reach, gmi_staleness how) {
    if (!grid->first || !cells.width) return;
    int32_t side = GMI_BLOCK - 2 * grid->overlap;
    reach += grid->overlap;
    gm_cell first = {gmi_max(cells.x - reach, 0) / side, gmi_max(cells.y - reach, 0) / side};
    gm_cell last = {gmi_min((cells.x + cells.width + reach) / side, grid->area.width - 3),
                    gmi_min((cells.y + cells.height + reach) / side, grid->area.height - 3)};
    if (!first.x && !first.y && last.x == grid->area.width - 3 && last.y == grid->area.height - 3) {
        for (; grid->first_claimed; grid->first_claimed = grid->first_claimed->next_claimed) {
            grid->first_claimed->is_listed = false;
            invalidate_block(grid, grid->first_claimed, how);
        }
        for (gmi_block *block = grid->first; block && how == GMI_RETIRE; block = block->next)
            invalidate_block(grid, block, how);
        return;
    }
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x++)
            invalidate_block(grid, grid->kept[block_index(grid, x, y)], how);
}

static gmi_block *place_block(gmi_block_grid *grid, gmi_block *block) {
    if (!block->is_listed) {
        block->next_claimed = grid->first_claimed;
        grid->first_claimed = block;
    }
    block->is_listed = true;
    return grid->blocks[block->index] = grid->kept[block->index] = block;
}

gmi_block *gmi_blocks_unshelve(gmi_block_grid *grid, int32_t x, int32_t y) {
    gmi_block *block = grid->kept[block_index(grid, x, y)];
    return block ? place_block(grid, block) : NULL;
}

gmi_block *gmi_blocks_claim(gmi_block_grid *grid, int32_t x, int32_t y, size_t bytes,
                            size_t zeroed) {
    size_t index = block_index(grid, x, y);
    if (grid->kept[index]) return place_block(grid, grid->kept[index]);
    gmi_block *block = grid->first_retired;
    if (block) {
        grid->first_retired = block->next_retired;
    } else {
        void *allocation = gmi_allocate(grid->allocator, bytes / GMI_LINE + 2, GMI_LINE);
        if (!allocation) return NULL;
        block = gmi_line_up(allocation);
        *block = (gmi_block){.next = grid->first, .allocation = allocation};
        grid->first = block;
    }
    memset(block + 1, 0, zeroed - sizeof *block);
    block->index = index;
    return place_block(grid, block);
}
