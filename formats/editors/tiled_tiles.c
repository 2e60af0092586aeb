/* tiled_tiles.c: what the tilesets say of each tile. */
#include "base/source.h"
#include "editors/tiled.h"

#include <stdlib.h>
#include <string.h>

typedef struct property {
    gmf_span name;
    bool known, truth; /* whether it is true or false at all, and which */
} property;

/* XML has <properties> around each <property>. JSON has a list of name and value, or before
 * Tiled 1.2 an object with a member for each. */
typedef struct properties {
    const gmf_node *next;
    bool members;
} properties;

static properties properties_of(const gmf_node *owner) {
    const gmf_node *holder = gmf_child(owner, "properties");
    if (gmf_child(holder, "property")) return (properties){gmf_child(holder, "property"), false};
    if (!holder || (gmf_child(holder, "name") && gmf_child(holder, "type")) ||
        (gmf_child(holder, "name") && gmf_child(holder, "value")))
        return (properties){holder, false};
    return (properties){holder->first, true};
}

static bool cut_property(properties *rest, property *found) {
    const gmf_node *node = rest->next;
    if (!node) return false;
    rest->next = rest->members ? node->next : gmf_sibling(node);
    const gmf_node *value = rest->members ? NULL : gmf_child(node, "value");
    found->name = rest->members ? gmf_span_of(node->name) : gmf_text(node, "name");
    found->known = gmf_parse_truth((value ? value : node)->text, &found->truth);
    return true;
}

static bool makes_wall(const gmf_tiled *self, property found) {
    static const char *const if_true[] = {"collides", "collidable", "ge_collide", "solid"};
    const char *wanted = self->reader->options.wall_property;
    if (wanted) return found.truth && gmf_is_word(found.name, wanted);
    for (size_t i = 0; i < GMF_COUNT(if_true); i++)
        if (gmf_is_word(found.name, if_true[i])) return found.truth;
    return found.known && !found.truth &&
           (gmf_is_word(found.name, "passable") || gmf_is_word(found.name, "walkable"));
}

/* Such as ge_collide_left, collideUp or oneWay. */
static bool is_one_sided(gmf_span name) {
    static const char *const sides[] = {"up", "down", "left", "right", "top", "bottom"};
    if (gmf_is_word(name, "oneway") || gmf_is_word(name, "one_way")) return true;
    (void)gmf_cut(&name, "ge_");
    if (!gmf_is_word(gmf_head(name, 6), "collid")) return false;
    for (size_t i = 0; i < GMF_COUNT(sides); i++)
        if (gmf_is_word((gmf_span){name.end - strlen(sides[i]), name.end}, sides[i])) return true;
    return false;
}

bool gmf_tiled_has_wall_property(const gmf_tiled *self, const gmf_node *owner) {
    property found;
    for (properties rest = properties_of(owner); cut_property(&rest, &found);)
        if (makes_wall(self, found)) return true;
    return false;
}

/* The ids that a tileset owns: from `first` up to the next tileset's. */
typedef struct id_range {
    int64_t first, end;
} id_range;

static bool add_tile(gmf_tiled *self, id_range ids, int64_t local, properties rest,
                     unsigned traits) {
    const char *wanted = self->reader->options.wall_property;
    if (local < 0 || ids.first + local >= ids.end) return true;
    for (property found; cut_property(&rest, &found);) {
        if (found.known) gmf_add_name(&self->properties, found.name);
        self->property_seen |= wanted && found.known && gmf_is_word(found.name, wanted);
        if (makes_wall(self, found)) {
            traits |= GMF_TILE_WALL;
            gmf_add_name(&self->deciding, found.name);
        } else if (found.truth && is_one_sided(found.name)) {
            traits |= GMF_TILE_ONE_SIDED;
        }
    }
    if (!traits) return true;
    self->tiles = gmf_grow(self->reader, self->tiles, &self->tile_capacity, self->tile_count + 1,
                           sizeof *self->tiles);
    if (!self->tiles) return false;
    self->tiles[self->tile_count++] =
        (gmf_tile){(uint32_t)(ids.first + local), traits & GMF_TILE_WALL ? GMF_TILE_WALL : traits};
    return true;
}

static bool read_tileset(gmf_tiled *self, const gmf_node *tileset, id_range ids) {
    const gmf_node *tile = gmf_either(tileset, "tile", "tiles");
    for (; tile; tile = gmf_sibling(tile)) {
        int64_t local = -1;
        bool shaped = gmf_either(gmf_child(tile, "objectgroup"), "object", "objects") != NULL;
        if (!gmf_whole(self->reader, tile, "id", &local) ||
            !add_tile(self, ids, local, properties_of(tile), shaped ? GMF_TILE_SHAPED : 0))
            return false;
    }
    const gmf_node *by_id = gmf_child(tileset, "tileproperties"); /* before Tiled 1.2 */
    for (tile = by_id ? by_id->first : NULL; tile; tile = tile->next) {
        gmf_span digits = gmf_span_of(tile->name);
        int64_t local = 0;
        if (gmf_cut_whole(&digits, &local) &&
            !add_tile(self, ids, local, (properties){tile->first, true}, 0))
            return false;
    }
    return true;
}

static bool read_external(gmf_tiled *self, const char *path, id_range ids) {
    gmf_reader *reader = self->reader;
    gmf_source own = reader->source;
    const gmf_node *root = gmf_open_document(reader, "tileset", path);
    if (!root && reader->error.status == GM_BAD_INPUT && !reader->options.wall_property)
        GMF_HINT(reader, "; with {wall-layer} no tileset is needed");
    if (!root) return false;
    const gmf_node *element = gmf_child(root, "tileset");
    if (!element && !gmf_child(root, "tilewidth") && !gmf_child(root, "tiles"))
        return GMF_FAIL(reader, "the file is not a Tiled tileset");
    if (!read_tileset(self, element ? element : root, ids)) return false;
    gmf_close_source(reader);
    reader->source = own;
    return true;
}

static int by_id(const void *left, const void *right) {
    uint32_t a = ((const gmf_tile *)left)->id;
    uint32_t b = ((const gmf_tile *)right)->id;
    return (a > b) - (a < b);
}

bool gmf_tiled_read_tilesets(gmf_tiled *self) {
    const gmf_node *tileset = gmf_either(self->map, "tileset", "tilesets");
    for (; tileset; tileset = gmf_sibling(tileset)) {
        const int64_t past_last = (int64_t)GMF_TILE_ID(UINT32_MAX) + 1;
        id_range ids = {1, past_last};
        if (!gmf_whole(self->reader, tileset, "firstgid", &ids.first) ||
            !gmf_whole(self->reader, gmf_sibling(tileset), "firstgid", &ids.end))
            return false;
        if (ids.first < 1 || ids.end < ids.first || ids.end > past_last)
            return GMF_FAIL_AT(self->reader, tileset->at,
                               "the tilesets' firstgid must rise, from 1 to under 2^28");
        gmf_span path = gmf_text(tileset, "source");
        if (gmf_starts(path, ":/")) continue; /* built into Tiled, for automapping */
        if (!(gmf_length(path) ? read_external(self, path.at, ids)
                               : read_tileset(self, tileset, ids)))
            return false;
    }
    if (self->tiles) qsort(self->tiles, self->tile_count, sizeof *self->tiles, by_id);
    return true;
}

unsigned gmf_tiled_traits(const gmf_tiled *self, uint32_t id) {
    gmf_tile key = {id, 0};
    const gmf_tile *tile =
        self->tiles ? bsearch(&key, self->tiles, self->tile_count, sizeof key, by_id) : NULL;
    return tile ? tile->traits : 0;
}
