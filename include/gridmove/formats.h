/* gridmove formats: reads the maps that people have, in the library gridmove_formats.
 *
 * The format is told by content. The conventions of gridmove.h hold here too. A message names the
 * option that mends the fault: by default as the command-line flag of the same name. */
#ifndef GRIDMOVE_FORMATS_H
#define GRIDMOVE_FORMATS_H

#include <gridmove/gridmove.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits: passing one gives GM_TOO_LARGE ---- */

#define GM_MAX_FILE_BYTES 536870912     /* of a map file, or a file that it names */
#define GM_MAX_DOCUMENT_BYTES 67108864  /* of XML, JSON objects or YAML, with files they name */
#define GM_MAX_UNPACKED_BYTES 268435456 /* of an image's pixels, or a Tiled map's layers */
#define GM_MAX_NESTING 64               /* of XML, JSON and YAML */

/* ---- Options ---- */

typedef enum gm_unknown {
    GM_UNKNOWN_WALL = 0, /* a wall, where the file's thresholds leave a cell unknown */
    GM_UNKNOWN_FREE,     /* --unknown free */
    /* --unknown wall: so is the grey that map savers write for unknown, where they leave it free */
    GM_UNKNOWN_ALWAYS_WALL
} gm_unknown;

/* How messages, notes and rules spell an option. */
typedef enum gm_spelling {
    GM_SPELL_FLAGS = 0, /* --skip-lines 2, --format text, --costs */
    GM_SPELL_KEYWORDS,  /* skip_lines=2, format='text', costs=True */
    GM_SPELL_PROPERTIES /* skipLines: 2, format: "text", costs: true */
} gm_spelling;

/* Supplies a file's content, which must last until the next call or the end of the reading; or
 * returns false if it has none by that path. */
typedef bool gm_file_supplier(void *context, const char *path, const void **bytes, size_t *length);

/* Any string may be NULL. An option that means nothing to the format gets a note. */
typedef struct gm_read_options {
    size_t size;
    const gm_allocator *allocator;
    const char *legend;        /* --legend: prices or adds symbols, as "~=3,D=wall,-1=1" */
    const char *wall_layer;    /* --wall-layer: the Tiled or LDtk layer that holds the walls */
    const char *wall_property; /* --wall-property: the Tiled property that is true of walls */
    const char *level;  /* --level: an LDtk level, or a grid-engine character layer; the default is
                           the first */
    const char *format; /* --format: a name from gm_format_name, where content misleads */
    /* Where a map in memory finds the files that it names: images, tilesets, templates and levels.
     * With NULL it opens none of them. A map read from a path finds them beside itself. */
    const char *folder;
    double resolution;  /* --resolution: metres in a cell; 0, the default, keeps the file's own */
    int32_t skip_lines; /* --skip-lines: lines above a text map or table; -1, the default, tells
                           a title or a size line by its look */
    gm_unknown unknown; /* --unknown: what a ROS map's unknown cells are */
    bool costs;         /* --costs: numbers are terrain costs, and 0 is a wall */

    /* --free-thresh, --occupied-thresh: replace a ROS map's own, unless negative, the default */
    double free_thresh, occupied_thresh;
    /* --wall-layer and --wall-property, repeated. All count, with the single ones above. */
    const char *const *wall_layers;
    size_t wall_layer_count;
    const char *const *wall_properties;
    size_t wall_property_count;
    /* --wall-tiles: Tiled's tiles that are walls, as "3,10-14" by the numbers in the layers, or as
     * "cave:2" by a tileset's name and its own ids */
    const char *wall_tiles;
    /* The symbols that this piece names need no legend: unless the map gives them a meaning, they
     * are free ground of cost 1. It is not kept. */
    const gm_piece *piece;

    /* Further files, by path; the format of each is told by its content. */
    const char *const *layer_files; /* --layer: each adds its layers, read as the map is */
    size_t layer_file_count;
    const char *heights;       /* --heights: numbers in the map's shape, for each layer or all */
    const char *height_legend; /* --height-legend: heights for its symbols, as "S=0,E=25" */
    const char *keepout;       /* --keepout: a Nav2 filter mask, whose occupied cells are walls */
    const char *speed_mask;    /* --speed-mask: one whose values limit the speed, in percent */
    const char *project; /* --project: a Tiled project, whose classes give default properties */

    /* If not NULL, it is asked for every file but the map's own, before the file system is. A path
     * that a file names comes joined to that file's folder, with / between its parts. */
    gm_file_supplier *supply;
    void *supply_context;

    int32_t skip_columns; /* --skip-columns: columns to the left of a table; -1, the default, tells
                             the rows' numbers by their look */
    gm_spelling spelling;
    bool rows_first; /* words give a cell as (row, column), and a size as rows x columns */
    bool layers;     /* --layers: blank lines part a text map or table, and its heights */
    bool wrap;       /* --wrap z: the first layer follows the last */
    bool costmap;    /* --costmap: numbers or greys are the bytes of a Nav2 costmap */
    /* The map's own numbers are its heights, and every cell that has one is free. Naming the map's
     * own file as `heights` means the same. */
    bool own_heights;
} gm_read_options;

