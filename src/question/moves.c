/* moves.c: the legal moves from a query's starts, each as a plan. */
#include "question/questions.h"

static bool list_starts(const gmi_search *search, gmi_node_set *starts) {
    const gmi_scene *scene = gmi_search_scene(search);
    const gmi_places *places = &search->task.seeds;
    for (size_t i = 0; i < places->count; i++) {
        gm_place place = places->items[i];
        int32_t floor = gmi_place_z(places, i);
        int32_t last = floor == GMI_EVERY_Z ? scene->map->layers - 1 : floor;
        for (int32_t z = gmi_max(floor, 0); z <= last; z++) {
            for (int32_t pose = 0; pose < scene->poses; pose++) {
                gmi_node node = {place.x, place.y, pose,
                                 gmi_layer_of(z, search->task.start_values)};
                if ((place.pose == GM_ANY_POSE || pose == gmi_max(place.pose, 0)) &&
                    gmi_labelled_at(search->result.labels, node).label == 0 &&
                    gmi_node_set_add(scene->allocator, starts, node) < 0)
                    return false;
            }
        }
    }
    return true;
}

static gm_plan *plan_of_move(const gmi_graph *graph, gmi_node from, const gmi_successor *next) {
    gm_plan_move move = gmi_path_move(&graph->net, next->move, next->units, next->is_root);
    gmi_layer layer = next->node.layer;
    move.to = (gm_place){next->node.x, next->node.y, next->node.plane};
    gmi_path path = {from, {&move, 1, 1}, {&layer, 1, 1}, move.cost};
    return gmi_plan_of_path(graph->scene->allocator, &graph->net, &path);
}

gm_status gmi_list_moves(gmi_search *search, const gm_query *query, gm_plan **moves,
                         size_t capacity, size_t *count) {
    gm_status status = gmi_look_from_starts(search, query);
    if (status != GM_OK) return status;
    const gm_allocator *allocator = gmi_search_scene(search)->allocator;
    gmi_node_set starts = {0};
    gmi_successors found = {0};
    size_t made = 0;
    bool listed = list_starts(search, &starts);
    for (size_t i = 0; listed && i < starts.nodes.count; i++) {
        listed = gmi_list_successors(&found, &search->space.cache, starts.nodes.items[i], false);
        for (size_t k = 0; listed && k < found.list.count && made < capacity; k++) {
            moves[made] =
                plan_of_move(search->result.graph, starts.nodes.items[i], &found.list.items[k]);
            listed = moves[made++] != NULL;
        }
        *count += found.list.count;
    }
    gmi_node_set_release(allocator, &starts);
    gmi_successors_release(&found, allocator);
    if (listed) return GM_OK;
    gmi_free_plans(moves, &made);
    *count = 0;
    return GM_NO_MEMORY;
}
