#include "commands/commands.h"
#include "input/piece.h"
#include "output/board.h"
#include "output/picture.h"
#include "output/sink.h"

#include <string.h>

/* A built-in piece is described by the comment that opens its file. */
static void list_pieces(text *out) {
    for (size_t i = 0; gm_builtin_name(i); i++) {
        gm_piece *piece = builtin_piece(gm_builtin_name(i));
        const char *source = gm_piece_text(piece);
        const char *comment = source[0] == '#' ? source + strspn(source, "# ") : "";
        text_format(out, "%-8s%.*s", gm_builtin_name(i), (int)strcspn(comment, "\n"), comment);
        text_end_line(out);
        gm_piece_free(piece);
    }
    text_add(out, "\nWith parameters: rook:limit=3, robot:turn=2, block:2x3, hex:odd-columns,\n"
                  "hiker:slope=30%, vehicle:1.2x0.8m, vehicle:1.2x0.8m,radius=0.5m\n"
                  "'gridmove pieces NAME' draws a piece; add --source for its file.\n");
}

static void show_piece(text *out, const args *line) {
    const char *name = line->operands[0];
    piece_source opened = piece_open(name, line);
    bool lattice = opened.is_file && !opened.draft;
    problem task = {.piece = piece_finish(&opened, NULL, args_resolution(line))};
    gm_scene scene = scene_of(&task, line);
    save_picture(&scene, line);
    bool source = line->last[FLAG_SOURCE] != NULL;
    bool drawing = line->last[FLAG_SHOW] != NULL;
    if (!source && !drawing && !line->last[FLAG_PICTURE]) {
        source = lattice || strncmp(name, "vehicle:", 8) == 0;
        drawing = !source;
    }
    terminal screen = terminal_measure();
    if (source) (screen.attached ? text_tamed : text_add)(out, gm_piece_text(task.piece));
    if (source && drawing) text_char(out, '\n');
    if (drawing) draw_piece(out, task.piece, &screen);
    problem_free(&task);
}

static int pieces(const args *line) {
    text out = {0};
    if (line->operands[0]) {
        show_piece(&out, line);
    } else if (line->given_count) {
        fail("%s needs a piece: gridmove pieces NAME|FILE", FLAGS[line->given[0].which].name);
    } else {
        list_pieces(&out);
    }
    print(&out);
    return EXIT_ANSWERED;
}

const command PIECES_COMMAND = {
    .name = "pieces",
    .run = pieces,
    .bit = IN_PIECES,
    .most_operands = 1,
    .usage = "[NAME|FILE] [OPTIONS]",
    .summary = "list the built-in pieces, or draw one",
    .details = "With no name, lists the built-in pieces. With one, draws each pose and move,\n"
               "with those that symmetry adds, and says its rules in words. For a vehicle or\n"
               "a lattice it prints the piece file instead, unless --show is given; a size in\n"
               "metres needs --resolution.\n",
    .examples = "  gridmove pieces domino\n"
                "  gridmove pieces knight --source > my.piece\n"
                "  gridmove pieces my.piece --picture moves.svg\n"
                "  gridmove pieces vehicle:1.2x0.8m --resolution 0.1\n",
};
