/* rules.h: counters, and the conditions, effects and sets of ground that statements share. */
#ifndef GMI_PIECE_RULES_H
#define GMI_PIECE_RULES_H

#include "piece/piece.h"

enum { GMI_MOVE_GROUNDS = 3 }; /* from, onto and while */

/* Each checks one item against the counters that are declared so far. */
gm_status gmi_check_counter_name(const gm_piece *declared, gmi_word name, gm_error *error);
gm_status gmi_check_counter_value(const gm_counter *counter, int64_t value, gm_error *error);
gm_status gmi_check_test(const gm_piece *declared, gm_test test, gm_error *error);
gm_status gmi_check_effect(const gm_piece *declared, gm_effect effect, gm_error *error);

/* Refuses so many more tests, effects or symbols, if they would pass the limit. */
gm_status gmi_room_for_terms(const gm_piece *declared, size_t count, gm_error *error);

/* The lists of one statement. Any may be NULL. */
typedef struct gmi_terms_of {
    gm_condition *condition;
    gm_effects *effects;
    gm_ground *grounds[GMI_MOVE_GROUNDS];
} gmi_terms_of;

static inline gmi_terms_of gmi_terms_of_move(gm_move *move) {
    return (gmi_terms_of){&move->condition,
                          &move->effects,
                          {&move->from_ground, &move->onto_ground, &move->while_ground}};
}

static inline gmi_terms_of gmi_terms_of_touch(gm_touch *touch) {
    return (gmi_terms_of){&touch->condition, &touch->effects, {&touch->ground}};
}

static inline gmi_terms_of gmi_terms_of_condition(gm_condition *condition) {
    return (gmi_terms_of){condition, NULL, {NULL}};
}

gm_status gmi_check_terms(const gm_piece *declared, gmi_terms_of terms, gm_error *error);
size_t gmi_count_terms(gmi_terms_of terms);

/* Replaces the lists with copies in the arena. False if there is no memory. */
bool gmi_keep_terms(gmi_arena *arena, gmi_terms_of terms);

/* For two moves: whether their lists say the same, in the same order. */
bool gmi_move_terms_equal(const gm_move *a, const gm_move *b);
uint64_t gmi_move_terms_hash(const gm_move *move);

/* Fills piece->symbols from its rules, touches and moves. False if there is no memory. */
bool gmi_list_symbols(gm_piece *piece);

#endif
