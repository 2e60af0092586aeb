/* metres.c: paths and shapes in a map's frame. */
#include "base/reader.h"
#include "common/sweep.h"

#include <gridmove/vehicles.h>

enum { MOST_CORNERS = 4096 };

/* Cells from the frame's origin, along its own y. It is its own inverse. */
static double along_frame_y(const gm_frame *frame, bool y_down, double row) {
    return y_down ? row : frame->height - 1 - row;
}

static double tidy_metres(double metres) {
    return fabs(metres) < 1e6 ? round(metres * 1e12) / 1e12 + 0.0 : metres;
}

gm_pose2d gm_frame_pose(const gm_frame *frame, bool y_down, const gm_path_point *point) {
    double resolution = frame->resolution > 0 ? frame->resolution : 1;
    double up = along_frame_y(frame, y_down, point->y);
    double yaw = remainder(y_down ? -point->angle : point->angle, 360);
    return (gm_pose2d){tidy_metres(frame->origin.x + (point->x + 0.5) * resolution),
                       tidy_metres(frame->origin.y + (up + 0.5) * resolution),
                       (yaw == -180 ? 180 : yaw) / 180 * GMI_PI + 0.0};
}

/* As gm_frame_cell does, it takes a millionth of a cell from an edge to be on it. */
static double cells_along(double origin, double metres, double resolution) {
    double cells = (metres - origin) / resolution;
    return (fabs(cells - round(cells)) < 1e-6 ? round(cells) : cells) - 0.5;
}

static gm_rect window_around(const gm_frame *frame, const gmi_vector *corners, size_t count) {
    gmi_vector low = {frame->width, frame->height};
    gmi_vector high = {0, 0};
    for (size_t i = 0; i < count; i++) {
        low = (gmi_vector){fmin(low.x, corners[i].x), fmin(low.y, corners[i].y)};
        high = (gmi_vector){fmax(high.x, corners[i].x + 2), fmax(high.y, corners[i].y + 2)};
    }
    int32_t x = (int32_t)fmax(low.x, 0);
    int32_t y = (int32_t)fmax(low.y, 0);
    return (gm_rect){x, y, (int32_t)fmin(high.x, frame->width) - x,
                     (int32_t)fmin(high.y, frame->height) - y};
}

static bool mark_cover(gmf_reader *reader, gmi_canvas *canvas, const gm_frame *frame, bool y_down,
                       const gm_point *given, size_t count, gmi_vector *corners) {
    for (size_t i = 0; i < count; i++) {
        corners[i].x = cells_along(frame->origin.x, given[i].x, frame->resolution);
        corners[i].y = along_frame_y(frame, y_down,
                                     cells_along(frame->origin.y, given[i].y, frame->resolution));
        if (!(fabs(corners[i].x) <= 4 * GM_MAX_SIDE && fabs(corners[i].y) <= 4 * GM_MAX_SIDE))
            return GMF_FAIL(reader, "corner %zu is not a number, or is far beyond any map", i + 1);
    }
    if (count == 2) {
        if (corners[0].x == corners[1].x || corners[0].y == corners[1].y)
            return GMF_FAIL(reader, "the rectangle has no area: give two opposite corners");
        corners[2] = corners[1];
        corners[1].y = corners[0].y;
        corners[3] = (gmi_vector){corners[0].x, corners[2].y};
        count = 4;
    }
    const char *fault = gmi_tidy_polygon(corners, &count);
    if (fault) return GMF_FAIL(reader, "the polygon %s", fault);
    if (!gmi_canvas_reset(canvas, window_around(frame, corners, count)))
        return GMF_NO_MEMORY(reader);
    gmi_mark_figure(canvas, (gmi_figure){corners, count, 0}, (gm_curve_point){0, 0, 0});
    return true;
}

static bool check_cover(gmf_reader *reader, const gm_frame *frame, size_t corner_count) {
    if (!(frame->resolution > 0))
        return GMF_FAIL(reader, "the map has no resolution, so it has no metres");
    if (frame->width < 0 || frame->height < 0)
        return GMF_FAIL(reader, "the frame has a negative size");
    return corner_count <= MOST_CORNERS ||
           GMF_TOO_LARGE(reader, "the polygon has too many corners: the limit is %d", MOST_CORNERS);
}

gm_status gm_frame_cover(const gm_frame *frame, bool y_down, const gm_point *corners,
                         size_t corner_count, gm_cell *cells, size_t capacity, size_t *count,
                         gm_error *error) {
    gmf_reader reader = {0};
    gm_allocator heap = gmi_allocator_or_default(NULL);
    gmi_canvas canvas = {.allocator = &heap};
    gmi_vector *own = NULL;
    bool marked = frame && corners && count
                      ? check_cover(&reader, frame, corner_count)
                      : GMF_FAIL(&reader, "the frame, the corners or the count is NULL");
    if (marked) {
        own = gmi_allocate(&heap, corner_count + 2, sizeof *own);
        marked = own ? mark_cover(&reader, &canvas, frame, y_down, corners, corner_count, own)
                     : GMF_NO_MEMORY(&reader);
    }
    if (count) *count = marked ? gmi_canvas_list(&canvas, cells, cells ? capacity : 0) : 0;
    gmi_release(&heap, own);
    gmi_canvas_release(&canvas);
    if (!marked && error) *error = reader.error;
    return marked ? GM_OK : reader.error.status;
}
