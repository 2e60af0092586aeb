#include "base/number.h"
#include "commands/commands.h"
#include "input/file.h"
#include "input/json.h"
#include "input/piece.h"
#include "output/answer.h"
#include "output/picture.h"
#include "output/sink.h"

#include <string.h>

typedef struct puzzle {
    const char *piece;
    text walls; /* a byte for each cell */
    int32_t width, height;
    gm_place start, goal;
} puzzle;

/* ---- Castle on the Grid: words between any white space ---- */

typedef struct words {
    const char *title;
    const char *at;
    size_t line;
    text word;
} words;

/* Returns "" at the end. */
static const char *next_word(words *input) {
    for (; *input->at && strchr(" \t\n", *input->at); input->at++)
        input->line += *input->at == '\n';
    size_t length = strcspn(input->at, " \t\n");
    input->word.length = 0;
    text_bytes(&input->word, input->at, length);
    input->at += length;
    return input->word.bytes;
}

static int32_t next_number(words *input, const char *what, int32_t least, int32_t most) {
    const char *word = next_word(input);
    if (!*word) fail("%s: the input ends before %s", input->title, what);
    int32_t value = 0;
    fault why;
    if (!read_whole(word, &value, &why))
        fail("%s:%zu: expected %s, but %s", input->title, input->line, what, why.message);
    if (value < least || value > most)
        fail("%s:%zu: %s is %d, which is outside %d to %d", input->title, input->line, what, value,
             least, most);
    return value;
}

static void read_castle_row(words *input, puzzle *board, int32_t y) {
    const char *row = next_word(input);
    if (!*row) fail("%s: the input ends after %d of %d rows", input->title, y, board->height);
    size_t length = strspn(row, ".Xx");
    if (row[length])
        fail("%s:%zu:%zu: expected . or X in row %d of %d", input->title, input->line, length + 1,
             y + 1, board->height);
    if (length != (size_t)board->width)
        fail("%s:%zu: the row's length is %zu, not %d", input->title, input->line, length,
             board->width);
    for (size_t x = 0; x < length; x++) text_char(&board->walls, (char)(row[x] != '.'));
}

static puzzle read_castle(const char *path) {
    text content = read_text(path);
    words input = {.title = file_title(path), .at = content.bytes, .line = 1};
    puzzle board = {.piece = "rook", .start = gm_at(0, 0), .goal = gm_at(0, 0)};
    board.width = board.height = next_number(&input, "the board's size", 1, GM_MAX_SIDE);
    for (int32_t y = 0; y < board.height; y++) read_castle_row(&input, &board, y);
    board.start.y = next_number(&input, "the start's row", 0, board.height - 1);
    board.start.x = next_number(&input, "the start's column", 0, board.width - 1);
    board.goal.y = next_number(&input, "the goal's row", 0, board.height - 1);
    board.goal.x = next_number(&input, "the goal's column", 0, board.width - 1);
    if (*next_word(&input))
        fail("%s:%zu: unexpected '%s' after the goal", input.title, input.line, input.word.bytes);
    board.walls.bytes[(size_t)board.start.y * (size_t)board.width + (size_t)board.start.x] = 0;
    gmi_buffer_free(&input.word);
    gmi_buffer_free(&content);
    return board;
}

/* ---- Moving blocks: JSON rows ---- */

static puzzle read_blocks(const char *path) {
    const char *title = file_title(path);
    json_t *rows = read_json(path);
    size_t height = json_array_size(rows);
    size_t width = json_array_size(json_array_get(rows, 0));
    if (!width) fail("%s: expected rows of 0 and 1, such as [[0,0],[1,0]]", title);
    puzzle board = {.piece = "domino", .width = (int32_t)width, .height = (int32_t)height};
    for (size_t y = 0; y < height; y++) {
        const json_t *row = json_array_get(rows, y);
        if (json_array_size(row) != width)
            fail("%s: the length of row %zu is %zu, not %zu as in the first", title, y + 1,
                 json_array_size(row), width);
        for (size_t x = 0; x < width; x++) {
            const json_t *cell = json_array_get(row, x);
            double value = json_number_value(cell);
            if (!json_is_number(cell) || (value != 0 && value != 1))
                fail("%s: row %zu, cell %zu: expected 0 or 1", title, y + 1, x + 1);
            text_char(&board.walls, (char)(value == 1));
        }
    }
    json_decref(rows);
    board.start = gm_at(0, 0); /* the domino's first pose is horizontal */
    board.goal = gm_at(board.width - 1, board.height - 1);
    return board;
}

/* ---- Solving ---- */

static problem problem_of(const puzzle *board) {
    problem task = {.piece = builtin_piece(board->piece),
                    .query = gm_query_between(&board->start, &board->goal)};
    gm_error error;
    require(gm_map_from_walls((const uint8_t *)board->walls.bytes, board->width, board->height,
                              board->width, NULL, &task.map, &error),
            &error);
    return task;
}

static void describe_solve_command(text *out, const puzzle *board) {
    text_format(out,
                "\nThe same with solve, where the column comes before the row:\n\n"
                "gridmove solve - --piece %s --from %d,%d --to %d,%d <<'END'\n",
                board->piece, board->start.x, board->start.y, board->goal.x, board->goal.y);
    for (size_t i = 0; i < board->walls.length; i++) {
        text_char(out, board->walls.bytes[i] ? '#' : '.');
        if ((i + 1) % (size_t)board->width == 0) text_char(out, '\n');
    }
    text_add(out, "END\n");
}

static int judge(const args *line) {
    static const char *const puzzles[] = {"castle", "blocks", NULL};
    const char *path = line->operands[1] ? line->operands[1] : "-";
    bool castle = choose("the puzzle", line->operands[0], puzzles) == 0;
    puzzle board = castle ? read_castle(path) : read_blocks(path);
    problem task = problem_of(&board);
    gm_planner *planner = problem_planner(&task);
    answer found = {0};
    gm_error error;
    found.status = require(gm_planner_solve(planner, &task.query, &found.plan, &error), &error);

    text out = {0};
    text_number(&out, found.plan ? gm_plan_cost(found.plan) : -1);
    text_char(&out, '\n');
    if (line->last[FLAG_SHOW]) {
        gm_scene scene = scene_of(&task, line);
        scene.plan = found.plan;
        text_char(&out, '\n');
        describe_answer(&out, &task, &found, &scene);
        describe_solve_command(&out, &board);
    }
    print(&out);
    gm_plan_free(found.plan);
    gm_planner_free(planner);
    problem_free(&task);
    gmi_buffer_free(&board.walls);
    return EXIT_ANSWERED;
}

const command JUDGE_COMMAND = {
    .name = "judge",
    .run = judge,
    .bit = IN_JUDGE,
    .least_operands = 1,
    .most_operands = 2,
    .usage = "castle|blocks [FILE] [--show]",
    .summary = "solve a contest puzzle, given as its judge gives it",
    .details = "Reads a puzzle from FILE or standard input, and prints the fewest moves, or -1.\n\n"
               "  castle  HackerRank's Castle on the Grid: N, then N rows of . and X, then the\n"
               "          start's row and column and the goal's row and column\n"
               "  blocks  Programmers 60063: a JSON array of rows, in which 1 is a wall\n",
    .examples = "  gridmove judge castle < examples/castle.txt\n"
                "  gridmove judge blocks --show < examples/blocks.json\n",
};
