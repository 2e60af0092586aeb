/* planner.c: one question to one planner. */
#include "native.h"

static PyObject *planner_new(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gmp_handle *piece = NULL;
    gm_planner *planner = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&", gmp_to_map, &map, gmp_to_piece, &piece)) return NULL;
    if (gm_planner_new(map->object, piece->object, NULL, &planner, &error) != GM_OK)
        return gmp_raise(&error, "map");
    return gmp_wrap(GMP_PLANNER, planner, map, piece);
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
    if (gmp_end(&search, status))
        return gmp_answer(status, &search.error,
                          gmp_wrap(GMP_PLAN, plan, NULL, search.planner->piece));
    gm_plan_free(plan);
    return NULL;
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
    if (gmp_end(&search, status))
        return gmp_answer(status, &search.error,
                          gmp_wrap(GMP_FIELD, field, NULL, search.planner->piece));
    gm_field_free(field);
    return NULL;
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
    return status == GM_OK ? gmp_bytes(walls, count, sizeof *walls) : Py_NewRef(Py_None);
}

static PyObject *planner_prepare(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    gmp_search search;
    long long queries = 0;
    gm_landmarks *landmarks = NULL;
    if (!PyArg_ParseTuple(args, "O&O&L", gmp_to_planner, &planner, gmp_to_search, &search,
                          &queries) ||
        !gmp_begin(&search, planner))
        return NULL;
    if (gmp_end(&search, gm_planner_prepare(planner->object, (uint64_t)queries, &search.query,
                                            &landmarks, &search.error)))
        return gmp_wrap(GMP_LANDMARKS, landmarks, planner->map, planner->piece);
    gm_landmarks_free(landmarks);
    return NULL;
}

PyMethodDef gmp_planner_methods[] = {GMP_METHOD(planner_new),     GMP_METHOD(planner_solve),
                                     GMP_METHOD(planner_cost),    GMP_METHOD(planner_field),
                                     GMP_METHOD(planner_count),   GMP_METHOD(planner_why),
                                     GMP_METHOD(planner_prepare), GMP_NO_MORE_METHODS};
