/* terminal.h: what standard output can show. */
#ifndef CLI_OUTPUT_TERMINAL_H
#define CLI_OUTPUT_TERMINAL_H

#include "base/text.h"

typedef struct terminal {
    bool attached; /* standard output is a terminal */
    bool coloured;
    int32_t columns, rows;
} terminal;

terminal terminal_measure(void);

/* Adds a character in a colour, given as the numbers of an SGR sequence, or NULL for none. */
void terminal_put(text *out, const terminal *screen, const char *colour, char character);

#endif
