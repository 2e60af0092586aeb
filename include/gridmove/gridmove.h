/* gridmove: the exact cheapest plan for any piece on a grid.
 *
 * A gm_map and a gm_piece describe a problem; a gm_planner holds the scratch that solves it.
 *
 * Coordinates: x counts columns from the left, y rows from the top, both from 0. Layers count from
 *   0 too. Where a call or a query gives no layer, a start or a reading is in layer 0, and anything
 *   else holds in every layer. Angles are degrees from east toward north.
 * Errors: a call that can fail returns a gm_status and fills its optional `error` with the reason.
 *   A call that fails changes nothing and sets its output pointers to NULL.
 * Ownership: arguments are copied unless a comment says otherwise. Every gm_*_free accepts NULL.
 * Threads: any number of threads may use one object through const pointers. A call that takes it
 *   without const needs it alone.
 * Growth: a struct that starts with `size` may gain fields, so start from its gm_*_defaults().
 *   An enum may gain values. Other structs are fixed, but for gm_path_point. */
#ifndef GRIDMOVE_GRIDMOVE_H
#define GRIDMOVE_GRIDMOVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef GM_API
#if defined(GM_BUILDING_SHARED) && defined(_WIN32)
#define GM_API __declspec(dllexport)
#elif defined(GM_BUILDING_SHARED)
#define GM_API __attribute__((visibility("default")))
#else
#define GM_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GM_VERSION "0.1.0"

/* The version of the library that is linked, such as "0.1.0". */
GM_API const char *gm_version(void);

/* ---- Limits: passing one gives GM_TOO_LARGE ---- */

#define GM_MAX_SIDE 1048576     /* a map's width or height */
#define GM_MAX_CELLS 1073741824 /* a map's width times its height, times its layers */
#define GM_MAX_KINDS 256        /* kinds of cell in one map; plain costs need none */
#define GM_MAX_SYMBOL 31        /* bytes in the symbol of a kind */
#define GM_MAX_FOOTPRINT 256    /* cells across a pose's picture, origin included */
#define GM_MAX_POSES 256        /* after symmetry */
#define GM_MAX_MOVES 4096       /* after symmetry */
#define GM_MAX_OFFSET 32768     /* of a step or a clear cell, either way on either axis */
#define GM_MAX_COST 1e15        /* of a cell, a move or a link */
#define GM_MAX_LAYERS 65536     /* of a map */
#define GM_MAX_COUNTERS 32      /* of a piece; together they may have 2^32 combinations */
#define GM_MAX_VISITS 16        /* places to visit in any order */

/* ---- Results ---- */

typedef enum gm_status {
    GM_OK = 0,            /* from a search: a whole, cheapest plan */
    GM_NEAREST = 1,       /* no goal can be met; the plan gets as near as possible */
    GM_START_BLOCKED = 2, /* no start fits */
    GM_GOAL_BLOCKED = 3,  /* no placement that fits meets a goal */
    GM_UNREACHABLE = 4,   /* it is proven that there is no plan */
    GM_OVER_LIMIT = 5,    /* no plan costs max_cost or less */
    GM_PAUSED = 6,        /* work_limit is spent; repeat the call to go on */
    GM_CANCELLED = 7,     /* the query's cancel function said to stop */
    GM_ILLEGAL_PLAN = 8,  /* from gm_plan_check */
    GM_PARTIAL = 9,       /* the plan is the part of a cheapest one that `advance` allows */
    GM_BAD_INPUT = -1,
    GM_TOO_LARGE = -2,
    GM_NO_MEMORY = -3
} gm_status; /* Negative values are errors; the others are answers. */

/* "found", "nearest", "start_blocked", "goal_blocked", "unreachable", "over_limit", "paused",
 * "cancelled", "illegal_plan", "partial", "bad_input", "too_large" or "no_memory". */
GM_API const char *gm_status_name(gm_status status);

/* Filled whenever a call returns anything but GM_OK. */
typedef struct gm_error {
    gm_status status;
    int32_t line, column; /* in the text that was being read, from 1; 0 where there is none */
    char message[1024];   /* UTF-8, without the line and column */
} gm_error;

/* Rewrites the message for a caller that counts rows first: the cell 3,7 becomes (7, 3), and the
 * size 640x480 becomes 480x640. The user's own text, and a piece's offsets, stay as they are. */
GM_API void gm_error_rows_first(gm_error *error);

/* Where an object takes its memory. Pass NULL for malloc and free. What an object makes (a
 * planner's plans and fields) uses the same allocator, so `context` must outlive those too. */
typedef struct gm_allocator {
    void *(*allocate)(void *context, size_t bytes); /* aligned as malloc's; NULL if it fails */
    void (*release)(void *context, void *block);    /* never given NULL */
    void *context;
} gm_allocator;

/* ---- Geometry ---- */

typedef struct gm_cell {
    int32_t x, y;
} gm_cell;

typedef struct gm_rect {
    int32_t x, y, width, height;
} gm_rect;

/* North is up, toward row 0. */
typedef enum gm_direction {
    GM_NO_DIRECTION = 0,
    GM_NORTH,
    GM_NORTHEAST,
    GM_EAST,
    GM_SOUTHEAST,
    GM_SOUTH,
    GM_SOUTHWEST,
    GM_WEST,
    GM_NORTHWEST
} gm_direction;

enum {
    GM_BARE = -1,    /* as a start: the first pose. As a goal: the piece covers the cell */
    GM_ANY_POSE = -2 /* the position, in any pose that fits */
};

/* A position and a pose: an index into the piece's poses, GM_BARE or GM_ANY_POSE. */
typedef struct gm_place {
    int32_t x, y, pose;
} gm_place;

