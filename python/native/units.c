/* units.c: sets of units. A query borrows one through a loan, and it cannot change meanwhile. */
#include "native.h"

static PyObject *units_new(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_units *units = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_map, &map)) return NULL;
    if (gm_units_new(map->object, NULL, &units, &error) != GM_OK) return gmp_raise(&error);
    return gmp_wrap(GMP_UNITS, units, NULL, NULL);
}

static PyObject *units_lend(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *units = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_units, &units)) return NULL;
    PyObject *loan = gmp_wrap(GMP_LOAN, units->object, NULL, NULL);
    if (!loan) return NULL;
    gmp_keep(gmp_unwrap(loan, GMP_LOAN), units);
    units->users++;
    return loan;
}

/* Puts a unit or, given only its id, removes it. */
static PyObject *units_set(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *units = NULL;
    int32_t id = 0;
    PyObject *capsule = NULL;
    gmp_handle *piece = NULL;
    gm_unit unit = gm_unit_defaults();
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&i|OO&iii", gmp_to_units, &units, &id, &capsule, gmp_to_place,
                          &unit.place, &unit.layer, &unit.team, &unit.control) ||
        (capsule && !gmp_unwrap_optional(capsule, GMP_PIECE, &piece)))
        return NULL;
    if (units->users) return gmp_raise_busy("the units are in use");
    unit.piece = piece ? piece->object : NULL;
    gm_status status = capsule ? gm_units_put(units->object, id, &unit, &error)
                               : gm_units_remove(units->object, id, &error);
    return status == GM_OK ? Py_NewRef(Py_None) : gmp_raise(&error);
}

static PyObject *units_at(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *units = NULL;
    gm_cell cell;
    int32_t layer = 0;
    if (!PyArg_ParseTuple(args, "O&iii", gmp_to_units, &units, &cell.x, &cell.y, &layer))
        return NULL;
    return PyLong_FromLong(gm_units_at(units->object, cell.x, cell.y, layer));
}

PyMethodDef gmp_units_methods[] = {GMP_METHOD(units_new), GMP_METHOD(units_lend),
                                   GMP_METHOD(units_set), GMP_METHOD(units_at),
                                   GMP_NO_MORE_METHODS};
