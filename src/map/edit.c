/* edit.c: the log of edits, and a map's fences and links. */
#include "map/edit.h"

#include "base/error.h"

#include <stdlib.h>

gm_status gmi_begin_edit(gm_map *map, gm_error *error) {
    if (!map) return GMI_FAIL(error, GM_BAD_INPUT, "the map is NULL");
    if (!map->edits) map->edits = gmi_allocate(&map->allocator, GMI_EDIT_LOG, sizeof(gm_rect));
    if (!map->edit_notes)
        map->edit_notes = gmi_allocate(&map->allocator, GMI_EDIT_LOG, sizeof(gmi_edit_note));
    return map->edits && map->edit_notes ? GM_OK : GMI_NO_MEMORY(error);
}

void gmi_log_edit(gm_map *map, gm_rect area, gmi_edit_note note) {
    map->edits[map->version % GMI_EDIT_LOG] = area;
    map->edit_notes[map->version++ % GMI_EDIT_LOG] = note;
}

static gm_status check_cell_pair(gm_map *map, gm_cell a, gm_cell b, const char *what,
                                 gm_error *error) {
    gm_status status = gmi_begin_edit(map, error);
    if (status == GM_OK) status = gmi_map_check_cell(map, a.x, a.y, what, error);
    if (status == GM_OK) status = gmi_map_check_cell(map, b.x, b.y, what, error);
    return status;
}

bool gmi_make_fence_planes(gm_map *map) {
    size_t words = gmi_map_layer_words(map) * (size_t)gmi_map_fence_planes(map);
    for (int side = 0; side < 2; side++)
        if (!map->fences[side])
            map->fences[side] = gmi_allocate_zeroed(&map->allocator, words, sizeof(uint64_t));
    return map->fences[0] && map->fences[1];
}

static int32_t layers_with_fence(const gm_map *map, int side, gm_cell cell) {
    size_t word = (size_t)cell.y * map->row_words + (size_t)cell.x / 64;
    int32_t count = 0;
    for (int32_t layer = 0; layer < map->layers; layer++)
        count += (int32_t)(gmi_map_fence_plane(map, side, layer)[word] >> cell.x % 64 & 1);
    return count;
}

static gm_status set_fence(gm_map *map, gm_fence fence, int32_t layer, bool present,
                           gm_error *error) {
    gm_status status = check_cell_pair(map, fence.a, fence.b, "the fence's cell", error);
    if (status == GM_OK) status = gmi_map_check_layer(map, layer, "the fence", error);
    if (status != GM_OK) return status;
    if (abs(fence.a.x - fence.b.x) + abs(fence.a.y - fence.b.y) != 1)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the fence " GMI_CELL ":" GMI_CELL
                        " is between cells that are not neighbours, side by "
                        "side",
                        fence.a.x, fence.a.y, fence.b.x, fence.b.y);
    if (!gmi_make_fence_planes(map)) return GMI_NO_MEMORY(error);

    gm_cell cell = {gmi_min(fence.a.x, fence.b.x), gmi_min(fence.a.y, fence.b.y)};
    int side = fence.a.x == fence.b.x;
    int32_t before = layers_with_fence(map, side, cell);
    gmi_layer_range layers = gmi_layers_of(map, layer);
    for (int32_t z = layers.first; z < layers.end; z++)
        gmi_set_plane_bit(map, gmi_map_fence_plane(map, side, z), cell.x, cell.y, present);
    int32_t after = layers_with_fence(map, side, cell);
    if (after == before) return GM_OK;

    bool was_shared = before == map->layers;
    bool is_shared = after == map->layers;
    gmi_set_plane_bit(map, gmi_map_fence_plane(map, side, GM_EVERY_LAYER), cell.x, cell.y,
                      is_shared);
    map->fence_count += is_shared ? 1 : (size_t)after;
    map->fence_count -= was_shared ? 1 : (size_t)before;
    /* A fence that comes to be in all layers, or ceases to, changes the steps between any two. */
    gmi_log_edit(map, (gm_rect){cell.x, cell.y, 1, 1},
                 (gmi_edit_note){.kind = GMI_EDIT_FENCE,
                                 .layer = was_shared || is_shared ? GM_EVERY_LAYER : layer});
    return GM_OK;
}

gm_status gm_map_add_fence_in(gm_map *map, gm_fence fence, int32_t layer, gm_error *error) {
    return set_fence(map, fence, layer, true, error);
}

gm_status gm_map_remove_fence_in(gm_map *map, gm_fence fence, int32_t layer, gm_error *error) {
    return set_fence(map, fence, layer, false, error);
}

gm_status gm_map_add_fence(gm_map *map, gm_fence fence, gm_error *error) {
    return set_fence(map, fence, GM_EVERY_LAYER, true, error);
}

gm_status gm_map_remove_fence(gm_map *map, gm_fence fence, gm_error *error) {
    return set_fence(map, fence, GM_EVERY_LAYER, false, error);
}

