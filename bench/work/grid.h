/* grid.h: a map as plain bytes, which every contestant turns into its own form. */
#ifndef BENCH_GRID_H
#define BENCH_GRID_H

#include "base.h"

typedef struct grid {
    char name[32];
    int width, height;
    uint8_t *cells; /* a cost, or 0 for a wall */
} grid;

static inline uint8_t *grid_at(const grid *g, int x, int y) {
    return &g->cells[(size_t)y * (size_t)g->width + (size_t)x];
}

grid grid_new(const char *name, int width, int height, uint8_t cost);
grid grid_copy(const grid *g);
grid grid_read(const char *path);
void grid_free(grid *g);

/* Sets the part of `area` that is on the grid. */
void grid_fill(grid *g, gm_rect area, uint8_t cost);
size_t grid_free_cells(const grid *g);
gm_map *grid_to_map(const grid *g);

/* ---- The makers: square, and the same on every run ---- */

grid make_rooms(int side);
grid make_caves(int side);
grid make_streets(int side);
grid make_noise(int side, int wall_percent);
grid make_maze(int side, int corridor);
grid make_warehouse(int width, int height); /* racks and aisles, for cells of 3 cm */

/* Gives the free cells costs of 1 to 9, in patches. */
void add_terrain(grid *g);

#endif
