#include "job.h"

#include <string.h>

gm_piece *piece_by_name(const char *name, double resolution) {
    gm_piece *piece;
    gm_error error;
    must(gm_piece_named(name, resolution, NULL, &piece, &error), &error);
    return piece;
}

gm_piece *piece_by_text(const char *text) {
    gm_piece *piece;
    gm_error error;
    must(gm_piece_parse(text, strlen(text), NULL, &piece, &error), &error);
    return piece;
}

gm_piece *piece_by_id(piece_id piece) {
    if (piece == ROBOT) return piece_by_name("robot:turn=2", 0);
    return piece_by_name(piece_names[piece == TERRAIN ? WALKER : piece], 0);
}

gm_planner *planner_for(const gm_map *map, const gm_piece *piece, const char *kernel,
                        const gm_allocator *allocator) {
    gm_planner_options options = gm_planner_defaults();
    options.kernel = kernel;
    options.allocator = allocator;
    gm_planner *planner;
    gm_error error;
    must(gm_planner_new(map, piece, &options, &planner, &error), &error);
    return planner;
}

double ask(gm_planner *planner, question asked, gm_place start, gm_place goal) {
    gm_query query = gm_query_between(&start, &goal);
    gm_error error;
    gm_status status;
    double cost = -1;
    if (asked == COSTS) {
        status = gm_planner_cost(planner, &query, &cost, &error);
    } else if (asked == PLANS) {
        gm_plan *plan;
        status = gm_planner_solve(planner, &query, &plan, &error);
        if (plan) cost = gm_plan_cost(plan);
        gm_plan_free(plan);
    } else {
        gm_field *field;
        query.goal_count = 0;
        status = gm_planner_field(planner, &query, &field, &error);
        if (field) cost = gm_field_cost(field, goal);
        gm_field_free(field);
    }
    if (status != GM_UNREACHABLE && status != GM_GOAL_BLOCKED) must(status, &error);
    return cost;
}

typedef struct gridmove_run {
    job *work;
    setup how;
    gm_piece *piece;
    gm_planner *planner;
} gridmove_run;

static void answer_cold(void *context) {
    gridmove_run *run = context;
    job *j = run->work;
    for (int i = 0; i < j->count; i++) {
        gm_map *map = grid_to_map(&j->ground);
        gm_planner *planner = planner_for(map, run->piece, run->how.kernel, NULL);
        job_agree(j, i, ask(planner, run->how.asked, j->starts[i], j->goals[i]), "gridmove");
        gm_planner_free(planner);
        gm_map_free(map);
    }
}

static void answer_warm(void *context) {
    gridmove_run *run = context;
    job *j = run->work;
    gm_landmarks *landmarks = NULL;
    gm_error error;
    if (run->how.prepare) {
        gm_query sample = gm_query_between(j->starts, j->goals);
        sample.start_count = sample.goal_count = (size_t)j->count;
        must(gm_planner_prepare(run->planner, (uint64_t)j->count, &sample, &landmarks, &error),
             &error);
        must(gm_planner_use(run->planner, landmarks, &error), &error);
    }
    for (int i = 0; i < j->count; i++)
        job_agree(j, i, ask(run->planner, run->how.asked, j->starts[i], j->goals[i]), "gridmove");
    if (landmarks) must(gm_planner_use(run->planner, NULL, &error), &error);
    gm_landmarks_free(landmarks);
}

double time_gridmove(job *j, setup how) {
    gridmove_run run = {j, how, piece_by_id(j->piece), NULL};
    gm_map *map = how.cold ? NULL : grid_to_map(&j->ground);
    if (map) run.planner = planner_for(map, run.piece, how.kernel, NULL);
    double seconds = best_seconds(how.cold ? answer_cold : answer_warm, &run);
    gm_planner_free(run.planner);
    gm_map_free(map);
    gm_piece_free(run.piece);
    return seconds / j->count;
}

crossing cross(const gm_map *map, const char *name, const char *kernel, gm_place start,
               gm_place goal) {
    meter used = {0};
    gm_allocator allocator = meter_allocator(&used);
    gm_piece *piece = piece_by_name(name, 0);
    gm_query query = gm_query_between(&start, &goal);
    gm_plan *plan;
    gm_error error;
    double began = cpu_seconds();
    gm_planner *planner = planner_for(map, piece, kernel, &allocator);
    must(gm_planner_solve(planner, &query, &plan, &error), &error);
    crossing result = {cpu_seconds() - began, (double)used.peak, gm_plan_cost(plan)};
    must(gm_plan_check(map, piece, &query, gm_plan_start(plan), gm_plan_moves(plan),
                       gm_plan_length(plan), result.cost, NULL, &error),
         &error);
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_piece_free(piece);
    return result;
}
