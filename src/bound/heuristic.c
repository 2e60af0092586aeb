/* heuristic.c: aims the pace, the links and the landmarks at the goals of one query. */
#include "bound/heuristic.h"

#include <math.h>

/* The box around the anchors of the goals' placements. */
static void frame_goals(const gmi_aim *aim, gmi_heuristic *heuristic) {
    const gmi_graph *graph = aim->graph;
    for (int axis = 0; axis < 2; axis++) {
        heuristic->low[axis] = INFINITY;
        heuristic->high[axis] = -INFINITY;
    }
    for (size_t i = 0; i < aim->goals->count; i++) {
        for (int32_t pose = 0; pose < graph->net.poses; pose++) {
            gm_rect box = gmi_place_box(graph, aim->goals, i, pose);
            for (int axis = 0; axis < 2 && box.width > 0 && box.height > 0; axis++) {
                double low = (axis ? box.y : box.x) + aim->pace->poses[pose].anchor[axis];
                double high = low + (axis ? box.height : box.width) - 1;
                if (low < heuristic->low[axis]) heuristic->low[axis] = low;
                if (high > heuristic->high[axis]) heuristic->high[axis] = high;
            }
        }
    }
}

static double least_to_cover(const gmi_heuristic *heuristic, double across, double down) {
    double least = 0;
    for (int32_t f = 0; f < heuristic->facets; f++) {
        double bound = heuristic->pace[f][0] * across + heuristic->pace[f][1] * down;
        if (bound > least) least = bound;
    }
    return least;
}

double gmi_heuristic_at(const gmi_heuristic *heuristic, const gmi_pace *pace, int32_t x, int32_t y,
                        int32_t pose) {
    if (!heuristic->facets) return 0;
    const double *anchor = pace->poses[pose].anchor;
    double left = least_to_cover(heuristic, gmi_distance_to_box(heuristic, 0, x + anchor[0]),
                                 gmi_distance_to_box(heuristic, 1, y + anchor[1]));
    return (left < heuristic->cap ? left : heuristic->cap) * (1 - 0x1p-40); /* for rounding */
}

/* A plan that takes links costs at least its last link and the way from there. */
static double cheapest_by_link(const gmi_aim *aim, const gmi_heuristic *heuristic) {
    const gmi_graph *graph = aim->graph;
    double margin = aim->pace->centred ? GM_MAX_FOOTPRINT : 0;
    double cheapest = INFINITY;
    for (size_t i = 0; i < graph->departures.count; i++) {
        const gmi_arc *arc = &graph->departures.items[i];
        double across = fmax(gmi_distance_to_box(heuristic, 0, arc->to.x) - margin, 0);
        double down = fmax(gmi_distance_to_box(heuristic, 1, arc->to.y) - margin, 0);
        cheapest = fmin(cheapest, arc->units + least_to_cover(heuristic, across, down));
    }
    return cheapest;
}

static void set_paces(const gmi_aim *aim, gmi_heuristic *heuristic) {
    const gmi_pace *pace = aim->pace;
    heuristic->facets = pace->facets;
    for (int32_t f = 0; f < pace->facets; f++) {
        heuristic->pace[f][0] = pace->across[f];
        heuristic->pace[f][1] = pace->down[f];
    }
    heuristic->cap = cheapest_by_link(aim, heuristic);
    if (!aim->whole) return;
    heuristic->quick_cap =
        (float)(heuristic->cap < GMI_UNREACHED_32 ? heuristic->cap : GMI_UNREACHED_32);
    for (int axis = 0; axis < 2; axis++) {
        heuristic->quick_low[axis] = (float)heuristic->low[axis];
        heuristic->quick_high[axis] = (float)heuristic->high[axis];
        for (int32_t f = 0; f < pace->facets; f++)
            heuristic->quick_pace[f][axis] = (float)heuristic->pace[f][axis];
    }
}

int32_t gmi_parity_of_plans(const gmi_aim *aim) {
    if (!aim->whole || !aim->pace->alternates) return GMI_NONE;
    uint32_t colours[2] = {0}; /* of the seeds and the goals: bit 0 for even, 1 for odd */
    for (size_t i = 0; i < aim->marks->count; i++) {
        const gmi_mark *mark = &aim->marks->items[i];
        if (mark->sheet || mark->extra > 0) return GMI_NONE;
        uint32_t shades = 0;
        for (int row = 0; row < GMI_SIDE; row++) shades |= (uint32_t)mark->rows[row] << row % 2;
        colours[mark->goal != GMI_SEED] |=
            (shades & 0x55555555 ? 1U : 0U) | (shades & 0xAAAAAAAA ? 2U : 0U);
    }
    return colours[0] != 3 && colours[1] != 3 ? colours[0] != colours[1] : GMI_NONE;
}

bool gmi_heuristic_narrow(gmi_heuristic *heuristic, const gmi_network *net) {
    if (net->arrivals.count) return false;
    for (int32_t i = 0; i < heuristic->landmark_count; i++)
        if (heuristic->landmarks[i].quantum != 1) return false;
    if (!heuristic->facets) return true;
    double pace = net->price_count ? net->scale.least_price : 1;
    if (pace * (net->width + net->height + 4 * GMI_SIDE) > UINT16_MAX) return false;
    heuristic->whole_pace = (uint16_t)pace;
    for (int axis = 0; axis < 2; axis++) {
        heuristic->whole_low[axis] = (uint16_t)heuristic->low[axis];
        heuristic->whole_high[axis] = (uint16_t)heuristic->high[axis];
    }
    return true;
}

bool gmi_heuristic_aim(gmi_heuristic *heuristic, const gmi_aim *aim) {
    *heuristic = (gmi_heuristic){0};
    if (aim->goals->cost_grid) return true; /* its goals may be anywhere */
    frame_goals(aim, heuristic);
    set_paces(aim, heuristic);
    return !aim->whole || !aim->landmarks ||
           gmi_landmarks_aim(aim->landmarks, aim->marks, heuristic);
}
