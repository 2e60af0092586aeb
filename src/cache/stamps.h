/* stamps.h: takes a game's units out of masks that were evaluated without them.
 *
 * The units look different to each mover, so a turn would otherwise evaluate the same blocks again
 * and again. A unit can only make a check fail, so where masks are made of checks, it is enough to
 * clear the positions from which each check meets it. */
#ifndef GMI_CACHE_STAMPS_H
#define GMI_CACHE_STAMPS_H

#include "cache/tile_block.h"

/* Whether the graph's scene has had units, and they can be stamped on its masks. */
bool gmi_takes_stamps(const gmi_graph *graph);

/* `masks` are those of the block at `corner`, tile after tile. */
void gmi_stamp_units(const gmi_graph *graph, int32_t z, gm_cell corner, gmi_units_memo *nearby,
                     uint16_t *masks);

#endif
