/* tiled_objects.c: the rectangles of a Tiled map's object layers. */
#include "editors/tiled.h"

#include <math.h>

/* In pixels. It is turned clockwise about its corner. */
typedef struct rectangle {
    gm_point corner, size;
    double cosine, sine;
} rectangle;

static const gmf_node *first_object(const gmf_layer *layer) {
    return layer->has_objects ? gmf_either(layer->node, "object", "objects") : NULL;
}

/* Tiled 1.9 alone called the type a class. */
static bool is_collision(const gmf_node *object) {
    return gmf_is_word(gmf_text(object, "type"), "collision") ||
           gmf_is_word(gmf_text(object, "class"), "collision");
}

static bool is_rectangle(const gmf_node *object) {
    static const char *const others[] = {"ellipse",  "capsule", "point", "polygon",
                                         "polyline", "text",    "gid",   "template"};
    for (size_t i = 0; i < GMF_COUNT(others); i++)
        if (gmf_child(object, others[i]) && !gmf_is_word(gmf_text(object, others[i]), "false"))
            return false;
    return true;
}

bool gmf_tiled_has_collision_objects(const gmf_layer *layer) {
    for (const gmf_node *object = first_object(layer); object; object = gmf_sibling(object))
        if (is_collision(object) && is_rectangle(object)) return true;
    return false;
}

void gmf_tiled_note_objects(gmf_tiled *self, const gmf_layer *layer) {
    for (const gmf_node *object = first_object(layer); object; object = gmf_sibling(object)) {
        gmf_span digits = gmf_text(object, "gid");
        int64_t tile = 0;
        (void)gmf_cut_whole(&digits, &tile);
        if (is_collision(object) || gmf_tiled_has_wall_property(self, object) ||
            gmf_tiled_traits(self, GMF_TILE_ID(tile)) & GMF_TILE_WALL) {
            gmf_note(self->reader, "objects in the layer '%s' look solid, but only tiles are walls",
                     gmf_show(layer->name).text);
            return;
        }
    }
}

static bool read_rectangle(gmf_reader *reader, const gmf_node *object, rectangle *shape) {
    double degrees = 0;
    if (!gmf_number(reader, object, "x", &shape->corner.x) ||
        !gmf_number(reader, object, "y", &shape->corner.y) ||
        !gmf_number(reader, object, "width", &shape->size.x) ||
        !gmf_number(reader, object, "height", &shape->size.y) ||
        !gmf_number(reader, object, "rotation", &degrees))
        return false;
    /* Rounded, so that quarter turns are exact and every maths library agrees. */
    double angle = fmod(degrees, 360) * (3.14159265358979323846 / 180);
    shape->cosine = round(cos(angle) * 1e9) / 1e9;
    shape->sine = round(sin(angle) * 1e9) / 1e9;
    return true;
}

/* The cells of one axis that a rectangle's two sides, each `reach` long on it, may touch. */
static void bound(double corner, const double reach[2], double cell, int64_t origin, int64_t cells,
                  int64_t range[2]) {
    double low = floor((corner + fmin(reach[0], 0) + fmin(reach[1], 0)) / cell) - (double)origin;
    double high = ceil((corner + fmax(reach[0], 0) + fmax(reach[1], 0)) / cell) - (double)origin;
    range[0] = (int64_t)fmin(fmax(low, 0), (double)cells);
    range[1] = (int64_t)fmin(fmax(high, (double)range[0]), (double)cells);
}

static bool mark_rectangle(gmf_tiled *self, rectangle shape, gm_point cell) {
    int64_t columns[2];
    int64_t rows[2];
    bound(shape.corner.x, (double[]){shape.size.x * shape.cosine, -shape.size.y * shape.sine},
          cell.x, self->left, self->width, columns);
    bound(shape.corner.y, (double[]){shape.size.x * shape.sine, shape.size.y * shape.cosine},
          cell.y, self->top, self->height, rows);
    self->tested_cells += (uint64_t)((columns[1] - columns[0] + 1) * (rows[1] - rows[0]));
    if (self->tested_cells > GM_MAX_CELLS)
        return GMF_TOO_LARGE(self->reader, "the rectangles together pass the limit of %d cells",
                             GM_MAX_CELLS);
    for (int64_t y = rows[0]; y < rows[1]; y++) {
        double down = ((double)(y + self->top) + 0.5) * cell.y - shape.corner.y;
        for (int64_t x = columns[0]; x < columns[1]; x++) {
            double right = ((double)(x + self->left) + 0.5) * cell.x - shape.corner.x;
            double along = right * shape.cosine + down * shape.sine;
            double across = down * shape.cosine - right * shape.sine;
            if (along >= 0 && along < shape.size.x && across >= 0 && across < shape.size.y)
                self->walls[y * self->width + x] = 1;
        }
    }
    return true;
}

/* A cell's size in the units of objects. An isometric map counts both axes in tile heights. */
static bool read_cell_size(gmf_tiled *self, bool isometric, gm_point *cell) {
    gmf_span orientation = self->orientation;
    if (gmf_is_word(orientation, "hexagonal") || gmf_is_word(orientation, "staggered"))
        return GMF_FAIL(
            self->reader,
            "rectangles cannot be laid on a %s map: name a tile layer with {wall-layer}",
            orientation.at);
    *cell = (gm_point){isometric ? self->tile_size.y : self->tile_size.x, self->tile_size.y};
    return (cell->x > 0 && cell->y > 0) ||
           GMF_FAIL_AT(self->reader, self->map->at, "tilewidth and tileheight must be above 0");
}

bool gmf_tiled_mark_rectangles(gmf_tiled *self, const gmf_layer *layer, bool by_type) {
    gmf_reader *reader = self->reader;
    bool isometric = gmf_is_word(self->orientation, "isometric");
    gm_point cell = {0, 0};
    if (!read_cell_size(self, isometric, &cell) || !gmf_tiled_walls(self)) return false;
    size_t skipped = 0;
    for (const gmf_node *object = first_object(layer); object; object = gmf_sibling(object)) {
        if (by_type && !is_collision(object) && !gmf_child(object, "template")) continue;
        rectangle shape = {0};
        if (!read_rectangle(reader, object, &shape)) return false;
        /* An isometric map turns and offsets on the screen, not on the grid. */
        bool skewed =
            isometric && (shape.cosine != 1 || layer->offset.x != 0 || layer->offset.y != 0);
        shape.corner.x += layer->offset.x;
        shape.corner.y += layer->offset.y;
        if (!is_rectangle(object) || skewed)
            skipped++;
        else if (!mark_rectangle(self, shape, cell))
            return false;
    }
    if (skipped)
        gmf_note(reader,
                 "the layer '%s' has %zu other shapes or templates, which are not walls: only "
                 "plain rectangles are",
                 gmf_show(layer->name).text, skipped);
    return true;
}
