/* marks.c: turns the seeds and goals of a task into the marks of tiles. */
#include "search/labels.h"

#include <assert.h>

static_assert((int)GMI_MARK_SIDE == (int)GMI_SIDE, "a mark covers one tile");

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
            if (any && !gmi_labels_add_mark(labels, mark)) return false;
        }
    }
    return true;
}

static bool mark_every_pose(gmi_labels *labels, gmi_mark mark) {
    for (; mark.pose < labels->net->poses; mark.pose++)
        if (!gmi_labels_add_mark(labels, mark)) return false;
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
        double cost =
            x < net->width && y < net->height
                ? places
                      ->cost_grid[gmi_map_index_in(labels->lowered->graph.scene->map, x, y, mark.z)]
                : -1;
        sheet[at] = gmi_is_listed_cost(cost) ? gmi_scale_units(&net->scale, cost, true) : -1;
        mark.rows[at / GMI_SIDE] |= (uint16_t)((sheet[at] >= 0) << at % GMI_SIDE);
        if (sheet[at] > dearest) dearest = sheet[at];
    }
    if (dearest < 0) return true;
    labels->extras.count += GMI_SHEET;
    mark.sheet = (uint32_t)(labels->extras.count / GMI_SHEET);
    if (mark.goal == GMI_SEED) labels->dearest_seed = fmax(labels->dearest_seed, dearest);
    return mark_every_pose(labels, mark);
}

static bool mark_whole_map(gmi_labels *labels, const gmi_places *places, gmi_mark mark) {
    const gmi_network *net = labels->net;
    if (!places->cost_grid) memset(mark.rows, 255, sizeof mark.rows);
    for (; mark.corner.y < net->height; mark.corner.y += GMI_SIDE)
        for (mark.corner.x = 0; mark.corner.x < net->width; mark.corner.x += GMI_SIDE)
            if (!(places->cost_grid ? mark_grid_tile(labels, places, mark)
                                    : mark_every_pose(labels, mark)))
                return false;
    return true;
}

static bool mark_places(gmi_labels *labels, const gmi_task *task, bool as_seeds) {
    const gmi_network *net = labels->net;
    const gmi_places *places = as_seeds ? &task->seeds : &task->goals;
    gmi_mark model = {.goal = as_seeds ? GMI_SEED : 0,
                      .z = GMI_EVERY_Z,
                      .values = task->start_values,
                      .needs_values = !places->are_goals,
                      .needs_goal_if = places->are_goals && !places->unconditional,
                      .ends = places->are_goals};
    bool each = task->each_goal && !as_seeds;
    for (; model.place < places->count; model.place++, model.goal += each) {
        gmi_mark mark = model;
        mark.z = gmi_place_z(places, mark.place);
        mark.needs_values |= places->values != NULL;
        if (places->values) mark.values = places->values[mark.place];
        if (places->costs)
            mark.extra = gmi_scale_units(&net->scale, places->costs[mark.place], true);
        if (as_seeds && mark.extra > labels->dearest_seed) labels->dearest_seed = mark.extra;
        for (; mark.pose < net->poses; mark.pose++)
            if (!mark_place(labels, places, mark)) return false;
    }
    if (!places->cost_grid) return !places->everywhere || mark_whole_map(labels, places, model);
    for (model.z = 0; model.z < labels->lowered->graph.scene->map->layers; model.z++)
        if (!mark_whole_map(labels, places, model)) return false;
    return true;
}

bool gmi_mark_task(gmi_labels *labels, const gmi_task *task) {
    return mark_places(labels, task, false) && mark_places(labels, task, true);
}
