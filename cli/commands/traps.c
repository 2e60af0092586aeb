#include "commands/commands.h"
#include "output/answer.h"
#include "output/sink.h"

typedef struct trap_list {
    gm_status status;
    const gm_state *states;
    size_t listed, count;
} trap_list;

static void traps_as_json(text *out, const problem *task, const trap_list *traps) {
    text_format(out, "{\"status\": \"%s\", \"count\": %zu, \"traps\": [",
                gm_status_name(traps->status), traps->count);
    for (size_t i = 0; i < traps->listed; i++) {
        text_add(out, i ? ", {" : "{");
        state_as_json(out, task, traps->states[i]);
        text_char(out, '}');
    }
    text_add(out, "]}\n");
}

static void describe_traps(text *out, const problem *task, const trap_list *traps) {
    if (traps->status != GM_OK) {
        describe_outcome(out, task, &(answer){.status = traps->status});
        text_char(out, '\n');
        return;
    }
    text_format(out, "%s: ", gm_piece_name(task->piece));
    text_counted(out, traps->count, "trap");
    text_add(out, traps->listed ? "\n\n" : "\n");
    if (!traps->listed) return;
    list_states(out, task, traps->states, traps->listed);
    if (traps->listed < traps->count)
        text_format(out, "... %zu more, which --most would show\n", traps->count - traps->listed);
}

static int run_traps(const args *line) {
    size_t most = (size_t)args_whole(line, FLAG_MOST, 0, INT32_MAX, 20);
    problem task = problem_read(line);
    problem_need_starts(&task);
    problem_need_goals(&task);
    note_idle_flags(&task, line);
    gm_planner *planner = problem_planner(&task);
    trap_list traps = {0};
    gm_error error;
    traps.status = require(
        gm_planner_traps(planner, &task.query, most, &traps.states, &traps.count, &error), &error);
    traps.listed = traps.count < most ? traps.count : most;
    text out = {0};
    (line->last[FLAG_JSON] ? traps_as_json : describe_traps)(&out, &task, &traps);
    print(&out);
    gm_planner_free(planner);
    problem_free(&task);
    return traps.status == GM_OK ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command TRAPS_COMMAND = {
    .name = "traps",
    .run = run_traps,
    .bit = IN_TRAPS,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from PLACE --to PLACE [OPTIONS]",
    .summary = "find where a player can get stuck",
    .details = "Counts the states that can be reached from a start, and from which no goal can,\n"
               "and lists those that are cheapest to reach. Exits with 1 if no start fits.\n",
    .examples = "  gridmove traps examples/rooms.txt --piece ice --to 4,5\n"
                "  gridmove traps examples/rooms.txt --stop 5,2 --json\n",
};
