/* layered.c: a visit to a tile of a layered graph.
 *
 * It settles and pushes as any other, within its layer. Then labels cross between layers: forward
 * from each outbox to its pose in the next layer, and in reverse from each pose to the outboxes
 * that lead to it. */
#include "search/tiles/queue.h"

/* ---- Pushing ---- */

/* Gives a push's results to a layer's tile. If there was none, the labels were the spare's. */
GMI_INLINE bool wake_in_layer(gmi_tiles *tiles, gmi_tile *tile, int32_t layer, gm_cell at,
                              int spare, const gmi_neighbour *pushed) {
    gmi_labels *labels = tiles->labels;
    if (!tile) {
        const gmi_tile *ground = gmi_layered_ground(labels, layer, at.x, at.y);
        tile = ground ? gmi_layered_make(labels, layer, ground, tiles->spares[spare]) : NULL;
        tiles->spares[spare] = tile ? gmi_labels_take(labels) : NULL;
        if (!tiles->spares[spare]) return false;
    }
    if (!GMI_RESERVE(tiles->allocator, tiles->waiting, tiles->waiting.count + 1)) return false;
    tile->pending |= pushed->wakes;
    gmi_queue_tile(tiles, tile, pushed->key);
    return true;
}

/* Where a tile's exit leads, if that has labels yet. The outboxes count on from the last exit. */
GMI_INLINE gmi_tile *tile_beyond(const gmi_labels *labels, gmi_tile *tile, int32_t exit,
                                 int32_t layer, gm_cell at) {
    gmi_tile **known = ((gmi_layered_tile *)tile)->known;
    if (exit >= GMI_KNOWN_NEIGHBOURS) return gmi_layered_find(labels, layer, at.x, at.y);
    if (!known[exit]) known[exit] = gmi_layered_find(labels, layer, at.x, at.y);
    return known[exit];
}

/* Pushes through some of the exits, and settles the tile before the first. */
static bool push_within_layer(gmi_tiles *tiles, gmi_tile *tile, int32_t first) {
    const gmi_labels *labels = tiles->labels;
    const gmi_scratch *scratch = &tiles->scratches[labels->lane];
    const gmi_exit *exits = scratch->program->exits + first;
    int32_t count = gmi_min(scratch->program->exit_count - first, GMI_EXITS_AT_ONCE);
    int32_t layer = gmi_layer_number(tile);
    gmi_neighbour neighbours[GMI_EXITS_AT_ONCE];
    gmi_tile *found[GMI_EXITS_AT_ONCE];
    for (int i = 0; i < count; i++) {
        gm_cell at = {tile->x + exits[i].dx, tile->y + exits[i].dy};
        bool on_map = (uint32_t)(at.x * GMI_SIDE) < (uint32_t)labels->net->width &&
                      (uint32_t)(at.y * GMI_SIDE) < (uint32_t)labels->net->height;
        found[i] = on_map ? tile_beyond(labels, tile, first + i, layer, at) : NULL;
        neighbours[i].labels = found[i] ? found[i]->labels : tiles->spares[i];
        neighbours[i].tile = found[i] ? found[i]
                             : on_map ? (gmi_tile *)gmi_layered_ground(labels, layer, at.x, at.y)
                                      : &tiles->beyond;
        if (!neighbours[i].tile) return false;
        if (tiles->visit) continue; /* which fetches for itself */
        /* Layers outgrow the caches, and these can arrive while the tile settles. */
        const char *rows = neighbours[i].labels;
        GMI_PREFETCH(rows + ((size_t)exits[i].exit_rows->target << (labels->lane + 1)));
        GMI_PREFETCH(rows + ((size_t)exits[i].exit_rows_end[-1].target << (labels->lane + 1)));
    }
    if (!first && !tiles->visit) tiles->kernel->settle(scratch, tile);
    uint32_t woken =
        tiles->visit ? tiles->visit(scratch, tile, neighbours, &tiles->heuristic)
                     : tiles->kernel->push(scratch, exits, count, neighbours, &tiles->heuristic);
    for (; woken; woken &= woken - 1) {
        int i = gmi_lowest_bit(woken);
        gm_cell at = {tile->x + exits[i].dx, tile->y + exits[i].dy};
        if (!wake_in_layer(tiles, found[i], layer, at, i, &neighbours[i])) return false;
    }
    return true;
}

/* ---- Crossing ---- */

