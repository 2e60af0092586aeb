#include "plain.h"

#include "ledger.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *plain_piece_text(plain_piece piece) {
    static char text[600];
    int used = sprintf(text, "piece square\nsymmetry all\npose body\n");
    for (int row = 0; row < piece.side; row++)
        used += sprintf(text + used, "%.*s\n", piece.side, "oooooooo");
    used += sprintf(text + used, "move step by 1,0\n");
    if (!piece.diagonal) return text;
    used += sprintf(text + used, "move slant by 1,1");
    if (!piece.cuts_corners)
        used += sprintf(text + used, " clear %d,0 0,%d", piece.side, piece.side);
    if (piece.diagonal == sqrt(2))
        sprintf(text + used, " cost sqrt2\n");
    else
        sprintf(text + used, " cost %.10g\n", piece.diagonal);
    return text;
}

/* What the body covers at one position. */
typedef struct cover {
    double price; /* 0 if it does not fit */
    unsigned arrows;
    bool is_stopped;
} cover;

static bool lists(const gm_cell *cells, size_t count, int x, int y) {
    for (size_t i = 0; i < count; i++)
        if (cells[i].x == x && cells[i].y == y) return true;
    return false;
}

static cover cover_at(const gm_map *map, int side, const gm_query *query, int left, int top) {
    cover found = {0};
    for (int i = 0; i < side * side; i++) {
        int x = left + i % side;
        int y = top + i / side;
        gm_kind kind = gm_map_cell(map, x, y);
        if (kind.cost == GM_WALL || lists(query->blockers, query->blocker_count, x, y))
            return (cover){0};
        found.price = fmax(found.price, kind.cost);
        found.arrows |= 1U << kind.arrow;
        found.is_stopped |= lists(query->stops, query->stop_count, x, y);
    }
    return found;
}

typedef struct entry {
    double cost;
    int at;
} entry;

typedef struct flood {
    double *costs;
    entry *heap; /* from index 1 */
    size_t count;
} flood;

static void offer(flood *job, int at, double cost) {
    if (cost >= job->costs[at]) return;
    job->costs[at] = cost;
    size_t hole = ++job->count;
    for (; hole > 1 && job->heap[hole / 2].cost > cost; hole /= 2)
        job->heap[hole] = job->heap[hole / 2];
    job->heap[hole] = (entry){cost, at};
}

static entry take(flood *job) {
    entry least = job->heap[1];
    entry last = job->heap[job->count--];
    size_t hole = 1;
    for (size_t child = 2; child <= job->count; hole = child, child *= 2) {
        if (child < job->count && job->heap[child + 1].cost < job->heap[child].cost) child++;
        if (job->heap[child].cost >= last.cost) break;
        job->heap[hole] = job->heap[child];
    }
    job->heap[hole] = last;
    return least;
}

static void offer_steps(flood *job, const gm_map *map, plain_piece piece, const cover *covers,
                        entry from) {
    int width = gm_map_width(map);
    for (int way = 0; way < 9; way++) {
        int dx = way % 3 - 1;
        int dy = way / 3 - 1;
        int x = from.at % width + dx;
        int y = from.at / width + dy;
        if (x < 0 || y < 0 || x >= width || y >= gm_map_height(map)) continue;
        const cover *to = &covers[y * width + x];
        unsigned against =
            (dx > 0) << GM_WEST | (dx < 0) << GM_EAST | (dy > 0) << GM_NORTH | (dy < 0) << GM_SOUTH;
        bool squeezes = !covers[from.at + dx].price || !covers[from.at + dy * width].price;
        if (!to->price || (to->arrows | covers[from.at].arrows) & against) continue;
        if (dx && dy && (!piece.diagonal || (squeezes && !piece.cuts_corners))) continue;
        offer(job, y * width + x, from.cost + to->price * (dx && dy ? piece.diagonal : 1));
    }
}

double *plain_costs(const gm_map *map, plain_piece piece, const gm_query *query) {
    enum { MOST_LINKS = 64 };
    int width = gm_map_width(map);
    size_t cells = (size_t)width * (size_t)gm_map_height(map);
    gm_link links[MOST_LINKS];
    size_t link_count = gm_map_links(map, links, MOST_LINKS);
    cover *covers = must_allocate(cells, sizeof *covers);
    flood job = {must_allocate(cells, sizeof(double)),
                 must_allocate(8 * cells + query->start_count + MOST_LINKS + 1, sizeof(entry)), 0};
    for (int at = 0; at < (int)cells; at++) {
        covers[at] = cover_at(map, piece.side, query, at % width, at / width);
        job.costs[at] = INFINITY;
    }
    for (size_t i = 0; i < query->start_count; i++) {
        int at = query->starts[i].y * width + query->starts[i].x;
        covers[at].is_stopped = false;
        if (covers[at].price) offer(&job, at, 0);
    }
    while (job.count) {
        entry from = take(&job);
        if (from.cost > job.costs[from.at] || covers[from.at].is_stopped) continue;
        offer_steps(&job, map, piece, covers, from);
        for (const gm_link *link = links; link < links + link_count; link++) {
            int to = link->to.y * width + link->to.x;
            if (link->from.y * width + link->from.x == from.at && covers[to].price)
                offer(&job, to, from.cost + link->cost);
        }
    }
    free(covers);
    free(job.heap);
    return job.costs;
}

double plain_cost_to(const gm_map *map, plain_piece piece, const double *costs, gm_place goal,
                     int within) {
    double least = INFINITY;
    for (int y = goal.y - within - piece.side + 1; y <= goal.y + within; y++) {
        for (int x = goal.x - within - piece.side + 1; x <= goal.x + within; x++) {
            if (x < 0 || y < 0 || x >= gm_map_width(map) || y >= gm_map_height(map)) continue;
            double across = fmax(fmax(x - goal.x, goal.x - (x + piece.side - 1)), 0);
            double down = fmax(fmax(y - goal.y, goal.y - (y + piece.side - 1)), 0);
            if (across + down <= within) least = fmin(least, costs[y * gm_map_width(map) + x]);
        }
    }
    return least;
}
