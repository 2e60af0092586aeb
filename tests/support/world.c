#include "world.h"

#include "ledger.h"

#include <stdlib.h>
#include <string.h>

world *world_new(int32_t width, int32_t height, int32_t layers, world_source source) {
    world *land = must_allocate(1, sizeof *land);
    land->width = width;
    land->height = height;
    land->layers = layers;
    land->source = source;
    land->cells = must_allocate((size_t)world_volume(land), sizeof *land->cells);
    land->kinds[GROUND_KIND] = (gm_kind){source == FROM_COSTS ? "" : ".", 1, GM_NO_DIRECTION};
    land->kinds[WALL_KIND] = (gm_kind){source == FROM_COSTS ? "" : "#", GM_WALL, GM_NO_DIRECTION};
    land->kind_count = 2;
    world_fill(land, (gm_rect){0, 0, width, height}, land->kinds[GROUND_KIND]);
    return land;
}

static void *copy_of(const void *items, size_t count, size_t size) {
    return items ? memcpy(must_allocate(count, size), items, count * size) : NULL;
}

world *world_copy(const world *land) {
    world *copy = must_allocate(1, sizeof *copy);
    *copy = *land;
    copy->cells = copy_of(land->cells, (size_t)world_volume(land), sizeof *land->cells);
    copy->heights = copy_of(land->heights, (size_t)world_volume(land), sizeof *land->heights);
    return copy;
}

void world_free(world *land) {
    if (!land) return;
    free(land->cells);
    free(land->heights);
    free(land);
}

void world_fill(world *land, gm_rect area, gm_kind kind) {
    for (int32_t z = 0; z < land->layers; z++)
        for (int32_t y = area.y; y < area.y + area.height; y++)
            for (int32_t x = area.x; x < area.x + area.width; x++)
                if (world_has(land, x, y)) land->cells[world_index(land, x, y, z)] = kind;
}

static void paste_cell(world *land, const gm_patch *patch, int32_t from, int32_t to) {
    gm_kind *cell = &land->cells[to];
    if (patch->mask && !patch->mask[from]) return;
    if (patch->heights) land->heights[to] = patch->heights[from];
    if (!patch->kinds || (patch->spare_walls && cell->cost == GM_WALL)) return;
    gm_kind kind = patch->kinds[patch->cells ? patch->cells[from] : 0];
    *cell = patch->keep_symbols ? (gm_kind){cell->symbol, kind.cost, cell->arrow} : kind;
}

void world_paste(world *land, const gm_patch *patch) {
    gm_rect area = patch->area;
    if (patch->heights && !land->heights)
        land->heights = must_allocate((size_t)world_volume(land), sizeof *land->heights);
    for (int32_t z = 0; z < land->layers; z++)
        for (int32_t i = 0; i < area.width * area.height; i++)
            if (patch->layer == GM_EVERY_LAYER || patch->layer == z)
                paste_cell(land, patch, i,
                           world_index(land, area.x + i % area.width, area.y + i / area.width, z));
}

static bool same_cell(gm_cell a, gm_cell b) {
    return a.x == b.x && a.y == b.y;
}

void world_remove_fence(world *land, gm_fence fence, int32_t layer) {
    int kept = 0;
    for (int i = 0; i < land->fence_count; i++) {
        world_fence other = land->fences[i];
        if ((same_cell(other.fence.a, fence.a) && same_cell(other.fence.b, fence.b)) ||
            (same_cell(other.fence.a, fence.b) && same_cell(other.fence.b, fence.a)))
            other.layers &= ~world_layer_bits(land, layer);
        if (other.layers) land->fences[kept++] = other;
    }
    land->fence_count = kept;
}

void world_remove_links(world *land, world_link link) {
    int kept = 0;
    for (int i = 0; i < land->link_count; i++) {
        world_link other = land->links[i];
        bool in_layers = link.from_layer == GM_EVERY_LAYER ||
                         (other.from_layer == link.from_layer && other.to_layer == link.to_layer);
        if (!in_layers || !same_cell(other.link.from, link.link.from) ||
            !same_cell(other.link.to, link.link.to))
            land->links[kept++] = other;
    }
    land->link_count = kept;
}

static bool is_wall(const world *land, int32_t x, int32_t y, int32_t layer) {
    return land->cells[world_index(land, x, y, layer)].cost == GM_WALL;
}

bool world_sees(const world *land, gm_cell a, gm_cell b, int32_t layer) {
    int32_t across = abs(b.x - a.x);
    int32_t down = abs(b.y - a.y);
    gm_cell way = {b.x < a.x ? -1 : 1, b.y < a.y ? -1 : 1};
    for (int32_t j = 0; j <= down; j++)
        for (int32_t i = 0; i <= across; i++) {
            gm_cell cell = {a.x + way.x * i, a.y + way.y * j};
            bool entered = 2 * abs(i * down - j * across) < across + down;
            if (entered && !same_cell(cell, a) && !same_cell(cell, b) &&
                is_wall(land, cell.x, cell.y, layer))
                return false;
            bool through_corner =
                i < across && j < down && (2 * i + 1) * down == (2 * j + 1) * across;
            if (through_corner && is_wall(land, cell.x + way.x, cell.y, layer) &&
                is_wall(land, cell.x, cell.y + way.y, layer))
                return false;
        }
    return true;
}

