/* run.c: the loop of the search of lattices. */
#include "search/lattice/lattice.h"

enum { VISITS_IN_A_UNIT_OF_WORK = 4, PLANE_BITS = 8, SPANS_AT_ONCE = 32 };

_Static_assert(GM_MAX_POSES <= 1 << PLANE_BITS, "a word in the heap has room for a plane");

typedef struct plane_state {
    int32_t rows, key;
} plane_state;

static void *lattice_sheet(const gmi_lattice *lattice, const gmi_tile *tile, int32_t sheet) {
    return (char *)tile->labels + (size_t)sheet * GMI_SHEET * gmi_lane_bytes(lattice->labels->lane);
}

static plane_state *states_of(const gmi_lattice *lattice, const gmi_tile *tile) {
    return lattice_sheet(lattice, tile, lattice->labels->net->planes + 1);
}

/* The pace is asked only where the guide has nothing of its own to say. */
static void ready_tile(const gmi_lattice *lattice, gmi_tile *tile) {
    gmi_lane lane = lattice->labels->lane;
    size_t first = gmi_lane_at(0, 0, lattice->labels->net->planes);
    double nearest = gmi_guide_nearest(&lattice->guide);
    double most = gmi_lane_unreached(lane);
    double left[GMI_SHEET];
    gmi_guide_read(&lattice->guide, tile, left);
    for (int32_t at = 0; at < GMI_SHEET; at++) {
        double bound = left[at] < nearest ? 0
                                          : gmi_heuristic_at(&lattice->heuristic, &lattice->pace,
                                                             tile->x * GMI_SIDE + at % GMI_SIDE,
                                                             tile->y * GMI_SIDE + at / GMI_SIDE, 0);
        if (bound < left[at]) bound = left[at];
        gmi_set_label(tile, lane, first + (size_t)at, bound < most ? bound : most);
    }
    for (int32_t plane = 0; plane < lattice->labels->net->planes; plane++)
        states_of(lattice, tile)[plane] = (plane_state){0, INT32_MAX};
}

GMI_INLINE bool wake_plane(gmi_lattice *lattice, const gmi_tile *tile, int32_t plane, uint32_t rows,
                           int32_t key) {
    plane_state *state = &states_of(lattice, tile)[plane];
    state->rows |= (int32_t)rows;
    if (key >= state->key) return true;
    if (!GMI_RESERVE(lattice->labels->grid->allocator, lattice->waiting,
                     lattice->waiting.count + 1))
        return false;
    state->key = key;
    gmi_heap_push(&lattice->waiting,
                  (uint64_t)key << 32 | (uint64_t)tile->order << PLANE_BITS | (uint64_t)plane);
    return true;
}

bool gmi_lattice_seed(gmi_lattice *lattice) {
    gmi_labels *labels = lattice->labels;
    for (size_t i = 0; i < labels->touched.count; i++)
        ready_tile(lattice, labels->touched.items[i]);
    for (const gmi_mark *mark = labels->marks.items;
         mark < labels->marks.items + labels->marks.count; mark++) {
        gmi_tile *tile = gmi_labels_touch(labels, mark->corner.x, mark->corner.y, 0);
        for (int row = 0; mark->goal == GMI_SEED && row < GMI_SIDE; row++) {
            for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
                gmi_node node = {gmi_lowest_bit(bits), row, mark->pose, 0};
                double units = gmi_mark_extra(labels, mark, node.x, row);
                if (units < gmi_tile_label(tile, labels->lane, node))
                    gmi_set_label(tile, labels->lane, gmi_node_lane(node), units);
                if (!wake_plane(lattice, tile, mark->pose, 1U << row,
                                gmi_span_key(labels->lane, units)))
                    return false;
            }
        }
    }
    return true;
}

static void read_goal_plane(gmi_lattice *lattice, const gmi_tile *tile, int32_t plane) {
    const gmi_labels *labels = lattice->labels;
    for (const gmi_mark *mark = gmi_labels_mark(labels, tile->first_mark); mark;
         mark = gmi_labels_mark(labels, mark->next)) {
        for (int row = 0; mark->goal != GMI_SEED && mark->pose == plane && row < GMI_SIDE; row++) {
            for (uint32_t bits = mark->rows[row]; bits; bits &= bits - 1) {
                gmi_node node = {mark->corner.x + gmi_lowest_bit(bits), mark->corner.y + row, plane,
                                 0};
                double label = gmi_tile_label(tile, labels->lane, node);
                double units = label + gmi_mark_extra(labels, mark, node.x, node.y);
                if (label <= labels->limit && units <= lattice->limit &&
                    units < lattice->best.units)
                    lattice->best = (gmi_best){units, node, true};
            }
        }
    }
}

static bool span_is_open(const gmi_span *span, const gmi_tile *tile, uint32_t rows) {
    for (; rows; rows &= rows - 1)
        if (tile->masks[span->weight.mask + gmi_lowest_bit(rows)] & span->lanes) return true;
    return false;
}

/* Some rows of a tile that a span is about to lower. */
typedef struct span_landing {
    const gmi_span *span;
    const gmi_tile *tile;
    uint32_t rows;
} span_landing;

