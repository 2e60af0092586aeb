#include "job.h"

#include <math.h>
#include <stdlib.h>

const char *const piece_names[PIECES] = {"rook",  "domino", "walker", "terrain",
                                         "robot", "knight", "octile"};

static gm_cell random_cell(const grid *g, uint64_t *dice) {
    int x = roll(dice, g->width);
    return (gm_cell){x, roll(dice, g->height)};
}

static bool is_free(const grid *g, gm_cell c) {
    return c.x >= 0 && c.y >= 0 && c.x < g->width && c.y < g->height && *grid_at(g, c.x, c.y);
}

/* Leaves `h` having flooded a region of at least a sixth of the free cells. Every piece here can
 * undo its moves, so any two placements in the region are joined. */
static bool flood_large_region(hand *h, const job *j, uint64_t *dice) {
    const grid *g = &j->ground;
    size_t enough = grid_free_cells(g) / 6;
    for (int tries = 0, floods = 0; tries < 10000 && floods < 30; tries++) {
        gm_cell seed = random_cell(g, dice), tail = {seed.x + (j->piece == DOMINO), seed.y};
        if (!is_free(g, seed) || !is_free(g, tail)) continue;
        floods++;
        hand_search(h, WHOLE, seed, seed);
        size_t reached = 0;
        for (int y = 0; y < g->height; y++)
            for (int x = 0; x < g->width; x++) reached += hand_stood_at(h, (gm_cell){x, y});
        if (reached > enough) return true;
    }
    return false;
}

static bool pick_queries(job *j, const hand *h, reach apart, uint64_t *dice) {
    const grid *g = &j->ground;
    int picked = 0;
    for (long tries = 0; picked < j->count && tries < 100000L * j->count; tries++) {
        gm_cell from = random_cell(g, dice), to = random_cell(g, dice);
        if (apart == NEARBY) to = (gm_cell){from.x + to.x % 33 - 16, from.y + to.y % 33 - 16};
        if (!hand_stood_at(h, from) || !is_free(g, to)) continue;
        bool across = (from.x < g->width / 2) != (to.x < g->width / 2);
        if (apart == CUT_OFF ? !across : hand_cost(h, to) < 0) continue;
        j->starts[picked] = gm_at(from.x, from.y);
        j->goals[picked] = gm_at(to.x, to.y);
        j->costs[picked++] = NAN;
    }
    return picked == j->count;
}

bool job_new(job *j, const grid *g, piece_id piece, reach apart, int count) {
    *j = (job){.piece = piece, .ground = grid_copy(g), .count = count};
    j->starts = zeroed((size_t)count, sizeof *j->starts);
    j->goals = zeroed((size_t)count, sizeof *j->goals);
    j->costs = zeroed((size_t)count, sizeof *j->costs);
    if (piece == TERRAIN) add_terrain(&j->ground);
    if (apart == CUT_OFF) grid_fill(&j->ground, (gm_rect){g->width / 2, 0, 2, g->height}, 0);
    uint64_t dice = 7;
    hand *h = hand_new(&j->ground, piece);
    bool made = flood_large_region(h, j, &dice) && pick_queries(j, h, apart, &dice);
    hand_free(h);
    if (!made) job_free(j);
    return made;
}

void job_free(job *j) {
    grid_free(&j->ground);
    free(j->starts);
    free(j->goals);
    free(j->costs);
}

void job_agree(job *j, int query, double cost, const char *who) {
    double known = j->costs[query];
    if (isnan(known) && !isnan(cost)) j->costs[query] = known = cost;
    if (fabs(cost - known) <= 1e-6 * fabs(known)) return;
    gm_place from = j->starts[query], to = j->goals[query];
    die("%s on %s, from %d,%d to %d,%d: %s says %.9g, not %.9g", piece_names[j->piece],
        j->ground.name, from.x, from.y, to.x, to.y, who, cost, known);
}
