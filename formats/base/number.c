/* number.c: decimals to and from text. The C library is never shown a decimal point, since the
 * locale decides what it takes for one. */
#include "base/span.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEPT_DIGITS = 40, EXACT_DIGITS = 15, EXACT_POWER = 22 };

/* The value is `digits` times ten to the `power`. */
typedef struct decimal {
    char digits[KEPT_DIGITS + 24];
    size_t count;
    int64_t power;
} decimal;

bool gmf_cut_whole(gmf_span *rest, int64_t *value) {
    const int64_t most = (int64_t)1 << 53;
    const char *first = rest->at;
    for (*value = 0; rest->at < rest->end && gmf_is_digit(*rest->at); rest->at++) {
        *value = *value * 10 + (*rest->at - '0');
        if (*value > most) *value = most;
    }
    return rest->at > first;
}

static bool cut_minus(gmf_span *rest) {
    if (rest->at == rest->end || (*rest->at != '-' && *rest->at != '+')) return false;
    return *rest->at++ == '-';
}

static bool cut_digits(gmf_span *rest, decimal *number) {
    bool any = false;
    bool fraction = false;
    for (; rest->at < rest->end; rest->at++) {
        char c = *rest->at;
        if (c == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (!gmf_is_digit(c)) break;
        any = true;
        number->power -= fraction;
        if (number->count == KEPT_DIGITS)
            number->power++;
        else if (number->count || c != '0')
            number->digits[number->count++] = c;
    }
    for (; number->count && number->digits[number->count - 1] == '0'; number->count--)
        number->power++;
    return any;
}

static double value_of(decimal *number) {
    if (!number->count) return 0;
    if (number->count > EXACT_DIGITS || llabs(number->power) > EXACT_POWER) {
        (void)snprintf(number->digits + number->count, sizeof number->digits - number->count,
                       "e%lld", (long long)number->power);
        return strtod(number->digits, NULL);
    }
    /* Both terms are exact, so the one operation rounds correctly. */
    double whole = 0;
    double scale = 1;
    for (size_t i = 0; i < number->count; i++) whole = whole * 10 + (number->digits[i] - '0');
    for (int64_t i = llabs(number->power); i > 0; i--) scale *= 10;
    return number->power < 0 ? whole / scale : whole * scale;
}

bool gmf_parse_number(gmf_span span, double *value) {
    decimal number;
    number.count = 0;
    number.power = 0;
    bool negative = cut_minus(&span);
    if (!cut_digits(&span, &number)) return false;
    if (span.at < span.end && (*span.at == 'e' || *span.at == 'E')) {
        span.at++;
        bool down = cut_minus(&span);
        int64_t exponent = 0;
        if (!gmf_cut_whole(&span, &exponent)) return false;
        number.power += down ? -exponent : exponent;
    }
    if (span.at < span.end) return false;
    *value = negative && number.count ? -value_of(&number) : value_of(&number);
    return true;
}

gmf_numeral gmf_print_number(double value) {
    gmf_numeral local = {{0}};
    gmf_numeral plain = {{0}};
    (void)snprintf(local.text, sizeof local.text, "%.15g", value);
    size_t used = 0;
    for (const char *c = local.text; *c; c++) {
        if (gmf_is_digit(*c) || gmf_is_letter(*c) || *c == '-' || *c == '+')
            plain.text[used++] = *c;
        else if (used && plain.text[used - 1] != '.')
            plain.text[used++] = '.';
    }
    return plain;
}
