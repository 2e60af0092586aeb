#include "piece/cells.h"

#include <string.h>

enum { CELLS_WORTH_A_RADIX_SORT = 32 };

gm_rect gmi_cells_bounds(const gm_cell *cells, size_t count) {
    gm_cell low = cells[0];
    gm_cell high = cells[0];
    for (size_t i = 1; i < count; i++) {
        low.x = cells[i].x < low.x ? cells[i].x : low.x;
        low.y = cells[i].y < low.y ? cells[i].y : low.y;
        high.x = cells[i].x > high.x ? cells[i].x : high.x;
        high.y = cells[i].y > high.y ? cells[i].y : high.y;
    }
    return (gm_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static bool reads_before(gm_cell a, gm_cell b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static void insertion_sort_cells(gm_cell *cells, size_t count) {
    for (size_t i = 1; i < count; i++) {
        gm_cell cell = cells[i];
        size_t at = i;
        for (; at > 0 && reads_before(cell, cells[at - 1]); at--) cells[at] = cells[at - 1];
        cells[at] = cell;
    }
}

/* A stable sort on one coordinate, which lies from `low` to `low + span - 1`. */
static void radix_sort_cells(gm_cell *cells, size_t count, gm_cell *spare, bool by_row, int32_t low,
                             int32_t span) {
    for (int shift = 0; shift < 32 && (span - 1) >> shift; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[((((by_row ? cells[i].y : cells[i].x) - low) >> shift) & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(((by_row ? cells[i].y : cells[i].x) - low) >> shift) & 255]++] = cells[i];
        memcpy(cells, spare, count * sizeof *cells);
    }
}

size_t gmi_cells_sort(gm_cell *cells, size_t count, gm_cell *spare) {
    size_t ordered = 1;
    while (ordered < count && reads_before(cells[ordered - 1], cells[ordered])) ordered++;
    if (ordered >= count) return count;

    if (count < CELLS_WORTH_A_RADIX_SORT) {
        insertion_sort_cells(cells, count);
    } else {
        gm_rect box = gmi_cells_bounds(cells, count);
        radix_sort_cells(cells, count, spare, false, box.x, box.width);
        radix_sort_cells(cells, count, spare, true, box.y, box.height);
    }
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (reads_before(cells[kept - 1], cells[i])) cells[kept++] = cells[i];
    return kept;
}

bool gmi_cells_equal(const gm_cell *a, size_t a_count, const gm_cell *b, size_t b_count) {
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * sizeof *a) == 0);
}

uint64_t gmi_cells_hash(const gm_cell *cells, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        hash += (uint64_t)(uint32_t)cells[i].y << 32 | (uint32_t)cells[i].x;
        hash = (hash ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash ^ hash >> 32;
}

bool gmi_cells_within(const gm_cell *cells, size_t count, int32_t limit) {
    for (size_t i = 0; i < count; i++)
        if (cells[i].x < -limit || cells[i].x > limit || cells[i].y < -limit || cells[i].y > limit)
            return false;
    return true;
}
