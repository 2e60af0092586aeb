/* engine.c: the search of tiles as an engine. It widens the lanes when sums outgrow them, and
 * probes from the goals.
 *
 * The probe spares a long search the rest of the map, if its goal lies in a small sealed pocket.
 * Now and then the search waits, while one from the goals gets a small share of the work. If that
 * runs dry without meeting a start, there is no plan. It never changes a plan.
 *
 * A search from goals cannot undo an effect such as `= 0` without knowing which values there are to
 * come from. So for a piece with counters, a forward flood from everywhere first finds the layers.
 */
#include "search/tiles/tiles.h"

enum { PROBE_GROWTH = 4 };

typedef struct tiles_state {
    gmi_tiles directions[2];
    gmi_tiles *main;
    const gmi_task *deferred; /* the search from goals, while `main` finds its layers */
    bool wants_probe, probe_has_begun;
    uint64_t probe_due; /* the visits of the main search after which the probe next runs */
} tiles_state;

static bool tiles_apply(void *state, gmi_workspace *space, const gmi_task *task,
                        const char **why_not) {
    (void)state, (void)space, (void)task, (void)why_not;
    return true;
}

static gm_status begin_tiles(void *state, gmi_workspace *space, const gmi_task *task) {
    tiles_state *own = state;
    const gmi_graph *graph = &space->cache.lowered[task->seeds.are_goals].graph;
    own->deferred = task->seeds.are_goals && graph->net.counters.count ? task : NULL;
    own->main = &own->directions[task->seeds.are_goals && !own->deferred];
    /* A stop spares the seeds, so it means something else from the other end. */
    own->wants_probe =
        task->want != GMI_WANT_LABELS && !graph->features.stops && !graph->net.layered;
    own->probe_has_begun = false;
    own->probe_due = space->tuning.first_probe;
    if (!own->deferred) return gmi_tiles_begin(own->main, space, task);
    gmi_task flood = {.seeds.everywhere = true,
                      .start_values = task->start_values,
                      .max_cost = task->max_cost,
                      .want = GMI_WANT_LABELS,
                      .keeps_states = true};
    /* A piece that fits nowhere as it starts finds no layers, but a goal may still fit. */
    gm_status status = gmi_tiles_begin(own->main, space, &flood);
    return status == GM_START_BLOCKED ? GM_OK : status;
}

static gm_status begin_probe(tiles_state *own) {
    const gmi_task *ahead = &own->main->task;
    gmi_task task = {.seeds = ahead->goals, .goals = ahead->seeds, .max_cost = -1};
    own->probe_has_begun = true;
    return gmi_tiles_begin(&own->directions[1], own->main->space, &task);
}

static gm_status run_with_probe(tiles_state *own, gmi_budget *budget) {
    gmi_tiles *ahead = own->main;
    gmi_tiles *back = &own->directions[1];
    for (; own->wants_probe; own->probe_due *= PROBE_GROWTH) {
        uint64_t share = own->probe_due / ahead->space->tuning.probe_share;
        gm_status status = gmi_tiles_run_until(ahead, budget, own->probe_due);
        if (status != GM_PAUSED || ahead->visits < own->probe_due) return status;
        status = own->probe_has_begun ? GM_OK : begin_probe(own);
        if (status == GM_OK) status = gmi_tiles_run_until(back, budget, share);
        if (status == GM_PAUSED && back->visits >= share) continue;
        if (status != GM_OK || back->bests.items[0].units == INFINITY) return status;
        own->wants_probe = false;
    }
    return gmi_tiles_run_widening(ahead, budget);
}

static gm_status run_tiles(void *state, gmi_budget *budget, gmi_result *result) {
    tiles_state *own = state;
    gm_status status = run_with_probe(own, budget);
    if ((status == GM_OK || status == GM_START_BLOCKED) && own->deferred) {
        status = gmi_tiles_begin(&own->directions[1], own->main->space, own->deferred);
        own->main = &own->directions[1];
        own->deferred = NULL;
        if (status == GM_OK) status = gmi_tiles_run_widening(own->main, budget);
        if (status == GM_NO_MEMORY) return status;
    }
    result->bests = own->main->bests.items;
    result->goal_fits = own->main->labels->has_goals;
    result->labels = own->main->labels;
    result->work = own->main->visits;
    return status;
}

static void release_tiles(void *state, const gm_allocator *allocator) {
    tiles_state *own = state;
    for (int reverse = 0; reverse < 2; reverse++)
        gmi_tiles_release(&own->directions[reverse], allocator);
}

const gmi_engine gmi_tiles_engine = {"tiles",     sizeof(tiles_state), tiles_apply,
                                     begin_tiles, run_tiles,           release_tiles};
