/* handle.c: gives the library's objects to Python's reference counts, as capsules. */
#include "native.h"

static const char *const capsule_names[] = {
    "gridmove.map",       "gridmove.piece", "gridmove.planner", "gridmove.plan",  "gridmove.field",
    "gridmove.landmarks", "gridmove.units", "gridmove.loan",    "gridmove.search"};

static void free_object(gmp_type type, void *object) {
    if (type == GMP_MAP) gm_map_free(object);
    if (type == GMP_PIECE) gm_piece_free(object);
    if (type == GMP_PLANNER) gm_planner_free(object);
    if (type == GMP_PLAN) gm_plan_free(object);
    if (type == GMP_FIELD) gm_field_free(object);
    if (type == GMP_LANDMARKS) gm_landmarks_free(object);
    if (type == GMP_UNITS) gm_units_free(object);
    if (type == GMP_SEARCH) gmp_free_search(object);
}

void gmp_keep(gmp_handle *handle, gmp_handle *other) {
    gmp_handle *former = handle->other;
    handle->other = other;
    if (other) Py_INCREF(other->capsule);
    if (former) Py_DECREF(former->capsule);
}

static void free_handle(PyObject *capsule) {
    gmp_handle *handle = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    free_object(handle->type, handle->object);
    if (handle->type == GMP_LOAN && handle->other) handle->other->users--;
    gmp_keep(handle, NULL);
    if (handle->map) Py_DECREF(handle->map->capsule);
    if (handle->piece) Py_DECREF(handle->piece->capsule);
    PyMem_Free(handle);
}

PyObject *gmp_wrap(gmp_type type, void *object, gmp_handle *map, gmp_handle *piece) {
    if (!object) Py_RETURN_NONE;
    gmp_handle *handle = PyMem_Malloc(sizeof *handle);
    PyObject *capsule = handle ? PyCapsule_New(handle, capsule_names[type], free_handle) : NULL;
    if (!capsule) {
        PyMem_Free(handle);
        free_object(type, object);
        return PyErr_NoMemory();
    }
    *handle = (gmp_handle){type, object, capsule, map, piece, NULL, 0, 0};
    if (map) Py_INCREF(map->capsule);
    if (piece) Py_INCREF(piece->capsule);
    return capsule;
}

gmp_handle *gmp_unwrap(PyObject *capsule, gmp_type type) {
    if (PyCapsule_IsValid(capsule, capsule_names[type]))
        return PyCapsule_GetPointer(capsule, capsule_names[type]);
    PyErr_Format(PyExc_TypeError, "expected the handle of a %s", capsule_names[type]);
    return NULL;
}

static int convert(PyObject *capsule, gmp_type type, gmp_handle **handle) {
    *handle = gmp_unwrap(capsule, type);
    return *handle != NULL;
}

bool gmp_unwrap_optional(PyObject *capsule, gmp_type type, gmp_handle **handle) {
    *handle = NULL;
    return capsule == Py_None || convert(capsule, type, handle);
}

int gmp_to_map(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_MAP, handle);
}

int gmp_to_piece(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_PIECE, handle);
}

int gmp_to_planner(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_PLANNER, handle);
}

int gmp_to_plan(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_PLAN, handle);
}

int gmp_to_units(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_UNITS, handle);
}

int gmp_to_field(PyObject *capsule, void *handle) {
    return convert(capsule, GMP_FIELD, handle);
}
