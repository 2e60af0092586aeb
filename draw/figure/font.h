/* font.h: how much room text takes.
 *
 * An SVG's font is its viewer's, so text is laid out by widths that are generous enough for the
 * usual sans-serif fonts. A PNG's text is narrowed to them if need be. */
#ifndef GMD_FIGURE_FONT_H
#define GMD_FIGURE_FONT_H

#include "figure/figure.h"

double gmd_advance(uint32_t character, gmd_font font);
double gmd_text_width(const char *text, gmd_font font);

#endif
