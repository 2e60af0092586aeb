/* error.h: fills a caller's gm_error, and reads a caller's sized structs. */
#ifndef GMI_BASE_ERROR_H
#define GMI_BASE_ERROR_H

#include <gridmove/gridmove.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GMI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define GMI_PRINTF(at)
#endif

/* `error` may be NULL. */
void gmi_describe(gm_error *error, gm_status status, int32_t line, int32_t column,
                  const char *format, ...) GMI_PRINTF(5);

/* These yield `status`, for `return GMI_FAIL(...)`. Macros, so that analysers see the value. */
#define GMI_FAIL_AT(error, status, line, column, ...)                                              \
    (gmi_describe(error, status, line, column, __VA_ARGS__), (status))
#define GMI_FAIL(error, status, ...) GMI_FAIL_AT(error, status, 0, 0, __VA_ARGS__)
#define GMI_NO_MEMORY(error) GMI_FAIL(error, GM_NO_MEMORY, "out of memory")

/* Lays a caller's struct, which starts with its size, over `ours`, which holds the defaults.
 * Refuses NULL and any size that no release has had. `type` names it in the message. */
gm_status gmi_read_sized(void *ours, size_t our_size, const void *theirs, const char *type,
                         gm_error *error);

#endif
