#include "commands/commands.h"
#include "output/answer.h"
#include "output/sink.h"

#include <stdlib.h>

static void moves_as_json(text *out, const problem *task, gm_status status, gm_plan *const *plans,
                          size_t count) {
    text_format(out, "{\"status\": \"%s\", \"moves\": [", gm_status_name(status));
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", {\"from\": {" : "{\"from\": {");
        state_as_json(out, task, gm_plan_state(plans[i], 0));
        text_add(out, "}, ");
        move_as_json(out, task, plans[i], 0);
        gm_direction direction = gm_plan_direction(plans[i], 0);
        text_add(out, direction ? ", \"direction\": " : ", \"direction\": null");
        if (direction) text_json_string(out, DIRECTION_NAMES[direction]);
        text_char(out, '}');
    }
    text_add(out, "]}\n");
}

static int run_moves(const args *line) {
    problem task = problem_read(line);
    problem_need_starts(&task);
    gm_planner *planner = problem_planner(&task);
    gm_error error;
    size_t count = 0;
    gm_status status =
        require(gm_planner_moves(planner, &task.query, NULL, 0, &count, &error), &error);
    gm_plan **plans = allocate(count, sizeof(gm_plan *));
    require(gm_planner_moves(planner, &task.query, plans, count, &count, &error), &error);

    text out = {0};
    if (line->last[FLAG_JSON]) {
        moves_as_json(&out, &task, status, plans, count);
    } else if (status != GM_OK) {
        describe_outcome(&out, &task, &(answer){.status = status});
        text_char(&out, '\n');
    } else {
        text_format(&out, "%s: ", gm_piece_name(task.piece));
        text_counted(&out, count, "legal move");
        text_add(&out, count ? "\n\n" : "\n");
        if (count) list_choices(&out, &task, plans, count);
    }
    print(&out);
    for (size_t i = 0; i < count; i++) gm_plan_free(plans[i]);
    free((void *)plans);
    gm_planner_free(planner);
    problem_free(&task);
    return status == GM_OK ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command MOVES_COMMAND = {
    .name = "moves",
    .run = run_moves,
    .bit = IN_MOVES,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from PLACE [OPTIONS]",
    .summary = "list the legal moves from a place",
    .details = "Lists every legal move from a place, with where it lands and what it costs.\n"
               "--set gives the counters. Exits with 1 if the piece does not fit there.\n",
    .examples = "  gridmove moves examples/rooms.txt --piece knight --from 3,3\n"
                "  gridmove moves examples/rooms.txt --piece domino --json\n",
};
