/* graph.c: lowers a whole scene, and keeps the result in order. */
#include "graph/lower.h"

#include <stdlib.h>

void gmi_graph_init(gmi_graph *graph, const gmi_scene *scene, bool reverse) {
    *graph = (gmi_graph){.scene = scene, .predicates.allocator = scene->allocator};
    graph->net.piece = scene->piece;
    graph->net.width = scene->map->width;
    graph->net.height = scene->map->height;
    graph->net.poses = scene->poses;
    graph->net.reverse = reverse;
}

static void release_bodies(gmi_graph *graph) {
    for (int32_t pose = 0; graph->bodies && pose < graph->net.poses; pose++)
        gmi_release(graph->scene->allocator, graph->bodies[pose].shape.items);
    gmi_release(graph->scene->allocator, graph->bodies);
    graph->bodies = NULL;
}

void gmi_graph_release(gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    release_bodies(graph);
    gmi_network_release(allocator, &graph->net);
    gmi_predicates_release(&graph->predicates);
    gmi_release(allocator, graph->plane_poses.items);
    gmi_release(allocator, graph->mask_predicates.items);
    gmi_release(allocator, graph->prices.items);
    gmi_release(allocator, graph->price_window.items);
    gmi_release(allocator, graph->departures.items);
}

void gmi_network_release(const gm_allocator *allocator, gmi_network *net) {
    gmi_release(allocator, net->edges.items);
    gmi_release(allocator, net->first_edge.items);
    gmi_release(allocator, net->arrivals.items);
}

/* Release the copy even if this fails. */
bool gmi_network_copy(const gm_allocator *allocator, gmi_network *copy, const gmi_network *net) {
    *copy = *net;
    copy->edges.items =
        gmi_duplicate(allocator, net->edges.items, net->edges.count, sizeof(gmi_edge));
    copy->first_edge.items =
        gmi_duplicate(allocator, net->first_edge.items, net->first_edge.count, sizeof(uint32_t));
    copy->arrivals.items =
        gmi_duplicate(allocator, net->arrivals.items, net->arrivals.count, sizeof(gmi_arc));
    return copy->edges.items && copy->first_edge.items && copy->arrivals.items;
}

gmi_features gmi_graph_features(const gmi_scene *scene, const gmi_scale *scale) {
    return (gmi_features){scale->priced ? scale->terrain_factor : 0,
                          scene->arrows,
                          scene->map->fence_count > 0,
                          scene->overlays[GMI_ALLIES].count > 0,
                          scene->overlays[GMI_STOPS].count > 0,
                          scale->priced};
}

bool gmi_features_equal(const gmi_features *a, const gmi_features *b) {
    return a->terrain_factor == b->terrain_factor && a->arrows == b->arrows &&
           a->fences == b->fences && a->allies == b->allies && a->stops == b->stops &&
           a->priced == b->priced;
}

static bool make_bodies(gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    graph->bodies = gmi_allocate_zeroed(allocator, (size_t)graph->net.poses, sizeof(gmi_body));
    for (int32_t index = 0; graph->bodies && index < graph->net.poses; index++) {
        const gm_pose *pose = gm_piece_pose(graph->net.piece, (size_t)index);
        gmi_body *body = &graph->bodies[index];
        if (!gmi_shape_of_cells(allocator, &body->shape, pose->cells, pose->cell_count)) {
            release_bodies(graph);
            break;
        }
        body->box = gmi_shape_box(&body->shape);
        for (size_t i = 0; i < pose->cell_count; i++)
            body->sum = (gm_cell){body->sum.x + pose->cells[i].x, body->sum.y + pose->cells[i].y};
    }
    return graph->bodies != NULL;
}

static bool lower_piece(gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    gmi_lowering job = {.graph = graph};
    for (int32_t pose = 0; pose < graph->net.poses; pose++) {
        const gmi_body *body = &graph->bodies[pose];
        gmi_pose_masks *masks = &graph->net.pose_masks[pose];
        graph->predicates.failed |= !GMI_PUSH(allocator, graph->plane_poses, pose);
        gmi_lower_pose(&job, pose);
        masks->fit = gmi_lower_mask(graph, body->fit);
        masks->end = gmi_lower_mask(graph, body->end);
        masks->leave = gmi_lower_mask(graph, body->leave);
    }
    for (int transient = 0; transient < 2; transient++) {
        graph->net.kept_planes = graph->net.planes;
        for (int32_t i = 0; (job.move = gm_piece_move(graph->net.piece, (size_t)i)); i++) {
            if (gmi_move_is_transient(graph, job.move) != transient) continue;
            graph->predicates.failed |=
                !gmi_shape_of_cells(allocator, &job.clear, job.move->clear, job.move->clear_count);
            gmi_lower_move(&job, i);
        }
    }
    gmi_release(allocator, job.clear.items);
    gmi_release(allocator, job.used.items);
    gmi_release(allocator, job.pairs.items);
    return !graph->predicates.failed;
}

