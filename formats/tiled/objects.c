/* objects.c: a Tiled map's objects, with their templates: walls, floors and named places. */
#include "base/source.h"
#include "tiled/tiled.h"

#include <math.h>
#include <string.h>

enum { MAX_TEMPLATES = 1024, ARC_POINTS = 9 }; /* to a quarter of an ellipse */

/* ---- Templates ---- */

typedef struct gmf_template {
    const char *path;
    const gmf_node *root; /* NULL if it could not be read */
    size_t bytes;
} gmf_template;

/* What it does not say itself, its template does. */
typedef struct object {
    const gmf_node *own, *template_root, *inherited;
} object;

/* A template outlives its source, into which an error must then not point. */
static void forget_places(gmf_node *node) {
    for (; node; node = node->next) {
        node->at = NULL;
        forget_places(node->first);
    }
}

static bool load_template(gmf_tiled *self, gmf_template *loaded) {
    gmf_reader *reader = self->reader;
    gmf_source own = reader->source;
    const gmf_node *root = gmf_open_document(reader, "template", loaded->path);
    if (!root && reader->error.status != GM_BAD_INPUT) return false;
    if (root) {
        forget_places(root->first);
        loaded->bytes = gmf_length(reader->source.bytes);
        gmf_close_source(reader);
        loaded->root = gmf_child(root, "template") ? gmf_child(root, "template") : root;
    } else {
        gmf_note(reader, "%s, so its objects may be walls that are passed over",
                 reader->error.message);
    }
    reader->source = own;
    return true;
}

static bool find_object(gmf_tiled *self, const gmf_node *node, gmf_span folder, object *found) {
    gmf_reader *reader = self->reader;
    gmf_span name = gmf_text(node, "template");
    *found = (object){.own = node};
    if (!gmf_length(name)) return true;
    char *path = gmf_join_path(reader, folder, name.at);
    if (!path) return false;
    size_t i = 0;
    while (i < self->template_count && strcmp(self->templates[i].path, path) != 0) i++;
    if (i < self->template_count) {
        gmf_release(reader, path);
    } else {
        if (i == MAX_TEMPLATES)
            return GMF_TOO_LARGE(reader, "the templates pass the limit of %d", MAX_TEMPLATES);
        self->templates = gmf_grow(reader, self->templates, &self->template_capacity, i + 1,
                                   sizeof *self->templates);
        if (!self->templates) return false;
        self->templates[self->template_count++] = (gmf_template){.path = path};
        if (!load_template(self, &self->templates[i])) return false;
    }
    found->template_root = self->templates[i].root;
    found->inherited = gmf_child(found->template_root, "object");
    /* A template is read again for each object, which multiplies a small file as packing does. */
    return gmf_tiled_unpack(self, self->templates[i].bytes);
}

static const gmf_node *holder_of(object self, const char *name) {
    return gmf_child(self.own, name) || !self.inherited ? self.own : self.inherited;
}

static bool has(object self, const char *name) {
    const gmf_node *node = gmf_child(holder_of(self, name), name);
    return node && !gmf_is_word(node->text, "false");
}

static bool read_pair(gmf_reader *reader, object self, const char *x, const char *y,
                      gm_point *pair) {
    return gmf_number(reader, holder_of(self, x), x, &pair->x) &&
           gmf_number(reader, holder_of(self, y), y, &pair->y);
}

static gmf_span name_of(object self) {
    return gmf_text(holder_of(self, "name"), "name");
}

static gmf_span class_of(object self) {
    gmf_span own = gmf_tiled_class(self.own);
    return gmf_length(own) ? own : gmf_tiled_class(self.inherited);
}

static void add_traits(gmf_tiled *self, object item, gmf_traits *traits) {
    /* What an object has from its tile outranks the defaults of its class. */
    if (!traits->verdict && !traits->chosen)
        (void)gmf_tiled_add_defaults(self, class_of(item), traits);
    gmf_tiled_add_properties(self, item.inherited, traits);
    gmf_tiled_add_properties(self, item.own, traits);
    gmf_tiled_add_class(class_of(item), traits);
    if (!gmf_length(class_of(item))) gmf_tiled_add_class(name_of(item), traits);
}

