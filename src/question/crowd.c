/* crowd.c: lets each unit of a crowd use the crowd's field, in which it is itself an obstacle.
 *
 * The states that overlap a unit have no label. For that unit alone they are legal, so they are
 * explored with it moving, and each gets the cheapest way on to a state that has a label. */
#include "question/questions.h"

#include "base/box.h"

#include <stdlib.h>

typedef struct crowd_move {
    int32_t from, to; /* among the overlapping states; `to` is -1 for one with a label */
    gmi_way_out way;  /* its cost is the label's */
} crowd_move;

typedef struct crowd_job {
    const gm_allocator *allocator;
    gmi_search *search;
    gm_field *field;
    const gmi_unit *unit;
    gmi_node_set states;
    gmi_successors successors;
    GMI_ARRAY(crowd_move) moves;
    GMI_ARRAY(gmi_way_out) ways; /* one for each state */
} crowd_job;

static bool overlaps_unit(const crowd_job *job, gmi_node node) {
    const gmi_unit *unit = job->unit;
    const gm_pose *pose = gm_piece_pose(job->field->saved.net.piece, (size_t)node.plane);
    for (size_t i = 0; gmi_layer_z(node.layer) == unit->layer && i < pose->cell_count; i++) {
        gm_cell cell = {node.x + pose->cells[i].x - unit->position.x,
                        node.y + pose->cells[i].y - unit->position.y};
        if (bsearch(&cell, unit->cells, unit->cell_count, sizeof cell, gmi_compare_cells))
            return true;
    }
    return false;
}

/* Whether a pose has the unit's shape, and if so the place where it covers just its cells. */
static bool is_units_pose(const gmi_unit *unit, const gm_pose *pose, gm_place *place) {
    gm_cell by = {unit->cells[0].x - pose->cells[0].x, unit->cells[0].y - pose->cells[0].y};
    place->x = unit->position.x + by.x;
    place->y = unit->position.y + by.y;
    if (pose->cell_count != unit->cell_count) return false;
    for (size_t i = 0; i < pose->cell_count; i++)
        if (pose->cells[i].x + by.x != unit->cells[i].x ||
            pose->cells[i].y + by.y != unit->cells[i].y)
            return false;
    return true;
}

/* A stop's label is for a piece that starts on it. It serves one that lands there only if it is
 * what ending there costs. */
static bool may_land(const crowd_job *job, gmi_node node) {
    const gmi_labels *labels = &job->field->saved.labels;
    gmi_labelled at = gmi_labelled_at(labels, node);
    return gmi_body_is_clear(job->search->result.graph, GMI_BITMAP_NO_STOP, node) ||
           (at.tile && gmi_is_seed(labels, &at));
}

static bool explore_from(crowd_job *job, int32_t from) {
    const gmi_labels *labels = &job->field->saved.labels;
    if (!gmi_list_successors(&job->successors, &job->search->space.cache,
                             job->states.nodes.items[from], false))
        return false;
    for (size_t i = 0; i < job->successors.list.count; i++) {
        const gmi_successor *next = &job->successors.list.items[i];
        double label = gmi_labels_at_end(labels, next->node);
        if (!may_land(job, next->node)) continue;
        crowd_move move = {
            from,
            -1,
            {gmi_path_move(&job->search->result.graph->net, next->move, next->units, next->is_root),
             next->node, 0}};
        move.way.move.to = (gm_place){next->node.x, next->node.y, next->node.plane};
        if (label < INFINITY)
            move.way.cost = gmi_scale_cost(&labels->net->scale, label);
        else if (!overlaps_unit(job, next->node))
            continue;
        else if ((move.to = gmi_node_set_add(job->allocator, &job->states, next->node)) < 0)
            return false;
        if (!GMI_PUSH(job->allocator, job->moves, move)) return false;
    }
    return true;
}

