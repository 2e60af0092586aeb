/* graph.c: lowers a whole scene, and keeps the result in order. */
#include "graph/lower.h"
#include "graph/windows.h"

#include <stdlib.h>

void gmi_graph_init(gmi_graph *graph, const gmi_scene *scene, bool reverse) {
    *graph = (gmi_graph){.scene = scene, .predicates.allocator = scene->allocator};
    graph->net.piece = scene->piece;
    graph->net.width = scene->map->width;
    graph->net.height = scene->map->height;
    graph->net.poses = scene->poses;
    graph->net.reverse = reverse;
    graph->net.layered = gmi_scene_is_layered(scene);
    graph->net.has_rules = graph->net.layered || scene->book.has_rules;
    graph->net.counters = scene->book.counters;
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
    gmi_release(allocator, graph->window.items);
    gmi_release(allocator, graph->departures.items);
}

void gmi_network_release(const gm_allocator *allocator, gmi_network *net) {
    gmi_release(allocator, net->edges.items);
    gmi_release(allocator, net->first_edge.items);
    gmi_release(allocator, net->arrivals.items);
    gmi_release(allocator, net->outboxes.items);
    gmi_release(allocator, net->pose_masks);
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
    copy->outboxes.items =
        gmi_duplicate(allocator, net->outboxes.items, net->outboxes.count, sizeof(gmi_outbox));
    copy->pose_masks = gmi_duplicate(allocator, net->pose_masks, (size_t)gmi_resting_planes(net),
                                     sizeof(gmi_pose_masks));
    return copy->outboxes.items && copy->pose_masks && copy->edges.items &&
           copy->first_edge.items && copy->arrivals.items;
}

gmi_features gmi_graph_features(const gmi_scene *scene, const gmi_scale *scale) {
    return (gmi_features){scale->priced ? scale->terrain_factor : 0,
                          scene->terrain.arrows,
                          scene->map->fence_count > 0,
                          gmi_scene_has_overlay(scene, GMI_ALLIES),
                          gmi_scene_has_overlay(scene, GMI_STOPS),
                          scale->priced,
                          scene->map->heights != NULL,
                          gmi_scene_has_overlay(scene, GMI_STOPS) && scene->unstopped.are_goals &&
                              gmi_places_have_costs(&scene->unstopped),
                          scene->units.chains != NULL};
}

bool gmi_features_equal(const gmi_features *a, const gmi_features *b) {
    return a->terrain_factor == b->terrain_factor && a->arrows == b->arrows &&
           a->fences == b->fences && a->allies == b->allies && a->stops == b->stops &&
           a->priced == b->priced && a->heights == b->heights && a->seed_planes == b->seed_planes &&
           a->units == b->units;
}

static bool make_bodies(gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    if (!graph->net.pose_masks)
        graph->net.pose_masks =
            gmi_allocate(allocator, 2 * (size_t)graph->net.poses, sizeof(gmi_pose_masks));
    if (!graph->net.pose_masks) return false;
    graph->bodies = gmi_allocate_zeroed(allocator, (size_t)graph->net.poses, sizeof(gmi_body));
    for (int32_t index = 0; graph->bodies && index < graph->net.poses; index++) {
        const gm_pose *pose = gm_piece_pose(graph->net.piece, (size_t)index);
        gmi_body *body = &graph->bodies[index];
        if (!gmi_shape_of_cells(allocator, &body->shape, pose->cells, pose->cell_count)) {
            release_bodies(graph);
            break;
        }
        body->box = gmi_shape_box(&body->shape);
        for (size_t i = 0; i < graph->scene->book.touch_sets.count; i++)
            body->touches |= gmi_touch_is_for(gm_piece_touch(graph->net.piece, i), index);
        for (size_t i = 0; i < pose->cell_count; i++)
            body->sum = (gm_cell){body->sum.x + pose->cells[i].x, body->sum.y + pose->cells[i].y};
    }
    return graph->bodies != NULL;
}

static void add_outbox(gmi_lowering *job, int32_t pose, int32_t shift) {
    gmi_graph *graph = job->graph;
    if (gmi_outbox_plane(&graph->net, pose, shift) != GMI_NONE) return;
    gmi_draft draft = gmi_predicates_open(job->predicates);
    gmi_require_term(
        job->predicates,
        (gmi_term){GMI_TERM_HOLDS, graph->bodies[pose].untouched, shift, 1, {0, 0}, {0, 0}});
    gmi_outbox outbox = {pose, shift,
                         gmi_lower_mask(graph, gmi_predicates_close(job->predicates, draft))};
    job->predicates->failed |= !GMI_PUSH(job->predicates->allocator, graph->net.outboxes, outbox) ||
                               !GMI_PUSH(job->predicates->allocator, graph->plane_poses, pose);
    graph->net.planes++;
}

