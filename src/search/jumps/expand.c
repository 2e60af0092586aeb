/* expand.c: the inner loop of the search over jump points. */
#include "search/jumps/jumps.h"

#define LAST_KEY 4e9 /* stands for all beyond it, and is never taken from the queue */

GMI_INLINE double units_to_go(const gmi_jumps *jumps, gm_cell cell) {
    if (jumps->has_links)
        return gmi_heuristic_at(&jumps->heuristic, &jumps->pace, cell.x, cell.y, 0);
    int32_t across = gmi_max(gmi_max(jumps->low.x - cell.x, cell.x - jumps->high.x), 0);
    int32_t down = gmi_max(gmi_max(jumps->low.y - cell.y, cell.y - jumps->high.y), 0);
    return jumps->straight * gmi_max(across, down) + jumps->slant * gmi_min(across, down) -
           jumps->savings;
}

GMI_INLINE double key_of(const gmi_jumps *jumps, double units) {
    double key = (units - jumps->first_key) * jumps->keys_per_unit;
    return key > 0 ? key : 0;
}

static uint32_t last_useful_key(const gmi_jumps *jumps) {
    double key = key_of(jumps, jumps->ceiling);
    return (uint32_t)(key < LAST_KEY - 1 ? key : LAST_KEY - 1);
}

bool gmi_jumps_ran_out_of_keys(const gmi_jumps *jumps) {
    return jumps->keys_overflowed && key_of(jumps, jumps->ceiling) >= LAST_KEY;
}

/* The queue must have room. */
GMI_INLINE void relax_jump(gmi_jumps *jumps, uint32_t parent, double label, gmi_jump jump) {
    gmi_jump_node *node = &jumps->fans.nodes.items[jump.node];
    label += jump.units;
    if (node->search == jumps->search && node->label <= label) return;
    node->search = jumps->search;
    node->label = label;
    node->parent = parent;
    node->fan = jump.fan;
    GMI_PREFETCH(jumps->fans.jumps.items + jumps->fans.list.items[jump.fan].first);
    double key = key_of(jumps, label + units_to_go(jumps, node->cell));
    if (GMI_LIKELY(key < LAST_KEY))
        gmi_buckets_push(&jumps->queue, (uint32_t)key, jump.node);
    else
        jumps->keys_overflowed = true;
}

static bool relax_links(gmi_jumps *jumps, uint32_t parent, gm_cell cell, double label) {
    gmi_points *points = &jumps->points;
    const gmi_arc *arc = points->graph->departures.items;
    const gmi_arc *end = arc + points->graph->departures.count;
    arc += gmi_arcs_from(arc, (size_t)(end - arc), false, cell);
    for (; arc < end && arc->from.x == cell.x && arc->from.y == cell.y; arc++) {
        gmi_location where = gmi_locate(points, arc->to);
        gmi_jump jump = {.units = arc->units};
        if (!gmi_bit_at(gmi_block_at(points, where)->fits, where)) continue;
        if (!gmi_fans_find(points->allocator, &jumps->fans,
                           (gmi_sighting){arc->to, GMI_NO_DIRECTION}, &jump) ||
            !gmi_buckets_reserve(points->allocator, &jumps->queue, 1))
            return false;
        relax_jump(jumps, parent, label, jump);
    }
    return true;
}

/* Fans know nothing of goals. So a node tries each goal that lies in a box around its fan. */
static void try_goals(gmi_jumps *jumps, uint32_t index, gm_cell low, gm_cell high) {
    const gmi_jump_node *node = &jumps->fans.nodes.items[index];
    for (size_t i = 0; i < jumps->goals.count; i++) {
        gm_cell goal = jumps->goals.items[i];
        if (goal.x < low.x || goal.x > high.x || goal.y < low.y || goal.y > high.y) continue;
        double units = node->label + gmi_direct_units(&jumps->points, node->cell, goal);
        if (units >= jumps->ceiling || !gmi_scan_reaches(&jumps->points, node->cell, goal))
            continue;
        jumps->ceiling = units;
        jumps->last = index;
        jumps->goal = goal;
    }
}

bool gmi_jumps_seed(gmi_jumps *jumps) {
    gmi_buckets_empty(&jumps->queue);
    if (!gmi_buckets_reserve(jumps->points.allocator, &jumps->queue, jumps->seeds.count))
        return false;
    jumps->first_key = INFINITY;
    for (size_t i = 0; i < jumps->seeds.count; i++) {
        double units = units_to_go(jumps, jumps->seeds.items[i]);
        if (units < jumps->first_key) jumps->first_key = units;
    }
    for (uint32_t index = (uint32_t)jumps->seeds.count; index; index--) {
        jumps->fans.nodes.items[index].cell = jumps->seeds.items[index - 1];
        relax_jump(jumps, 0, 0, (gmi_jump){index, GMI_SEED_FAN, 0});
        /* Over open ground this ends the search before any scan. */
        try_goals(jumps, index, jumps->low, jumps->high);
    }
    return true;
}

gm_status gmi_jumps_advance(gmi_jumps *jumps, uint32_t count) {
    gmi_fans *fans = &jumps->fans;
    const uint32_t era = (uint32_t)gmi_points_era(&jumps->points);
    uint32_t last_key = last_useful_key(jumps);
    while (count) {
        uint32_t index = gmi_buckets_pop(&jumps->queue, last_key);
        if (!index) return GM_OK;
        const gmi_jump_node node = fans->nodes.items[index];
        if (node.fan & GMI_EXPANDED) continue;
        fans->nodes.items[index].fan |= GMI_EXPANDED;
        if (jumps->ceiling < INFINITY &&
            node.label + units_to_go(jumps, node.cell) >= jumps->ceiling)
            continue;
        if (fans->list.items[node.fan].era != era &&
            !gmi_fans_lengthen(fans, &jumps->points, node.cell, node.fan))
            return GM_NO_MEMORY;

        const gmi_fan *fan = &fans->list.items[node.fan];
        if ((fan->low.x <= jumps->high.x) & (fan->high.x >= jumps->low.x) &
            (fan->low.y <= jumps->high.y) & (fan->high.y >= jumps->low.y)) {
            uint32_t direct = node.fan + fan->skips;
            if (fan->skips && !gmi_fans_renew(fans, &jumps->points, node.cell, direct))
                return GM_NO_MEMORY;
            fan = &fans->list.items[direct];
            try_goals(jumps, index, fan->low, fan->high);
            last_key = last_useful_key(jumps);
        }
        if (!gmi_buckets_reserve(jumps->points.allocator, &jumps->queue, fan->count))
            return GM_NO_MEMORY;
        const gmi_jump *jump = fans->jumps.items + fan->first;
        for (const gmi_jump *end = jump + fan->count; jump < end; jump++)
            relax_jump(jumps, index, node.label, *jump);
        jumps->expansions++;
        jumps->reach += (uint32_t)(fan->high.x - fan->low.x + fan->high.y - fan->low.y);
        jumps->crowded_expansions += fan->is_crowded;
        jumps->wide_jumps += fan->is_wide ? fan->count : 0;
        count--;
        if (fan->has_links && !relax_links(jumps, index, node.cell, node.label))
            return GM_NO_MEMORY;
    }
    return GM_PAUSED;
}
