/* saved.c: copies the tiles that have labels, with their masks and prices. */
#include "search/saved.h"

#include "base/box.h"

enum { TILES_BOXED_IN_A_UNIT = 32 };

static gm_status box_tiles(gmi_saved_labels *saved, const gmi_labels *found, gmi_budget *budget) {
    for (; saved->boxed < found->touched.count; saved->boxed++) {
        gm_status status =
            saved->boxed % TILES_BOXED_IN_A_UNIT ? GM_OK : gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        const gmi_tile *tile = found->touched.items[saved->boxed];
        saved->positions =
            gmi_box_with(saved->positions,
                         (gm_rect){tile->x * GMI_SIDE, tile->y * GMI_SIDE, GMI_SIDE, GMI_SIDE});
    }
    return GM_OK;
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

static gm_status copy_tiles(gmi_saved_labels *saved, const gmi_labels *found, gmi_budget *budget) {
    const gmi_network *net = &saved->net;
    size_t label_bytes = gmi_label_bytes(found) + gmi_hint_bytes(found);
    size_t mask_bytes = (size_t)net->mask_count * GMI_MASK_WORDS * sizeof(uint16_t);
    size_t price_bytes = (size_t)net->price_count * gmi_price_bytes(net);
    size_t tile_bytes = label_bytes + mask_bytes + price_bytes;
    if (!saved->tile_memory)
        saved->tile_memory = gmi_allocate(saved->grid.allocator, found->touched.count, tile_bytes);
    if (!saved->tile_memory) return GM_NO_MEMORY;
    for (size_t *copied = &saved->labels.touched.count; *copied < found->touched.count; ++*copied) {
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        const gmi_tile *tile = found->touched.items[*copied];
        gmi_tile *copy = saved->labels.touched.items[*copied] = place_copy(saved, tile);
        if (!copy) return GM_NO_MEMORY;
        char *next = (char *)saved->tile_memory + *copied * tile_bytes;
        *copy = *tile;
        copy->labels = copy_onward(&next, tile->labels, label_bytes);
        copy->masks = copy_onward(&next, tile->masks, mask_bytes);
        copy->prices = copy_onward(&next, tile->prices, price_bytes);
    }
    return GM_OK;
}

/* NULL if there is no memory. */
static void *copy_to_pool(gmi_saved_labels *saved, const void *from, size_t bytes) {
    void *copy = gmi_pool_take(saved->grid.allocator, &saved->labels.mark_pool, bytes);
    return copy ? memcpy(copy, from, bytes) : NULL;
}

/* A field asks of a seed only whether it kept its label. Where it has just one, bits can say. */
static void sift_seeds(const gmi_labels *found, gmi_mark *mark) {
    const gmi_tile *tile = gmi_labels_tile(found, mark->corner.x, mark->corner.y, 0);
    uint8_t kept[GMI_SHEET];
    uint16_t rows[GMI_SIDE];
    GMI_WITH_LABEL_TYPE(found->lane, {
        const label *own = (const label *)tile->labels + mark->pose * GMI_SHEET;
        const label *extras = mark->sheet;
        for (int at = 0; at < GMI_SHEET; at++) kept[at] = own[at] == extras[at];
    });
    gmi_gather_rows(kept, rows);
    for (int row = 0; row < GMI_SIDE; row++) mark->rows[row] &= rows[row];
    mark->sheet = NULL;
    mark->is_sifted = true;
}

static gm_status copy_marks(gmi_saved_labels *saved, const gmi_labels *found, gmi_budget *budget) {
    for (size_t *copied = &saved->labels.marks.count; *copied < found->marks.count; ++*copied) {
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        const gmi_mark *mark = &found->marks.items[*copied];
        gmi_mark *copy = memcpy(&saved->labels.marks.items[*copied], mark, sizeof *mark);
        if (mark->sheet && mark->goal == GMI_SEED && !found->net->layered &&
            !found->net->seed_planes) {
            sift_seeds(found, copy);
            continue;
        }
        if (mark->sheet)
            copy->sheet =
                *copied && mark->sheet == mark[-1].sheet
                    ? copy[-1].sheet
                    : copy_to_pool(saved, mark->sheet,
                                   GMI_SHEET * gmi_lane_bytes(gmi_sheet_lane(found, mark)));
        if (mark->owners)
            copy->owners = copy_to_pool(saved, mark->owners, GMI_SHEET * sizeof *mark->owners);
        if (!copy->sheet != !mark->sheet || !copy->owners != !mark->owners) return GM_NO_MEMORY;
    }
    return GM_OK;
}

static bool copy_layers(gmi_saved_labels *saved, const gmi_labels *found,
                        const gm_allocator *allocator) {
    gmi_labels *labels = &saved->labels;
    saved->layered_tiles = gmi_allocate(allocator, found->touched.count, sizeof(gmi_layered_tile));
    return saved->layered_tiles && gmi_layers_copy(&labels->layers, &found->layers, allocator) &&
           gmi_table_copy(allocator, &labels->tile_index, &found->tile_index) &&
           gmi_table_copy(allocator, &labels->touches, &found->touches);
}

static bool copy_all_but_tiles(gmi_saved_labels *saved, const gmi_labels *found,
                               const gm_allocator *allocator) {
    gmi_labels *labels = &saved->labels;

    *labels = (gmi_labels){.net = &saved->net,
                           .grid = &saved->grid,
                           .stamp = found->stamp,
                           .lane = found->lane,
                           .limit = found->limit,
                           .has_hints = found->has_hints,
                           .dearest_seed = found->dearest_seed};
    labels->marks.items = gmi_allocate(allocator, found->marks.count, sizeof(gmi_mark));
    labels->touched.items = gmi_allocate(allocator, found->touched.count, sizeof(void *));
    return labels->marks.items && labels->touched.items &&
           gmi_network_copy(allocator, &saved->net, found->net) &&
           gmi_blocks_init(&saved->grid, allocator, saved->positions) &&
           (!found->net->layered || copy_layers(saved, found, allocator));
}

gm_status gmi_labels_save(gmi_saved_labels *saved, const gmi_labels *found,
                          const gm_allocator *allocator, gmi_budget *budget) {
    gm_status status = box_tiles(saved, found, budget);
    if (status != GM_OK) return status;
    if (!saved->labels.net && !copy_all_but_tiles(saved, found, allocator)) return GM_NO_MEMORY;
    status = copy_marks(saved, found, budget);
    return status == GM_OK ? copy_tiles(saved, found, budget) : status;
}

void gmi_saved_labels_release(gmi_saved_labels *saved, const gm_allocator *allocator) {
    gmi_labels_release(allocator, &saved->labels);
    gmi_blocks_release(&saved->grid);
    gmi_network_release(allocator, &saved->net);
    gmi_release(allocator, saved->tile_memory);
    gmi_release(allocator, saved->layered_tiles);
}
