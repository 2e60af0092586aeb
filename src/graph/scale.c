/* scale.c: chooses the unit of labels. */
#include "graph/scale.h"

#include "piece/words.h"

#include <math.h>

enum { ONE_UNITS = 985, ROOT_UNITS = 1393, ROOT_INVERSE = 577 }; /* 1393 * 577 % 985 == 1 */
#define EXACT_BELOW 9007199254740992.0                           /* 2^53 */

static bool has_three_decimals(double cost) {
    gmi_spread alone = {0};
    gmi_spread_add(&alone, cost);
    return !alone.inexact;
}

static uint64_t thousandths_of(double cost) {
    uint64_t whole = (uint64_t)cost;
    return whole * 1000 + (uint64_t)((cost - (double)whole) * 1000 + 0.5);
}

/* The decimal that `cost` is sqrt2 times, or 0. */
static double root_multiple(double cost) {
    if (cost > 1e6 || has_three_decimals(cost)) return 0;
    double multiple = (double)thousandths_of(cost / GMI_SQRT2) / 1000;
    return fabs(multiple * GMI_SQRT2 - cost) <= cost * 1e-15 ? multiple : 0;
}

static void gather_cost(gmi_scale *scale, gmi_spread *spread, double cost) {
    double multiple = root_multiple(cost);
    scale->has_roots |= multiple > 0;
    gmi_spread_add(spread, multiple > 0 ? multiple : cost);
}

/* Divides both by their common factor, and returns it. */
static uint64_t cancel_factor(uint64_t *a, uint64_t *b) {
    uint64_t shared = gmi_gcd(*a, *b);
    *a /= shared;
    *b /= shared;
    return shared;
}

/* The unit is the common factor of two products, in millionths. They may pass 64 bits, so it is
 * taken out of their terms pair by pair. */
static void choose_unit(gmi_scale *scale) {
    uint64_t terms[2][2] = {{scale->factors[0], scale->terrain_factor}, {scale->factors[1], 1000}};
    uint64_t million = 1000000;
    for (int pair = 0; pair < 4; pair++) {
        uint64_t *a = &terms[0][pair / 2];
        uint64_t *b = &terms[1][pair % 2];
        if (!*a && !*b) return; /* everything is free */
        uint64_t shared = cancel_factor(a, b);
        cancel_factor(&shared, &million);
        scale->numerator *= (double)shared;
    }
    scale->denominator = (double)million;
    for (int flat = 0; flat < 2; flat++)
        scale->units[flat] = (double)terms[flat][0] * (double)terms[flat][1];
}

/* What a rate of climbing makes of a rise of so many thousandths, or -1 if that has over three
 * decimals or is too large to keep them. */
static double cost_of_rise(double rate, uint64_t rise) {
    if (!has_three_decimals(rate) || rate * (double)rise / 1000 > GM_MAX_COST) return -1;
    uint64_t per_height = thousandths_of(rate);
    uint64_t divisor = 1000;
    cancel_factor(&rise, &divisor);
    if (per_height % divisor) return -1;
    uint64_t thousandths = per_height / divisor * rise;
    uint64_t whole = thousandths / 1000;
    if (thousandths % 1000 == 0) return (double)whole;
    return whole < 1000000000 ? (double)thousandths / 1000 : -1;
}

/* Counts a rate of climbing, times the factor of the heights, among the flat costs. */
static void gather_slope(gmi_scale *scale, gmi_spread *flat, const gmi_spread *heights,
                         double rate) {
    if (rate == 0 || heights->most == 0) return;
    scale->height_factor = heights->factor;
    scale->most_gain = 2 * heights->most;
    double cost = heights->inexact ? -1 : cost_of_rise(rate, heights->factor);
    if (cost < 0)
        flat->inexact = true;
    else
        gmi_spread_add(flat, cost);
}

static void gather_mean(gmi_scale *scale, gmi_spread *costs, const gm_move *move) {
    enum { MOST_DIVISOR = 5040 };
    if (move->pricing != GM_PRICE_MEAN || !move->priced_count || move->flat) return;
    uint64_t multiple =
        scale->mean_divisor / gmi_gcd(scale->mean_divisor, move->priced_count) * move->priced_count;
    if (multiple <= MOST_DIVISOR)
        scale->mean_divisor = multiple;
    else
        costs->inexact = true;
}

void gmi_link_costs_update(gmi_link_costs *costs, const gm_map *map) {
    if (costs->removals != map->link_removals)
        *costs = (gmi_link_costs){.removals = map->link_removals};
    gmi_scale scale = {.has_roots = costs->has_roots};
    for (; costs->count < map->links.count; costs->count++)
        gather_cost(&scale, &costs->spread, map->links.items[costs->count].cost);
    costs->has_roots = scale.has_roots;
}