enum { GM_EVERY_LAYER = -1 };

/* All that decides what a piece can do next. */
typedef struct gm_state {
    gm_place place;
    int32_t layer;
    const int32_t *counters; /* a value for each of the piece's; NULL for the starting values */
} gm_state;

/* ---- Maps ---- */

typedef struct gm_map gm_map;

#define GM_WALL 0.0 /* as a cost */

/* What a cell is. */
typedef struct gm_kind {
    const char *symbol; /* what a piece's terrain rules call it; NULL or "" for no name */
    double cost;        /* above 0, or GM_WALL */
    gm_direction arrow; /* one-way toward GM_NORTH, GM_EAST, GM_SOUTH or GM_WEST, if not 0 */
} gm_kind;

/* A thin wall between two side-by-side cells. */
typedef struct gm_fence {
    gm_cell a, b;
} gm_fence;

/* A one-way move between two positions, for any piece, in any pose that fits at both. */
typedef struct gm_link {
    gm_cell from, to;
    double cost;
} gm_link;

/* Each makes a map from rows in memory. `stride` is the distance from one row to the next, in
 * elements, and may be negative. Release *map with gm_map_free.
 *   walls: 0 is free, anything else a wall. Their symbols are "." and "#".
 *   costs: a terrain cost above 0; GM_WALL or infinity is a wall. They have no symbols.
 *   kinds: each byte of `cells` is an index into `kinds`. Only those that occur are read. */
GM_API gm_status gm_map_from_walls(const uint8_t *walls, int32_t width, int32_t height,
                                   ptrdiff_t stride, const gm_allocator *allocator, gm_map **map,
                                   gm_error *error);
GM_API gm_status gm_map_from_costs(const double *costs, int32_t width, int32_t height,
                                   ptrdiff_t stride, const gm_allocator *allocator, gm_map **map,
                                   gm_error *error);
GM_API gm_status gm_map_from_kinds(const uint8_t *cells, int32_t width, int32_t height,
                                   ptrdiff_t stride, const gm_kind *kinds, size_t kind_count,
                                   const gm_allocator *allocator, gm_map **map, gm_error *error);
GM_API void gm_map_free(gm_map *map);

/* Makes a map whose layers are copies of some maps of one size, with their heights, fences and
 * links. With `wrap` the first follows the last; otherwise there is only wall beyond them. */
GM_API gm_status gm_map_from_layers(const gm_map *const *layers, size_t count, bool wrap,
                                    const gm_allocator *allocator, gm_map **map, gm_error *error);

GM_API int32_t gm_map_width(const gm_map *map);
GM_API int32_t gm_map_height(const gm_map *map);
GM_API int32_t gm_map_layers(const gm_map *map);
GM_API bool gm_map_wraps(const gm_map *map);
GM_API int64_t gm_map_wall_count(const gm_map *map);

/* A cell outside the map is a wall. The symbol is never NULL, and lasts until the next edit. */
GM_API gm_kind gm_map_cell(const gm_map *map, int32_t x, int32_t y);
GM_API gm_kind gm_map_cell_in(const gm_map *map, int32_t x, int32_t y, int32_t layer);

/* The height of the ground, which is 0 until gm_map_paste sets it. */
GM_API bool gm_map_has_heights(const gm_map *map);
GM_API double gm_map_elevation(const gm_map *map, int32_t x, int32_t y, int32_t layer);

/* Whether the segment between two cells' centres crosses the inside of no other cell that is a
 * wall, and passes between no two walls that meet at a corner. False off the map. */
GM_API bool gm_map_sees(const gm_map *map, gm_cell a, gm_cell b, int32_t layer);

/* Edits. No planner may be searching the map meanwhile. Each notices the change at its next
 * query, and redoes only the work near it. */
GM_API gm_status gm_map_set_cells(gm_map *map, gm_rect area, gm_kind kind, gm_error *error);
GM_API gm_status gm_map_add_fence(gm_map *map, gm_fence fence, gm_error *error);
GM_API gm_status gm_map_remove_fence(gm_map *map, gm_fence fence, gm_error *error);
GM_API gm_status gm_map_add_link(gm_map *map, gm_link link, gm_error *error);
/* Removes every link from one cell to the other. */
GM_API gm_status gm_map_remove_links(gm_map *map, gm_cell from, gm_cell to, gm_error *error);

/* The same for one layer, or GM_EVERY_LAYER. A link has that at both ends or at neither. */
GM_API gm_status gm_map_add_fence_in(gm_map *map, gm_fence fence, int32_t layer, gm_error *error);
GM_API gm_status gm_map_remove_fence_in(gm_map *map, gm_fence fence, int32_t layer,
                                        gm_error *error);
GM_API gm_status gm_map_add_link_in(gm_map *map, gm_link link, int32_t from_layer, int32_t to_layer,
                                    gm_error *error);
GM_API gm_status gm_map_remove_links_in(gm_map *map, gm_cell from, gm_cell to, int32_t from_layer,
                                        int32_t to_layer, gm_error *error);

/* A window of new cells, new heights, or both. Each array is optional, and has the area's shape. */
typedef struct gm_patch {
    size_t size;
    gm_rect area;
    ptrdiff_t stride;    /* from one row of an array to the next; 0, the default, is the width */
    const uint8_t *mask; /* only the cells where this is not 0 change */
    const gm_kind *kinds;
    size_t kind_count;
    const uint8_t *cells;  /* indices into `kinds`; without it, every cell becomes the first */
    const double *costs;   /* in place of kinds, as gm_map_from_costs takes them */
    const double *heights; /* finite */
    int32_t layer;         /* GM_EVERY_LAYER by default */
    bool spare_walls;      /* a wall stays a wall */
    bool keep_symbols;     /* only costs change; symbols and arrows stay */
} gm_patch;

