#include "input/place.h"

#include "base/number.h"

#include <gridmove/vehicles.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_given(const char *word) {
    return word && *word;
}

static bool read_metre_point(spot_words words, gm_point *point, fault *why) {
    if (in_metres(words.x) && in_metres(words.y))
        return read_metres(words.x, &point->x, why) && read_metres(words.y, &point->y, why);
    const char *bare = in_metres(words.x) ? words.y : words.x;
    return read_number(bare, strlen(bare), &point->x, why) &&
           refuse(why, "%s,%s mixes metres and cells: give both an m, or neither", words.x,
                  words.y);
}

static bool cell_from_metres(const problem *task, spot_words words, gm_cell *cell, fault *why) {
    gm_point point = {0, 0};
    gm_error error;
    if (!read_metre_point(words, &point, why)) return false;
    if (gm_frame_cell(&task->frame, point, cell, &error) != GM_OK)
        return refuse(why, "%s%s", error.message,
                      task->frame.resolution > 0 ? "" : ": give --resolution M");
    if (task->y_down) cell->y = task->frame.height - 1 - cell->y;
    return true;
}

gm_point metres_at(const problem *task, int32_t x, int32_t y) {
    return gm_frame_point(&task->frame,
                          (gm_cell){x, task->y_down ? task->frame.height - 1 - y : y});
}

double yaw_of(const problem *task, double angle) {
    return gm_frame_pose(&task->frame, task->y_down, &(gm_path_point){.angle = angle}).yaw;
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
    const char *hint = is_inside(frame, cell->y, cell->x) ? "; the column comes first" : "";
    if (frame->resolution > 0 && (cell->x < 0 || cell->y < 0))
        hint = "; metres need an m after them";
    return refuse(why, "%d,%d is outside the map, where x is 0 to %d and y is 0 to %d%s", cell->x,
                  cell->y, frame->width - 1, frame->height - 1, hint);
}

static bool read_layer(const problem *task, const char *z, int32_t *layer, fault *why) {
    *layer = GM_EVERY_LAYER;
    if (!is_given(z)) return true;
    if (!read_whole(z, layer, why))
        return refuse(
            why,
            "expected X,Y,Z with a whole Z, not '%.80s'; a pose follows a colon, as in X,Y:POSE",
            z);
    int32_t layers = gm_map_layers(task->map);
    if (*layer >= 0 && *layer < layers) return true;
    if (layers == 1)
        return refuse(
            why,
            "there is no layer %d: the map has only one (a pose follows a colon, as in X,Y:POSE)",
            *layer);
    return refuse(why, "layer %d is outside the map, where z is 0 to %d", *layer, layers - 1);
}

/* Only once, since a file of queries may have a million yaws. */
static void note_far_heading(const char *yaw, double angle, const gm_pose *nearest) {
    enum { NEAR_DEGREES = 5 };
    static bool noted;
    double off = fabs(remainder(angle - nearest->angle, 360));
    if (noted || off <= NEAR_DEGREES) return;
    noted = true;
    note("the yaw %s is taken as the piece's nearest heading, %s, which is %.0f degrees off", yaw,
         nearest->name, off);
}

bool read_pose(const problem *task, const char *name, int32_t *pose, fault *why) {
    gm_error error;
    if (gm_piece_find_pose(task->piece, name, pose, &error) == GM_OK) return true;
    if (!is_angle(name)) {
        bool number = strspn(name, "0123456789+-.") > 0;
        return refuse(why, "%s%s", error.message,
                      number ? "; a yaw needs deg or rad after it" : "");
    }
    double angle = 0;
    if (!read_angle(name, &angle, why)) return false;
    angle = fmod(task->y_down ? -angle : angle, 360);
    if (gm_piece_find_heading(task->piece, angle < 0 ? angle + 360 : angle, pose, &error) != GM_OK)
        return refuse(why, "%s", error.message);
    note_far_heading(name, angle, gm_piece_pose(task->piece, (size_t)*pose));
    return true;
}

