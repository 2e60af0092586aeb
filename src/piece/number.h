/* number.h: numbers to and from text, the same in every locale. */
#ifndef GMI_PIECE_NUMBER_H
#define GMI_PIECE_NUMBER_H

#include "piece/words.h"

#define GMI_SQRT2 1.41421356237309504880

/* Reads a whole word such as "-12". A value beyond 2^40 either way comes out as about that. */
bool gmi_word_to_integer(gmi_word word, int64_t *value);

/* Reads a whole word such as "2", "-.5" or "1e-3" as the nearest double, perhaps infinity. */
bool gmi_word_to_decimal(gmi_word word, double *value);

/* The same, or "sqrt2". */
bool gmi_word_to_cost(gmi_word word, double *value);

/* Cuts a word such as "1..3" or "..0.5" at its dots. Either end may be empty. */
bool gmi_split_range(gmi_word word, gmi_word ends[2]);

/* A short decimal that reads back as the same double. */
typedef struct gmi_decimal {
    char text[48];
} gmi_decimal;
gmi_decimal gmi_decimal_of(double value);

#endif
