/* grid.h: gathers cells one by one, as symbols or numbers, and makes the map of them. */
#ifndef GMF_CELLS_GRID_H
#define GMF_CELLS_GRID_H

#include "cells/strays.h"

typedef struct gmf_grid gmf_grid;

/* `expected` is the number of cells, or 0 if that is not known. */
gmf_grid *gmf_grid_new(gmf_reader *reader, gmf_alphabet alphabet, size_t expected);

/* `at` is the place in the current source for an error to show, or NULL. */
bool gmf_grid_add(gmf_grid *grid, gmf_span symbol, const char *at);
bool gmf_grid_add_number(gmf_grid *grid, double number, const char *at);
bool gmf_grid_add_glyphs(gmf_grid *grid, gmf_span line); /* a cell for each */
bool gmf_grid_end_row(gmf_grid *grid, const char *at);

/* Gives a number another meaning than the alphabet's, before any cell is added. */
void gmf_grid_define(gmf_grid *grid, double number, gmf_meaning meaning);

int32_t gmf_grid_rows(const gmf_grid *grid); /* that have been ended */

/* The symbols so far that stand for nothing, or NULL. They are refused at the end. */
const gmf_strays *gmf_grid_strays(const gmf_grid *grid);

/* Puts the layer on the stack, states the rule and, unless it fails, releases the grid. It closes
 * the current source first, to make room. */
bool gmf_grid_finish(gmf_grid *grid);

#endif
