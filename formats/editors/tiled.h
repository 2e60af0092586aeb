/* tiled.h: the parts of the reader of Tiled maps. XML and JSON differ only in a few names. */
#ifndef GMF_EDITORS_TILED_H
#define GMF_EDITORS_TILED_H

#include "documents/document.h"
#include "editors/names.h"

/* A layer of tiles or of objects, taken out of its groups. */
typedef struct gmf_layer {
    const gmf_node *node;
    gmf_span name;
    bool has_objects;
    bool named;      /* by --wall-layer: itself, or a group around it */
    gm_point offset; /* in pixels, with its groups' */
} gmf_layer;

/* What a tile's properties say of it. */
enum { GMF_TILE_WALL = 1, GMF_TILE_ONE_SIDED = 2, GMF_TILE_SHAPED = 4 };

typedef struct gmf_tile {
    uint32_t id; /* across the map's tilesets */
    unsigned traits;
} gmf_tile;

typedef struct gmf_tiled {
    gmf_reader *reader;
    const gmf_node *map;
    gmf_span orientation;
    bool infinite;
    gm_point tile_size; /* in pixels */
    gmf_layer *layers;
    size_t layer_count, layer_capacity;
    gmf_tile *tiles; /* those with traits, by id */
    size_t tile_count, tile_capacity;
    gmf_names properties;             /* of tiles, that are true or false */
    gmf_names deciding;               /* those that make some tile a wall */
    bool property_seen;               /* some tile has --wall-property, true or not */
    int64_t left, top, width, height; /* in Tiled's own coordinates */
    uint8_t *walls;                   /* see gmf_tiled_walls */
    unsigned placed;                  /* the traits of the tiles that were met */
    uint64_t unpacked_bytes, tested_cells;
} gmf_tiled;

/* The first child with XML's name, or else with JSON's. */
static inline const gmf_node *gmf_either(const gmf_node *parent, const char *xml,
                                         const char *json) {
    const gmf_node *node = gmf_child(parent, xml);
    return node ? node : gmf_child(parent, json);
}

/* ---- tiled_tiles.c ---- */

bool gmf_tiled_read_tilesets(gmf_tiled *self);
unsigned gmf_tiled_traits(const gmf_tiled *self, uint32_t id);

/* Whether a layer's or an object's own properties would make a tile a wall. */
bool gmf_tiled_has_wall_property(const gmf_tiled *self, const gmf_node *owner);

/* ---- tiled_layers.c ---- */

/* Lists the layers, and finds the map's extent. */
bool gmf_tiled_read_layers(gmf_tiled *self);

/* A byte a cell, 1 for a wall. It is made at the first call, so after data has proved the size. */
uint8_t *gmf_tiled_walls(gmf_tiled *self);

/* Makes walls of a layer's tiles: all, or those whose properties say so. */
bool gmf_tiled_mark_tiles(gmf_tiled *self, const gmf_layer *layer, bool by_property);

/* ---- tiled_objects.c ---- */

bool gmf_tiled_has_collision_objects(const gmf_layer *layer);

/* Makes walls of the cells whose centres lie in a layer's rectangles: all, or those of the type
 * `collision`. */
bool gmf_tiled_mark_rectangles(gmf_tiled *self, const gmf_layer *layer, bool by_type);

/* Notes the objects that look like walls, where objects do not count. */
void gmf_tiled_note_objects(gmf_tiled *self, const gmf_layer *layer);

#define GMF_TILE_ID(value) ((uint32_t)(value)&0x0FFFFFFFU) /* the top four bits flip and turn */

#endif