/* One edit, whole or not at all. */
GM_API gm_status gm_map_paste(gm_map *map, const gm_patch *patch, gm_error *error);

/* Nav2's inflation, with lengths in cells. A cell whose centre is d from the nearest wall's, up to
 * `radius`, has its cost multiplied by 1 + weight * exp(-decay * (d - inscribed)), and by
 * 1 + weight at most. */
typedef struct gm_inflation {
    size_t size;
    double radius;    /* at most 1024; 0 takes the inflation away */
    double inscribed; /* from the robot's centre to its nearest side; 0 by default */
    double decay;     /* negative, the default, fades to a twentieth at the radius */
    double weight;    /* 2 by default */
} gm_inflation;

/* Replaces any earlier inflation. It lasts: later edits change the cells beneath it, and it is
 * redone near them. gm_map_cell gives the inflated cost. */
GM_API gm_status gm_map_inflate(gm_map *map, const gm_inflation *inflation, gm_error *error);

/* Each copies up to `capacity` items and returns how many the map has. */
GM_API size_t gm_map_fences(const gm_map *map, gm_fence *fences, size_t capacity);
GM_API size_t gm_map_links(const gm_map *map, gm_link *links, size_t capacity);

/* The layers of those items, in the same order: one for each fence, and two for each link. */
GM_API size_t gm_map_fence_layers(const gm_map *map, int32_t *layers, size_t capacity);
GM_API size_t gm_map_link_layers(const gm_map *map, int32_t (*layers)[2], size_t capacity);

/* ---- Pieces ---- */

typedef struct gm_piece gm_piece;

typedef struct gm_pose {
    size_t size;
    const char *name;
    const gm_cell *cells; /* covered, counted from the origin; none means the origin alone */
    size_t cell_count;
    gm_direction facing;
    bool anchored;  /* the origin turns with the piece, as `@` does. If false, `cells` must have
                       their bounding box's top-left at 0,0 */
    double angle;   /* the true heading, from 0 up to 360 */
    bool has_angle; /* in a piece, a pose with only a facing has that one's angle */
} gm_pose;

/* What becomes of a value that leaves its counter's range. */
typedef enum gm_overflow { GM_REFUSES = 0, GM_WRAPS, GM_CLAMPS } gm_overflow;

/* A whole number that the piece carries. The default is a flag: 0..1, from 0. */
typedef struct gm_counter {
    size_t size;
    const char *name;
    int32_t min, max, start;
    gm_overflow overflow; /* GM_REFUSES makes the move illegal */
} gm_counter;

typedef enum gm_comparison {
    GM_EQUAL = 0,
    GM_NOT_EQUAL,
    GM_LESS,
    GM_AT_MOST,
    GM_GREATER,
    GM_AT_LEAST
} gm_comparison;

typedef struct gm_test {
    int32_t counter; /* an index */
    gm_comparison comparison;
    int32_t value;
} gm_test;

/* It holds while all its tests do, so an empty one always holds. */
typedef struct gm_condition {
    const gm_test *tests;
    size_t count;
} gm_condition;

typedef enum gm_change { GM_SET = 0, GM_ADD, GM_TOGGLE } gm_change;

typedef struct gm_effect {
    int32_t counter; /* an index */
    gm_change change;
    int32_t value; /* what GM_ADD adds may be negative */
} gm_effect;

/* They apply in order. */
typedef struct gm_effects {
    const gm_effect *items;
    size_t count;
} gm_effects;

/* As a symbol: every cell that the map makes a wall. */
#define GM_ANY_WALL "any-wall"

/* A test of the ground: every covered cell has one of the symbols or, if `negated`, none has. With
 * no symbols there is no test. */
typedef struct gm_ground {
    const char *const *symbols;
    size_t count;
    bool negated;
} gm_ground;

/* Which terrain a move pays: the highest under its landing, or that of its `priced` cells. */
typedef enum gm_pricing { GM_PRICE_LANDING = 0, GM_PRICE_MAX, GM_PRICE_MEAN } gm_pricing;

/* A point of the curve that a move's pivot follows: in cells from the position before the step, and
 * the heading there. */
typedef struct gm_curve_point {
    double x, y, angle;
} gm_curve_point;

typedef enum gm_move_kind { GM_PLAIN = 0, GM_RIDE, GM_SLIDE } gm_move_kind;
typedef enum gm_rows {
    GM_ALL_ROWS = 0,
    GM_EVEN_ROWS,
    GM_ODD_ROWS,
    GM_EVEN_COLUMNS,
    GM_ODD_COLUMNS
} gm_rows;

typedef struct gm_move {
    size_t size;
    const char *name;     /* given to a builder, it may be a pair such as "left/right" */
    int32_t from, to;     /* pose indices */
    int32_t dx, dy;       /* of one step */
    const gm_cell *clear; /* no wall here, counted from the position before each step */
    size_t clear_count;
    gm_move_kind kind;
    int32_t min_steps, max_steps; /* of a ride; defaults 1 and 0, which is no limit */
    double cost;                  /* default 1; may be 0 */
    bool per_step;                /* every step pays, not only the landing */
    bool flat;                    /* terrain is ignored */
    gm_rows rows;                 /* a plain move may exist only from some rows or columns */

    gm_condition condition;                           /* `if` */
    gm_effects effects;                               /* `then` */
    gm_ground from_ground, onto_ground, while_ground; /* `from`, `onto` and `while` */
    double min_rise, max_rise; /* of each step; the defaults, -+GM_MAX_COST, are no limit */
    double climb, descend;     /* added for each unit of height gained, or lost */
    const gm_cell *priced;     /* counted from the position before the step; no wall here either */
    size_t priced_count;
    gm_pricing pricing;
    int32_t dz;                  /* a plain move may change layer */
    bool forced;                 /* where it is legal, only forced moves are */
    bool fixed;                  /* symmetry makes no images of it */
    const gm_curve_point *curve; /* between its ends; with none it goes straight, turning evenly */
    size_t curve_count;
} gm_move;

