/* edit.h: what all edits of a map share.
 *
 * Each edit takes all its memory before it changes anything, so a failure leaves the map whole. */
#ifndef GMI_MAP_EDIT_H
#define GMI_MAP_EDIT_H

#include "map/map.h"

/* Some layers: from `first` up to, but not including, `end`. */
typedef struct gmi_layer_range {
    int32_t first, end;
} gmi_layer_range;

static inline gmi_layer_range gmi_layers_of(const gm_map *map, int32_t layer) {
    return layer == GM_EVERY_LAYER ? (gmi_layer_range){0, map->layers}
                                   : (gmi_layer_range){layer, layer + 1};
}

/* `row` counts on through the layers. */
static inline void gmi_set_plane_bit(const gm_map *map, uint64_t *plane, int32_t x, int32_t row,
                                     bool value) {
    uint64_t *word = &plane[(size_t)row * map->row_words + (size_t)x / 64];
    *word = (*word & ~((uint64_t)1 << x % 64)) | (uint64_t)value << x % 64;
}

/* Refuses a NULL map, and makes the log. */
gm_status gmi_begin_edit(gm_map *map, gm_error *error);
void gmi_log_edit(gm_map *map, gm_rect area, gmi_edit_note note);

/* Makes the planes of fences, if the map has none yet. False if there is no memory. */
bool gmi_make_fence_planes(gm_map *map);

#endif
