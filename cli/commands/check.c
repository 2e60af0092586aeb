#include "commands/commands.h"
#include "input/file.h"
#include "input/json.h"
#include "output/answer.h"
#include "output/sink.h"

#include <math.h>
#include <stdlib.h>

typedef struct stored_plan {
    gm_place start;
    gm_plan_move *moves; /* their names point into the JSON */
    size_t count;
    double cost;
} stored_plan;

static bool number_at(const json_t *object, const char *key, double *value, fault *why) {
    const json_t *member = json_object_get(object, key);
    *value = json_number_value(member);
    return json_is_number(member) || refuse(why, "expected a number under \"%s\"", key);
}

static bool coordinate_at(const json_t *object, const char *key, int32_t *value, fault *why) {
    double number = 0;
    if (!number_at(object, key, &number, why)) return false;
    if (number != floor(number) || fabs(number) > INT32_MAX)
        return refuse(why, "\"%s\" is %g, which is not a cell's number", key, number);
    *value = (int32_t)number;
    return true;
}

static bool read_placement(const json_t *object, const gm_piece *piece, gm_place *place,
                           fault *why) {
    if (!coordinate_at(object, "x", &place->x, why) || !coordinate_at(object, "y", &place->y, why))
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

static bool read_move(const json_t *object, const gm_piece *piece, gm_plan_move *move, fault *why) {
    move->name = json_string_value(json_object_get(object, "name"));
    if (!move->name) return refuse(why, "expected a name under \"name\"");
    return read_placement(object, piece, &move->to, why) &&
           number_at(object, "cost", &move->cost, why);
}

static stored_plan read_plan(const json_t *root, const gm_piece *piece, const char *title) {
    const json_t *start = json_object_get(root, "start");
    const json_t *moves = json_object_get(root, "moves");
    if (!json_is_object(start) || !json_is_array(moves))
        fail("%s: this holds no plan: expected \"cost\", \"start\" and \"moves\", as solve --json "
             "prints when it finds one",
             title);
    stored_plan plan = {.count = json_array_size(moves)};
    fault why;
    if (!number_at(root, "cost", &plan.cost, &why)) fail("%s: %s", title, why.message);
    if (!read_placement(start, piece, &plan.start, &why)) fail("%s: start: %s", title, why.message);
    plan.moves = allocate(plan.count, sizeof *plan.moves);
    for (size_t i = 0; i < plan.count; i++)
        if (!read_move(json_array_get(moves, i), piece, &plan.moves[i], &why))
            fail("%s: move %zu: %s", title, i + 1, why.message);
    return plan;
}

static int check(const args *line) {
    problem task = problem_read(line);
    json_t *root = read_json(line->operands[1]);
    stored_plan plan = read_plan(root, task.piece, file_title(line->operands[1]));
    gm_error error;
    gm_status status = gm_plan_check(task.map, task.piece, &task.query, plan.start, plan.moves,
                                     plan.count, plan.cost, NULL, &error);
    if (status < 0) fail_in(file_title(line->operands[1]), &error);
    text out = {0};
    if (status == GM_OK) {
        text_add(&out, "legal: cost ");
        text_number(&out, plan.cost);
        text_add(&out, " in ");
        text_counted(&out, plan.count, "move");
    } else {
        text_add(&out, "illegal: ");
        text_tamed(&out, error.message);
    }
    text_char(&out, '\n');
    print(&out);
    free(plan.moves);
    json_decref(root);
    problem_free(&task);
    return status == GM_OK ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command CHECK_COMMAND = {
    .name = "check",
    .run = check,
    .takes = TAKES(PIECE) | TAKES(FROM) | TAKES(TO) | TAKES(WITHIN) | TAKES_WORLD | TAKES_MAP,
    .least_operands = 2,
    .most_operands = 2,
    .usage = "MAP [--piece NAME|FILE] PLAN.json [OPTIONS]",
    .summary = "replay a stored plan",
    .details = "Replays a plan from solve --json. Exits with 0 if every move is legal and every\n"
               "cost is right, or with 1, naming the first bad move. With --from or --to, the\n"
               "plan must also start or end there. It need not be a cheapest plan.\n",
    .examples = "  gridmove solve examples/rooms.txt --piece domino --json > plan.json\n"
                "  gridmove check examples/rooms.txt --piece domino plan.json\n"
                "  gridmove check examples/rooms.txt --piece domino plan.json --block 9,1\n",
};
