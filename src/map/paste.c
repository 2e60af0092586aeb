/* paste.c: changes a map's cells and heights. */
#include "base/error.h"
#include "map/draft.h"
#include "map/inflate.h"

#include <math.h>

static gm_status check_area(const gm_map *map, gm_rect area, gm_error *error) {
    gm_status status = gmi_map_check_cell(map, area.x, area.y, "the cell", error);
    if (status != GM_OK) return status;
    if (area.width < 0 || area.height < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "a rectangle of " GMI_SIZE " has a negative size",
                        area.width, area.height);
    if (area.width > map->width - area.x || area.height > map->height - area.y)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the rectangle of " GMI_SIZE " at " GMI_CELL
                        " reaches outside the map, which is %d wide "
                        "and %d high",
                        area.width, area.height, area.x, area.y, map->width, map->height);
    return GM_OK;
}

static gm_status check_patch(const gm_map *map, const gm_patch *patch, gm_error *error) {
    gm_status status = check_area(map, patch->area, error);
    if (status == GM_OK) status = gmi_map_check_layer(map, patch->layer, "the patch", error);
    if (status != GM_OK) return status;
    if (!patch->area.width && !patch->area.height &&
        (patch->cells || patch->costs || patch->heights || patch->mask))
        return GMI_FAIL(error, GM_BAD_INPUT, "the patch has arrays, but no area");
    if (patch->costs && (patch->kind_count || patch->cells))
        return GMI_FAIL(error, GM_BAD_INPUT, "a patch has costs or kinds, but not both");
    if ((patch->kind_count || patch->cells) && (!patch->kinds || !patch->kind_count))
        return GMI_FAIL(error, GM_BAD_INPUT, "the patch's kinds are missing");
    if (patch->kind_count > GM_MAX_KINDS)
        return GMI_FAIL(error, GM_TOO_LARGE, "%zu kinds are over the limit of %d",
                        patch->kind_count, GM_MAX_KINDS);
    for (int32_t y = 0; patch->heights && y < patch->area.height; y++) {
        for (int32_t x = 0; x < patch->area.width; x++) {
            ptrdiff_t at = y * patch->stride + x;
            if ((patch->mask && !patch->mask[at]) || fabs(patch->heights[at]) <= GM_MAX_COST)
                continue;
            return GMI_FAIL(error, GM_BAD_INPUT,
                            "cell " GMI_CELL ": a height must be a number within 1e15 of 0",
                            patch->area.x + x, patch->area.y + y);
        }
    }
    return GM_OK;
}

/* A patch's kinds, each checked when it is first met. */
typedef struct patch_kinds {
    bool is_read[GM_MAX_KINDS];
    gmi_kind kinds[GM_MAX_KINDS];
} patch_kinds;

static gm_status read_patch_cell(const gm_patch *patch, ptrdiff_t at, patch_kinds *known,
                                 const gmi_kind **kind, gm_error *error) {
    uint8_t index = patch->cells ? patch->cells[at] : 0;
    *kind = &known->kinds[index];
    if (patch->costs)
        return gmi_kind_read((gm_kind){.cost = patch->costs[at]}, known->kinds, error);
    if (known->is_read[index]) return GM_OK;
    if (index >= patch->kind_count)
        return GMI_FAIL(error, GM_BAD_INPUT, "kind %d is not among the %zu given", index,
                        patch->kind_count);
    known->is_read[index] = true;
    return gmi_kind_read(patch->kinds[index], &known->kinds[index], error);
}

static gm_status draft_patch_cell(gmi_cell_draft *draft, const gm_patch *patch, ptrdiff_t at,
                                  size_t cell, patch_kinds *known, gm_error *error) {
    const gmi_kind *old = &draft->map->kinds[draft->map->cells[cell]];
    if ((patch->mask && !patch->mask[at]) || (patch->spare_walls && old->cost == GM_WALL))
        return gmi_draft_add(draft, old, gmi_map_cost(draft->map, cell), error);
    const gmi_kind *kind = NULL;
    gm_status status = read_patch_cell(patch, at, known, &kind, error);
    if (status != GM_OK) return status;
    return gmi_draft_add(draft, patch->keep_symbols ? old : kind, kind->cost, error);
}

static gm_status draft_patch(gmi_cell_draft *draft, const void *context, gm_error *error) {
    const gm_patch *patch = context;
    patch_kinds known;
    memset(known.is_read, 0, sizeof known.is_read);
    gm_rect area = patch->area;
    bool is_uniform = !patch->mask && !patch->cells && !patch->costs && !patch->spare_walls &&
                      !patch->keep_symbols;
    for (int32_t z = draft->layers.first; z < draft->layers.end; z++) {
        for (int32_t y = 0; y < area.height; y++) {
            size_t first = gmi_map_index_in(draft->map, area.x, area.y + y, z);
            for (int32_t x = 0; x < area.width; x++) {
                gm_status status = draft_patch_cell(draft, patch, y * patch->stride + x,
                                                    first + (size_t)x, &known, error);
                if (status != GM_OK && (patch->cells || patch->costs) && status != GM_NO_MEMORY)
                    return gmi_blame_cell((gm_cell){area.x + x, area.y + y}, status, error);
                if (status != GM_OK) return status;
                if (!is_uniform) continue;
                gmi_draft_repeat(draft, draft->count - 1);
                return GM_OK;
            }
        }
    }
    return GM_OK;
}