/* Fires when a move or a link lands with some covered cell on the ground, which is not negated. */
typedef struct gm_touch {
    size_t size;
    gm_ground ground;
    int32_t pose; /* an index, or GM_ANY_POSE, the default */
    gm_condition condition;
    gm_effects effects;
} gm_touch;

/* A piece's own price for the cells with a symbol. A rule for one pose holds only under that
 * pose's footprint, and outranks a rule for all. A symbol that is a number also matches the
 * cells that have no symbol and that cost. */
typedef struct gm_terrain_rule {
    const char *symbol;
    double cost;  /* above 0, or GM_WALL */
    int32_t pose; /* an index, or GM_ANY_POSE */
} gm_terrain_rule;

typedef enum gm_symmetry { GM_SYMMETRY_NONE = 0, GM_SYMMETRY_ROTATE, GM_SYMMETRY_ALL } gm_symmetry;

/* Reads the text of a piece file. Errors have a line and column. Release with gm_piece_free. */
GM_API gm_status gm_piece_parse(const char *text, size_t length, const gm_allocator *allocator,
                                gm_piece **piece, gm_error *error);

/* Makes a built-in piece ("rook"), one with parameters ("rook:limit=3", "block:2x3") or a vehicle
 * ("vehicle:1.2x0.8m,margin=0.05m"). `resolution` is the metres in a cell, or 0 if unknown. */
GM_API gm_status gm_piece_named(const char *name, double resolution, const gm_allocator *allocator,
                                gm_piece **piece, gm_error *error);

/* Gives a body to a piece whose poses have angles, such as a lattice: each pose covers what the
 * body overlaps, and each move needs clear all that it sweeps. `body` is written as after
 * "vehicle:", with only the keys `margin` and `pivot`: "1.2x0.8m", "round:0.6m" or
 * "[[0.5,0.3],[0.5,-0.3],...]". */
GM_API gm_status gm_piece_with_body(const gm_piece *piece, const char *body, double resolution,
                                    const gm_allocator *allocator, gm_piece **bodied,
                                    gm_error *error);

/* The name of each built-in piece, then NULL. */
GM_API const char *gm_builtin_name(size_t index);

GM_API void gm_piece_free(gm_piece *piece);

/* Pieces from plain calls. Poses are numbered from 0 as they are added; with none, there is one
 * of one cell. gm_builder_finish applies the symmetry and leaves the builder as it was. */
typedef struct gm_builder gm_builder;
GM_API gm_status gm_builder_new(const char *name, gm_symmetry symmetry,
                                const gm_allocator *allocator, gm_builder **builder,
                                gm_error *error);
GM_API gm_status gm_builder_add_pose(gm_builder *builder, const gm_pose *pose, gm_error *error);
GM_API gm_status gm_builder_add_move(gm_builder *builder, const gm_move *move, gm_error *error);
GM_API gm_status gm_builder_add_terrain(gm_builder *builder, gm_terrain_rule rule, gm_error *error);
GM_API gm_status gm_builder_add_counter(gm_builder *builder, const gm_counter *counter,
                                        gm_error *error);
GM_API gm_status gm_builder_add_terrain_if(gm_builder *builder, gm_terrain_rule rule,
                                           gm_condition condition, gm_error *error);
GM_API gm_status gm_builder_add_touch(gm_builder *builder, const gm_touch *touch, gm_error *error);
GM_API gm_status gm_builder_set_goal(gm_builder *builder, gm_condition condition, gm_error *error);
GM_API gm_status gm_builder_finish(const gm_builder *builder, gm_piece **piece, gm_error *error);
GM_API void gm_builder_free(gm_builder *builder);

/* A piece after symmetry. What these return belongs to the piece; past the last index it is NULL.
 * Every pose has at least one cell. Cells and clear cells are distinct, in reading order. */
GM_API const char *gm_piece_name(const gm_piece *piece);
GM_API const char *gm_piece_text(const gm_piece *piece); /* a piece file that makes it again */
GM_API size_t gm_piece_pose_count(const gm_piece *piece);
GM_API size_t gm_piece_move_count(const gm_piece *piece);
GM_API const gm_pose *gm_piece_pose(const gm_piece *piece, size_t index);
GM_API const gm_move *gm_piece_move(const gm_piece *piece, size_t index);
GM_API const gm_terrain_rule *gm_piece_terrain(const gm_piece *piece, size_t index);
GM_API const char *gm_piece_warning(const gm_piece *piece, size_t index);
GM_API size_t gm_piece_counter_count(const gm_piece *piece);
GM_API const gm_counter *gm_piece_counter(const gm_piece *piece, size_t index);
GM_API const gm_touch *gm_piece_touch(const gm_piece *piece, size_t index);
GM_API gm_condition gm_piece_terrain_condition(const gm_piece *piece, size_t index);
GM_API gm_condition gm_piece_goal(const gm_piece *piece); /* `goal if` */