/* A template counts its tile in its own tileset, which the map has too, at another offset. */
static bool read_tile_value(gmf_tiled *self, object item, uint32_t *value) {
    const gmf_node *holder = holder_of(item, "gid");
    int64_t gid = 0;
    if (!gmf_whole(self->reader, holder, "gid", &gid)) return false;
    *value = (uint32_t)gid;
    if (!gid || holder == item.own) return true;
    const gmf_node *tileset = gmf_child(item.template_root, "tileset");
    gmf_span path = gmf_text(tileset, "source");
    gmf_span file = {gmf_folder_of(path.at).end, path.end};
    int64_t first = 1;
    if (!gmf_whole(self->reader, tileset, "firstgid", &first)) return false;
    size_t i = 0;
    while (i < self->tileset_count && !gmf_same(self->tilesets[i].file, file)) i++;
    if (i < self->tileset_count) {
        *value = (uint32_t)(gid - first + self->tilesets[i].first);
    } else {
        *value = GMF_TILE_ID(UINT32_MAX);
        gmf_note(self->reader,
                 "a template's tileset '%s' is not the map's, so its marks are not seen",
                 gmf_show(file).text);
    }
    return true;
}

/* ---- Outlines ---- */

static bool add_point(gmf_reader *reader, gmf_shape *shape, size_t *capacity, gm_point point) {
    shape->points = gmf_grow(reader, shape->points, capacity, shape->count + 1, sizeof point);
    if (shape->points) shape->points[shape->count++] = point;
    return shape->points != NULL;
}

/* XML has the text "0,0 8,0 8,8", and JSON a list of x and y. */
static bool read_points(gmf_reader *reader, const gmf_node *node, gmf_shape *shape) {
    size_t capacity = 0;
    gm_point point = {0, 0};
    gmf_span rest = gmf_text(node, "points");
    for (gmf_span pair; gmf_cut_word(&rest, &pair);) {
        const char *comma = gmf_find(pair, ",");
        if (!comma || !gmf_parse_number((gmf_span){pair.at, comma}, &point.x) ||
            !gmf_parse_number((gmf_span){comma + 1, pair.end}, &point.y))
            return GMF_FAIL_AT(reader, node->at, "expected a point as X,Y, not '%s'",
                               gmf_show(pair).text);
        if (!add_point(reader, shape, &capacity, point)) return false;
    }
    for (; gmf_child(node, "x"); node = gmf_sibling(node))
        if (!gmf_number(reader, node, "x", &point.x) || !gmf_number(reader, node, "y", &point.y) ||
            !add_point(reader, shape, &capacity, point))
            return false;
    return true;
}

/* A box whose corners are rounded by `radius`, which may be 0. */
static bool make_box(gmf_reader *reader, gm_point size, gm_point radius, gmf_shape *shape) {
    size_t arc = radius.x > 0 ? ARC_POINTS : 1;
    shape->points = gmf_allocate(reader, 4 * arc, sizeof *shape->points);
    for (int corner = 0; shape->points && corner < 4; corner++) {
        gm_point centre = {corner % 3 ? radius.x : size.x - radius.x,
                           corner > 1 ? radius.y : size.y - radius.y};
        for (size_t i = 0; i < arc; i++) {
            double degrees = 90 * (corner + (double)i / (ARC_POINTS - 1));
            shape->points[shape->count++] =
                gmf_apply(gmf_scaled(centre, radius), gmf_turned(centre, degrees).across);
        }
    }
    return shape->points != NULL;
}

/* From the object's own position, unturned. A point or a text has no outline. */
static bool read_outline(gmf_reader *reader, object item, gmf_shape *shape) {
    *shape = (gmf_shape){.open = has(item, "polyline")};
    const char *line = shape->open ? "polyline" : "polygon";
    if (has(item, line)) return read_points(reader, gmf_child(holder_of(item, line), line), shape);
    gm_point size = {0, 0};
    if (!read_pair(reader, item, "width", "height", &size)) return false;
    if (has(item, "point") || has(item, "text") || (size.x == 0 && size.y == 0)) return true;
    gm_point radius = {0, 0};
    if (has(item, "ellipse")) radius = (gm_point){size.x / 2, size.y / 2};
    if (has(item, "capsule")) radius.x = radius.y = fmin(size.x, size.y) / 2;
    return make_box(reader, size, radius, shape);
}

