/* query.c: validates, copies and compares queries. */
#include "api/query.h"

#include "answer/goal_tree.h"
#include "answer/plan.h"

#include <math.h>

enum { MOST_IN_A_LIST = 1 << 30 };

/* A list of a query, as the offsets of its members. It may lack costs, and then has 0 there. */
typedef struct query_list {
    const char *name;
    size_t size;
    size_t items, count, layers, costs;
} query_list;

#define QUERY_LIST(name, type, items, item)                                                        \
    name, sizeof(type), offsetof(gm_query, items), offsetof(gm_query, item##_count),               \
        offsetof(gm_query, item##_layers)

static const query_list query_lists[] = {
    {QUERY_LIST("the start", gm_place, starts, start), offsetof(gm_query, start_costs)},
    {QUERY_LIST("the goal", gm_place, goals, goal), offsetof(gm_query, goal_costs)},
    {QUERY_LIST("the blocker", gm_cell, blockers, blocker), 0},
    {QUERY_LIST("the ally", gm_cell, allies, ally), 0},
    {QUERY_LIST("the stop", gm_cell, stops, stop), 0},
    {QUERY_LIST("the via", gm_place, via, via), 0},
    {QUERY_LIST("the visit", gm_place, visits, visit), 0}};

enum {
    QUERY_LISTS = sizeof query_lists / sizeof query_lists[0],
    QUERY_ARRAYS = 3 * QUERY_LISTS + 1
};

static const void *array_at(const gm_query *query, size_t offset) {
    const void *array = NULL;
    if (offset) memcpy((void *)&array, (const char *)query + offset, sizeof array);
    return array;
}

static size_t count_of(const gm_query *query, const query_list *list) {
    return *(const size_t *)((const char *)query + list->count);
}

static gm_status check_item(const gmi_scene *scene, const gm_query *query, const query_list *list,
                            size_t index, bool may_be_far, gm_error *error) {
    const int32_t *layers = array_at(query, list->layers);
    const double *costs = array_at(query, list->costs);
    const void *items = array_at(query, list->items);
    gm_place place = {0};
    if (list->size == sizeof place)
        place = ((const gm_place *)items)[index];
    else
        memcpy(&place, (const gm_cell *)items + index, sizeof(gm_cell));
    bool is_near_enough = may_be_far && place.x > -GMI_FARTHEST_GOAL &&
                          place.x < GMI_FARTHEST_GOAL && place.y > -GMI_FARTHEST_GOAL &&
                          place.y < GMI_FARTHEST_GOAL;
    if (!gmi_map_has(scene->map, place.x, place.y) && !is_near_enough)
        return gmi_map_check_cell(scene->map, place.x, place.y, list->name, error);
    if (place.pose < GM_ANY_POSE || place.pose >= scene->poses)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "%s " GMI_CELL " has pose %d, but the piece has only %d", list->name,
                        place.x, place.y, place.pose, scene->poses);
    if (costs && !gmi_is_listed_cost(costs[index]))
        return GMI_FAIL(error, costs[index] > 0 ? GM_TOO_LARGE : GM_BAD_INPUT,
                        "the cost of %s " GMI_CELL " must be from 0 to 1e15", list->name, place.x,
                        place.y);
    return layers ? gmi_map_check_layer(scene->map, layers[index], list->name, error) : GM_OK;
}

static gm_status check_lists(const gmi_scene *scene, const gm_query *query, uint32_t needs,
                             gm_error *error) {
    for (const query_list *list = query_lists; list < query_lists + QUERY_LISTS; list++) {
        size_t count = count_of(query, list);
        if (!count) continue;
        if (!array_at(query, list->items))
            return GMI_FAIL(error, GM_BAD_INPUT, "%s list has a count, but is NULL", list->name);
        if (count > MOST_IN_A_LIST)
            return GMI_FAIL(error, GM_TOO_LARGE, "%s list is over the limit of %d", list->name,
                            MOST_IN_A_LIST);
        bool may_be_far = query->lenient && needs & GMI_TAKES_FAR_GOALS &&
                          list->items == offsetof(gm_query, goals);
        for (size_t i = 0; i < count; i++) {
            gm_status status = check_item(scene, query, list, i, may_be_far, error);
            if (status != GM_OK) return status;
        }
    }
    return GM_OK;
}

static gm_status check_ends(const gmi_scene *scene, const gm_query *query, uint32_t needs,
                            gm_error *error) {
    bool has_starts = query->start_count || query->start_grid;
    bool has_goals = query->goal_count || query->goal_grid;
    bool has_waypoints = query->via_count || query->visit_count;
    if (needs & GMI_NEEDS_ONE_END && has_starts == has_goals && (has_starts || !query->lenient))
        return GMI_FAIL(error, GM_BAD_INPUT, "a field needs starts or goals, but not both");
    if (needs & GMI_NEEDS_STARTS && !has_starts)
        return GMI_FAIL(error, GM_BAD_INPUT, "the query has no start");
    if (needs & GMI_NEEDS_GOALS && !has_goals && !has_waypoints && !query->lenient &&
        !gm_piece_goal(scene->piece).count)
        return GMI_FAIL(error, GM_BAD_INPUT, "the query has no goal");
    if (has_waypoints && !(needs & GMI_TAKES_WAYPOINTS))
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "a count, a field, a list of plans and traps take no places on the way");
    if (query->visit_count > GM_MAX_VISITS)
        return GMI_FAIL(error, GM_TOO_LARGE, "%zu places to visit are over the limit of %d",
                        query->visit_count, GM_MAX_VISITS);
    return GM_OK;
}

