/* successors.c: follows the edges from one state, through hidden planes, to where it rests next. */
#include "search/successors.h"

#include <assert.h>

typedef struct successor_walk {
    gmi_successors *found;
    gmi_cache *cache;
    gmi_lowered *lowered;
    gmi_layer layer; /* whose context was last looked up */
    int32_t context;
    bool failed;
} successor_walk;

void gmi_successors_release(gmi_successors *found, const gm_allocator *allocator) {
    gmi_release(allocator, found->list.items);
    gmi_release(allocator, found->hidden.items);
    gmi_table_release(allocator, &found->seen);
}

/* The tile with a node's masks if one of them holds there, else NULL. */
static const gmi_tile *tile_allowing(successor_walk *job, gmi_node node, int32_t mask) {
    gmi_lowered *lowered = job->lowered;
    const gmi_tile *tile = NULL;
    if (!gmi_map_has(job->cache->scene.map, node.x, node.y)) return NULL;
    if (!lowered->graph.net.layered) {
        tile = gmi_cache_tile(lowered, job->cache->kernels, node.x >> 4, node.y >> 4);
    } else {
        if (job->context == GMI_NONE || job->layer != node.layer)
            job->context = gmi_context_of(&lowered->contexts, &lowered->graph, node.layer);
        job->layer = node.layer;
        if (job->context != GMI_NONE)
            tile = gmi_context_tile(&lowered->contexts.list.items[job->context], &lowered->graph,
                                    job->cache->kernels, node.x >> 4, node.y >> 4);
    }
    job->failed |= !tile;
    return tile && gmi_tile_allows(tile, mask, node.x, node.y) ? tile : NULL;
}

static void note_arrival(successor_walk *job, gmi_successor next) {
    const gmi_scene *scene = &job->cache->scene;
    const gmi_network *net = &job->lowered->graph.net;
    gmi_node *node = &next.node;
    size_t outbox = (size_t)(node->plane - net->poses);
    if (outbox < net->outboxes.count) {
        node->plane = net->outboxes.items[outbox].pose;
        if (!gmi_scene_shift(scene, net->outboxes.items[outbox].shift, &node->layer) ||
            !gmi_scene_touch(scene, (gm_place){node->x, node->y, node->plane}, &node->layer) ||
            !tile_allowing(job, *node, net->pose_masks[node->plane].fit))
            return;
    }
    if (node->plane < net->poses) {
        job->failed |= !GMI_PUSH(scene->allocator, job->found->list, next);
        return;
    }
    /* The chain of a limited ride has several ways to one length. */
    uint64_t key = (uint64_t)node->plane << 40 | (uint64_t)node->y << 20 | (uint64_t)node->x;
    uint32_t *seen = gmi_table_at(scene->allocator, &job->found->seen, key);
    job->failed |= !seen || (!*seen && !GMI_PUSH(scene->allocator, job->found->hidden, next));
    if (seen) *seen = 1;
}

static void expand_edges(successor_walk *job, gmi_successor from) {
    const gmi_network *net = &job->lowered->graph.net;
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        if (edge->from != from.node.plane) continue;
        gmi_node node = {from.node.x + edge->dx, from.node.y + edge->dy, edge->to, from.node.layer};
        const gmi_tile *tile = tile_allowing(job, node, edge->mask);
        if (tile)
            note_arrival(job, (gmi_successor){
                                  node, edge->move, edge->is_root,
                                  from.units + gmi_tile_weight(tile, net, edge, node.x, node.y)});
    }
}

static void expand_arcs(successor_walk *job, gmi_node state) {
    const gmi_graph *graph = &job->lowered->graph;
    const gmi_pose_masks *masks =
        &graph->net.pose_masks[gmi_resting_planes(&graph->net) - graph->net.poses + state.plane];
    const gmi_arc *arcs = graph->departures.items;
    size_t count = graph->departures.count;
    for (size_t i = gmi_arcs_from(arcs, count, false, (gm_cell){state.x, state.y});
         i < count && arcs[i].from.x == state.x && arcs[i].from.y == state.y; i++) {
        gmi_node node = {arcs[i].to.x, arcs[i].to.y, graph->net.pose_masks[state.plane].link_plane,
                         state.layer};
        if (gmi_arc_leads(arcs[i].from_z, arcs[i].to_z, &node.layer) &&
            tile_allowing(job, state, masks->leave) && tile_allowing(job, node, masks->enter))
            note_arrival(job, (gmi_successor){node, GM_LINK, arcs[i].is_root, arcs[i].units});
    }
}

bool gmi_list_successors(gmi_successors *found, gmi_cache *cache, gmi_node state, bool reverse) {
    successor_walk job = {found, cache, gmi_cache_lower(cache, reverse), 0, GMI_NONE, false};
    if (!job.lowered) return false;
    assert(!reverse || !job.lowered->graph.net.layered);
    found->list.count = found->hidden.count = 0;
    gmi_table_empty(&found->seen);
    gmi_successor from = {.node = state};
    from.node.plane +=
        job.lowered->graph.net.seed_planes; /* whose edges spare it if it is a seed */
    expand_edges(&job, from);
    for (size_t i = 0; i < found->hidden.count && !job.failed; i++)
        expand_edges(&job, found->hidden.items[i]);
    expand_arcs(&job, state);
    return !job.failed;
}
