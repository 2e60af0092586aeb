/* steps.c: finds the steps of a sheet, by comparing it with the labels shifted along each edge. */
#include "answer/field/flow.h"

/* The walk takes the first edge that serves, so only those before the first that comes from a
 * hidden plane, or is part of a longer ride, can be trusted to be its choice. */
int32_t gmi_count_steps(const gmi_network *net, int32_t pose) {
    const gmi_edge *edges = gmi_edges_into(net, pose);
    int32_t most = (int32_t)(gmi_edges_into(net, pose + 1) - edges);
    int32_t count = 0;
    while (count < gmi_min(most, GMI_AT_SEED) && edges[count].from < net->poses &&
           !edges[count].repeats)
        count++;
    return count;
}

void gmi_find_step_sources(const gmi_labels *labels, const gmi_tile *tile, const gmi_edge *edge,
                           const gmi_tile *sources[4]) {
    gmi_labelled own = {gmi_tile_node(labels, tile, 0), tile, 0};
    for (int i = 0; i < 4; i++) {
        gmi_node node = own.node;
        node.x += i % 2 * (GMI_SIDE - 1) - edge->dx;
        node.y += i / 2 * (GMI_SIDE - 1) - edge->dy;
        bool is_needed = (i % 2 == 0 || edge->dx & 15) && (i / 2 == 0 || edge->dy & 15);
        sources[i] = is_needed ? gmi_tile_near(labels, &own, node) : NULL;
    }
}

/* Writes the label that an edge comes from, for each position of a tile. `shifted` has a spare row
 * before it and after. The tiles that give most columns are copied whole, which spills into the
 * other columns; those are then copied one by one. */
static void shift_labels(const gmi_labels *labels, const gmi_tile *tile, const gmi_edge *edge,
                         void *shifted) {
    const gmi_tile *sources[4];
    gmi_find_step_sources(labels, tile, edge, sources);
    int across = -edge->dx & 15;
    int down = -edge->dy & 15;
    int wide = across > GMI_SIDE / 2;
    GMI_WITH_LABEL_TYPE(labels->lane, {
        label unreached = (label)gmi_lane_unreached(labels->lane);
        for (int part = 0; part < 4; part++) {
            int side = wide ^ part / 2;
            int lower = part % 2;
            const gmi_tile *source = sources[2 * lower + side];
            int count = (lower ? down : GMI_SIDE - down) * GMI_SIDE;
            if (!count) continue;
            label *to =
                (label *)shifted + (lower ? GMI_SHEET - count : 0) + side * GMI_SIDE - across;
            const label *from = source ? (const label *)source->labels +
                                             gmi_lane_at(0, lower ? 0 : down, edge->from)
                                       : NULL;
            if (side != wide)
                for (int x = side ? 0 : across; x < (side ? across : GMI_SIDE); x++)
                    for (int at = x; at < count; at += GMI_SIDE)
                        to[at] = from ? from[at] : unreached;
            else if (from)
                memcpy(to, from, (size_t)count * sizeof(label));
            else
                gmi_clear_labels(labels->lane, to, (size_t)count);
        }
    });
}

/* Sets `steps` to `index` where the edge is allowed, and is what the label fell by. */
static void mark_step(const gmi_labels *labels, const gmi_tile *tile, const gmi_edge *edge,
                      uint8_t index, uint8_t *restrict steps) {
    /* A state that has a label fits, so a mask that says no more need not be read. */
    bool is_masked = edge->mask >= 0 && edge->mask != labels->net->pose_masks[edge->to].fit;
    uint16_t allowed[GMI_SHEET];
    if (is_masked) gmi_spread_rows(tile->masks + edge->mask * GMI_MASK_WORDS, allowed);
    GMI_WITH_LABEL_TYPE(labels->lane, {
        label room[GMI_SIDE + GMI_SHEET + GMI_SIDE];
        label *before = room + GMI_SIDE;
        const label *own = (const label *)tile->labels + edge->to * GMI_SHEET;
        label unreached = (label)gmi_lane_unreached(labels->lane);
        label units = edge->price < 0 ? (label)edge->units : 0;
        shift_labels(labels, tile, edge, before);
        for (int at = 0; is_masked && at < GMI_SHEET; at++) {
            label found = before[at];
            before[at] = allowed[at] ? found : unreached;
        }
        /* A whole sum that wraps round is less than its first term, so it fails the first test. */
        for (int at = 0; edge->price < 0 && at < GMI_SHEET; at++) {
            bool is_tight = (before[at] < own[at]) & ((label)(before[at] + units) == own[at]);
            steps[at] = is_tight ? index : steps[at];
        }
        for (int at = 0; edge->price >= 0 && at < GMI_SHEET; at++) {
            double sum = before[at] + gmi_tile_weight(tile, labels->net, edge, at, at / GMI_SIDE);
            steps[at] = ((before[at] < own[at]) & (sum == own[at])) ? index : steps[at];
        }
    });
}

static void mark_seeds(const gmi_labels *labels, const gmi_tile *tile, const gmi_mark *mark,
                       uint8_t *steps) {
    for (int row = 0; row < GMI_SIDE; row++) {
        for (uint32_t bits = gmi_mark_row(labels, tile, mark, row); bits; bits &= bits - 1) {
            gmi_node node = {gmi_lowest_bit(bits), row, mark->pose, 0};
            uint8_t *step = &steps[gmi_lane_at(node.x, row, 0)];
            bool is_seed = mark->is_sifted || gmi_tile_label(tile, labels->lane, node) ==
                                                  gmi_mark_extra(labels, mark, node.x, row);
            *step = is_seed ? GMI_AT_SEED : *step;
        }
    }
}

gmi_flow_sheet *gmi_make_flow_sheet(gmi_flow *flow, const gmi_tile *tile, int32_t pose) {
    const gmi_labels *labels = flow->labels;
    gmi_flow_sheet *sheet =
        gmi_pool_take(&flow->field->allocator, &flow->pool, gmi_flow_sheet_bytes(flow));
    if (!sheet) return NULL;
    uint8_t *restrict steps = memset(sheet->steps, GMI_NEEDS_WALK, GMI_SHEET);
    for (int32_t step = gmi_count_steps(labels->net, pose); step--;)
        mark_step(labels, tile, &gmi_edges_into(labels->net, pose)[step], (uint8_t)step, steps);
    for (const gmi_mark *mark = gmi_labels_mark(labels, tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next))
        if (mark->goal == GMI_SEED && mark->pose == pose) mark_seeds(labels, tile, mark, steps);
    GMI_WITH_LABEL_TYPE(labels->lane, {
        const label *own = (const label *)tile->labels + pose * GMI_SHEET;
        label limit = (label)labels->limit;
        for (int at = 0; at < GMI_SHEET; at++)
            steps[at] = own[at] > limit ? GMI_NO_STEP : steps[at];
    });
    if (!flow->keeps_ends) return sheet;
    for (int at = 0; at < GMI_SHEET; at++) sheet->ends[at] = GMI_END_UNKNOWN;
    sheet->common = GMI_END_UNKNOWN;
    return sheet;
}
