#include "input/problem.h"

#include "base/number.h"
#include "input/file.h"
#include "input/piece.h"
#include "input/place.h"

#include <stdlib.h>
#include <string.h>

void *problem_allocate(problem *task, size_t count, size_t size) {
    if (!count) return NULL;
    task->blocks = with_room((void *)task->blocks, task->block_count, &task->block_capacity,
                             sizeof *task->blocks);
    return task->blocks[task->block_count++] = allocate(count, size);
}

static const char *const *every_value(problem *task, const args *line, flag which, size_t *count) {
    const char **values =
        problem_allocate(task, line->last[which] ? line->given_count : 0, sizeof *values);
    for (size_t i = 0; values && i < line->given_count; i++)
        if (line->given[i].which == which) values[(*count)++] = line->given[i].value;
    return values;
}

/* With commas between. */
static const char *joined_values(problem *task, const args *line, flag which) {
    text list = {0};
    for (size_t i = 0; i < line->given_count; i++)
        if (line->given[i].which == which) text_format(&list, "%s,", line->given[i].value);
    char *joined = problem_allocate(task, list.length, 1);
    if (joined) memcpy(joined, list.bytes, list.length - 1);
    gmi_buffer_free(&list);
    return joined;
}

static gm_read_options read_options(problem *task, const args *line) {
    static const char *const unknowns[] = {"wall", "free", NULL};
    static const char *const axes[] = {"z", NULL};
    gm_read_options options = gm_read_defaults();
    options.legend = joined_values(task, line, FLAG_LEGEND);
    options.height_legend = joined_values(task, line, FLAG_HEIGHT_LEGEND);
    options.wall_tiles = joined_values(task, line, FLAG_WALL_TILES);
    options.wall_layers = every_value(task, line, FLAG_WALL_LAYER, &options.wall_layer_count);
    options.wall_properties =
        every_value(task, line, FLAG_WALL_PROPERTY, &options.wall_property_count);
    options.layer_files = every_value(task, line, FLAG_LAYER, &options.layer_file_count);
    options.level = line->last[FLAG_LEVEL];
    options.format = line->last[FLAG_FORMAT];
    options.heights = line->last[FLAG_HEIGHTS];
    options.project = line->last[FLAG_PROJECT];
    options.keepout = line->last[FLAG_KEEPOUT];
    options.speed_mask = line->last[FLAG_SPEED_MASK];
    options.resolution = args_resolution(line);
    options.skip_lines = args_whole(line, FLAG_SKIP_LINES, 0, INT32_MAX, options.skip_lines);
    options.skip_columns = args_whole(line, FLAG_SKIP_COLUMNS, 0, INT32_MAX, options.skip_columns);
    options.free_thresh = args_amount(line, FLAG_FREE_THRESH, options.free_thresh);
    options.occupied_thresh = args_amount(line, FLAG_OCCUPIED_THRESH, options.occupied_thresh);
    if (line->last[FLAG_UNKNOWN])
        options.unknown =
            args_choice(line, FLAG_UNKNOWN, unknowns) ? GM_UNKNOWN_FREE : GM_UNKNOWN_ALWAYS_WALL;
    options.wrap = line->last[FLAG_WRAP] && args_choice(line, FLAG_WRAP, axes) == 0;
    options.costs = line->last[FLAG_COSTS] != NULL;
    options.layers = line->last[FLAG_LAYERS] != NULL;
    options.costmap = line->last[FLAG_COSTMAP] != NULL;
    return options;
}

/* Lets --heights, --layer or a mask be standard input. `context` is the text to hold it. */
static bool supply_standard_input(void *context, const char *path, const void **bytes,
                                  size_t *length) {
    text *content = context;
    if (!is_standard_input(path)) return false;
    if (!content->bytes) *content = read_bytes(path);
    *bytes = content->bytes;
    *length = content->length;
    return true;
}

static void open_map(problem *task, const char *path, gm_read_options options) {
    text piped = {0};
    options.supply = supply_standard_input;
    options.supply_context = &piped;
    gm_error error;
    gm_status status = GM_OK;
    if (is_standard_input(path)) {
        text content = read_bytes(path);
        options.folder = ".";
        options.own_heights = options.heights && is_standard_input(options.heights);
        if (options.own_heights) options.heights = NULL;
        status = gm_map_file_parse(content.bytes, content.length, &options, &task->file, &error);
        gmi_buffer_free(&content);
    } else {
        status = gm_map_file_open(path, &options, &task->file, &error);
    }
    if (status != GM_OK) fail_in(file_title(path), &error);
    gmi_buffer_free(&piped);
    task->map = gm_map_file_map(task->file);
    task->frame = gm_map_file_frame(task->file);
    task->y_down = gm_map_file_y_down(task->file);
    task->layered = gm_map_layers(task->map) > 1;
}

