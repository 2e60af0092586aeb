/* pages.h: a list that grows by pages, so that growing never copies it and takes no long call.
 *
 * A page has slack at its end. A run of items can therefore be written in one piece, with no test
 * for each, and be counted afterwards. */
#ifndef GMI_BASE_PAGES_H
#define GMI_BASE_PAGES_H

#include "base/bits.h"
#include "common/memory.h"

enum { GMI_PAGE_ITEMS = 512, GMI_PAGE_SLACK = 260 };

/* All zeros is an empty one. `size` is that of an item, and the same in every call. */
typedef struct gmi_pages {
    GMI_ARRAY(char *) list;
    size_t count;
} gmi_pages;

GMI_INLINE void *gmi_pages_item(const gmi_pages *pages, size_t index, size_t size) {
    return pages->list.items[index / GMI_PAGE_ITEMS] + index % GMI_PAGE_ITEMS * size;
}

/* How many items lie together from `first` on, before `end` and no more than `most`. */
GMI_INLINE size_t gmi_pages_run(size_t first, size_t end, size_t most) {
    size_t count = GMI_PAGE_ITEMS - first % GMI_PAGE_ITEMS;
    if (count > most) count = most;
    return count < end - first ? count : end - first;
}

bool gmi_pages_grow(const gm_allocator *allocator, gmi_pages *pages, size_t size);
void gmi_pages_release(const gm_allocator *allocator, gmi_pages *pages);

/* Where new items go: there is room to the end of the page, and then for its slack. NULL if there
 * is no memory. */
GMI_INLINE void *gmi_pages_end(const gm_allocator *allocator, gmi_pages *pages, size_t size) {
    bool has_page = pages->count / GMI_PAGE_ITEMS < pages->list.count;
    return GMI_LIKELY(has_page) || gmi_pages_grow(allocator, pages, size)
               ? gmi_pages_item(pages, pages->count, size)
               : NULL;
}

/* Counts so many items that were written there. False if there is no memory. */
GMI_INLINE bool gmi_pages_add(const gm_allocator *allocator, gmi_pages *pages, size_t added,
                              size_t size) {
    size_t page = pages->count / GMI_PAGE_ITEMS;
    size_t filled = pages->count % GMI_PAGE_ITEMS + added;
    if (filled > GMI_PAGE_ITEMS) {
        if (page + 1 == pages->list.count && !gmi_pages_grow(allocator, pages, size)) return false;
        memcpy(pages->list.items[page + 1], pages->list.items[page] + GMI_PAGE_ITEMS * size,
               (filled - GMI_PAGE_ITEMS) * size);
    }
    pages->count += added;
    return true;
}

/* False if there is no memory. */
GMI_INLINE bool gmi_pages_push(const gm_allocator *allocator, gmi_pages *pages, const void *item,
                               size_t size) {
    void *end = gmi_pages_end(allocator, pages, size);
    if (!end) return false;
    memcpy(end, item, size);
    pages->count++;
    return true;
}

#endif
