/* search.c: runs the library without the GIL, in a way that Ctrl-C can stop. */
#include "native.h"

#include <time.h>

/* A look takes the GIL, which a busy thread may keep for 5 ms, so looks must be much rarer. */
#define SECONDS_BETWEEN_LOOKS 0.05

static double seconds_now(void) {
    struct timespec now = {0, 0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* With the GIL. An exception stays set until gmp_end reports it. */
static bool python_says_stop(const gmp_search *search) {
    PyObject *cancel = search->cancel;
    if (PyErr_CheckSignals() < 0) return true;
    if (search->progress != Py_None) {
        PyObject *ignored = PyObject_CallFunction(search->progress, "d", search->done);
        if (!ignored) return true;
        Py_DECREF(ignored);
    }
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
    running->stopped = python_says_stop(running);
    running->thread = PyEval_SaveThread();
    running->last_look = seconds_now();
    return running->stopped;
}

static void note_progress(void *search, double done) {
    ((gmp_search *)search)->done = done;
    (void)gmp_should_stop(search);
}

bool gmp_begin(gmp_search *search, gmp_handle *planner) {
    if (planner && !gmp_suits(search, planner->piece->object, gmp_cell_count(planner->map->object)))
        return false;
    if (planner && planner->users) {
        gmp_raise_busy("the planner is in use");
        return false;
    }
    if (planner) planner->users++;
    gmp_begin_use(&search->use, planner ? planner->map : NULL, false);
    search->planner = planner;
    search->stopped = false;
    search->last_look =
        search->cancel == Py_None && search->progress == Py_None ? seconds_now() : 0;
    search->query.cancel = gmp_should_stop;
    if (search->progress != Py_None) search->query.progress = note_progress;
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
    gmp_raise(&search->error);
    return false;
}

PyObject *gmp_end_with(gmp_search *search, gm_status status, gmp_type type, void *made) {
    if (gmp_end(search, status))
        return gmp_answer(status, &search->error,
                          gmp_wrap(type, made, NULL, search->planner->piece));
    if (type == GMP_PLAN) gm_plan_free(made);
    if (type == GMP_FIELD) gm_field_free(made);
    return NULL;
}

PyObject *gmp_answer(gm_status status, const gm_error *error, PyObject *result) {
    if (!result) return NULL;
    return Py_BuildValue("(sNN)", gm_status_name(status),
                         status == GM_OK ? gmp_text("") : gmp_message(error), result);
}
