/* A planner plugin's job, with no ROS needed: a costmap comes in, and poses go out.
 *
 * The three plugin_ functions are what a Nav2 global planner does when it is configured, when a
 * window of the costmap changes, and when it is asked for a plan. main plays the rest of the robot.
 */
#include <gridmove/vehicles.h>

#include <stdio.h>
#include <stdlib.h>

/* As Nav2 holds it: a byte a cell, with the bottom row first. */
typedef struct costmap {
    gm_frame frame;
    uint8_t *bytes;
} costmap;

typedef struct pose {
    double x, y, yaw; /* metres and radians */
} pose;

typedef struct plugin {
    const costmap *source;
    gm_kind kinds[256];
    gm_map *map;
    gm_piece *vehicle;
    gm_planner *planner;
} plugin;

static gm_status plugin_configure(plugin *self, const costmap *source, const char *vehicle,
                                  gm_error *error) {
    gm_frame frame = source->frame;
    *self = (plugin){.source = source};
    gm_costmap_kinds(GM_UNKNOWN_WALL, self->kinds);
    /* A map has its top row first, so the costmap is read from its last row, backward. */
    const uint8_t *top_row = source->bytes + (ptrdiff_t)(frame.height - 1) * frame.width;
    gm_status status = gm_map_from_kinds(top_row, frame.width, frame.height, -frame.width,
                                         self->kinds, 256, NULL, &self->map, error);

    /* Leave this out if the costmap has an inflation layer of its own. */
    gm_inflation inflation = gm_inflation_defaults();
    inflation.radius = 1.0 / frame.resolution;
    inflation.inscribed = 0.4 / frame.resolution;
    inflation.decay = 3.0 * frame.resolution;
    if (!status) status = gm_map_inflate(self->map, &inflation, error);

    if (!status) status = gm_piece_named(vehicle, frame.resolution, NULL, &self->vehicle, error);
    return status ? status : gm_planner_new(self->map, self->vehicle, NULL, &self->planner, error);
}

/* `window` counts in the costmap's own cells. Only the work near it is redone. */
static gm_status plugin_update(plugin *self, gm_rect window, gm_error *error) {
    gm_frame frame = self->source->frame;
    int32_t top = window.y + window.height - 1;
    gm_patch patch = gm_patch_defaults();
    patch.area = (gm_rect){window.x, frame.height - 1 - top, window.width, window.height};
    patch.cells = self->source->bytes + (ptrdiff_t)top * frame.width + window.x;
    patch.stride = -frame.width;
    patch.kinds = self->kinds;
    patch.kind_count = 256;
    return gm_map_paste(self->map, &patch, error);
}

static gm_status place_of(const plugin *self, pose at, gm_place *place, gm_error *error) {
    gm_cell cell = {0, 0};
    gm_status status = gm_frame_cell(&self->source->frame, (gm_point){at.x, at.y}, &cell, error);
    *place = gm_at(cell.x, cell.y);
    return status ? status
                  : gm_piece_find_heading(self->vehicle, at.yaw * 180 / 3.141592653589793,
                                          &place->pose, error);
}

/* The caller frees the path. */
static gm_status plugin_plan(plugin *self, pose from, pose to, gm_path_point **path, size_t *count,
                             gm_error *error) {
    const gm_frame *frame = &self->source->frame;
    gm_place start;
    gm_place goal;
    gm_query query = gm_query_between(&start, &goal);
    query.tolerance = 0.1 / frame->resolution;
    gm_plan *plan = NULL;
    double step = 0.1 / frame->resolution;
    *path = NULL;
    gm_status status = place_of(self, from, &start, error);
    if (!status) status = place_of(self, to, &goal, error);
    if (!status) status = gm_planner_solve(self->planner, &query, &plan, error);
    if (!status)
        status =
            gm_plan_path(plan, self->vehicle, step, NULL, sizeof(gm_path_point), 0, count, error);
    if (!status && !(*path = calloc(*count, sizeof **path))) {
        *error = (gm_error){.status = GM_NO_MEMORY, .message = "out of memory"};
        status = GM_NO_MEMORY;
    }
    if (!status)
        status = gm_plan_path(plan, self->vehicle, step, *path, sizeof(gm_path_point), *count,
                              count, error);
    gm_plan_free(plan);
    return status;
}

static void plugin_clean_up(plugin *self) {
    gm_planner_free(self->planner);
    gm_piece_free(self->vehicle);
    gm_map_free(self->map);
}

/* ---- The rest of the robot: a hall of 10x6 m with a rack in it ---- */

enum { WIDTH = 200, HEIGHT = 120, LETHAL = 254 };

static void mark_obstacle(const costmap *hall, gm_rect area) {
    for (ptrdiff_t y = area.y; y < area.y + area.height; y++)
        memset(hall->bytes + y * WIDTH + area.x, LETHAL, (size_t)area.width);
}

static gm_status cross_hall(plugin *planner, gm_error *error) {
    gm_path_point *path = NULL;
    size_t count = 0;
    gm_status status =
        plugin_plan(planner, (pose){1, 1.5, 0}, (pose){9, 1.5, 0}, &path, &count, error);
    if (status) return status;
    const gm_frame *frame = &planner->source->frame;
    gm_pose2d end = gm_frame_pose(frame, false, &path[count - 1]);
    gm_pose2d middle = gm_frame_pose(frame, false, path);
    for (size_t i = 1; i < count && middle.x < 5; i++)
        middle = gm_frame_pose(frame, false, &path[i]);
    printf("passes %s of the rack, and ends at %.1f,%.1f with yaw %.2f\n",
           middle.y < 3 ? "south" : "north", end.x, end.y, end.yaw);
    free(path);
    return GM_OK;
}

int main(void) {
    static uint8_t bytes[WIDTH * HEIGHT];
    costmap hall = {{0.05, {0, 0}, WIDTH, HEIGHT}, bytes};
    gm_rect rack = {70, 50, 60, 20};
    gm_rect pallet = {90, 14, 20, 24};
    mark_obstacle(&hall, rack);

    plugin planner;
    gm_error error;
    gm_status status = plugin_configure(&planner, &hall,
                                        "vehicle:1.2x0.8m,radius=0.6,speed=1,reverse=0.4", &error);
    if (!status) status = cross_hall(&planner, &error);
    mark_obstacle(&hall, pallet);
    if (!status) status = plugin_update(&planner, pallet, &error);
    if (!status) status = cross_hall(&planner, &error);
    if (status) (void)fprintf(stderr, "%s\n", error.message);
    plugin_clean_up(&planner);
    return status != GM_OK;
}
