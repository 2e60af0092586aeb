/* scene.h: a map as one piece sees it, with a query's blockers, allies and stops laid over it. */
#ifndef GMI_GRAPH_SCENE_H
#define GMI_GRAPH_SCENE_H

#include "map/map.h"
#include "piece/cells.h"

#define GMI_OWN_COST (-1.0) /* as a kind's price: ask the cell */

/* What the piece pays for each kind of cell. The first cost table holds the rules for all poses; a
 * pose with rules of its own has another. */
typedef struct gmi_cost_table {
    int32_t pose;
    bool walls_as_mapped; /* so the map's `open` plane serves */
    double prices[GM_MAX_KINDS];
} gmi_cost_table;

typedef enum gmi_overlay { GMI_BLOCKERS, GMI_ALLIES, GMI_STOPS, GMI_OVERLAYS } gmi_overlay;

/* Reading order, for qsort and bsearch. */
int gmi_compare_cells(const void *left, const void *right);

/* A layer is a floor of the map together with the values of the piece's counters: z in the high
 * half, and the packed values in the low. It is 0 for a piece without counters on one floor. */
typedef uint64_t gmi_layer;

static inline gmi_layer gmi_layer_of(int32_t z, uint32_t values) {
    return (uint64_t)z << 32 | values;
}

static inline int32_t gmi_layer_z(gmi_layer layer) {
    return (int32_t)(layer >> 32);
}

static inline uint32_t gmi_layer_values(gmi_layer layer) {
    return (uint32_t)layer;
}

enum { GMI_EVERY_Z = -1 };

/* Some placements, as a query names them. Each optional array runs beside `items`. */
typedef struct gmi_places {
    const gm_place *items;
    size_t count;
    bool are_goals;
    int32_t within;
    const double *costs; /* optional: what beginning or ending there adds, 0 or above */
    const int32_t *zs;   /* optional: a floor or GMI_EVERY_Z. Else starts are on floor 0, and goals
                            on every floor */
    const uint32_t *values; /* optional: the packed counters of a whole state */
    /* Optional, and counted as one more place: a cost for every position of the map, in any pose,
     * laid out as its cells. A negative or infinite one leaves the position out. */
    const double *cost_grid;
} gmi_places;

static inline bool gmi_places_any(const gmi_places *places) {
    return places->count || places->cost_grid;
}

static inline bool gmi_places_have_costs(const gmi_places *places) {
    return places->costs || places->cost_grid;
}

typedef struct gmi_scene {
    const gm_allocator *allocator;
    const gm_map *map;
    const gm_piece *piece;
    int32_t poses;

    gmi_cost_table *cost_tables;
    int32_t cost_table_count;
    uint8_t cost_table_of[GM_MAX_POSES];
    double *rule_numbers; /* each terrain rule's symbol as a cost; negative if it is none */
    bool has_numeric_rules;
    gmi_spread terrain; /* of every price that the piece can meet */
    uint32_t arrows;    /* bit d is set if some cell points in direction d */

    gmi_cell_list overlays[GMI_OVERLAYS]; /* in reading order */
    gmi_places unstopped;                 /* the placements that stops do not hold */
} gmi_scene;

/* Release the scene even if this fails. Call gmi_scene_price next, and after any edit. */
bool gmi_scene_init(gmi_scene *scene, const gm_map *map, const gm_piece *piece,
                    const gm_allocator *allocator);
void gmi_scene_release(gmi_scene *scene);
void gmi_scene_price(gmi_scene *scene);

/* GM_WALL for a wall; blockers are not counted. */
double gmi_scene_cell_price(const gmi_scene *scene, const gmi_cost_table *cost_table, size_t cell);

/* A bit plane of cells. A set bit is no hindrance. */
enum {
    GMI_BITMAP_NO_ALLY,
    GMI_BITMAP_NO_STOP,
    GMI_BITMAP_NO_FENCE,                                        /* + 0 for east, 1 for south */
    GMI_BITMAP_NO_ARROW = GMI_BITMAP_NO_FENCE + 2,              /* + a direction */
    GMI_BITMAP_NO_WALL = GMI_BITMAP_NO_ARROW + GM_NORTHWEST + 1 /* + a cost table */
};

/* Reads 64 cells from column x on, in each of `count` rows from y on. Any may be off the map. */
void gmi_scene_read(const gmi_scene *scene, int32_t bitmap, int32_t x, int32_t y, int32_t count,
                    uint64_t *rows);

#endif
