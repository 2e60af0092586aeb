/* search.c: notices what has changed since the last query, and redoes only the work near it. */
#include "search/search.h"

#include <stdlib.h>

bool gmi_search_init(gmi_search *search, const gm_map *map, const gm_piece *piece,
                     const gmi_kernel_set *kernels, const gm_allocator *allocator) {
    memset(search, 0, sizeof *search);
    bool ready = gmi_scene_init(&search->scene, map, piece, allocator);
    search->bits.kernels = kernels;
    for (int reverse = 0; reverse < 2; reverse++) {
        gmi_course *course = &search->courses[reverse];
        gmi_graph_init(&course->graph, &search->scene, reverse);
        gmi_tiles_init(&course->tiles, &course->graph, kernels);
    }
    return ready;
}

void gmi_search_release(gmi_search *search) {
    gmi_bits_release(&search->bits);
    for (int reverse = 0; reverse < 2; reverse++) {
        gmi_tiles_release(&search->courses[reverse].tiles);
        gmi_graph_release(&search->courses[reverse].graph);
    }
    gmi_release(search->scene.allocator, search->incoming.items);
    gmi_scene_release(&search->scene);
}

static void spoil_near(gmi_search *search, gm_rect cells) {
    for (int reverse = 0; reverse < 2; reverse++) {
        gmi_course *course = &search->courses[reverse];
        gmi_atlas_spoil(&course->tiles.labels.atlas, cells, course->graph.reach);
    }
    gmi_atlas_spoil(&search->bits.atlas, cells, search->courses[0].graph.reach);
}

static void catch_up_with_map(gmi_search *search) {
    const gm_map *map = search->scene.map;
    if (search->has_scale && search->version == map->version) return;
    if (!search->has_scale || map->version - search->version > GMI_EDIT_LOG)
        spoil_near(search, (gm_rect){0, 0, map->width, map->height});
    else
        for (uint64_t edit = search->version; edit < map->version; edit++)
            spoil_near(search, map->edits[edit % GMI_EDIT_LOG]);
    gmi_scene_price(&search->scene);
    gmi_scale scale = gmi_scale_of(&search->scene);
    if (!gmi_scales_equal(&scale, &search->scale) || search->link_version != map->link_version)
        search->courses[0].is_current = search->courses[1].is_current = false;
    search->scale = scale;
    search->has_scale = true;
    search->version = map->version;
    search->link_version = map->link_version;
}

/* Spoils what lies near the cells that are in one list only. What a stop does depends on the seeds
 * too, so there every cell counts. */
static bool lay_overlay(gmi_search *search, gmi_overlay which, const gm_cell *cells, size_t count) {
    gmi_cell_list *old = &search->scene.overlays[which];
    if (!count && !old->count) return true;
    if (!GMI_RESERVE(search->scene.allocator, search->incoming, count + 1)) return false;
    gmi_cell_list next = search->incoming;
    next.count = count;
    if (count) memcpy(next.items, cells, count * sizeof *cells);
    qsort(next.items, count, sizeof *cells, gmi_compare_cells);
    for (size_t was = 0, is = 0; was < old->count || is < count;) {
        int order = was == old->count ? 1
                    : is == count     ? -1
                                      : gmi_compare_cells(&old->items[was], &next.items[is]);
        gm_cell cell = order > 0 ? next.items[is] : old->items[was];
        if (order || which == GMI_STOPS) spoil_near(search, (gm_rect){cell.x, cell.y, 1, 1});
        was += order <= 0;
        is += order >= 0;
    }
    search->incoming = *old;
    *old = next;
    return true;
}

bool gmi_search_lower(gmi_search *search, gmi_course *course) {
    gmi_graph *graph = &course->graph;
    gmi_features now = gmi_graph_features(&search->scene, &search->scale);
    bool keeps_masks = course->is_lowered && gmi_features_equal(&now, &graph->features);
    if (keeps_masks && course->is_current) return true;
    bool had_wide_prices = graph->net.wide_prices;
    course->is_lowered = course->is_current = gmi_graph_lower(graph, &search->scale);
    keeps_masks &= course->is_lowered && had_wide_prices == graph->net.wide_prices;
    gmi_tiles_forget(&course->tiles, keeps_masks);
    if (!graph->net.reverse) {
        if (!keeps_masks) gmi_bits_forget(&search->bits);
        search->bits_apply = course->is_lowered && gmi_bits_adopt(&search->bits, graph);
    }
    return course->is_lowered;
}

gmi_task gmi_task_of(const gm_query *query) {
    gmi_places starts = {query->starts, query->start_count, false, 0};
    gmi_places goals = {query->goals, query->goal_count, true, query->within};
    return (gmi_task){.seeds = starts.count ? starts : goals,
                      .goals = starts.count ? goals : starts,
                      .max_cost = query->max_cost};
}

gm_status gmi_search_begin(gmi_search *search, const gm_query *query, const gmi_task *task,
                           bool needs_labels) {
    gmi_course *course = &search->courses[task->seeds.are_goals];
    catch_up_with_map(search);
    search->scene.seeds = task->seeds;
    if (!lay_overlay(search, GMI_BLOCKERS, query->blockers, query->blocker_count) ||
        !lay_overlay(search, GMI_ALLIES, query->allies, query->ally_count) ||
        !lay_overlay(search, GMI_STOPS, query->stops, query->stop_count) ||
        !gmi_search_lower(search, course))
        return GM_NO_MEMORY;
    const gm_landmarks *landmarks = search->landmarks;
    bool hold = landmarks && landmarks->version == search->version &&
                !(landmarks->needs_walls && query->blocker_count);
    course->tiles.landmarks = hold ? landmarks : NULL;
    /* Painted labels have no hidden planes, so a plan must be able to do without. They are
     * products where a plan is read by sums, so those must be exact. */
    const gmi_network *net = &course->graph.net;
    bool may_paint = !task->goals.count && net->kept_planes == 1 && net->scale.whole &&
                     course->graph.heaviest < GMI_UNREACHED_32;
    if (may_paint && !gmi_search_lower(search, &search->courses[0])) return GM_NO_MEMORY;
    search->task = *task;
    /* A stop spares the seeds, so it means something else from the other end. */
    search->probe = (gmi_probe){.is_wanted = !needs_labels && !query->stop_count};
    search->tiles = (may_paint || !needs_labels) && search->bits_apply ? NULL : &course->tiles;
    return search->tiles ? gmi_tiles_begin(search->tiles, task)
                         : gmi_bits_begin(&search->bits, task);
}

gm_status gmi_search_run(gmi_search *search, gmi_effort *effort) {
    if (search->tiles) return gmi_run_with_probe(search, effort);
    gm_status status = gmi_bits_run(&search->bits, effort);
    if (status != GM_OK || !search->bits.floods) return status;
    search->tiles = &search->courses[search->task.seeds.are_goals].tiles;
    return gmi_paint_levels(&search->bits, search->tiles, &search->task);
}

gm_status gmi_search_verdict(const gmi_search *search, const gm_query *query) {
    const gmi_tiles *tiles = search->tiles;
    if (tiles ? tiles->bests.items[0].units < INFINITY : search->bits.met) return GM_OK;
    if (!(tiles ? tiles->goal_fits : search->bits.goal_fits)) return GM_GOAL_BLOCKED;
    return query->max_cost < 0 ? GM_UNREACHABLE : GM_OVER_LIMIT;
}
