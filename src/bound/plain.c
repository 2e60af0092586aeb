/* plain.c: finds how much of a map is plain, and whether an area is. */
#include "bound/plain.h"

#include <math.h>

/* With more than one exception in so many cells, most plans of some length meet one. */
enum { CELLS_TO_AN_EXCEPTION = 8 };

static bool is_exception(const gmi_plain *plain, const gmi_kind *kind) {
    return kind->own_cost || (kind->cost != GM_WALL && (kind->arrow || kind->cost != plain->cost));
}

void gmi_plain_survey(gmi_plain *plain, const gm_map *map) {
    if (plain->is_known && plain->version == map->version) return;
    *plain = (gmi_plain){.is_known = true, .version = map->version, .cost = INFINITY};
    for (int32_t i = 0; i < map->kind_limit; i++) {
        if (!map->counts[i]) continue;
        double cost = map->kinds[i].own_cost ? map->own_spread.least : map->kinds[i].cost;
        if (cost != GM_WALL && cost < plain->cost) plain->cost = cost;
    }
    uint64_t exceptions = map->fence_count;
    uint64_t ordinary = 0;
    for (int32_t i = 0; i < map->kind_limit; i++) {
        if (!map->counts[i]) continue;
        if (is_exception(plain, &map->kinds[i]))
            exceptions += map->counts[i];
        else if (map->kinds[i].cost != GM_WALL)
            ordinary += map->counts[i];
    }
    plain->everywhere = !exceptions;
    plain->mostly = exceptions * CELLS_TO_AN_EXCEPTION <= ordinary;
}

static bool has_fence(const gm_map *map, int32_t first, int32_t last, int32_t y) {
    for (int32_t word = first / 64; map->fence_count && word <= last / 64; word++) {
        size_t at = (size_t)y * map->row_words + (size_t)word;
        uint64_t fences = gmi_map_fence_plane(map, 0, 0)[at] | gmi_map_fence_plane(map, 1, 0)[at];
        if (fences & gmi_bit_span(first - 64 * word, last - 64 * word)) return true;
    }
    return false;
}

bool gmi_plain_covers(const gmi_plain *plain, const gm_map *map, gm_rect area) {
    int32_t first = gmi_max(area.x, 0);
    int32_t last = gmi_min(area.x + area.width, map->width) - 1;
    int32_t end = gmi_min(area.y + area.height, map->height);
    int known = -1; /* the last kind that was no exception */
    for (int32_t y = gmi_max(area.y, 0); y < end && first <= last; y++) {
        const uint8_t *cells = map->cells + gmi_map_index(map, 0, y);
        if (has_fence(map, first, last, y)) return false;
        for (int32_t x = first; x <= last; x++) {
            if (cells[x] == known) continue;
            if (is_exception(plain, &map->kinds[cells[x]])) return false;
            known = cells[x];
        }
    }
    return true;
}
