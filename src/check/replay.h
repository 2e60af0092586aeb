/* replay.h: follows a plan one move at a time. */
#ifndef GMI_CHECK_REPLAY_H
#define GMI_CHECK_REPLAY_H

#include "check/referee.h"
#include "piece/number.h"

/* A sum of costs, with what says how closely a claim must match it. */
typedef struct gmi_bill {
    double sum;
    size_t terms;
    gmi_spread factors;
} gmi_bill;

typedef struct gmi_replay {
    gmi_referee referee;
    gmi_lookup moves, links;
    gmi_stance at;
    gmi_bill bill; /* of the moves so far */
} gmi_replay;

/* False if there is no memory. Close it either way; one that is all zeros may be closed too. */
bool gmi_replay_open(gmi_replay *replay, const gm_map *map, const gm_piece *piece,
                     gmi_lookup blockers);
void gmi_replay_close(gmi_replay *replay);

/* Each returns GM_OK or GM_ILLEGAL_PLAN. A move's message does not say which move it was. */
gm_status gmi_replay_start(gmi_replay *replay, gm_place start, gm_error *error);
gm_status gmi_replay_move(gmi_replay *replay, const gm_plan_move *claim, gm_error *error);

bool gmi_bill_matches(const gmi_bill *bill, double claim);

/* The sum, without the noise that adding decimals leaves. */
gmi_decimal gmi_bill_text(const gmi_bill *bill);

#endif
