/* font.h: letters made of lines, so that a PNG needs no font file.
 *
 * An SVG keeps its text as text and is laid out by these widths, which are generous enough for
 * the usual sans-serif fonts. */
#ifndef GMD_FIGURE_FONT_H
#define GMD_FIGURE_FONT_H

#include "figure/figure.h"

double gmd_advance(uint32_t character, gmd_font font);
double gmd_text_width(const char *text, gmd_font font);

/* Adds the text as a path. A character outside ASCII is an empty box. */
void gmd_trace_text(gmd_figure *figure, gmd_point at, gmd_font font, const char *text);

#endif
