#include "ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block_head {
    size_t bytes;
    max_align_t alignment;
} block_head;

static void *counted_allocate(void *context, size_t bytes) {
    ledger *book = context;
    book->calls++;
    bool due = book->keep_failing ? book->calls >= book->fail_at : book->calls == book->fail_at;
    block_head *head = book->fail_at && due ? NULL : malloc(sizeof(block_head) + bytes);
    if (!head) {
        book->refusals++;
        return NULL;
    }
    head->bytes = bytes;
    book->live_blocks++;
    book->live_bytes += bytes;
    book->total_bytes += bytes;
    if (book->live_bytes > book->peak_bytes) book->peak_bytes = book->live_bytes;
    return memset(head + 1, 0xa5, bytes);
}

static void counted_release(void *context, void *block) {
    ledger *book = context;
    block_head *head = (block_head *)block - 1;
    book->live_blocks--;
    book->live_bytes -= head->bytes;
    free(head);
}

gm_allocator ledger_allocator(ledger *book) {
    return (gm_allocator){counted_allocate, counted_release, book};
}

static void *or_abort(void *block) {
    if (block) return block;
    fputs("the test itself ran out of memory\n", stderr);
    abort();
}

void *must_allocate(size_t count, size_t size) {
    return or_abort(calloc(count ? count : 1, size));
}

void *must_resize(void *block, size_t count, size_t size) {
    return or_abort(realloc(block, (count ? count : 1) * size));
}
