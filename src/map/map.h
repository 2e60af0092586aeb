/* map.h: a map's cells, fences and links, and the log of its edits.
 *
 * A cell holds the index of its kind, since a piece may price kinds its own way. A map with more
 * plain costs than there are kinds gives those cells one kind, `own_cost`, and keeps their costs
 * in a plane beside.
 *
 * Invariant: `open` has a bit set exactly for the cells whose kind is no wall. */
#ifndef GMI_MAP_MAP_H
#define GMI_MAP_MAP_H

#include "base/memory.h"
#include "base/spread.h"

enum { GMI_EDIT_LOG = 1024 }; /* a planner further behind than this rebuilds all its masks */

typedef struct gmi_kind {
    char symbol[GM_MAX_SYMBOL + 1];
    double cost;
    gm_direction arrow;
    bool own_cost;
} gmi_kind;

struct gm_map {
    gm_allocator allocator;
    int32_t width, height;
    uint8_t *cells;
    double *own_costs;     /* NULL until a cell needs one */
    gmi_spread own_spread; /* of all that were ever set, so it may be wider than the truth */

    /* Bit planes: cell x of a row is bit x % 64 of word x / 64, and spare bits are 0. */
    size_t row_words;
    uint64_t *open;
    uint64_t *fences[2]; /* on a cell's east side, and on its south; NULL until the first */
    size_t fence_count;

    GMI_ARRAY(gm_link) links;
    uint64_t link_version;

    uint64_t version; /* counts edits; edit n is at edits[n % GMI_EDIT_LOG] */
    gm_rect *edits;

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

/* Refuses a cell outside the map; `what` names it in the message. */
gm_status gmi_map_check_cell(const gm_map *map, int32_t x, int32_t y, const char *what,
                             gm_error *error);

/* Sets `open`, `counts` and `kind_limit` of a new map from its cells. */
void gmi_take_census(gm_map *map, const uint8_t is_open[GM_MAX_KINDS]);

/* Checks a caller's kind and copies it. */
gm_status gmi_kind_read(gm_kind given, gmi_kind *kind, gm_error *error);

/* A map with the same cells, fences and links, and no history. NULL if there is no memory. */
gm_map *gmi_map_copy(const gm_map *map, const gm_allocator *allocator);

#endif
