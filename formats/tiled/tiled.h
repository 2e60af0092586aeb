/* tiled.h: the parts of the reader of Tiled maps. XML and JSON differ only in a few names.
 *
 * Every layer is laid in turn on a plane of flags, and cells.c then settles what each cell is. */
#ifndef GMF_TILED_TILED_H
#define GMF_TILED_TILED_H

#include "cells/symbols.h"
#include "documents/document.h"
#include "editors/names.h"
#include "tiled/shapes.h"

#define GMF_TILE_ID(value) ((uint32_t)(value)&0x0FFFFFFFU) /* the top four bits flip and turn */

enum { GMF_SIDES = 4 }; /* up, right, down, left */

typedef enum gmf_verdict {
    GMF_SILENT = 0,
    GMF_HARMLESS, /* such as collides = false */
    GMF_FLOOR,    /* such as walkable = true */
    GMF_SOLID
} gmf_verdict;

/* What the properties and the class of a tile, layer or object say of it. */
typedef struct gmf_traits {
    gmf_verdict verdict;
    gmf_span reason;         /* the property or class that gave the verdict */
    gmf_span doubt;          /* a property that might mark a wall or a cost, and is not read */
    gmf_span unread_class;   /* one whose properties are in a project that was not given */
    bool chosen;             /* by --wall-property */
    double cost;             /* grid-engine's, or 0 */
    double sides[GMF_SIDES]; /* its cost to enter by each: 0 for none, infinite if that is barred */
} gmf_traits;

typedef struct gmf_tileset {
    int64_t first, end;  /* of its ids across the map */
    gmf_span name, file; /* the latter without its folder */
    gmf_traits traits;
    gm_point size, offset; /* in pixels */
    gm_point anchor;       /* of its tile objects, as a share of their size */
    bool fills_cell;       /* its tiles are drawn at the size of the map's */
    bool slanted;          /* its shapes are in isometric coordinates */
} gmf_tileset;

typedef struct gmf_tile {
    uint32_t id;    /* across the map's tilesets */
    size_t tileset; /* an index, or SIZE_MAX */
    gmf_span type;
    gmf_traits traits;
    gm_point size;
    size_t first_shape, shape_count; /* in pixels from the top-left of its image */
    bool shapes_inside;              /* they keep within it */
    /* What gmf_tiled_tile adds, by the options. */
    bool resolved;
    bool open;                         /* the legend prices it, which outranks all marks */
    gmf_mark mark;                     /* by the legend */
    const struct gmf_layer *judged_in; /* the layer where it was last met, */
    unsigned flags;                    /* and what it gives its cell there, */
    bool shaped;                       /* or else the cells under its shapes */
    uint8_t kind, side_kinds[GMF_SIDES];
} gmf_tile;

/* A layer of tiles or of objects, taken out of its groups. All but its name and node include what
 * its groups say. */
typedef struct gmf_layer {
    const gmf_node *node;
    gmf_span name;
    bool has_objects;
    bool named;     /* by --wall-layer */
    bool elsewhere; /* on another of grid-engine's character layers than the one that is read */
    gmf_likeness likeness;
    gmf_traits traits;
    gm_point offset; /* in pixels */
} gmf_layer;

/* The flags of a cell. */
enum {
    GMF_CELL_WALL = 1,
    GMF_CELL_MAYBE = 2,     /* in a layer whose name is merely like walls */
    GMF_CELL_PAINTED = 4,   /* it has a tile */
    GMF_CELL_TOP_FLOOR = 8, /* its top tile is marked as floor */
    GMF_CELL_FLOOR = 16,    /* in a layer or an object that is marked so */
    GMF_CELL_COVERED = 32,  /* a tile that says nothing lies on one marked as floor */
    GMF_CELL_SPOKEN = 64    /* its top tile says whether it blocks */
};

enum { GMF_FREE_KIND = 0, GMF_WALL_KIND, GMF_TILE_CACHE = 256 };

