/* scan.h: cuts a piece file into lines and words, and says what was expected where. */
#ifndef GMI_PIECE_SCAN_H
#define GMI_PIECE_SCAN_H

#include "piece/builder.h"

typedef struct gmi_scanner {
    const char *next_line, *text_end;
    const char *line_start, *line_end;
    int32_t line;
    gmi_word word; /* the next to be read; empty at a comment or the end of the line */
    gm_error *error;
} gmi_scanner;

gmi_scanner gmi_scanner_over(gmi_word text, gm_error *error);

/* Goes to the first word of the next line. False at the end of the text. */
bool gmi_scan_line(gmi_scanner *scanner);

/* Returns the current word and goes to the next. "," and "->" are words of their own. */
gmi_word gmi_scan_take(gmi_scanner *scanner);

/* Takes the current word if it is `text`. */
bool gmi_scan_accept(gmi_scanner *scanner, const char *text);

/* The place of a byte of the current line. Columns count characters. */
gmi_spot gmi_scan_spot(const gmi_scanner *scanner, const char *at);

/* Places an error, already described, at the current word; passes GM_OK on too. */
gm_status gmi_scan_blame(const gmi_scanner *scanner, gm_status status);

/* Says that `expected` should stand at the current word, and suggests a choice that is nearly
 * that word. Returns GM_BAD_INPUT. */
gm_status gmi_scan_expected(const gmi_scanner *scanner, const char *expected,
                            const char *const *choices, size_t count);

/* Says that the statement, a `what`, has had the current word before. Returns GM_BAD_INPUT. */
gm_status gmi_scan_said_twice(const gmi_scanner *scanner, const char *what);

/* Each takes what it names, or fails at the current word. */
gm_status gmi_scan_choice(gmi_scanner *scanner, const char *const *choices, size_t count,
                          int *index);
gm_status gmi_scan_name(gmi_scanner *scanner, const char *what, char name[GMI_MAX_NAME + 1]);
/* In a set, a comma ends the symbol. */
gm_status gmi_scan_symbol(gmi_scanner *scanner, bool in_set, char symbol[GM_MAX_SYMBOL + 1]);
gm_status gmi_scan_pose(gmi_scanner *scanner, const gm_piece *piece, int32_t *pose);
gm_status gmi_scan_number(gmi_scanner *scanner, const char *expected, double *value);
gm_status gmi_scan_coordinate(gmi_scanner *scanner, const char *expected, int32_t *coordinate);
gm_status gmi_scan_offset(gmi_scanner *scanner, gm_cell *offset);
gm_status gmi_scan_cost(gmi_scanner *scanner, bool of_terrain, double *cost);
/* `other` is a word that could have stood here too, or NULL. */
gm_status gmi_scan_end(const gmi_scanner *scanner, const char *other);

#endif
