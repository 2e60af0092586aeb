/* piece.c: makes pieces and describes them. */
#include "native.h"

static PyObject *piece_parse(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *text = NULL;
    Py_ssize_t length = 0;
    gm_piece *piece = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "y#", &text, &length)) return NULL;
    if (gm_piece_parse(text, (size_t)length, NULL, &piece, &error) != GM_OK)
        return gmp_raise(&error, "piece");
    return gmp_wrap(GMP_PIECE, piece, NULL, NULL);
}

static PyObject *piece_named(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name = NULL;
    double resolution = 0;
    gm_piece *piece = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "sd", &name, &resolution)) return NULL;
    if (gm_piece_named(name, resolution, NULL, &piece, &error) != GM_OK)
        return gmp_raise(&error, "piece");
    return gmp_wrap(GMP_PIECE, piece, NULL, NULL);
}

static const char *warning(const void *piece, size_t index) {
    return gm_piece_warning(piece, index);
}

static PyObject *list_poses(const gm_piece *piece) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < gm_piece_pose_count(piece); i++) {
        const gm_pose *pose = gm_piece_pose(piece, i);
        PyObject *cells = gmp_bytes(pose->cells, pose->cell_count, sizeof(gm_cell));
        if (!gmp_append(list, Py_BuildValue("(sN)", pose->name, cells))) Py_CLEAR(list);
    }
    return list;
}

static PyObject *list_moves(const gm_piece *piece) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < gm_piece_move_count(piece); i++) {
        const gm_move *move = gm_piece_move(piece, i);
        if (!gmp_append(list, Py_BuildValue("(sii)", move->name, move->dx, move->dy)))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *piece_describe(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *handle = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_piece, &handle)) return NULL;
    const gm_piece *piece = handle->object;
    return Py_BuildValue("(NNNNN)", gmp_text(gm_piece_name(piece)), gmp_text(gm_piece_text(piece)),
                         list_poses(piece), list_moves(piece), gmp_texts(warning, piece));
}

static PyObject *piece_find_pose(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *piece = NULL;
    const char *name = NULL;
    int32_t pose = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&s", gmp_to_piece, &piece, &name)) return NULL;
    if (gm_piece_find_pose(piece->object, name, &pose, &error) != GM_OK)
        return gmp_raise(&error, "piece");
    return PyLong_FromLong(pose);
}

PyMethodDef gmp_piece_methods[] = {GMP_METHOD(piece_parse), GMP_METHOD(piece_named),
                                   GMP_METHOD(piece_describe), GMP_METHOD(piece_find_pose),
                                   GMP_NO_MORE_METHODS};