/* Each symbol that the piece's rules name, once, but not GM_ANY_WALL. */
GM_API const char *gm_piece_symbol(const gm_piece *piece, size_t index);

/* The index of a pose, or GM_ANY_POSE for "any". The error for an unknown name suggests one. */
GM_API gm_status gm_piece_find_pose(const gm_piece *piece, const char *name, int32_t *pose,
                                    gm_error *error);

/* The index of a counter. The error for an unknown name suggests one. */
GM_API gm_status gm_piece_find_counter(const gm_piece *piece, const char *name, int32_t *counter,
                                       gm_error *error);

/* The first pose whose angle is nearest. GM_BAD_INPUT if no pose has one. */
GM_API gm_status gm_piece_find_heading(const gm_piece *piece, double angle, int32_t *pose,
                                       gm_error *error);

/* ---- Units: who stands where, from one query to the next ---- */

typedef struct gm_units gm_units;

enum { GM_NO_UNIT = -1 };

typedef struct gm_unit {
    size_t size;
    const gm_piece *piece; /* gives its footprint, and is not kept; NULL for one cell */
    gm_place place;        /* bare for the first pose */
    int32_t layer;
    int32_t team;
    int32_t control; /* the cells this near its own, as |dx| + |dy|, are stops to its enemies */
} gm_unit;

/* Makes an empty set for maps of this one's size, which it does not keep. Release it with
 * gm_units_free. No planner may be searching with it while it changes. */
GM_API gm_status gm_units_new(const gm_map *map, const gm_allocator *allocator, gm_units **units,
                              gm_error *error);
GM_API void gm_units_free(gm_units *units);

/* Adds a unit, or moves the one with that id, which is 0 or more. Units may overlap. */
GM_API gm_status gm_units_put(gm_units *units, int32_t id, const gm_unit *unit, gm_error *error);
GM_API gm_status gm_units_remove(gm_units *units, int32_t id, gm_error *error);

/* The least id of the units that cover a cell, or GM_NO_UNIT. */
GM_API int32_t gm_units_at(const gm_units *units, int32_t x, int32_t y, int32_t layer);

/* What the cells of another unit are to the one that moves: blockers, allies or stops. */
typedef enum gm_contact { GM_BLOCK = 0, GM_PASS, GM_STOP } gm_contact;

/* ---- Queries ---- */

typedef enum gm_metric {
    GM_MANHATTAN = 0,
    GM_CHEBYSHEV,
    GM_EUCLID,
    GM_HEX /* odd rows shifted right */
} gm_metric;

/* Among cheapest plans: long straight runs, or near the straight line. */
typedef enum gm_ties { GM_TIES_RUNS = 0, GM_TIES_LINE } gm_ties;

/* A query for a plan needs a start, and a goal unless it has `via` or `visits`, or its piece has
 * `goal if`. */
typedef struct gm_query {
    size_t size;
    const gm_place *starts;
    size_t start_count;
    const gm_place *goals;
    size_t goal_count;
    const gm_cell *blockers; /* walls, for this query only */
    size_t blocker_count;
    const gm_cell *allies; /* may be crossed, but no plan ends on one */
    size_t ally_count;
    const gm_cell *stops; /* no move leaves a placement that covers one, unless it is a start */
    size_t stop_count;
    double max_cost; /* look no further; negative, the default, is no limit */
    int32_t within;  /* a bare goal is met by covering a cell this near, by `metric` */
    bool nearest;    /* where no goal can be met, give GM_NEAREST and a plan that gets close */
    /* Return GM_PAUSED after about this much work; 0, the default, is no limit. A unit is one
     * visit to a tile of 16x16 cells, or as much. The same call with an equal query then resumes
     * the search. Any other call, or an edit to the map, starts afresh: a gm_search does not. */
    uint64_t work_limit;
    /* If not NULL, called now and then from the searching thread; true gives GM_CANCELLED. */
    bool (*cancel)(void *context);
    void *cancel_context;

    /* Each is NULL, or has a layer or GM_EVERY_LAYER for each item of its list. */
    const int32_t *start_layers, *goal_layers, *blocker_layers, *ally_layers, *stop_layers;
    const int32_t *counters; /* a starting value for each of the piece's; NULL for its own */

    /* Each is NULL, or has what it costs to start or end at each item of its list: 0 or more. A
     * plan's cost includes these. */
    const double *start_costs, *goal_costs;
    /* Each is NULL, or has such a cost for every position of the map, layer by layer in reading
     * order. All but those that are negative, infinite or NaN join the list, in any pose. A grid is
     * never copied: keep it as it is until the search ends. */
    const double *start_grid, *goal_grid;

    /* The plan rests at each of `via` in order, and at each of `visits` in any order, before its
     * goal. They are met as goals are, but without `within`, `goal if` or a cost. Fields,
     * counts, lists of plans and traps refuse them. */
    const gm_place *via;
    const int32_t *via_layers;
    size_t via_count;
    const gm_place *visits;
    const int32_t *visit_layers;
    size_t visit_count;

    /* The others on the map, beside the lists above. The `unit` that moves does not hinder itself,
     * and its team's are its friends. With GM_NO_UNIT, the default, `team` says whose are; a field
     * to goals then also has a way out for each friend that has the piece's shape. */
    const gm_units *units;
    int32_t unit, team;
    gm_contact friends, enemies; /* GM_PASS and GM_BLOCK by default */

    /* One turn's walk: the answer is the longest beginning of the plan whose moves cost at most
     * this, and that ends where the piece may rest. Negative, the default, is the whole plan. */
    double advance;
    /* A goal that is not bare is met this many cells away in a straight line, and by a heading
     * that differs by this many degrees. */
    double tolerance, angle_tolerance;
    gm_metric metric;
    gm_ties ties;
    bool sight;        /* the cell that meets a bare goal must see it, as gm_map_sees says */
    bool keep_heading; /* among equally near places, `nearest` first takes the goal's heading */
    bool lenient;      /* no goals is GM_GOAL_BLOCKED, and so is one off the map, which `nearest`
                          then makes for; both are otherwise GM_BAD_INPUT */
    /* If not NULL, gm_planner_prepare tells it the share that is done, with `cancel_context`. */
    void (*progress)(void *context, double done);
} gm_query;

