/* spaced.c: cells with spaces between them, and how they are told from a text map whose floor is
 * spaces. */
#include "cells/grid.h"
#include "readers.h"
#include "text/labels.h"
#include "text/rows.h"

enum { SAMPLED_BYTES = 4096 };

static gmf_census census_of_words(const gmf_reader *reader, gmf_span line) {
    return gmf_take_census(reader, gmf_fields_of(gmf_head(line, SAMPLED_BYTES), ' ', false));
}

/* Single symbols prove nothing, since a text map has them too. */
static bool looks_like_values(gmf_census found) {
    size_t values = found.numbers + found.names;
    if (found.fields < 2) return false;
    if (values + found.characters < found.fields) return 2 * values > found.fields;
    return !found.characters || found.long_fields;
}

/* Whether the last lines are numbers or names, however they are aligned. */
static bool holds_values(const gmf_reader *reader, gmf_span content) {
    gmf_span line;
    bool any = false;
    for (int i = 0; i < GMF_MAX_TITLES && gmf_cut_last_full_line(&content, &line); i++) {
        gmf_census found = census_of_words(reader, line);
        if (looks_like_values(found))
            any = true;
        else if (found.fields < 2 || found.long_fields)
            return any && (i > 1 || found.words > found.cells);
    }
    return any;
}

/* Single characters, with a space in every second column. */
typedef struct columns {
    size_t indent;
    bool titled;      /* the first lines are not such */
    bool has_gaps;    /* some cells are spaces too */
    bool has_symbols; /* not all the others are digits */
    bool wide;        /* some row has two cells */
} columns;

static bool add_line(columns *found, gmf_span line) {
    columns next = *found;
    gmf_span rest = gmf_trim(line);
    size_t indent = (size_t)(rest.at - line.at);
    if (next.indent != SIZE_MAX && indent != next.indent) {
        if ((indent ^ next.indent) & 1) return false;
        next.has_gaps = true;
    }
    if (indent < next.indent) next.indent = indent;
    for (gmf_span cell; gmf_cut_glyph(&rest, &cell);) {
        next.has_gaps |= *cell.at == ' ';
        next.has_symbols |= *cell.at != ' ' && !gmf_is_digit(*cell.at);
        if (rest.at == rest.end) break;
        if (*rest.at++ != ' ') return false;
        next.wide = true;
    }
    *found = next;
    return true;
}

/* A title or a size; not a row of a text map. */
static bool could_head_table(const gmf_reader *reader, gmf_span line) {
    gmf_census found = census_of_words(reader, line);
    if (found.numbers == found.fields && (found.fields == 2 || gmf_length(line) == 2)) return true;
    gmf_span rest = gmf_head(line, SAMPLED_BYTES);
    for (gmf_span character; found.words && gmf_cut_glyph(&rest, &character);)
        if (gmf_symbol_meaning(reader, GMF_TYPED, character).cost < 0) return true;
    return false;
}

static bool find_columns(const gmf_reader *reader, gmf_span content, columns *found) {
    *found = (columns){.indent = SIZE_MAX};
    int titles = 0;
    for (gmf_span line; gmf_cut_full_line(&content, &line);) {
        if (add_line(found, line)) continue;
        if (found->indent != SIZE_MAX || titles++ == GMF_MAX_TITLES ||
            !could_head_table(reader, line))
            return false;
        found->titled = true;
    }
    return found->wide;
}

bool gmf_is_spaced(const gmf_reader *reader, gmf_span content) {
    gmf_span above = content;
    gmf_span last;
    columns found;
    if (!gmf_cut_last_full_line(&above, &last) || !gmf_find(last, " ")) return false;
    if (gmf_after_r_label(last).at > last.at) return true;
    return holds_values(reader, content) || find_columns(reader, content, &found) ||
           gmf_has_numbered_cells(content);
}

static bool read_columns(gmf_reader *reader, gmf_span content, size_t indent) {
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, 0);
    if (!grid) return false;
    for (gmf_span line; gmf_cut_full_line(&content, &line);) {
        gmf_span rest = {line.at + indent, line.end};
        gmf_span character;
        for (size_t column = 0; gmf_cut_glyph(&rest, &character); column++)
            if (column % 2 == 0 && !gmf_grid_add(grid, character, character.at)) return false;
        if (!gmf_grid_end_row(grid, line.at)) return false;
    }
    return gmf_grid_finish(grid);
}

bool gmf_read_spaced(gmf_reader *reader, gmf_span content) {
    columns found = {0};
    bool in_columns = find_columns(reader, content, &found);
    if (in_columns && found.has_symbols && !reader->options.format)
        gmf_note(reader, "the space in every second column is taken for a separator; "
                         "{format 'text'} takes it for a free cell");
    if (in_columns && found.has_gaps && found.has_symbols && !found.titled &&
        !gmf_has_heading(reader, content))
        return read_columns(reader, content, found.indent);
    return gmf_read_table(reader, content, ' ');
}
