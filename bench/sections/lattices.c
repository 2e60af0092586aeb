/* lattices.c: a vehicle that steers, beside a hand-written lattice A*. */
#include "../hand/lattice.h"
#include "sections.h"

#include <gridmove/formats.h>
#include <math.h>
#include <stdio.h>

#define STEERING "vehicle:1.2x0.8m,radius=0.6m"
enum { TRIPS = 4 };

typedef struct trips {
    gm_place starts[TRIPS], goals[TRIPS];
    double costs[TRIPS];
    gm_planner *planner;
    lattice *rival;
} trips;

static void drive_with_gridmove(void *context) {
    trips *t = context;
    for (int i = 0; i < TRIPS; i++) t->costs[i] = ask(t->planner, PLANS, t->starts[i], t->goals[i]);
}

static void drive_by_hand(void *context) {
    trips *t = context;
    for (int i = 0; i < TRIPS; i++) {
        double cost = lattice_cost(t->rival, t->starts[i], t->goals[i]);
        if (fabs(cost - t->costs[i]) > 5e-4 * t->costs[i])
            die("the lattice A* finds a cost of %g, and gridmove %g", cost, t->costs[i]);
    }
}

static gm_place random_place(uint64_t *dice, const gm_map *map, const gm_piece *piece) {
    gm_place place;
    place.x = roll(dice, gm_map_width(map));
    place.y = roll(dice, gm_map_height(map));
    place.pose = roll(dice, (int)gm_piece_pose_count(piece));
    return place;
}

/* Ends that are at least half of the map's longer side apart, with a plan between them. */
static void choose_trips(trips *t, const gm_map *map, const gm_piece *piece) {
    uint64_t dice = 1;
    double least = fmax(gm_map_width(map), gm_map_height(map)) / 2;
    for (int i = 0, tries = 0; i < TRIPS; tries++) {
        if (tries == 100000) die("%s cannot cross the map", STEERING);
        gm_place start = t->starts[i] = random_place(&dice, map, piece);
        gm_place goal = t->goals[i] = random_place(&dice, map, piece);
        gm_query query = gm_query_between(&start, &goal);
        i += hypot(start.x - goal.x, start.y - goal.y) >= least &&
             gm_planner_cost(t->planner, &query, &t->costs[i], NULL) == GM_OK;
    }
}

static double print_race(const char *label, trips *t, const gm_map *map, const gm_piece *piece) {
    t->rival = lattice_new(map, piece);
    double ours = best_seconds(drive_with_gridmove, t);
    double theirs = best_seconds(drive_by_hand, t);
    lattice_free(t->rival);
    printf("%-22s %8.1f ms a plan, by hand %8.1f | %6.2f times as fast\n", label,
           1e3 * ours / TRIPS, 1e3 * theirs / TRIPS, theirs / ours);
    return ours;
}

static gm_map *warehouse_map(const settings *o, double *resolution) {
    if (!o->ros) {
        /* At 3 cm a cell the rival would take minutes. */
        grid fine = make_warehouse(1000, 1680);
        grid g = grid_new("warehouse", 500, 840, 1);
        for (int i = 0; i < fine.width * fine.height; i++)
            *grid_at(&g, i % fine.width / 2, i / fine.width / 2) &= fine.cells[i] > 0;
        gm_map *map = grid_to_map(&g);
        grid_free(&fine);
        grid_free(&g);
        *resolution = 0.06;
        return map;
    }
    gm_map_file *file;
    gm_error error;
    must(gm_map_file_open(o->ros, NULL, &file, &error), &error);
    gm_map *map = gm_map_file_take(file);
    *resolution = gm_map_file_frame(file).resolution;
    gm_map_file_free(file);
    return map;
}

void lattices(const settings *o) {
    double resolution;
    gm_map *map = warehouse_map(o, &resolution);
    gm_piece *piece = piece_by_name(STEERING, resolution);
    trips t = {.planner = planner_for(map, piece, o->kernel, NULL)};
    choose_trips(&t, map, piece);
    printf("%s on %s\n", STEERING, o->ros ? o->ros : "a warehouse of 500x840 cells of 6 cm");
    double bare = print_race("bare walls", &t, map, piece);

    gm_error error;
    gm_inflation inflation = gm_inflation_defaults();
    inflation.radius = 1 / resolution;
    inflation.inscribed = 0.4 / resolution;
    must(gm_map_inflate(map, &inflation, &error), &error);
    double inflated = print_race("inflated by 1 m", &t, map, piece);
    printf("%-22s %8.2f | 2 at most\n", "inflated over bare", inflated / bare);
    gm_planner_free(t.planner);
    gm_piece_free(piece);
    gm_map_free(map);
}
