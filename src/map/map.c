/* map.c: makes maps from rows in memory, and reads them. */
#include "map/map.h"

#include "base/error.h"
#include "map/inflate.h"

#include <math.h>

gm_status gmi_map_check_cell(const gm_map *map, int32_t x, int32_t y, const char *what,
                             gm_error *error) {
    if (gmi_map_has(map, x, y)) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT,
                    "%s " GMI_CELL
                    " is outside the map, which is %d wide and %d high" GMI_IF_X_FIRST "%s",
                    what, x, y, map->width, map->height,
                    gmi_map_has(map, y, x) ? " (the column comes first, then the row)" : "");
}

gm_status gmi_map_check_layer(const gm_map *map, int32_t layer, const char *what, gm_error *error) {
    if (layer >= GM_EVERY_LAYER && layer < map->layers) return GM_OK;
    if (map->layers == 1)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s is in layer %d, but the map has only layer 0",
                        what, layer);
    return GMI_FAIL(error, GM_BAD_INPUT, "%s is in layer %d, but the map's layers are 0 to %d",
                    what, layer, map->layers - 1);
}

gm_status gmi_kind_read(gm_kind given, gmi_kind *kind, gm_error *error) {
    const char *symbol = given.symbol ? given.symbol : "";
    size_t length = strlen(symbol);
    double cost = given.cost == INFINITY ? GM_WALL : given.cost;
    if (length > GM_MAX_SYMBOL)
        return GMI_FAIL(error, GM_TOO_LARGE, "a symbol has %zu bytes; the limit is %d", length,
                        GM_MAX_SYMBOL);
    if (!(cost >= 0))
        return GMI_FAIL(error, GM_BAD_INPUT, "a terrain cost is %s: it must be above 0, or a wall",
                        cost < 0 ? "negative" : "NaN");
    if (cost > GM_MAX_COST)
        return GMI_FAIL(error, GM_TOO_LARGE, "a terrain cost is over the limit of 1e15");
    if (given.arrow != GM_NO_DIRECTION && given.arrow != GM_NORTH && given.arrow != GM_EAST &&
        given.arrow != GM_SOUTH && given.arrow != GM_WEST)
        return GMI_FAIL(error, GM_BAD_INPUT, "an arrow must point north, east, south or west");
    *kind = (gmi_kind){.cost = cost > 0 ? cost : GM_WALL, .arrow = given.arrow};
    memcpy(kind->symbol, symbol, length);
    return GM_OK;
}

gm_map *gmi_map_allocate(int32_t width, int32_t height, int32_t layers,
                         const gm_allocator *allocator) {
    gm_map *map = gmi_allocate(allocator, 1, sizeof *map);
    if (!map) return NULL;
    memset(map, 0, offsetof(gm_map, kinds));
    map->allocator = *allocator;
    map->width = width;
    map->height = height;
    map->layers = layers;
    map->row_words = ((size_t)width + 63) / 64;
    map->cells = gmi_allocate(allocator, gmi_map_cell_count(map), 1);
    map->open =
        gmi_allocate(allocator, gmi_map_layer_words(map) * (size_t)layers, sizeof *map->open);
    if (map->cells && map->open) return map;
    gm_map_free(map);
    return NULL;
}

static gm_status begin_map(const void *rows, int32_t width, int32_t height,
                           const gm_allocator *allocator, gm_map **map, gm_error *error) {
    if (!map) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the map is NULL");
    *map = NULL;
    if (width <= 0 || height <= 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "a map of " GMI_SIZE " has no cells", width, height);
    if (width > GM_MAX_SIDE || height > GM_MAX_SIDE)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "a map of " GMI_SIZE " is over the limit of %d cells a side", width, height,
                        GM_MAX_SIDE);
    if ((int64_t)width * height > GM_MAX_CELLS)
        return GMI_FAIL(error, GM_TOO_LARGE, "a map of " GMI_SIZE " is over the limit of %d cells",
                        width, height, GM_MAX_CELLS);
    if (!rows) return GMI_FAIL(error, GM_BAD_INPUT, "the map's rows are NULL");
    gm_allocator chosen = gmi_allocator_or_default(allocator);
    *map = gmi_map_allocate(width, height, 1, &chosen);
    return *map ? GM_OK : GMI_NO_MEMORY(error);
}

static gm_status abandon_map(gm_map **map, gm_status status) {
    gm_map_free(*map);
    *map = NULL;
    return status;
}

static void copy_rows(gm_map *map, const uint8_t *rows, ptrdiff_t stride) {
    if (stride == map->width) {
        memcpy(map->cells, rows, gmi_map_cell_count(map));
        return;
    }
    for (int32_t y = 0; y < map->height; y++)
        memcpy(map->cells + gmi_map_index(map, 0, y), rows + y * stride, (size_t)map->width);
}

