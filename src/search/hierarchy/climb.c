/* climb.c: the two upward searches, and where they meet.
 *
 * Roads lead only up, so taking corners in order of rank settles each in turn, with no queue. */
#include "search/hierarchy/climb.h"

static void release_climb_arrays(const gm_allocator *allocator, gmi_climb *climb) {
    gmi_release(allocator, climb->labels);
    gmi_release(allocator, climb->waiting);
    gmi_release(allocator, climb->reached);
    gmi_release(allocator, climb->accesses);
    *climb = (gmi_climb){.ends = climb->ends};
}

void gmi_climb_release(const gm_allocator *allocator, gmi_climb *climb) {
    release_climb_arrays(allocator, climb);
    gmi_release(allocator, climb->ends.items);
}

bool gmi_climb_reset(const gm_allocator *allocator, gmi_climb *climb, const gmi_hierarchy *index) {
    for (uint32_t i = 0; i < climb->reached_count; i++)
        climb->labels[climb->reached[i]] = GMI_UNCLIMBED;
    climb->reached_count = climb->below_core = 0;
    size_t room = (size_t)index->count + 1;
    if (room <= climb->room) return true;
    release_climb_arrays(allocator, climb);
    climb->labels = gmi_allocate(allocator, room, sizeof *climb->labels);
    climb->waiting = gmi_allocate_zeroed(allocator, room / 64 + room / 4096 + 2, sizeof(uint64_t));
    climb->reached = gmi_allocate(allocator, room, sizeof *climb->reached);
    climb->accesses = gmi_allocate(allocator, room, sizeof *climb->accesses);
    if (!climb->labels || !climb->waiting || !climb->reached || !climb->accesses) return false;
    memset(climb->labels, 255, room * sizeof *climb->labels);
    climb->room = room;
    return true;
}

void gmi_climb_prefetch(const gmi_hierarchy *index, bool has_diagonals, const gm_cell ends[2]) {
    for (int side = 0; side < 2; side++) {
        for (int line = 0; line <= has_diagonals; line++) {
            gmi_spans spans = gmi_spans_at(index, has_diagonals, side, line, ends[side]);
            GMI_PREFETCH(spans.first);
            GMI_PREFETCH(spans.first + (spans.end - spans.first) / 2);
            GMI_PREFETCH(spans.end);
        }
    }
}

typedef struct climber {
    uint64_t *labels, *waiting, *waiting_words;
} climber;

GMI_INLINE void offer_corner(climber job, uint32_t corner, uint32_t weight, uint32_t from) {
    uint64_t label = (uint64_t)weight << 32 | from;
    job.labels[corner] = label < job.labels[corner] ? label : job.labels[corner];
    job.waiting[corner / 64] |= (uint64_t)1 << corner % 64;
    job.waiting_words[corner / 4096] |= (uint64_t)1 << corner / 64 % 64;
}

GMI_INLINE void offer_spans(climber job, const gmi_hierarchy *index, gmi_spans spans, gm_cell end,
                            uint32_t from) {
    for (const uint32_t *span = spans.first; span < spans.end; span++) {
        if (!gmi_span_covers(*span, spans.offset)) continue;
        uint32_t corner = *span >> 8;
        offer_corner(job, corner, gmi_open_weight(index, end, index->cells[corner]), from);
    }
}

/* If coming down some road reaches the corner more cheaply, no cheapest way climbs on from it. */
GMI_INLINE void climb_roads(climber job, const gmi_hierarchy *index, uint32_t corner) {
    const gmi_up_road *first = index->roads + index->first_road[corner];
    const gmi_up_road *end = index->roads + index->first_road[corner + 1];
    uint32_t weight = (uint32_t)(job.labels[corner] >> 32);
    bool is_stalled = false;
    for (const gmi_up_road *road = first; road < end; road++)
        is_stalled |= (job.labels[road->to] >> 32) + road->weight < weight;
    for (const gmi_up_road *road = first; !is_stalled && road < end; road++)
        offer_corner(job, road->to, weight + road->weight, corner);
}

