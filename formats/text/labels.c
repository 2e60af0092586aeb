/* labels.c: a run such as 0, 1, 2 along an edge may be labels, or may be cells. It is taken for
 * labels where something else says so too, such as an empty corner. Where nothing does, a long run
 * is refused, and a short one stays cells, with a note. */
#include "text/labels.h"

#include "text/rows.h"

#include <stdlib.h>

enum { SHORT_RUN = 3, LONG_RUN = 5 };

/* ---- Runs ---- */

/* Start from zero. */
typedef struct run {
    int64_t first, last, length; /* it goes up or down by one */
    bool broken;
    bool worded;  /* its items are more than numbers, as are V1, col0 and 2: */
    bool letters; /* they are A, B, C */
    size_t cells; /* how many of them could be cells */
} run;

static void extend(const gmf_reader *reader, run *self, gmf_span label) {
    bool letter = gmf_length(label) == 1 && gmf_is_letter(*label.at);
    gmf_span rest = label;
    while (rest.at < rest.end && !gmf_is_digit(*rest.at) && *rest.at != '-' && *rest.at != '.')
        rest.at++;
    const char *digits = rest.at;
    int64_t value = 0;
    bool counts = gmf_cut_whole(&rest, &value);
    if (gmf_cut(&rest, ".")) {
        while (gmf_cut(&rest, "0")) continue;
        counts &= !gmf_length(rest);
    }
    if (letter) value = (*label.at | ('a' - 'A')) - 'a';
    if (!self->length) *self = (run){.first = value, .letters = letter};
    self->broken = !(counts || letter) || letter != self->letters ||
                   llabs(value - self->first) != self->length ||
                   (self->length && llabs(value - self->last) != 1);
    self->last = value;
    self->length++;
    self->worded |= digits > label.at || gmf_length(rest);
    self->cells += gmf_symbol_meaning(reader, GMF_TYPED, label).cost >= 0;
}

static int64_t lowest(run found) {
    return found.first < found.last ? found.first : found.last;
}

/* Labels mostly count from 0, 1 or A; those of a part cut out of a table start anywhere. */
static bool is_usual(run found) {
    return !found.broken && (lowest(found) <= !found.letters || found.length >= LONG_RUN);
}

static run run_along(const gmf_table *table, gmf_fields row) {
    run found = {0};
    for (gmf_span field; !found.broken && gmf_cut_field(&row, &field);)
        extend(table->reader, &found, field);
    return found;
}

static run run_down(const gmf_table *table, gmf_span rows, size_t column) {
    run found = {0};
    for (gmf_span line; !found.broken && gmf_cut_full_line(&rows, &line);) {
        gmf_fields row = gmf_row_of(table, line);
        gmf_span field = {line.at, line.at};
        if (row.done) continue;
        for (size_t i = 0; i <= column && gmf_cut_field(&row, &field);) i++;
        extend(table->reader, &found, field);
    }
    return found;
}

static bool cannot_be_cells(run found) {
    return is_usual(found) && found.worded && 2 * found.cells < (size_t)found.length;
}

/* Whether a run of bare numbers is too unlikely as cells to be read so without asking. */
static bool is_doubtful(run found, bool down) {
    return found.length >= LONG_RUN || found.cells < (size_t)found.length ||
           (down && !lowest(found));
}

static size_t count_rows(const gmf_table *table, gmf_span rows) {
    size_t count = 0;
    for (gmf_span line; gmf_cut_full_line(&rows, &line);) count += !gmf_row_of(table, line).done;
    return count;
}

static size_t count_fields(gmf_fields row) {
    size_t count = 0;
    for (gmf_span field; gmf_cut_field(&row, &field);) count++;
    return count;
}

/* ---- The columns' heading ---- */

