/* tiles.c: the tiles in a Tiled map's layers, in every encoding. */
#include "base/bytes.h"
#include "editors/unpack.h"
#include "tiled/tiled.h"

enum { TILE_BYTES = 4 };

/* A rectangle of tiles: a chunk of an infinite map, or a whole layer. */
typedef struct block {
    const gmf_node *node;
    int64_t x, y, width, height;
} block;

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

static bool span_chunks(gmf_tiled *self) {
    for (size_t i = 0; i < self->layer_count; i++) {
        for (const gmf_node *node = first_chunk(&self->layers[i]); node; node = gmf_sibling(node)) {
            block chunk = {.node = node};
            if (!read_block(self, &chunk)) return false;
            stretch(&self->plane.left, &self->plane.width, chunk.x, chunk.width);
            stretch(&self->plane.top, &self->plane.height, chunk.y, chunk.height);
        }
    }
    if (!self->plane.width && !(gmf_whole(self->reader, self->map, "width", &self->plane.width) &&
                                gmf_whole(self->reader, self->map, "height", &self->plane.height)))
        return false;
    if (self->plane.left || self->plane.top)
        gmf_note(self->reader, "the map spans its chunks, so its first cell is Tiled's %lld,%lld",
                 (long long)self->plane.left, (long long)self->plane.top);
    return gmf_check_size(self->reader, self->plane.width, self->plane.height);
}

static bool check_unpacked(gmf_tiled *self, uint64_t bytes) {
    return bytes <= GM_MAX_UNPACKED_BYTES ||
           GMF_TOO_LARGE(self->reader, "the unpacked layers pass the limit of %d MiB",
                         GM_MAX_UNPACKED_BYTES >> 20);
}

bool gmf_tiled_unpack(gmf_tiled *self, uint64_t bytes) {
    self->unpacked_bytes += bytes;
    return check_unpacked(self, self->unpacked_bytes);
}

bool gmf_tiled_find_extent(gmf_tiled *self) {
    return span_chunks(self) &&
           check_unpacked(self, (uint64_t)(self->plane.width * self->plane.height) * TILE_BYTES);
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
    if (!gmf_tiled_unpack(self, (uint64_t)count * TILE_BYTES)) return NULL;
    if (gmf_is_word(how.encoding, "base64"))
        return gmf_unpack(self->reader, data->text, how.compression, count * TILE_BYTES, data->at);
    if (!gmf_length(how.encoding) || gmf_is_word(how.encoding, "csv"))
        return read_listed(self->reader, data, count);
    (void)GMF_FAIL_AT(self->reader, data->at, "the encoding '%s' is not csv or base64",
                      gmf_show(how.encoding).text);
    return NULL;
}

/* ---- Laying the tiles ---- */

typedef struct laying {
    gmf_tiled *tiled;
    const gmf_layer *layer;
    coding how;
    int64_t walls; /* the cells that the layer has made so */
} laying;

static bool is_cell_sized(const gmf_tiled *self, const gmf_tile *tile) {
    const gmf_tileset *set = tile->tileset == SIZE_MAX ? NULL : &self->tilesets[tile->tileset];
    return !set || set->fills_cell ||
           (tile->size.x <= self->plane.tile_size.x && tile->size.y <= self->plane.tile_size.y);
}

static void judge_tile(gmf_tiled *self, const gmf_layer *layer, gmf_tile *tile) {
    gmf_reader *reader = self->reader;
    bool by_marks = !self->by_layer && !self->by_tile;
    bool solid_layer = layer->traits.verdict == GMF_SOLID ||
                       (layer->likeness >= GMF_LIKE_WALLS && !layer->traits.verdict);
    bool shaped = tile->shape_count && tile->traits.verdict != GMF_SOLID && !solid_layer;
    tile->judged_in = layer;
    tile->flags = tile->open ? GMF_CELL_FLOOR : gmf_tiled_judge(self, layer, &tile->traits, shaped);
    bool wall = tile->flags == GMF_CELL_WALL;
    bool square = self->plane.projection == GMF_SQUARE;
    tile->shaped =
        wall && by_marks && shaped && square && !(tile->shapes_inside && is_cell_sized(self, tile));
    if (wall && square && !tile->shaped && !is_cell_sized(self, tile))
        gmf_note(reader,
                 "in the layer '%s', tiles larger than a cell block only the cell that holds them",
                 gmf_show(layer->name).text);
    if (wall && by_marks && tile->traits.verdict && tile->traits.verdict != GMF_SOLID)
        gmf_note(reader,
                 "all of the layer '%s' is wall, even tiles that '%s' marks as open; "
                 "{wall-property} reads only a property",
                 gmf_show(layer->name).text, gmf_show(tile->traits.reason).text);
    if (wall && (layer->offset.x != 0 || layer->offset.y != 0))
        gmf_note(reader, "the offset in pixels of the layer '%s' is ignored",
                 gmf_show(layer->name).text);
}

