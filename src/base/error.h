/* error.h: fills a caller's gm_error, and reads a caller's sized structs. */
#ifndef GMI_BASE_ERROR_H
#define GMI_BASE_ERROR_H

#include <gridmove/gridmove.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GMI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define GMI_PRINTF(at)
#endif

/* Parts of a format that gm_error_rows_first rewrites: "the ally at " GMI_CELL, x, y. They count
 * only in the format itself, never in an argument, so a user's text stays as it is. A cell may go
 * on with its layer, as in GMI_CELL ",%d". */
#define GMI_CELL "\001%d,%d"
#define GMI_CELL_TEXT "\001%s" /* a cell already written, as "3,7" or "3,7,1" */
#define GMI_SIZE "\002%dx%d"
#define GMI_IF_X_FIRST "\003" /* what follows is untrue where rows come first, and is dropped */

/* `error` may be NULL. */
void gmi_describe(gm_error *error, gm_status status, int32_t line, int32_t column,
                  const char *format, ...) GMI_PRINTF(5);

/* Puts words before the message of `error`, which may be NULL. Unlike a "%s" of that message, it
 * keeps track of its cells and sizes. */
void gmi_prefix(gm_error *error, const char *format, ...) GMI_PRINTF(2);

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
