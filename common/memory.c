#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static void *libc_allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

static void libc_release(void *context, void *block) {
    (void)context;
    free(block);
}

gm_allocator gmi_allocator_or_default(const gm_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release) return *allocator;
    return (gm_allocator){libc_allocate, libc_release, NULL};
}

static bool product_fits(size_t count, size_t size) {
    return size == 0 || count <= (size_t)PTRDIFF_MAX / size;
}

void *gmi_allocate(const gm_allocator *allocator, size_t count, size_t size) {
    if (!product_fits(count, size)) return NULL;
    return allocator->allocate(allocator->context, count && size ? count * size : 1);
}

void *gmi_allocate_zeroed(const gm_allocator *allocator, size_t count, size_t size) {
    /* calloc leaves the pages of a large block untouched until they are used. */
    if (allocator->allocate == libc_allocate && count && size && product_fits(count, size))
        return calloc(count, size);
    void *block = gmi_allocate(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *gmi_duplicate(const gm_allocator *allocator, const void *items, size_t count, size_t size) {
    void *copy = gmi_allocate(allocator, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

void gmi_release(const gm_allocator *allocator, void *block) {
    if (block) allocator->release(allocator->context, block);
}

bool gmi_grow(const gm_allocator *allocator, void *items, size_t *capacity, size_t needed,
              size_t size) {
    if (needed <= *capacity) return true;
    size_t wanted = *capacity < 8 ? 16 : *capacity * 2;
    if (wanted < needed) wanted = needed;
    void *old = NULL;
    void *grown = gmi_allocate(allocator, wanted, size);
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * size);
    gmi_release(allocator, old);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
