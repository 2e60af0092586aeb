/* field.c: makes fields. */
#include "answer/field/field.h"

#include "base/box.h"

gm_field *gmi_field_begin(const gmi_result *result) {
    const gmi_graph *graph = result->graph;
    const gmi_places *ends = &result->task->seeds;
    gm_field *field = gmi_allocate_zeroed(graph->scene->allocator, 1, sizeof *field);
    if (!field) return NULL;
    field->allocator = *graph->scene->allocator;
    field->body = graph->net.reverse ? (gm_rect){0, 0, 1, 1} : gmi_graph_body_box(graph);
    field->layers = graph->scene->map->layers;
    field->has_allies = graph->features.allies && !graph->net.reverse;
    field->start_values = result->task->start_values;
    field->listed_ends = ends->count;
    field->has_one_end = ends->count + (ends->cost_grid ? 2 : 0) <= 1;
    field->takes_any_values = !graph->net.reverse && graph->net.counters.count;
    return field;
}

gm_status gmi_field_fill(gm_field *field, const gmi_result *result, gmi_budget *budget) {
    gm_status status = gmi_labels_save(&field->saved, result->labels, &field->allocator, budget);
    if (status != GM_OK) return status;
    gm_rect positions = field->saved.positions;
    gm_rect body = field->body;
    gm_rect cells = {positions.x + body.x, positions.y + body.y, positions.width + body.width - 1,
                     positions.height + body.height - 1};
    field->bounds =
        gmi_box_within(cells, (gm_rect){0, 0, field->saved.net.width, field->saved.net.height});
    return GM_OK;
}

void gm_field_free(gm_field *field) {
    if (!field) return;
    gm_allocator allocator = field->allocator;
    gmi_saved_labels_release(&field->saved, &allocator);

    gmi_node_set_release(&allocator, &field->crowded);
    gmi_release(&allocator, field->ways_out.items);
    gmi_release(&allocator, field);
}

gm_rect gm_field_bounds(const gm_field *field) {
    return field ? field->bounds : (gm_rect){0, 0, 0, 0};
}
