/* scratch.c: the memory of a reading, chained so that it can all be released at once. */
#include "base/reader.h"
#include "common/memory.h"

#include <string.h>

typedef struct gmf_block {
    _Alignas(max_align_t) struct gmf_block *next;
    struct gmf_block **link; /* whatever points to this block */
} gmf_block;

static void link_block(gmf_block *block, gmf_block **chain) {
    *block = (gmf_block){*chain, chain};
    if (block->next) block->next->link = &block->next;
    *chain = block;
}

static gmf_block *unlink_block(void *bytes) {
    gmf_block *block = (gmf_block *)bytes - 1;
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    return block;
}

void *gmf_allocate(gmf_reader *reader, size_t count, size_t size) {
    const gm_allocator *allocator = &reader->file->allocator;
    gmf_block *block = NULL;
    if (!size || count <= (PTRDIFF_MAX - sizeof *block) / size)
        block = gmi_allocate(allocator, sizeof *block + count * size, 1);
    if (!block) {
        (void)GMF_NO_MEMORY(reader);
        return NULL;
    }
    link_block(block, &reader->scratch);
    return block + 1;
}

void *gmf_allocate_zeroed(gmf_reader *reader, size_t count, size_t size) {
    void *bytes = gmf_allocate(reader, count, size);
    if (bytes) memset(bytes, 0, count * size);
    return bytes;
}

char *gmf_copy(gmf_reader *reader, gmf_span text) {
    char *copy = gmf_allocate(reader, gmf_length(text) + 1, 1);
    if (!copy) return NULL;
    memcpy(copy, text.at, gmf_length(text));
    copy[gmf_length(text)] = '\0';
    return copy;
}

void gmf_release(gmf_reader *reader, void *block) {
    const gm_allocator *allocator = &reader->file->allocator;
    if (block) gmi_release(allocator, unlink_block(block));
}

void gmf_release_chain(const gm_allocator *allocator, gmf_block **chain) {
    for (gmf_block *block; (block = *chain);) {
        *chain = block->next;
        gmi_release(allocator, block);
    }
}

void gmf_keep(gmf_reader *reader, void *block) {
    if (block) link_block(unlink_block(block), &reader->file->kept);
}

void *gmf_grow(gmf_reader *reader, void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    size_t room = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *moved = gmf_allocate(reader, room, size);
    if (!moved) return NULL;
    if (items) memcpy(moved, items, *capacity * size);
    gmf_release(reader, items);
    *capacity = room;
    return moved;
}
