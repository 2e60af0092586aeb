/* ledger.h: memory for the tests, and an allocator that counts, soils and fails on request. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <gridmove/gridmove.h>

typedef struct ledger {
    size_t calls, refusals;
    size_t live_blocks, live_bytes, peak_bytes, total_bytes;
    size_t fail_at;    /* the call to refuse, from 1; 0 for none */
    bool keep_failing; /* refuse every later call too */
} ledger;

/* Its blocks start as junk, so that code which counts on zeroes is caught. For one thread. */
gm_allocator ledger_allocator(ledger *book);

/* The tests' own memory: zeroed, never NULL, released with free. */
void *must_allocate(size_t count, size_t size);
void *must_resize(void *block, size_t count, size_t size);

#endif
