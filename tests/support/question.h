/* question.h: a query, the lists that it points to, and the tests' own copy of its units. */
#ifndef TESTS_QUESTION_H
#define TESTS_QUESTION_H

#include <gridmove/gridmove.h>

enum { MOST_PLACES = 6, MOST_MARKS = 24, MOST_UNITS = 10 };

typedef struct place_list {
    gm_place places[MOST_PLACES];
    int32_t layers[MOST_PLACES];
    double costs[MOST_PLACES];
    double *grid; /* with room for the world, or NULL if it has never been needed */
} place_list;

typedef struct mark_list {
    gm_cell cells[MOST_MARKS];
    int32_t layers[MOST_MARKS];
} mark_list;

typedef struct question {
    gm_query query;
    place_list starts, goals, via, visits;
    mark_list blockers, allies, stops;
    int32_t counters[GM_MAX_COUNTERS];
    double end_step;           /* every cost at an end is a multiple of it; 0 if there are none */
    gm_unit units[MOST_UNITS]; /* by id; one whose size is 0 is not on the map */
} question;

static inline int32_t layer_in(const int32_t *layers, size_t index, int32_t otherwise) {
    return layers ? layers[index] : otherwise;
}

#endif
