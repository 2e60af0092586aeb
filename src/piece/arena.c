#include "piece/arena.h"

#include "common/memory.h"

#include <string.h>

enum { ARENA_ALIGNMENT = 8, ARENA_FIRST_BLOCK = 1000, ARENA_GROWTH_LIMIT = 1 << 20 };

struct gmi_arena_block {
    struct gmi_arena_block *older;
    _Alignas(ARENA_ALIGNMENT) unsigned char bytes[];
};

static void *arena_take(gmi_arena *arena, size_t count, size_t size) {
    if (size && count > (size_t)PTRDIFF_MAX / size) return NULL;
    size_t bytes = (count * size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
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

void *gmi_arena_copy(gmi_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_take(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *gmi_arena_string(gmi_arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1, 1);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

bool gmi_keep_string(gmi_arena *arena, const char **text) {
    *text = gmi_arena_string(arena, *text, strlen(*text));
    return *text != NULL;
}

void gmi_arena_release(gmi_arena *arena) {
    while (arena->newest) {
        struct gmi_arena_block *block = arena->newest;
        arena->newest = block->older;
        gmi_release(&arena->allocator, block);
    }
}
