/* engine.c: sets the search of lines up, and begins again in doubles if sums outgrow 32 bits. */
#include "search/lines/lines.h"

/* The chooser has asked gmi_lines_patience. */
static bool lines_apply(void *state, gmi_workspace *space, const gmi_task *task,
                        const char **why_not) {
    (void)state, (void)space, (void)task, (void)why_not;
    return true;
}

static bool clear_line_bests(gmi_lines *lines) {
    const gmi_mark_list *marks = &lines->labels->marks;
    size_t count = lines->task->each_goal ? lines->task->goals.count + 1 : 1;
    if (!GMI_RESERVE(lines->allocator, lines->bests, count)) return false;
    lines->bests.count = count;
    lines->unmet = 0;
    for (size_t i = 0; i < count; i++) lines->bests.items[i] = (gmi_best){.units = INFINITY};
    for (size_t i = 0; i < marks->count; i++) {
        if (marks->items[i].goal == GMI_SEED) continue;
        gmi_best *best = &lines->bests.items[marks->items[i].goal];
        lines->unmet += !best->fits;
        best->fits = true;
    }
    return true;
}

/* GM_OK, GM_PAUSED if it is to be called again, GM_START_BLOCKED, GM_CANCELLED or GM_NO_MEMORY. */
static gm_status finish_marking(gmi_lines *lines, gmi_budget *budget) {
    const gmi_task *task = lines->task;
    gm_status status = gmi_mark_task(lines->labels, task, budget);
    if (status != GM_OK) return status;
    if (!clear_line_bests(lines)) return GM_NO_MEMORY;
    bool is_hopeless = !lines->labels->has_goals && !gmi_task_floods(task) && !task->keeps_range;
    lines->limit = gmi_scale_limit(&lines->labels->net->scale, task->max_cost);
    lines->bound = is_hopeless ? -1 : lines->limit;
    lines->is_marked = true;
    return lines->labels->has_seeds ? GM_OK : GM_START_BLOCKED;
}

static gm_status restart_lines(gmi_lines *lines, gmi_lane lane) {
    const gmi_network *net = &lines->lowered->graph.net;
    int32_t hint_lanes = GMI_SHEET * (int32_t)sizeof(uint32_t) / (int32_t)gmi_lane_bytes(lane);
    gm_rect map = {0, 0, net->width, net->height};
    if (!lines->grid.blocks && !gmi_blocks_init(&lines->grid, lines->allocator, map))
        return GM_NO_MEMORY;
    gmi_labels_clear(lines->labels, &lines->space->cache, lines->task, lane,
                     net->poses * (GMI_SHEET + hint_lanes));
    lines->labels->has_hints = true;
    gmi_blocks_invalidate(&lines->grid, map, 0);
    gmi_radix_empty(&lines->waiting);
    gmi_pool_rewind(&lines->pages);
    lines->next_mark = lines->next_ride = lines->end_ride = 0;
    lines->ray.ride = NULL;
    lines->first_owed = NULL;
    lines->effort = 0;
    lines->key = 0;
    lines->is_marked = lines->is_landing = lines->outgrew_lanes = lines->failed = false;
    gmi_budget allowance = {.work_left = GMI_WORK_TO_BEGIN};
    gm_status status = finish_marking(lines, &allowance);
    return status == GM_PAUSED ? GM_OK : status;
}

static gm_status run_in_lanes(gmi_lines *lines, gmi_budget *budget) {
    gm_status status = lines->is_marked ? GM_OK : finish_marking(lines, budget);
    return status == GM_OK ? gmi_lines_run(lines, budget) : status;
}

static gm_status begin_lines(void *state, gmi_workspace *space, const gmi_task *task) {
    gmi_lines *lines = state;
    lines->space = space;
    lines->allocator = space->cache.scene.allocator;
    lines->task = task;
    lines->labels = &space->labels[GMI_COMPACT + task->seeds.are_goals];
    lines->lowered = gmi_cache_lower_compact(&space->cache, task->seeds.are_goals);
    lines->work = 0;
    if (!lines->lowered || !gmi_lines_list_moves(lines)) return GM_NO_MEMORY;
    /* No vectors gain from narrow lanes here, and to outgrow them is to start again. */
    gmi_lane lane = gmi_lane_for(&lines->lowered->graph, task, space->tuning.narrowest_lane);
    return restart_lines(lines, lane == GMI_LANE_16 ? GMI_LANE_32 : lane);
}

static gm_status run_lines(void *state, gmi_budget *budget, gmi_result *result) {
    gmi_lines *lines = state;
    gm_status status = run_in_lanes(lines, budget);
    if (status == GM_OK && lines->outgrew_lanes) {
        status = restart_lines(lines, GMI_LANE_DOUBLE);
        if (status == GM_OK) status = run_in_lanes(lines, budget);
    }
    result->bests = lines->bests.items;
    result->goal_fits = lines->labels->has_goals;
    result->labels = lines->labels;
    result->work = lines->work;
    return status;
}

static void release_lines(void *state, const gm_allocator *allocator) {
    gmi_lines *lines = state;
    gmi_blocks_release(&lines->grid);
    gmi_pool_release(allocator, &lines->pages);
    gmi_pool_release(allocator, &lines->waiting.pool);
    gmi_release(allocator, lines->poses.items);
    gmi_release(allocator, lines->steps.items);
    gmi_release(allocator, lines->rides.items);
    gmi_release(allocator, lines->bests.items);
}

const gmi_engine gmi_lines_engine = {"lines",     sizeof(gmi_lines), lines_apply,
                                     begin_lines, run_lines,         release_lines};
