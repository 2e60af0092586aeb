/* heuristic.c: aims the pace, the links and the landmarks at the goals of one query. */
#include "bound/heuristic.h"

#include "bound/links.h"
#include "bound/usual.h"

#include <math.h>

/* Kernels measure from plain positions, so a goal gives way by the half cell that a stagger can
 * make. Keys are rounded up, which wins that back. */
static void allow_for_stagger(double stagger, int32_t first_line, int32_t lines, double *low,
                              double *high) {
    for (int32_t line = first_line; stagger != 0 && line < first_line + gmi_min(lines, 2); line++) {
        if ((stagger > 0) == (line % 2 == 1))
            *high += 0.5;
        else
            *low = fmax(*low - 0.5, 0);
    }
}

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
                allow_for_stagger(aim->pace->stagger[axis], axis ? box.x : box.y,
                                  axis ? box.width : box.height, &low, &high);
                if (low < heuristic->low[axis]) heuristic->low[axis] = low;
                if (high > heuristic->high[axis]) heuristic->high[axis] = high;
            }
        }
    }
}

double gmi_heuristic_at(const gmi_heuristic *heuristic, const gmi_pace *pace, int32_t x, int32_t y,
                        int32_t pose) {
    if (!heuristic->facets) return 0;
    const double *anchor = pace->poses[pose].anchor;
    gmi_target here = {{x + anchor[0], y + anchor[1]}, {x + anchor[0], y + anchor[1]}, 0};
    double least = heuristic->beyond_targets;
    for (int32_t i = 0; i < heuristic->target_count && heuristic->targets[i].units < least; i++) {
        const gmi_target *target = &heuristic->targets[i];
        double left = gmi_pace_between(heuristic, &here, target) + target->units;
        least = left < least ? left : least;
    }
    return least * (1 - 0x1p-40); /* for rounding */
}

static double at_most(double value, double most) {
    return value < most ? value : most;
}

/* Writes one target in each of the forms that kernels read. */
static void show_target(gmi_heuristic *heuristic, const gmi_target *target, double cap) {
    for (int axis = 0; axis < 2; axis++) {
        heuristic->low[axis] = target->low[axis];
        heuristic->high[axis] = target->high[axis];
        heuristic->quick_low[axis] = (float)target->low[axis];
        heuristic->quick_high[axis] = (float)target->high[axis];
        if (!heuristic->whole_pace) continue;
        heuristic->whole_low[axis] = (uint16_t)target->low[axis];
        heuristic->whole_high[axis] = (uint16_t)target->high[axis];
    }
    heuristic->base = target->units;
    heuristic->cap = cap;
    heuristic->quick_base = (float)at_most(target->units, GMI_UNREACHED_32);
    heuristic->quick_cap = (float)at_most(cap, GMI_UNREACHED_32);
    heuristic->whole_base = (uint16_t)at_most(target->units, UINT16_MAX);
    heuristic->whole_cap = (uint16_t)at_most(cap, UINT16_MAX);
}

void gmi_heuristic_focus(gmi_heuristic *heuristic, const gmi_pace *pace, gm_rect positions) {
    gmi_target area = {{positions.x + pace->least_anchor[0], positions.y + pace->least_anchor[1]},
                       {positions.x + positions.width - 1 + pace->most_anchor[0],
                        positions.y + positions.height - 1 + pace->most_anchor[1]},
                       0};
    const gmi_target *nearest = heuristic->targets;
    double least = INFINITY;
    double second = heuristic->beyond_targets;
    for (int32_t i = 0; i < heuristic->target_count && heuristic->targets[i].units < second; i++) {
        const gmi_target *target = &heuristic->targets[i];
        double left = gmi_pace_between(heuristic, &area, target) + target->units;
        second = at_most(second, left < least ? least : left);
        nearest = left < least ? target : nearest;
        least = at_most(least, left);
    }
    show_target(heuristic, nearest, second);
}

