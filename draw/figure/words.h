/* words.h: the text of a picture. */
#ifndef GMD_FIGURE_WORDS_H
#define GMD_FIGURE_WORDS_H

#include "common/buffer.h"
#include "common/decimal.h"
#include "common/utf8.h"

/* A cost for a person to read: "14", "2.414" or "1.5e12". */
gmi_numeral gmd_cost_text(double cost);

/* Decodes the character at *text and steps past it. Whatever is not UTF-8, or is a control
 * character or is forbidden in XML, reads as GMI_REPLACEMENT. */
uint32_t gmd_next_character(const char **text);

#endif
