/* scene.h: a map as one piece sees it, with a query's blockers, allies and stops laid over it. */
#ifndef GMI_GRAPH_SCENE_H
#define GMI_GRAPH_SCENE_H

#include "map/map.h"
#include "piece/cells.h"

#define GMI_OWN_COST (-1.0) /* as a kind's price: ask the cell */

/* What the piece pays for each kind of cell. The first tariff holds the rules for all poses; a
 * pose with rules of its own has another. */
typedef struct gmi_tariff {
    int32_t pose;
    bool walls_as_mapped; /* so the map's `open` plane serves */
    double prices[GM_MAX_KINDS];
} gmi_tariff;

typedef enum gmi_overlay { GMI_BLOCKERS, GMI_ALLIES, GMI_STOPS, GMI_OVERLAYS } gmi_overlay;

/* Reading order, for qsort and bsearch. */
int gmi_compare_cells(const void *left, const void *right);

/* Some placements, as a query names them. */
typedef struct gmi_places {
    const gm_place *items;
    size_t count;
    bool are_goals;
    int32_t within;
} gmi_places;

typedef struct gmi_scene {
    const gm_allocator *allocator;
    const gm_map *map;
    const gm_piece *piece;
    int32_t poses;

    gmi_tariff *tariffs;
    int32_t tariff_count;
    uint8_t tariff_of[GM_MAX_POSES];
    double *rule_numbers; /* each terrain rule's symbol as a cost; negative if it is none */
    bool has_numeric_rules;
    gmi_spread terrain; /* of every price that the piece can meet */
    uint32_t arrows;    /* bit d is set if some cell points in direction d */

    gmi_cell_list overlays[GMI_OVERLAYS]; /* in reading order */
    gmi_places seeds;                     /* where the search begins; stops do not hold these */
} gmi_scene;

/* Release the scene even if this fails. Call gmi_scene_price next, and after any edit. */
bool gmi_scene_init(gmi_scene *scene, const gm_map *map, const gm_piece *piece,
                    const gm_allocator *allocator);
void gmi_scene_release(gmi_scene *scene);
void gmi_scene_price(gmi_scene *scene);

/* GM_WALL for a wall; blockers are not counted. */
double gmi_scene_cell_price(const gmi_scene *scene, const gmi_tariff *tariff, size_t cell);

/* A bit plane of cells. A set bit is no hindrance. */
enum {
    GMI_LAYER_NO_ALLY,
    GMI_LAYER_NO_STOP,
    GMI_LAYER_NO_FENCE,                                       /* + 0 for east, 1 for south */
    GMI_LAYER_NO_ARROW = GMI_LAYER_NO_FENCE + 2,              /* + a direction */
    GMI_LAYER_NO_WALL = GMI_LAYER_NO_ARROW + GM_NORTHWEST + 1 /* + a tariff */
};

/* Reads 64 cells from column x on, in each of `count` rows from y on. Any may be off the map. */
void gmi_scene_read(const gmi_scene *scene, int32_t layer, int32_t x, int32_t y, int32_t count,
                    uint64_t *rows);

#endif