bool gmf_refuse_doubtful_line(gmf_reader *reader, gmf_span line, const char *what) {
    int number = gmf_line_of(reader, line.at);
    return GMF_FAIL_AT(reader, line.at,
                       "'%s' may be %s or a row of cells: add {skip-lines %d} to skip it, or "
                       "{skip-lines %d} to keep it",
                       gmf_show(gmf_head(line, 40)).text, what, number, number - 1);
}

/* A slope of numbers counts along its second row too. */
static bool is_slope(const gmf_table *table, gmf_span below) {
    gmf_span line;
    if (!gmf_cut_full_line(&below, &line)) return false;
    return !run_along(table, gmf_row_of(table, line)).broken;
}

bool gmf_find_heading(gmf_table *table, gmf_span line, gmf_span below, size_t width,
                      bool *heading) {
    gmf_reader *reader = table->reader;
    gmf_fields row = gmf_row_of(table, line);
    gmf_fields after_corner = row;
    gmf_span corner = {line.at, line.at};
    (void)gmf_cut_field(&after_corner, &corner);
    run whole = run_along(table, row);
    run beside = run_along(table, after_corner);
    bool spans = is_usual(whole) && (size_t)whole.length == width;
    bool cornered = !beside.broken && (size_t)beside.length + 1 == width && width > 1;
    /* R and pandas print no corner at all. */
    bool cornerless = !whole.broken && (size_t)whole.length + 1 == width && width > 2;
    bool named = gmf_length(corner) ? !gmf_is_digit(*corner.at) && *corner.at != '-' &&
                                          gmf_symbol_meaning(reader, GMF_TYPED, corner).cost < 0
                                    : !table->keep_empty;
    *heading = spans && whole.length > 1 + whole.letters && cannot_be_cells(whole);
    if (*heading || !(spans || cornered || cornerless)) return true;

    run down = run_down(table, below, 0);
    bool indexed = !down.broken && (down.length > 1 || !down.first || beside.first);
    named &= !gmf_length(corner) || indexed || beside.length >= SHORT_RUN;
    if (cornered && named && !indexed && !beside.worded && down.cells == (size_t)down.length) {
        int first = gmf_line_of(reader, line.at);
        return GMF_FAIL_AT(reader, line.at,
                           "this line looks like the columns' numbers, but the first column does "
                           "not count the rows: if both are labels, add {skip-lines %d} and "
                           "{skip-columns 1}",
                           first);
    }
    *heading =
        (cornered && named) ||
        (cornerless && indexed && (width > 3 || (is_usual(whole) && down.length >= SHORT_RUN)));
    if (*heading) {
        table->labels = 1;
        return true;
    }
    run found = spans ? whole : beside;
    if (cornerless || !is_usual(found) || found.worded || found.length < SHORT_RUN) return true;
    if (reader->shape) {
        *heading = count_rows(table, below) == (size_t)reader->shape->height;
        return true;
    }
    if (!spans && !indexed) return true;
    if (is_slope(table, below)) return true;
    if (is_doubtful(found, false) || (indexed && down.length >= SHORT_RUN))
        return gmf_refuse_doubtful_line(reader, line, "the column numbers");
    gmf_note(reader,
             "the first row counts up, and is read as cells; if it holds column numbers, add "
             "{skip-lines %d}",
             reader->layer ? 1 : gmf_line_of(reader, line.at));
    return true;
}

/* ---- The rows' labels ---- */

static bool names_an_index(gmf_span corner) {
    static const char *const names[] = {"", "index", "id", "row", "y", "#", "Unnamed: 0"};
    for (size_t i = 0; i < GMF_COUNT(names); i++)
        if (gmf_is_word(corner, names[i])) return true;
    return gmf_find(corner, "/") || gmf_find(corner, "\\");
}

