/* patience.c: says how long the tiles may try a task that the lines could take.
 *
 * Tiles are faster where rays are short, and have a heuristic. But each cheaper ray that reaches a
 * tile is another visit, and a chain of planes takes much memory. So they get about the time and
 * the memory that the lines would need for the whole map, and none where they are sure to need
 * more. */
#include "search/lines/lines.h"

enum {
    FLOOD_VISITS = 3, /* that a flood makes to each tile, at the least */
    CHAIN_PLANES = 4, /* for each pose, from which on memory matters */
    BYTES_PER_CELL = 32,
    FREE_BYTES = 64 << 20,
    SAMPLED_BLOCKS = 4 /* along each axis */
};

/* How far the piece can go along a row or a column, on average, in a few blocks. */
static double mean_run(const gmi_graph *graph) {
    const gmi_network *net = &graph->net;
    double fitting = 0;
    double starts = 0;
    for (int i = 0; i < SAMPLED_BLOCKS * SAMPLED_BLOCKS; i++) {
        uint64_t rows[GMI_BLOCK];
        gmi_predicate_rows(
            graph, graph->bodies[0].fit,
            (2 * (i % SAMPLED_BLOCKS) + 1) * net->width / (2 * SAMPLED_BLOCKS) & -GMI_BLOCK,
            (2 * (i / SAMPLED_BLOCKS) + 1) * net->height / (2 * SAMPLED_BLOCKS) & -GMI_BLOCK, rows);
        for (int y = 1; y < GMI_BLOCK; y++) {
            fitting += 2 * gmi_count_bits(rows[y]);
            starts += gmi_count_bits(rows[y] & ~(rows[y] << 1 | 1)) +
                      gmi_count_bits(rows[y] & ~rows[y - 1]);
        }
    }
    return fitting / (starts + 1);
}

/* Whether the piece only rides, without limits, and so far that tiles would be visited too often.
 * Narrow lanes make a visit cheap, and so do straight rides. */
static bool rays_run_long(const gmi_graph *graph, gmi_lane lane) {
    static const int32_t slanting_runs[GMI_LANES] = {2048, 256, 64};
    const gmi_network *net = &graph->net;
    bool slants = false;
    if (net->edges.count != 3 * (size_t)(net->planes - net->poses)) return false;
    for (size_t i = 0; i < net->edges.count; i++)
        slants |= net->edges.items[i].dx && net->edges.items[i].dy;
    int32_t run = slanting_runs[lane] * (slants ? 1 : 16);
    return gmi_min(net->width, net->height) >= run && mean_run(graph) >= run;
}

/* The visits to one tile that take as long as the lines do there. The times are in microseconds,
 * from fields on random terrain; only their ratios matter. */
static double visits_in_same_time(const gmi_network *net, gmi_lane lane, bool has_chain) {
    static const double of_an_edge[GMI_LANES] = {0.2, 0.3, 0.5};
    bool has_steps = false;
    for (size_t i = 0; i < net->first_edge.items[net->poses]; i++)
        has_steps |= net->edges.items[i].from < net->poses;
    double by_lines =
        (35.0 * net->poses + 10.0 * (double)gm_piece_move_count(net->piece)) * (has_steps ? 2 : 1);
    return by_lines / (((double)net->edges.count + 3.0 * net->price_count) * of_an_edge[lane] *
                       (has_chain ? 2 : 1));
}

static double bytes_of_tile(const gmi_network *net, gmi_lane lane) {
    return (double)net->kept_planes * GMI_SHEET * (double)gmi_lane_bytes(lane) +
           (double)net->price_count * (double)gmi_price_bytes(net);
}

uint64_t gmi_lines_patience(const gmi_workspace *space, const gmi_task *task) {
    const gmi_graph *graph = &space->cache.lowered[task->seeds.are_goals].graph;
    const gmi_network *net = &graph->net;
    if (net->planes == net->poses || net->layered ||
        !gmi_compacts_to_poses(graph, task->keeps_ties))
        return UINT64_MAX;
    gmi_lane lane = gmi_lane_for(graph, task, space->tuning.narrowest_lane);
    if (rays_run_long(graph, lane)) return 0;
    bool has_chain = net->kept_planes >= CHAIN_PLANES * net->poses;
    double tiles = (double)gmi_tile_count(graph->scene->map);
    double visits = tiles * visits_in_same_time(net, lane, has_chain);
    double bytes = fmax(FREE_BYTES, tiles * GMI_SHEET * net->poses * BYTES_PER_CELL);
    double affordable = bytes / bytes_of_tile(net, lane);
    if (has_chain && affordable < tiles) visits = fmin(visits, affordable);
    /* Here only time is at stake, and to hand over just before the end would double it. */
    if (!has_chain) visits *= 2;
    visits *= space->tuning.patience_with_tiles;
    bool takes_all = gmi_task_floods(task) && task->max_cost < 0;
    return takes_all && visits < FLOOD_VISITS * tiles ? 0 : (uint64_t)visits;
}
