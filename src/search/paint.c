/* paint.c: turns the levels of a flood on bits into the labels of tiles, which fields are made of.
 */
#include "search/search.h"

GMI_INLINE void paint_patch(gmi_tile *tile, gmi_lane lane, const gmi_patch *patch, double units) {
    size_t corner = gmi_node_lane((gmi_node){patch->x * 8, patch->y * 8, 0});
    uint64_t positions = patch->owing[0] | patch->owing[1];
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

gm_status gmi_paint_levels(const gmi_bits *bits, gmi_tiles *tiles, const gmi_task *task) {
    const gmi_front *front = &bits->fronts[task->seeds.are_goals];
    size_t levels = front->levels.count;
    gmi_task painted = *task;
    painted.is_painted = true;
    gm_status status = gmi_tiles_begin(tiles, &painted);
    while (status == GM_OK &&
           bits->units * (double)levels >= gmi_lane_unreached(tiles->labels.lane))
        status = gmi_tiles_seed(tiles, tiles->labels.lane + 1);
    gmi_lane lane = tiles->labels.lane;
    for (size_t level = 1; status == GM_OK && level < levels; level++) {
        size_t end = level + 1 < levels ? front->levels.items[level + 1] : front->level_end;
        double units = bits->units * (double)level;
        for (size_t i = front->levels.items[level]; i < end; i++) {
            const gmi_patch *patch = &front->patches.items[i];
            gmi_tile *tile = gmi_tiles_touch(tiles, patch->x * 8, patch->y * 8);
            if (!tile) return GM_NO_MEMORY;
            if (lane == GMI_LANE_16)
                paint_patch(tile, GMI_LANE_16, patch, units);
            else
                paint_patch(tile, lane, patch, units);
        }
    }
    return status;
}
