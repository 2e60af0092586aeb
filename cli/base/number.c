#include "base/number.h"

#include "common/decimal.h"

#include <math.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* True of 1,024 and 12.000, with that mark, but not of 0,125 or 1,5. */
static bool may_mark_thousands(const char *digits, char mark) {
    digits += *digits == '-' || *digits == '+';
    size_t before = strspn(digits, DIGITS);
    return before >= 1 && before <= 3 && digits[0] != '0' && digits[before] == mark &&
           strspn(digits + before + 1, DIGITS) == 3 && !digits[before + 4];
}

static bool refuse_as_ambiguous(const char *digits, fault *why) {
    return refuse(why, "'%s' can be read two ways: write it with no mark for thousands", digits);
}

bool read_number(const char *digits, size_t length, double *value, fault *why) {
    char copy[64] = "";
    if (!length) return refuse(why, "a number is missing");
    if (length < sizeof copy) memcpy(copy, digits, length);
    if (may_mark_thousands(copy, ',')) return refuse_as_ambiguous(copy, why);
    char *comma = strchr(copy, ',');
    if (comma) *comma = '.';
    if (length >= sizeof copy || !gmi_parse_decimal(copy, length, value) || !isfinite(*value))
        return refuse(why, "'%.*s' is not a number", length < 80 ? (int)length : 80, digits);
    return true;
}

bool read_whole(const char *digits, int32_t *value, fault *why) {
    double number = 0;
    if (!read_number(digits, strlen(digits), &number, why)) return false;
    if (number != floor(number)) return refuse(why, "'%s' is not a whole number", digits);
    if (may_mark_thousands(digits, '.')) return refuse_as_ambiguous(digits, why);
    if (fabs(number) > INT32_MAX) return refuse(why, "%s is outside any usable range", digits);
    *value = (int32_t)number;
    return true;
}

bool read_cost(const char *digits, double *value, fault *why) {
    if (!read_number(digits, strlen(digits), value, why)) return false;
    return *value >= 0 || refuse(why, "a cost cannot be negative, as %s is", digits);
}
