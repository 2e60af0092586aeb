/* grids.h: reads a query's grids of costs. They are as large as the map, so each loop here is
 * written for a compiler to turn into vector code. */
#ifndef GMI_SEARCH_GRIDS_H
#define GMI_SEARCH_GRIDS_H

#include "search/labels.h"

/* What is known of a grid from its first `done` costs. Start from all zeros. */
typedef struct gmi_grid_scan {
    size_t done;
    gmi_spread spread;
    bool is_too_dear; /* the cost at `done` is finite, but above GM_MAX_COST */
} gmi_grid_scan;

/* GM_OK once the whole grid is known; or GM_TOO_LARGE, GM_PAUSED, GM_CANCELLED. */
gm_status gmi_scan_grid(gmi_grid_scan *scan, const gm_map *map, const double *grid,
                        gmi_budget *budget);

/* Writes the units of a grid's costs in a mark's tile, as a sheet of `lane` that holds them all,
 * and sets the mark's rows to those that are listed. False if none is. */
bool gmi_weigh_grid(const gmi_graph *graph, const gmi_places *places, gmi_mark *mark, gmi_lane lane,
                    void *sheet);

#endif
