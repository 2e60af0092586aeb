/* layers.c: numbers layers as they are reached. */
#include "search/layers.h"

void gmi_layers_clear(gmi_layers *layers) {
    layers->list.count = layers->sources.count = layers->shifted.count = 0;
    gmi_table_empty(&layers->index);
    gmi_table_empty(&layers->source_index);
}

void gmi_layers_release(gmi_layers *layers, const gm_allocator *allocator) {
    gmi_release(allocator, layers->list.items);
    gmi_release(allocator, layers->sources.items);
    gmi_release(allocator, layers->shifted.items);
    gmi_table_release(allocator, &layers->index);
    gmi_table_release(allocator, &layers->source_index);
    memset(layers, 0, sizeof *layers);
}

int32_t gmi_layers_add(gmi_layers *layers, gmi_lowered *lowered, gmi_layer layer) {
    const gmi_graph *graph = &lowered->graph;
    const gmi_rulebook *book = &graph->scene->book;
    const gm_allocator *allocator = graph->scene->allocator;
    uint32_t *known = gmi_table_at(allocator, &layers->index, layer);
    if (!known || *known) return known ? (int32_t)*known - 1 : GMI_NONE;
    uint32_t values = gmi_layer_values(layer);
    gmi_reached_layer made = {
        layer, gmi_values_rank(book, values), gmi_context_of(&lowered->contexts, graph, layer), 0,
        gmi_counters_meet(&book->counters, values, gm_piece_goal(book->piece))};
    size_t end = layers->shifted.count + graph->net.outboxes.count;
    if (made.context == GMI_NONE || layers->list.count == GMI_MOST_LAYERS ||
        !GMI_RESERVE(allocator, layers->shifted, end) || !GMI_PUSH(allocator, layers->list, made))
        return GMI_NONE;
    while (layers->shifted.count < end) layers->shifted.items[layers->shifted.count++] = GMI_NONE;
    *known = (uint32_t)layers->list.count;
    return (int32_t)*known - 1;
}

bool gmi_layers_link(gmi_layers *layers, const gm_allocator *allocator, int32_t from,
                     int32_t outbox, int32_t to) {
    uint64_t key =
        ((uint64_t)outbox * GMI_MOST_LAYERS + (uint64_t)from) * GMI_MOST_LAYERS + (uint64_t)to;
    uint32_t *known = gmi_table_at(allocator, &layers->source_index, key);
    if (!known || *known) return known != NULL;
    gmi_layer_source source = {layers->list.items[to].first_source, from, outbox};
    if (!GMI_PUSH(allocator, layers->sources, source)) return false;
    *known = layers->list.items[to].first_source = (uint32_t)layers->sources.count;
    return true;
}

int32_t gmi_layers_shift(gmi_layers *layers, gmi_lowered *lowered, int32_t from, int32_t outbox) {
    const gmi_graph *graph = &lowered->graph;
    size_t at = (size_t)from * graph->net.outboxes.count + (size_t)outbox;
    if (layers->shifted.items[at] != GMI_NONE) return layers->shifted.items[at];
    gmi_layer layer = layers->list.items[from].layer;
    if (!gmi_scene_shift(graph->scene, graph->net.outboxes.items[outbox].shift, &layer))
        return layers->shifted.items[at] = GMI_SHIFT_REFUSED;
    int32_t to = gmi_layers_add(layers, lowered, layer);
    if (to == GMI_NONE || !gmi_layers_link(layers, graph->scene->allocator, from, outbox, to))
        return GMI_NONE;
    return layers->shifted.items[at] = to;
}

#define COPY_ARRAY(member)                                                                         \
    (copy->member.count = copy->member.capacity = layers->member.count,                            \
     copy->member.items = gmi_duplicate(allocator, layers->member.items, layers->member.count,     \
                                        sizeof *layers->member.items))

bool gmi_layers_copy(gmi_layers *copy, const gmi_layers *layers, const gm_allocator *allocator) {
    gmi_layers_release(copy, allocator);
    if (COPY_ARRAY(list) && COPY_ARRAY(sources) && COPY_ARRAY(shifted) &&
        gmi_table_copy(allocator, &copy->index, &layers->index))
        return true;
    gmi_layers_release(copy, allocator);
    return false;
}

bool gmi_layers_inherit(gmi_layers *layers, gmi_lowered *lowered, const gmi_layers *found) {
    const gmi_graph *graph = &lowered->graph;
    if (found) {
        if (!gmi_layers_copy(layers, found, graph->scene->allocator)) return false;
        for (size_t i = 0; i < layers->list.count; i++) {
            gmi_reached_layer *own = &layers->list.items[i];
            own->context = gmi_context_of(&lowered->contexts, graph, own->layer);
            if (own->context == GMI_NONE) return false;
        }
        return true;
    }
    for (int32_t z = 0; z < graph->scene->map->layers; z++) {
        int32_t from = gmi_layers_add(layers, lowered, gmi_layer_of(z, 0));
        if (from == GMI_NONE) return false;
        for (int32_t outbox = 0; outbox < (int32_t)graph->net.outboxes.count; outbox++)
            if (gmi_layers_shift(layers, lowered, from, outbox) == GMI_NONE) return false;
    }
    return true;
}
