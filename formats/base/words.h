/* words.h: errors, notes and rules, in the caller's conventions.
 *
 * A format names an option in braces, and it comes out as the caller spells it:
 *
 *     {legend}  {skip-lines %d}  {format 'text'}  {costs true}
 *
 * Only the format is respelt, never its arguments, so a user's own text stays as it is. */
#ifndef GMF_BASE_WORDS_H
#define GMF_BASE_WORDS_H

#include "base/span.h"

#include <gridmove/formats.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GMF_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define GMF_PRINTF(at)
#endif

typedef struct gmf_reader gmf_reader;

/* `at` points into the current source, or is NULL for no place. */
void gmf_describe(gmf_reader *reader, gm_status status, const char *at, const char *format, ...)
    GMF_PRINTF(4);

/* These yield false. Macros, so that analysers see the value. */
#define GMF_FAIL_AT(reader, at, ...) (gmf_describe(reader, GM_BAD_INPUT, at, __VA_ARGS__), false)
#define GMF_FAIL(reader, ...) GMF_FAIL_AT(reader, NULL, __VA_ARGS__)
#define GMF_TOO_LARGE(reader, ...) (gmf_describe(reader, GM_TOO_LARGE, NULL, __VA_ARGS__), false)
#define GMF_NO_MEMORY(reader) (gmf_describe(reader, GM_NO_MEMORY, NULL, "out of memory"), false)
#define GMF_LACKS(reader, what, library)                                                           \
    GMF_FAIL(reader, "this build cannot read %s: it was made without %s", what, library)
#define GMF_TOO_DEEP(reader)                                                                       \
    GMF_TOO_LARGE(reader, "the nesting passes the limit of %d levels", GM_MAX_NESTING)

/* Adds to a terminated sentence in a buffer of `size`; what does not fit becomes "...". With no
 * reader, options are spelt as flags. */
void gmf_append(const gmf_reader *reader, char *sentence, size_t size, const char *format, ...)
    GMF_PRINTF(4);
#define GMF_SAY(reader, array, ...) gmf_append(reader, array, sizeof(array), __VA_ARGS__)
#define GMF_APPEND(array, ...) GMF_SAY(NULL, array, __VA_ARGS__)
#define GMF_HINT(reader, ...) GMF_SAY(reader, (reader)->error.message, __VA_ARGS__)
#define GMF_RULE(reader, ...) GMF_SAY(reader, (reader)->file->rule, __VA_ARGS__)

/* A note that was made already is dropped. */
void gmf_note(gmf_reader *reader, const char *format, ...) GMF_PRINTF(2);

/* The line of a place in the current source, from 1. */
int gmf_line_of(const gmf_reader *reader, const char *at);

typedef struct gmf_phrase {
    char text[800];
} gmf_phrase;

/* An option with any text for its value, quoted so that the caller can paste it. With NULL, only
 * its name. */
gmf_phrase gmf_option(const gmf_reader *reader, const char *name, const char *value);

gmi_numeral gmf_cell_text(const gmf_reader *reader, gm_cell cell);
gmf_shown gmf_size_text(const gmf_reader *reader, int64_t width, int64_t height);

#endif