/* A counting sort, which keeps the order of the moves within each plane. */
static bool sort_edges(const gm_allocator *allocator, gmi_network *net) {
    size_t count = net->edges.count;
    net->first_edge.count = (size_t)net->planes + 1;
    if (!GMI_RESERVE(allocator, net->first_edge, net->first_edge.count) ||
        !GMI_RESERVE(allocator, net->edges, 2 * count + 1))
        return false;
    uint32_t *first = net->first_edge.items;
    gmi_edge *edges = net->edges.items;
    const gmi_edge *unsorted = memcpy(edges + count, edges, count * sizeof *edges);
    memset(first, 0, net->first_edge.count * sizeof *first);
    for (size_t i = 0; i < count; i++) first[unsorted[i].to]++;
    for (int32_t plane = 0; plane < net->planes; plane++) first[plane + 1] += first[plane];
    for (size_t i = count; i--;) edges[--first[unsorted[i].to]] = unsorted[i];
    return true;
}

static int compare_arcs(const gmi_arc *a, const gmi_arc *b, bool by_end) {
    int ends = GMI_COMPARE(gmi_cell_order(a->to), gmi_cell_order(b->to));
    int beginnings = GMI_COMPARE(gmi_cell_order(a->from), gmi_cell_order(b->from));
    int order = by_end ? 2 * ends + beginnings : 2 * beginnings + ends;
    if (order) return order;
    return a->units != b->units ? GMI_COMPARE(a->units, b->units) : a->is_root - b->is_root;
}

static int compare_arrivals(const void *a, const void *b) {
    return compare_arcs(a, b, true);
}

static int compare_departures(const void *a, const void *b) {
    return compare_arcs(a, b, false);
}

size_t gmi_arcs_from(const gmi_arc *arcs, size_t count, bool by_end, gm_cell cell) {
    size_t first = 0;
    while (first < count) {
        size_t middle = first + (count - first) / 2;
        if (gmi_cell_order(by_end ? arcs[middle].to : arcs[middle].from) < gmi_cell_order(cell))
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

static bool lower_links(gmi_graph *graph) {
    const gm_map *map = graph->scene->map;
    gmi_network *net = &graph->net;
    size_t count = map->links.count;
    if (!GMI_RESERVE(graph->scene->allocator, net->arrivals, count) ||
        !GMI_RESERVE(graph->scene->allocator, graph->departures, count))
        return false;
    net->arrivals.count = graph->departures.count = count;
    if (!count) return true;
    for (size_t i = 0; i < count; i++) {
        gm_link link = map->links.items[i];
        gmi_arc arc = {net->reverse ? link.to : link.from, net->reverse ? link.from : link.to,
                       gmi_scale_units(&net->scale, link.cost, true),
                       gmi_scale_is_root(&net->scale, link.cost)};
        net->arrivals.items[i] = graph->departures.items[i] = arc;
        net->has_free_moves |= arc.units == 0;
        if (arc.units > graph->heaviest) graph->heaviest = arc.units;
    }
    qsort(net->arrivals.items, count, sizeof(gmi_arc), compare_arrivals);
    qsort(graph->departures.items, count, sizeof(gmi_arc), compare_departures);
    return true;
}

bool gmi_graph_lower(gmi_graph *graph, const gmi_scale *scale) {
    const gm_allocator *allocator = graph->scene->allocator;
    gmi_network *net = &graph->net;
    graph->features = gmi_graph_features(graph->scene, scale);
    graph->plane_poses.count = graph->mask_predicates.count = graph->prices.count = 0;
    graph->reach = 0;
    graph->heaviest = 0;
    gmi_predicates_clear(&graph->predicates);
    net->scale = *scale;
    net->planes = net->poses;
    net->edges.count = 0;
    net->mask_count = net->price_count = 0;
    net->wide_prices = net->has_free_moves = false;

    if (!(graph->bodies || make_bodies(graph)) || !lower_piece(graph) ||
        !sort_edges(allocator, net) || !lower_links(graph))
        return false;

    return !net->price_count ||
           GMI_RESERVE(allocator, graph->price_window, gmi_graph_price_window(graph));
}
