/* hand.c: one search, which the compiler specialises for each piece and each kind of frontier.
 *
 * A border of walls spares every bounds test. A label is `epoch` plus a cost, and the epoch rises
 * past every label after each search: an old label less the epoch wraps round to a huge cost, so
 * nothing is ever cleared or allocated between queries. */
#include "hand.h"

#include <stdlib.h>
#include <string.h>

#define SPECIALISED static inline __attribute__((always_inline))
#define UNREACHED 0x80000000U

enum { BORDER = 2, RING = 16 };           /* no move raises cost plus estimate by as much as RING */
enum { STRAIGHT = 985, DIAGONAL = 1393 }; /* sqrt2, to three parts in ten million */

typedef enum frontier { QUEUE, BUCKETS, HEAP } frontier;

typedef struct spot {
    int16_t x, y;
} spot;

typedef struct ranked {
    uint64_t rank; /* cost plus estimate, then the deeper first */
    spot at;
} ranked;

struct hand {
    piece_id piece;
    int stride;
    size_t states;
    uint8_t *ground;
    uint32_t *labels, epoch, highest;
    void *waiting; /* room for any frontier, of which only the pages in use are ever touched */
};

/* One search's own variables, apart from `hand` so that they can live in registers. */
typedef struct search {
    piece_id piece;
    frontier order;
    bool guided;
    int stride;
    const uint8_t *ground;
    uint32_t *labels, epoch, highest;
    gm_cell goal;
    uint32_t *tail;  /* of the queue */
    uint32_t **tops; /* of the buckets */
    ranked *heap;    /* from index 1 */
    size_t count;    /* in the buckets or the heap */
    int x, y, cell;  /* being expanded */
    uint32_t cost;
} search;

SPECIALISED int poses_of(piece_id piece) {
    return piece == ROBOT ? 4 : piece == DOMINO ? 2 : 1;
}

static int cell_index(const hand *h, gm_cell cell) {
    return (cell.y + BORDER) * h->stride + cell.x + BORDER;
}

hand *hand_new(const grid *g, piece_id piece) {
    if (g->width > 8192 || g->height > 8192) die("%s is over 8192 cells across", g->name);
    hand *h = zeroed(1, sizeof *h);
    h->piece = piece;
    h->stride = g->width + 2 * BORDER;
    size_t cells = (size_t)h->stride * (size_t)(g->height + 2 * BORDER);
    h->states = cells * (size_t)poses_of(piece);
    h->ground = zeroed(cells, 1);
    h->labels = zeroed(h->states, sizeof *h->labels);
    h->waiting = malloc(h->states * RING * sizeof(uint32_t) * (piece == OCTILE ? 2 : 1));
    if (!h->waiting) die("out of memory");
    for (int y = 0; y < g->height; y++)
        memcpy(h->ground + cell_index(h, (gm_cell){0, y}), grid_at(g, 0, y), (size_t)g->width);
    return h;
}

void hand_free(hand *h) {
    free(h->ground);
    free(h->labels);
    free(h->waiting);
    free(h);
}

/* Never above the cost that is left, and 0 only at the goal. */
SPECIALISED uint32_t estimate(const search *s, int x, int y, int pose) {
    if (!s->guided) return 0;
    int east = s->goal.x - x, south = s->goal.y - y;
    if (s->piece == DOMINO && pose == 0 && east > 0) east--;
    if (s->piece == DOMINO && pose == 1 && south > 0) south--;
    int sum = abs(east) + abs(south), most = abs(east) > abs(south) ? abs(east) : abs(south);
    if (s->piece == OCTILE)
        return (uint32_t)(most * STRAIGHT + (sum - most) * (DIAGONAL - STRAIGHT));
    if (s->piece == KNIGHT) {
        int jumps = (most + 1) / 2 > (sum + 2) / 3 ? (most + 1) / 2 : (sum + 2) / 3;
        return (uint32_t)(jumps + (jumps + sum) % 2); /* every jump changes colour */
    }
    if (s->piece != ROBOT) return (uint32_t)sum;
    int along = pose % 2 ? south : east, across = pose % 2 ? east : south;
    int turns = (pose < 2 ? along < 0 : along > 0) ? 2 : across != 0;
    return (uint32_t)(sum + 2 * turns);
}

SPECIALISED void heap_push(search *s, ranked entry) {
    size_t slot = ++s->count;
    for (; slot > 1 && entry.rank < s->heap[slot / 2].rank; slot /= 2)
        s->heap[slot] = s->heap[slot / 2];
    s->heap[slot] = entry;
}

SPECIALISED ranked heap_pop(search *s) {
    ranked first = s->heap[1], moved = s->heap[s->count--];
    size_t slot = 1;
    while (2 * slot <= s->count) {
        size_t child = 2 * slot + (s->heap[2 * slot + 1].rank < s->heap[2 * slot].rank);
        if (s->heap[child].rank >= moved.rank) break;
        s->heap[slot] = s->heap[child];
        slot = child;
    }
    s->heap[slot] = moved;
    return first;
}

