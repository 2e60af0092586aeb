/* tiled_layers.c: a Tiled map's layers, and the tiles in them. */
#include "base/bytes.h"
#include "editors/tiled.h"
#include "editors/unpack.h"

#include <string.h>

enum { TILE_BYTES = 4 };

/* A rectangle of tiles: a chunk of an infinite map, or a whole layer. */
typedef struct block {
    const gmf_node *node;
    int64_t x, y, width, height;
} block;

static bool is_layer(const gmf_node *node, const char *xml, const char *json) {
    return strcmp(node->name, xml) == 0 ||
           (strcmp(node->name, "layers") == 0 && gmf_is_word(gmf_text(node, "type"), json));
}

static bool list_layers(gmf_tiled *self, const gmf_layer *group, bool any_case) {
    gmf_reader *reader = self->reader;
    const char *wanted = reader->options.wall_layer;
    for (const gmf_node *node = group->node->first; node; node = node->next) {
        bool is_group = is_layer(node, "group", "group");
        gmf_layer layer = {.node = node, .name = gmf_text(node, "name")};
        layer.has_objects = is_layer(node, "objectgroup", "objectgroup");
        if (!is_group && !layer.has_objects && !is_layer(node, "layer", "tilelayer")) continue;
        layer.named = group->named || (wanted && (any_case ? gmf_is_word(layer.name, wanted)
                                                           : strcmp(layer.name.at, wanted) == 0));
        if (!gmf_number(reader, node, "offsetx", &layer.offset.x) ||
            !gmf_number(reader, node, "offsety", &layer.offset.y))
            return false;
        layer.offset.x += group->offset.x;
        layer.offset.y += group->offset.y;
        if (is_group) {
            if (!list_layers(self, &layer, any_case)) return false;
            continue;
        }
        self->layers = gmf_grow(reader, self->layers, &self->layer_capacity, self->layer_count + 1,
                                sizeof layer);
        if (!self->layers) return false;
        self->layers[self->layer_count++] = layer;
    }
    return true;
}

static const gmf_node *first_chunk(const gmf_layer *layer) {
    const gmf_node *chunk = gmf_child(gmf_child(layer->node, "data"), "chunk");
    return chunk ? chunk : gmf_child(layer->node, "chunks");
}

static bool read_block(gmf_tiled *self, block *area) {
    gmf_reader *reader = self->reader;
    return gmf_whole(reader, area->node, "x", &area->x) &&
           gmf_whole(reader, area->node, "y", &area->y) &&
           gmf_whole(reader, area->node, "width", &area->width) &&
           gmf_whole(reader, area->node, "height", &area->height) &&
           gmf_check_size(reader, area->width, area->height);
}

static void stretch(int64_t *first, int64_t *length, int64_t other_first, int64_t other_length) {
    int64_t end = other_first + other_length;
    if (*length && *first + *length > end) end = *first + *length;
    if (!*length || other_first < *first) *first = other_first;
    *length = end - *first;
}

static bool find_extent(gmf_tiled *self) {
    for (size_t i = 0; i < self->layer_count; i++) {
        for (const gmf_node *node = first_chunk(&self->layers[i]); node; node = gmf_sibling(node)) {
            block chunk = {.node = node};
            if (!read_block(self, &chunk)) return false;
            stretch(&self->left, &self->width, chunk.x, chunk.width);
            stretch(&self->top, &self->height, chunk.y, chunk.height);
        }
    }
    if (!self->width && !(gmf_whole(self->reader, self->map, "width", &self->width) &&
                          gmf_whole(self->reader, self->map, "height", &self->height)))
        return false;
    if (self->left || self->top)
        gmf_note(self->reader, "the map spans its chunks, so cell 0,0 is Tiled's %lld,%lld",
                 (long long)self->left, (long long)self->top);
    return gmf_check_size(self->reader, self->width, self->height);
}

static bool check_unpacked(gmf_tiled *self, uint64_t bytes) {
    return bytes <= GM_MAX_UNPACKED_BYTES ||
           GMF_TOO_LARGE(self->reader, "the unpacked layers pass the limit of %d MiB",
                         GM_MAX_UNPACKED_BYTES >> 20);
}

bool gmf_tiled_read_layers(gmf_tiled *self) {
    gmf_layer top = {.node = self->map};
    if (!list_layers(self, &top, false)) return false;
    bool named = !self->reader->options.wall_layer;
    for (size_t i = 0; i < self->layer_count; i++) named |= self->layers[i].named;
    if (!named) self->layer_count = 0;
    return (named || list_layers(self, &top, true)) && find_extent(self) &&
           check_unpacked(self, (uint64_t)(self->width * self->height) * TILE_BYTES);
}

uint8_t *gmf_tiled_walls(gmf_tiled *self) {
    if (!self->walls)
        self->walls = gmf_allocate_zeroed(self->reader, (size_t)(self->width * self->height), 1);
    return self->walls;
}

/* ---- Every encoding becomes four bytes a tile, the lowest first ---- */

typedef struct tile_list {
    gmf_span text;
    const gmf_node *element; /* the next <tile>, where there is no text */
} tile_list;

