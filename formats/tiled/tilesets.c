/* tilesets.c: what the tilesets and the options say of each tile. */
#include "base/source.h"
#include "tiled/tiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WALL_RANGES = 4096 };

typedef struct gmf_cached_tile {
    uint32_t id;
    gmf_tile *tile;
    gmf_tile own; /* where an option names a tile that no tileset describes */
} gmf_cached_tile;

/* ---- Tilesets ---- */

static gmf_tile plain_tile(const gmf_tiled *self, size_t tileset, int64_t id) {
    gmf_tile tile = {.id = (uint32_t)id, .tileset = tileset, .type = gmf_span_of("")};
    tile.size = self->plane.tile_size;
    if (tileset == SIZE_MAX) return tile;
    tile.traits = self->tilesets[tileset].traits;
    tile.size = self->tilesets[tileset].size;
    return tile;
}

static bool read_size(gmf_reader *reader, const gmf_node *node, const char *width,
                      const char *height, gm_point *size) {
    return gmf_number(reader, node, width, &size->x) && gmf_number(reader, node, height, &size->y);
}

/* Either node may be NULL. Before Tiled 1.2, JSON kept a tile's properties apart, as `members`. */
static bool add_tile(gmf_tiled *self, int64_t local, const gmf_node *node, const gmf_node *members,
                     gmf_span folder) {
    gmf_reader *reader = self->reader;
    const gmf_tileset *set = &self->tilesets[self->tileset_count - 1];
    if (local < 0 || set->first + local >= set->end) return true;
    gmf_tile tile = plain_tile(self, self->tileset_count - 1, set->first + local);
    tile.type = gmf_tiled_class(node);
    (void)gmf_tiled_add_defaults(self, tile.type, &tile.traits);
    gmf_tiled_add_properties(self, node, &tile.traits);
    if (members) gmf_tiled_add_members(self, members, &tile.traits);
    gmf_tiled_add_class(tile.type, &tile.traits);
    if (!read_size(reader, gmf_child(node, "image"), "width", "height", &tile.size) ||
        !read_size(reader, node, "imagewidth", "imageheight", &tile.size) ||
        !read_size(reader, node, "width", "height", &tile.size) ||
        !gmf_tiled_read_shapes(self, gmf_child(node, "objectgroup"), folder, &tile))
        return false;
    self->has_marks |= tile.shape_count || tile.traits.verdict == GMF_SOLID;
    self->tiles =
        gmf_grow(reader, self->tiles, &self->tile_capacity, self->tile_count + 1, sizeof tile);
    if (self->tiles) self->tiles[self->tile_count++] = tile;
    return self->tiles != NULL;
}

static int64_t id_named(const gmf_node *node) {
    int64_t id = -1;
    return gmi_parse_integer(node->name, strlen(node->name), &id) ? id : -1;
}

static gm_point anchor_of(const gmf_tiled *self, gmf_span alignment) {
    if (!gmf_length(alignment) || gmf_is_word(alignment, "unspecified"))
        return (gm_point){self->plane.projection == GMF_ISOMETRIC ? 0.5 : 0, 1};
    gm_point anchor = {0.5, 0.5};
    if (gmf_find(alignment, "left")) anchor.x = 0;
    if (gmf_find(alignment, "right")) anchor.x = 1;
    if (gmf_find(alignment, "top")) anchor.y = 0;
    if (gmf_find(alignment, "bottom")) anchor.y = 1;
    return anchor;
}