/* Bellman-Ford. The moves were found outward from the unit, so the last go first. */
static bool relax_ways(crowd_job *job) {
    size_t count = job->states.nodes.count;
    if (!GMI_RESERVE(job->allocator, job->ways, count)) return false;
    for (size_t i = 0; i < count; i++) job->ways.items[i].cost = INFINITY;
    for (bool fell = true; fell;) {
        fell = false;
        for (size_t i = job->moves.count; i--;) {
            crowd_move move = job->moves.items[i];
            if (move.to >= 0) move.way.cost = job->ways.items[move.to].cost;
            move.way.cost = gmi_tidy_cost(move.way.cost + move.way.move.cost);
            if (move.way.cost >= job->ways.items[move.from].cost) continue;
            job->ways.items[move.from] = move.way;
            fell = true;
        }
    }
    return true;
}

static bool keep_ways(crowd_job *job, double max_cost) {
    gm_field *field = job->field;
    for (size_t i = 0; i < job->states.nodes.count; i++) {
        gmi_node node = job->states.nodes.items[i];
        gmi_way_out way = job->ways.items[i];
        if (way.cost == INFINITY || (max_cost >= 0 && way.cost > max_cost)) continue;
        int32_t number = gmi_node_set_add(&field->allocator, &field->crowded, node);
        if (number < 0 || ((size_t)number == field->ways_out.count &&
                           !GMI_PUSH(&field->allocator, field->ways_out, way)))
            return false;
        field->bounds = gmi_box_with(field->bounds, (gm_rect){node.x, node.y, 1, 1});
    }
    return true;
}

static gm_status find_way_out(crowd_job *job, const gm_query *query) {
    const gmi_scene *scene = gmi_search_scene(job->search);
    gm_place starts[GM_MAX_POSES];
    int32_t layers[GM_MAX_POSES];
    gm_query own = *query;
    own.starts = starts;
    own.start_layers = layers;
    own.unit = job->unit->id;
    for (int32_t pose = 0; pose < scene->poses; pose++) {
        gm_place *place = &starts[own.start_count];
        place->pose = pose;
        layers[own.start_count] = job->unit->layer;
        own.start_count +=
            is_units_pose(job->unit, gm_piece_pose(scene->piece, (size_t)pose), place) &&
            gmi_map_has(scene->map, place->x, place->y);
    }
    gm_status status = own.start_count ? gmi_look_from_starts(job->search, &own) : GM_START_BLOCKED;
    if (status != GM_OK) return status == GM_START_BLOCKED ? GM_OK : status;

    gmi_node_set_empty(&job->states);
    job->moves.count = 0;
    for (size_t i = 0; i < own.start_count; i++) {
        gmi_node node = {starts[i].x, starts[i].y, starts[i].pose,
                         gmi_layer_of(layers[i], job->field->start_values)};
        if (gmi_labelled_at(job->search->result.labels, node).label == 0 &&
            gmi_labels_at_end(&job->field->saved.labels, node) == INFINITY &&
            gmi_node_set_add(job->allocator, &job->states, node) < 0)
            return GM_NO_MEMORY;
    }
    for (size_t i = 0; i < job->states.nodes.count; i++)
        if (!explore_from(job, (int32_t)i)) return GM_NO_MEMORY;
    return relax_ways(job) && keep_ways(job, query->max_cost) ? GM_OK : GM_NO_MEMORY;
}

gm_status gmi_find_ways_out(gmi_search *search, const gm_query *query, gm_field *field,
                            size_t *next, gmi_budget *budget) {
    enum { WORK_FOR_A_UNIT = 16 };
    if (!query->units || query->unit != GM_NO_UNIT || query->friends == GM_PASS ||
        !field->saved.net.reverse)
        return GM_OK;
    const gm_allocator *allocator = gmi_search_scene(search)->allocator;
    crowd_job job = {.allocator = allocator, .search = search, .field = field};
    gm_status status = GM_OK;
    while (status == GM_OK && *next < query->units->all.count &&
           (status = gmi_budget_spend(budget, WORK_FOR_A_UNIT)) == GM_OK) {
        job.unit = &query->units->all.items[(*next)++];
        if (job.unit->team == query->team) status = find_way_out(&job, query);
    }
    gmi_node_set_release(allocator, &job.states);
    gmi_successors_release(&job.successors, allocator);
    gmi_release(allocator, job.moves.items);
    gmi_release(allocator, job.ways.items);
    return status;
}
