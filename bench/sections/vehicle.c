/* vehicle.c: a first query should not grow with the area of the footprint. */
#include "sections.h"

#include <gridmove/formats.h>
#include <stdio.h>
#include <stdlib.h>

#define VEHICLE "vehicle:1.2x0.8m"

typedef struct trip {
    const char *path, *piece, *kernel;
    gm_place start, goal;
    double cost;
} trip;

typedef struct loaded {
    gm_map_file *file;
    gm_piece *piece;
    gm_planner *planner;
} loaded;

static loaded load(const trip *t) {
    loaded l;
    gm_error error;
    must(gm_map_file_open(t->path, NULL, &l.file, &error), &error);
    l.piece = piece_by_name(t->piece, gm_map_file_frame(l.file).resolution);
    l.planner = planner_for(gm_map_file_map(l.file), l.piece, t->kernel, NULL);
    return l;
}

static void unload(loaded l) {
    gm_planner_free(l.planner);
    gm_piece_free(l.piece);
    gm_map_file_free(l.file);
}

static FILE *create(char *path, size_t size, const char *folder, const char *name) {
    snprintf(path, size, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file) die("cannot write %s", path);
    return file;
}

/* Leaves the path of the YAML in `path`. */
static void write_warehouse(char *path, size_t size, const char *folder) {
    grid g = make_warehouse(1000, 1680);
    FILE *image = create(path, size, folder, "warehouse.pgm");
    fprintf(image, "P5\n%d %d\n255\n", g.width, g.height);
    for (int i = 0; i < g.width * g.height; i++) fputc(g.cells[i] ? 254 : 0, image);
    FILE *yaml = create(path, size, folder, "warehouse.yaml");
    fputs("image: warehouse.pgm\nresolution: 0.03\norigin: [0, 0, 0]\nnegate: 0\n"
          "occupied_thresh: 0.65\nfree_thresh: 0.25\n",
          yaml);
    if (fclose(image) || fclose(yaml)) die("cannot write %s", path);
    grid_free(&g);
}

/* Sets the goal to the furthest position that the vehicle reaches, and says how far that is. */
static int go_furthest(trip *t, loaded l) {
    gm_query query = gm_query_defaults();
    query.starts = &t->start;
    query.start_count = 1;
    gm_field *field;
    if (gm_planner_field(l.planner, &query, &field, NULL) != GM_OK) return 0;
    gm_rect bounds = gm_field_bounds(field);
    int furthest = 0;
    for (int y = bounds.y; y < bounds.y + bounds.height; y += 8)
        for (int x = bounds.x; x < bounds.x + bounds.width; x += 8) {
            int away = abs(x - t->start.x) + abs(y - t->start.y);
            if (away <= furthest || gm_field_cost(field, (gm_place){x, y, GM_ANY_POSE}) < 0)
                continue;
            furthest = away;
            t->goal = gm_at(x, y);
        }
    gm_field_free(field);
    return furthest;
}

static void choose_ends(trip *t) {
    loaded l = load(t);
    gm_frame frame = gm_map_file_frame(l.file);
    for (int y = 0; y < frame.height; y += 16)
        for (int x = 0; x < frame.width; x += 16) {
            t->start = gm_at(x, y);
            if (2 * go_furthest(t, l) < frame.width + frame.height) continue;
            unload(l);
            return;
        }
    die("%s cannot cross %s", t->piece, t->path);
}

static void load_and_solve(void *context) {
    trip *t = context;
    loaded l = load(t);
    t->cost = ask(l.planner, PLANS, t->start, t->goal);
    unload(l);
}

static double print_trip(trip t) {
    double seconds = best_seconds(load_and_solve, &t);
    if (t.cost < 0) die("%s finds no plan on %s", t.piece, t.path);
    printf("%-22s %8.1f ms, cost %g\n", t.piece, 1e3 * seconds, t.cost);
    return seconds;
}

void vehicle(const settings *o) {
    char made[4096];
    if (!o->ros) write_warehouse(made, sizeof made, o->folder);
    trip t = {.path = o->ros ? o->ros : made, .piece = VEHICLE, .kernel = o->kernel};
    choose_ends(&t);
    printf("%s, from %d,%d to %d,%d\n", o->ros ? o->ros : "a warehouse of 1000x1680 cells",
           t.start.x, t.start.y, t.goal.x, t.goal.y);
    double large = print_trip(t);
    t.piece = "robot";
    double small = print_trip(t);
    printf("%-22s %8.2f | 3 at most\n", "vehicle over robot", large / small);
}
