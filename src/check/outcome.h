/* outcome.h: plays one move or link from one state, with its conditions, effects and touches. */
#ifndef GMI_CHECK_OUTCOME_H
#define GMI_CHECK_OUTCOME_H

#include "check/bill.h"
#include "check/referee.h"

typedef struct gmi_situation {
    gmi_stance stance;
    gmi_tally tally;
} gmi_situation;

typedef struct gmi_outcome {
    gmi_foul foul;  /* the rest means nothing if there is one */
    bool slides_on; /* nothing stops the slide where it was to end */
    gmi_situation after;
    gmi_bill bill;
} gmi_outcome;

gmi_outcome gmi_play_move(const gmi_referee *referee, const gmi_situation *before,
                          const gm_move *move, int32_t steps);
gmi_outcome gmi_play_link(const gmi_referee *referee, const gmi_situation *before, gm_link link,
                          int32_t layer);

/* Whether the move can land anywhere. */
bool gmi_move_is_legal(const gmi_referee *referee, const gmi_situation *before,
                       const gm_move *move);

#endif