typedef struct gmf_tiled {
    gmf_reader *reader;
    const gmf_node *map;
    bool infinite;
    gmf_plane plane;

    /* Any of the options replaces the file's own marks. */
    bool by_layer, by_tile; /* --wall-layer; --wall-property or --wall-tiles */
    int64_t (*wall_tiles)[2];
    size_t wall_tile_count;
    bool *properties_seen; /* for each --wall-property */

    const gmf_node *classes; /* the first of --project's */
    bool lacks_project;      /* there is none, though the map may have classes */
    bool class_sought, class_found;
    int class_depth;
    bool classes_too_deep;
    int64_t class_work;

    gmf_layer *layers;
    size_t layer_count, layer_capacity;
    gmf_tileset *tilesets;
    size_t tileset_count, tileset_capacity;
    gmf_tile *tiles; /* those that a tileset describes, by id */
    size_t tile_count, tile_capacity;
    gmf_tile *plain; /* for each tileset, after one for none: a tile that it does not describe */
    struct gmf_cached_tile *cache; /* by the id's remainder */
    gmf_shape *shapes;
    size_t shape_count, shape_capacity;
    struct gmf_template *templates;
    size_t template_count, template_capacity;

    gm_kind *kinds;
    size_t kind_count;
    uint8_t *ground; /* each cell's kind; NULL while all are free */
    uint8_t (
        *sides)[GMF_SIDES]; /* the kind that each cell is from each side; NULL if none differs */

    /* What was met, for the rule and the notes. */
    bool grid_engine, one_sided; /* some tile has such a property */
    bool has_marks;              /* something could mark a wall, whether it is placed or not */
    bool has_floor, has_shapes, fenced;
    bool blocks, might_block; /* of the layer that is being laid */
    gmf_names properties;     /* all that are true or false */
    gmf_names reasons;        /* the properties and classes that made walls */
    gmf_names solid_layers, maybe_layers, passed_layers, doubts;
    gmf_names unread_classes;
    gmf_names marked_layers;    /* where those were met */
    gmf_names idle_layers;      /* that might block, and do not */
    gmf_names qualified_layers; /* such as "Light collisions" */
    uint64_t unpacked_bytes;
} gmf_tiled;

/* The first child with XML's name, or else with JSON's. */
static inline const gmf_node *gmf_either(const gmf_node *parent, const char *xml,
                                         const char *json) {
    const gmf_node *node = gmf_child(parent, xml);
    return node ? node : gmf_child(parent, json);
}

/* ---- project.c ---- */

bool gmf_tiled_read_project(gmf_tiled *self);

/* NULL if the project has none of that name. */
const gmf_node *gmf_tiled_find_class(gmf_tiled *self, gmf_span name);

/* Adds to a refusal that classes may hold what is missing, if they may. Returns false. */
bool gmf_tiled_hint_at_project(gmf_tiled *self);

/* Once the layers are laid: notes the classes that were not read, and refuses if a limit kept some
 * from being looked up. */
bool gmf_tiled_check_classes(gmf_tiled *self);

/* ---- traits.c ---- */

/* Lays the default properties of a class over *traits, and returns whether the project has it. */
bool gmf_tiled_add_defaults(gmf_tiled *self, gmf_span type, gmf_traits *traits);

/* Lays a node's own properties over *traits. */
void gmf_tiled_add_properties(gmf_tiled *self, const gmf_node *owner, gmf_traits *traits);

/* The same for the members of a JSON object, as Tiled wrote before 1.2. */
void gmf_tiled_add_members(gmf_tiled *self, const gmf_node *object, gmf_traits *traits);

/* A class, or an object's name, marks a wall where no property has spoken. */
void gmf_tiled_add_class(gmf_span type, gmf_traits *traits);

gmf_span gmf_tiled_class(const gmf_node *node);
gmf_span gmf_tiled_property(const gmf_node *owner, const char *name); /* empty if it is missing */

/* The flags that a tile or an object gives its cells, which may be none. `shaped` is for one that
 * blocks only with its shapes. */
unsigned gmf_tiled_judge(gmf_tiled *self, const gmf_layer *layer, const gmf_traits *traits,
                         bool shaped);

/* ---- tilesets.c ---- */

bool gmf_tiled_read_tilesets(gmf_tiled *self);

/* It lasts until the next call. NULL on failure. */
gmf_tile *gmf_tiled_tile(gmf_tiled *self, uint32_t id);

/* Lays a tile's shapes, flipped by the top bits of `value`. `place` takes the square from 0,0 to
 * 1,1 to where its image is on the screen. */
bool gmf_tiled_lay_shapes(gmf_tiled *self, const gmf_tile *tile, uint32_t value, gmf_affine place,
                          unsigned flags);

/* ---- layers.c ---- */

bool gmf_tiled_read_layers(gmf_tiled *self);
gmf_names gmf_tiled_layer_names(const gmf_tiled *self);

/* ---- tiles.c ---- */

bool gmf_tiled_find_extent(gmf_tiled *self);

/* Counts bytes toward GM_MAX_UNPACKED_BYTES. */
bool gmf_tiled_unpack(gmf_tiled *self, uint64_t bytes);

bool gmf_tiled_lay_tiles(gmf_tiled *self, const gmf_layer *layer);

/* ---- objects.c ---- */

/* Adds the solid shapes that are drawn on a tile. `folder` leads from the map to its tileset. */
bool gmf_tiled_read_shapes(gmf_tiled *self, const gmf_node *group, gmf_span folder, gmf_tile *tile);
bool gmf_tiled_lay_objects(gmf_tiled *self, const gmf_layer *layer);

/* ---- cells.c ---- */

/* The index of a kind, which is added if it is new. */
bool gmf_tiled_kind(gmf_tiled *self, gmf_span symbol, double cost, uint8_t *kind);

/* Gives a cell what a tile costs, where that is no less than it has. */
bool gmf_tiled_price(gmf_tiled *self, const gmf_tile *tile, size_t cell);

bool gmf_tiled_make_map(gmf_tiled *self);

#endif
