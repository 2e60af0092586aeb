/* pool.c: the chunks behind a pool. They grow slowly, so that little is ever spare. */
#include "base/pool.h"

bool gmi_pool_advance(const gm_allocator *allocator, gmi_pool *pool, size_t bytes) {
    enum { LEAST_CHUNK = 16384 };
    while (pool->next_chunk < pool->chunks.count &&
           pool->chunks.items[pool->next_chunk].bytes < bytes)
        pool->next_chunk++;
    if (pool->next_chunk == pool->chunks.count) {
        size_t wanted = LEAST_CHUNK;
        for (size_t i = 0; i < pool->chunks.count; i++) wanted += pool->chunks.items[i].bytes / 8;
        size_t count = wanted / bytes + 1;
        gmi_chunk chunk = {gmi_allocate(allocator, count * bytes / GMI_LINE + 2, GMI_LINE),
                           count * bytes};
        if (!chunk.allocation || !GMI_PUSH(allocator, pool->chunks, chunk)) {
            gmi_release(allocator, chunk.allocation);
            return false;
        }
    }
    gmi_chunk next = pool->chunks.items[pool->next_chunk++];
    pool->free = gmi_line_up(next.allocation);
    pool->free_bytes = next.bytes;
    return true;
}

void gmi_pool_release(const gm_allocator *allocator, gmi_pool *pool) {
    for (size_t i = 0; i < pool->chunks.count; i++)
        gmi_release(allocator, pool->chunks.items[i].allocation);
    gmi_release(allocator, pool->chunks.items);
}
