/* contract.c: orders the nodes, and adds the shortcuts.
 *
 * A shortcut is spared if a *witness* is found: another way that is no dearer. The search for one
 * gives up early, which may add a needless shortcut but never loses a way. */
#include "search/hierarchy/contract.h"

/* How many nodes a witness search may expand: to judge a priority, and to take a node out. */
enum { PATIENCE_TO_JUDGE = 8, PATIENCE_TO_TAKE = 100 };

bool gmi_contraction_init(gmi_contraction *job, const gm_allocator *allocator, uint32_t count) {
    *job = (gmi_contraction){.allocator = allocator, .count = count};
    job->nodes = gmi_allocate_zeroed(allocator, count, sizeof *job->nodes);
    job->marks = gmi_allocate(allocator, count, sizeof *job->marks);
    if (!job->nodes || !job->marks) return false;
    for (uint32_t i = 0; i < count; i++) job->marks[i] = (gmi_witness_mark){UINT32_MAX, 0};
    return GMI_RESERVE(allocator, job->roads, 1) && GMI_RESERVE(allocator, job->order, count) &&
           GMI_RESERVE(allocator, job->touched, count);
}

void gmi_contraction_release(gmi_contraction *job) {
    gmi_release(job->allocator, job->nodes);
    gmi_release(job->allocator, job->marks);
    gmi_release(job->allocator, job->roads.items);
    gmi_release(job->allocator, job->order.items);
    gmi_release(job->allocator, job->frontier.items);
    gmi_release(job->allocator, job->touched.items);
    gmi_release(job->allocator, job->shortcuts.items);
}

/* The place of a road in a node's list; the end of the list if there is none. */
static uint32_t find_road(gmi_contraction *job, const gmi_junction *node, uint32_t to) {
    const gmi_road *roads = job->roads.items + node->first;
    uint32_t at = 0;
    while (at < node->count && roads[at].to != to) at++;
    job->work += at;
    return at;
}

static bool add_road(gmi_contraction *job, uint32_t from, gmi_road road) {
    gmi_junction *node = &job->nodes[from];
    uint32_t at = find_road(job, node, road.to);
    if (at < node->count && job->roads.items[node->first + at].weight <= road.weight) return true;
    if (at == node->capacity) {
        uint32_t capacity = 2 * at + 4;
        if (!GMI_RESERVE(job->allocator, job->roads, job->roads.count + capacity)) return false;
        memcpy(job->roads.items + job->roads.count, job->roads.items + node->first,
               at * sizeof road);
        node->first = job->roads.count;
        node->capacity = capacity;
        job->roads.count += capacity;
    }
    job->roads.items[node->first + at] = road;
    job->road_ends += at == node->count;
    node->count += at == node->count;
    return true;
}

bool gmi_contraction_join(gmi_contraction *job, uint32_t from, gmi_road road) {
    gmi_road back = road;
    back.to = from;
    if (road.middle == GMI_FROM_HERE) back.middle = GMI_FROM_THERE;
    job->is_too_far |= road.weight >= GMI_TOO_FAR;
    return add_road(job, from, road) && add_road(job, road.to, back);
}

/* Dijkstra's search from `from`, until it has found `sought` witnesses or must give up. The node
 * that is being taken out has a distance of 0, so it is never entered. */
static bool seek_witnesses(gmi_contraction *job, uint32_t from, uint32_t sought, uint32_t bound,
                           int patience) {
    gmi_witness_mark *marks = job->marks;
    gmi_heap *frontier = &job->frontier;
    job->touched.items[0] = from;
    job->touched.count = 1;
    marks[from].distance = frontier->count = 0;
    for (uint32_t at = from;;) {
        const gmi_junction *node = &job->nodes[at];
        const gmi_road *road = job->roads.items + node->first;
        uint32_t so_far = marks[at].distance;
        if (!GMI_RESERVE(job->allocator, *frontier, frontier->count + node->count)) return false;
        job->work += node->count + 8;
        for (const gmi_road *end = road + node->count; road < end; road++) {
            gmi_witness_mark *mark = &marks[road->to];
            uint32_t distance = so_far + road->weight;
            if ((distance >= mark->distance) | (distance > bound)) continue;
            job->touched.items[job->touched.count] = road->to;
            job->touched.count += mark->distance == UINT32_MAX;
            sought -= (distance <= mark->needed) & (mark->distance > mark->needed);
            mark->distance = distance;
            gmi_heap_push(frontier, (uint64_t)distance << 32 | road->to);
        }
        if (!sought || !patience--) return true;
        do {
            if (!frontier->count) return true;
            at = (uint32_t)frontier->items[0];
            so_far = (uint32_t)(frontier->items[0] >> 32);
            gmi_heap_pop(frontier);
        } while (so_far != marks[at].distance);
    }
}

static void sort_roads(gmi_road *roads, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        gmi_road road = roads[i];
        uint32_t hole = i;
        for (; hole && roads[hole - 1].weight > road.weight; hole--) roads[hole] = roads[hole - 1];
        roads[hole] = road;
    }
}

