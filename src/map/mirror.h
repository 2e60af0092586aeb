/* mirror.h: a private copy of a map that is brought up to date a slice at a time. */
#ifndef GMI_MAP_MIRROR_H
#define GMI_MAP_MIRROR_H

#include "map/map.h"

/* All zeros is one that has copied nothing. It must always follow the same map. */
typedef struct gmi_mirror {
    gm_map *map;      /* fit to read only from a GM_OK until the next update */
    uint64_t version; /* the source's edits before this one are in the rows that were copied */
    int32_t rows;     /* copied so far, counting on through the layers */
    int32_t restarts; /* since it was last whole */
} gmi_mirror;

/* Copies about `budget` cells. Returns GM_OK once the mirror equals the source, in its version and
 * log too, so that a planner on it redoes only the work near the edits; else GM_PAUSED or
 * GM_NO_MEMORY. The source may be edited between calls. Whenever the edits outrun the copying, the
 * slices double, so it always ends. */
gm_status gmi_mirror_update(gmi_mirror *mirror, const gm_map *source, size_t budget,
                            const gm_allocator *allocator);
void gmi_mirror_release(gmi_mirror *mirror);

#endif
