/* bitmaps.c: reads a scene's cells as bits. */
#include "graph/scene.h"

static void read_plane(const gm_map *map, const uint64_t *plane, gmi_reading part) {
    size_t stride = map->row_words;
    int32_t word = (part.x + 64) / 64 - 1;
    int32_t shift = part.x & 63;
    const uint64_t *row = plane + (size_t)part.y * stride;
    if (word < 0) {
        for (int32_t i = 0; i < part.count; i++) part.rows[i] = row[i * stride] << (64 - shift);
    } else if (!shift || (size_t)word + 1 == stride) {
        for (int32_t i = 0; i < part.count; i++) part.rows[i] = row[i * stride + word] >> shift;
    } else {
        for (int32_t i = 0; i < part.count; i++, row += stride)
            part.rows[i] = row[word] >> shift | row[word + 1] << (64 - shift);
    }
}

static uint64_t columns_on_map(const gm_map *map, int32_t x) {
    return gmi_bit_span(-x, map->width - 1 - x);
}

/* A bitmap whose bits follow from what each cell is. */
typedef struct cell_test {
    const gmi_scene *scene;
    int32_t bitmap;
    gmi_layer layer;
} cell_test;

/* With a mixed kind it asks `cell`, and otherwise only the kind. */
static bool is_in_set(const gmi_terrain *terrain, int32_t set, int32_t kind, size_t cell) {
    return gmi_kind_is_mixed(terrain, kind) ? gmi_cell_is_in(terrain, set, cell)
                                            : gmi_kind_is_in(terrain, set, kind);
}

static bool cell_passes(const cell_test *test, int32_t kind, size_t cell) {
    const gmi_terrain *terrain = &test->scene->terrain;
    const gmi_rulebook *book = &test->scene->book;
    int32_t bitmap = test->bitmap;
    if (bitmap >= GMI_BITMAP_NO_WALL) {
        int32_t table = bitmap - GMI_BITMAP_NO_WALL;
        return (gmi_kind_is_mixed(terrain, kind)
                    ? gmi_cell_price(terrain, table, cell, test->layer)
                    : gmi_kind_price(terrain, table, kind, test->layer)) != GM_WALL;
    }
    if (bitmap >= GMI_BITMAP_IN_SET)
        return is_in_set(terrain, (bitmap - GMI_BITMAP_IN_SET) / 2, kind, cell) !=
               (bitmap - GMI_BITMAP_IN_SET) % 2;
    if (bitmap < GMI_BITMAP_NO_TOUCH)
        return (int32_t)terrain->map->kinds[kind].arrow != bitmap - GMI_BITMAP_NO_ARROW;
    for (size_t i = 0; i < book->touch_sets.count; i++) {
        if (!is_in_set(terrain, book->touch_sets.items[i], kind, cell)) continue;
        const gm_touch *touch = gm_piece_touch(book->piece, i);
        if (gmi_touch_is_for(touch, bitmap - GMI_BITMAP_NO_TOUCH) &&
            gmi_touch_is_live(book, touch, gmi_layer_values(test->layer)))
            return false;
    }
    return true;
}

static void read_each_cell(const cell_test *test, gmi_reading part) {
    enum { UNKNOWN = 2 };
    const gm_map *map = test->scene->map;
    uint8_t known[GM_MAX_KINDS];
    memset(known, UNKNOWN, sizeof known);
    int32_t end = gmi_min(part.x + 64, map->width);
    for (int32_t i = 0; i < part.count; i++) {
        uint64_t bits = 0;
        for (int32_t x = gmi_max(part.x, 0); x < end; x++) {
            size_t cell = gmi_map_index_in(map, x, part.y + i, part.z);
            int32_t kind = map->cells[cell];
            uint8_t passes = known[kind];
            if (passes == UNKNOWN) {
                passes = cell_passes(test, kind, cell);
                if (!gmi_kind_is_mixed(&test->scene->terrain, kind)) known[kind] = passes;
            }
            bits |= (uint64_t)passes << (x - part.x);
        }
        part.rows[i] = bits;
    }
}

/* Begins as if every cell were of an unnamed kind, then corrects the named ones that differ. */
static void read_by_kinds(const cell_test *test, gmi_reading part) {
    const gm_map *map = test->scene->map;
    const gmi_kind_bits *bits = &test->scene->kind_bits;
    if (!bits->serves) {
        read_each_cell(test, part);
        return;
    }
    bool usual[2]; /* for walls, and for the rest */
    for (int open = 0; open < 2; open++)
        usual[open] =
            bits->others[open] != GMI_NONE ? cell_passes(test, bits->others[open], 0) : open;
    uint64_t walls = usual[0] ? columns_on_map(map, part.x) : 0;
    if (usual[0] == usual[1]) {
        for (int32_t i = 0; i < part.count; i++) part.rows[i] = walls;
    } else {
        read_plane(map, gmi_map_open_plane(map, part.z), part);
        for (int32_t i = 0; walls && i < part.count; i++) part.rows[i] ^= walls;
    }
    uint32_t unusual = 0;
    for (uint32_t near = gmi_kind_bits_near(bits, map, part); near; near &= near - 1) {
        int32_t kind = bits->kinds[gmi_lowest_bit(near)];
        if (cell_passes(test, kind, 0) != usual[map->kinds[kind].cost != GM_WALL])
            unusual |= near & -near;
    }
    gmi_kind_bits_invert(bits, unusual, part);
}

