#include "input/problem.h"

#include "base/number.h"
#include "input/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

double read_resolution(const args *line) {
    const char *typed = line->last[FLAG_RESOLUTION];
    if (!typed) return 0;
    size_t length = strlen(typed);
    double metres = 0;
    fault why;
    if (!read_number(typed, length - (typed[length - 1] == 'm'), &metres, &why) || metres <= 0)
        fail("--resolution must be the metres in a cell, above 0, not '%s'", typed);
    return metres;
}

static gm_read_options read_options(const args *line, text *legend) {
    static const char *const unknowns[] = {"wall", "free", NULL};
    for (size_t i = 0; i < line->given_count; i++) {
        if (line->given[i].which != FLAG_LEGEND) continue;
        if (legend->length) text_char(legend, ',');
        text_add(legend, line->given[i].value);
    }
    gm_read_options options = gm_read_defaults();
    options.legend = legend->bytes;
    options.wall_layer = line->last[FLAG_WALL_LAYER];
    options.wall_property = line->last[FLAG_WALL_PROPERTY];
    options.level = line->last[FLAG_LEVEL];
    options.format = line->last[FLAG_FORMAT];
    options.resolution = read_resolution(line);
    options.skip_lines = args_whole(line, FLAG_SKIP_LINES, 0, INT32_MAX, options.skip_lines);
    options.unknown = args_choice(line, FLAG_UNKNOWN, unknowns) ? GM_UNKNOWN_FREE : GM_UNKNOWN_WALL;
    options.costs = line->last[FLAG_COSTS] != NULL;
    return options;
}

problem problem_read_map(const args *line) {
    const char *path = line->operands[0];
    text legend = {0};
    gm_read_options options = read_options(line, &legend);
    problem task = {.query = gm_query_defaults()};
    gm_error error;
    gm_status status = GM_OK;
    if (is_standard_input(path)) {
        text content = read_bytes(path);
        options.folder = ".";
        status = gm_map_file_parse(content.bytes, content.length, &options, &task.file, &error);
        gmi_buffer_free(&content);
    } else {
        status = gm_map_file_open(path, &options, &task.file, &error);
    }
    if (status != GM_OK) fail_in(file_title(path), &error);
    gmi_buffer_free(&legend);
    task.map = gm_map_file_map(task.file);
    task.frame = gm_map_file_frame(task.file);
    return task;
}

/* A built-in name wins over a file of that name, which ./NAME still reaches. */
static bool names_a_file(const char *name) {
    for (size_t i = 0; gm_builtin_name(i); i++)
        if (strcmp(name, gm_builtin_name(i)) == 0) return false;
    bool like_a_path = strcspn(name, "./") < strcspn(name, ":");
    return like_a_path || is_standard_input(name) || access(name, F_OK) == 0;
}

gm_piece *read_piece(const char *name, double resolution) {
    gm_piece *piece = NULL;
    gm_error error;
    if (names_a_file(name)) {
        text content = read_text(name);
        if (gm_piece_parse(content.bytes, content.length, NULL, &piece, &error) != GM_OK)
            fail_in(file_title(name), &error);
        gmi_buffer_free(&content);
    } else if (gm_piece_named(name, resolution, NULL, &piece, &error) != GM_OK) {
        bool needs_flag = resolution == 0 && strstr(error.message, "resolution");
        fail("%s%s", error.message, needs_flag ? " (the flag is --resolution M)" : "");
    }
    for (size_t i = 0; gm_piece_warning(piece, i); i++)
        note("%s: %s", file_title(name), gm_piece_warning(piece, i));
    return piece;
}

bool piece_is_hexagonal(const gm_piece *piece) {
    for (size_t i = 0; i < gm_piece_move_count(piece); i++)
        if (gm_piece_move(piece, i)->rows != GM_ALL_ROWS) return true;
    return false;
}

static void note_what_was_not_honoured(const problem *task, const char *title) {
    for (size_t i = 0; gm_map_file_note(task->file, i); i++)
        note("%s: %s", title, gm_map_file_note(task->file, i));
    gm_layout layout = gm_map_file_layout(task->file);
    if (layout != GM_LAYOUT_SQUARE && !piece_is_hexagonal(task->piece))
        note("%s: the map is hexagonal, but the piece '%s' moves on squares%s", title,
             gm_piece_name(task->piece),
             layout == GM_LAYOUT_HEX_ODD_ROWS ? "; try --piece hex" : "");
}

problem problem_read(const args *line) {
    problem task = problem_read_map(line);
    const char *piece = line->last[FLAG_PIECE];
    task.piece = read_piece(piece ? piece : "walker", task.frame.resolution);
    note_what_was_not_honoured(&task, file_title(line->operands[0]));
    task.query.max_cost = args_amount(line, FLAG_MAX_COST, task.query.max_cost);
    task.query.within = args_whole(line, FLAG_WITHIN, 0, INT32_MAX, 0);
    task.query.nearest = line->last[FLAG_NEAREST] != NULL;
    task.query.cancel = interrupted;
    read_lists(&task, line);
    return task;
}

void problem_free(problem *task) {
    free((void *)task->query.starts);
    free((void *)task->query.goals);
    free((void *)task->query.blockers);
    free((void *)task->query.allies);
    free((void *)task->query.stops);
    gm_piece_free(task->piece);
    if (!task->file) gm_map_free(task->map);
    gm_map_file_free(task->file);
}

static const gm_place *bare_places(const gm_cell *cells, size_t count) {
    gm_place *places = count ? allocate(count, sizeof *places) : NULL;
    for (size_t i = 0; i < count; i++) places[i] = gm_at(cells[i].x, cells[i].y);
    return places;
}

bool problem_mark_starts(problem *task) {
    if (task->query.start_count) return true;
    const gm_cell *marked = gm_map_file_starts(task->file, &task->query.start_count);
    task->query.starts = bare_places(marked, task->query.start_count);
    return task->query.start_count > 0;
}

bool problem_mark_goals(problem *task) {
    if (task->query.goal_count) return true;
    const gm_cell *marked = gm_map_file_goals(task->file, &task->query.goal_count);
    task->query.goals = bare_places(marked, task->query.goal_count);
    return task->query.goal_count > 0;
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
