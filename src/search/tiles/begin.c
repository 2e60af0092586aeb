/* begin.c: sets a search of tiles up: its program, scratch, goals, seeds and heuristic. */
#include "search/tiles/queue.h"

static void drop_scratch(gmi_tiles *tiles, const gm_allocator *allocator) {
    for (int lane = 0; lane < GMI_LANES; lane++) {
        gmi_release(allocator, tiles->scratch_memory[lane]);
        tiles->scratch_memory[lane] = NULL;
    }
    gmi_release(allocator, tiles->zeros);
    tiles->zeros = NULL;
}

void gmi_tiles_release(gmi_tiles *tiles, const gm_allocator *allocator) {
    drop_scratch(tiles, allocator);
    gmi_pace_release(allocator, &tiles->pace);
    gmi_compiled_release(allocator, &tiles->compiled);
    gmi_release(allocator, tiles->waiting.items);
    gmi_release(allocator, tiles->bests.items);
}

static bool compile_tiles(gmi_tiles *tiles) {
    const gmi_graph *graph = &tiles->lowered->graph;
    size_t mask_bytes = (size_t)graph->net.mask_count * GMI_MASK_WORDS * sizeof(uint16_t);
    size_t price_bytes = (size_t)graph->net.price_count * gmi_price_bytes(&graph->net);
    drop_scratch(tiles, tiles->allocator);
    tiles->zeros = gmi_allocate_zeroed(tiles->allocator,
                                       mask_bytes > price_bytes ? mask_bytes : price_bytes, 1);
    tiles->beyond = (gmi_tile){.masks = tiles->zeros, .prices = tiles->zeros};
    if (!tiles->zeros || !gmi_pace_find(&tiles->pace, graph) ||
        !gmi_compile(&tiles->compiled, graph, &tiles->pace))
        return false;
    tiles->longest_edge = gmi_longest_edge(&graph->net);
    tiles->version = tiles->lowered->version;
    return true;
}

static bool ready_scratch(gmi_tiles *tiles, gmi_lane lane) {
    if (tiles->scratch_memory[lane]) return true;
    const gmi_program *program = &tiles->compiled.program;
    size_t size = gmi_lane_bytes(lane);
    size_t weight_table = ((size_t)program->weight_count + 1) * GMI_SHEET;
    void *memory = gmi_allocate(tiles->allocator,
                                (size_t)program->sheet_lanes + weight_table + GMI_LINE, size);
    if (!memory) return false;
    char *first = gmi_line_up(memory);
    tiles->scratch_memory[lane] = memory;
    tiles->scratches[lane] = (gmi_scratch){program, first + weight_table * size, first};
    tiles->space->cache.kernels->by_lane[lane]->prepare(&tiles->scratches[lane]);
    return true;
}

/* Whether a limited ride goes through a chain of planes before it is paid. */
static bool has_unpaid_jumps(const gmi_network *net) {
    for (size_t i = net->first_edge.items[net->poses]; i < net->first_edge.items[net->kept_planes];
         i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from >= net->poses && edge->from != edge->to && (edge->dx || edge->dy) &&
            edge->units == 0)
            return true;
    }
    return false;
}

static bool clear_search(gmi_tiles *tiles, gmi_lane lane) {
    const gmi_network *net = &tiles->lowered->graph.net;
    const gmi_program *program = &tiles->compiled.program;
    tiles->waiting.count = 0;
    tiles->limit = gmi_scale_limit(&net->scale, tiles->task.max_cost);
    tiles->last_key = gmi_key_of(lane, tiles->limit);
    tiles->parity_mask = 0;
    tiles->oldest_first = lane == GMI_LANE_DOUBLE || has_unpaid_jumps(net);
    tiles->kernel = tiles->space->cache.kernels->by_lane[lane];
    if (!ready_scratch(tiles, lane)) return false;
    gmi_labels_clear(tiles->labels, &tiles->space->cache, &tiles->task, lane, program->tile_lanes);
    for (int i = 0; i < gmi_min(gmi_max(program->exit_count, 1), GMI_EXITS_AT_ONCE); i++) {
        tiles->spares[i] = gmi_labels_take(tiles->labels);
        if (!tiles->spares[i]) return false;
    }
    return true;
}

static bool clear_bests(gmi_tiles *tiles) {
    const gmi_mark_list *marks = &tiles->labels->marks;
    size_t count = tiles->task.each_goal ? tiles->task.goals.count + 1 : 1;
    if (!GMI_RESERVE(tiles->allocator, tiles->bests, count)) return false;
    tiles->bests.count = count;
    tiles->unmet = 0;
    for (size_t i = 0; i < count; i++) tiles->bests.items[i] = (gmi_best){.units = INFINITY};
    for (size_t i = 0; tiles->labels->has_goals && i < marks->count && tiles->unmet < count; i++) {
        if (marks->items[i].goal == GMI_SEED) continue;
        gmi_best *best = &tiles->bests.items[marks->items[i].goal];
        tiles->unmet += !best->fits;
        best->fits = true;
    }
    return true;
}

