/* engine.c: decides whether the search on bits applies, and sets it up. */
#include "search/rays/rays.h"

#include <stdlib.h>

/* Each link is looked at in every level. */
enum { MOST_RAY_LINKS = 256 };

static bool is_unit_ray(const gm_move *move) {
    bool rides = move->kind == GM_RIDE && move->min_steps == 1 && !move->per_step;
    return (rides || move->kind == GM_PLAIN) && abs(move->dx) <= 1 && abs(move->dy) <= 1 &&
           !move->clear_count && move->rows == GM_ALL_ROWS;
}

/* Reads the piece's rays. Returns why this search cannot serve the graph, or NULL. */
static const char *adopt_graph(gmi_rays *rays, const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    const gmi_features *features = &graph->features;
    if (net->has_rules) return "the piece has rules, or the map layers";
    if (net->poses > 1) return "the piece has several poses";
    if (features->stops) return "there are stops";
    if (net->arrivals.count > MOST_RAY_LINKS) return "the map has many links";
    rays->graph = graph;
    memset(rays->directions, 0, sizeof rays->directions);
    rays->longest = 0;
    const gm_move *move = NULL;
    for (int32_t i = 0; (move = gm_piece_move(net->piece, (size_t)i)); i++) {
        double units = gmi_scale_units(&net->scale, move->cost, move->flat) *
                       (move->flat ? 1 : net->scale.least_price);
        bool is_root = gmi_scale_is_root(&net->scale, move->cost);
        if (!is_unit_ray(move) || units == 0) return "a move is no simple ride or step";
        if (i > 0 && (units != rays->units || is_root != rays->is_root))
            return "the moves differ in cost";
        rays->units = units;
        rays->is_root = is_root;
        int32_t steps = move->kind == GM_PLAIN ? 1 : move->max_steps;
        if (!steps || steps > GM_MAX_SIDE) steps = INT32_MAX;
        gmi_ray *ray = &rays->directions[3 * (move->dy + 1) + move->dx + 1];
        if (steps > ray->steps) *ray = (gmi_ray){i, steps};
        rays->longest = gmi_max(rays->longest, steps);
    }
    rays->directions[4].steps = 0;
    rays->has_diagonals = rays->has_limits = false;
    for (int way = 0; way < 9; way++) {
        int32_t steps = rays->directions[way].steps;
        rays->has_diagonals |= steps && way % 2 == 0;
        rays->has_limits |= steps && steps != INT32_MAX;
    }
    return NULL;
}

static void forget_squares(gmi_rays *rays) {
    gmi_blocks_drop(&rays->grid);
    for (int side = 0; side < 2; side++)
        rays->fronts[side].entries.count = rays->fronts[side].level_end = 0;
}

static void release_rays(void *state, const gm_allocator *allocator) {
    gmi_rays *rays = state;
    gmi_blocks_release(&rays->grid);
    gmi_path_release(allocator, &rays->path);
    gmi_release(allocator, rays->links.items);
    for (int side = 0; side < 2; side++) {
        gmi_pages_release(allocator, &rays->fronts[side].entries);
        gmi_pages_release(allocator, &rays->fronts[side].levels);
    }
}

static const char *why_not_ground(gmi_rays *rays, const gmi_task *task) {
    const gmi_graph *graph = rays->graph;
    rays->is_plain = !graph->net.price_count && !graph->features.fences && !graph->features.arrows;
    if (gmi_task_floods(task) && (!rays->is_plain || graph->net.arrivals.count))
        return "a field needs plain ground without links";
    if (rays->is_plain) return NULL;
    if (gm_piece_terrain(graph->net.piece, 0)) return "the ground varies";
    gmi_plain_survey(&rays->plain, graph->scene->map);
    return rays->plain.mostly ? NULL : "the ground varies";
}

static const char *why_not_rays(gmi_rays *rays, gmi_workspace *space, const gmi_task *task) {
    const gmi_graph *own = &space->cache.lowered[task->seeds.are_goals].graph;
    if (gmi_task_has_extras(task)) return "starts or goals have costs";
    if (task->want == GMI_WANT_LABELS && !gmi_task_floods(task)) return "the question needs labels";
    /* A flood's labels are written as the level times the weight, for the pose's plane only. A walk
     * down them adds weights instead, so both must be exact, and it must need no other plane. */
    if (gmi_task_floods(task) &&
        (own->net.kept_planes > 1 || !own->net.scale.whole || own->heaviest >= GMI_UNREACHED_32))
        return "a field of this piece needs the labels of tiles";
    const gmi_lowered *forward = gmi_cache_lower(&space->cache, false);
    if (!forward) return "there is no memory";
    if (rays->mask_version != forward->mask_version) forget_squares(rays);
    if (rays->version != forward->version) rays->unsuited = adopt_graph(rays, &forward->graph);
    rays->mask_version = forward->mask_version;
    rays->version = forward->version;
    if (rays->unsuited) return rays->unsuited;
    /* Toward a goal, tiles have a heuristic that is good for short rides. */
    if (rays->longest < space->tuning.shortest_ride / (gmi_task_floods(task) ? 2 : 1))
        return "the piece has no long ride";
    return why_not_ground(rays, task);
}

static bool rays_apply(void *state, gmi_workspace *space, const gmi_task *task,
                       const char **why_not) {
    *why_not = why_not_rays(state, space, task);
    return !*why_not;
}

