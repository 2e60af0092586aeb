#include "piece/words.h"

#include "common/utf8.h"

#include <stdio.h>

enum { LONGEST_SHOWN_WORD = 64 };

int gmi_word_index(gmi_word word, const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gmi_word_is(word, choices[i])) return (int)i;
    return -1;
}

size_t gmi_printable_length(gmi_word word) {
    uint32_t code = 0;
    size_t length = word.length ? gmi_utf8_decode(word.text, word.length, &code) : 0;
    return gmi_is_printable(code) ? length : 0;
}

gmi_excerpt gmi_quoted(gmi_word word) {
    gmi_excerpt quoted;
    (void)snprintf(quoted.text, sizeof quoted.text, "'%.*s'", (int)sizeof quoted.text - 3,
                   gmi_escaped(word.text, word.length, LONGEST_SHOWN_WORD).text);
    return quoted;
}

bool gmi_word_to_cost(gmi_word word, double *value) {
    *value = GMI_SQRT2;
    return gmi_word_is(word, "sqrt2") || gmi_word_to_decimal(word, value);
}

bool gmi_split_range(gmi_word word, gmi_word ends[2]) {
    for (size_t at = 0; at + 1 < word.length; at++) {
        if (word.text[at] != '.' || word.text[at + 1] != '.') continue;
        ends[0] = (gmi_word){word.text, at};
        ends[1] = (gmi_word){word.text + at + 2, word.length - at - 2};
        return !ends[1].length || *ends[1].text != '.'; /* "1...5" could be read two ways */
    }
    return false;
}
