/* fans.c: numbers jump points, and keeps their fans. */
#include "search/jumps/fans.h"

void gmi_fans_release(const gm_allocator *allocator, gmi_fans *fans) {
    gmi_table_release(allocator, &fans->index);
    gmi_release(allocator, fans->nodes.items);
    gmi_release(allocator, fans->list.items);
    gmi_release(allocator, fans->jumps.items);
    gmi_release(allocator, fans->scan.found.items);
}

bool gmi_fans_empty(const gm_allocator *allocator, gmi_fans *fans) {
    gmi_table_empty(&fans->index);
    fans->nodes.count = fans->list.count = fans->jumps.count = fans->dead_jumps = 0;
    bool has_room = GMI_RESERVE(allocator, fans->jumps, 1);
    while (has_room && fans->nodes.count <= GMI_MOST_SEEDS)
        has_room = GMI_PUSH(allocator, fans->nodes, (gmi_jump_node){0});
    while (has_room && fans->list.count <= GMI_SEED_FAN)
        has_room = GMI_PUSH(allocator, fans->list, (gmi_fan){.way_in = GMI_NO_DIRECTION});
    return has_room;
}

bool gmi_fans_find(const gm_allocator *allocator, gmi_fans *fans, gmi_sighting point,
                   gmi_jump *jump) {
    uint32_t *node = gmi_table_at(allocator, &fans->index,
                                  (uint64_t)point.cell.y << 32 | (uint64_t)point.cell.x);
    if (!node || fans->list.count >= GMI_EXPANDED) return false;
    if (!*node) {
        if (!GMI_PUSH(allocator, fans->nodes, (gmi_jump_node){.cell = point.cell})) return false;
        *node = (uint32_t)fans->nodes.count - 1;
    }
    uint32_t *first = &fans->nodes.items[*node].first_fan;
    uint32_t fan = *first;
    while (fan && fans->list.items[fan].way_in != point.way_in) fan = fans->list.items[fan].next;
    if (!fan) {
        gmi_fan made = {.next = *first, .way_in = (uint8_t)point.way_in};
        if (!GMI_RESERVE(allocator, fans->list, fans->list.count + 2)) return false;
        *first = fan = (uint32_t)fans->list.count;
        fans->list.items[fan] = fans->list.items[fan + 1] = made;
        fans->list.count += 2;
    }
    jump->node = *node;
    jump->fan = fan;
    return true;
}

/* The border of a patch of mud shows many points too, but only to the few fans that face it. */
static bool scan_is_wide(gmi_points *points, const gmi_scan *scan) {
    enum { WIDE = 24 };
    size_t corners = 0;
    for (size_t i = 0; scan->found.count >= WIDE && i < scan->found.count && corners < WIDE; i++)
        corners += gmi_block_at(points, gmi_locate(points, scan->found.items[i].cell))->price != 0;
    return corners == WIDE;
}

/* Writes the jumps just past the end of the list. */
static bool scan_fan(gmi_fans *fans, gmi_points *points, gm_cell cell, gmi_fan *fan) {
    gmi_scan *scan = &fans->scan;
    if (!gmi_scan_from(points, cell, gmi_points_ways_out(points, cell, fan->way_in),
                       GMI_FAN_CROSSINGS, scan) ||
        fans->jumps.count >= GMI_EXPANDED ||
        !GMI_RESERVE(points->allocator, fans->jumps, fans->jumps.count + scan->found.count))
        return false;
    gmi_jump *jumps = fans->jumps.items + fans->jumps.count;
    for (size_t i = 0; i < scan->found.count; i++) {
        if (!gmi_fans_find(points->allocator, fans, scan->found.items[i], &jumps[i])) return false;
        jumps[i].units = gmi_direct_units(points, cell, scan->found.items[i].cell);
    }
    gmi_location where = gmi_locate(points, cell);
    const gmi_point_block *block = gmi_block_at(points, where);
    fan->has_links = gmi_bit_at(block->links, where);
    fan->is_crowded = block->is_crowded;
    fan->is_wide = scan_is_wide(points, scan);
    fan->low = scan->low;
    fan->high = scan->high;
    fan->first = (uint32_t)fans->jumps.count;
    fan->count = (uint16_t)scan->found.count;
    return true;
}

void gmi_fans_keep(gmi_fans *fans, gmi_fan *fan, uint32_t old_first, uint32_t old_count) {
    gmi_jump *jumps = fans->jumps.items;
    fan->first = (uint32_t)fans->jumps.count;
    fans->dead_jumps += old_count;
    if (fan->count > old_count) {
        fans->jumps.count += fan->count;
        return;
    }
    memcpy(jumps + old_first, jumps + fan->first, fan->count * sizeof *jumps);
    fan->first = old_first;
    fans->dead_jumps -= fan->count;
}

bool gmi_fans_renew(gmi_fans *fans, gmi_points *points, gm_cell cell, uint32_t index) {
    const gmi_fan old = fans->list.items[index];
    gmi_fan fan = old;
    if (old.era == gmi_points_era(points)) return true;
    if (!old.era || !gmi_points_stand(points, old.low, old.high, old.era)) {
        if (!scan_fan(fans, points, cell, &fan)) return false;
        if (index != GMI_SEED_FAN) gmi_fans_keep(fans, &fan, old.first, old.count);
    }
    if (index != GMI_SEED_FAN) fan.era = (uint32_t)gmi_points_era(points);
    fans->list.items[index] = fan;
    return true;
}
