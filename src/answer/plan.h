/* plan.h: makes plans from what a search has found. Each returns NULL if there is no memory. */
#ifndef GMI_ANSWER_PLAN_H
#define GMI_ANSWER_PLAN_H

#include "answer/trace.h"
#include "search/search.h"

/* The plan between a seed and a placement that has a label. */
gm_plan *gmi_plan_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node);

/* The plan of a search whose verdict is GM_OK. */
gm_plan *gmi_plan_of_search(gmi_trace *trace, gmi_search *search);

/* The cost of the same plans; negative if there is no memory. */
double gmi_cost_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node);
double gmi_cost_of_search(gmi_trace *trace, const gmi_search *search);

#endif