static bool cut_tile(tile_list *rest, gmf_span *digits) {
    if (rest->element) {
        *digits =
            gmf_child(rest->element, "gid") ? gmf_text(rest->element, "gid") : gmf_span_of("0");
        rest->element = gmf_sibling(rest->element);
        return true;
    }
    gmf_span *text = &rest->text;
    while (text->at < text->end && gmf_is_space(*text->at)) text->at++;
    digits->at = text->at;
    while (text->at < text->end && *text->at != ',' && !gmf_is_space(*text->at)) text->at++;
    digits->end = text->at;
    while (text->at < text->end && gmf_is_space(*text->at)) text->at++;
    return gmf_cut(text, ",") || gmf_length(*digits);
}

static char *read_listed(gmf_reader *reader, const gmf_node *data, size_t count) {
    const tile_list all = {data->text, gmf_child(data, "tile")};
    size_t found = 0;
    gmf_span digits;
    for (tile_list rest = all; cut_tile(&rest, &digits);) found++;
    if (found != count) {
        (void)GMF_FAIL_AT(reader, data->at, "the data holds %zu tiles, not the %zu of its size",
                          found, count);
        return NULL;
    }
    char *tiles = gmf_allocate(reader, count, TILE_BYTES);
    char *out = tiles;
    for (tile_list rest = all; tiles && cut_tile(&rest, &digits);) {
        gmf_span after = digits;
        int64_t value = 0;
        if (!gmf_cut_whole(&after, &value) || gmf_length(after) || value > UINT32_MAX) {
            (void)GMF_FAIL_AT(reader, data->at, "'%s' is not a tile's number",
                              gmf_show(digits).text);
            return NULL;
        }
        for (int i = 0; i < TILE_BYTES; i++) *out++ = (char)(value >> 8 * i);
    }
    return tiles;
}

/* XML says on <data> how the tiles are written, and JSON on the layer. */
typedef struct coding {
    gmf_span encoding, compression;
} coding;

static char *read_tiles(gmf_tiled *self, coding how, block area) {
    const gmf_node *data = gmf_child(area.node, "data");
    if (!data) data = area.node;
    size_t count = (size_t)(area.width * area.height);
    self->unpacked_bytes += (uint64_t)count * TILE_BYTES;
    if (!check_unpacked(self, self->unpacked_bytes)) return NULL;
    if (gmf_is_word(how.encoding, "base64"))
        return gmf_unpack(self->reader, data->text, how.compression, count * TILE_BYTES, data->at);
    if (!gmf_length(how.encoding) || gmf_is_word(how.encoding, "csv"))
        return read_listed(self->reader, data, count);
    (void)GMF_FAIL_AT(self->reader, data->at, "the encoding '%s' is not csv or base64",
                      gmf_show(how.encoding).text);
    return NULL;
}

static bool mark_block(gmf_tiled *self, coding how, block area, bool by_property) {
    char *tiles = read_block(self, &area) ? read_tiles(self, how, area) : NULL;
    if (!tiles || !gmf_tiled_walls(self)) return false;
    uint32_t last = 0;
    unsigned traits = 0;
    for (int64_t i = 0; i < area.width * area.height; i++) {
        uint32_t id = GMF_TILE_ID(gmf_little_at(tiles + i * TILE_BYTES, TILE_BYTES));
        if (!id) continue;
        if (id != last) traits = by_property ? gmf_tiled_traits(self, id) : GMF_TILE_WALL;
        last = id;
        self->placed |= traits;
        if (!(traits & GMF_TILE_WALL)) continue;
        int64_t x = area.x + i % area.width - self->left;
        int64_t y = area.y + i / area.width - self->top;
        if (x >= 0 && x < self->width && y >= 0 && y < self->height)
            self->walls[y * self->width + x] = 1;
    }
    gmf_release(self->reader, tiles);
    return true;
}

bool gmf_tiled_mark_tiles(gmf_tiled *self, const gmf_layer *layer, bool by_property) {
    const gmf_node *data = gmf_child(layer->node, "data");
    const gmf_node *holder = gmf_child(data, "encoding") ? data : layer->node;
    coding how = {gmf_text(holder, "encoding"), gmf_text(holder, "compression")};
    const gmf_node *chunk = first_chunk(layer);
    bool whole = !chunk && (!self->infinite || gmf_child(data, "tile") ||
                            gmf_length(gmf_text(layer->node, "data")));
    unsigned before = self->placed;
    self->placed = 0;
    bool read =
        !whole ||
        mark_block(self, how, (block){layer->node, 0, 0, self->width, self->height}, by_property);
    for (; read && chunk; chunk = gmf_sibling(chunk))
        read = mark_block(self, how, (block){.node = chunk}, by_property);
    if (!read && self->reader->error.status == GM_BAD_INPUT)
        GMF_HINT(self->reader, ", in the layer '%s'", gmf_show(layer->name).text);
    if (self->placed & GMF_TILE_WALL && (layer->offset.x != 0 || layer->offset.y != 0))
        gmf_note(self->reader, "the offset in pixels of the layer '%s' is ignored",
                 gmf_show(layer->name).text);
    self->placed |= before;
    return read;
}
