/* answers.h: the questions that are answered from a search's labels, beyond one plan. */
#ifndef GMI_ANSWER_ANSWERS_H
#define GMI_ANSWER_ANSWERS_H

#include "answer/plan.h"
#include "search/search.h"

/* Finds the placement that gets nearest to the goals' cells, among all that a search kept.
 * GM_NEAREST, GM_UNREACHABLE if a plan may end at none, or GM_NO_MEMORY. */
gm_status gmi_find_nearest(const gmi_result *result, gmi_node *nearest);

/* For a search that kept ties and met its goal. GM_OK, GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_count_plans(const gmi_result *result, gmi_budget *budget, gm_count *count);

/* For a query that has no plan; runs searches of its own on a copy of the scene's map. GM_OK with
 * the walls, GM_UNREACHABLE, GM_CANCELLED, or an error. */
gm_status gmi_find_obstacles(const gmi_search *search, const gm_query *query, gmi_cell_list *walls,
                             gm_error *error);

/* A copy of the labels of a search that had no goals. NULL if there is no memory. */
gm_field *gmi_field_of(const gmi_result *result);

#endif
