/* radix.h: a radix heap (Ahuja and others, 1990), for keys that never fall below the last taken.
 *
 * An item waits in the bucket of the highest digit in which its key differs from that last key.
 * When no item is due, the lowest bucket is spread over those below it. The caller does that an
 * item at a time, so no call takes long, and it may drop the items that it no longer needs. */
#ifndef GMI_BASE_RADIX_H
#define GMI_BASE_RADIX_H

#include "base/bits.h"
#include "base/pool.h"

enum { GMI_RADIX_BITS = 6, GMI_RADIX_DIGITS = 11, GMI_RADIX_PAGE = 31 };

typedef struct gmi_radix_item {
    uint64_t key, value;
} gmi_radix_item;

typedef struct gmi_radix_page {
    struct gmi_radix_page *next;
    size_t count; /* never 0 in a bucket */
    gmi_radix_item items[GMI_RADIX_PAGE];
} gmi_radix_page;

typedef struct gmi_radix_bucket {
    gmi_radix_page *top; /* NULL if it is empty */
    uint64_t least;
    size_t count;
} gmi_radix_bucket;

/* All zeros is an empty one. */
typedef struct gmi_radix {
    uint64_t last;
    gmi_radix_bucket due;    /* the items whose key is `last` */
    gmi_radix_bucket opened; /* what is left of the bucket that is being spread; `count` stays */
    uint64_t filled[GMI_RADIX_DIGITS];
    gmi_radix_bucket buckets[GMI_RADIX_DIGITS][1 << GMI_RADIX_BITS];
    gmi_radix_page *spare;
    gmi_pool pool;
} gmi_radix;

void gmi_radix_empty(gmi_radix *heap);

/* Puts an empty page on top of a bucket. False if there is no memory. */
bool gmi_radix_add_page(const gm_allocator *allocator, gmi_radix *heap, gmi_radix_bucket *bucket);

/* The bucket with the least key, once no item is due and none is open. NULL if there is none. */
GMI_INLINE gmi_radix_bucket *gmi_radix_lowest(gmi_radix *heap) {
    for (int place = 0; place < GMI_RADIX_DIGITS; place++)
        if (heap->filled[place]) return &heap->buckets[place][gmi_lowest_bit(heap->filled[place])];
    return NULL;
}

/* Opens that bucket, whose least key becomes the last. A lone item is due at once. */
GMI_INLINE void gmi_radix_open(gmi_radix *heap, gmi_radix_bucket *lowest) {
    uint64_t *filled =
        &heap->filled[(unsigned)gmi_highest_bit(lowest->least ^ heap->last) / GMI_RADIX_BITS];
    *filled &= *filled - 1;
    heap->last = lowest->least;
    *(lowest->count == 1 ? &heap->due : &heap->opened) = *lowest;
    lowest->top = NULL;
}

/* False if there is no memory; the heap must then be emptied. */
GMI_INLINE bool gmi_radix_push(const gm_allocator *allocator, gmi_radix *heap,
                               gmi_radix_item item) {
    gmi_radix_bucket *bucket = &heap->due;
    if (item.key != heap->last) {
        unsigned place = (unsigned)gmi_highest_bit(item.key ^ heap->last) / GMI_RADIX_BITS;
        uint64_t digit = item.key >> place * GMI_RADIX_BITS & ((1 << GMI_RADIX_BITS) - 1);
        heap->filled[place] |= (uint64_t)1 << digit;
        bucket = &heap->buckets[place][digit];
    }
    if ((!bucket->top || bucket->top->count == GMI_RADIX_PAGE) &&
        !gmi_radix_add_page(allocator, heap, bucket))
        return false;
    bucket->least = item.key < bucket->least ? item.key : bucket->least;
    bucket->count++;
    bucket->top->items[bucket->top->count++] = item;
    return true;
}

/* Takes an item out of `due` or `opened`, which must have one. */
GMI_INLINE gmi_radix_item gmi_radix_take(gmi_radix *heap, gmi_radix_bucket *bucket) {
    gmi_radix_page *page = bucket->top;
    if (!--page->count) {
        bucket->top = page->next;
        const gmi_radix_page *later = page->next ? page->next->next : NULL;
        for (size_t at = 0; later && at < sizeof *later; at += GMI_LINE)
            GMI_PREFETCH((const char *)later + at);
        page->next = heap->spare;
        heap->spare = page;
    }
    return page->items[page->count];
}

#endif
