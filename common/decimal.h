/* decimal.h: numbers to and from text, the same in every locale. */
#ifndef GMI_COMMON_DECIMAL_H
#define GMI_COMMON_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads all of a text such as "-12". A value beyond 2^53 either way comes out as that. */
bool gmi_parse_integer(const char *text, size_t length, int64_t *value);

/* Reads all of a text such as "2", "-.5" or "1e-3" as the nearest double, perhaps infinity. */
bool gmi_parse_decimal(const char *text, size_t length, double *value);

/* Returned by value, so that it can be made inside an argument list. No fraction ends in 0. */
typedef struct gmi_numeral {
    char text[40];
} gmi_numeral;

/* To at most `decimals` places, of 0 to 15. It is many times as fast as printf. */
gmi_numeral gmi_print_rounded(double value, int decimals);

/* To 15 digits, which hides the rounding of sums, but to no fewer than 3 decimals. */
gmi_numeral gmi_print_number(double value);

/* To the fewest digits, from 15 up, that read back as the same double. */
gmi_numeral gmi_print_exact(double value);

#endif
