/* moves.c: lists what leads on from each pose, and says how each ride's bits are laid out. */
#include "search/lines/lines.h"

#include <assert.h>
#include <stdlib.h>

static_assert(GM_MAX_SIDE <= 1 << GMI_HINT_STEP_BITS &&
                  GM_MAX_MOVES <= 1 << (32 - GMI_HINT_STEP_BITS),
              "a hint holds any ride");

static uint32_t spot_factor(int32_t word, int32_t bit) {
    return (uint32_t)(word & 63) << 16 | (uint32_t)(bit & 63);
}

static void lay_out_ride(gmi_lines *lines, gmi_line_ride *ride) {
    gm_cell along = ride->leaps ? (gm_cell){1, 0} : ride->step;
    ride->spot[0] = along.y ? spot_factor(1, 0) : spot_factor(0, along.x);
    ride->spot[1] = along.y ? spot_factor(-along.x * along.y, along.y) : spot_factor(1, 0);
    ride->spot[2] = (along.y ? along.y : along.x) < 0 ? 63 : 0;
    gmi_line_spot first = gmi_line_spot_of(ride, ride->reach.x, ride->reach.y);
    ride->first_spot = spot_factor((int32_t)first.word, (int32_t)first.bit);
    ride->skips = lines->skip_count;
    if (ride->landings) lines->skip_count += ride->leaps ? GMI_BLOCK * GMI_BLOCK : 2 * GMI_BLOCK;
}

static bool weigh_the_same(const gmi_edge *a, const gmi_edge *b) {
    return a->price == b->price && a->units == b->units;
}

static bool list_ride(gmi_lines *lines, const gmi_edge *enter) {
    const gmi_network *net = &lines->lowered->graph.net;
    const gmi_edge *pair = &net->edges.items[net->first_edge.items[enter->to]];
    const gmi_edge *within = &pair[pair == enter];
    const gmi_edge *land = net->edges.items; /* those into poses come first */
    while (land->from != enter->to) land++;
    gmi_line_ride ride = {.enter = enter,
                          .within = within,
                          .land = land,
                          .step = {within->dx, within->dy},
                          .reach = {enter->dx + land->dx, enter->dy + land->dy},
                          .landings = within->repeats ? within->repeats + 1 : 0,
                          .leaps = abs(within->dx) > 1 || abs(within->dy) > 1,
                          .first_hint =
                              (uint32_t)(enter->to - net->kept_planes) << GMI_HINT_STEP_BITS | 1,
                          .index = lines->rides.count};
    lay_out_ride(lines, &ride);
    lines->furthest = gmi_max(lines->furthest, gmi_max(abs(ride.reach.x), abs(ride.reach.y)));
    lines->lightest = fmin(lines->lightest, land->least);
    return GMI_PUSH(lines->allocator, lines->rides, ride);
}

static bool list_moves_of_pose(gmi_lines *lines, int32_t index) {
    const gmi_network *net = &lines->lowered->graph.net;
    gmi_line_pose pose = {
        .first_step = lines->steps.count, .first_ride = lines->rides.count, .pays_alike = true};
    for (const gmi_edge *edge = net->edges.items; edge < net->edges.items + net->edges.count;
         edge++) {
        if (edge->from != index) continue;
        if (edge->to < net->poses) {
            lines->lightest = fmin(lines->lightest, edge->least);
            if (!GMI_PUSH(lines->allocator, lines->steps, *edge)) return false;
            continue;
        }
        if (!list_ride(lines, edge)) return false;
        pose.pays_first |= edge->units > 0;
        pose.pays_alike &= weigh_the_same(edge, lines->rides.items[pose.first_ride].enter);
    }
    pose.end_step = lines->steps.count;
    pose.end_ride = lines->rides.count;
    return GMI_PUSH(lines->allocator, lines->poses, pose);
}

static void ring_alike_rides(gmi_lines *lines) {
    gmi_line_ride *rides = lines->rides.items;
    for (gmi_line_ride *ride = rides; rides && ride < rides + lines->rides.count; ride++) {
        gmi_line_ride *other = rides;
        while (other->land->to != ride->land->to || !weigh_the_same(other->land, ride->land))
            other++;
        ride->alike = other->alike;
        other->alike = ride;
    }
}

/* A ride is paid at one of its ends. A node that has a plain edge follows it at its own label. */
static void find_delays(gmi_lines *lines) {
    const double rounding = 1 - 1e-9;
    double entering = lines->steps.count ? 0 : INFINITY;
    double landing = INFINITY;
    for (size_t i = 0; i < lines->rides.count; i++) {
        entering = fmin(entering, lines->rides.items[i].enter->least);
        landing = fmin(landing, lines->rides.items[i].land->least);
    }
    lines->delay = (entering + landing) * rounding;
    lines->linked_delay = landing * rounding;
}

bool gmi_lines_list_moves(gmi_lines *lines) {
    const gmi_lowered *lowered = lines->lowered;
    if (lines->listed == lowered && lines->version == lowered->version) return true;
    gmi_blocks_drop(&lines->grid); /* their size may change */
    lines->listed = NULL;
    lines->poses.count = lines->steps.count = lines->rides.count = lines->skip_count = 0;
    lines->lightest = INFINITY;
    lines->furthest = 0;
    for (int32_t pose = 0; pose < lowered->graph.net.poses; pose++)
        if (!list_moves_of_pose(lines, pose)) return false;
    ring_alike_rides(lines);
    find_delays(lines);
    lines->listed = lowered;
    lines->version = lowered->version;
    return true;
}
