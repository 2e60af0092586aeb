/* The decimal point is the only part of a number that a locale changes, so strtod is never shown
 * one, and printf's is skipped. */
#include "common/decimal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_DIGITS = 60, EXACT_POWER_OF_TEN = 22 };

static bool is_ascii_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t sign_length(const char *text, size_t length) {
    return length && (*text == '-' || *text == '+');
}

static double power_of_ten(int64_t power) {
    double scale = 1;
    for (; power > 0; power--) scale *= 10;
    return scale;
}

bool gmi_parse_integer(const char *text, size_t length, int64_t *value) {
    const int64_t most = INT64_C(1) << 53;
    size_t at = sign_length(text, length);
    if (at == length) return false;
    int64_t size = 0;
    for (; at < length; at++) {
        if (!is_ascii_digit(text[at])) return false;
        size = size * 10 + (text[at] - '0');
        if (size > most) size = most;
    }
    *value = *text == '-' ? -size : size;
    return true;
}

/* The digits times ten to the `power`. There is room after them for an exponent. */
static double scaled_digits(char *digits, size_t count, int64_t power) {
    if (count > DBL_DIG || llabs(power) > EXACT_POWER_OF_TEN) {
        (void)snprintf(digits + count, 24, "e%lld", (long long)power);
        return strtod(digits, NULL);
    }
    /* Both terms are exact, so the one operation rounds correctly. */
    double whole = 0;
    for (size_t i = 0; i < count; i++) whole = whole * 10 + (digits[i] - '0');
    return power < 0 ? whole / power_of_ten(-power) : whole * power_of_ten(power);
}

bool gmi_parse_decimal(const char *text, size_t length, double *value) {
    char digits[KEPT_DIGITS + 24];
    size_t count = 0;
    size_t first = sign_length(text, length);
    size_t at = first;
    int64_t power = 0;
    bool fraction = false;
    for (; at < length && (is_ascii_digit(text[at]) || (text[at] == '.' && !fraction)); at++) {
        power -= fraction;
        if (text[at] == '.') {
            fraction = true;
        } else if (count == KEPT_DIGITS) {
            power++;
        } else if (count || text[at] != '0') {
            digits[count++] = text[at];
        }
    }
    int64_t exponent = 0;
    if (at == first + fraction) return false;
    if (at < length &&
        ((text[at] | 0x20) != 'e' || !gmi_parse_integer(text + at + 1, length - at - 1, &exponent)))
        return false;
    for (; count && digits[count - 1] == '0'; count--) power++;
    double size = count ? scaled_digits(digits, count, power + exponent) : 0;
    *value = *text == '-' && size > 0 ? -size : size;
    return true;
}

static gmi_numeral print_significant(double value, int precision) {
    if (isnan(value)) return (gmi_numeral){"NaN"};
    if (isinf(value)) return value > 0 ? (gmi_numeral){"infinity"} : (gmi_numeral){"-infinity"};
    char printed[48];
    char digits[DBL_DECIMAL_DIG];
    int count = 0;
    (void)snprintf(printed, sizeof printed, "%.*e", precision - 1, value);
    const char *mark = strrchr(printed, 'e');
    for (const char *c = printed; c < mark && count < DBL_DECIMAL_DIG; c++)
        if (is_ascii_digit(*c)) digits[count++] = *c;
    while (count > 1 && digits[count - 1] == '0') count--;

    gmi_numeral numeral = {"-"};
    char *out = numeral.text + (value < 0);
    int exponent = (int)strtol(mark + 1, NULL, 10);
    bool plain = exponent >= -9 && exponent <= 18;
    int units = plain ? exponent : 0; /* the index of the digit before the point */
    for (int i = units < 0 ? units : 0; i < count || i <= units; i++) {
        if (i == units + 1) *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!plain) (void)snprintf(out, 16, "e%d", exponent);
    return numeral;
}

static char *print_digits(char *out, uint64_t value, int at_least) {
    int count = 1;
    for (uint64_t rest = value / 10; rest || count < at_least; rest /= 10) count++;
    for (int i = count; i--; value /= 10) out[i] = (char)('0' + value % 10);
    return out + count;
}

gmi_numeral gmi_print_rounded(double value, int decimals) {
    double size = fabs(value);
    if (!(size < 1e18)) return print_significant(value, DBL_DIG);
    uint64_t whole = (uint64_t)size;
    uint64_t fraction = 0;
    if ((double)whole != size) {
        double unit = power_of_ten(decimals);
        fraction = (uint64_t)llround((size - (double)whole) * unit);
        whole += fraction / (uint64_t)unit;
        fraction %= (uint64_t)unit;
    }
    gmi_numeral numeral = {"-"};
    char *end = print_digits(numeral.text + (value < 0 && (whole || fraction)), whole, 1);
    if (!fraction) return numeral;
    for (; fraction % 10 == 0; decimals--) fraction /= 10;
    *end = '.';
    print_digits(end + 1, fraction, decimals);
    return numeral;
}

gmi_numeral gmi_print_number(double value) {
    if (value != 0 && fabs(value) < 0.1) return print_significant(value, DBL_DIG);
    int decimals = DBL_DIG;
    for (int64_t unit = 1; (double)unit <= fabs(value) && decimals > 3; unit *= 10) decimals--;
    return gmi_print_rounded(value, decimals);
}

gmi_numeral gmi_print_exact(double value) {
    for (int precision = DBL_DIG;; precision++) {
        gmi_numeral numeral = print_significant(value, precision);
        double back = 0;
        if (precision == DBL_DECIMAL_DIG ||
            (gmi_parse_decimal(numeral.text, strlen(numeral.text), &back) && back == value))
            return numeral;
    }
}