/* Whether the title has a name for each column but the first, whatever that column holds. */
static bool title_spares_a_column(const gmf_table *table, size_t width, run down) {
    if (!table->last_title.at) return false;
    gmf_fields title = gmf_row_of(table, table->last_title);
    size_t fields = count_fields(title);
    bool counts = !down.broken && down.length >= SHORT_RUN;
    gmf_span corner;
    if (fields + 1 == width) return counts && fields > 1;
    if (fields != width || width < 2 || !gmf_cut_field(&title, &corner)) return false;
    for (gmf_span field; gmf_cut_field(&title, &field);)
        if (!gmf_length(field)) return false;
    return names_an_index(corner) && (!gmf_length(corner) || !down.broken);
}

bool gmf_find_row_labels(gmf_table *table, gmf_span rows) {
    gmf_reader *reader = table->reader;
    if (reader->options.skip_columns >= 0) {
        table->labels = (size_t)reader->options.skip_columns;
        return true;
    }
    gmf_span line = rows;
    size_t width = 0;
    for (gmf_span rest = rows; !width && gmf_cut_full_line(&rest, &line);)
        width = count_fields(gmf_row_of(table, line));
    run down = run_down(table, rows, 0);
    bool counts = is_usual(down) && width > 1;
    if (title_spares_a_column(table, width, down) ||
        (counts && down.length > 1 + down.letters && cannot_be_cells(down)) ||
        (counts && reader->shape && width == (size_t)reader->shape->width + 1))
        table->labels = 1;
    if (table->labels) gmf_note(reader, "the first column is skipped as the rows' numbers");
    if (table->labels || !counts || down.worded || down.length < SHORT_RUN || reader->shape ||
        !run_down(table, rows, 1).broken)
        return true;
    if (is_doubtful(down, true))
        return GMF_FAIL_AT(reader, line.at,
                           "the first column may be row numbers or cells: add {skip-columns 1} to "
                           "skip it, or {skip-columns 0} to keep it");
    gmf_note(reader, "the first column counts up, and is read as cells; if it holds row numbers, "
                     "add {skip-columns 1}");
    return true;
}

void gmf_note_footer(gmf_table *table, gmf_span rows) {
    gmf_span last;
    gmf_span above;
    if (table->reader->shape || !gmf_cut_last_full_line(&rows, &last) ||
        !gmf_cut_last_full_line(&rows, &above))
        return;
    gmf_fields row = gmf_row_of(table, last);
    for (size_t i = 0; i < table->labels && gmf_cut_field(&row, &last);) i++;
    run found = run_along(table, row);
    if (is_usual(found) && found.length >= (lowest(found) ? LONG_RUN : SHORT_RUN) &&
        !is_slope(table, above))
        gmf_note(
            table->reader,
            "the last row counts, and is read as cells; if it holds column numbers, delete it");
}

bool gmf_has_heading(gmf_reader *reader, gmf_span content) {
    gmf_table table = {.reader = reader, .separator = ' '};
    gmf_span line;
    if (!gmf_cut_full_line(&content, &line)) return false;
    run along = run_along(&table, gmf_row_of(&table, line));
    run down = run_down(&table, content, 0);
    return is_usual(along) && along.length > 1 && is_usual(down) && down.length > 1;
}

gmf_span gmf_after_r_label(gmf_span line) {
    gmf_span rest = gmf_trim(line);
    int64_t number = 0;
    return gmf_cut(&rest, "[") && gmf_cut_whole(&rest, &number) && gmf_cut(&rest, ",] ") ? rest
                                                                                         : line;
}

bool gmf_has_numbered_cells(gmf_span content) {
    int64_t below = 0;
    for (int i = 0; i < SHORT_RUN; i++) {
        gmf_span line;
        gmf_span word;
        int64_t number = 0;
        if (!gmf_cut_last_full_line(&content, &line) || !gmf_cut_word(&line, &word) ||
            !gmf_cut_whole(&word, &number) || (i && number != below - 1))
            return false;
        below = number;
        size_t cells = 0;
        for (; gmf_cut_word(&line, &word); cells++)
            if (gmf_count_glyphs(word) > 1) return false;
        if (cells < 2) return false;
    }
    return true;
}

