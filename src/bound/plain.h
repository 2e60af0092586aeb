/* plain.h: a lower bound from the map without its fences, arrows and dear cells.
 *
 * Those only bar moves or make them dearer, unless the piece slides. So a cheapest plan on the
 * plain map that touches none of them is a cheapest plan on the true one, and an engine that knows
 * only walls can serve a map that has a few. */
#ifndef GMI_BOUND_PLAIN_H
#define GMI_BOUND_PLAIN_H

#include "map/map.h"

/* All zeros is one that has not looked at its map. */
typedef struct gmi_plain {
    bool is_known;
    uint64_t version; /* of the map */
    double cost;      /* of its cheapest cells */
    bool everywhere;  /* the map is plain as it is */
    bool mostly;      /* a plan has a fair chance of keeping to plain ground */
} gmi_plain;

/* For a map of one layer, and a piece without terrain rules. */
void gmi_plain_survey(gmi_plain *plain, const gm_map *map);

/* Whether each cell of the area is a wall, off the map, or plain and without fences. */
bool gmi_plain_covers(const gmi_plain *plain, const gm_map *map, gm_rect area);

#endif
