/* text.c: maps of one character a cell.
 *
 * A regular file is handed to the core as it lies, with a table from bytes to kinds. Whatever that
 * does not take is read a character at a time, which also finds the place of a fault. The two ways
 * give the same map for any file that both take. */
#include "cells/grid.h"
#include "readers.h"
#include "text/labels.h"
#include "text/rows.h"

#include <stdlib.h>
#include <string.h>

/* ---- As it lies ---- */

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* False unless all lines have the same length and ending, and none of the edges is all spaces. */
static bool find_raster(gmf_span text, gmf_raster *raster) {
    while (text.at < text.end && is_line_end(*text.at)) text.at++;
    while (text.at < text.end && is_line_end(text.end[-1])) text.end--;
    gmf_span rest = text;
    gmf_span first;
    if (!gmf_cut_line(&rest, &first)) return false;
    size_t width = gmf_length(first);
    size_t stride = (size_t)(rest.at - text.at);
    size_t height = (gmf_length(text) - width) / stride + 1;
    if ((gmf_length(text) - width) % stride || width > GM_MAX_SIDE || height > GM_MAX_SIDE)
        return false;
    if (gmf_is_blank(first) || gmf_is_blank((gmf_span){text.end - width, text.end})) return false;
    bool last_column_used = text.end[-1] != ' ';
    for (const char *end = first.end; end < text.end; end += stride) {
        if (end[0] != first.end[0] || end[stride - width - 1] != rest.at[-1]) return false;
        last_column_used |= end[-1] != ' ';
    }
    *raster =
        (gmf_raster){(const uint8_t *)text.at, (int32_t)width, (int32_t)height, (ptrdiff_t)stride};
    return last_column_used;
}

