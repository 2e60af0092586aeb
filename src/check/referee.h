/* referee.h: says where a piece fits and which steps it may take, straight from the rules. */
#ifndef GMI_CHECK_REFEREE_H
#define GMI_CHECK_REFEREE_H

#include "check/terms.h"

typedef struct gmi_referee {
    const gmi_plan_terms *terms;
    const gm_map *map;
    const gm_piece *piece;
    gmi_lookup named_rules, numeric_rules; /* terrain rules, by their symbol's hash and number */
    gmi_lookup wall_rules;                 /* those of `named_rules` for GM_ANY_WALL */
    bool has_arrows;
} gmi_referee;

typedef enum gmi_foul_kind {
    GMI_FOUL_NONE,
    GMI_FOUL_OUTSIDE,
    GMI_FOUL_WALL,
    GMI_FOUL_BLOCKER,
    GMI_FOUL_FENCE,
    GMI_FOUL_ARROW,
    GMI_FOUL_ROW,
    GMI_FOUL_COLUMN,
    GMI_FOUL_LAYER,
    GMI_FOUL_RISE,
    GMI_FOUL_FROM,
    GMI_FOUL_ONTO,
    GMI_FOUL_WHILE,
    GMI_FOUL_SHUT_IN, /* a wall, under the values that the touches leave */
    /* These have a counter in place of a cell. */
    GMI_FOUL_CONDITION,
    GMI_FOUL_RANGE
} gmi_foul_kind;

/* What is wrong, and where. */
typedef struct gmi_foul {
    gmi_foul_kind kind;
    gm_cell cell;
    int32_t counter;
} gmi_foul;

/* A placement that fits. */
typedef struct gmi_stance {
    gm_place place;
    int32_t layer;
    double terrain; /* the highest under the footprint; after a step with a `price`, that price */
    double height;
} gmi_stance;

/* False if there is no memory. Close it either way. `terms` is borrowed. */
bool gmi_referee_open(gmi_referee *referee, const gmi_plan_terms *terms);
void gmi_referee_close(gmi_referee *referee);

/* Each fills its last argument unless there is a foul. `place` has a pose of the piece. */
gmi_foul gmi_referee_place(const gmi_referee *referee, const gmi_tally *tally, gm_place place,
                           int32_t layer, gmi_stance *stance);
gmi_foul gmi_referee_step(const gmi_referee *referee, const gmi_tally *tally,
                          const gmi_stance *from, const gm_move *move, gmi_stance *to);

/* Finds a covered cell that fails a test of the ground. */
bool gmi_referee_strays(const gmi_referee *referee, const gmi_stance *stance, gm_ground ground,
                        gm_cell *cell);

#endif
