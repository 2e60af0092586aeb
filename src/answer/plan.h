/* plan.h: makes plans from what a search has found. Each returns NULL if there is no memory. */
#ifndef GMI_ANSWER_PLAN_H
#define GMI_ANSWER_PLAN_H

#include "search/trace.h"

/* The plan between a seed and a placement that has a label. */
gm_plan *gmi_plan_of_labels(gmi_trace *trace, const gmi_labels *labels, gmi_node node);

/* The plan of a result whose status is GM_OK. */
gm_plan *gmi_plan_of_result(gmi_trace *trace, const gmi_result *result);

#endif
