/* field.c: reads fields, which never change and so need no guard. */
#include "native.h"

static PyObject *field_bounds(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *field = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_field, &field)) return NULL;
    gm_rect bounds = gm_field_bounds(field->object);
    return Py_BuildValue("(iiii)", bounds.x, bounds.y, bounds.width, bounds.height);
}

/* A strip at a time, so that its costs are still in the cache when they are marked. */
static gm_status read_strips(const gm_field *field, gm_rect area, int32_t pose, double *costs,
                             gm_error *error) {
    enum { CELLS_PER_STRIP = 2048 };
    int32_t rows = 1 + CELLS_PER_STRIP / (area.width + 1);
    for (int32_t done = 0; done < area.height; done += rows) {
        if (rows > area.height - done) rows = area.height - done;
        gm_rect strip = {area.x, area.y + done, area.width, rows};
        double *first = costs + (size_t)done * (size_t)area.width;
        gm_status status = gm_field_read(field, strip, pose, first, area.width, error);
        if (status != GM_OK) return status;
        gmp_mark_unreached(first, (size_t)rows * (size_t)area.width);
    }
    return GM_OK;
}

static PyObject *field_read(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *field = NULL;
    gm_rect area;
    int32_t pose = 0;
    PyObject *array = NULL;
    Py_buffer costs;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&iO", gmp_to_field, &field, gmp_to_rect, &area, &pose, &array))
        return NULL;
    size_t count = (size_t)area.width * (size_t)area.height;
    if (!gmp_borrow_doubles(array, count, &costs)) return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = read_strips(field->object, area, pose, costs.buf, &error);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&costs);
    return status == GM_OK ? Py_NewRef(Py_None) : gmp_raise(&error, "map");
}

/* Parses (field, place). */
static gmp_handle *parse_place(PyObject *args, gm_place *place) {
    gmp_handle *field = NULL;
    return PyArg_ParseTuple(args, "O&O&", gmp_to_field, &field, gmp_to_place, place) ? field : NULL;
}

static PyObject *field_cost(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_place place;
    const gmp_handle *field = parse_place(args, &place);
    if (!field) return NULL;
    double cost = gm_field_cost(field->object, place);
    gmp_mark_unreached(&cost, 1);
    return PyFloat_FromDouble(cost);
}

static PyObject *field_plan(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_place place;
    gm_plan *plan = NULL;
    gm_error error;
    const gmp_handle *field = parse_place(args, &place);
    if (!field) return NULL;
    gm_status status = gm_field_plan(field->object, place, &plan, &error);
    if (status < GM_OK) return gmp_raise(&error, "map");
    return gmp_answer(status, &error, gmp_wrap(GMP_PLAN, plan, NULL, field->piece));
}

static PyObject *field_next(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_place place;
    gm_plan_move move;
    gm_error error;
    const gmp_handle *field = parse_place(args, &place);
    if (!field) return NULL;
    gm_status status = gm_field_next(field->object, place, &move, &error);
    if (status < GM_OK) return gmp_raise(&error, "map");
    if (status != GM_OK || !move.name) Py_RETURN_NONE;
    return Py_BuildValue("(iiiid)", move.to.x, move.to.y, move.to.pose, move.move, move.cost);
}

PyMethodDef gmp_field_methods[] = {GMP_METHOD(field_bounds), GMP_METHOD(field_read),
                                   GMP_METHOD(field_cost),   GMP_METHOD(field_plan),
                                   GMP_METHOD(field_next),   GMP_NO_MORE_METHODS};
