/* dice.h: the source of every random choice in the tests.
 *
 * A seed gives the same rolls on every platform. C leaves the order of arguments, operands and
 * initialisers open, so never roll twice in one of those lists. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define DICE_PICK(rolls, array) ((array)[dice_below(rolls, COUNT_OF(array))])

typedef struct dice {
    uint64_t state;
    const uint8_t *script; /* a fuzzer's bytes, which decide the rolls until they run out */
    size_t script_length;
} dice;

dice dice_seeded(uint64_t seed);
dice dice_scripted(const uint8_t *bytes, size_t length);

/* Dice for a long run of minor choices, which would use up a script. */
dice dice_split(dice *rolls);

int dice_below(dice *rolls, int bound);
int dice_between(dice *rolls, int least, int most);
bool dice_percent(dice *rolls, int chance);

#endif
