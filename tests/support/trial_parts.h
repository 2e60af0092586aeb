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
    scene_kind kind;
    bool worldly;
    bool is_indexed; /* it begins by preparing for very many queries */
    bool favours_lines;
    unsigned asks; /* ASKS_MARKS and so on */
    dice tuning;   /* decides the thresholds of every planner */

    const gm_piece *piece;
    world *land;
    gm_map *map;
    ledger book;
    gm_allocator allocator;
    gm_planner *planners[MOST_KERNELS];
    int kernels;
    gm_units *units;
    gm_landmarks *landmarks;
    bool edited, landmarks_stale;

    int favourite;       /* the kernel that gets the questions which are asked only once */
    uint64_t work_limit; /* for the calls that are spread over several */
    bool left_paused;    /* the favourite has an unfinished search */
    bool refused;        /* a call rightly said that sums are too large, which ends the scene */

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
bool expect_answer(trial *run, answer expected, gm_status got);
bool expect_cost(trial *run, double expected, double got);

/* Whether to repeat a call that gave `status`. False too if it has paused absurdly often. */
bool keeps_pausing(trial *run, gm_status status, long *pauses);

/* The question without `nearest` and its errands. False if it then has no end. */
static inline bool ask_directly(const trial *run, gm_query *query) {
    *query = without_errands(run->asked.query);
    query->nearest = false;
    if (oracle_limit_is_delicate(run->game, query, run->from_starts)) query->max_cost = -1;
    return has_goals(query) || gm_piece_goal(run->piece).count;
}

/* Makes a planner with the scene's thresholds. */
gm_status trial_planner(trial *run, const gm_planner_options *options, gm_planner **planner);

/* Brings run->game and run->from_starts up to date with the world. */
void consult_oracle(trial *run, bool new_question);

typedef enum ending {
    ENDS_AT_GOAL, /* after its errands */
    ENDS_AT_REST, /* anywhere but on an ally; only its start has a cost */
    ENDS_ANYWHERE
} ending;

/* What the oracle makes of a plan. */
typedef struct replayed {
    int32_t end;
    double units;
} replayed;

/* Replays a plan with the oracle and, if run->map is still the oracle's world, with the checker. */
bool check_plan(trial *run, const gm_query *query, const gm_plan *plan, ending how, replayed *seen);

/* Follows a move from seen->end. `to` is the state that it claims, or NULL. */
bool check_move(trial *run, const gm_plan_move *move, const gm_state *to, replayed *seen);
bool check_answer(trial *run, const gm_query *query, answer expected, gm_status status,
                  const gm_plan *plan);

/* Checks the status and every cost of a field against run->game. */
bool check_field_costs(trial *run, const gm_query *query, gm_status status, const gm_field *field);

/* Whether a field to goals would have ways out, which check_crowd sees to. */
static inline bool is_for_a_crowd(const gm_query *query) {
    return query->units && query->unit == GM_NO_UNIT && query->friends != GM_PASS;
}

gm_status solve_to_the_end(trial *run, gm_planner *planner, const gm_query *query, gm_plan **plan);
void tally_engines(trial *run, gm_planner *planner, bool paused);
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
bool check_advance(trial *run);
bool check_plans(trial *run);
bool check_moves(trial *run);
bool check_traps(trial *run);
bool check_smooth(trial *run);
bool check_kept_heading(trial *run);
bool check_lenient(trial *run);
bool check_ties(trial *run);
bool check_crowd(trial *run);
bool check_searches(trial *run);
bool edit_at_random(trial *run);
bool move_a_unit(trial *run);

#endif
