#include "commands/commands.h"
#include "input/file.h"
#include "output/answer.h"
#include "output/board.h"
#include "output/picture.h"
#include "output/sink.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *layout_name(const gm_map_file *file) {
    static const char *const names[] = {"square", "hex_odd_rows", "hex_even_rows",
                                        "hex_odd_columns", "hex_even_columns"};
    size_t layout = gm_map_file_layout(file);
    return layout < COUNT_OF(names) ? names[layout] : "other";
}

static int64_t free_cells(const problem *task) {
    return (int64_t)task->frame.width * task->frame.height * gm_map_layers(task->map) -
           gm_map_wall_count(task->map);
}

static void info_as_json(text *out, const problem *task) {
    const gm_frame *frame = &task->frame;
    text_format(out, "{\"width\": %d, \"height\": %d, \"free\": %" PRId64 ", \"walls\": %" PRId64,
                frame->width, frame->height, free_cells(task), gm_map_wall_count(task->map));
    text_format(out, ", \"format\": \"%s\", \"layout\": \"%s\", \"rule\": ",
                gm_map_file_format(task->file), layout_name(task->file));
    text_json_string(out, gm_map_file_rule(task->file));
    if (frame->resolution > 0) {
        text_add(out, ", \"resolution\": ");
        text_number(out, frame->resolution);
        text_add(out, ", \"origin\": {\"x_m\": ");
        text_number(out, frame->origin.x);
        text_add(out, ", \"y_m\": ");
        text_number(out, frame->origin.y);
        text_char(out, '}');
    } else {
        text_add(out, ", \"resolution\": null, \"origin\": null");
    }
    size_t count = 0;
    const gm_cell *marked = gm_map_file_starts(task->file, &count);
    text_add(out, ", \"starts\": ");
    cells_as_json(out, task, marked, task->query.start_layers, count);
    marked = gm_map_file_goals(task->file, &count);
    text_add(out, ", \"goals\": ");
    cells_as_json(out, task, marked, task->query.goal_layers, count);
    text_add(out, ", \"notes\": [");
    for (size_t i = 0; gm_map_file_note(task->file, i); i++) {
        if (i) text_add(out, ", ");
        text_json_string(out, gm_map_file_note(task->file, i));
    }
    text_format(out, "], \"layers\": %d, \"heights\": %s, \"places\": [", gm_map_layers(task->map),
                gm_map_has_heights(task->map) ? "true" : "false");
    const gm_named_place *named = NULL;
    for (size_t i = 0; (named = gm_map_file_place(task->file, i)); i++) {
        text_add(out, i ? ", {\"name\": " : "{\"name\": ");
        text_json_string(out, named->name);
        text_add(out, ", ");
        position_as_json(out, task, named->cell, named->layer);
        if (named->angle >= 0) text_add(out, ", \"yaw\": ");
        if (named->angle >= 0) text_number(out, yaw_of(task, named->angle));
        text_char(out, '}');
    }
    text_add(out, "]}\n");
}

static void add_fact(text *out, const char *label, const char *fact) {
    text_format(out, "%-8s", label);
    text_tamed(out, fact);
    text_char(out, '\n');
}

static void describe_map(text *out, const problem *task) {
    const gm_frame *frame = &task->frame;
    add_fact(out, "format", gm_map_file_format(task->file));
    text_format(out, "size    %dx%d", frame->width, frame->height);
    if (task->layered)
        text_format(out, " in %d layers%s", gm_map_layers(task->map),
                    gm_map_wraps(task->map) ? " that wrap" : "");
    text_format(out, ": %" PRId64 " free, ", free_cells(task));
    text_counted(out, (size_t)gm_map_wall_count(task->map), "wall");
    text_char(out, '\n');
    add_fact(out, "rule", gm_map_file_rule(task->file));
    if (gm_map_file_layout(task->file) != GM_LAYOUT_SQUARE)
        add_fact(out, "layout", layout_name(task->file));
    if (frame->resolution > 0)
        text_format(out, "metres  %.10g a cell; x from %.10g to %.10g, y from %.10g to %.10g\n",
                    frame->resolution, frame->origin.x,
                    frame->origin.x + frame->width * frame->resolution, frame->origin.y,
                    frame->origin.y + frame->height * frame->resolution);
    const gm_named_place *named = NULL;
    for (size_t i = 0; (named = gm_map_file_place(task->file, i)); i++) {
        text_add(out, "place   ");
        text_tamed(out, named->name);
        text_add(out, " at ");
        describe_place(out, task, gm_at(named->cell.x, named->cell.y), named->layer);
        if (named->angle >= 0)
            text_format(out, ":%.6gdeg", yaw_of(task, named->angle) * 180 / M_PI);
        text_char(out, '\n');
    }
    for (size_t i = 0; gm_map_file_note(task->file, i); i++)
        add_fact(out, "note", gm_map_file_note(task->file, i));
}

static int info(const args *line) {
    problem task = problem_read_map(line);
    problem_mark_starts(&task);
    problem_mark_goals(&task);
    gm_scene scene = scene_of(&task, line);
    const char *slash = strrchr(line->operands[0], '/');
    scene.title = slash ? slash + 1 : file_title(line->operands[0]);
    save_picture(&scene, line);
    text out = {0};
    if (line->last[FLAG_JSON]) {
        pass_on_notes(&task, line);
        info_as_json(&out, &task);
    } else {
        describe_map(&out, &task);
        text_char(&out, '\n');
        terminal screen = terminal_measure();
        if (!scene.area.width) scene.area = (gm_rect){0, 0, task.frame.width, task.frame.height};
        draw_board(&out, &scene, &screen);
    }
    print(&out);
    problem_free(&task);
    return EXIT_ANSWERED;
}

const command INFO_COMMAND = {
    .name = "info",
    .run = info,
    .bit = IN_INFO,
    .least_operands = 1,
    .most_operands = 1,
    .usage = "MAP [OPTIONS]",
    .summary = "say how a map was read, and draw it",
    .details = "Says what the file was taken to be, its size, which rule marked the walls, and\n"
               "the places that it names. With --piece, that piece's symbols need no legend.\n",
    .examples = "  gridmove info examples/rooms.txt\n"
                "  gridmove info examples/depot.yaml --unknown free --picture depot.png\n",
};
