/* field.c: makes fields, and reads costs and plans at one place. */
#include "answer/field.h"

#include "base/error.h"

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

gm_field *gmi_field_of(const gmi_result *result) {
    const gm_allocator *allocator = result->graph->scene->allocator;
    gm_field *field = gmi_allocate_zeroed(allocator, 1, sizeof *field);
    if (!field) return NULL;
    field->allocator = *allocator;
    field->has_allies = result->graph->features.allies;
    if (!gmi_labels_save(&field->saved, result->labels, &field->allocator)) {
        gm_field_free(field);
        return NULL;
    }
    field->bounds = covered_cells(result->graph, field->saved.positions);
    return field;
}

void gm_field_free(gm_field *field) {
    if (!field) return;
    gm_allocator allocator = field->allocator;
    gmi_saved_labels_release(&field->saved, &allocator);
    gmi_release(&allocator, field);
}

gm_rect gm_field_bounds(const gm_field *field) {
    return field ? field->bounds : (gm_rect){0, 0, 0, 0};
}

gm_status gmi_check_field_pose(const gm_field *field, int32_t pose, gm_error *error) {
    if (!field) return GMI_FAIL(error, GM_BAD_INPUT, "the field is NULL");
    if (pose >= GM_ANY_POSE && pose < field->saved.net.poses) return GM_OK;
    return GMI_FAIL(error, GM_BAD_INPUT, "the piece has no pose %d", pose);
}

/* Finds the placement behind a place's cost, and its label. */
static gm_status find_in_field(const gm_field *field, gm_place place, gmi_node *node, double *label,
                               gm_error *error) {
    gm_status status = gmi_check_field_pose(field, place.pose, error);
    if (status != GM_OK) return status;
    if (place.x < 0 || place.y < 0 || place.x >= field->saved.net.width ||
        place.y >= field->saved.net.height)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the place %d,%d is outside the map, which is %d wide and %d high", place.x,
                        place.y, field->saved.net.width, field->saved.net.height);
    *label = INFINITY;
    gmi_pose_range poses = gmi_poses_named(field, place.pose);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        const gm_pose *cover = gmi_field_cover(field, place.pose, pose);
        for (const gm_cell *cell = cover->cells; cell < cover->cells + cover->cell_count; cell++) {
            gmi_node tried = {place.x - cell->x, place.y - cell->y, pose, 0};
            double found = gmi_labels_at_end(&field->saved.labels, tried);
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
    return gmi_scale_cost(&field->saved.net.scale, label);
}

gm_status gm_field_plan(const gm_field *field, gm_place place, gm_plan **plan, gm_error *error) {
    if (!plan) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plan is NULL");
    *plan = NULL;
    gmi_node node = {0};
    double label = 0;
    gm_status status = find_in_field(field, place, &node, &label, error);
    if (status != GM_OK) return status;
    gmi_trace trace = {.allocator = &field->allocator};
    *plan = gmi_plan_of_labels(&trace, &field->saved.labels, node);
    gmi_trace_release(&trace);
    return *plan ? GM_OK : GMI_NO_MEMORY(error);
}

gm_status gm_field_next(const gm_field *field, gm_place place, gm_plan_move *move,
                        gm_error *error) {
    if (!move) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the move is NULL");
    *move = (gm_plan_move){NULL, place, GM_LINK, 0};
    if (field && !field->saved.net.reverse)
        return GMI_FAIL(error, GM_BAD_INPUT, "only a field to goals has a next move");
    gmi_node node = {0};
    double label = 0;
    gm_status status = find_in_field(field, place, &node, &label, error);
    if (status != GM_OK) return status;
    /* The one move goes straight to the caller, so a step allocates nothing, unless free moves or
     * labels that are doubles make the walk look across a plateau. */
    move->to.pose = node.plane;
    gmi_trace trace = {.allocator = &field->allocator, .path.moves = {move, 0, 1}};
    bool traced = gmi_trace_back(&trace, &field->saved.labels, node, false);
    trace.path.moves.items = NULL;
    gmi_trace_release(&trace);
    return traced ? GM_OK : GMI_NO_MEMORY(error);
}
