#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_free(text *out) {
    free(out->bytes);
    *out = (text){0};
}

char *text_reserve(text *out, size_t extra) {
    if (!out->bytes || extra >= out->capacity - out->length) {
        if (extra > SIZE_MAX / 4 || out->length > SIZE_MAX / 4) fail("out of memory");
        out->capacity = 2 * out->length + extra + 64;
        out->bytes = reallocate(out->bytes, out->capacity, 1);
    }
    return out->bytes + out->length;
}

static void advance(text *out, size_t length) {
    out->length += length;
    out->bytes[out->length] = '\0';
}

void text_bytes(text *out, const void *bytes, size_t length) {
    char *end = text_reserve(out, length);
    if (length) memcpy(end, bytes, length);
    advance(out, length);
}

void text_add(text *out, const char *string) {
    text_bytes(out, string, strlen(string));
}

void text_char(text *out, char character) {
    *text_reserve(out, 1) = character;
    advance(out, 1);
}

void text_repeat(text *out, char character, size_t count) {
    memset(text_reserve(out, count), character, count);
    advance(out, count);
}

void text_format(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) fail("out of memory");
    char *end = text_reserve(out, (size_t)length);
    va_start(arguments, format);
    (void)vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
    advance(out, (size_t)length);
}

static void add_digits(text *out, uint64_t value, int at_least) {
    char digits[20];
    size_t first = sizeof digits;
    for (; value || at_least > 0; value /= 10, at_least--)
        digits[--first] = (char)('0' + value % 10);
    text_bytes(out, digits + first, sizeof digits - first);
}

void text_integer(text *out, int64_t value) {
    if (value < 0) text_char(out, '-');
    add_digits(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 1);
}

/* By hand where it can be: printf would take longer over a field than the search does. */
void text_number(text *out, double value) {
    double size = fabs(value);
    if (!(size < 1e18) || (size > 0 && size < 0.1)) {
        text_format(out, size < 1 ? "%.15g" : "%.0f", value);
        return;
    }
    uint64_t whole = (uint64_t)size;
    uint64_t fraction = 0;
    int decimals = 15;
    if ((double)whole != size) {
        uint64_t unit = 1000000000000000;
        for (uint64_t rest = whole; rest && decimals > 3; rest /= 10, decimals--) unit /= 10;
        fraction = (uint64_t)llround((size - (double)whole) * (double)unit);
        whole += fraction / unit;
        fraction %= unit;
    }
    if (value < 0) text_char(out, '-');
    add_digits(out, whole, 1);
    if (!fraction) return;
    for (; fraction % 10 == 0; decimals--) fraction /= 10;
    text_char(out, '.');
    add_digits(out, fraction, decimals);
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

/* Returns the length of the UTF-8 character that starts a string, or 0 if it is malformed. */
static size_t utf8_length(const char *string) {
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

void text_json_string(text *out, const char *string) {
    text_char(out, '"');
    while (*string) {
        unsigned char byte = (unsigned char)*string;
        size_t length = utf8_length(string);
        if (byte == '"' || byte == '\\') text_char(out, '\\');
        if (!length) {
            text_add(out, "\\ufffd");
        } else if (byte < ' ' || byte == 0x7f) {
            text_format(out, "\\u%04x", byte);
        } else if (byte == 0xc2 && (unsigned char)string[1] < 0xa0) {
            text_format(out, "\\u%04x", (unsigned char)string[1]);
        } else {
            text_bytes(out, string, length);
        }
        string += length ? length : 1;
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
