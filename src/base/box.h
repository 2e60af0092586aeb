/* box.h: boxes around cells. One without width is empty, wherever it lies. */
#ifndef GMI_BASE_BOX_H
#define GMI_BASE_BOX_H

#include "base/bits.h"

#include <gridmove/gridmove.h>

/* The least box around a box and a rectangle that is not empty. */
static inline gm_rect gmi_box_with(gm_rect box, gm_rect more) {
    if (!box.width) return more;
    gm_cell corner = {gmi_min(box.x, more.x), gmi_min(box.y, more.y)};
    return (gm_rect){corner.x, corner.y, gmi_max(box.x + box.width, more.x + more.width) - corner.x,
                     gmi_max(box.y + box.height, more.y + more.height) - corner.y};
}

/* What two boxes share; all zeros if nothing. */
static inline gm_rect gmi_box_within(gm_rect box, gm_rect other) {
    gm_rect part = {gmi_max(box.x, other.x), gmi_max(box.y, other.y), 0, 0};
    part.width = gmi_min(box.x + box.width, other.x + other.width) - part.x;
    part.height = gmi_min(box.y + box.height, other.y + other.height) - part.y;
    return part.width > 0 && part.height > 0 ? part : (gm_rect){0, 0, 0, 0};
}

#endif
