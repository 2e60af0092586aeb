/* arena.h: memory that never moves and is released all at once. */
#ifndef GMI_PIECE_ARENA_H
#define GMI_PIECE_ARENA_H

#include <gridmove/gridmove.h>

typedef struct gmi_arena {
    gm_allocator allocator;
    struct gmi_arena_block *newest;
    size_t used, capacity; /* bytes of the newest block */
} gmi_arena;

/* Each is NULL if there is no memory. */
void *gmi_arena_copy(gmi_arena *arena, const void *items, size_t count, size_t size);
char *gmi_arena_string(gmi_arena *arena, const char *text, size_t length);

/* Replaces a string with the arena's own copy. False if there is no memory. */
bool gmi_keep_string(gmi_arena *arena, const char **text);

void gmi_arena_release(gmi_arena *arena);

#endif
