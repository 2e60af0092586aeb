/* labels.h: what a search of tiles has found, as answers read it.
 *
 * Invariant: a label that is not unreached is a seed's 0, or at least the label of some node before
 * it plus the weight of the way between. On a cheapest plan they are equal. */
#ifndef GMI_SEARCH_LABELS_H
#define GMI_SEARCH_LABELS_H

#include "graph/marks.h"
#include "search/bit_rows.h"
#include "search/layers.h"
#include "search/task.h"

#include <math.h>

enum { GMI_MOST_TILES = 1 << 23, GMI_KNOWN_NEIGHBOURS = 6 };

/* On a layered graph, a tile is made when it is first reached. It borrows the masks and prices of
 * its layer's context. The tiles at one place form a stack. */
typedef struct gmi_layered_tile {
    gmi_tile tile;
    int32_t layer;                        /* its number */
    const struct gmi_layered_tile *below; /* the one that was made before it at this place */
    gmi_tile
        *known[GMI_KNOWN_NEIGHBOURS]; /* where its first exits lead, once that has been looked up */
} gmi_layered_tile;

/* How far the marking of a task has got. */
typedef struct gmi_marking {
    size_t place; /* among the goals, and then the seeds */
    int32_t pose, floor;
    int32_t tile;     /* in that place's box */
    size_t map_tiles; /* that were marked for ends that lie all over the map */
} gmi_marking;

/* Without layers, labels hang on the cache's own tiles. So a cache holds one set of labels for each
 * lowering. */
typedef struct gmi_labels {
    const gmi_network *net;
    const gmi_block_grid *grid;
    uint32_t stamp; /* a tile with another has no labels, so a new search clears nothing */
    gmi_lane lane;
    double limit;                  /* a label above it counts as unreached */
    GMI_ARRAY(gmi_tile *) touched; /* the tiles that have labels, by their `order` */
    gmi_mark_list marks;
    gmi_pool mark_pool;        /* their sheets and owners */
    double dearest_seed;       /* in units */
    bool has_seeds, has_goals; /* that fit */
    bool has_hints;            /* see gmi_hint_at */

    /* Only with layers. */
    gmi_layers layers;
    gmi_table tile_index; /* by gmi_tile_key: a tile's order plus 1 */
    gmi_table touches; /* by gmi_node_key of a node in an outbox: the layer it leads to, plus 1 */

    /* For writing; a saved copy has none of these. */
    bool is_compact; /* they are always of the compact graph */
    gmi_lowered *lowered;
    const gmi_kernel_set *kernels;
    gmi_pool pool, tile_pool;
    int32_t tile_lanes;
    gmi_marking marking;
    size_t scanned; /* the last tiles, whose highest label is... */
    double highest; /* ...this */
} gmi_labels;

/* ---- Reading ---- */

static inline size_t gmi_lane_bytes(gmi_lane lane) {
    return (size_t)2 << lane;
}

