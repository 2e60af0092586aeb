#include "piece/arena.h"

#include "base/memory.h"

#include <string.h>

struct gmi_arena_block {
    struct gmi_arena_block *older;
    unsigned char bytes[];
};

enum { ARENA_FIRST_BLOCK = 1000, ARENA_GROWTH_LIMIT = 1 << 20 };

/* What is taken is aligned for cells. */
static void *arena_take(gmi_arena *arena, size_t count, size_t size) {
    if (size && count > (size_t)PTRDIFF_MAX / size) return NULL;
    size_t bytes = (count * size + sizeof(gm_cell) - 1) / sizeof(gm_cell) * sizeof(gm_cell);
    if (!arena->newest || bytes > arena->capacity - arena->used) {
        size_t capacity = arena->newest ? arena->capacity * 2 : ARENA_FIRST_BLOCK;
        if (capacity > ARENA_GROWTH_LIMIT) capacity = ARENA_GROWTH_LIMIT;
        if (capacity < bytes) capacity = bytes;
        struct gmi_arena_block *block =
            gmi_allocate(&arena->allocator, 1, sizeof *block + capacity);
        if (!block) return NULL;
        block->older = arena->newest;
        *arena = (gmi_arena){arena->allocator, block, 0, capacity};
    }
    arena->used += bytes;
    return arena->newest->bytes + (arena->used - bytes);
}

gm_cell *gmi_arena_cells(gmi_arena *arena, const gm_cell *cells, size_t count) {
    gm_cell *copy = arena_take(arena, count, sizeof *copy);
    if (copy && count) memcpy(copy, cells, count * sizeof *copy);
    return copy;
}

char *gmi_arena_string(gmi_arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1, 1);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void gmi_arena_release(gmi_arena *arena) {
    while (arena->newest) {
        struct gmi_arena_block *block = arena->newest;
        arena->newest = block->older;
        gmi_release(&arena->allocator, block);
    }
}
