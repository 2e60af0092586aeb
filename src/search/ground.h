/* ground.h: gives tiles their masks and prices, a block at a time. */
#ifndef GMI_SEARCH_GROUND_H
#define GMI_SEARCH_GROUND_H

#include "search/labels.h"

/* Makes the block at x, y. NULL if there is no memory. */
gmi_block *gmi_ground_fill(gmi_atlas *atlas, gmi_graph *graph, const gmi_kernel_set *kernels,
                           int32_t x, int32_t y);

#endif
