#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233 && defined(MADV_HUGEPAGE) &&    \
    !defined(CLI_SANITIZED)

#include <malloc.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, REGION = 64 << 20, LARGEST_REUSED = 32 << 20, SLACK = 4096 };

/* Never touched: it only moves the top of the heap to the start of a huge page. */
static void *volatile spacer;

void prefer_huge_pages(void) {
    mallopt(M_MMAP_THRESHOLD, LARGEST_REUSED);
    mallopt(M_TRIM_THRESHOLD, 2 * REGION);
    mallopt(M_TOP_PAD, REGION);
    /* The heap grows by the region once a request passes what it has. Advice comes too late for a
     * huge page that malloc has written in, so the request stops short of the first one. */
    char *end = sbrk(0);
    char *first = end + SLACK + (HUGE_PAGE - (uintptr_t)(end + SLACK) % HUGE_PAGE);
    spacer = malloc(mallinfo2().keepcost);
    mallopt(M_TOP_PAD, HUGE_PAGE);
    if (!spacer || (char *)sbrk(0) - first < REGION / 2) return;
    madvise(first, (size_t)((char *)sbrk(0) - first), MADV_HUGEPAGE);
    void *grown = realloc(spacer, (size_t)(first - (char *)spacer));
    if (grown) spacer = grown;
}

#else

void prefer_huge_pages(void) {}

#endif
