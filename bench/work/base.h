/* base.h: failure, memory, clocks and dice. A benchmark that cannot go on stops with a message. */
#ifndef BENCH_BASE_H
#define BENCH_BASE_H

#include <gridmove/gridmove.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Stops unless a call gave GM_OK. */
void must(gm_status status, const gm_error *error);

/* Zeroed, never NULL, and released with free. */
void *zeroed(size_t count, size_t size);

double cpu_seconds(void);
double wall_seconds(void);

/* The least CPU time of several calls of `work`: many if it is quick, one if it is slow. The
 * programs in peers/ follow the same rule. */
double best_seconds(void (*work)(void *context), void *context);

/* A number from 0 to sides - 1. The same seed gives the same numbers everywhere. */
int roll(uint64_t *dice, int sides);

/* The bytes that an allocator has out. For one thread. */
typedef struct meter {
    size_t live, peak;
} meter;

gm_allocator meter_allocator(meter *used);

#endif
