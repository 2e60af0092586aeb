#include "commands/commands.h"
#include "input/file.h"
#include "input/json.h"
#include "output/answer.h"
#include "output/sink.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct stored_plan {
    gm_state *states;    /* the start, and what each move leads to */
    int32_t *counters;   /* of all the states */
    gm_plan_move *moves; /* their names point into the JSON */
    size_t count;
    double cost;
} stored_plan;

static bool number_at(const json_t *object, const char *key, double *value, fault *why) {
    const json_t *member = json_object_get(object, key);
    *value = json_number_value(member);
    return json_is_number(member) || refuse(why, "expected a number under \"%s\"", key);
}

static bool whole_at(const json_t *object, const char *key, int32_t *value, fault *why) {
    double number = 0;
    if (!number_at(object, key, &number, why)) return false;
    if (number != floor(number) || fabs(number) > INT32_MAX)
        return refuse(why, "\"%s\" is %g, which is not a whole number", key, number);
    *value = (int32_t)number;
    return true;
}

static bool read_placement(const json_t *object, const gm_piece *piece, gm_place *place,
                           fault *why) {
    if (!whole_at(object, "x", &place->x, why) || !whole_at(object, "y", &place->y, why))
        return false;
    const json_t *pose = json_object_get(object, "pose");
    place->pose = 0;
    if (!pose && gm_piece_pose_count(piece) == 1) return true;
    if (!json_is_string(pose)) return refuse(why, "expected a name under \"pose\"");
    gm_error error;
    if (gm_piece_find_pose(piece, json_string_value(pose), &place->pose, &error) != GM_OK)
        return refuse(why, "%s (is --piece the one that the plan was made for?)", error.message);
    return place->pose >= 0 || refuse(why, "a plan must name its poses, and \"any\" is none");
}

static bool read_counters(const json_t *object, const gm_piece *piece, int32_t *values,
                          fault *why) {
    size_t count = gm_piece_counter_count(piece);
    if (!json_is_object(object)) return refuse(why, "expected an object under \"counters\"");
    for (size_t i = 0; i < count; i++)
        if (!whole_at(object, gm_piece_counter(piece, i)->name, &values[i], why)) return false;
    return json_object_size(object) == count ||
           refuse(why, "it has a counter that the piece has not (is --piece the one that the plan "
                       "was made for?)");
}

/* Counters may be left out, and then nothing is claimed about them. */
static bool read_state(const json_t *object, const problem *task, stored_plan *plan, size_t index,
                       fault *why) {
    gm_state *state = &plan->states[index];
    if (!read_placement(object, task->piece, &state->place, why)) return false;
    if ((task->layered || json_object_get(object, "z")) &&
        !whole_at(object, "z", &state->layer, why))
        return false;
    const json_t *counters = json_object_get(object, "counters");
    if (!counters) return true;
    int32_t *values = plan->counters + index * gm_piece_counter_count(task->piece);
    state->counters = values;
    return read_counters(counters, task->piece, values, why);
}

static bool read_move(const json_t *object, const problem *task, stored_plan *plan, size_t index,
                      fault *why) {
    gm_plan_move *move = &plan->moves[index];
    move->name = json_string_value(json_object_get(object, "name"));
    if (!move->name) return refuse(why, "expected a name under \"name\"");
    if (!read_state(object, task, plan, index + 1, why)) return false;
    move->to = plan->states[index + 1].place;
    return number_at(object, "cost", &move->cost, why);
}

static stored_plan read_plan(const json_t *root, const problem *task, const char *title) {
    const json_t *start = json_object_get(root, "start");
    const json_t *moves = json_object_get(root, "moves");
    if (!json_is_object(start) || !json_is_array(moves))
        fail("%s: this holds no plan: expected \"cost\", \"start\" and \"moves\", as solve --json "
             "prints when it finds one",
             title);
    stored_plan plan = {.count = json_array_size(moves)};
    plan.states = allocate(plan.count + 1, sizeof *plan.states);
    plan.counters = allocate(plan.count + 1, gm_piece_counter_count(task->piece) * sizeof(int32_t));
    plan.moves = allocate(plan.count, sizeof *plan.moves);
    fault why;
    if (!number_at(root, "cost", &plan.cost, &why)) fail("%s: %s", title, why.message);
    if (!read_state(start, task, &plan, 0, &why)) fail("%s: start: %s", title, why.message);
    for (size_t i = 0; i < plan.count; i++)
        if (!read_move(json_array_get(moves, i), task, &plan, i, &why))
            fail("%s: move %zu: %s", title, i + 1, why.message);
    return plan;
}

