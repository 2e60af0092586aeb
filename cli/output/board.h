/* board.h: draws in the terminal what a picture would show. */
#ifndef CLI_OUTPUT_BOARD_H
#define CLI_OUTPUT_BOARD_H

#include "output/terminal.h"

#include <gridmove/draw.h>

/* The map, with the scene's query, plan and obstacles, and a key. A map that does not fit is
 * cropped to what is marked on it, and then shrunk. */
void draw_board(text *out, const gm_scene *scene, const terminal *screen);

/* Each pose and move of a piece, and then its rules. */
void draw_piece(text *out, const gm_piece *piece, const terminal *screen);

/* In words. Adds nothing for a piece that has none. */
void describe_rules(text *out, const gm_piece *piece, const terminal *screen);

#endif
