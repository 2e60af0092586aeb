#include "check/region.h"

#include "base/bits.h"

#include <stdlib.h>

gmi_region gmi_region_under(const gm_piece *piece, gm_place place) {
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    return (gmi_region){{place.x, place.y}, pose->cells, pose->cell_count};
}

/* The cells are distinct and in order, so the two ends tell. */
static bool cells_form_run(const gm_cell *cells, size_t count) {
    return cells[count - 1].y == cells[0].y &&
           (size_t)(cells[count - 1].x - cells[0].x) == count - 1;
}

bool gmi_region_take_run(gmi_region *region, gmi_region_run *run) {
    if (region->count == 0) return false;
    size_t length = 1;
    while (2 * length <= region->count && cells_form_run(region->cells, 2 * length)) length *= 2;
    for (size_t more = length / 2; more; more /= 2)
        if (length + more <= region->count && cells_form_run(region->cells, length + more))
            length += more;
    int32_t first = region->origin.x + region->cells->x;
    *run =
        (gmi_region_run){region->origin.y + region->cells->y, first, first + (int32_t)length - 1};
    region->cells += length;
    region->count -= length;
    return true;
}

static int compare_region_cells(const void *first, const void *second) {
    const gm_cell *a = first;
    const gm_cell *b = second;
    return a->y != b->y ? GMI_COMPARE(a->y, b->y) : GMI_COMPARE(a->x, b->x);
}

bool gmi_region_has(gmi_region region, gm_cell cell) {
    gm_cell offset = {cell.x - region.origin.x, cell.y - region.origin.y};
    return region.count &&
           bsearch(&offset, region.cells, region.count, sizeof offset, compare_region_cells);
}

bool gmi_region_meets(gmi_region region, gmi_lookup cells, int32_t layer, gm_cell *met) {
    for (gmi_region_run run; cells.count && gmi_region_take_run(&region, &run);) {
        gmi_lookup found = gmi_lookup_between(cells, gmi_cell_key(run.first, run.y, layer),
                                              gmi_cell_key(run.last, run.y, layer));
        if (found.count == 0) continue;
        *met = (gm_cell){(int32_t)(found.entries->key % GM_MAX_SIDE), run.y};
        return true;
    }
    return false;
}
