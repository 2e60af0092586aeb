/* planner.h: what tests may see of a planner. */
#ifndef GMI_API_PLANNER_H
#define GMI_API_PLANNER_H

#include "search/search.h"

/* The search behind a planner: `space.tuning` to set, and `choice` to read after a query. */
gmi_search *gmi_planner_search(gm_planner *planner);

#endif
