/* queue.h: the tiles that wait for a visit. */
#ifndef GMI_SEARCH_TILES_QUEUE_H
#define GMI_SEARCH_TILES_QUEUE_H

#include "search/tiles/tiles.h"

/* A word in the heap is a key, then a bit that puts marked tiles first, then the tile's order. */
enum {
    GMI_ORDER_BITS = 23,
    GMI_KEY_SHIFT = GMI_ORDER_BITS + 1,
    GMI_ORDER_MASK = (1 << GMI_ORDER_BITS) - 1
};

static inline uint32_t gmi_order_flip(const gmi_tiles *tiles) {
    return tiles->oldest_first ? 0 : GMI_ORDER_MASK;
}

/* The tile of the least word, which may be stale. The heap must not be empty. */
GMI_INLINE gmi_tile *gmi_first_waiting(const gmi_tiles *tiles) {
    uint32_t order = ((uint32_t)tiles->waiting.items[0] & GMI_ORDER_MASK) ^ gmi_order_flip(tiles);
    return tiles->labels->touched.items[order];
}

/* The heap must have room. */
GMI_INLINE void gmi_queue_tile(gmi_tiles *tiles, gmi_tile *tile, uint64_t key) {
    key += (key ^ tiles->parity) & tiles->parity_mask;
    if (key >= tile->key || key > tiles->last_key) return;
    tile->key = key;
    gmi_heap_push(&tiles->waiting, key << GMI_KEY_SHIFT |
                                       (uint64_t)!tile->first_mark << GMI_ORDER_BITS |
                                       (tile->order ^ gmi_order_flip(tiles)));
}

#endif
