/* price.c: the highest terrain under a footprint, for 64x64 positions, as a sliding maximum.
 *
 * A position where the piece does not fit may get any price that is in range: no edge reads it. */
#include "graph/graph.h"

enum { BLOCK_CELLS = GMI_BLOCK * GMI_BLOCK };

/* The checks of a `fit` predicate that outline the footprint come first. */
typedef struct outline {
    const gmi_check *checks;
    size_t count;
    gm_rect box;
} outline;

static outline outline_of(const gmi_graph *graph, int32_t fit) {
    const gmi_predicate *predicate = &graph->predicates.list.items[fit];
    outline body = {graph->predicates.checks.items + predicate->first, 0, {0}};
    for (int32_t pose = 0; pose < graph->net.poses; pose++)
        if (graph->bodies[pose].fit == fit) body.box = graph->bodies[pose].box;
    while (body.count < predicate->count && body.checks[body.count].bitmap >= GMI_BITMAP_NO_WALL)
        body.count++;
    return body;
}

static size_t window_cells(gm_rect box) {
    return (size_t)(GMI_BLOCK + box.width - 1) * (size_t)(GMI_BLOCK + box.height - 1);
}

size_t gmi_graph_price_window(const gmi_graph *graph) {
    size_t most = 0;
    for (int32_t pose = 0; pose < graph->net.poses; pose++)
        if (window_cells(graph->bodies[pose].box) > most)
            most = window_cells(graph->bodies[pose].box);
    return 2 * most + 2 * (size_t)BLOCK_CELLS;
}

/* The prices of one cost table, in the scale's units. */
typedef struct price_list {
    const gmi_graph *graph;
    const gmi_cost_table *cost_table;
    double of_kind[GM_MAX_KINDS];
    bool has_own_costs;
} price_list;

static void list_prices(price_list *list, const gmi_graph *graph, const outline *body) {
    list->graph = graph;
    list->cost_table = &graph->scene->cost_tables[body->checks[0].bitmap - GMI_BITMAP_NO_WALL];
    list->has_own_costs = false;
    for (int32_t kind = 0; kind < graph->scene->map->kind_limit; kind++) {
        double terrain = list->cost_table->prices[kind];
        list->of_kind[kind] = terrain > 0 ? gmi_scale_price(&graph->net.scale, terrain) : terrain;
        list->has_own_costs |= terrain == GMI_OWN_COST;
    }
}

/* The part of a rectangle that lies on the map, counted from the rectangle's corner. */
static gm_rect part_on_map(const gm_map *map, gm_rect area) {
    gm_rect part = {gmi_max(-area.x, 0), gmi_max(-area.y, 0), 0, 0};
    part.width = gmi_min(area.width, map->width - area.x) - part.x;
    part.height = part.width > 0 ? gmi_min(area.height, map->height - area.y) - part.y : 0;
    return part;
}

static void load_wide_prices(const price_list *list, gm_rect area, double *window) {
    const gmi_scene *scene = list->graph->scene;
    const gmi_scale *scale = &list->graph->net.scale;
    gm_rect part = part_on_map(scene->map, area);
    if (part.width < area.width || part.height < area.height)
        memset(window, 0, (size_t)area.width * (size_t)area.height * sizeof *window);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        size_t first = gmi_map_index(scene->map, area.x + part.x, area.y + y);
        const uint8_t *cells = scene->map->cells + first;
        double *row = window + y * area.width + part.x;
        for (int32_t x = 0; x < part.width; x++) row[x] = list->of_kind[cells[x]];
        for (int32_t x = 0; list->has_own_costs && x < part.width; x++) {
            if (row[x] != GMI_OWN_COST) continue;
            row[x] = scene->has_numeric_rules
                         ? gmi_scene_cell_price(scene, list->cost_table, first + (size_t)x)
                         : scene->map->own_costs[first + (size_t)x];
            if (scale->whole) row[x] = gmi_scale_price(scale, row[x]);
        }
    }
}

static void load_narrow_prices(const price_list *list, gm_rect area, uint8_t *window) {
    const gm_map *map = list->graph->scene->map;
    uint8_t of_kind[GM_MAX_KINDS];
    for (int32_t kind = 0; kind < map->kind_limit; kind++)
        of_kind[kind] = (uint8_t)list->of_kind[kind];
    gm_rect part = part_on_map(map, area);
    memset(window, 0, (size_t)area.width * (size_t)area.height);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const uint8_t *cells = map->cells + gmi_map_index(map, area.x + part.x, area.y + y);
        uint8_t *row = window + y * area.width + part.x;
        for (int32_t x = 0; x < part.width; x++) row[x] = of_kind[cells[x]];
    }
}