/* The kernel reads the mask from this tile, and lowers the labels of the next layer's. */
static bool push_untouched(gmi_tiles *tiles, gmi_tile *tile, int32_t outbox, int32_t next_layer) {
    gmi_tile *next = tile_beyond(tiles->labels, tile, tiles->compiled.program.exit_count + outbox,
                                 next_layer, (gm_cell){tile->x, tile->y});
    gmi_neighbour pushed = {.tile = tile, .labels = next ? next->labels : tiles->spares[0]};
    return !tiles->kernel->push(&tiles->scratches[tiles->labels->lane],
                                &tiles->compiled.outbox_exits[outbox], 1, &pushed,
                                &tiles->heuristic) ||
           wake_in_layer(tiles, next, next_layer, (gm_cell){tile->x, tile->y}, 0, &pushed);
}

/* Read-back cannot ask the map what a node touched, since a field outlives it. */
static bool note_touch(gmi_labels *labels, const gmi_tile *tile, gmi_node node,
                       int32_t next_layer) {
    uint32_t *noted =
        gmi_table_at(labels->grid->allocator, &labels->touches, gmi_node_key(tile, node));
    if (noted) *noted = (uint32_t)next_layer + 1;
    return noted != NULL;
}

/* `node` is in an outbox, and its layer is the one after the shift. */
static bool cross_by_touch(gmi_tiles *tiles, const gmi_tile *tile, gmi_node node, double units) {
    gmi_labels *labels = tiles->labels;
    int32_t outbox = node.plane - labels->net->poses;
    gmi_node landing = {node.x, node.y, labels->net->outboxes.items[outbox].pose, node.layer};
    int32_t layer = (int32_t)gmi_table_find(&labels->touches, gmi_node_key(tile, node)) - 1;
    if (layer == GMI_NONE) {
        gm_place at = {node.x, node.y, landing.plane};
        if (!gmi_scene_touch(&tiles->space->cache.scene, at, &landing.layer)) return true;
        layer = gmi_layers_add(&labels->layers, tiles->lowered, landing.layer);
        if (layer == GMI_NONE || !note_touch(labels, tile, node, layer) ||
            !gmi_layers_link(&labels->layers, tiles->allocator, gmi_layer_number(tile), outbox,
                             layer))
            return false;
    }
    gmi_tile *next = gmi_layered_touch(labels, layer, tile->x, tile->y);
    if (!next) return false;
    if (units >= gmi_tile_label(next, labels->lane, landing) ||
        !gmi_tile_allows(next, labels->net->pose_masks[landing.plane].fit, node.x, node.y))
        return true;
    return gmi_tiles_offer(
        tiles, next, landing, units,
        gmi_heuristic_at(&tiles->heuristic, &tiles->pace, node.x, node.y, landing.plane));
}

static const uint16_t *mask_rows(const gmi_tile *tile, int32_t mask) {
    return tile->masks + mask * GMI_MASK_WORDS;
}

static bool cross_touched(gmi_tiles *tiles, const gmi_tile *tile, int32_t outbox,
                          gmi_layer shifted) {
    const gmi_labels *labels = tiles->labels;
    const uint16_t *untouched = mask_rows(tile, labels->net->outboxes.items[outbox].untouched);
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = untouched[row] ^ 0xFFFFU; bits; bits &= bits - 1) {
            gmi_node node = {tile->x * GMI_SIDE + gmi_lowest_bit(bits), tile->y * GMI_SIDE + row,
                             labels->net->poses + outbox, shifted};
            double units = gmi_tile_label(tile, labels->lane, node);
            if (units <= labels->limit && !cross_by_touch(tiles, tile, node, units)) return false;
        }
    }
    return true;
}

static bool cross_forward(gmi_tiles *tiles, gmi_tile *tile) {
    gmi_labels *labels = tiles->labels;
    const gmi_graph *graph = &tiles->lowered->graph;
    for (int32_t i = 0; i < (int32_t)graph->net.outboxes.count; i++) {
        const gmi_outbox *outbox = &graph->net.outboxes.items[i];
        int32_t next = gmi_layer_number(tile);
        /* Without a shift, only a link puts a label in an outbox where nothing is touched. */
        if (outbox->shift || graph->departures.count) {
            next = gmi_layers_shift(&labels->layers, tiles->lowered, next, i);
            if (next == GMI_SHIFT_REFUSED) continue;
            if (next == GMI_NONE || !push_untouched(tiles, tile, i, next)) return false;
        }
        if (graph->bodies[outbox->pose].touches &&
            !cross_touched(tiles, tile, i, labels->layers.list.items[next].layer))
            return false;
    }
    return true;
}

/* Whether a piece that is in the source's outbox at `node` touches its way into the node's layer.
 */
