/* sizes.c: memory, and very large maps. */
#include "sections.h"

#include <math.h>
#include <stdio.h>

static double peak_bytes(const settings *o, const grid *g, const gm_piece *piece, question asked,
                         gm_place start, gm_place goal) {
    meter used = {0};
    gm_allocator allocator = meter_allocator(&used);
    gm_map *map = grid_to_map(g);
    gm_planner *planner = planner_for(map, piece, o->kernel, &allocator);
    ask(planner, asked, start, goal);
    gm_planner_free(planner);
    gm_map_free(map);
    return (double)used.peak;
}

static bool has_whole_costs(const gm_piece *piece) {
    for (size_t i = 0; i < gm_piece_move_count(piece); i++)
        if (fmod(gm_piece_move(piece, i)->cost, 1) != 0) return false;
    return true;
}

/* Scattered walls let every piece, a slider too, into every tile. The goal is walled in, with
 * too much room for a probe to find that out. */
void memory(const settings *o) {
    enum { SIDE = 1024 };
    grid g = make_noise(SIDE, 8), wide = grid_new("open", 4 * SIDE, 4 * SIDE, 1);
    grid_fill(&g, (gm_rect){500, 500, 5, 5}, 1);
    grid_fill(&g, (gm_rect){0, 0, 128, 128}, 0);
    grid_fill(&g, (gm_rect){0, 0, 125, 125}, 1);
    printf("%-22s %8s %8s | %-9s | kB for a short query on 4096x4096\n", "", "no plan", "field",
           "goal");
    for (size_t i = 0; gm_builtin_name(i); i++) {
        gm_piece *piece = piece_by_name(gm_builtin_name(i), 0);
        double placements = (double)SIDE * SIDE * (double)gm_piece_pose_count(piece);
        gm_place start = gm_at(502, 502), goal = gm_at(2, 2);
        printf("%-22s %8.2f %8.2f | %-9s | %.0f\n", gm_builtin_name(i),
               peak_bytes(o, &g, piece, COSTS, start, goal) / placements,
               peak_bytes(o, &g, piece, FIELDS, start, goal) / placements,
               has_whole_costs(piece) ? "8 at most" : "-",
               peak_bytes(o, &wide, piece, PLANS, start, gm_at(510, 506)) / 1e3);
        gm_piece_free(piece);
    }
    grid_free(&g);
    grid_free(&wide);
}

/* Takes the grid, and crosses it from corner to corner with each piece. */
static void cross_corners(const settings *o, grid g, const char *const *pieces) {
    int side = g.width;
    grid_fill(&g, (gm_rect){0, 0, 8, 8}, 1);
    grid_fill(&g, (gm_rect){side - 8, side - 8, 8, 8}, 1);
    gm_map *map = grid_to_map(&g);
    grid_free(&g);
    for (; *pieces; pieces++) {
        crossing c = cross(map, *pieces, o->kernel, gm_at(0, 0), gm_at(side - 1, side - 1));
        printf("%-22s %-6s %6d %9.0f %9.3f %9.1f | a legal plan\n", *pieces, g.name, side, c.cost,
               c.seconds, c.bytes / 1e6);
    }
    gm_map_free(map);
}

void huge(const settings *o) {
    printf("%-22s %-6s %6s %9s %9s %9s | goal\n", "", "map", "side", "cost", "seconds", "MB");
    cross_corners(o, grid_new("open", 4000, 4000, 1),
                  (const char *[]){"rook", "rook:limit=3", "rook:limit=100", NULL});
    cross_corners(o, make_noise(16384, 10), (const char *[]){"rook", "domino", NULL});
}
