/* batch.c: many questions in one call, on one map or on a stack of maps.
 *
 * Question i takes start i and goal i of the query, and writes its own stretch of the costs. */
#include "native.h"

typedef enum question { COST, PLAN, MATRIX_ROW, FIELD } question;

typedef struct batch {
    gmp_search search;
    question asks;
    int32_t pose; /* that fields are read in */
    size_t count, costs_each;
    double *costs;
    int8_t *statuses;
    gm_plan **plans;
    gmp_handle *piece;
    gmp_handle *planner; /* of the one map; NULL for a stack */
    const gmp_grids *stack;
} batch;

static int to_question(PyObject *name, void *asks) {
    static const char *const names[] = {"cost", "plan", "matrix", "field"};
    for (int i = COST; PyUnicode_Check(name) && i <= FIELD; i++) {
        *(question *)asks = (question)i;
        if (PyUnicode_CompareWithASCIIString(name, names[i]) == 0) return 1;
    }
    PyErr_SetString(PyExc_ValueError, "unknown question");
    return 0;
}

static gm_query nth_query(const batch *job, size_t index) {
    gm_query query = job->search.query;
    if (query.start_count) {
        query.starts += index;
        query.start_count = 1;
        if (query.start_layers) query.start_layers += index;
        if (query.start_costs) query.start_costs += index;
    }
    if (query.goal_count && job->asks != MATRIX_ROW) {
        query.goals += index;
        query.goal_count = 1;
        if (query.goal_layers) query.goal_layers += index;
        if (query.goal_costs) query.goal_costs += index;
    }
    return query;
}

static gm_status read_field(batch *job, gm_planner *planner, const gm_query *query, double *costs) {
    gm_field *field = NULL;
    gm_rect whole = {0, 0, job->stack->width, job->stack->height};
    gm_status status = gm_planner_field(planner, query, &field, &job->search.error);
    if (field)
        status = gm_field_read(field, whole, job->pose, costs, whole.width, &job->search.error);
    else
        for (size_t i = 0; i < job->costs_each; i++) costs[i] = -1;
    gm_field_free(field);
    return status;
}

static gm_status answer(batch *job, gm_planner *planner, size_t index) {
    gm_query query = nth_query(job, index);
    gm_error *error = &job->search.error;
    double *costs = job->costs + index * job->costs_each;
    gm_status status = GM_OK;
    if (job->asks == COST) status = gm_planner_cost(planner, &query, costs, error);
    if (job->asks == MATRIX_ROW) status = gm_planner_costs(planner, &query, costs, error);
    if (job->asks == FIELD) status = read_field(job, planner, &query, costs);
    if (job->asks == PLAN) {
        status = gm_planner_solve(planner, &query, &job->plans[index], error);
        *costs = job->plans[index] ? gm_plan_cost(job->plans[index]) : -1;
    }
    gmp_mark_unreached(costs, job->costs_each);
    job->statuses[index] = (int8_t)status;
    return status;
}

static gm_status answer_on_own_map(batch *job, size_t index) {
    gm_map *map = NULL;
    gm_planner *planner = NULL;
    gm_error *error = &job->search.error;
    gm_status status = gmp_grid_map(job->stack, index, &map, error);
    if (status == GM_OK) status = gm_planner_new(map, job->piece->object, NULL, &planner, error);
    if (status == GM_OK) status = answer(job, planner, index);
    gm_planner_free(planner);
    gm_map_free(map);
    return status;
}

static bool answer_all(batch *job) {
    if (!gmp_begin(&job->search, job->planner)) return false;
    gm_planner *planner = job->planner ? job->planner->object : NULL;
    gm_status status = GM_OK;
    for (size_t i = 0; i < job->count && status >= GM_OK && !gmp_should_stop(&job->search); i++)
        status = job->stack ? answer_on_own_map(job, i) : answer(job, planner, i);
    return gmp_end(&job->search, status);
}

/* Frees the plans, and if they are `wanted` first hands them over as a list. */
static PyObject *take_plans(batch *job, bool wanted) {
    PyObject *list = wanted ? PyList_New(0) : NULL;
    for (size_t i = 0; job->plans && i < job->count; i++) {
        if (!list)
            gm_plan_free(job->plans[i]);
        else if (!gmp_append(list, gmp_wrap(GMP_PLAN, job->plans[i], NULL, job->piece)))
            Py_CLEAR(list);
    }
    PyMem_Free(job->plans);
    return list;
}

static bool is_consistent(const batch *job) {
    const gm_query *query = &job->search.query;
    bool consistent =
        (!query->start_count || query->start_count == job->count) &&
        (!query->goal_count || query->goal_count == job->count || job->asks == MATRIX_ROW) &&
        (job->stack || job->asks != FIELD) && job->costs_each &&
        (!query->goal_grid || job->asks != MATRIX_ROW) && job->count <= SIZE_MAX / job->costs_each;
    if (!consistent) PyErr_SetString(PyExc_ValueError, "the places do not suit the question");
    return consistent;
}

/* Returns (statuses, plans). */
static PyObject *run(batch *job, PyObject *array) {
    Py_buffer costs;
    job->costs_each = job->asks == MATRIX_ROW ? job->search.query.goal_count : 1;
    if (job->asks == FIELD && job->stack)
        job->costs_each = (size_t)job->stack->width * (size_t)job->stack->height;
    if (!is_consistent(job) || !gmp_borrow_array(array, 'd', job->count * job->costs_each, &costs))
        return NULL;
    job->costs = costs.buf;
    PyObject *statuses = gmp_bytes(NULL, job->count, sizeof(int8_t));
    if (job->asks == PLAN) job->plans = PyMem_Calloc(job->count, sizeof(gm_plan *));
    bool answered = false;
    if (statuses && (job->plans || job->asks != PLAN)) {
        job->statuses = (int8_t *)PyBytes_AS_STRING(statuses);
        answered = answer_all(job);
    } else {
        PyErr_NoMemory();
    }
    PyObject *plans = take_plans(job, answered);
    PyObject *result = plans ? PyTuple_Pack(2, statuses, plans) : NULL;
    Py_XDECREF(plans);
    Py_XDECREF(statuses);
    PyBuffer_Release(&costs);
    return result;
}

static PyObject *planner_batch(PyObject *Py_UNUSED(module), PyObject *args) {
    batch job = {.pose = GM_BARE};
    PyObject *costs = NULL;
    if (!PyArg_ParseTuple(args, "O&O&O&O", gmp_to_planner, &job.planner, gmp_to_search, &job.search,
                          to_question, &job.asks, &costs))
        return NULL;
    job.piece = job.planner->piece;
    job.count = job.search.query.start_count;
    return run(&job, costs);
}

static PyObject *stack_batch(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_grids stack;
    batch job = {.stack = &stack};
    PyObject *costs = NULL;
    if (!PyArg_ParseTuple(args, "O&O&O&O&iO", gmp_to_grids, &stack, gmp_to_piece, &job.piece,
                          gmp_to_search, &job.search, to_question, &job.asks, &job.pose, &costs))
        return NULL;
    job.count = stack.count;
    if (!gmp_suits(&job.search, job.piece->object, (size_t)stack.width * (size_t)stack.height))
        return NULL;
    return run(&job, costs);
}

PyMethodDef gmp_batch_methods[] = {GMP_METHOD(planner_batch), GMP_METHOD(stack_batch),
                                   GMP_NO_MORE_METHODS};
