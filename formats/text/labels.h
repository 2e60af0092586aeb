/* labels.h: the numbers and names that head a table's columns and start its rows. */
#ifndef GMF_TEXT_LABELS_H
#define GMF_TEXT_LABELS_H

#include "text/fields.h"

typedef struct gmf_table {
    gmf_reader *reader;
    char separator;      /* a space stands for any run of blanks */
    bool keep_empty;     /* the legend prices empty cells, so none is dropped */
    size_t margin;       /* empty fields that start every row */
    size_t labels;       /* the fields after those that are no cells */
    gmf_span last_title; /* the line above the rows, if it was skipped */
    bool saw_point, saw_comma;
} gmf_table;

static inline gmf_fields gmf_row_of(const gmf_table *table, gmf_span line) {
    line.at = gmf_head(line, table->margin).end;
    return gmf_fields_of(line, table->separator, table->keep_empty);
}

/* Each fails where the file could be read either way. */

/* Sets *heading if the line counts the columns of the rows `below`, which have `width` fields. */
bool gmf_find_heading(gmf_table *table, gmf_span line, gmf_span below, size_t width, bool *heading);

/* Sets the table's `labels`. */
bool gmf_find_row_labels(gmf_table *table, gmf_span rows);

/* For a text map: drops the rulers above it, and sets *margin to the characters that number each
 * row. */
bool gmf_drop_text_labels(gmf_reader *reader, gmf_span *content, size_t *margin);

bool gmf_refuse_doubtful_line(gmf_reader *reader, gmf_span line, const char *what);

/* Notes a last row that counts; no option skips it. */
void gmf_note_footer(gmf_table *table, gmf_span rows);

/* Whether spaced text counts along its first line, and down its first column. */
bool gmf_has_heading(gmf_reader *reader, gmf_span content);

/* What follows the [1,] that starts a row of a matrix in R; or all the line. */
gmf_span gmf_after_r_label(gmf_span line);

/* Whether the last rows are each a number that counts, and then single symbols between spaces. */
bool gmf_has_numbered_cells(gmf_span content);

#endif