/* What the plan says that an end cost, which is taken on trust if the query has no such ends. */
static double trusted_cost(const json_t *object, const char *key, size_t ends_given) {
    return ends_given ? 0 : fmax(json_number_value(json_object_get(object, key)), 0);
}

/* Adds the verdict, without a newline. */
static bool replay(text *out, const problem *task, const gm_query *query, const json_t *object,
                   const char *title) {
    stored_plan plan = read_plan(object, task, title);
    double ends = trusted_cost(object, "start_cost", query->start_count) +
                  trusted_cost(object, "goal_cost", query->goal_count);
    double moves = 0;
    for (size_t i = 0; i < plan.count; i++) moves += plan.moves[i].cost;
    /* Taking the ends off the total would magnify its rounding. */
    bool adds_up = ends > 0 && fabs(moves + ends - plan.cost) <= 1e-12 * plan.cost;
    gm_error error;
    gm_status status =
        gm_plan_check_states(task->map, task->piece, query, plan.states, plan.moves, plan.count,
                             adds_up ? moves : plan.cost - ends, NULL, &error);
    if (status < 0) fail_in(title, &error);
    if (status == GM_OK) {
        text_add(out, "cost ");
        text_number(out, plan.cost);
        text_add(out, " in ");
        text_counted(out, plan.count, "move");
    } else {
        text_tamed(out, error.message);
    }
    free(plan.states);
    free(plan.counters);
    free(plan.moves);
    return status == GM_OK;
}

/* A plan that says it stops short need not reach the goal, if the flag that allows that is given.
 */
static gm_query query_for(const problem *task, const json_t *root) {
    gm_query query = task->query;
    const char *status = json_string_value(json_object_get(root, "status"));
    if (status && ((query.nearest && strcmp(status, "nearest") == 0) ||
                   (query.advance >= 0 && strcmp(status, "partial") == 0)))
        query.goal_count = query.via_count = query.visit_count = 0;
    return query;
}

static int check(const args *line) {
    problem task = problem_read(line);
    note_idle_flags(&task, line);
    const char *title = file_title(line->operands[1]);
    json_t *root = read_json(line->operands[1]);
    gm_query query = query_for(&task, root);
    text verdict = {0};
    bool legal = replay(&verdict, &task, &query, root, title);
    const json_t *others = json_object_get(root, "plans");
    for (size_t i = 0; legal && i < json_array_size(others); i++) {
        size_t kept = verdict.length;
        text_format(&verdict, "plan %zu of \"plans\": ", i + 1);
        legal = replay(&verdict, &task, &query, json_array_get(others, i), title);
        if (legal) {
            verdict.bytes[verdict.length = kept] = '\0';
        } else {
            memmove(verdict.bytes, verdict.bytes + kept, verdict.length - kept + 1);
        }
    }
    text out = {0};
    text_format(&out, "%s: %s\n", legal ? "legal" : "illegal", verdict.bytes);
    print(&out);
    gmi_buffer_free(&verdict);
    json_decref(root);
    problem_free(&task);
    return legal ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command CHECK_COMMAND = {
    .name = "check",
    .run = check,
    .bit = IN_CHECK,
    .least_operands = 2,
    .most_operands = 2,
    .usage = "MAP [--piece NAME|FILE] PLAN.json [OPTIONS]",
    .summary = "replay a stored plan",
    .details = "Replays a plan from solve --json. Exits with 0 if every move is legal and every\n"
               "cost and counter is right, or with 1, naming the first bad move. With --from,\n"
               "--via, --visit or --to, the plan must also meet those. It need not be cheapest.\n",
    .examples = "  gridmove solve examples/rooms.txt --piece domino --json > plan.json\n"
                "  gridmove check examples/rooms.txt --piece domino plan.json\n"
                "  gridmove check examples/rooms.txt --piece domino plan.json --block 9,1\n",
};
