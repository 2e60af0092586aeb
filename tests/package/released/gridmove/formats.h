/* gridmove formats: reads the maps that people have, in the library gridmove_formats.
 *
 * The format is told by content. The conventions of gridmove.h hold here too. A message names the
 * command-line flag that mends the fault; each flag is the option of the same name below. */
#ifndef GRIDMOVE_FORMATS_H
#define GRIDMOVE_FORMATS_H

#include <gridmove/gridmove.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits: passing one gives GM_TOO_LARGE ---- */

#define GM_MAX_FILE_BYTES 536870912     /* of a map file, or a file that it names */
#define GM_MAX_DOCUMENT_BYTES 67108864  /* of XML, JSON objects or YAML, with files they name */
#define GM_MAX_UNPACKED_BYTES 268435456 /* of a PNG's pixels, or all of a Tiled map's layers */
#define GM_MAX_NESTING 64               /* of XML, JSON and YAML */

/* ---- Options ---- */

typedef enum gm_unknown { GM_UNKNOWN_WALL = 0, GM_UNKNOWN_FREE } gm_unknown;

/* Any string may be NULL. An option that means nothing to the format gets a note. */
typedef struct gm_read_options {
    size_t size;
    const gm_allocator *allocator;
    const char *legend;        /* --legend: prices or adds symbols, as "~=3,D=wall,-1=1" */
    const char *wall_layer;    /* --wall-layer: the Tiled or LDtk layer that holds the walls */
    const char *wall_property; /* --wall-property: the Tiled property that is true of walls */
    const char *level;         /* --level: an LDtk level; the default is the first */
    const char *format;        /* --format: a name from gm_format_name, where content misleads */
    /* Where a map in memory finds the files that it names: images, tilesets and levels. With NULL
     * it opens no file. A map read from a path finds them beside itself. */
    const char *folder;
    double resolution;  /* --resolution: metres in a cell; 0, the default, keeps the file's own */
    int32_t skip_lines; /* --skip-lines: lines above a text map or table; -1, the default, tells
                           a title or a size line by its look */
    gm_unknown unknown; /* --unknown: what a ROS map's unknown cells are */
    bool costs;         /* --costs: numbers are terrain costs, and 0 is a wall */
} gm_read_options;

static inline gm_read_options gm_read_defaults(void) {
    gm_read_options options = {
        sizeof(gm_read_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0.0, -1,
        GM_UNKNOWN_WALL,         false};
    return options;
}

/* The name of each format that this build reads ("text", "movingai", "csv", ...), then NULL. */
GM_API const char *gm_format_name(size_t index);

/* ---- Reading ---- */

/* A map, with what its file said of it. */
typedef struct gm_map_file gm_map_file;

/* Each reads a map: from a path, which may be a pipe, or from bytes, which are not kept. `options`
 * may be NULL. An error has the line and column where there is one; its message leaves the map's
 * own path to the caller, and names any other file. Release *file with gm_map_file_free. */
GM_API gm_status gm_map_file_open(const char *path, const gm_read_options *options,
                                  gm_map_file **file, gm_error *error);
GM_API gm_status gm_map_file_parse(const void *bytes, size_t length, const gm_read_options *options,
                                   gm_map_file **file, gm_error *error);
GM_API void gm_map_file_free(gm_map_file *file);

/* The map, which belongs to the file; NULL once it is taken. */
GM_API gm_map *gm_map_file_map(gm_map_file *file);

/* The same, but the caller now releases it with gm_map_free. The calls below still work. */
GM_API gm_map *gm_map_file_take(gm_map_file *file);

/* ---- What was read. What these return belongs to the file ---- */

/* What the file was taken to be: a name from gm_format_name. */
GM_API const char *gm_map_file_format(const gm_map_file *file);

/* The rule that marked the walls, in one line of words. */
GM_API const char *gm_map_file_rule(const gm_map_file *file);

/* Each thing that was skipped or could not be honoured, in one line of words, then NULL. */
GM_API const char *gm_map_file_note(const gm_map_file *file, size_t index);

/* The cells marked S, and those marked G, in reading order: *count of them. */
GM_API const gm_cell *gm_map_file_starts(const gm_map_file *file, size_t *count);
GM_API const gm_cell *gm_map_file_goals(const gm_map_file *file, size_t *count);

/* How the cells are drawn. A hexagonal layout names the rows that are shifted right, or the
 * columns that are shifted down. The built-in piece `hex` suits GM_LAYOUT_HEX_ODD_ROWS. */
typedef enum gm_layout {
    GM_LAYOUT_SQUARE = 0,
    GM_LAYOUT_HEX_ODD_ROWS,
    GM_LAYOUT_HEX_EVEN_ROWS,
    GM_LAYOUT_HEX_ODD_COLUMNS,
    GM_LAYOUT_HEX_EVEN_COLUMNS
} gm_layout;

GM_API gm_layout gm_map_file_layout(const gm_map_file *file);

/* ---- Metres ---- */

/* Metres in the map's frame: x runs right and y runs up, toward row 0. */
typedef struct gm_point {
    double x, y;
} gm_point;

/* Where a map lies in the world. */
typedef struct gm_frame {
    double resolution;     /* metres in a cell, or 0 if the map has none */
    gm_point origin;       /* the outer corner of the bottom-left cell */
    int32_t width, height; /* in cells */
} gm_frame;

GM_API gm_frame gm_map_file_frame(const gm_map_file *file);

/* The cell that holds a point; its left and lower edges belong to it. GM_BAD_INPUT if the frame
 * has no resolution, or the point is outside the map. */
GM_API gm_status gm_frame_cell(const gm_frame *frame, gm_point point, gm_cell *cell,
                               gm_error *error);

/* The centre of a cell, to the nanometre. */
GM_API gm_point gm_frame_point(const gm_frame *frame, gm_cell cell);

#ifdef __cplusplus
}
#endif

#endif
