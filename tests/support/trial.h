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
    TOPICS
} topic;

/* What any number of scenes have added up to. */
typedef struct record {
    long checked[TOPICS];
    uint64_t signature; /* a hash of every plan */
    int32_t placements; /* in the last scene */
    char failure[1400]; /* of the last scene that failed */
} record;

enum { USUAL_EFFORT = 1500000 };

const char *topic_name(topic which);

/* Returns whether every answer was right. `log` (optional) gets the scene, each call before it is
 * made, and the failure. */
bool trial_run(dice *rolls, int effort, FILE *log, record *totals);

/* The same with a piece of the caller's. */
bool trial_run_piece(dice *rolls, const gm_piece *piece, int effort, FILE *log, record *totals);

#endif
