/* steppers.c: the octile piece beside a jump point search by hand, unprepared and prepared, and
 * what a little odd ground does to it. */
#include "../hand/jumps.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>

static gm_cell cell_of(gm_place place) {
    return (gm_cell){place.x, place.y};
}

typedef struct rival_run {
    job *work;
    jumper *rival;
} rival_run;

static void answer_by_jumps(void *context) {
    const rival_run *run = context;
    job *j = run->work;
    for (int i = 0; i < j->count; i++)
        job_agree(j, i, jumper_cost(run->rival, cell_of(j->starts[i]), cell_of(j->goals[i])),
                  "the jump point search");
}

/* It is set up off the clock. */
static double time_jumps_by_hand(job *j) {
    rival_run run = {j, jumper_new(&j->ground)};
    double seconds = best_seconds(answer_by_jumps, &run);
    jumper_free(run.rival);
    return seconds / j->count;
}

typedef struct stepper_run {
    job *work;
    gm_map *map;
    gm_piece *piece;
    const char *kernel;
    gm_planner *planner; /* NULL for a new one each time */
} stepper_run;

static stepper_run run_for(job *j, const row *r) {
    return (stepper_run){j, grid_to_map(&j->ground), piece_by_id(j->piece), r->how.kernel, NULL};
}

static void end_run(stepper_run *run) {
    gm_planner_free(run->planner);
    gm_piece_free(run->piece);
    gm_map_free(run->map);
}

static void answer_costs(void *context) {
    const stepper_run *run = context;
    job *j = run->work;
    gm_planner *planner =
        run->planner ? run->planner : planner_for(run->map, run->piece, run->kernel, NULL);
    for (int i = 0; i < j->count; i++) {
        gm_query query = gm_query_between(&j->starts[i], &j->goals[i]);
        gm_error error;
        double cost;
        if (gm_planner_cost(planner, &query, &cost, &error) < GM_OK) die("%s", error.message);
        job_agree(j, i, cost, "gridmove");
    }
    if (!run->planner) gm_planner_free(planner);
}

/* A planner keeps what its scans find, so this times a new one, which starts with nothing. */
static figure new_planner_against_jumps(job *j, const row *r, const settings *o) {
    (void)o;
    stepper_run run = run_for(j, r);
    double theirs = time_jumps_by_hand(j), ours = best_seconds(answer_costs, &run) / j->count;
    end_run(&run);
    return (figure){theirs / ours, ours};
}

static figure used_planner_against_jumps(job *j, const row *r, const settings *o) {
    (void)o;
    double theirs = time_jumps_by_hand(j), ours = time_gridmove(j, r->how);
    return (figure){theirs / ours, ours};
}

void jump_points(const settings *o) {
    print_columns(o);
    row r = {"a new planner",
             OCTILE,
             .count = 1000,
             .how.asked = COSTS,
             .measure = new_planner_against_jumps,
             .goal = "1, aim 1.5"};
    print_row(o, r);
    r.label = "a used planner";
    r.count = 100;
    r.measure = used_planner_against_jumps;
    print_row(o, r);
}

typedef struct index_figures {
    double speed, query_seconds, seconds, bytes_per_cell;
} index_figures;

static index_figures measure_index(job *j, const row *r) {
    meter used = {0};
    gm_allocator allocator = meter_allocator(&used);
    stepper_run run = run_for(j, r);
    gm_landmarks *index;
    gm_error error;
    run.planner = planner_for(run.map, run.piece, run.kernel, &allocator);
    double began = cpu_seconds();
    must(gm_planner_prepare(run.planner, 100000000, NULL, &index, &error), &error);
    index_figures found = {.seconds = cpu_seconds() - began};
    must(gm_planner_use(run.planner, index, &error), &error);
    found.query_seconds = best_seconds(answer_costs, &run) / j->count;
    found.speed = time_jumps_by_hand(j) / found.query_seconds;
    end_run(&run);
    found.bytes_per_cell = (double)used.live / (double)grid_free_cells(&j->ground);
    gm_landmarks_free(index);
    return found;
}

void hierarchy(const settings *o) {
    if (o->skipped[OCTILE]) return;
    double logs = 0;
    int measured = 0;
    printf("%-22s %9s %9s %12s %16s\n", "", "times", "us/query", "s to prepare", "bytes/free cell");
    for (int i = 0; i < o->map_count; i++) {
        job j;
        if (!job_new(&j, &o->maps[i], OCTILE, ANYWHERE, 300)) continue;
        index_figures found = measure_index(&j, &(row){.how.kernel = o->kernel});
        job_free(&j);
        printf("%-22s %9.1f %9.1f %12.2f %16.1f\n", o->maps[i].name, found.speed,
               1e6 * found.query_seconds, found.seconds, found.bytes_per_cell);
        logs += log(found.speed);
        measured++;
    }
    if (measured) printf("%-22s %9.1f | goal: 4, aim 10\n", "mean", exp(logs / measured));
}
