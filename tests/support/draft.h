/* draft.h: a random piece file, as it is being written. */
#ifndef TESTS_DRAFT_H
#define TESTS_DRAFT_H

#include "random.h"

enum { MOST_POSES = 4, MOST_COUNTERS = 3 };

/* Its effects and tests keep to the values min, min + step, and so on. */
typedef struct draft_counter {
    int min, step, values;
    bool is_flag;
} draft_counter;

typedef struct draft {
    dice *rolls;
    bool worldly, symmetric, ruled;
    bool stacked, hilly; /* its moves may change layer, and mind heights */
    price_range range;
    int poses;
    int picture[MOST_POSES]; /* poses with equal numbers have the same picture */
    draft_counter counters[MOST_COUNTERS];
    int counter_count;
    int zeal; /* the percentage of moves that get each kind of clause */
    char text[32768];
    size_t length;
} draft;

__attribute__((format(printf, 2, 3))) void say(draft *file, const char *format, ...);

static inline bool chance(draft *file, int percent) {
    return dice_percent(file->rolls, percent);
}

/* Aborts if the file is wrong. */
gm_piece *parse_draft(const draft *file);

/* The counters come first. Those that take `rolls` say the same again for equal dice. */
void say_counters(draft *file);
void say_condition(draft *file, dice *rolls);
void say_move_rules(draft *file, dice *rolls, bool repeats);
void say_other_rules(draft *file);

/* A piece as people write them: one that digs, skates, or looks for keys. */
gm_piece *random_recipe(dice *rolls);

#endif
