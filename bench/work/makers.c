/* makers.c: maps of the kinds that games and robots have. */
#include "grid.h"

#include <stdio.h>
#include <stdlib.h>

grid make_rooms(int side) {
    enum { ROOM = 29 };
    grid g = grid_new("rooms", side, side, 1);
    uint64_t dice = 1;
    for (int line = ROOM; line < side; line += ROOM) {
        grid_fill(&g, (gm_rect){line, 0, 1, side}, 0);
        grid_fill(&g, (gm_rect){0, line, side, 1}, 0);
    }
    for (int line = ROOM; line < side; line += ROOM)
        for (int along = 1; along < side; along += ROOM) {
            if (roll(&dice, 5)) grid_fill(&g, (gm_rect){line, along + roll(&dice, 26), 1, 2}, 1);
            if (roll(&dice, 5)) grid_fill(&g, (gm_rect){along + roll(&dice, 26), line, 2, 1}, 1);
        }
    return g;
}

/* Wandering diggers, each starting where an earlier one has been. */
grid make_caves(int side) {
    grid g = grid_new("caves", side, side, 0);
    uint64_t dice = 2;
    for (int digger = 0; digger < side / 6; digger++) {
        int x = side / 2, y = side / 2, dx = 0, dy = 0;
        if (digger) do {
                x = roll(&dice, side);
                y = roll(&dice, side);
            } while (!*grid_at(&g, x, y));
        for (int step = 0; step < 90; step++) {
            if (step % 15 == 0) dx = roll(&dice, 9) - 4, dy = roll(&dice, 9) - 4;
            x = abs(x + dx + roll(&dice, 3) - 1);
            y = abs(y + dy + roll(&dice, 3) - 1);
            int reach = 2 + roll(&dice, 4);
            grid_fill(&g, (gm_rect){x - reach, y - reach / 2, 2 * reach, reach}, 1);
            grid_fill(&g, (gm_rect){x - reach / 2, y - reach, reach, 2 * reach}, 1);
        }
    }
    return g;
}

/* Buildings that overlap into blocks, half of them askew. */
grid make_streets(int side) {
    grid g = grid_new("streets", side, side, 1);
    uint64_t dice = 3;
    for (int building = 0; building < side * side / 3200; building++) {
        int x = roll(&dice, side), y = roll(&dice, side);
        int width = 12 + roll(&dice, 48), height = 12 + roll(&dice, 48);
        int slant = building % 2 ? roll(&dice, 17) - 8 : 0;
        for (int row = 0; row < height; row++)
            grid_fill(&g, (gm_rect){x + row * slant / 8, y + row, width, 1}, 0);
    }
    return g;
}

grid make_noise(int side, int wall_percent) {
    grid g = grid_new("noise", side, side, 1);
    uint64_t dice = 4;
    for (size_t i = 0; i < (size_t)side * (size_t)side; i++)
        g.cells[i] = roll(&dice, 100) >= wall_percent;
    return g;
}

/* A tree of corridors, dug depth first from a random one of the last few junctions. */
grid make_maze(int side, int corridor) {
    grid g = grid_new("", side, side, 0);
    snprintf(g.name, sizeof g.name, "maze%d", corridor);
    uint64_t dice = 5;
    int pitch = corridor + 1, depth = 1;
    gm_cell *trail = zeroed((size_t)side * (size_t)side, sizeof *trail);
    grid_fill(&g, (gm_rect){0, 0, corridor, corridor}, 1);
    while (depth) {
        int pick = roll(&dice, 12) ? depth - 1 : roll(&dice, depth), choices = 0;
        gm_cell here = trail[pick], fresh[4];
        for (int way = 0; way < 4; way++) {
            gm_cell next = {here.x + pitch * ((way == 0) - (way == 1)),
                            here.y + pitch * ((way == 2) - (way == 3))};
            bool inside = next.x >= 0 && next.y >= 0 && next.x < side && next.y < side;
            if (inside && !*grid_at(&g, next.x, next.y)) fresh[choices++] = next;
        }
        if (!choices) {
            trail[pick] = trail[--depth];
            continue;
        }
        gm_cell next = trail[depth++] = fresh[roll(&dice, choices)];
        gm_rect dug = {next.x < here.x ? next.x : here.x, next.y < here.y ? next.y : here.y,
                       abs(next.x - here.x) + corridor, abs(next.y - here.y) + corridor};
        grid_fill(&g, dug, 1);
    }
    free(trail);
    return g;
}

grid make_warehouse(int width, int height) {
    grid g = grid_new("warehouse", width, height, 1);
    uint64_t dice = 6;
    for (int y = 110; y + 140 < height; y += 120)
        for (int x = y % 240 == 110 ? 0 : 90; x < width; x += 380)
            grid_fill(&g, (gm_rect){x, y, 300, 36}, 0);
    for (int pallet = 0; pallet < 25; pallet++) {
        int x = roll(&dice, width);
        grid_fill(&g, (gm_rect){x, 100 + roll(&dice, height - 200), 20, 20}, 0);
    }
    return g;
}

void add_terrain(grid *g) {
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++) {
            uint64_t patch = (uint64_t)(y / 10) << 20 | (uint64_t)((x + y / 10 * 5) / 14);
            patch = patch * 0x9e3779b97f4a7c15U;
            patch ^= patch >> 29;
            if (*grid_at(g, x, y)) *grid_at(g, x, y) = (uint8_t)(1 + roll(&patch, 9));
        }
}