static inline gm_read_options gm_read_defaults(void) {
    gm_read_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.skip_lines = options.skip_columns = -1;
    options.free_thresh = options.occupied_thresh = -1;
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

/* The layer of each of those cells, in the same order. */
GM_API const int32_t *gm_map_file_start_layers(const gm_map_file *file);
GM_API const int32_t *gm_map_file_goal_layers(const gm_map_file *file);

/* A place that the file names: a Tiled point object, an LDtk entity, or the "start" and "end" of an
 * SBPL environment, which are also its start and goal. */
typedef struct gm_named_place {
    size_t size;
    const char *name; /* several places may share one */
    gm_cell cell;
    int32_t layer;
    double angle; /* its heading, from 0 up to 360; negative for none */
} gm_named_place;

/* Each such place, in the file's order, then NULL. */
GM_API const gm_named_place *gm_map_file_place(const gm_map_file *file, size_t index);

/* Sets *value to a setting of the file, or returns false if it has none of that name. An SBPL
 * environment has "speed", in metres a second; "turn_time", the seconds to turn 45 degrees on the
 * spot; and "obstacle_threshold" and "inscribed_threshold". */
GM_API bool gm_map_file_setting(const gm_map_file *file, const char *name, double *value);

/* How the cells are drawn. A hexagonal layout names the rows that are shifted right, or the
 * columns that are shifted down. The built-in pieces that suit them are `hex`, `hex:even-rows`,
 * `hex:odd-columns` and `hex:even-columns`. */
typedef enum gm_layout {
    GM_LAYOUT_SQUARE = 0,
    GM_LAYOUT_HEX_ODD_ROWS,
    GM_LAYOUT_HEX_EVEN_ROWS,
    GM_LAYOUT_HEX_ODD_COLUMNS,
    GM_LAYOUT_HEX_EVEN_COLUMNS
} gm_layout;

GM_API gm_layout gm_map_file_layout(const gm_map_file *file);

/* ---- Costmaps ---- */

/* The symbol of the cells of a costmap or an SBPL environment that a robot's centre may not enter,
 * though the rest of its body may. They are walls, unless a piece's terrain rule opens them. */
#define GM_INSCRIBED "inscribed"

/* Fills `kinds` with what each byte of a Nav2 costmap is, for gm_map_from_kinds and gm_map_paste:
 * 0 is "." and costs 1, 1 to 252 cost up to 3 in proportion, 253 is GM_INSCRIBED, 254 is
 * the wall "#", and 255 is the unknown "?". */
GM_API void gm_costmap_kinds(gm_unknown unknown, gm_kind kinds[256]);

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

/* Whether the file's own y runs down the rows, as SBPL's does. Its metres then belong to the row
 * height - 1 - y of the calls below, and its yaws turn from east toward south. */
GM_API bool gm_map_file_y_down(const gm_map_file *file);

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
