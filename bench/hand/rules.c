#include "rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGS = 10, KEY_COUNT = 6, BUCKETS = 8, OUTSIDE = 0 };

/* Rows are a power of two apart, so that A* gets a cell's coordinates by shifting. */
struct rule_hand {
    rule_piece piece;
    int shift, ways[4];
    size_t size;
    uint8_t *cells;
    uint32_t *queue;
    void *marks;
};

static int index_of(const rule_hand *h, gm_cell cell) {
    return ((cell.y + 1) << h->shift) + cell.x + 1;
}

rule_hand *rule_hand_new(const grid *g, rule_piece piece) {
    rule_hand *h = zeroed(1, sizeof *h);
    while (1 << h->shift < g->width + 2) h->shift++;
    int row = 1 << h->shift;
    *h = (rule_hand){
        piece, h->shift, {1, row, -1, -row}, .size = (size_t)row * (size_t)(g->height + 2)};
    h->cells = zeroed(h->size, 1);
    h->queue = zeroed(h->size << KEY_COUNT, sizeof *h->queue);
    h->marks = zeroed(h->size, sizeof(uint64_t));
    for (int y = 0; y < g->height; y++)
        memcpy(h->cells + index_of(h, (gm_cell){0, y}), grid_at(g, 0, y), (size_t)g->width);
    return h;
}

void rule_hand_free(rule_hand *h) {
    free(h->cells);
    free(h->queue);
    free(h->marks);
    free(h);
}

/* Breadth first. An entry is a cell and then KEY_COUNT bits of what the piece carries. */
static inline __attribute__((always_inline)) int spread(rule_hand *h, rule_piece piece, int start,
                                                        int goal) {
    const uint8_t *restrict cells = h->cells;
    uint32_t *restrict queue = h->queue;
    uint64_t *key_sets = h->marks; /* a bit for each that has been here */
    uint8_t *best = h->marks;      /* 1 more than the most digs left here, or just 1 */
    const int ways[4] = {h->ways[0], h->ways[1], h->ways[2], h->ways[3]};
    uint32_t at_first = piece == DIGGER ? MOST_DIGS + 1 : piece != THIEF;
    memset(h->marks, 0, h->size * (piece == THIEF ? sizeof *key_sets : 1));
    queue[0] = (uint32_t)start << KEY_COUNT | at_first;
    int moves = 0;
    for (size_t next = 0, count = 1, level_end = 1; next < count; next++) {
        if (next == level_end) moves++, level_end = count;
        int cell = (int)(queue[next] >> KEY_COUNT);
        if (cell == goal) return moves;
        for (int way = 0; way < 4; way++) {
            uint32_t carried = queue[next] % (1 << KEY_COUNT);
            int to = cell + ways[way];
            uint8_t kind = cells[to];
            if (piece == DIGGER ? kind == OUTSIDE : kind <= '#') continue;
            if (piece == DIGGER) carried -= kind == '#';
            while ((piece == SLIDER || (piece == SKATER && cells[to] == '~')) &&
                   cells[to + ways[way]] > '#')
                to += ways[way];
            if (piece == THIEF) {
                if (kind >= 'a') carried |= 1U << (kind - 'a');
                if (kind >= 'A' && kind < 'a' && !(carried >> (kind - 'A') & 1)) continue;
                if (key_sets[to] >> carried & 1) continue;
                key_sets[to] |= (uint64_t)1 << carried;
            } else {
                if (best[to] >= carried) continue;
                best[to] = (uint8_t)carried;
            }
            queue[count++] = (uint32_t)to << KEY_COUNT | carried;
        }
    }
    return -1;
}

static int cells_apart(const rule_hand *h, int a, int b) {
    int columns = (1 << h->shift) - 1;
    return abs((a & columns) - (b & columns)) + abs((a >> h->shift) - (b >> h->shift));
}

/* A* with a stack for each of the next few totals. */
static int hike(rule_hand *h, int start, int goal) {
    int32_t *costs = memset(h->marks, 0x7F, h->size * sizeof *costs);
    uint32_t *tops[BUCKETS];
    for (int i = 0; i < BUCKETS; i++) tops[i] = h->queue + (size_t)i * h->size;
    int total = cells_apart(h, start, goal);
    costs[start] = 0;
    *tops[total % BUCKETS]++ = (uint32_t)start;
    for (long waiting = 1; waiting; waiting--) {
        while (tops[total % BUCKETS] == h->queue + (size_t)(total % BUCKETS) * h->size) total++;
        int cell = (int)*--tops[total % BUCKETS];
        if (costs[cell] + cells_apart(h, cell, goal) < total) continue;
        if (cell == goal) return total;
        for (int way = 0; way < 4; way++) {
            int to = cell + h->ways[way], gain = h->cells[to] - h->cells[cell];
            int cost = costs[cell] + (gain > 0 ? 3 : 1);
            if (h->cells[to] == OUTSIDE || gain > 1 || cost >= costs[to]) continue;
            costs[to] = cost;
            *tops[(cost + cells_apart(h, to, goal)) % BUCKETS]++ = (uint32_t)to;
            waiting++;
        }
    }
    return -1;
}

int rule_hand_search(rule_hand *h, gm_cell from, gm_cell to) {
    int start = index_of(h, from), goal = index_of(h, to);
    switch (h->piece) {
    case DIGGER:
        return spread(h, DIGGER, start, goal);
    case THIEF:
        return spread(h, THIEF, start, goal);
    case SKATER:
        return spread(h, SKATER, start, goal);
    case SLIDER:
        return spread(h, SLIDER, start, goal);
    default:
        return hike(h, start, goal);
    }
}