/* ---- Plans ---- */

typedef struct gm_plan gm_plan;

enum { GM_LINK = -1, GM_NO_MOVE = -2 }; /* in place of a move's index */

/* One move of a plan. */
typedef struct gm_plan_move {
    const char *name; /* belongs to the piece; "link" for a link */
    gm_place to;      /* where it lands */
    int32_t move;     /* its index in the piece, or GM_LINK */
    double cost;
} gm_plan_move;

/* A plan never changes, and may outlive its planner and map. */
GM_API double gm_plan_cost(const gm_plan *plan);
GM_API gm_place gm_plan_start(const gm_plan *plan);
GM_API size_t gm_plan_length(const gm_plan *plan);
GM_API const gm_plan_move *gm_plan_moves(const gm_plan *plan); /* gm_plan_length of them */
GM_API void gm_plan_free(gm_plan *plan);

/* The state after so many moves, up to gm_plan_length. Its counters belong to the plan, and are
 * NULL only for a piece that has none. */
GM_API gm_state gm_plan_state(const gm_plan *plan, size_t moves);

/* Which way a move shifts the middle of the footprint: the nearest of the eight, or none. */
GM_API gm_direction gm_plan_direction(const gm_plan *plan, size_t move);

/* What the rest of the whole plan costs, after GM_PARTIAL; otherwise 0. */
GM_API double gm_plan_remaining(const gm_plan *plan);

/* A point on the curve of a piece's pivot. Whole x and y are the centres of cells. It may gain
 * fields, so gm_plan_path is told its size. */
typedef struct gm_path_point {
    double x, y;
    double angle; /* the heading, from 0 up to 360; for a pose with none, the way that it goes */
    size_t moves; /* how many have begun: 0 at the start, 1 along the first and at its landing */
    int32_t layer;
    bool reverse; /* it gets here backward; the start has the first move's */
} gm_path_point;

/* The plan's true curve, through every landing, with points at most `step` cells and 5 degrees
 * apart; a link is one jump. *count is how many there are, and the first `capacity` are written.
 * `point_size` is sizeof(gm_path_point). */
GM_API gm_status gm_plan_path(const gm_plan *plan, const gm_piece *piece, double step,
                              gm_path_point *points, size_t point_size, size_t capacity,
                              size_t *count, gm_error *error);

/* Replays moves by their names and landings (`move` is not read), from the map and piece alone.
 * Returns GM_OK if each is legal and every cost is right, else GM_ILLEGAL_PLAN, with *bad_move
 * (optional) the index of the first bad move, or `count` if the start, the end or the total is at
 * fault. `query` (optional) brings blockers, allies and stops; any starts and goals in it must be
 * met. */
GM_API gm_status gm_plan_check(const gm_map *map, const gm_piece *piece, const gm_query *query,
                               gm_place start, const gm_plan_move *moves, size_t count, double cost,
                               size_t *bad_move, gm_error *error);

/* The same with layers and counters. `states` has count + 1 items: the start, and what each move
 * leads to. One whose counters are NULL claims nothing about them. */
GM_API gm_status gm_plan_check_states(const gm_map *map, const gm_piece *piece,
                                      const gm_query *query, const gm_state *states,
                                      const gm_plan_move *moves, size_t count, double cost,
                                      size_t *bad_move, gm_error *error);

/* ---- Planners ---- */

typedef struct gm_planner gm_planner;

typedef struct gm_planner_options {
    size_t size;
    const gm_allocator *allocator;
    const char *kernel; /* a name from gm_kernel_name; NULL picks the fastest */
} gm_planner_options;

/* The name of each vector kernel that this CPU can run, fastest first, then NULL. All give the
 * same plans. */
GM_API const char *gm_kernel_name(size_t index);

/* The planner borrows `map` and `piece`, which must outlive it. `options` may be NULL. Planners
 * may share a map and a piece: make one for each thread. */
GM_API gm_status gm_planner_new(const gm_map *map, const gm_piece *piece,
                                const gm_planner_options *options, gm_planner **planner,
                                gm_error *error);
GM_API void gm_planner_free(gm_planner *planner);

/* Finds a cheapest plan from any start to any goal. *plan is set for GM_OK, GM_NEAREST and
 * GM_PARTIAL, and is NULL otherwise. Release it with gm_plan_free. */
GM_API gm_status gm_planner_solve(gm_planner *planner, const gm_query *query, gm_plan **plan,
                                  gm_error *error);

/* The same status and cost without the plan. *cost is -1 where there is none. */
GM_API gm_status gm_planner_cost(gm_planner *planner, const gm_query *query, double *cost,
                                 gm_error *error);

/* One row of a matrix: costs[i] becomes the cost from the starts to goal i alone, or -1. Returns
 * GM_OK even if no start fits or no goal is reached. `nearest` is not read. */
GM_API gm_status gm_planner_costs(gm_planner *planner, const gm_query *query, double *costs,
                                  gm_error *error);

typedef enum gm_count_kind {
    GM_COUNT_EXACT = 0,
    GM_COUNT_OVERFLOW,
    GM_COUNT_INFINITE
} gm_count_kind;

