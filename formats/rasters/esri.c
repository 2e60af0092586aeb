/* esri.c: ESRI ASCII grids: a header of names and numbers, then the cells from the top row down,
 * with line breaks anywhere. */
#include "base/bytes.h"
#include "cells/grid.h"
#include "readers.h"

#include <math.h>

enum { COLUMNS, ROWS, X_CORNER, Y_CORNER, X_CENTRE, Y_CENTRE, CELL, DX, DY, NO_DATA, KEYS };

static const char *const keys[KEYS] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                       "xllcenter", "yllcenter",   "cellsize",  "dx",
                                       "dy",        "nodata_value"};

typedef struct header {
    double values[KEYS];
    bool given[KEYS];
} header;

static size_t key_of(gmf_span word) {
    size_t key = 0;
    while (key < KEYS && !gmf_is_word(word, keys[key])) key++;
    return key;
}

bool gmf_is_esri(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    gmf_span rest = gmf_head(content, 256);
    gmf_span words[3];
    for (size_t i = 0; i < GMF_COUNT(words); i++)
        if (!gmf_cut_word(&rest, &words[i])) return false;
    return key_of(words[0]) <= CELL && key_of(words[2]) < KEYS;
}

static bool parse_value(gmf_span word, double *value) {
    if (gmf_parse_number(word, value)) return true;
    *value = NAN;
    (void)gmf_cut(&word, "-");
    return gmf_is_word(word, "nan");
}

static bool read_header(gmf_reader *reader, gmf_span *content, header *self) {
    gmf_span word;
    for (gmf_span rest = *content; gmf_cut_word(&rest, &word); *content = rest) {
        size_t key = key_of(word);
        if (key == KEYS) break;
        if (self->given[key]) return GMF_FAIL_AT(reader, word.at, "'%s' is given twice", keys[key]);
        double *value = &self->values[key];
        self->given[key] = gmf_cut_word(&rest, &word) && parse_value(word, value) &&
                           (key == NO_DATA || isfinite(*value));
        bool counts = key == COLUMNS || key == ROWS;
        if (!self->given[key] || (counts && (*value != floor(*value) || fabs(*value) > 1e15)))
            return GMF_FAIL_AT(reader, word.at, "expected a %snumber for '%s', not '%s'",
                               counts ? "whole " : "", keys[key], gmf_show(word).text);
    }
    for (size_t key = COLUMNS; key <= ROWS; key++)
        if (!self->given[key]) return GMF_FAIL(reader, "the header has no '%s'", keys[key]);
    return true;
}

static bool read_frame(gmf_reader *reader, const header *self) {
    const double *values = self->values;
    double size = self->given[CELL] ? values[CELL] : values[DX];
    if (size <= 0) return GMF_FAIL(reader, "the header needs a 'cellsize' above 0");
    if (self->given[DY] && values[DY] != size)
        gmf_note(reader, "the cells are not square, and the resolution is their width");
    gm_frame *frame = &reader->file->frame;
    frame->resolution = size;
    frame->origin.x = self->given[X_CENTRE] ? values[X_CENTRE] - size / 2 : values[X_CORNER];
    frame->origin.y = self->given[Y_CENTRE] ? values[Y_CENTRE] - size / 2 : values[Y_CORNER];
    if (size < 0.01 && fabs(frame->origin.x) <= 360 && fabs(frame->origin.y) <= 90 &&
        !reader->options.resolution && !reader->shape)
        gmf_note(reader, "the cell size looks like degrees, but is taken for metres; {resolution} "
                         "gives the true size");
    return true;
}

/* Writers print the same float with more digits in the header than among the cells. */
static bool is_no_data(double value, double no_data) {
    return isnan(value) || value == no_data ||
           (fabs(no_data) > 1e30 && fabs(value - no_data) < fabs(no_data) * 1e-5);
}

/* Adds to the refusal of a number. */
static bool hint_at_heights(gmf_reader *reader, const gmf_grid *grid) {
    if (gmf_grid_strays(grid) && reader->error.status == GM_BAD_INPUT)
        GMF_HINT(reader, reader->options.spelling == GM_SPELL_FLAGS
                             ? "; if the numbers are heights, give the same path as {heights} too"
                             : "; if the numbers are heights, add {heights true}");
    return false;
}

bool gmf_read_esri(gmf_reader *reader, gmf_span content) {
    header self = {.values[NO_DATA] = -9999};
    if (!read_header(reader, &content, &self) || !read_frame(reader, &self)) return false;
    int64_t width = (int64_t)self.values[COLUMNS];
    int64_t height = (int64_t)self.values[ROWS];
    if (!gmf_check_size(reader, width, height) ||
        !gmf_check_promise(reader, width, height, (uint64_t)(2 * width * height), content))
        return false;
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, (size_t)(width * height));
    if (!grid) return false;
    double no_data = self.values[NO_DATA];
    bool priced = gmf_in_legend(reader, gmf_span_of(gmi_print_exact(no_data).text), NULL);
    gmf_span word;
    for (int64_t cell = 0; cell < width * height; cell++) {
        double value = 0;
        if (!gmf_cut_word(&content, &word))
            return GMF_FAIL_AT(reader, content.end, "the file ends after %lld of its %s cells",
                               (long long)cell, gmf_size_text(reader, width, height).text);
        if (!parse_value(word, &value))
            return GMF_FAIL_AT(reader, word.at, "expected a number, not '%s'", gmf_show(word).text);
        if (!(!priced && is_no_data(value, no_data) ? gmf_grid_add(grid, gmf_span_of("#"), word.at)
                                                    : gmf_grid_add_number(grid, value, word.at)))
            return hint_at_heights(reader, grid);
        if ((cell + 1) % width == 0 && !gmf_grid_end_row(grid, word.at)) return false;
    }
    if (gmf_cut_word(&content, &word))
        return GMF_FAIL_AT(reader, word.at, "there are more than the header's %s cells",
                           gmf_size_text(reader, width, height).text);
    GMF_RULE(reader, "a cell with no data is a wall; ");
    return gmf_grid_finish(grid) || hint_at_heights(reader, grid);
}
