/* contexts.c: tells contexts apart by a signature, which has a bit for each thing a mask may ask.
 */
#include "cache/contexts.h"

typedef struct signature {
    uint64_t *words;
    size_t bits;
} signature;

static void sign_bit(signature *written, bool bit) {
    written->words[written->bits / 64] |= (uint64_t)bit << written->bits % 64;
    written->bits++;
}

static void sign_conditions(signature *written, const gmi_rulebook *book,
                            const gmi_condition_list *list, uint32_t values) {
    for (size_t i = 0; i < list->count; i++)
        sign_bit(written, gmi_counters_meet(&book->counters, values, list->items[i]));
}

static size_t bits_after_shift(const gmi_rulebook *book) {
    return book->terrain_conditions.count + book->touch_sets.count;
}

static void sign_layer(const gmi_graph *graph, gmi_layer layer, uint64_t *words) {
    const gmi_scene *scene = graph->scene;
    const gmi_rulebook *book = &scene->book;
    words[0] = graph->reads_values ? layer : gmi_layer_of(gmi_layer_z(layer), 0);
    signature written = {words, 64};
    sign_bit(&written, graph->features.stops && gmi_scene_spares(scene, gmi_layer_values(layer)));
    sign_conditions(&written, book, &book->move_conditions, gmi_layer_values(layer));
    for (size_t shift = 0; shift < book->shifts.count; shift++) {
        gmi_layer after = layer;
        bool is_legal = gmi_scene_shift(scene, (int32_t)shift, &after);
        sign_bit(&written, is_legal);
        if (!is_legal) {
            written.bits += bits_after_shift(book);
            continue;
        }
        sign_conditions(&written, book, &book->terrain_conditions, gmi_layer_values(after));
        for (size_t i = 0; i < book->touch_sets.count; i++)
            sign_bit(&written, gmi_touch_is_live(book, gm_piece_touch(book->piece, i),
                                                 gmi_layer_values(after)));
    }
}

int32_t gmi_context_of(gmi_contexts *contexts, const gmi_graph *graph, gmi_layer layer) {
    const gm_allocator *allocator = graph->scene->allocator;
    const gmi_rulebook *book = &graph->scene->book;
    size_t length =
        2 + (book->move_conditions.count + book->shifts.count * (1 + bits_after_shift(book))) / 64;
    size_t count = contexts->list.count;
    if (!GMI_RESERVE(allocator, contexts->signatures, (count + 1) * length) ||
        !GMI_RESERVE(allocator, contexts->list, count + 1))
        return GMI_NONE;
    uint64_t *words =
        memset(contexts->signatures.items + count * length, 0, length * sizeof *words);
    sign_layer(graph, layer, words);
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = gmi_hash_step(hash, words[i]);
    uint32_t *known = gmi_table_at(allocator, &contexts->index, hash);
    if (!known) return GMI_NONE;
    if (!*known || memcmp(contexts->signatures.items + (*known - 1) * length, words,
                          length * sizeof *words) != 0) {
        gmi_context *made = memset(&contexts->list.items[count], 0, sizeof *made);
        if (!gmi_blocks_init(&made->tiles, allocator,
                             (gm_rect){0, 0, graph->net.width, graph->net.height}))
            return GMI_NONE;
        *known = (uint32_t)++contexts->list.count;
    }
    /* Which layers the stops spare changes with the query, so an earlier one may not stand in. */
    contexts->list.items[*known - 1].layer = layer;
    return (int32_t)*known - 1;
}

void gmi_contexts_invalidate(gmi_contexts *contexts, gm_rect cells, int32_t reach,
                             gmi_staleness how) {
    for (size_t i = 0; i < contexts->list.count; i++)
        gmi_blocks_outdate(&contexts->list.items[i].tiles, cells, reach, how);
}

void gmi_contexts_release(gmi_contexts *contexts, const gm_allocator *allocator) {
    for (size_t i = 0; i < contexts->list.count; i++)
        gmi_blocks_release(&contexts->list.items[i].tiles);
    gmi_release(allocator, contexts->list.items);
    gmi_release(allocator, contexts->signatures.items);
    gmi_table_release(allocator, &contexts->index);
    memset(contexts, 0, sizeof *contexts);
}
