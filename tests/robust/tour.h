/* tour.h: a run of calls, taken again and again while its first allocation fails, then its second,
 * and so on. Each step must give GM_NO_MEMORY or the answer that it gives when nothing fails. */
#ifndef TESTS_ROBUST_TOUR_H
#define TESTS_ROBUST_TOUR_H

#include "../engine/stage.h"

enum { MOST_STEPS = 48 };

typedef enum ground { WALLS, KINDS, OWN_COSTS } ground;

typedef struct tour {
    const char *piece_source; /* a name, a file if it has a space, or NULL for the builder */
    ground ground;
    bool worldly;

    ledger book;
    gm_allocator allocator;
    gm_error error;
    gm_map *map;
    gm_builder *builder;
    gm_piece *piece;
    gm_planner *planner;
    gm_landmarks *landmarks;
    gm_field *field;
    gm_plan *plan;
    gm_units *units;
    gm_search *search;
    gm_query query; /* as given, at first */
    double answer;  /* of the last step */
} tour;

/* No later step needs what an optional one makes. */
typedef struct tour_step {
    gm_status (*take)(tour *t);
    bool optional;
} tour_step;

/* `steps` ends with one that is NULL. The first `spared` allocations never fail. Returns how many
 * there are in all. */
size_t sweep_tour(tour t, const tour_step *steps, size_t spared);

/* A call that fails must leave its output NULL. */
static inline gm_status made(gm_status status, const void *object) {
    if (status < GM_OK) assert_null(object);
    return status;
}

/* Steps for any tour. */
gm_status make_piece(tour *t);
gm_status make_planner(tour *t);
gm_status solve(tour *t);
gm_status cost_in_slices(tour *t);
gm_status count(tour *t);
gm_status why(tour *t);
gm_status nearest(tour *t);
gm_status matrix_row(tour *t);
gm_status field_from_starts(tour *t);
gm_status field_to_goals(tour *t);
gm_status field_plan(tour *t);
gm_status prepare(tour *t);
gm_status use_landmarks(tour *t);

#endif