static bool read_tileset(gmf_tiled *self, const gmf_node *node, gmf_span folder) {
    gmf_tileset *set = &self->tilesets[self->tileset_count - 1];
    set->name = gmf_text(node, "name");
    set->anchor = anchor_of(self, gmf_text(node, "objectalignment"));
    set->fills_cell = gmf_is_word(gmf_text(node, "tilerendersize"), "grid");
    set->slanted = gmf_is_word(gmf_text(gmf_child(node, "grid"), "orientation"), "isometric");
    (void)gmf_tiled_add_defaults(self, gmf_text(node, "class"), &set->traits);
    gmf_tiled_add_properties(self, node, &set->traits);
    if (!read_size(self->reader, node, "tilewidth", "tileheight", &set->size) ||
        !read_size(self->reader, gmf_child(node, "tileoffset"), "x", "y", &set->offset))
        return false;
    const gmf_node *tile = gmf_either(node, "tile", "tiles");
    for (; tile; tile = gmf_sibling(tile)) {
        int64_t local = -1;
        if (!gmf_whole(self->reader, tile, "id", &local) ||
            !add_tile(self, local, tile, NULL, folder))
            return false;
        for (const gmf_node *old = tile->first; local < 0 && old; old = old->next)
            if (!add_tile(self, id_named(old), old, NULL, folder)) return false;
    }
    const gmf_node *by_id = gmf_child(node, "tileproperties");
    for (tile = by_id ? by_id->first : NULL; tile; tile = tile->next)
        if (!add_tile(self, id_named(tile), NULL, tile, folder)) return false;
    return true;
}

static bool read_external(gmf_tiled *self, const char *path) {
    gmf_reader *reader = self->reader;
    gmf_source own = reader->source;
    const gmf_node *root = gmf_open_document(reader, "tileset", path);
    bool needed = !self->by_layer && !reader->options.wall_tiles;
    if (!root && reader->error.status == GM_BAD_INPUT && !gmf_wall_property(&reader->options, 0)) {
        if (needed) {
            GMF_HINT(reader, "; with {wall-layer} no tileset is needed");
            return false;
        }
        gmf_note(reader, "%s, so its marks and costs are not seen", reader->error.message);
        reader->source = own;
        return true;
    }
    if (!root) return false;
    const gmf_node *element = gmf_child(root, "tileset");
    if (!element && !gmf_child(root, "tilewidth") && !gmf_child(root, "tiles"))
        return GMF_FAIL(reader, "the file is not a Tiled tileset");
    if (!read_tileset(self, element ? element : root, gmf_folder_of(path))) return false;
    gmf_close_source(reader);
    reader->source = own;
    return true;
}

static bool add_tileset(gmf_tiled *self, const gmf_node *node) {
    const int64_t past_last = (int64_t)GMF_TILE_ID(UINT32_MAX) + 1;
    gmf_span path = gmf_text(node, "source");
    gmf_tileset set = {.first = 1, .end = past_last, .size = self->plane.tile_size};
    set.name = set.file = (gmf_span){gmf_folder_of(path.at).end, path.end};
    set.anchor = anchor_of(self, gmf_span_of(""));
    if (!gmf_whole(self->reader, node, "firstgid", &set.first) ||
        !gmf_whole(self->reader, gmf_sibling(node), "firstgid", &set.end))
        return false;
    if (set.first < 1 || set.end < set.first || set.end > past_last)
        return GMF_FAIL_AT(self->reader, node->at,
                           "the tilesets' firstgid must rise, from 1 to under 2^28");
    self->tilesets = gmf_grow(self->reader, self->tilesets, &self->tileset_capacity,
                              self->tileset_count + 1, sizeof set);
    if (!self->tilesets) return false;
    self->tilesets[self->tileset_count++] = set;
    if (gmf_starts(path, ":/")) return true; /* built into Tiled, for automapping */
    return gmf_length(path) ? read_external(self, path.at)
                            : read_tileset(self, node, gmf_span_of(""));
}

static int by_id(const void *left, const void *right) {
    uint32_t a = ((const gmf_tile *)left)->id;
    uint32_t b = ((const gmf_tile *)right)->id;
    return (a > b) - (a < b);
}

/* Old JSON may describe a tile twice: once for its shapes, and once for its properties. */
static void sort_tiles(gmf_tiled *self) {
    if (!self->tiles) return;
    qsort(self->tiles, self->tile_count, sizeof *self->tiles, by_id);
    size_t kept = 1;
    for (size_t i = 1; i < self->tile_count; i++) {
        gmf_tile *last = &self->tiles[kept - 1];
        gmf_tile next = self->tiles[i];
        if (next.id != last->id) {
            self->tiles[kept++] = next;
            continue;
        }
        bool next_has_shapes = next.shape_count || gmf_length(next.type);
        gmf_traits traits = next_has_shapes ? last->traits : next.traits;
        if (next_has_shapes) *last = next;
        gmf_tiled_add_class(last->type, &traits);
        last->traits = traits;
    }
    self->tile_count = kept;
}

