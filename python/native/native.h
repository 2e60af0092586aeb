/* What the files of the extension share.
 *
 * The extension speaks as the library does, in x and y, and leaves convenience to the Python code.
 * It alone keeps the interpreter safe, by three rules:
 *   - what is read without the GIL is immutable: bytes and tuples, never a caller's array;
 *   - a handle keeps alive the handles that its object borrows from;
 *   - a map is not edited, and a planner not searched, while its handle counts a user. */
#ifndef GRIDMOVE_PYTHON_NATIVE_H
#define GRIDMOVE_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <gridmove/vehicles.h>

/* ---- handle.c ---- */

typedef enum gmp_type {
    GMP_MAP,
    GMP_PIECE,
    GMP_PLANNER,
    GMP_PLAN,
    GMP_FIELD,
    GMP_LANDMARKS,
    GMP_UNITS,
    GMP_LOAN, /* of units, to a query: they do not change while it lives */
    GMP_SEARCH
} gmp_type;

/* A library object in a capsule. Only the holder of the GIL touches a handle. */
typedef struct gmp_handle {
    gmp_type type;
    void *object;
    PyObject *capsule;              /* borrowed: the capsule that owns this handle */
    struct gmp_handle *map, *piece; /* owned, through their capsules; either may be NULL */
    struct gmp_handle *other;       /* the same: a planner's landmarks, or a loan's units */
    Py_ssize_t users;
    Py_ssize_t claims; /* of a map: the edits that wait for its users to end */
} gmp_handle;

/* Takes `object`, even on failure. Gives None for NULL. */
PyObject *gmp_wrap(gmp_type type, void *object, gmp_handle *map, gmp_handle *piece);

/* Makes a handle keep `other`, which may be NULL, in place of any that it kept. */
void gmp_keep(gmp_handle *handle, gmp_handle *other);

/* The handle in a capsule, or NULL with TypeError. */
gmp_handle *gmp_unwrap(PyObject *capsule, gmp_type type);

/* The same for a capsule or None, which gives NULL. False with TypeError. */
bool gmp_unwrap_optional(PyObject *capsule, gmp_type type, gmp_handle **handle);

/* "O&" converters to a gmp_handle pointer. */
int gmp_to_map(PyObject *capsule, void *handle);
int gmp_to_piece(PyObject *capsule, void *handle);
int gmp_to_planner(PyObject *capsule, void *handle);
int gmp_to_plan(PyObject *capsule, void *handle);
int gmp_to_field(PyObject *capsule, void *handle);
int gmp_to_units(PyObject *capsule, void *handle);

/* ---- use.c ---- */

/* One thread's search or drawing, or its claim to edit next. */
typedef struct gmp_use {
    struct gmp_use *next;
    gmp_handle *map; /* borrowed; NULL if no other call can reach the map */
    unsigned long thread;
    bool is_claim;
} gmp_use;

/* Both need the GIL, and `use` must not move between them. */
void gmp_begin_use(gmp_use *use, gmp_handle *map, bool is_claim);
void gmp_end_use(gmp_use *use);

/* ---- values.c ---- */

/* Raises the library's error and returns NULL. */
PyObject *gmp_raise(const gm_error *error);
PyObject *gmp_raise_busy(const char *message);

/* A str from the library's UTF-8, which a limit on length may have cut short. */
PyObject *gmp_text(const char *text);

/* An error's message, with rows first. */
PyObject *gmp_message(const gm_error *error);

/* A list of the strings that `item` gives for 0, 1, ... before NULL. */
PyObject *gmp_texts(const char *(*item)(const void *owner, size_t index), const void *owner);

/* Appends `item` and drops the reference to it. False if it is NULL or cannot be appended. */
bool gmp_append(PyObject *list, PyObject *item);

PyObject *gmp_bytes(const void *items, size_t count, size_t item_size);

/* "O&" converters, from (x, y, width, height) and from (x, y, pose). */
int gmp_to_rect(PyObject *tuple, void *rect);
int gmp_to_place(PyObject *tuple, void *place);

