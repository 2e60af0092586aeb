/* edit.c: changes a map's cells, fences and links, and logs where.
 *
 * Each edit takes all its memory before it changes anything, so a failure leaves the map whole. */
#include "map/map.h"

#include "base/error.h"

#include <stdlib.h>

static gm_status begin_edit(gm_map *map, gm_error *error) {
    if (!map) return GMI_FAIL(error, GM_BAD_INPUT, "the map is NULL");
    if (!map->edits) map->edits = gmi_allocate(&map->allocator, GMI_EDIT_LOG, sizeof(gm_rect));
    return map->edits ? GM_OK : GMI_NO_MEMORY(error);
}

static void log_edit(gm_map *map, gm_rect area) {
    map->edits[map->version++ % GMI_EDIT_LOG] = area;
}

static void set_plane_bit(const gm_map *map, uint64_t *plane, int32_t x, int32_t y, bool value) {
    uint64_t *word = &plane[(size_t)y * map->row_words + (size_t)x / 64];
    *word = (*word & ~((uint64_t)1 << x % 64)) | (uint64_t)value << x % 64;
}

/* The index of an equal kind, else of an unused one, else -1. */
static int32_t find_kind(const gm_map *map, const gmi_kind *kind, int32_t *in_use) {
    int32_t unused = map->kind_limit < GM_MAX_KINDS ? map->kind_limit : -1;
    *in_use = 0;
    for (int32_t i = map->kind_limit - 1; i >= 0; i--) {
        const gmi_kind *other = &map->kinds[i];
        if (!map->counts[i])
            unused = i;
        else if (other->cost == kind->cost && other->arrow == kind->arrow &&
                 other->own_cost == kind->own_cost && !strcmp(other->symbol, kind->symbol))
            return i;
        else
            ++*in_use;
    }
    return unused;
}

/* Chooses the index for `kind`. A plain cost stops taking new kinds while some are still left. */
static gm_status place_kind(gm_map *map, gmi_kind *kind, int32_t *index, gm_error *error) {
    int32_t in_use = 0;
    *index = find_kind(map, kind, &in_use);
    bool is_new = *index < 0 || !map->counts[*index];
    if (is_new && in_use >= GM_MAX_KINDS * 3 / 4 && !kind->symbol[0] && !kind->arrow &&
        kind->cost > 0) {
        *kind = (gmi_kind){.cost = 1, .own_cost = true};
        *index = find_kind(map, kind, &in_use);
    }
    if (*index < 0)
        return GMI_FAIL(error, GM_TOO_LARGE, "the map is at its limit of %d kinds of cell",
                        GM_MAX_KINDS);
    if (kind->own_cost && !map->own_costs)
        map->own_costs = gmi_allocate_zeroed(&map->allocator, gmi_map_index(map, 0, map->height),
                                             sizeof(double));
    return kind->own_cost && !map->own_costs ? GMI_NO_MEMORY(error) : GM_OK;
}

gm_status gm_map_set_cells(gm_map *map, gm_rect area, gm_kind kind, gm_error *error) {
    gmi_kind stored;
    int32_t index = 0;
    gm_status status = begin_edit(map, error);
    if (status == GM_OK) status = gmi_kind_read(kind, &stored, error);
    if (status == GM_OK) status = gmi_map_check_cell(map, area.x, area.y, "the cell", error);
    if (status != GM_OK) return status;
    if (area.width < 0 || area.height < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "a rectangle of %dx%d has a negative size", area.width,
                        area.height);
    if (area.width > map->width - area.x || area.height > map->height - area.y)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the rectangle of %dx%d at %d,%d reaches outside the map, which is %d wide "
                        "and %d high",
                        area.width, area.height, area.x, area.y, map->width, map->height);
    if (!area.width || !area.height) return GM_OK;
    status = place_kind(map, &stored, &index, error);
    if (status != GM_OK) return status;

    map->kinds[index] = stored;
    map->kind_limit = gmi_max(map->kind_limit, index + 1);
    if (stored.own_cost) gmi_spread_add(&map->own_spread, kind.cost);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            size_t cell = gmi_map_index(map, x, y);
            map->counts[map->cells[cell]]--;
            map->cells[cell] = (uint8_t)index;
            if (stored.own_cost) map->own_costs[cell] = kind.cost;
            set_plane_bit(map, map->open, x, y, stored.cost > 0);
        }
    }
    map->counts[index] += (uint32_t)area.width * (uint32_t)area.height;
    log_edit(map, area);
    return GM_OK;
}

