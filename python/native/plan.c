/* plan.c: reads plans out as rows of numbers, and checks such rows. */
#include "native.h"

/* The first row of a plan is its start; each other is a move. _plan.py has the same layout. */
typedef struct plan_row {
    gm_place place;
    int32_t move;
    double cost;
} plan_row;

/* A second table has whole numbers for the same rows: these, and then each counter. */
enum { LAYER, DIRECTION, COUNTERS };

static PyObject *plan_costs(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    if (!plan) return NULL;
    return Py_BuildValue("(dd)", gm_plan_cost(plan->object), gm_plan_remaining(plan->object));
}

static PyObject *plan_states(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    if (!plan) return NULL;
    size_t length = gm_plan_length(plan->object);
    size_t counters = gm_piece_counter_count(plan->piece->object);
    PyObject *bytes = gmp_bytes(NULL, length + 1, (COUNTERS + counters) * sizeof(int32_t));
    if (!bytes) return NULL;
    int32_t *row = (void *)PyBytes_AS_STRING(bytes);
    for (size_t i = 0; i <= length; i++, row += COUNTERS + counters) {
        gm_state state = gm_plan_state(plan->object, i);
        row[LAYER] = state.layer;
        row[DIRECTION] = i ? (int32_t)gm_plan_direction(plan->object, i - 1) : 0;
        if (counters) memcpy(row + COUNTERS, state.counters, counters * sizeof *row);
    }
    return bytes;
}

static PyObject *plan_rows(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    if (!plan) return NULL;
    size_t length = gm_plan_length(plan->object);
    const gm_plan_move *moves = gm_plan_moves(plan->object);
    PyObject *bytes = gmp_bytes(NULL, length + 1, sizeof(plan_row));
    if (!bytes) return NULL;
    plan_row *rows = (void *)PyBytes_AS_STRING(bytes);
    rows[0] = (plan_row){gm_plan_start(plan->object), GM_LINK, 0};
    for (size_t i = 0; i < length; i++)
        rows[i + 1] = (plan_row){moves[i].to, moves[i].move, moves[i].cost};
    return bytes;
}

/* As (x, y, pose, layer, counters, move, cost, direction), or None. */
static PyObject *plan_first_move(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const gmp_handle *plan = gmp_unwrap(capsule, GMP_PLAN);
    if (!plan) return NULL;
    if (!gm_plan_length(plan->object)) Py_RETURN_NONE;
    const gm_plan_move *move = gm_plan_moves(plan->object);
    gm_state state = gm_plan_state(plan->object, 1);
    size_t counters = gm_piece_counter_count(plan->piece->object);
    return Py_BuildValue("(iiiiNidi)", move->to.x, move->to.y, move->to.pose, state.layer,
                         gmp_bytes(state.counters, counters, sizeof(int32_t)), move->move,
                         move->cost, (int)gm_plan_direction(plan->object, 0));
}

static const char *move_name(const gm_piece *piece, int32_t index) {
    if (index == GM_LINK) return "link";
    const gm_move *move = gm_piece_move(piece, (size_t)index);
    return move ? move->name : "";
}

static PyObject *replay(const gm_map *map, const gm_piece *piece, gmp_search *search,
                        const plan_row *rows, const int32_t *numbers, size_t count, double cost) {
    size_t counters = gm_piece_counter_count(piece);
    gm_plan_move *moves = PyMem_Calloc(count, sizeof *moves);
    gm_state *states = PyMem_Calloc(count, sizeof *states);
    gm_status status = GM_NO_MEMORY;
    size_t bad_move = 0;
    if (moves && states) {
        for (size_t i = 0; i < count; i++, numbers += COUNTERS + counters) {
            plan_row row = rows[i];
            moves[i] = (gm_plan_move){move_name(piece, row.move), row.place, row.move, row.cost};
            states[i] = (gm_state){row.place, numbers[LAYER], counters ? numbers + COUNTERS : NULL};
        }
        status = gm_plan_check_states(map, piece, &search->query, states, moves + 1, count - 1,
                                      cost, &bad_move, &search->error);
    }
    PyMem_Free(moves);
    PyMem_Free(states);
    if (status == GM_NO_MEMORY) return PyErr_NoMemory();
    if (status < GM_OK) return gmp_raise(&search->error);
    return gmp_answer(status, &search->error, PyLong_FromSize_t(bad_move));
}

static PyObject *plan_check(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gmp_handle *piece = NULL;
    gmp_search search;
    PyObject *rows = NULL;
    PyObject *states = NULL;
    double cost = 0;
    if (!PyArg_ParseTuple(args, "O&O&O&SSd", gmp_to_map, &map, gmp_to_piece, &piece, gmp_to_search,
                          &search, &rows, &states, &cost) ||
        !gmp_suits(&search, piece->object, gmp_cell_count(map->object)))
        return NULL;
    size_t count = (size_t)PyBytes_GET_SIZE(rows) / sizeof(plan_row);
    if (!count) return PyErr_Format(PyExc_ValueError, "a plan needs a start");
    if (!gmp_holds(states, count,
                   (COUNTERS + gm_piece_counter_count(piece->object)) * sizeof(int32_t)))
        return NULL;
    return replay(map->object, piece->object, &search, (const void *)PyBytes_AS_STRING(rows),
                  (const void *)PyBytes_AS_STRING(states), count, cost);
}

PyMethodDef gmp_plan_methods[] = {{"plan_costs", plan_costs, METH_O, NULL},
                                  {"plan_rows", plan_rows, METH_O, NULL},
                                  {"plan_first_move", plan_first_move, METH_O, NULL},
                                  {"plan_states", plan_states, METH_O, NULL},
                                  GMP_METHOD(plan_check),
                                  GMP_NO_MORE_METHODS};
