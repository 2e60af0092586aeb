/* run.c: the loop of the search of lines. It goes in short turns, so that it can pause anywhere. */
#include "search/lines/offer.h"

/* Once every goal is met, the dearest of them bounds the search. */
static void tighten_line_bound(gmi_lines *lines) {
    double worst = 0;
    for (size_t i = 0; i < lines->bests.count; i++)
        if (lines->bests.items[i].fits) worst = fmax(worst, lines->bests.items[i].units);
    /* Sums that are equal in truth may differ by rounding. */
    lines->bound = lines->task->keeps_ties ? worst * (1 + 1e-12) : nextafter(worst, -1);
}

void gmi_lines_meet_goals(gmi_lines *lines, gmi_line_node node, double label) {
    const gmi_labels *labels = lines->labels;
    bool tightens = false;
    for (const gmi_mark *mark = gmi_labels_mark(labels, gmi_line_tile(node)->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next), lines->effort++) {
        if (mark->goal == GMI_SEED || mark->pose != node.pose ||
            !(mark->rows[node.y & 15] >> (node.x & 15) & 1))
            continue;
        gmi_best *best = &lines->bests.items[mark->goal];
        double units = label + gmi_mark_extra(labels, mark, node.x, node.y);
        if (units > lines->limit || units >= best->units) continue;
        tightens |= best->units == INFINITY || !lines->task->each_goal;
        lines->unmet -= best->units == INFINITY;
        *best = (gmi_best){units, {node.x, node.y, node.pose, 0}, true};
    }
    if (tightens && !lines->unmet && !lines->task->keeps_going) tighten_line_bound(lines);
}

/* Finds the block of a node that is near another. False unless it is on the map and a mask holds.
 */
GMI_INLINE bool arrive_by(gmi_lines *lines, gmi_line_node from, int32_t mask, gmi_line_node *to) {
    to->block = gmi_lines_block_near(lines, from, (gm_cell){to->x, to->y});
    lines->effort++;
    return to->block && gmi_tile_allows(gmi_line_tile(*to), mask, to->x, to->y);
}

static void follow_line_arcs(gmi_lines *lines, gmi_line_node from) {
    const gmi_graph *graph = &lines->lowered->graph;
    const gmi_pose_masks *masks = &graph->net.pose_masks[from.pose];
    const gmi_arc *arcs = graph->departures.items;
    size_t count = graph->departures.count;
    if (!gmi_tile_allows(gmi_line_tile(from), masks->leave, from.x, from.y)) return;
    for (size_t i = gmi_arcs_from(arcs, count, false, (gm_cell){from.x, from.y});
         i < count && arcs[i].from.x == from.x && arcs[i].from.y == from.y; i++) {
        gmi_line_node to = {NULL, arcs[i].to.x, arcs[i].to.y, from.pose};
        if (arrive_by(lines, from, masks->enter, &to))
            gmi_line_offer(lines, to, lines->key + arcs[i].units, 0);
    }
}

static void follow_line_steps(gmi_lines *lines, gmi_line_node from) {
    const gmi_line_pose *pose = &lines->poses.items[from.pose];
    for (size_t i = pose->first_step; i < pose->end_step; i++) {
        const gmi_edge *edge = &lines->steps.items[i];
        gmi_line_node to = {NULL, from.x + edge->dx, from.y + edge->dy, edge->to};
        if (arrive_by(lines, from, edge->mask, &to))
            gmi_line_offer(lines, to, lines->key + gmi_line_weight(lines, edge, to), 0);
    }
    if (gmi_line_may_link(from)) follow_line_arcs(lines, from);
}

/* A node comes up once for its label, and once for each other cost of entering a ride. If its label
 * has fallen since it was queued, its rays find everything covered. */
static void take_line_node(gmi_lines *lines) {
    gmi_line_node node = lines->node =
        gmi_line_queued(lines, gmi_radix_take(&lines->waiting, &lines->waiting.due));
    const gmi_line_pose *pose = &lines->poses.items[node.pose];
    lines->effort += GMI_EFFORT_OF_A_NODE;
    if (!pose->pays_alike || !gmi_line_only_rides(lines, node)) {
        double label = gmi_line_label(lines, node);
        if (label == lines->key) follow_line_steps(lines, node);
        double later =
            pose->pays_first ? gmi_line_next_cast(lines, node, label, lines->key) : INFINITY;
        if (later < INFINITY) gmi_line_queue(lines, node, later);
        if (later < INFINITY && pose->pays_alike) return;
    }
    lines->next_ride = pose->first_ride;
    lines->end_ride = pose->end_ride;
}

static void offer_line_seeds(gmi_lines *lines, const gmi_mark *mark) {
    gmi_line_block *block =
        mark->goal == GMI_SEED ? gmi_lines_block(lines, mark->corner.x, mark->corner.y) : NULL;
    lines->effort++;
    for (int row = 0; block && row < GMI_SIDE; row++) {
        for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
            gmi_line_node node = {block, mark->corner.x + gmi_lowest_bit(bits),
                                  mark->corner.y + row, mark->pose};
            gmi_line_offer(lines, node, gmi_mark_extra(lines->labels, mark, node.x, node.y), 0);
        }
    }
}

/* Goes on to the next key, unless landings are due first. False if the search is over. */
static bool advance_line_key(gmi_lines *lines) {
    gmi_radix_bucket *lowest = gmi_radix_lowest(&lines->waiting);
    double key = INFINITY;
    if (lowest) memcpy(&key, &lowest->least, sizeof key);
    double least = lines->lowered->graph.departures.count ? 0 : lines->lightest;
    bool matters = lowest && key + least <= lines->bound;
    lines->is_landing = lines->first_owed && (!matters || key > lines->deadline);
    if (lines->is_landing || !matters) return lines->is_landing;
    lines->key = key;
    gmi_radix_open(&lines->waiting, lowest);
    return true;
}

/* False if the search is over. */
GMI_INLINE bool take_line_turn(gmi_lines *lines) {
    if (lines->ray.ride || lines->next_ride < lines->end_ride)
        gmi_lines_cast(lines);
    else if (lines->is_landing)
        gmi_lines_land(lines);
    else if (lines->next_mark < lines->labels->marks.count)
        offer_line_seeds(lines, &lines->labels->marks.items[lines->next_mark++]);
    else if (lines->waiting.opened.top)
        gmi_lines_spread(lines);
    else if (lines->waiting.due.top)
        take_line_node(lines);
    else if (!advance_line_key(lines))
        return false;
    return !lines->failed && !lines->outgrew_lanes;
}

gm_status gmi_lines_run(gmi_lines *lines, gmi_budget *budget) {
    do {
        for (; lines->effort >= GMI_EFFORT_OF_A_UNIT;
             lines->effort -= GMI_EFFORT_OF_A_UNIT, lines->work++) {
            gm_status status = gmi_budget_spend(budget, 1);
            if (status != GM_OK) return status;
        }
    } while (take_line_turn(lines));
    return lines->failed ? GM_NO_MEMORY : GM_OK;
}
