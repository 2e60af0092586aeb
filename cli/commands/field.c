#include "commands/commands.h"
#include "output/answer.h"
#include "output/picture.h"
#include "output/sink.h"
#include "output/terminal.h"

#include <stdlib.h>

/* Version 1.0 of NumPy's format: its header is padded so that the numbers start at a multiple of
 * 64 bytes. They are written as they lie in memory, and the header says in which byte order. */
static void add_npy_header(text *out, const problem *task) {
    enum { PREAMBLE = 10, WHOLE = 128 };
    static const char preamble[PREAMBLE] = {'\x93',           'N', 'U', 'M', 'P', 'Y', 1, 0,
                                            WHOLE - PREAMBLE, 0};
    const uint16_t one = 1;
    text_bytes(out, preamble, PREAMBLE);
    text_format(out, "{'descr': '%cf8', 'fortran_order': False, 'shape': (",
                *(const char *)&one ? '<' : '>');
    if (task->layered) text_format(out, "%d, ", gm_map_layers(task->map));
    text_format(out, "%d, %d), }", task->frame.height, task->frame.width);
    text_repeat(out, ' ', WHOLE - 1 - out->length);
    text_char(out, '\n');
}

static void add_csv_row(text *out, const double *costs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_number(out, costs[i]);
        text_char(out, i + 1 < count ? ',' : '\n');
    }
}

typedef enum array_kind { COSTS, DX, DY, ENDS } array_kind;

/* Rows are read in bands, which is faster than one at a time. */
enum { BAND = 128 };

typedef struct band {
    array_kind kind;
    gm_field_arrays arrays;
    double *values;
} band;

/* Without a field, no cell has a cost, a move or an end. */
static void read_band(const gm_field *field, const band *rows) {
    const gm_field_arrays *arrays = &rows->arrays;
    gm_error error;
    if (field) require(gm_field_read_arrays(field, arrays, &error), &error);
    if (field && rows->kind == COSTS) return;
    size_t i = 0;
    for (int32_t y = arrays->area.y; y < arrays->area.y + arrays->area.height; y++) {
        for (int32_t x = 0; x < arrays->area.width; x++, i++) {
            if (rows->kind == DX || rows->kind == DY) {
                gm_cell next = field ? arrays->neighbours[i] : (gm_cell){x, y};
                rows->values[i] = rows->kind == DX ? next.x - x : next.y - y;
            } else {
                rows->values[i] = field ? arrays->ends[i] : -1;
            }
        }
    }
}

static void write_array(const problem *task, const gm_scene *scene, array_kind kind,
                        const char *path) {
    bool npy = path && has_extension(path, ".npy");
    int32_t height = task->frame.height;
    size_t width = (size_t)task->frame.width;
    size_t room = (size_t)(height < BAND ? height : BAND) * width;
    band rows = {kind, gm_field_arrays_defaults(), allocate(room, sizeof(double))};
    gm_field_arrays *arrays = &rows.arrays;
    arrays->pose = scene->field_pose;
    if (kind == COSTS) arrays->costs = rows.values;
    if (kind == DX || kind == DY) arrays->neighbours = allocate(room, sizeof(gm_cell));
    if (kind == ENDS) arrays->ends = allocate(room, sizeof(int32_t));
    sink out = sink_open(path);
    text gathered = {0};
    if (npy) add_npy_header(&gathered, task);
    for (; arrays->layer < gm_map_layers(task->map); arrays->layer++) {
        if (arrays->layer && !npy) text_char(&gathered, '\n');
        for (int32_t y = 0; y < height && !interrupted(NULL); y += BAND) {
            arrays->area =
                (gm_rect){0, y, task->frame.width, height - y < BAND ? height - y : BAND};
            read_band(scene->field, &rows);
            size_t count = (size_t)arrays->area.height * width;
            if (npy) text_bytes(&gathered, rows.values, count * sizeof(double));
            for (size_t i = 0; !npy && i < count; i += width)
                add_csv_row(&gathered, rows.values + i, width);
            if (gathered.length >= SINK_BLOCK) sink_drain(&out, &gathered);
        }
    }
    sink_drain(&out, &gathered);
    sink_close(&out);
    gmi_buffer_free(&gathered);
    free(rows.values);
    free(arrays->neighbours);
    free(arrays->ends);
}

