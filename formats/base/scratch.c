/* scratch.c: the memory of a reading, chained so that it can all be released at once. */
#include "base/reader.h"

#include <string.h>

typedef struct gmf_block {
    _Alignas(max_align_t) struct gmf_block *next;
    struct gmf_block **link; /* whatever points to this block */
} gmf_block;

void *gmf_allocate(gmf_reader *reader, size_t count, size_t size) {
    const gm_allocator *allocator = &reader->file->allocator;
    gmf_block *block = NULL;
    if (!size || count <= (PTRDIFF_MAX - sizeof *block) / size)
        block = allocator->allocate(allocator->context, sizeof *block + count * size);
    if (!block) {
        (void)GMF_NO_MEMORY(reader);
        return NULL;
    }
    *block = (gmf_block){reader->scratch, &reader->scratch};
    if (block->next) block->next->link = &block->next;
    reader->scratch = block;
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
    if (!block) return;
    gmf_block *header = (gmf_block *)block - 1;
    *header->link = header->next;
    if (header->next) header->next->link = header->link;
    reader->file->allocator.release(reader->file->allocator.context, header);
}

void gmf_release_all(gmf_reader *reader) {
    while (reader->scratch) gmf_release(reader, reader->scratch + 1);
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
