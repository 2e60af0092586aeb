/* file.c: map files. */
#include "native.h"

enum { WALL_LAYERS, WALL_PROPERTIES, LAYER_FILES, NAME_LISTS };

typedef struct reading {
    gm_read_options options;
    PyObject *lists[NAME_LISTS]; /* borrowed: tuples of bytes */
    PyObject *files;             /* the same: a path, its content, a path... */
} reading;

static int to_byte_strings(PyObject *tuple, void *strings) {
    bool are = PyTuple_Check(tuple);
    for (Py_ssize_t i = 0; are && i < PyTuple_GET_SIZE(tuple); i++)
        are = PyBytes_Check(PyTuple_GET_ITEM(tuple, i));
    if (!are) PyErr_SetString(PyExc_TypeError, "expected a tuple of bytes");
    *(PyObject **)strings = tuple;
    return are;
}

static int to_path(PyObject *bytes, void *path) {
    const char **read = (const char **)path;
    if (!PyArg_Parse(bytes, "y", read)) return 0;
    if (!**read) *read = NULL;
    return 1;
}

/* Runs without the GIL, on what cannot change. */
static bool supply(void *files, const char *path, const void **bytes, size_t *length) {
    for (Py_ssize_t i = 0; i + 1 < Py_SIZE((PyObject *)files); i += 2) {
        PyObject *const *pair = ((PyTupleObject *)files)->ob_item + i;
        if (strcmp(PyBytes_AS_STRING(pair[0]), path) != 0) continue;
        *bytes = PyBytes_AS_STRING(pair[1]);
        *length = (size_t)PyBytes_GET_SIZE(pair[1]);
        return true;
    }
    return false;
}

static int to_reading(PyObject *tuple, void *into) {
    reading *read = into;
    gm_read_options *options = &read->options;
    PyObject *capsule = NULL;
    gmp_handle *piece = NULL;
    struct {
        int unknown, costs, layers, wrap, costmap, own_heights;
    } is = {0};
    *options = gm_read_defaults();
    if (!PyArg_ParseTuple(
            tuple, "zzzzzO&O&O&O&O&O&O&O&O&Odddiiippppp", &options->legend, &options->height_legend,
            &options->wall_tiles, &options->level, &options->format, to_path, &options->folder,
            to_path, &options->heights, to_path, &options->keepout, to_path, &options->speed_mask,
            to_path, &options->project, to_byte_strings, &read->lists[WALL_LAYERS], to_byte_strings,
            &read->lists[WALL_PROPERTIES], to_byte_strings, &read->lists[LAYER_FILES],
            to_byte_strings, &read->files, &capsule, &options->resolution, &options->free_thresh,
            &options->occupied_thresh, &options->skip_lines, &options->skip_columns, &is.unknown,
            &is.costs, &is.layers, &is.wrap, &is.costmap, &is.own_heights) ||
        !gmp_unwrap_optional(capsule, GMP_PIECE, &piece))
        return 0;
    options->piece = piece ? piece->object : NULL;
    options->supply = PyTuple_GET_SIZE(read->files) ? supply : NULL;
    options->supply_context = read->files;
    options->unknown = (gm_unknown)is.unknown;
    options->costs = is.costs;
    options->layers = is.layers;
    options->wrap = is.wrap;
    options->costmap = is.costmap;
    options->own_heights = is.own_heights;
    options->spelling = GM_SPELL_KEYWORDS;
    options->rows_first = true;
    return 1;
}

/* Points the options to their lists of names, in one block for PyMem_Free. */
static void *list_names(reading *read) {
    gm_read_options *options = &read->options;
    const char *const **lists[] = {&options->wall_layers, &options->wall_properties,
                                   &options->layer_files};
    size_t *counts[] = {&options->wall_layer_count, &options->wall_property_count,
                        &options->layer_file_count};
    size_t total = 0;
    for (int i = 0; i < NAME_LISTS; i++)
        total += *counts[i] = (size_t)PyTuple_GET_SIZE(read->lists[i]);
    const char **names = (const char **)PyMem_Calloc(total, sizeof(char *));
    const char **next = names;
    for (int i = 0; names && i < NAME_LISTS; i++) {
        *lists[i] = next;
        for (size_t k = 0; k < *counts[i]; k++)
            *next++ = PyBytes_AS_STRING(PyTuple_GET_ITEM(read->lists[i], k));
    }
    return (void *)names;
}

