/* maze.c: mazes whose walls are lines between the cells, which become fences.
 *
 *     +---+---+     o---o---o     ┌───┬───┐
 *     | S |   |     | S |   |     │ S │   │
 *     +   +   +     o   o   o     │   ╵   │
 *
 * The posts stand on a lattice. Its pitch across is the greatest that all the upright lines and
 * posts fit, and its pitch down likewise. */
#include "cells/grid.h"
#include "readers.h"

#include <string.h>

enum { NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8, UPRIGHT = NORTH | SOUTH, LEVEL = EAST | WEST };
enum { POST = 16 };

typedef struct maze {
    gmf_reader *reader;
    gmf_span *lines;
    size_t line_count, indent, columns;
    char post; /* the letter or sign that the first line starts with */
    size_t across, down;
    gm_fence *fences;
    size_t fence_count, fence_capacity;
    gm_cell doors[2]; /* the cells behind gaps in the outer wall */
    size_t door_count;
} maze;

/* The arms of the box-drawing characters from U+2500 on, as hexadecimal digits. */
static const char box_arms[] = "AA55AA55AA556666CCCC333399997777"
                               "7777DDDDDDDDEEEEEEEEBBBBBBBBFFFF"
                               "FFFFFFFFFFFFAA55A5666CCC33399977"
                               "7DDDEEEBBBFFF6C9300081248124A5A5";

static unsigned arms_of(char post, gmf_span glyph) {
    uint32_t code = 0;
    (void)gmi_utf8_decode(glyph.at, gmf_length(glyph), &code);
    if (code == '+' || code == (uint8_t)post) return POST;
    if (code == '-' || code == '=' || code == 0x2014) return LEVEL;
    if (code == '|') return UPRIGHT;
    if (code < 0x2500 || code >= 0x2580) return 0;
    char digit = box_arms[code - 0x2500];
    return (unsigned)(gmf_is_digit(digit) ? digit - '0' : digit - 'A' + 10);
}

static char post_of(gmf_span line) {
    line = gmf_trim(line);
    return (char)(gmf_length(line) && *line.at && strchr("oO*.", *line.at) ? *line.at : '+');
}

bool gmf_is_maze(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    gmf_span line;
    if (!gmf_cut_full_line(&content, &line)) return false;
    char post = post_of(line);
    line = gmf_trim(gmf_head(line, 64));
    gmf_span glyph;
    bool cornered = gmf_cut_glyph(&line, &glyph) && arms_of(post, glyph) & (POST | SOUTH | EAST);
    while (cornered && gmf_cut_glyph(&line, &glyph))
        if (arms_of(post, glyph) == LEVEL) return !gmf_is_blank(content);
    return false;
}

/* ---- The lattice ---- */

