#include "lattice.h"

#include <math.h>
#include <stdlib.h>

/* A way over 16 neighbours is at most this much longer than the straight line. */
#define GRID_EXCESS 1.0275F

typedef struct entry {
    float key, cost;
    int32_t item;
} entry;

/* A best-first search: its heap, the costs so far, and which of them to reset. */
typedef struct frontier {
    entry *heap;
    int32_t *touched;
    float *costs;
    size_t count, capacity, touched_count;
} frontier;

typedef struct primitive {
    int32_t shift, to;
    float cost;
    int32_t *line, *body; /* offsets: of the centre line, and of the cells that it newly needs */
    int line_count, body_count;
} primitive;

struct lattice {
    int pad, stride, cells, poses;
    float *terrain;     /* 0 is a wall */
    uint8_t *exposed;   /* some wall is within the body's reach of this cell */
    uint8_t *inscribed; /* or so near that the body touches it in any heading */
    primitive *moves;
    int *first_move; /* of each pose, and then their count */
    frontier states, flood;
};

static frontier frontier_new(size_t items) {
    frontier made = {.touched = zeroed(items, sizeof(int32_t)),
                     .costs = zeroed(items, sizeof(float))};
    for (size_t i = 0; i < items; i++) made.costs[i] = INFINITY;
    return made;
}

static void frontier_reset(frontier *f) {
    while (f->touched_count) f->costs[f->touched[--f->touched_count]] = INFINITY;
    f->count = 0;
}

static void improve(frontier *f, entry added) {
    if (f->costs[added.item] == INFINITY) f->touched[f->touched_count++] = added.item;
    f->costs[added.item] = added.cost;
    if (f->count == f->capacity) {
        f->capacity = 2 * f->capacity + 1024;
        f->heap = realloc(f->heap, f->capacity * sizeof *f->heap);
        if (!f->heap) die("out of memory");
    }
    size_t at = f->count++;
    for (; at && f->heap[(at - 1) / 2].key > added.key; at = (at - 1) / 2)
        f->heap[at] = f->heap[(at - 1) / 2];
    f->heap[at] = added;
}

static entry take_best(frontier *f) {
    entry best = f->heap[0], last = f->heap[--f->count];
    size_t at = 0;
    for (size_t child = 1; child < f->count; at = child, child = 2 * at + 1) {
        child += child + 1 < f->count && f->heap[child + 1].key < f->heap[child].key;
        if (f->heap[child].key >= last.key) break;
        f->heap[at] = f->heap[child];
    }
    f->heap[at] = last;
    return best;
}

static float heuristic(lattice *self, int32_t cell) {
    static const struct {
        int x, y;
        float length;
    } steps[] = {{1, 0, 1},         {0, 1, 1},          {1, 1, 1.4142135F}, {-1, 1, 1.4142135F},
                 {2, 1, 2.236068F}, {-2, 1, 2.236068F}, {1, 2, 2.236068F},  {-1, 2, 2.236068F}};
    frontier *flood = &self->flood;
    while (flood->count && flood->heap[0].key < flood->costs[cell]) {
        entry at = take_best(flood);
        if (at.cost > flood->costs[at.item]) continue;
        for (int i = 0; i < COUNT(steps) * 2; i++) {
            int sign = i % 2 ? -1 : 1;
            int32_t next = at.item + sign * (steps[i / 2].y * self->stride + steps[i / 2].x);
            if (self->inscribed[next] || self->terrain[next] == 0) continue;
            float dearer = self->terrain[next] > self->terrain[at.item] ? self->terrain[next]
                                                                        : self->terrain[at.item];
            float cost = at.cost + dearer * steps[i / 2].length / GRID_EXCESS;
            if (cost < flood->costs[next]) improve(flood, (entry){cost, cost, next});
        }
    }
    return flood->costs[cell];
}

/* The move's cost, or infinity if it is illegal or costs `limit` or more. */
static float price(const lattice *self, const primitive *move, int32_t cell, float limit) {
    float dearest = 0;
    bool exposed = false;
    for (int i = 0; i < move->line_count; i++) {
        float terrain = self->terrain[cell + move->line[i]];
        if (terrain == 0) return INFINITY;
        dearest = terrain > dearest ? terrain : dearest;
        exposed |= self->exposed[cell + move->line[i]];
    }
    if (dearest * move->cost >= limit) return INFINITY;
    for (int i = 0; exposed && i < move->body_count; i++)
        if (self->terrain[cell + move->body[i]] == 0) return INFINITY;
    return dearest * move->cost;
}

static int32_t cell_of(const lattice *self, int x, int y) {
    return (y + self->pad) * self->stride + x + self->pad;
}

double lattice_cost(lattice *self, gm_place start, gm_place goal) {
    frontier *states = &self->states;
    int32_t goal_cell = cell_of(self, goal.x, goal.y);
    frontier_reset(states);
    frontier_reset(&self->flood);
    improve(&self->flood, (entry){0, 0, goal_cell});
    improve(states, (entry){0, 0, cell_of(self, start.x, start.y) * self->poses + start.pose});
    while (states->count) {
        entry at = take_best(states);
        if (at.cost > states->costs[at.item]) continue;
        if (at.item == goal_cell * self->poses + goal.pose) return at.cost;
        int32_t cell = at.item / self->poses, pose = at.item % self->poses;
        for (int i = self->first_move[pose]; i < self->first_move[pose + 1]; i++) {
            const primitive *move = &self->moves[i];
            int32_t next = (cell + move->shift) * self->poses + move->to;
            /* Rounding must not reopen a state that was reached as cheaply in another order. */
            float limit = states->costs[next] * (1 - 2e-6F) - at.cost;
            if (move->cost >= limit) continue;
            float cost = at.cost + price(self, move, cell, limit);
            if (cost == INFINITY) continue;
            improve(states, (entry){cost + heuristic(self, cell + move->shift), cost, next});
        }
    }
    return -1;
}

