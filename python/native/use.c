/* use.c: records which thread is using which map, so that searches and edits can take turns. */
#include "native.h"

static gmp_use *uses; /* guarded by the GIL */

static Py_ssize_t *counter_of(const gmp_use *use) {
    return use->is_claim ? &use->map->claims : &use->map->users;
}

void gmp_begin_use(gmp_use *use, gmp_handle *map, bool is_claim) {
    *use = (gmp_use){uses, map, PyThread_get_thread_ident(), is_claim};
    uses = use;
    if (map) ++*counter_of(use);
}

void gmp_end_use(gmp_use *use) {
    gmp_use **link = &uses;
    while (*link && *link != use) link = &(*link)->next;
    if (!*link) return; /* a fork has ended it */
    *link = use->next;
    if (use->map) --*counter_of(use);
}

/* True in a `cancel` function or a signal handler. Such a thread must not wait: others may be
 * waiting for it. */
static bool is_interrupted_user(void) {
    unsigned long thread = PyThread_get_thread_ident();
    for (const gmp_use *use = uses; use; use = use->next)
        if (use->thread == thread) return true;
    return false;
}

static void release(PyObject *capsule) {
    gmp_use *use = PyCapsule_GetPointer(capsule, "gridmove.use");
    gmp_end_use(use);
    Py_DECREF(use->map->capsule);
    PyMem_Free(use);
}

static PyObject *hold(gmp_handle *map, bool is_claim) {
    gmp_use *use = PyMem_Malloc(sizeof *use);
    PyObject *capsule = use ? PyCapsule_New(use, "gridmove.use", release) : NULL;
    if (!capsule) {
        PyMem_Free(use);
        return PyErr_NoMemory();
    }
    gmp_begin_use(use, map, is_claim);
    Py_INCREF(map->capsule);
    return capsule;
}

static PyObject *map_pin(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    if (map->claims && !is_interrupted_user()) Py_RETURN_NONE;
    return hold(map, false);
}

static PyObject *map_claim(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    if (is_interrupted_user()) Py_RETURN_NONE;
    return hold(map, true);
}

static PyObject *map_in_use(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    return PyBool_FromLong(map->users > 0);
}

static PyObject *forget_other_threads(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    unsigned long thread = PyThread_get_thread_ident();
    for (gmp_use *use = uses; use; use = use->next)
        if (use->thread != thread) gmp_end_use(use);
    Py_RETURN_NONE;
}

PyMethodDef gmp_use_methods[] = {GMP_METHOD(map_pin), GMP_METHOD(map_claim), GMP_METHOD(map_in_use),
                                 GMP_METHOD(forget_other_threads), GMP_NO_MORE_METHODS};
