/* field.c: reads fields, which never change and so need no guard. */
#include "native.h"

static PyObject *field_bounds(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *field = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_field, &field)) return NULL;
    gm_rect bounds = gm_field_bounds(field->object);
    return Py_BuildValue("(iiii)", bounds.x, bounds.y, bounds.width, bounds.height);
}

/* Fills one array of costs and, if they are given, three of whole numbers. */
static PyObject *field_read(PyObject *Py_UNUSED(module), PyObject *args) {
    enum { COSTS, MOVES, NEIGHBOURS, ENDS, ARRAYS };
    gmp_handle *field = NULL;
    gm_field_arrays arrays = gm_field_arrays_defaults();
    PyObject *given[ARRAYS] = {NULL};
    Py_buffer views[ARRAYS] = {{0}};
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&iiO|OOO", gmp_to_field, &field, gmp_to_rect, &arrays.area,
                          &arrays.layer, &arrays.pose, &given[COSTS], &given[MOVES],
                          &given[NEIGHBOURS], &given[ENDS]))
        return NULL;
    size_t count = (size_t)arrays.area.width * (size_t)arrays.area.height;
    bool read = true;
    for (int i = 0; read && i < ARRAYS && given[i]; i++)
        read = gmp_borrow_array(given[i], i == COSTS ? 'd' : 'i',
                                i == NEIGHBOURS ? 2 * count : count, &views[i]);
    if (read) {
        arrays.costs = views[COSTS].buf;
        arrays.moves = views[MOVES].buf;
        arrays.neighbours = views[NEIGHBOURS].buf;
        arrays.ends = views[ENDS].buf;
        PyThreadState *thread = PyEval_SaveThread();
        read = gm_field_read_arrays(field->object, &arrays, &error) == GM_OK;
        if (read) gmp_mark_unreached(arrays.costs, count);
        PyEval_RestoreThread(thread);
        if (!read) gmp_raise(&error);
    }
    for (int i = 0; i < ARRAYS; i++) PyBuffer_Release(&views[i]);
    return read ? Py_NewRef(Py_None) : NULL;
}

/* Parses (field, place, layer, counters) and perhaps the most moves. */
static gmp_handle *parse_state(PyObject *args, gm_state *state, Py_ssize_t *most) {
    gmp_handle *field = NULL;
    PyObject *counters = NULL;
    const void *values = NULL;
    if (!PyArg_ParseTuple(args, "O&O&iS|n", gmp_to_field, &field, gmp_to_place, &state->place,
                          &state->layer, &counters, most) ||
        !gmp_optional_items(counters, gm_piece_counter_count(field->piece->object), sizeof(int32_t),
                            &values))
        return NULL;
    state->counters = values;
    return field;
}

static PyObject *field_cost(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_state state;
    Py_ssize_t unused = 0;
    const gmp_handle *field = parse_state(args, &state, &unused);
    if (!field) return NULL;
    double cost = gm_field_state_cost(field->object, state);
    gmp_mark_unreached(&cost, 1);
    return PyFloat_FromDouble(cost);
}

static PyObject *field_plan(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_state state;
    Py_ssize_t most = -1;
    gm_plan *plan = NULL;
    gm_error error;
    const gmp_handle *field = parse_state(args, &state, &most);
    if (!field) return NULL;
    gm_status status = gm_field_state_plan(field->object, state, (size_t)most, &plan, &error);
    if (status < GM_OK) return gmp_raise(&error);
    return gmp_answer(status, &error, gmp_wrap(GMP_PLAN, plan, NULL, field->piece));
}

PyMethodDef gmp_field_methods[] = {GMP_METHOD(field_bounds), GMP_METHOD(field_read),
                                   GMP_METHOD(field_cost), GMP_METHOD(field_plan),
                                   GMP_NO_MORE_METHODS};
