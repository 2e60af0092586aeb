/* sheet.c: draws a piece's poses and moves as small cards, side by side. */
#include "output/answer.h"
#include "output/board.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CAPTIONS = 6, GAP = 3, TALLEST = 64 };

typedef struct card {
    text captions[MOST_CAPTIONS];
    size_t caption_count;
    gm_rect area; /* empty if the drawing would be too large to show */
    char *cells;
    size_t width;
} card;

/* Cards wait here until the next would not fit beside them. */
typedef struct shelf {
    text *out;
    const terminal *screen;
    card *cards;
    size_t count, capacity, width;
} shelf;

typedef struct layer {
    const gm_cell *cells;
    size_t count;
    int32_t dx, dy;
    char symbol;
} layer;

static text *new_caption(card *drawn) {
    return &drawn->captions[drawn->caption_count++];
}

static gm_rect area_of(const layer *layers, size_t count) {
    gm_cell low = {0, 0};
    gm_cell high = {0, 0};
    for (const layer *each = layers; each < layers + count; each++) {
        for (size_t i = 0; i < each->count; i++) {
            gm_cell at = {each->cells[i].x + each->dx, each->cells[i].y + each->dy};
            low = (gm_cell){at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y};
            high = (gm_cell){at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y};
        }
    }
    return (gm_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static void paint(card *drawn, const layer *layers, size_t count, const terminal *screen) {
    gm_rect area = area_of(layers, count);
    if (2 * area.width > screen->columns || area.height > TALLEST) {
        text_add(new_caption(drawn), "(too large; try --picture)");
        return;
    }
    drawn->area = area;
    size_t size = (size_t)area.width * (size_t)area.height;
    drawn->cells = memset(allocate(size, 1), '.', size);
    for (const layer *each = layers; each < layers + count; each++) {
        for (size_t i = 0; i < each->count; i++) {
            char *cell = &drawn->cells[(each->cells[i].y + each->dy - area.y) * area.width +
                                       each->cells[i].x + each->dx - area.x];
            *cell = (char)(*cell == 'o' && each->symbol == '*' ? '8' : each->symbol);
        }
    }
}

static const char *colour_of(char symbol) {
    if (symbol == '.') return "2";
    if (symbol == 'x') return "31";
    return symbol == '*' || symbol == '8' ? "1;33" : "1;36";
}

/* `line` counts from the top of the captions, of which the shelf shows `caption_lines`. */
static void print_card_line(const shelf *row, const card *drawn, size_t line,
                            size_t caption_lines) {
    size_t printed = 0;
    if (line < drawn->caption_count) {
        printed = drawn->captions[line].length;
        text_add(row->out, drawn->captions[line].bytes);
    } else if (line >= caption_lines && line - caption_lines < (size_t)drawn->area.height) {
        const char *cells = drawn->cells + (line - caption_lines) * (size_t)drawn->area.width;
        for (int32_t x = 0; x < drawn->area.width; x++, printed += 2) {
            terminal_put(row->out, row->screen, colour_of(cells[x]), cells[x]);
            text_char(row->out, ' ');
        }
    }
    text_repeat(row->out, ' ', drawn->width + GAP - printed);
}

static void print_shelf(shelf *row) {
    size_t caption_lines = 0;
    size_t height = 0;
    for (const card *each = row->cards; each < row->cards + row->count; each++) {
        if (each->caption_count > caption_lines) caption_lines = each->caption_count;
        if ((size_t)each->area.height > height) height = (size_t)each->area.height;
    }
    text_char(row->out, '\n');
    for (size_t line = 0; line < caption_lines + height; line++) {
        text_add(row->out, "  ");
        for (size_t i = 0; i < row->count; i++)
            print_card_line(row, &row->cards[i], line, caption_lines);
        text_end_line(row->out);
    }
    for (card *each = row->cards; each < row->cards + row->count; each++) {
        for (size_t i = 0; i < each->caption_count; i++) gmi_buffer_free(&each->captions[i]);
        free(each->cells);
    }
    row->count = row->width = 0;
}

static void shelve(shelf *row, card drawn) {
    drawn.width = 2 * (size_t)drawn.area.width;
    for (size_t i = 0; i < drawn.caption_count; i++)
        if (drawn.captions[i].length > drawn.width) drawn.width = drawn.captions[i].length;
    if (row->count && 2 + row->width + drawn.width > (size_t)row->screen->columns) print_shelf(row);
    row->cards = with_room(row->cards, row->count, &row->capacity, sizeof drawn);
    row->cards[row->count++] = drawn;
    row->width += drawn.width + GAP;
}

static card pose_card(const gm_pose *pose, const terminal *screen) {
    static const gm_cell origin = {0, 0};
    card drawn = {0};
    text_add(new_caption(&drawn), pose->name);
    if (pose->facing && strcmp(pose->name, DIRECTION_NAMES[pose->facing]) != 0)
        text_format(new_caption(&drawn), "facing %s", DIRECTION_NAMES[pose->facing]);
    if (pose->has_angle && !pose->facing)
        text_format(new_caption(&drawn), "at %.4g degrees", pose->angle);
    layer layers[] = {{pose->cells, pose->cell_count, 0, 0, 'o'}, {&origin, 1, 0, 0, '@'}};
    paint(&drawn, layers, pose->anchored ? 2 : 1, screen);
    return drawn;
}

static void describe_move(card *drawn, const gm_piece *piece, const gm_move *move) {
    static const char *const rows[] = {NULL, "even-rows", "odd-rows", "even-columns",
                                       "odd-columns"};
    text_format(new_caption(drawn), "%s by %d,%d", move->name, move->dx, move->dy);
    if (move->dz) text_format(&drawn->captions[0], ",%d", move->dz);
    if (gm_piece_pose_count(piece) > 1) {
        text *poses = new_caption(drawn);
        text_add(poses, gm_piece_pose(piece, (size_t)move->from)->name);
        if (move->to != move->from)
            text_format(poses, " -> %s", gm_piece_pose(piece, (size_t)move->to)->name);
    }
    if (move->kind == GM_SLIDE) text_add(new_caption(drawn), "slide");
    if (move->kind == GM_RIDE) {
        text *ride = new_caption(drawn);
        text_format(ride, "ride %d..", move->min_steps);
        if (move->max_steps) text_number(ride, move->max_steps);
    }
    if (move->rows != GM_ALL_ROWS) text_format(new_caption(drawn), "on %s", rows[move->rows]);
    if (move->cost != 1 || move->per_step || move->flat)
        text_format(new_caption(drawn), "cost %g%s%s", move->cost,
                    move->per_step ? " per step" : "", move->flat ? " flat" : "");
}

static card move_card(const gm_piece *piece, const gm_move *move, const terminal *screen) {
    const gm_pose *from = gm_piece_pose(piece, (size_t)move->from);
    const gm_pose *to = gm_piece_pose(piece, (size_t)move->to);
    card drawn = {0};
    describe_move(&drawn, piece, move);
    layer layers[] = {{move->clear, move->clear_count, 0, 0, 'x'},
                      {move->priced, move->priced_count, 0, 0, 'x'},
                      {from->cells, from->cell_count, 0, 0, 'o'},
                      {to->cells, to->cell_count, move->dx, move->dy, '*'}};
    paint(&drawn, layers, COUNT_OF(layers), screen);
    return drawn;
}

/* Symmetry makes moves in no order that helps a reader, so they are grouped by their poses. */
static void shelve_moves(shelf *row, const gm_piece *piece, int32_t from) {
    for (int changes_pose = 0; changes_pose <= 1; changes_pose++) {
        const gm_move *move = NULL;
        for (size_t i = 0; (move = gm_piece_move(piece, i)); i++)
            if (move->from == from && (move->to != from) == changes_pose)
                shelve(row, move_card(piece, move, row->screen));
    }
    if (row->count) print_shelf(row);
}

void draw_piece(text *out, const gm_piece *piece, const terminal *screen) {
    size_t poses = gm_piece_pose_count(piece);
    size_t moves = gm_piece_move_count(piece);
    text_format(out, "%s: ", gm_piece_name(piece));
    text_counted(out, poses, "pose");
    text_add(out, ", ");
    text_counted(out, moves, "move");
    text_add(out, "\n\nPoses (o covered, @ the origin if it turns with the piece)\n");
    shelf row = {.out = out, .screen = screen};
    for (size_t i = 0; i < poses; i++) shelve(&row, pose_card(gm_piece_pose(piece, i), screen));
    print_shelf(&row);
    if (moves) text_add(out, "\nMoves (o before a step, * after it, 8 both, x must be clear)\n");
    for (size_t i = 0; i < poses; i++) shelve_moves(&row, piece, (int32_t)i);
    free(row.cards);
    describe_rules(out, piece, screen);
}
