/* search.c: updates the cache, asks the chooser, and passes a task on if an engine gives up. */
#include "search/search.h"

bool gmi_search_init(gmi_search *search, const gm_map *map, const gm_piece *piece,
                     const gmi_kernel_set *kernels, const gm_allocator *allocator) {
    memset(search, 0, sizeof *search);
    search->space.tuning = gmi_tuning_defaults();
    for (int i = GMI_COMPACT; i < GMI_LOWERINGS; i++) search->space.labels[i].is_compact = true;
    return gmi_cache_init(&search->space.cache, map, piece, kernels, allocator);
}

void gmi_search_release(gmi_search *search) {
    const gm_allocator *allocator = gmi_search_scene(search)->allocator;
    for (size_t i = 0; gmi_engine_at(i) && search->states[i]; i++) {
        gmi_engine_at(i)->release(search->states[i], allocator);
        gmi_release(allocator, search->states[i]);
    }
    for (int i = 0; i < GMI_LOWERINGS; i++)
        if (search->space.labels[i].net) gmi_labels_release(allocator, &search->space.labels[i]);
    gmi_cache_release(&search->space.cache);
}

static gmi_places starts_of(const gm_query *query) {
    return (gmi_places){.items = query->starts,
                        .count = query->start_count,
                        .costs = query->start_costs,
                        .zs = query->start_layers,
                        .cost_grid = query->start_grid};
}

static gmi_places goals_of(const gm_query *query) {
    return (gmi_places){.items = query->goals,
                        .count = query->goal_count,
                        .are_goals = true,
                        .within = query->within,
                        .metric = query->metric,
                        .sight = query->sight,
                        .tolerance = query->tolerance,
                        .angle_tolerance = query->angle_tolerance,
                        .costs = query->goal_costs,
                        .zs = query->goal_layers,
                        .cost_grid = query->goal_grid};
}

gmi_task gmi_task_of(const gmi_search *search, const gm_query *query, gmi_want want) {
    gmi_places starts = starts_of(query);
    gmi_places goals = goals_of(query);
    bool forward = gmi_places_any(&starts);
    return (gmi_task){.seeds = forward ? starts : goals,
                      .goals = forward ? goals : starts,
                      .start_values = gmi_counters_pack(&gmi_search_scene(search)->book.counters,
                                                        query->counters),
                      .max_cost = query->max_cost,
                      .want = want,
                      .keeps_states = !forward || !gmi_places_any(&goals)};
}

static gm_status begin_engine(gmi_search *search, size_t first) {
    if (!gmi_choose(&search->choice, first, search->states, &search->space, &search->task))
        return GM_NO_MEMORY;
    size_t chosen = search->choice.engine;
    return gmi_engine_at(chosen)->begin(search->states[chosen], &search->space, &search->task);
}

/* Whether a task that keeps all labels within max_cost might keep one that is just beyond it. The
 * highest label is doubtful if any is, or else lies so low that it alone comes that close. */
static bool limit_is_doubtful(const gmi_scale *scale, const gmi_task *task) {
    if (!scale->has_roots || task->max_cost < 0 || !(gmi_task_floods(task) || task->keeps_range))
        return false;
    double limit = gmi_scale_limit(scale, task->max_cost);
    return gmi_scale_doubts(scale, limit, task->max_cost) ||
           gmi_scale_doubts(scale, fmax(limit - 1, 0), task->max_cost);
}

/* Adds the places' extra costs to a spread, and notes the dearest. */
static void spread_places(gmi_search *search, gmi_places *places, gmi_spread *spread) {
    gmi_grid_scan *scan = &search->scans[places->are_goals];
    gmi_budget unlimited = {.work_left = UINT64_MAX};
    gmi_scan_grid(scan, gmi_search_scene(search)->map, places->cost_grid, &unlimited);
    gmi_spread own = places->cost_grid ? scan->spread : (gmi_spread){0};
    for (size_t i = 0; places->costs && i < places->count; i++)
        gmi_spread_add(&own, places->costs[i]);
    places->dearest = own.most;
    if (own.most > 0) gmi_spread_merge(spread, &own);
}

gm_status gmi_search_begin(gmi_search *search, const gm_query *query, const gmi_task *task) {
    gmi_cache *cache = &search->space.cache;
    gmi_overlay_set overlays = {
        .cells = {query->blockers, query->allies, query->stops},
        .counts = {query->blocker_count, query->ally_count, query->stop_count},
        .zs = {query->blocker_layers, query->ally_layers, query->stop_layers},
        .units = query->units,
        .mover = gmi_mover_of(query),
        .unstopped = task->seeds.are_goals ? goals_of(query) : starts_of(query),
        .unstopped_values = gmi_counters_pack(&cache->scene.book.counters, query->counters)};
    search->task = *task;
    if (gmi_task_has_extras(task)) {
        spread_places(search, &search->task.seeds, &overlays.extras);
        spread_places(search, &search->task.goals, &overlays.extras);
    }
    if (!gmi_cache_update(cache, &overlays) ||
        (query->sight && !gmi_view_reserve(cache->scene.view, cache->scene.allocator,
                                           cache->scene.map, query->within)))
        return GM_NO_MEMORY;
    if (limit_is_doubtful(&cache->scale, task)) gmi_cache_use_doubles(cache);
    /* Landmarks count in the units of a scale without extras. */
    const gm_landmarks *landmarks = search->landmarks;
    bool hold = landmarks && landmarks->version == cache->version && overlays.extras.most == 0 &&
                !(landmarks->needs_walls && gmi_scene_has_overlay(&cache->scene, GMI_BLOCKERS));
    search->space.landmarks = hold ? landmarks : NULL;
    search->space.hierarchy = hold && !gmi_query_hinders(query) ? landmarks->hierarchy : NULL;
    return begin_engine(search, 0);
}

