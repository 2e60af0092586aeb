/* field.c: makes fields, and reads costs and plans at one place. */
#include "answer/field.h"

#include "base/error.h"

static gm_rect touched_positions(const gmi_labels *labels) {
    gm_cell low = {INT32_MAX, INT32_MAX};
    gm_cell high = {0, 0};
    for (size_t i = 0; i < labels->touched.count; i++) {
        const gmi_tile *tile = labels->touched.items[i];
        low = (gm_cell){gmi_min(low.x, tile->x), gmi_min(low.y, tile->y)};
        high = (gm_cell){gmi_max(high.x, tile->x + 1), gmi_max(high.y, tile->y + 1)};
    }
    return (gm_rect){low.x * GMI_SIDE, low.y * GMI_SIDE, (high.x - low.x) * GMI_SIDE,
                     (high.y - low.y) * GMI_SIDE};
}

static gm_rect covered_cells(const gmi_graph *graph, gm_rect positions) {
    gm_cell low = {0, 0};
    gm_cell high = {0, 0};
    for (int32_t pose = 0; !graph->net.reverse && pose < graph->net.poses; pose++) {
        gm_rect box = graph->bodies[pose].box;
        low = (gm_cell){gmi_min(low.x, box.x), gmi_min(low.y, box.y)};
        high = (gm_cell){gmi_max(high.x, box.x + box.width - 1),
                         gmi_max(high.y, box.y + box.height - 1)};
    }
    gm_rect cells = {gmi_max(positions.x + low.x, 0), gmi_max(positions.y + low.y, 0), 0, 0};
    cells.width = gmi_min(positions.x + positions.width + high.x, graph->net.width) - cells.x;
    cells.height = gmi_min(positions.y + positions.height + high.y, graph->net.height) - cells.y;
    return cells;
}

static void *copy_onward(char **to, const void *from, size_t bytes) {
    *to += bytes;
    return bytes ? memcpy(*to - bytes, from, bytes) : NULL;
}

static bool copy_tiles(gm_field *field, const gmi_labels *found) {
    const gmi_network *net = &field->net;
    size_t label_bytes = (size_t)net->kept_planes * GMI_SHEET * gmi_lane_bytes(found->lane);
    size_t mask_bytes = (size_t)net->mask_count * GMI_MASK_WORDS * sizeof(uint16_t);
    size_t price_bytes = (size_t)net->price_count * gmi_price_bytes(net);
    char *next = field->tile_memory = gmi_allocate(&field->allocator, found->touched.count,
                                                   label_bytes + mask_bytes + price_bytes);
    for (size_t i = 0; next && i < found->touched.count; i++) {
        gmi_tile tile = *found->touched.items[i];
        gmi_block *block = gmi_atlas_claim(&field->labels.atlas, tile.x >> 2, tile.y >> 2,
                                           sizeof(gmi_tile_block), sizeof(gmi_tile_block));
        if (!block) return false;
        tile.labels = copy_onward(&next, tile.labels, label_bytes);
        tile.masks = copy_onward(&next, tile.masks, mask_bytes);
        tile.prices = copy_onward(&next, tile.prices, price_bytes);
        *gmi_block_tile(block, tile.x, tile.y) = tile;
    }
    return next != NULL;
}

gm_field *gmi_field_of(const gmi_tiles *tiles) {
    const gmi_labels *found = &tiles->labels;
    gm_field *field = gmi_allocate_zeroed(tiles->graph->scene->allocator, 1, sizeof *field);
    if (!field) return NULL;
    gm_rect positions = touched_positions(found);
    field->allocator = *tiles->graph->scene->allocator;
    field->has_allies = tiles->graph->features.allies;
    field->bounds = covered_cells(tiles->graph, positions);
    gmi_labels *labels = &field->labels;
    *labels = (gmi_labels){
        .net = &field->net, .stamp = found->stamp, .lane = found->lane, .limit = found->limit};
    labels->marks.items =
        gmi_duplicate(&field->allocator, found->marks.items, found->marks.count, sizeof(gmi_mark));
    if (labels->marks.items && gmi_network_copy(&field->allocator, &field->net, found->net) &&
        gmi_atlas_init(&labels->atlas, &field->allocator, positions) && copy_tiles(field, found))
        return field;
    gm_field_free(field);
    return NULL;
}