/* Tiled turns an object on the screen, about its position. */
static bool read_placing(gmf_reader *reader, object item, gmf_affine view, gmf_affine *placing) {
    gm_point position = {0, 0};
    double degrees = 0;
    if (!read_pair(reader, item, "x", "y", &position) ||
        !gmf_number(reader, holder_of(item, "rotation"), "rotation", &degrees))
        return false;
    *placing = gmf_turned(gmf_apply(view, position), degrees);
    return true;
}

bool gmf_tiled_read_shapes(gmf_tiled *self, const gmf_node *group, gmf_span folder,
                           gmf_tile *tile) {
    gmf_reader *reader = self->reader;
    tile->first_shape = self->shape_count;
    tile->shapes_inside = true;
    for (const gmf_node *node = gmf_either(group, "object", "objects"); node;
         node = gmf_sibling(node)) {
        object item;
        gmf_shape shape;
        gmf_affine placing;
        gmf_traits traits = {0};
        if (!find_object(self, node, folder, &item) || !read_outline(reader, item, &shape) ||
            !read_placing(reader, item, gmf_turned((gm_point){0, 0}, 0), &placing))
            return false;
        add_traits(self, item, &traits);
        if (!shape.count || traits.verdict == GMF_HARMLESS || traits.verdict == GMF_FLOOR) continue;
        for (size_t i = 0; i < shape.count; i++) {
            gm_point point = shape.points[i] = gmf_apply(placing, shape.points[i]);
            /* Shapes are drawn by hand, and often stray a little over the edge. */
            tile->shapes_inside &= fabs(point.x / tile->size.x - 0.5) < 0.75 &&
                                   fabs(point.y / tile->size.y - 0.5) < 0.75;
        }
        self->shapes = gmf_grow(reader, self->shapes, &self->shape_capacity, self->shape_count + 1,
                                sizeof shape);
        if (!self->shapes) return false;
        self->shapes[self->shape_count++] = shape;
        tile->shape_count++;
    }
    return true;
}

/* ---- The objects of a layer ---- */

/* Games often keep it among the walls, as a rectangle of the player's size. */
static bool is_spawn(gmf_span name) {
    bool any = false;
    for (gmf_span word; gmf_cut_name_word(&name, &word);) {
        if (gmf_is_among(word, "player hero spawn spawnpoint start goal"))
            any = true;
        else if (!gmf_is_among(word, "point position pos"))
            return false;
    }
    return any;
}

static bool add_place(gmf_tiled *self, gmf_span name, gm_point point) {
    gm_cell cell;
    if (gmf_plane_cell(&self->plane, point, &cell))
        return gmf_add_place(self->reader, name, cell, -1);
    gmf_note(self->reader, "the place '%s' is outside the map", gmf_show(name).text);
    return true;
}

/* An object that is ready to lay. */
typedef struct figure {
    gmf_traits traits;
    gmf_shape outline;
    gmf_affine placing;   /* of the outline, to the screen */
    gm_point middle;      /* on the screen */
    const gmf_tile *tile; /* or NULL */
    uint32_t value;
} figure;

static bool read_tile_figure(gmf_tiled *self, object item, figure *found) {
    gmf_reader *reader = self->reader;
    const gmf_tile *tile = found->tile = gmf_tiled_tile(self, GMF_TILE_ID(found->value));
    if (!tile) return false;
    gm_point size = {0, 0};
    if (!read_pair(reader, item, "width", "height", &size)) return false;
    if (size.x == 0 || size.y == 0) size = tile->size;
    gm_point corner = {0, -size.y};
    if (tile->tileset != SIZE_MAX) {
        const gmf_tileset *set = &self->tilesets[tile->tileset];
        corner = (gm_point){-set->anchor.x * size.x, -set->anchor.y * size.y};
        if (set->offset.x) corner.x += set->offset.x * size.x / tile->size.x;
        if (set->offset.y) corner.y += set->offset.y * size.y / tile->size.y;
    }
    found->traits = tile->traits;
    if (tile->open) found->traits = (gmf_traits){.verdict = GMF_HARMLESS};
    found->placing = gmf_compose(found->placing, gmf_scaled(corner, size));
    /* A picture taller than a cell stands on its foot. */
    double foot = fmax(0.5, 1 - self->plane.tile_size.y / size.y / 2);
    found->middle = gmf_apply(found->placing, (gm_point){0.5, foot});
    return make_box(reader, (gm_point){1, 1}, (gm_point){0, 0}, &found->outline);
}

