/* metres.c: points, shapes and paths in a map's frame. */
#include "native.h"

int gmp_to_frame(PyObject *tuple, void *frame) {
    gmp_frame *read = frame;
    int layers = 0;
    return PyArg_Parse(tuple, "(dddiiipi)", &read->frame.resolution, &read->frame.origin.x,
                       &read->frame.origin.y, &read->frame.width, &read->frame.height, &layers,
                       &read->y_down, &read->layout);
}

static gm_cell flipped(const gmp_frame *frame, gm_cell cell) {
    if (frame->y_down) cell.y = frame->frame.height - 1 - cell.y;
    return cell;
}

static PyObject *frame_cell(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_frame frame;
    gm_point point;
    gm_cell cell;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&dd", gmp_to_frame, &frame, &point.x, &point.y)) return NULL;
    if (gm_frame_cell(&frame.frame, point, &cell, &error) != GM_OK) return gmp_raise(&error);
    return Py_BuildValue("(ii)", cell.x, flipped(&frame, cell).y);
}

static PyObject *frame_point(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_frame frame;
    gm_cell cell;
    if (!PyArg_ParseTuple(args, "O&ii", gmp_to_frame, &frame, &cell.x, &cell.y)) return NULL;
    gm_point point = gm_frame_point(&frame.frame, flipped(&frame, cell));
    return Py_BuildValue("(dd)", point.x, point.y);
}

static PyObject *frame_cover(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_frame frame;
    PyObject *packed = NULL;
    size_t count = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&S", gmp_to_frame, &frame, &packed)) return NULL;
    const gm_point *corners = (const void *)PyBytes_AS_STRING(packed);
    size_t sides = (size_t)PyBytes_GET_SIZE(packed) / sizeof *corners;
    if (gm_frame_cover(&frame.frame, frame.y_down, corners, sides, NULL, 0, &count, &error))
        return gmp_raise(&error);
    PyObject *cells = gmp_bytes(NULL, count, sizeof(gm_cell));
    if (!cells || !gm_frame_cover(&frame.frame, frame.y_down, corners, sides,
                                  (void *)PyBytes_AS_STRING(cells), count, &count, &error))
        return cells;
    Py_DECREF(cells);
    return gmp_raise(&error);
}

/* The points of a plan's curve, and then the gm_pose2d of each. */
static PyObject *plan_path(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *plan = NULL;
    gmp_frame frame;
    double step = 0;
    size_t count = 0;
    gm_error error;
    if (!PyArg_ParseTuple(args, "O&O&d", gmp_to_plan, &plan, gmp_to_frame, &frame, &step))
        return NULL;
    const gm_piece *piece = plan->piece->object;
    gm_path_point *points = NULL;
    if (gm_plan_path(plan->object, piece, step, NULL, sizeof *points, 0, &count, &error))
        return gmp_raise(&error);
    PyObject *bytes = gmp_bytes(NULL, count, sizeof *points + sizeof(gm_pose2d));
    if (!bytes) return NULL;
    points = (void *)PyBytes_AS_STRING(bytes);
    if (gm_plan_path(plan->object, piece, step, points, sizeof *points, count, &count, &error)) {
        Py_DECREF(bytes);
        return gmp_raise(&error);
    }
    gm_pose2d *poses = (void *)(points + count);
    for (size_t i = 0; i < count; i++)
        poses[i] = gm_frame_pose(&frame.frame, frame.y_down, &points[i]);
    return bytes;
}

PyMethodDef gmp_metres_methods[] = {GMP_METHOD(frame_cell), GMP_METHOD(frame_point),
                                    GMP_METHOD(frame_cover), GMP_METHOD(plan_path),
                                    GMP_NO_MORE_METHODS};
