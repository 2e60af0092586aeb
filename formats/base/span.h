/* span.h: stretches of text, their lines, characters and numbers, whatever the locale. */
#ifndef GMF_BASE_SPAN_H
#define GMF_BASE_SPAN_H

#include "common/decimal.h"
#include "common/message.h"
#include "common/utf8.h"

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
bool gmf_same_word(gmf_span a, gmf_span b);        /* in any letter case */
bool gmf_is_word(gmf_span span, const char *word); /* likewise */
bool gmf_starts(gmf_span span, const char *prefix);
const char *gmf_find(gmf_span span, const char *text); /* NULL if it is not there */

/* Each cuts one thing off `rest`, or returns false if there is none. A line ends at LF, CRLF or
 * CR. A full line is one that is not blank. */
bool gmf_cut(gmf_span *rest, const char *prefix);
bool gmf_cut_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_full_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_last_full_line(gmf_span *rest, gmf_span *line);
bool gmf_cut_word(gmf_span *rest, gmf_span *word);
bool gmf_cut_whole(gmf_span *rest, int64_t *value); /* digits; saturates at 2^53 */

/* What a reader sees as one character, and so one cell of a text map: with its variation selector,
 * accents or skin tone, and whatever a zero-width joiner ties to it. */
bool gmf_cut_glyph(gmf_span *rest, gmf_span *glyph);
size_t gmf_count_glyphs(gmf_span span);
bool gmf_is_ascii(gmf_span span); /* so each byte is a glyph */
gmf_span gmf_after_glyphs(gmf_span span, size_t count);

static inline size_t gmf_count_characters(gmf_span span) {
    return gmi_utf8_count(span.at, gmf_length(span));
}

/* The whole span as a decimal, perhaps with a sign and an exponent. */
static inline bool gmf_parse_number(gmf_span span, double *value) {
    return gmi_parse_decimal(span.at, gmf_length(span), value);
}

/* A user's text, made safe for one line of a terminal, and cut short if it is long. */
typedef gmi_excerpt gmf_shown;

gmf_shown gmf_show(gmf_span span);
#define GMF_SHOW(string) (gmf_show(gmf_span_of(string)).text)

#endif
