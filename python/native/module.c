/* module.c: gathers the functions and constants of gridmove._native. */
#include "native.h"

static const char *builtin_name(const void *Py_UNUSED(owner), size_t index) {
    return gm_builtin_name(index);
}

static const char *format_name(const void *Py_UNUSED(owner), size_t index) {
    return gm_format_name(index);
}

static const char *status_name(const void *Py_UNUSED(owner), size_t index) {
    return index <= GM_PARTIAL ? gm_status_name((gm_status)index) : NULL;
}

/* Takes the reference to `value`, which may be NULL. */
static bool add(PyObject *module, const char *name, PyObject *value) {
    bool added = PyModule_AddObjectRef(module, name, value) == 0;
    Py_XDECREF(value);
    return added;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gridmove._native"};
    PyMethodDef *tables[] = {gmp_batch_methods, gmp_cells_methods,  gmp_draw_methods,
                             gmp_field_methods, gmp_file_methods,   gmp_map_methods,
                             gmp_piece_methods, gmp_plan_methods,   gmp_planner_methods,
                             gmp_use_methods,   gmp_frames_methods, gmp_metres_methods,
                             gmp_units_methods};
    PyObject *module = PyModule_Create(&definition);
    bool whole = module && PyModule_AddStringConstant(module, "VERSION", gm_version()) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_SIDE", GM_MAX_SIDE) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_CELLS", GM_MAX_CELLS) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_KINDS", GM_MAX_KINDS) == 0 &&
                 add(module, "MAX_COST", PyFloat_FromDouble(GM_MAX_COST)) &&
                 add(module, "PIECES", gmp_texts(builtin_name, NULL)) &&
                 add(module, "FORMATS", gmp_texts(format_name, NULL)) &&
                 add(module, "STATUSES", gmp_texts(status_name, NULL));
    for (size_t i = 0; whole && i < sizeof tables / sizeof(PyMethodDef *); i++)
        whole = PyModule_AddFunctions(module, tables[i]) == 0;
    if (!whole) Py_CLEAR(module);
    return module;
}
