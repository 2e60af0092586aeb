/* scene.h: a map as one piece sees it, with blockers, allies and stops laid over it. */
#ifndef GMI_GRAPH_SCENE_H
#define GMI_GRAPH_SCENE_H

#include "graph/kind_bits.h"
#include "graph/shape.h"
#include "map/view.h"
#include "piece/cells.h"
#include "units/units.h"

typedef enum gmi_overlay {
    GMI_BLOCKERS = GM_BLOCK,
    GMI_ALLIES = GM_PASS,
    GMI_STOPS = GM_STOP,
    GMI_OVERLAYS
} gmi_overlay;

/* Reading order, for qsort and bsearch. */
int gmi_compare_cells(const void *left, const void *right);

enum { GMI_EVERY_Z = -1 };

/* Some placements, as a query names them. Each optional array runs beside `items`. */
typedef struct gmi_places {
    const gm_place *items;
    size_t count;
    bool are_goals;
    int32_t within;
    gm_metric metric;
    bool sight;
    bool unconditional; /* `goal if` does not apply */
    bool everywhere;    /* every placement on every floor, counted as the place of a cost grid */
    double tolerance, angle_tolerance;
    const double *costs; /* optional: what beginning or ending there adds, 0 or above */
    const int32_t *zs;   /* optional: a floor or GMI_EVERY_Z. Else starts are on floor 0, and goals
                            on every floor */
    const uint32_t *values; /* optional: the packed counters of a whole state */
    /* Optional, and counted as one more place: a cost for every position of the map, in any pose,
     * laid out as its cells. A negative or infinite one leaves the position out. */
    const double *cost_grid;
    double dearest; /* of those costs, once a search has begun */
} gmi_places;

static inline bool gmi_places_any(const gmi_places *places) {
    return places->count || places->cost_grid || places->everywhere;
}

static inline bool gmi_places_have_costs(const gmi_places *places) {
    return places->costs || places->cost_grid;
}

/* The floor of one of the places, or GMI_EVERY_Z. */
static inline int32_t gmi_place_z(const gmi_places *places, size_t index) {
    return places->zs ? places->zs[index] : places->are_goals ? GMI_EVERY_Z : 0;
}

/* It points into itself, and must not be moved. */
typedef struct gmi_scene {
    const gm_allocator *allocator;
    const gm_map *map;
    const gm_piece *piece;
    int32_t poses;
    gmi_rulebook book;
    gmi_terrain terrain;
    gmi_kind_bits kind_bits;

    /* In reading order. A cell that is on floor z alone has (z + 1) * height added to its y. */
    gmi_cell_list overlays[GMI_OVERLAYS];
    gm_units units; /* a mirror of the query's, which lie in those overlays too */
    gmi_mover mover;
    gmi_places unstopped;      /* the placements that stops do not hold... */
    uint32_t unstopped_values; /* ...with these counters; or, if they are goals, with `goal if` */
    /* From the goal that was last asked about, if the query needs sight. Reading a scene may cast
     * it. */
    gmi_view *view, own_view;
} gmi_scene;

/* Release the scene even if this fails. Call gmi_scene_update next, and after any edit. */
bool gmi_scene_init(gmi_scene *scene, const gm_map *map, const gm_piece *piece,
                    const gm_allocator *allocator);
void gmi_scene_release(gmi_scene *scene);
bool gmi_scene_update(gmi_scene *scene);

/* Whether there is any layer but 0. */
static inline bool gmi_scene_is_layered(const gmi_scene *scene) {
    return scene->map->layers > 1 || scene->book.counters.count || scene->book.shifts.count > 1;
}

/* Whether any cell may be in an overlay. For units this does not ask where they stand, so that it
 * stays the same from one mover to the next. */
static inline bool gmi_scene_has_overlay(const gmi_scene *scene, gmi_overlay which) {
    return scene->overlays[which].count ||
           gmi_units_may_be(&scene->units, &scene->mover, (gm_contact)which);
}

/* Applies a shift of the rulebook. False if a counter refuses, or there is no such floor. */
bool gmi_scene_shift(const gmi_scene *scene, int32_t shift, gmi_layer *layer);

/* Fires the touch rules of a placement that is on the map. False if a counter refuses. */
bool gmi_scene_touch(const gmi_scene *scene, gm_place at, gmi_layer *layer);

/* Whether `unstopped` counts for a piece with these values. */
bool gmi_scene_spares(const gmi_scene *scene, uint32_t values);

/* ---- bitmaps.c ---- */

/* The sides of a cell that may have a fence, and the two ways across the corner at its south-east,
 * which are fenced if both ways round it are. */
enum { GMI_FENCE_EAST, GMI_FENCE_SOUTH, GMI_FENCE_FALLING, GMI_FENCE_RISING, GMI_FENCE_WAYS };

/* A bitmap has a bit for each cell, which is set where there is no hindrance. */
enum {
    GMI_BITMAP_NO_ALLY,
    GMI_BITMAP_NO_STOP,
    GMI_BITMAP_NO_FENCE,                                               /* + a way */
    GMI_BITMAP_NO_SHARED_FENCE = GMI_BITMAP_NO_FENCE + GMI_FENCE_WAYS, /* that is on every floor */
    GMI_BITMAP_NO_ARROW = GMI_BITMAP_NO_SHARED_FENCE + GMI_FENCE_WAYS, /* + a direction */
    GMI_BITMAP_NO_TOUCH = GMI_BITMAP_NO_ARROW + GM_NORTHWEST + 1,      /* that is live; + a pose */
    GMI_BITMAP_IN_SET = GMI_BITMAP_NO_TOUCH + GM_MAX_POSES, /* + twice a set, + 1 for "not in" */
    GMI_BITMAP_NO_WALL = 1 << 24                            /* + a cost table */
};

/* Reads 64 cells from column x on, in each of `count` rows from y on. Any may be off the map. */
void gmi_scene_read(const gmi_scene *scene, int32_t bitmap, gmi_layer layer, gm_cell corner,
                    int32_t count, uint64_t *rows);

/* Whether a bitmap is set for every cell of a run. */
bool gmi_scene_run_is_clear(const gmi_scene *scene, int32_t bitmap, gmi_layer layer, gmi_run cells);

/* 64 cells of floor z, with a bit cleared for each that is in an overlay. */
uint64_t gmi_scene_overlay_row(const gmi_scene *scene, gmi_overlay which, int32_t z, gm_cell first);

#endif
