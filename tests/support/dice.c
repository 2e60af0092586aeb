#include "dice.h"

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t next_word(dice *rolls) {
    rolls->state += 0x9e3779b97f4a7c15U;
    uint64_t word = rolls->state;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

dice dice_seeded(uint64_t seed) {
    dice rolls = {seed, NULL, 0};
    rolls.state = next_word(&rolls);
    return rolls;
}

dice dice_scripted(const uint8_t *bytes, size_t length) {
    return (dice){0, bytes, length};
}

dice dice_split(dice *rolls) {
    return dice_seeded((uint64_t)dice_below(rolls, 1 << 24));
}

int dice_below(dice *rolls, int bound) {
    if (bound <= 1) return 0;
    if (!rolls->script_length) return (int)(next_word(rolls) % (uint64_t)bound);
    uint32_t value = 0;
    for (int rest = bound - 1; rest && rolls->script_length; rest >>= 8, rolls->script_length--)
        value = value << 8 | *rolls->script++;
    return (int)(value % (uint32_t)bound);
}

int dice_between(dice *rolls, int least, int most) {
    return least + dice_below(rolls, most - least + 1);
}

bool dice_percent(dice *rolls, int chance) {
    return dice_below(rolls, 100) < chance;
}
