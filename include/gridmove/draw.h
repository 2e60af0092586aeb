/* gridmove pictures: maps, plans, fields and pieces as SVG or PNG, in memory.
 *
 * Link gridmove_draw. The conventions are those of gridmove.h. */
#ifndef GRIDMOVE_DRAW_H
#define GRIDMOVE_DRAW_H

#include <gridmove/gridmove.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gm_picture gm_picture;

typedef enum gm_picture_format { GM_SVG = 0, GM_PNG } gm_picture_format;

/* What to draw. It needs a map or a piece, and all else is optional. A piece without a map gives
 * a sheet of its poses and moves. */
typedef struct gm_scene {
    size_t size;
    const gm_map *map;
    const gm_piece *piece;    /* a plan needs it */
    const gm_query *query;    /* its places, blockers, allies and stops are marked */
    const gm_plan *plan;      /* the route, the footprint along it and what each turn sweeps */
    const gm_field *field;    /* a heat map with a key */
    int32_t field_pose;       /* as gm_field_read takes it; GM_BARE by default */
    const gm_cell *obstacles; /* the walls in the way, from gm_planner_why */
    size_t obstacle_count;
    const char *title; /* a line of UTF-8 above the picture */
    gm_rect area;      /* the part of the map to show; empty, the default, is all of it */
    bool animate;      /* in an SVG, the piece plays the plan again and again */

    const size_t *waypoints; /* of the plan, from gm_planner_smooth */
    size_t waypoint_count;
    const int32_t *obstacle_layers; /* from gm_planner_why_layers; NULL for every layer */
    /* With the metres in a cell, the axes are in metres. The origin is gm_frame's, and `y_down` is
     * gm_map_file_y_down. */
    double resolution, origin_x, origin_y;
    /* The one layer to show. With GM_EVERY_LAYER, the default, those that matter most lie side by
     * side. */
    int32_t layer;
    int32_t layout; /* a gm_layout; with 0, the default, the piece's moves decide */
    bool y_down;
} gm_scene;

/* Draws a scene. Release *picture with gm_picture_free; it may outlive all that the scene points
 * to. In a build without libpng, FreeType or a font, GM_PNG is GM_BAD_INPUT. */
GM_API gm_status gm_draw(const gm_scene *scene, gm_picture_format format,
                         const gm_allocator *allocator, gm_picture **picture, gm_error *error);

/* The bytes of the file. A zero follows them, so an SVG is also a UTF-8 string. */
GM_API const char *gm_picture_bytes(const gm_picture *picture);
GM_API size_t gm_picture_length(const gm_picture *picture);
GM_API void gm_picture_free(gm_picture *picture);

static inline gm_scene gm_scene_defaults(void) {
    gm_scene scene;
    memset(&scene, 0, sizeof scene);
    scene.size = sizeof scene;
    scene.field_pose = GM_BARE;
    scene.layer = GM_EVERY_LAYER;
    return scene;
}

#ifdef __cplusplus
}
#endif

#endif