/* ---- Making the map ---- */

static uint8_t kind_index(const world *land, gm_kind cell) {
    uint8_t index = 0;
    while (strcmp(land->kinds[index].symbol, cell.symbol) != 0) index++;
    return index;
}

static gm_status layer_to_map(const world *land, int32_t layer, const gm_allocator *allocator,
                              gm_map **map, gm_error *error) {
    int32_t width = land->width;
    int32_t height = land->height;
    size_t count = (size_t)width * height;
    uint8_t *bytes = must_allocate(count, 1);
    double *costs = must_allocate(count, sizeof *costs);
    for (size_t i = 0; i < count; i++) {
        costs[i] = land->cells[layer * count + i].cost;
        bytes[i] = kind_index(land, land->cells[layer * count + i]);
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
    if (status != GM_OK || !land->heights) return status;
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){0, 0, width, height};
    patch.heights = land->heights + layer * count;
    return gm_map_paste(*map, &patch, error);
}

static gm_status cells_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                              gm_error *error) {
    if (land->layers == 1 && !land->wraps) return layer_to_map(land, 0, allocator, map, error);
    gm_map *layers[WORLD_MAX_LAYERS] = {NULL};
    gm_status status = GM_OK;
    for (int32_t z = 0; z < land->layers && status == GM_OK; z++)
        status = layer_to_map(land, z, allocator, &layers[z], error);
    if (status == GM_OK)
        status = gm_map_from_layers((const gm_map *const *)layers, (size_t)land->layers,
                                    land->wraps, allocator, map, error);
    for (int32_t z = 0; z < land->layers; z++) gm_map_free(layers[z]);
    return status;
}

static gm_status fence_to_map(const world *land, world_fence fence, gm_map *map, gm_error *error) {
    if (fence.layers == world_layer_bits(land, GM_EVERY_LAYER))
        return gm_map_add_fence(map, fence.fence, error);
    gm_status status = GM_OK;
    for (int32_t z = 0; z < land->layers && status == GM_OK; z++)
        if (fence.layers >> z & 1) status = gm_map_add_fence_in(map, fence.fence, z, error);
    return status;
}

gm_status world_to_map(const world *land, const gm_allocator *allocator, gm_map **map,
                       gm_error *error) {
    *map = NULL;
    gm_status status = cells_to_map(land, allocator, map, error);
    for (int i = 0; status == GM_OK && i < land->fence_count; i++)
        status = fence_to_map(land, land->fences[i], *map, error);
    for (const world_link *link = land->links;
         status == GM_OK && link < land->links + land->link_count; link++)
        status = gm_map_add_link_in(*map, link->link, link->from_layer, link->to_layer, error);
    if (status != GM_OK) {
        gm_map_free(*map);
        *map = NULL;
    }
    return status;
}

/* ---- Printing ---- */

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

static void print_cells(const world *land, const double *heights, FILE *out) {
    for (int32_t i = 0; i < world_volume(land); i++) {
        if (i && i % (land->width * land->height) == 0) fputc('\n', out);
        if (heights || land->source == FROM_COSTS)
            fprintf(out, "%s%.17g", i % land->width ? "," : "",
                    heights ? heights[i] : land->cells[i].cost);
        else
            fputs(land->cells[i].symbol, out);
        if ((i + 1) % land->width == 0) fputc('\n', out);
    }
}

static void print_pair(const char *option, gm_cell a, int32_t a_layer, gm_cell b, int32_t b_layer,
                       FILE *out) {
    if (a_layer == GM_EVERY_LAYER)
        fprintf(out, " %s %d,%d:%d,%d", option, a.x, a.y, b.x, b.y);
    else
        fprintf(out, " %s %d,%d,%d:%d,%d,%d", option, a.x, a.y, a_layer, b.x, b.y, b_layer);
}

void world_print(const world *land, FILE *out) {
    fprintf(out, "--- map, %d x %d\n", land->width, land->height);
    if (world_volume(land) <= 100000) print_cells(land, NULL, out);
    if (land->heights) fputs("--- heights\n", out);
    if (land->heights) print_cells(land, land->heights, out);
    fprintf(out, "--- map options:%s%s", land->layers > 1 ? " --layers" : "",
            land->wraps ? " --wrap z" : "");
    if (land->source == FROM_COSTS)
        fputs(" --costs", out);
    else
        print_legend(land, out);
    for (const world_fence *each = land->fences; each < land->fences + land->fence_count; each++)
        for (int32_t z = GM_EVERY_LAYER; z < land->layers; z++) {
            if (~each->layers & world_layer_bits(land, z)) continue;
            print_pair("--fence", each->fence.a, z, each->fence.b, z, out);
            if (z == GM_EVERY_LAYER) break;
        }
    for (const world_link *each = land->links; each < land->links + land->link_count; each++) {
        print_pair("--link", each->link.from, each->from_layer, each->link.to, each->to_layer, out);
        fprintf(out, ":%.17g", each->link.cost);
    }
    fputc('\n', out);
}
