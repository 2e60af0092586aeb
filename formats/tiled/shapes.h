/* shapes.h: lays outlines in a Tiled map's pixels on its cells.
 *
 * A cell is covered if its centre is inside. So that a thin part still blocks, wherever an outline
 * crosses the line between two neighbouring centres and covers neither, the nearer is covered too.
 * An outline that covers nothing even so covers the cell at its middle. */
#ifndef GMF_TILED_SHAPES_H
#define GMF_TILED_SHAPES_H

#include "base/reader.h"

/* Takes x,y to origin + x * across + y * down. */
typedef struct gmf_affine {
    gm_point origin, across, down;
} gmf_affine;

static inline gm_point gmf_apply(gmf_affine by, gm_point point) {
    return (gm_point){by.origin.x + point.x * by.across.x + point.y * by.down.x,
                      by.origin.y + point.x * by.across.y + point.y * by.down.y};
}

static inline gmf_affine gmf_scaled(gm_point origin, gm_point size) {
    return (gmf_affine){origin, {size.x, 0}, {0, size.y}};
}

gmf_affine gmf_turned(gm_point origin, double degrees); /* clockwise */
gmf_affine gmf_compose(gmf_affine second, gmf_affine first);

typedef struct gmf_shape {
    gm_point *points;
    size_t count;
    bool open; /* a polyline */
} gmf_shape;

typedef enum gmf_projection { GMF_SQUARE = 0, GMF_ISOMETRIC, GMF_STAGGERED } gmf_projection;

/* A map's cells, and where they are on the screen. */
typedef struct gmf_plane {
    int64_t left, top, width, height; /* in Tiled's own coordinates */
    uint8_t *flags;                   /* see gmf_plane_flags */
    gm_point tile_size;
    gmf_projection projection;
    bool by_columns, even; /* which lines of a staggered or hexagonal map are shifted */
    double side;           /* of a hexagon, along the axis that is staggered */
    gm_point *points;      /* scratch */
    double *crossings;
    size_t point_capacity, crossing_capacity;
    uint64_t work;
} gmf_plane;

/* A byte a cell. It is made at the first call, so after data has proved the size. */
uint8_t *gmf_plane_flags(gmf_reader *reader, gmf_plane *plane);

/* From the coordinates of objects to the screen. */
gmf_affine gmf_plane_view(const gmf_plane *plane);

/* False if the point, on the screen, is outside the map. */
bool gmf_plane_cell(const gmf_plane *plane, gm_point point, gm_cell *cell);

/* Sets flags on the cells that a shape covers, once `place` has taken it to the screen. */
bool gmf_lay_shape(gmf_reader *reader, gmf_plane *plane, gmf_shape shape, gmf_affine place,
                   unsigned flags);

#endif
