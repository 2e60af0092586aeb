/* span.h: stretches of text, their lines, characters and numbers, whatever the locale. */
#ifndef GMF_BASE_SPAN_H
#define GMF_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Not terminated, and may hold any byte. */
typedef struct gmf_span {
    const char *at, *end;
} gmf_span;

static inline size_t gmf_length(gmf_span span) {
    return (size_t)(span.end - span.at);
}

static inline bool gmf_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool gmf_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool gmf_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

gmf_span gmf_span_of(const char *text);
gmf_span gmf_head(gmf_span span, size_t most);
gmf_span gmf_trim(gmf_span span);
gmf_span gmf_trim_end(gmf_span span);
bool gmf_is_blank(gmf_span span);

bool gmf_same(gmf_span a, gmf_span b);
bool gmf_is_word(gmf_span span, const char *word); /* in any letter case */
bool gmf_starts(gmf_span span, const char *prefix);
const char *gmf_find(gmf_span span, const char *text); /* NULL if it is not there */

/* Each cuts one thing off `rest`, or returns false if there is none. A line ends at LF, CRLF or
 * CR. A full line is one that is not blank. */
bool gmf_cut(gmf_span *rest, const char *prefix);
bool gmf_cut_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_full_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_last_full_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_word(gmf_span *rest, gmf_span *word);
bool gmf_cut_character(gmf_span *rest, gmf_span *character); /* a byte, if it is not UTF-8 */
bool gmf_cut_whole(gmf_span *rest, int64_t *value);          /* digits; saturates at 2^53 */

size_t gmf_count_characters(gmf_span span);

/* Writes up to four bytes of UTF-8, and returns how many. */
size_t gmf_put_character(uint32_t code, char *out);

static inline uint32_t gmf_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

/* The whole span as a decimal, perhaps with a sign and an exponent. */
bool gmf_parse_number(gmf_span span, double *value);

typedef struct gmf_numeral {
    char text[32];
} gmf_numeral;

gmf_numeral gmf_print_number(double value);

/* A user's text, made safe for one line of a terminal, and cut short if it is long. */
typedef struct gmf_shown {
    char text[200];
} gmf_shown;

gmf_shown gmf_show(gmf_span span);
#define GMF_SHOW(string) (gmf_show(gmf_span_of(string)).text)

#endif
