#include "piece/rules.h"

#include "base/table.h"
#include "piece/builder.h"

#include <stdlib.h>

/* A condition or an effect that was left out would take one of these for its counter. */
static const char *const reserved_counter_names[] = {
    "piece",  "symmetry", "pose",  "move",  "terrain", "counter", "flag",  "touch", "goal",
    "facing", "by",       "clear", "ride",  "slide",   "cost",    "per",   "flat",  "on",
    "for",    "if",       "then",  "and",   "not",     "toggle",  "from",  "onto",  "while",
    "forced", "fixed",    "rise",  "climb", "descend", "price",   "start", "wraps", "clamps"};

gm_status gmi_check_counter_name(const gm_piece *declared, gmi_word name, gm_error *error) {
    gm_status status = gmi_check_name(name, "counter", error);
    if (status) return status;
    if (gmi_word_index(name, reserved_counter_names,
                       sizeof reserved_counter_names / sizeof *reserved_counter_names) >= 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s is a keyword: give the counter another name",
                        gmi_quoted(name).text);
    if (gmi_piece_counter_named(declared, name) >= 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "there is already a counter named %s",
                        gmi_quoted(name).text);
    return GM_OK;
}

gm_status gmi_check_counter_value(const gm_counter *counter, int64_t value, gm_error *error) {
    if (value >= counter->min && value <= counter->max) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "%lld is out of range for '%s', which is %d..%d",
                    (long long)value, counter->name, (int)counter->min, (int)counter->max);
}

static gm_status check_counter_index(const gm_piece *declared, int32_t index, gm_error *error) {
    if (index >= 0 && (size_t)index < declared->counters.count) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "there is no counter %d: %zu have been added so far",
                    (int)index, declared->counters.count);
}

gm_status gmi_check_test(const gm_piece *declared, gm_test test, gm_error *error) {
    gm_status status = check_counter_index(declared, test.counter, error);
    if (status) return status;
    if ((unsigned)test.comparison > GM_AT_LEAST)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_comparison", (int)test.comparison);
    /* `NAME` and `not NAME` may be asked of any counter. */
    if (test.value == 0 && test.comparison <= GM_NOT_EQUAL) return GM_OK;
    return gmi_check_counter_value(&declared->counters.items[test.counter], test.value, error);
}

gm_status gmi_check_effect(const gm_piece *declared, gm_effect effect, gm_error *error) {
    gm_status status = check_counter_index(declared, effect.counter, error);
    if (status) return status;
    const gm_counter *counter = &declared->counters.items[effect.counter];
    if ((unsigned)effect.change > GM_TOGGLE)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_change", (int)effect.change);
    if (effect.change == GM_TOGGLE && (counter->min != 0 || counter->max != 1))
        return GMI_FAIL(error, GM_BAD_INPUT, "only a flag can be toggled, but '%s' is %d..%d",
                        counter->name, (int)counter->min, (int)counter->max);
    return effect.change == GM_SET ? gmi_check_counter_value(counter, effect.value, error) : GM_OK;
}

gm_status gmi_room_for_terms(const gm_piece *declared, size_t count, gm_error *error) {
    if (count <= GMI_MAX_TERMS - declared->term_total) return GM_OK;
    return GMI_FAIL(error, GM_TOO_LARGE,
                    "too many tests, effects and symbols: the limit is %d in all rules together",
                    GMI_MAX_TERMS);
}

static size_t at_most_one_too_many(size_t count) {
    return count > GMI_MAX_TERMS ? GMI_MAX_TERMS + 1 : count;
}

size_t gmi_count_terms(gmi_terms_of terms) {
    size_t count = terms.condition ? at_most_one_too_many(terms.condition->count) : 0;
    if (terms.effects) count += at_most_one_too_many(terms.effects->count);
    for (int i = 0; i < GMI_MOVE_GROUNDS && terms.grounds[i]; i++)
        count += at_most_one_too_many(terms.grounds[i]->count);
    return count;
}

static gm_status check_ground(gm_ground ground, gm_error *error) {
    gm_status status = GM_OK;
    for (size_t i = 0; i < ground.count && !status; i++) {
        if (!ground.symbols || !ground.symbols[i])
            return GMI_FAIL(error, GM_BAD_INPUT, "a symbol of the ground is NULL");
        status = gmi_check_symbol(gmi_word_of(ground.symbols[i]), error);
    }
    return status;
}

gm_status gmi_check_terms(const gm_piece *declared, gmi_terms_of terms, gm_error *error) {
    gm_condition condition = terms.condition ? *terms.condition : (gm_condition){NULL, 0};
    gm_effects effects = terms.effects ? *terms.effects : (gm_effects){NULL, 0};
    if ((condition.count && !condition.tests) || (effects.count && !effects.items))
        return GMI_FAIL(error, GM_BAD_INPUT, "the tests or the effects are NULL");
    gm_status status = gmi_room_for_terms(declared, gmi_count_terms(terms), error);
    for (size_t i = 0; i < condition.count && !status; i++)
        status = gmi_check_test(declared, condition.tests[i], error);
    for (size_t i = 0; i < effects.count && !status; i++)
        status = gmi_check_effect(declared, effects.items[i], error);
    for (int i = 0; i < GMI_MOVE_GROUNDS && terms.grounds[i] && !status; i++)
        status = check_ground(*terms.grounds[i], error);
    return status;
}

