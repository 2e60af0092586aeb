/* trial_parts.h: what the files of a trial share. Each check returns false after trial_fail. */
#ifndef TESTS_TRIAL_PARTS_H
#define TESTS_TRIAL_PARTS_H

#include "ledger.h"
#include "trial.h"

enum { MOST_KERNELS = 8 };

typedef struct trial {
    dice *rolls;
    FILE *log;
    record *totals;
    bool worldly;

    const gm_piece *piece;
    world *land;
    gm_map *map;
    ledger book;
    gm_allocator allocator;
    gm_planner *planners[MOST_KERNELS];
    int kernels;
    gm_landmarks *landmarks;
    bool edited, landmarks_stale;

    int favourite;       /* the kernel that gets the questions which are asked only once */
    uint64_t work_limit; /* for the calls that are spread over several */
    bool left_paused;    /* the favourite has an unfinished search */

    question asked;
    rules *game;
    double *from_starts;
    const char *call, *kernel; /* what is being checked */
    gm_error error;
} trial;

__attribute__((format(printf, 2, 3))) bool trial_fail(trial *run, const char *format, ...);
__attribute__((format(printf, 2, 3))) void trial_note(trial *run, const char *format, ...);

/* Notes a call that is about to be made, and returns the planner for it. */
gm_planner *trial_begin(trial *run, const char *call, int kernel, const gm_query *query);

bool expect_status(trial *run, gm_status expected, gm_status got);
bool expect_cost(trial *run, double expected, double got);

/* Whether to repeat a call that gave `status`. False too if it has paused absurdly often. */
bool keeps_pausing(trial *run, gm_status status, long *pauses);

/* Replays a plan with the oracle and with gm_plan_check. If the query has no goals, it may end
 * anywhere. *end is its last placement. */
bool check_plan(trial *run, const gm_query *query, const gm_plan *plan, int32_t *end);
bool check_move(trial *run, int32_t *placement, const gm_plan_move *move);
uint64_t hash_plan(uint64_t hash, const gm_plan *plan);
void log_plan(trial *run, const gm_plan *plan);

bool check_solve(trial *run);
bool check_cost(trial *run);
bool check_matrix_row(trial *run);
bool check_count(trial *run);
bool check_why(trial *run);
bool check_field_from_starts(trial *run);
bool check_field_to_goals(trial *run);
bool interrupt_a_search(trial *run);
bool edit_at_random(trial *run);

#endif