gm_status gm_map_from_walls(const uint8_t *walls, int32_t width, int32_t height, ptrdiff_t stride,
                            const gm_allocator *allocator, gm_map **map, gm_error *error) {
    gm_status status = begin_map(walls, width, height, allocator, map, error);
    if (status != GM_OK) return status;
    (*map)->kinds[0] = (gmi_kind){.symbol = ".", .cost = 1};
    (*map)->kinds[1] = (gmi_kind){.symbol = "#", .cost = GM_WALL};
    gmi_take_walls(*map, walls, stride);
    return GM_OK;
}

gm_status gmi_blame_cell(gm_cell cell, gm_status status, gm_error *error) {
    gmi_prefix(error, "cell " GMI_CELL ": ", cell.x, cell.y);
    return status;
}

static gm_status read_used_kinds(gm_map *map, const gm_kind *kinds, size_t count, gm_error *error) {
    for (int32_t kind = 0; kind < map->kind_limit; kind++) {
        if (!map->counts[kind]) continue;
        gm_status status =
            (size_t)kind < count
                ? gmi_kind_read(kinds[kind], &map->kinds[kind], error)
                : GMI_FAIL(error, GM_BAD_INPUT, "kind %d is not among the %zu given", kind, count);
        if (status == GM_OK) continue;
        int32_t first = 0;
        while (map->cells[first] != kind) first++;
        return gmi_blame_cell((gm_cell){first % map->width, first / map->width}, status, error);
    }
    return GM_OK;
}

gm_status gm_map_from_kinds(const uint8_t *cells, int32_t width, int32_t height, ptrdiff_t stride,
                            const gm_kind *kinds, size_t kind_count, const gm_allocator *allocator,
                            gm_map **map, gm_error *error) {
    gm_status status = begin_map(cells, width, height, allocator, map, error);
    if (status != GM_OK) return status;
    if (!kinds) return abandon_map(map, GMI_FAIL(error, GM_BAD_INPUT, "the kinds are NULL"));
    if (kind_count > GM_MAX_KINDS)
        return abandon_map(map, GMI_FAIL(error, GM_TOO_LARGE, "%zu kinds are over the limit of %d",
                                         kind_count, GM_MAX_KINDS));
    uint8_t is_open[GM_MAX_KINDS] = {0};
    for (size_t kind = 0; kind < kind_count; kind++)
        is_open[kind] = kinds[kind].cost > 0 && kinds[kind].cost != INFINITY;
    copy_rows(*map, cells, stride);
    gmi_take_census(*map, is_open);
    status = read_used_kinds(*map, kinds, kind_count, error);
    return status == GM_OK ? GM_OK : abandon_map(map, status);
}

/* Gives each distinct cost a kind, through a small hash table. False if there are too many, or
 * one is bad. */
static bool costs_as_kinds(gm_map *map, const double *costs, ptrdiff_t stride, uint8_t *is_open) {
    enum { SLOTS = 512, MOST = GM_MAX_KINDS / 2 }; /* half are kept for edits */
    uint64_t keys[SLOTS];
    uint8_t kind_after[SLOTS] = {0}; /* the kind plus 1; 0 is an empty slot */
    int used = 0;
    for (int32_t y = 0; y < map->height; y++) {
        const double *row = costs + y * stride;
        uint8_t *cells = map->cells + gmi_map_index(map, 0, y);
        for (int32_t x = 0, width = map->width; x < width; x++) {
            uint64_t key = 0;
            memcpy(&key, &row[x], sizeof key);
            size_t slot = (size_t)((key ^ key >> 43) * 0x9E3779B97F4A7C15U >> 55);
            while (kind_after[slot] && keys[slot] != key) slot = (slot + 1) % SLOTS;
            if (!kind_after[slot]) {
                gm_kind kind = {.cost = row[x]};
                if (used == MOST || gmi_kind_read(kind, &map->kinds[used], NULL) != GM_OK)
                    return false;
                is_open[used] = map->kinds[used].cost > 0;
                keys[slot] = key;
                kind_after[slot] = (uint8_t)++used;
            }
            cells[x] = (uint8_t)(kind_after[slot] - 1);
        }
    }
    return true;
}

static gm_status costs_as_plane(gm_map *map, const double *costs, ptrdiff_t stride,
                                uint8_t *is_open, gm_error *error) {
    map->own_costs =
        gmi_allocate(&map->allocator, gmi_map_index(map, 0, map->height), sizeof(double));
    if (!map->own_costs) return GMI_NO_MEMORY(error);
    map->kinds[0] = (gmi_kind){.cost = GM_WALL};
    map->kinds[1] = (gmi_kind){.cost = 1, .own_cost = true};
    is_open[0] = 0;
    is_open[1] = 1;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            size_t index = gmi_map_index(map, x, y);
            double cost = costs[y * stride + x];
            if (!(cost >= 0 && cost <= GM_MAX_COST)) {
                gmi_kind kind;
                gm_status status = gmi_kind_read((gm_kind){.cost = cost}, &kind, error);
                if (status != GM_OK) return gmi_blame_cell((gm_cell){x, y}, status, error);
                cost = kind.cost;
            }
            map->cells[index] = cost > 0;
            map->own_costs[index] = cost;
            gmi_spread_add(&map->own_spread, cost);
        }
    }
    return GM_OK;
}

