/* smooth.c: picks waypoints from a plan, such that the footprint can glide from each to the next.
 *
 * A glide overlaps the cells of every position that is less than a cell, along both axes, from some
 * point of its line. It may replace moves that keep the footprint, the layer and the counters. */
#include "question/questions.h"

#include <stdlib.h>

typedef struct glide {
    const gmi_graph *graph;
    const gm_plan *plan;
    gmi_node from;
    double dearest; /* of the terrain under the plan's landings along it */
} glide;

static gmi_node node_of_state(const gmi_graph *graph, gm_state state) {
    uint32_t values = gmi_counters_pack(&graph->net.counters, state.counters);
    return (gmi_node){state.place.x, state.place.y, state.place.pose,
                      gmi_layer_of(state.layer, values)};
}

static double price_at(const glide *way, int32_t x, int32_t y) {
    const gmi_scene *scene = way->graph->scene;
    return gmi_cell_price(&scene->terrain, scene->terrain.table_of[way->from.plane],
                          gmi_map_index_in(scene->map, x, y, gmi_layer_z(way->from.layer)),
                          way->from.layer);
}

/* What rules make of the ground cannot be judged for a glide, so under them it must not change. */
static bool is_like_start(const glide *way, int32_t x, int32_t y) {
    const gm_map *map = way->graph->scene->map;
    const gmi_run *first = way->graph->bodies[way->from.plane].shape.items;
    int32_t z = gmi_layer_z(way->from.layer);
    size_t start = gmi_map_index_in(map, way->from.x + first->first, way->from.y + first->y, z);
    size_t cell = gmi_map_index_in(map, x, y, z);
    return !strcmp(map->kinds[map->cells[cell]].symbol, map->kinds[map->cells[start]].symbol) &&
           (!map->heights || map->heights[cell] == map->heights[start]);
}

static bool may_sweep(const glide *way, gmi_run cells, bool is_last_row) {
    const gmi_scene *scene = way->graph->scene;
    const gm_map *map = scene->map;
    gmi_layer layer = way->from.layer;
    gmi_run sides = {cells.y, cells.first, cells.last - 1};
    if (!gmi_scene_run_is_clear(
            scene, GMI_BITMAP_NO_WALL + scene->terrain.table_of[way->from.plane], layer, cells) ||
        !gmi_scene_run_is_clear(scene, GMI_BITMAP_NO_STOP, layer, cells))
        return false;
    if (map->fence_count &&
        (!gmi_scene_run_is_clear(scene, GMI_BITMAP_NO_FENCE + GMI_FENCE_EAST, layer, sides) ||
         (!is_last_row &&
          !gmi_scene_run_is_clear(scene, GMI_BITMAP_NO_FENCE + GMI_FENCE_SOUTH, layer, cells))))
        return false;
    for (int32_t x = cells.first; x <= cells.last; x++)
        if (price_at(way, x, cells.y) > way->dearest ||
            map->kinds[map->cells[gmi_map_index_in(map, x, cells.y, gmi_layer_z(layer))]].arrow ||
            (scene->book.has_rules && !is_like_start(way, x, cells.y)))
            return false;
    return true;
}

static bool may_glide_to(const glide *way, gm_place to) {
    const gmi_body *body = &way->graph->bodies[way->from.plane];
    int64_t across = abs(to.x - way->from.x);
    int64_t down = abs(to.y - way->from.y);
    int32_t bottom = gmi_max(to.y, way->from.y) + body->box.y + body->box.height - 1;
    for (int64_t row = 0; row <= down; row++) {
        /* The columns that the line passes while it is less than a row from this one. */
        int32_t near = down && row ? (int32_t)(across * (row - 1) / down) : 0;
        int32_t far = (int32_t)(row < down ? (across * (row + 1) + down - 1) / down : across);
        int32_t left = to.x < way->from.x ? way->from.x - far : way->from.x + near;
        int32_t y = way->from.y + (int32_t)(to.y < way->from.y ? -row : row);
        for (const gmi_run *run = body->shape.items; run < body->shape.items + body->shape.count;
             run++)
            if (!may_sweep(way,
                           (gmi_run){y + run->y, left + run->first, left + far - near + run->last},
                           y + run->y == bottom))
                return false;
    }
    return true;
}

static bool may_glide(glide *way, size_t first, size_t last) {
    const gmi_shape *shape = &way->graph->bodies[way->from.plane].shape;
    way->dearest = 0;
    for (size_t i = first; i <= last; i++) {
        gmi_node at = node_of_state(way->graph, gm_plan_state(way->plan, i));
        const gmi_shape *its = &way->graph->bodies[at.plane].shape;
        if (at.layer != way->from.layer ||
            (i > first && gm_plan_moves(way->plan)[i - 1].move == GM_LINK) ||
            its->count != shape->count ||
            memcmp(its->items, shape->items, shape->count * sizeof(gmi_run)) != 0)
            return false;
        for (const gmi_run *run = shape->items; run < shape->items + shape->count; run++)
            for (int32_t x = run->first; x <= run->last; x++)
                way->dearest = fmax(way->dearest, price_at(way, at.x + x, at.y + run->y));
    }
    return may_glide_to(way, gm_plan_state(way->plan, last).place);
}

/* A far state to glide to: the stride doubles while that works, and then halves. */
static size_t glide_from(glide *way, size_t first) {
    size_t length = gm_plan_length(way->plan);
    size_t good = first + 1;
    size_t bad = length + 1;
    way->from = node_of_state(way->graph, gm_plan_state(way->plan, first));
    while (good + 1 < bad) {
        size_t tried = bad > length ? 2 * good - first : good + (bad - good) / 2;
        if (tried > length) tried = length;
        *(may_glide(way, first, tried) ? &good : &bad) = tried;
    }
    return good;
}

gm_status gmi_smooth(gmi_search *search, const gm_query *query, const gm_plan *plan,
                     size_t *waypoints, size_t *count) {
    gm_state start = gm_plan_state(plan, 0);
    gm_query own = *query;
    own.starts = &start.place;
    own.start_layers = &start.layer;
    own.start_count = 1;
    gm_status status = gmi_look_from_starts(search, &own);
    if (status != GM_OK && status != GM_START_BLOCKED) return status;
    glide way = {.graph = &search->space.cache.lowered[0].graph, .plan = plan};
    gmi_budget budget = gmi_budget_of(query);
    size_t made = 0;
    for (size_t at = 0;; at = glide_from(&way, at)) {
        if (gmi_budget_spend(&budget, 1) != GM_OK) return GM_CANCELLED;
        waypoints[made++] = at;
        if (at == gm_plan_length(plan)) break;
    }
    *count = made;
    return GM_OK;
}
