/* planner.c: one question to one planner. */
#include "native.h"

static PyObject *planner_new(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gmp_handle *piece = NULL;
    gm_planner *planner = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&", gmp_to_map, &map, gmp_to_piece, &piece)) return NULL;
    if (gm_planner_new(map->object, piece->object, NULL, &planner, &error) != GM_OK)
        return gmp_raise(&error);
    return gmp_wrap(GMP_PLANNER, planner, map, piece);
}

static PyObject *planner_use(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    PyObject *capsule = NULL;
    gmp_handle *landmarks = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O", gmp_to_planner, &planner, &capsule) ||
        !gmp_unwrap_optional(capsule, GMP_LANDMARKS, &landmarks))
        return NULL;
    if (landmarks == planner->other) Py_RETURN_NONE;
    if (planner->users) return gmp_raise_busy("the planner is in use");
    if (gm_planner_use(planner->object, landmarks ? landmarks->object : NULL, &error))
        return gmp_raise(&error);
    gmp_keep(planner, landmarks);
    Py_RETURN_NONE;
}

/* Parses (planner, query) and begins. Returns the planner, or NULL with an exception. */
static gm_planner *begin(PyObject *args, gmp_search *search) {
    gmp_handle *planner = NULL;
    if (!PyArg_ParseTuple(args, "O&O&", gmp_to_planner, &planner, gmp_to_search, search))
        return NULL;
    return gmp_begin(search, planner) ? planner->object : NULL;
}

static PyObject *planner_solve(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_search search;
    gm_plan *plan = NULL;
    gm_planner *planner = begin(args, &search);
    if (!planner) return NULL;
    gm_status status = gm_planner_solve(planner, &search.query, &plan, &search.error);
    return gmp_end_with(&search, status, GMP_PLAN, plan);
}

static PyObject *planner_cost(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_search search;
    double cost = -1;
    gm_planner *planner = begin(args, &search);
    if (!planner) return NULL;
    if (!gmp_end(&search, gm_planner_cost(planner, &search.query, &cost, &search.error)))
        return NULL;
    gmp_mark_unreached(&cost, 1);
    return PyFloat_FromDouble(cost);
}

static PyObject *planner_field(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_search search;
    gm_field *field = NULL;
    gm_planner *planner = begin(args, &search);
    if (!planner) return NULL;
    gm_status status = gm_planner_field(planner, &search.query, &field, &search.error);
    return gmp_end_with(&search, status, GMP_FIELD, field);
}

static PyObject *planner_count(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_search search;
    gm_count count = {GM_COUNT_EXACT, 0};
    gm_planner *planner = begin(args, &search);
    if (!planner) return NULL;
    if (!gmp_end(&search, gm_planner_count(planner, &search.query, &count, &search.error)))
        return NULL;
    if (count.kind == GM_COUNT_EXACT) return PyLong_FromUnsignedLongLong(count.plans);
    return gmp_text(count.kind == GM_COUNT_INFINITE ? "infinite" : "overflow");
}

static PyObject *planner_why(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_search search;
    const gm_cell *walls = NULL;
    size_t count = 0;
    gm_planner *planner = begin(args, &search);
    if (!planner) return NULL;
    gm_status status = gm_planner_why(planner, &search.query, &walls, &count, &search.error);
    if (!gmp_end(&search, status)) return NULL;
    if (status != GM_OK) Py_RETURN_NONE;
    return Py_BuildValue("(NN)", gmp_bytes(walls, count, sizeof *walls),
                         gmp_bytes(gm_planner_why_layers(planner), count, sizeof(int32_t)));
}

typedef gm_status lister(gm_planner *planner, const gm_query *query, gm_plan **plans,
                         size_t capacity, size_t *count, gm_error *error);

