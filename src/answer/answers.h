/* answers.h: the questions that one pass over a search's labels answers. Each returns GM_OK,
 * GM_CANCELLED or GM_NO_MEMORY. */
#ifndef GMI_ANSWER_ANSWERS_H
#define GMI_ANSWER_ANSWERS_H

#include "answer/plan.h"

/* For a search that kept ties and met its goal, for `cost`. */
gm_status gmi_count_plans(const gmi_result *result, gmi_budget *budget, gm_count *count);
gm_status gmi_list_plans(const gmi_result *result, double cost, gmi_budget *budget, gm_plan **plans,
                         size_t capacity, size_t *count);

/* All zeros is an empty one. */
typedef struct gmi_state_list {
    GMI_ARRAY(gm_state) states;
    GMI_ARRAY(int32_t) counters; /* that the states point to */
} gmi_state_list;

/* For a search that labelled all that it could reach. Only traps within `max_cost` count. */
gm_status gmi_find_traps(const gmi_result *result, double max_cost, size_t most, gmi_budget *budget,
                         gmi_state_list *traps, size_t *count);

#endif
