/* layers.c: lists a Tiled map's layers, each with what its groups say. */
#include "tiled/tiled.h"

#include <string.h>

static bool is_layer(const gmf_node *node, const char *xml, const char *json) {
    return strcmp(node->name, xml) == 0 ||
           (strcmp(node->name, "layers") == 0 && gmf_is_word(gmf_text(node, "type"), json));
}

/* A name is matched in any letter case only if no layer has it exactly. */
static bool has_layer(const gmf_node *group, const char *name, bool any_case) {
    for (const gmf_node *node = group->first; node; node = node->next) {
        bool is_group = is_layer(node, "group", "group");
        if (!is_group && !is_layer(node, "objectgroup", "objectgroup") &&
            !is_layer(node, "layer", "tilelayer"))
            continue;
        gmf_span own = gmf_text(node, "name");
        if ((any_case ? gmf_is_word(own, name) : strcmp(own.at, name) == 0) ||
            (is_group && has_layer(node, name, any_case)))
            return true;
    }
    return false;
}

static bool is_wanted(const gmf_tiled *self, gmf_span name, const bool *exact) {
    const char *wanted = NULL;
    for (size_t i = 0; (wanted = gmf_wall_layer(&self->reader->options, i)); i++)
        if (exact[i] ? gmf_same(name, gmf_span_of(wanted)) : gmf_is_word(name, wanted)) return true;
    return false;
}

static bool list_layers(gmf_tiled *self, const gmf_layer *group, const bool *exact) {
    gmf_reader *reader = self->reader;
    for (const gmf_node *node = group->node->first; node; node = node->next) {
        bool is_group = is_layer(node, "group", "group");
        bool is_image = is_layer(node, "imagelayer", "imagelayer");
        gmf_layer layer = *group;
        layer.node = node;
        layer.name = gmf_text(node, "name");
        layer.has_objects = is_layer(node, "objectgroup", "objectgroup");
        if (!is_group && !is_image && !layer.has_objects && !is_layer(node, "layer", "tilelayer"))
            continue;
        layer.named |= is_wanted(self, layer.name, exact);
        gmf_likeness likeness = gmf_likeness_of(layer.name);
        if (likeness > layer.likeness || likeness == GMF_LIKE_NO_WALLS) layer.likeness = likeness;
        (void)gmf_tiled_add_defaults(self, gmf_text(node, "class"), &layer.traits);
        gmf_tiled_add_properties(self, node, &layer.traits);
        gmf_tiled_add_class(gmf_text(node, "class"), &layer.traits);
        bool solid = layer.likeness >= GMF_LIKE_WALLS || layer.traits.verdict == GMF_SOLID;
        if (is_image && solid)
            gmf_note(reader, "the layer '%s' is an image, and is not read",
                     gmf_show(layer.name).text);
        if (is_image) continue;
        self->has_marks |= solid;
        gm_point offset = {0, 0};
        if (!gmf_number(reader, node, "offsetx", &offset.x) ||
            !gmf_number(reader, node, "offsety", &offset.y))
            return false;
        layer.offset.x += offset.x;
        layer.offset.y += offset.y;
        if (is_group) {
            if (!list_layers(self, &layer, exact)) return false;
            continue;
        }
        self->layers = gmf_grow(reader, self->layers, &self->layer_capacity, self->layer_count + 1,
                                sizeof layer);
        if (!self->layers) return false;
        self->layers[self->layer_count++] = layer;
    }
    return true;
}

/* In grid-engine a character meets the tile layers above the character layer below its own, up to
 * its own. It starts on the lowest. */
static bool choose_character_layer(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    const char *wanted = reader->options.level;
    gmf_names names = {0};
    size_t first = 0;
    size_t last = SIZE_MAX;
    size_t count = 0;
    for (size_t i = 0; i < self->layer_count; i++) {
        gmf_span name = gmf_tiled_property(self->layers[i].node, "ge_charLayer");
        if (!gmf_length(name) || self->layers[i].has_objects) continue;
        gmf_add_name(&names, name);
        count++;
        if (last != SIZE_MAX) continue;
        if (!wanted || gmf_is_word(name, wanted))
            last = i;
        else
            first = i + 1;
    }
    if (wanted && !count) gmf_note(reader, "{level} is ignored: no layer has a ge_charLayer");
    if (!count) return true;
    if (last == SIZE_MAX)
        return GMF_FAIL(reader, "{level}: there is no '%s'; the character layers are %s",
                        GMF_SHOW(wanted), names.text);
    if (!wanted && count > 1)
        gmf_note(reader, "the lowest character layer is read; {level} chooses among %s",
                 names.text);
    self->grid_engine = true;
    for (size_t i = 0; i < self->layer_count; i++) {
        gmf_layer *layer = &self->layers[i];
        layer->elsewhere = !layer->has_objects && !layer->named && (i < first || i > last);
    }
    return true;
}

bool gmf_tiled_read_layers(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    bool *exact = gmf_allocate(reader, reader->options.wall_layer_count + 1, sizeof *exact);
    if (!exact) return false;
    const char *wanted = NULL;
    const char *missing = NULL;
    for (size_t i = 0; (wanted = gmf_wall_layer(&reader->options, i)); i++) {
        exact[i] = has_layer(self->map, wanted, false);
        if (!missing && !has_layer(self->map, wanted, true)) missing = wanted;
    }
    if (!list_layers(self, &(gmf_layer){.node = self->map}, exact)) return false;
    if (missing)
        return GMF_FAIL(reader, "{wall-layer}: there is no '%s'; the layers: %s", GMF_SHOW(missing),
                        gmf_tiled_layer_names(self).text);
    return choose_character_layer(self);
}

gmf_names gmf_tiled_layer_names(const gmf_tiled *self) {
    gmf_names names = {0};
    for (size_t i = 0; i < self->layer_count; i++) gmf_add_name(&names, self->layers[i].name);
    if (!self->layer_count) GMF_APPEND(names.text, "none");
    return names;
}
