/* grids.c: finds what the costs of a grid have in common, and turns them into units. */
#include "search/grids.h"

enum { GRID_STRETCH = 128, STRETCHES_IN_A_SLICE = 16, WORK_FOR_A_SLICE = 4 };

/* Up to this cost, a count of thousandths is far from where doubles stop being whole. */
#define MOST_ROUNDED 1e9

static double round_to_whole(double value) {
    double shifted = value + 0x1p52;
    return shifted - 0x1p52;
}

static uint64_t bits_of_double(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Raises each of `dearest` to the finite cost beside it, and says whether they are all multiples of
 * the factor. That is so of nearly every stretch, and takes no division of whole numbers to see. */
static bool stretch_divides(const double *restrict costs, size_t count, double factor,
                            double *restrict dearest) {
    double per_cost = factor > 0 ? 1000 / factor : 0;
    double finite[GRID_STRETCH];
    uint64_t misses = 0;
    for (size_t i = 0; i < count; i++) {
        finite[i] = ((costs[i] > 0) & (costs[i] < INFINITY)) ? costs[i] : 0;
        dearest[i] = finite[i] > dearest[i] ? finite[i] : dearest[i];
    }
    for (size_t i = 0; i < count; i++)
        misses |= bits_of_double(round_to_whole(finite[i] * per_cost) * factor / 1000 - finite[i]);
    return !misses;
}

static void spread_costs(const double *costs, size_t count, gmi_spread *spread) {
    for (size_t i = 0; i < count && !spread->inexact; i++)
        if (gmi_is_listed_cost(costs[i])) gmi_spread_add(spread, costs[i]);
}

/* Returns the dearest finite cost. */
static double scan_slice(const double *costs, size_t count, gmi_spread *spread) {
    double dearest[GRID_STRETCH] = {0};
    for (size_t first = 0; first < count; first += GRID_STRETCH) {
        size_t part = count - first < GRID_STRETCH ? count - first : GRID_STRETCH;
        if (!stretch_divides(costs + first, part, (double)spread->factor, dearest))
            spread_costs(costs + first, part, spread);
    }
    for (size_t half = GRID_STRETCH / 2; half; half /= 2)
        for (size_t i = 0; i < half; i++)
            dearest[i] = dearest[i + half] > dearest[i] ? dearest[i + half] : dearest[i];
    if (dearest[0] > MOST_ROUNDED) spread_costs(costs, count, spread);
    return dearest[0];
}

gm_status gmi_scan_grid(gmi_grid_scan *scan, const gm_map *map, const double *grid,
                        gmi_budget *budget) {
    enum { SLICE = STRETCHES_IN_A_SLICE * GRID_STRETCH };
    size_t cells = grid ? gmi_map_cell_count(map) : 0;
    while (scan->done < cells && !scan->is_too_dear) {
        gm_status status = gmi_budget_spend(budget, WORK_FOR_A_SLICE);
        if (status != GM_OK) return status;
        size_t count = cells - scan->done < SLICE ? cells - scan->done : SLICE;
        double dearest = scan_slice(grid + scan->done, count, &scan->spread);
        scan->is_too_dear = dearest > GM_MAX_COST;
        if (scan->is_too_dear) {
            while (!(grid[scan->done] > GM_MAX_COST && grid[scan->done] < INFINITY)) scan->done++;
        } else {
            gmi_spread_add(&scan->spread, dearest);
            scan->done += count;
        }
    }
    return scan->is_too_dear ? GM_TOO_LARGE : GM_OK;
}

/* Copies the costs of a mark's tile. What is not listed, or lies off the map, becomes `unlisted`.
 */
static void gather_costs(const gm_map *map, const double *grid, const gmi_mark *mark,
                         double unlisted, double *restrict costs) {
    int32_t width = gmi_min(map->width - mark->corner.x, GMI_SIDE);
    int32_t height = gmi_min(map->height - mark->corner.y, GMI_SIDE);
    const double *first = grid + gmi_map_index_in(map, mark->corner.x, mark->corner.y, mark->z);
    bool is_whole = width == GMI_SIDE && height == GMI_SIDE;
    for (int at = 0; !is_whole && at < GMI_SHEET; at++) costs[at] = unlisted;
    for (int32_t y = 0; y < height; y++, costs += GMI_SIDE) {
        const double *row = first + (size_t)y * (size_t)map->width;
        for (int32_t x = 0; x < width; x++)
            costs[x] = ((row[x] >= 0) & (row[x] < INFINITY)) ? row[x] : unlisted;
    }
}

static void weigh_in_doubles(const gmi_graph *graph, const gmi_places *places, const gmi_mark *mark,
                             double *units) {
    const gmi_scale *scale = &graph->net.scale;
    double factor = (double)scale->factors[1] / 1000; /* of every cost, if the scale is whole */
    gather_costs(graph->scene->map, places->cost_grid, mark, INFINITY, units);
    for (int at = 0; at < GMI_SHEET; at++) units[at] += 0.0; /* -0 is 0 */
    if (!scale->whole || places->dearest == 0) return;
    double each = gmi_scale_units(scale, factor, true);
    double per_cost = 1 / factor;
    for (int at = 0; places->dearest <= MOST_ROUNDED && at < GMI_SHEET; at++)
        units[at] = round_to_whole(units[at] * per_cost) * each;
    for (int at = 0; places->dearest > MOST_ROUNDED && at < GMI_SHEET; at++)
        if (units[at] < INFINITY) units[at] = gmi_scale_units(scale, units[at], true);
}

bool gmi_weigh_grid(const gmi_graph *graph, const gmi_places *places, gmi_mark *mark, gmi_lane lane,
                    void *sheet) {
    const gmi_scale *scale = &graph->net.scale;
    double costs[GMI_SHEET];
    uint8_t listed[GMI_SHEET];
    if (lane == GMI_LANE_DOUBLE) {
        weigh_in_doubles(graph, places, mark, sheet);
        for (int at = 0; at < GMI_SHEET; at++) listed[at] = ((double *)sheet)[at] < INFINITY;
        return gmi_gather_rows(listed, mark->rows);
    }
    /* Units that these lanes hold are so few that one product gives them to within rounding. */
    double per_cost =
        places->dearest > 0 ? gmi_scale_units(scale, places->dearest, true) / places->dearest : 1;
    gather_costs(graph->scene->map, places->cost_grid, mark, gmi_lane_unreached(lane) / per_cost,
                 costs);
    GMI_WITH_LABEL_TYPE(lane, {
        label *restrict into = sheet;
        label unreached = (label)gmi_lane_unreached(lane);
        for (int at = 0; at < GMI_SHEET; at++)
            into[at] = (label)(int32_t)(costs[at] * per_cost + 0.5);
        for (int at = 0; at < GMI_SHEET; at++) listed[at] = into[at] != unreached;
    });
    return gmi_gather_rows(listed, mark->rows);
}
