/* windows.c: loads prices and heights, and takes their sliding maximum by doubling. */
#include "graph/windows.h"

static size_t window_cells(gm_rect box) {
    return (size_t)(GMI_BLOCK + box.width - 1) * (size_t)(GMI_BLOCK + box.height - 1);
}

size_t gmi_window_size(const gmi_graph *graph) {
    size_t most = 0;
    for (int32_t pose = 0; pose < graph->net.poses; pose++)
        if (window_cells(graph->bodies[pose].box) > most)
            most = window_cells(graph->bodies[pose].box);
    return (size_t)GMI_SQUARES * GMI_BLOCK_CELLS + window_cells(graph->priced_box) + 2 * most;
}

/* The prices of one cost table, by kind. */
typedef struct price_list {
    double wide[GM_MAX_KINDS];
    uint16_t narrow[GM_MAX_KINDS];
    bool has_own_costs;
} price_list;

static void list_prices(price_list *list, const gmi_source *source) {
    const gmi_scene *scene = source->graph->scene;

    for (int32_t kind = 0; kind < scene->map->kind_limit; kind++) {
        double cost = gmi_kind_price(&scene->terrain, source->table, kind, source->layer);
        list->wide[kind] = cost > 0 ? gmi_scale_price(&source->graph->net.scale, cost) : cost;
        list->narrow[kind] =
            (uint16_t)(cost > 0 && list->wide[kind] <= UINT16_MAX ? list->wide[kind] : 0);
        list->has_own_costs |= cost == GMI_OWN_COST;
    }
}

static double own_price(const gmi_source *source, size_t cell) {
    const gmi_terrain *terrain = &source->graph->scene->terrain;
    const gmi_scale *scale = &source->graph->net.scale;
    double cost = terrain->names_own_costs
                      ? gmi_cell_price(terrain, source->table, cell, source->layer)
                      : terrain->map->own_costs[cell];
    return scale->whole ? gmi_scale_price(scale, cost) : cost;
}

static void load_price_row(const gmi_source *source, const price_list *list, size_t first,
                           int32_t count, gmi_values row) {
    const uint8_t *cells = source->graph->scene->map->cells + first;
    uint16_t *narrow = row.first;
    double *wide = row.first;
    if (row.narrow)
        for (int32_t x = 0; x < count; x++) narrow[x] = list->narrow[cells[x]];
    else
        for (int32_t x = 0; x < count; x++) wide[x] = list->wide[cells[x]];
    for (int32_t x = 0; list->has_own_costs && x < count; x++) {
        if (list->wide[cells[x]] != GMI_OWN_COST) continue;
        double price = own_price(source, first + (size_t)x);
        if (row.narrow)
            narrow[x] = (uint16_t)price;
        else
            wide[x] = price;
    }
}

void gmi_load_values(const gmi_source *source, gm_rect area, gmi_values window) {
    const gm_map *map = source->graph->scene->map;
    gm_rect part = {gmi_max(-area.x, 0), gmi_max(-area.y, 0), 0, 0}; /* that lies on the map */
    part.width = gmi_min(area.width, map->width - area.x) - part.x;
    part.height = part.width > 0 ? gmi_min(area.height, map->height - area.y) - part.y : 0;
    if (part.width < area.width || part.height < area.height) {
        gmi_values end = gmi_values_from(window, (size_t)area.width * (size_t)area.height);
        memset(window.first, 0, (size_t)((char *)end.first - (char *)window.first));
    }
    price_list list;
    list.has_own_costs = false;
    if (source->table != GMI_NONE) list_prices(&list, source);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        size_t first =
            gmi_map_index_in(map, area.x + part.x, area.y + y, gmi_layer_z(source->layer));
        gmi_values row = gmi_values_from(window, (size_t)y * (size_t)area.width + (size_t)part.x);
        if (source->table == GMI_NONE)
            memcpy(row.first, map->heights + first, (size_t)part.width * sizeof(double));
        else
            load_price_row(source, &list, first, part.width, row);
    }
}

/* The checks for walls come first in a `fit` predicate, from the narrowest on. They outline the
 * footprint, so the work follows that outline and not its area. */
void gmi_highest_under(const gmi_source *source, int32_t pose, gm_cell corner, gmi_values highest) {
    const gmi_graph *graph = source->graph;
    gm_rect body = graph->bodies[pose].box;
    gm_rect area = gmi_window_area(corner, body);
    if (body.width == 1 && body.height == 1) {
        gmi_load_values(source, area, highest);
        return;
    }
    gmi_values window = {gmi_scratch_square(graph, GMI_SQUARES) + window_cells(graph->priced_box),
                         highest.narrow};
    gmi_values tall = gmi_values_from(window, window_cells(body));
    gmi_load_values(source, area, window);
    const gmi_predicate *fit = &graph->predicates.list.items[graph->bodies[pose].fit];
    const gmi_check *checks = graph->predicates.checks.items + fit->first;
    int32_t across = 1;
    for (size_t i = 0; i < fit->count && checks[i].bitmap >= GMI_BITMAP_NO_WALL; i++) {
        gm_rect box = checks[i].area;
        for (; 2 * across < box.width; across *= 2)
            gmi_take_higher(window, window, gmi_values_from(window, across),
                            area.width * area.height - across);
        int32_t rows = GMI_BLOCK + box.height - 1;
        for (int32_t row = 0; row < rows; row++) {
            gmi_values left =
                gmi_values_from(window, (box.y - body.y + row) * area.width + box.x - body.x);
            gmi_take_higher(gmi_values_from(tall, row * GMI_BLOCK), left,
                            gmi_values_from(left, box.width - across), GMI_BLOCK);
        }
        int32_t down = 1;
        for (; 2 * down < box.height; down *= 2) {
            rows -= down;
            gmi_take_higher(tall, tall, gmi_values_from(tall, down * GMI_BLOCK), rows * GMI_BLOCK);
        }
        gmi_take_higher(highest, i ? highest : tall, tall, GMI_BLOCK_CELLS);
        gmi_take_higher(highest, highest, gmi_values_from(tall, (box.height - down) * GMI_BLOCK),
                        GMI_BLOCK_CELLS);
    }
}