void gm_field_free(gm_field *field) {
    if (!field) return;
    gm_allocator allocator = field->allocator;
    gmi_atlas_release(&field->labels.atlas);
    gmi_network_release(&allocator, &field->net);
    gmi_release(&allocator, field->labels.marks.items);
    gmi_release(&allocator, field->tile_memory);
    gmi_release(&allocator, field);
}

gm_rect gm_field_bounds(const gm_field *field) {
    return field ? field->bounds : (gm_rect){0, 0, 0, 0};
}

gm_status gmi_check_field_pose(const gm_field *field, int32_t pose, gm_error *error) {
    if (!field) return GMI_FAIL(error, GM_BAD_INPUT, "the field is NULL");
    if (pose >= GM_ANY_POSE && pose < field->net.poses) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "the piece has no pose %d", pose);
}

/* Finds the placement behind a place's cost, and its label. */
static gm_status find_in_field(const gm_field *field, gm_place place, gmi_node *node, double *label,
                               gm_error *error) {
    gm_status status = gmi_check_field_pose(field, place.pose, error);
    if (status != GM_OK) return status;
    if (place.x < 0 || place.y < 0 || place.x >= field->net.width || place.y >= field->net.height)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the place %d,%d is outside the map, which is %d wide and %d high", place.x,
                        place.y, field->net.width, field->net.height);
    *label = INFINITY;
    gmi_pose_range poses = gmi_poses_named(field, place.pose);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        const gm_pose *cover = gmi_field_cover(field, place.pose, pose);
        for (const gm_cell *cell = cover->cells; cell < cover->cells + cover->cell_count; cell++) {
            gmi_node tried = {place.x - cell->x, place.y - cell->y, pose};
            double found = gmi_labels_at_end(&field->labels, tried);
            if (found >= *label) continue;
            *label = found;
            *node = tried;
        }
    }
    if (*label < INFINITY) return GM_OK;
    return GMI_FAIL(error, GM_UNREACHABLE, "the field has no cost at %d,%d", place.x, place.y);
}

double gm_field_cost(const gm_field *field, gm_place place) {
    gmi_node node;
    double label = 0;
    if (find_in_field(field, place, &node, &label, NULL) != GM_OK) return -1;
    return gmi_scale_cost(&field->net.scale, label);
}

gm_status gm_field_plan(const gm_field *field, gm_place place, gm_plan **plan, gm_error *error) {
    if (!plan) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plan is NULL");
    *plan = NULL;
    gmi_node node = {0};
    double label = 0;
    gm_status status = find_in_field(field, place, &node, &label, error);
    if (status != GM_OK) return status;
    gmi_trace trace = {.allocator = &field->allocator};
    *plan = gmi_plan_of_labels(&trace, &field->labels, node);
    gmi_trace_release(&trace);
    return *plan ? GM_OK : GMI_NO_MEMORY(error);
}

gm_status gm_field_next(const gm_field *field, gm_place place, gm_plan_move *move,
                        gm_error *error) {
    if (!move) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the move is NULL");
    *move = (gm_plan_move){NULL, place, GM_LINK, 0};
    if (field && !field->net.reverse)
        return GMI_FAIL(error, GM_BAD_INPUT, "only a field to goals has a next move");
    gmi_node node = {0};
    double label = 0;
    gm_status status = find_in_field(field, place, &node, &label, error);
    if (status != GM_OK) return status;
    /* The one move goes straight to the caller, so a step allocates nothing, unless free moves or
     * labels that are doubles make the walk look across a plateau. */
    move->to.pose = node.plane;
    gmi_trace trace = {.allocator = &field->allocator, .moves = {move, 0, 1}};
    bool traced = gmi_trace_back(&trace, &field->labels, node, false);
    trace.moves.items = NULL;
    gmi_trace_release(&trace);
    return traced ? GM_OK : GMI_NO_MEMORY(error);
}
