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
} gmi_scale;

/* `extras` are further flat costs that labels must be able to count. */
gmi_scale gmi_scale_of(const gmi_scene *scene, gmi_spread extras);
bool gmi_scales_equal(const gmi_scale *a, const gmi_scale *b);

/* What a move or a link of this cost weighs. If the scale is priced and the move is not flat, this
 * is to be multiplied by a price. */
double gmi_scale_units(const gmi_scale *scale, double cost, bool flat);
double gmi_scale_price(const gmi_scale *scale, double terrain);
bool gmi_scale_is_root(const gmi_scale *scale, double cost);

/* The true cost of a sum, given the units that stood for multiples of sqrt2 apart from the rest. */
double gmi_scale_sum(const gmi_scale *scale, double plain_units, double root_units);

/* The cost of a label. It is the true sum unless gmi_scale_is_ambiguous. */
double gmi_scale_cost(const gmi_scale *scale, double units);
bool gmi_scale_is_ambiguous(const gmi_scale *scale, double units);

/* The greatest label that is within a query's max_cost. */
double gmi_scale_limit(const gmi_scale *scale, double max_cost);

#endif
