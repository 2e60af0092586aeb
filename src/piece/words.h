/* words.h: parts of a user's text, and what they say. */
#ifndef GMI_PIECE_WORDS_H
#define GMI_PIECE_WORDS_H

#include "common/decimal.h"
#include "common/message.h"

#include <gridmove/gridmove.h>

#include <string.h>

#define GMI_SQRT2 1.41421356237309504880

typedef struct gmi_word {
    const char *text; /* not terminated */
    size_t length;
} gmi_word;

static inline gmi_word gmi_word_of(const char *text) {
    return (gmi_word){text, strlen(text)};
}

static inline bool gmi_word_is(gmi_word word, const char *text) {
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

/* The index of the word among `choices`, or -1. */
int gmi_word_index(gmi_word word, const char *const *choices, size_t count);

/* The bytes of the first character, or 0 if it is a control character or not UTF-8. */
size_t gmi_printable_length(gmi_word word);

/* The word in quotes, cut short if it is long, with unprintable bytes escaped. */
gmi_excerpt gmi_quoted(gmi_word word);

static inline gmi_excerpt gmi_suggestion(gmi_word word, const char *const *choices, size_t count) {
    return gmi_did_you_mean(word.text, word.length, choices, count);
}

static inline bool gmi_word_to_integer(gmi_word word, int64_t *value) {
    return gmi_parse_integer(word.text, word.length, value);
}

static inline bool gmi_word_to_decimal(gmi_word word, double *value) {
    return gmi_parse_decimal(word.text, word.length, value);
}

/* A decimal, or "sqrt2". */
bool gmi_word_to_cost(gmi_word word, double *value);

/* Cuts a word such as "1..3" or "..0.5" at its dots. Either end may be empty. */
bool gmi_split_range(gmi_word word, gmi_word ends[2]);

#endif
