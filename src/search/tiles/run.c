/* run.c: the loop of the search of tiles. */
#include "search/tiles/queue.h"

/* Lets a tile keep one of the spares. */
GMI_INLINE bool adopt_tile(gmi_tiles *tiles, gmi_tile *tile, int spare) {
    if (!gmi_labels_attach(tiles->labels, tile, tiles->spares[spare])) return false;
    tiles->spares[spare] = gmi_labels_take(tiles->labels);
    return tiles->spares[spare] != NULL;
}

bool gmi_tiles_offer(gmi_tiles *tiles, gmi_tile *tile, gmi_node node, double units, double left) {
    gmi_lane lane = tiles->labels->lane;
    if (units >= gmi_tile_label(tile, lane, node)) return true;
    if (!GMI_RESERVE(tiles->allocator, tiles->waiting, tiles->waiting.count + 1)) return false;
    gmi_set_label(tile, lane, gmi_node_lane(node), units);
    tile->pending |= tiles->compiled.program.planes[node.plane].readers;
    gmi_queue_tile(tiles, tile, gmi_key_of(lane, units + left));
    return true;
}

static void tighten_bound(gmi_tiles *tiles) {
    double worst = 0;
    for (size_t i = 0; i < tiles->bests.count; i++)
        if (tiles->bests.items[i].fits && tiles->bests.items[i].units > worst)
            worst = tiles->bests.items[i].units;
    gmi_lane lane = tiles->labels->lane;
    tiles->last_key = gmi_key_of(lane, worst);
    if (lane != GMI_LANE_DOUBLE && !tiles->task.keeps_ties && worst > 0) tiles->last_key--;
}

static void read_goals(gmi_tiles *tiles, const gmi_tile *tile) {
    const gmi_labels *labels = tiles->labels;
    bool improved = false;
    for (const gmi_mark *mark = gmi_labels_mark(labels, tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next)) {
        for (int row = 0; mark->goal != GMI_SEED && row < GMI_SIDE; row++) {
            gmi_best *best = &tiles->bests.items[mark->goal];
            for (uint32_t bits = gmi_mark_row(labels, tile, mark, row); bits; bits &= bits - 1) {
                gmi_node node = {tile->x * GMI_SIDE + gmi_lowest_bit(bits),
                                 tile->y * GMI_SIDE + row, mark->pose,
                                 gmi_tile_layer(labels, tile)};
                double units = gmi_tile_label(tile, labels->lane, node);
                if (units > labels->limit) continue;
                units += gmi_mark_extra(labels, mark, node.x, node.y);
                if (units > tiles->limit || units >= best->units) continue;
                tiles->unmet -= best->units == INFINITY;
                *best = (gmi_best){units, node, true};
                improved = true;
            }
        }
    }
    if (improved && !tiles->unmet && !tiles->task.keeps_going) tighten_bound(tiles);
}

static bool follow_arc(gmi_tiles *tiles, const gmi_tile *tile, const gmi_arc *arc) {
    const gmi_labels *labels = tiles->labels;
    gmi_layer layer = gmi_tile_layer(labels, tile);
    if (!gmi_arc_leads(arc->from_z, arc->to_z, &layer)) return true;
    for (int32_t i = 0; i < gmi_resting_planes(labels->net); i++) {
        const gmi_pose_masks *masks = &labels->net->pose_masks[i];
        int32_t pose = gmi_plane_unseeded(labels->net, masks->plane);
        gmi_node from = {arc->from.x, arc->from.y,
                         labels->net->reverse ? masks->link_plane : masks->plane, 0};
        gmi_node to = {arc->to.x, arc->to.y, labels->net->reverse ? pose : masks->link_plane,
                       layer};
        double units = gmi_tile_label(tile, labels->lane, from) + arc->units;
        if (units > labels->limit || !gmi_tile_allows(tile, masks->leave, from.x, from.y)) continue;
        gmi_tile *far = gmi_labels_touch(tiles->labels, to.x, to.y, layer);
        if (!far) return false;
        if (gmi_tile_allows(far, masks->enter, to.x, to.y) &&
            !gmi_tiles_offer(tiles, far, to, units, 0))
            return false;
    }
    return true;
}

