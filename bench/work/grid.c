#include "grid.h"

#include <gridmove/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t cell_count(const grid *g) {
    return (size_t)g->width * (size_t)g->height;
}

grid grid_new(const char *name, int width, int height, uint8_t cost) {
    grid g = {.width = width, .height = height};
    snprintf(g.name, sizeof g.name, "%s", name);
    g.cells = memset(zeroed(cell_count(&g), 1), cost, cell_count(&g));
    return g;
}

grid grid_copy(const grid *g) {
    grid copy = grid_new(g->name, g->width, g->height, 0);
    memcpy(copy.cells, g->cells, cell_count(g));
    return copy;
}

grid grid_read(const char *path) {
    gm_map_file *file;
    gm_error error;
    if (gm_map_file_open(path, NULL, &file, &error) != GM_OK) die("%s: %s", path, error.message);
    const gm_map *map = gm_map_file_map(file);
    const char *slash = strrchr(path, '/');
    grid g = grid_new(slash ? slash + 1 : path, gm_map_width(map), gm_map_height(map), 0);
    g.name[strcspn(g.name, ". ")] = '\0';
    for (int y = 0; y < g.height; y++)
        for (int x = 0; x < g.width; x++) *grid_at(&g, x, y) = gm_map_cell(map, x, y).cost > 0;
    gm_map_file_free(file);
    return g;
}

void grid_free(grid *g) {
    free(g->cells);
    g->cells = NULL;
}

void grid_fill(grid *g, gm_rect area, uint8_t cost) {
    for (int y = area.y < 0 ? 0 : area.y; y < area.y + area.height && y < g->height; y++)
        for (int x = area.x < 0 ? 0 : area.x; x < area.x + area.width && x < g->width; x++)
            *grid_at(g, x, y) = cost;
}

size_t grid_free_cells(const grid *g) {
    size_t count = 0;
    for (size_t i = 0; i < cell_count(g); i++) count += g->cells[i] != 0;
    return count;
}

gm_map *grid_to_map(const grid *g) {
    gm_kind kinds[GM_MAX_KINDS];
    for (int i = 0; i < GM_MAX_KINDS; i++) kinds[i] = (gm_kind){NULL, i, GM_NO_DIRECTION};
    gm_map *map;
    gm_error error;
    must(gm_map_from_kinds(g->cells, g->width, g->height, g->width, kinds, GM_MAX_KINDS, NULL, &map,
                           &error),
         &error);
    return map;
}
