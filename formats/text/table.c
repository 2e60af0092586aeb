/* table.c: cells with separators between them: commas, semicolons, tabs or spaces. */
#include "cells/grid.h"
#include "readers.h"
#include "text/labels.h"
#include "text/rows.h"

#include <string.h>

enum { SAMPLED_LINES = 4 }; /* from the bottom, where no title is, to find the separator */

/* A spreadsheet saves the empty columns to the left of a table. */
static size_t find_margin(gmf_span content, char separator) {
    size_t margin = SIZE_MAX;
    for (gmf_span line; margin && gmf_cut_last_full_line(&content, &line);) {
        size_t empty = 0;
        while (empty < gmf_length(line) && line.at[empty] == separator) empty++;
        if (empty < gmf_length(line) && empty < margin) margin = empty;
    }
    return margin == SIZE_MAX ? 0 : margin;
}

/* ---- What stands above the table ---- */

/* A row with one bad cell must not pass for a title: it would be lost without an error. */
static bool is_title(const gmf_table *self, gmf_span line, size_t width) {
    gmf_census found = gmf_take_census(self->reader, gmf_row_of(self, line));
    if (!found.words) return false;
    if (gmf_starts(line, "# ") && found.words > 1) return true;
    size_t data = found.cells > found.numbers ? found.cells : found.numbers;
    if (found.fields != width) return data <= 2 * found.words;
    return !found.repeats && (!data || (found.words > 1 && found.words > 2 * data));
}

static bool skip_preamble(gmf_table *self, gmf_span *content) {
    gmf_reader *reader = self->reader;
    gmf_span line;
    size_t width = 0;
    for (gmf_span above = *content; !width && gmf_cut_last_full_line(&above, &line);)
        for (gmf_fields row = gmf_row_of(self, line); gmf_cut_field(&row, &line);) width++;
    if (width > GM_MAX_SIDE) return gmf_check_size(reader, (int64_t)width, 1);
    int titles = 0;
    for (gmf_span below = *content; gmf_cut_full_line(&below, &line) && !gmf_is_blank(below);
         *content = below) {
        if (gmf_row_of(self, line).done) continue;
        bool heading = false;
        if (!gmf_find_heading(self, line, below, width, &heading)) return false;
        if (titles++ < GMF_MAX_TITLES && (heading || is_title(self, line, width))) {
            gmf_note_skipped(reader, line, heading ? "the columns' heading" : "a title");
            self->last_title = line;
            continue;
        }
        if (!gmf_states_size(line, below, width)) return true;
        gmf_census found = gmf_take_census(reader, gmf_row_of(self, line));
        /* Two rows, such as 1,2 over 3,4, are too common to be doubted. */
        if (found.fields == width && found.cells == width)
            return reader->shape || gmf_states_size(gmf_span_of("1 2"), below, width) ||
                   gmf_refuse_doubtful_line(reader, line, "the map's size");
        gmf_note_skipped(reader, line, "the map's size");
        *content = below;
        return true;
    }
    return true;
}

/* ---- Cells ---- */

/* Spreadsheets in much of the world write 1,5 for 1.5, and then part the cells with semicolons.
 * Elsewhere 1,500 is fifteen hundred. */
static bool add_field(gmf_table *self, gmf_grid *grid, gmf_span field) {
    if (gmf_length(field) < 3) return gmf_grid_add(grid, field, field.at);
    const char *comma = gmf_find(field, ",");
    char text[64];
    double number = 0;
    gmf_span decimal = field;
    if (comma && gmf_length(field) <= sizeof text) {
        memcpy(text, field.at, gmf_length(field));
        text[comma - field.at] = '.';
        decimal = (gmf_span){text, text + gmf_length(field)};
    }
    if (!gmf_parse_number(decimal, &number)) return gmf_grid_add(grid, field, field.at);
    self->saw_comma |= comma != NULL;
    self->saw_point |= gmf_find(field, ".") != NULL;
    bool grouped = comma && field.end - comma == 4 && *field.at != '0' && self->separator != ';';
    if (grouped || (self->saw_comma && self->saw_point))
        return GMF_FAIL_AT(self->reader, field.at,
                           "the mark in '%s' may be a decimal mark or may group thousands: write "
                           "the numbers with a decimal point and no grouping",
                           gmf_show(field).text);
    return gmf_grid_add_number(grid, number, field.at);
}

static bool add_fields(gmf_table *self, gmf_grid *grid, gmf_fields row) {
    gmf_span field;
    for (size_t column = 0; gmf_cut_field(&row, &field); column++)
        if (column >= self->labels && !add_field(self, grid, field)) return false;
    return true;
}

