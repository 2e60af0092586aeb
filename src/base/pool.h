/* pool.h: hands out room for labels in order, and takes it all back at once. A search therefore
 * reuses the memory of the last, which is still in the cache. */
#ifndef GMI_BASE_POOL_H
#define GMI_BASE_POOL_H

#include "common/memory.h"

/* Rounds an address up to a cache line; allow GMI_LINE more bytes for it. */
enum { GMI_LINE = 64 };
static inline void *gmi_line_up(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (GMI_LINE - 1));
}

typedef struct gmi_chunk {
    void *allocation;
    size_t bytes;
} gmi_chunk;

/* All zeros is an empty one. */
typedef struct gmi_pool {
    GMI_ARRAY(gmi_chunk) chunks;
    size_t next_chunk;
    char *free;
    size_t free_bytes;
} gmi_pool;

bool gmi_pool_advance(const gm_allocator *allocator, gmi_pool *pool, size_t bytes);
void gmi_pool_release(const gm_allocator *allocator, gmi_pool *pool);

static inline void gmi_pool_rewind(gmi_pool *pool) {
    pool->next_chunk = pool->free_bytes = 0;
}

/* NULL if there is no memory. */
static inline void *gmi_pool_take(const gm_allocator *allocator, gmi_pool *pool, size_t bytes) {
    if (pool->free_bytes < bytes && !gmi_pool_advance(allocator, pool, bytes)) return NULL;
    pool->free_bytes -= bytes;
    pool->free += bytes;
    return pool->free - bytes;
}

/* Gives back what was last taken. */
static inline void gmi_pool_return(gmi_pool *pool, size_t bytes) {
    pool->free_bytes += bytes;
    pool->free -= bytes;
}

#endif
