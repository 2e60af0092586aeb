/* hostile.c: how time and memory grow on maps made to hurt a search by tiles. Each maker leaves the
 * top-left cell free, and sets the cell that is hardest to reach from it. */
#include "sections.h"

#include <math.h>
#include <stdio.h>

enum { DEAR = 255 };

/* A track one cell wide, winding inward. */
static grid spiral(int side, gm_place *goal) {
    grid g = grid_new("", side, side, 0);
    int x = 0, y = 0, dx = 1, dy = 0;
    g.cells[0] = 1;
    for (int leg = 0, length = side - 1; length > 0; leg++) {
        for (int i = 0; i < length; i++) *grid_at(&g, x += dx, y += dy) = 1;
        int turned = dx;
        dx = -dy;
        dy = turned;
        if (leg >= 2 && leg % 2 == 0) length -= 2;
    }
    *goal = gm_at(x, y);
    return g;
}

static grid checkerboard(int side, uint8_t dark, gm_place *goal) {
    grid g = grid_new("", side, side, 1);
    for (int y = 0; y < side; y++)
        for (int x = 1 - y % 2; x < side; x += 2) *grid_at(&g, x, y) = dark;
    *goal = gm_at(side - 1, side - 1);
    return g;
}

static grid checkered_walls(int side, gm_place *goal) {
    return checkerboard(side, 0, goal);
}

static grid checkered_costs(int side, gm_place *goal) {
    return checkerboard(side, 9, goal);
}

/* Cheap lanes that double back across several tiles. A tile is first priced over the dear ground
 * between them, and then again as each lane comes back through it. */
static grid switchbacks(int side, gm_place *goal) {
    enum { LANE = 80 };
    grid g = grid_new("", side, side, DEAR);
    for (int x = 0; x < side; x += LANE)
        for (int y = 0; y < side; y += 2) {
            grid_fill(&g, (gm_rect){x, y, LANE - 1, 1}, 1);
            grid_fill(&g, (gm_rect){y % 4 ? x : x + LANE - 2, y, 1, 2}, 1);
        }
    *goal = gm_at(side - 1, side - 1);
    return g;
}

typedef struct hostile_case {
    const char *name;
    grid (*make)(int side, gm_place *goal);
    const char *piece;
} hostile_case;

static crossing best_crossing(const settings *o, hostile_case c, int side) {
    gm_place goal;
    grid g = c.make(side, &goal);
    gm_map *map = grid_to_map(&g);
    crossing best = cross(map, c.piece, o->kernel, gm_at(0, 0), goal);
    for (int run = 0; run < 2 && best.seconds < 0.2; run++)
        best.seconds =
            fmin(best.seconds, cross(map, c.piece, o->kernel, gm_at(0, 0), goal).seconds);
    gm_map_free(map);
    grid_free(&g);
    return best;
}

void hostile(const settings *o) {
    static const hostile_case cases[] = {
        {"spiral", spiral, "walker"},
        {"spiral", spiral, "rook"},
        {"spiral", spiral, "robot"},
        {"checkered walls", checkered_walls, "king"},
        {"checkered walls", checkered_walls, "bishop"},
        {"checkered costs", checkered_costs, "walker"},
        {"checkered costs", checkered_costs, "domino"},
        {"switchbacks", switchbacks, "walker"},
        {"switchbacks", switchbacks, "robot"},
        {"switchbacks", switchbacks, "octile"},
    };
    printf("%-22s %8s %8s %9s | goal\n", "", "time", "memory", "ms, large");
    for (int i = 0; i < COUNT(cases); i++) {
        crossing small = best_crossing(o, cases[i], 480), large = best_crossing(o, cases[i], 1518);
        printf("%-15s %-6s %8.1f %8.1f %9.1f | about 10\n", cases[i].name, cases[i].piece,
               large.seconds / small.seconds, large.bytes / small.bytes, 1e3 * large.seconds);
    }
}
