/* answer.h: the answer to one query, for a person or as JSON. */
#ifndef CLI_OUTPUT_ANSWER_H
#define CLI_OUTPUT_ANSWER_H

#include "input/problem.h"

#include <gridmove/draw.h>

typedef struct answer {
    gm_status status;
    gm_plan *plan; /* or NULL */
    bool counted;
    gm_count count;
    bool explained; /* there is no whole plan, and the walls in the way were sought */
    bool removable; /* removing the obstacles gives a plan */
    const gm_cell *obstacles;
    size_t obstacle_count;
} answer;

/* One line with no newline, such as "rook: cost 3 in 3 moves". */
void describe_outcome(text *out, const problem *task, const answer *found);

/* Digits, "infinite" or "overflow". */
void describe_count(text *out, gm_count count);

/* X,Y, with :POSE if it has one and the piece has several. */
void describe_place(text *out, const gm_piece *piece, gm_place place);

/* The outcome, the scene and the moves. */
void describe_answer(text *out, const problem *task, const answer *found, const gm_scene *scene);

void answer_as_json(text *out, const problem *task, const answer *found);

/* A list of objects with x and y, and x_m and y_m if the frame has a resolution. */
void cells_as_json(text *out, const gm_frame *frame, const gm_cell *cells, size_t count);

#endif
