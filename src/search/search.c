/* search.c: updates the cache, asks the chooser, and passes a task on if an engine gives up. */
#include "search/search.h"

bool gmi_search_init(gmi_search *search, const gm_map *map, const gm_piece *piece,
                     const gmi_kernel_set *kernels, const gm_allocator *allocator) {
    memset(search, 0, sizeof *search);
    search->space.tuning = gmi_tuning_defaults();
    bool ready = gmi_cache_init(&search->space.cache, map, piece, kernels, allocator);
    for (size_t i = 0; ready && gmi_engine_at(i); i++) {
        search->states[i] = gmi_allocate_zeroed(allocator, 1, gmi_engine_at(i)->state_size);
        ready = search->states[i] != NULL;
    }
    return ready;
}

void gmi_search_release(gmi_search *search) {
    const gm_allocator *allocator = gmi_search_scene(search)->allocator;
    for (size_t i = 0; gmi_engine_at(i) && search->states[i]; i++) {
        gmi_engine_at(i)->release(search->states[i], allocator);
        gmi_release(allocator, search->states[i]);
    }
    for (int reverse = 0; reverse < 2; reverse++)
        gmi_labels_release(allocator, &search->space.labels[reverse]);
    gmi_cache_release(&search->space.cache);
}

gmi_task gmi_task_of(const gm_query *query, gmi_want want) {
    gmi_places starts = {.items = query->starts, .count = query->start_count};
    gmi_places goals = {.items = query->goals,
                        .count = query->goal_count,
                        .are_goals = true,
                        .within = query->within};
    return (gmi_task){.seeds = starts.count ? starts : goals,
                      .goals = starts.count ? goals : starts,
                      .max_cost = query->max_cost,
                      .want = want};
}

static gm_status begin_engine(gmi_search *search, size_t first) {
    gmi_choose(&search->choice, first, search->states, &search->space, &search->task);
    size_t chosen = search->choice.engine;
    return gmi_engine_at(chosen)->begin(search->states[chosen], &search->space, &search->task);
}

gm_status gmi_search_begin(gmi_search *search, const gm_query *query, const gmi_task *task) {
    gmi_cache *cache = &search->space.cache;
    gmi_overlay_set overlays = {
        .cells = {query->blockers, query->allies, query->stops},
        .counts = {query->blocker_count, query->ally_count, query->stop_count},
        .unstopped = task->seeds};
    gmi_places_spread(cache->scene.map, &task->seeds, &overlays.extras);
    gmi_places_spread(cache->scene.map, &task->goals, &overlays.extras);
    search->task = *task;
    if (!gmi_cache_update(cache, &overlays) || !gmi_cache_lower(cache, task->seeds.are_goals))
        return GM_NO_MEMORY;
    /* Landmarks count in the units of a scale without extras. */
    const gm_landmarks *landmarks = search->landmarks;
    bool hold = landmarks && landmarks->version == cache->version && overlays.extras.most == 0 &&
                !(landmarks->needs_walls && query->blocker_count);
    search->space.landmarks = hold ? landmarks : NULL;
    return begin_engine(search, 0);
}

gm_status gmi_search_run(gmi_search *search, gmi_budget *budget) {
    const gmi_graph *graph = &search->space.cache.lowered[search->task.seeds.are_goals].graph;
    for (;;) {
        size_t chosen = search->choice.engine;
        search->result = (gmi_result){.graph = graph, .task = &search->task};
        gm_status status =
            gmi_engine_at(chosen)->run(search->states[chosen], budget, &search->result);
        if (status != GM_OK || !search->result.gave_up) return status;
        search->choice.why_not[chosen] = "it gave up";
        status = begin_engine(search, chosen + 1);
        if (status != GM_OK) return status;
    }
}
