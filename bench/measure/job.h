/* job.h: a piece, a map and some queries, which each contestant answers against the clock. The
 * first to answer sets the costs, and the run stops if another disagrees. */
#ifndef BENCH_JOB_H
#define BENCH_JOB_H

#include "../hand/hand.h"

extern const char *const piece_names[PIECES];

/* How far apart the two ends of a query are. */
typedef enum reach {
    ANYWHERE, /* both at random in one large region */
    NEARBY,   /* within 16 cells each way */
    CUT_OFF   /* on the two sides of a wall down the middle of the map */
} reach;

typedef struct job {
    piece_id piece;
    grid ground;
    int count;
    gm_place *starts, *goals;
    double *costs; /* NaN until answered */
} job;

/* False, with nothing to free, if the piece cannot get about on this map. */
bool job_new(job *j, const grid *g, piece_id piece, reach apart, int count);
void job_free(job *j);
void job_agree(job *j, int query, double cost, const char *who);

typedef enum question { PLANS, COSTS, FIELDS } question;

typedef struct setup {
    question asked;
    bool cold;          /* every query makes its own map and scratch from the bytes */
    bool prepare;       /* gridmove may prepare, on the clock */
    bool queue_only;    /* by hand, A* is not tried */
    const char *kernel; /* NULL for the fastest */
} setup;

/* Each gives the CPU seconds of a query. By hand, it is the faster of a queue and A*. */
double time_gridmove(job *j, setup how);
double time_by_hand(job *j, setup how);

/* Runs the program `peer` in `folder`, with the job on its standard input: see peers/job.hpp. */
double time_peer(job *j, const char *folder, const char *peer);

/* ---- gridmove's calls, stopping at any error ---- */

gm_piece *piece_by_id(piece_id piece);
gm_piece *piece_by_name(const char *name, double resolution);
gm_piece *piece_by_text(const char *text);
gm_planner *planner_for(const gm_map *map, const gm_piece *piece, const char *kernel,
                        const gm_allocator *allocator);

/* The cost, or -1 if there is proven to be no plan. */
double ask(gm_planner *planner, question asked, gm_place start, gm_place goal);

/* A first query on a map. The plan must exist, and is replayed off the clock. */
typedef struct crossing {
    double seconds, bytes, cost;
} crossing;

crossing cross(const gm_map *map, const char *name, const char *kernel, gm_place start,
               gm_place goal);

#endif
