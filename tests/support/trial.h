/* trial.h: puts the library through one random scene, with the oracle as judge.
 *
 * A scene is a piece, a world, and a run of questions and edits, all put to the same planners: one
 * for each kernel. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "random.h"

typedef enum topic {
    TOPIC_FOUND,
    TOPIC_NEAREST,
    TOPIC_START_BLOCKED,
    TOPIC_GOAL_BLOCKED,
    TOPIC_UNREACHABLE,
    TOPIC_OVER_LIMIT,
    TOPIC_RESUMED,
    TOPIC_CANCELLED,
    TOPIC_PAST_16_BITS,
    TOPIC_PAST_32_BITS,
    TOPIC_MATRIX_ROW,
    TOPIC_COUNT,
    TOPIC_COUNT_INFINITE,
    TOPIC_COUNT_OVERFLOW,
    TOPIC_WHY,
    TOPIC_WHY_HOPELESS,
    TOPIC_FIELD_FROM,
    TOPIC_FIELD_TO,
    TOPIC_EDIT,
    TOPIC_LANDMARKS,
    TOPIC_STALE_LANDMARKS,
    TOPIC_TOO_LARGE,
    TOPIC_COUNTERS_CHANGED,
    TOPIC_LAYER_CHANGED,
    TOPIC_HEIGHTS_EDITED,
    TOPIC_END_COSTS,
    TOPIC_ERRANDS,
    TOPIC_UNITS,
    TOPIC_PARTIAL,
    TOPIC_PLANS,
    TOPIC_MOVES,
    TOPIC_TRAPS,
    TOPIC_SMOOTHED,
    TOPIC_ARRAYS,
    TOPIC_SEARCH_OVER_EDITS,
    TOPIC_HEADING_KEPT,
    TOPIC_FIELD_OVER_EDITS,
    TOPIC_LENIENT,
    TOPIC_WAY_OUT,
    TOPIC_NEAR_THE_LINE,
    TOPIC_LEAST_REVERSING,
    TOPICS
} topic;

typedef enum scene_kind {
    SCENE_PLAIN,     /* no rules, one layer, and the simplest questions */
    SCENE_QUESTIONS, /* such a piece and world, and every question */
    SCENE_RULES,     /* counters, ground, heights and layers too */
    SCENE_LEVEL,     /* a simple piece on level ground, for the engines that serve only those */
    SCENE_LARGE,     /* the same on 1,000 cells a side or more */
    SCENE_RIDES      /* every question, for a piece with long rides on a wide map */
} scene_kind;

enum { MOST_ENGINES = 12 };

typedef enum circumstance {
    IN_ALL,
    AFTER_EDITS,
    AMONG_BLOCKERS,
    AFTER_PAUSES,
    CIRCUMSTANCES
} circumstance;

typedef struct engine_use {
    long answers[CIRCUMSTANCES];
} engine_use;

/* What any number of scenes have added up to. */
typedef struct record {
    long checked[TOPICS];
    engine_use answered[MOST_ENGINES], gave_up[MOST_ENGINES];
    uint64_t signature; /* a hash of every plan */
    int32_t states;     /* in the last scene */
    char failure[1400]; /* of the last scene that failed */
} record;

enum { USUAL_EFFORT = 1500000 };

const char *topic_name(topic which);
const char *engine_name(size_t index); /* NULL past the last */

/* Returns whether every answer was right. `log` (optional) gets the scene, each call before it is
 * made, and the failure. */
bool trial_run(dice *rolls, scene_kind kind, int effort, FILE *log, record *totals);

/* A SCENE_LARGE, which trial_run does not play. Successive turns take different engines. */
bool trial_run_large(dice *rolls, size_t turn, FILE *log, record *totals);

/* A SCENE_RIDES, which trial_run does not play either. It is mostly given to the lines. */
bool trial_run_rides(dice *rolls, FILE *log, record *totals);

/* A scene with a piece of the caller's. One with more than MOST_TALLIES passes untried. */
bool trial_run_piece(dice *rolls, const gm_piece *piece, int effort, FILE *log, record *totals);

#endif