/* ---- Text maps ---- */

/* The characters that start each row with its number, and whether anything parts them from it. */
typedef struct numbering {
    size_t margin, rows;
    bool parted;
} numbering;

static bool is_parting(char c) {
    return c == ' ' || c == '\t' || c == ':' || c == '|';
}

static numbering find_numbering(gmf_span content) {
    numbering found = {.margin = SIZE_MAX, .parted = true};
    size_t widest = 0;
    int64_t first = 0;
    for (gmf_span line; gmf_cut_full_line(&content, &line); found.rows++) {
        gmf_span rest = gmf_trim(line);
        int64_t number = 0;
        if (!gmf_cut_whole(&rest, &number) || !gmf_length(rest)) return (numbering){0};
        if (!found.rows) first = number;
        if (first > 1 || number != first + (int64_t)found.rows) return (numbering){0};
        size_t digits_end = (size_t)(rest.at - line.at);
        found.parted &= rest.at < rest.end && is_parting(*rest.at);
        while (rest.at < rest.end && is_parting(*rest.at)) rest.at++;
        if (digits_end > widest) widest = digits_end;
        if ((size_t)(rest.at - line.at) < found.margin) found.margin = (size_t)(rest.at - line.at);
    }
    if (found.margin < widest) found.margin = widest;
    return found;
}

/* Digits that count the columns by their units, or their tens. */
static bool is_ruler(gmf_span line, bool units) {
    line = gmf_trim(line);
    for (const char *c = line.at; c < line.end; c++) {
        bool counts = *c == '0' + (*line.at - '0' + (c - line.at)) % 10 && *line.at <= '1';
        if (!(gmf_is_digit(*c) || *c == ' ') || (units && !counts)) return false;
    }
    return gmf_length(line) >= (units ? SHORT_RUN : 1);
}

static bool has_digit_above_one(gmf_span text) {
    for (; text.at < text.end; text.at++)
        if (*text.at > '1' && *text.at <= '9') return true;
    return false;
}

bool gmf_drop_text_labels(gmf_reader *reader, gmf_span *content, size_t *margin) {
    const gm_read_options *options = &reader->options;
    gmf_span below = *content;
    gmf_span first = below;
    (void)gmf_cut_full_line(&below, &first);
    gmf_span ruler = first;
    if (!is_ruler(ruler, true) && is_ruler(ruler, false)) (void)gmf_cut_full_line(&below, &ruler);
    bool ruled = options->skip_lines < 0 && is_ruler(ruler, true) && !gmf_is_blank(below);
    numbering found = find_numbering(ruled ? below : *content);
    bool numbered = found.rows >= SHORT_RUN || (ruled && found.rows && found.parted);
    bool could_be_cells = gmf_number_meaning(reader, GMF_TYPED, 2).cost >= 0;
    /* Above rows that have no such digits themselves, it can only be a ruler. */
    if (ruled && (numbered || !has_digit_above_one(below)) && reader->purpose == GMF_TERRAIN) {
        if (!numbered && could_be_cells)
            return gmf_refuse_doubtful_line(reader, ruler, "the column numbers");
        gmf_note_skipped(reader, ruler, "the column numbers");
        *content = below;
    }
    *margin = options->skip_columns > 0 ? (size_t)options->skip_columns : 0;
    if (options->skip_columns >= 0 || !numbered || (reader->shape && !found.parted)) return true;
    if (!found.parted && could_be_cells)
        return GMF_FAIL_AT(reader, first.at,
                           "the first column may be row numbers or cells: add {skip-columns %zu} "
                           "to skip it, or {skip-columns 0} to keep it",
                           found.margin);
    *margin = found.margin;
    gmf_note(reader, "the row numbers on the left are skipped; {skip-columns 0} keeps them");
    return true;
}
