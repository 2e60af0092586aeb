/* questions.h: the questions beyond one plan that run searches of their own. Each takes a valid
 * query, and may return GM_CANCELLED or GM_NO_MEMORY. */
#ifndef GMI_QUESTION_QUESTIONS_H
#define GMI_QUESTION_QUESTIONS_H

#include "answer/field/field.h"
#include "question/solver.h"

/* Brings the cache up to date for a query, and labels only its starts. GM_OK or GM_START_BLOCKED.
 */
static inline gm_status gmi_look_from_starts(gmi_search *search, const gm_query *query) {
    gmi_task task = gmi_task_of(search, query, GMI_WANT_LABELS);
    task.seeds.costs = task.seeds.cost_grid = NULL;
    task.goals = (gmi_places){.are_goals = true};
    task.max_cost = 0;
    task.keeps_states = true;
    gmi_budget budget = {.work_left = UINT64_MAX};
    gm_status status = gmi_search_begin(search, query, &task);
    return status == GM_OK ? gmi_search_run(search, &budget) : status;
}

/* As gm_planner_moves. */
gm_status gmi_list_moves(gmi_search *search, const gm_query *query, gm_plan **moves,
                         size_t capacity, size_t *count);

/* As gm_planner_smooth, for a plan that lies on the search's map. */
gm_status gmi_smooth(gmi_search *search, const gm_query *query, const gm_plan *plan,
                     size_t *waypoints, size_t *count);

/* Gives a whole field to goals its ways out, for the units from *next on. GM_OK or GM_PAUSED. */
gm_status gmi_find_ways_out(gmi_search *search, const gm_query *query, gm_field *field,
                            size_t *next, gmi_budget *budget);

/* GM_BAD_INPUT, naming the clause, if removing a wall could take a plan away from this piece. */
gm_status gmi_check_blamable(const gm_map *map, const gm_piece *piece, gm_error *error);

/* All zeros is an empty one. */
typedef struct gmi_obstacles {
    gmi_cell_list cells;
    GMI_ARRAY(int32_t) layers;
} gmi_obstacles;

/* For a query that the search has just found no plan for. GM_OK with the walls, GM_UNREACHABLE, or
 * another error, which it describes. */
gm_status gmi_find_obstacles(const gmi_search *search, const gm_query *query, gmi_obstacles *walls,
                             gm_error *error);

#endif
