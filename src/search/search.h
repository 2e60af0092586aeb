/* search.h: keeps a piece's graphs up to date with a map and a query, and chooses the search. */
#ifndef GMI_SEARCH_SEARCH_H
#define GMI_SEARCH_SEARCH_H

#include "search/bits.h"
#include "search/tiles.h"

/* All that belongs to searching one way. */
typedef struct gmi_course {
    gmi_graph graph;
    gmi_tiles tiles;
    bool is_lowered; /* at all, so that its masks have a meaning */
    bool is_current; /* with the scale and the links as they are */
} gmi_course;

/* A search from the goals, beside a long one from the starts. */
typedef struct gmi_probe {
    bool is_wanted, has_begun;
    uint64_t due; /* the visits of the main search after which it next runs; 0 at first */
} gmi_probe;

/* It points into itself, and must not be moved. */
typedef struct gmi_search {
    gmi_scene scene;
    gmi_scale scale;
    bool has_scale;
    uint64_t version, link_version; /* of the map, when it was last looked at */
    gmi_cell_list incoming;
    gmi_course courses[2]; /* forward, and in reverse */
    gmi_bits bits;
    bool bits_apply;
    const gm_landmarks *landmarks; /* borrowed, and perhaps stale */

    gmi_task task;
    gmi_tiles *tiles; /* that is running or has the labels; NULL while there are only bits */
    gmi_probe probe;
} gmi_search;

/* Release the search even if this fails. */
bool gmi_search_init(gmi_search *search, const gm_map *map, const gm_piece *piece,
                     const gmi_kernel_set *kernels, const gm_allocator *allocator);
void gmi_search_release(gmi_search *search);

/* The task of finding a plan for a query, or a field if it lacks starts or goals. */
gmi_task gmi_task_of(const gm_query *query);

/* The query must be valid; it brings the blockers, allies and stops. Unless `needs_labels`, the
 * search may be one that leaves none. GM_OK, GM_START_BLOCKED if no seed fits, or GM_NO_MEMORY. */
gm_status gmi_search_begin(gmi_search *search, const gm_query *query, const gmi_task *task,
                           bool needs_labels);

/* GM_OK once the search is over, whatever it found; or GM_PAUSED, GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_search_run(gmi_search *search, gmi_effort *effort);

/* Of a search for one plan that is over: GM_OK, GM_GOAL_BLOCKED, GM_UNREACHABLE or GM_OVER_LIMIT.
 */
gm_status gmi_search_verdict(const gmi_search *search, const gm_query *query);

/* ---- Shared by the files of this folder ---- */

/* Brings a course up to date with the scene. False if there is no memory. */
bool gmi_search_lower(gmi_search *search, gmi_course *course);

/* As gmi_tiles_run, but it may prove early that there is no plan, and leave labels unfinished. */
gm_status gmi_run_with_probe(gmi_search *search, gmi_effort *effort);

/* Gives tiles the labels of a flood on bits that is over. GM_OK or GM_NO_MEMORY. */
gm_status gmi_paint_levels(const gmi_bits *bits, gmi_tiles *tiles, const gmi_task *task);

#endif
