/* races.c: the sections that set gridmove against another search. */
#include "sections.h"

#include <stdio.h>
#include <string.h>

static const double least_speedups[PIECES] = {15, 8, 8, 9, 9, 3, 10};
static const double hoped_speedups[PIECES] = {25, 12, 15, 12, 12, 5, 16};

/* A row for each piece. `goal` is for the three whose floods have one. */
static void race_all(const settings *o, row r, const char *goal) {
    print_columns(o);
    for (r.piece = 0; r.piece < PIECES; r.piece++) {
        r.goal = r.piece == DOMINO || r.piece == TERRAIN || r.piece == ROBOT ? goal : NULL;
        print_row(o, r);
    }
}

void long_queries(const settings *o) {
    print_columns(o);
    for (piece_id piece = 0; piece < PIECES; piece++) {
        char goal[32];
        snprintf(goal, sizeof goal, "%g, aim %g", least_speedups[piece], hoped_speedups[piece]);
        print_row(o, (row){.piece = piece, .count = 60, .goal = goal});
    }
}

void short_queries(const settings *o) {
    print_columns(o);
    for (piece_id piece = 0; piece < PIECES; piece++)
        print_row(o, (row){.piece = piece,
                           .apart = NEARBY,
                           .count = 1000,
                           .how.asked = COSTS,
                           .goal = piece == KNIGHT ? "0.7, aim 1.5" : "1, aim 1.5"});
}

void unreachable_queries(const settings *o) {
    race_all(o, (row){.apart = CUT_OFF, .count = 4}, "5");
}

void first_queries(const settings *o) {
    race_all(o, (row){.count = 10, .how.cold = true}, NULL);
}

void fields(const settings *o) {
    race_all(o, (row){.count = 3, .how.asked = FIELDS}, "5, aim 10");
}

void small_boards(const settings *o) {
    grid boards[] = {make_noise(100, 5), make_noise(100, 20), make_rooms(100), make_maze(100, 3)};
    snprintf(boards[0].name, sizeof boards[0].name, "sparse");
    settings small = *o;
    small.maps = boards;
    small.map_count = COUNT(boards);
    print_columns(&small);
    setup cold = {.asked = COSTS, .cold = true};
    print_row(&small, (row){.piece = ROOK, .count = 200, .how = cold, .goal = "1"});
    print_row(&small, (row){.piece = DOMINO, .count = 200, .how = cold, .goal = "1.5, aim 3"});
    cold.queue_only = true;
    print_row(&small, (row){"domino against a queue", DOMINO, .count = 200, .how = cold});
    for (int i = 0; i < COUNT(boards); i++) grid_free(&boards[i]);
}

void thin_maps(const settings *o) {
    grid strips[] = {grid_new("column", 1, 4000, 1), grid_new("row", 4000, 1, 1)};
    settings thin = *o;
    thin.maps = strips;
    thin.map_count = COUNT(strips);
    print_columns(&thin);
    print_row(&thin, (row){.piece = WALKER, .count = 100, .how.asked = COSTS, .goal = "1, aim 2"});
    print_row(&thin, (row){.piece = TERRAIN, .count = 100, .how.asked = COSTS});
    for (int i = 0; i < COUNT(strips); i++) grid_free(&strips[i]);
}

void kernels(const settings *o) {
    print_columns(o);
    for (size_t i = 0; gm_kernel_name(i); i++) {
        const char *kernel = gm_kernel_name(i);
        for (piece_id piece = 0; piece < PIECES; piece++) {
            char label[64], goal[32];
            snprintf(label, sizeof label, "%s %s", kernel, piece_names[piece]);
            snprintf(goal, sizeof goal, "%.3g",
                     strncmp(kernel, "avx", 3) ? 1 : 0.75 * least_speedups[piece]);
            print_row(o, (row){label, piece, .count = 20, .how.kernel = kernel, .goal = goal});
        }
    }
}

void peers(const settings *o) {
    const row rows[] = {
        {"Boost.Graph octile", OCTILE, .count = 20, .peer = "boost_path"},
        {"libtcod octile", OCTILE, .count = 20, .peer = "tcod_path"},
        {"l1-path-finder walker", WALKER, .count = 100, .peer = "l1_path"},
        {"libtcod field", TERRAIN, .count = 3, .how.asked = FIELDS, .peer = "tcod_field",
         .goal = "25"},
        {"SciPy field", TERRAIN, .count = 3, .how.asked = FIELDS, .peer = "scipy_field",
         .goal = "25"},
    };
    print_columns(o);
    for (int i = 0; i < COUNT(rows); i++) print_row(o, rows[i]);
}
