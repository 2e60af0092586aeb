/* batches.c: what plans, preparation and a second thread do to the time of a batch. */
#include "sections.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static figure plans_over_costs(job *j, const row *r, const settings *o) {
    (void)o;
    setup costs_only = r->how;
    costs_only.asked = COSTS;
    double without = time_gridmove(j, costs_only), with = time_gridmove(j, r->how);
    return (figure){with / without, with};
}

void read_back(const settings *o) {
    print_columns(o);
    for (piece_id piece = 0; piece < PIECES; piece++)
        print_row(o, (row){.piece = piece,
                           .count = 40,
                           .measure = plans_over_costs,
                           .goal = "1.33 at most"});
}

/* The hand-written search carries nothing between queries, so a tenth of them tells its pace. */
static figure prepared_against_hand(job *j, const row *r, const settings *o) {
    (void)o;
    job sample = *j;
    sample.count /= 10;
    double theirs = time_by_hand(&sample, r->how), ours = time_gridmove(j, r->how);
    return (figure){theirs / ours, ours};
}

static figure prepared_against_unprepared(job *j, const row *r, const settings *o) {
    (void)o;
    setup unprepared = r->how;
    unprepared.prepare = false;
    double without = time_gridmove(j, unprepared), with = time_gridmove(j, r->how);
    return (figure){without / with, with};
}

void prepared(const settings *o) {
    print_columns(o);
    row r = {.piece = DOMINO,
             .count = 2000,
             .how.prepare = true,
             .measure = prepared_against_hand,
             .goal = "12, aim 25"};
    print_row(o, r);
    r.piece = ROBOT;
    print_row(o, r);
    r = (row){.count = 80,
              .how.prepare = true,
              .measure = prepared_against_unprepared,
              .goal = "about 1 or more"};
    for (r.piece = 0; r.piece < PIECES; r.piece++) {
        char label[64];
        snprintf(label, sizeof label, "%s, unprepared", piece_names[r.piece]);
        r.label = label;
        print_row(o, r);
    }
}

typedef struct shared_batch {
    job *work;
    const gm_map *map;
    const gm_piece *piece;
    const char *kernel;
    atomic_int next;
} shared_batch;

static void *take_queries(void *context) {
    shared_batch *batch = context;
    job *j = batch->work;
    gm_planner *planner = planner_for(batch->map, batch->piece, batch->kernel, NULL);
    for (int i = batch->next++; i < j->count; i = batch->next++)
        job_agree(j, i, ask(planner, PLANS, j->starts[i], j->goals[i]), "a thread");
    gm_planner_free(planner);
    return NULL;
}

static double time_batch(shared_batch *batch, bool two_threads) {
    pthread_t second;
    batch->next = 0;
    double began = wall_seconds();
    if (two_threads && pthread_create(&second, NULL, take_queries, batch))
        die("cannot start a thread");
    take_queries(batch);
    if (two_threads) pthread_join(second, NULL);
    return wall_seconds() - began;
}

static figure one_thread_over_two(job *j, const row *r, const settings *o) {
    (void)o;
    gm_map *map = grid_to_map(&j->ground);
    gm_piece *piece = piece_by_id(j->piece);
    shared_batch batch = {j, map, piece, r->how.kernel, 0};
    double one = INFINITY, two = INFINITY;
    for (int run = 0; run < 2; run++) {
        one = fmin(one, time_batch(&batch, false));
        two = fmin(two, time_batch(&batch, true));
    }
    gm_piece_free(piece);
    gm_map_free(map);
    return (figure){one / two, two / j->count};
}

void threads(const settings *o) {
    print_columns(o);
    row r = {.piece = DOMINO, .count = 300, .measure = one_thread_over_two, .goal = "about 2"};
    print_row(o, r);
    r.piece = ROBOT;
    print_row(o, r);
}
