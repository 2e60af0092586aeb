/* memory.h: every allocation of the libraries, with its size product checked. */
#ifndef GMI_COMMON_MEMORY_H
#define GMI_COMMON_MEMORY_H

#include <gridmove/gridmove.h>

/* A copy of the caller's allocator, or libc's for NULL. */
gm_allocator gmi_allocator_or_default(const gm_allocator *allocator);

/* NULL if the product overflows or the allocator fails; an empty array is not NULL. */
void *gmi_allocate(const gm_allocator *allocator, size_t count, size_t size);
void *gmi_allocate_zeroed(const gm_allocator *allocator, size_t count, size_t size);
void *gmi_duplicate(const gm_allocator *allocator, const void *items, size_t count, size_t size);
void gmi_release(const gm_allocator *allocator, void *block);

/* Makes room for `needed` elements in the array that `items` points to (a T **), keeping its
 * contents. On failure the array is as it was. */
bool gmi_grow(const gm_allocator *allocator, void *items, size_t *capacity, size_t needed,
              size_t size);

/* A growable array; all zeros is an empty one. */
#define GMI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define GMI_RESERVE(allocator, array, needed)                                                      \
    ((needed) <= (array).capacity ||                                                               \
     gmi_grow(allocator, &(array).items, &(array).capacity, needed, sizeof *(array).items))
/* False if there is no memory. */
#define GMI_PUSH(allocator, array, ...)                                                            \
    (GMI_RESERVE(allocator, array, (array).count + 1) &&                                           \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

#endif
