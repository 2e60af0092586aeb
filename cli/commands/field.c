#include "commands/commands.h"
#include "output/answer.h"
#include "output/picture.h"
#include "output/sink.h"
#include "output/terminal.h"

#include <stdlib.h>

/* Version 1.0 of NumPy's format: its header is padded so that the numbers start at a multiple of
 * 64 bytes. They are written as they lie in memory, and the header says in which byte order. */
static void add_npy_header(text *out, const gm_frame *frame) {
    enum { PREAMBLE = 10, WHOLE = 128 };
    static const char preamble[PREAMBLE] = {'\x93',           'N', 'U', 'M', 'P', 'Y', 1, 0,
                                            WHOLE - PREAMBLE, 0};
    const uint16_t one = 1;
    text_bytes(out, preamble, PREAMBLE);
    text_format(out, "{'descr': '%cf8', 'fortran_order': False, 'shape': (%d, %d), }",
                *(const char *)&one ? '<' : '>', frame->height, frame->width);
    text_repeat(out, ' ', WHOLE - 1 - out->length);
    text_char(out, '\n');
}

static void add_csv_row(text *out, const double *costs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_number(out, costs[i]);
        text_char(out, i + 1 < count ? ',' : '\n');
    }
}

/* Without a field, every cost is -1. */
static void write_costs(const gm_frame *frame, const gm_field *field, int32_t pose,
                        const char *path) {
    bool npy = path && has_extension(path, ".npy");
    size_t width = (size_t)frame->width;
    double *costs = allocate(width, sizeof *costs);
    for (size_t x = 0; x < width; x++) costs[x] = -1;
    sink out = sink_open(path);
    text gathered = {0};
    if (npy) add_npy_header(&gathered, frame);
    for (int32_t y = 0; y < frame->height && !interrupted(NULL); y++) {
        gm_error error;
        gm_rect area = {0, y, frame->width, 1};
        if (field) require(gm_field_read(field, area, pose, costs, frame->width, &error), &error);
        if (npy) {
            text_bytes(&gathered, costs, width * sizeof *costs);
        } else {
            add_csv_row(&gathered, costs, width);
        }
        if (gathered.length >= SINK_BLOCK) sink_drain(&out, &gathered);
    }
    sink_drain(&out, &gathered);
    sink_close(&out);
    gmi_buffer_free(&gathered);
    free(costs);
}

static void choose_direction(problem *task) {
    if (task->query.start_count && task->query.goal_count)
        fail("a field has --from or --to, not both; solve finds the plan between them");
    if (!task->query.goal_count && !problem_mark_starts(task) && !problem_mark_goals(task))
        fail("a field needs --from X,Y or --to X,Y, or an S or a G in the map");
}

static void describe_field(text *out, const problem *task) {
    const gm_query *query = &task->query;
    text_format(out, "%s: cost %s ", gm_piece_name(task->piece),
                query->start_count ? "from" : "to");
    size_t count = query->start_count + query->goal_count;
    if (count == 1) {
        describe_place(out, task->piece, query->start_count ? query->starts[0] : query->goals[0]);
    } else {
        text_counted(out, count, "place");
    }
}

static int run_field(const args *line) {
    problem task = problem_read(line);
    choose_direction(&task);
    gm_scene scene = scene_of(&task, line);
    gm_error error;
    const char *pose = line->last[FLAG_POSE];
    if (pose && gm_piece_find_pose(task.piece, pose, &scene.field_pose, &error) != GM_OK)
        fail_in("--pose", &error);
    gm_planner *planner = problem_planner(&task);
    gm_field *field = NULL;
    gm_status status = require(gm_planner_field(planner, &task.query, &field, &error), &error);
    gm_planner_free(planner);

    text title = {0};
    if (field) {
        describe_field(&title, &task);
    } else {
        describe_outcome(&title, &task, &(answer){.status = status});
        note("%s", title.bytes);
    }
    scene.title = title.bytes;
    scene.field = field;
    save_picture(&scene, line);
    const char *path = line->last[FLAG_OUTPUT];
    bool picture_is_enough = line->last[FLAG_PICTURE] && !path && terminal_measure().attached;
    if (!picture_is_enough) write_costs(&task.frame, field, scene.field_pose, path);

    gmi_buffer_free(&title);
    gm_field_free(field);
    problem_free(&task);
    return status == GM_OK ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command FIELD_COMMAND = {
    .name = "field",
    .run = run_field,
    .takes = TAKES(PIECE) | TAKES(FROM) | TAKES(TO) | TAKES(POSE) | TAKES(WITHIN) |
             TAKES(MAX_COST) | TAKES(OUTPUT) | TAKES(PICTURE) | TAKES(CROP) | TAKES_WORLD |
             TAKES_MAP,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from|--to PLACE [OPTIONS]",
    .summary = "find the cost to everywhere, or from everywhere",
    .details = "With --from, prints the least cost to cover each cell; with --to, the least cost\n"
               "to the goal from each position. The CSV has the map's shape, and -1 where there\n"
               "is no plan. An --output that ends in .npy is a NumPy array instead.\n",
    .examples = "  gridmove field examples/rooms.txt --piece knight --from 1,1 --max-cost 3\n"
                "  gridmove field examples/rooms.txt --to 12,5 --output costs.npy\n"
                "  gridmove field examples/rooms.txt --piece robot --from 1,1 --picture heat.png\n",
};
