/* module.c: gathers the functions and constants of gridmove._native. */
#include "native.h"

#include <gridmove/formats.h>

static const char *builtin_name(const void *Py_UNUSED(owner), size_t index) {
    return gm_builtin_name(index);
}

static const char *format_name(const void *Py_UNUSED(owner), size_t index) {
    return gm_format_name(index);
}

static const char *status_name(const void *Py_UNUSED(owner), size_t index) {
    return index <= GM_PAUSED ? gm_status_name((gm_status)index) : NULL;
}

static bool add_names(PyObject *module, const char *name,
                      const char *(*item)(const void *owner, size_t index)) {
    PyObject *names = gmp_texts(item, NULL);
    bool added = PyModule_AddObjectRef(module, name, names) == 0;
    Py_XDECREF(names);
    return added;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gridmove._native"};
    PyMethodDef *tables[] = {gmp_batch_methods, gmp_cells_methods, gmp_draw_methods,
                             gmp_field_methods, gmp_file_methods,  gmp_map_methods,
                             gmp_piece_methods, gmp_plan_methods,  gmp_planner_methods};
    PyObject *module = PyModule_Create(&definition);
    bool whole = module && PyModule_AddStringConstant(module, "VERSION", gm_version()) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_SIDE", GM_MAX_SIDE) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_CELLS", GM_MAX_CELLS) == 0 &&
                 PyModule_AddIntConstant(module, "MAX_KINDS", GM_MAX_KINDS) == 0 &&
                 add_names(module, "PIECES", builtin_name) &&
                 add_names(module, "FORMATS", format_name) &&
                 add_names(module, "STATUSES", status_name);
    for (size_t i = 0; whole && i < sizeof tables / sizeof(PyMethodDef *); i++)
        whole = PyModule_AddFunctions(module, tables[i]) == 0;
    if (!whole) Py_CLEAR(module);
    return module;
}
