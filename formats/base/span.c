#include "base/span.h"

#include <string.h>

gmf_span gmf_span_of(const char *text) {
    return (gmf_span){text, text + strlen(text)};
}

gmf_span gmf_head(gmf_span span, size_t most) {
    if (gmf_length(span) > most) span.end = span.at + most;
    return span;
}

gmf_span gmf_trim_end(gmf_span span) {
    while (span.at < span.end && gmf_is_space(span.end[-1])) span.end--;
    return span;
}

static void skip_spaces(gmf_span *span) {
    while (span->at < span->end && gmf_is_space(*span->at)) span->at++;
}

gmf_span gmf_trim(gmf_span span) {
    skip_spaces(&span);
    return gmf_trim_end(span);
}

bool gmf_is_blank(gmf_span span) {
    skip_spaces(&span);
    return span.at == span.end;
}

bool gmf_same(gmf_span a, gmf_span b) {
    return gmf_length(a) == gmf_length(b) && memcmp(a.at, b.at, gmf_length(a)) == 0;
}

static int lower(char c) {
    return gmf_is_letter(c) ? c | ('a' - 'A') : c;
}

bool gmf_same_word(gmf_span a, gmf_span b) {
    if (gmf_length(a) != gmf_length(b)) return false;
    while (a.at < a.end && lower(*a.at) == lower(*b.at++)) a.at++;
    return a.at == a.end;
}

bool gmf_is_word(gmf_span span, const char *word) {
    return gmf_same_word(span, gmf_span_of(word));
}

bool gmf_starts(gmf_span span, const char *prefix) {
    return gmf_same(gmf_head(span, strlen(prefix)), gmf_span_of(prefix));
}

const char *gmf_find(gmf_span span, const char *text) {
    for (; span.at < span.end; span.at++) {
        span.at = memchr(span.at, text[0], gmf_length(span));
        if (!span.at || gmf_starts(span, text)) return span.at;
    }
    return NULL;
}

bool gmf_cut(gmf_span *rest, const char *prefix) {
    if (!gmf_starts(*rest, prefix)) return false;
    rest->at += strlen(prefix);
    return true;
}

/* Looks through a window at a time, so that a file without LF is not searched to its end for
 * every line. */
static const char *line_end(gmf_span rest) {
    while (rest.at < rest.end) {
        gmf_span window = gmf_head(rest, 1024);
        const char *feed = memchr(window.at, '\n', gmf_length(window));
        if (feed) window.end = feed;
        const char *carriage = memchr(window.at, '\r', gmf_length(window));
        if (carriage) return carriage;
        if (feed) return feed;
        rest.at = window.end;
    }
    return rest.end;
}

bool gmf_cut_line(gmf_span *rest, gmf_span *line) {
    if (rest->at == rest->end) return false;
    *line = (gmf_span){rest->at, line_end(*rest)};
    rest->at = line->end;
    if (rest->at < rest->end && *rest->at == '\r') rest->at++;
    if (rest->at < rest->end && *rest->at == '\n') rest->at++;
    return true;
}

static const char *line_start(const char *first, const char *at) {
    while (at > first && at[-1] != '\n' && at[-1] != '\r') at--;
    return at;
}

bool gmf_cut_full_line(gmf_span *rest, gmf_span *line) {
    const char *first = rest->at;
    skip_spaces(rest);
    if (!gmf_cut_line(rest, line)) return false;
    line->at = line_start(first, line->at);
    return true;
}

bool gmf_cut_last_full_line(gmf_span *rest, gmf_span *line) {
    const char *last = gmf_trim_end(*rest).end;
    if (last == rest->at) return false;
    *line = (gmf_span){line_start(rest->at, last), line_end((gmf_span){last, rest->end})};
    rest->end = line->at;
    return true;
}

bool gmf_cut_word(gmf_span *rest, gmf_span *word) {
    skip_spaces(rest);
    word->at = rest->at;
    while (rest->at < rest->end && !gmf_is_space(*rest->at)) rest->at++;
    word->end = rest->at;
    return word->at < word->end;
}

bool gmf_cut_whole(gmf_span *rest, int64_t *value) {
    const char *first = rest->at;
    while (rest->at < rest->end && gmf_is_digit(*rest->at)) rest->at++;
    *value = 0;
    return rest->at > first && gmi_parse_integer(first, (size_t)(rest->at - first), value);
}

enum { JOINER = 0x200D };

static bool is_modifier(uint32_t code) {
    static const uint32_t ranges[][2] = {{0x300, 0x36F},   {JOINER, JOINER},   {0x20D0, 0x20FF},
                                         {0xFE00, 0xFE0F}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE007F}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code >= ranges[i][0] && code <= ranges[i][1]) return true;
    return false;
}

/* By the first two bytes, so that most characters are decoded only once. */
static bool may_modify(const char *at) {
    uint8_t lead = (uint8_t)at[0];
    return lead >= 0xEF || lead == 0xCC || lead == 0xCD || (lead == 0xE2 && (uint8_t)at[1] <= 0x83);
}

bool gmf_cut_glyph(gmf_span *rest, gmf_span *glyph) {
    if (rest->at == rest->end) return false;
    glyph->at = rest->at;
    uint32_t code = 0;
    rest->at += (uint8_t)*rest->at < 0x80 ? 1 : gmi_utf8_decode(rest->at, gmf_length(*rest), &code);
    while (gmf_length(*rest) > 1 && (code == JOINER || may_modify(rest->at))) {
        bool joined = code == JOINER;
        size_t length = gmi_utf8_decode(rest->at, gmf_length(*rest), &code);
        if (code < 0x80 || (!joined && !is_modifier(code))) break;
        rest->at += length;
    }
    glyph->end = rest->at;
    return true;
}

bool gmf_is_ascii(gmf_span span) {
    uint8_t bits = 0;
    for (const char *at = span.at; at < span.end; at++) bits |= (uint8_t)*at;
    return bits < 0x80;
}

size_t gmf_count_glyphs(gmf_span span) {
    if (gmf_is_ascii(span)) return gmf_length(span);
    size_t count = 0;
    for (gmf_span glyph; gmf_cut_glyph(&span, &glyph);) count++;
    return count;
}

gmf_span gmf_after_glyphs(gmf_span span, size_t count) {
    for (gmf_span glyph; count && gmf_cut_glyph(&span, &glyph);) count--;
    return span;
}

gmf_shown gmf_show(gmf_span span) {
    return gmi_escaped(span.at, gmf_length(span), 184);
}
