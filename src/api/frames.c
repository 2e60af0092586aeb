/* frames.c: searches that go on over many calls, while the world changes.
 *
 * Each has a planner of its own, its worker, and a copy of the units. It searches the caller's map
 * until that is edited. Then it begins again, once, on a snapshot that nothing edits. Snapshots are
 * copied a slice at a time, are shared, and catch up with the map when no search is using them. */
#include "api/planner.h"

#include "map/mirror.h"

enum { CELLS_COPIED_IN_A_UNIT = 1024 };

typedef struct gmi_worker {
    struct gmi_worker *next;
    gm_planner *planner;
} gmi_worker;

typedef struct gmi_snapshot {
    struct gmi_snapshot *next;
    gmi_mirror mirror;
    size_t users;
    bool is_whole; /* and then it stays as it is for as long as it has users */
} gmi_snapshot;

struct gm_search {
    gm_planner *owner;
    gmi_kept_query kept;
    gm_units units;
    uint64_t version; /* of the map, when the search was made, and then when it began */
    gmi_worker *worker;
    gmi_snapshot *snapshot;
    gmi_call call;
    bool is_over;
};

static const gmi_scene *scene_of(gm_planner *planner) {
    return gmi_search_scene(gmi_planner_search(planner));
}

void gmi_frames_release(gm_planner *planner) {
    for (gmi_worker *worker; (worker = planner->idle_workers);) {
        planner->idle_workers = worker->next;
        gm_planner_free(worker->planner);
        gmi_release(&planner->allocator, worker);
    }
    for (gmi_snapshot *snapshot; (snapshot = planner->snapshots);) {
        planner->snapshots = snapshot->next;
        gmi_mirror_release(&snapshot->mirror);
        gmi_release(&planner->allocator, snapshot);
    }
}

/* An idle worker keeps its masks and its memory for the next search on the same map. */
static gmi_worker *take_worker(gm_planner *owner, const gm_map *map) {
    gmi_worker **link = &owner->idle_workers;
    while (*link && scene_of((*link)->planner)->map != map) link = &(*link)->next;
    gmi_worker *worker = *link;
    if (worker) {
        *link = worker->next;
        return worker;
    }
    const gmi_workspace *space = &gmi_planner_search(owner)->space;
    gm_planner_options options = {sizeof options, &owner->allocator, space->cache.kernels->name};
    worker = gmi_allocate(&owner->allocator, 1, sizeof *worker);
    if (!worker ||
        gm_planner_new(map, scene_of(owner)->piece, &options, &worker->planner, NULL) != GM_OK) {
        gmi_release(&owner->allocator, worker);
        return NULL;
    }
    gmi_planner_search(worker->planner)->space.tuning = space->tuning;
    return worker;
}

static void dismiss_worker(gm_search *search) {
    gmi_worker *worker = search->worker;
    if (!worker) return;
    worker->planner->paused = GMI_NO_CALL;
    worker->next = search->owner->idle_workers;
    search->owner->idle_workers = worker;
    search->worker = NULL;
}

/* One that is or will be no older than `version`, or else one that nobody uses, or else a new one.
 */
static gmi_snapshot *take_snapshot(gm_planner *owner, uint64_t version) {
    gmi_snapshot *chosen = NULL;
    for (gmi_snapshot *snapshot = owner->snapshots; snapshot; snapshot = snapshot->next) {
        if (snapshot->users && (!snapshot->is_whole || snapshot->mirror.map->version >= version)) {
            chosen = snapshot;
            break;
        }
        if (!snapshot->users) chosen = snapshot;
    }
    if (!chosen) {
        chosen = gmi_allocate_zeroed(&owner->allocator, 1, sizeof *chosen);
        if (!chosen) return NULL;
        chosen->next = owner->snapshots;
        owner->snapshots = chosen;
    }
    if (!chosen->users++) chosen->is_whole = false;
    return chosen;
}

static void end_search(gm_search *search) {
    dismiss_worker(search);
    if (search->snapshot) search->snapshot->users--;
    search->snapshot = NULL;
    search->is_over = true;
}

