/* radix.c: the pages and buckets of a radix heap. */
#include "base/radix.h"

void gmi_radix_empty(gmi_radix *heap) {
    for (int place = 0; place < GMI_RADIX_DIGITS; place++)
        for (uint64_t *bits = &heap->filled[place]; *bits; *bits &= *bits - 1)
            heap->buckets[place][gmi_lowest_bit(*bits)].top = NULL;
    heap->last = 0;
    heap->due.top = heap->opened.top = heap->spare = NULL;
    gmi_pool_rewind(&heap->pool);
}

bool gmi_radix_add_page(const gm_allocator *allocator, gmi_radix *heap, gmi_radix_bucket *bucket) {
    gmi_radix_page *page = heap->spare;
    if (page)
        heap->spare = page->next;
    else
        page = gmi_pool_take(allocator, &heap->pool, sizeof *page);
    if (!page) return false;
    if (!bucket->top) *bucket = (gmi_radix_bucket){.least = UINT64_MAX};
    page->next = bucket->top;
    page->count = 0;
    bucket->top = page;
    return true;
}
