/* ends.c: finds which start or goal the plan of each state has.
 *
 * A state has the end of the one that its step leads to. So if all the steps out of a sheet lead to
 * one end, that is the end of the whole sheet. Any other sheet is read against the way that most of
 * its steps go, so that the next state is nearly always known; and by diagonals, so that the CPU
 * need not wait for one state before it begins the next. */
#include "answer/field/flow.h"

#include "base/box.h"

static int32_t end_at_seed(const gm_field *field, gmi_node node) {
    const gmi_labels *labels = &field->saved.labels;
    gmi_labelled seed = gmi_labelled_at(labels, node);
    size_t place = gmi_mark_place(gmi_seed_behind(labels, &seed), node.x, node.y);
    if (place < field->listed_ends) return (int32_t)place;
    size_t row = (size_t)gmi_layer_z(node.layer) * (size_t)labels->net->height + (size_t)node.y;
    return (int32_t)(place + row * (size_t)labels->net->width + (size_t)node.x);
}

bool gmi_field_end(const gm_field *field, gmi_node node, int32_t *end) {
    gmi_trace trace = {.allocator = &field->allocator};
    bool traced = gmi_trace_back(&trace, &field->saved.labels, node, true);
    if (traced) *end = end_at_seed(field, gmi_path_node(&trace.path, trace.path.moves.count));
    gmi_trace_release(&trace);
    return traced;
}

/* Goes on to a state whose end is known, and gives that end to all on the way. */
bool gmi_follow_to_end(gmi_flow *flow, gmi_labelled at, int32_t *end) {
    for (flow->unknown.count = 0;;) {
        gmi_flow_sheet *sheet = gmi_flow_sheet_of(flow, at.tile, at.node.plane);
        if (!sheet) return false;
        size_t lane = gmi_lane_at(at.node.x, at.node.y, 0);
        int32_t *known = &sheet->ends[lane];
        if (*known == GMI_END_UNKNOWN && sheet->steps[lane] == GMI_AT_SEED)
            *known = end_at_seed(flow->field, at.node);
        *end = *known;
        if (*end != GMI_END_UNKNOWN) break;
        int32_t move = 0;
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        if (!GMI_PUSH(&flow->field->allocator, flow->unknown, known) ||
            !gmi_flow_on(flow, sheet->steps[lane], &at, &move))
            return false;
    }
    for (size_t i = 0; i < flow->unknown.count; i++) *flow->unknown.items[i] = *end;
    return true;
}

/* Where a step leads, in a square of four sheets whose rows are 32 apart. */
typedef struct step_target {
    const int32_t *ends[4];
    size_t offset;
} step_target;

#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define SHEET_OF(end)                                                                              \
    { FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(end)))) }
static const int32_t unknown_ends[GMI_SHEET] = SHEET_OF(GMI_END_UNKNOWN);
static const int32_t missing_ends[GMI_SHEET] = SHEET_OF(-1);

static step_target target_of_step(const gmi_flow *flow, const gmi_tile *tile,
                                  const gmi_edge *edge) {
    const gmi_tile *sources[4];
    step_target target = {.offset = (size_t)((-edge->dy & 15) * 2 * GMI_SIDE + (-edge->dx & 15))};
    gmi_find_step_sources(flow->labels, tile, edge, sources);
    for (int i = 0; i < 4; i++) {
        const gmi_flow_sheet *sheet =
            sources[i] ? *gmi_flow_slot(flow, sources[i], edge->from) : NULL;
        target.ends[i] = sheet ? sheet->ends : unknown_ends;
    }
    return target;
}

void gmi_list_diagonals(gmi_flow *flow) {
    uint8_t *next = flow->diagonals;
    for (int sum = 0; sum < 2 * GMI_SIDE - 1; sum++)
        for (int y = gmi_max(sum - GMI_SIDE + 1, 0); y <= gmi_min(sum, GMI_SIDE - 1); y++)
            *next++ = (uint8_t)gmi_lane_at(sum - y, y, 0);
}

/* Whether the ends so far, and this one, are all the same. */
static bool shares_end(int32_t *common, int32_t end) {
    if (*common == GMI_END_UNKNOWN) *common = end;
    return *common == end;
}

/* Meets the ends of the states in one part of a sheet that take a step. GM_OK, GM_PARTIAL if they
 * differ, or GM_NO_MEMORY. */
