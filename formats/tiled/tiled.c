/* tiled.c: Tiled maps, in XML or JSON. */
#include "tiled/tiled.h"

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

static bool read_projection(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    gmf_plane *plane = &self->plane;
    gmf_span orientation = gmf_text(self->map, "orientation");
    if (gmf_is_word(orientation, "isometric")) plane->projection = GMF_ISOMETRIC;
    if (gmf_is_among(orientation, "hexagonal staggered")) {
        plane->projection = GMF_STAGGERED;
        plane->by_columns = gmf_is_word(gmf_text(self->map, "staggeraxis"), "x");
        plane->even = gmf_is_word(gmf_text(self->map, "staggerindex"), "even");
    }
    if (gmf_is_word(orientation, "hexagonal") &&
        !gmf_number(reader, self->map, "hexsidelength", &plane->side))
        return false;
    return gmf_number(reader, self->map, "tilewidth", &plane->tile_size.x) &&
           gmf_number(reader, self->map, "tileheight", &plane->tile_size.y);
}

static void state_layout(gmf_tiled *self) {
    const gmf_plane *plane = &self->plane;
    if (plane->projection != GMF_STAGGERED) return;
    if (!gmf_is_word(gmf_text(self->map, "orientation"), "hexagonal")) {
        gmf_note(self->reader, "the map is staggered, but its cells are read as a square grid, "
                               "where other cells are neighbours than on the screen");
        return;
    }
    static const gm_layout layouts[2][2] = {
        {GM_LAYOUT_HEX_ODD_ROWS, GM_LAYOUT_HEX_EVEN_ROWS},
        {GM_LAYOUT_HEX_ODD_COLUMNS, GM_LAYOUT_HEX_EVEN_COLUMNS}};
    static const char *const pieces[2][2] = {{"hex", "hex:even-rows"},
                                             {"hex:odd-columns", "hex:even-columns"}};
    bool columns = plane->by_columns;
    bool even = plane->even != ((columns ? plane->left : plane->top) % 2 != 0);
    self->reader->file->layout = layouts[columns][even];
    gmf_note(self->reader, "the map is hexagonal, with its %s %s shifted, which suits the piece %s",
             even ? "even" : "odd", columns ? "columns" : "rows", pieces[columns][even]);
}

static bool take_options(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    const gm_read_options *options = &reader->options;
    self->by_layer = gmf_wall_layer(options, 0) != NULL;
    self->by_tile = gmf_wall_property(options, 0) || options->wall_tiles;
    self->properties_seen =
        gmf_allocate_zeroed(reader, options->wall_property_count + 1, sizeof(bool));
    self->kinds =
        self->properties_seen ? gmf_allocate(reader, GM_MAX_KINDS, sizeof(gm_kind)) : NULL;
    if (!self->kinds) return false;
    self->kinds[GMF_FREE_KIND] = gmf_named_kind(reader, ".", 1);
    self->kinds[GMF_WALL_KIND] = gmf_named_kind(reader, "#", GM_WALL);
    self->kind_count = 2;
    return true;
}

static bool lay_layers(gmf_tiled *self) {
    for (size_t i = 0; i < self->layer_count; i++) {
        const gmf_layer *layer = &self->layers[i];
        self->blocks = self->might_block = false;
        if (!layer->elsewhere &&
            !(layer->has_objects ? gmf_tiled_lay_objects : gmf_tiled_lay_tiles)(self, layer))
            return false;
        if (self->might_block && !self->blocks && !self->by_layer && !self->by_tile &&
            !layer->traits.verdict && layer->likeness != GMF_LIKE_NO_WALLS)
            gmf_add_name(&self->idle_layers, layer->name);
    }
    if (!gmf_tiled_check_classes(self)) return false;
    const char *wanted = NULL;
    for (size_t i = 0; (wanted = gmf_wall_property(&self->reader->options, i)); i++)
        if (!self->properties_seen[i])
            return GMF_FAIL(self->reader,
                            "{wall-property}: nothing has '%s' true or false; the properties: %s",
                            GMF_SHOW(wanted), gmf_listed(&self->properties)) ||
                   gmf_tiled_hint_at_project(self);
    return true;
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
    (void)gmf_parse_truth(gmf_text(self.map, "infinite"), &self.infinite);
    if (!take_options(&self) || !read_projection(&self) || !gmf_tiled_read_project(&self) ||
        !gmf_tiled_read_layers(&self) || !gmf_tiled_find_extent(&self) ||
        !gmf_tiled_read_tilesets(&self) || !lay_layers(&self))
        return false;
    state_layout(&self);
    return gmf_tiled_make_map(&self);
}