/* Runs a statement with `label` as the type of a lane. */
#define GMI_WITH_LABEL_TYPE(lane, ...)                                                             \
    do {                                                                                           \
        if ((lane) == GMI_LANE_16) {                                                               \
            typedef uint16_t label;                                                                \
            __VA_ARGS__                                                                            \
        } else if ((lane) == GMI_LANE_32) {                                                        \
            typedef int32_t label;                                                                 \
            __VA_ARGS__                                                                            \
        } else {                                                                                   \
            typedef double label;                                                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

static inline double gmi_lane_unreached(gmi_lane lane) {
    if (lane == GMI_LANE_DOUBLE) return INFINITY;
    return lane == GMI_LANE_16 ? GMI_UNREACHED_16 : GMI_UNREACHED_32;
}

/* Lowers each of `count` labels to the one beside it in `other`, which may lie later in the same
 * array. */
static inline void gmi_lower_labels(gmi_lane lane, void *row, const void *other, size_t count) {
    GMI_WITH_LABEL_TYPE(lane, {
        label *into = row;
        const label *from = other;
        for (size_t i = 0; i < count; i++) into[i] = from[i] < into[i] ? from[i] : into[i];
    });
}

/* Beside the numbers of layers, the index has two more: for the top of each stack, and for the
 * first mark at each place. */
enum { GMI_STACK_TOP = GMI_MOST_LAYERS, GMI_FIRST_MARK };

/* x and y are counted in tiles. */
static inline uint64_t gmi_tile_key(int32_t layer, int32_t x, int32_t y) {
    return (uint64_t)layer << 40 | (uint64_t)y << 20 | (uint64_t)x;
}

static inline gmi_tile *gmi_layered_find(const gmi_labels *labels, int32_t layer, int32_t x,
                                         int32_t y) {
    uint32_t order =
        (x | y | layer) < 0 ? 0 : gmi_table_find(&labels->tile_index, gmi_tile_key(layer, x, y));
    return order ? labels->touched.items[order - 1] : NULL;
}

/* The tile of a position, or NULL if it has no labels. */
static inline const gmi_tile *gmi_labels_tile(const gmi_labels *labels, int32_t x, int32_t y,
                                              gmi_layer layer) {
    if (labels->net->layered)
        return gmi_layered_find(labels, gmi_layers_find(&labels->layers, layer), x >> 4, y >> 4);
    gmi_block *block = gmi_blocks_find(labels->grid, x >> 6, y >> 6);
    const gmi_tile *tile = block ? gmi_block_tile(block, x >> 4, y >> 4) : NULL;
    return tile && tile->stamp == labels->stamp ? tile : NULL;
}

/* These two list the tiles of a position in every layer, up to NULL. */
static inline const gmi_tile *gmi_labels_stack(const gmi_labels *labels, int32_t x, int32_t y) {
    return labels->net->layered ? gmi_layered_find(labels, GMI_STACK_TOP, x >> 4, y >> 4)
                                : gmi_labels_tile(labels, x, y, 0);
}

static inline const gmi_tile *gmi_tile_below(const gmi_labels *labels, const gmi_tile *tile) {
    return labels->net->layered ? (const gmi_tile *)((const gmi_layered_tile *)tile)->below : NULL;
}

static inline int32_t gmi_layer_number(const gmi_tile *tile) {
    return ((const gmi_layered_tile *)tile)->layer;
}

static inline size_t gmi_node_lane(gmi_node node) {
    return gmi_lane_at(node.x, node.y, node.plane);
}

/* The layer of a tile that has labels. */
static inline gmi_layer gmi_tile_layer(const gmi_labels *labels, const gmi_tile *tile) {
    return labels->net->layered ? labels->layers.list.items[gmi_layer_number(tile)].layer : 0;
}

/* Tells the nodes of one set of labels apart, in whatever layer. */
static inline uint64_t gmi_node_key(const gmi_tile *tile, gmi_node node) {
    return (uint64_t)tile->order << 32 | gmi_node_lane(node);
}

/* The node behind one lane of a tile's sheets. */
static inline gmi_node gmi_tile_node(const gmi_labels *labels, const gmi_tile *tile, int32_t lane) {
    return (gmi_node){tile->x * GMI_SIDE + lane % GMI_SIDE,
                      tile->y * GMI_SIDE + lane / GMI_SIDE % GMI_SIDE, lane / GMI_SHEET,
                      gmi_tile_layer(labels, tile)};
}

static inline double gmi_lane_value(const void *sheets, gmi_lane lane, size_t at) {
    return lane == GMI_LANE_16   ? ((const uint16_t *)sheets)[at]
           : lane == GMI_LANE_32 ? ((const int32_t *)sheets)[at]
                                 : ((const double *)sheets)[at];
}

/* It may be above the limit, as the unreached always are. */
static inline double gmi_tile_label(const gmi_tile *tile, gmi_lane lane, gmi_node node) {
    return gmi_lane_value(tile->labels, lane, gmi_node_lane(node));
}

GMI_INLINE void gmi_set_label(gmi_tile *tile, gmi_lane lane, size_t at, double units) {
    if (lane == GMI_LANE_16)
        ((uint16_t *)tile->labels)[at] = (uint16_t)units;
    else if (lane == GMI_LANE_32)
        ((int32_t *)tile->labels)[at] = (int32_t)units;
    else
        ((double *)tile->labels)[at] = units;
}

/* Finding the source of a ride takes a walk along it. So after its labels a tile may have a hint
 * for each: 0, or the ride that set the label, counted among the transient planes, above one more
 * than the steps that it took within its plane. */
enum { GMI_HINT_STEP_BITS = 20 };

static inline size_t gmi_label_bytes(const gmi_labels *labels) {
    return (size_t)labels->net->kept_planes * GMI_SHEET * gmi_lane_bytes(labels->lane);
}

static inline size_t gmi_hint_bytes(const gmi_labels *labels) {
    return labels->has_hints ? (size_t)labels->net->kept_planes * GMI_SHEET * sizeof(uint32_t) : 0;
}

GMI_INLINE uint32_t *gmi_hint_at(const gmi_labels *labels, const gmi_tile *tile, size_t lane) {
    return (uint32_t *)((char *)tile->labels + gmi_label_bytes(labels)) + lane;
}

static inline const gmi_mark *gmi_labels_mark(const gmi_labels *labels, uint32_t number) {
    return number ? &labels->marks.items[number - 1] : NULL;
}

/* Labels are wide enough for what any seed costs, but not for what a goal does. */
static inline gmi_lane gmi_sheet_lane(const gmi_labels *labels, const gmi_mark *mark) {
    return mark->goal == GMI_SEED ? labels->lane : GMI_LANE_DOUBLE;
}

/* The units that beginning or ending at a marked position adds. */
static inline double gmi_mark_extra(const gmi_labels *labels, const gmi_mark *mark, int32_t x,
                                    int32_t y) {
    return mark->sheet
               ? gmi_lane_value(mark->sheet, gmi_sheet_lane(labels, mark), gmi_lane_at(x, y, 0))
               : mark->extra;
}

/* The index of the seed behind a marked position. */
static inline size_t gmi_mark_place(const gmi_mark *mark, int32_t x, int32_t y) {
    return mark->owners ? mark->owners[gmi_lane_at(x, y, 0)] : mark->place;
}

static inline bool gmi_mark_counts_in(const gmi_mark *mark, const gmi_reached_layer *reached) {
    return (mark->z == GMI_EVERY_Z || mark->z == gmi_layer_z(reached->layer)) &&
           (!mark->needs_values || mark->values == gmi_layer_values(reached->layer)) &&
           (!mark->needs_goal_if || reached->meets_goal_if);
}

/* The positions of a mark that count in one row of a tile that lists it. */
static inline uint32_t gmi_mark_row(const gmi_labels *labels, const gmi_tile *tile,
                                    const gmi_mark *mark, int row) {
    if (!labels->net->layered || !mark->rows[row]) return mark->rows[row];
    if (!gmi_mark_counts_in(mark, &labels->layers.list.items[gmi_layer_number(tile)])) return 0;
    const gmi_pose_masks *masks = &labels->net->pose_masks[mark->pose];
    return mark->rows[row] &
           tile->masks[(mark->ends ? masks->end : masks->fit) * GMI_MASK_WORDS + row];
}

/* The label of a placement where a plan may end, or infinity. */
static inline double gmi_labels_at_end(const gmi_labels *labels, gmi_node node) {
    const gmi_tile *tile = gmi_labels_tile(labels, node.x, node.y, node.layer);
    if (!tile) return INFINITY;
    int32_t mask = labels->net->reverse ? GMI_NONE : labels->net->pose_masks[node.plane].end;
    double label = gmi_tile_label(tile, labels->lane, node);
    return label <= labels->limit && gmi_tile_allows(tile, mask, node.x, node.y) ? label : INFINITY;
}

/* Sets `highest`, for a search in lanes of whole numbers that is over. Not for a saved copy. GM_OK,
 * or GM_PAUSED if it is to be called again, or GM_CANCELLED. */
gm_status gmi_labels_find_highest(gmi_labels *labels, gmi_budget *budget);

/* ---- Writing ---- */

/* The narrowest lanes, from `narrowest` on, that hold a few of the task's heaviest steps. */
gmi_lane gmi_lane_for(const gmi_graph *graph, const gmi_task *task, gmi_lane narrowest);

/* Forgets all labels and marks. Each tile will have `tile_lanes` labels. */
void gmi_labels_clear(gmi_labels *labels, gmi_cache *cache, const gmi_task *task, gmi_lane lane,
                      int32_t tile_lanes);
void gmi_labels_release(const gm_allocator *allocator, gmi_labels *labels);

/* Marks the task's goals and seeds, which get no labels yet. GM_OK, or GM_PAUSED if it is to be
 * called again; GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_mark_task(gmi_labels *labels, const gmi_task *task, gmi_budget *budget);

/* Both of those, without a pause. False if there is no memory. */
static inline bool gmi_labels_begin(gmi_labels *labels, gmi_cache *cache, const gmi_task *task,
                                    gmi_lane lane, int32_t tile_lanes) {
    gmi_budget unlimited = {.work_left = UINT64_MAX};
    gmi_labels_clear(labels, cache, task, lane, tile_lanes);
    return gmi_mark_task(labels, task, &unlimited) == GM_OK;
}

/* Gives a mark's seeds in a tile their labels, and returns the least, or infinity if it has none.
 */
double gmi_label_seeds(const gmi_labels *labels, gmi_tile *tile, const gmi_mark *mark);

/* The tile at a position on the map, with labels. NULL if there is no memory. */
gmi_tile *gmi_labels_touch(gmi_labels *labels, int32_t x, int32_t y, gmi_layer layer);

/* The same on a layered graph, by a layer's number and counted in tiles. */
gmi_tile *gmi_layered_touch(gmi_labels *labels, int32_t layer, int32_t x, int32_t y);

/* The masks and prices that a layer has there. NULL if there is no memory. */
GMI_INLINE const gmi_tile *gmi_layered_ground(const gmi_labels *labels, int32_t layer, int32_t x,
                                              int32_t y) {
    gmi_lowered *lowered = labels->lowered;
    return gmi_context_tile(&lowered->contexts.list.items[labels->layers.list.items[layer].context],
                            &lowered->graph, labels->kernels, x, y);
}

/* Makes a layer's tile on that ground, with labels that were taken. NULL if there is no memory. */
gmi_tile *gmi_layered_make(gmi_labels *labels, int32_t layer, const gmi_tile *ground, void *room);

/* Room for one tile's labels, all unreached. NULL if there is no memory. */
GMI_INLINE void *gmi_labels_take(gmi_labels *labels) {
    void *room = gmi_pool_take(labels->grid->allocator, &labels->pool,
                               (size_t)labels->tile_lanes * gmi_lane_bytes(labels->lane));
    if (room) labels->kernels->by_lane[labels->lane]->clear(room, labels->tile_lanes);
    return room;
}

/* Gives a tile without labels some that were taken. False if there is no memory. */
GMI_INLINE bool gmi_labels_attach(gmi_labels *labels, gmi_tile *tile, void *room) {
    tile->labels = room;
    tile->pending = 0;
    tile->key = GMI_NO_KEY;
    tile->stamp = labels->stamp;
    tile->order = (uint32_t)labels->touched.count;
    tile->first_mark = 0;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    return GMI_PUSH(labels->grid->allocator, labels->touched, tile);
}

#endif
