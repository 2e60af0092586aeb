/* search.h: runs a task on the engine that suits it.
 *
 * A search owns all that it changes, and shares only the map, the piece and landmarks. So several
 * can be paused at once, each in a gmi_search of its own. */
#ifndef GMI_SEARCH_SEARCH_H
#define GMI_SEARCH_SEARCH_H

#include "search/choose.h"
#include "search/grids.h"

/* It points into itself, and must not be moved. */
typedef struct gmi_search {
    gmi_workspace space;
    void *states[GMI_MOST_ENGINES];
    const gm_landmarks *landmarks; /* borrowed, and perhaps stale */
    /* Of the query's start grid and goal grid. A search finishes these before it begins, so clear
     * them for each query. */
    gmi_grid_scan scans[2];
    gmi_task task;
    gmi_choice choice;
    gmi_result result; /* once gmi_search_run has returned GM_OK */
} gmi_search;

/* Release the search even if this fails. */
bool gmi_search_init(gmi_search *search, const gm_map *map, const gm_piece *piece,
                     const gmi_kernel_set *kernels, const gm_allocator *allocator);
void gmi_search_release(gmi_search *search);

static inline const gmi_scene *gmi_search_scene(const gmi_search *search) {
    return &search->space.cache.scene;
}

/* Whether the map is as it was when the search began. Only then may it run on. */
static inline bool gmi_search_is_current(const gmi_search *search) {
    return search->space.cache.version == gmi_search_scene(search)->map->version;
}

/* Whether the query takes moves away that the map itself allows. */
static inline bool gmi_query_hinders(const gm_query *query) {
    return query->blocker_count || query->stop_count || query->units;
}

/* The task of finding a plan for a query, or a field if it lacks starts or goals. */
gmi_task gmi_task_of(const gmi_search *search, const gm_query *query, gmi_want want);

/* The query must be valid; it brings the blockers, allies and stops. GM_OK, GM_START_BLOCKED if no
 * seed fits, or GM_NO_MEMORY. */
gm_status gmi_search_begin(gmi_search *search, const gm_query *query, const gmi_task *task);

/* GM_OK once the search is over, whatever it found; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. A
 * search from goals, or with many ends, may find only now that no seed fits, and give
 * GM_START_BLOCKED. */
gm_status gmi_search_run(gmi_search *search, gmi_budget *budget);

/* Sets *landmarks if they pay. GM_OK, GM_CANCELLED or GM_NO_MEMORY. The sample must be valid. */
gm_status gmi_prepare(gmi_search *search, uint64_t queries, const gm_query *sample,
                      gm_landmarks **landmarks);

#endif
