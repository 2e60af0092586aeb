#include "piece/scan.h"

#include "common/utf8.h"

#include <math.h>
#include <stdio.h>

gmi_scanner gmi_scanner_over(gmi_word text, gm_error *error) {
    return (gmi_scanner){text.text, text.text + text.length, text.text, text.text,
                         0,         {text.text, 0},          error};
}

/* The bytes of the blank at `at`, or 0. Text pasted from a web page or joined from several files
 * has no-break spaces, zero-width spaces and byte-order marks; DOS ends a file with Ctrl-Z. */
static size_t blank_length(const char *at, const char *end) {
    static const char *const wide[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xE3\x80\x80",
                                       "\xEF\xBB\xBF"};
    if ((unsigned char)*at < 0x80) return *at == ' ' || *at == '\t' || *at == '\f' || *at == 0x1A;
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        size_t length = strlen(wide[i]);
        if ((size_t)(end - at) >= length && memcmp(at, wide[i], length) == 0) return length;
    }
    return 0;
}

static size_t punctuation_length(const char *at, const char *end) {
    return *at == '-' && at + 1 < end && at[1] == '>' ? 2 : *at == ',';
}

static bool ends_symbol(const char *at, const char *end, bool in_set) {
    return at == end || *at == '#' || (in_set && *at == ',') || blank_length(at, end);
}

static void find_word_from(gmi_scanner *scanner, const char *at) {
    const char *end = scanner->line_end;
    while (at < end && blank_length(at, end)) at += blank_length(at, end);
    size_t length = at < end ? punctuation_length(at, end) : 0;
    if (length == 0)
        while (!ends_symbol(at + length, end, false) && !punctuation_length(at + length, end))
            length++;
    scanner->word = (gmi_word){at, length};
}

bool gmi_scan_line(gmi_scanner *scanner) {
    const char *at = scanner->next_line;
    const char *end = scanner->text_end;
    if (at == end) return false;
    scanner->line++;
    scanner->line_start = at;
    while (at < end && *at != '\n' && *at != '\r') at++;
    scanner->line_end = at;
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n') at++;
    scanner->next_line = at < end ? at + 1 : end;
    find_word_from(scanner, scanner->line_start);
    return true;
}

gmi_word gmi_scan_take(gmi_scanner *scanner) {
    gmi_word word = scanner->word;
    find_word_from(scanner, word.text + word.length);
    return word;
}

bool gmi_scan_accept(gmi_scanner *scanner, const char *text) {
    if (!gmi_word_is(scanner->word, text)) return false;
    (void)gmi_scan_take(scanner);
    return true;
}

gmi_spot gmi_scan_spot(const gmi_scanner *scanner, const char *at) {
    size_t before = gmi_utf8_count(scanner->line_start, (size_t)(at - scanner->line_start));
    return (gmi_spot){scanner->line, (int32_t)before + 1};
}

gm_status gmi_scan_blame(const gmi_scanner *scanner, gm_status status) {
    if (status == GM_OK) return status;
    return gmi_place_error(status, gmi_scan_spot(scanner, scanner->word.text), scanner->error);
}

gm_status gmi_scan_expected(const gmi_scanner *scanner, const char *expected,
                            const char *const *choices, size_t count) {
    gmi_word word = scanner->word;
    gmi_spot spot = gmi_scan_spot(scanner, word.text);
    if (word.length == 0)
        return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, spot, "expected %s, but %s", expected,
                                word.text < scanner->line_end ? "'#' starts a comment here"
                                                              : "the line ends");
    return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, spot, "expected %s, not %s%s", expected,
                            gmi_quoted(word).text, gmi_suggestion(word, choices, count).text);
}

gm_status gmi_scan_said_twice(const gmi_scanner *scanner, const char *what) {
    return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT, "this %s says %s twice",
                                            what, gmi_quoted(scanner->word).text));
}