static bool touches_into(const gmi_tiles *tiles, gmi_layer_source source, gmi_node node) {
    const gmi_scene *scene = &tiles->space->cache.scene;
    gmi_layer layer = tiles->labels->layers.list.items[source.layer].layer;
    return gmi_scene_shift(scene, tiles->labels->net->outboxes.items[source.outbox].shift,
                           &layer) &&
           gmi_scene_touch(scene, (gm_place){node.x, node.y, node.plane}, &layer) &&
           layer == node.layer;
}

static bool cross_back_to(gmi_tiles *tiles, const gmi_tile *tile, gmi_layer_source source,
                          const gmi_pose_masks *from) {
    gmi_labels *labels = tiles->labels;
    const gmi_network *net = labels->net;
    const gmi_outbox *outbox = &net->outboxes.items[source.outbox];
    int32_t own = gmi_layer_number(tile);
    const gmi_tile *ground = gmi_layered_ground(labels, source.layer, tile->x, tile->y);
    if (!ground) return false;
    size_t shift = (size_t)source.layer * net->outboxes.count + (size_t)source.outbox;
    uint32_t shifts_here = labels->layers.shifted.items[shift] == own ? 0xFFFF : 0;
    gmi_tile *before = NULL;
    for (int row = 0; row < GMI_SIDE; row++) {
        uint32_t touched = mask_rows(ground, outbox->untouched)[row] ^ 0xFFFFU;
        for (uint32_t bits = touched | shifts_here; bits; bits &= bits - 1) {
            gmi_node node = gmi_tile_node(
                labels, tile, from->plane * GMI_SHEET + row * GMI_SIDE + gmi_lowest_bit(bits));
            double units = gmi_tile_label(tile, labels->lane, node);
            bool touches = touched & bits & -bits;
            node.plane = outbox->pose;
            if (units > labels->limit || !gmi_tile_allows(tile, from->unstopped, node.x, node.y) ||
                (touches && !touches_into(tiles, source, node)))
                continue;
            node.plane = net->poses + source.outbox;
            if (!before) before = gmi_layered_touch(labels, source.layer, tile->x, tile->y);
            if (!before || (touches && !note_touch(labels, before, node, own)) ||
                !gmi_tiles_offer(tiles, before, node, units, 0))
                return false;
        }
    }
    return true;
}

static bool cross_back(gmi_tiles *tiles, const gmi_tile *tile) {
    const gmi_network *net = tiles->labels->net;
    const gmi_layers *layers = &tiles->labels->layers;
    for (uint32_t at = layers->list.items[gmi_layer_number(tile)].first_source; at;
         at = layers->sources.items[at - 1].next)
        for (int32_t i = net->outboxes.items[layers->sources.items[at - 1].outbox].pose;
             i < gmi_resting_planes(net); i += net->poses)
            if (!cross_back_to(tiles, tile, layers->sources.items[at - 1], &net->pose_masks[i]))
                return false;
    return true;
}

/* ---- Fetching ----
 *
 * Layers outgrow the caches, and a tile's labels lie behind two pointers. So each visit asks for
 * what the likely next one will read, a pointer at a time. */

GMI_INLINE void fetch_lines(const void *first, size_t bytes) {
    for (size_t at = 0; at < bytes; at += GMI_LINE) GMI_PREFETCH((const char *)first + at);
}

GMI_INLINE void fetch_known_tiles(const gmi_tile *tile) {
    for (int i = 0; i < GMI_KNOWN_NEIGHBOURS; i++)
        GMI_PREFETCH(((const gmi_layered_tile *)tile)->known[i]);
}

GMI_INLINE const gmi_tile *likely_next(const gmi_tiles *tiles, const gmi_tile *tile) {
    return tiles->waiting.count ? gmi_first_waiting(tiles) : tile;
}

bool gmi_visit_layered(gmi_tiles *tiles, gmi_tile *tile) {
    size_t sheet_bytes = GMI_SHEET * gmi_lane_bytes(tiles->labels->lane);
    fetch_known_tiles(tile);
    fetch_lines(tile->labels, 2 * sheet_bytes);
    fetch_lines(likely_next(tiles, tile), sizeof(gmi_layered_tile));
    int32_t first = 0;
    do {
        if (!push_within_layer(tiles, tile, first)) return false;
    } while ((first += GMI_EXITS_AT_ONCE) < tiles->compiled.program.exit_count);
    const gmi_tile *next = likely_next(tiles, tile);
    fetch_known_tiles(next);
    fetch_lines(next->labels, 2 * sheet_bytes);
    return tiles->labels->net->reverse ? cross_back(tiles, tile) : cross_forward(tiles, tile);
}
