/* jumps.c: the map is kept four times, turned so that each of the four headings runs along rows
 * toward higher bits. So there is one ray, and it needs only a count of trailing zeros. */
#include "jumps.h"

#include <stdlib.h>

#define ALWAYS static inline __attribute__((always_inline))

enum { HEADINGS = 4, ONE = 33461, ROOT = 47321 }; /* their ratio is sqrt2, to nine digits */

typedef struct label {
    uint64_t cost;
    uint32_t search, heading;
} label;

typedef struct waiter {
    uint64_t key;
    gm_cell cell;
} waiter;

/* Coordinates count from a rim of wall, in a square of `side` cells. */
struct jumper {
    int side, words;
    uint8_t *open;
    uint64_t *halts[HEADINGS]; /* walls, and cells beside the end of a wall */
    label *labels;
    uint32_t search;
    waiter *heap; /* from index 1 */
    size_t waiting;
    gm_cell goal;
};

/* The headings are east, south, west and north. */
ALWAYS gm_cell moved(gm_cell cell, int heading, int steps) {
    static const int across[HEADINGS] = {1, 0, -1, 0};
    return (gm_cell){cell.x + steps * across[heading & 3],
                     cell.y + steps * across[(heading + 3) & 3]};
}

/* A cell as the map turned for that heading has it. */
ALWAYS gm_cell turned(const jumper *self, gm_cell cell, int heading) {
    int along = heading % 2 ? cell.y : cell.x;
    return (gm_cell){heading < 2 ? along : self->side - 1 - along, heading % 2 ? cell.x : cell.y};
}

ALWAYS size_t index_of(const jumper *self, gm_cell cell) {
    return (size_t)cell.y * (size_t)self->side + (size_t)cell.x;
}

ALWAYS bool is_open(const jumper *self, gm_cell cell) {
    return self->open[index_of(self, cell)];
}

/* Whether a wall on that side has just ended. */
ALWAYS bool opens_beside(const jumper *self, gm_cell cell, int heading, int turn) {
    gm_cell beside = moved(cell, heading + turn, 1);
    bool was_shut = !is_open(self, moved(beside, heading, -1));
    return is_open(self, beside) & was_shut;
}

ALWAYS void mark_halt(jumper *self, gm_cell cell, int heading) {
    gm_cell at = turned(self, cell, heading);
    uint64_t halts = !is_open(self, cell) || opens_beside(self, cell, heading, 1) ||
                     opens_beside(self, cell, heading, 3);
    self->halts[heading][at.y * self->words + at.x / 64] |= halts << at.x % 64;
}

jumper *jumper_new(const grid *g) {
    jumper *self = zeroed(1, sizeof *self);
    self->side = (g->width > g->height ? g->width : g->height) + 2;
    self->words = self->side / 64 + 1;
    size_t cells = (size_t)self->side * (size_t)self->side;
    self->open = zeroed(cells, 1);
    self->labels = zeroed(cells, sizeof *self->labels);
    self->heap = zeroed(4 * cells, sizeof *self->heap);
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++)
            self->open[index_of(self, (gm_cell){x + 1, y + 1})] = *grid_at(g, x, y) != 0;
    for (int heading = 0; heading < HEADINGS; heading++)
        self->halts[heading] = zeroed((size_t)self->words * (size_t)self->side, sizeof(uint64_t));
    for (gm_cell cell = {0, 0}; cell.y < g->height + 2; cell.y++)
        for (cell.x = 0; cell.x < g->width + 2; cell.x++)
            for (int heading = 0; heading < HEADINGS; heading++) mark_halt(self, cell, heading);
    return self;
}

void jumper_free(jumper *self) {
    for (int heading = 0; heading < HEADINGS; heading++) free(self->halts[heading]);
    free(self->open);
    free(self->labels);
    free(self->heap);
    free(self);
}

ALWAYS uint64_t octile_distance(gm_cell a, gm_cell b) {
    uint64_t across = (uint64_t)abs(a.x - b.x), down = (uint64_t)abs(a.y - b.y);
    return ONE * (across + down) - (2 * ONE - ROOT) * (across < down ? across : down);
}

