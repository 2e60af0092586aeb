/* suggest.h: picks the name that a user probably meant. */
#ifndef CLI_BASE_SUGGEST_H
#define CLI_BASE_SUGGEST_H

#include <stddef.h>

/* Starts as {.typed = ...}. `best` stays NULL until a name is near enough. */
typedef struct suggestion {
    const char *typed;
    const char *best;
    size_t distance;
} suggestion;

void consider(suggestion *search, const char *name);

/* Returns the index of `typed` among `names`, which end with NULL, or else fails with the choices.
 * `what` says what is being chosen. */
size_t choose(const char *what, const char *typed, const char *const *names);

#endif