void gmi_climb_from_ends(gmi_climb *climb, const gmi_hierarchy *index, bool has_diagonals,
                         bool are_goals) {
    climber job = {climb->labels, climb->waiting, climb->waiting + index->count / 64 + 1};
    for (uint32_t i = 0; i < climb->ends.count; i++) {
        for (int line = 0; line <= has_diagonals; line++)
            offer_spans(job, index,
                        gmi_spans_at(index, has_diagonals, are_goals, line, climb->ends.items[i]),
                        climb->ends.items[i], GMI_FROM_END + i);
    }
    uint32_t count = 0;
    uint32_t below_core = 0;
    for (uint32_t group = 0; group <= index->count / 4096; group++) {
        for (uint64_t *words = &job.waiting_words[group]; *words; *words &= *words - 1) {
            uint32_t word = 64 * group + (uint32_t)gmi_lowest_bit(*words);
            for (uint64_t *bits = &job.waiting[word]; *bits; *bits &= *bits - 1) {
                uint32_t corner = 64 * word + (uint32_t)gmi_lowest_bit(*bits);
                climb->reached[count++] = corner;
                if (corner >= index->count - index->core) continue;
                below_core++;
                climb_roads(job, index, corner);
            }
        }
    }
    climb->reached_count = count;
    climb->below_core = below_core;
}

typedef struct access_list {
    gmi_access *items;
    uint32_t count;
} access_list;

static access_list list_accesses(const gmi_climb *climb, const gmi_hierarchy *index) {
    access_list list = {climb->accesses, climb->reached_count - climb->below_core};
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t corner = climb->reached[climb->below_core + i];
        list.items[i] = (gmi_access){corner - (index->count - index->core),
                                     (uint32_t)(climb->labels[corner] >> 32)};
    }
    return list;
}

/* Tries one access against each of the other side's. */
GMI_INLINE void cross_core(const gmi_hierarchy *index, gmi_access from, int side,
                           access_list others, gmi_meeting *best) {
    const uint32_t *row = index->table + (size_t)from.at * index->core;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < others.count; i++) {
        gmi_access to = others.items[i];
        uint64_t way = (uint64_t)(row[to.at] + to.weight) << 32 | to.at;
        least = way < least ? way : least;
    }
    if (least >> 32 >= GMI_NO_WAY || (least >> 32) + from.weight >= best->weight) return;
    best->weight = (uint32_t)(least >> 32) + from.weight;
    best->summits[side] = from.at + index->count - index->core;
    best->summits[!side] = (uint32_t)least + index->count - index->core;
}

/* Crossing from every access to every other would read far too much of the table. So this crosses
 * from the nearest one, the *pivot*, and uses its row to rule most of the others out: those of its
 * own side that it reaches as cheaply, and those of the other that are too far from it. */
static void cross_from_pivot(const gmi_hierarchy *index, access_list lists[2], int side,
                             gmi_meeting *best) {
    access_list *own = &lists[side];
    access_list *others = &lists[!side];
    gmi_access pivot = own->items[0];
    for (uint32_t i = 1; i < own->count; i++)
        if (own->items[i].weight < pivot.weight) pivot = own->items[i];
    cross_core(index, pivot, side, *others, best);

    const uint32_t *row = index->table + (size_t)pivot.at * index->core;
    int64_t gain = INT64_MIN / 2; /* no access that is kept beats the pivot's row by more */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->count; i++) {
        gmi_access access = own->items[i];
        int64_t lead = (int64_t)row[access.at] - access.weight;
        gain = lead > gain ? lead : gain;
        own->items[kept] = access;
        kept += lead + pivot.weight > 0;
    }
    own->count = kept;
    kept = 0;
    for (uint32_t i = 0; i < others->count; i++) {
        gmi_access access = others->items[i];
        others->items[kept] = access;
        kept += (int64_t)row[access.at] + access.weight - gain < best->weight;
    }
    others->count = kept;
}

gmi_meeting gmi_climbs_meet(gmi_climb *climbs, const gmi_hierarchy *index) {
    gmi_meeting best = {UINT32_MAX, {0, 0}};
    for (uint32_t i = 0; i < climbs[1].below_core; i++) {
        uint32_t corner = climbs[1].reached[i];
        uint64_t weight = (climbs[0].labels[corner] >> 32) + (climbs[1].labels[corner] >> 32);
        if (weight < best.weight) best = (gmi_meeting){(uint32_t)weight, {corner, corner}};
    }
    access_list lists[2] = {list_accesses(&climbs[0], index), list_accesses(&climbs[1], index)};
    for (int side = 0; side < 2 && lists[0].count && lists[1].count; side++)
        cross_from_pivot(index, lists, side, &best);
    int fewer = lists[1].count < lists[0].count;
    for (uint32_t i = 0; i < lists[fewer].count; i++)
        cross_core(index, lists[fewer].items[i], fewer, lists[!fewer], &best);
    return best;
}
