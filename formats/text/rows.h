/* rows.h: what the readers of lines share. */
#ifndef GMF_TEXT_ROWS_H
#define GMF_TEXT_ROWS_H

#include "cells/symbols.h"

enum { GMF_MAX_TITLES = 8 }; /* lines above a table */

/* Reads cells between separators; a space stands for any run of blanks. */
bool gmf_read_table(gmf_reader *reader, gmf_span content, char separator);

/* Reads one character a cell, and states the rule. */
bool gmf_read_characters(gmf_reader *reader, gmf_span text, gmf_alphabet alphabet);

/* Whether `line` is one or two whole numbers that give the size, in either order, of the lines
 * `below` it, each `width` cells long. */
bool gmf_states_size(gmf_span line, gmf_span below, size_t width);

/* Notes that a line is skipped, as `what`. */
void gmf_note_skipped(gmf_reader *reader, gmf_span line, const char *what);

/* Notes that blank lines between rows are skipped. */
void gmf_note_gaps(gmf_reader *reader);

#endif