/* ---- --wall-tiles ---- */

static bool read_range(gmf_tiled *self, gmf_span item, int64_t range[2]) {
    gmf_span rest = gmf_trim(item);
    const char *colon = gmf_find(rest, ":");
    int64_t first = 0;
    int64_t end = INT64_MAX;
    if (colon) {
        gmf_span name = {rest.at, colon};
        gmf_names names = {0};
        size_t i = 0;
        for (; i < self->tileset_count && !gmf_same_word(self->tilesets[i].name, name); i++)
            gmf_add_name(&names, self->tilesets[i].name);
        if (i == self->tileset_count)
            return GMF_FAIL(self->reader,
                            "{wall-tiles}: there is no tileset '%s'; the tilesets: %s",
                            gmf_show(name).text, gmf_listed(&names));
        first = self->tilesets[i].first;
        end = self->tilesets[i].end;
        rest.at = colon + 1;
    }
    bool read = gmf_cut_whole(&rest, &range[0]);
    range[1] = range[0];
    if (gmf_cut(&rest, "-")) read &= gmf_cut_whole(&rest, &range[1]);
    if (!read || gmf_length(rest) || range[1] < range[0] || first + range[0] < 1)
        return GMF_FAIL(
            self->reader,
            "{wall-tiles}: expected a tile's number in the layers, from 1, a range such "
            "as 10-14, or TILESET:ID, not '%s'",
            gmf_show(item).text);
    range[0] += first;
    range[1] = first + range[1] < end ? first + range[1] : end - 1;
    return true;
}

static bool read_wall_tiles(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    if (!reader->options.wall_tiles) return true;
    gmf_span rest = gmf_span_of(reader->options.wall_tiles);
    size_t capacity = 0;
    do {
        if (self->wall_tile_count == MAX_WALL_RANGES)
            return GMF_TOO_LARGE(reader, "{wall-tiles} passes the limit of %d items",
                                 MAX_WALL_RANGES);
        const char *comma = gmf_find(rest, ",");
        gmf_span item = {rest.at, comma ? comma : rest.end};
        rest.at = item.end;
        self->wall_tiles = gmf_grow(reader, self->wall_tiles, &capacity, self->wall_tile_count + 1,
                                    sizeof *self->wall_tiles);
        if (!self->wall_tiles || !read_range(self, item, self->wall_tiles[self->wall_tile_count++]))
            return false;
    } while (gmf_cut(&rest, ","));
    return true;
}

bool gmf_tiled_read_tilesets(gmf_tiled *self) {
    const gmf_node *node = gmf_either(self->map, "tileset", "tilesets");
    for (; node; node = gmf_sibling(node))
        if (!add_tileset(self, node)) return false;
    sort_tiles(self);
    self->cache = gmf_allocate_zeroed(self->reader, GMF_TILE_CACHE, sizeof *self->cache);
    if (!self->cache) return false;
    self->plain = gmf_allocate(self->reader, self->tileset_count + 1, sizeof *self->plain);
    for (size_t i = 0; self->plain && i <= self->tileset_count; i++)
        self->plain[i] = plain_tile(self, i - 1, 0);
    return self->plain && read_wall_tiles(self);
}

/* ---- A tile ---- */

