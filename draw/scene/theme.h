/* theme.h: the colours and icons. No meaning rests on hue alone: marks differ in shape, and the
 * ramps darken steadily. */
#ifndef GMD_SCENE_THEME_H
#define GMD_SCENE_THEME_H

#include "figure/figure.h"

#define GMD_WHITE 0xffffffffU
#define GMD_INK 0x1e2733ffU
#define GMD_FAINT_INK 0x5d6877ffU
#define GMD_FLOOR 0xf3f4f6ffU
#define GMD_WALL_GREY 0x334052ffU
#define GMD_GRID_LINE 0x3340521cU
#define GMD_BLUE 0x1565c8ffU
#define GMD_SKY 0x56b4e9ffU
#define GMD_GREEN 0x00875fffU
#define GMD_SWEPT 0xffc23d99U
#define GMD_RED 0xdc4a1affU
#define GMD_PURPLE 0x9c4aa8ffU
#define GMD_BROWN 0x8a4b14ffU

gmd_colour gmd_faded(gmd_colour colour, double opacity);
gmd_colour gmd_mixed(gmd_colour from, gmd_colour to, double share);

/* Ramps, for a share from 0 (cheap) to 1 (dear). */
gmd_colour gmd_heat(double share);
gmd_colour gmd_terrain(double share);
gmd_colour gmd_altitude(double share);

/* Pale grounds that tell apart the symbols that a piece names. */
enum { GMD_TINTS = 6 };
gmd_colour gmd_tint(size_t index);

/* In the order of the key. */
typedef enum gmd_icon {
    GMD_ICON_START,
    GMD_ICON_GOAL,
    GMD_ICON_VIA,
    GMD_ICON_ROUTE,
    GMD_ICON_REVERSE,
    GMD_ICON_WAYPOINT,
    GMD_ICON_FOOTPRINT,
    GMD_ICON_SWEEP,
    GMD_ICON_OBSTACLE,
    GMD_ICON_BLOCKER,
    GMD_ICON_ALLY,
    GMD_ICON_STOP,
    GMD_ICON_ARROW,
    GMD_ICON_FENCE,
    GMD_ICON_LINK,
    GMD_ICON_UNREACHED,
    GMD_ICON_COUNT
} gmd_icon;

const char *gmd_icon_label(gmd_icon icon);
/* The icon at each point, `size` across. Where that is tiny, only its colour is left. */
void gmd_icons(gmd_figure *figure, gmd_icon icon, const gmd_point *points, size_t count,
               double size);

#endif