/* True if `bytes` is `count` items long; otherwise ValueError. */
bool gmp_holds(PyObject *bytes, size_t count, size_t item_size);

/* Points *items into `bytes`, which holds `count` items or, for NULL, none; otherwise ValueError.
 */
bool gmp_optional_items(PyObject *bytes, size_t count, size_t item_size, const void **items);

/* Borrows the memory of an array of `count` numbers, whose `format` is 'd' or 'i'. Release it with
 * PyBuffer_Release. */
bool gmp_borrow_array(PyObject *array, char format, size_t count, Py_buffer *view);

/* The library says -1 where NumPy's users expect infinity. */
void gmp_mark_unreached(double *costs, size_t count);

/* ---- grid.c ---- */

typedef struct gmp_kinds {
    gm_kind items[GM_MAX_KINDS];
    size_t count;
} gmp_kinds;

/* Maps of one shape, one after another in memory. */
typedef struct gmp_grids {
    const char *cells;
    size_t count, bytes_each;
    int32_t width, height;
    enum { GMP_WALLS, GMP_COSTS, GMP_KINDS } form;
    gmp_kinds kinds;
} gmp_grids;

int gmp_to_grids(PyObject *tuple, void *grids);
int gmp_to_kinds(PyObject *tuple, void *kinds);
gm_status gmp_grid_map(const gmp_grids *grids, size_t index, gm_map **map, gm_error *error);

/* ---- metres.c ---- */

/* An "O&" converter to a gmp_frame, from a Frame of _frame.py. */
typedef struct gmp_frame {
    gm_frame frame;
    int y_down, layout;
} gmp_frame;

int gmp_to_frame(PyObject *tuple, void *frame);

/* ---- query.c ---- */

/* A query, and the state of the call that runs it without the GIL. */
typedef struct gmp_search {
    gm_query query;
    gm_error error;
    PyObject *cancel;   /* borrowed; None or a function */
    PyObject *progress; /* the same */
    double done;        /* what `progress` is to be told next */
    /* What the query's arrays were made for, which gmp_suits compares. */
    size_t counter_count, grid_cells;
    gmp_handle *planner;
    gmp_use use;
    PyThreadState *thread;
    double last_look; /* for signals, in seconds */
    bool stopped;
} gmp_search;

int gmp_to_search(PyObject *tuple, void *search);

/* Whether the query's counters and grids suit a piece and a map of so many cells; else ValueError.
 */
bool gmp_suits(const gmp_search *search, const gm_piece *piece, size_t cells);
size_t gmp_cell_count(const gm_map *map);

/* ---- search.c ---- */

/* Takes the planner, if there is one, and lets go of the GIL. False, with BusyError, if taken. */
bool gmp_begin(gmp_search *search, gmp_handle *planner);

/* The query's cancel function: now and then it runs Python's signal handlers and `cancel`. */
bool gmp_should_stop(void *search);

/* Takes the GIL back. False, with an exception, unless `status` is an answer. */
bool gmp_end(gmp_search *search, gm_status status);

/* (status, message, result), taking the reference to `result`, which may be NULL. */
PyObject *gmp_answer(gm_status status, const gm_error *error, PyObject *result);

/* Ends a search that may have made a plan or a field, which it takes, and gives gmp_answer's tuple.
 */
PyObject *gmp_end_with(gmp_search *search, gm_status status, gmp_type type, void *made);

/* ---- frames.c ---- */

void gmp_free_search(void *search);

/* ---- The module's functions, which _native.pyi describes ---- */

extern PyMethodDef gmp_batch_methods[], gmp_cells_methods[], gmp_draw_methods[],
    gmp_field_methods[], gmp_file_methods[], gmp_map_methods[], gmp_piece_methods[],
    gmp_plan_methods[], gmp_planner_methods[], gmp_use_methods[], gmp_frames_methods[],
    gmp_metres_methods[], gmp_units_methods[];

#define GMP_METHOD(name)                                                                           \
    { #name, name, METH_VARARGS, NULL }
#define GMP_NO_MORE_METHODS                                                                        \
    { NULL, NULL, 0, NULL }

#endif