static size_t tileset_of(const gmf_tiled *self, uint32_t id) {
    size_t low = 0;
    for (size_t high = self->tileset_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (self->tilesets[middle].first <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/* The legend and the piece may call a tile by its number or its class. */
static bool apply_symbols(gmf_tiled *self, gmf_tile *tile) {
    const gmf_reader *reader = self->reader;
    gmi_numeral number = {""};
    if (tile->id) number = gmi_print_rounded(tile->id, 0);
    gmf_span names[] = {tile->type, gmf_span_of(number.text)};
    gmf_span symbol = gmf_span_of("");
    gmf_meaning meaning = gmf_priced(tile->traits.cost);
    bool given = false;
    for (size_t i = 0; i < GMF_COUNT(names); i++) {
        if (!gmf_length(names[i])) continue;
        bool listed = gmf_in_legend(reader, names[i], &meaning);
        if (listed || gmf_piece_symbol(reader, names[i])) symbol = names[i];
        given |= listed;
    }
    if (gmf_length(symbol)) tile->traits.unread_class.at = NULL; /* the user has spoken for it */
    tile->mark = meaning.mark;
    tile->open = given && meaning.cost != GM_WALL;
    if (!given && !meaning.cost) meaning.cost = self->kinds[GMF_FREE_KIND].cost;
    if (!gmf_tiled_kind(self, symbol, meaning.cost, &tile->kind)) return false;
    for (int side = 0; side < GMF_SIDES; side++) {
        double cost = given ? 0 : tile->traits.sides[side];
        tile->side_kinds[side] = isinf(cost) ? GMF_WALL_KIND : tile->kind;
        if (cost && !isinf(cost) &&
            !gmf_tiled_kind(self, gmf_span_of(""), cost, &tile->side_kinds[side]))
            return false;
    }
    return true;
}

static bool is_wall_tile(const gmf_tiled *self, uint32_t id) {
    for (size_t i = 0; i < self->wall_tile_count; i++)
        if (id >= self->wall_tiles[i][0] && id <= self->wall_tiles[i][1]) return true;
    return false;
}

static bool is_named(const gmf_tiled *self, uint32_t id) {
    const gmf_reader *reader = self->reader;
    if (is_wall_tile(self, id)) return true;
    if (!reader->legend_count && !reader->options.piece) return false;
    gmi_numeral number = gmi_print_rounded(id, 0);
    gmf_span symbol = gmf_span_of(number.text);
    return gmf_in_legend(reader, symbol, NULL) || gmf_piece_symbol(reader, symbol);
}

gmf_tile *gmf_tiled_tile(gmf_tiled *self, uint32_t id) {
    gmf_cached_tile *slot = &self->cache[id % GMF_TILE_CACHE];
    if (slot->id == id) return slot->tile;
    slot->id = slot->own.id = id;
    gmf_tile *tile = self->tiles
                         ? bsearch(&slot->own, self->tiles, self->tile_count, sizeof *tile, by_id)
                         : NULL;
    if (!tile && is_named(self, id)) {
        slot->own = plain_tile(self, tileset_of(self, id), id);
        tile = &slot->own;
    }
    slot->tile = tile = tile ? tile : &self->plain[tileset_of(self, id) + 1];
    if (tile->resolved) return tile;
    tile->resolved = true;
    tile->traits.chosen |= is_wall_tile(self, id);
    return apply_symbols(self, tile) ? tile : NULL;
}

bool gmf_tiled_lay_shapes(gmf_tiled *self, const gmf_tile *tile, uint32_t value, gmf_affine place,
                          unsigned flags) {
    if (!(tile->size.x > 0 && tile->size.y > 0))
        return GMF_FAIL(self->reader, "the tile %u has shapes, but no size", (unsigned)tile->id);
    /* A little is shaved off all round, so that a line on the image's edge stays with it. */
    const double shaved = 1e-6;
    gmf_affine flip =
        gmf_scaled((gm_point){shaved, shaved},
                   (gm_point){(1 - 2 * shaved) / tile->size.x, (1 - 2 * shaved) / tile->size.y});
    if (value >> 29 & 1) flip = gmf_compose((gmf_affine){{0, 0}, {0, 1}, {1, 0}}, flip);
    if (value >> 30 & 1) flip = gmf_compose(gmf_scaled((gm_point){0, 1}, (gm_point){1, -1}), flip);
    if (value >> 31 & 1) flip = gmf_compose(gmf_scaled((gm_point){1, 0}, (gm_point){-1, 1}), flip);
    for (size_t i = 0; i < tile->shape_count; i++)
        if (!gmf_lay_shape(self->reader, &self->plane, self->shapes[tile->first_shape + i],
                           gmf_compose(place, flip), flags))
            return false;
    return true;
}
