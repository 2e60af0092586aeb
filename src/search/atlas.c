/* atlas.c: makes, retires and drops blocks. */
#include "search/atlas.h"

#include "graph/rules.h"

bool gmi_atlas_init(gmi_atlas *atlas, const gm_allocator *allocator, gm_rect cells) {
    gm_rect area = {cells.x / GMI_BLOCK - 1, cells.y / GMI_BLOCK - 1, 0, 0};
    area.width = (cells.x + cells.width + GMI_BLOCK - 1) / GMI_BLOCK + 1 - area.x;
    area.height = (cells.y + cells.height + GMI_BLOCK - 1) / GMI_BLOCK + 1 - area.y;
    gmi_block **blocks =
        gmi_allocate_zeroed(allocator, (size_t)area.width * (size_t)area.height, sizeof(void *));
    if (blocks) *atlas = (gmi_atlas){allocator, area, blocks, NULL, NULL};
    return blocks != NULL;
}

void gmi_atlas_drop_blocks(gmi_atlas *atlas) {
    atlas->first_retired = NULL;
    while (atlas->first) {
        gmi_block *block = atlas->first;
        atlas->first = block->next;
        atlas->blocks[block->index] = NULL;
        gmi_release(atlas->allocator, block->allocation);
    }
}

void gmi_atlas_release(gmi_atlas *atlas) {
    gmi_atlas_drop_blocks(atlas);
    gmi_release(atlas->allocator, (void *)atlas->blocks);
}

void gmi_atlas_spoil(gmi_atlas *atlas, gm_rect cells, int32_t reach) {
    if (!atlas->first || !cells.width) return;
    int32_t right = gmi_min((cells.x + cells.width + reach) / GMI_BLOCK, atlas->area.width - 3);
    int32_t bottom = gmi_min((cells.y + cells.height + reach) / GMI_BLOCK, atlas->area.height - 3);
    for (int32_t y = gmi_max(cells.y - reach, 0) / GMI_BLOCK; y <= bottom; y++) {
        for (int32_t x = gmi_max(cells.x - reach, 0) / GMI_BLOCK; x <= right; x++) {
            gmi_block *block = gmi_atlas_block(atlas, x, y);
            if (!block) continue;
            atlas->blocks[block->index] = NULL;
            block->next_retired = atlas->first_retired;
            atlas->first_retired = block;
        }
    }
}

gmi_block *gmi_atlas_claim(gmi_atlas *atlas, int32_t x, int32_t y, size_t bytes, size_t zeroed) {
    size_t index =
        (size_t)(y - atlas->area.y) * (size_t)atlas->area.width + (size_t)(x - atlas->area.x);
    if (atlas->blocks[index]) return atlas->blocks[index];
    gmi_block *block = atlas->first_retired;
    if (block) {
        atlas->first_retired = block->next_retired;
    } else {
        void *allocation = gmi_allocate(atlas->allocator, bytes / GMI_LINE + 2, GMI_LINE);
        if (!allocation) return NULL;
        block = gmi_line_up(allocation);
        *block = (gmi_block){.next = atlas->first, .allocation = allocation};
        atlas->first = block;
    }
    memset(block + 1, 0, zeroed - sizeof *block);
    block->index = index;
    return atlas->blocks[index] = block;
}
