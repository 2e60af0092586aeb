/* words.h: pieces of a user's text: comparing them, showing them safely, guessing what was meant.
 */
#ifndef GMI_PIECE_WORDS_H
#define GMI_PIECE_WORDS_H

#include <gridmove/gridmove.h>

#include <string.h>

typedef struct gmi_word {
    const char *text; /* not terminated */
    size_t length;
} gmi_word;

/* Part of a message, returned by value so that it can be made inside an argument list. */
typedef struct gmi_phrase {
    char text[400];
} gmi_phrase;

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
gmi_phrase gmi_quoted(gmi_word word);

/* "; did you mean 'x'?" if one of the choices is nearly the word, else "". */
gmi_phrase gmi_suggestion(gmi_word word, const char *const *choices, size_t count);

/* "a, b or c", cut short if it is long. */
gmi_phrase gmi_listed(const char *const *choices, size_t count);

#endif
