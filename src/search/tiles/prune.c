/* prune.c: spares the visit to a tile that layers with better counters have covered. */
#include "search/tiles/tiles.h"

enum { MOST_RIVALS = 6, DEEPEST_RIVAL = 64 };

#define ROWS_ARE_COVERED(type)                                                                     \
    for (int32_t at = 0; at < lanes; at += GMI_SIDE) {                                             \
        const type *own = (const type *)labels + at;                                               \
        type uncovered[GMI_SIDE];                                                                  \
        type any = 0;                                                                              \
        for (int i = 0; i < GMI_SIDE; i++) uncovered[i] = 1;                                       \
        for (int r = 0; r < count; r++)                                                            \
            for (int i = 0; i < GMI_SIDE; i++)                                                     \
                uncovered[i] = ((const type *)rivals[r])[at + i] > own[i] ? uncovered[i] : 0;      \
        for (int i = 0; i < GMI_SIDE; i++) any += uncovered[i];                                    \
        if (any) return false;                                                                     \
    }

/* Whether every label is at least that of some rival. */
static bool labels_are_covered(const void *labels, const void *const *rivals, int count,
                               int32_t lanes, gmi_lane lane) {
    if (lane == GMI_LANE_16) ROWS_ARE_COVERED(uint16_t)
    if (lane == GMI_LANE_32) ROWS_ARE_COVERED(int32_t)
    if (lane == GMI_LANE_DOUBLE) ROWS_ARE_COVERED(double)
    return true;
}

static bool is_covered_by_betters(const gmi_tiles *tiles, const gmi_tile *tile) {
    const gmi_labels *labels = tiles->labels;
    const gmi_rulebook *book = &tiles->space->cache.scene.book;
    const gmi_reached_layer *layers = labels->layers.list.items;
    const gmi_reached_layer *own = &layers[gmi_layer_number(tile)];
    const void *rivals[MOST_RIVALS];
    int count = 0;
    const gmi_tile *other = gmi_layered_find(labels, GMI_STACK_TOP, tile->x, tile->y);
    for (int depth = 0; other && depth < DEEPEST_RIVAL && count < MOST_RIVALS; depth++) {
        const gmi_reached_layer *theirs = &layers[gmi_layer_number(other)];
        if (gmi_rank_dominates(book, theirs->rank, own->rank) &&
            gmi_layer_z(theirs->layer) == gmi_layer_z(own->layer))
            rivals[count++] = other->labels;
        other = gmi_tile_below(labels, other);
    }
    return count &&
           labels_are_covered(tile->labels, rivals, count, labels->tile_lanes, labels->lane);
}

/* For some pieces pruning seldom succeeds, as when better counters are always bought with a longer
 * way. So each failure uses up credit, each success earns some, and without any we only sample. */
bool gmi_tile_is_dominated(gmi_tiles *tiles, const gmi_tile *tile) {
    enum { CREDIT_OF_SUCCESS = 16, MOST_CREDIT = 1024, SAMPLE = 16 };
    if (!tiles->pruning_credit && tiles->visits % SAMPLE) return false;
    bool is_covered = is_covered_by_betters(tiles, tile);
    tiles->pruning_credit = gmi_min(
        gmi_max(tiles->pruning_credit + (is_covered ? CREDIT_OF_SUCCESS : -1), 0), MOST_CREDIT);
    return is_covered;
}
