#include "base/number.h"
#include "commands/commands.h"
#include "output/answer.h"
#include "output/picture.h"
#include "output/sink.h"

#include <gridmove/vehicles.h>
#include <stdlib.h>

enum { MOST_PLANS = 100000, MOST_PATH_POINTS = 10000000 };

static void find_plans(gm_planner *planner, const gm_query *query, size_t most, answer *found) {
    gm_error error;
    found->plans = allocate(most, sizeof(gm_plan *));
    if (found->status == GM_OK)
        require(gm_planner_plans(planner, query, found->plans, most, &found->plan_count, &error),
                &error);
}

static void find_waypoints(gm_planner *planner, const gm_query *query, answer *found) {
    gm_error error;
    found->waypoints = allocate(found->plan ? gm_plan_length(found->plan) + 1 : 0, sizeof(size_t));
    if (found->plan && gm_planner_smooth(planner, query, found->plan, found->waypoints,
                                         &found->waypoint_count, &error) < 0)
        fail_in("--smooth", &error);
}

static void find_path(const problem *task, double step, answer *found) {
    gm_error error;
    size_t *count = &found->path_count;
    if (found->plan && gm_plan_path(found->plan, task->piece, step, NULL, sizeof(gm_path_point), 0,
                                    count, &error) < 0)
        fail_in("--path", &error);
    if (*count > MOST_PATH_POINTS)
        fail("--path: %zu points pass the limit of %d; take a longer step", *count,
             MOST_PATH_POINTS);
    found->path = allocate(*count, sizeof *found->path);
    if (!found->plan) return;
    require(gm_plan_path(found->plan, task->piece, step, found->path, sizeof(gm_path_point), *count,
                         count, &error),
            &error);
}

/* In cells, or 0 if no path is wanted. */
static double read_step(const problem *task, const char *typed) {
    double step = 0;
    fault why;
    if (!typed) return 0;
    if (!read_length(typed, task->frame.resolution, &step, &why))
        fail("--path %s: %s", typed, why.message);
    if (step <= 0) fail("--path needs a step above 0, such as 0.05m");
    return step;
}

/* The obstacles belong to the planner until its next call, so they are sought last. */
static answer ask(gm_planner *planner, const problem *task, const args *line) {
    size_t plans = (size_t)args_whole(line, FLAG_PLANS, 1, MOST_PLANS, 0);
    double step = read_step(task, line->last[FLAG_PATH]);
    answer found = {.counted = line->last[FLAG_COUNT] != NULL};
    gm_error error;
    found.status = require(gm_planner_solve(planner, &task->query, &found.plan, &error), &error);
    if (line->last[FLAG_ENGINE]) found.engine = copy_string(gm_planner_engine(planner));
    bool solved = found.status == GM_OK || found.status == GM_PARTIAL;
    gm_query whole = task->query;
    whole.advance = -1;
    if (found.counted && solved)
        require(gm_planner_count(planner, &whole, &found.count, &error), &error);
    if (plans) find_plans(planner, &whole, plans, &found);
    if (line->last[FLAG_SMOOTH]) find_waypoints(planner, &whole, &found);
    if (step > 0) find_path(task, step, &found);
    /* Asked even if there is a plan, so that a piece that slides is always refused. */
    if (line->last[FLAG_WHY]) {
        gm_status status =
            gm_planner_why(planner, &whole, &found.obstacles, &found.obstacle_count, &error);
        if (status < 0) fail_in("--why", &error);
        if (status == GM_OK && task->layered)
            found.obstacle_layers = gm_planner_why_layers(planner);
        found.removable = status == GM_OK;
        found.explained = !solved;
    }
    return found;
}

static void answer_free(answer *found) {
    gm_plan_free(found->plan);
    for (size_t i = 0; i < found->plan_count; i++) gm_plan_free(found->plans[i]);
    free((void *)found->plans);
    free(found->waypoints);
    free(found->path);
    free(found->engine);
}

