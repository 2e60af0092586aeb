/* table.h: reads a table with named columns, as spreadsheets save them.
 *
 * The header is the first line that names every needed column, under any of the usual separators.
 * That one search settles the separator, the order of the columns and how many title rows there
 * are. The table is cut up in place, so fields last as long as the text, unless in metres. */
#ifndef CLI_INPUT_TABLE_H
#define CLI_INPUT_TABLE_H

#include "base/text.h"

enum { MOST_COLUMNS = 10, LONGEST_METRES = 80 };

/* Names match whatever their case, spaces and punctuation. A final z may be written as layer or
 * floor, and a final x or y may have m after it, which puts the column in metres. */
typedef struct column {
    const char *name;
    const char *alias; /* or NULL */
    bool needed;
} column;

typedef struct table {
    const char *title; /* of the file */
    const column *columns;
    size_t column_count;
    char *rest;
    const char *end;
    size_t next_line;
    char separator;
    size_t width;                   /* fields in the header */
    size_t positions[MOST_COLUMNS]; /* of each column, or SIZE_MAX */
    bool in_metres[MOST_COLUMNS];
    char metres[MOST_COLUMNS][LONGEST_METRES]; /* those fields of the last row, with their m */
} table;

typedef struct row {
    size_t line;
    const char *fields[MOST_COLUMNS]; /* by column, trimmed; "" where there is none */
    bool too_long;                    /* it has more fields than the header */
} row;

/* Finds the header. If there is none, returns false with the text unchanged. */
bool table_open(table *sheet, char *content, const char *title, const column *columns,
                size_t column_count, fault *why);

bool table_has(const table *sheet, size_t index);

/* Stops reading the columns of layers, with a note. On a flat map, a z is something else. */
void table_drop_layers(table *sheet);

/* Reads the next row, passing over blank rows, comments and repeats of the header. */
bool table_next(table *sheet, row *next);

/* Refuses a row whose fields cannot be matched to the columns. */
bool row_is_sound(const row *read, fault *why);

/* For files that are not tables: cuts the next line off *rest, or returns NULL at the end. */
char *next_line(char **rest);

/* Cuts a line at runs of separators, stores up to `capacity` words and returns how many it has. */
size_t split_words(char *line, const char *separators, const char **words, size_t capacity);

#endif
