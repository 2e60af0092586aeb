/* pace.c: how far a piece can get for a unit of cost, which bounds what is left of a plan.
 *
 * Each move is a point: its |dx| and |dy| over its least weight. No mix of moves leaves the convex
 * hull of those points, so each facet of the hull gives a lower bound. */
#include "bound/pace.h"

#include <math.h>

/* Turning is capped, as for a pose that can never go some way, well within the narrowest lanes. */
enum { MOST_HULL_FACETS = 32, MOST_TURNING = 1 << 14 };

typedef struct velocity {
    double x, y; /* infinite along the axes that a free move covers */
} velocity;

static double anchor_of(const gmi_graph *graph, const gmi_pace *pace, int32_t pose, int axis) {
    gm_rect box = graph->bodies[pose].box;
    if (!pace->centred) return 0;
    return axis ? box.y + (box.height - 1) / 2.0 : box.x + (box.width - 1) / 2.0;
}

/* What the stagger adds to a move along an axis. If that is not always the same, it lengthens it.
 */
static double stagger_of(const gmi_pace *pace, const gm_move *move, int axis) {
    gm_rows even = axis ? GM_EVEN_COLUMNS : GM_EVEN_ROWS;
    gm_rows odd = axis ? GM_ODD_COLUMNS : GM_ODD_ROWS;
    if ((axis ? move->dx : move->dy) % 2 == 0) return 0;
    if (move->kind == GM_PLAIN && move->rows == even) return pace->stagger[axis];
    if (move->kind == GM_PLAIN && move->rows == odd) return -pace->stagger[axis];
    return copysign(pace->stagger[axis], axis ? move->dy : move->dx);
}

/* The shortest and the longest ride bound those between. */
static velocity velocity_of(const gmi_graph *graph, const gmi_pace *pace, const gm_move *move,
                            bool longest) {
    const gmi_scale *scale = &graph->net.scale;
    int32_t room = gmi_steps_on_map(graph, move);
    int32_t steps = move->kind == GM_RIDE ? move->min_steps : 1;
    if (steps > room) return (velocity){0, 0};
    if (longest)
        steps = move->kind == GM_RIDE && move->max_steps ? gmi_min(move->max_steps, room) : room;
    double units = gmi_scale_units(scale, move->cost, move->flat) *
                   (move->flat ? 1 : scale->least_price) * (move->per_step ? steps : 1);
    double way[2] = {(double)steps * move->dx, (double)steps * move->dy};
    for (int axis = 0; axis < 2; axis++) {
        way[axis] =
            fabs(way[axis] + stagger_of(pace, move, axis) + anchor_of(graph, pace, move->to, axis) -
                 anchor_of(graph, pace, move->from, axis));
        if (way[axis] > 0) way[axis] = units > 1e-100 ? way[axis] / units : INFINITY;
    }
    return (velocity){way[0], way[1]};
}

/* Scales a direction until no move beats it, whatever rounding did to the hull. */
static void add_facet(gmi_pace *pace, const velocity *points, size_t count, double across,
                      double down) {
    double fastest = 0;
    for (size_t i = 0; i < count; i++) {
        double speed =
            (across > 0 ? across * points[i].x : 0) + (down > 0 ? down * points[i].y : 0);
        if (speed > fastest) fastest = speed;
    }
    if (fastest == 0 || isinf(fastest)) return;
    pace->across[pace->facets] = across / fastest;
    pace->down[pace->facets++] = down / fastest;
}

/* Wraps the hull from the x axis round to the y axis. Returns the facets' outward directions. */
static size_t wrap_hull(const velocity *points, size_t count, velocity *normals) {
    velocity at = {0, 0};
    for (size_t i = 0; i < count; i++)
        if (points[i].x > at.x || (points[i].x == at.x && points[i].y > at.y)) at = points[i];
    size_t facets = 0;
    if (at.y > 0) normals[facets++] = (velocity){1, 0};
    while (facets < MOST_HULL_FACETS - 1) {
        velocity next = at;
        for (size_t i = 0; i < count; i++) {
            if (points[i].y <= at.y) continue;
            double turn =
                (points[i].x - at.x) * (next.y - at.y) - (next.x - at.x) * (points[i].y - at.y);
            if (turn > 0 || (turn == 0 && points[i].y > next.y)) next = points[i];
        }
        if (next.y == at.y) break;
        normals[facets++] = (velocity){next.y - at.y, at.x > next.x ? at.x - next.x : 0};
        at = next;
    }
    if (at.x > 0) normals[facets++] = (velocity){0, 1};
    return facets;
}

/* Gives facets to a pace that only says how distances are measured. */
static gmi_pace pace_between(const gmi_graph *graph, gmi_pace pace, velocity *points) {
    bool is_free = false;
    size_t count = 0;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(graph->net.piece, i)); i++) {
        for (int longest = 0; longest <= (move->kind != GM_PLAIN); longest++) {
            velocity point = velocity_of(graph, &pace, move, longest);
            is_free |= isinf(point.x) || isinf(point.y);
            bool is_new =
                !count || point.x != points[count - 1].x || point.y != points[count - 1].y;
            if (is_new) points[count++] = point;
        }
    }
    velocity normals[MOST_HULL_FACETS] = {{1, 0}, {0, 1}};
    size_t facets = is_free ? 2 : wrap_hull(points, count, normals);
    size_t kept = facets < GMI_FACETS ? facets : GMI_FACETS;
    for (size_t i = 0; i < kept; i++) {
        velocity normal = normals[(2 * i + 1) * facets / (2 * kept)];
        add_facet(&pace, points, count, normal.x, normal.y);
    }
    return pace;
}

