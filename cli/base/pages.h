/* pages.h: makes fresh memory cheap, since a short run spends much of its time on page faults. */
#ifndef CLI_BASE_PAGES_H
#define CLI_BASE_PAGES_H

/* Asks that malloc keep what is freed, and draw on huge pages. Only a hint: it does nothing where
 * the system has no such means. Call it once, before any large allocation or thread. */
void prefer_huge_pages(void);

#endif
