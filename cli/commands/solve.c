#include "commands/commands.h"
#include "output/answer.h"
#include "output/picture.h"
#include "output/sink.h"

/* The obstacles belong to the planner until its next call, so they are sought last. */
static answer ask(gm_planner *planner, const gm_query *query, const args *line) {
    answer found = {.counted = line->last[FLAG_COUNT] != NULL};
    gm_error error;
    found.status = require(gm_planner_solve(planner, query, &found.plan, &error), &error);
    if (found.counted && found.status == GM_OK)
        require(gm_planner_count(planner, query, &found.count, &error), &error);
    /* Asked even if there is a plan, so that a piece that slides is always refused. */
    if (line->last[FLAG_WHY]) {
        gm_status status =
            gm_planner_why(planner, query, &found.obstacles, &found.obstacle_count, &error);
        if (status < 0) fail_in("--why", &error);
        found.removable = status == GM_OK;
        found.explained = found.status != GM_OK;
    }
    return found;
}

static int solve(const args *line) {
    problem task = problem_read(line);
    if (!problem_mark_starts(&task))
        fail("there is no start: give --from X,Y, or put an S in the map");
    if (!problem_mark_goals(&task)) fail("there is no goal: give --to X,Y, or put a G in the map");
    gm_scene scene = scene_of(&task, line);
    gm_planner *planner = problem_planner(&task);
    answer found = ask(planner, &task.query, line);

    text title = {0};
    describe_outcome(&title, &task, &found);
    scene.title = title.bytes;
    scene.plan = found.plan;
    scene.obstacles = found.obstacles;
    scene.obstacle_count = found.obstacle_count;
    save_picture(&scene, line);
    text out = {0};
    if (line->last[FLAG_JSON]) {
        answer_as_json(&out, &task, &found);
    } else {
        describe_answer(&out, &task, &found, &scene);
    }
    print(&out);

    int code = found.plan ? EXIT_ANSWERED : EXIT_NO_PLAN;
    gmi_buffer_free(&title);
    gm_plan_free(found.plan);
    gm_planner_free(planner);
    problem_free(&task);
    return code;
}

const command SOLVE_COMMAND = {
    .name = "solve",
    .run = solve,
    .takes = TAKES(PIECE) | TAKES(FROM) | TAKES(TO) | TAKES(WITHIN) | TAKES(NEAREST) |
             TAKES(MAX_COST) | TAKES(COUNT) | TAKES(WHY) | TAKES(JSON) | TAKES(PICTURE) |
             TAKES(CROP) | TAKES(ANIMATE) | TAKES_WORLD | TAKES_MAP,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from PLACE --to PLACE [OPTIONS]",
    .summary = "find a cheapest plan, and draw it",
    .details = "Finds a cheapest plan from any start to any goal. X is the column and Y the row,\n"
               "from 0 at the top left; on a map with a resolution, 2m,3.5m is in metres.\n"
               "S and G in a text map stand in for --from and --to.\n"
               "Exits with 0 if there is a plan, 1 if there is none and 2 on bad input.\n",
    .examples = "  gridmove solve examples/rooms.txt\n"
                "  gridmove solve examples/rooms.txt --piece domino --to 12,4:vertical --json\n"
                "  gridmove solve examples/rooms.txt --block 5,2 --block 5,5 --why\n"
                "  gridmove solve examples/depot.yaml --piece vehicle:1.2x0.8m \\\n"
                "      --from -1m,0m:east --to 3.5m,2.5m:north --picture route.svg\n",
};
