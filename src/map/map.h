/* map.h: a map's cells, heights, fences and links, and the log of its edits.
 *
 * Layers lie one after another in every plane: row y of layer z is row z * height + y.
 *
 * A cell holds the index of its kind, since a piece may price kinds its own way. A map with more
 * plain costs than there are kinds gives those cells a kind marked `own_cost`, and keeps their
 * costs in a plane beside. Such a kind is never a wall, and may have a symbol and an arrow.
 *
 * Invariant: `open` has a bit set exactly for the cells whose kind is no wall. */
#ifndef GMI_MAP_MAP_H
#define GMI_MAP_MAP_H

#include "base/spread.h"
#include "common/memory.h"

enum { GMI_EDIT_LOG = 1024 }; /* a planner further behind than this rebuilds all its masks */

typedef struct gmi_kind {
    char symbol[GM_MAX_SYMBOL + 1];
    double cost;
    gm_direction arrow;
    bool own_cost;
} gmi_kind;

typedef enum gmi_edit_kind {
    GMI_EDIT_CELLS, /* their kinds, their heights or both */
    GMI_EDIT_FENCE, /* on the east or south side of the area's one cell */
    GMI_EDIT_ADD_LINK,
    GMI_EDIT_REMOVE_LINKS /* some of those between the two cells; the rest keep their order */
} gmi_edit_kind;

/* What an edit did, beside where. */
typedef struct gmi_edit_note {
    gmi_edit_kind kind;
    int32_t layer;    /* or GM_EVERY_LAYER */
    gm_cell from, to; /* of links, whose edits have an empty area */
} gmi_edit_note;

/* Both are GM_EVERY_LAYER or neither is. On a map of one layer both always are. */
typedef struct gmi_link_layers {
    int32_t from, to;
} gmi_link_layers;

struct gm_map {
    gm_allocator allocator;
    int32_t width, height, layers;
    bool wraps;
    uint8_t *cells;
    double *heights;          /* NULL until some are set */
    double *own_costs;        /* NULL until a cell needs one */
    gmi_spread own_spread;    /* of all that were ever set, so it may be wider than the truth */
    gmi_spread height_spread; /* likewise, of the heights without their signs */

    /* Bit planes: cell x of a row is bit x % 64 of word x / 64, and spare bits are 0. */
    size_t row_words;
    uint64_t *open;
    /* On a cell's east side, and on its south; NULL until the first. See gmi_map_fence_plane. */
    uint64_t *fences[2];
    size_t fence_count; /* one that is in every layer counts once */

    /* New links go at the end. So while `link_removals` stays the same, a reader that has seen the
     * first n has only those from n on to catch up with. */
    GMI_ARRAY(gm_link) links;
    GMI_ARRAY(gmi_link_layers) link_layers; /* in step with `links` */
    uint64_t link_version, link_removals;

    uint64_t version; /* counts edits; edit n is at n % GMI_EDIT_LOG in both arrays */
    gm_rect *edits;
    gmi_edit_note *edit_notes;

    struct gmi_inflation *inflation; /* NULL for none. The cells above are the inflated ones */

    int32_t kind_limit;            /* no kind from here on is in use */
    uint32_t counts[GM_MAX_KINDS]; /* of cells; a kind with none is unused and undefined */
    gmi_kind kinds[GM_MAX_KINDS];
};

static inline bool gmi_map_has(const gm_map *map, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)map->width && (uint32_t)y < (uint32_t)map->height;
}

static inline size_t gmi_map_index(const gm_map *map, int32_t x, int32_t y) {
    return (size_t)y * (size_t)map->width + (size_t)x;
}

static inline size_t gmi_map_index_in(const gm_map *map, int32_t x, int32_t y, int32_t layer) {
    return gmi_map_index(map, x, layer * map->height + y);
}

static inline size_t gmi_map_cell_count(const gm_map *map) {
    return gmi_map_index_in(map, 0, 0, map->layers);
}

static inline double gmi_map_cost(const gm_map *map, size_t index) {
    const gmi_kind *kind = &map->kinds[map->cells[index]];
    return kind->own_cost ? map->own_costs[index] : kind->cost;
}

/* The words that one layer takes in a bit plane. */
static inline size_t gmi_map_layer_words(const gm_map *map) {
    return map->row_words * (size_t)map->height;
}

static inline const uint64_t *gmi_map_open_plane(const gm_map *map, int32_t layer) {
    return map->open + (size_t)layer * gmi_map_layer_words(map);
}

/* With several layers, one more plane follows theirs: the fences that are in all of them. */
static inline int32_t gmi_map_fence_planes(const gm_map *map) {
    return map->layers + (map->layers > 1);
}

/* A layer's fences, or for GM_EVERY_LAYER those that a step between layers obeys. The map must
 * have fences. */
static inline uint64_t *gmi_map_fence_plane(const gm_map *map, int side, int32_t layer) {
    int32_t plane = layer == GM_EVERY_LAYER ? gmi_map_fence_planes(map) - 1 : layer;
    return map->fences[side] + (size_t)plane * gmi_map_layer_words(map);
}

/* The layer that is `dz` from this one, or -1 if there is none. */
static inline int32_t gmi_map_step_layer(const gm_map *map, int32_t layer, int32_t dz) {
    if (map->wraps) return (layer + dz % map->layers + map->layers) % map->layers;
    return dz >= -layer && dz < map->layers - layer ? layer + dz : -1;
}

/* Refuses a layer that the map lacks; GM_EVERY_LAYER passes. */
gm_status gmi_map_check_layer(const gm_map *map, int32_t layer, const char *what, gm_error *error);

/* Refuses a cell outside the map; `what` names it in the message. */
gm_status gmi_map_check_cell(const gm_map *map, int32_t x, int32_t y, const char *what,
                             gm_error *error);

/* Puts the cell's place before the message that is already in `error`. */
gm_status gmi_blame_cell(gm_cell cell, gm_status status, gm_error *error);

/* Sets `open`, `counts` and `kind_limit` of a new map from its cells. */
void gmi_take_census(gm_map *map, const uint8_t is_open[GM_MAX_KINDS]);

/* The same for a map of walls, whose cells it also sets: to kind 1 where `walls` is not 0. */
void gmi_take_walls(gm_map *map, const uint8_t *walls, ptrdiff_t stride);

/* A map whose cells and `open` are unset. NULL if there is no memory. */
gm_map *gmi_map_allocate(int32_t width, int32_t height, int32_t layers,
                         const gm_allocator *allocator);

/* Checks a caller's kind and copies it. */
gm_status gmi_kind_read(gm_kind given, gmi_kind *kind, gm_error *error);

/* A map with the same cells, heights, fences and links. It has no history, and its edits do not
 * redo any inflation. NULL if there is no memory. */
gm_map *gmi_map_copy(const gm_map *map, const gm_allocator *allocator);

#endif