/* What the pace makes of a step east, a step south and a step both ways. */
static double strength_of(const gmi_pace *pace) {
    double best[3] = {0};
    for (int32_t i = 0; i < pace->facets; i++) {
        double costs[3] = {pace->across[i], pace->down[i], pace->across[i] + pace->down[i]};
        for (int way = 0; way < 3; way++)
            if (costs[way] > best[way]) best[way] = costs[way];
    }
    return best[0] + best[1] + best[2];
}

static void find_turning(gmi_pace *pace, const gmi_graph *graph, int axis, int onward) {
    const gmi_network *net = &graph->net;
    bool apart = net->poses > 1 && net->planes == net->poses && !pace->centred;
    for (int32_t pose = 0; pose < net->poses; pose++)
        pace->poses[pose].turning[axis][onward] = apart ? MOST_TURNING : 0;
    for (bool fell = apart; fell;) {
        fell = false;
        for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
             edge++) {
            double turn = edge->dx || edge->dy ? 0 : edge->least;
            bool serves = (axis ? edge->dy : edge->dx) * (onward ? 1 : -1) > 0;
            double weight = serves ? 0 : turn + pace->poses[edge->to].turning[axis][onward];
            double *known = &pace->poses[edge->from].turning[axis][onward];
            fell |= weight < *known;
            if (weight < *known) *known = weight;
        }
    }
}

static void span_poses(gmi_pace *pace, int32_t count) {
    for (int axis = 0; axis < 2; axis++) {
        pace->least_anchor[axis] = pace->most_anchor[axis] = pace->poses->anchor[axis];
        for (const gmi_pose_pace *pose = pace->poses; pose < pace->poses + count; pose++) {
            pace->least_anchor[axis] = fmin(pace->least_anchor[axis], pose->anchor[axis]);
            pace->most_anchor[axis] = fmax(pace->most_anchor[axis], pose->anchor[axis]);
            pace->most_turning =
                fmax(pace->most_turning, fmax(pose->turning[axis][0], pose->turning[axis][1]));
        }
    }
}

void gmi_pace_release(const gm_allocator *allocator, gmi_pace *pace) {
    gmi_release(allocator, pace->poses);
    *pace = (gmi_pace){0};
}

static void keep_stronger(gmi_pace *pace, gmi_pace other) {
    if (strength_of(&other) > strength_of(pace)) *pace = other;
}

/* Not among links, whose bound measures between plain positions. */
static bool may_be_staggered(const gmi_graph *graph) {
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(graph->net.piece, i)); i++)
        if (move->rows != GM_ALL_ROWS) return !graph->scene->map->links.count;
    return false;
}

static bool find_facets(gmi_pace *pace, const gmi_graph *graph) {
    size_t count = 2 * gm_piece_move_count(graph->net.piece);
    velocity *points = gmi_allocate(graph->scene->allocator, count, sizeof *points);
    if (!points) return false;
    *pace = pace_between(graph, (gmi_pace){0}, points);
    if (graph->net.poses > 1)
        keep_stronger(pace, pace_between(graph, (gmi_pace){.centred = true}, points));
    for (int layout = may_be_staggered(graph) ? 4 : 0; layout--;) {
        gmi_pace staggered = {0};
        staggered.stagger[layout / 2] = layout % 2 - 0.5;
        keep_stronger(pace, pace_between(graph, staggered, points));
    }
    gmi_release(graph->scene->allocator, points);
    return true;
}

bool gmi_pace_find(gmi_pace *pace, const gmi_graph *graph) {
    const gm_allocator *allocator = graph->scene->allocator;
    const gmi_network *net = &graph->net;
    gmi_pace_release(allocator, pace);
    if (!net->reverse && !find_facets(pace, graph)) return false;
    pace->poses = gmi_allocate_zeroed(allocator, (size_t)net->poses, sizeof *pace->poses);
    if (!pace->poses || net->reverse) return pace->poses != NULL;
    for (int32_t pose = 0; pose < net->poses; pose++)
        for (int axis = 0; axis < 2; axis++)
            pace->poses[pose].anchor[axis] = anchor_of(graph, pace, pose, axis);
    for (int way = 0; way < 4; way++) find_turning(pace, graph, way / 2, way % 2);
    span_poses(pace, net->poses);
    pace->alternates = !net->arrivals.count && !net->layered; /* with layers it loses */
    for (size_t i = 0; i < net->edges.count; i++) {
        const gmi_edge *edge = &net->edges.items[i];
        pace->alternates &= edge->units == 1 && edge->price < 0 && (edge->dx + edge->dy) % 2;
    }
    return true;
}