static void refuse_together(const args *line, flag one, flag other) {
    if (line->last[one] && line->last[other])
        fail("%s and %s cannot be given together", FLAGS[one].name, FLAGS[other].name);
}

typedef enum answer_form { IN_WORDS, AS_JSON, AS_CSV } answer_form;

/* Without a flag, the name of the output decides. */
static answer_form choose_form(const args *line) {
    static const flag not_in_a_table[] = {FLAG_JSON, FLAG_PLANS, FLAG_COUNT, FLAG_WHY, FLAG_ENGINE};
    const char *path = line->last[FLAG_OUTPUT] ? line->last[FLAG_OUTPUT] : "";
    if (!line->last[FLAG_CSV] && (line->last[FLAG_JSON] || has_extension(path, ".json")))
        return AS_JSON;
    if (!line->last[FLAG_CSV] && !has_extension(path, ".csv")) return IN_WORDS;
    for (size_t i = 0; i < COUNT_OF(not_in_a_table); i++)
        if (line->last[not_in_a_table[i]])
            fail("%s cannot be given with CSV", FLAGS[not_in_a_table[i]].name);
    refuse_together(line, FLAG_PATH, FLAG_SMOOTH);
    return AS_CSV;
}

static int solve(const args *line) {
    answer_form form = choose_form(line);
    refuse_together(line, FLAG_PLANS, FLAG_ADVANCE);
    problem task = problem_read(line);
    problem_need_starts(&task);
    problem_need_goals(&task);
    note_idle_flags(&task, line);
    gm_scene scene = scene_of(&task, line);
    gm_planner *planner = problem_planner(&task);
    answer found = ask(planner, &task, line);

    text title = {0};
    describe_outcome(&title, &task, &found);
    scene.title = title.bytes;
    scene.plan = found.plan;
    scene.obstacles = found.obstacles;
    scene.obstacle_layers = found.obstacle_layers;
    scene.obstacle_count = found.obstacle_count;
    scene.waypoints = found.waypoints;
    scene.waypoint_count = found.waypoint_count;
    save_picture(&scene, line);
    text out = {0};
    if (form == AS_JSON) answer_as_json(&out, &task, &found);
    if (form == AS_CSV) answer_as_csv(&out, &task, &found);
    if (form == IN_WORDS) describe_answer(&out, &task, &found, &scene);
    if (form == AS_CSV && found.status != GM_OK) note("%s", title.bytes);
    print_to(line->last[FLAG_OUTPUT], &out);

    int code = found.plan ? EXIT_ANSWERED : EXIT_NO_PLAN;
    gmi_buffer_free(&title);
    answer_free(&found);
    gm_planner_free(planner);
    problem_free(&task);
    return code;
}

const command SOLVE_COMMAND = {
    .name = "solve",
    .run = solve,
    .bit = IN_SOLVE,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from PLACE --to PLACE [OPTIONS]",
    .summary = "find a cheapest plan, and draw it",
    .details = "Finds a cheapest plan from any start to any goal. X is the column and Y the row,\n"
               "from 0 at the top left; on a map with a resolution, 2m,3.5m is in metres.\n"
               "A pose may be a yaw, such as 90deg, and a place may be a name in the map.\n"
               "S and G in a text map stand in for --from and --to.\n"
               "Exits with 0 if there is a plan, 1 if there is none and 2 on bad input.\n",
    .examples = "  gridmove solve examples/rooms.txt\n"
                "  gridmove solve examples/rooms.txt --piece domino --to 12,4:vertical --json\n"
                "  gridmove solve examples/rooms.txt --block 5,2 --block 5,5 --why\n"
                "  gridmove solve examples/depot.yaml --piece vehicle:1.2x0.8m \\\n"
                "      --from -1m,0m:east --to 3.5m,2.5m:north --picture route.svg\n",
};
