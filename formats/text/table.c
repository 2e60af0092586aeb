/* table.c: cells with separators between them: commas, semicolons, tabs or spaces. */
#include "cells/grid.h"
#include "readers.h"
#include "text/fields.h"
#include "text/rows.h"

#include <string.h>

enum {
    SAMPLED_LINES = 4,  /* from the bottom, where no title is, to find the separator */
    SURE_NUMBERING = 5, /* a first row that counts this far is hardly an accident */
};

typedef struct table {
    gmf_reader *reader;
    char separator;  /* a space stands for any run of blanks */
    bool keep_empty; /* the legend prices empty cells, so none is dropped */
    bool numbered;   /* the first column counts the rows */
    size_t margin;   /* empty fields that start every row */
    bool saw_point, saw_comma;
} table;

static gmf_fields fields_of(const table *self, gmf_span line) {
    line.at = gmf_head(line, self->margin).end;
    return gmf_fields_of(line, self->separator, self->keep_empty);
}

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
static bool is_title(const table *self, gmf_span line, size_t width) {
    gmf_census found = gmf_take_census(self->reader, fields_of(self, line));
    if (!found.words) return false;
    if (gmf_starts(line, "# ") && found.words > 1) return true;
    size_t data = found.cells > found.numbers ? found.cells : found.numbers;
    if (found.fields != width) return data <= 2 * found.words;
    return !found.repeats && (!data || (found.words > 1 && found.words > 2 * data));
}

/* How far the fields count up from `first`, if they all do. */
static size_t numbering(gmf_fields row, char first) {
    size_t count = 0;
    for (gmf_span field; gmf_cut_field(&row, &field); count++) {
        int64_t value = -1;
        if (first == '0' && (!gmf_cut_whole(&field, &value) || gmf_length(field))) return 0;
        if (first != '0' && gmf_length(field) == 1) value = *field.at - first;
        if (value != (int64_t)count) return 0;
    }
    return count;
}

/* Whether the line names the columns by number or by letter. Sets *refused if it might. */
static bool is_heading(table *self, gmf_span line, size_t width, bool *refused) {
    gmf_fields row = fields_of(self, line);
    gmf_fields after_corner = row;
    gmf_span corner;
    if (!self->keep_empty && gmf_cut_field(&after_corner, &corner) && !gmf_length(corner) &&
        numbering(after_corner, '0') == width - 1) {
        self->numbered = true;
        return true;
    }
    if (width > 2 && (numbering(row, 'A') == width || numbering(row, 'a') == width))
        return gmf_take_census(self->reader, row).cells < width / 2;
    *refused = width >= SURE_NUMBERING && numbering(row, '0') == width;
    return false;
}

static bool refuse_doubt(gmf_reader *reader, gmf_span line, const char *what) {
    int number = gmf_line_of(reader, line.at);
    return GMF_FAIL_AT(reader, line.at,
                       "'%s' may be %s or a row of cells: add --skip-lines %d to skip it, or "
                       "--skip-lines %d to keep it",
                       gmf_show(gmf_head(line, 40)).text, what, number, number - 1);
}

static bool skip_preamble(table *self, gmf_span *content) {
    gmf_reader *reader = self->reader;
    gmf_span line;
    size_t width = 0;
    for (gmf_span above = *content; !width && gmf_cut_last_full_line(&above, &line);)
        for (gmf_fields row = fields_of(self, line); gmf_cut_field(&row, &line);) width++;
    if (width > GM_MAX_SIDE) return gmf_check_size(reader, (int64_t)width, 1);
    int titles = 0;
    for (gmf_span below = *content; gmf_cut_full_line(&below, &line) && !gmf_is_blank(below);
         *content = below) {
        if (fields_of(self, line).done) continue;
        bool doubt = false;
        if (titles++ < GMF_MAX_TITLES &&
            (is_title(self, line, width) || is_heading(self, line, width, &doubt))) {
            gmf_note_skipped(reader, line, "a title");
            continue;
        }
        if (doubt) return refuse_doubt(reader, line, "the columns' numbers");
        if (!gmf_states_size(line, below, width)) return true;
        gmf_census found = gmf_take_census(reader, fields_of(self, line));
        /* Two rows, such as 1,2 over 3,4, are too common to be doubted. */
        if (found.fields == width && found.cells == width)
            return gmf_states_size(gmf_span_of("1 2"), below, width) ||
                   refuse_doubt(reader, line, "the map's size");
        gmf_note_skipped(reader, line, "the map's size");
        *content = below;
        return true;
    }
    return true;
}

/* ---- Cells ---- */

/* Spreadsheets in much of the world write 1,5 for 1.5, and then part the cells with semicolons.
 * Elsewhere 1,500 is fifteen hundred. */
static bool add_field(table *self, gmf_grid *grid, gmf_span field) {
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

static bool add_fields(table *self, gmf_grid *grid, gmf_fields row) {
    gmf_span field;
    double number = 0;
    if (self->numbered && gmf_cut_field(&row, &field) &&
        !(gmf_parse_number(field, &number) && number == gmf_grid_rows(grid)))
        return GMF_FAIL_AT(self->reader, field.at,
                           "the heading says that this column numbers the rows, but '%s' is not "
                           "%d: if the heading is a row of cells, add --skip-lines 0",
                           gmf_show(field).text, gmf_grid_rows(grid));
    while (gmf_cut_field(&row, &field)) {
        if (add_field(self, grid, field)) continue;
        gmf_reader *reader = self->reader;
        if (reader->error.status != GM_BAD_INPUT) return false;
        if (gmf_length(field) > 1 && !reader->options.format)
            GMF_HINT(reader, "; if each character is a cell, add --format text");
        if (!gmf_grid_rows(grid) && reader->options.skip_lines < 0)
            GMF_HINT(reader, "; if the line is a title, add --skip-lines %d", reader->error.line);
        return false;
    }
    return true;
}

bool gmf_read_table(gmf_reader *reader, gmf_span content, char separator) {
    table self = {.reader = reader, .separator = separator};
    self.keep_empty =
        separator != ' ' && gmf_in_legend(reader, gmf_span_of(GMF_EMPTY_SYMBOL), NULL);
    if (separator != ' ' && !self.keep_empty) self.margin = find_margin(content, separator);
    if (self.margin) gmf_note(reader, "the empty columns on the left are not taken for cells");
    if (reader->options.skip_lines < 0 && !skip_preamble(&self, &content)) return false;
    if (self.numbered) gmf_note(reader, "the first column is skipped as the rows' numbers");
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, 0);
    if (!grid) return false;
    bool gap = false;
    bool gaps = false;
    bool trailing = false;
    for (gmf_span line; gmf_cut_line(&content, &line);) {
        gmf_fields row = fields_of(&self, line);
        if (row.done) {
            gap = gmf_grid_rows(grid) > 0;
            continue;
        }
        gaps |= gap;
        trailing |= !gmf_is_blank((gmf_span){row.rest.end, line.end});
        if (!add_fields(&self, grid, row) || !gmf_grid_end_row(grid, line.at)) return false;
    }
    if (trailing)
        gmf_note(reader, "empty fields at the ends of rows are not taken for cells; --legend "
                         "'" GMF_EMPTY_SYMBOL "=1' would take them");
    if (gaps) gmf_note(reader, "blank lines between the rows are skipped");
    return gmf_grid_finish(grid);
}

/* ---- Commas, semicolons and tabs ---- */

static char separator_in(const gmf_reader *reader, gmf_span line) {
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
