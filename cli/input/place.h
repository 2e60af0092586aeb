/* place.h: places as a user writes them: in cells, in metres or by name. */
#ifndef CLI_INPUT_PLACE_H
#define CLI_INPUT_PLACE_H

#include "input/problem.h"

typedef struct spot {
    gm_place place;
    int32_t layer; /* GM_EVERY_LAYER if none is given */
    double cost;   /* of starting or ending there */
} spot;

/* The parts of a place. All but x and y may be NULL or "". */
typedef struct spot_words {
    const char *x, *y, *z, *pose, *cost;
} spot_words;

bool read_spot(const problem *task, spot_words words, spot *place, fault *why);

/* Reads only the pose and the cost, and leaves what is not given as it is. */
bool read_pose_and_cost(const problem *task, spot_words words, spot *place, fault *why);

/* A pose's name, "any", or a yaw such as 90deg, which takes the nearest heading. */
bool read_pose(const problem *task, const char *name, int32_t *pose, fault *why);

/* Returns the cells that a shape overlaps, to be freed, or NULL. Two corners are a rectangle's
 * opposite ones, and more are a polygon's. A corner in cells is that cell's centre; one in metres
 * may be off the map. */
gm_cell *read_shape(const problem *task, const spot_words *corners, size_t corner_count,
                    size_t *count, int32_t *layer, fault *why);

/* Finds the map's next place of that name, from *index on. */
bool next_named_spot(const problem *task, const char *name, size_t *index, spot *place);

/* A start that names no layer is in the first. */
static inline int32_t start_layer(spot place) {
    return place.layer == GM_EVERY_LAYER ? 0 : place.layer;
}

/* The centre of a cell, in the map's metres. */
gm_point metres_at(const problem *task, int32_t x, int32_t y);

/* A heading in degrees as a yaw in the map's frame. */
double yaw_of(const problem *task, double angle);

#endif