static bool fill_seed_plane(gmi_tiles *tiles, gmi_tile *tile, const gmi_mark *mark) {
    const gmi_labels *labels = tiles->labels;
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = gmi_mark_row(labels, tile, mark, row); bits; bits &= bits - 1) {
            gmi_node node = {gmi_lowest_bit(bits), row, labels->net->seed_planes + mark->pose, 0};
            if (!gmi_tiles_offer(tiles, tile, node, gmi_mark_extra(labels, mark, node.x, row), 0))
                return false;
        }
    }
    return true;
}

static bool offer_seeds_in(gmi_tiles *tiles, const gmi_mark *mark, gmi_layer layer) {
    gmi_tile *tile = gmi_labels_touch(tiles->labels, mark->corner.x, mark->corner.y, layer);
    if (!tile || !GMI_RESERVE(tiles->allocator, tiles->waiting, tiles->waiting.count + 1))
        return false;
    double least = gmi_label_seeds(tiles->labels, tile, mark);
    if (least == INFINITY) return true;
    tile->pending |= tiles->compiled.program.planes[mark->pose].readers;
    gmi_queue_tile(tiles, tile, gmi_key_of(tiles->labels->lane, least));
    return !tiles->labels->net->seed_planes || fill_seed_plane(tiles, tile, mark);
}

/* A start has its own values. A goal is a seed in every layer that it counts in. */
static bool offer_seeds(gmi_tiles *tiles, const gmi_mark *mark) {
    if (!tiles->labels->net->layered) return offer_seeds_in(tiles, mark, 0);
    const gmi_layers *layers = &tiles->labels->layers;
    for (size_t i = 0; !mark->needs_values && i < layers->list.count; i++)
        if (gmi_mark_counts_in(mark, &layers->list.items[i]) &&
            !offer_seeds_in(tiles, mark, layers->list.items[i].layer))
            return false;
    int32_t last = mark->z == GMI_EVERY_Z ? tiles->space->cache.scene.map->layers - 1 : mark->z;
    for (int32_t z = gmi_max(mark->z, 0); mark->needs_values && z <= last; z++)
        if (!offer_seeds_in(tiles, mark, gmi_layer_of(z, mark->values))) return false;
    return true;
}

static bool ready_layers(gmi_tiles *tiles) {
    const gmi_task *task = &tiles->task;
    const gmi_graph *graph = &tiles->lowered->graph;
    /* Stops spare one state of the starts and not its betters, so they upset the order too. */
    tiles->prunes = graph->scene->book.has_order && !graph->net.reverse && !graph->features.stops &&
                    !task->keeps_states && !task->keeps_ties && !task->keeps_going &&
                    !task->goals.values;
    tiles->pruning_credit = 0;
    if (!graph->net.layered || !graph->net.reverse) return true;
    return gmi_layers_inherit(&tiles->labels->layers, tiles->lowered,
                              graph->net.counters.count ? &tiles->space->labels[0].layers : NULL);
}

/* A whole visit serves if it can read the heuristic in 16 bits. */
static void choose_visit(gmi_tiles *tiles) {
    static const double paces[][GMI_KEY_FACETS][2] = {
        [GMI_VISIT_DOMINO] = {{1, 1}},
        [GMI_VISIT_ROBOT] = {{1, 1}},
        [GMI_VISIT_KNIGHT] = {{1 / 2.0, 0}, {1 / 3.0, 1 / 3.0}, {0, 1 / 2.0}}};
    const gmi_network *net = tiles->labels->net;
    const gmi_program *program = &tiles->compiled.program;
    gmi_heuristic *heuristic = &tiles->heuristic;
    bool is_narrow = tiles->kernel->visits[GMI_VISIT_CROSS] && gmi_heuristic_narrow(heuristic, net);
    heuristic->is_whole = is_narrow && !heuristic->landmark_count &&
                          (!heuristic->facets || (heuristic->facets == 1 && net->poses == 1 &&
                                                  heuristic->pace[0][0] == heuristic->whole_pace &&
                                                  heuristic->pace[0][1] == heuristic->whole_pace));
    bool serves = is_narrow && program->visit != GMI_VISIT_PROGRAM;
    if (program->visit == GMI_VISIT_CROSS) /* a plain one moves at just the narrow pace */
        serves &= heuristic->is_whole || (program->cross.kind == GMI_CROSS_PLAIN && !net->layered);
    else if (serves)
        serves =
            gmi_heuristic_halve(heuristic, net, paces[program->visit]) &&
            (!heuristic->facets || tiles->pace.centred == (program->visit == GMI_VISIT_DOMINO));
    tiles->visit = serves ? tiles->kernel->visits[program->visit] : NULL;
}

