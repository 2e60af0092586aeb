/* sections.h: the benchmark's sections, and the table of ratios that most of them print. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "../measure/job.h"

typedef struct settings {
    grid *maps;
    int map_count;
    bool skipped[PIECES];
    const char *kernel; /* NULL for the fastest */
    const char *ros;    /* a ROS map's YAML, or NULL to make one */
    const char *folder; /* holds the peers' programs and the files that are made */
} settings;

typedef struct figure {
    double ratio;
    double seconds; /* gridmove's, for one query */
} figure;

/* A row has one job on each map, and `measure` turns a job into its figure. */
typedef struct row {
    const char *label; /* NULL for the piece's name */
    piece_id piece;
    reach apart;
    int count;
    setup how;
    const char *peer;
    figure (*measure)(job *j, const struct row *r, const settings *o); /* NULL for `race` */
    const char *goal;
} row;

void print_columns(const settings *o);
void print_row(const settings *o, row r);

/* The time by hand, or the peer's, over gridmove's. */
figure race(job *j, const row *r, const settings *o);

typedef void section(const settings *o);
section long_queries, short_queries, unreachable_queries, first_queries, small_boards, fields;
section kernels, peers, read_back, prepared, threads;
section thin_maps, rules, cliffs, games;
section memory, huge, hostile, edits, vehicle, lattices;
section jump_points, oddities, hierarchy;

#endif
