/* scale.h: turns costs into the whole units that labels count, and back.
 *
 * Costs of up to three decimals are divided by their common factor, which is exact. Multiples of
 * sqrt2 among them count 1393 where the others count 985, within three parts in ten million. With
 * any other cost, a unit is 1 and labels are floating point. */
#ifndef GMI_GRAPH_SCALE_H
#define GMI_GRAPH_SCALE_H

#include "graph/scene.h"

typedef struct gmi_scale {
    bool whole;
    bool has_roots;
    double numerator, denominator; /* of the cost of a unit, before the 985 */
    uint64_t factors[2];           /* in thousandths, of the costs that pay terrain and the flat */
    double units[2];               /* what each of those factors counts */
    uint64_t terrain_factor;       /* in thousandths: the terrain whose price is 1 */
    bool priced;                   /* terrain varies, so edges read prices */
    double least_price, most_price;
    uint64_t height_factor; /* in thousandths, of all heights; 0 if no move pays for them */
    double most_gain;       /* no two heights differ by more */
    uint64_t mean_divisor;  /* a unit is this much smaller, so that means of prices are whole */
} gmi_scale;

/* What the costs of a map's first links have in common. All zeros is that of none. */
typedef struct gmi_link_costs {
    size_t count;
    uint64_t removals; /* of the map, when they were read */
    gmi_spread spread;
    bool has_roots;
} gmi_link_costs;

/* Reads the links that are new, or all if any was removed. */
void gmi_link_costs_update(gmi_link_costs *costs, const gm_map *map);

/* `extras` are further flat costs that labels must be able to count. */
gmi_scale gmi_scale_of(const gmi_scene *scene, const gmi_link_costs *links, gmi_spread extras);
bool gmi_scales_equal(const gmi_scale *a, const gmi_scale *b);

/* What a move or a link of this cost weighs. If the scale is priced and the move is not flat, this
 * is to be multiplied by a price. */
double gmi_scale_units(const gmi_scale *scale, double cost, bool flat);

/* The same for one payment of a move. If it pays a mean, the price is the sum of its cells. */
static inline double gmi_fare_units(const gmi_scale *scale, const gm_move *move) {
    bool sums =
        scale->priced && !move->flat && move->pricing == GM_PRICE_MEAN && move->priced_count;
    return gmi_scale_units(scale, move->cost, move->flat) / (sums ? (double)move->priced_count : 1);
}

double gmi_scale_price(const gmi_scale *scale, double terrain);

/* What gaining one height_factor of height weighs at so much a unit; or, unless the scale is
 * whole, gaining 1. */
double gmi_scale_slope(const gmi_scale *scale, double rate);

bool gmi_scale_is_root(const gmi_scale *scale, double cost);

/* The true cost of a sum, given the units that stood for multiples of sqrt2 apart from the rest. */
double gmi_scale_sum(const gmi_scale *scale, double plain_units, double root_units);

/* The cost of a label. It is the true sum unless gmi_scale_is_ambiguous. */
double gmi_scale_cost(const gmi_scale *scale, double units);
bool gmi_scale_is_ambiguous(const gmi_scale *scale, double units);

/* The greatest label that is within a query's max_cost. */
double gmi_scale_limit(const gmi_scale *scale, double max_cost);

/* A label of 985a + 1393b understates its cost a little. This says whether a label that is within
 * the limit might still cost more than max_cost. */
bool gmi_scale_doubts(const gmi_scale *scale, double units, double max_cost);

/* Whether a whole label is so large that it may have lost a small cost. */
bool gmi_scale_overflows(const gmi_scale *scale, double units);

#endif
