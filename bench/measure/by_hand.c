#include "job.h"

#include <math.h>

typedef struct hand_run {
    job *work;
    method how;
    hand *warm; /* NULL if every query starts cold */
} hand_run;

static void answer(void *context) {
    hand_run *run = context;
    job *j = run->work;
    for (int i = 0; i < j->count; i++) {
        hand *h = run->warm ? run->warm : hand_new(&j->ground, j->piece);
        gm_cell from = {j->starts[i].x, j->starts[i].y}, to = {j->goals[i].x, j->goals[i].y};
        job_agree(j, i, hand_search(h, run->how, from, to), "the hand-written search");
        if (!run->warm) hand_free(h);
    }
}

double time_by_hand(job *j, setup how) {
    hand_run run = {j,
                    how.asked == FIELDS ? WHOLE
                    : how.queue_only    ? BLIND
                                        : GUIDED,
                    how.cold ? NULL : hand_new(&j->ground, j->piece)};
    double seconds = best_seconds(answer, &run);
    if (run.how == GUIDED && (j->piece == DOMINO || j->piece == WALKER || j->piece == KNIGHT)) {
        run.how = BLIND;
        seconds = fmin(seconds, best_seconds(answer, &run));
    }
    if (run.warm) hand_free(run.warm);
    return seconds / j->count;
}
