/* usual.c: finds a map's usual terrain, and what its cheaper cells could save. */
#include "bound/usual.h"

gmi_usual_ground gmi_usual_ground_of(const gmi_scene *scene) {
    const double *prices = scene->terrain.tables[scene->terrain.table_of[0]].prices;
    gmi_usual_ground usual = {0};
    uint64_t most = 0;
    for (int32_t kind = 0; kind < scene->map->kind_limit; kind++) {
        uint64_t count = prices[kind] == GM_WALL ? 0 : scene->map->counts[kind];
        usual.free_cells += count;
        if (count <= most || prices[kind] == GMI_OWN_COST) continue;
        most = count;
        usual.cost = prices[kind];
    }
    for (int32_t kind = 0; most && kind < scene->map->kind_limit; kind++) {
        uint64_t count = prices[kind] == GM_WALL ? 0 : scene->map->counts[kind];
        usual.cells += prices[kind] == usual.cost ? count : 0;
        usual.cheaper_cells += prices[kind] < usual.cost ? count : 0;
    }
    return usual;
}

gmi_reckoning gmi_reckoning_for(const gmi_graph *graph, uint64_t steps) {
    enum { STEPS_PER_CHEAPER_NODE = 4 };
    const gmi_network *net = &graph->net;
    gmi_reckoning least = {net->price_count ? net->scale.least_price : 1, 0};
    if (!steps || !net->price_count || net->has_rules || net->layered ||
        net->planes != net->poses || net->arrivals.count || graph->scene->terrain.table_count > 1)
        return least;
    /* An edge pays for the highest cell under its landing, so a pose has no more cheaper nodes than
     * there are cheaper cells. */
    gmi_usual_ground usual = gmi_usual_ground_of(graph->scene);
    uint64_t nodes = usual.cheaper_cells * (uint64_t)net->poses;
    if (!usual.cells || !nodes || nodes * STEPS_PER_CHEAPER_NODE > steps) return least;
    double heaviest = 0;
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->price == GMI_NONE || graph->prices.items[edge->price].fares > 1) return least;
        heaviest = edge->units > heaviest ? edge->units : heaviest;
    }
    double price = gmi_scale_price(&net->scale, usual.cost);
    return (gmi_reckoning){price, (double)nodes * heaviest * (price - least.price)};
}