/* Parses (planner, query, capacity), and gives the status, the count and the plans that fit. */
static PyObject *list_plans(PyObject *args, lister *find) {
    gmp_handle *planner = NULL;
    gmp_search search;
    Py_ssize_t capacity = 0;
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&O&n", gmp_to_planner, &planner, gmp_to_search, &search,
                          &capacity))
        return NULL;
    gm_plan **plans = (gm_plan **)PyMem_Calloc((size_t)capacity, sizeof(gm_plan *));
    if (!plans) return PyErr_NoMemory();
    PyObject *list = NULL;
    gm_status status = GM_OK;
    if (gmp_begin(&search, planner)) {
        status =
            find(planner->object, &search.query, plans, (size_t)capacity, &count, &search.error);
        if (gmp_end(&search, status)) list = PyList_New(0);
    }
    for (size_t i = 0; i < count && i < (size_t)capacity; i++) {
        if (!list)
            gm_plan_free(plans[i]);
        else if (!gmp_append(list, gmp_wrap(GMP_PLAN, plans[i], NULL, planner->piece)))
            Py_CLEAR(list);
    }
    PyMem_Free((void *)plans);
    return Py_BuildValue("(snN)", gm_status_name(status), (Py_ssize_t)count, list);
}

static PyObject *planner_plans(PyObject *Py_UNUSED(module), PyObject *args) {
    return list_plans(args, gm_planner_plans);
}

static PyObject *planner_moves(PyObject *Py_UNUSED(module), PyObject *args) {
    return list_plans(args, gm_planner_moves);
}

static PyObject *planner_traps(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    gmp_search search;
    Py_ssize_t most = 0;
    const gm_state *traps = NULL;
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&O&n", gmp_to_planner, &planner, gmp_to_search, &search, &most) ||
        !gmp_begin(&search, planner))
        return NULL;
    gm_status status = gm_planner_traps(planner->object, &search.query, (size_t)most, &traps,
                                        &count, &search.error);
    if (!gmp_end(&search, status)) return NULL;
    size_t listed = count < (size_t)most ? count : (size_t)most;
    size_t counters = gm_piece_counter_count(planner->piece->object);
    size_t width = 4 + counters; /* x, y, pose, layer */
    PyObject *bytes = gmp_bytes(NULL, listed, width * sizeof(int32_t));
    for (size_t i = 0; bytes && i < listed; i++) {
        int32_t *row = (int32_t *)(void *)PyBytes_AS_STRING(bytes) + i * width;
        memcpy(row, &traps[i].place, sizeof(gm_place));
        row[3] = traps[i].layer;
        if (counters) memcpy(row + 4, traps[i].counters, counters * sizeof *row);
    }
    return Py_BuildValue("(snN)", gm_status_name(status), (Py_ssize_t)count, bytes);
}

static PyObject *planner_smooth(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    gmp_handle *plan = NULL;
    gmp_search search;
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&O&O&", gmp_to_planner, &planner, gmp_to_search, &search,
                          gmp_to_plan, &plan))
        return NULL;
    size_t *waypoints = PyMem_Calloc(gm_plan_length(plan->object) + 1, sizeof *waypoints);
    if (!waypoints) return PyErr_NoMemory();
    bool found = gmp_begin(&search, planner) &&
                 gmp_end(&search, gm_planner_smooth(planner->object, &search.query, plan->object,
                                                    waypoints, &count, &search.error));
    PyObject *bytes = found ? gmp_bytes(waypoints, count, sizeof *waypoints) : NULL;
    PyMem_Free(waypoints);
    return bytes;
}

static PyObject *planner_prepare(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    gmp_search search;
    long long queries = 0;
    gm_landmarks *landmarks = NULL;
    if (!PyArg_ParseTuple(args, "O&O&LO", gmp_to_planner, &planner, gmp_to_search, &search,
                          &queries, &search.progress) ||
        !gmp_begin(&search, planner))
        return NULL;
    if (gmp_end(&search, gm_planner_prepare(planner->object, (uint64_t)queries, &search.query,
                                            &landmarks, &search.error)))
        return gmp_wrap(GMP_LANDMARKS, landmarks, planner->map, planner->piece);
    gm_landmarks_free(landmarks);
    return NULL;
}

PyMethodDef gmp_planner_methods[] = {
    GMP_METHOD(planner_new),    GMP_METHOD(planner_solve),   GMP_METHOD(planner_cost),
    GMP_METHOD(planner_field),  GMP_METHOD(planner_count),   GMP_METHOD(planner_why),
    GMP_METHOD(planner_plans),  GMP_METHOD(planner_moves),   GMP_METHOD(planner_traps),
    GMP_METHOD(planner_smooth), GMP_METHOD(planner_prepare), GMP_METHOD(planner_use),
    GMP_NO_MORE_METHODS};
