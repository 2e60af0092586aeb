/* guide.h: a field of a lattice's core, searched from the goals, as a bound that knows the walls.
 */
#ifndef GMI_SEARCH_LATTICE_GUIDE_H
#define GMI_SEARCH_LATTICE_GUIDE_H

#include "bound/core.h"
#include "search/tiles/tiles.h"

/* All zeros is an idle one. It points into itself, and must not be moved. */
typedef struct gmi_guide {
    uint64_t version; /* of the lowering that `core` was found for */
    gmi_core core;
    gmi_workspace space; /* of the core, if there is one */
    gmi_tiles tiles;
    GMI_ARRAY(gm_place) places; /* the core's goals, then its starts */
    bool has_field;
} gmi_guide;

/* Begins the core's search for a task, if the graph has a core. False if there is no memory. */
bool gmi_guide_begin(gmi_guide *guide, const gmi_cache *cache, const gmi_task *task);

/* GM_OK once it is over; GM_UNREACHABLE if it proves that there is no plan; or GM_PAUSED,
 * GM_CANCELLED, GM_NO_MEMORY. */
gm_status gmi_guide_run(gmi_guide *guide, gmi_budget *budget);

/* The bound at the nearest start, in the lattice's units; 0 without a field. */
double gmi_guide_nearest(const gmi_guide *guide);

/* Fills a sheet of lower bounds for the positions of a tile. None is above gmi_guide_nearest, and
 * where one equals it the guide knows no more. */
void gmi_guide_read(const gmi_guide *guide, const gmi_tile *tile, double *left);

void gmi_guide_release(gmi_guide *guide, const gm_allocator *allocator);

#endif
