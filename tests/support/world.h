/* world.h: the tests' own copy of a map, so that the oracle never asks the library about one. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include <gridmove/gridmove.h>
#include <stdio.h>

enum { WORLD_MAX_KINDS = 16, WORLD_MAX_FENCES = 256, WORLD_MAX_LINKS = 32 };

/* Which gm_map_from_* makes the map. */
typedef enum world_source { FROM_WALLS, FROM_COSTS, FROM_KINDS } world_source;

typedef struct world {
    int32_t width, height;
    world_source source;
    gm_kind *cells;                 /* in reading order; symbols are never NULL */
    gm_kind kinds[WORLD_MAX_KINDS]; /* ground, wall, then any others; edits draw on these */
    int kind_count;
    gm_fence fences[WORLD_MAX_FENCES];
    int fence_count;
    gm_link links[WORLD_MAX_LINKS];
    int link_count;
} world;

enum { GROUND_KIND = 0, WALL_KIND = 1 };

/* All ground, of cost 1. */
world *world_new(int32_t width, int32_t height, world_source source);
void world_free(world *land);

bool world_has(const world *land, int32_t x, int32_t y);
void world_fill(world *land, gm_rect area, gm_kind kind);
void world_remove_fence(world *land, gm_fence fence);
void world_remove_links(world *land, gm_cell from, gm_cell to);

gm_status world_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                       gm_error *error);

/* Prints a map file, then the options that the command needs with it. */
void world_print(const world *land, FILE *out);

#endif
