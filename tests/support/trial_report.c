/* trial_report.c: tells what a trial did, in the command's options so that it can be replayed. */
#include "trial_parts.h"

#include <stdarg.h>

const char *topic_name(topic which) {
    static const char *const names[TOPICS] = {"found",
                                              "nearest",
                                              "start_blocked",
                                              "goal_blocked",
                                              "unreachable",
                                              "over_limit",
                                              "pauses resumed",
                                              "cancelled",
                                              "costs past 16 bits",
                                              "costs past 32 bits",
                                              "matrix rows",
                                              "exact counts",
                                              "infinite counts",
                                              "overflowing counts",
                                              "walls in the way",
                                              "no walls to blame",
                                              "fields from starts",
                                              "fields to goals",
                                              "edits",
                                              "with landmarks",
                                              "with stale landmarks"};
    return names[which];
}

void trial_note(trial *run, const char *format, ...) {
    if (!run->log) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(run->log, format, arguments);
    va_end(arguments);
    fflush(run->log);
}

bool trial_fail(trial *run, const char *format, ...) {
    char reason[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    snprintf(run->totals->failure, sizeof run->totals->failure, "%s on %dx%d, %s [%s]: %s",
             gm_piece_name(run->piece), run->land->width, run->land->height, run->call, run->kernel,
             reason);
    if (run->log && run->edited) world_print(run->land, run->log);
    trial_note(run, "FAILED: %s\n", run->totals->failure);
    return false;
}

static void log_place(trial *run, const char *before, gm_place place) {
    const gm_pose *pose = place.pose < 0 ? NULL : gm_piece_pose(run->piece, (size_t)place.pose);
    trial_note(run, " %s %d,%d", before, place.x, place.y);
    if (place.pose != GM_BARE) trial_note(run, ":%s", pose ? pose->name : "any");
}

static void log_cells(trial *run, const char *option, const gm_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) log_place(run, option, gm_at(cells[i].x, cells[i].y));
}

static void log_query(trial *run, const gm_query *query) {
    for (size_t i = 0; i < query->start_count; i++) log_place(run, "--from", query->starts[i]);
    for (size_t i = 0; i < query->goal_count; i++) log_place(run, "--to", query->goals[i]);
    log_cells(run, "--block", query->blockers, query->blocker_count);
    log_cells(run, "--pass", query->allies, query->ally_count);
    log_cells(run, "--stop", query->stops, query->stop_count);
    if (query->within) trial_note(run, " --within %d", query->within);
    if (query->max_cost >= 0) trial_note(run, " --max-cost %.17g", query->max_cost);
    if (query->nearest) trial_note(run, " --nearest");
    if (query->work_limit) trial_note(run, "  # work_limit %d", (int)query->work_limit);
}

gm_planner *trial_begin(trial *run, const char *call, int kernel, const gm_query *query) {
    run->call = call;
    run->kernel = gm_kernel_name((size_t)kernel);
    run->error = (gm_error){0};
    trial_note(run, "%s [%s]", call, run->kernel);
    if (query && run->log) log_query(run, query);
    trial_note(run, "\n");
    return run->planners[kernel];
}

void log_plan(trial *run, const gm_plan *plan) {
    if (!plan || !run->log) return;
    trial_note(run, "plan of cost %.17g", gm_plan_cost(plan));
    log_place(run, "from", gm_plan_start(plan));
    for (size_t i = 0; i < gm_plan_length(plan); i++)
        log_place(run, gm_plan_moves(plan)[i].name, gm_plan_moves(plan)[i].to);
    trial_note(run, "\n");
}

bool expect_status(trial *run, gm_status expected, gm_status got) {
    if (got != expected)
        return trial_fail(run, "expected %s, got %s (%s)", gm_status_name(expected),
                          gm_status_name(got), run->error.message);
    if (got != GM_OK && (run->error.status != got || !run->error.message[0]))
        return trial_fail(run, "%s came without its gm_error", gm_status_name(got));
    return true;
}

bool expect_cost(trial *run, double expected, double got) {
    return rules_agree(run->game, expected, got) ||
           trial_fail(run, "expected cost %.17g, got %.17g", expected, got);
}

bool keeps_pausing(trial *run, gm_status status, long *pauses) {
    if (status != GM_PAUSED) return false;
    if (*pauses == 0) run->totals->checked[TOPIC_RESUMED]++;
    return ++*pauses < 100000 + 50L * run->game->placements;
}
