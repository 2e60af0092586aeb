/* piece.c: makes pieces and describes them. */
#include "native.h"

static gm_status parse_with_body(const char *text, size_t length, const gm_lattice_options *options,
                                 gm_piece **piece, gm_error *error) {
    if (gm_is_lattice(text, length)) return gm_lattice_parse(text, length, options, piece, error);
    if (!options->footprint) return gm_piece_parse(text, length, NULL, piece, error);
    gm_piece *bare = NULL;
    gm_status status = gm_piece_parse(text, length, NULL, &bare, error);
    if (status == GM_OK)
        status =
            gm_piece_with_body(bare, options->footprint, options->resolution, NULL, piece, error);
    gm_piece_free(bare);
    return status;
}

static PyObject *piece_parse(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_lattice_options options = gm_lattice_defaults();
    PyObject *text = NULL;
    const char *environment = NULL;
    int reverse = 1;
    gm_map_file *file = NULL;
    gm_piece *piece = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "S|dzpz", &text, &options.resolution, &options.footprint, &reverse,
                          &environment))
        return NULL;
    if (environment && gm_map_file_parse(environment, strlen(environment), NULL, &file, &error))
        return gmp_raise(&error);
    options.map = file;
    options.no_reverse = !reverse;
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = parse_with_body(PyBytes_AS_STRING(text), (size_t)PyBytes_GET_SIZE(text),
                                       &options, &piece, &error);
    PyEval_RestoreThread(thread);
    gm_map_file_free(file);
    return status == GM_OK ? gmp_wrap(GMP_PIECE, piece, NULL, NULL) : gmp_raise(&error);
}

static PyObject *piece_named(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name = NULL;
    double resolution = 0;
    gm_piece *piece = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "sd", &name, &resolution)) return NULL;
    if (gm_piece_named(name, resolution, NULL, &piece, &error) != GM_OK) return gmp_raise(&error);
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
        double angle = pose->has_angle ? pose->angle : -1;
        if (!gmp_append(list, Py_BuildValue("(sNd)", pose->name, cells, angle))) Py_CLEAR(list);
    }
    return list;
}

static PyObject *list_moves(const gm_piece *piece) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < gm_piece_move_count(piece); i++) {
        const gm_move *move = gm_piece_move(piece, i);
        if (!gmp_append(list,
                        Py_BuildValue("(siii)", move->name, move->dx, move->dy, (int)move->rows)))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *list_counters(const gm_piece *piece) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < gm_piece_counter_count(piece); i++) {
        const gm_counter *counter = gm_piece_counter(piece, i);
        if (!gmp_append(list, Py_BuildValue("(siii)", counter->name, counter->min, counter->max,
                                            counter->start)))
            Py_CLEAR(list);
    }
    return list;
}

static const char *symbol(const void *piece, size_t index) {
    return gm_piece_symbol(piece, index);
}

static const char *terrain_symbol(const void *piece, size_t index) {
    const gm_terrain_rule *rule = gm_piece_terrain(piece, index);
    return rule ? rule->symbol : NULL;
}

/* The symbols of the terrain rules, and then of the touches. */
static PyObject *list_sought(const gm_piece *piece) {
    PyObject *list = gmp_texts(terrain_symbol, piece);
    for (size_t i = 0; list && gm_piece_touch(piece, i); i++) {
        gm_ground ground = gm_piece_touch(piece, i)->ground;
        for (size_t j = 0; list && j < ground.count; j++)
            if (!gmp_append(list, gmp_text(ground.symbols[j]))) Py_CLEAR(list);
    }
    return list;
}

static PyObject *piece_rules(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *handle = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_piece, &handle)) return NULL;
    const gm_piece *piece = handle->object;
    return Py_BuildValue("(NNNN)", list_counters(piece), gmp_texts(symbol, piece),
                         list_sought(piece), PyBool_FromLong(gm_piece_goal(piece).count > 0));
}

static PyObject *piece_describe(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *handle = NULL;
    if (!PyArg_ParseTuple(args, "O&", gmp_to_piece, &handle)) return NULL;
    const gm_piece *piece = handle->object;
    return Py_BuildValue("(NNNNN)", gmp_text(gm_piece_name(piece)), gmp_text(gm_piece_text(piece)),
                         list_poses(piece), list_moves(piece), gmp_texts(warning, piece));
}

typedef gm_status finder(const gm_piece *piece, const char *name, int32_t *index, gm_error *error);

static PyObject *find_by_name(PyObject *args, finder *find) {
    gmp_handle *piece = NULL;
    const char *name = NULL;
    int32_t index = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&s", gmp_to_piece, &piece, &name)) return NULL;
    return find(piece->object, name, &index, &error) ? gmp_raise(&error) : PyLong_FromLong(index);
}

static PyObject *piece_find_pose(PyObject *Py_UNUSED(module), PyObject *args) {
    return find_by_name(args, gm_piece_find_pose);
}

static PyObject *piece_find_counter(PyObject *Py_UNUSED(module), PyObject *args) {
    return find_by_name(args, gm_piece_find_counter);
}

static PyObject *piece_find_heading(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *piece = NULL;
    double angle = 0;
    int32_t pose = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&d", gmp_to_piece, &piece, &angle)) return NULL;
    if (gm_piece_find_heading(piece->object, angle, &pose, &error)) return gmp_raise(&error);
    return PyLong_FromLong(pose);
}

PyMethodDef gmp_piece_methods[] = {GMP_METHOD(piece_parse),        GMP_METHOD(piece_named),
                                   GMP_METHOD(piece_describe),     GMP_METHOD(piece_rules),
                                   GMP_METHOD(piece_find_pose),    GMP_METHOD(piece_find_counter),
                                   GMP_METHOD(piece_find_heading), GMP_NO_MORE_METHODS};
