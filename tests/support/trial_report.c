/* trial_report.c: tells what a trial did, in the command's options so that it can be replayed. */
#include "trial_parts.h"

#include <math.h>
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
                                              "with stale landmarks",
                                              "sums refused as too large",
                                              "plans that change counters",
                                              "plans that change layer",
                                              "edits of heights",
                                              "costs at the ends",
                                              "via and visits",
                                              "among units",
                                              "partial plans",
                                              "lists of plans",
                                              "lists of moves",
                                              "traps",
                                              "smoothed plans",
                                              "arrays of fields",
                                              "searches over edits",
                                              "headings kept",
                                              "fields over edits",
                                              "goals off the map",
                                              "ways out of a crowd",
                                              "plans nearest the line",
                                              "plans that reverse least"};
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

static void log_place(trial *run, const char *before, gm_place place, int32_t layer) {
    const gm_pose *pose = place.pose < 0 ? NULL : gm_piece_pose(run->piece, (size_t)place.pose);
    trial_note(run, " %s %d,%d", before, place.x, place.y);
    if (layer != GM_EVERY_LAYER && run->land->layers > 1) trial_note(run, ",%d", layer);
    if (place.pose != GM_BARE) trial_note(run, ":%s", pose ? pose->name : "any");
}

static void log_places(trial *run, const char *option, const gm_place *places,
                       const int32_t *layers, const double *costs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        log_place(run, option, places[i], layer_in(layers, i, GM_EVERY_LAYER));
        if (layers && layers[i] == GM_EVERY_LAYER) trial_note(run, "(every layer)");
        if (costs) trial_note(run, "=%.17g", costs[i]);
    }
}

static void log_cells(trial *run, const char *option, const gm_cell *cells, const int32_t *layers,
                      size_t count) {
    for (size_t i = 0; i < count; i++)
        log_place(run, option, gm_at(cells[i].x, cells[i].y), layer_in(layers, i, GM_EVERY_LAYER));
}

static void log_grid(trial *run, const char *name, const double *grid) {
    if (grid) trial_note(run, " %s{", name);
    for (int32_t i = 0, shown = 0; grid && i < world_volume(run->land) && shown < 40; i++)
        if (grid[i] >= 0 && isfinite(grid[i]))
            trial_note(run, ++shown < 40 ? " [%d]=%.17g" : " [%d]=%.17g ...", i, grid[i]);
    if (grid) trial_note(run, " }");
}

static void log_query(trial *run, const gm_query *query) {
    static const char *const metrics[] = {"manhattan", "chebyshev", "euclid", "hex"};
    log_places(run, "--from", query->starts, query->start_layers, query->start_costs,
               query->start_count);
    log_places(run, "--to", query->goals, query->goal_layers, query->goal_costs, query->goal_count);
    log_places(run, "--via", query->via, query->via_layers, NULL, query->via_count);
    log_places(run, "--visit", query->visits, query->visit_layers, NULL, query->visit_count);
    log_cells(run, "--block", query->blockers, query->blocker_layers, query->blocker_count);
    log_cells(run, "--pass", query->allies, query->ally_layers, query->ally_count);
    log_cells(run, "--stop", query->stops, query->stop_layers, query->stop_count);
    log_grid(run, "start_grid", query->start_grid);
    log_grid(run, "goal_grid", query->goal_grid);
    for (size_t i = 0; query->counters && i < gm_piece_counter_count(run->piece); i++)
        trial_note(run, " --set %s=%d", gm_piece_counter(run->piece, i)->name, query->counters[i]);
    if (query->metric) trial_note(run, " --metric %s", metrics[query->metric]);
    if (query->sight) trial_note(run, " --sight");
    if (query->tolerance + query->angle_tolerance > 0)
        trial_note(run, " --tolerance %g,%gdeg", query->tolerance, query->angle_tolerance);
    if (query->ties) trial_note(run, " --ties line");
    if (query->advance >= 0) trial_note(run, " --advance %.17g", query->advance);
    if (query->keep_heading) trial_note(run, " --keep-heading");
    if (query->units)
        trial_note(run, " (unit %d, team %d, friends %d, enemies %d)", query->unit, query->team,
                   (int)query->friends, (int)query->enemies);
    if (query->within) trial_note(run, " --within %d", query->within);
    if (query->max_cost >= 0) trial_note(run, " --max-cost %.17g", query->max_cost);
    if (query->lenient) trial_note(run, " (lenient)");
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
    for (size_t i = 0; i <= gm_plan_length(plan); i++) {
        gm_state state = gm_plan_state(plan, i);
        log_place(run, i ? gm_plan_moves(plan)[i - 1].name : "from", state.place, state.layer);
        for (size_t j = 0; state.counters && j < gm_piece_counter_count(run->piece); j++)
            trial_note(run, "[%d]", state.counters[j]);
    }
    trial_note(run, "\n");
}

/* Whether some sum might pass 2^53 of the finest unit that the scene has ever needed. */
static bool may_outgrow_a_double(const trial *run) {
    const world *land = run->land;
    double terrain = 1;
    double factor = run->asked.end_step * 60;
    for (int32_t i = 0; i < world_volume(land); i++)
        terrain = fmax(terrain, fmax(land->cells[i].cost, land->heights ? land->heights[i] : 0));
    for (size_t i = 0; gm_piece_terrain(run->piece, i); i++)
        terrain = fmax(terrain, gm_piece_terrain(run->piece, i)->cost);
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(run->piece, i)) != NULL; i++)
        factor = fmax(factor, (move->cost + move->climb + move->descend) * terrain);
    for (int i = 0; i < land->link_count; i++) factor = fmax(factor, land->links[i].link.cost);
    bool decimal = run->game && run->game->precision == PRICES_DECIMAL && !run->edited;
    double per_cost = decimal ? run->game->move_scale * run->game->terrain_scale : 1e6;
    return factor * per_cost * world_volume(land) * 16 >= 0x1p53;
}

bool expect_answer(trial *run, answer expected, gm_status got) {
    return expect_status(run, got == expected.or_else ? got : expected.status, got);
}

bool expect_status(trial *run, gm_status expected, gm_status got) {
    if (got == GM_TOO_LARGE && may_outgrow_a_double(run)) {
        trial_note(run, "refused: %s\n", run->error.message);
        run->totals->checked[TOPIC_TOO_LARGE]++;
        run->refused = true;
        return false;
    }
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
    return ++*pauses < 100000 + 50L * run->game->states;
}