static bool follow_arcs(gmi_tiles *tiles, const gmi_tile *tile) {
    const gmi_arc *arcs = tiles->lowered->graph.departures.items;
    size_t count = tiles->lowered->graph.departures.count;
    size_t i = gmi_arcs_from(arcs, count, false, (gm_cell){tile->x * GMI_SIDE, tile->y * GMI_SIDE});
    for (; i < count && arcs[i].from.x >> 4 == tile->x && arcs[i].from.y >> 4 == tile->y; i++)
        if (!follow_arc(tiles, tile, &arcs[i])) return false;
    return true;
}

GMI_INLINE bool find_neighbours(gmi_tiles *tiles, const gmi_tile *tile, const gmi_exit *exits,
                                int32_t count, gmi_neighbour *restrict neighbours) {
    const gmi_network *net = tiles->labels->net;
    const gm_cell size = {net->width, net->height};
    const gm_cell at = {tile->x, tile->y};
    const uint32_t stamp = tiles->labels->stamp;
    gmi_block *const *blocks = tiles->lowered->tiles.blocks;
    const int32_t stride = tiles->lowered->tiles.area.width;
    for (int32_t i = 0; i < count; i++) {
        int32_t x = at.x + exits[i].dx;
        int32_t y = at.y + exits[i].dy;
        gmi_tile *next = &tiles->beyond;
        if (GMI_LIKELY((uint32_t)(x * GMI_SIDE) < (uint32_t)size.x &&
                       (uint32_t)(y * GMI_SIDE) < (uint32_t)size.y)) {
            gmi_block *block = gmi_blocks_near(blocks, stride, x >> 2, y >> 2);
            next = GMI_LIKELY(block) ? gmi_block_tile(block, x, y)
                                     : gmi_cache_tile(tiles->lowered, tiles->labels->kernels, x, y);
            if (!next) return false;
        }
        /* Whether it has labels is unpredictable, so this must not branch. */
        void *const *choices[2] = {&tiles->spares[i], &next->labels};
        neighbours[i].tile = next;
        neighbours[i].labels = *choices[next->stamp == stamp];
    }
    return true;
}

GMI_INLINE bool wake_neighbours(gmi_tiles *tiles, const gmi_neighbour *neighbours, uint32_t woken) {
    if (!GMI_RESERVE(tiles->allocator, tiles->waiting, tiles->waiting.count + GMI_EXITS_AT_ONCE))
        return false;
    for (; woken; woken &= woken - 1) {
        int index = gmi_lowest_bit(woken);
        gmi_tile *tile = neighbours[index].tile;
        if (tile->stamp != tiles->labels->stamp && !adopt_tile(tiles, tile, index)) return false;
        tile->pending |= neighbours[index].wakes;
        uint64_t key = neighbours[index].key;
        gmi_queue_tile(tiles, tile,
                       key - (key < tiles->heuristic.savings ? key : tiles->heuristic.savings));
    }
    return true;
}

GMI_INLINE bool visit_whole(gmi_tiles *tiles, gmi_tile *tile) {
    const gmi_program *program = &tiles->compiled.program;
    gmi_neighbour neighbours[GMI_EXITS_AT_ONCE];
    return find_neighbours(tiles, tile, program->exits, program->exit_count, neighbours) &&
           wake_neighbours(
               tiles, neighbours,
               tiles->visit(&tiles->scratches[GMI_LANE_16], tile, neighbours, &tiles->heuristic));
}

