/* view.h: all the cells near one that see it, as gm_map_sees says, in time linear in their area. */
#ifndef GMI_MAP_VIEW_H
#define GMI_MAP_VIEW_H

#include "map/map.h"

/* Rise over run, of a line from the eye's centre. The run is positive. */
typedef struct gmi_slope {
    int32_t rise, run;
} gmi_slope;

/* The lines, from one slope to another inclusive, that have met no wall yet. */
typedef struct gmi_beam {
    gmi_slope low, high;
} gmi_beam;

typedef struct gmi_view {
    int32_t reach;
    bool is_cast;
    gm_cell eye;
    int32_t z;
    gm_rect area; /* the map's cells within reach of the eye */
    size_t row_words;
    GMI_ARRAY(uint64_t) bits;
    GMI_ARRAY(gmi_beam) beams[2]; /* that enter a column, and that leave it */
} gmi_view;

/* Forgets the view, and makes room for any of this reach. False if there is no memory. */
bool gmi_view_reserve(gmi_view *view, const gm_allocator *allocator, const gm_map *map,
                      int32_t reach);
void gmi_view_release(gmi_view *view, const gm_allocator *allocator);

/* Looks from a cell of floor z. It costs nothing if that is where the view is from already. */
void gmi_view_cast(gmi_view *view, const gm_map *map, gm_cell eye, int32_t z);

/* Which of 64 cells, from `first` on to the east, are seen. Any may be off the map. */
uint64_t gmi_view_row(const gmi_view *view, gm_cell first);

#endif
