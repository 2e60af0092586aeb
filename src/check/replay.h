/* replay.h: follows a plan one move at a time.
 *
 * Names need not be unique, and a plan need not claim its layers and counters. So a plan may have
 * several readings, and it stands if any of them does. */
#ifndef GMI_CHECK_REPLAY_H
#define GMI_CHECK_REPLAY_H

#include "check/outcome.h"

enum { GMI_MOST_READINGS = 1024 };

typedef struct gmi_plan_reading {
    gmi_situation now;
    gmi_errands errands;
    gmi_bill bill; /* of the moves so far */
} gmi_plan_reading;

typedef GMI_ARRAY(gmi_plan_reading) gmi_plan_readings;

typedef struct gmi_replay {
    gmi_referee referee;
    gmi_lookup moves, forced_moves, links;
    gmi_situation start;
    gmi_plan_readings readings, next; /* the first are distinct, and all at one place */
} gmi_replay;

/* False if there is no memory. Close it either way; one that is all zeros may be closed too. */
bool gmi_replay_open(gmi_replay *replay, const gmi_plan_terms *terms);
void gmi_replay_close(gmi_replay *replay);

/* Each returns GM_OK, GM_ILLEGAL_PLAN or an error. A move's message does not say which move it was.
 * `state` is what the move is said to lead to, or NULL if only its landing is claimed. */
gm_status gmi_replay_start(gmi_replay *replay, gm_state start, gm_error *error);
gm_status gmi_replay_move(gmi_replay *replay, const gm_plan_move *move, const gm_state *state,
                          gm_error *error);

#endif