SPECIALISED bool is_free(const search *s, int dx, int dy) {
    return s->ground[s->cell + dy * s->stride + dx];
}

/* Takes a legal move from the placement being expanded, if that is the best way yet. */
SPECIALISED void offer(search *s, int dx, int dy, int pose, uint32_t price) {
    uint32_t state = (uint32_t)((s->cell + dy * s->stride + dx) * poses_of(s->piece) + pose);
    uint32_t cost = s->cost + price;
    if (s->labels[state] - s->epoch <= cost) return;
    s->labels[state] = s->epoch + cost;
    if (s->order == QUEUE) {
        *s->tail++ = state;
        return;
    }
    int x = s->x + dx, y = s->y + dy;
    uint32_t total = cost + estimate(s, x, y, pose);
    if (s->order == HEAP) {
        heap_push(s, (ranked){(uint64_t)total << 32 | ~cost, {(int16_t)x, (int16_t)y}});
    } else {
        *s->tops[total % RING]++ = (uint32_t)(y << 17 | x << 2 | pose);
        s->count++;
    }
}

SPECIALISED void step(search *s, int dx, int dy, int pose) {
    uint32_t ground = s->ground[s->cell + dy * s->stride + dx];
    if (!ground) return;
    if (s->piece == OCTILE && dx && dy) {
        if (is_free(s, dx, 0) && is_free(s, 0, dy)) offer(s, dx, dy, 0, DIAGONAL);
    } else {
        offer(s, dx, dy, pose, s->piece == TERRAIN ? ground : s->piece == OCTILE ? STRAIGHT : 1);
    }
}

/* A ride ends at a cell that took fewer moves, since that cell's own ride covers the rest. */
SPECIALISED void ride(search *s, int by) {
    uint32_t cost = s->cost + 1;
    for (int cell = s->cell + by; s->ground[cell]; cell += by) {
        uint32_t known = s->labels[cell] - s->epoch;
        if (known < cost) return;
        if (known == cost) continue;
        s->labels[cell] = s->epoch + cost;
        *s->tail++ = (uint32_t)cell;
    }
}

/* The domino lies along (ax, ay). Two free cells beside it allow a shift and both pivots. */
SPECIALISED void expand_domino(search *s, int ax, int ay) {
    int pose = ay, bx = ay, by = ax;
    if (is_free(s, 2 * ax, 2 * ay)) offer(s, ax, ay, pose, 1);
    if (is_free(s, -ax, -ay)) offer(s, -ax, -ay, pose, 1);
    if (is_free(s, bx, by) && is_free(s, ax + bx, ay + by)) {
        offer(s, bx, by, pose, 1);
        offer(s, 0, 0, !pose, 1);
        offer(s, ax, ay, !pose, 1);
    }
    if (is_free(s, -bx, -by) && is_free(s, ax - bx, ay - by)) {
        offer(s, -bx, -by, pose, 1);
        offer(s, -bx, -by, !pose, 1);
        offer(s, ax - bx, ay - by, !pose, 1);
    }
}

SPECIALISED void expand_robot(search *s, int pose, int dx, int dy) {
    offer(s, 0, 0, (pose + 1) % 4, 2);
    offer(s, 0, 0, (pose + 3) % 4, 2);
    step(s, dx, dy, pose);
}

SPECIALISED void step_four_ways(search *s, int dx, int dy) {
    step(s, dx, dy, 0);
    step(s, -dx, -dy, 0);
    step(s, -dy, dx, 0);
    step(s, dy, -dx, 0);
}

SPECIALISED void expand(search *s, int pose) {
    if (s->piece == ROOK) {
        ride(s, 1);
        ride(s, -1);
        ride(s, s->stride);
        ride(s, -s->stride);
    } else if (s->piece == DOMINO) {
        pose ? expand_domino(s, 0, 1) : expand_domino(s, 1, 0);
    } else if (s->piece == ROBOT && pose < 2) {
        pose ? expand_robot(s, 1, 0, 1) : expand_robot(s, 0, 1, 0);
    } else if (s->piece == ROBOT) {
        pose == 2 ? expand_robot(s, 2, -1, 0) : expand_robot(s, 3, 0, -1);
    } else if (s->piece == KNIGHT) {
        step_four_ways(s, 1, 2);
        step_four_ways(s, 2, 1);
    } else {
        step_four_ways(s, 1, 0);
        if (s->piece == OCTILE) step_four_ways(s, 1, 1);
    }
}

SPECIALISED void drain_queue(search *s, const uint32_t *head, int goal) {
    while (head < s->tail) {
        uint32_t state = *head++, poses = (uint32_t)poses_of(s->piece);
        int pose = (int)(state % poses);
        s->cell = (int)(state / poses);
        s->cost = s->highest = s->labels[state] - s->epoch;
        if (s->cell == goal) return;
        if (s->piece == DOMINO && s->cell + (pose ? s->stride : 1) == goal) return;
        if (s->piece == ROOK && goal >= 0 && s->labels[goal] - s->epoch < UNREACHED) return;
        expand(s, pose);
    }
}