typedef struct gm_count {
    gm_count_kind kind;
    uint64_t plans; /* if exact */
} gm_count;

/* Counts the sequences of states that are cheapest plans. The status is gm_planner_solve's,
 * and the count 0 unless that is GM_OK. `nearest` and `work_limit` are not read. */
GM_API gm_status gm_planner_count(gm_planner *planner, const gm_query *query, gm_count *count,
                                  gm_error *error);

/* Finds walls whose removal gives a plan, none of them spare, and only one if one will do. A wall
 * is any cell that stops this piece, a blocker too. Removed, it is plain ground of cost 1; but for
 * a piece with rules about ground, a free cell under a blocker stays as it is. Returns GM_OK with
 * *count walls (0 if there is a plan already), or GM_UNREACHABLE if no removal would do. *walls
 * belongs to the planner, until its next call. A piece that can need a wall, as one that slides
 * does, is GM_BAD_INPUT. `nearest` and `work_limit` are not read. */
GM_API gm_status gm_planner_why(gm_planner *planner, const gm_query *query, const gm_cell **walls,
                                size_t *count, gm_error *error);

/* The layer of each wall that gm_planner_why has just given. It lasts as long as they do. */
GM_API const int32_t *gm_planner_why_layers(const gm_planner *planner);

/* Finds up to `capacity` different cheapest plans that pass no state twice, and sets *count. The
 * status is gm_planner_solve's. Release each with gm_plan_free. `nearest`, `advance` and
 * `work_limit` are not read. */
GM_API gm_status gm_planner_plans(gm_planner *planner, const gm_query *query, gm_plan **plans,
                                  size_t capacity, size_t *count, gm_error *error);

/* Finds the legal moves from the query's starts, each as a plan of one move. *count is how many
 * there are, and the first `capacity` are written. Release each with gm_plan_free. Returns GM_OK or
 * GM_START_BLOCKED. Goals are not read. */
GM_API gm_status gm_planner_moves(gm_planner *planner, const gm_query *query, gm_plan **moves,
                                  size_t capacity, size_t *count, gm_error *error);

/* Finds the traps: states that can be reached, and from which no goal can. *count is how many there
 * are, and *traps has the `most` cheapest to reach, or all if they are fewer; it belongs to the
 * planner, until its next call. Returns GM_OK or GM_START_BLOCKED. */
GM_API gm_status gm_planner_traps(gm_planner *planner, const gm_query *query, size_t most,
                                  const gm_state **traps, size_t *count, gm_error *error);

/* Picks some of a plan's states, the first and last among them, such that straight lines between
 * them keep the footprint off walls, and off terrain dearer than the plan crossed there. Writes
 * *count indices for gm_plan_state to `waypoints`, which has room for gm_plan_length + 1. `query`
 * (optional) brings blockers, stops and units. */
GM_API gm_status gm_planner_smooth(gm_planner *planner, const gm_query *query, const gm_plan *plan,
                                   size_t *waypoints, size_t *count, gm_error *error);

/* Which engine answered the last query, and why, in one line of words that may change between
 * releases. It belongs to the planner, until its next call. */
GM_API const char *gm_planner_engine(gm_planner *planner);

/* ---- Preparation ---- */

typedef struct gm_landmarks gm_landmarks;

/* Builds an index that speeds up about `queries` queries, if that pays; else *landmarks is NULL,
 * with GM_OK. `sample` (optional) holds some of them, as starts[i] to goals[i], to judge by, and
 * may cancel; with one start and several goals, it says that each query is such a call of
 * gm_planner_costs. Release with gm_landmarks_free, once no planner uses them. */
GM_API gm_status gm_planner_prepare(gm_planner *planner, uint64_t queries, const gm_query *sample,
                                    gm_landmarks **landmarks, gm_error *error);

/* Lets a planner of the same map and piece borrow landmarks; NULL gives them back. Costs stay the
 * same, but another of several cheapest plans may be given. After an edit they are ignored. */
GM_API gm_status gm_planner_use(gm_planner *planner, const gm_landmarks *landmarks,
                                gm_error *error);
GM_API void gm_landmarks_free(gm_landmarks *landmarks);

/* ---- Fields ---- */

typedef struct gm_field gm_field;

/* Finds the cost to everywhere from the query's starts, or to its goals from everywhere: it has
 * one or the other. With max_cost this is a movement range. Returns GM_OK, or GM_START_BLOCKED or
 * GM_GOAL_BLOCKED without a field. A field never changes; it may outlive the planner and the map,
 * but not the piece. Release it with gm_field_free. */
GM_API gm_status gm_planner_field(gm_planner *planner, const gm_query *query, gm_field **field,
                                  gm_error *error);
GM_API void gm_field_free(gm_field *field);

/* The cost at a place, or -1. A bare place is the cheapest way to cover the cell in a field from
 * starts, and the position in its best pose in a field to goals. */
GM_API double gm_field_cost(const gm_field *field, gm_place place);

/* A part of the map, perhaps empty, outside which every cost is -1. */
GM_API gm_rect gm_field_bounds(const gm_field *field);

/* Writes gm_field_cost of each cell of `area`, in `pose`, to rows `stride` elements apart. */
GM_API gm_status gm_field_read(const gm_field *field, gm_rect area, int32_t pose, double *costs,
                               ptrdiff_t stride, gm_error *error);

/* The plan behind gm_field_cost: from a start to the place, or from the place to a goal. Returns
 * GM_UNREACHABLE where the cost is -1. */
GM_API gm_status gm_field_plan(const gm_field *field, gm_place place, gm_plan **plan,
                               gm_error *error);

