/* pages.c: the memory behind a list of pages. */
#include "base/pages.h"

bool gmi_pages_grow(const gm_allocator *allocator, gmi_pages *pages, size_t size) {
    char *page = gmi_allocate(allocator, GMI_PAGE_ITEMS + GMI_PAGE_SLACK, size);
    if (page && GMI_PUSH(allocator, pages->list, page)) return true;
    gmi_release(allocator, page);
    return false;
}

void gmi_pages_release(const gm_allocator *allocator, gmi_pages *pages) {
    for (size_t i = 0; i < pages->list.count; i++) gmi_release(allocator, pages->list.items[i]);
    gmi_release(allocator, (void *)pages->list.items);
}
