#include "check/counters.h"

gmi_tally gmi_tally_of(const gm_piece *piece, const int32_t *values) {
    gmi_tally tally = {{0}};
    for (size_t i = 0; i < gm_piece_counter_count(piece); i++)
        tally.of[i] = values ? values[i] : gm_piece_counter(piece, i)->start;
    return tally;
}

int32_t gmi_tally_out_of_range(const gm_piece *piece, const gmi_tally *tally) {
    for (size_t i = 0; i < gm_piece_counter_count(piece); i++) {
        const gm_counter *counter = gm_piece_counter(piece, i);
        if (tally->of[i] < counter->min || tally->of[i] > counter->max) return (int32_t)i;
    }
    return -1;
}

int32_t gmi_tally_differs(const gmi_tally *a, const gmi_tally *b) {
    for (int32_t i = 0; i < GM_MAX_COUNTERS; i++)
        if (a->of[i] != b->of[i]) return i;
    return -1;
}

int32_t gmi_tally_fails(const gmi_tally *tally, gm_condition condition) {
    for (size_t i = 0; i < condition.count; i++) {
        gm_test test = condition.tests[i];
        int32_t value = tally->of[test.counter];
        const bool holds[] = {
            [GM_EQUAL] = value == test.value,    [GM_NOT_EQUAL] = value != test.value,
            [GM_LESS] = (value < test.value),    [GM_AT_MOST] = value <= test.value,
            [GM_GREATER] = (value > test.value), [GM_AT_LEAST] = value >= test.value};
        if (!holds[test.comparison]) return test.counter;
    }
    return -1;
}

int32_t gmi_tally_change(const gm_piece *piece, gmi_tally *tally, gm_effects effects) {
    for (size_t i = 0; i < effects.count; i++) {
        gm_effect effect = effects.items[i];
        const gm_counter *counter = gm_piece_counter(piece, (size_t)effect.counter);
        int64_t value = tally->of[effect.counter];
        value = effect.change == GM_TOGGLE ? !value
                : effect.change == GM_ADD  ? value + effect.value
                                           : effect.value;
        if (value < counter->min || value > counter->max) {
            int64_t span = (int64_t)counter->max - counter->min + 1;
            if (counter->overflow == GM_REFUSES) return effect.counter;
            if (counter->overflow == GM_WRAPS)
                value = counter->min + ((value - counter->min) % span + span) % span;
            else
                value = value < counter->min ? counter->min : counter->max;
        }
        tally->of[effect.counter] = (int32_t)value;
    }
    return -1;
}
