/* saved.c: copies the tiles that have labels, with their masks and prices. */
#include "search/saved.h"

static gm_rect touched_positions(const gmi_labels *labels) {
    gm_cell low = {INT32_MAX, INT32_MAX};
    gm_cell high = {0, 0};
    if (!labels->touched.count) return (gm_rect){0, 0, 0, 0};
    for (size_t i = 0; i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        low = (gm_cell){gmi_min(low.x, tile->x), gmi_min(low.y, tile->y)};
        high = (gm_cell){gmi_max(high.x, tile->x + 1), gmi_max(high.y, tile->y + 1)};
    }
    return (gm_rect){low.x * GMI_SIDE, low.y * GMI_SIDE, (high.x - low.x) * GMI_SIDE,
                     (high.y - low.y) * GMI_SIDE};
}

static void *copy_onward(char **to, const void *from, size_t bytes) {
    *to += bytes;
    return bytes ? memcpy(*to - bytes, from, bytes) : NULL;
}

/* Where the copy of a tile goes. NULL if there is no memory. */
static gmi_tile *place_copy(gmi_saved_labels *saved, const gmi_tile *tile) {
    if (saved->net.layered) {
        gmi_layered_tile *copy = &saved->layered_tiles[tile->order];
        *copy = *(const gmi_layered_tile *)tile;
        if (copy->below) copy->below = &saved->layered_tiles[copy->below->tile.order];
        return &copy->tile;
    }
    gmi_block *block = gmi_blocks_claim(&saved->grid, tile->x >> 2, tile->y >> 2,
                                        sizeof(gmi_tile_block), sizeof(gmi_tile_block));
    return block ? gmi_block_tile(block, tile->x, tile->y) : NULL;
}

static bool copy_tiles(gmi_saved_labels *saved, const gmi_labels *found) {
    const gmi_network *net = &saved->net;
    size_t label_bytes = (size_t)net->kept_planes * GMI_SHEET * gmi_lane_bytes(found->lane);
    size_t mask_bytes = (size_t)net->mask_count * GMI_MASK_WORDS * sizeof(uint16_t);
    size_t price_bytes = (size_t)net->price_count * gmi_price_bytes(net);
    char *next = saved->tile_memory = gmi_allocate(saved->grid.allocator, found->touched.count,
                                                   label_bytes + mask_bytes + price_bytes);
    for (size_t i = 0; next && i < found->touched.count; i++) {
        const gmi_tile *tile = found->touched.items[i];
        gmi_tile *copy = saved->labels.touched.items[i] = place_copy(saved, tile);
        if (!copy) return false;
        *copy = *tile;
        copy->labels = copy_onward(&next, tile->labels, label_bytes);
        copy->masks = copy_onward(&next, tile->masks, mask_bytes);
        copy->prices = copy_onward(&next, tile->prices, price_bytes);
    }
    return next != NULL;
}

static bool copy_layers(gmi_saved_labels *saved, const gmi_labels *found,
                        const gm_allocator *allocator) {
    gmi_labels *labels = &saved->labels;
    saved->layered_tiles = gmi_allocate(allocator, found->touched.count, sizeof(gmi_layered_tile));
    return saved->layered_tiles && gmi_layers_copy(&labels->layers, &found->layers, allocator) &&
           gmi_table_copy(allocator, &labels->tile_index, &found->tile_index) &&
           gmi_table_copy(allocator, &labels->touches, &found->touches);
}

bool gmi_labels_save(gmi_saved_labels *saved, const gmi_labels *found,
                     const gm_allocator *allocator) {
    gmi_labels *labels = &saved->labels;
    saved->positions = touched_positions(found);
    *labels = (gmi_labels){.net = &saved->net,
                           .grid = &saved->grid,
                           .stamp = found->stamp,
                           .lane = found->lane,
                           .limit = found->limit,
                           .dearest_seed = found->dearest_seed};
    labels->marks.count = found->marks.count;
    labels->marks.items =
        gmi_duplicate(allocator, found->marks.items, found->marks.count, sizeof(gmi_mark));
    labels->extras.items =
        gmi_duplicate(allocator, found->extras.items, found->extras.count, sizeof(double));
    labels->touched.count = found->touched.count;
    labels->touched.items = gmi_allocate(allocator, found->touched.count, sizeof(void *));
    return labels->marks.items && labels->extras.items && labels->touched.items &&
           gmi_network_copy(allocator, &saved->net, found->net) &&
           gmi_blocks_init(&saved->grid, allocator, saved->positions) &&
           (!found->net->layered || copy_layers(saved, found, allocator)) &&
           copy_tiles(saved, found);
}

void gmi_saved_labels_release(gmi_saved_labels *saved, const gm_allocator *allocator) {
    gmi_labels_release(allocator, &saved->labels);
    gmi_blocks_release(&saved->grid);
    gmi_network_release(allocator, &saved->net);
    gmi_release(allocator, saved->tile_memory);
    gmi_release(allocator, saved->layered_tiles);
}