ALWAYS void sift_up(jumper *self, size_t hole, waiter item) {
    for (; hole > 1 && self->heap[hole / 2].key > item.key; hole /= 2)
        self->heap[hole] = self->heap[hole / 2];
    self->heap[hole] = item;
}

ALWAYS void reach(jumper *self, gm_cell cell, uint64_t cost, int heading) {
    label *known = &self->labels[index_of(self, cell)];
    if (known->search == self->search && known->cost <= cost) return;
    *known = (label){cost, self->search, (uint32_t)heading};
    sift_up(self, ++self->waiting, (waiter){cost + octile_distance(cell, self->goal), cell});
}

ALWAYS waiter least_waiter(jumper *self) {
    waiter least = self->heap[1];
    size_t hole = 1, count = --self->waiting;
    while (2 * hole <= count) {
        size_t child = 2 * hole + (self->heap[2 * hole + 1].key < self->heap[2 * hole].key);
        self->heap[hole] = self->heap[child];
        hole = child;
    }
    if (hole <= count) sift_up(self, hole, self->heap[count + 1]);
    return least;
}

ALWAYS void run_straight(jumper *self, gm_cell cell, uint64_t cost, int heading) {
    gm_cell at = turned(self, cell, heading), goal = turned(self, self->goal, heading);
    const uint64_t *row = self->halts[heading] + at.y * self->words;
    unsigned end = (unsigned)at.x + 1;
    uint64_t ahead = row[end / 64] >> end % 64;
    while (!ahead) end = (end | 63) + 1, ahead = row[end / 64];
    int steps = (int)end + __builtin_ctzll(ahead) - at.x;
    if (goal.y == at.y && goal.x >= at.x && goal.x - at.x < steps) steps = goal.x - at.x;
    cell = moved(cell, heading, steps);
    if (is_open(self, cell)) reach(self, cell, cost + (uint64_t)ONE * (uint64_t)steps, heading);
}

/* Between a heading and the next one clockwise. */
ALWAYS void run_slanting(jumper *self, gm_cell cell, uint64_t cost, int heading) {
    int next = (heading + 1) % HEADINGS;
    for (;;) {
        gm_cell ahead = moved(cell, heading, 1);
        if (!((int)is_open(self, ahead) & is_open(self, moved(cell, next, 1)) &
              is_open(self, moved(ahead, next, 1))))
            return;
        cell = moved(ahead, next, 1);
        cost += ROOT;
        run_straight(self, cell, cost, heading);
        run_straight(self, cell, cost, next);
    }
}

ALWAYS void go_on(jumper *self, gm_cell cell, uint64_t cost, int heading) {
    int right = (heading + 1) % HEADINGS, left = (heading + 3) % HEADINGS;
    run_straight(self, cell, cost, heading);
    if (opens_beside(self, cell, heading, 1)) {
        run_straight(self, cell, cost, right);
        run_slanting(self, cell, cost, heading);
    }
    if (opens_beside(self, cell, heading, 3)) {
        run_straight(self, cell, cost, left);
        run_slanting(self, cell, cost, left);
    }
}

double jumper_cost(jumper *self, gm_cell from, gm_cell to) {
    from = (gm_cell){from.x + 1, from.y + 1};
    self->goal = (gm_cell){to.x + 1, to.y + 1};
    self->search++;
    self->waiting = 0;
#pragma GCC unroll 4
    for (int heading = 0; heading < HEADINGS; heading++) {
        run_straight(self, from, 0, heading);
        run_slanting(self, from, 0, heading);
    }
    while (self->waiting) {
        waiter next = least_waiter(self);
        label at = self->labels[index_of(self, next.cell)];
        uint64_t to_go = octile_distance(next.cell, self->goal);
        if (!to_go) return (double)at.cost / ONE;
        if (at.cost + to_go < next.key) continue;
        switch (at.heading) { /* so that each case is compiled for its heading */
        case 0:
            go_on(self, next.cell, at.cost, 0);
            break;
        case 1:
            go_on(self, next.cell, at.cost, 1);
            break;
        case 2:
            go_on(self, next.cell, at.cost, 2);
            break;
        default:
            go_on(self, next.cell, at.cost, 3);
        }
    }
    return -1;
}