static size_t common_divisor(size_t a, size_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static bool list_lines(maze *self, gmf_span content) {
    gmf_span line;
    gmf_span rest = content;
    if (!gmf_cut_full_line(&rest, &line)) return gmf_check_size(self->reader, 0, 0);
    content = gmf_trim_end((gmf_span){line.at, content.end});
    self->post = post_of(line);
    self->indent = SIZE_MAX;
    for (size_t capacity = 0; gmf_cut_line(&content, &line);) {
        if (self->line_count == 2 * (size_t)GM_MAX_SIDE)
            return gmf_check_size(self->reader, 1, GM_MAX_SIDE + 1);
        self->lines =
            gmf_grow(self->reader, self->lines, &capacity, self->line_count + 1, sizeof line);
        if (!self->lines) return false;
        self->lines[self->line_count++] = line;
        size_t indent = (size_t)(gmf_trim(line).at - line.at);
        if (!gmf_is_blank(line) && indent < self->indent) self->indent = indent;
    }
    return true;
}

static gmf_span line_at(const maze *self, size_t row) {
    return gmf_after_glyphs(self->lines[row], self->indent);
}

static bool find_lattice(maze *self) {
    size_t last_row = 0;
    for (size_t row = 0; row < self->line_count; row++) {
        gmf_span rest = line_at(self, row);
        /* Inside a cell, the posts' letter is a symbol like any other. */
        char post = post_of(rest) == self->post && !gmf_starts(rest, " ") ? self->post : '+';
        gmf_span glyph;
        for (size_t column = 0; gmf_cut_glyph(&rest, &glyph); column++) {
            unsigned arms = arms_of(post, glyph);
            if (arms && arms != LEVEL) {
                self->across = common_divisor(column, self->across);
                if (column > self->columns) self->columns = column;
            }
            if (arms && arms != UPRIGHT) {
                self->down = common_divisor(row, self->down);
                last_row = row;
            }
        }
    }
    if (!self->across || !self->down || (self->columns == self->across && last_row == self->down))
        return GMF_FAIL(self->reader,
                        "the file is no maze drawn with +--+, o---o or box characters");
    if (last_row + 1 < self->line_count)
        return GMF_FAIL_AT(self->reader, self->lines[last_row + 1].at,
                           "expected nothing below the maze's last line of posts");
    return gmf_check_size(self->reader, (int64_t)(self->columns / self->across),
                          (int64_t)(last_row / self->down));
}

/* ---- Cells and walls ---- */

static bool add_side(maze *self, gm_cell before, gm_cell after, bool outer, bool walled) {
    if (outer && !walled && self->door_count++ < 2)
        self->doors[self->door_count - 1] = before.x < 0 || before.y < 0 ? after : before;
    if (outer || !walled) return true;
    self->fences = gmf_grow(self->reader, self->fences, &self->fence_capacity,
                            self->fence_count + 1, sizeof *self->fences);
    if (self->fences) self->fences[self->fence_count++] = (gm_fence){before, after};
    return self->fences != NULL;
}

/* Only what stands for free ground may be written in a gap. */
static bool check_gap(maze *self, gmf_span glyph) {
    gmf_meaning meaning = gmf_symbol_meaning(self->reader, GMF_TYPED, glyph);
    return (meaning.cost > 0 && meaning.mark == GMF_UNMARKED && !meaning.arrow) ||
           GMF_FAIL_AT(self->reader, glyph.at,
                       "expected a line or a gap between the cells, not '%s': a maze's posts must "
                       "be evenly spaced, and its symbols inside its cells",
                       gmf_show(glyph).text);
}

static bool read_level_walls(maze *self, int32_t y, int32_t height) {
    gmf_span rest = line_at(self, (size_t)y * self->down);
    for (int32_t x = 0; (size_t)x < self->columns / self->across; x++) {
        bool walled = false;
        gmf_span glyph;
        for (size_t i = 0; i < self->across && gmf_cut_glyph(&rest, &glyph); i++) {
            unsigned arms = arms_of(self->post, glyph);
            walled |= arms & EAST && (i || self->across == 1);
            if (i && !arms && !check_gap(self, glyph)) return false;
        }
        if (!add_side(self, (gm_cell){x, y - 1}, (gm_cell){x, y}, !y || y == height, walled))
            return false;
    }
    return true;
}

typedef struct room {
    gmf_span symbol;
    bool walled; /* on its west side */
} room;

static bool read_line_of_rooms(maze *self, gmf_span rest, room *rooms) {
    gmf_span glyph;
    for (size_t column = 0; gmf_cut_glyph(&rest, &glyph); column++) {
        if (gmf_is_space(*glyph.at)) continue;
        if (column > self->columns)
            return GMF_FAIL_AT(self->reader, glyph.at, "expected nothing beside the maze");
        room *own = &rooms[column / self->across];
        unsigned arms = arms_of(self->down == 1 ? self->post : '+', glyph);
        if (column % self->across == 0) {
            own->walled |= (arms & SOUTH) != 0;
            if (!arms && !check_gap(self, glyph)) return false;
        } else if (self->down > 1) {
            if (own->symbol.at && !gmf_same(own->symbol, glyph))
                return GMF_FAIL_AT(self->reader, glyph.at, "the cell has a second symbol, '%s'",
                                   gmf_show(glyph).text);
            own->symbol = glyph;
        }
    }
    return true;
}

static bool read_rooms(maze *self, gmf_grid *grid, room *rooms, int32_t y) {
    int32_t width = (int32_t)(self->columns / self->across);
    size_t top = (size_t)y * self->down;
    memset(rooms, 0, ((size_t)width + 1) * sizeof *rooms);
    /* With no lines between the posts, their own arms show the walls. */
    for (size_t row = top + (self->down > 1); row < top + self->down; row++)
        if (!read_line_of_rooms(self, line_at(self, row), rooms)) return false;
    for (int32_t x = 0; x <= width; x++) {
        gmf_span symbol = rooms[x].symbol;
        if (!add_side(self, (gm_cell){x - 1, y}, (gm_cell){x, y}, !x || x == width,
                      rooms[x].walled) ||
            (x < width && !gmf_grid_add(grid, symbol.at ? symbol : gmf_span_of("."), symbol.at)))
            return false;
    }
    return gmf_grid_end_row(grid, self->lines[top].at);
}

static bool mark_doors(maze *self) {
    gmf_reader *reader = self->reader;
    const gmf_marked *marked = reader->file->marked;
    if (self->door_count != 2 || marked[GMF_START].count || marked[GMF_GOAL].count ||
        reader->options.layers)
        return true;
    GMF_RULE(reader, "; the two gaps in the outer wall are the start and the goal");
    return gmf_add_mark(reader, GMF_START, self->doors[0]) &&
           gmf_add_mark(reader, GMF_GOAL, self->doors[1]);
}

bool gmf_read_maze(gmf_reader *reader, gmf_span content) {
    maze self = {.reader = reader};
    if (!list_lines(&self, content) || !find_lattice(&self)) return false;
    size_t width = self.columns / self.across;
    int32_t height = (int32_t)((self.line_count - 1) / self.down);
    /* Short lines stand for open cells, so a small file could claim any number of them. */
    if (width * (size_t)height > gmf_length(content))
        return GMF_FAIL(reader, "the maze's lines are much shorter than its first");
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, width * (size_t)height);
    room *rooms = grid ? gmf_allocate(reader, width + 1, sizeof *rooms) : NULL;
    if (!rooms) return false;
    for (int32_t y = 0; y <= height; y++)
        if (!read_level_walls(&self, y, height) ||
            (y < height && !read_rooms(&self, grid, rooms, y)))
            return false;
    bool first = !reader->stack.count;
    if (!gmf_grid_finish(grid)) return false;
    for (size_t i = 0; i < self.fence_count; i++)
        if (!gmf_core_did(reader,
                          gm_map_add_fence(gmf_last_map(reader), self.fences[i], &reader->error)))
            return false;
    if (first) {
        reader->file->rule[0] = '\0';
        GMF_RULE(reader,
                 "the lines are fences between cells, each %zu characters across and %zu down",
                 self.across, self.down);
    }
    gmf_release(reader, rooms);
    gmf_release(reader, self.lines);
    gmf_release(reader, self.fences);
    return mark_doors(&self);
}
