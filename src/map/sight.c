/* sight.c: whether one cell sees another.
 *
 * The segment between two centres leaves each cell by a side or exactly by a corner. Which of those
 * comes next is decided in whole numbers, so sight is exact, and the same both ways. */
#include "map/map.h"

#include <stdlib.h>

static bool blocks_sight(const gm_map *map, const uint64_t *open, int32_t x, int32_t y) {
    return !(open[(size_t)y * map->row_words + (size_t)x / 64] >> x % 64 & 1);
}

bool gm_map_sees(const gm_map *map, gm_cell a, gm_cell b, int32_t layer) {
    if (!map || !gmi_map_has(map, a.x, a.y) || !gmi_map_has(map, b.x, b.y) || layer < 0 ||
        layer >= map->layers)
        return false;
    const uint64_t *open = gmi_map_open_plane(map, layer);
    gm_cell step = {GMI_COMPARE(b.x, a.x), GMI_COMPARE(b.y, a.y)};
    int64_t across = abs(b.x - a.x);
    int64_t down = abs(b.y - a.y);
    /* Negative if the segment meets the next column's edge before the next row's. */
    int64_t lead = down - across;
    for (gm_cell at = a; at.x != b.x || at.y != b.y;) {
        if ((at.x != a.x || at.y != a.y) && blocks_sight(map, open, at.x, at.y)) return false;
        if (lead == 0 && blocks_sight(map, open, at.x + step.x, at.y) &&
            blocks_sight(map, open, at.x, at.y + step.y))
            return false;
        bool next_column = lead <= 0;
        bool next_row = lead >= 0;
        at = (gm_cell){at.x + next_column * step.x, at.y + next_row * step.y};
        lead += next_column * 2 * down - next_row * 2 * across;
    }
    return true;
}
