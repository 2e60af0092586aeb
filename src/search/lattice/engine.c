/* engine.c: decides whether the search of lattices applies, and takes it through its phases. */
#include "search/lattice/lattice.h"

static const char *why_not_graph(const gmi_graph *graph, const gmi_tuning *tuning) {
    const gmi_network *net = &graph->net;
    if (net->edges.count < tuning->fewest_lattice_edges || net->planes != net->poses)
        return "the piece is no lattice of many plain moves";
    if (net->layered || net->arrivals.count) return "there are layers or links";
    return net->scale.whole ? NULL : "the costs have no common unit";
}

bool gmi_lattice_suits(const gmi_graph *graph, const gmi_tuning *tuning) {
    return !why_not_graph(graph, tuning);
}

static const char *why_not_lattice(const gmi_workspace *space, const gmi_task *task) {
    const gmi_graph *graph = &space->cache.lowered[task->seeds.are_goals].graph;
    const char *why_not = why_not_graph(graph, &space->tuning);
    if (why_not) return why_not;
    if (task->want == GMI_WANT_LABELS || graph->net.reverse)
        return "the question needs every label";
    if (task->seeds.cost_grid || task->goals.cost_grid || task->seeds.everywhere ||
        task->goals.everywhere)
        return "the starts or goals are everywhere";
    return space->landmarks ? "there are landmarks" : NULL;
}

static bool lattice_applies(void *state, gmi_workspace *space, const gmi_task *task,
                            const char **why_not) {
    (void)state;
    *why_not = why_not_lattice(space, task);
    return !*why_not;
}

static void clear_lattice(gmi_lattice *lattice, gmi_lane lane) {
    gmi_cache *cache = &lattice->space->cache;
    lattice->waiting.count = 0;
    lattice->best.units = INFINITY;
    gmi_labels_clear(lattice->labels, cache, lattice->task, lane,
                     gmi_lattice_lanes(cache->lowered[0].graph.net.planes));
}

static gm_status begin_lattice(void *state, gmi_workspace *space, const gmi_task *task) {
    gmi_lattice *lattice = state;
    const gmi_lowered *lowered = &space->cache.lowered[0];
    const gmi_graph *graph = &lowered->graph;
    if (lattice->version != lowered->version &&
        (!gmi_pace_find(&lattice->pace, graph) || !gmi_cut_spans(&lattice->spans, graph)))
        return GM_NO_MEMORY;
    lattice->version = lowered->version;
    lattice->space = space;
    lattice->task = task;
    lattice->labels = &space->labels[0];
    lattice->visits = 0;
    lattice->limit = gmi_scale_limit(&graph->net.scale, task->max_cost);
    clear_lattice(lattice, gmi_lane_for(graph, task, GMI_LANE_32));
    lattice->phase = GMI_LATTICE_MARKING;
    return GM_OK;
}

static gm_status mark_lattice(gmi_lattice *lattice, gmi_budget *budget) {
    gmi_workspace *space = lattice->space;
    const gmi_task *task = lattice->task;
    const gmi_graph *graph = &space->cache.lowered[0].graph;
    gm_status status = gmi_mark_task(lattice->labels, task, budget);
    if (status != GM_OK) return status;
    if (!lattice->labels->has_seeds) return GM_START_BLOCKED;
    lattice->best = (gmi_best){.units = INFINITY, .fits = lattice->labels->has_goals};
    lattice->phase = lattice->best.fits ? GMI_LATTICE_GUIDING : GMI_LATTICE_FINISHING;
    if (!lattice->best.fits) return GM_OK;
    /* One sheet of bounds serves every plane, so the pace helps only if all poses share an anchor.
     */
    gmi_aim aim = {graph, &lattice->pace, NULL, &task->goals, &lattice->labels->marks, true, NULL};
    lattice->heuristic = (gmi_heuristic){0};
    if (!lattice->pace.centred) gmi_heuristic_aim(&lattice->heuristic, &aim);
    return gmi_guide_begin(&lattice->guide, &space->cache, task) ? GM_OK : GM_NO_MEMORY;
}

/* A goal may face a way that no moves arrive in. A few visits from it show that, as the probe of
 * the tiles does. GM_UNREACHABLE if they run dry. */
