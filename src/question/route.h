/* route.h: one search for one plan, and what makes that plan the answer: the nearest state if no
 * goal is met, and the most natural of the cheapest plans. Any part of it may pause. */
#ifndef GMI_QUESTION_ROUTE_H
#define GMI_QUESTION_ROUTE_H

#include "answer/nearest.h"
#include "answer/ties.h"
#include "question/straighten.h"
#include "search/search.h"

typedef enum gmi_route_phase {
    GMI_SEARCHING,
    GMI_FINDING_NEAREST,
    GMI_READING,
    GMI_STRAIGHTENING,
    GMI_BREAKING_TIES
} gmi_route_phase;

/* It points into itself, and must not be moved. */
typedef struct gmi_route {
    gmi_search search;
    gmi_trace trace;
    gmi_walk walk;
    gmi_nearest nearest;
    gmi_ties ties;
    gmi_straightener straightener;

    const gm_query *query;
    gmi_places sought;
    gmi_route_phase phase;
    bool reverses_freely, wants_path, seeks_nearest, breaks_ties;
    gm_status status;

    /* Of an answer that is GM_OK or GM_NEAREST. The path is there only if it was wanted, and lasts
     * until the next search. */
    double cost;
    const gmi_path *path;
} gmi_route;

/* `route` starts as zeros, and is released even if this fails. */
bool gmi_route_init(gmi_route *route, const gm_map *map, const gm_piece *piece,
                    const gmi_kernel_set *kernels, const gm_allocator *allocator);
void gmi_route_release(gmi_route *route);

/* The task wants a cost or a path; with `keeps_range`, the state nearest to `sought` will do. The
 * query, which is borrowed, brings the others on the map and the choice among ties. As
 * gmi_search_begin. */
gm_status gmi_route_begin(gmi_route *route, const gm_query *query, gmi_task task);

/* The status of the answer; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_route_run(gmi_route *route, gmi_budget *budget);

#endif
