/* grid.c: reads the cells of one map, or of a stack of maps, as _grids.py encodes them. */
#include "native.h"

#include <math.h>

static int read_kind(PyObject *tuple, gm_kind *read) {
    int arrow = 0;
    if (!PyArg_ParseTuple(tuple, "ydi", &read->symbol, &read->cost, &arrow)) return 0;
    read->arrow = (gm_direction)arrow;
    if (read->cost == (double)INFINITY) read->cost = GM_WALL;
    return 1;
}

int gmp_to_kinds(PyObject *tuple, void *kinds) {
    gmp_kinds *read = kinds;
    if (!PyTuple_Check(tuple) || PyTuple_GET_SIZE(tuple) > GM_MAX_KINDS) {
        PyErr_SetString(PyExc_ValueError,
                        "expected a tuple of no more kinds than a byte can number");
        return 0;
    }
    read->count = (size_t)PyTuple_GET_SIZE(tuple);
    for (size_t i = 0; i < read->count; i++)
        if (!read_kind(PyTuple_GET_ITEM(tuple, i), &read->items[i])) return 0;
    return 1;
}

int gmp_to_grids(PyObject *tuple, void *grids) {
    gmp_grids *read = grids;
    const char *form = NULL;
    PyObject *cells = NULL;
    Py_ssize_t count = 0;
    if (!PyArg_ParseTuple(tuple, "sSniiO&", &form, &cells, &count, &read->width, &read->height,
                          gmp_to_kinds, &read->kinds))
        return 0;
    read->form = !strcmp(form, "walls")   ? GMP_WALLS
                 : !strcmp(form, "costs") ? GMP_COSTS
                                          : GMP_KINDS;
    size_t cell_size = read->form == GMP_COSTS ? sizeof(double) : 1;
    if (read->width <= 0 || read->height <= 0 ||
        (size_t)read->width > SIZE_MAX / cell_size / (size_t)read->height) {
        PyErr_SetString(PyExc_ValueError, "no map has that shape");
        return 0;
    }
    read->cells = PyBytes_AS_STRING(cells);
    read->count = (size_t)count;
    read->bytes_each = (size_t)read->width * (size_t)read->height * cell_size;
    return gmp_holds(cells, read->count, read->bytes_each);
}

gm_status gmp_grid_map(const gmp_grids *grids, size_t index, gm_map **map, gm_error *error) {
    const void *cells = grids->cells + index * grids->bytes_each;
    int32_t width = grids->width;
    int32_t height = grids->height;
    if (grids->form == GMP_WALLS)
        return gm_map_from_walls(cells, width, height, width, NULL, map, error);
    if (grids->form == GMP_COSTS)
        return gm_map_from_costs(cells, width, height, width, NULL, map, error);
    return gm_map_from_kinds(cells, width, height, width, grids->kinds.items, grids->kinds.count,
                             NULL, map, error);
}
