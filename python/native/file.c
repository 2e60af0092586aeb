/* file.c: map files, and metres. */
#include "native.h"

#include <gridmove/formats.h>

static int to_options(PyObject *tuple, void *read_options) {
    gm_read_options *options = read_options;
    int unknown_free = 0;
    int costs = 0;
    *options = gm_read_defaults();
    if (!PyArg_ParseTuple(tuple, "zzzzzydipp", &options->legend, &options->wall_layer,
                          &options->wall_property, &options->level, &options->format,
                          &options->folder, &options->resolution, &options->skip_lines,
                          &unknown_free, &costs))
        return 0;
    if (!*options->folder) options->folder = NULL;
    options->unknown = unknown_free ? GM_UNKNOWN_FREE : GM_UNKNOWN_WALL;
    options->costs = costs;
    options->spelling = GM_SPELL_KEYWORDS;
    options->rows_first = true;
    return 1;
}

static const char *note(const void *file, size_t index) {
    return gm_map_file_note(file, index);
}

/* Takes the file. */
static PyObject *describe(gm_map_file *file) {
    size_t start_count = 0;
    size_t goal_count = 0;
    const gm_cell *starts = gm_map_file_starts(file, &start_count);
    const gm_cell *goals = gm_map_file_goals(file, &goal_count);
    gm_frame frame = gm_map_file_frame(file);
    PyObject *result =
        Py_BuildValue("(N(dddii)sNNNN)", gmp_wrap(GMP_MAP, gm_map_file_take(file), NULL, NULL),
                      frame.resolution, frame.origin.x, frame.origin.y, frame.width, frame.height,
                      gm_map_file_format(file), gmp_text(gm_map_file_rule(file)),
                      gmp_texts(note, file), gmp_bytes(starts, start_count, sizeof *starts),
                      gmp_bytes(goals, goal_count, sizeof *goals));
    gm_map_file_free(file);
    return result;
}

static PyObject *map_read(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *source = NULL;
    int is_path = 0;
    gm_read_options options;
    gm_map_file *file = NULL;
    gm_error error;
    if (!PyArg_ParseTuple(args, "SpO&", &source, &is_path, to_options, &options)) return NULL;
    const char *bytes = PyBytes_AS_STRING(source);
    size_t length = (size_t)PyBytes_GET_SIZE(source);
    PyThreadState *thread = PyEval_SaveThread();
    gm_status status = is_path ? gm_map_file_open(bytes, &options, &file, &error)
                               : gm_map_file_parse(bytes, length, &options, &file, &error);
    PyEval_RestoreThread(thread);
    return status == GM_OK ? describe(file) : gmp_raise(&error, "file");
}

static int to_frame(PyObject *tuple, void *map_frame) {
    gm_frame *frame = map_frame;
    return PyArg_Parse(tuple, "(dddii)", &frame->resolution, &frame->origin.x, &frame->origin.y,
                       &frame->width, &frame->height);
}

static PyObject *frame_cell(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_frame frame;
    gm_point point;
    gm_cell cell;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&dd", to_frame, &frame, &point.x, &point.y)) return NULL;
    if (gm_frame_cell(&frame, point, &cell, &error) != GM_OK) return gmp_raise(&error, "metres");
    return Py_BuildValue("(ii)", cell.x, cell.y);
}

static PyObject *frame_point(PyObject *Py_UNUSED(module), PyObject *args) {
    gm_frame frame;
    gm_cell cell;
    if (!PyArg_ParseTuple(args, "O&ii", to_frame, &frame, &cell.x, &cell.y)) return NULL;
    gm_point point = gm_frame_point(&frame, cell);
    return Py_BuildValue("(dd)", point.x, point.y);
}

PyMethodDef gmp_file_methods[] = {GMP_METHOD(map_read), GMP_METHOD(frame_cell),
                                  GMP_METHOD(frame_point), GMP_NO_MORE_METHODS};