/* The fences on one side of the cells `by` further on, in one row. */
static uint64_t fences_near(const gm_map *map, int side, gmi_reading row, gm_cell by) {
    uint64_t bits = 0;
    gmi_reading moved = {row.x + by.x, row.y + by.y, row.z, 1, &bits};
    if (moved.x < map->width && moved.y < map->height)
        read_plane(map, gmi_map_fence_plane(map, side, row.z), moved);
    return bits;
}

/* The reading's z may be GM_EVERY_LAYER. */
static void read_fences(const gm_map *map, int way, gmi_reading part) {
    if (way <= GMI_FENCE_SOUTH) read_plane(map, gmi_map_fence_plane(map, way, part.z), part);
    for (int32_t i = 0; way > GMI_FENCE_SOUTH && i < part.count; i++) {
        gmi_reading row = {part.x, part.y + i, part.z, 1, NULL};
        uint64_t top = fences_near(map, GMI_FENCE_EAST, row, (gm_cell){0, 0});
        uint64_t bottom = fences_near(map, GMI_FENCE_EAST, row, (gm_cell){0, 1});
        uint64_t left = fences_near(map, GMI_FENCE_SOUTH, row, (gm_cell){0, 0});
        uint64_t right = fences_near(map, GMI_FENCE_SOUTH, row, (gm_cell){1, 0});
        part.rows[i] = way == GMI_FENCE_FALLING ? (top | right) & (left | bottom)
                                                : (top | left) & (right | bottom);
    }
    for (int32_t i = 0; i < part.count; i++) part.rows[i] = ~part.rows[i];
}

static void clear_listed(const gmi_cell_list *overlay, gmi_reading part) {
    size_t at = 0;
    for (size_t end = overlay->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (overlay->items[middle].y < part.y)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < overlay->count && overlay->items[at].y < part.y + part.count; at++) {
        gm_cell cell = overlay->items[at];
        part.rows[cell.y - part.y] &= ~gmi_bit_span(cell.x - part.x, cell.x - part.x);
    }
}

static void clear_overlay(const gmi_scene *scene, gmi_overlay which, gmi_reading part) {
    clear_listed(&scene->overlays[which], part);
    if (scene->units.all.count)
        gmi_units_clear_rows(&scene->units, &scene->mover, (gm_contact)which,
                             (gm_cell){part.x, part.y}, part.z, part.count, part.rows);
    if (scene->map->layers == 1) return;
    part.y += (part.z + 1) * scene->map->height;
    clear_listed(&scene->overlays[which], part);
}

void gmi_scene_read(const gmi_scene *scene, int32_t bitmap, gmi_layer layer, gm_cell corner,
                    int32_t count, uint64_t *rows) {
    const gm_map *map = scene->map;
    /* Outside the map there is wall, but no arrow and nothing to touch. */
    bool clear_outside = bitmap >= GMI_BITMAP_NO_ARROW && bitmap < GMI_BITMAP_IN_SET;
    int32_t top = gmi_max(corner.y, 0);
    int32_t height = gmi_min(corner.y + count, map->height) - top;
    bool misses = height <= 0 || corner.x <= -64 || corner.x >= map->width;
    if (misses || height < count)
        memset(rows, clear_outside ? 255 : 0, (size_t)count * sizeof *rows);
    if (misses) return;

    gmi_reading part = {corner.x, top, gmi_layer_z(layer), height, rows + (top - corner.y)};
    cell_test test = {scene, bitmap, layer};
    if (bitmap >= GMI_BITMAP_NO_WALL) {
        if (scene->terrain.tables[bitmap - GMI_BITMAP_NO_WALL].walls_as_mapped)
            read_plane(map, gmi_map_open_plane(map, part.z), part);
        else
            read_by_kinds(&test, part);
        if (!(layer & GMI_NO_OVERLAYS)) clear_overlay(scene, GMI_BLOCKERS, part);
    } else if (bitmap >= GMI_BITMAP_NO_ARROW) {
        read_by_kinds(&test, part);
        uint64_t outside = clear_outside ? ~columns_on_map(map, part.x) : 0;
        for (int32_t i = 0; outside && i < height; i++) part.rows[i] |= outside;
    } else if (bitmap >= GMI_BITMAP_NO_FENCE) {
        if (bitmap >= GMI_BITMAP_NO_SHARED_FENCE) part.z = GM_EVERY_LAYER;
        read_fences(map, (bitmap - GMI_BITMAP_NO_FENCE) % GMI_FENCE_WAYS, part);
    } else {
        memset(part.rows, 255, (size_t)height * sizeof *rows);
        if (!(layer & GMI_NO_OVERLAYS))
            clear_overlay(scene, bitmap == GMI_BITMAP_NO_ALLY ? GMI_ALLIES : GMI_STOPS, part);
    }
}

bool gmi_scene_run_is_clear(const gmi_scene *scene, int32_t bitmap, gmi_layer layer,
                            gmi_run cells) {
    for (int32_t x = cells.first; x <= cells.last; x += 64) {
        uint64_t bits = 0;
        gmi_scene_read(scene, bitmap, layer, (gm_cell){x, cells.y}, 1, &bits);
        if (~bits & gmi_bit_span(0, cells.last - x)) return false;
    }
    return true;
}

uint64_t gmi_scene_overlay_row(const gmi_scene *scene, gmi_overlay which, int32_t z,
                               gm_cell first) {
    uint64_t bits = UINT64_MAX;
    clear_overlay(scene, which, (gmi_reading){first.x, first.y, z, 1, &bits});
    return bits;
}