static bool keep_ground(gmi_arena *arena, gm_ground *ground) {
    const char **symbols =
        gmi_arena_copy(arena, (const void *)ground->symbols, ground->count, sizeof *symbols);
    for (size_t i = 0; symbols && i < ground->count; i++) {
        symbols[i] = gmi_arena_string(arena, symbols[i], strlen(symbols[i]));
        if (!symbols[i]) return false;
    }
    *ground = (gm_ground){symbols, ground->count, ground->negated && ground->count};
    return symbols != NULL;
}

static bool keep_effects(gmi_arena *arena, gm_effects *effects) {
    gm_effect *items = gmi_arena_copy(arena, effects->items, effects->count, sizeof *items);
    for (size_t i = 0; items && i < effects->count; i++)
        if (items[i].change == GM_TOGGLE) items[i].value = 0;
    effects->items = items;
    return items != NULL;
}

bool gmi_keep_terms(gmi_arena *arena, gmi_terms_of terms) {
    gm_condition *condition = terms.condition;
    if (condition) {
        condition->tests =
            gmi_arena_copy(arena, condition->tests, condition->count, sizeof *condition->tests);
        if (!condition->tests) return false;
    }
    for (int i = 0; i < GMI_MOVE_GROUNDS && terms.grounds[i]; i++)
        if (!keep_ground(arena, terms.grounds[i])) return false;
    return !terms.effects || keep_effects(arena, terms.effects);
}

static bool grounds_equal(gm_ground a, gm_ground b) {
    if (a.count != b.count || a.negated != b.negated) return false;
    for (size_t i = 0; i < a.count; i++)
        if (strcmp(a.symbols[i], b.symbols[i]) != 0) return false;
    return true;
}

bool gmi_move_terms_equal(const gm_move *a, const gm_move *b) {
    return a->condition.count == b->condition.count && a->effects.count == b->effects.count &&
           !memcmp(a->condition.tests, b->condition.tests, a->condition.count * sizeof(gm_test)) &&
           !memcmp(a->effects.items, b->effects.items, a->effects.count * sizeof(gm_effect)) &&
           grounds_equal(a->from_ground, b->from_ground) &&
           grounds_equal(a->onto_ground, b->onto_ground) &&
           grounds_equal(a->while_ground, b->while_ground);
}

static uint64_t hash_ground(uint64_t hash, gm_ground ground) {
    for (size_t i = 0; i < ground.count; i++)
        for (const char *c = ground.symbols[i]; *c; c++) hash = gmi_hash_step(hash, (uint8_t)*c);
    return gmi_hash_step(hash, ground.count);
}

uint64_t gmi_move_terms_hash(const gm_move *move) {
    uint64_t hash = 0;
    for (size_t i = 0; i < move->condition.count; i++) {
        gm_test test = move->condition.tests[i];
        hash = gmi_hash_step(hash, (uint64_t)test.counter << 32 | (uint32_t)test.value);
    }
    for (size_t i = 0; i < move->effects.count; i++) {
        gm_effect effect = move->effects.items[i];
        hash = gmi_hash_step(hash, (uint64_t)effect.counter << 32 | (uint32_t)effect.value);
    }
    hash = hash_ground(hash_ground(hash, move->from_ground), move->onto_ground);
    return hash_ground(hash, move->while_ground);
}

static bool list_ground(gm_piece *piece, gm_ground ground) {
    for (size_t i = 0; i < ground.count; i++)
        if (strcmp(ground.symbols[i], GM_ANY_WALL) != 0 &&
            !GMI_PUSH(&piece->arena.allocator, piece->symbols, ground.symbols[i]))
            return false;
    return true;
}

static int compare_symbols(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool gmi_list_symbols(gm_piece *piece) {
    bool kept = true;
    for (size_t i = 0; i < piece->rules.count && kept; i++)
        kept = list_ground(piece, (gm_ground){&piece->rules.items[i].rule.symbol, 1, false});
    for (size_t i = 0; i < piece->touches.count && kept; i++)
        kept = list_ground(piece, piece->touches.items[i].ground);
    for (size_t i = 0; i < piece->moves.count && kept; i++) {
        const gm_move *move = &piece->moves.items[i];
        kept = list_ground(piece, move->from_ground) && list_ground(piece, move->onto_ground) &&
               list_ground(piece, move->while_ground);
    }
    if (!kept || piece->symbols.count < 2) return kept;
    const char **symbols = piece->symbols.items;
    qsort((void *)symbols, piece->symbols.count, sizeof *symbols, compare_symbols);
    size_t distinct = 1;
    for (size_t i = 1; i < piece->symbols.count; i++)
        if (strcmp(symbols[i], symbols[distinct - 1]) != 0) symbols[distinct++] = symbols[i];
    piece->symbols.count = distinct;
    return true;
}
