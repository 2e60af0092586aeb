/* tiled.c: Tiled maps, in XML or JSON: the choice of the rule that marks the walls. */
#include "editors/tiled.h"

#include "cells/symbols.h"
#include "readers.h"

bool gmf_is_tiled(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    static const char *const openings[] = {"<?xml", "<map", "<!--", "<!DOCTYPE", "<tileset"};
    static const char *const keys[] = {"\"tilelayer\"", "\"tiledversion\"", "\"tilesets\"",
                                       "\"objectgroup\"", "\"compressionlevel\""};
    content = gmf_trim(content);
    for (size_t i = 0; i < GMF_COUNT(openings); i++)
        if (gmf_starts(content, openings[i])) return true;
    for (size_t i = 0; i < GMF_COUNT(keys); i++)
        if (gmf_json_mentions(content, keys[i])) return true;
    return false;
}

static gmf_names layer_names(const gmf_tiled *self) {
    gmf_names names = {0};
    for (size_t i = 0; i < self->layer_count; i++) gmf_add_name(&names, self->layers[i].name);
    return names;
}

static bool mark_named_layers(gmf_tiled *self) {
    gmf_names names[2] = {0}; /* of tile layers, and of object layers */
    for (size_t i = 0; i < self->layer_count; i++) {
        const gmf_layer *layer = &self->layers[i];
        if (!layer->named) continue;
        gmf_add_name(&names[layer->has_objects], layer->name);
        if (!(layer->has_objects ? gmf_tiled_mark_rectangles : gmf_tiled_mark_tiles)(self, layer,
                                                                                     false))
            return false;
    }
    GMF_RULE(self->reader, "walls are ");
    if (names[0].text[0])
        GMF_RULE(self->reader, "the tiles of the layer %s%s", names[0].text,
                 names[1].text[0] ? " and " : "");
    if (names[1].text[0])
        GMF_RULE(self->reader, "the rectangles of the layer %s, by cell centre", names[1].text);
    return true;
}

static bool mark_by_property(gmf_tiled *self) {
    for (size_t i = 0; self->tile_count && i < self->layer_count; i++) {
        const gmf_layer *layer = &self->layers[i];
        if (!layer->has_objects && (layer->named || !self->reader->options.wall_layer) &&
            !gmf_tiled_mark_tiles(self, layer, true))
            return false;
    }
    if (self->placed & GMF_TILE_ONE_SIDED)
        gmf_note(self->reader, "tiles that block from some sides only are not walls");
    if (self->placed & GMF_TILE_SHAPED)
        gmf_note(self->reader, "the collision shapes that are drawn on tiles are not read");
    return true;
}

/* Also tells of whatever else looks like walls. */
static bool settle_on_property(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    const gm_read_options *options = &reader->options;
    if (options->wall_property)
        GMF_RULE(reader, "walls are the tiles with the property '%s' true",
                 GMF_SHOW(options->wall_property));
    else
        GMF_RULE(reader, "walls are the tiles that the property %s marks", self->deciding.text);
    if (options->wall_layer) GMF_RULE(reader, ", in the layer '%s'", GMF_SHOW(options->wall_layer));
    for (size_t i = 0; !options->wall_layer && i < self->layer_count; i++) {
        const gmf_layer *layer = &self->layers[i];
        gmf_tiled_note_objects(self, layer);
        if (gmf_tiled_has_wall_property(self, layer->node) ||
            (!options->wall_property && gmf_wall_likeness(layer->name)))
            gmf_note(reader, "the layer '%s' is not all wall; {wall-layer} would make it so",
                     gmf_show(layer->name).text);
    }
    return true;
}

static int likeness_of(const gmf_layer *layer) {
    return layer->has_objects ? 0 : gmf_wall_likeness(layer->name);
}

static bool mark_likeliest_layer(gmf_tiled *self, const gmf_layer *best) {
    gmf_names names = {0};
    bool tied = false;
    bool others = false;
    int most = likeness_of(best);
    for (size_t i = 0; i < self->layer_count; i++) {
        gmf_layer *layer = &self->layers[i];
        int likeness = likeness_of(layer);
        if (!likeness) continue;
        gmf_add_name(&names, layer->name);
        layer->named = gmf_same(layer->name, best->name);
        others |= !layer->named;
        tied |= !layer->named && likeness == most;
    }
    if (tied)
        return GMF_FAIL(self->reader,
                        "the layers %s may each hold the walls: choose with {wall-layer}",
                        names.text);
    if (others)
        gmf_note(self->reader, "one layer is read; {wall-layer} chooses among %s", names.text);
    for (size_t i = 0; i < self->layer_count; i++) gmf_tiled_note_objects(self, &self->layers[i]);
    return mark_named_layers(self);
}

static bool mark_collision_rectangles(gmf_tiled *self) {
    for (size_t i = 0; i < self->layer_count; i++)
        if (self->layers[i].has_objects && !gmf_tiled_mark_rectangles(self, &self->layers[i], true))
            return false;
    GMF_RULE(self->reader, "walls are the rectangles of type 'collision', by cell centre");
    return true;
}

