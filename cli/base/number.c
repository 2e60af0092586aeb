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

static bool has_unit(const char *digits, const char *unit) {
    size_t length = strlen(digits);
    size_t own = strlen(unit);
    return length > own && strcmp(digits + length - own, unit) == 0 &&
           strchr("0123456789. ", digits[length - own - 1]);
}

static bool read_before_unit(const char *digits, const char *unit, double *value, fault *why) {
    size_t length = strlen(digits) - strlen(unit);
    while (length && digits[length - 1] == ' ') length--;
    return read_number(digits, length, value, why);
}

bool in_metres(const char *digits) {
    return has_unit(digits, "m");
}

bool read_metres(const char *digits, double *metres, fault *why) {
    return read_before_unit(digits, "m", metres, why);
}

bool read_length(const char *digits, double resolution, double *cells, fault *why) {
    bool metres = in_metres(digits);
    if (!read_before_unit(digits, metres ? "m" : "", cells, why)) return false;
    if (*cells < 0) return refuse(why, "a length cannot be negative");
    if (!metres) return true;
    if (resolution <= 0)
        return refuse(why, "metres need a map with a resolution: give --resolution M");
    /* So that 0.15m is 3 cells of 0.05m, and not a hair less. */
    *cells /= resolution;
    if (fabs(*cells - round(*cells)) < 1e-9 * *cells) *cells = round(*cells);
    return true;
}

bool is_angle(const char *digits) {
    return has_unit(digits, "deg") || has_unit(digits, "rad");
}

bool read_angle(const char *digits, double *degrees, fault *why) {
    if (!is_angle(digits))
        return refuse(why, "expected an angle such as 15deg or 0.26rad, not '%.80s'", digits);
    if (!read_before_unit(digits, "deg", degrees, why)) return false;
    if (fabs(*degrees) > 1e9) return refuse(why, "%s is outside any usable range", digits);
    if (has_unit(digits, "rad")) *degrees *= 180 / M_PI;
    return true;
}
