/* frame.c: between metres and cells. */
#include "base/reader.h"

#include <math.h>

/* A point on an edge, written in decimals, may land a hair before it in binary: 0.15 / 0.05 is
 * 2.9999999999999996. A millionth of a cell puts it back. */
static double cells_from(double origin, double metres, double resolution) {
    return floor((metres - origin) / resolution + 1e-6);
}

static double to_nanometre(double metres) {
    return fabs(metres) < 1e9 ? round(metres * 1e9) / 1e9 + 0.0 : metres;
}

static gmi_numeral edge(double origin, int32_t cells, double resolution) {
    return gmi_print_number(to_nanometre(origin + cells * resolution));
}

gm_status gm_frame_cell(const gm_frame *frame, gm_point point, gm_cell *cell, gm_error *error) {
    gm_error fault = {.status = GM_BAD_INPUT};
    double resolution = frame->resolution;
    if (resolution > 0) {
        double x = cells_from(frame->origin.x, point.x, resolution);
        double up = cells_from(frame->origin.y, point.y, resolution);
        if (x >= 0 && x < frame->width && up >= 0 && up < frame->height) {
            *cell = (gm_cell){(int32_t)x, frame->height - 1 - (int32_t)up};
            return GM_OK;
        }
        GMF_APPEND(fault.message,
                   "%sm,%sm is outside the map, where x runs from %s to %s m and y from %s to %s m",
                   gmi_print_number(point.x).text, gmi_print_number(point.y).text,
                   edge(frame->origin.x, 0, resolution).text,
                   edge(frame->origin.x, frame->width, resolution).text,
                   edge(frame->origin.y, 0, resolution).text,
                   edge(frame->origin.y, frame->height, resolution).text);
    } else {
        GMF_APPEND(fault.message, "the map has no resolution, so it has no metres: give the place "
                                  "in cells, or read the map with a resolution");
    }
    if (error) *error = fault;
    return GM_BAD_INPUT;
}

gm_point gm_frame_point(const gm_frame *frame, gm_cell cell) {
    double up = (double)frame->height - cell.y - 0.5;
    return (gm_point){to_nanometre(frame->origin.x + (cell.x + 0.5) * frame->resolution),
                      to_nanometre(frame->origin.y + up * frame->resolution)};
}
