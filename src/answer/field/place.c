/* place.c: reads a field's cost and plan at one place. */
#include "answer/field/field.h"

#include "base/error.h"

static void keep_if_cheaper(const gm_field *field, const gmi_tile *tile, gmi_node node,
                            gmi_labelled *best) {
    node.layer = gmi_tile_layer(&field->saved.labels, tile);
    double label = gmi_labels_at_end(&field->saved.labels, node);
    if (label < best->label) *best = (gmi_labelled){node, tile, label};
}

gmi_labelled gmi_field_find(const gm_field *field, gm_place place, int32_t z,
                            const uint32_t *values) {
    gmi_labelled best = {.label = INFINITY};
    gmi_pose_range poses = gmi_poses_named(field, place.pose);
    for (int32_t pose = poses.first; pose < poses.end; pose++) {
        const gm_pose *cover = gmi_field_cover(field, place.pose, pose);
        for (const gm_cell *cell = cover->cells; cell < cover->cells + cover->cell_count; cell++) {
            gmi_node node = {place.x - cell->x, place.y - cell->y, pose, 0};
            const gmi_tile *tile = values ? gmi_labels_tile(&field->saved.labels, node.x, node.y,
                                                            gmi_layer_of(z, *values))
                                          : gmi_field_tile(field, node.x, node.y, z, NULL);
            for (; tile; tile = values ? NULL : gmi_field_tile(field, node.x, node.y, z, tile))
                keep_if_cheaper(field, tile, node, &best);
        }
    }
    return best;
}

int32_t gmi_field_way_out(const gm_field *field, gm_place place, gmi_layer layer) {
    const gmi_way_out *ways = field->ways_out.items;
    int32_t best = -1;
    gmi_pose_range poses = gmi_poses_named(field, place.pose);
    for (int32_t pose = poses.first; field->ways_out.count && pose < poses.end; pose++) {
        int32_t found =
            gmi_node_set_find(&field->crowded, (gmi_node){place.x, place.y, pose, layer});
        if (found >= 0 && (best < 0 || ways[found].cost < ways[best].cost)) best = found;
    }
    return best;
}

/* The state behind a place, its cost, and its way out or -1. */
typedef struct field_spot {
    gmi_node node;
    double cost;
    int32_t way_out;
} field_spot;

static gm_status find_spot(const gm_field *field, gm_state state, field_spot *spot,
                           gm_error *error) {
    gm_place place = state.place;
    gm_status status = gmi_check_field_pose(field, place.pose, state.layer, error);
    if (status != GM_OK) return status;
    const gmi_network *net = &field->saved.net;
    if (place.x < 0 || place.y < 0 || place.x >= net->width || place.y >= net->height)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the place " GMI_CELL " is outside the map, which is %d wide and %d high",
                        place.x, place.y, net->width, net->height);
    status = gmi_check_counters(net->piece, state.counters, error);
    if (status != GM_OK) return status;

    uint32_t values =
        state.counters ? gmi_counters_pack(&net->counters, state.counters) : field->start_values;
    gmi_labelled found = gmi_field_find(field, place, state.layer, state.counters ? &values : NULL);
    int32_t way_out = gmi_field_way_out(field, place, gmi_layer_of(state.layer, values));
    *spot = (field_spot){
        found.node, found.label < INFINITY ? gmi_scale_cost(&net->scale, found.label) : INFINITY,
        -1};
    if (way_out >= 0 && field->ways_out.items[way_out].cost < spot->cost)
        *spot = (field_spot){field->crowded.nodes.items[way_out],
                             field->ways_out.items[way_out].cost, way_out};
    if (spot->cost < INFINITY) return GM_OK;
    return GMI_FAIL(error, GM_UNREACHABLE, "the field has no cost at " GMI_CELL, place.x, place.y);
}

double gm_field_state_cost(const gm_field *field, gm_state state) {
    field_spot spot = {0};
    return find_spot(field, state, &spot, NULL) == GM_OK ? spot.cost : -1;
}

double gm_field_cost(const gm_field *field, gm_place place) {
    return gm_field_state_cost(field, (gm_state){place, 0, NULL});
}

/* Sets `path` to the ways out from a spot, and then the walk that the trace makes from their end.
 */
