#include "check/patch.h"

#include "base/bits.h"

#include <stdlib.h>

gmi_cell_patch gmi_patch_under(const gm_piece *piece, gm_place place) {
    const gm_pose *pose = gm_piece_pose(piece, (size_t)place.pose);
    return (gmi_cell_patch){{place.x, place.y}, pose->cells, pose->cell_count};
}

/* The cells are distinct and in order, so the two ends tell. */
static bool cells_form_run(const gm_cell *cells, size_t count) {
    return cells[count - 1].y == cells[0].y &&
           (size_t)(cells[count - 1].x - cells[0].x) == count - 1;
}

bool gmi_patch_take_run(gmi_cell_patch *patch, gmi_patch_run *run) {
    if (patch->count == 0) return false;
    size_t length = 1;
    while (2 * length <= patch->count && cells_form_run(patch->cells, 2 * length)) length *= 2;
    for (size_t more = length / 2; more; more /= 2)
        if (length + more <= patch->count && cells_form_run(patch->cells, length + more))
            length += more;
    int32_t first = patch->origin.x + patch->cells->x;
    *run = (gmi_patch_run){patch->origin.y + patch->cells->y, first, first + (int32_t)length - 1};
    patch->cells += length;
    patch->count -= length;
    return true;
}

static int compare_patch_cells(const void *first, const void *second) {
    const gm_cell *a = first;
    const gm_cell *b = second;
    return a->y != b->y ? GMI_COMPARE(a->y, b->y) : GMI_COMPARE(a->x, b->x);
}

bool gmi_patch_has(gmi_cell_patch patch, gm_cell cell) {
    gm_cell offset = {cell.x - patch.origin.x, cell.y - patch.origin.y};
    return patch.count &&
           bsearch(&offset, patch.cells, patch.count, sizeof offset, compare_patch_cells);
}

int32_t gmi_patch_distance(gmi_cell_patch patch, gm_cell cell) {
    int32_t least = INT32_MAX;
    for (gmi_patch_run run; gmi_patch_take_run(&patch, &run);) {
        int32_t across = gmi_max(0, gmi_max(run.first - cell.x, cell.x - run.last));
        least = gmi_min(least, across + abs(run.y - cell.y));
    }
    return least;
}

bool gmi_patch_meets(gmi_cell_patch patch, gmi_lookup cells, gm_cell *met) {
    for (gmi_patch_run run; cells.count && gmi_patch_take_run(&patch, &run);) {
        gmi_lookup found = gmi_lookup_between(cells, gmi_cell_key(run.first, run.y),
                                              gmi_cell_key(run.last, run.y));
        if (found.count == 0) continue;
        *met = (gm_cell){(int32_t)(found.entries->key % GM_MAX_SIDE), run.y};
        return true;
    }
    return false;
}
