/* layers.h: the layers that a search has reached, numbered, and how they lead to each other. */
#ifndef GMI_SEARCH_LAYERS_H
#define GMI_SEARCH_LAYERS_H

#include "cache/cache.h"

enum { GMI_MOST_LAYERS = 1 << 23 };

typedef struct gmi_reached_layer {
    gmi_layer layer;
    uint64_t rank;         /* of its values; see gmi_rank_dominates */
    int32_t context;       /* in the cache */
    uint32_t first_source; /* an index plus 1, or 0 */
    bool meets_goal_if;
} gmi_reached_layer;

/* An outbox of one layer that leads, at least somewhere, to the layer that lists it. */
typedef struct gmi_layer_source {
    uint32_t next; /* an index plus 1, or 0 */
    int32_t layer, outbox;
} gmi_layer_source;

enum { GMI_SHIFT_REFUSED = -2 };

/* All zeros is an empty one. */
typedef struct gmi_layers {
    GMI_ARRAY(gmi_reached_layer) list;
    GMI_ARRAY(gmi_layer_source) sources;
    /* By layer, then outbox: the layer after its shift, GMI_SHIFT_REFUSED, or GMI_NONE until asked.
     */
    GMI_ARRAY(int32_t) shifted;
    gmi_table index, source_index;
} gmi_layers;

static inline int32_t gmi_layers_find(const gmi_layers *layers, gmi_layer layer) {
    return (int32_t)gmi_table_find(&layers->index, layer) - 1;
}

void gmi_layers_clear(gmi_layers *layers);
void gmi_layers_release(gmi_layers *layers, const gm_allocator *allocator);

/* These give the number of a layer, which is added if it is new, or GMI_NONE if there is no
 * memory. The second is for the layer after an outbox's shift, and may give GMI_SHIFT_REFUSED. */
int32_t gmi_layers_add(gmi_layers *layers, gmi_lowered *lowered, gmi_layer layer);
int32_t gmi_layers_shift(gmi_layers *layers, gmi_lowered *lowered, int32_t from, int32_t outbox);

/* These return false if there is no memory. */

bool gmi_layers_link(gmi_layers *layers, const gm_allocator *allocator, int32_t from,
                     int32_t outbox, int32_t to);

/* No links may be added to the copy. */
bool gmi_layers_copy(gmi_layers *copy, const gmi_layers *layers, const gm_allocator *allocator);

/* Gives a search from goals the layers that it must cover: those that a forward flood from
 * everywhere has `found`, or for NULL every floor of a piece without counters. */
bool gmi_layers_inherit(gmi_layers *layers, gmi_lowered *lowered, const gmi_layers *found);

#endif