/* On an inflated map the patch goes to the plain cells, and *changed grows by the radius. */
static gm_status paste_cells(gm_map *map, const gm_patch *patch, gm_rect *changed,
                             gm_error *error) {
    gmi_layer_range layers = gmi_layers_of(map, patch->layer);
    gmi_cell_draft *draft = NULL;
    gm_status status = gmi_redraw(map->inflation ? map->inflation->plain : map, patch->area, layers,
                                  draft_patch, patch, &draft, error);
    if (status == GM_OK && map->inflation) {
        status = gmi_inflate_near(map, map->inflation, changed, layers, error);
        if (status != GM_OK) gmi_draft_swap(draft);
    }
    gmi_draft_free(draft);
    return status;
}

/* Most heights tell a spread nothing new, and that is quicker to see than to add them. */
static bool spread_has(const gmi_spread *spread, double size) {
    if (size < spread->least || size > spread->most) return size == 0;
    return spread->inexact || (spread->factor == 1000 && (double)(int64_t)size == size);
}

static void paste_heights(gm_map *map, const gm_patch *patch) {
    gmi_spread spread = map->height_spread;
    gmi_layer_range layers = gmi_layers_of(map, patch->layer);
    for (int32_t z = layers.first; z < layers.end; z++) {
        for (int32_t y = 0; y < patch->area.height; y++) {
            double *row = map->heights + gmi_map_index_in(map, patch->area.x, patch->area.y + y, z);
            for (int32_t x = 0; x < patch->area.width; x++) {
                ptrdiff_t at = y * patch->stride + x;
                if (patch->mask && !patch->mask[at]) continue;
                row[x] = patch->heights[at];
                if (!spread_has(&spread, fabs(row[x]))) gmi_spread_add(&spread, fabs(row[x]));
            }
        }
    }
    map->height_spread = spread;
}

gm_status gm_map_paste(gm_map *map, const gm_patch *patch, gm_error *error) {
    gm_patch own = gm_patch_defaults();
    gm_status status = gmi_begin_edit(map, error);
    if (status == GM_OK) status = gmi_read_sized(&own, sizeof own, patch, "gm_patch", error);
    if (!own.stride) own.stride = own.area.width;
    if (status == GM_OK) status = check_patch(map, &own, error);
    bool has_cells = own.kind_count || own.costs;
    if (status != GM_OK || !own.area.width || !own.area.height || !(has_cells || own.heights))
        return status;

    double *new_heights = NULL;
    if (own.heights && !map->heights) {
        new_heights = gmi_allocate_zeroed(&map->allocator, gmi_map_cell_count(map), sizeof(double));
        if (!new_heights) return GMI_NO_MEMORY(error);
    }
    gm_rect changed = own.area;
    if (has_cells) status = paste_cells(map, &own, &changed, error);
    if (status != GM_OK) {
        gmi_release(&map->allocator, new_heights);
        return status;
    }
    if (new_heights) map->heights = new_heights;
    if (own.heights) paste_heights(map, &own);
    gmi_log_edit(map, changed, (gmi_edit_note){.kind = GMI_EDIT_CELLS, .layer = own.layer});
    return GM_OK;
}

/* The commonest edit, a few cells becoming a kind that the map has, needs no draft. */
static bool set_known_kind(gm_map *map, gm_rect area, const gmi_kind *kind) {
    int32_t index = 0;
    for (; index < map->kind_limit; index++) {
        const gmi_kind *other = &map->kinds[index];
        if (map->counts[index] && !other->own_cost && other->cost == kind->cost &&
            other->arrow == kind->arrow && !strcmp(other->symbol, kind->symbol))
            break;
    }
    if (index == map->kind_limit || map->inflation || map->layers > 1) return false;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            uint8_t *cell = &map->cells[gmi_map_index(map, x, y)];
            map->counts[*cell]--;
            *cell = (uint8_t)index;
            gmi_set_plane_bit(map, map->open, x, y, kind->cost != GM_WALL);
        }
    }
    map->counts[index] += (uint32_t)area.width * (uint32_t)area.height;
    gmi_log_edit(map, area, (gmi_edit_note){.kind = GMI_EDIT_CELLS, .layer = GM_EVERY_LAYER});
    return true;
}

gm_status gm_map_set_cells(gm_map *map, gm_rect area, gm_kind kind, gm_error *error) {
    gmi_kind stored;
    gm_status status = gmi_begin_edit(map, error);
    if (status == GM_OK) status = gmi_kind_read(kind, &stored, error);
    if (status == GM_OK) status = check_area(map, area, error);
    if (status != GM_OK || !area.width || !area.height || set_known_kind(map, area, &stored))
        return status;
    gm_patch patch = gm_patch_defaults();
    patch.area = area;
    patch.kinds = &kind;
    patch.kind_count = 1;
    return gm_map_paste(map, &patch, error);
}
