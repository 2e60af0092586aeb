/* query.c: validates, copies and compares queries. */
#include "api/query.h"

#include <math.h>

enum { QUERY_LISTS = 5, MOST_IN_A_LIST = 1 << 30 };

/* Starts and goals, then blockers, allies and stops. */
typedef struct query_list {
    const char *name;
    const void *items;
    size_t count, size;
} query_list;

static void list_query(const gm_query *query, query_list lists[QUERY_LISTS]) {
    lists[0] = (query_list){"the start", query->starts, query->start_count, sizeof(gm_place)};
    lists[1] = (query_list){"the goal", query->goals, query->goal_count, sizeof(gm_place)};
    lists[2] = (query_list){"the blocker", query->blockers, query->blocker_count, sizeof(gm_cell)};
    lists[3] = (query_list){"the ally", query->allies, query->ally_count, sizeof(gm_cell)};
    lists[4] = (query_list){"the stop", query->stops, query->stop_count, sizeof(gm_cell)};
}

static gm_status check_list(const gmi_scene *scene, const query_list *list, gm_error *error) {
    if (list->count && !list->items)
        return GMI_FAIL(error, GM_BAD_INPUT, "%s list has a count, but is NULL", list->name);
    if (list->count > MOST_IN_A_LIST)
        return GMI_FAIL(error, GM_TOO_LARGE, "%s list is over the limit of %d", list->name,
                        MOST_IN_A_LIST);
    for (size_t i = 0; i < list->count; i++) {
        gm_place place = {0};
        if (list->size == sizeof place)
            place = ((const gm_place *)list->items)[i];
        else
            memcpy(&place, (const gm_cell *)list->items + i, sizeof(gm_cell));
        gm_status status = gmi_map_check_cell(scene->map, place.x, place.y, list->name, error);
        if (status != GM_OK) return status;
        if (place.pose < GM_ANY_POSE || place.pose >= scene->poses)
            return GMI_FAIL(error, GM_BAD_INPUT, "%s %d,%d has pose %d, but the piece has only %d",
                            list->name, place.x, place.y, place.pose, scene->poses);
    }
    return GM_OK;
}

gm_status gmi_query_read(const gmi_scene *scene, const gm_query *given, gmi_ends ends,
                         gm_query *query, gm_error *error) {
    *query = gm_query_defaults();
    gm_status status = gmi_read_sized(query, sizeof *query, given, "gm_query", error);
    if (status != GM_OK) return status;
    if (ends == GMI_ONE_END && !query->start_count == !query->goal_count)
        return GMI_FAIL(error, GM_BAD_INPUT, "a field needs starts or goals, but not both");
    if (ends == GMI_BOTH_ENDS && (!query->start_count || !query->goal_count))
        return GMI_FAIL(error, GM_BAD_INPUT, "the query has no %s",
                        query->start_count ? "goal" : "start");
    if (isnan(query->max_cost)) return GMI_FAIL(error, GM_BAD_INPUT, "max_cost is NaN");
    if (query->within < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "within is %d: it must be 0 or more", query->within);
    query->max_cost += 0.0; /* -0 is 0 */
    query_list lists[QUERY_LISTS];
    list_query(query, lists);
    for (int i = 0; i < QUERY_LISTS && status == GM_OK; i++)
        status = check_list(scene, &lists[i], error);
    return status;
}

bool gmi_query_keep(const gm_allocator *allocator, gmi_kept_query *kept, const gm_query *query) {
    query_list lists[QUERY_LISTS];
    list_query(query, lists);
    size_t bytes = 0;
    for (int i = 0; i < QUERY_LISTS; i++) bytes += lists[i].count * lists[i].size;
    if (!GMI_RESERVE(allocator, kept->numbers, bytes / sizeof(int32_t))) return false;
    char *next = (char *)kept->numbers.items;
    for (query_list *list = lists; list < lists + QUERY_LISTS; list++) {
        if (list->count) list->items = memcpy(next, list->items, list->count * list->size);
        next += list->count * list->size;
    }
    kept->query = *query;
    kept->query.starts = lists[0].items;
    kept->query.goals = lists[1].items;
    kept->query.blockers = lists[2].items;
    kept->query.allies = lists[3].items;
    kept->query.stops = lists[4].items;
    return true;
}

bool gmi_queries_equal(const gm_query *a, const gm_query *b) {
    query_list ours[QUERY_LISTS];
    query_list theirs[QUERY_LISTS];
    list_query(a, ours);
    list_query(b, theirs);
    for (int i = 0; i < QUERY_LISTS; i++)
        if (ours[i].count != theirs[i].count ||
            (ours[i].count &&
             memcmp(ours[i].items, theirs[i].items, ours[i].count * ours[i].size) != 0))
            return false;
    return a->max_cost == b->max_cost && a->within == b->within && a->nearest == b->nearest;
}
