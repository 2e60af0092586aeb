/* draft.h: new cells for a window of a map, worked out beside it and then swapped in.
 *
 * All that can fail happens while drafting, and a second swap undoes the first. */
#ifndef GMI_MAP_DRAFT_H
#define GMI_MAP_DRAFT_H

#include "map/edit.h"

enum { GMI_DRAFT_MEMO = 1024 };

typedef struct gmi_cell_draft {
    gm_map *map;
    gm_rect area;
    gmi_layer_range layers;
    size_t count, filled; /* of cells, layer by layer in reading order */
    uint8_t *cells;
    double *own_costs; /* NULL until a cell needs one */

    /* The map's kinds as they will be. Those that only the window had are free for new ones. */
    int32_t kind_limit, in_use;
    int32_t most_priced; /* with this many in use, new costs go to the plane */
    uint32_t counts[GM_MAX_KINDS];
    gmi_kind kinds[GM_MAX_KINDS];
    uint8_t memo[GMI_DRAFT_MEMO]; /* by a hash of symbol and cost: the kind to try first */
} gmi_cell_draft;

/* Gives every cell of a draft its kind, in order. It may be called twice, on a fresh draft. */
typedef gm_status gmi_drafter(gmi_cell_draft *draft, const void *context, gm_error *error);

/* Drafts an area of the map and swaps it in. If `undo` is given, it gets the draft, or NULL after a
 * failure. */
gm_status gmi_redraw(gm_map *map, gm_rect area, gmi_layer_range layers, gmi_drafter *drafter,
                     const void *context, gmi_cell_draft **undo, gm_error *error);
void gmi_draft_free(gmi_cell_draft *draft);

/* Gives the next cell the symbol and arrow of `like`, and a cost that has been checked. */
gm_status gmi_draft_add(gmi_cell_draft *draft, const gmi_kind *like, double cost, gm_error *error);

/* Gives the next cells what the last one got. */
void gmi_draft_repeat(gmi_cell_draft *draft, size_t times);

/* Exchanges a full draft with the window of its map. It logs nothing. */
void gmi_draft_swap(gmi_cell_draft *draft);

#endif