/* Other programs would take such a file for what its name says. */
static void note_misleading_name(const char *path) {
    static const char *const others[] = {".asc", ".json", ".npz", ".pgm",
                                         ".png", ".svg",  ".tif", ".tiff"};
    for (size_t i = 0; path && i < COUNT_OF(others); i++)
        if (has_extension(path, others[i]))
            note("--output %s is written as CSV; a name that ends in .npy gives an array, and "
                 "--picture a picture",
                 path);
}

static void choose_direction(problem *task) {
    if (task->query.start_count && task->query.goal_count)
        fail("a field has --from or --to, not both; solve finds the plan between them");
    if (!task->query.goal_count && !problem_mark_starts(task) && !problem_mark_goals(task) &&
        !gm_piece_goal(task->piece).count)
        fail("a field needs --from X,Y or --to X,Y, or an S or a G in the map");
}

static void describe_field(text *out, const problem *task) {
    const gm_query *query = &task->query;
    text_format(out, "%s: cost %s ", gm_piece_name(task->piece),
                query->start_count ? "from" : "to");
    size_t count = query->start_count + query->goal_count;
    const int32_t *layers = query->start_count ? query->start_layers : query->goal_layers;
    if (count == 0) {
        text_add(out, "its goal");
    } else if (count == 1) {
        describe_place(out, task, query->start_count ? query->starts[0] : query->goals[0],
                       layers ? layers[0] : GM_EVERY_LAYER);
    } else {
        text_counted(out, count, "place");
    }
}

static int run_field(const args *line) {
    static const char *const arrays[] = {"cost", "dx", "dy", "end", NULL};
    array_kind kind = (array_kind)args_choice(line, FLAG_ARRAY, arrays);
    problem task = problem_read(line);
    choose_direction(&task);
    note_idle_flags(&task, line);
    gm_scene scene = scene_of(&task, line);
    gm_error error;
    const char *pose = line->last[FLAG_POSE];
    fault why;
    if (pose && !read_pose(&task, pose, &scene.field_pose, &why)) fail("--pose: %s", why.message);
    gm_planner *planner = problem_planner(&task);
    gm_field *field = NULL;
    gm_status status = require(gm_planner_field(planner, &task.query, &field, &error), &error);
    if (line->last[FLAG_ENGINE]) note("engine: %s", gm_planner_engine(planner));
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
    note_misleading_name(path);
    bool picture_is_enough = line->last[FLAG_PICTURE] && !path && terminal_measure().attached;
    if (!picture_is_enough) write_array(&task, &scene, kind, path);

    gmi_buffer_free(&title);
    gm_field_free(field);
    problem_free(&task);
    return status == GM_OK ? EXIT_ANSWERED : EXIT_NO_PLAN;
}

const command FIELD_COMMAND = {
    .name = "field",
    .run = run_field,
    .bit = IN_FIELD,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [--piece NAME|FILE] --from|--to PLACE [OPTIONS]",
    .summary = "find the cost to everywhere, or from everywhere",
    .details = "With --from, prints the least cost to cover each cell; with --to, the least cost\n"
               "to the goal from each position. The CSV has the map's shape, and -1 where there\n"
               "is no plan. An --output that ends in .npy is a NumPy array instead.\n"
               "--array dx and dy give the offset of the next move toward a goal, or back\n"
               "toward a start; --array end gives the index of the nearest of those.\n",
    .examples = "  gridmove field examples/rooms.txt --piece knight --from 1,1 --max-cost 3\n"
                "  gridmove field examples/rooms.txt --to 12,5 --output costs.npy\n"
                "  gridmove field examples/rooms.txt --piece robot --from 1,1 --picture heat.png\n",
};