bool read_pose_and_cost(const problem *task, spot_words words, spot *place, fault *why) {
    return (!is_given(words.pose) || read_pose(task, words.pose, &place->place.pose, why)) &&
           (!is_given(words.cost) || read_cost(words.cost, &place->cost, why));
}

bool read_spot(const problem *task, spot_words words, spot *place, fault *why) {
    if (!*words.x || !*words.y) return refuse(why, "%s is missing", *words.x ? "y" : "x");
    gm_cell cell = {0, 0};
    bool read = in_metres(words.x) || in_metres(words.y)
                    ? cell_from_metres(task, words, &cell, why)
                    : cell_from_counts(&task->frame, words.x, words.y, &cell, why);
    *place = (spot){gm_at(cell.x, cell.y), GM_EVERY_LAYER, 0};
    return read && read_layer(task, words.z, &place->layer, why) &&
           read_pose_and_cost(task, words, place, why);
}

static bool read_corner(const problem *task, spot_words words, bool metres, gm_point *point,
                        fault *why) {
    if (metres != (in_metres(words.x) || in_metres(words.y)))
        return refuse(why, "the corners mix metres and cells");
    if (metres && task->frame.resolution > 0) return read_metre_point(words, point, why);
    spot place = {0};
    if (!read_spot(task, words, &place, why)) return false;
    *point = (gm_point){place.place.x + 0.5, place.place.y + 0.5};
    return true;
}

/* So that a rectangle in cells has an inside even if it is one cell wide. */
static void spread(double *a, double *b) {
    double outward = *a <= *b ? 0.25 : -0.25;
    *a -= outward;
    *b += outward;
}

static gm_cell *cover(const problem *task, bool metres, gm_point *corners, size_t corner_count,
                      size_t *count, fault *why) {
    gm_frame frame = task->frame;
    if (!metres) frame = (gm_frame){1, {0, 0}, frame.width, frame.height};
    if (!metres && corner_count == 2) {
        spread(&corners[0].x, &corners[1].x);
        spread(&corners[0].y, &corners[1].y);
    }
    bool y_down = !metres || task->y_down;
    gm_error error = {.message = "the shape covers no cell of the map"};
    if (gm_frame_cover(&frame, y_down, corners, corner_count, NULL, 0, count, &error) || !*count) {
        refuse(why, "%s", error.message);
        return NULL;
    }
    gm_cell *cells = allocate(*count, sizeof *cells);
    require(gm_frame_cover(&frame, y_down, corners, corner_count, cells, *count, count, &error),
            &error);
    return cells;
}

gm_cell *read_shape(const problem *task, const spot_words *corners, size_t corner_count,
                    size_t *count, int32_t *layer, fault *why) {
    gm_point *points = allocate(corner_count, sizeof *points);
    bool metres = in_metres(corners->x) || in_metres(corners->y);
    bool sound = read_layer(task, corners->z, layer, why);
    for (size_t i = 0; i < corner_count && sound; i++) {
        int32_t own = 0;
        sound = read_corner(task, corners[i], metres, &points[i], why) &&
                read_layer(task, corners[i].z, &own, why) &&
                (own == *layer || refuse(why, "the corners must all be in one layer"));
    }
    gm_cell *cells = sound ? cover(task, metres, points, corner_count, count, why) : NULL;
    free(points);
    return cells;
}

bool next_named_spot(const problem *task, const char *name, size_t *index, spot *place) {
    const gm_named_place *named = NULL;
    while ((named = gm_map_file_place(task->file, (*index)++)) && strcmp(named->name, name) != 0)
        continue;
    if (!named) return false;
    *place = (spot){gm_at(named->cell.x, named->cell.y), named->layer, 0};
    int32_t pose = 0;
    if (named->angle >= 0 && task->piece &&
        gm_piece_find_heading(task->piece, named->angle, &pose, NULL) == GM_OK)
        place->place.pose = pose;
    return true;
}
