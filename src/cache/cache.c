/* cache.c: notices what has changed since the last query, and redoes only the work near it. */
#include "cache/cache.h"

#include "base/box.h"

#include <stdlib.h>

bool gmi_cache_init(gmi_cache *cache, const gm_map *map, const gm_piece *piece,
                    const gmi_kernel_set *kernels, const gm_allocator *allocator) {
    memset(cache, 0, sizeof *cache);
    cache->kernels = kernels;
    bool ready = gmi_scene_init(&cache->scene, map, piece, allocator);
    for (int i = 0; i < GMI_LOWERINGS; i++) {
        gmi_graph_init(&cache->lowered[i].graph, &cache->scene, i % 2);
        cache->lowered[i].graph.is_compact = i >= GMI_COMPACT;
    }
    return ready;
}

void gmi_cache_release(gmi_cache *cache) {
    for (gmi_lowered *lowered = cache->lowered; lowered < cache->lowered + GMI_LOWERINGS;
         lowered++) {
        if (!lowered->tiles.blocks) continue; /* it was never lowered */
        gmi_blocks_release(&lowered->tiles);
        gmi_contexts_release(&lowered->contexts, cache->scene.allocator);
        gmi_graph_release(&lowered->graph);
    }
    gmi_release(cache->scene.allocator, cache->incoming.items);
    gmi_scene_release(&cache->scene);
}

static gm_rect whole_map(const gmi_cache *cache) {
    return (gm_rect){0, 0, cache->scene.map->width, cache->scene.map->height};
}

bool gmi_cache_watch(gmi_cache *cache, gmi_block_grid *grid) {
    if (!gmi_blocks_init(grid, cache->scene.allocator, whole_map(cache))) return false;
    grid->next_watched = cache->first_watched;
    cache->first_watched = grid;
    return true;
}

/* Only tiles know how to mend a block that was shelved. */
static void invalidate_near(gmi_cache *cache, gm_rect cells, gmi_staleness how) {
    for (gmi_lowered *lowered = cache->lowered; lowered < cache->lowered + GMI_LOWERINGS;
         lowered++) {
        gmi_blocks_outdate(&lowered->tiles, cells, lowered->graph.reach, how);
        gmi_contexts_invalidate(&lowered->contexts, cells, lowered->graph.reach, how);
    }
    for (gmi_block_grid *grid = cache->first_watched; grid; grid = grid->next_watched)
        if (!grid->is_bare) gmi_blocks_invalidate(grid, cells, cache->lowered[0].graph.reach);
}

static bool spreads_equal(const gmi_spread *a, const gmi_spread *b) {
    return a->factor == b->factor && a->inexact == b->inexact;
}

static void choose_scale(gmi_cache *cache, gmi_spread extras) {
    gmi_link_costs_update(&cache->link_costs, cache->scene.map);
    gmi_scale scale = gmi_scale_of(&cache->scene, &cache->link_costs, extras);
    if (!gmi_scales_equal(&scale, &cache->scale))
        for (int i = 0; i < GMI_LOWERINGS; i++) cache->lowered[i].is_current = false;
    cache->scale = scale;
    cache->extras = extras;
}

void gmi_cache_use_doubles(gmi_cache *cache) {
    choose_scale(cache, (gmi_spread){.inexact = true});
}

static void note_edit(gmi_cache *cache, gm_rect cells) {
    invalidate_near(cache, cells, GMI_RETIRE);
    for (gmi_block_grid *grid = cache->first_watched; grid; grid = grid->next_watched)
        if (grid->is_bare) gmi_blocks_invalidate(grid, cells, cache->lowered[0].graph.reach);
    gmi_kind_bits_invalidate(&cache->scene.kind_bits, cache->scene.map, cells);
}

static bool catch_up_with_map(gmi_cache *cache, const gmi_spread *extras) {
    const gm_map *map = cache->scene.map;
    bool was_edited = !cache->has_scale || cache->version != map->version;
    if (!was_edited && spreads_equal(extras, &cache->extras)) return true;
    if (!cache->has_scale || map->version - cache->version > GMI_EDIT_LOG)
        note_edit(cache, whole_map(cache));
    else
        for (uint64_t edit = cache->version; edit < map->version; edit++)
            note_edit(cache, map->edits[edit % GMI_EDIT_LOG]);
    cache->has_scale = !was_edited || gmi_scene_update(&cache->scene);
    choose_scale(cache, *extras);
    for (gmi_lowered *lowered = cache->lowered; lowered < cache->lowered + GMI_LOWERINGS; lowered++)
        if (lowered->is_current && cache->link_version != map->link_version)
            lowered->is_current = gmi_graph_add_links(&lowered->graph);
    cache->version = map->version;
    cache->link_version = map->link_version;
    return cache->has_scale;
}

/* Invalidates what lies near the cells that are in one list only. What a stop does depends on
 * `unstopped` too, so there every cell counts. */
