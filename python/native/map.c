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
    return status == GM_OK ? gmp_wrap(GMP_MAP, map, NULL, NULL) : gmp_raise(&error);
}

static PyObject *map_stack(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsules = NULL;
    int wrap = 0;
    gm_map *map = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O!p", &PyTuple_Type, &capsules, &wrap)) return NULL;
    size_t count = (size_t)PyTuple_GET_SIZE(capsules);
    const gm_map **layers = (const gm_map **)PyMem_Calloc(count, sizeof(gm_map *));
    if (!layers) return PyErr_NoMemory();
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        gmp_handle *layer = NULL;
        read = gmp_to_map(PyTuple_GET_ITEM(capsules, i), (void *)&layer);
        if (read) layers[i] = layer->object;
    }
    if (read && gm_map_from_layers(layers, count, wrap, NULL, &map, &error)) gmp_raise(&error);
    PyMem_Free((void *)layers);
    return map ? gmp_wrap(GMP_MAP, map, NULL, NULL) : NULL;
}

/* Ask after the arguments are parsed: parsing can run Python code, and so other threads. */
static bool may_edit(const gmp_handle *map) {
    if (map->users) gmp_raise_busy("the map is in use");
    return !map->users;
}

static PyObject *edited(gm_status status, const gm_error *error) {
    if (status != GM_OK) return gmp_raise(error);
    Py_RETURN_NONE;
}

static PyObject *map_paste(PyObject *Py_UNUSED(module), PyObject *args) {
    enum { MASK, CELLS, COSTS, HEIGHTS, ARRAYS };
    gmp_handle *map = NULL;
    gm_patch patch = gm_patch_defaults();
    gmp_kinds kinds;
    PyObject *given[ARRAYS] = {NULL};
    const void *arrays[ARRAYS] = {NULL};
    int spare_walls = 0;
    int keep_symbols = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&iO&SSSSpp", gmp_to_map, &map, gmp_to_rect, &patch.area,
                          &patch.layer, gmp_to_kinds, &kinds, &given[CELLS], &given[COSTS],
                          &given[HEIGHTS], &given[MASK], &spare_walls, &keep_symbols) ||
        !may_edit(map))
        return NULL;
    size_t count = (size_t)patch.area.width * (size_t)patch.area.height;
    for (int i = 0; i < ARRAYS; i++)
        if (!gmp_optional_items(given[i], count, i < COSTS ? 1 : sizeof(double), &arrays[i]))
            return NULL;
    patch.kinds = kinds.items;
    patch.kind_count = kinds.count;
    patch.mask = arrays[MASK];
    patch.cells = arrays[CELLS];
    patch.costs = arrays[COSTS];
    patch.heights = arrays[HEIGHTS];
    patch.spare_walls = spare_walls;
    patch.keep_symbols = keep_symbols;
    return edited(gm_map_paste(map->object, &patch, &error), &error);
}

static PyObject *map_inflate(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_inflation inflation = gm_inflation_defaults();
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&(dddd)", gmp_to_map, &map, &inflation.radius,
                          &inflation.inscribed, &inflation.decay, &inflation.weight) ||
        !may_edit(map))
        return NULL;
    return edited(gm_map_inflate(map->object, &inflation, &error), &error);
}

static PyObject *map_set_fence(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_fence fence;
    int32_t layer = 0;
    int present = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&(iiiii)p", gmp_to_map, &map, &fence.a.x, &fence.a.y, &fence.b.x,
                          &fence.b.y, &layer, &present) ||
        !may_edit(map))
        return NULL;
    return edited(
        (present ? gm_map_add_fence_in : gm_map_remove_fence_in)(map->object, fence, layer, &error),
        &error);
}

static PyObject *map_set_link(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_link link;
    int32_t from = 0;
    int32_t to = 0;
    int present = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&(iiiidii)p", gmp_to_map, &map, &link.from.x, &link.from.y,
                          &link.to.x, &link.to.y, &link.cost, &from, &to, &present) ||
        !may_edit(map))
        return NULL;
    return edited(present
                      ? gm_map_add_link_in(map->object, link, from, to, &error)
                      : gm_map_remove_links_in(map->object, link.from, link.to, from, to, &error),
                  &error);
}

static PyObject *map_fences(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    size_t count = gm_map_fences(map->object, NULL, 0);
    PyObject *fences = gmp_bytes(NULL, count, sizeof(gm_fence));
    PyObject *layers = fences ? gmp_bytes(NULL, count, sizeof(int32_t)) : NULL;
    if (layers) {
        gm_map_fences(map->object, (void *)PyBytes_AS_STRING(fences), count);
        gm_map_fence_layers(map->object, (void *)PyBytes_AS_STRING(layers), count);
    }
    return Py_BuildValue("(NN)", fences, layers);
}

static PyObject *map_links(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    size_t count = gm_map_links(map->object, NULL, 0);
    PyObject *links = gmp_bytes(NULL, count, sizeof(gm_link));
    PyObject *layers = links ? gmp_bytes(NULL, count, sizeof(int32_t[2])) : NULL;
    if (layers) {
        gm_map_links(map->object, (void *)PyBytes_AS_STRING(links), count);
        gm_map_link_layers(map->object, (void *)PyBytes_AS_STRING(layers), count);
    }
    return Py_BuildValue("(NN)", links, layers);
}

static PyObject *map_describe(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    return Py_BuildValue("((iii)N)", gm_map_layers(map->object), gm_map_height(map->object),
                         gm_map_width(map->object), PyBool_FromLong(gm_map_wraps(map->object)));
}

static PyObject *map_wall_count(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    return PyLong_FromLongLong(gm_map_wall_count(map->object));
}

static PyObject *map_sees(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_cell a;
    gm_cell b;
    int32_t layer = 0;
    if (!PyArg_ParseTuple(args, "O&iiiii", gmp_to_map, &map, &a.x, &a.y, &b.x, &b.y, &layer))
        return NULL;
    return PyBool_FromLong(gm_map_sees(map->object, a, b, layer));
}

PyMethodDef gmp_map_methods[] = {
    GMP_METHOD(map_new),        GMP_METHOD(map_stack),     GMP_METHOD(map_paste),
    GMP_METHOD(map_inflate),    GMP_METHOD(map_set_fence), GMP_METHOD(map_set_link),
    GMP_METHOD(map_fences),     GMP_METHOD(map_links),     GMP_METHOD(map_describe),
    GMP_METHOD(map_wall_count), GMP_METHOD(map_sees),      GMP_NO_MORE_METHODS};
