/* scan.h: finds the jump points that a position reaches directly.
 *
 * A *ray* runs straight, a word of positions at a time. A *sweep* steps diagonally, or vertically
 * for a piece with no diagonals, and casts a ray to each side from every position on the way.
 * Both end at a jump point, or where they cannot go on. */
#ifndef GMI_SEARCH_JUMPS_SCAN_H
#define GMI_SEARCH_JUMPS_SCAN_H

#include "search/jumps/points.h"

typedef struct gmi_sighting {
    gm_cell cell;
    int32_t way_in;
} gmi_sighting;

/* All zeros is an empty one. */
typedef struct gmi_scan {
    GMI_ARRAY(gmi_sighting) found;
    gm_cell low, high; /* the corners of a box around all that was reached */
} gmi_scan;

/* Scans in the directions whose bits are set. A ray or sweep that has crossed `crossings` borders
 * of blocks ends at the next one, and that position is among those found. False if there is no
 * memory. */
bool gmi_scan_from(gmi_points *points, gm_cell origin, unsigned ways, int32_t crossings,
                   gmi_scan *scan);

typedef struct gmi_ray_end {
    int32_t steps; /* that were legal */
    bool is_found;
} gmi_ray_end;

/* One ray of such a scan. */
gmi_ray_end gmi_scan_ray(gmi_points *points, gm_cell from, int direction, int32_t crossings);

/* Whether the way over open ground is legal, with no jump point before its end. */
bool gmi_scan_reaches(gmi_points *points, gm_cell from, gm_cell to);

/* What that way weighs. */
GMI_INLINE double gmi_direct_units(gmi_points *points, gm_cell from, gm_cell to) {
    double units = gmi_open_units(&points->stepper, to.x - from.x, to.y - from.y);
    return points->stepper.edges[0].price == GMI_NONE ? units
                                                      : units * gmi_points_price(points, to);
}

#endif
