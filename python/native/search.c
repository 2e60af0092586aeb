/* search.c: runs the library without the GIL, in a way that Ctrl-C can stop. */
#include "native.h"

#include <time.h>

/* A look takes the GIL, which a busy thread may keep for 5 ms, so looks must be much rarer. */
#define SECONDS_BETWEEN_LOOKS 0.05

static const void *items(PyObject *bytes, size_t item_size, size_t *count) {
    *count = (size_t)PyBytes_GET_SIZE(bytes) / item_size;
    return *count ? PyBytes_AS_STRING(bytes) : NULL;
}

int gmp_to_search(PyObject *tuple, void *search) {
    gmp_search *read = search;
    gm_query *query = &read->query;
    PyObject *lists[5] = {NULL};
    int nearest = 0;
    long long work_limit = 0;
    *query = gm_query_defaults();
    if (!PyArg_ParseTuple(tuple, "SSSSSdipLO", &lists[0], &lists[1], &lists[2], &lists[3],
                          &lists[4], &query->max_cost, &query->within, &nearest, &work_limit,
                          &read->cancel))
        return 0;
    query->starts = items(lists[0], sizeof(gm_place), &query->start_count);
    query->goals = items(lists[1], sizeof(gm_place), &query->goal_count);
    query->blockers = items(lists[2], sizeof(gm_cell), &query->blocker_count);
    query->allies = items(lists[3], sizeof(gm_cell), &query->ally_count);
    query->stops = items(lists[4], sizeof(gm_cell), &query->stop_count);
    query->nearest = nearest;
    query->work_limit = (uint64_t)work_limit;
    return 1;
}

static double seconds_now(void) {
    struct timespec now = {0, 0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* With the GIL. An exception stays set until gmp_end reports it. */
static bool python_says_stop(PyObject *cancel) {
    if (PyErr_CheckSignals() < 0) return true;
    if (cancel == Py_None) return false;
    PyObject *answer = PyObject_CallNoArgs(cancel);
    bool stop = !answer || PyObject_IsTrue(answer) != 0;
    Py_XDECREF(answer);
    return stop;
}

bool gmp_should_stop(void *search) {
    gmp_search *running = search;
    if (running->stopped) return true;
    double waited = seconds_now() - running->last_look; /* negative if the clock was set back */
    if (waited >= 0 && waited < SECONDS_BETWEEN_LOOKS) return false;
    PyEval_RestoreThread(running->thread);
    running->stopped = python_says_stop(running->cancel);
    running->thread = PyEval_SaveThread();
    running->last_look = seconds_now();
    return running->stopped;
}

bool gmp_begin(gmp_search *search, gmp_handle *planner) {
    if (planner && planner->users) {
        gmp_raise_busy("the planner is in use");
        return false;
    }
    if (planner) planner->users++;
    gmp_begin_use(&search->use, planner ? planner->map : NULL, false);
    search->planner = planner;
    search->stopped = false;
    search->last_look = search->cancel == Py_None ? seconds_now() : 0;
    search->query.cancel = gmp_should_stop;
    search->query.cancel_context = search;
    search->thread = PyEval_SaveThread();
    return true;
}

bool gmp_end(gmp_search *search, gm_status status) {
    PyEval_RestoreThread(search->thread);
    if (search->planner) search->planner->users--;
    gmp_end_use(&search->use);
    if (PyErr_Occurred()) return false;
    if (search->stopped) search->error = (gm_error){GM_CANCELLED, 0, 0, "the search was cancelled"};
    if (!search->stopped && status >= GM_OK) return true;
    gmp_raise(&search->error, "map");
    return false;
}

PyObject *gmp_answer(gm_status status, const gm_error *error, PyObject *result) {
    if (!result) return NULL;
    return Py_BuildValue("(sNN)", gm_status_name(status),
                         status == GM_OK ? gmp_text("") : gmp_message(error), result);
}
