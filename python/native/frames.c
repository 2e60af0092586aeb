/* frames.c: searches that go on over many calls. */
#include "native.h"

/* The library's copy of the query points to `call`, and into the bytes of `query`. */
typedef struct held_search {
    gm_search *search;
    gmp_search call;
    PyObject *query;
    gmp_handle *planner; /* owned, through its capsule */
    struct held_search *next;
} held_search;

/* Those that were dropped while another thread had their planner. Guarded by the GIL. */
static held_search *dropped;

void gmp_free_search(void *search) {
    held_search *held = search;
    if (held->planner->users) {
        held->next = dropped;
        dropped = held;
        return;
    }
    gm_search_free(held->search);
    Py_DECREF(held->planner->capsule);
    Py_DECREF(held->query);
    PyMem_Free(held);
}

/* Passes `result` on. */
static PyObject *free_dropped(PyObject *result) {
    held_search *held = dropped;
    dropped = NULL;
    for (held_search *next = NULL; held; held = next) {
        next = held->next;
        gmp_free_search(held);
    }
    return result;
}

/* Parses (planner, query, the same query without its loan of units, which the library copies). */
static PyObject *search_new(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *planner = NULL;
    PyObject *query = NULL;
    PyObject *lasting = NULL;
    if (!PyArg_ParseTuple(args, "O&OO!", gmp_to_planner, &planner, &query, &PyTuple_Type, &lasting))
        return NULL;
    held_search *held = PyMem_Calloc(1, sizeof *held);
    if (!held) return PyErr_NoMemory();
    held->query = Py_NewRef(lasting);
    held->planner = planner;
    Py_INCREF(planner->capsule);
    gmp_search *call = &held->call;
    if (gmp_to_search(query, call) && gmp_begin(call, planner) &&
        gmp_end(call, gm_search_new(planner->object, &call->query, &held->search, &call->error)))
        return free_dropped(gmp_wrap(GMP_SEARCH, held, NULL, NULL));
    gmp_free_search(held);
    return free_dropped(NULL);
}

static held_search *resume(PyObject *capsule) {
    gmp_handle *handle = gmp_unwrap(capsule, GMP_SEARCH);
    if (!handle) return NULL;
    held_search *held = handle->object;
    return gmp_begin(&held->call, held->planner) ? held : NULL;
}

static PyObject *search_solve(PyObject *Py_UNUSED(module), PyObject *capsule) {
    gm_plan *plan = NULL;
    held_search *held = resume(capsule);
    if (!held) return NULL;
    gm_status status = gm_search_solve(held->search, &plan, &held->call.error);
    return free_dropped(gmp_end_with(&held->call, status, GMP_PLAN, plan));
}

static PyObject *search_field(PyObject *Py_UNUSED(module), PyObject *capsule) {
    gm_field *field = NULL;
    held_search *held = resume(capsule);
    if (!held) return NULL;
    gm_status status = gm_search_field(held->search, &field, &held->call.error);
    return free_dropped(gmp_end_with(&held->call, status, GMP_FIELD, field));
}

PyMethodDef gmp_frames_methods[] = {GMP_METHOD(search_new),
                                    {"search_solve", search_solve, METH_O, NULL},
                                    {"search_field", search_field, METH_O, NULL},
                                    GMP_NO_MORE_METHODS};
