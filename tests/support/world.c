#include "world.h"

#include "ledger.h"

#include <stdlib.h>
#include <string.h>

world *world_new(int32_t width, int32_t height, world_source source) {
    world *land = must_allocate(1, sizeof *land);
    land->width = width;
    land->height = height;
    land->source = source;
    land->cells = must_allocate((size_t)width * height, sizeof *land->cells);
    land->kinds[GROUND_KIND] = (gm_kind){source == FROM_COSTS ? "" : ".", 1, GM_NO_DIRECTION};
    land->kinds[WALL_KIND] = (gm_kind){source == FROM_COSTS ? "" : "#", GM_WALL, GM_NO_DIRECTION};
    land->kind_count = 2;
    world_fill(land, (gm_rect){0, 0, width, height}, land->kinds[GROUND_KIND]);
    return land;
}

void world_free(world *land) {
    if (land) free(land->cells);
    free(land);
}

bool world_has(const world *land, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < land->width && y < land->height;
}

void world_fill(world *land, gm_rect area, gm_kind kind) {
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (world_has(land, x, y)) land->cells[y * land->width + x] = kind;
}

static bool same_cell(gm_cell a, gm_cell b) {
    return a.x == b.x && a.y == b.y;
}

void world_remove_fence(world *land, gm_fence fence) {
    int kept = 0;
    for (int i = 0; i < land->fence_count; i++) {
        gm_fence other = land->fences[i];
        if (same_cell(other.a, fence.a) && same_cell(other.b, fence.b)) continue;
        if (same_cell(other.a, fence.b) && same_cell(other.b, fence.a)) continue;
        land->fences[kept++] = other;
    }
    land->fence_count = kept;
}

void world_remove_links(world *land, gm_cell from, gm_cell to) {
    int kept = 0;
    for (int i = 0; i < land->link_count; i++)
        if (!same_cell(land->links[i].from, from) || !same_cell(land->links[i].to, to))
            land->links[kept++] = land->links[i];
    land->link_count = kept;
}

static uint8_t kind_index(const world *land, gm_kind cell) {
    uint8_t index = 0;
    while (strcmp(land->kinds[index].symbol, cell.symbol) != 0) index++;
    return index;
}

static gm_status cells_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                              gm_error *error) {
    int32_t width = land->width;
    int32_t height = land->height;
    size_t count = (size_t)width * height;
    uint8_t *bytes = must_allocate(count, 1);
    double *costs = must_allocate(count, sizeof *costs);
    for (size_t i = 0; i < count; i++) {
        costs[i] = land->cells[i].cost;
        bytes[i] = kind_index(land, land->cells[i]);
    }
    gm_status status = GM_OK;
    if (land->source == FROM_WALLS)
        status = gm_map_from_walls(bytes, width, height, width, allocator, map, error);
    else if (land->source == FROM_COSTS)
        status = gm_map_from_costs(costs, width, height, width, allocator, map, error);
    else
        status = gm_map_from_kinds(bytes, width, height, width, land->kinds,
                                   (size_t)land->kind_count, allocator, map, error);
    free(bytes);
    free(costs);
    return status;
}

gm_status world_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                       gm_error *error) {
    gm_status status = cells_to_map(land, allocator, map, error);
    for (int i = 0; status == GM_OK && i < land->fence_count; i++)
        status = gm_map_add_fence(*map, land->fences[i], error);
    for (int i = 0; status == GM_OK && i < land->link_count; i++)
        status = gm_map_add_link(*map, land->links[i], error);
    if (status != GM_OK) {
        gm_map_free(*map);
        *map = NULL;
    }
    return status;
}

static void print_legend(const world *land, FILE *out) {
    fputs(" --legend '", out);
    for (int i = 0; i < land->kind_count; i++) {
        gm_kind kind = land->kinds[i];
        if (kind.arrow) continue;
        fprintf(out, "%s%s=", i ? "," : "", kind.symbol);
        if (kind.cost == GM_WALL)
            fputs("wall", out);
        else
            fprintf(out, "%.17g", kind.cost);
    }
    fputc('\'', out);
}

void world_print(const world *land, FILE *out) {
    fprintf(out, "--- map, %d x %d\n", land->width, land->height);
    for (int32_t y = 0; y < land->height; y++) {
        for (int32_t x = 0; x < land->width; x++) {
            gm_kind cell = land->cells[y * land->width + x];
            if (land->source == FROM_COSTS)
                fprintf(out, "%s%.17g", x ? "," : "", cell.cost);
            else
                fputs(cell.symbol, out);
        }
        fputc('\n', out);
    }
    fputs("--- map options:", out);
    if (land->source == FROM_COSTS)
        fputs(" --costs", out);
    else
        print_legend(land, out);
    for (int i = 0; i < land->fence_count; i++) {
        gm_fence fence = land->fences[i];
        fprintf(out, " --fence %d,%d:%d,%d", fence.a.x, fence.a.y, fence.b.x, fence.b.y);
    }
    for (int i = 0; i < land->link_count; i++) {
        gm_link link = land->links[i];
        fprintf(out, " --link %d,%d:%d,%d:%.17g", link.from.x, link.from.y, link.to.x, link.to.y,
                link.cost);
    }
    fputc('\n', out);
}