/* A long search outgrows the caches. What an exit will read can arrive while the tile settles. */
GMI_INLINE void fetch_exit(const gmi_tiles *tiles, const gmi_exit *exit,
                           const gmi_neighbour *next) {
    const gmi_heuristic *heuristic = &tiles->heuristic;
    size_t lane_bytes = gmi_lane_bytes(tiles->labels->lane);
    if (exit->dx && exit->dy) return; /* seldom woken */
    for (const gmi_exit_edge *edge = exit->exit_rows->exit_edges;
         edge < exit->exit_rows_end[-1].exit_edges_end; edge++)
        GMI_PREFETCH(next->tile->masks + edge->weight.mask);
    for (const gmi_exit_row *row = exit->exit_rows; row < exit->exit_rows_end; row++)
        GMI_PREFETCH((const char *)next->labels + (size_t)row->target * lane_bytes);
    for (int32_t i = 0; i < heuristic->landmark_count; i++) {
        const uint16_t *potentials = gmi_potentials(&heuristic->landmarks[i], next->tile);
        for (const gmi_exit_row *row = exit->exit_rows; row < exit->exit_rows_end; row++)
            GMI_PREFETCH(potentials + row->target);
    }
}

GMI_INLINE bool visit_by_program(gmi_tiles *tiles, gmi_tile *tile) {
    const gmi_scratch *scratch = &tiles->scratches[tiles->labels->lane];
    const gmi_program *program = scratch->program;
    int32_t first = 0;
    do {
        const gmi_exit *exits = program->exits + first;
        int32_t count = gmi_min(program->exit_count - first, GMI_EXITS_AT_ONCE);
        gmi_neighbour neighbours[GMI_EXITS_AT_ONCE];
        if (!find_neighbours(tiles, tile, exits, count, neighbours)) return false;
        for (int i = 0; !first && i < count; i++) fetch_exit(tiles, &exits[i], &neighbours[i]);
        if (!first) tiles->kernel->settle(scratch, tile);
        uint32_t woken = tiles->kernel->push(scratch, exits, count, neighbours, &tiles->heuristic);
        if (!wake_neighbours(tiles, neighbours, woken)) return false;
    } while ((first += GMI_EXITS_AT_ONCE) < program->exit_count);
    return true;
}

GMI_INLINE bool visit_tile(gmi_tiles *tiles, gmi_tile *tile) {
    if (tiles->prunes && gmi_tile_is_dominated(tiles, tile)) return true;
    if (tiles->heuristic.target_count > 1) {
        int32_t reach = tiles->longest_edge;
        gmi_heuristic_focus(&tiles->heuristic, &tiles->pace,
                            (gm_rect){tile->x * GMI_SIDE - reach, tile->y * GMI_SIDE - reach,
                                      GMI_SIDE + 2 * reach, GMI_SIDE + 2 * reach});
    }
    bool pushed = tiles->labels->net->layered ? gmi_visit_layered(tiles, tile)
                  : tiles->visit              ? visit_whole(tiles, tile)
                                              : visit_by_program(tiles, tile);
    return pushed && (!tiles->lowered->graph.departures.count || follow_arcs(tiles, tile));
}

bool gmi_tiles_outgrew_lanes(const gmi_tiles *tiles) {
    double unreached = gmi_lane_unreached(tiles->labels->lane);
    if (tiles->labels->lane == GMI_LANE_DOUBLE || (double)tiles->last_key < unreached) return false;
    return tiles->waiting.count ||
           tiles->labels->highest + tiles->lowered->graph.heaviest >= unreached;
}

gm_status gmi_tiles_run(gmi_tiles *tiles, gmi_budget *budget) {
    gmi_heap *waiting = &tiles->waiting;
    uint64_t too_wide = gmi_key_of(tiles->labels->lane, gmi_lane_unreached(tiles->labels->lane));
    while (waiting->count) {
        uint64_t key = waiting->items[0] >> GMI_KEY_SHIFT;
        gmi_tile *tile = gmi_first_waiting(tiles);
        if (tile->key != key) {
            gmi_heap_pop(waiting);
            continue;
        }
        if (key > tiles->last_key || key >= too_wide) break;
        gm_status status = gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        gmi_heap_pop(waiting);
        tiles->visits++;
        tile->key = GMI_NO_KEY;
        if (!visit_tile(tiles, tile)) return GM_NO_MEMORY;
        if (tile->first_mark) read_goals(tiles, tile);
    }
    bool may_have_outgrown = tiles->labels->lane != GMI_LANE_DOUBLE && tiles->last_key >= too_wide;
    return may_have_outgrown && !waiting->count ? gmi_labels_find_highest(tiles->labels, budget)
                                                : GM_OK;
}
