/* plan.c: reads plans out as rows of numbers, and checks such rows. */
#include "native.h"

/* The first row of a plan is its start; each other is a move. _plan.py has the same layout. */
typedef struct plan_row {
    gm_place place;
    int32_t move;
    double cost;
} plan_row;

static PyObject *plan_cost(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    return plan ? PyFloat_FromDouble(gm_plan_cost(plan->object)) : NULL;
}

static PyObject *plan_rows(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    if (!plan) return NULL;
    size_t length = gm_plan_length(plan->object);
    const gm_plan_move *moves = gm_plan_moves(plan->object);
    PyObject *bytes = gmp_bytes(NULL, length + 1, sizeof(plan_row));
    if (!bytes) return NULL;
    plan_row *rows = (void *)PyBytes_AS_STRING(bytes);
    rows[0] = (plan_row){gm_plan_start(plan->object), GM_LINK, 0};
    for (size_t i = 0; i < length; i++)
        rows[i + 1] = (plan_row){moves[i].to, moves[i].move, moves[i].cost};
    return bytes;
}

static const char *move_name(const gm_piece *piece, int32_t index) {
    if (index == GM_LINK) return "link";
    const gm_move *move = gm_piece_move(piece, (size_t)index);
    return move ? move->name : "";
}

static PyObject *plan_check(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gmp_handle *piece = NULL;
    gmp_search search;
    PyObject *bytes = NULL;
    double cost = 0;
    if (!PyArg_ParseTuple(args, "O&O&O&Sd", gmp_to_map, &map, gmp_to_piece, &piece, gmp_to_search,
                          &search, &bytes, &cost))
        return NULL;
    const plan_row *rows = (const void *)PyBytes_AS_STRING(bytes);
    size_t count = (size_t)PyBytes_GET_SIZE(bytes) / sizeof *rows;
    if (!count) return PyErr_Format(PyExc_ValueError, "a plan needs a start");
    gm_plan_move *moves = PyMem_Calloc(count, sizeof *moves);
    if (!moves) return PyErr_NoMemory();
    for (size_t i = 1; i < count; i++)
        moves[i - 1] = (gm_plan_move){move_name(piece->object, rows[i].move), rows[i].place,
                                      rows[i].move, rows[i].cost};
    size_t bad_move = 0;
    gm_status status = gm_plan_check(map->object, piece->object, &search.query, rows[0].place,
                                     moves, count - 1, cost, &bad_move, &search.error);
    PyMem_Free(moves);
    if (status < GM_OK) return gmp_raise(&search.error, "map");
    return gmp_answer(status, &search.error, PyLong_FromSize_t(bad_move));
}

PyMethodDef gmp_plan_methods[] = {{"plan_cost", plan_cost, METH_O, NULL},
                                  {"plan_rows", plan_rows, METH_O, NULL},
                                  GMP_METHOD(plan_check),
                                  GMP_NO_MORE_METHODS};