/* Makes x, y the placement to expand, and gives its cost. */
SPECIALISED uint32_t visit(search *s, int x, int y, int pose) {
    s->x = x;
    s->y = y;
    s->cell = (y + BORDER) * s->stride + x + BORDER;
    return s->cost = s->labels[s->cell * poses_of(s->piece) + pose] - s->epoch;
}

SPECIALISED void drain_buckets(search *s, const uint32_t *room, size_t each) {
    for (uint32_t total = estimate(s, s->x, s->y, 0); s->count; total++) {
        const uint32_t *bottom = room + total % RING * each;
        s->highest = total;
        while (s->tops[total % RING] > bottom) {
            uint32_t packed = *--s->tops[total % RING];
            int x = (int)(packed >> 2 & 0x7fff), y = (int)(packed >> 17);
            int pose = (int)packed & (poses_of(s->piece) - 1);
            uint32_t left = estimate(s, x, y, pose);
            s->count--;
            if (visit(s, x, y, pose) + left < total) continue; /* since improved */
            if (s->guided && !left) return;
            expand(s, pose);
        }
    }
}

SPECIALISED void drain_heap(search *s) {
    while (s->count) {
        ranked first = heap_pop(s);
        s->highest = (uint32_t)(first.rank >> 32);
        if (visit(s, first.at.x, first.at.y, 0) != ~(uint32_t)first.rank) continue;
        if (s->guided && s->cost == s->highest) return;
        expand(s, 0);
    }
}

SPECIALISED void run(hand *h, piece_id piece, frontier order, method how, gm_cell from,
                     gm_cell to) {
    uint32_t *tops[RING], *room = h->waiting;
    for (size_t i = 0; order == BUCKETS && i < RING; i++) tops[i] = room + i * h->states;
    search s = {.piece = piece,
                .order = order,
                .guided = order != QUEUE && how != WHOLE,
                .stride = h->stride,
                .ground = h->ground,
                .labels = h->labels,
                .epoch = h->epoch,
                .goal = to,
                .tail = room,
                .tops = tops,
                .heap = h->waiting,
                .x = from.x,
                .y = from.y,
                .cell = cell_index(h, from)};
    offer(&s, 0, 0, 0, 0);
    if (order == QUEUE) drain_queue(&s, room, how == WHOLE ? -1 : cell_index(h, to));
    if (order == BUCKETS) drain_buckets(&s, room, h->states);
    if (order == HEAP) drain_heap(&s);
    h->highest = s.highest + 2 * DIAGONAL; /* a label is at most one move past those expanded */
}

/* Queues serve only where every move costs 1, and the rook has no useful estimate. */
SPECIALISED void run_piece(hand *h, piece_id piece, method how, gm_cell from, gm_cell to) {
    bool unit_costs = piece != TERRAIN && piece != ROBOT && piece != OCTILE;
    frontier order = piece == OCTILE ? HEAP : BUCKETS;
    if (piece == ROOK || (unit_costs && how != GUIDED))
        run(h, piece, QUEUE, how, from, to);
    else if (how == WHOLE)
        run(h, piece, order, WHOLE, from, to);
    else
        run(h, piece, order, GUIDED, from, to);
}

double hand_search(hand *h, method how, gm_cell from, gm_cell to) {
    h->epoch += h->highest + 1;
    if (h->epoch >= UNREACHED / 2) {
        memset(h->labels, 0, h->states * sizeof *h->labels);
        h->epoch = 1;
    }
    switch (h->piece) {
    case ROOK:
        run_piece(h, ROOK, how, from, to);
        break;
    case DOMINO:
        run_piece(h, DOMINO, how, from, to);
        break;
    case WALKER:
        run_piece(h, WALKER, how, from, to);
        break;
    case TERRAIN:
        run_piece(h, TERRAIN, how, from, to);
        break;
    case ROBOT:
        run_piece(h, ROBOT, how, from, to);
        break;
    case KNIGHT:
        run_piece(h, KNIGHT, how, from, to);
        break;
    default:
        run_piece(h, OCTILE, how, from, to);
        break;
    }
    return hand_cost(h, to);
}

static uint32_t cost_in_pose(const hand *h, int cell, int pose) {
    return h->labels[cell * poses_of(h->piece) + pose] - h->epoch;
}

double hand_cost(const hand *h, gm_cell cell) {
    int index = cell_index(h, cell);
    uint32_t least = UNREACHED;
    for (int pose = 0; pose < poses_of(h->piece); pose++) {
        int tail = h->piece != DOMINO ? 0 : pose ? h->stride : 1;
        if (cost_in_pose(h, index, pose) < least) least = cost_in_pose(h, index, pose);
        if (cost_in_pose(h, index - tail, pose) < least)
            least = cost_in_pose(h, index - tail, pose);
    }
    if (least == UNREACHED) return -1;
    return h->piece == OCTILE ? (double)least / STRAIGHT : least;
}

bool hand_stood_at(const hand *h, gm_cell cell) {
    return cost_in_pose(h, cell_index(h, cell), 0) < UNREACHED;
}
