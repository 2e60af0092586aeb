/* answer.h: the answer to one query, for a person, as JSON or as CSV. */
#ifndef CLI_OUTPUT_ANSWER_H
#define CLI_OUTPUT_ANSWER_H

#include "input/place.h"

#include <gridmove/draw.h>

/* What was not asked for is zero. */
typedef struct answer {
    gm_status status;
    gm_plan *plan; /* or NULL */
    bool counted;
    gm_count count;
    bool explained; /* there is no whole plan, and the walls in the way were sought */
    bool removable; /* removing the obstacles gives a plan */
    const gm_cell *obstacles;
    const int32_t *obstacle_layers;
    size_t obstacle_count;
    gm_plan **plans;
    size_t plan_count;
    size_t *waypoints; /* indices of the plan's states */
    size_t waypoint_count;
    gm_path_point *path;
    size_t path_count;
    char *engine;
} answer;

/* What the query charges for where the plan starts, and for where it ends. */
typedef struct end_costs {
    double start, goal;
} end_costs;

end_costs costs_at_ends(const problem *task, const gm_plan *plan, gm_status status);

/* ---- In words ---- */

/* One line with no newline, such as "rook: cost 3 in 3 moves". */
void describe_outcome(text *out, const problem *task, const answer *found);

/* Digits, "infinite" or "overflow". */
void describe_count(text *out, gm_count count);

/* X,Y, with ,Z if the map has layers, and :POSE if it has one and the piece has several. */
void describe_place(text *out, const problem *task, gm_place place, int32_t layer);

void describe_metres(text *out, const problem *task, gm_place place);

/* To six decimals. */
void describe_cost(text *out, double cost);

/* The outcome, the scene and the moves. */
void describe_answer(text *out, const problem *task, const answer *found, const gm_scene *scene);

/* Tables: a plan's moves, perhaps without the middle ones; plans of one move; states. */
void list_plan(text *out, const problem *task, const gm_plan *plan, gm_status status, bool shorten);
void list_choices(text *out, const problem *task, gm_plan *const *plans, size_t count);
void list_states(text *out, const problem *task, const gm_state *states, size_t count);

/* ---- For programs ---- */

void answer_as_json(text *out, const problem *task, const answer *found);

/* The path if it was asked for, else the waypoints if they were, else the moves. */
void answer_as_csv(text *out, const problem *task, const answer *found);

/* These add members to an open object. A negative layer is left out. */
void position_as_json(text *out, const problem *task, gm_cell cell, int32_t layer);
void state_as_json(text *out, const problem *task, gm_state state);
void move_as_json(text *out, const problem *task, const gm_plan *plan, size_t index);

/* A list of positions. `layers` may be NULL. */
void cells_as_json(text *out, const problem *task, const gm_cell *cells, const int32_t *layers,
                   size_t count);

extern const char *const DIRECTION_NAMES[GM_NORTHWEST + 1];

#endif
