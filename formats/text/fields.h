/* fields.h: parts one line of a table into its fields, and says what they look like. */
#ifndef GMF_TEXT_FIELDS_H
#define GMF_TEXT_FIELDS_H

#include "base/reader.h"

typedef struct gmf_fields {
    gmf_span rest;
    char separator; /* a space stands for any run of blanks */
    bool done;      /* from the start, if the line has no fields */
} gmf_fields;

/* Empty fields at the end are dropped, unless `keep_empty`. */
gmf_fields gmf_fields_of(gmf_span line, char separator, bool keep_empty);

/* The field comes without its quotes and the blanks around it. */
bool gmf_cut_field(gmf_fields *row, gmf_span *field);

typedef struct gmf_census {
    size_t fields;
    size_t cells;       /* that stand for something */
    size_t numbers;     /* but not 00 or 01, which look like characters in a row */
    size_t characters;  /* one character, and no digit */
    size_t long_fields; /* more than one character */
    size_t names;       /* long, and in the legend or true or false */
    size_t words;       /* long, with letters, and standing for nothing */
    bool repeats;       /* the first field comes again */
} gmf_census;

gmf_census gmf_take_census(const gmf_reader *reader, gmf_fields row);

#endif
