/* number.h: former names of what is now in common/. */
#ifndef GMI_PIECE_NUMBER_H
#define GMI_PIECE_NUMBER_H

#include "piece/words.h"

#define gmi_decimal_of gmi_print_exact
#define gmi_decimal gmi_numeral
#define gmi_listed gmi_alternatives
#define gmi_phrase gmi_excerpt

#endif
