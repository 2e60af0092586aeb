/* saved.h: a copy of a search's labels that outlives the search and the map. */
#ifndef GMI_SEARCH_SAVED_H
#define GMI_SEARCH_SAVED_H

#include "search/labels.h"

/* It points into itself, and must not be moved. */
typedef struct gmi_saved_labels {
    gmi_labels labels;
    gmi_network net;
    gm_rect positions; /* a box around the tiles */
    size_t boxed;      /* the tiles that it is around so far */
    gmi_block_grid grid;
    gmi_layered_tile *layered_tiles;
    void *tile_memory;
} gmi_saved_labels;

/* `saved` starts as zeros, and is released even if this fails. The allocator must stay in place.
 * GM_OK, or GM_PAUSED if it is to be called again; GM_CANCELLED or GM_NO_MEMORY. */
gm_status gmi_labels_save(gmi_saved_labels *saved, const gmi_labels *found,
                          const gm_allocator *allocator, gmi_budget *budget);
void gmi_saved_labels_release(gmi_saved_labels *saved, const gm_allocator *allocator);

#endif