/* A tile's image stands on its cell's bottom-left corner. */
static bool lay_shapes(gmf_tiled *self, const gmf_tile *tile, uint32_t value, gm_cell cell) {
    const gmf_tileset *set = &self->tilesets[tile->tileset];
    gm_point pitch = self->plane.tile_size;
    gm_point size = set->fills_cell ? pitch : tile->size;
    if (value >> 29 & 1) size = (gm_point){size.y, size.x};
    gm_point corner = {(double)(cell.x + self->plane.left) * pitch.x + set->offset.x,
                       (double)(cell.y + self->plane.top + 1) * pitch.y + set->offset.y - size.y};
    return gmf_tiled_lay_shapes(self, tile, value, gmf_scaled(corner, size), GMF_CELL_WALL);
}

static bool lay_tile(laying *work, uint32_t value, gm_cell cell) {
    gmf_tiled *self = work->tiled;
    gmf_tile *tile = gmf_tiled_tile(self, GMF_TILE_ID(value));
    if (!tile) return false;
    if (tile->judged_in != work->layer) judge_tile(self, work->layer, tile);
    size_t at = (size_t)(cell.y * self->plane.width + cell.x);
    unsigned flags = self->plane.flags[at] | GMF_CELL_PAINTED | (tile->shaped ? 0 : tile->flags);
    gmf_verdict verdict = tile->traits.verdict;
    if (!verdict && !tile->flags && flags & GMF_CELL_TOP_FLOOR) flags |= GMF_CELL_COVERED;
    if (verdict != GMF_HARMLESS) flags &= ~(unsigned)GMF_CELL_TOP_FLOOR;
    if (verdict == GMF_FLOOR) flags |= GMF_CELL_TOP_FLOOR;
    if (verdict) flags |= GMF_CELL_SPOKEN;
    self->plane.flags[at] = (uint8_t)flags;
    work->walls += tile->flags == GMF_CELL_WALL && !tile->shaped;
    return (!tile->shaped || lay_shapes(self, tile, value, cell)) &&
           gmf_tiled_price(self, tile, at) &&
           (tile->mark == GMF_UNMARKED || gmf_add_mark(self->reader, tile->mark, cell));
}

static bool lay_block(laying *work, block area) {
    gmf_tiled *self = work->tiled;
    const gmf_plane *plane = &self->plane;
    char *tiles = read_block(self, &area) ? read_tiles(self, work->how, area) : NULL;
    if (!tiles || !gmf_plane_flags(self->reader, &self->plane)) return false;
    const char *next = tiles;
    for (int64_t y = area.y - plane->top; y < area.y - plane->top + area.height; y++) {
        for (int64_t x = area.x - plane->left; x < area.x - plane->left + area.width; x++) {
            uint32_t value = gmf_little_at(next, TILE_BYTES);
            next += TILE_BYTES;
            if (GMF_TILE_ID(value) && x >= 0 && x < plane->width && y >= 0 && y < plane->height &&
                !lay_tile(work, value, (gm_cell){(int32_t)x, (int32_t)y}))
                return false;
        }
    }
    gmf_release(self->reader, tiles);
    return true;
}

bool gmf_tiled_lay_tiles(gmf_tiled *self, const gmf_layer *layer) {
    const gmf_plane *plane = &self->plane;
    const gmf_node *data = gmf_child(layer->node, "data");
    const gmf_node *holder = gmf_child(data, "encoding") ? data : layer->node;
    laying work = {.tiled = self, .layer = layer};
    work.how = (coding){gmf_text(holder, "encoding"), gmf_text(holder, "compression")};
    const gmf_node *chunk = first_chunk(layer);
    bool whole = !chunk && (!self->infinite || gmf_child(data, "tile") ||
                            gmf_length(gmf_text(layer->node, "data")));
    bool read = !whole || lay_block(&work, (block){layer->node, 0, 0, plane->width, plane->height});
    for (; read && chunk; chunk = gmf_sibling(chunk))
        read = lay_block(&work, (block){.node = chunk});
    if (!read && self->reader->error.status == GM_BAD_INPUT)
        GMF_HINT(self->reader, ", in the layer '%s'", gmf_show(layer->name).text);
    if (work.walls == plane->width * plane->height)
        gmf_note(self->reader,
                 "the layer '%s' makes every cell a wall; {wall-layer}, {wall-property} and "
                 "{wall-tiles} say what blocks",
                 gmf_show(layer->name).text);
    return read;
}