gm_status gmi_scan_choice(gmi_scanner *scanner, const char *const *choices, size_t count,
                          int *index) {
    int found = gmi_word_index(scanner->word, choices, count);
    if (found < 0)
        return gmi_scan_expected(scanner, gmi_alternatives(choices, count).text, choices, count);
    *index = found;
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

gm_status gmi_scan_name(gmi_scanner *scanner, const char *what, char name[GMI_MAX_NAME + 1]) {
    if (scanner->word.length == 0) {
        char expected[32];
        (void)snprintf(expected, sizeof expected, "the %s's name", what);
        return gmi_scan_expected(scanner, expected, NULL, 0);
    }
    gm_status status = gmi_check_name(scanner->word, what, scanner->error);
    if (status) return gmi_scan_blame(scanner, status);
    gmi_word word = gmi_scan_take(scanner);
    memcpy(name, word.text, word.length);
    name[word.length] = '\0';
    return GM_OK;
}

/* Copies what stands between quotes, where a doubled quote is one, as far as there is room.
 * Returns the end of it all, or NULL if `at` begins no such thing. */
static const char *unquote_symbol(const char *at, const char *end, bool in_set, char *out,
                                  size_t room, size_t *length) {
    char quote = *at++;
    if (quote != '\'' && quote != '"') return NULL;
    for (*length = 0; at < end; at++) {
        if (*at == quote && ends_symbol(at + 1, end, in_set)) return at + 1;
        if (*at == quote && *++at != quote) return NULL;
        if (*length < room) out[(*length)++] = *at;
    }
    return NULL;
}

gm_status gmi_scan_symbol(gmi_scanner *scanner, bool in_set, char symbol[GM_MAX_SYMBOL + 1]) {
    if (in_set && gmi_word_is(scanner->word, ","))
        return gmi_scan_expected(scanner, "a map's symbol (a comma goes in quotes)", NULL, 0);
    if (scanner->word.length == 0)
        return gmi_scan_expected(scanner, "a map's symbol, such as ~ or '#' in quotes", NULL, 0);
    char unquoted[GM_MAX_SYMBOL + 1];
    const char *start = scanner->word.text;
    gmi_word word = {unquoted, 0};
    const char *end =
        unquote_symbol(start, scanner->line_end, in_set, unquoted, sizeof unquoted, &word.length);
    if (!end) {
        for (end = start; !ends_symbol(end, scanner->line_end, in_set);) end++;
        word = (gmi_word){start, (size_t)(end - start)};
    }
    gm_status status = gmi_check_symbol(word, scanner->error);
    if (status) return gmi_scan_blame(scanner, status);
    memcpy(symbol, word.text, word.length);
    symbol[word.length] = '\0';
    find_word_from(scanner, end);
    return GM_OK;
}

gm_status gmi_scan_pose(gmi_scanner *scanner, const gm_piece *piece, int32_t *pose) {
    if (scanner->word.length == 0) return gmi_scan_expected(scanner, "a pose's name", NULL, 0);
    *pose = gmi_piece_pose_named(piece, scanner->word);
    if (*pose < 0)
        return gmi_scan_blame(scanner,
                              gmi_piece_no_such_pose(piece, scanner->word, scanner->error));
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

gm_status gmi_scan_number(gmi_scanner *scanner, const char *expected, double *value) {
    if (!gmi_word_to_decimal(scanner->word, value) || !isfinite(*value))
        return gmi_scan_expected(scanner, expected, NULL, 0);
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

gm_status gmi_scan_coordinate(gmi_scanner *scanner, const char *expected, int32_t *coordinate) {
    int64_t value = 0;
    if (!gmi_word_to_integer(scanner->word, &value))
        return gmi_scan_expected(scanner, expected, NULL, 0);
    if (value < -GM_MAX_OFFSET || value > GM_MAX_OFFSET)
        return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_TOO_LARGE,
                                                "%s is too far: the limit is %d cells either way",
                                                gmi_quoted(scanner->word).text, GM_MAX_OFFSET));
    *coordinate = (int32_t)value;
    (void)gmi_scan_take(scanner);
    return GM_OK;
}

gm_status gmi_scan_offset(gmi_scanner *scanner, gm_cell *offset) {
    gm_status status = gmi_scan_coordinate(scanner, "two whole numbers, such as 1,0", &offset->x);
    if (status) return status;
    if (!gmi_scan_accept(scanner, ","))
        return gmi_scan_expected(scanner, "a comma between X and Y, as in 1,0", NULL, 0);
    return gmi_scan_coordinate(scanner, "a whole number after the comma", &offset->y);
}

gm_status gmi_scan_cost(gmi_scanner *scanner, bool of_terrain, double *cost) {
    static const char *const words[] = {"sqrt2", "wall"};
    *cost = GM_WALL;
    if (of_terrain && gmi_scan_accept(scanner, "wall")) return GM_OK;
    if (!gmi_word_to_cost(scanner->word, cost))
        return gmi_scan_expected(scanner,
                                 of_terrain ? "a cost, such as 2 or 0.5, or 'wall'"
                                            : "a cost, such as 2, 0.5 or sqrt2",
                                 words, of_terrain ? 2 : 1);
    if (of_terrain && *cost <= 0)
        return gmi_scan_expected(scanner, "a cost above 0 or 'wall'", NULL, 0);
    gm_status status = gmi_check_cost(*cost, scanner->error);
    if (status) return gmi_scan_blame(scanner, status);
    (void)gmi_scan_take(scanner);
    if (!gmi_word_is(scanner->word, ",")) return GM_OK;
    return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                            "a cost has no comma: write it as 1.5 or 1000"));
}

gm_status gmi_scan_end(const gmi_scanner *scanner, const char *other) {
    char expected[64] = "the end of the line";
    if (scanner->word.length == 0) return GM_OK;
    if (other) (void)snprintf(expected, sizeof expected, "'%s' or the end of the line", other);
    return gmi_scan_expected(scanner, expected, &other, other ? 1 : 0);
}