static void remove_road(gmi_contraction *job, uint32_t from, uint32_t to) {
    gmi_junction *node = &job->nodes[from];
    gmi_road *roads = job->roads.items + node->first;
    uint32_t at = find_road(job, node, to);
    memmove(roads + at, roads + at + 1, (--node->count - at) * sizeof *roads);
}

/* Drops the shortcuts that were listed for a road which was then removed. */
static void drop_loose_shortcuts(gmi_contraction *job, const gmi_junction *node) {
    const gmi_road *roads = job->roads.items + node->first;
    size_t kept = 0;
    for (uint32_t i = 0; i < node->count; i++) job->marks[roads[i].to].needed = 1;
    for (size_t i = 0; i < job->shortcuts.count; i++) {
        job->shortcuts.items[kept] = job->shortcuts.items[i];
        kept += job->marks[job->shortcuts.items[i].to].needed;
    }
    for (uint32_t i = 0; i < node->count; i++) job->marks[roads[i].to].needed = 0;
    job->shortcuts.count = kept;
}

/* Lists the shortcuts that taking out a node calls for. On the way it removes each of the node's
 * roads that a lighter one and a witness can replace. */
static bool list_shortcuts(gmi_contraction *job, uint32_t index, int patience) {
    gmi_junction *node = &job->nodes[index];
    gmi_road *roads = job->roads.items + node->first;
    gmi_witness_mark *marks = job->marks;
    sort_roads(roads, node->count);
    job->shortcuts.count = marks[index].distance = 0;
    for (uint32_t i = 0; i + 1 < node->count; i++) {
        uint32_t count = node->count;
        for (uint32_t j = i + 1; j < count; j++)
            marks[roads[j].to].needed = roads[i].weight + roads[j].weight;
        if (!seek_witnesses(job, roads[i].to, count - i - 1,
                            roads[i].weight + roads[count - 1].weight, patience) ||
            !GMI_RESERVE(job->allocator, job->shortcuts, job->shortcuts.count + count))
            return false;
        node->count = i + 1;
        for (uint32_t j = i + 1; j < count; j++) {
            gmi_road road = roads[j];
            gmi_witness_mark *mark = &marks[road.to];
            job->shortcuts.items[job->shortcuts.count] =
                (gmi_road){road.to, mark->needed, roads[i].to};
            job->shortcuts.count += mark->distance > mark->needed;
            mark->needed = 0;
            if (mark->distance <= road.weight - roads[i].weight) {
                remove_road(job, road.to, index);
                job->road_ends -= 2;
            } else {
                roads[node->count++] = road;
            }
        }
        for (size_t k = 0; k < job->touched.count; k++)
            marks[job->touched.items[k]].distance = UINT32_MAX;
    }
    marks[index].distance = UINT32_MAX;
    drop_loose_shortcuts(job, node);
    return true;
}

/* Few shortcuts for the roads removed come first, and a low level spreads the work evenly. */
static uint64_t order_key(const gmi_contraction *job, uint32_t index, size_t shortcuts) {
    enum { LEVEL_WEIGHT = 100, SHORTCUT_WEIGHT = 400 };
    const gmi_junction *node = &job->nodes[index];
    uint64_t priority = (uint64_t)LEVEL_WEIGHT * node->level +
                        (uint64_t)SHORTCUT_WEIGHT * shortcuts / (node->count + !node->count);
    return (priority < UINT32_MAX ? priority : UINT32_MAX) << 32 | index;
}

static bool take_out(gmi_contraction *job, uint32_t index) {
    gmi_junction *node = &job->nodes[index];
    node->rank = job->ranked++;
    for (uint32_t i = 0; i < node->count; i++) {
        gmi_junction *other = &job->nodes[job->roads.items[node->first + i].to];
        remove_road(job, job->roads.items[node->first + i].to, index);
        if (other->level <= node->level) other->level = node->level + 1;
    }
    for (size_t i = 0; i < job->shortcuts.count; i++) {
        gmi_road road = job->shortcuts.items[i];
        uint32_t from = road.middle;
        road.middle = index;
        if (!gmi_contraction_join(job, from, road)) return false;
    }
    return true;
}

/* Priorities go stale as neighbours are taken out, so each is worked out again when it comes up. */
bool gmi_contraction_step(gmi_contraction *job) {
    bool is_new = job->queued < job->count;
    uint32_t index = is_new ? job->queued++ : (uint32_t)job->order.items[0];
    if (!is_new) gmi_heap_pop(&job->order);
    if (!list_shortcuts(job, index, PATIENCE_TO_JUDGE)) return false;
    uint64_t key = order_key(job, index, job->shortcuts.count);
    if (is_new || (job->order.count && key > job->order.items[0])) {
        gmi_heap_push(&job->order, key);
        return true;
    }
    return (!job->shortcuts.count || list_shortcuts(job, index, PATIENCE_TO_TAKE)) &&
           take_out(job, index);
}