/* From the first seed; 0 where the heuristic is to have no savings. */
static uint64_t steps_to_goals(const gmi_aim *aim, const gmi_heuristic *heuristic) {
    if (!aim->seed || !aim->whole || aim->landmarks || heuristic->low[0] > heuristic->high[0])
        return 0;
    return (uint64_t)(gmi_distance_to_box(heuristic, 0, aim->seed->x) +
                      gmi_distance_to_box(heuristic, 1, aim->seed->y));
}

static void set_paces(const gmi_aim *aim, gmi_heuristic *heuristic) {
    const gmi_pace *pace = aim->pace;
    gmi_reckoning least = gmi_reckoning_for(aim->graph, 0);
    gmi_reckoning reckoning = gmi_reckoning_for(aim->graph, steps_to_goals(aim, heuristic));
    heuristic->price = reckoning.price;
    heuristic->savings = (uint64_t)reckoning.savings;
    heuristic->facets = pace->facets;
    for (int32_t f = 0; f < pace->facets; f++) {
        heuristic->pace[f][0] = pace->across[f] * (reckoning.price / least.price);
        heuristic->pace[f][1] = pace->down[f] * (reckoning.price / least.price);
        for (int axis = 0; axis < 2 && aim->whole; axis++)
            heuristic->quick_pace[f][axis] = (float)heuristic->pace[f][axis];
    }
    gmi_target *goals = heuristic->targets;
    *goals = (gmi_target){
        {heuristic->low[0], heuristic->low[1]}, {heuristic->high[0], heuristic->high[1]}, 0};
    heuristic->target_count = 1;
    heuristic->beyond_targets = INFINITY;
}

static bool has_pace_and_goals(const gmi_heuristic *heuristic) {
    return heuristic->facets && heuristic->low[0] <= heuristic->high[0];
}

bool gmi_links_may_beat(const gmi_aim *aim, double units) {
    gmi_heuristic heuristic;
    frame_goals(aim, &heuristic);
    set_paces(aim, &heuristic);
    return !has_pace_and_goals(&heuristic) ||
           gmi_links_least(&heuristic, aim->graph, aim->pace, units) < units;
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

    for (int32_t i = 0; i < heuristic->landmark_count; i++)
        if (heuristic->landmarks[i].quantum != 1) return false;
    if (!heuristic->facets) return true;
    double pace = heuristic->price;
    if (pace * (net->width + net->height + 4 * GMI_SIDE) > UINT16_MAX) return false;
    heuristic->whole_pace = (uint16_t)pace;
    show_target(heuristic, heuristic->targets, heuristic->cap);
    return true;
}

bool gmi_heuristic_halve(gmi_heuristic *heuristic, const gmi_network *net,
                         const double paces[GMI_KEY_FACETS][2]) {
    for (int axis = 0; axis < 2; axis++) {
        heuristic->half_low[axis] = 0;
        heuristic->half_high[axis] = UINT16_MAX;
    }
    if (!heuristic->facets) return true;
    if (heuristic->cap < INFINITY || 2 * (net->width + net->height + 4 * GMI_SIDE) > UINT16_MAX)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t f = 0; f < GMI_KEY_FACETS; f++)
            if (heuristic->quick_pace[f][axis] != (float)paces[f][axis]) return false;
        heuristic->half_low[axis] = (uint16_t)(2 * heuristic->low[axis]);
        heuristic->half_high[axis] = (uint16_t)(2 * heuristic->high[axis]);
    }
    return true;
}

bool gmi_heuristic_aim(gmi_heuristic *heuristic, const gmi_aim *aim) {
    memset(heuristic, 0, offsetof(gmi_heuristic, targets));
    if (aim->goals->cost_grid) return true; /* its goals may be anywhere */
    frame_goals(aim, heuristic);
    set_paces(aim, heuristic);
    if (has_pace_and_goals(heuristic)) gmi_links_aim(heuristic, aim->graph, aim->pace);
    double by_link = heuristic->target_count > 1 ? heuristic->targets[1].units : INFINITY;
    show_target(heuristic, heuristic->targets, at_most(by_link, heuristic->beyond_targets));
    return !aim->whole || !aim->landmarks ||
           gmi_landmarks_aim(aim->landmarks, aim->marks, heuristic);
}