static bool lay_overlay(gmi_cache *cache, gmi_overlay which, const gmi_overlay_set *overlays) {
    const gm_map *map = cache->scene.map;
    const gm_cell *cells = overlays->cells[which];
    size_t count = overlays->counts[which];
    gmi_cell_list *old = &cache->scene.overlays[which];
    if (!count && !old->count) return true;
    if (!GMI_RESERVE(cache->scene.allocator, cache->incoming, count + 1)) return false;
    gmi_cell_list next = cache->incoming;
    next.count = count;
    if (count) memcpy(next.items, cells, count * sizeof *cells);
    for (size_t i = 0; map->layers > 1 && overlays->zs[which] && i < count; i++)
        next.items[i].y += (overlays->zs[which][i] + 1) * map->height;
    qsort(next.items, count, sizeof *cells, gmi_compare_cells);
    for (size_t was = 0, is = 0; was < old->count || is < count;) {
        int order = was == old->count ? 1
                    : is == count     ? -1
                                      : gmi_compare_cells(&old->items[was], &next.items[is]);
        gm_cell cell = order > 0 ? next.items[is] : old->items[was];
        if (order || which == GMI_STOPS)
            invalidate_near(cache, (gm_rect){cell.x, cell.y % map->height, 1, 1}, GMI_RETIRE);
        was += order <= 0;
        is += order >= 0;
    }
    cache->incoming = *old;
    *old = next;
    return true;
}

static void invalidate_unit(void *cache, const gmi_unit *unit) {
    if (unit) invalidate_near(cache, unit->box, GMI_SHELVE);
}

static gm_rect box_of_unstopped(const gmi_cache *cache) {
    const gmi_places *places = &cache->scene.unstopped;
    if (places->are_goals || places->cost_grid || !places->count) return whole_map(cache);
    gm_rect box = {0, 0, 0, 0};
    for (const gm_place *place = places->items; place < places->items + places->count; place++)
        box = gmi_box_with(box, (gm_rect){place->x, place->y, 1, 1});
    return box;
}

/* Invalidates what lies near the units that have moved, or that the new mover sees differently. */
static bool lay_units(gmi_cache *cache, const gmi_overlay_set *overlays) {
    enum { FEW_UNITS = 16 };
    gm_units *units = &cache->scene.units;
    if (!overlays->units && !units->all.count) return true;
    gmi_mover was = cache->scene.mover;
    gmi_mover is = cache->scene.mover = overlays->mover;
    bool minds_teams = is.friends != is.enemies || units->controllers;
    if (was.friends != is.friends || was.enemies != is.enemies ||
        (was.team != is.team && minds_teams)) {
        if (units->all.count > FEW_UNITS) invalidate_near(cache, whole_map(cache), GMI_SHELVE);
        for (size_t i = 0; units->all.count <= FEW_UNITS && i < units->all.count; i++)
            invalidate_unit(cache, &units->all.items[i]);
    } else if (was.unit != is.unit) {
        invalidate_unit(cache, gmi_units_find(units, was.unit));
        invalidate_unit(cache, gmi_units_find(units, is.unit));
    }
    if (!gmi_units_mirror(units, overlays->units, invalidate_unit, cache)) return false;
    invalidate_near(cache, cache->spared, GMI_SHELVE);
    cache->spared =
        gmi_units_may_be(units, &is, GM_STOP) ? box_of_unstopped(cache) : (gm_rect){0, 0, 0, 0};
    invalidate_near(cache, cache->spared, GMI_SHELVE);
    return true;
}

bool gmi_cache_update(gmi_cache *cache, const gmi_overlay_set *overlays) {
    enum { MOST_IDLE_CONTEXTS = 4096 };
    if (!catch_up_with_map(cache, &overlays->extras)) return false;
    for (gmi_lowered *lowered = cache->lowered; lowered < cache->lowered + GMI_LOWERINGS; lowered++)
        if (lowered->contexts.list.count > MOST_IDLE_CONTEXTS)
            gmi_contexts_release(&lowered->contexts, cache->scene.allocator);
    cache->scene.unstopped_values = overlays->unstopped_values;
    cache->scene.unstopped = overlays->unstopped;
    for (int which = 0; which < GMI_OVERLAYS; which++)
        if (!lay_overlay(cache, (gmi_overlay)which, overlays)) return false;
    return lay_units(cache, overlays);
}

static gmi_lowered *refresh_lowering(gmi_cache *cache, gmi_lowered *lowered) {
    gmi_graph *graph = &lowered->graph;
    gmi_features now = gmi_graph_features(&cache->scene, &cache->scale);
    bool keeps_masks = lowered->is_valid && gmi_features_equal(&now, &graph->features);
    if (keeps_masks && lowered->is_current) return lowered;
    if (!lowered->tiles.blocks &&
        !gmi_blocks_init(&lowered->tiles, cache->scene.allocator, whole_map(cache)))
        return NULL;
    /* A price with a slope holds units, so it lasts only as long as the scale. */
    size_t price_size = gmi_price_size(&graph->net);
    bool had_slopes = graph->has_slopes;
    bool keeps_scale = gmi_scales_equal(&cache->scale, &graph->net.scale);
    lowered->is_valid = lowered->is_current = gmi_graph_lower(graph, &cache->scale);
    lowered->version++;
    if (!keeps_masks || !lowered->is_valid || price_size != gmi_price_size(&graph->net) ||
        (!keeps_scale && (had_slopes || graph->has_slopes))) {
        lowered->mask_version++;
        gmi_blocks_drop(&lowered->tiles);
        gmi_contexts_release(&lowered->contexts, cache->scene.allocator);
    }
    return lowered->is_valid ? lowered : NULL;
}

gmi_lowered *gmi_cache_lower(gmi_cache *cache, bool reverse) {
    return refresh_lowering(cache, &cache->lowered[reverse]);
}

gmi_lowered *gmi_cache_lower_compact(gmi_cache *cache, bool reverse) {
    return refresh_lowering(cache, &cache->lowered[GMI_COMPACT + reverse]);
}