static gm_status check_settings(const gm_query *query, gm_error *error) {
    if (isnan(query->max_cost)) return GMI_FAIL(error, GM_BAD_INPUT, "max_cost is NaN");
    if (query->within < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "within is %d: it must be 0 or more", query->within);
    if (isnan(query->advance)) return GMI_FAIL(error, GM_BAD_INPUT, "advance is not a number");
    if (!(query->tolerance >= 0 && query->angle_tolerance >= 0))
        return GMI_FAIL(error, GM_BAD_INPUT, "a tolerance must be 0 or more");
    if ((uint32_t)query->metric > GM_HEX)
        return GMI_FAIL(error, GM_BAD_INPUT, "there is no such metric");
    if ((uint32_t)query->ties > GM_TIES_LINE)
        return GMI_FAIL(error, GM_BAD_INPUT, "there is no such rule for ties");
    return GM_OK;
}

static gm_status check_units(const gm_map *map, const gm_query *query, gm_error *error) {
    const gm_units *units = query->units;
    if (units->width != map->width || units->height != map->height || units->layers != map->layers)
        return GMI_FAIL(error, GM_BAD_INPUT, "the units are for a map of another size");
    if (query->unit != GM_NO_UNIT && !gmi_units_find(units, query->unit))
        return GMI_FAIL(error, GM_BAD_INPUT, "there is no unit %d", query->unit);
    if ((uint32_t)query->friends > GM_STOP || (uint32_t)query->enemies > GM_STOP)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "friends and enemies must each block, let pass or stop");
    return GM_OK;
}

gm_status gmi_query_read(const gmi_scene *scene, const gm_query *given, uint32_t needs,
                         gm_query *query, gm_error *error) {
    gm_status status = GM_OK;
    if (given && given->size == sizeof *query) {
        *query = *given;
    } else {
        *query = gm_query_defaults();
        status = gmi_read_sized(query, sizeof *query, given, "gm_query", error);
        query->size = sizeof *query;
    }
    query->max_cost += 0.0; /* -0 is 0 */
    if (status == GM_OK) status = check_ends(scene, query, needs, error);
    if (status == GM_OK) status = check_settings(query, error);
    if (status == GM_OK && query->units) status = check_units(scene->map, query, error);
    if (status == GM_OK && query->counters)
        status = gmi_check_counters(scene->piece, query->counters, error);
    return status == GM_OK ? check_lists(scene, query, needs, error) : status;
}

/* Where one of all the arrays that are copied lies in a query, and how many bytes it has. */
static size_t locate_array(const gmi_scene *scene, const gm_query *query, size_t index,
                           size_t *offset) {
    if (index == QUERY_ARRAYS - 1) {
        *offset = offsetof(gm_query, counters);
        return query->counters ? gm_piece_counter_count(scene->piece) * sizeof(int32_t) : 0;
    }
    const query_list *list = &query_lists[index / 3];
    const size_t offsets[] = {list->items, list->layers, list->costs};
    const size_t sizes[] = {list->size, sizeof(int32_t), sizeof(double)};
    *offset = offsets[index % 3];
    return array_at(query, *offset) ? count_of(query, list) * sizes[index % 3] : 0;
}

bool gmi_query_keep(const gmi_scene *scene, gmi_kept_query *kept, const gm_query *query) {
    size_t offset = 0;
    size_t words = 0;
    for (size_t i = 0; i < QUERY_ARRAYS; i++)
        words += (locate_array(scene, query, i, &offset) + 7) / 8;
    if (!GMI_RESERVE(scene->allocator, kept->words, words + 1)) return false;
    kept->query = *query;
    kept->units_history = query->units ? query->units->history : 0;
    uint64_t *next = kept->words.items;
    for (size_t i = 0; i < QUERY_ARRAYS; i++) {
        size_t bytes = locate_array(scene, query, i, &offset);
        const void *copy = bytes ? memcpy(next, array_at(query, offset), bytes) : NULL;
        if (offset) memcpy((char *)&kept->query + offset, (const void *)&copy, sizeof copy);
        next += (bytes + 7) / 8;
    }
    return true;
}

bool gmi_query_is_kept(const gmi_scene *scene, const gmi_kept_query *kept, const gm_query *query) {
    const gm_query *a = &kept->query;
    const gm_query *b = query;
    for (size_t i = 0, offset = 0; i < QUERY_ARRAYS; i++) {
        size_t bytes = locate_array(scene, a, i, &offset);
        if (bytes != locate_array(scene, b, i, &offset) ||
            (bytes && memcmp(array_at(a, offset), array_at(b, offset), bytes) != 0))
            return false;
    }
    bool same_units =
        a->units == b->units &&
        (!b->units || (kept->units_history == b->units->history && a->unit == b->unit &&
                       a->team == b->team && a->friends == b->friends && a->enemies == b->enemies));
    return same_units && a->max_cost == b->max_cost && a->within == b->within &&
           a->nearest == b->nearest && a->start_grid == b->start_grid &&
           a->goal_grid == b->goal_grid && a->advance == b->advance &&
           a->tolerance == b->tolerance && a->angle_tolerance == b->angle_tolerance &&
           a->metric == b->metric && a->ties == b->ties && a->sight == b->sight &&
           a->keep_heading == b->keep_heading && a->lenient == b->lenient;
}