/* Nav2 gives the decay for a metre, as its cost_scaling_factor. */
static bool read_inflation_key(char *setting, double resolution, gm_inflation *inflation,
                               fault *why) {
    static const char *const keys[] = {"inscribed", "decay", "weight", NULL};
    size_t key = choose("a key of --inflate", strsep(&setting, "="), keys);
    if (!setting) return refuse(why, "expected %s=VALUE", keys[key]);
    if (key == 0) return read_length(setting, resolution, &inflation->inscribed, why);
    if (key == 2) return read_cost(setting, &inflation->weight, why);
    if (!read_cost(setting, &inflation->decay, why)) return false;
    if (resolution > 0) inflation->decay *= resolution;
    return true;
}

static void inflate(problem *task, const char *typed) {
    char *copy = copy_string(typed);
    char *rest = copy;
    gm_inflation inflation = gm_inflation_defaults();
    fault why;
    bool sound = read_length(strsep(&rest, ","), task->frame.resolution, &inflation.radius, &why);
    while (sound && rest)
        sound = read_inflation_key(strsep(&rest, ","), task->frame.resolution, &inflation, &why);
    if (!sound) fail("--inflate %s: %s", typed, why.message);
    free(copy);
    gm_error error;
    if (gm_map_inflate(task->map, &inflation, &error) != GM_OK) fail_in("--inflate", &error);
    if (inflation.radius > 0 && inflation.radius < 1)
        note("--inflate %s is less than a cell, and has no effect", typed);
}

/* `piece` is a name, or NULL for none. */
static problem read_map_and_piece(const args *line, const char *piece) {
    problem task = {.query = gm_query_defaults()};
    gm_read_options options = read_options(&task, line);
    if (piece && is_standard_input(piece) && is_standard_input(line->operands[0]))
        fail("standard input (-) can stand for only one file");
    piece_source source = {0};
    if (piece) source = piece_open(piece, line);
    options.piece = source.draft;
    open_map(&task, line->operands[0], options);
    if (piece) task.piece = piece_finish(&source, task.file, task.frame.resolution);
    if (line->last[FLAG_INFLATE]) inflate(&task, line->last[FLAG_INFLATE]);
    return task;
}

problem problem_read_map(const args *line) {
    return read_map_and_piece(line, line->last[FLAG_PIECE]);
}

problem problem_read(const args *line) {
    const char *piece = line->last[FLAG_PIECE];
    problem task = read_map_and_piece(line, piece ? piece : "walker");
    pass_on_notes(&task, line);
    note_mismatches(&task, line);
    read_question(&task, line);
    read_lists(&task, line);
    return task;
}

void problem_free(problem *task) {
    for (size_t i = 0; i < task->block_count; i++) free(task->blocks[i]);
    free((void *)task->blocks);
    gm_piece_free(task->piece);
    if (!task->file) gm_map_free(task->map);
    gm_map_file_free(task->file);
}

/* A lone mark has a heading if the file also has it as a place of this name, as SBPL's do. */
static const gm_place *marked_places(problem *task, const gm_cell *cells, size_t count,
                                     const char *name) {
    gm_place *places = problem_allocate(task, count, sizeof *places);
    for (size_t i = 0; i < count; i++) places[i] = gm_at(cells[i].x, cells[i].y);
    size_t index = 0;
    spot named;
    if (count == 1 && next_named_spot(task, name, &index, &named) && named.place.x == cells->x &&
        named.place.y == cells->y)
        places[0] = named.place;
    return places;
}

bool problem_mark_starts(problem *task) {
    gm_query *query = &task->query;
    if (query->start_count) return true;
    const gm_cell *marked = gm_map_file_starts(task->file, &query->start_count);
    query->starts = marked_places(task, marked, query->start_count, "start");
    if (task->layered) query->start_layers = gm_map_file_start_layers(task->file);
    return query->start_count > 0;
}

bool problem_mark_goals(problem *task) {
    gm_query *query = &task->query;
    if (query->goal_count) return true;
    const gm_cell *marked = gm_map_file_goals(task->file, &query->goal_count);
    query->goals = marked_places(task, marked, query->goal_count, "end");
    if (task->layered) query->goal_layers = gm_map_file_goal_layers(task->file);
    return query->goal_count > 0;
}

static const char *other_way(const problem *task, const char *mark) {
    return gm_map_file_place(task->file, 0) ? "a name that 'gridmove info' lists" : mark;
}

void problem_need_starts(problem *task) {
    if (!problem_mark_starts(task))
        fail("there is no start: give --from X,Y, or %s", other_way(task, "put an S in the map"));
}

void problem_need_goals(problem *task) {
    if (!problem_mark_goals(task) && !task->query.visit_count && !gm_piece_goal(task->piece).count)
        fail("there is no goal: give --to X,Y, or %s", other_way(task, "put a G in the map"));
}

gm_planner *problem_planner(const problem *task) {
    gm_planner_options options = gm_planner_defaults();
    const char *kernel = getenv("GRIDMOVE_KERNEL");
    if (kernel && *kernel) options.kernel = kernel;
    gm_planner *planner = NULL;
    gm_error error;
    gm_status status = gm_planner_new(task->map, task->piece, &options, &planner, &error);
    if (status == GM_BAD_INPUT && options.kernel)
        fail("GRIDMOVE_KERNEL=%s: %s", kernel, error.message);
    require(status, &error);
    return planner;
}