/* The true cost behind an ambiguous label takes a walk down its plan. For a long row of a matrix,
 * those walks would take far longer than a search in doubles. */
static bool is_row_slow_to_read(const gmi_result *result, const gmi_scale *scale) {
    enum { STEPS_IN_A_UNIT_OF_WORK = 128 };
    if (!result->task->costs_suffice || !result->labels || !scale->has_roots) return false;
    double step =
        gmi_scale_units(scale, (double)scale->factors[0] / 1000, false) * scale->least_price;
    double walked = 0;
    for (size_t i = 0; i < result->task->goals.count; i++) {
        double units = result->bests[i].units;
        if (units < INFINITY && gmi_scale_is_ambiguous(scale, units)) walked += units;
    }
    return walked > step * STEPS_IN_A_UNIT_OF_WORK * (double)result->work;
}

static gm_status begin_in_doubles(gmi_search *search) {
    gmi_cache_use_doubles(&search->space.cache);
    search->space.landmarks = NULL;
    return begin_engine(search, 0);
}

static double dearest_label(const gmi_labels *labels) {
    double dearest = 0;
    for (size_t i = 0; labels->lane == GMI_LANE_DOUBLE && i < labels->touched.count; i++) {
        const double *sheets = labels->touched.items[i]->labels;
        for (int32_t at = 0; at < labels->net->poses * GMI_SHEET; at++)
            if (sheets[at] > dearest && sheets[at] <= labels->limit) dearest = sheets[at];
    }
    return dearest;
}

/* GM_TOO_LARGE if some answer is 2^53 units or more, and so may have lost a small cost;
 * GM_OVER_LIMIT if some may cost more than max_cost; or else GM_OK. */
static gm_status audit_sums(const gmi_result *result, const gmi_scale *scale) {
    const gmi_task *task = result->task;
    if (!scale->whole) return GM_OK;
    if (gmi_task_floods(task))
        return gmi_scale_overflows(scale, dearest_label(result->labels)) ? GM_TOO_LARGE : GM_OK;
    for (size_t i = 0; i < (task->each_goal ? task->goals.count : 1); i++) {
        double units = result->bests[i].units;
        if (gmi_scale_overflows(scale, units)) return GM_TOO_LARGE;
        if (units < INFINITY && gmi_scale_doubts(scale, units, task->max_cost))
            return GM_OVER_LIMIT;
    }
    return GM_OK;
}

/* Runs the chosen engine, which gives up once the work in its result has reached its patience. That
 * never grows faster than the budget shrinks, so it gives up at the same point however it pauses.
 */
static gm_status run_engine(gmi_search *search, gmi_budget *budget) {
    gmi_choice *choice = &search->choice;
    const gmi_engine *engine = gmi_engine_at(choice->engine);
    gmi_result *result = &search->result;
    if (choice->patience == UINT64_MAX)
        return engine->run(search->states[choice->engine], budget, result);
    do {
        uint64_t allowed = choice->patience - choice->worked;
        uint64_t held = budget->work_left > allowed ? budget->work_left - allowed : 0;
        budget->work_left -= held;
        gm_status status = engine->run(search->states[choice->engine], budget, result);
        budget->work_left += held;
        if (status != GM_PAUSED) return status;
        choice->worked = result->work;
        result->gave_up = choice->worked >= choice->patience;
    } while (!result->gave_up && budget->work_left);
    return result->gave_up ? GM_OK : GM_PAUSED;
}

gm_status gmi_search_run(gmi_search *search, gmi_budget *budget) {
    const gmi_graph *graph = &search->space.cache.lowered[search->task.seeds.are_goals].graph;
    for (;;) {
        size_t chosen = search->choice.engine;
        search->result = (gmi_result){.graph = graph, .task = &search->task};
        gm_status status = run_engine(search, budget);
        if (status != GM_OK) return status;
        if (search->result.gave_up) {
            search->choice.why_not[chosen] = "it gave up";
            status = begin_engine(search, chosen + 1);
        } else {
            const gmi_scale *scale = &search->space.cache.scale;
            status = audit_sums(&search->result, scale);
            if (status == GM_TOO_LARGE) return status;
            if (status == GM_OK && !is_row_slow_to_read(&search->result, scale)) return GM_OK;
            status = begin_in_doubles(search);
        }
        if (status != GM_OK) return status;
    }
}
