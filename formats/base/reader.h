/* reader.h: the state of one reading, with its memory, its errors and its result.
 *
 * A function that returns false, or NULL for memory, has filled reader->error. All the scratch of
 * a reading is released when it ends, so a reader may return at any point. */
#ifndef GMF_BASE_READER_H
#define GMF_BASE_READER_H

#include "base/libraries.h"
#include "base/span.h"

#include <gridmove/formats.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GMF_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define GMF_PRINTF(at)
#endif

#define GMF_COUNT(array) (sizeof(array) / sizeof *(array))

enum { GMF_MAX_NOTES = 24, GMF_MAX_SETTINGS = 4, GMF_SENTENCE = 640 };

typedef enum gmf_mark { GMF_START = 0, GMF_GOAL, GMF_UNMARKED } gmf_mark;

typedef struct gmf_marked {
    gm_cell *items;
    int32_t *layers;
    size_t count, capacity, layer_capacity;
} gmf_marked;

typedef struct gmf_setting {
    const char *name;
    double value;
} gmf_setting;

struct gm_map_file {
    gm_allocator allocator;
    gm_map *map;
    const char *format;
    gm_layout layout;
    gm_frame frame;
    bool y_down;
    gmf_marked marked[GMF_UNMARKED];
    gm_named_place *places;
    size_t place_count, place_capacity;
    gmf_setting settings[GMF_MAX_SETTINGS];
    struct gmf_block *kept; /* the memory of all the above */
    size_t note_count;
    char rule[GMF_SENTENCE];
    char notes[GMF_MAX_NOTES][GMF_SENTENCE];
};

/* A file that is being read. */
typedef struct gmf_source {
    gmf_span bytes;
    const char *name; /* of a side file; NULL for the map's own */
    void *block;      /* the scratch that holds `bytes`, unless they are the caller's */
    bool recoded;     /* it was UTF-16 */
} gmf_source;

typedef struct gmf_reader {
    gm_read_options options;
    gm_map_file *file;
    gmf_source source; /* the one that errors point into */
    struct gmf_block *scratch;
    struct gmf_legend_entry *legend;
    size_t legend_count;
    uint64_t document_bytes; /* of XML, JSON and YAML so far */
    gm_error error;
} gmf_reader;

/* ---- Memory ---- */

void *gmf_allocate(gmf_reader *reader, size_t count, size_t size);
void *gmf_allocate_zeroed(gmf_reader *reader, size_t count, size_t size);
char *gmf_copy(gmf_reader *reader, gmf_span text); /* terminated */
void gmf_release(gmf_reader *reader, void *block); /* early; accepts NULL */
void gmf_release_chain(const gm_allocator *allocator, struct gmf_block **chain);

/* Hands a block over to the file, which outlives the reading. Accepts NULL. */
void gmf_keep(gmf_reader *reader, void *block);

/* Returns a block with room for `needed` elements and the contents of `items`, which it releases
 * if it had to move them. */
void *gmf_grow(gmf_reader *reader, void *items, size_t *capacity, size_t needed, size_t size);

/* ---- Words for the user ---- */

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

/* Adds to a terminated sentence in a buffer of `size`; what does not fit becomes "...". */
void gmf_append(char *sentence, size_t size, const char *format, ...) GMF_PRINTF(3);
#define GMF_APPEND(array, ...) gmf_append(array, sizeof(array), __VA_ARGS__)
#define GMF_HINT(reader, ...) GMF_APPEND((reader)->error.message, __VA_ARGS__)
#define GMF_RULE(reader, ...) GMF_APPEND((reader)->file->rule, __VA_ARGS__)

/* A note that was made already is dropped. */
void gmf_note(gmf_reader *reader, const char *format, ...) GMF_PRINTF(2);

/* The line of a place in the current source, from 1. */
int gmf_line_of(const gmf_reader *reader, const char *at);

/* ---- The result ---- */

/* Refuses a map without cells, or past the limits. */
bool gmf_check_size(gmf_reader *reader, int64_t width, int64_t height);

bool gmf_add_mark(gmf_reader *reader, gmf_mark mark, gm_cell cell);
bool gmf_add_place(gmf_reader *reader, gmf_span name, gm_cell cell, double angle);

/* Rows of bytes, each of which stands for a kind of cell. */
typedef struct gmf_raster {
    const uint8_t *cells;
    int32_t width, height;
    ptrdiff_t stride;
} gmf_raster;

/* Makes the file's map. A byte whose kind has a negative cost gives GM_BAD_INPUT. */
bool gmf_make_map(gmf_reader *reader, gmf_raster raster, const gm_kind *kinds, size_t kind_count);

#endif
