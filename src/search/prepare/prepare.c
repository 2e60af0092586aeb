/* prepare.c: tries a few queries, and builds what would repay itself: a hierarchy, or landmarks.
 *
 * Work is judged by counts, never by the clock, so the result depends on the inputs alone. */
#include "search/prepare/prepare.h"

#include "search/hierarchy/hierarchy.h"
#include "search/lattice/lattice.h"

enum { MOST_SAMPLES = 24, QUERIES_PER_SAMPLE = 32 };

/* What each would spare one query, in the units of a budget. */
typedef struct forecast {
    double by_hierarchy, by_landmarks;
    gm_place origin; /* a start whose search went far */
} forecast;

void gm_landmarks_free(gm_landmarks *landmarks) {
    if (!landmarks) return;
    gm_allocator allocator = landmarks->allocator;
    for (int32_t i = 0; i < landmarks->count; i++) {
        gmi_release(&allocator, landmarks->tables[i].potentials);
        gmi_release(&allocator, landmarks->tables[i].offsets);
    }
    gmi_hierarchy_free(&allocator, landmarks->hierarchy);
    gmi_release(&allocator, landmarks);
}

/* Several goals make a row of a matrix. Sets *work, which is 0 if the start is blocked. */
static gm_status try_query(gmi_preparation *job, const gm_place *start, const gm_place *goals,
                           size_t goal_count, double *work) {
    gm_query query = gm_query_between(start, goals);
    query.goal_count = goal_count;
    query.max_cost = job->sample->max_cost;
    gmi_task task =
        gmi_task_of(job->search, &query, goal_count > 1 ? GMI_WANT_LABELS : GMI_WANT_COST);
    task.each_goal = goal_count > 1;
    gm_status status = gmi_search_begin(job->search, &query, &task);
    if (status == GM_OK) status = gmi_search_run(job->search, &job->budget);
    *work = status == GM_OK ? (double)job->search->result.work : 0;
    return status == GM_START_BLOCKED ? GM_OK : status;
}

/* A tile of a piece with four moves takes about a third of the usual time. */
static double spared_by_hierarchy(const gmi_result *result, double work, size_t goals) {
    if (work > 0 && result->labels && result->graph->net.edges.count == 4) work /= 3;
    return fmax(work - GMI_WORK_PER_ANSWER * (double)goals, 0);
}

/* Landmarks halve the visits that a straight way would not need, and slow each by an eighth. Only
 * tiles read them. */
static double spared_by_landmarks(const gmi_result *result, double work, const gm_place *ends) {
    if (work == 0 || !result->labels) return 0;
    double straight = (abs(ends[1].x - ends[0].x) + abs(ends[1].y - ends[0].y)) / (double)GMI_SIDE;
    return fmax(work - 1.5 * straight - 4, 0) / 2 - work / 8;
}

static gm_status try_pairs(gmi_preparation *job, gm_place (*pairs)[2], size_t count,
                           forecast *gains) {
    const gmi_result *result = &job->search->result;
    double most_work = 0;
    double most_spared = 0;
    for (size_t i = 0; i < count; i++) {
        double work = 0;
        gm_status status = try_query(job, &pairs[i][0], &pairs[i][1], 1, &work);
        if (status != GM_OK) return status;
        double spared = spared_by_hierarchy(result, work, 1) / (double)count;
        gains->by_hierarchy += spared;
        gains->by_landmarks += spared_by_landmarks(result, work, pairs[i]) / (double)count;
        most_spared = fmax(most_spared, spared);
        if (work > most_work) gains->origin = pairs[i][0];
        most_work = fmax(most_work, work);
    }
    /* One long search among a few must not decide. */
    gains->by_hierarchy -= most_spared;
    return GM_OK;
}

/* The sample's pairs, or else pairs of free cells. Returns how many. */
static size_t pick_pairs(const gm_map *map, const gm_query *sample, uint64_t queries,
                         gm_place (*pairs)[2]) {
    enum { MOST_TRIES = 4096 };
    size_t count =
        queries / QUERIES_PER_SAMPLE < MOST_SAMPLES ? queries / QUERIES_PER_SAMPLE : MOST_SAMPLES;
    if (sample->start_count) {
        size_t given =
            sample->start_count < sample->goal_count ? sample->start_count : sample->goal_count;
        if (count > given) count = given;
        for (size_t i = 0; i < count; i++) {
            pairs[i][0] = sample->starts[i * given / count];
            pairs[i][1] = sample->goals[i * given / count];
        }
        return count;
    }
    size_t found = 0;
    for (uint64_t i = 1; found < 2 * count && i < MOST_TRIES; i++) {
        gm_place place = pairs[found / 2][found % 2] = gmi_scattered_place(map, i);
        found += gm_map_cell(map, place.x, place.y).cost != GM_WALL;
    }
    return found / 2;
}