static gm_status meet_exits(gmi_flow *flow, const gmi_tile *tile, int32_t pose, int32_t step,
                            gm_rect part, int32_t *common) {
    const uint8_t *steps = (*gmi_flow_slot(flow, tile, pose))->steps;
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            if (steps[gmi_lane_at(x, y, 0)] != step) continue;
            int32_t end = 0;
            gmi_node node = gmi_tile_node(flow->labels, tile, (int32_t)gmi_lane_at(x, y, pose));
            if (!gmi_follow_to_end(flow, (gmi_labelled){node, tile, 0}, &end)) return GM_NO_MEMORY;
            if (!shares_end(common, end)) return GM_PARTIAL;
        }
    }
    return GM_OK;
}

/* The same for all the steps out of a sheet. */
static gm_status find_common_end(gmi_flow *flow, const gmi_tile *tile, int32_t pose,
                                 int32_t *common) {
    const gmi_network *net = flow->labels->net;
    const gmi_flow_sheet *own = *gmi_flow_slot(flow, tile, pose);
    if (memchr(own->steps, GMI_AT_SEED, GMI_SHEET) || memchr(own->steps, GMI_NEEDS_WALK, GMI_SHEET))
        return GM_PARTIAL;
    gm_status status = GM_OK;
    for (int32_t step = gmi_count_steps(net, pose); step--;) {
        const gmi_edge *edge = &gmi_edges_into(net, pose)[step];
        const gmi_tile *sources[4];
        gmi_find_step_sources(flow->labels, tile, edge, sources);
        for (int i = 0; i < 4 && status == GM_OK; i++) {
            if (!sources[i] || (sources[i] == tile && edge->from == pose)) continue;
            const gmi_flow_sheet *next = *gmi_flow_slot(flow, sources[i], edge->from);
            if (next && next->common != GMI_END_UNKNOWN && shares_end(common, next->common))
                continue;
            gm_rect source = {i % 2 * GMI_SIDE - (-edge->dx & 15),
                              i / 2 * GMI_SIDE - (-edge->dy & 15), GMI_SIDE, GMI_SIDE};
            status =
                meet_exits(flow, tile, pose, step,
                           gmi_box_within(source, (gm_rect){0, 0, GMI_SIDE, GMI_SIDE}), common);
        }
    }
    return status;
}

static bool find_each_end(gmi_flow *flow, const gmi_tile *tile, int32_t pose,
                          gmi_flow_sheet *sheet) {
    const gmi_network *net = flow->labels->net;
    step_target targets[GMI_STEP_CODES];
    targets[GMI_AT_SEED] = targets[GMI_NEEDS_WALK] = (step_target){{unknown_ends}, 0};
    targets[GMI_NO_STEP] = (step_target){{missing_ends}, 0};
    gm_cell drift = {0, 0};
    for (int32_t step = gmi_count_steps(net, pose); step--;) {
        const gmi_edge *edge = &gmi_edges_into(net, pose)[step];
        uint8_t uses = 0; /* of a sample that a byte can count */
        for (int at = GMI_SIDE; at < GMI_SHEET; at++) uses += sheet->steps[at] == (uint8_t)step;
        drift.x += uses * GMI_COMPARE(edge->dx, 0);
        drift.y += uses * GMI_COMPARE(edge->dy, 0);
        targets[step] = target_of_step(flow, tile, edge);
    }
    size_t flip = (drift.x < 0 ? GMI_SIDE - 1 : 0) | (drift.y < 0 ? GMI_SHEET - GMI_SIDE : 0);
    for (size_t i = 0; i < GMI_SHEET; i++) {
        size_t at = flow->diagonals[i] ^ flip;
        const step_target *target = &targets[sheet->steps[at]];
        size_t to = at + (at & 240) + target->offset;
        int32_t end = target->ends[(to >> 4 & 1) | (to >> 8 & 2)][(to & 15) | (to >> 1 & 240)];
        if (GMI_LIKELY(end != GMI_END_UNKNOWN)) {
            sheet->ends[at] = end;
            continue;
        }
        gmi_node node = gmi_tile_node(flow->labels, tile, pose * GMI_SHEET + (int32_t)at);
        if (!gmi_follow_to_end(flow, (gmi_labelled){node, tile, 0}, &sheet->ends[at])) return false;
    }
    return true;
}

bool gmi_find_ends(gmi_flow *flow, const gmi_tile *tile, int32_t pose) {
    gmi_flow_sheet *sheet = gmi_flow_sheet_of(flow, tile, pose);
    int32_t common = GMI_END_UNKNOWN;
    gm_status status = sheet ? find_common_end(flow, tile, pose, &common) : GM_NO_MEMORY;
    if (status != GM_OK) return status == GM_PARTIAL && find_each_end(flow, tile, pose, sheet);
    sheet->common = common;
    for (int at = 0; at < GMI_SHEET; at++)
        sheet->ends[at] = common | -(sheet->steps[at] == GMI_NO_STEP);
    return true;
}