/* Adds to the refusal of a symbol. */
static bool hint(gmf_reader *reader, const gmf_grid *grid) {
    const gmf_strays *strays = gmf_grid_strays(grid);
    if (!strays || reader->error.status != GM_BAD_INPUT || reader->shape) return false;
    gmf_span first = gmf_stray(strays, 0);
    /* A table of costs has these for no data. */
    bool like_no_data = gmf_is_word(first, "nan") ||
                        (reader->options.costs && gmf_length(first) && *first.at == '-');
    if (gmf_count_glyphs(first) > 1 && !gmf_is_word(first, GMF_EMPTY_SYMBOL) && !like_no_data &&
        !reader->options.format)
        GMF_HINT(reader, "; if each character is a cell, add {format 'text'}");
    if (!strays->last_row && reader->options.skip_lines < 0 && reader->error.line)
        GMF_HINT(reader, "; if the line is a title, add {skip-lines %d}", reader->error.line);
    else if (!strays->last_column && reader->options.skip_columns < 0)
        GMF_HINT(reader, "; if the first column names the rows, add {skip-columns 1}");
    return false;
}

bool gmf_read_table(gmf_reader *reader, gmf_span content, char separator) {
    gmf_table self = {.reader = reader, .separator = separator};
    self.keep_empty =
        separator != ' ' && gmf_in_legend(reader, gmf_span_of(GMF_EMPTY_SYMBOL), NULL);
    if (separator != ' ' && !self.keep_empty && reader->options.skip_columns < 0)
        self.margin = find_margin(content, separator);
    if (self.margin) gmf_note(reader, "the empty columns on the left are not taken for cells");
    if (reader->options.skip_lines < 0 && !skip_preamble(&self, &content)) return false;
    gmf_span skipped = {reader->source.bytes.at, content.at};
    if (reader->options.skip_lines > 0 && !reader->layer)
        (void)gmf_cut_last_full_line(&skipped, &self.last_title);
    if (!gmf_find_row_labels(&self, content)) return false;
    gmf_note_footer(&self, content);
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, 0);
    if (!grid) return false;
    bool gap = false;
    bool gaps = false;
    bool trailing = false;
    for (gmf_span line; gmf_cut_line(&content, &line);) {
        gmf_fields row = gmf_row_of(&self, line);
        if (row.done) {
            gap = gmf_grid_rows(grid) > 0;
            continue;
        }
        gaps |= gap;
        trailing |= !gmf_is_blank((gmf_span){row.rest.end, line.end});
        if (!add_fields(&self, grid, row) || !gmf_grid_end_row(grid, line.at))
            return hint(reader, grid);
    }
    if (trailing)
        gmf_note(reader,
                 "empty fields at the ends of rows are not taken for cells; %s would take them",
                 gmf_option(reader, gmf_legend_option(reader), GMF_EMPTY_SYMBOL "=1").text);
    if (gaps) gmf_note_gaps(reader);
    return gmf_grid_finish(grid) || hint(reader, grid);
}

/* ---- Commas, semicolons and tabs ---- */

static char separator_in(const gmf_reader *reader, gmf_span line) {
    line = gmf_after_r_label(line);
    const char *comma = gmf_find(line, ",");
    /* Beside semicolons or tabs, a comma is a decimal mark; but a tab may pad a comma. */
    const char *candidates = comma && comma + 1 < line.end && comma[1] == '\t' ? ";,\t" : ";\t,";
    bool blank_cells = gmf_in_legend(reader, gmf_span_of(GMF_EMPTY_SYMBOL), NULL);
    if (!blank_cells) line = gmf_trim(line);
    for (const char *c = candidates; *c; c++)
        if (memchr(line.at, *c, gmf_length(line)) &&
            !gmf_in_legend(reader, (gmf_span){c, c + 1}, NULL))
            return *c;
    return 0;
}

/* That of the last line, else of most of the last few. */
static char find_separator(const gmf_reader *reader, gmf_span content) {
    char found = 0;
    int votes = 0;
    gmf_span line;
    for (int i = 0; i < SAMPLED_LINES && gmf_cut_last_full_line(&content, &line); i++) {
        char separator = separator_in(reader, line);
        if (separator && !i) return separator;
        if (!found) found = separator;
        votes += separator ? 1 : -1;
    }
    return (char)(votes > 0 ? found : 0);
}

bool gmf_is_csv(const gmf_reader *reader, gmf_span content) {
    return find_separator(reader, content) != 0;
}

bool gmf_read_csv(gmf_reader *reader, gmf_span content) {
    char separator = find_separator(reader, content);
    return gmf_read_table(reader, content, (char)(separator ? separator : ','));
}
