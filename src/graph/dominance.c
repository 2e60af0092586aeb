/* dominance.c: finds the counters of which more, or less, can never hurt.
 *
 * More of a counter never hurts if every condition that helps the piece goes on holding as the
 * counter grows, every one that hinders it goes on holding as it shrinks, and effects keep the
 * order of any two values. The richer piece can then copy every plan of the poorer, at its cost. */
#include "graph/rulebook.h"

#include "base/bits.h"

enum { MORE_IS_SAFE = 1, LESS_IS_SAFE = 2, EITHER_IS_SAFE = 3 };

/* The directions in which a test that holds is sure to go on holding. */
static int lasting_directions(const gm_counter *counter, const gm_test *test) {
    bool lowest = test->value == counter->min;
    bool highest = test->value == counter->max;
    switch (test->comparison) {
    case GM_EQUAL:
        return highest * MORE_IS_SAFE | lowest * LESS_IS_SAFE;
    case GM_NOT_EQUAL:
        return lowest * MORE_IS_SAFE | highest * LESS_IS_SAFE;
    case GM_LESS:
    case GM_AT_MOST:
        return LESS_IS_SAFE;
    default:
        return MORE_IS_SAFE;
    }
}

typedef enum bearing { HELPS, HINDERS, MAY_DO_EITHER } bearing;

static void weigh_condition(const gmi_rulebook *book, gm_condition condition, bearing effect,
                            int *safe) {
    for (size_t i = 0; i < condition.count; i++) {
        const gm_test *test = &condition.tests[i];
        int lasting = lasting_directions(book->counters.items[test->counter], test);
        int opposite = lasting >> 1 | (lasting & 1) << 1;
        safe[test->counter] &= effect == HELPS ? lasting : effect == HINDERS ? opposite : 0;
    }
}

/* `may_fail` says that it hurts if the effects are refused, and nothing worse follows. */
static void weigh_effects(const gmi_rulebook *book, gm_effects effects, bool may_fail, int *safe) {
    for (size_t i = 0; i < effects.count; i++) {
        const gm_effect *effect = &effects.items[i];
        gm_overflow overflow = book->counters.items[effect->counter]->overflow;
        if (effect->change == GM_SET || (effect->change == GM_ADD && overflow == GM_CLAMPS))
            continue;
        bool keeps_order = effect->change == GM_ADD && overflow == GM_REFUSES && may_fail;
        safe[effect->counter] &= !keeps_order ? 0 : effect->value > 0 ? LESS_IS_SAFE : MORE_IS_SAFE;
    }
}

static int field_bits(const gm_counter *counter) {
    int bits = 0;
    while (((int64_t)counter->max - counter->min) >> bits) bits++;
    return bits;
}

static void lay_out_ranks(gmi_rulebook *book) {
    int at = 0;
    for (int32_t i = 0; i < book->counters.count; i++) {
        int bits = field_bits(book->counters.items[i]);
        if (!book->better[i]) book->rank_exact |= gmi_bit_span(at, at + bits - 1);
        book->rank_guards |= gmi_bit_span(at + bits, at + bits);
        at += bits + 1;
    }
    book->has_order &= at <= 64;
}

void gmi_find_counter_order(gmi_rulebook *book) {
    const gm_piece *piece = book->piece;
    int safe[GM_MAX_COUNTERS];
    for (int32_t i = 0; i < GM_MAX_COUNTERS; i++) safe[i] = EITHER_IS_SAFE;
    weigh_condition(book, gm_piece_goal(piece), HELPS, safe);
    /* A forced move that becomes legal takes others away, and so does a wall that ends a slide. */
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        weigh_condition(book, move->condition, move->forced ? MAY_DO_EITHER : HELPS, safe);
        weigh_effects(book, move->effects, !move->forced, safe);
    }
    const gm_terrain_rule *rule = NULL;
    for (size_t i = 0; (rule = gm_piece_terrain(piece, i)); i++) {
        bool hinders = rule->cost == GM_WALL && !book->has_slides && !book->has_forced;
        weigh_condition(book, gm_piece_terrain_condition(piece, i),
                        hinders ? HINDERS : MAY_DO_EITHER, safe);
    }
    const gm_touch *touch = NULL;
    for (size_t i = 0; (touch = gm_piece_touch(piece, i)); i++) {
        weigh_condition(book, touch->condition, MAY_DO_EITHER, safe);
        weigh_effects(book, touch->effects, !book->has_forced, safe);
    }
    /* The order must be strict, so a counter that never matters prefers where it began. */
    for (int32_t i = 0; i < book->counters.count; i++) {
        const gm_counter *counter = book->counters.items[i];
        if (safe[i] == EITHER_IS_SAFE)
            safe[i] = counter->start > counter->min ? MORE_IS_SAFE : LESS_IS_SAFE;
        book->better[i] = (int8_t)((safe[i] == MORE_IS_SAFE) - (safe[i] == LESS_IS_SAFE));
        book->has_order |= book->better[i] != 0;
    }
    lay_out_ranks(book);
}

uint64_t gmi_values_rank(const gmi_rulebook *book, uint32_t values) {
    uint64_t rank = 0;
    for (int32_t i = 0, at = 0; book->has_order && i < book->counters.count; i++) {
        const gm_counter *counter = book->counters.items[i];
        int64_t value = gmi_counter_value(&book->counters, values, i);
        rank |= (uint64_t)(book->better[i] < 0 ? counter->max - value : value - counter->min) << at;
        at += field_bits(counter) + 1;
    }
    return rank;
}
