/* blocks.c: the linker's --wrap sends malloc and its kin here. */
#include "blocks.h"

#include "fuzz.h"

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t bytes);
void __real_free(void *block);

static _Thread_local bool watching;
static void *live[1 << 16];
static size_t live_count;

static void *note_block(void *block) {
    if (!watching || !block) return block;
    REQUIRE(live_count < (size_t)COUNT_OF(live));
    return live[live_count++] = block;
}

/* A pointer that stayed in `live` would hide a leak from LeakSanitizer. */
static void drop_entry(size_t index) {
    live[index] = live[--live_count];
    live[live_count] = NULL;
}

static void drop_block(const void *block) {
    for (size_t i = watching && block ? live_count : 0; i--;) {
        if (live[i] != block) continue;
        drop_entry(i);
        return;
    }
}

void *__wrap_malloc(size_t bytes) {
    return note_block(__real_malloc(bytes));
}

void *__wrap_calloc(size_t count, size_t size) {
    return note_block(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t bytes) {
    drop_block(block);
    return note_block(__real_realloc(block, bytes));
}

void __wrap_free(void *block) {
    drop_block(block);
    __real_free(block);
}

void blocks_watch(void) {
    watching = true;
}

void blocks_forget(void) {
    watching = false;
    while (live_count) drop_entry(0);
}

void blocks_free_all(void) {
    for (size_t i = 0; i < live_count; i++) __real_free(live[i]);
    blocks_forget();
}
