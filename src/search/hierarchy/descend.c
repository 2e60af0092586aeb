/* descend.c: splits the hops of a meeting until only direct ways are left. */
#include "search/hierarchy/climb.h"

typedef struct descender {
    gmi_descent *descent;
    const gm_allocator *allocator;
    const gmi_hierarchy *index;
    bool wants_route;
} descender;

/* The hops are a stack, with the next one on top. */
static bool push_hop(const descender *job, uint32_t to, uint32_t weight, bool crosses_core) {
    return !weight ||
           GMI_PUSH(job->allocator, job->descent->hops, (gmi_hop){to, weight, crosses_core});
}

/* The road between two corners, which belongs to the lower. */
static uint32_t road_between(const gmi_hierarchy *index, uint32_t a, uint32_t b) {
    uint32_t at = index->first_road[a < b ? a : b];
    while (index->roads[at].to != (a < b ? b : a)) at++;
    return at;
}

static bool split_crossing(const descender *job, uint32_t from, gmi_hop hop) {
    const gmi_hierarchy *index = job->index;
    bool climbs_first = from < hop.to;
    const uint32_t *row = gmi_core_row(index, climbs_first ? hop.to : from);
    const gmi_up_road *road = index->roads + index->first_road[climbs_first ? from : hop.to];
    while (road->weight + row[road->to - (index->count - index->core)] != hop.weight) road++;
    uint32_t first = climbs_first ? road->weight : hop.weight - road->weight;
    return push_hop(job, hop.to, hop.weight - first, climbs_first) &&
           push_hop(job, road->to, first, !climbs_first);
}

static bool go_directly(const descender *job, gm_cell from, gm_cell to, gmi_approach approach) {
    gmi_descent *descent = job->descent;
    descent->diagonals += (uint64_t)gmi_min(abs(to.x - from.x), abs(to.y - from.y));
    return !job->wants_route ||
           GMI_PUSH(job->allocator, descent->route, (gmi_waypoint){to, approach});
}

static bool follow_hops(const descender *job, uint32_t from) {
    const gmi_hierarchy *index = job->index;
    gmi_descent *descent = job->descent;
    /* A hop lighter than this can be made of steps in only one way. */
    uint64_t plain = job->wants_route ? 0 : (uint64_t)index->straight * index->diagonal;
    while (descent->hops.count) {
        gmi_hop hop = descent->hops.items[--descent->hops.count];
        if (hop.weight < plain) {
            descent->diagonals += (uint64_t)hop.weight * index->inverse % index->straight;
            from = hop.to;
            continue;
        }
        if (hop.crosses_core) {
            if (!split_crossing(job, from, hop)) return false;
            continue;
        }
        uint32_t middle = index->middles[road_between(index, from, hop.to)];
        if (middle >= GMI_FROM_HERE) {
            bool is_onward = (middle == GMI_FROM_HERE) == (from < hop.to);
            if (!go_directly(job, index->cells[from], index->cells[hop.to],
                             is_onward ? GMI_DIRECTLY : GMI_IN_REVERSE))
                return false;
            from = hop.to;
            continue;
        }
        uint32_t first = index->roads[road_between(index, middle, from)].weight;
        if (!push_hop(job, hop.to, hop.weight - first, false) ||
            !push_hop(job, middle, first, false))
            return false;
    }
    return true;
}

/* Pushes the roads of a climb, from a summit down. Sets *corner to the lowest. */
static bool push_climb(const descender *job, const gmi_climb *climb, bool is_upward,
                       uint32_t *corner) {
    for (uint32_t below; (below = (uint32_t)climb->labels[*corner]) < GMI_FROM_END;
         *corner = below) {
        uint32_t weight = (uint32_t)((climb->labels[*corner] >> 32) - (climb->labels[below] >> 32));
        if (!push_hop(job, is_upward ? *corner : below, weight, false)) return false;
    }
    return true;
}

static gm_cell end_below(const gmi_climb *climb, uint32_t corner) {
    return climb->ends.items[(uint32_t)climb->labels[corner] - GMI_FROM_END];
}

bool gmi_descend(gmi_descent *descent, const gm_allocator *allocator, const gmi_hierarchy *index,
                 const gmi_climb *climbs, gmi_meeting meeting, bool wants_route) {
    descender job = {descent, allocator, index, wants_route};
    uint32_t first = meeting.summits[0];
    uint32_t last = meeting.summits[1];
    uint32_t crossing = meeting.weight - (uint32_t)(climbs[0].labels[first] >> 32) -
                        (uint32_t)(climbs[1].labels[last] >> 32);
    descent->hops.count = descent->route.count = descent->diagonals = 0;
    if (!push_climb(&job, &climbs[1], false, &last)) return false;
    for (size_t low = 0, high = descent->hops.count; low + 1 < high; low++) {
        gmi_hop hop = descent->hops.items[low];
        descent->hops.items[low] = descent->hops.items[--high];
        descent->hops.items[high] = hop;
    }
    if (!push_hop(&job, meeting.summits[1], crossing, true) ||
        !push_climb(&job, &climbs[0], true, &first))
        return false;
    gm_cell start = end_below(&climbs[0], first);
    return go_directly(&job, start, start, GMI_DIRECTLY) &&
           go_directly(&job, start, index->cells[first], GMI_DIRECTLY) &&
           follow_hops(&job, first) &&
           go_directly(&job, index->cells[last], end_below(&climbs[1], last), GMI_DIRECTLY);
}