/* In a field to goals, the first move of a cheapest plan from the place; following it again and
 * again reaches a goal. At a goal, move->name is NULL. Otherwise as gm_field_plan. */
GM_API gm_status gm_field_next(const gm_field *field, gm_place place, gm_plan_move *move,
                               gm_error *error);

/* gm_field_cost and gm_field_plan for a state. With NULL counters, a field from starts takes the
 * cheapest values, and one to goals the starting values. A plan to a goal is cut after `most`
 * moves, with GM_PARTIAL; SIZE_MAX is no limit. */
GM_API double gm_field_state_cost(const gm_field *field, gm_state state);
GM_API gm_status gm_field_state_plan(const gm_field *field, gm_state state, size_t most,
                                     gm_plan **plan, gm_error *error);

/* Where to write what a field knows of an area. Each array is optional, in the area's shape. */
typedef struct gm_field_arrays {
    size_t size;
    gm_rect area;
    int32_t layer;
    int32_t pose;     /* as gm_field_read takes it; GM_BARE by default */
    ptrdiff_t stride; /* from one row of an array to the next; 0, the default, is the width */
    double *costs;
    /* The plan's first move in a field to goals, and its last in one from starts: its index,
     * GM_LINK, or GM_NO_MOVE where the plan is empty or there is none. */
    int32_t *moves;
    /* The position at that move's other end, in whichever layer; without a move, it is the
     * cell itself. */
    gm_cell *neighbours;
    /* The index of the start or goal at the plan's far end, or -1. One from a grid counts on from
     * the end of the list, by its index in the grid. */
    int32_t *ends;
} gm_field_arrays;

GM_API gm_status gm_field_read_arrays(const gm_field *field, const gm_field_arrays *arrays,
                                      gm_error *error);

/* ---- Searches over frames ---- */

typedef struct gm_search gm_search;

/* Copies a query, for a search that goes on over many calls. Meanwhile the map and the units may
 * change, and the planner may serve other queries and searches. The answer is right for the units
 * as they are now, and for the map as it was at one moment between this call and the last.
 * Release *search with gm_search_free, before the planner; it needs the planner alone, as
 * gm_planner_solve does. */
GM_API gm_status gm_search_new(gm_planner *planner, const gm_query *query, gm_search **search,
                               gm_error *error);
GM_API void gm_search_free(gm_search *search);

/* Each does about the query's work_limit of gm_planner_solve or gm_planner_field. Repeat the same
 * one while it returns GM_PAUSED; after any other status, the search is only fit to be freed. */
GM_API gm_status gm_search_solve(gm_search *search, gm_plan **plan, gm_error *error);
GM_API gm_status gm_search_field(gm_search *search, gm_field **field, gm_error *error);

/* ---- Defaults: inline, so that `size` is the size that the caller was compiled with ---- */

static inline gm_place gm_at(int32_t x, int32_t y) {
    gm_place place = {x, y, GM_BARE};
    return place;
}

static inline gm_patch gm_patch_defaults(void) {
    gm_patch patch;
    memset(&patch, 0, sizeof patch);
    patch.size = sizeof patch;
    patch.layer = GM_EVERY_LAYER;
    return patch;
}

static inline gm_inflation gm_inflation_defaults(void) {
    gm_inflation inflation = {sizeof(gm_inflation), 0, 0, -1, 2};
    return inflation;
}

static inline gm_pose gm_pose_defaults(void) {
    gm_pose pose;
    memset(&pose, 0, sizeof pose);
    pose.size = sizeof pose;
    return pose;
}

static inline gm_counter gm_counter_defaults(void) {
    gm_counter counter;
    memset(&counter, 0, sizeof counter);
    counter.size = sizeof counter;
    counter.max = 1;
    return counter;
}

static inline gm_move gm_move_defaults(void) {
    gm_move move;
    memset(&move, 0, sizeof move);
    move.size = sizeof move;
    move.min_steps = 1;
    move.cost = 1;
    move.min_rise = -GM_MAX_COST;
    move.max_rise = GM_MAX_COST;
    return move;
}

static inline gm_touch gm_touch_defaults(void) {
    gm_touch touch;
    memset(&touch, 0, sizeof touch);
    touch.size = sizeof touch;
    touch.pose = GM_ANY_POSE;
    return touch;
}

static inline gm_unit gm_unit_defaults(void) {
    gm_unit unit;
    memset(&unit, 0, sizeof unit);
    unit.size = sizeof unit;
    unit.place.pose = GM_BARE;
    return unit;
}

static inline gm_field_arrays gm_field_arrays_defaults(void) {
    gm_field_arrays arrays;
    memset(&arrays, 0, sizeof arrays);
    arrays.size = sizeof arrays;
    arrays.pose = GM_BARE;
    return arrays;
}

static inline gm_query gm_query_defaults(void) {
    gm_query query;
    memset(&query, 0, sizeof query);
    query.size = sizeof query;
    query.max_cost = query.advance = -1;
    query.unit = GM_NO_UNIT;
    query.friends = GM_PASS;
    return query;
}

/* A query with one start and one goal, which it points to. */
static inline gm_query gm_query_between(const gm_place *start, const gm_place *goal) {
    gm_query query = gm_query_defaults();
    query.starts = start;
    query.start_count = 1;
    query.goals = goal;
    query.goal_count = 1;
    return query;
}

static inline gm_planner_options gm_planner_defaults(void) {
    gm_planner_options options = {sizeof(gm_planner_options), NULL, NULL};
    return options;
}

#ifdef __cplusplus
}
#endif

#endif
