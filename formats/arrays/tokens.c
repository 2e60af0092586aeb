#include "arrays/tokens.h"

#include <string.h>

static gmf_token_type type_of(char c) {
    switch (c) {
    case '[':
    case '(':
    case '{':
        return GMF_OPEN;
    case ']':
    case ')':
    case '}':
        return GMF_CLOSE;
    case ',':
        return GMF_COMMA;
    case '"':
    case '\'':
        return GMF_STRING;
    default:
        return GMF_WORD;
    }
}

/* A # may be a wall, so it starts a comment only before a space and a word. */
static bool cut_comment(gmf_span *rest) {
    if (*rest->at != '/' && *rest->at != '#') return false;
    gmf_span line = *rest;
    bool worded = gmf_cut(&line, "# ") && gmf_length(line) > 1 && gmf_is_letter(line.at[0]) &&
                  gmf_is_letter(line.at[1]);
    if (worded || gmf_starts(*rest, "//")) return gmf_cut_line(rest, &line);
    if (!gmf_cut(rest, "/*")) return false;
    const char *end = gmf_find(*rest, "*/");
    rest->at = end ? end + 2 : rest->end;
    return true;
}

static gmf_token cut_string(gmf_span *rest) {
    const char *quote = rest->at++;
    while (rest->at < rest->end && *rest->at != *quote && *rest->at != '\n')
        rest->at += *rest->at == '\\' && gmf_length(*rest) > 1 ? 2 : 1;
    if (rest->at == rest->end || *rest->at != *quote)
        return (gmf_token){GMF_UNCLOSED_STRING, {quote, rest->at}};
    return (gmf_token){GMF_STRING, {quote + 1, rest->at++}};
}

gmf_token gmf_cut_token(gmf_span *rest) {
    while (rest->at < rest->end) {
        if (gmf_is_space(*rest->at))
            rest->at++;
        else if (!cut_comment(rest))
            break;
    }
    if (rest->at == rest->end) return (gmf_token){GMF_END, *rest};
    gmf_token_type type = type_of(*rest->at);
    if (type == GMF_STRING) return cut_string(rest);
    const char *first = rest->at++;
    while (type == GMF_WORD && rest->at < rest->end && !gmf_is_space(*rest->at) &&
           type_of(*rest->at) == GMF_WORD)
        rest->at++;
    return (gmf_token){type, {first, rest->at}};
}

static bool cut_code(gmf_span *rest, const char *escape, size_t digits, uint32_t *code) {
    gmf_span after = *rest;
    if (!gmf_cut(&after, escape) || gmf_length(after) < digits) return false;
    for (*code = 0; digits--; after.at++) {
        int letter = gmf_is_letter(*after.at) ? (*after.at | 32) - 'a' : 6;
        if (letter > 5 && !gmf_is_digit(*after.at)) return false;
        *code = *code << 4 | (uint32_t)(letter < 6 ? 10 + letter : *after.at - '0');
    }
    *rest = after;
    return true;
}

bool gmf_cut_unescaped(gmf_span *rest, char spare[4], gmf_span *character) {
    uint32_t code = 0;
    uint32_t low = 0;
    if (gmf_length(*rest) < 2 || *rest->at != '\\') return gmf_cut_glyph(rest, character);
    if (!cut_code(rest, "\\u", 4, &code) && !cut_code(rest, "\\x", 2, &code)) {
        /* Any other escape keeps its backslash, which is then an unknown symbol. */
        if (!gmf_is_letter(rest->at[1]) && !gmf_is_digit(rest->at[1])) rest->at++;
        return gmf_cut_glyph(rest, character);
    }
    if (code >> 10 == 0x36 && cut_code(rest, "\\u", 4, &low)) code = gmi_join_surrogates(code, low);
    *character = (gmf_span){spare, spare + gmi_utf8_encode(code, spare)};
    return true;
}