static bool mark_by_custom(gmf_tiled *self) {
    if (!gmf_tiled_read_tilesets(self) || !mark_by_property(self)) return false;
    if (self->placed & GMF_TILE_WALL) return settle_on_property(self);
    const gmf_layer *best = NULL;
    int most = 0;
    bool rectangles = false;
    for (size_t i = 0; i < self->layer_count; i++) {
        const gmf_layer *layer = &self->layers[i];
        rectangles = rectangles || gmf_tiled_has_collision_objects(layer);
        if (likeness_of(layer) <= most) continue;
        most = likeness_of(layer);
        best = layer;
    }
    if (best) return mark_likeliest_layer(self, best);
    if (rectangles) return mark_collision_rectangles(self);
    if (self->deciding.text[0]) return settle_on_property(self);
    gmf_names layers = layer_names(self);
    return GMF_FAIL(self->reader,
                    "nothing marks the walls: add {wall-layer NAME} (the layers: %s) or "
                    "{wall-property NAME} (the tiles' properties: %s)",
                    gmf_listed(&layers), gmf_listed(&self->properties));
}

static bool mark_walls(gmf_tiled *self) {
    const gm_read_options *options = &self->reader->options;
    bool named = false;
    for (size_t i = 0; i < self->layer_count; i++) named |= self->layers[i].named;
    if (options->wall_layer && !named) {
        gmf_names layers = layer_names(self);
        return GMF_FAIL(self->reader, "{wall-layer}: there is no '%s'; the layers: %s",
                        GMF_SHOW(options->wall_layer), gmf_listed(&layers));
    }
    if (!options->wall_property) return named ? mark_named_layers(self) : mark_by_custom(self);
    if (!gmf_tiled_read_tilesets(self)) return false;
    if (!self->property_seen)
        return GMF_FAIL(
            self->reader,
            "{wall-property}: no tile has '%s' true or false; the tiles' properties: %s",
            GMF_SHOW(options->wall_property), gmf_listed(&self->properties));
    return mark_by_property(self) && settle_on_property(self);
}

static void read_layout(gmf_tiled *self) {
    gmf_span orientation = self->orientation;
    if (gmf_is_word(orientation, "staggered"))
        gmf_note(self->reader, "the map is staggered, but its cells are read as a square grid, "
                               "where other cells are neighbours than on the screen");
    if (!gmf_is_word(orientation, "hexagonal")) return;
    bool columns = gmf_is_word(gmf_text(self->map, "staggeraxis"), "x");
    bool even = gmf_is_word(gmf_text(self->map, "staggerindex"), "even");
    if ((columns ? self->left : self->top) % 2) even = !even;
    static const gm_layout layouts[2][2] = {
        {GM_LAYOUT_HEX_ODD_ROWS, GM_LAYOUT_HEX_EVEN_ROWS},
        {GM_LAYOUT_HEX_ODD_COLUMNS, GM_LAYOUT_HEX_EVEN_COLUMNS}};
    self->reader->file->layout = layouts[columns][even];
    gmf_note(self->reader, "the map is hexagonal, with its %s %s shifted: %s",
             even ? "even" : "odd", columns ? "columns" : "rows",
             even || columns ? "no built-in piece suits it"
                             : "of the built-in pieces only hex suits it");
}

bool gmf_read_tiled(gmf_reader *reader, gmf_span content) {
    gmf_parser *parser = gmf_parser_for(content);
    const gmf_node *root = gmf_parse_document(reader, content, parser);
    if (!root) return false;
    bool xml = parser == gmf_parse_xml;
    gmf_tiled self = {.reader = reader, .map = xml ? gmf_child(root, "map") : root};
    if (xml ? gmf_child(root, "tileset") != NULL : gmf_is_word(gmf_text(root, "type"), "tileset"))
        return GMF_FAIL(reader, "the file is a Tiled tileset: give the map that uses it");
    if (!gmf_child(self.map, "width") || !gmf_child(self.map, "height"))
        return GMF_FAIL(reader,
                        "the %s is not a Tiled map: it has no map with a width and a height",
                        xml ? "XML" : "JSON");
    self.orientation = gmf_text(self.map, "orientation");
    (void)gmf_parse_truth(gmf_text(self.map, "infinite"), &self.infinite);
    if (!gmf_number(reader, self.map, "tilewidth", &self.tile_size.x) ||
        !gmf_number(reader, self.map, "tileheight", &self.tile_size.y) ||
        !gmf_tiled_read_layers(&self) || !mark_walls(&self) || !gmf_tiled_walls(&self))
        return false;
    read_layout(&self);
    gm_kind kinds[] = {gmf_named_kind(reader, ".", 1), gmf_named_kind(reader, "#", GM_WALL)};
    gmf_raster raster = {self.walls, (int32_t)self.width, (int32_t)self.height, self.width};
    return gmf_make_map(reader, raster, kinds, GMF_COUNT(kinds));
}
