/* paint.c: turns the levels of a flood on bits into the labels of tiles, which fields are made of.
 */
#include "search/rays/rays.h"

enum { PAINTED_AT_ONCE = 64, PAINTED_IN_A_UNIT_OF_WORK = 4, WORK_OF_A_BLOCK = 48 };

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

static bool begin_painting(gmi_rays *rays, gmi_labels *labels) {
    size_t levels = rays->fronts[rays->seeded_side].levels.count;
    gmi_lane lane = gmi_lane_for(rays->graph, rays->task, rays->space->tuning.narrowest_lane);
    while (rays->units * (double)levels >= gmi_lane_unreached(lane)) lane++;
    rays->painted = rays->painted_level = rays->painted_blocks = 0;
    rays->paintings++;
    return gmi_labels_begin(labels, &rays->space->cache, rays->task, lane, GMI_SHEET);
}

gm_status gmi_rays_paint(gmi_rays *rays, gmi_labels *labels, gmi_budget *budget) {
    const gmi_front *front = &rays->fronts[rays->seeded_side];
    if (!rays->is_painting && !begin_painting(rays, labels)) return GM_NO_MEMORY;
    rays->is_painting = true;
    while (rays->painted < front->level_end) {
        size_t next = rays->painted_level + 1;
        size_t level_end =
            next < front->levels.count ? gmi_level_start(front, next) : front->level_end;
        size_t count = level_end - rays->painted < PAINTED_AT_ONCE ? level_end - rays->painted
                                                                   : PAINTED_AT_ONCE;
        gm_status status = gmi_budget_spend(budget, count / PAINTED_IN_A_UNIT_OF_WORK +
                                                        rays->painted_blocks * WORK_OF_A_BLOCK + 1);
        if (status != GM_OK) return status;
        rays->painted_blocks = 0;
        double units = rays->units * (double)rays->painted_level;
        for (size_t i = rays->painted; i < rays->painted + count; i++) {
            const gmi_level_entry *entry = gmi_front_entry(front, i);
            gmi_tile *tile = gmi_labels_touch(labels, entry->x * 8, entry->y * 8, 0);
            if (!tile) return GM_NO_MEMORY;
            gmi_square_block *block =
                (gmi_square_block *)gmi_blocks_find(&rays->grid, entry->x >> 3, entry->y >> 3);
            rays->painted_blocks += block->painting != rays->paintings;
            block->painting = rays->paintings;
            if (labels->lane == GMI_LANE_16)
                paint_entry(tile, GMI_LANE_16, entry, units);
            else
                paint_entry(tile, labels->lane, entry, units);
        }
        rays->painted += count;
        rays->painted_level += rays->painted == level_end;
    }
    return GM_OK;
}
