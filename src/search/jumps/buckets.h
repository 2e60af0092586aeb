/* buckets.h: a queue of nodes by whole keys that never fall below the last one taken.
 *
 * A window of keys has a stack each. Later keys wait in a heap until the window has run dry. */
#ifndef GMI_SEARCH_JUMPS_BUCKETS_H
#define GMI_SEARCH_JUMPS_BUCKETS_H

#include "base/heap.h"

enum { GMI_BUCKETS = 2048 };

typedef struct gmi_bucket_item {
    uint32_t node, next; /* item 0 stands for none */
} gmi_bucket_item;

/* All zeros is one that is yet to be emptied. */
typedef struct gmi_buckets {
    GMI_ARRAY(gmi_bucket_item) items;
    gmi_heap later;  /* a key, then a node */
    uint32_t base;   /* the window's first key */
    uint32_t lowest; /* no bucket below this has an item */
    uint64_t filled[GMI_BUCKETS / 64];
    uint32_t heads[GMI_BUCKETS]; /* 0 wherever `filled` is not set */
} gmi_buckets;

static inline void gmi_buckets_empty(gmi_buckets *queue) {
    for (uint32_t word = queue->lowest / 64; word < GMI_BUCKETS / 64; word++)
        for (uint64_t *bits = &queue->filled[word]; *bits; *bits &= *bits - 1)
            queue->heads[64 * word + (uint32_t)gmi_lowest_bit(*bits)] = 0;
    queue->items.count = 1;
    queue->later.count = queue->base = queue->lowest = 0;
}

/* Makes room for some pushes. False if there is no memory. */
GMI_INLINE bool gmi_buckets_reserve(const gm_allocator *allocator, gmi_buckets *queue,
                                    size_t count) {
    size_t later = queue->later.count + count;
    return GMI_RESERVE(allocator, queue->items, queue->items.count + later) &&
           GMI_RESERVE(allocator, queue->later, later);
}

/* A key below the last one taken counts as that one. */
GMI_INLINE void gmi_buckets_push(gmi_buckets *queue, uint32_t key, uint32_t node) {
    uint32_t floor = queue->base + queue->lowest;
    uint32_t bucket = (key > floor ? key : floor) - queue->base;
    if (GMI_LIKELY(bucket < GMI_BUCKETS)) {
        queue->items.items[queue->items.count] = (gmi_bucket_item){node, queue->heads[bucket]};
        queue->heads[bucket] = (uint32_t)queue->items.count++;
        queue->filled[bucket / 64] |= (uint64_t)1 << bucket % 64;
    } else {
        gmi_heap_push(&queue->later, (uint64_t)key << 32 | node);
    }
}

static inline void gmi_buckets_move_window(gmi_buckets *queue) {
    gmi_heap *later = &queue->later;
    queue->base = (uint32_t)(later->items[0] >> 32);
    queue->lowest = 0;
    queue->items.count = 1;
    for (; later->count && (later->items[0] >> 32) - queue->base < GMI_BUCKETS; gmi_heap_pop(later))
        gmi_buckets_push(queue, (uint32_t)(later->items[0] >> 32), (uint32_t)later->items[0]);
}

/* The latest node of the least key, or 0 if no key is `limit` or less. */
GMI_INLINE uint32_t gmi_buckets_pop(gmi_buckets *queue, uint32_t limit) {
    uint32_t word = queue->lowest / 64;
    while (!queue->filled[word]) {
        if (++word < GMI_BUCKETS / 64) continue;
        if (!queue->later.count) return 0;
        gmi_buckets_move_window(queue);
        word = 0;
    }
    uint32_t bucket = queue->lowest = 64 * word + (uint32_t)gmi_lowest_bit(queue->filled[word]);
    if (queue->base + bucket > limit) return 0;
    gmi_bucket_item item = queue->items.items[queue->heads[bucket]];
    queue->heads[bucket] = item.next;
    queue->filled[word] &= ~((uint64_t)!item.next << bucket % 64);
    return item.node;
}

#endif