/* GM_OK once the search has a worker whose map is as the search needs it. */
static gm_status ready_worker(gm_search *search) {
    gm_planner *owner = search->owner;
    const gm_map *map = scene_of(owner)->map;
    if (search->worker && !search->snapshot && map->version != search->version) {
        dismiss_worker(search);
        search->snapshot = take_snapshot(owner, search->version);
        if (!search->snapshot) return GM_NO_MEMORY;
    }
    gmi_snapshot *snapshot = search->snapshot;
    if (snapshot && !snapshot->is_whole) {
        uint64_t work = search->kept.query.work_limit;
        size_t cells = work < SIZE_MAX / CELLS_COPIED_IN_A_UNIT
                           ? (size_t)work * CELLS_COPIED_IN_A_UNIT
                           : SIZE_MAX;
        gm_status status = gmi_mirror_update(&snapshot->mirror, map, cells, &owner->allocator);
        if (status != GM_OK) return status;
        snapshot->is_whole = true;
    }
    if (search->worker) return GM_OK;
    search->version = map->version;
    search->worker = take_worker(owner, snapshot ? snapshot->mirror.map : map);
    return search->worker ? GM_OK : GM_NO_MEMORY;
}

gm_status gm_search_new(gm_planner *planner, const gm_query *query, gm_search **search,
                        gm_error *error) {
    if (search) *search = NULL;
    if (!planner || !search)
        return GMI_FAIL(error, GM_BAD_INPUT, "the planner or the place for the search is NULL");
    gm_query read;
    gm_status status = gmi_query_read(scene_of(planner), query,
                                      GMI_TAKES_WAYPOINTS | GMI_TAKES_FAR_GOALS, &read, error);
    if (status != GM_OK) return status;
    gm_search *made = gmi_allocate_zeroed(&planner->allocator, 1, sizeof *made);
    if (!made) return GMI_NO_MEMORY(error);
    made->owner = planner;
    made->units.allocator = planner->allocator;
    if (!gmi_query_keep(scene_of(planner), &made->kept, &read) ||
        !gmi_units_mirror(&made->units, read.units, NULL, NULL)) {
        gm_search_free(made);
        return GMI_NO_MEMORY(error);
    }
    if (read.units) made->kept.query.units = &made->units;
    *search = made;
    return GM_OK;
}

void gm_search_free(gm_search *search) {
    if (!search) return;
    const gm_allocator *allocator = &search->owner->allocator;
    end_search(search);
    gmi_units_release(&search->units);
    gmi_release(allocator, search->kept.words.items);
    gmi_release(allocator, search);
}

/* One of `plan` and `field` is NULL. */
static gm_status run_frame(gm_search *search, gm_plan **plan, gm_field **field, gm_error *error) {
    gmi_call call = plan ? GMI_PLAN_CALL : GMI_FIELD_CALL;
    if (!search || (!plan && !field))
        return GMI_FAIL(error, GM_BAD_INPUT, "the search or the place for its answer is NULL");
    if (search->is_over) return GMI_FAIL(error, GM_BAD_INPUT, "the search is over");
    if (search->call != GMI_NO_CALL && search->call != call)
        return GMI_FAIL(error, GM_BAD_INPUT, "the search was begun for a %s",
                        plan ? "field" : "plan");
    search->call = call;
    gm_status status = ready_worker(search);
    if (status != GM_OK)
        gmi_explain(status, error);
    else
        status = plan
                     ? gm_planner_solve(search->worker->planner, &search->kept.query, plan, error)
                     : gm_planner_field(search->worker->planner, &search->kept.query, field, error);
    if (status != GM_PAUSED) end_search(search);
    return status;
}

gm_status gm_search_solve(gm_search *search, gm_plan **plan, gm_error *error) {
    if (plan) *plan = NULL;
    return run_frame(search, plan, NULL, error);
}

gm_status gm_search_field(gm_search *search, gm_field **field, gm_error *error) {
    if (field) *field = NULL;
    return run_frame(search, NULL, field, error);
}
