/* places.c: the positions that a query's starts and goals stand for, whether or not they fit.
 *
 * A goal is met within a disc around its cell: by a covered cell if it is bare, and else by the
 * position. In every metric a disc is one span of each row, and so is the set of positions from
 * which one run of a footprint touches it. */
#include "graph/graph.h"

#include "base/box.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE_SLACK 1e-9 /* metres and degrees reach us through a division */

typedef struct goal_disc {
    gm_metric metric;
    double radius;
    int32_t reach; /* in whole cells */
} goal_disc;

static bool is_cover(const gmi_places *places, gm_place place) {
    return places->are_goals && place.pose == GM_BARE;
}

double gmi_turn_between(const gm_piece *piece, int32_t pose, int32_t other) {
    const gm_pose *a = gm_piece_pose(piece, (size_t)pose);
    const gm_pose *b = gm_piece_pose(piece, (size_t)other);
    if (!a->has_angle || !b->has_angle) return a == b ? 0 : 360;
    double turn = fabs(a->angle - b->angle);
    return fmin(turn, 360 - turn);
}

static bool names_pose(const gmi_graph *graph, const gmi_places *places, gm_place place,
                       int32_t pose) {
    if (place.pose == GM_ANY_POSE || pose == (place.pose == GM_BARE ? 0 : place.pose)) return true;
    return places->angle_tolerance > 0 && gmi_turn_between(graph->net.piece, pose, place.pose) <=
                                              fmin(places->angle_tolerance, 180) + TOLERANCE_SLACK;
}

static goal_disc disc_of(const gmi_places *places, gm_place place) {
    goal_disc disc = is_cover(places, place)
                         ? (goal_disc){places->metric, places->within, 0}
                         : (goal_disc){GM_EUCLID, places->tolerance + TOLERANCE_SLACK, 0};
    /* No two cells of a map are further apart, and sums of this cannot overflow. */
    if (disc.radius > 2 * GM_MAX_SIDE) disc.radius = 2 * GM_MAX_SIDE;
    disc.reach = (int32_t)disc.radius;
    return disc;
}

/* The disc's columns in row y, which is within its reach. */
static gmi_run disc_span(const goal_disc *disc, gm_place centre, int32_t y) {
    int32_t down = abs(y - centre.y);
    int32_t half = disc->metric == GM_MANHATTAN ? disc->reach - down : disc->reach;
    if (disc->metric == GM_EUCLID && disc->reach)
        half = (int32_t)sqrt(disc->radius * disc->radius - (double)down * down);
    if (disc->metric != GM_HEX) return (gmi_run){y, centre.x - half, centre.x + half};
    /* Each row further away is one cell shorter, and odd rows lie half a cell to the right. */
    int32_t first = centre.x - half + (down + (centre.y & 1)) / 2;
    return (gmi_run){y, first, first + 2 * half - down};
}

gm_rect gmi_place_box(const gmi_graph *graph, const gmi_places *places, size_t index,
                      int32_t pose) {
    gm_place place = places->items[index];
    bool covers = is_cover(places, place);
    if (!covers && !names_pose(graph, places, place, pose)) return (gm_rect){0, 0, 0, 0};
    gm_rect body = covers ? graph->bodies[pose].box : (gm_rect){0, 0, 1, 1};
    int32_t reach = disc_of(places, place).reach;
    int32_t left = gmi_max(place.x - reach - (body.x + body.width - 1), 0);
    int32_t top = gmi_max(place.y - reach - (body.y + body.height - 1), 0);
    int32_t right = gmi_min(place.x + reach - body.x, graph->net.width - 1);
    int32_t bottom = gmi_min(place.y + reach - body.y, graph->net.height - 1);
    return (gm_rect){left, top, right - left + 1, bottom - top + 1};
}

/* The positions, of 64 from x on, at which a run covers a cell of the span that sees the goal. */
static uint64_t seeing_positions(const gmi_view *view, gmi_run span, const gmi_run *run,
                                 int32_t x) {
    uint64_t bits = 0;
    int32_t last = gmi_min(span.last, x + 63 + run->last);
    for (int32_t first = gmi_max(span.first, x + run->first); first <= last; first += 64) {
        uint64_t seen =
            gmi_view_row(view, (gm_cell){first, span.y}) & gmi_bit_span(0, last - first);
        while (seen) {
            uint64_t rest = seen & (seen + (seen & -seen)); /* without its lowest run */
            bits |= gmi_bit_span(first + gmi_lowest_bit(seen) - run->last - x,
                                 first + gmi_highest_bit(seen ^ rest) - run->first - x);
            seen = rest;
        }
    }
    return bits;
}

void gmi_place_rows(const gmi_graph *graph, const gmi_places *places, size_t index, int32_t pose,
                    gm_cell corner, int32_t count, uint64_t *rows) {
    static const gmi_run position = {0, 0, 0};
    gm_place place = places->items[index];
    bool covers = is_cover(places, place);
    if (!covers && !names_pose(graph, places, place, pose)) return;
    const gmi_run *run = covers ? graph->bodies[pose].shape.items : &position;
    const gmi_run *end = run + (covers ? graph->bodies[pose].shape.count : 1);
    goal_disc disc = disc_of(places, place);
    gmi_view *view = covers && places->sight ? graph->scene->view : NULL;
    int32_t z = places->zs ? gmi_max(places->zs[index], 0) : 0;
    for (; run < end; run++) {
        int32_t level = place.y - corner.y - run->y;
        for (int32_t row = gmi_max(level - disc.reach, 0); row < count && row <= level + disc.reach;
             row++) {
            gmi_run span = disc_span(&disc, place, corner.y + row + run->y);
            if (view) gmi_view_cast(view, graph->scene->map, (gm_cell){place.x, place.y}, z);
            rows[row] |= view ? seeing_positions(view, span, run, corner.x)
                              : gmi_bit_span(span.first - run->last - corner.x,
                                             span.last - run->first - corner.x);
        }
    }
}

double gmi_places_cost_at(const gmi_graph *graph, const gmi_places *starts, gmi_node node) {
    int32_t z = gmi_layer_z(node.layer);
    double least = INFINITY;
    if (!gmi_places_have_costs(starts)) return 0;
    if (starts->cost_grid) {
        double cost = starts->cost_grid[gmi_map_index_in(graph->scene->map, node.x, node.y, z)];
        if (gmi_is_listed_cost(cost)) least = cost;
    }
    for (size_t i = 0; i < starts->count; i++) {
        gm_place place = starts->items[i];
        int32_t its_z = starts->zs ? starts->zs[i] : 0;
        if (place.x == node.x && place.y == node.y && (its_z == z || its_z == GM_EVERY_LAYER) &&
            names_pose(graph, starts, place, node.plane))
            least = fmin(least, starts->costs ? starts->costs[i] : 0);
    }
    return least;
}

bool gmi_body_is_clear(const gmi_graph *graph, int32_t bitmap, gmi_node node) {
    const gmi_shape *shape = &graph->bodies[node.plane].shape;
    for (const gmi_run *run = shape->items; run < shape->items + shape->count; run++)
        if (!gmi_scene_run_is_clear(
                graph->scene, bitmap, node.layer,
                (gmi_run){node.y + run->y, node.x + run->first, node.x + run->last}))
            return false;
    return true;
}

gm_rect gmi_graph_body_box(const gmi_graph *graph) {
    gm_rect box = {0, 0, 1, 1};
    for (const gmi_body *body = graph->bodies; body < graph->bodies + graph->net.poses; body++)
        box = gmi_box_with(box, body->box);
    return box;
}
