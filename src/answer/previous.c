/* previous.c: lists the states before a state, looking through the hidden planes of rides. */
#include "answer/previous.h"

bool gmi_next_goal(const gmi_labels *labels, gmi_goal_cursor *cursor, gmi_labelled *goal,
                   double *extra) {
    for (;; cursor->mark = gmi_labels_mark(labels, cursor->mark->next), cursor->lane = 0) {
        while (!cursor->mark) {
            if (cursor->next_tile == labels->touched.count) return false;
            cursor->mark =
                gmi_labels_mark(labels, labels->touched.items[cursor->next_tile++]->first_mark);
        }
        const gmi_mark *mark = cursor->mark;
        const gmi_tile *tile = labels->touched.items[cursor->next_tile - 1];
        while (mark->goal != GMI_SEED && cursor->lane < GMI_SHEET) {
            uint32_t rest = gmi_mark_row(labels, tile, mark, cursor->lane / GMI_SIDE) >>
                            cursor->lane % GMI_SIDE;
            if (!rest) {
                cursor->lane = (cursor->lane | (GMI_SIDE - 1)) + 1;
                continue;
            }
            cursor->lane += gmi_lowest_bit(rest);
            gmi_node node = gmi_tile_node(labels, tile, mark->pose * GMI_SHEET + cursor->lane++);
            *goal = (gmi_labelled){node, tile, gmi_tile_label(tile, labels->lane, node)};
            *extra = gmi_mark_extra(labels, mark, node.x, node.y);
            if (goal->label <= labels->limit) return true;
        }
    }
}

/* Sums of doubles that are equal in truth may differ by rounding. */
static double with_slack(const gmi_labels *labels, double units) {
    return labels->net->scale.whole ? units : units * (1 + 1e-13);
}

static bool list_once(gmi_lister *lister, gmi_previous previous) {
    uint32_t *listed =
        gmi_table_at(lister->allocator, &lister->listed, gmi_labelled_key(&previous.state));
    if (!listed) return false;
    if (*listed) return true;
    *listed = 1;
    return previous.state.node.plane < lister->labels->net->poses
               ? GMI_PUSH(lister->allocator, lister->found, previous)
               : GMI_PUSH(lister->allocator, lister->hidden, previous);
}

bool gmi_list_cheapest_goals(gmi_lister *lister, double best_units) {
    gmi_table_empty(&lister->listed);
    gmi_previous goal = {.move = GM_NO_MOVE};
    for (gmi_goal_cursor cursor = {0};
         gmi_next_goal(lister->labels, &cursor, &goal.state, &goal.units);)
        if (goal.state.label + goal.units <= with_slack(lister->labels, best_units) &&
            !list_once(lister, goal))
            return false;
    return true;
}

bool gmi_list_previous(gmi_lister *lister, gmi_labelled state) {
    gmi_table_empty(&lister->listed);
    for (gmi_previous at = {.state = state};; at = lister->hidden.items[--lister->hidden.count]) {
        double label = at.state.label;
        gmi_incoming way;
        for (gmi_incoming_cursor cursor = {0}; gmi_next_incoming(
                 lister->labels, &at.state, with_slack(lister->labels, label), &cursor, &way);) {
            /* Only the slack let a way that costs something stay level. */
            if (way.units > 0 && way.from.label >= label && way.from.label + way.units > label)
                continue;
            gmi_previous previous = {way.from, way.move, way.is_root, at.units + way.units};
            if (way.move == GM_NO_MOVE)
                previous = (gmi_previous){way.from, at.move, at.is_root, previous.units};
            if (!list_once(lister, previous)) return false;
        }
        if (!lister->hidden.count) return true;
    }
}

void gmi_lister_release(gmi_lister *lister) {
    gmi_release(lister->allocator, lister->found.items);
    gmi_release(lister->allocator, lister->hidden.items);
    gmi_table_release(lister->allocator, &lister->listed);
}

bool gmi_path_of_chain(const gm_allocator *allocator, const gmi_network *net,
                       const gmi_previous *chain, size_t count, gmi_path *path) {
    path->start = chain[0].state.node;
    path->moves.count = path->layers.count = 0;
    for (size_t i = 0; i + 1 < count; i++)
        if (!gmi_path_append(allocator, path,
                             gmi_path_move(net, chain[i].move, chain[i].units, chain[i].is_root),
                             chain[i + 1].state.node))
            return false;
    return true;
}
