/* guide.c: searches the core's field, and reads it. */
#include "search/lattice/guide.h"

static void drop_core(gmi_guide *guide, const gm_allocator *allocator) {
    if (guide->core.piece) {
        gmi_tiles_release(&guide->tiles, allocator);
        gmi_labels_release(allocator, &guide->space.labels[1]);
        gmi_cache_release(&guide->space.cache);
        gm_piece_free(guide->core.piece);
        memset(&guide->tiles, 0, sizeof guide->tiles);
        memset(&guide->space, 0, sizeof guide->space);
    }
    guide->core.piece = NULL;
    guide->version = 0;
}

void gmi_guide_release(gmi_guide *guide, const gm_allocator *allocator) {
    drop_core(guide, allocator);
    gmi_release(allocator, guide->places.items);
}

static bool ready_core(gmi_guide *guide, const gmi_cache *cache) {
    if (guide->version == cache->lowered[0].version) return true;
    drop_core(guide, cache->scene.allocator);
    if (!gmi_core_find(&guide->core, &cache->lowered[0].graph) ||
        (guide->core.piece &&
         !gmi_cache_init(&guide->space.cache, cache->scene.map, guide->core.piece, cache->kernels,
                         cache->scene.allocator)))
        return false;
    guide->version = cache->lowered[0].version;
    return true;
}

/* Returns how far, as |dx| + |dy|, a position that meets a goal may lie from it. */
static int32_t list_places(gmi_guide *guide, const gmi_graph *graph, const gmi_task *task) {
    const gmi_places *goals = &task->goals;
    const gmi_places *starts = &task->seeds;
    int32_t within = 0;
    for (size_t i = 0; i < goals->count; i++) {
        gm_place goal = goals->items[i];
        for (int32_t pose = 0; pose < graph->net.poses; pose++) {
            gm_rect box = gmi_place_box(graph, goals, i, pose);
            if (box.width > 0 && box.height > 0)
                within =
                    gmi_max(within, gmi_max(goal.x - box.x, box.x + box.width - 1 - goal.x) +
                                        gmi_max(goal.y - box.y, box.y + box.height - 1 - goal.y));
        }
    }
    for (size_t i = 0; i < goals->count + starts->count; i++) {
        bool is_goal = i < goals->count;
        guide->places.items[i] = is_goal ? goals->items[i] : starts->items[i - goals->count];
        guide->places.items[i].pose = is_goal && within ? GM_BARE : 0;
    }
    return within;
}

bool gmi_guide_begin(gmi_guide *guide, const gmi_cache *cache, const gmi_task *task) {
    guide->has_field = false;
    if (!ready_core(guide, cache)) return false;
    if (!guide->core.piece) return true;
    /* Blockers and stops only take plans away, so the core may do without them. */
    static const gmi_overlay_set nothing;
    if (!GMI_RESERVE(cache->scene.allocator, guide->places,
                     task->goals.count + task->seeds.count) ||
        !gmi_cache_update(&guide->space.cache, &nothing))
        return false;
    int32_t within = list_places(guide, &cache->lowered[0].graph, task);
    gmi_task back = {
        .seeds = {.items = guide->places.items,
                  .count = task->goals.count,
                  .are_goals = true,
                  .within = within},
        .goals = {.items = guide->places.items + task->goals.count, .count = task->seeds.count},
        .max_cost = -1};
    gm_status status = gmi_tiles_begin(&guide->tiles, &guide->space, &back);
    guide->has_field = status == GM_OK;
    return status != GM_NO_MEMORY;
}

gm_status gmi_guide_run(gmi_guide *guide, gmi_budget *budget) {
    if (!guide->has_field) return GM_OK;
    gm_status status = gmi_tiles_run_widening(&guide->tiles, budget);
    guide->has_field = status != GM_START_BLOCKED;
    if (!guide->has_field) return GM_OK;
    return status == GM_OK && guide->tiles.bests.items[0].units == INFINITY ? GM_UNREACHABLE
                                                                            : status;
}

static double units_per_label(const gmi_guide *guide) {
    return gmi_scale_cost(&guide->tiles.labels->net->scale, 1) * guide->core.units * (1 - 0x1p-40);
}

double gmi_guide_nearest(const gmi_guide *guide) {
    return guide->has_field ? guide->tiles.bests.items[0].units * units_per_label(guide) : 0;
}

/* The search stopped at the nearest start. Labels below that one's are final, and it bounds the
 * rest. */
void gmi_guide_read(const gmi_guide *guide, const gmi_tile *tile, double *left) {
    const gmi_labels *labels = guide->tiles.labels;
    const gmi_tile *own = guide->has_field
                              ? gmi_labels_tile(labels, tile->x * GMI_SIDE, tile->y * GMI_SIDE, 0)
                              : NULL;
    double nearest = gmi_guide_nearest(guide);
    for (int32_t at = 0; at < GMI_SHEET; at++) left[at] = nearest;
    if (!own) return;
    double units = units_per_label(guide);
    GMI_WITH_LABEL_TYPE(
        labels->lane, for (int32_t at = 0; at < GMI_SHEET; at++) {
            double bound = ((const label *)own->labels)[at] * units;
            left[at] = bound < nearest ? bound : nearest;
        });
}
