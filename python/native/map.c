/* map.c: makes and edits maps. An edit keeps the GIL, so no search can begin while it runs. */
#include "native.h"

static PyObject *map_new(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_grids grids;
    gm_map *map = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_grids, &grids)) return NULL;
    if (grids.count != 1) return PyErr_Format(PyExc_ValueError, "expected the cells of one map");
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = gmp_grid_map(&grids, 0, &map, &error);
    PyEval_RestoreThread(thread);
    return status == GM_OK ? gmp_wrap(GMP_MAP, map, NULL, NULL) : gmp_raise(&error, "map");
}

/* Ask after the arguments are parsed: parsing can run Python code, and so other threads. */
static bool may_edit(const gmp_handle *map) {
    if (map->users) gmp_raise_busy("the map is in use");
    return !map->users;
}

static PyObject *edited(gm_status status, const gm_error *error) {
    if (status != GM_OK) return gmp_raise(error, "map");
    Py_RETURN_NONE;
}

static PyObject *map_set_cells(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_rect area;
    gm_kind kind;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&O&", gmp_to_map, &map, gmp_to_rect, &area, gmp_to_kind,
                          &kind) ||
        !may_edit(map))
        return NULL;
    return edited(gm_map_set_cells(map->object, area, kind, &error), &error);
}

static PyObject *map_set_fence(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_fence fence;
    int present = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&iiiip", gmp_to_map, &map, &fence.a.x, &fence.a.y, &fence.b.x,
                          &fence.b.y, &present) ||
        !may_edit(map))
        return NULL;
    return edited((present ? gm_map_add_fence : gm_map_remove_fence)(map->object, fence, &error),
                  &error);
}

static PyObject *map_set_link(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_link link;
    int present = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&iiiidp", gmp_to_map, &map, &link.from.x, &link.from.y,
                          &link.to.x, &link.to.y, &link.cost, &present) ||
        !may_edit(map))
        return NULL;
    return edited(present ? gm_map_add_link(map->object, link, &error)
                          : gm_map_remove_links(map->object, link.from, link.to, &error),
                  &error);
}

static PyObject *map_fences(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    size_t count = gm_map_fences(map->object, NULL, 0);
    PyObject *fences = gmp_bytes(NULL, count, sizeof(gm_fence));
    if (fences) gm_map_fences(map->object, (void *)PyBytes_AS_STRING(fences), count);
    return fences;
}

static PyObject *map_links(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    size_t count = gm_map_links(map->object, NULL, 0);
    PyObject *links = gmp_bytes(NULL, count, sizeof(gm_link));
    if (links) gm_map_links(map->object, (void *)PyBytes_AS_STRING(links), count);
    return links;
}

static PyObject *map_wall_count(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    return PyLong_FromLongLong(gm_map_wall_count(map->object));
}

PyMethodDef gmp_map_methods[] = {GMP_METHOD(map_new),        GMP_METHOD(map_set_cells),
                                 GMP_METHOD(map_set_fence),  GMP_METHOD(map_set_link),
                                 GMP_METHOD(map_fences),     GMP_METHOD(map_links),
                                 GMP_METHOD(map_wall_count), GMP_NO_MORE_METHODS};
