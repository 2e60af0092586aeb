/* main.c: reads the arguments that bench/run passes on, and runs the sections. */
#include "sections/sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    section *run;
    const char *about;
} sections[] = {
    {"long", long_queries, "plans between random cells; times as fast as hand-written"},
    {"short", short_queries, "costs to a cell within 16; times as fast as hand-written"},
    {"unreachable", unreachable_queries, "a wall splits the map; times as fast as hand-written"},
    {"first", first_queries, "make the map and find one plan; times as fast as hand-written"},
    {"small", small_boards,
     "make a board of 100x100 and find one cost; times as fast as hand-written"},
    {"thin", thin_maps, "costs on maps one cell wide; times as fast as hand-written"},
    {"fields", fields, "the cost to everywhere; times as fast as hand-written"},
    {"readback", read_back, "the time for a plan over the time for its cost alone"},
    {"prepared", prepared,
     "2000 plans, preparation included, against hand-written; 80 against unprepared"},
    {"jumps", jump_points, "octile costs; times as fast as a hand-written jump point search"},
    {"hierarchy", hierarchy,
     "prepared octile costs; times as fast as a hand-written jump point search"},
    {"oddities", oddities,
     "costs with one odd thing on the map, over those without: mean (worst map)"},
    {"cliffs", cliffs, "the time for an awkward question, over that for its plain twin"},
    {"rules", rules, "costs for pieces with rules; times as fast as hand-written"},
    {"games", games, "what a game's turn asks, over the plain question of its size"},
    {"threads", threads, "a batch on two threads; times as fast as on one"},
    {"kernels", kernels, "long queries on each kernel; times as fast as hand-written"},
    {"memory", memory, "a planner's peak bytes for each placement, having flooded 1024x1024"},
    {"huge", huge, "a first query from corner to corner"},
    {"hostile", hostile, "how a first query grows with ten times the cells"},
    {"edits", edits, "an edit and a short plan, and a range of 12; 4096x4096 over 256x256"},
    {"vehicle", vehicle, "load a ROS map and find one plan across it"},
    {"lattices", lattices, "long plans for a vehicle that steers, beside a lattice A*"},
    {"peers", peers, "times as fast as other libraries, leaving out what they build first"},
};

static void print_help(void) {
    puts("usage: bench/run [SECTION...] [PIECE...] [FILE.map...] [FILE.yaml] [--kernel NAME]\n\n"
         "With no section, all are run. Pieces narrow the tables to their rows. Moving AI maps "
         "take\n"
         "the place of the maps that are made, and a ROS map that of the warehouse.\n");
    for (int i = 0; i < COUNT(sections); i++)
        printf("  %-12s %s\n", sections[i].name, sections[i].about);
    puts("  js, python   the packages' own benchmarks\n\npieces:");
    for (int i = 0; i < PIECES; i++) printf("  %s", piece_names[i]);
    puts("");
}

typedef struct choices {
    bool sections[COUNT(sections)], any_section;
    bool pieces[PIECES], any_piece;
} choices;

static bool choose(choices *chosen, const char *word) {
    for (int i = 0; i < COUNT(sections); i++)
        if (!strcmp(word, sections[i].name))
            return chosen->sections[i] = chosen->any_section = true;
    for (int i = 0; i < PIECES; i++)
        if (!strcmp(word, piece_names[i])) return chosen->pieces[i] = chosen->any_piece = true;
    return false;
}

/* Tells bench/run what the arguments ask for, so that it installs no more than that needs. */
static void list_sections(const choices *chosen) {
    if (!chosen->any_section) puts("everything");
    for (int i = 0; i < COUNT(sections); i++)
        if (!chosen->any_section || chosen->sections[i]) puts(sections[i].name);
}

static void take_file(settings *o, const char *path) {
    const char *ending = strrchr(path, '.');
    if (!ending) die("'%s' is no section, piece or map file; try --help", path);
    if (!strcmp(ending, ".yaml") || !strcmp(ending, ".yml"))
        o->ros = path;
    else
        o->maps[o->map_count++] = grid_read(path);
}

enum { MADE_MAPS = 6 };

static void make_maps(settings *o) {
    const grid made[MADE_MAPS] = {make_rooms(512),     make_caves(640),   make_streets(1024),
                                  make_noise(512, 25), make_maze(512, 8), make_maze(511, 1)};
    memcpy(o->maps, made, sizeof made);
    o->map_count = MADE_MAPS;
}

int main(int argc, char **argv) {
    static settings o = {.folder = "."};
    choices chosen = {0};
    bool listing = false;
    o.maps = zeroed((size_t)argc + MADE_MAPS, sizeof *o.maps);
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h")) return print_help(), 0;
        if (!strcmp(argv[i], "--kernel") && i + 1 < argc)
            o.kernel = argv[++i];
        else if (!strcmp(argv[i], "--list"))
            listing = true;
        else if (!strcmp(argv[i], "--folder") && i + 1 < argc)
            o.folder = argv[++i];
        else if (!choose(&chosen, argv[i]))
            take_file(&o, argv[i]);
    }
    if (listing) return list_sections(&chosen), 0;
    if (!o.map_count) make_maps(&o);
    for (int i = 0; i < PIECES; i++) o.skipped[i] = chosen.any_piece && !chosen.pieces[i];

    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("gridmove %s, kernel %s. Means are geometric; - is a map that the piece cannot get "
           "about.\n",
           gm_version(), o.kernel ? o.kernel : gm_kernel_name(0));
    for (int i = 0; i < COUNT(sections); i++) {
        if (chosen.any_section && !chosen.sections[i]) continue;
        printf("\n== %s: %s\n", sections[i].name, sections[i].about);
        sections[i].run(&o);
    }
    for (int i = 0; i < o.map_count; i++) grid_free(&o.maps[i]);
    free(o.maps);
    return 0;
}
