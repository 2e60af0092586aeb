/* places.c: the positions that a query's starts and goals stand for, whether or not they fit. */
#include "graph/graph.h"

#include <stdlib.h>

static bool is_cover(const gmi_places *places, gm_place place) {
    return places->are_goals && place.pose == GM_BARE;
}

static bool names_pose(gm_place place, int32_t pose) {
    return place.pose == GM_ANY_POSE || pose == (place.pose == GM_BARE ? 0 : place.pose);
}

/* No two cells of a map are further apart, and sums of this cannot overflow. */
static int32_t useful_within(const gmi_places *places) {
    return gmi_min(places->within, 2 * GM_MAX_SIDE);
}

gm_rect gmi_place_box(const gmi_graph *graph, const gmi_places *places, size_t index,
                      int32_t pose) {
    gm_place place = places->items[index];
    if (!is_cover(places, place)) return (gm_rect){place.x, place.y, names_pose(place, pose), 1};
    gm_rect body = graph->bodies[pose].box;
    int32_t within = useful_within(places);
    int32_t left = gmi_max(place.x - within - (body.x + body.width - 1), 0);
    int32_t top = gmi_max(place.y - within - (body.y + body.height - 1), 0);
    int32_t right = gmi_min(place.x + within - body.x, graph->net.width - 1);
    int32_t bottom = gmi_min(place.y + within - body.y, graph->net.height - 1);
    return (gm_rect){left, top, right - left + 1, bottom - top + 1};
}

void gmi_place_rows(const gmi_graph *graph, const gmi_places *places, size_t index, int32_t pose,
                    gm_cell corner, int32_t count, uint64_t *rows) {
    gm_place place = places->items[index];
    int32_t x = place.x - corner.x;
    int32_t y = place.y - corner.y;
    if (!is_cover(places, place)) {
        if (names_pose(place, pose) && y >= 0 && y < count) rows[y] |= gmi_bit_span(x, x);
        return;
    }
    const gmi_shape *shape = &graph->bodies[pose].shape;
    int32_t within = useful_within(places);
    for (const gmi_run *run = shape->items; run < shape->items + shape->count; run++) {
        int32_t level = y - run->y;
        for (int32_t row = gmi_max(level - within, 0); row < count && row <= level + within;
             row++) {
            int32_t slack = within - abs(row - level);
            rows[row] |= gmi_bit_span(x - run->last - slack, x - run->first + slack);
        }
    }
}

void gmi_places_spread(const gm_map *map, const gmi_places *places, gmi_spread *spread) {
    for (size_t i = 0; places->costs && i < places->count; i++)
        gmi_spread_add(spread, places->costs[i]);
    size_t cells = places->cost_grid ? gmi_map_cell_count(map) : 0;
    for (size_t i = 0; i < cells; i++)
        if (gmi_is_listed_cost(places->cost_grid[i])) gmi_spread_add(spread, places->cost_grid[i]);
}
