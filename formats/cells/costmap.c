/* costmap.c: what the bytes of a Nav2 costmap stand for. */
#include <gridmove/formats.h>

#include <math.h>

enum { DEAREST = 252, INSCRIBED = 253, LETHAL = 254, UNKNOWN = 255 };

void gm_costmap_kinds(gm_unknown unknown, gm_kind kinds[256]) {
    /* The weight of Nav2's Smac planners, in thousandths so that sums are exact. */
    for (int byte = 0; byte <= DEAREST; byte++)
        kinds[byte] = (gm_kind){.cost = round(1000 + 2000.0 * byte / DEAREST) / 1000};
    kinds[0].symbol = ".";
    kinds[INSCRIBED] = (gm_kind){.symbol = GM_INSCRIBED, .cost = GM_WALL};
    kinds[LETHAL] = (gm_kind){.symbol = "#", .cost = GM_WALL};
    kinds[UNKNOWN] = (gm_kind){.symbol = "?", .cost = unknown == GM_UNKNOWN_FREE ? 1 : GM_WALL};
}
