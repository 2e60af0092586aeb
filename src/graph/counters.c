/* counters.c: tests and changes packed counters. */
#include "graph/counters.h"

#include <assert.h>

void gmi_counters_init(gmi_counters *counters, const gm_piece *piece) {
    counters->count = (int32_t)gm_piece_counter_count(piece);
    counters->strides[0] = 1;
    for (int32_t i = 0; i < counters->count; i++) {
        const gm_counter *counter = counters->items[i] = gm_piece_counter(piece, (size_t)i);
        counters->strides[i + 1] =
            counters->strides[i] * (uint64_t)((int64_t)counter->max - counter->min + 1);
    }
    assert(counters->strides[counters->count] <= (uint64_t)1 << 32);
}

uint32_t gmi_counters_pack(const gmi_counters *counters, const int32_t *each) {
    uint64_t values = 0;
    for (int32_t i = 0; i < counters->count; i++) {
        int64_t value = each ? each[i] : counters->items[i]->start;
        values += (uint64_t)(value - counters->items[i]->min) * counters->strides[i];
    }
    return (uint32_t)values;
}

void gmi_counters_unpack(const gmi_counters *counters, uint32_t values, int32_t *each) {
    for (int32_t i = 0; i < counters->count; i++) each[i] = gmi_counter_value(counters, values, i);
}

static bool value_passes(int32_t value, const gm_test *test) {
    switch (test->comparison) {
    case GM_EQUAL:
        return value == test->value;
    case GM_NOT_EQUAL:
        return value != test->value;
    case GM_LESS:
        return value < test->value;
    case GM_AT_MOST:
        return value <= test->value;
    case GM_GREATER:
        return value > test->value;
    default:
        return value >= test->value;
    }
}

bool gmi_counters_meet(const gmi_counters *counters, uint32_t values, gm_condition condition) {
    for (size_t i = 0; i < condition.count; i++) {
        const gm_test *test = &condition.tests[i];
        if (!value_passes(gmi_counter_value(counters, values, test->counter), test)) return false;
    }
    return true;
}

bool gmi_counters_apply(const gmi_counters *counters, uint32_t *values, gm_effects effects) {
    for (size_t i = 0; i < effects.count; i++) {
        const gm_effect *effect = &effects.items[i];
        const gm_counter *counter = counters->items[effect->counter];
        int64_t old = gmi_counter_value(counters, *values, effect->counter);
        int64_t value = effect->change == GM_SET   ? effect->value
                        : effect->change == GM_ADD ? old + effect->value
                                                   : (int64_t)counter->min + counter->max - old;
        if (value < counter->min || value > counter->max) {
            int64_t size = (int64_t)counter->max - counter->min + 1;
            if (counter->overflow == GM_REFUSES) return false;
            if (counter->overflow == GM_WRAPS)
                value = counter->min + ((value - counter->min) % size + size) % size;
            else
                value = value < counter->min ? counter->min : counter->max;
        }
        *values += (uint32_t)((uint64_t)(value - old) * counters->strides[effect->counter]);
    }
    return true;
}