static gm_status make_forecast(gmi_preparation *job, uint64_t queries, bool is_stepper,
                               forecast *gains) {
    const gm_map *map = gmi_search_scene(job->search)->map;
    const gm_query *sample = job->sample;
    *gains = (forecast){.origin = {map->width / 2, map->height / 2, GM_ANY_POSE}};
    if (sample->start_count == 1 && sample->goal_count > 1) {
        double work = 0;
        gm_status status =
            is_stepper && queries >= QUERIES_PER_SAMPLE
                ? try_query(job, sample->starts, sample->goals, sample->goal_count, &work)
                : GM_OK;
        gains->by_hierarchy = spared_by_hierarchy(&job->search->result, work, sample->goal_count);
        return status;
    }
    if (!sample->start_count && !is_stepper) {
        gains->by_landmarks = gmi_fewest_tiles(map) / 8;
        return GM_OK;
    }
    gm_place pairs[MOST_SAMPLES][2];
    return try_pairs(job, pairs, pick_pairs(map, sample, queries, pairs), gains);
}

/* Whether queries like this one would be answered from a hierarchy. */
static bool may_use_hierarchy(const gm_query *sample) {
    enum { WIDEST_WITHIN = 4 };
    return !gmi_query_hinders(sample) && !sample->nearest && !sample->via_count &&
           !sample->visit_count && !sample->start_costs && !sample->goal_costs &&
           sample->within <= WIDEST_WITHIN;
}

static gm_status build_best(gmi_preparation *job, uint64_t queries, gm_landmarks *made) {
    gmi_workspace *space = &job->search->space;
    const gmi_graph *graph = &space->cache.lowered[0].graph;
    if (!gmi_cache_update(&space->cache, &(gmi_overlay_set){0}) ||
        !gmi_cache_lower(&space->cache, false))
        return GM_NO_MEMORY;
    if (!graph->net.scale.whole || graph->net.kept_planes < graph->net.planes) return GM_OK;
    bool suits = gmi_hierarchy_suits(graph);
    /* Landmarks would send a lattice to the tiles, which are slower than its own engine. */
    if (!suits && gmi_lattice_suits(graph, &space->tuning)) return GM_OK;
    forecast gains;
    gm_status status = make_forecast(job, queries, suits, &gains);
    /* Even the quickest queries gain a little, which counts if there are very many. */
    gmi_commission commission = {(gains.by_hierarchy + 0.01) * (double)queries, &job->budget,
                                 gmi_tell_progress, job};
    if (status == GM_OK && suits && may_use_hierarchy(job->sample))
        status = gmi_hierarchy_build(space, &commission, &made->hierarchy);
    if (status != GM_OK || made->hierarchy) return status;
    return gmi_build_landmarks(job, gains.by_landmarks * (double)queries, gains.origin, made);
}

gm_status gmi_prepare(gmi_search *search, uint64_t queries, const gm_query *sample,
                      gm_landmarks **landmarks) {
    const gmi_scene *scene = gmi_search_scene(search);
    gm_query none = gm_query_defaults();
    gmi_preparation job = {.search = search, .sample = sample ? sample : &none};
    if (gmi_scene_is_layered(scene)) return GM_OK; /* an index has one layer */
    job.budget = gmi_budget_of(job.sample);
    job.budget.work_left = UINT64_MAX;
    gm_landmarks *made = gmi_allocate_zeroed(scene->allocator, 1, sizeof *made);
    if (!made) return GM_NO_MEMORY;
    made->allocator = *scene->allocator;
    made->map = scene->map;
    made->piece = scene->piece;
    made->version = scene->map->version;
    gm_status status = build_best(&job, queries, made);
    if (status == GM_OK && job.told > 0) gmi_tell_progress(&job, 1);
    if (status == GM_OK && (made->count || made->hierarchy))
        *landmarks = made;
    else
        gm_landmarks_free(made);
    return status;
}
