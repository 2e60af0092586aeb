/* state_places.h: a list of states with costs, in the form that a task's places take. */
#ifndef GMI_QUESTION_STATE_PLACES_H
#define GMI_QUESTION_STATE_PLACES_H

#include "common/memory.h"

/* All zeros is an empty one. */
typedef struct gmi_state_places {
    GMI_ARRAY(gm_place) places;
    GMI_ARRAY(int32_t) zs;
    GMI_ARRAY(uint32_t) values;
    GMI_ARRAY(double) costs;
} gmi_state_places;

static inline void gmi_state_places_empty(gmi_state_places *list) {
    list->places.count = list->zs.count = list->values.count = list->costs.count = 0;
}

/* False if there is no memory. */
static inline bool gmi_state_places_add(const gm_allocator *allocator, gmi_state_places *list,
                                        gm_place place, int32_t z, uint32_t values, double cost) {
    return GMI_PUSH(allocator, list->places, place) && GMI_PUSH(allocator, list->zs, z) &&
           GMI_PUSH(allocator, list->values, values) && GMI_PUSH(allocator, list->costs, cost);
}

static inline void gmi_state_places_release(const gm_allocator *allocator, gmi_state_places *list) {
    gmi_release(allocator, list->places.items);
    gmi_release(allocator, list->zs.items);
    gmi_release(allocator, list->values.items);
    gmi_release(allocator, list->costs.items);
}

#endif