static bool leave_crowd(const gm_field *field, field_spot spot, gmi_trace *trace, bool whole_plan,
                        gmi_path *path) {
    gmi_node at = path->start = spot.node;
    path->cost = spot.cost;
    for (int32_t way = spot.way_out; way >= 0; way = gmi_node_set_find(&field->crowded, at)) {
        at = field->ways_out.items[way].next;
        if (!gmi_path_append(trace->allocator, path, field->ways_out.items[way].move, at))
            return false;
    }
    if (!gmi_trace_back(trace, &field->saved.labels, at, whole_plan)) return false;
    for (size_t i = 0; i < trace->path.moves.count; i++)
        if (!gmi_path_append(trace->allocator, path, trace->path.moves.items[i],
                             gmi_path_node(&trace->path, i + 1)))
            return false;
    return true;
}

static gm_status cut_field_path(const gm_field *field, const gmi_path *path, size_t most,
                                gm_plan **plan) {
    const gmi_labels *labels = &field->saved.labels;
    gmi_labelled end = gmi_labelled_at(labels, gmi_path_node(path, path->moves.count));
    bool is_whole =
        !labels->net->reverse || (path->moves.count <= most && gmi_is_seed(labels, &end));
    double cost = 0;
    for (size_t i = 0; !is_whole && i < most; i++) cost += path->moves.items[i].cost;
    *plan = is_whole
                ? gmi_plan_of_path(&field->allocator, labels->net, path)
                : gmi_plan_of_part(&field->allocator, labels->net, path, most, gmi_tidy_cost(cost));
    return !*plan ? GM_NO_MEMORY : is_whole ? GM_OK : GM_PARTIAL;
}

gm_status gm_field_state_plan(const gm_field *field, gm_state state, size_t most, gm_plan **plan,
                              gm_error *error) {
    if (!plan) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the plan is NULL");
    *plan = NULL;
    field_spot spot = {0};
    gm_status status = find_spot(field, state, &spot, error);
    if (status != GM_OK) return status;
    bool whole_plan = most > 1 || !field->saved.net.reverse;
    gmi_trace trace = {.allocator = &field->allocator};
    gmi_path joined = {0};
    if (spot.way_out < 0 ? gmi_trace_back(&trace, &field->saved.labels, spot.node, whole_plan)
                         : leave_crowd(field, spot, &trace, whole_plan, &joined))
        status = cut_field_path(field, spot.way_out < 0 ? &trace.path : &joined, most, plan);
    gmi_trace_release(&trace);
    gmi_path_release(&field->allocator, &joined);
    if (!*plan) return GMI_NO_MEMORY(error);
    return status == GM_OK ? GM_OK : GMI_FAIL(error, status, "the plan has more moves");
}

gm_status gm_field_plan(const gm_field *field, gm_place place, gm_plan **plan, gm_error *error) {
    return gm_field_state_plan(field, (gm_state){place, 0, NULL}, SIZE_MAX, plan, error);
}

gm_status gm_field_next(const gm_field *field, gm_place place, gm_plan_move *move,
                        gm_error *error) {
    if (!move) return GMI_FAIL(error, GM_BAD_INPUT, "the place for the move is NULL");
    *move = (gm_plan_move){NULL, place, GM_LINK, 0};
    if (field && !field->saved.net.reverse)
        return GMI_FAIL(error, GM_BAD_INPUT, "only a field to goals has a next move");
    field_spot spot = {0};
    gm_status status = find_spot(field, (gm_state){place, 0, NULL}, &spot, error);
    if (status != GM_OK) return status;
    move->to.pose = spot.node.plane;
    if (spot.way_out >= 0) {
        *move = field->ways_out.items[spot.way_out].move;
        return GM_OK;
    }
    /* The one move goes straight to the caller, so a step allocates nothing, unless free moves or
     * labels that are doubles make the walk look across a plateau. */
    gmi_layer layer = 0;
    gmi_trace trace = {.allocator = &field->allocator,
                       .path = {.moves = {move, 0, 1}, .layers = {&layer, 0, 1}}};
    bool traced = gmi_trace_back(&trace, &field->saved.labels, spot.node, false);
    trace.path = (gmi_path){0};
    gmi_trace_release(&trace);
    return traced ? GM_OK : GMI_NO_MEMORY(error);
}
