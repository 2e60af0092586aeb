/* rules.h: hand-written searches for four-way pieces with rules, and for one that slides. */
#ifndef BENCH_RULES_H
#define BENCH_RULES_H

#include "../work/grid.h"

/* A cell of their grids is '#' for a wall, or '.', or as the piece says. */
typedef enum rule_piece {
    DIGGER, /* may enter ten walls */
    THIEF,  /* picks up the keys 'a' to 'f', which open the doors 'A' to 'F' */
    SKATER, /* slides on while it is on '~' */
    HIKER,  /* every cell is a height, 'a' to 'z'; it rises 1 at most, and pays 2 more for that */
    SLIDER, /* slides until a wall stops it */
    RULE_PIECES
} rule_piece;

typedef struct rule_hand rule_hand;

rule_hand *rule_hand_new(const grid *g, rule_piece piece);
void rule_hand_free(rule_hand *h);

/* The cost, or -1. */
int rule_hand_search(rule_hand *h, gm_cell from, gm_cell to);

#endif