static gm_status check_ends(gm_map *map, gm_cell a, gm_cell b, const char *what, gm_error *error) {
    gm_status status = begin_edit(map, error);
    if (status == GM_OK) status = gmi_map_check_cell(map, a.x, a.y, what, error);
    if (status == GM_OK) status = gmi_map_check_cell(map, b.x, b.y, what, error);
    return status;
}

static gm_status set_fence(gm_map *map, gm_fence fence, bool present, gm_error *error) {
    gm_status status = check_ends(map, fence.a, fence.b, "the fence's cell", error);
    if (status != GM_OK) return status;
    if (abs(fence.a.x - fence.b.x) + abs(fence.a.y - fence.b.y) != 1)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the fence %d,%d:%d,%d is between cells that are not neighbours, side by "
                        "side",
                        fence.a.x, fence.a.y, fence.b.x, fence.b.y);
    for (int side = 0; side < 2; side++) {
        if (!map->fences[side])
            map->fences[side] = gmi_allocate_zeroed(
                &map->allocator, map->row_words * (size_t)map->height, sizeof(uint64_t));
        if (!map->fences[side]) return GMI_NO_MEMORY(error);
    }
    int32_t x = gmi_min(fence.a.x, fence.b.x);
    int32_t y = gmi_min(fence.a.y, fence.b.y);
    uint64_t *plane = map->fences[fence.a.x == fence.b.x];
    if ((plane[(size_t)y * map->row_words + (size_t)x / 64] >> x % 64 & 1) == present) return GM_OK;
    set_plane_bit(map, plane, x, y, present);
    map->fence_count = present ? map->fence_count + 1 : map->fence_count - 1;
    log_edit(map, (gm_rect){x, y, 1, 1});
    return GM_OK;
}

gm_status gm_map_add_fence(gm_map *map, gm_fence fence, gm_error *error) {
    return set_fence(map, fence, true, error);
}

gm_status gm_map_remove_fence(gm_map *map, gm_fence fence, gm_error *error) {
    return set_fence(map, fence, false, error);
}

size_t gm_map_fences(const gm_map *map, gm_fence *fences, size_t capacity) {
    if (!map || !map->fence_count) return 0;
    size_t count = 0;
    for (size_t word = 0; fences && word < map->row_words * (size_t)map->height; word++) {
        for (int side = 0; side < 2; side++) {
            for (uint64_t bits = map->fences[side][word]; bits && count < capacity;
                 bits &= bits - 1) {
                gm_cell cell = {(int32_t)(word % map->row_words) * 64 + gmi_lowest_bit(bits),
                                (int32_t)(word / map->row_words)};
                fences[count++] = (gm_fence){cell, {cell.x + 1 - side, cell.y + side}};
            }
        }
    }
    return map->fence_count;
}

/* No mask depends on a link, so its edit has no area. */
static void log_link_edit(gm_map *map) {
    map->link_version++;
    log_edit(map, (gm_rect){0, 0, 0, 0});
}

gm_status gm_map_add_link(gm_map *map, gm_link link, gm_error *error) {
    gm_status status = check_ends(map, link.from, link.to, "the link's end", error);
    if (status != GM_OK) return status;
    if (!(link.cost >= 0 && link.cost <= GM_MAX_COST))
        return GMI_FAIL(error, link.cost > 0 ? GM_TOO_LARGE : GM_BAD_INPUT,
                        "the cost of the link %d,%d:%d,%d is %s", link.from.x, link.from.y,
                        link.to.x, link.to.y,
                        link.cost > 0   ? "over the limit of 1e15"
                        : link.cost < 0 ? "negative"
                                        : "NaN");
    if (!GMI_PUSH(&map->allocator, map->links, link)) return GMI_NO_MEMORY(error);
    log_link_edit(map);
    return GM_OK;
}

gm_status gm_map_remove_links(gm_map *map, gm_cell from, gm_cell to, gm_error *error) {
    gm_status status = check_ends(map, from, to, "the link's end", error);
    if (status != GM_OK) return status;
    size_t kept = 0;
    for (size_t i = 0; i < map->links.count; i++) {
        gm_link link = map->links.items[i];
        if (link.from.x != from.x || link.from.y != from.y || link.to.x != to.x ||
            link.to.y != to.y)
            map->links.items[kept++] = link;
    }
    if (kept != map->links.count) log_link_edit(map);
    map->links.count = kept;
    return GM_OK;
}

size_t gm_map_links(const gm_map *map, gm_link *links, size_t capacity) {
    if (!map) return 0;
    for (size_t i = 0; links && i < capacity && i < map->links.count; i++)
        links[i] = map->links.items[i];
    return map->links.count;
}