static gm_status run_probe(gmi_lattice *lattice, gmi_budget *budget) {
    const gmi_tuning *tuning = &lattice->space->tuning;
    uint64_t share = tuning->first_probe / tuning->probe_share;
    gm_status status = gmi_tiles_run_until(&lattice->probe, budget, share);
    if (status == GM_OK && lattice->probe.bests.items[0].units == INFINITY) return GM_UNREACHABLE;
    return status == GM_PAUSED && lattice->probe.visits >= share ? GM_OK : status;
}

/* GM_OK or GM_UNREACHABLE once the search is over. */
static gm_status run_phases(gmi_lattice *lattice, gmi_budget *budget) {
    const gmi_graph *graph = &lattice->space->cache.lowered[0].graph;
    gm_status status =
        lattice->phase == GMI_LATTICE_MARKING ? mark_lattice(lattice, budget) : GM_OK;
    if (status != GM_OK) return status;
    if (lattice->phase == GMI_LATTICE_GUIDING) {
        status = gmi_guide_run(&lattice->guide, budget);
        if (status != GM_OK) return status;
        /* A plan mostly costs a little more than its bound, and a second search is dear. */
        double likely = fmin(1.25 * gmi_guide_nearest(&lattice->guide), lattice->limit);
        if (likely >= GMI_UNREACHED_32) clear_lattice(lattice, GMI_LANE_DOUBLE);
        lattice->phase = GMI_LATTICE_SEEDING;
    }
    if (lattice->phase == GMI_LATTICE_SEEDING) {
        status = gmi_mark_task(lattice->labels, lattice->task, budget); /* if it was cleared */
        if (status != GM_OK) return status;
        if (!gmi_lattice_seed(lattice)) return GM_NO_MEMORY;
        lattice->phase = graph->features.stops ? GMI_LATTICE_FINISHING : GMI_LATTICE_SEARCHING;
    }
    if (lattice->phase == GMI_LATTICE_SEARCHING) {
        uint64_t due = lattice->space->tuning.first_probe * 4;
        status = gmi_lattice_run(lattice, budget, due);
        if (status != GM_PAUSED || lattice->visits < due) return status;
        gmi_task back = {
            .seeds = lattice->task->goals, .goals = lattice->task->seeds, .max_cost = -1};
        status = gmi_tiles_begin(&lattice->probe, lattice->space, &back);
        if (status != GM_OK) return status;
        lattice->phase = GMI_LATTICE_PROBING;
    }
    if (lattice->phase == GMI_LATTICE_PROBING) {
        status = run_probe(lattice, budget);
        if (status != GM_OK) return status;
        lattice->phase = GMI_LATTICE_FINISHING;
    }
    return gmi_lattice_run(lattice, budget, UINT64_MAX);
}

/* Begins again in doubles if a sum that was too large for 32 bits may have mattered. */
static gm_status run_lattice_widening(gmi_lattice *lattice, gmi_budget *budget) {
    gmi_labels *labels = lattice->labels;
    gm_status status = run_phases(lattice, budget);
    if (status != GM_OK || labels->lane == GMI_LANE_DOUBLE ||
        fmin(lattice->best.units, lattice->limit) < GMI_UNREACHED_32)
        return status;
    status = gmi_labels_find_highest(labels, budget);
    if (status != GM_OK || labels->highest + labels->lowered->graph.heaviest < GMI_UNREACHED_32)
        return status;
    clear_lattice(lattice, GMI_LANE_DOUBLE);
    lattice->phase = GMI_LATTICE_SEEDING;
    return run_phases(lattice, budget);
}

static gm_status run_lattice(void *state, gmi_budget *budget, gmi_result *result) {
    gmi_lattice *lattice = state;
    gm_status status = run_lattice_widening(lattice, budget);
    result->bests = &lattice->best;
    result->goal_fits = lattice->best.fits;
    result->labels = lattice->labels;
    result->work = lattice->visits / (uint64_t)lattice->labels->net->planes;
    return status == GM_UNREACHABLE ? GM_OK : status;
}

static void release_lattice(void *state, const gm_allocator *allocator) {
    gmi_lattice *lattice = state;
    gmi_pace_release(allocator, &lattice->pace);
    gmi_span_table_release(&lattice->spans, allocator);
    gmi_guide_release(&lattice->guide, allocator);
    gmi_tiles_release(&lattice->probe, allocator);
    gmi_release(allocator, lattice->waiting.items);
}

const gmi_engine gmi_lattice_engine = {.name = "lattice",
                                       .state_size = sizeof(gmi_lattice),
                                       .applies = lattice_applies,
                                       .begin = begin_lattice,
                                       .run = run_lattice,
                                       .release = release_lattice};
