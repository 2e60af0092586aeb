/* spread.h: what a set of costs has in common, which decides how they become whole labels. */
#ifndef GMI_BASE_SPREAD_H
#define GMI_BASE_SPREAD_H

#include "base/bits.h"

#include <stdbool.h>

/* All zeros is the empty set. */
typedef struct gmi_spread {
    double least, most; /* of the costs above 0 */
    uint64_t factor;    /* their greatest common factor, in thousandths */
    bool inexact;       /* some cost has more than three decimals, and `factor` means nothing */
} gmi_spread;

static inline void gmi_spread_add(gmi_spread *spread, double cost) {
    if (cost <= 0) return;
    if (spread->least == 0 || cost < spread->least) spread->least = cost;
    if (cost > spread->most) spread->most = cost;
    if (spread->inexact) return;
    uint64_t whole = (uint64_t)cost;
    uint64_t thousandths = whole * 1000 + (uint64_t)((cost - (double)whole) * 1000 + 0.5);
    if ((double)whole != cost && (double)thousandths / 1000 != cost)
        spread->inexact = true;
    else if (spread->factor != 1)
        spread->factor = gmi_gcd(thousandths, spread->factor);
}

static inline void gmi_spread_merge(gmi_spread *spread, const gmi_spread *other) {
    gmi_spread_add(spread, other->least);
    gmi_spread_add(spread, other->most);
    spread->factor = gmi_gcd(spread->factor, other->factor);
    spread->inexact |= other->inexact;
}

#endif
