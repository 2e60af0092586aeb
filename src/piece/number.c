/* The decimal point is the only part of a number that a locale changes, so strtod is never shown
 * one, and printf's is skipped. */
#include "piece/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS_READ = 60 };

static bool is_decimal_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Takes any sign off the front, and says whether it was a minus. */
static bool take_minus(gmi_word *word) {
    if (word->length == 0 || (*word->text != '-' && *word->text != '+')) return false;
    word->length--;
    return *word->text++ == '-';
}

bool gmi_word_to_integer(gmi_word word, int64_t *value) {
    bool negative = take_minus(&word);
    int64_t magnitude = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (!is_decimal_digit(word.text[i])) return false;
        if (magnitude < INT64_C(1) << 40) magnitude = magnitude * 10 + (word.text[i] - '0');
    }
    *value = negative ? -magnitude : magnitude;
    return word.length > 0;
}

bool gmi_word_to_decimal(gmi_word word, double *value) {
    char digits[MOST_DIGITS_READ + 32] = "0";
    size_t count = 1;
    size_t at = 0;
    int64_t exponent = 0;
    bool negative = take_minus(&word);
    bool after_point = false;
    bool any_digit = false;
    for (; at < word.length; at++) {
        char c = word.text[at];
        if (c == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!is_decimal_digit(c)) break;
        any_digit = true;
        exponent -= after_point;
        if (count > MOST_DIGITS_READ) {
            exponent++;
        } else if (count > 1 || c != '0') {
            digits[count++] = c;
        }
    }
    if (!any_digit) return false;
    if (at < word.length) {
        int64_t written = 0;
        gmi_word rest = {word.text + at + 1, word.length - at - 1};
        if ((word.text[at] | 0x20) != 'e' || !gmi_word_to_integer(rest, &written)) return false;
        exponent += written;
    }
    if (exponent) (void)snprintf(digits + count, 32, "e%lld", (long long)exponent);
    double magnitude = strtod(digits, NULL);
    *value = negative && magnitude > 0 ? -magnitude : magnitude;
    return true;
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

/* Writes a finite value above 0 to so many significant digits, without zeros at the end. */
static void write_digits(char *out, double value, int precision) {
    char printed[48];
    char digits[DBL_DECIMAL_DIG];
    int count = 0;
    (void)snprintf(printed, sizeof printed, "%.*e", precision - 1, value);
    const char *mark = strrchr(printed, 'e');
    for (const char *c = printed; c < mark && count < DBL_DECIMAL_DIG; c++)
        if (is_decimal_digit(*c)) digits[count++] = *c;
    while (count > 1 && digits[count - 1] == '0') count--;

    int exponent = (int)strtol(mark + 1, NULL, 10);
    bool plain = exponent >= -9 && exponent <= 18;
    int units = plain ? exponent : 0; /* the index of the digit before the point */
    for (int i = units < 0 ? units : 0; i < count || i <= units; i++) {
        if (i == units + 1) *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    *out = '\0';
    if (!plain) (void)snprintf(out, 16, "e%d", exponent);
}

gmi_decimal gmi_decimal_of(double value) {
    if (isnan(value)) return (gmi_decimal){"NaN"};
    if (isinf(value)) return value > 0 ? (gmi_decimal){"infinity"} : (gmi_decimal){"-infinity"};
    if (value == 0) return (gmi_decimal){"0"};
    gmi_decimal decimal = {"-"};
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        double back = 0;
        write_digits(decimal.text + (value < 0), fabs(value), precision);
        if (gmi_word_to_decimal(gmi_word_of(decimal.text), &back) && back == value) break;
    }
    return decimal;
}
