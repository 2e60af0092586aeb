/* draw.c: the public calls. A scene is checked, described once as a figure, and then written. */
#include "output/output.h"
#include "scene/scene.h"

#include <math.h>
#include <stdio.h>

/* Without libpng an SVG cannot embed its mosaic, and spends about 7 bytes on each run. */
enum { MOST_RUNS_WITHOUT_PNG = 150000 };

struct gm_picture {
    gmi_memory memory;
    char *bytes;
    size_t length;
};

static gm_status fail(gm_error *error, gm_status status, const char *message) {
    if (!error) return status;
    *error = (gm_error){.status = status};
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

static bool poses_exist(const gm_piece *piece, const gm_place *places, size_t count) {
    for (size_t i = 0; piece && i < count; i++)
        if (places[i].pose < GM_ANY_POSE || places[i].pose >= (int32_t)gm_piece_pose_count(piece))
            return false;
    return true;
}

static bool plan_suits(const gm_plan *plan, const gm_piece *piece) {
    gm_place start = gm_plan_start(plan);
    if (!poses_exist(piece, &start, 1)) return false;
    if (gm_piece_counter_count(piece) && !gm_plan_state(plan, 0).counters) return false;
    for (size_t i = 0; i < gm_plan_length(plan); i++) {
        const gm_plan_move *step = &gm_plan_moves(plan)[i];
        const gm_move *move =
            step->move == GM_LINK ? NULL : gm_piece_move(piece, (size_t)step->move);
        if (step->move != GM_LINK && (!move || move->to != step->to.pose)) return false;
    }
    return true;
}

/* Lays a caller's struct, of this release or an earlier one, over the defaults. */
static bool read_sized(void *ours, size_t our_size, const void *theirs, size_t first_size) {
    size_t size = 0;
    if (theirs) memcpy(&size, theirs, sizeof size);
    if (size < first_size || size > our_size) return false;
    memcpy(ours, theirs, size);
    return true;
}

/* Each of these returns what is wrong, or NULL. */

static const char *read_query(gmd_stage *stage) {
    const gm_query *query = stage->scene.query;
    stage->query = gm_query_defaults();
    if (!query) return NULL;
    if (!read_sized(&stage->query, sizeof *query, query, offsetof(gm_query, start_layers)))
        return "a gm_query must start from gm_query_defaults()";
    query = &stage->query;
    if ((query->start_count && !query->starts) || (query->goal_count && !query->goals) ||
        (query->blocker_count && !query->blockers) || (query->ally_count && !query->allies) ||
        (query->stop_count && !query->stops) || (query->via_count && !query->via) ||
        (query->visit_count && !query->visits))
        return "a list in the scene's query is NULL, but its count is not 0";
    if (!poses_exist(stage->scene.piece, query->starts, query->start_count) ||
        !poses_exist(stage->scene.piece, query->goals, query->goal_count) ||
        !poses_exist(stage->scene.piece, query->via, query->via_count) ||
        !poses_exist(stage->scene.piece, query->visits, query->visit_count))
        return "a place in the scene has a pose that the piece does not have";
    return NULL;
}

static const char *fit_area(gm_rect *area, const gm_map *map) {
    gm_rect whole = {0, 0, gm_map_width(map), gm_map_height(map)};
    if (area->width < 0 || area->height < 0) return "the area to draw has a negative size";
    if (area->width == 0 || area->height == 0) *area = whole;
    double left = fmax(area->x, 0), right = fmin((double)area->x + area->width, whole.width);
    double top = fmax(area->y, 0), bottom = fmin((double)area->y + area->height, whole.height);
    if (left >= right || top >= bottom) return "the area to draw lies outside the map";
    *area =
        (gm_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
    return NULL;
}

static const char *check_details(const gm_scene *scene) {
    if (scene->layer < GM_EVERY_LAYER || scene->layer >= gm_map_layers(scene->map))
        return "the layer to draw is not in the map";
    if (scene->layout < 0 || scene->layout > GMI_EVEN_COLUMNS_SHIFTED)
        return "the scene's layout is not a gm_layout";
    if (!(scene->resolution >= 0) ||
        !isfinite(scene->resolution * GM_MAX_SIDE + scene->origin_x + scene->origin_y))
        return "the scene's resolution and origin must be finite, and the first not negative";
    for (size_t i = 0; i < scene->waypoint_count; i++)
        if (!scene->plan || !scene->waypoints || scene->waypoints[i] > gm_plan_length(scene->plan))
            return "the scene's waypoints are not those of its plan";
    return NULL;
}

static const char *read_scene(gmd_stage *stage, const gm_scene *scene) {
    stage->scene = gm_scene_defaults();
    if (!read_sized(&stage->scene, sizeof *scene, scene, offsetof(gm_scene, waypoints)))
        return "a gm_scene must start from gm_scene_defaults()";
    scene = &stage->scene;
    if (!scene->map && !scene->piece) return "a scene needs a map or a piece";
    if (!scene->map) {
        bool more = scene->query || scene->plan || scene->field || scene->obstacle_count;
        return more ? "a scene with a query, a plan, a field or obstacles needs their map" : NULL;
    }
    if (scene->obstacle_count && !scene->obstacles)
        return "the scene's obstacles are NULL, but their count is not 0";
    if (scene->plan && !scene->piece) return "a scene with a plan needs its piece";
    if (scene->plan && !plan_suits(scene->plan, scene->piece))
        return "the scene's plan was made for another piece";
    const char *fault = check_details(scene);
    if (!fault) fault = fit_area(&stage->scene.area, scene->map);
    return fault ? fault : read_query(stage);
}

static gm_status render(gmd_stage *stage, gm_picture_format format, gmi_buffer *out,
                        gm_error *error) {
    gmd_figure figure = gmd_figure_in(out->memory);
    stage->most_runs = gmd_has_png() ? SIZE_MAX : MOST_RUNS_WITHOUT_PNG;
    gm_status status = GM_OK;
    if (stage->scene.map)
        status = gmd_draw_board(stage, &figure, error);
    else
        gmd_draw_sheet(&stage->scene, &figure);

    bool described = status == GM_OK && !out->memory->failed;
    if (described && format == GM_SVG) gmd_write_svg(&figure, out);
    if (described && format == GM_PNG) {
        gmd_image image = gmd_paint(&figure);
        if (!out->memory->failed) gmd_write_png(&image, out);
        gmi_release(&out->memory->allocator, image.pixels);
    }
    gmd_figure_free(&figure);
    return status;
}

gm_status gm_draw(const gm_scene *scene, gm_picture_format format, const gm_allocator *allocator,
                  gm_picture **picture, gm_error *error) {
    if (!picture) return fail(error, GM_BAD_INPUT, "gm_draw has nowhere to put the picture");
    *picture = NULL;
    if (format != GM_SVG && format != GM_PNG)
        return fail(error, GM_BAD_INPUT, "a picture's format is GM_SVG or GM_PNG");
    if (format == GM_PNG && !gmd_can_paint())
        return fail(error, GM_BAD_INPUT,
                    "this build lacks libpng, FreeType or a font, so it draws only SVG");
    if (allocator && (!allocator->allocate || !allocator->release))
        return fail(error, GM_BAD_INPUT, "an allocator needs both of its functions");
    gmd_stage stage = {0};
    const char *fault = read_scene(&stage, scene);
    if (fault) return fail(error, GM_BAD_INPUT, fault);

    gmi_memory memory = {gmi_allocator_or_default(allocator), false};
    gmi_buffer out = {.memory = &memory};
    gm_status status = render(&stage, format, &out, error);
    if (status == GM_OK) *picture = gmi_memory_take(&memory, 1, sizeof **picture);
    if (!*picture) {
        gmi_buffer_free(&out);
        return memory.failed ? fail(error, GM_NO_MEMORY, "out of memory") : status;
    }
    **picture = (gm_picture){memory, out.items, out.length};
    return GM_OK;
}

const char *gm_picture_bytes(const gm_picture *picture) {
    return picture->bytes;
}

size_t gm_picture_length(const gm_picture *picture) {
    return picture->length;
}

void gm_picture_free(gm_picture *picture) {
    if (!picture) return;
    gmi_memory memory = picture->memory;
    gmi_release(&memory.allocator, picture->bytes);
    gmi_release(&memory.allocator, picture);
}
