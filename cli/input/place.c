/* place.c: reads one place, in cells or metres. */
#include "base/number.h"
#include "input/problem.h"

#include <string.h>

static bool in_metres(const char *coordinate) {
    size_t length = strlen(coordinate);
    return length > 1 && coordinate[length - 1] == 'm' &&
           strchr("0123456789. ", coordinate[length - 2]);
}

static bool read_metres(const char *coordinate, double *metres, fault *why) {
    size_t length = strlen(coordinate) - 1;
    while (length && coordinate[length - 1] == ' ') length--;
    return read_number(coordinate, length, metres, why);
}

static bool cell_from_metres(const gm_frame *frame, const char *x, const char *y, gm_cell *cell,
                             fault *why) {
    if (!in_metres(x) || !in_metres(y))
        return refuse(why, "%s,%s mixes metres and cells: give both an m, or neither", x, y);
    gm_point point = {0, 0};
    if (!read_metres(x, &point.x, why) || !read_metres(y, &point.y, why)) return false;
    gm_error error;
    return gm_frame_cell(frame, point, cell, &error) == GM_OK || refuse(why, "%s", error.message);
}

static bool is_inside(const gm_frame *frame, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < frame->width && y < frame->height;
}

static bool cell_from_counts(const gm_frame *frame, const char *x, const char *y, gm_cell *cell,
                             fault *why) {
    if (!read_whole(x, &cell->x, why) || !read_whole(y, &cell->y, why)) {
        if (frame->resolution <= 0 || (!strchr(x, '.') && !strchr(y, '.'))) return false;
        fault cause = *why;
        return refuse(why, "%s; for metres write %sm,%sm", cause.message, x, y);
    }
    if (is_inside(frame, cell->x, cell->y)) return true;
    return refuse(why, "%d,%d is outside the map, where x is 0 to %d and y is 0 to %d%s", cell->x,
                  cell->y, frame->width - 1, frame->height - 1,
                  is_inside(frame, cell->y, cell->x) ? "; the column comes first" : "");
}

bool read_place(const problem *task, const char *x, const char *y, const char *pose,
                gm_place *place, fault *why) {
    if (!*x || !*y) return refuse(why, "%s is missing", *x ? "y" : "x");
    gm_cell cell = {0, 0};
    bool read = in_metres(x) || in_metres(y) ? cell_from_metres(&task->frame, x, y, &cell, why)
                                             : cell_from_counts(&task->frame, x, y, &cell, why);
    if (!read) return false;
    *place = gm_at(cell.x, cell.y);
    gm_error error;
    return !*pose || gm_piece_find_pose(task->piece, pose, &place->pose, &error) == GM_OK ||
           refuse(why, "%s", error.message);
}