static bool read_figure(gmf_tiled *self, const gmf_layer *layer, object item, figure *found) {
    gmf_affine view = gmf_plane_view(&self->plane);
    gmf_affine moved = view;
    moved.origin = layer->offset;
    *found = (figure){0};
    if (!read_placing(self->reader, item, moved, &found->placing) ||
        !read_tile_value(self, item, &found->value))
        return false;
    if (GMF_TILE_ID(found->value)) return read_tile_figure(self, item, found);
    found->placing = gmf_compose(found->placing, view);
    gm_point size = {0, 0};
    if (!read_outline(self->reader, item, &found->outline) ||
        (found->outline.count && !read_pair(self->reader, item, "width", "height", &size)))
        return false;
    found->middle = gmf_apply(found->placing, (gm_point){size.x / 2, size.y / 2});
    return true;
}

static bool lay_figure(gmf_tiled *self, const gmf_layer *layer, figure *found) {
    const gmf_tile *tile = found->tile;
    bool shaped = tile && tile->shape_count;
    unsigned flags = gmf_tiled_judge(self, layer, &found->traits, shaped);
    if (tile && self->kinds[tile->kind].cost == GM_WALL) flags = GMF_CELL_WALL;
    if (!flags) return true;
    if (shaped && !self->tilesets[tile->tileset].slanted)
        return gmf_tiled_lay_shapes(self, tile, found->value, found->placing, flags);
    /* On a slanted map most of a picture is in the air. */
    if (tile && self->plane.projection != GMF_SQUARE)
        return gmf_lay_shape(self->reader, &self->plane, (gmf_shape){&found->middle, 1, true},
                             gmf_turned((gm_point){0, 0}, 0), flags);
    return gmf_lay_shape(self->reader, &self->plane, found->outline, found->placing, flags);
}

bool gmf_tiled_lay_objects(gmf_tiled *self, const gmf_layer *layer) {
    bool solid = layer->likeness >= GMF_LIKE_WALLS && !self->by_layer && !self->by_tile;
    bool named_walls = false;
    gmf_names others = {0};
    for (const gmf_node *node = gmf_either(layer->node, "object", "objects"); node;
         node = gmf_sibling(node)) {
        object item;
        figure found;
        if (!find_object(self, node, gmf_span_of(""), &item) ||
            !read_figure(self, layer, item, &found))
            return false;
        gmf_span name = gmf_length(name_of(item)) ? name_of(item) : class_of(item);
        bool spawn = is_spawn(name);
        if (spawn) found.traits.verdict = GMF_HARMLESS;
        add_traits(self, item, &found.traits);
        bool point = !found.outline.count && !has(item, "text") &&
                     (item.inherited || !has(item, "template"));
        if (gmf_length(name) && (point || spawn) && !add_place(self, name, found.middle))
            return false;
        if (!found.outline.count) continue;
        if (spawn && solid)
            gmf_note(self->reader, "'%s' in the layer '%s' is taken for a place, and not a wall",
                     gmf_show(name).text, gmf_show(layer->name).text);
        named_walls |= found.traits.verdict == GMF_SOLID;
        if (solid && !found.traits.verdict && gmf_length(name)) gmf_add_name(&others, name);
        self->might_block |= !found.tile && !gmf_length(name) && !found.traits.verdict &&
                             !gmf_child(node, "properties");
        if (!lay_figure(self, layer, &found)) return false;
        gmf_release(self->reader, found.outline.points);
    }
    if (named_walls && others.text[0])
        gmf_note(self->reader, "the objects %s are walls only because they are in the layer '%s'",
                 others.text, gmf_show(layer->name).text);
    return true;
}
