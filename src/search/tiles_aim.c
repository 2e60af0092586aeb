/* tiles_aim.c: sets the estimate that steers a search of tiles toward its goals. */
#include "search/tiles.h"

/* The box around the anchors of the goals' placements. */
static void frame_goals(const gmi_tiles *tiles, gmi_estimate *estimate) {
    const gmi_graph *graph = tiles->graph;
    for (int axis = 0; axis < 2; axis++) {
        estimate->low[axis] = INFINITY;
        estimate->high[axis] = -INFINITY;
    }
    for (size_t i = 0; i < tiles->task.goals.count; i++) {
        for (int32_t pose = 0; pose < graph->net.poses; pose++) {
            gm_rect box = gmi_place_box(graph, &tiles->task.goals, i, pose);
            for (int axis = 0; axis < 2 && box.width > 0 && box.height > 0; axis++) {
                double low =
                    (axis ? box.y : box.x) + gmi_pace_anchor(graph, &graph->pace, pose, axis);
                double high = low + (axis ? box.height : box.width) - 1;
                if (low < estimate->low[axis]) estimate->low[axis] = low;
                if (high > estimate->high[axis]) estimate->high[axis] = high;
            }
        }
    }
}

/* A plan that takes links costs at least its last link and the way from there. */
static double cheapest_by_link(const gmi_graph *graph, const gmi_estimate *estimate) {
    double margin = graph->pace.centred ? GM_MAX_FOOTPRINT : 0;
    double cheapest = INFINITY;
    for (size_t i = 0; i < graph->departures.count; i++) {
        const gmi_arc *arc = &graph->departures.items[i];
        double across = fmax(gmi_way_to_box(estimate, 0, arc->to.x) - margin, 0);
        double down = fmax(gmi_way_to_box(estimate, 1, arc->to.y) - margin, 0);
        double left = 0;
        for (int32_t f = 0; f < estimate->facets; f++)
            left = fmax(left, estimate->pace[f][0] * across + estimate->pace[f][1] * down);
        cheapest = fmin(cheapest, arc->units + left);
    }
    return cheapest;
}

static void set_paces(const gmi_tiles *tiles, gmi_estimate *estimate) {
    const gmi_pace *pace = &tiles->graph->pace;
    estimate->facets = pace->facets;
    for (int32_t f = 0; f < pace->facets; f++) {
        estimate->pace[f][0] = pace->across[f];
        estimate->pace[f][1] = pace->down[f];
    }
    estimate->cap = cheapest_by_link(tiles->graph, estimate);
    if (tiles->labels.lane == GMI_LANE_DOUBLE) return;
    estimate->quick_cap =
        (float)(estimate->cap < GMI_UNREACHED_32 ? estimate->cap : GMI_UNREACHED_32);
    for (int axis = 0; axis < 2; axis++) {
        estimate->quick_low[axis] = (float)estimate->low[axis];
        estimate->quick_high[axis] = (float)estimate->high[axis];
        for (int32_t f = 0; f < pace->facets; f++)
            estimate->quick_pace[f][axis] = (float)estimate->pace[f][axis];
    }
}

/* Where every move costs 1 and changes the colour of a chessboard's square, a plan's cost is even
 * or odd by its ends alone, and keys can be rounded up to that. */
static void find_parity(gmi_tiles *tiles) {
    const gmi_labels *labels = &tiles->labels;
    uint32_t colours[2] = {0}; /* of the seeds and the goals: bit 0 for even, 1 for odd */
    for (size_t i = 0; i < labels->marks.count; i++) {
        const gmi_mark *mark = &labels->marks.items[i];
        uint32_t shades = 0;
        for (int row = 0; row < GMI_SIDE; row++) shades |= (uint32_t)mark->rows[row] << row % 2;
        colours[mark->goal != GMI_SEED] |=
            (shades & 0x55555555 ? 1U : 0U) | (shades & 0xAAAAAAAA ? 2U : 0U);
    }
    tiles->parity_mask = colours[0] != 3 && colours[1] != 3;
    tiles->parity = colours[0] != colours[1];
}

/* The kernel's `cross` reckons the estimate in 16 bits, and knows no links. */
static bool ready_cross(const gmi_tiles *tiles, gmi_estimate *estimate) {
    const gmi_network *net = tiles->labels.net;
    if (!tiles->kernel->cross || !tiles->compiled.program.is_cross || net->arrivals.count)
        return false;
    for (int32_t i = 0; i < estimate->landmark_count; i++)
        if (estimate->landmarks[i].quantum != 1) return false;
    if (!estimate->facets) return true;
    double pace = net->price_count ? net->scale.least_price : 1;
    if (pace * (net->width + net->height + 4 * GMI_SIDE) > UINT16_MAX) return false;
    estimate->whole_pace = (uint16_t)pace;
    for (int axis = 0; axis < 2; axis++) {
        estimate->whole_low[axis] = (uint16_t)estimate->low[axis];
        estimate->whole_high[axis] = (uint16_t)estimate->high[axis];
    }
    return true;
}

bool gmi_tiles_aim(gmi_tiles *tiles) {
    const gmi_task *task = &tiles->task;
    gmi_estimate *estimate = &tiles->estimate;
    bool hopeful = tiles->goal_fits || !task->goals.count;
    *estimate = (gmi_estimate){0};
    /* An estimate would cut a range short. */
    if (tiles->goal_fits && !(task->keeps_range && task->max_cost >= 0)) {
        frame_goals(tiles, estimate);
        set_paces(tiles, estimate);
        if (tiles->labels.lane != GMI_LANE_DOUBLE && tiles->graph->pace.alternates)
            find_parity(tiles);
        if (tiles->labels.lane != GMI_LANE_DOUBLE && tiles->landmarks)
            hopeful = gmi_landmarks_aim(tiles->landmarks, &tiles->labels, estimate);
    }
    tiles->crosses = ready_cross(tiles, estimate);
    return hopeful;
}
