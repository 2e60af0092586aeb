/* heap.h: a binary heap of words, the least on top. The caller makes room before a push. */
#ifndef GMI_BASE_HEAP_H
#define GMI_BASE_HEAP_H

#include "base/bits.h"
#include "common/memory.h"

typedef GMI_ARRAY(uint64_t) gmi_heap;

GMI_INLINE void gmi_heap_rise(uint64_t *items, size_t hole, uint64_t item) {
    for (; hole && items[(hole - 1) / 2] > item; hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

GMI_INLINE void gmi_heap_push(gmi_heap *heap, uint64_t item) {
    gmi_heap_rise(heap->items, heap->count++, item);
}

/* The hole sinks to a leaf first, which needs no branch on the items. */
GMI_INLINE void gmi_heap_pop(gmi_heap *heap) {
    uint64_t *items = heap->items;
    size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += items[child + 1] < items[child];
        items[hole] = items[child];
    }
    gmi_heap_rise(items, hole, items[count]);
}

#endif