static bool covers(const gm_pose *pose, gm_cell cell) {
    for (size_t i = 0; i < pose->cell_count; i++)
        if (pose->cells[i].x == cell.x && pose->cells[i].y == cell.y) return true;
    return false;
}

static primitive primitive_of(const lattice *self, const gm_piece *piece, const gm_move *move) {
    const gm_pose *from = gm_piece_pose(piece, (size_t)move->from);
    const gm_pose *to = gm_piece_pose(piece, (size_t)move->to);
    primitive made = {.shift = move->dy * self->stride + move->dx,
                      .to = move->to,
                      .cost = (float)move->cost,
                      .line = zeroed(move->priced_count, sizeof(int32_t)),
                      .body = zeroed(to->cell_count + move->clear_count, sizeof(int32_t))};
    for (size_t i = 0; i < move->priced_count; i++)
        made.line[made.line_count++] = move->priced[i].y * self->stride + move->priced[i].x;
    for (size_t i = 0; i < move->clear_count; i++)
        made.body[made.body_count++] = move->clear[i].y * self->stride + move->clear[i].x;
    for (size_t i = 0; i < to->cell_count; i++) {
        gm_cell cell = {to->cells[i].x + move->dx, to->cells[i].y + move->dy};
        if (!covers(from, cell)) made.body[made.body_count++] = cell.y * self->stride + cell.x;
    }
    return made;
}

/* The nearest wall to a free cell has a free neighbour, so only those walls are spread. */
static void mark_near_walls(const lattice *self, uint8_t *marks, int reach) {
    if (reach < 1) return;
    for (int32_t cell = reach * (self->stride + 1); cell < self->cells - reach * (self->stride + 1);
         cell++) {
        const float *at = &self->terrain[cell];
        if (*at > 0 || at[-1] + at[1] + at[-self->stride] + at[self->stride] == 0) continue;
        for (int y = -reach; y <= reach; y++) {
            int half = (int)sqrt(reach * reach - y * y);
            memset(&marks[cell + y * self->stride - half], 1, 2 * (size_t)half + 1);
        }
    }
}

lattice *lattice_new(const gm_map *map, const gm_piece *piece) {
    lattice *self = zeroed(1, sizeof *self);
    self->poses = (int)gm_piece_pose_count(piece);
    int reach = 0, longest = 0;
    const gm_pose *pose = gm_piece_pose(piece, 0);
    for (size_t i = 0; i < pose->cell_count; i++)
        reach = (int)fmax(reach, hypot(pose->cells[i].x, pose->cells[i].y) + 3);
    const gm_move *move;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++)
        longest = (int)fmax(longest, abs(move->dx) + abs(move->dy));
    self->pad = reach + longest + 2;
    self->stride = gm_map_width(map) + 2 * self->pad;
    self->cells = self->stride * (gm_map_height(map) + 2 * self->pad);
    if ((int64_t)self->cells * self->poses > INT32_MAX) die("the map is too large for a lattice");
    self->terrain = zeroed((size_t)self->cells, sizeof *self->terrain);
    self->exposed = zeroed((size_t)self->cells, 1);
    for (int y = 0; y < gm_map_height(map); y++)
        for (int x = 0; x < gm_map_width(map); x++)
            self->terrain[cell_of(self, x, y)] = (float)gm_map_cell(map, x, y).cost;
    self->inscribed = zeroed((size_t)self->cells, 1);
    int inner = 0;
    while (covers(pose, (gm_cell){0, inner}) && covers(pose, (gm_cell){0, -inner}) &&
           covers(pose, (gm_cell){inner, 0}) && covers(pose, (gm_cell){-inner, 0}))
        inner++;
    mark_near_walls(self, self->exposed, reach);
    mark_near_walls(self, self->inscribed, inner - 2);

    self->moves = zeroed(gm_piece_move_count(piece), sizeof *self->moves);
    self->first_move = zeroed((size_t)self->poses + 1, sizeof *self->first_move);
    for (int from = 0, count = 0; from < self->poses; self->first_move[++from] = count)
        for (size_t i = 0; (move = gm_piece_move(piece, i)); i++)
            if (move->from == from) self->moves[count++] = primitive_of(self, piece, move);
    self->states = frontier_new((size_t)self->cells * (size_t)self->poses);
    self->flood = frontier_new((size_t)self->cells);
    return self;
}

void lattice_free(lattice *self) {
    for (int i = 0; i < self->first_move[self->poses]; i++) {
        free(self->moves[i].line);
        free(self->moves[i].body);
    }
    void *blocks[] = {self->terrain,        self->exposed,      self->inscribed,
                      self->moves,          self->first_move,   self->states.heap,
                      self->states.touched, self->states.costs, self->flood.heap,
                      self->flood.touched,  self->flood.costs,  self};
    for (int i = 0; i < COUNT(blocks); i++) free(blocks[i]);
}
