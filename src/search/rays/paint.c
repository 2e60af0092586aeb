/* paint.c: turns the levels of a flood on bits into the labels of tiles, which fields are made of.
 */
#include "search/rays/rays.h"

enum { ENTRIES_BETWEEN_ASKING = 256 };

GMI_INLINE void paint_entry(gmi_tile *tile, gmi_lane lane, const gmi_level_entry *entry,
                            double units) {
    size_t corner = gmi_lane_at(entry->x * 8, entry->y * 8, 0);
    uint64_t positions = entry->owing[0] | entry->owing[1];
    while (positions) {
        int bit = gmi_lowest_bit(positions);
        size_t at = corner + (size_t)(bit / 8 * GMI_SIDE + bit % 8);
        bool whole_row = bit % 8 == 0 && (positions >> bit & 255) == 255;
        if (whole_row)
            for (size_t i = 0; i < 8; i++) gmi_set_label(tile, lane, at + i, units);
        else
            gmi_set_label(tile, lane, at, units);
        positions ^= (uint64_t)(whole_row ? 255 : 1) << bit;
    }
}

gm_status gmi_rays_paint(const gmi_rays *rays, gmi_labels *labels, gmi_budget budget) {
    budget.work_left = UINT64_MAX; /* it can be cancelled, but not paused */
    const gmi_front *front = &rays->fronts[rays->seeded_side];
    size_t levels = front->levels.count;
    gmi_lane lane = gmi_lane_for(rays->graph, rays->task, rays->space->tuning.narrowest_lane);
    while (rays->units * (double)levels >= gmi_lane_unreached(lane)) lane++;
    if (!gmi_labels_begin(labels, &rays->space->cache, rays->task, lane, GMI_SHEET))
        return GM_NO_MEMORY;
    for (size_t level = 0; level < levels; level++) {
        size_t end = level + 1 < levels ? front->levels.items[level + 1] : front->level_end;
        double units = rays->units * (double)level;
        for (size_t i = front->levels.items[level]; i < end; i++) {
            const gmi_level_entry *entry = &front->entries.items[i];
            gmi_tile *tile = gmi_labels_touch(labels, entry->x * 8, entry->y * 8, 0);
            if (!tile) return GM_NO_MEMORY;
            if (i % ENTRIES_BETWEEN_ASKING == 0 &&
                gmi_budget_spend(&budget, ENTRIES_BETWEEN_ASKING / 4) != GM_OK)
                return GM_CANCELLED;
            if (lane == GMI_LANE_16)
                paint_entry(tile, GMI_LANE_16, entry, units);
            else
                paint_entry(tile, lane, entry, units);
        }
    }
    return GM_OK;
}
