/* nearest.c: looks at the tiles nearest first, until none can beat the best state so far. */
#include "answer/nearest.h"

enum { TILES_QUEUED_IN_A_UNIT = 4 };

bool gmi_nearest_begin(gmi_nearest *nearest, const gmi_result *result, const gmi_places *goals,
                       bool keep_heading) {
    nearest->result = result;
    nearest->body = gmi_graph_body_box(result->graph);
    nearest->waiting.count = nearest->queued = 0;
    nearest->nearness = (gmi_nearness){INT64_MAX, INFINITY};
    nearest->label = INFINITY;
    return gmi_goal_tree_begin(&nearest->goals, result->graph->scene, goals, keep_heading) &&
           GMI_RESERVE(nearest->goals.allocator, nearest->waiting, result->labels->touched.count);
}

static void queue_by_distance(gmi_nearest *nearest, const gmi_tile *tile) {
    gm_rect body = nearest->body;
    gm_rect box = {tile->x * GMI_SIDE + body.x, tile->y * GMI_SIDE + body.y,
                   body.width + GMI_SIDE - 1, body.height + GMI_SIDE - 1};
    gmi_nearness found = {INT64_MAX, 0};
    gmi_goal_tree_find(&nearest->goals, box,
                       gmi_layer_z(gmi_tile_layer(nearest->result->labels, tile)), 0, &found);
    if (found.distance == INT64_MAX) return;
    gmi_heap_push(&nearest->waiting, (uint64_t)sqrt((double)found.distance) << 32 | tile->order);
}

/* Whether a state whose cells all lie in the box may be better than the best. */
static bool may_be_nearer(const gmi_nearest *nearest, gm_rect box, gmi_node node, double label,
                          gmi_nearness *found) {
    *found = (gmi_nearness){nearest->nearness.distance, INFINITY};
    gmi_goal_tree_find(&nearest->goals, box, gmi_layer_z(node.layer), node.plane, found);
    return gmi_is_nearer(*found, nearest->nearness) ||
           (!gmi_is_nearer(nearest->nearness, *found) && label < nearest->label);
}

static void consider_state(gmi_nearest *nearest, gmi_node node) {
    double label = gmi_labels_at_end(nearest->result->labels, node);
    if (label == INFINITY) return;
    const gmi_body *body = &nearest->result->graph->bodies[node.plane];
    gm_rect box = {node.x + body->box.x, node.y + body->box.y, body->box.width, body->box.height};
    gmi_nearness found;
    if (body->shape.count > 1 && !may_be_nearer(nearest, box, node, label, &found)) return;
    for (const gmi_run *run = body->shape.items; run < body->shape.items + body->shape.count;
         run++) {
        gm_rect cells = {node.x + run->first, node.y + run->y, run->last - run->first + 1, 1};
        if (!may_be_nearer(nearest, cells, node, label, &found)) continue;
        nearest->nearness = found;
        nearest->label = label;
        nearest->node = node;
    }
}

gm_status gmi_nearest_run(gmi_nearest *nearest, gmi_budget *budget) {
    const gmi_labels *labels = nearest->result->labels;
    int32_t lanes = labels->net->poses * GMI_SHEET;
    gm_status built = gmi_goal_tree_build(&nearest->goals, budget);
    if (built != GM_OK) return built;
    for (; nearest->queued < labels->touched.count; nearest->queued++) {
        gm_status status =
            nearest->queued % TILES_QUEUED_IN_A_UNIT ? GM_OK : gmi_budget_spend(budget, 1);
        if (status != GM_OK) return status;
        queue_by_distance(nearest, labels->touched.items[nearest->queued]);
    }
    for (; nearest->waiting.count; gmi_heap_pop(&nearest->waiting)) {
        int64_t bound = (int64_t)(nearest->waiting.items[0] >> 32);
        if (bound * bound > nearest->nearness.distance) break;
        gm_status status = gmi_budget_spend(budget, (uint64_t)lanes / GMI_SIDE);
        if (status != GM_OK) return status;
        const gmi_tile *tile = labels->touched.items[(uint32_t)nearest->waiting.items[0]];
        for (int32_t lane = 0; lane < lanes; lane++)
            consider_state(nearest, gmi_tile_node(labels, tile, lane));
    }
    return nearest->label < INFINITY ? GM_NEAREST : GM_UNREACHABLE;
}

void gmi_nearest_release(gmi_nearest *nearest) {
    gmi_goal_tree_release(&nearest->goals);
    gmi_release(nearest->goals.allocator, nearest->waiting.items);
}
