/* lattice.h: what the readers of lattices share. Both give lengths in metres and yaws in radians,
 * turning from x toward y. */
#ifndef GMF_LATTICES_LATTICE_H
#define GMF_LATTICES_LATTICE_H

#include "base/reader.h"

#include <gridmove/vehicles.h>

typedef struct gmf_sample {
    double x, y, yaw;
} gmf_sample;

typedef struct gmf_primitive {
    const char *at; /* its place in the source, or NULL */
    int64_t id;
    int64_t from, to; /* indices of headings */
    double dx, dy;    /* in whole cells */
    const gmf_sample *samples;
    size_t sample_count;
    double cost;
    bool sampled_price; /* only the cells that hold a sample price it, not all that it crosses */
} gmf_primitive;

typedef struct gmf_lattice {
    gmf_reader *reader;
    gm_lattice_options options;
    bool y_down;
    double resolution; /* the map's, once the lattice's own has been checked against it */
    double yaws[GM_MAX_POSES];
    int64_t heading_count;
    gm_builder *builder;
    size_t move_count;
} gmf_lattice;

/* A reader calls these in this order. */
bool gmf_lattice_begin(gmf_lattice *lattice, const char *name, double resolution, int64_t headings,
                       const char *at);
bool gmf_lattice_add_headings(gmf_lattice *lattice);
bool gmf_lattice_add(gmf_lattice *lattice, const gmf_primitive *primitive);

bool gmf_is_mprim(gmf_span content);
bool gmf_read_mprim(gmf_lattice *lattice, gmf_span content);
bool gmf_read_nav2_lattice(gmf_lattice *lattice, gmf_span content);

#endif
