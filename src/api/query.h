/* query.h: checks a caller's query, and keeps a copy of one whose search may pause. */
#ifndef GMI_API_QUERY_H
#define GMI_API_QUERY_H

#include "base/error.h"
#include "graph/scene.h"

/* What a call needs of a query, and what it can do with it. */
enum {
    GMI_NEEDS_STARTS = 1,
    GMI_NEEDS_GOALS = 2,   /* or something else that says where a plan ends */
    GMI_NEEDS_ONE_END = 4, /* starts or goals, but not both */
    GMI_TAKES_WAYPOINTS = 8,
    GMI_TAKES_FAR_GOALS = 16 /* off the map, if the query is lenient */
};

gm_status gmi_query_read(const gmi_scene *scene, const gm_query *given, uint32_t needs,
                         gm_query *query, gm_error *error);

/* All zeros holds nothing. */
typedef struct gmi_kept_query {
    gm_query query; /* its lists lie in `words`; its grids and units are borrowed */
    uint64_t units_history;
    GMI_ARRAY(uint64_t) words;
} gmi_kept_query;

/* False if there is no memory. */
bool gmi_query_keep(const gmi_scene *scene, gmi_kept_query *kept, const gm_query *query);

/* Whether a query asks the same of the same units, however long it lets the search run. */
bool gmi_query_is_kept(const gmi_scene *scene, const gmi_kept_query *kept, const gm_query *query);

#endif