gm_status gm_map_from_costs(const double *costs, int32_t width, int32_t height, ptrdiff_t stride,
                            const gm_allocator *allocator, gm_map **map, gm_error *error) {
    gm_status status = begin_map(costs, width, height, allocator, map, error);
    if (status != GM_OK) return status;
    uint8_t is_open[GM_MAX_KINDS] = {0};
    if (!costs_as_kinds(*map, costs, stride, is_open))
        status = costs_as_plane(*map, costs, stride, is_open, error);
    if (status != GM_OK) return abandon_map(map, status);
    gmi_take_census(*map, is_open);
    return GM_OK;
}

/* Sets *failed, and leaves it set. A NULL original has a NULL copy. */
static void *duplicate_array(const gm_allocator *allocator, const void *original, size_t count,
                             size_t size, bool *failed) {
    if (!original) return NULL;
    void *copy = gmi_duplicate(allocator, original, count, size);
    *failed |= !copy;
    return copy;
}

gm_map *gmi_map_copy(const gm_map *map, const gm_allocator *allocator) {
    bool failed = false;
    gm_map *copy = duplicate_array(allocator, map, 1, sizeof *map, &failed);
    if (!copy) return NULL;
    size_t cells = gmi_map_cell_count(map);
    size_t words = gmi_map_layer_words(map) * (size_t)map->layers;
    size_t fence_words = gmi_map_layer_words(map) * (size_t)gmi_map_fence_planes(map);
    copy->allocator = *allocator;
    copy->version = 0;
    copy->edits = NULL;
    copy->edit_notes = NULL;
    copy->inflation = NULL;
    copy->heights = duplicate_array(allocator, map->heights, cells, sizeof(double), &failed);
    copy->cells = duplicate_array(allocator, map->cells, cells, 1, &failed);
    copy->own_costs = duplicate_array(allocator, map->own_costs, cells, sizeof(double), &failed);
    copy->open = duplicate_array(allocator, map->open, words, sizeof(uint64_t), &failed);
    for (int side = 0; side < 2; side++)
        copy->fences[side] =
            duplicate_array(allocator, map->fences[side], fence_words, sizeof(uint64_t), &failed);
    copy->links.items =
        duplicate_array(allocator, map->links.items, map->links.count, sizeof(gm_link), &failed);
    copy->link_layers.items = duplicate_array(allocator, map->link_layers.items, map->links.count,
                                              sizeof(gmi_link_layers), &failed);
    copy->links.capacity = copy->link_layers.capacity = map->links.count;
    if (!failed) return copy;
    gm_map_free(copy);
    return NULL;
}

void gm_map_free(gm_map *map) {
    if (!map) return;
    gm_allocator allocator = map->allocator;
    gmi_inflation_free(&allocator, map->inflation);
    void *blocks[] = {map->cells,
                      map->heights,
                      map->own_costs,
                      map->open,
                      map->fences[0],
                      map->fences[1],
                      map->links.items,
                      map->link_layers.items,
                      map->edits,
                      map->edit_notes,
                      map};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) gmi_release(&allocator, blocks[i]);
}

int32_t gm_map_width(const gm_map *map) {
    return map ? map->width : 0;
}

int32_t gm_map_height(const gm_map *map) {
    return map ? map->height : 0;
}

int32_t gm_map_layers(const gm_map *map) {
    return map ? map->layers : 0;
}

bool gm_map_wraps(const gm_map *map) {
    return map && map->wraps;
}

int64_t gm_map_wall_count(const gm_map *map) {
    int64_t walls = 0;
    for (int32_t kind = 0; map && kind < map->kind_limit; kind++)
        if (map->counts[kind] && map->kinds[kind].cost == GM_WALL) walls += map->counts[kind];
    return walls;
}

static bool map_holds(const gm_map *map, int32_t x, int32_t y, int32_t layer) {
    return map && gmi_map_has(map, x, y) && (uint32_t)layer < (uint32_t)map->layers;
}

gm_kind gm_map_cell_in(const gm_map *map, int32_t x, int32_t y, int32_t layer) {
    if (!map_holds(map, x, y, layer)) return (gm_kind){"", GM_WALL, GM_NO_DIRECTION};
    size_t index = gmi_map_index_in(map, x, y, layer);
    const gmi_kind *kind = &map->kinds[map->cells[index]];
    return (gm_kind){kind->symbol, gmi_map_cost(map, index), kind->arrow};
}

gm_kind gm_map_cell(const gm_map *map, int32_t x, int32_t y) {
    return gm_map_cell_in(map, x, y, 0);
}

bool gm_map_has_heights(const gm_map *map) {
    return map && map->heights;
}

double gm_map_elevation(const gm_map *map, int32_t x, int32_t y, int32_t layer) {
    if (!map_holds(map, x, y, layer) || !map->heights) return 0;
    return map->heights[gmi_map_index_in(map, x, y, layer)];
}
