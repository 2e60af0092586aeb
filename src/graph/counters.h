/* counters.h: a piece's counters, packed into 32 bits as the digits of a mixed-radix number. */
#ifndef GMI_GRAPH_COUNTERS_H
#define GMI_GRAPH_COUNTERS_H

#include "common/memory.h"

typedef struct gmi_counters {
    int32_t count;
    const gm_counter *items[GM_MAX_COUNTERS]; /* the piece's */
    uint64_t strides[GM_MAX_COUNTERS + 1];
} gmi_counters;

void gmi_counters_init(gmi_counters *counters, const gm_piece *piece);

/* `each` has a value in range for every counter, or is NULL for the starting values. */
uint32_t gmi_counters_pack(const gmi_counters *counters, const int32_t *each);
void gmi_counters_unpack(const gmi_counters *counters, uint32_t values, int32_t *each);

static inline int32_t gmi_counter_value(const gmi_counters *counters, uint32_t values,
                                        int32_t index) {
    uint64_t digit = values % counters->strides[index + 1] / counters->strides[index];
    return (int32_t)((int64_t)digit + counters->items[index]->min);
}

bool gmi_counters_meet(const gmi_counters *counters, uint32_t values, gm_condition condition);

/* False, with *values undefined, if a counter refuses to leave its range. */
bool gmi_counters_apply(const gmi_counters *counters, uint32_t *values, gm_effects effects);

#endif
