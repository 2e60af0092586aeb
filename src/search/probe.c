/* probe.c: spares a long search the rest of the map, if its goal lies in a small sealed pocket.
 *
 * Now and then the search waits, while one from the goals gets a small share of the work. If that
 * runs dry without meeting a start, there is no plan. It never changes a plan. */
#include "search/search.h"

/* Counted in visits. Sooner, the masks of the reverse graph would cost more than they spare. */
enum { FIRST_PROBE = 4096, GROWTH = 4, SHARE = 128 };

/* Pauses once the search has made so many visits in all, or the effort is spent. */
static gm_status run_until(gmi_tiles *tiles, gmi_effort *effort, uint64_t visits) {
    uint64_t allowed = visits > tiles->visits ? visits - tiles->visits : 0;
    uint64_t held = effort->work_left > allowed ? effort->work_left - allowed : 0;
    effort->work_left -= held;
    gm_status status = gmi_tiles_run(tiles, effort);
    effort->work_left += held;
    return status;
}

static gm_status begin_probe(gmi_search *search) {
    gmi_course *back = &search->courses[1];
    gmi_task task = {.seeds = search->task.goals, .goals = search->task.seeds, .max_cost = -1};
    back->tiles.landmarks = NULL;
    search->probe.has_begun = true;
    return gmi_search_lower(search, back) ? gmi_tiles_begin(&back->tiles, &task) : GM_NO_MEMORY;
}

gm_status gmi_run_with_probe(gmi_search *search, gmi_effort *effort) {
    gmi_probe *probe = &search->probe;
    gmi_tiles *ahead = search->tiles;
    gmi_tiles *back = &search->courses[1].tiles;
    if (!probe->due) probe->due = FIRST_PROBE;
    for (; probe->is_wanted; probe->due *= GROWTH) {
        gm_status status = run_until(ahead, effort, probe->due);
        if (status != GM_PAUSED || ahead->visits < probe->due) return status;
        status = probe->has_begun ? GM_OK : begin_probe(search);
        if (status == GM_OK) status = run_until(back, effort, probe->due / SHARE);
        if (status == GM_PAUSED && back->visits >= probe->due / SHARE) continue;
        if (status != GM_OK || back->bests.items[0].units == INFINITY) return status;
        probe->is_wanted = false;
    }
    return gmi_tiles_run(ahead, effort);
}
