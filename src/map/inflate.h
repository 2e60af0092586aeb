/* inflate.h: makes cells dearer the nearer they are to a wall, and keeps that so through edits. */
#ifndef GMI_MAP_INFLATE_H
#define GMI_MAP_INFLATE_H

#include "map/edit.h"

typedef struct gmi_inflation {
    gm_inflation settings;
    gm_map *plain;   /* the cells without inflation; edits go here first */
    int32_t reach;   /* the radius in whole cells */
    uint8_t *levels; /* Nav2's cost byte by squared distance, up to the square of reach + 1 */
} gmi_inflation;

void gmi_inflation_free(const gm_allocator *allocator, gmi_inflation *inflation);

/* Works out the map's cells afresh wherever the plain ones in *area bear on them, and widens *area
 * to that. It logs nothing, and on failure changes nothing. */
gm_status gmi_inflate_near(gm_map *map, const gmi_inflation *inflation, gm_rect *area,
                           gmi_layer_range layers, gm_error *error);

#endif