/* Those in every layer come first, then the others layer by layer. */
static size_t list_fences(const gm_map *map, gm_fence *fences, int32_t *layers, size_t capacity) {
    if (!map || !map->fence_count) return 0;
    size_t wanted = !fences && !layers            ? 0
                    : capacity < map->fence_count ? capacity
                                                  : map->fence_count;
    size_t count = 0;
    for (int32_t layer = GM_EVERY_LAYER; count < wanted; layer++) {
        for (size_t at = 0; at < 2 * gmi_map_layer_words(map); at++) {
            int side = (int)(at % 2);
            size_t word = at / 2;
            uint64_t bits = gmi_map_fence_plane(map, side, layer)[word];
            if (layer >= 0) bits &= ~gmi_map_fence_plane(map, side, GM_EVERY_LAYER)[word];
            for (; bits && count < wanted; bits &= bits - 1, count++) {
                gm_cell cell = {(int32_t)(word % map->row_words) * 64 + gmi_lowest_bit(bits),
                                (int32_t)(word / map->row_words)};
                if (fences) fences[count] = (gm_fence){cell, {cell.x + 1 - side, cell.y + side}};
                if (layers) layers[count] = layer;
            }
        }
    }
    return map->fence_count;
}

size_t gm_map_fences(const gm_map *map, gm_fence *fences, size_t capacity) {
    return list_fences(map, fences, NULL, capacity);
}

size_t gm_map_fence_layers(const gm_map *map, int32_t *layers, size_t capacity) {
    return list_fences(map, NULL, layers, capacity);
}

static gm_status check_link(gm_map *map, gm_cell from, gm_cell to, gmi_link_layers *layers,
                            gm_error *error) {
    gm_status status = check_cell_pair(map, from, to, "the link's end", error);
    if (status == GM_OK) status = gmi_map_check_layer(map, layers->from, "the link's start", error);
    if (status == GM_OK) status = gmi_map_check_layer(map, layers->to, "the link's end", error);
    if (status != GM_OK) return status;
    if ((layers->from == GM_EVERY_LAYER) != (layers->to == GM_EVERY_LAYER))
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the link " GMI_CELL ":" GMI_CELL
                        " has a layer at one end only: give both or neither",
                        from.x, from.y, to.x, to.y);
    if (map->layers == 1) *layers = (gmi_link_layers){GM_EVERY_LAYER, GM_EVERY_LAYER};
    return GM_OK;
}

/* No mask depends on a link, so its edit has no area. */
static void log_link_edit(gm_map *map, gmi_edit_note note) {
    map->link_version++;
    gmi_log_edit(map, (gm_rect){0, 0, 0, 0}, note);
}

gm_status gm_map_add_link_in(gm_map *map, gm_link link, int32_t from_layer, int32_t to_layer,
                             gm_error *error) {
    gmi_link_layers layers = {from_layer, to_layer};
    gm_status status = check_link(map, link.from, link.to, &layers, error);
    if (status != GM_OK) return status;
    if (!(link.cost >= 0 && link.cost <= GM_MAX_COST))
        return GMI_FAIL(error, link.cost > 0 ? GM_TOO_LARGE : GM_BAD_INPUT,
                        "the cost of the link " GMI_CELL ":" GMI_CELL " is %s", link.from.x,
                        link.from.y, link.to.x, link.to.y,
                        link.cost > 0   ? "over the limit of 1e15"
                        : link.cost < 0 ? "negative"
                                        : "NaN");
    if (!GMI_RESERVE(&map->allocator, map->link_layers, map->links.count + 1) ||
        !GMI_PUSH(&map->allocator, map->links, link))
        return GMI_NO_MEMORY(error);
    map->link_layers.items[map->link_layers.count++] = layers;
    log_link_edit(map, (gmi_edit_note){GMI_EDIT_ADD_LINK, layers.from, link.from, link.to});
    return GM_OK;
}

gm_status gm_map_remove_links_in(gm_map *map, gm_cell from, gm_cell to, int32_t from_layer,
                                 int32_t to_layer, gm_error *error) {
    gmi_link_layers wanted = {from_layer, to_layer};
    gm_status status = check_link(map, from, to, &wanted, error);
    if (status != GM_OK) return status;
    size_t kept = 0;
    for (size_t i = 0; i < map->links.count; i++) {
        gm_link link = map->links.items[i];
        gmi_link_layers layers = map->link_layers.items[i];
        if (link.from.x == from.x && link.from.y == from.y && link.to.x == to.x &&
            link.to.y == to.y &&
            (wanted.from == GM_EVERY_LAYER ||
             (layers.from == wanted.from && layers.to == wanted.to)))
            continue;
        map->links.items[kept] = link;
        map->link_layers.items[kept++] = layers;
    }
    if (kept == map->links.count) return GM_OK;
    map->links.count = map->link_layers.count = kept;
    map->link_removals++;
    log_link_edit(map, (gmi_edit_note){GMI_EDIT_REMOVE_LINKS, wanted.from, from, to});
    return GM_OK;
}

gm_status gm_map_add_link(gm_map *map, gm_link link, gm_error *error) {
    return gm_map_add_link_in(map, link, GM_EVERY_LAYER, GM_EVERY_LAYER, error);
}

gm_status gm_map_remove_links(gm_map *map, gm_cell from, gm_cell to, gm_error *error) {
    return gm_map_remove_links_in(map, from, to, GM_EVERY_LAYER, GM_EVERY_LAYER, error);
}

size_t gm_map_links(const gm_map *map, gm_link *links, size_t capacity) {
    if (!map) return 0;
    for (size_t i = 0; links && i < capacity && i < map->links.count; i++)
        links[i] = map->links.items[i];
    return map->links.count;
}

size_t gm_map_link_layers(const gm_map *map, int32_t (*layers)[2], size_t capacity) {
    if (!map) return 0;
    for (size_t i = 0; layers && i < capacity && i < map->links.count; i++) {
        layers[i][0] = map->link_layers.items[i].from;
        layers[i][1] = map->link_layers.items[i].to;
    }
    return map->links.count;
}