static const char *note(const void *file, size_t index) {
    return gm_map_file_note(file, index);
}

static PyObject *list_places(const gm_map_file *file) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && gm_map_file_place(file, i); i++) {
        const gm_named_place *place = gm_map_file_place(file, i);
        if (!gmp_append(list, Py_BuildValue("(Niiid)", gmp_text(place->name), place->cell.x,
                                            place->cell.y, place->layer, place->angle)))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *list_settings(const gm_map_file *file) {
    static const char *const names[] = {"obstacle_threshold", "inscribed_threshold", "speed",
                                        "turn_time"};
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < sizeof names / sizeof *names; i++) {
        double value = 0;
        if (gm_map_file_setting(file, names[i], &value) &&
            !gmp_append(list, Py_BuildValue("(sd)", names[i], value)))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *marks(const gm_cell *cells, const int32_t *layers, size_t count) {
    return Py_BuildValue("(NN)", gmp_bytes(cells, count, sizeof *cells),
                         gmp_bytes(layers, count, sizeof *layers));
}

/* Takes the file. */
static PyObject *describe(gm_map_file *file) {
    size_t start_count = 0;
    size_t goal_count = 0;
    const gm_cell *starts = gm_map_file_starts(file, &start_count);
    const gm_cell *goals = gm_map_file_goals(file, &goal_count);
    gm_frame frame = gm_map_file_frame(file);
    int32_t layers = gm_map_layers(gm_map_file_map(file));
    PyObject *result = Py_BuildValue(
        "(N(dddiiiNi)sNNNNNN)", gmp_wrap(GMP_MAP, gm_map_file_take(file), NULL, NULL),
        frame.resolution, frame.origin.x, frame.origin.y, frame.width, frame.height,
        layers > 1 ? layers : 0, PyBool_FromLong(gm_map_file_y_down(file)),
        (int)gm_map_file_layout(file), gm_map_file_format(file), gmp_text(gm_map_file_rule(file)),
        gmp_texts(note, file), marks(starts, gm_map_file_start_layers(file), start_count),
        marks(goals, gm_map_file_goal_layers(file), goal_count), list_places(file),
        list_settings(file));
    gm_map_file_free(file);
    return result;
}

static PyObject *map_read(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *source = NULL;
    int is_path = 0;
    reading read;
    gm_map_file *file = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "SpO&", &source, &is_path, to_reading, &read)) return NULL;
    void *names = list_names(&read);
    if (!names) return PyErr_NoMemory();
    const char *bytes = PyBytes_AS_STRING(source);
    size_t length = (size_t)PyBytes_GET_SIZE(source);
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = is_path ? gm_map_file_open(bytes, &read.options, &file, &error)
                               : gm_map_file_parse(bytes, length, &read.options, &file, &error);
    PyEval_RestoreThread(thread);
    PyMem_Free(names);
    return status == GM_OK ? describe(file) : gmp_raise(&error);
}

static PyObject *costmap_kinds(PyObject *Py_UNUSED(module), PyObject *args) {
    int unknown = 0;
    gm_kind kinds[256];
    if (!PyArg_ParseTuple(args, "i", &unknown)) return NULL;
    gm_costmap_kinds((gm_unknown)unknown, kinds);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < sizeof kinds / sizeof *kinds; i++) {
        const char *symbol = kinds[i].symbol ? kinds[i].symbol : "";
        if (!gmp_append(list, Py_BuildValue("(ydi)", symbol, kinds[i].cost, 0))) Py_CLEAR(list);
    }
    return list;
}

PyMethodDef gmp_file_methods[] = {GMP_METHOD(map_read), GMP_METHOD(costmap_kinds),
                                  GMP_NO_MORE_METHODS};
