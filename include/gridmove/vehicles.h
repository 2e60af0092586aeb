/* gridmove vehicles: lattice files as pieces, and paths and shapes in metres, in the library
 * gridmove_formats. The conventions of gridmove.h hold here too. */
#ifndef GRIDMOVE_VEHICLES_H
#define GRIDMOVE_VEHICLES_H

#include <gridmove/formats.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Lattices: SBPL's motion primitives (.mprim) and Nav2's (.json) ---- */

typedef struct gm_lattice_options {
    size_t size;
    const gm_allocator *allocator;
    /* The map that it is for, or NULL. It gives the resolution, which must be the lattice's, and
     * an SBPL environment also its speeds and the way that its y runs. It is not kept. */
    const gm_map_file *map;
    double resolution;     /* the map's, if there is no `map` or it has none; 0 for unknown */
    const char *footprint; /* a body, as gm_piece_with_body takes it; NULL for a point */
    bool no_reverse;       /* Nav2's primitives are not also driven backward */
} gm_lattice_options;

static inline gm_lattice_options gm_lattice_defaults(void) {
    gm_lattice_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

/* Whether a text is a lattice rather than a piece file, by how it begins. */
GM_API bool gm_is_lattice(const void *bytes, size_t length);

/* Makes a piece of a lattice. `options` may be NULL. Release *piece with gm_piece_free. */
GM_API gm_status gm_lattice_parse(const void *bytes, size_t length,
                                  const gm_lattice_options *options, gm_piece **piece,
                                  gm_error *error);

/* ---- Metres. `y_down` is gm_map_file_y_down ---- */

typedef struct gm_pose2d {
    double x, y; /* metres */
    double yaw;  /* radians, above -pi and up to pi */
} gm_pose2d;

/* A point of gm_plan_path in the map's frame. In one with no resolution a cell is 1 m. */
GM_API gm_pose2d gm_frame_pose(const gm_frame *frame, bool y_down, const gm_path_point *point);

/* Finds the cells of the map that a polygon in metres overlaps, however slightly, in reading order.
 * Two corners are the opposite ones of a rectangle. *count is how many there are, and the first
 * `capacity` are written. A polygon that crosses itself is GM_BAD_INPUT. */
GM_API gm_status gm_frame_cover(const gm_frame *frame, bool y_down, const gm_point *corners,
                                size_t corner_count, gm_cell *cells, size_t capacity, size_t *count,
                                gm_error *error);

#ifdef __cplusplus
}
#endif

#endif
