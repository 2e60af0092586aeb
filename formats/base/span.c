#include "base/span.h"

#include <stdio.h>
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

bool gmf_is_word(gmf_span span, const char *word) {
    for (; span.at < span.end && *word; span.at++, word++)
        if (lower(*span.at) != lower(*word)) return false;
    return span.at == span.end && !*word;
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

/* The bytes in the first character, or 1 where they are not well-formed UTF-8. */
static size_t character_length(gmf_span span) {
    const unsigned char *bytes = (const unsigned char *)span.at;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 1;
    size_t length = (size_t)2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (length > gmf_length(span)) return 1;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 1;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    char again[4];
    bool valid = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid && gmf_put_character(code, again) == length ? length : 1;
}

bool gmf_cut_character(gmf_span *rest, gmf_span *character) {
    if (rest->at == rest->end) return false;
    *character = (gmf_span){rest->at, rest->at + character_length(*rest)};
    rest->at = character->end;
    return true;
}

size_t gmf_count_characters(gmf_span span) {
    size_t count = 0;
    for (; span.at < span.end; count++) span.at += character_length(span);
    return count;
}

size_t gmf_put_character(uint32_t code, char *out) {
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = (size_t)1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(lead[length] | code);
    return length;
}

static bool is_printable(gmf_span character) {
    const unsigned char *bytes = (const unsigned char *)character.at;
    if (gmf_length(character) == 1) return bytes[0] >= ' ' && bytes[0] < 0x7F;
    return bytes[0] != 0xC2 || bytes[1] >= 0xA0;
}

gmf_shown gmf_show(gmf_span span) {
    gmf_shown shown = {{0}};
    size_t used = 0;
    gmf_span character;
    while (used + 16 < sizeof shown.text && gmf_cut_character(&span, &character)) {
        bool printable = is_printable(character);
        for (; character.at < character.end; character.at++)
            used += (size_t)snprintf(shown.text + used, 5, printable ? "%c" : "\\x%02X",
                                     (unsigned char)*character.at);
    }
    if (span.at < span.end) memcpy(shown.text + used, "...", 4);
    return shown;
}