/* Prices in memory: bytes where they all fit, or else doubles. */
typedef struct prices {
    void *first;
    bool narrow;
} prices;

static prices prices_from(prices all, int32_t index) {
    all.first = (char *)all.first + (size_t)index * (all.narrow ? 1 : sizeof(double));
    return all;
}

static void load_prices(const price_list *list, gm_rect area, prices window) {
    if (window.narrow)
        load_narrow_prices(list, area, window.first);
    else
        load_wide_prices(list, area, window.first);
}

GMI_INLINE void take_higher(prices into, prices a, prices b, int32_t count) {
    if (into.narrow) {
        const uint8_t *x = a.first;
        const uint8_t *y = b.first;
        uint8_t *to = into.first;
        for (int32_t i = 0; i < count; i++) to[i] = x[i] > y[i] ? x[i] : y[i];
    } else {
        const double *x = a.first;
        const double *y = b.first;
        double *to = into.first;
        for (int32_t i = 0; i < count; i++) to[i] = x[i] > y[i] ? x[i] : y[i];
    }
}

/* `highest` is followed by room for two of the outline's windows. */
static void highest_under(const price_list *list, const outline *body, gm_cell corner,
                          prices highest) {
    gm_rect area = {corner.x + body->box.x, corner.y + body->box.y, GMI_BLOCK + body->box.width - 1,
                    GMI_BLOCK + body->box.height - 1};
    if (body->box.width == 1 && body->box.height == 1) {
        load_prices(list, area, highest);
        return;
    }
    prices window = prices_from(highest, BLOCK_CELLS);
    prices tall = prices_from(window, area.width * area.height);
    load_prices(list, area, window);
    memset(highest.first, 0, (size_t)((char *)window.first - (char *)highest.first));
    int32_t across = 1;
    for (const gmi_check *check = body->checks; check < body->checks + body->count; check++) {
        gm_rect box = check->area;
        for (; 2 * across < box.width; across *= 2)
            take_higher(window, window, prices_from(window, across),
                        area.width * area.height - across);
        int32_t rows = GMI_BLOCK + box.height - 1;
        for (int32_t row = 0; row < rows; row++) {
            prices left =
                prices_from(window, (box.y - body->box.y + row) * area.width + box.x - body->box.x);
            take_higher(prices_from(tall, row * GMI_BLOCK), left,
                        prices_from(left, box.width - across), GMI_BLOCK);
        }
        int32_t down = 1;
        for (; 2 * down < box.height; down *= 2) {
            rows -= down;
            take_higher(tall, tall, prices_from(tall, down * GMI_BLOCK), rows * GMI_BLOCK);
        }
        take_higher(highest, highest, tall, BLOCK_CELLS);
        take_higher(highest, highest, prices_from(tall, (box.height - down) * GMI_BLOCK),
                    BLOCK_CELLS);
    }
}

const void *gmi_graph_price_rows(gmi_graph *graph, int32_t price, int32_t x, int32_t y) {
    const gmi_part *steps = &graph->prices.items[price].steps;
    double *sums = graph->price_window.items;
    double *highest = sums + BLOCK_CELLS;
    outline body = outline_of(graph, steps->predicate);
    price_list list;
    list_prices(&list, graph, &body);
    bool narrow = !graph->net.wide_prices && !list.has_own_costs && steps->count == 1;
    gm_cell corner = {x + steps->at.x, y + steps->at.y};
    highest_under(&list, &body, corner, (prices){sums, narrow});
    for (int32_t i = 1; i < steps->count; i++) {
        corner = (gm_cell){corner.x + steps->stride.x, corner.y + steps->stride.y};
        highest_under(&list, &body, corner, (prices){highest, false});
        for (int cell = 0; cell < BLOCK_CELLS; cell++) sums[cell] += highest[cell];
    }
    if (narrow || graph->net.wide_prices) return sums;
    uint8_t *bytes = (uint8_t *)highest;
    for (int cell = 0; cell < BLOCK_CELLS; cell++) bytes[cell] = (uint8_t)sums[cell];
    return bytes;
}
