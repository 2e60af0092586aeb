/* draw.c: pictures. */
#include "native.h"

#include <gridmove/draw.h>

enum { SCENE_PARTS = GMP_FIELD + 1 };

/* Sorts a tuple of handles by their type, into the objects of a scene. */
static bool read_parts(PyObject *capsules, gmp_handle *parts[SCENE_PARTS]) {
    static const gmp_type types[] = {GMP_MAP, GMP_PIECE, GMP_PLAN, GMP_FIELD};
    PyObject *given[4] = {NULL};
    if (!PyArg_ParseTuple(capsules, "OOOO", &given[0], &given[1], &given[2], &given[3]))
        return false;
    for (size_t i = 0; i < 4; i++) {
        if (given[i] == Py_None) continue;
        parts[types[i]] = gmp_unwrap(given[i], types[i]);
        if (!parts[types[i]]) return false;
    }
    return true;
}

static const void *object_of(const gmp_handle *handle) {
    return handle ? handle->object : NULL;
}

static PyObject *draw(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_scene scene = gm_scene_defaults();
    gmp_handle *parts[SCENE_PARTS] = {NULL};
    gmp_search search;
    PyObject *capsules = NULL;
    PyObject *obstacles = NULL;
    PyObject *layers = NULL;
    const void *obstacle_layers = NULL;
    PyObject *waypoints = NULL;
    gmp_frame frame;
    int animate = 0;
    int png = 0;
    if (!PyArg_ParseTuple(args, "OO&O&iSSSzO&ipp", &capsules, gmp_to_search, &search, gmp_to_frame,
                          &frame, &scene.field_pose, &obstacles, &layers, &waypoints, &scene.title,
                          gmp_to_rect, &scene.area, &scene.layer, &animate, &png) ||
        !read_parts(capsules, parts))
        return NULL;
    scene.map = object_of(parts[GMP_MAP]);
    scene.piece = object_of(parts[GMP_PIECE]);
    scene.plan = object_of(parts[GMP_PLAN]);
    scene.field = object_of(parts[GMP_FIELD]);
    scene.query = scene.map ? &search.query : NULL;
    scene.obstacles = (const void *)PyBytes_AS_STRING(obstacles);
    scene.obstacle_count = (size_t)PyBytes_GET_SIZE(obstacles) / sizeof(gm_cell);
    if (!gmp_optional_items(layers, scene.obstacle_count, sizeof(int32_t), &obstacle_layers))
        return NULL;
    scene.obstacle_layers = obstacle_layers;
    scene.waypoints = (const void *)PyBytes_AS_STRING(waypoints);
    scene.waypoint_count = (size_t)PyBytes_GET_SIZE(waypoints) / sizeof(size_t);
    scene.animate = animate;
    scene.resolution = frame.frame.resolution;
    scene.origin_x = frame.frame.origin.x;
    scene.origin_y = frame.frame.origin.y;
    scene.y_down = frame.y_down;
    scene.layout = frame.layout;
    if (scene.map && !gmp_suits(&search, scene.piece, gmp_cell_count(scene.map))) return NULL;

    gm_picture *picture = NULL;
    gmp_begin_use(&search.use, parts[GMP_MAP], false);
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = gm_draw(&scene, png ? GM_PNG : GM_SVG, NULL, &picture, &search.error);
    PyEval_RestoreThread(thread);
    gmp_end_use(&search.use);
    if (status != GM_OK) return gmp_raise(&search.error);
    PyObject *bytes = gmp_bytes(gm_picture_bytes(picture), gm_picture_length(picture), 1);
    gm_picture_free(picture);
    return bytes;
}

PyMethodDef gmp_draw_methods[] = {GMP_METHOD(draw), GMP_NO_MORE_METHODS};
