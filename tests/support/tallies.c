#include "tallies.h"

static bool apply(const gm_piece *piece, gm_effects effects, int32_t *values) {
    for (size_t i = 0; i < effects.count; i++) {
        gm_effect effect = effects.items[i];
        const gm_counter *counter = gm_piece_counter(piece, (size_t)effect.counter);
        int64_t size = 1 + (int64_t)counter->max - counter->min;
        int64_t value = effect.value;
        if (effect.change == GM_ADD) value += values[effect.counter];
        if (effect.change == GM_TOGGLE) value = 1 - values[effect.counter];
        int64_t above_min = value - counter->min;
        if (counter->overflow == GM_WRAPS) above_min %= size;
        if (above_min < 0 && counter->overflow == GM_WRAPS) above_min += size;
        if (above_min < 0 && counter->overflow == GM_CLAMPS) above_min = 0;
        if (above_min >= size && counter->overflow == GM_CLAMPS) above_min = size - 1;
        if (above_min < 0 || above_min >= size) return false;
        values[effect.counter] = (int32_t)(counter->min + above_min);
    }
    return true;
}

int32_t tallies_find(const tallies *all, const int32_t *values) {
    size_t bytes = gm_piece_counter_count(all->piece) * sizeof *values;
    for (int32_t i = 0; i < all->count; i++)
        if (!values || memcmp(all->values[i], values, bytes) == 0) return i;
    return -1;
}

static bool list_after(tallies *all, int32_t tally, gm_effects effects) {
    int32_t values[GM_MAX_COUNTERS];
    memcpy(values, all->values[tally], sizeof values);
    if (!apply(all->piece, effects, values) || tallies_find(all, values) >= 0) return true;
    if (all->count == MOST_TALLIES) return false;
    memcpy(all->values[all->count++], values, sizeof values);
    return true;
}

bool tallies_list(tallies *all, const gm_piece *piece) {
    *all = (tallies){.piece = piece, .count = 1};
    for (size_t i = 0; i < gm_piece_counter_count(piece); i++)
        all->values[0][i] = gm_piece_counter(piece, i)->start;
    for (int32_t tally = 0; tally < all->count; tally++) {
        for (size_t i = 0; gm_piece_move(piece, i); i++)
            if (!list_after(all, tally, gm_piece_move(piece, i)->effects)) return false;
        for (size_t i = 0; gm_piece_touch(piece, i); i++)
            if (!list_after(all, tally, gm_piece_touch(piece, i)->effects)) return false;
    }
    return true;
}

bool tallies_pass(const tallies *all, int32_t tally, gm_condition condition) {
    for (size_t i = 0; i < condition.count; i++) {
        gm_test test = condition.tests[i];
        int32_t value = all->values[tally][test.counter];
        gm_comparison asked = test.comparison;
        bool passes = asked == GM_EQUAL || asked == GM_AT_MOST || asked == GM_AT_LEAST;
        if (value < test.value)
            passes = asked == GM_NOT_EQUAL || asked == GM_LESS || asked == GM_AT_MOST;
        if (value > test.value)
            passes = asked == GM_NOT_EQUAL || asked == GM_GREATER || asked == GM_AT_LEAST;
        if (!passes) return false;
    }
    return true;
}

int32_t tallies_after(const tallies *all, int32_t tally, gm_effects effects) {
    int32_t values[GM_MAX_COUNTERS];
    if (effects.count == 0) return tally;
    memcpy(values, all->values[tally], sizeof values);
    return apply(all->piece, effects, values) ? tallies_find(all, values) : -1;
}