gmi_scale gmi_scale_of(const gmi_scene *scene, const gmi_link_costs *links, gmi_spread extras) {
    gmi_scale scale = {.numerator = 1, .denominator = 1, .mean_divisor = 1};
    gmi_spread costs[2] = {{0}, extras};
    gmi_spread terrain = scene->terrain.spread;
    if (terrain.most == 0) gmi_spread_add(&terrain, 1);
    scale.priced = terrain.least != terrain.most;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(scene->piece, i)); i++) {
        gather_cost(&scale, &costs[move->flat], move->cost);
        gather_slope(&scale, &costs[1], &scene->map->height_spread, move->climb);
        gather_slope(&scale, &costs[1], &scene->map->height_spread, move->descend);
        if (scale.priced) gather_mean(&scale, &costs[0], move);
    }
    gmi_spread_merge(&costs[1], &links->spread);
    scale.has_roots |= links->has_roots;

    /* An edge is all sqrt2 or none of it, which a diagonal with a slope would not be. */
    costs[1].inexact |= scale.has_roots && scale.most_gain > 0;
    scale.terrain_factor = terrain.factor;
    scale.factors[0] = costs[0].factor;
    scale.factors[1] = costs[1].factor;
    scale.whole = !costs[0].inexact && !costs[1].inexact && !terrain.inexact;
    if (scale.whole) {
        choose_unit(&scale);
        scale.denominator *= (double)scale.mean_divisor;
        for (int flat = 0; flat < 2; flat++) scale.units[flat] *= (double)scale.mean_divisor;
    } else {
        scale.has_roots = false;
        scale.terrain_factor = 0;
        scale.units[0] = scale.priced ? 1 : terrain.most;
        scale.units[1] = 1;
    }
    scale.least_price = scale.priced ? gmi_scale_price(&scale, terrain.least) : 1;
    scale.most_price = scale.priced ? gmi_scale_price(&scale, terrain.most) : 1;
    return scale;
}

bool gmi_scales_equal(const gmi_scale *a, const gmi_scale *b) {
    for (int flat = 0; flat < 2; flat++)
        if (a->factors[flat] != b->factors[flat] || a->units[flat] != b->units[flat]) return false;
    return a->whole == b->whole && a->has_roots == b->has_roots && a->priced == b->priced &&
           a->terrain_factor == b->terrain_factor && a->least_price == b->least_price &&
           a->most_price == b->most_price && a->height_factor == b->height_factor &&
           a->most_gain == b->most_gain && a->mean_divisor == b->mean_divisor;
}

bool gmi_scale_is_root(const gmi_scale *scale, double cost) {
    return scale->has_roots && root_multiple(cost) > 0;
}

double gmi_scale_units(const gmi_scale *scale, double cost, bool flat) {
    if (!scale->whole || cost == 0) return cost * scale->units[flat];
    double multiple = scale->has_roots ? root_multiple(cost) : 0;
    uint64_t count = thousandths_of(multiple > 0 ? multiple : cost) / scale->factors[flat];
    double each = multiple > 0 ? ROOT_UNITS : scale->has_roots ? ONE_UNITS : 1;
    return (double)count * scale->units[flat] * each;
}

double gmi_scale_slope(const gmi_scale *scale, double rate) {
    if (!scale->whole || rate == 0) return rate;
    if (!scale->height_factor) return 0; /* the ground is level */
    return gmi_scale_units(scale, cost_of_rise(rate, scale->height_factor), true);
}

double gmi_scale_price(const gmi_scale *scale, double terrain) {
    if (!scale->whole) return terrain;
    uint64_t price = thousandths_of(terrain) / scale->terrain_factor;
    return (double)price;
}

double gmi_scale_sum(const gmi_scale *scale, double plain_units, double root_units) {
    double units = scale->has_roots ? plain_units / ONE_UNITS + root_units / ROOT_UNITS * GMI_SQRT2
                                    : plain_units;
    return units * scale->numerator / scale->denominator;
}

/* A label is 985a + 1393b, which tells b but for multiples of 985. This is the least 1393b. */
static double least_root_units(const gmi_scale *scale, double units) {
    if (!scale->has_roots || units >= EXACT_BELOW) return 0;
    return (double)((uint64_t)units % ONE_UNITS * ROOT_INVERSE % ONE_UNITS * ROOT_UNITS);
}

double gmi_scale_cost(const gmi_scale *scale, double units) {
    double root_units = least_root_units(scale, units);
    return gmi_scale_sum(scale, units - root_units, root_units);
}

bool gmi_scale_is_ambiguous(const gmi_scale *scale, double units) {
    return scale->has_roots && units - least_root_units(scale, units) >= ONE_UNITS * ROOT_UNITS;
}

double gmi_scale_limit(const gmi_scale *scale, double max_cost) {
    if (max_cost < 0) return INFINITY;
    if (!scale->whole) return max_cost * (1 + 1e-12); /* a sum of doubles may round up */
    double units = max_cost * scale->denominator / scale->numerator;
    if (scale->has_roots) return floor(units * ONE_UNITS * (1 + 1e-12));
    /* The division may have rounded either way. */
    units = floor(units + 0.5);
    return gmi_scale_cost(scale, units) <= max_cost ? units : units - 1;
}

bool gmi_scale_doubts(const gmi_scale *scale, double units, double max_cost) {
    if (!scale->has_roots || max_cost < 0) return false;
    double allowed = max_cost * (1 + 1e-12);
    if (gmi_scale_sum(scale, 0, units) <= allowed) return false; /* even if all of it is sqrt2 */
    return gmi_scale_is_ambiguous(scale, units) || gmi_scale_cost(scale, units) > allowed;
}

bool gmi_scale_overflows(const gmi_scale *scale, double units) {
    return scale->whole && !scale->has_roots && units >= EXACT_BELOW && units < INFINITY;
}
