#include "base/text.h"

#include "common/decimal.h"
#include "common/utf8.h"

#include <math.h>
#include <string.h>

static char *extend(text *out, size_t extra) {
    char *room = gmi_buffer_extend(out, extra);
    if (!room) fail("out of memory");
    return room;
}

char *text_reserve(text *out, size_t extra) {
    char *room = extend(out, extra);
    out->length -= extra;
    return room;
}

void text_bytes(text *out, const void *bytes, size_t length) {
    if (!gmi_buffer_add(out, bytes, length)) fail("out of memory");
}

void text_add(text *out, const char *string) {
    text_bytes(out, string, strlen(string));
}

void text_char(text *out, char character) {
    *extend(out, 1) = character;
}

void text_repeat(text *out, char character, size_t count) {
    memset(extend(out, count), character, count);
}

void text_format(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool added = gmi_buffer_vformat(out, format, arguments);
    va_end(arguments);
    if (!added) fail("out of memory");
}

void text_number(text *out, double value) {
    if (fabs(value) < 1e18) {
        text_add(out, gmi_print_number(value).text);
    } else {
        text_format(out, "%.0f", value);
    }
}

void text_counted(text *out, size_t count, const char *noun) {
    text_format(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void text_end_line(text *out) {
    while (out->length && out->bytes[out->length - 1] == ' ') out->length--;
    text_char(out, '\n');
}

void text_tamed(text *out, const char *string) {
    size_t start = out->length;
    text_add(out, string);
    tame(out->bytes + start, out->length - start);
}

void text_json_string(text *out, const char *string) {
    text_char(out, '"');
    while (*string) {
        uint32_t code = 0;
        size_t length = gmi_utf8_decode(string, SIZE_MAX, &code);
        if (code == '"' || code == '\\') text_char(out, '\\');
        if (gmi_is_printable(code)) {
            text_bytes(out, string, length);
        } else {
            text_format(out, "\\u%04x", code == GMI_NOT_UTF8 ? GMI_REPLACEMENT : code);
        }
        string += length;
    }
    text_char(out, '"');
}

static bool looks_like_a_formula(const char *string) {
    if (!*string || !strchr("=+-@", *string)) return false;
    bool signed_number = (*string == '+' || *string == '-') &&
                         strspn(string + 1, "0123456789.") == strlen(string + 1);
    return !signed_number;
}

void text_csv_field(text *out, const char *string) {
    size_t start = out->length;
    bool quoted = strpbrk(string, ",;\"\t\n") != NULL;
    text_add(out, quoted ? "\"" : "");
    if (looks_like_a_formula(string)) text_char(out, '\'');
    for (; *string; string++) {
        if (*string == '"') text_char(out, '"');
        text_char(out, *string);
    }
    if (quoted) text_char(out, '"');
    tame(out->bytes + start, out->length - start);
}