/* False if it proves that no goal is met. */
static bool aim_at_goals(gmi_tiles *tiles) {
    const gmi_task *task = &tiles->task;
    const gmi_labels *labels = tiles->labels;
    bool hopeful = labels->has_goals || gmi_task_floods(task);
    tiles->heuristic = (gmi_heuristic){0};
    /* A heuristic would cut a range short. */
    if (labels->has_goals && !task->goals.everywhere &&
        !(task->keeps_range && task->max_cost >= 0)) {
        gmi_aim aim = {&tiles->lowered->graph,
                       &tiles->pace,
                       labels->net->reverse ? NULL : tiles->space->landmarks,
                       &task->goals,
                       &labels->marks,
                       labels->lane != GMI_LANE_DOUBLE,
                       task->seeds.count ? task->seeds.items : NULL};
        int32_t parity = gmi_parity_of_plans(&aim);
        tiles->parity_mask = parity != GMI_NONE;
        tiles->parity = parity == 1;
        hopeful = gmi_heuristic_aim(&tiles->heuristic, &aim);
    }
    choose_visit(tiles);
    return hopeful;
}

static gm_status set_tiles_up(gmi_tiles *tiles, gmi_budget *budget) {
    const gmi_mark_list *marks = &tiles->labels->marks;
    if (tiles->stage == GMI_TILES_MARKING) {
        gm_status status = gmi_mark_task(tiles->labels, &tiles->task, budget);
        if (status != GM_OK) return status;
        if (!clear_bests(tiles) || !ready_layers(tiles)) return GM_NO_MEMORY;
        tiles->stage = tiles->labels->has_seeds ? GMI_TILES_SEEDING : GMI_TILES_READY;
        tiles->offered = 0;
        if (!tiles->labels->has_seeds) return GM_START_BLOCKED;
    }
    for (; tiles->offered < marks->count; tiles->offered++) {
        const gmi_mark *mark = &marks->items[tiles->offered];
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        if (mark->goal == GMI_SEED && !offer_seeds(tiles, mark)) return GM_NO_MEMORY;
    }
    tiles->stage = GMI_TILES_READY;
    if (!aim_at_goals(tiles) && !tiles->task.keeps_range) tiles->waiting.count = 0;
    return GM_OK;
}

gm_status gmi_tiles_restart(gmi_tiles *tiles, gmi_lane lane) {
    gmi_budget allowance = {.work_left = GMI_WORK_TO_BEGIN};
    if (!clear_search(tiles, lane)) return GM_NO_MEMORY;
    tiles->stage = GMI_TILES_MARKING;
    gm_status status = set_tiles_up(tiles, &allowance);
    return status == GM_PAUSED ? GM_OK : status;
}

gm_status gmi_tiles_begin(gmi_tiles *tiles, gmi_workspace *space, const gmi_task *task) {
    bool reverse = task->seeds.are_goals;
    tiles->space = space;
    tiles->allocator = space->cache.scene.allocator;
    tiles->labels = &space->labels[reverse];
    tiles->lowered = gmi_cache_lower(&space->cache, reverse);
    if (!tiles->lowered || (tiles->version != tiles->lowered->version && !compile_tiles(tiles)))
        return GM_NO_MEMORY;
    tiles->task = *task;
    tiles->visits = 0;
    return gmi_tiles_restart(
        tiles, gmi_lane_for(&tiles->lowered->graph, task, space->tuning.narrowest_lane));
}

gm_status gmi_tiles_run_widening(gmi_tiles *tiles, gmi_budget *budget) {
    for (;;) {
        gm_status status = tiles->stage == GMI_TILES_READY ? GM_OK : set_tiles_up(tiles, budget);
        if (status == GM_OK) status = gmi_tiles_run(tiles, budget);
        if (status != GM_OK || !gmi_tiles_outgrew_lanes(tiles)) return status;
        status = gmi_tiles_restart(tiles, tiles->labels->lane + 1);
        if (status != GM_OK) return status;
    }
}

gm_status gmi_tiles_run_until(gmi_tiles *tiles, gmi_budget *budget, uint64_t visits) {
    gm_status status = GM_OK;
    do { /* Not all work is visits. */
        uint64_t allowed = visits > tiles->visits ? visits - tiles->visits : 0;
        uint64_t held = budget->work_left > allowed ? budget->work_left - allowed : 0;
        budget->work_left -= held;
        status = gmi_tiles_run_widening(tiles, budget);
        budget->work_left += held;
    } while (status == GM_PAUSED && budget->work_left && tiles->visits < visits);
    return status;
}
