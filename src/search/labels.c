/* labels.c: begins a set of labels, with the marks of a task's seeds and goals. */
#include "search/labels.h"

#include <assert.h>
#include <float.h>

void gmi_labels_release(const gm_allocator *allocator, gmi_labels *labels) {
    gmi_pool_release(allocator, &labels->pool);
    gmi_pool_release(allocator, &labels->tile_pool);
    gmi_layers_release(&labels->layers, allocator);
    gmi_table_release(allocator, &labels->tile_index);
    gmi_table_release(allocator, &labels->touches);
    gmi_release(allocator, (void *)labels->touched.items);
    gmi_release(allocator, labels->marks.items);
    gmi_pool_release(allocator, &labels->mark_pool);
}

gmi_tile *gmi_layered_make(gmi_labels *labels, int32_t layer, const gmi_tile *ground, void *room) {
    const gm_allocator *allocator = labels->grid->allocator;
    gmi_table *index = &labels->tile_index;
    gmi_layered_tile *made = gmi_pool_take(allocator, &labels->tile_pool, sizeof *made);
    if (!made || labels->touched.count == GMI_MOST_TILES) return NULL;
    *made = (gmi_layered_tile){.tile = *ground, .layer = layer};
    if (!gmi_labels_attach(labels, &made->tile, room)) return NULL;
    made->tile.first_mark =
        gmi_table_find(index, gmi_tile_key(GMI_FIRST_MARK, ground->x, ground->y));
    uint32_t *entry =
        gmi_table_at(allocator, index, gmi_tile_key(GMI_STACK_TOP, ground->x, ground->y));
    if (!entry) return NULL;
    if (*entry) made->below = (const gmi_layered_tile *)labels->touched.items[*entry - 1];
    *entry = made->tile.order + 1;
    entry = gmi_table_at(allocator, index, gmi_tile_key(layer, ground->x, ground->y));
    if (entry) *entry = made->tile.order + 1;
    return entry ? &made->tile : NULL;
}

gmi_tile *gmi_layered_touch(gmi_labels *labels, int32_t layer, int32_t x, int32_t y) {
    if (layer == GMI_NONE) return NULL;
    gmi_tile *tile = gmi_layered_find(labels, layer, x, y);
    if (tile) return tile;
    const gmi_tile *ground = gmi_layered_ground(labels, layer, x, y);
    void *room = ground ? gmi_labels_take(labels) : NULL;
    return room ? gmi_layered_make(labels, layer, ground, room) : NULL;
}

gmi_tile *gmi_labels_touch(gmi_labels *labels, int32_t x, int32_t y, gmi_layer layer) {
    assert(x >= 0 && x < labels->net->width && y >= 0 && y < labels->net->height);
    if (labels->net->layered)
        return gmi_layered_touch(labels, gmi_layers_add(&labels->layers, labels->lowered, layer),
                                 x / GMI_SIDE, y / GMI_SIDE);
    gmi_tile *tile = gmi_cache_tile(labels->lowered, labels->kernels, x / GMI_SIDE, y / GMI_SIDE);
    if (!tile || tile->stamp == labels->stamp) return tile;
    void *room = gmi_labels_take(labels);
    return room && gmi_labels_attach(labels, tile, room) ? tile : NULL;
}

gm_status gmi_labels_find_highest(gmi_labels *labels, gmi_budget *budget) {
    enum { TILES_SCANNED_IN_A_UNIT = 4 };
    const gmi_kernel *kernel = labels->kernels->by_lane[labels->lane];
    for (; labels->scanned < labels->touched.count; labels->scanned++) {
        gm_status status =
            (labels->scanned + 1) % TILES_SCANNED_IN_A_UNIT ? GM_OK : gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        /* The last are still in the cache. */
        const gmi_tile *tile = labels->touched.items[labels->touched.count - 1 - labels->scanned];
        int32_t label = kernel->highest(tile->labels, labels->net->kept_planes * GMI_SHEET);
        if (label > labels->highest) labels->highest = label;
    }
    return GM_OK;
}

gmi_lane gmi_lane_for(const gmi_graph *graph, const gmi_task *task, gmi_lane narrowest) {

    double heaviest =
        fmax(graph->heaviest, gmi_scale_units(&graph->net.scale, task->seeds.dearest, true));
    gmi_lane lane = graph->net.scale.whole ? narrowest : GMI_LANE_DOUBLE;
    while (4 * heaviest > gmi_lane_unreached(lane)) lane++;
    return lane;
}

void gmi_labels_clear(gmi_labels *labels, gmi_cache *cache, const gmi_task *task, gmi_lane lane,
                      int32_t tile_lanes) {
    gmi_lowered *lowered =
        &cache->lowered[labels->is_compact * GMI_COMPACT + task->seeds.are_goals];
    assert(lowered->is_current);
    if (++labels->stamp == 0) {
        gmi_blocks_drop(&lowered->tiles);
        labels->stamp = 1;
    }
    labels->lowered = lowered;
    labels->kernels = cache->kernels;
    labels->net = &lowered->graph.net;
    labels->grid = &lowered->tiles;
    double limit = gmi_scale_limit(&labels->net->scale, task->max_cost);
    double most = lane == GMI_LANE_DOUBLE ? DBL_MAX : gmi_lane_unreached(lane) - 1;
    labels->lane = lane;
    labels->limit = limit < most ? limit : most;
    labels->tile_lanes = tile_lanes;
    labels->touched.count = labels->marks.count = 0;
    labels->marking = (gmi_marking){0};
    labels->dearest_seed = gmi_scale_units(&labels->net->scale, task->seeds.dearest, true);
    labels->scanned = 0;
    labels->highest = 0;
    labels->has_seeds = labels->has_goals = labels->has_hints = false;
    gmi_pool_rewind(&labels->pool);
    gmi_pool_rewind(&labels->mark_pool);
    if (labels->net->layered) {
        gmi_pool_rewind(&labels->tile_pool);
        gmi_layers_clear(&labels->layers);
        gmi_table_empty(&labels->tile_index);
        gmi_table_empty(&labels->touches);
    }
}
