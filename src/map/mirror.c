#include "map/mirror.h"

#include "map/edit.h"

void gmi_mirror_release(gmi_mirror *mirror) {
    gm_map_free(mirror->map);
    *mirror = (gmi_mirror){0};
}

/* A plane that the source gained held zeros, but for what its logged edits wrote. */
static bool match_planes(gm_map *copy, const gm_map *source) {
    size_t cells = gmi_map_cell_count(source);
    if (source->own_costs && !copy->own_costs)
        copy->own_costs = gmi_allocate_zeroed(&copy->allocator, cells, sizeof(double));
    if (source->heights && !copy->heights)
        copy->heights = gmi_allocate_zeroed(&copy->allocator, cells, sizeof(double));
    return (!source->own_costs || copy->own_costs) && (!source->heights || copy->heights) &&
           (!source->fences[1] || gmi_make_fence_planes(copy)) &&
           gmi_begin_edit(copy, NULL) == GM_OK;
}

static void mirror_row(gm_map *copy, const gm_map *source, int32_t x, int32_t width, int32_t y,
                       int32_t layer) {
    size_t first = gmi_map_index_in(source, x, y, layer);
    size_t count = (size_t)width;
    memcpy(copy->cells + first, source->cells + first, count);
    if (source->own_costs)
        memcpy(copy->own_costs + first, source->own_costs + first, count * sizeof(double));
    if (source->heights)
        memcpy(copy->heights + first, source->heights + first, count * sizeof(double));

    size_t word = (size_t)y * source->row_words + (size_t)x / 64;
    size_t bytes = (size_t)((x + width - 1) / 64 - x / 64 + 1) * sizeof(uint64_t);
    size_t in_layer = (size_t)layer * gmi_map_layer_words(source) + word;
    memcpy(copy->open + in_layer, source->open + in_layer, bytes);
    for (int side = 0; source->fences[0] && source->fences[1] && side < 2; side++) {
        memcpy(copy->fences[side] + in_layer, source->fences[side] + in_layer, bytes);
        memcpy(gmi_map_fence_plane(copy, side, GM_EVERY_LAYER) + word,
               gmi_map_fence_plane(source, side, GM_EVERY_LAYER) + word, bytes);
    }
}

/* Goes over the edits since `version`, and copies them if `copy` is given. Returns their cells. */
static uint64_t mirror_edits(gm_map *copy, const gm_map *source, uint64_t version) {
    uint64_t cells = 0;
    for (; version < source->version; version++) {
        gm_rect area = source->edits[version % GMI_EDIT_LOG];
        gmi_layer_range layers =
            gmi_layers_of(source, source->edit_notes[version % GMI_EDIT_LOG].layer);
        cells += (uint64_t)area.width * (uint64_t)(area.height * (layers.end - layers.first));
        for (int32_t z = layers.first; copy && area.height && z < layers.end; z++)
            for (int32_t y = area.y; y < area.y + area.height; y++)
                mirror_row(copy, source, area.x, area.width, y, z);
    }
    return cells;
}

static bool mirror_links(gm_map *copy, const gm_map *source) {
    size_t count = source->links.count;
    size_t known = copy->link_removals == source->link_removals ? copy->links.count : 0;
    if (!GMI_RESERVE(&copy->allocator, copy->links, count) ||
        !GMI_RESERVE(&copy->allocator, copy->link_layers, count))
        return false;
    for (size_t i = known; i < count; i++) {
        copy->links.items[i] = source->links.items[i];
        copy->link_layers.items[i] = source->link_layers.items[i];
    }
    copy->links.count = copy->link_layers.count = count;
    copy->link_version = source->link_version;
    copy->link_removals = source->link_removals;
    return true;
}

static void mirror_tables(gm_map *copy, const gm_map *source) {
    if (source->version - copy->version > GMI_EDIT_LOG)
        copy->version = source->version - GMI_EDIT_LOG;
    while (copy->version < source->version)
        gmi_log_edit(copy, source->edits[copy->version % GMI_EDIT_LOG],
                     source->edit_notes[copy->version % GMI_EDIT_LOG]);
    copy->wraps = source->wraps;
    copy->own_spread = source->own_spread;
    copy->height_spread = source->height_spread;
    copy->fence_count = source->fence_count;
    copy->kind_limit = source->kind_limit;
    memcpy(copy->counts, source->counts, sizeof copy->counts);
    memcpy(copy->kinds, source->kinds, (size_t)source->kind_limit * sizeof *source->kinds);
}

gm_status gmi_mirror_update(gmi_mirror *mirror, const gm_map *source, size_t budget,
                            const gm_allocator *allocator) {
    if (!mirror->map) {
        mirror->map = gmi_map_allocate(source->width, source->height, source->layers, allocator);
        mirror->version = source->version;
    }
    gm_map *copy = mirror->map;
    if (!copy || !match_planes(copy, source)) return GM_NO_MEMORY;

    int32_t rows = source->height * source->layers;
    uint64_t slice = (budget < GM_MAX_CELLS ? (uint64_t)budget + 1 : GM_MAX_CELLS)
                     << mirror->restarts;
    if (source->version - mirror->version <= GMI_EDIT_LOG &&
        mirror_edits(NULL, source, mirror->version) <= slice) {
        mirror_edits(copy, source, mirror->version);
    } else {
        mirror->restarts += mirror->rows < rows;
        mirror->rows = 0;
    }
    mirror->version = source->version;
    for (uint64_t done = 0; mirror->rows < rows; mirror->rows++, done += (uint64_t)source->width) {
        if (done >= slice) return GM_PAUSED;
        mirror_row(copy, source, 0, source->width, mirror->rows % source->height,
                   mirror->rows / source->height);
    }
    if (!mirror_links(copy, source)) return GM_NO_MEMORY;
    mirror_tables(copy, source);
    mirror->restarts = 0;
    return GM_OK;
}