/* Leaves no rows if the span leads nowhere. False if there is no memory. */
GMI_INLINE bool find_landing(gmi_lattice *lattice, const gmi_tile *from, span_landing *landing) {
    gmi_labels *labels = lattice->labels;
    gm_cell at = {from->x + landing->span->dx, from->y + landing->span->dy};
    if ((uint32_t)(at.x * GMI_SIDE) >= (uint32_t)labels->net->width ||
        (uint32_t)(at.y * GMI_SIDE) >= (uint32_t)labels->net->height)
        landing->rows = 0;
    if (!landing->rows) return true;
    gmi_tile *next = gmi_cache_tile(labels->lowered, labels->kernels, at.x, at.y);
    landing->tile = next;
    if (!next || next->stamp == labels->stamp) return next != NULL;
    if (!span_is_open(landing->span, next, landing->rows)) {
        landing->rows = 0;
        return true;
    }
    if (!gmi_labels_touch(labels, at.x * GMI_SIDE, at.y * GMI_SIDE, 0)) return false;
    ready_tile(lattice, next);
    return true;
}

GMI_INLINE void prefetch_landing(const gmi_lattice *lattice, const span_landing *landing) {
    const gmi_span *span = landing->span;
    const char *sheet = lattice_sheet(lattice, landing->tile, span->plane);
    size_t bytes = gmi_lane_bytes(lattice->labels->lane);
    /* A row of doubles is two cache lines, and the span may need only one. */
    const char *left = sheet + (span->lanes & UINT8_MAX ? 0 : GMI_SIDE - 1) * bytes;
    const char *right = sheet + (span->lanes > UINT8_MAX ? GMI_SIDE - 1 : 0) * bytes;
    GMI_PREFETCH(landing->tile->masks + span->weight.mask);
    for (uint32_t rows = landing->rows; rows; rows &= rows - 1) {
        size_t row = (size_t)gmi_lowest_bit(rows) * GMI_SIDE * bytes;
        GMI_PREFETCH(left + row);
        GMI_PREFETCH(right + row);
    }
}

static bool visit_plane(gmi_lattice *lattice, const gmi_tile *tile, int32_t plane, uint32_t changed,
                        void *sheet) {
    const gmi_labels *labels = lattice->labels;
    const gmi_network *net = labels->net;
    const gmi_kernel *kernel = labels->kernels->by_lane[labels->lane];
    const gmi_span *spans = lattice->spans.list.items;
    gmi_plane_spans range = lattice->spans.planes.items[plane];
    gmi_span_target into = {tile, NULL, plane, net->short_prices, net->wide_prices};
    changed = kernel->close_spans(spans + range.first, (int32_t)(range.own_end - range.first),
                                  sheet, changed, &into);
    /* The rows are seldom in the CPU's cache, so many are asked for before the first is read. */
    for (const gmi_span *span = spans + range.own_end; span < spans + range.end;) {
        span_landing landings[SPANS_AT_ONCE];
        span_landing *end = landings;
        for (; span < spans + range.end && end < landings + SPANS_AT_ONCE; span++) {
            *end = (span_landing){span, NULL, gmi_span_rows(span, changed)};
            if (!find_landing(lattice, tile, end)) return false;
            if (end->rows) prefetch_landing(lattice, end++);
        }
        for (const span_landing *landing = landings; landing < end; landing++) {
            int32_t key = 0;
            into.tile = landing->tile;
            into.left = lattice_sheet(lattice, landing->tile, net->planes);
            uint32_t rows = kernel->relax_span(landing->span, sheet, landing->rows, &into, &key);
            if (rows && !wake_plane(lattice, landing->tile, landing->span->plane, rows, key))
                return false;
        }
    }
    if (tile->first_mark) read_goal_plane(lattice, tile, plane);
    return true;
}

gm_status gmi_lattice_run(gmi_lattice *lattice, gmi_budget *budget, uint64_t most_visits) {
    _Alignas(GMI_LINE) union {
        double wide[GMI_SHEET + 2 * GMI_SIDE];
        int32_t narrow[GMI_SHEET + 2 * GMI_SIDE];
    } scratch = {{0}};
    gmi_lane lane = lattice->labels->lane;
    void *sheet =
        lane == GMI_LANE_DOUBLE ? (void *)(scratch.wide + GMI_SIDE) : scratch.narrow + GMI_SIDE;
    gmi_heap *waiting = &lattice->waiting;
    while (waiting->count) {
        int32_t key = (int32_t)(waiting->items[0] >> 32);
        int32_t plane = (int32_t)(waiting->items[0] & ((1U << PLANE_BITS) - 1));
        const gmi_tile *tile =
            lattice->labels->touched.items[(uint32_t)waiting->items[0] >> PLANE_BITS];
        plane_state *state = &states_of(lattice, tile)[plane];
        if (state->key != key) {
            gmi_heap_pop(waiting);
            continue;
        }
        double units = gmi_span_key_units(lane, key);
        if (units >= lattice->best.units || units > lattice->limit) break;
        if (lattice->visits >= most_visits) return GM_PAUSED;
        gm_status status =
            gmi_budget_spend(budget, lattice->visits % VISITS_IN_A_UNIT_OF_WORK == 0);
        if (status != GM_OK) return status;
        gmi_heap_pop(waiting);
        lattice->visits++;
        uint32_t changed = (uint32_t)state->rows;
        *state = (plane_state){0, INT32_MAX};
        if (!visit_plane(lattice, tile, plane, changed, sheet)) return GM_NO_MEMORY;
    }
    return GM_OK;
}
