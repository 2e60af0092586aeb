/* world.h: the tests' own copy of a map, so that the oracle never asks the library about one. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include <gridmove/gridmove.h>
#include <stdio.h>

enum { WORLD_MAX_KINDS = 16, WORLD_MAX_FENCES = 256, WORLD_MAX_LINKS = 32, WORLD_MAX_LAYERS = 5 };

/* Which gm_map_from_* makes the map. */
typedef enum world_source { FROM_WALLS, FROM_COSTS, FROM_KINDS } world_source;

typedef struct world_fence {
    gm_fence fence;
    unsigned layers; /* a bit for each that it stands in */
} world_fence;

typedef struct world_link {
    gm_link link;
    int32_t from_layer, to_layer; /* both may be GM_EVERY_LAYER */
} world_link;

typedef struct world {
    int32_t width, height, layers;
    bool wraps;
    world_source source;
    gm_kind *cells;                 /* layer by layer, in reading order; symbols are never NULL */
    double *heights;                /* likewise, or NULL */
    gm_kind kinds[WORLD_MAX_KINDS]; /* ground, wall, then any others; edits draw on these */
    int kind_count;
    world_fence fences[WORLD_MAX_FENCES];
    int fence_count;
    world_link links[WORLD_MAX_LINKS];
    int link_count;
} world;

enum { GROUND_KIND = 0, WALL_KIND = 1 };

/* All ground, of cost 1. */
world *world_new(int32_t width, int32_t height, int32_t layers, world_source source);
world *world_copy(const world *land);
void world_free(world *land);

static inline int32_t world_index(const world *land, int32_t x, int32_t y, int32_t layer) {
    return (layer * land->height + y) * land->width + x;
}

static inline int32_t world_volume(const world *land) {
    return land->width * land->height * land->layers;
}

static inline bool world_has(const world *land, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < land->width && y < land->height;
}

/* A layer, or GM_EVERY_LAYER, as bits. */
static inline unsigned world_layer_bits(const world *land, int32_t layer) {
    return layer == GM_EVERY_LAYER ? (1U << land->layers) - 1 : 1U << layer;
}

/* In every layer. */
void world_fill(world *land, gm_rect area, gm_kind kind);
void world_paste(world *land, const gm_patch *patch);
void world_remove_fence(world *land, gm_fence fence, int32_t layer);

/* Those that are like `link` but for their cost. GM_EVERY_LAYER matches any layer. */
void world_remove_links(world *land, world_link link);

/* Whether the segment between two centres enters no other wall, nor passes between two. */
bool world_sees(const world *land, gm_cell a, gm_cell b, int32_t layer);

gm_status world_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                       gm_error *error);

/* Prints a map file, then the options that the command needs with it. */
void world_print(const world *land, FILE *out);

#endif
