/* reader.h: the state of one reading, with its memory, its errors and its result.
 *
 * A function that returns false, or NULL for memory, has filled reader->error. All the scratch of
 * a reading is released when it ends, so a reader may return at any point. */
#ifndef GMF_BASE_READER_H
#define GMF_BASE_READER_H

#include "base/libraries.h"
#include "base/words.h"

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

/* What the cells of a file are read for. */
typedef enum gmf_purpose {
    GMF_TERRAIN = 0,
    GMF_HEIGHTS, /* they go to the stack's `heights`, and make no map */
    GMF_GROUND   /* the map is its own heights, so any cell that has a height is free */
} gmf_purpose;

/* The layers that have been read, which are all of one size. */
typedef struct gmf_stack {
    int32_t width, height, count;
    gm_map **maps; /* each with one layer or more */
    size_t map_count, map_capacity;
    size_t joined;   /* the first so many maps are batches of layers */
    double *heights; /* NaN where there is no data */
    size_t height_capacity;
} gmf_stack;

struct gmf_reader {
    gm_read_options options;
    gmf_purpose purpose;
    gmf_span ground;        /* for GMF_GROUND: the map's bytes, which are read again as heights */
    const gmf_stack *shape; /* the map's, while its heights or a mask are read */
    gm_map_file *file;
    gmf_stack stack;
    int32_t layer;     /* the one being read */
    bool more_layers;  /* follow it in the current source */
    gmf_source source; /* the one that errors point into */
    struct gmf_block *scratch;
    struct gmf_legend_entry *legend;
    size_t legend_count;
    gm_kind *costmap;        /* the kind of each byte, with --costmap */
    uint64_t document_bytes; /* of XML, JSON and YAML so far */
    gm_error error;
};

/* Makes the reader's file, by its options' allocator. */
bool gmf_new_file(gmf_reader *reader);
void gmf_free_file(gm_map_file *file); /* accepts NULL */

/* Releases all that the reader holds but its file. */
void gmf_end_reading(gmf_reader *reader);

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

/* ---- The result ---- */

/* Refuses a map without cells, or past the limits. */
bool gmf_check_size(gmf_reader *reader, int64_t width, int64_t height);
bool gmf_check_layers(gmf_reader *reader, int64_t cells_in_each, int64_t layers);

bool gmf_add_mark(gmf_reader *reader, gmf_mark mark, gm_cell cell);
bool gmf_add_place(gmf_reader *reader, gmf_span name, gm_cell cell, double angle);

/* Rows of bytes, each of which stands for a kind of cell. */
typedef struct gmf_raster {
    const uint8_t *cells;
    int32_t width, height;
    ptrdiff_t stride;
} gmf_raster;

/* Each makes a map and puts it on the stack. A byte whose kind has a negative cost gives
 * GM_BAD_INPUT. */
bool gmf_make_map(gmf_reader *reader, gmf_raster raster, const gm_kind *kinds, size_t kind_count);
bool gmf_make_map_of_costs(gmf_reader *reader, const double *costs, int32_t width, int32_t height);

/* Puts a map on the stack, which owns it even if this fails. */
bool gmf_stack_map(gmf_reader *reader, gm_map *map);

/* Puts a layer of heights on the stack, and returns it for the caller to fill. */
double *gmf_stack_heights(gmf_reader *reader, int32_t width, int32_t height);

static inline gm_map *gmf_last_map(const gmf_reader *reader) {
    return reader->stack.maps[reader->stack.map_count - 1];
}

/* Joins the stack's maps into the file's one. */
bool gmf_join_layers(gmf_reader *reader);

/* Whether a call to the core that was given reader->error went well. */
bool gmf_core_did(gmf_reader *reader, gm_status status);

#endif
