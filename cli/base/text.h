/* text.h: a growing string, in which all output is put together before it is written. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include "base/fail.h"
#include "common/buffer.h"

/* Starts as {0}. These calls fail rather than run out of memory. */
typedef gmi_buffer text;

/* Makes room for `extra` more bytes and the zero, and returns where they go. */
char *text_reserve(text *out, size_t extra);

void text_bytes(text *out, const void *bytes, size_t length);
void text_add(text *out, const char *string);
void text_char(text *out, char character);
void text_repeat(text *out, char character, size_t count);
void text_format(text *out, const char *format, ...) PRINTF_LIKE(2);

/* As gmi_print_number, but a whole number never has an exponent. */
void text_number(text *out, double value);

/* "1 move", "2 moves". */
void text_counted(text *out, size_t count, const char *noun);

/* Drops the spaces at the end, and adds a newline. */
void text_end_line(text *out);

/* Each adds a user's words so that they stay words: for a terminal, for JSON, for CSV. */
void text_tamed(text *out, const char *string);
void text_json_string(text *out, const char *string);
void text_csv_field(text *out, const char *string);

#endif