static bool seed_square(gmi_rays *rays, const gmi_places *places, size_t index, gm_cell at) {
    const gmi_graph *graph = rays->graph;
    uint64_t rows[8] = {0};
    uint64_t ends[GMI_BLOCK];
    uint64_t seeds = 0;
    bool avoids_allies = places->are_goals && graph->features.allies;
    gmi_place_rows(graph, places, index, 0, (gm_cell){at.x * 8, at.y * 8}, 8, rows);
    if (avoids_allies) gmi_predicate_rows(graph, graph->bodies[0].end, at.x * 8, at.y * 8, ends);
    for (int row = 0; row < 8; row++)
        seeds |= (rows[row] & (avoids_allies ? ends[row] : 255) & 255) << 8 * row;
    gmi_square *square = gmi_rays_square(rays, at.x, at.y);
    seeds &= square->unseen[rays->side];
    gmi_level_entry entry = {square, {0, 0}, at.x, at.y};
    if (seeds && !square->fresh[0] &&
        !gmi_pages_push(graph->scene->allocator, &rays->fronts[rays->side].entries, &entry,
                        sizeof entry))
        return false;
    square->fresh[0] = square->fresh[1] |= seeds;
    return !rays->failed;
}

static bool seed_front(gmi_rays *rays, int side, const gmi_places *places) {
    rays->side = side;
    for (size_t i = 0; i < places->count; i++) {
        gm_rect box = gmi_place_box(rays->graph, places, i, 0);
        for (int32_t y = box.y / 8; y * 8 < box.y + box.height; y++)
            for (int32_t x = box.x / 8; x * 8 < box.x + box.width; x++)
                if (!seed_square(rays, places, i, (gm_cell){x, y})) return false;
    }
    return gmi_rays_close_level(rays);
}

/* Undoes what the last search did to the squares. */
static void forget_entries(const gmi_front *front, int side) {
    for (size_t first = 0, count = 0; first < front->level_end; first += count) {
        const gmi_level_entry *entries = gmi_front_entry(front, first);
        count = gmi_pages_run(first, front->level_end, GMI_PAGE_ITEMS);
        for (const gmi_level_entry *entry = entries; entry < entries + count; entry++)
            entry->square->unseen[side] |= entry->owing[0] | entry->owing[1];
    }
    for (size_t i = front->level_end; i < front->entries.count; i++) {
        const gmi_level_entry *entry = gmi_front_entry(front, i);
        entry->square->fresh[0] = entry->square->fresh[1] = 0;
    }
}

static gm_status begin_rays(void *state, gmi_workspace *space, const gmi_task *task) {
    gmi_rays *rays = state;
    const gmi_network *net = &rays->graph->net;
    rays->space = space;
    rays->task = task;
    rays->kernels = space->cache.kernels;
    if (!rays->grid.blocks && !gmi_cache_watch(&space->cache, &rays->grid)) return GM_NO_MEMORY;
    if (rays->failed) forget_squares(rays); /* its entries may not list every square that it used */
    for (int side = 0; side < 2; side++) {
        gmi_front *front = &rays->fronts[side];
        forget_entries(front, side);
        front->entries.count = front->levels.count = front->level_end = 0;
    }
    rays->met = rays->failed = rays->is_painting = rays->is_closing = rays->is_tracing = false;
    rays->batched = rays->crossed = 0;
    rays->most_moves = gmi_scale_limit(&net->scale, task->max_cost) / rays->units;
    int side = rays->seeded_side = task->seeds.are_goals;
    rays->floods = !task->goals.count;
    if (!gmi_rays_begin_links(rays) || !seed_front(rays, side, &task->seeds) ||
        !seed_front(rays, !side, &task->goals))
        return GM_NO_MEMORY;
    rays->goal_fits = rays->fronts[1].entries.count > 0;
    return rays->fronts[side].entries.count ? GM_OK : GM_START_BLOCKED;
}

/* GM_UNREACHABLE if the plan is none of the true map. */
static gm_status write_path(gmi_rays *rays, size_t length, gmi_budget *budget) {
    double units = rays->best.units = rays->units * (double)length;
    rays->path.cost = gmi_scale_sum(&rays->graph->net.scale, rays->is_root ? 0 : units,
                                    rays->is_root ? units : 0);
    bool is_sure = rays->is_plain && !rays->links.count;
    return is_sure && rays->task->want == GMI_WANT_COST ? GM_OK
                                                        : gmi_rays_trace(rays, length, budget);
}

static gm_status run_rays(void *state, gmi_budget *budget, gmi_result *result) {
    gmi_rays *rays = state;
    gm_status status = gmi_rays_run(rays, budget);
    if (status != GM_OK) return status;
    rays->best = (gmi_best){.units = INFINITY, .fits = rays->goal_fits};
    result->bests = &rays->best;
    result->goal_fits = rays->goal_fits;
    if (rays->floods) {
        gmi_labels *labels = &rays->space->labels[rays->seeded_side];
        result->labels = labels;
        return gmi_rays_paint(rays, labels, budget);
    }
    size_t length = rays->met ? gmi_rays_length(rays) : rays->bridge_length;
    if ((!rays->met && !rays->bridge) || (double)length > rays->most_moves) return GM_OK;
    result->path = &rays->path;
    status = write_path(rays, length, budget);
    result->gave_up = status == GM_UNREACHABLE;
    return result->gave_up ? GM_OK : status;
}

const gmi_engine gmi_rays_engine = {"rays",     sizeof(gmi_rays), rays_apply,
                                    begin_rays, run_rays,         release_rays};
