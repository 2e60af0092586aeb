/* marks.c: turns the seeds and goals of a task into the marks of tiles. */
#include "search/labels.h"

#include <assert.h>

static_assert((int)GMI_MARK_SIDE == (int)GMI_SIDE, "a mark covers one tile");

/* Keeps the positions of a mark that fit, if any do. */
static bool add_mark(gmi_labels *labels, gmi_mark *mark, bool as_goal) {
    gmi_tile *tile = gmi_labels_touch(labels, mark->corner.x, mark->corner.y, 0);
    if (!tile) return false;
    const gmi_pose_masks *masks = &labels->net->pose_masks[mark->pose];
    const uint16_t *fits = tile->masks + (as_goal ? masks->end : masks->fit) * GMI_MASK_WORDS;
    uint32_t any = 0;
    for (int row = 0; row < GMI_SIDE; row++) any |= mark->rows[row] &= fits[row];
    if (!any) return true;
    mark->next = tile->first_mark;
    if (!GMI_PUSH(labels->grid->allocator, labels->marks, *mark)) return false;
    tile->first_mark = (uint32_t)labels->marks.count;
    *(mark->goal == GMI_SEED ? &labels->has_seeds : &labels->has_goals) = true;
    return true;
}

static bool mark_place(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    const gmi_graph *graph = &labels->lowered->graph;
    gm_rect box = gmi_place_box(graph, places, mark.place, mark.pose);
    if (box.width <= 0 || box.height <= 0) return true;
    for (int32_t y = box.y & -GMI_SIDE; y < box.y + box.height; y += GMI_SIDE) {
        for (int32_t x = box.x & -GMI_SIDE; x < box.x + box.width; x += GMI_SIDE) {
            uint64_t rows[GMI_SIDE] = {0};
            uint32_t any = 0;
            mark.corner = (gm_cell){x, y};
            gmi_place_rows(graph, places, mark.place, mark.pose, mark.corner, GMI_SIDE, rows);
            for (int row = 0; row < GMI_SIDE; row++) any |= mark.rows[row] = (uint16_t)rows[row];
            if (any && !add_mark(labels, &mark, places->are_goals)) return false;
        }
    }
    return true;
}

/* Marks the part of a cost grid that lies in the tile at mark.corner. All poses share its sheet. */
static bool mark_grid_tile(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    const gmi_network *net = labels->net;
    if (!GMI_RESERVE(labels->grid->allocator, labels->extras, labels->extras.count + GMI_SHEET))
        return false;
    double *sheet = labels->extras.items + labels->extras.count;
    double dearest = -1;
    for (int32_t at = 0; at < GMI_SHEET; at++) {
        int32_t x = mark.corner.x + at % GMI_SIDE;
        int32_t y = mark.corner.y + at / GMI_SIDE;
        double cost = x < net->width && y < net->height
                          ? places->cost_grid[(size_t)y * (size_t)net->width + (size_t)x]
                          : -1;
        sheet[at] = gmi_is_listed_cost(cost) ? gmi_scale_units(&net->scale, cost, true) : -1;
        mark.rows[at / GMI_SIDE] |= (uint16_t)((sheet[at] >= 0) << at % GMI_SIDE);
        if (sheet[at] > dearest) dearest = sheet[at];
    }
    if (dearest < 0) return true;
    labels->extras.count += GMI_SHEET;
    mark.sheet = (uint32_t)(labels->extras.count / GMI_SHEET);
    if (mark.goal == GMI_SEED) labels->dearest_seed = fmax(labels->dearest_seed, dearest);
    for (; mark.pose < net->poses; mark.pose++) {
        gmi_mark posed = mark;
        if (!add_mark(labels, &posed, places->are_goals)) return false;
    }
    return true;
}

/* The marks count toward the best `goal`, or with `each` toward one for each place. */
static bool mark_places(gmi_labels *labels, const gmi_places *places, int32_t goal, bool each) {
    const gmi_network *net = labels->net;
    for (uint32_t i = 0; i < places->count; i++) {
        gmi_mark mark = {.goal = each ? (int32_t)i : goal, .place = i};
        if (places->costs) mark.extra = gmi_scale_units(&net->scale, places->costs[i], true);
        if (goal == GMI_SEED && mark.extra > labels->dearest_seed)
            labels->dearest_seed = mark.extra;
        for (; mark.pose < net->poses; mark.pose++)
            if (!mark_place(labels, places, mark)) return false;
    }
    if (!places->cost_grid) return true;
    gmi_mark mark = {.goal = each ? (int32_t)places->count : goal,
                     .place = (uint32_t)places->count};
    for (; mark.corner.y < net->height; mark.corner.y += GMI_SIDE)
        for (mark.corner.x = 0; mark.corner.x < net->width; mark.corner.x += GMI_SIDE)
            if (!mark_grid_tile(labels, places, mark)) return false;
    return true;
}

bool gmi_mark_task(gmi_labels *labels, const gmi_task *task) {
    return mark_places(labels, &task->goals, 0, task->each_goal) &&
           mark_places(labels, &task->seeds, GMI_SEED, false);
}