static void add_outboxes(gmi_lowering *job) {
    const gmi_graph *graph = job->graph;
    for (int32_t pose = 0; pose < graph->net.poses; pose++)
        if (graph->bodies[pose].touches) add_outbox(job, pose, 0);
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(graph->net.piece, i)); i++)
        if (graph->scene->book.moves[i].shift)
            add_outbox(job, move->to, graph->scene->book.moves[i].shift);
}

static int32_t mask_of_both(gmi_lowering *job, int32_t first, int32_t second) {
    if (first == GMI_NONE || second == GMI_NONE)
        return gmi_lower_mask(job->graph, gmi_max(first, second));
    gmi_draft draft = gmi_predicates_open(job->predicates);
    gmi_require_holds(job->predicates, first, (gm_cell){0, 0});
    gmi_require_holds(job->predicates, second, (gm_cell){0, 0});
    return gmi_lower_mask(job->graph, gmi_predicates_close(job->predicates, draft));
}

/* A link needs the piece to fit at both ends, and no forced move where it begins. In reverse, the
 * way out of an outbox has seen to the stops. */
static void lower_pose_masks(gmi_lowering *job, int32_t index) {
    gmi_graph *graph = job->graph;
    const gmi_network *net = &graph->net;
    int32_t pose = index % net->poses;
    gmi_body *body = &graph->bodies[pose];
    gmi_pose_masks *masks = &net->pose_masks[index];
    int32_t unstopped = index == pose ? body->unstopped : body->spared;
    if (index == pose) body->unforced = gmi_lower_unforced(job, pose);
    masks->plane = index == pose ? pose : net->seed_planes + pose;
    masks->fit = masks->enter = gmi_lower_mask(graph, body->fit);
    masks->end = gmi_lower_mask(graph, body->end);
    masks->unstopped = gmi_lower_mask(graph, unstopped);
    masks->link_plane = body->touches  ? gmi_outbox_plane(net, pose, 0)
                        : net->reverse ? masks->plane
                                       : pose;
    if (net->reverse) {
        masks->leave = body->touches ? masks->fit : masks->unstopped;
        masks->enter = mask_of_both(job, body->fit, body->unforced);
    } else {
        masks->leave = mask_of_both(job, unstopped, body->unforced);
    }
}

static bool lower_piece(gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    gmi_lowering job = {.graph = graph, .predicates = &graph->predicates};
    int32_t moves = (int32_t)gm_piece_move_count(graph->net.piece);
    for (int32_t pose = 0; pose < graph->net.poses; pose++) {
        graph->predicates.failed |= !GMI_PUSH(allocator, graph->plane_poses, pose);
        gmi_lower_pose(&job, pose);
    }
    if (graph->net.layered) add_outboxes(&job);
    graph->net.seed_planes =
        graph->features.seed_planes && graph->net.reverse ? graph->net.planes : 0;
    for (int32_t pose = 0; graph->net.seed_planes && pose < graph->net.poses;
         pose++, graph->net.planes++)
        graph->predicates.failed |= !GMI_PUSH(allocator, graph->plane_poses, pose);
    for (int32_t i = 0; i < gmi_resting_planes(&graph->net); i++) lower_pose_masks(&job, i);
    for (int transient = 0; transient < 2; transient++) {
        graph->net.kept_planes = graph->net.planes;
        for (int32_t i = 0; i < moves; i++) {
            if (gmi_move_is_transient(graph, i) != transient) continue;
            gmi_take_move(&job, i);
            gmi_lower_move(&job);
        }
    }
    gmi_release(allocator, job.clear.items);
    gmi_release(allocator, job.passed.items);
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

int32_t gmi_longest_edge(const gmi_network *net) {
    int32_t longest = 0;
    for (size_t i = 0; i < net->edges.count; i++)
        longest =
            gmi_max(longest, gmi_max(abs(net->edges.items[i].dx), abs(net->edges.items[i].dy)));
    return longest;
}

static int32_t widest_reach(const gmi_graph *graph) {
    int32_t reach = 0;
    for (int32_t pose = 0; pose < graph->net.poses; pose++)
        reach = gmi_max(reach, graph->predicates.list.items[graph->bodies[pose].fit].reach);
    return reach + (graph->features.heights ? gmi_longest_edge(&graph->net) : 0);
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
    net->edges.count = net->outboxes.count = 0;
    graph->priced_box = (gm_rect){0, 0, 1, 1};
    graph->has_slopes = graph->reads_values = false;
    net->mask_count = net->price_count = 0;
    net->short_prices = net->wide_prices = net->has_free_moves = false;

    if (!(graph->bodies || make_bodies(graph)) || !lower_piece(graph) ||
        !sort_edges(allocator, net) || !gmi_lower_links(graph))
        return false;

    /* Heights and touches are read under footprints that no check need outline. */
    if (net->has_rules) graph->reach += widest_reach(graph);
    bool needs_window = net->price_count || (net->has_rules && graph->features.heights);
    return !needs_window || GMI_RESERVE(allocator, graph->window, gmi_window_size(graph));
}
