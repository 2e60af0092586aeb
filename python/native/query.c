/* query.c: reads a Query of _query.py, whose bytes the gm_query then points into. */
#include "native.h"

enum { STARTS, GOALS, BLOCKERS, ALLIES, STOPS, VIA, VISITS, LISTS };

typedef struct list {
    PyObject *packed_items, *packed_layers, *packed_costs;
    const void *items, *layers, *costs;
    size_t count;
} list;

static bool read_list(list *read, size_t item_size) {
    read->count = (size_t)PyBytes_GET_SIZE(read->packed_items) / item_size;
    return gmp_optional_items(read->packed_items, read->count, item_size, &read->items) &&
           gmp_optional_items(read->packed_layers, read->count, sizeof(int32_t), &read->layers) &&
           (!read->packed_costs ||
            gmp_optional_items(read->packed_costs, read->count, sizeof(double), &read->costs));
}

static bool read_lists(list lists[LISTS], gm_query *query) {
    for (int i = 0; i < LISTS; i++)
        if (!read_list(&lists[i], i >= BLOCKERS && i <= STOPS ? sizeof(gm_cell) : sizeof(gm_place)))
            return false;
#define POINT_TO(index, many, one)                                                                 \
    query->many = lists[index].items;                                                              \
    query->one##_layers = lists[index].layers;                                                     \
    query->one##_count = lists[index].count
    POINT_TO(STARTS, starts, start);
    POINT_TO(GOALS, goals, goal);
    POINT_TO(BLOCKERS, blockers, blocker);
    POINT_TO(ALLIES, allies, ally);
    POINT_TO(STOPS, stops, stop);
    POINT_TO(VIA, via, via);
    POINT_TO(VISITS, visits, visit);
#undef POINT_TO
    query->start_costs = lists[STARTS].costs;
    query->goal_costs = lists[GOALS].costs;
    return true;
}

static bool read_arrays(PyObject *counters, PyObject *const grids[2], gmp_search *search) {
    const void *items[2] = {NULL};
    size_t first = (size_t)PyBytes_GET_SIZE(grids[0]);
    search->grid_cells = (first ? first : (size_t)PyBytes_GET_SIZE(grids[1])) / sizeof(double);
    for (int i = 0; i < 2; i++)
        if (!gmp_optional_items(grids[i], search->grid_cells, sizeof(double), &items[i]))
            return false;
    search->query.start_grid = items[0];
    search->query.goal_grid = items[1];
    search->counter_count = (size_t)PyBytes_GET_SIZE(counters) / sizeof(int32_t);
    if (search->counter_count) search->query.counters = (const void *)PyBytes_AS_STRING(counters);
    return true;
}

int gmp_to_search(PyObject *tuple, void *search) {
    gmp_search *read = search;
    gm_query *query = &read->query;
    list lists[LISTS] = {{0}};
    PyObject *grids[2] = {NULL};
    PyObject *counters = NULL;
    PyObject *units = NULL;
    PyObject *roster = NULL;
    gmp_handle *loan = NULL;
    long long work_limit = 0;
    struct {
        int nearest, friends, enemies, metric, ties, sight, keep_heading, lenient;
    } is = {0};
    *query = gm_query_defaults();
    if (!PyArg_ParseTuple(
            tuple,
            "SSSSSdipLO"
            "SS"
            "SSSSSSS"
            "SSSSS"
            "OOiiii"
            "dddiippp",
            &lists[STARTS].packed_items, &lists[GOALS].packed_items, &lists[BLOCKERS].packed_items,
            &lists[ALLIES].packed_items, &lists[STOPS].packed_items, &query->max_cost,
            &query->within, &is.nearest, &work_limit, &read->cancel, &lists[VIA].packed_items,
            &lists[VISITS].packed_items, &lists[STARTS].packed_layers, &lists[GOALS].packed_layers,
            &lists[BLOCKERS].packed_layers, &lists[ALLIES].packed_layers,
            &lists[STOPS].packed_layers, &lists[VIA].packed_layers, &lists[VISITS].packed_layers,
            &lists[STARTS].packed_costs, &lists[GOALS].packed_costs, &grids[0], &grids[1],
            &counters, &units, &roster, &query->unit, &query->team, &is.friends, &is.enemies,
            &query->advance, &query->tolerance, &query->angle_tolerance, &is.metric, &is.ties,
            &is.sight, &is.keep_heading, &is.lenient) ||
        !gmp_unwrap_optional(units, GMP_LOAN, &loan))
        return 0;
    query->units = loan ? loan->object : NULL;
    query->nearest = is.nearest;
    query->work_limit = (uint64_t)work_limit;
    query->friends = (gm_contact)is.friends;
    query->enemies = (gm_contact)is.enemies;
    query->metric = (gm_metric)is.metric;
    query->ties = (gm_ties)is.ties;
    query->sight = is.sight;
    query->keep_heading = is.keep_heading;
    query->lenient = is.lenient;
    read->progress = Py_None;
    read->done = 0;
    return read_lists(lists, query) && read_arrays(counters, grids, read);
}

size_t gmp_cell_count(const gm_map *map) {
    return (size_t)gm_map_width(map) * (size_t)gm_map_height(map) * (size_t)gm_map_layers(map);
}

bool gmp_suits(const gmp_search *search, const gm_piece *piece, size_t cells) {
    if ((!search->counter_count ||
         (piece && search->counter_count == gm_piece_counter_count(piece))) &&
        (!search->grid_cells || search->grid_cells == cells))
        return true;
    PyErr_SetString(PyExc_ValueError, "the query is for another map or piece");
    return false;
}
