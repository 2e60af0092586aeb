/* probe.c: spares a long search the rest of the map, if its goals lie in a small sealed pocket. */
#include "search/jumps/jumps.h"

static bool probe_cell(gmi_jumps *jumps, gm_cell cell) {
    const gm_allocator *allocator = jumps->points.allocator;
    uint32_t *seen = gmi_table_at(allocator, &jumps->probed, gmi_cell_order(cell));
    return seen && ((*seen)++ || GMI_PUSH(allocator, jumps->probe_cells, cell));
}

static bool may_be_entered(const gmi_jumps *jumps, gm_cell cell) {
    const gmi_network *net = &jumps->points.graph->net;
    size_t link = gmi_arcs_from(net->arrivals.items, net->arrivals.count, true, cell);
    if (link < net->arrivals.count && !gmi_compare_cells(&net->arrivals.items[link].to, &cell))
        return true;
    for (size_t i = 0; i < jumps->seeds.count; i++)
        if (jumps->seeds.items[i].x == cell.x && jumps->seeds.items[i].y == cell.y) return true;
    return false;
}

gm_status gmi_jumps_probe(gmi_jumps *jumps, size_t most) {
    gmi_points *points = &jumps->points;
    gmi_table_empty(&jumps->probed);
    jumps->probe_cells.count = 0;
    for (size_t i = 0; i < jumps->goals.count; i++)
        if (!probe_cell(jumps, jumps->goals.items[i])) return GM_NO_MEMORY;
    for (size_t next = 0; next < jumps->probe_cells.count; next++) {
        gm_cell cell = jumps->probe_cells.items[next];
        if (jumps->probe_cells.count > most || may_be_entered(jumps, cell)) return GM_OK;
        gmi_location where = gmi_locate(points, cell);
        const gmi_point_block *block = gmi_block_at(points, where);
        for (unsigned left = points->stepper.directions; left; left &= left - 1) {
            int in = gmi_lowest_bit(left);
            gm_cell step = gmi_step(in);
            if (gmi_bit_at(block->enters[in], where) &&
                block->fits[where.y - step.y] >> (where.x - step.x) & 1 &&
                !probe_cell(jumps, (gm_cell){cell.x - step.x, cell.y - step.y}))
                return GM_NO_MEMORY;
        }
    }
    return GM_UNREACHABLE;
}
