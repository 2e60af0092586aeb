/* layers.c: stacks maps into one with layers. */
#include "base/error.h"
#include "map/draft.h"

static gm_status count_layers(const gm_map *const *parts, size_t count, int32_t *layers,
                              gm_error *error) {
    if (!parts || !count) return GMI_FAIL(error, GM_BAD_INPUT, "a map needs at least one layer");
    for (size_t i = 0; i < count; i++) {
        if (!parts[i]) return GMI_FAIL(error, GM_BAD_INPUT, "layer %d is NULL", *layers);
        if (parts[i]->width != parts[0]->width || parts[i]->height != parts[0]->height)
            return GMI_FAIL(error, GM_BAD_INPUT,
                            "layer %d is " GMI_SIZE ", but layer 0 is " GMI_SIZE, *layers,
                            parts[i]->width, parts[i]->height, parts[0]->width, parts[0]->height);
        *layers += parts[i]->layers;
        if (*layers > GM_MAX_LAYERS)
            return GMI_FAIL(error, GM_TOO_LARGE, "the map is over the limit of %d layers",
                            GM_MAX_LAYERS);
    }
    if ((int64_t)parts[0]->width * parts[0]->height * *layers > GM_MAX_CELLS)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "%d layers of " GMI_SIZE " are over the limit of %d cells", *layers,
                        parts[0]->width, parts[0]->height, GM_MAX_CELLS);
    return GM_OK;
}

static gm_status stack_cells(gmi_cell_draft *draft, const void *context, gm_error *error) {
    const gm_map *const *parts = context;
    gm_status status = GM_OK;
    for (size_t i = 0; status == GM_OK && draft->filled < draft->count; i++) {
        const gm_map *part = parts[i];
        size_t cells = gmi_map_cell_count(part);
        for (size_t at = 0, end = 0; status == GM_OK && at < cells; at = end) {
            const gmi_kind *kind = &part->kinds[part->cells[at]];
            end = at + 1;
            while (!kind->own_cost && end < cells && part->cells[end] == part->cells[at]) end++;
            status = gmi_draft_add(draft, kind, gmi_map_cost(part, at), error);
            if (status == GM_OK) gmi_draft_repeat(draft, end - at - 1);
        }
    }

    return status;
}

static bool stack_heights(gm_map *map, const gm_map *part, int32_t first) {
    if (!part->heights) return true;
    if (!map->heights)
        map->heights =
            gmi_allocate_zeroed(&map->allocator, gmi_map_cell_count(map), sizeof(double));
    if (!map->heights) return false;
    memcpy(map->heights + gmi_map_index_in(map, 0, 0, first), part->heights,
           gmi_map_cell_count(part) * sizeof(double));
    gmi_spread_merge(&map->height_spread, &part->height_spread);
    return true;
}

static bool stack_fences(gm_map *map, const gm_map *part, int32_t first) {
    if (!part->fence_count) return true;
    if (!gmi_make_fence_planes(map)) return false;
    for (int side = 0; side < 2; side++)
        memcpy(gmi_map_fence_plane(map, side, first), part->fences[side],
               gmi_map_layer_words(part) * (size_t)part->layers * sizeof(uint64_t));
    return true;
}

/* Finds the fences that are in every layer, and counts all. */
static void share_fences(gm_map *map) {
    for (int side = 0; side < 2 && map->fences[side]; side++) {
        for (size_t word = 0; word < gmi_map_layer_words(map); word++) {
            uint64_t shared = UINT64_MAX;
            for (int32_t z = 0; z < map->layers; z++) {
                uint64_t bits = gmi_map_fence_plane(map, side, z)[word];
                shared &= bits;
                map->fence_count += (size_t)gmi_count_bits(bits);
            }
            gmi_map_fence_plane(map, side, GM_EVERY_LAYER)[word] = shared;
            map->fence_count -= (size_t)gmi_count_bits(shared) * (size_t)(map->layers - 1);
        }
    }
}

static bool stack_link(gm_map *map, gm_link link, int32_t from, int32_t to) {
    return GMI_PUSH(&map->allocator, map->links, link) &&
           GMI_PUSH(&map->allocator, map->link_layers, (gmi_link_layers){from, to});
}

static bool stack_links(gm_map *map, const gm_map *part, int32_t first) {
    bool kept = true;
    for (size_t i = 0; kept && i < part->links.count; i++) {
        gm_link link = part->links.items[i];
        gmi_link_layers ends = part->link_layers.items[i];
        if (ends.from != GM_EVERY_LAYER || part->layers == map->layers)
            kept = stack_link(map, link, first + ends.from, first + ends.to);
        else
            for (int32_t z = first; kept && z < first + part->layers; z++)
                kept = stack_link(map, link, z, z);
    }
    return kept;
}

gm_status gm_map_from_layers(const gm_map *const *layers, size_t count, bool wrap,
                             const gm_allocator *allocator, gm_map **map, gm_error *error) {
    if (!map) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the map is NULL");
    *map = NULL;
    int32_t total = 0;
    gm_status status = count_layers(layers, count, &total, error);
    if (status != GM_OK) return status;
    gm_allocator chosen = gmi_allocator_or_default(allocator);
    gm_map *made = gmi_map_allocate(layers[0]->width, layers[0]->height, total, &chosen);
    if (!made) return GMI_NO_MEMORY(error);
    made->wraps = wrap;
    status = gmi_redraw(made, (gm_rect){0, 0, made->width, made->height},
                        gmi_layers_of(made, GM_EVERY_LAYER), stack_cells, layers, NULL, error);
    int32_t first = 0;
    for (size_t i = 0; status == GM_OK && i < count; first += layers[i++]->layers)
        if (!stack_heights(made, layers[i], first) || !stack_fences(made, layers[i], first) ||
            !stack_links(made, layers[i], first))
            status = GMI_NO_MEMORY(error);
    if (status != GM_OK) {
        gm_map_free(made);
        return status;
    }
    share_fences(made);
    *map = made;
    return GM_OK;
}
