/* nearest.c: the reached placement with a covered cell closest to a goal's cell. */
#include "answer/answers.h"

#include <stdlib.h>

/* A tile, and a squared distance that none of its placements can beat. */
typedef struct prospect {
    int64_t distance;
    const gmi_tile *tile;
} prospect;

typedef struct closest {
    int64_t distance;
    double label;
    gmi_node node;
} closest;

static int64_t squared_distance(gm_rect box, gm_place point) {
    int64_t dx = gmi_max(gmi_max(box.x - point.x, point.x - (box.x + box.width - 1)), 0);
    int64_t dy = gmi_max(gmi_max(box.y - point.y, point.y - (box.y + box.height - 1)), 0);
    return dx * dx + dy * dy;
}

static int64_t distance_to_goals(const gmi_places *goals, gm_rect box) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < goals->count; i++) {
        int64_t distance = squared_distance(box, goals->items[i]);
        if (distance < least) least = distance;
    }
    return least;
}

static int64_t bound_for_tile(const gmi_result *result, const gmi_tile *tile) {
    int64_t least = INT64_MAX;
    for (int32_t pose = 0; pose < result->graph->net.poses; pose++) {
        gm_rect box = result->graph->bodies[pose].box;
        int64_t distance = distance_to_goals(
            &result->task->goals, (gm_rect){tile->x * GMI_SIDE + box.x, tile->y * GMI_SIDE + box.y,
                                            box.width + GMI_SIDE - 1, box.height + GMI_SIDE - 1});
        if (distance < least) least = distance;
    }
    return least;
}

static int compare_prospects(const void *left, const void *right) {
    const prospect *a = left;
    const prospect *b = right;
    if (a->distance != b->distance) return GMI_COMPARE(a->distance, b->distance);
    return GMI_COMPARE(a->tile->order, b->tile->order);
}

static void consider_placement(const gmi_result *result, gmi_node node, closest *best) {
    double label = gmi_labels_at_end(result->labels, node);
    const gmi_shape *shape = &result->graph->bodies[node.plane].shape;
    for (size_t i = 0; label < INFINITY && i < shape->count; i++) {
        gmi_run run = shape->items[i];
        gm_rect cells = {node.x + run.first, node.y + run.y, run.last - run.first + 1, 1};
        int64_t distance = distance_to_goals(&result->task->goals, cells);
        if (distance < best->distance || (distance == best->distance && label < best->label))
            *best = (closest){distance, label, node};
    }
}

gm_status gmi_find_nearest(const gmi_result *result, gmi_node *nearest) {
    const gm_allocator *allocator = result->graph->scene->allocator;
    size_t count = result->labels->touched.count;
    prospect *prospects = gmi_allocate(allocator, count, sizeof *prospects);
    if (!prospects) return GM_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const gmi_tile *tile = result->labels->touched.items[i];
        prospects[i] = (prospect){bound_for_tile(result, tile), tile};
    }
    qsort(prospects, count, sizeof *prospects, compare_prospects);

    closest best = {INT64_MAX, INFINITY, {0}};
    for (size_t i = 0; i < count && prospects[i].distance <= best.distance; i++) {
        const gmi_tile *tile = prospects[i].tile;
        for (int32_t at = 0; at < result->graph->net.poses * GMI_SHEET; at++)
            consider_placement(result, gmi_tile_node(result->labels, tile, at), &best);
    }
    gmi_release(allocator, prospects);
    *nearest = best.node;
    return best.label < INFINITY ? GM_NEAREST : GM_UNREACHABLE;
}
