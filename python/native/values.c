/* values.c: carries errors, text and plain values between C and Python. */
#include "native.h"

#include <math.h>

/* Raises what `maker` in _errors.py returns for `arguments`, whose reference it takes. */
static PyObject *raise_made(const char *maker, PyObject *arguments) {
    PyObject *module = arguments ? PyImport_ImportModule("gridmove._errors") : NULL;
    PyObject *make = module ? PyObject_GetAttrString(module, maker) : NULL;
    PyObject *exception = make ? PyObject_CallObject(make, arguments) : NULL;
    if (exception) PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_XDECREF(make);
    Py_XDECREF(module);
    Py_XDECREF(arguments);
    return NULL;
}

PyObject *gmp_raise(const gm_error *error) {
    return raise_made("from_library",
                      Py_BuildValue("(sNii)", gm_status_name(error->status), gmp_message(error),
                                    error->line, error->column));
}

PyObject *gmp_raise_busy(const char *message) {
    return raise_made("BusyError", Py_BuildValue("(s)", message));
}

PyObject *gmp_text(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *gmp_message(const gm_error *error) {
    gm_error turned = *error;
    gm_error_rows_first(&turned);
    return gmp_text(turned.message);
}

bool gmp_append(PyObject *list, PyObject *item) {
    bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

PyObject *gmp_texts(const char *(*item)(const void *owner, size_t index), const void *owner) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && item(owner, i); i++)
        if (!gmp_append(list, gmp_text(item(owner, i)))) Py_CLEAR(list);
    return list;
}

PyObject *gmp_bytes(const void *items, size_t count, size_t item_size) {
    if (count > PY_SSIZE_T_MAX / item_size) return PyErr_NoMemory();
    return PyBytes_FromStringAndSize(items, (Py_ssize_t)(count * item_size));
}

int gmp_to_rect(PyObject *tuple, void *rect) {
    gm_rect *area = rect;
    if (!PyArg_Parse(tuple, "(iiii)", &area->x, &area->y, &area->width, &area->height)) return 0;
    bool sane = area->x >= 0 && area->x <= GM_MAX_SIDE && area->width >= 0 &&
                area->width <= GM_MAX_SIDE && area->y >= 0 && area->y <= GM_MAX_SIDE &&
                area->height >= 0 && area->height <= GM_MAX_SIDE &&
                (int64_t)area->width * area->height <= GM_MAX_CELLS;
    if (!sane) PyErr_SetString(PyExc_ValueError, "the area lies outside any map");
    return sane;
}

int gmp_to_place(PyObject *tuple, void *place) {
    gm_place *at = place;
    return PyArg_Parse(tuple, "(iii)", &at->x, &at->y, &at->pose);
}

static bool has_length(Py_ssize_t length, size_t count, size_t item_size) {
    if ((size_t)length % item_size == 0 && (size_t)length / item_size == count) return true;
    PyErr_Format(PyExc_ValueError, "expected %zu items of %zu bytes", count, item_size);
    return false;
}

bool gmp_holds(PyObject *bytes, size_t count, size_t item_size) {
    return has_length(PyBytes_GET_SIZE(bytes), count, item_size);
}

bool gmp_optional_items(PyObject *bytes, size_t count, size_t item_size, const void **items) {
    *items = PyBytes_GET_SIZE(bytes) ? PyBytes_AS_STRING(bytes) : NULL;
    return !*items || gmp_holds(bytes, count, item_size);
}

bool gmp_borrow_array(PyObject *array, char format, size_t count, Py_buffer *view) {
    size_t size = format == 'd' ? sizeof(double) : sizeof(int);
    if (PyObject_GetBuffer(array, view, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0)
        return false;
    if (!view->format || view->format[0] != format || (uintptr_t)view->buf % size)
        PyErr_Format(PyExc_ValueError, "expected an aligned array of the type '%c'", format);
    else if (has_length(view->len, count, size))
        return true;
    PyBuffer_Release(view);
    return false;
}

void gmp_mark_unreached(double *costs, size_t count) {
    for (size_t i = 0; i < count; i++) costs[i] = costs[i] < 0 ? (double)INFINITY : costs[i];
}