static int in_reading_order(const void *left, const void *right) {
    const gm_cell *a = left;
    const gm_cell *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static bool find_marks(gmf_reader *reader, gmf_raster raster, int symbol, gmf_mark mark) {
    gmf_marked *marked = &reader->file->marked[mark];
    size_t first = marked->count;
    while (first && marked->layers[first - 1] == reader->layer) first--;
    bool others = first < marked->count;
    const uint8_t *end = raster.cells + (raster.height - 1) * raster.stride + raster.width;
    for (const uint8_t *at = raster.cells; (at = memchr(at, symbol, (size_t)(end - at))); at++) {
        ptrdiff_t offset = at - raster.cells;
        gm_cell cell = {(int32_t)(offset % raster.stride), (int32_t)(offset / raster.stride)};
        if (!gmf_add_mark(reader, mark, cell)) return false;
    }
    if (others)
        qsort(marked->items + first, marked->count - first, sizeof *marked->items,
              in_reading_order);
    return true;
}

/* A map of costs seldom has a start or a goal. If the core takes it with those symbols barred, the
 * cells need no search for them. */
static bool make_unmarked(gmf_reader *reader, gmf_raster raster, const gm_kind *kinds,
                          const gmf_mark *marks) {
    gm_kind unmarked[256];
    for (int byte = 0; byte < 256; byte++)
        unmarked[byte] = marks[byte] == GMF_UNMARKED ? kinds[byte] : (gm_kind){.cost = GMF_NO_COST};
    return gmf_make_map(reader, raster, unmarked, GMF_COUNT(unmarked));
}

static bool read_raster(gmf_reader *reader, gmf_raster raster, gmf_alphabet alphabet) {
    gm_kind kinds[256];
    gmf_mark marks[256];
    char symbols[256][2];
    for (int byte = 0; byte < 256; byte++) {
        char *symbol = symbols[byte];
        symbol[0] = (char)byte;
        symbol[1] = '\0';
        gmf_meaning meaning = gmf_priced(GMF_NO_COST);
        if (byte >= ' ' && byte <= '~')
            meaning = gmf_symbol_meaning(reader, alphabet, (gmf_span){symbol, symbol + 1});
        kinds[byte] =
            (gm_kind){meaning.symbol ? meaning.symbol : symbol, meaning.cost, meaning.arrow};
        marks[byte] = meaning.mark;
    }
    if (reader->options.costs && make_unmarked(reader, raster, kinds, marks)) return true;
    if (reader->error.status == GM_NO_MEMORY ||
        !gmf_make_map(reader, raster, kinds, GMF_COUNT(kinds)))
        return false;
    for (int byte = 0; byte < 256; byte++)
        if (marks[byte] != GMF_UNMARKED && !find_marks(reader, raster, byte, marks[byte]))
            return false;
    return true;
}

/* ---- A character at a time ---- */

/* Spaces are free cells, but editors also leave them at the ends of lines and on empty lines. */
typedef struct survey {
    size_t width, rows;
    bool trim;             /* spaces at the ends of lines are no cells */
    bool spaces_are_floor; /* so a line of `width` spaces is a row, even at the top or bottom */
} survey;

static bool has_other_floor(gmf_span line) {
    return gmf_find(line, ".") || gmf_find(line, "0") || gmf_find(line, "\xC2\xB7");
}

static survey survey_lines(const gmf_reader *reader, gmf_span text, gmf_alphabet alphabet,
                           size_t margin) {
    survey found = {0};
    size_t trimmed_width = 0;
    bool ragged = false;
    bool ragged_if_trimmed = false;
    bool inner_space = false;
    bool other_floor =
        reader->options.costs || reader->purpose != GMF_TERRAIN || alphabet == GMF_MOVING_AI;
    for (gmf_span line; found.rows <= GM_MAX_SIDE && gmf_cut_full_line(&text, &line);) {
        line = gmf_after_glyphs(line, margin);
        gmf_span trimmed = gmf_trim_end(line);
        size_t count = gmf_count_glyphs(trimmed);
        size_t width = count + (size_t)(line.end - trimmed.end);
        if (!found.rows++) {
            found.width = width;
            trimmed_width = count;
        }
        ragged |= width != found.width;
        ragged_if_trimmed |= count != trimmed_width;
        inner_space = inner_space || gmf_find(trimmed, " ");
        other_floor = other_floor || has_other_floor(trimmed);
    }
    bool literal = reader->options.format && alphabet == GMF_TYPED;
    found.spaces_are_floor = literal || inner_space || !other_floor ||
                             (ragged_if_trimmed && !ragged) ||
                             gmf_in_legend(reader, gmf_span_of(" "), NULL);
    found.trim = !found.spaces_are_floor || (ragged && !ragged_if_trimmed);
    if (found.trim) found.width = trimmed_width;
    return found;
}

static bool add_row(gmf_grid *grid, gmf_span line) {
    return gmf_grid_add_glyphs(grid, line) && gmf_grid_end_row(grid, line.at);
}

/* Adds to a refusal. */
static bool hint_at_title(gmf_reader *reader, const gmf_grid *grid, gmf_span text) {
    const gmf_strays *strays = gmf_grid_strays(grid);
    gmf_span line;
    if (strays && !strays->cell.y && reader->error.line && gmf_cut_line(&text, &line) &&
        gmf_length(text) && gmf_count_glyphs(line) > 3 && gmf_is_letter(line.at[0]) &&
        gmf_is_letter(line.at[1]))
        GMF_HINT(reader, "; if the line is a title, add {skip-lines %d}", reader->error.line);
    return false;
}

static bool read_lines(gmf_reader *reader, gmf_span text, gmf_alphabet alphabet, size_t margin) {
    survey found = survey_lines(reader, text, alphabet, margin);
    if (!gmf_check_size(reader, (int64_t)found.width, 1) ||
        !gmf_check_size(reader, 1, (int64_t)found.rows))
        return false;
    uint64_t cells = (uint64_t)found.width * found.rows;
    gmf_grid *grid = gmf_grid_new(reader, alphabet, cells <= gmf_length(text) ? (size_t)cells : 0);
    if (!grid) return false;
    gmf_span filled = gmf_trim(text);
    bool trimmed = false;
    bool gaps = false;
    for (gmf_span line; gmf_cut_line(&text, &line);) {
        line = gmf_after_glyphs(line, margin);
        if (gmf_is_blank(line)) {
            bool inside = line.at > filled.at && line.at < filled.end;
            if (gmf_length(line) != found.width || !(inside || found.spaces_are_floor)) {
                gaps |= inside;
                continue;
            }
        } else if (found.trim && gmf_is_space(line.end[-1])) {
            line = gmf_trim_end(line);
            trimmed = true;
        }
        if (!add_row(grid, line)) return hint_at_title(reader, grid, filled);
    }
    if (trimmed) gmf_note(reader, "spaces at the ends of lines are not taken for cells");
    if (gaps) gmf_note_gaps(reader);
    return gmf_grid_finish(grid) || hint_at_title(reader, grid, filled);
}

static bool read_characters(gmf_reader *reader, gmf_span text, gmf_alphabet alphabet,
                            size_t margin) {
    gmf_raster raster;
    bool read = false;
    bool first = !reader->stack.count;
    if (reader->purpose != GMF_HEIGHTS && !margin && find_raster(text, &raster)) {
        read = read_raster(reader, raster, alphabet);
        if (!read && reader->error.status != GM_BAD_INPUT) return false;
    }
    if (!read && !read_lines(reader, text, alphabet, margin)) return false;
    if (!first) return true;
    reader->file->rule[0] = '\0';
    gmf_state_rule(reader, alphabet, false);
    return true;
}

bool gmf_read_characters(gmf_reader *reader, gmf_span text, gmf_alphabet alphabet) {
    return read_characters(reader, text, alphabet, 0);
}

/* ---- A size above the map ---- */

bool gmf_states_size(gmf_span line, gmf_span below, size_t width) {
    int64_t numbers[2] = {0, 0};
    size_t count = 0;
    while (line.at < line.end) {
        if (*line.at && strchr(count == 1 ? " \t,;\"x" : " \t,;\"", *line.at))
            line.at++;
        else if (count == 2 || !gmf_cut_whole(&line, &numbers[count++]))
            return false;
    }
    if (count == 1) numbers[1] = numbers[0];
    int64_t height = numbers[numbers[0] == (int64_t)width];
    if (!count || (numbers[0] != (int64_t)width && numbers[1] != (int64_t)width)) return false;
    while (height >= 0 && gmf_cut_full_line(&below, &line)) height--;
    return height == 0;
}

void gmf_note_gaps(gmf_reader *reader) {
    gmf_note(reader,
             "blank lines between the rows are skipped; with {layers true} they part layers");
}

void gmf_note_skipped(gmf_reader *reader, gmf_span line, const char *what) {
    if (reader->file->note_count == GMF_MAX_NOTES) return; /* finding the line takes time */
    gmf_note(reader, "line %d is skipped as %s: '%s'", gmf_line_of(reader, line.at), what,
             gmf_show(gmf_trim(line)).text);
}

bool gmf_read_text(gmf_reader *reader, gmf_span content) {
    size_t margin = 0;
    gmf_span below = content;
    gmf_span first;
    if (reader->options.skip_lines < 0 && gmf_cut_full_line(&below, &first) &&
        gmf_length(first) < 32) {
        gmf_span rest = below;
        gmf_span second;
        size_t width = gmf_cut_full_line(&rest, &second) ? gmf_count_glyphs(second) : 0;
        /* Digits as wide as the map are a row of it, unless a space parts them. */
        bool could_be_row = gmf_length(first) == width && !gmf_find(first, " ");
        if (width && !could_be_row && gmf_states_size(first, below, width)) {
            gmf_note_skipped(reader, first, "the map's size");
            content = below;
        }
    }
    return gmf_drop_text_labels(reader, &content, &margin) &&
           read_characters(reader, content, GMF_TYPED, margin);
}
